"""A tmux server of the test's own, in which the clients and the desk run as a person runs them."""

import os
import shutil
import subprocess
import time

TMUX = shutil.which("tmux")


def eventually(condition, describe=str, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, describe()
        time.sleep(0.2)
    return result


class TmuxServer:
    def __init__(self, home, folder, variables):
        (home / "bin/tmux").symlink_to(TMUX)
        self.socket, self.folder, self.environment = home / "tmux", folder, os.environ | variables
        self.run("-f", os.devnull, "new-session", "-d", "-x", "100", "-y", "40", "sleep", "3600")

    def run(self, *words):
        command = [TMUX, "-u", "-S", self.socket, *map(str, words)]
        finished = subprocess.run(
            command, env=self.environment, cwd=self.folder, capture_output=True, text=True
        )
        assert finished.returncode == 0, finished.stderr
        return finished.stdout.strip()

    def open(self, *words):
        """A new window that runs these."""
        return Screen(self, self.run("new-window", "-P", "-F", "#{pane_id}", "env", *words))

    @property
    def front(self):
        return Screen(self, self.run("display-message", "-p", "#{pane_id}"))

    @property
    def panes(self):
        return self.run("list-panes", "-a", "-F", "#{pane_id}").split()

    def stop(self):
        self.run("kill-server")


class Screen:
    def __init__(self, server, pane):
        self.server, self.pane = server, pane

    @property
    def text(self):
        return self.server.run("capture-pane", "-p", "-t", self.pane)

    def shows(self, words):
        """Wherever the lines break."""
        return "".join(words.split()) in "".join(self.text.split())

    def until(self, condition):
        """Words on the screen, or any test."""
        test = (lambda: self.shows(condition)) if isinstance(condition, str) else condition
        return eventually(test, lambda: f"never saw {condition!r} beside:\n{self.text}")

    def press(self, *keys):
        self.server.run("send-keys", "-t", self.pane, *keys)

    def submit(self, line):
        self.press("-l", line)
        self.until(line)
        time.sleep(0.5)  # Enter straight after a burst of text is taken for part of a paste.
        self.press("Enter")

    def focus(self):
        self.server.run("select-window", "-t", self.pane)
