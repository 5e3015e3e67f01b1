"""Every patch and private use of Textual and Rich: what to check before upgrading either."""
