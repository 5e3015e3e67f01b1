"""One module per command, named like it and imported only when it runs. Each defines `command`."""
