"""A real process on a real pseudo-terminal, with its screen emulated."""

import fcntl
import os
import select
import struct
import subprocess
import termios
import time

import pyte


class Terminal:
    def __init__(self, command, size=(44, 30), env=None, cwd=None):
        self.screen = pyte.Screen(*size)
        self.raw = b""
        self._stream = pyte.ByteStream(self.screen)
        self.master, slave = os.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", size[1], size[0], 0, 0))
        self.process = subprocess.Popen(
            [str(word) for word in command],
            env={**(os.environ if env is None else env), "TERM": "xterm-256color"},
            cwd=cwd,
            preexec_fn=lambda: os.login_tty(slave),
            pass_fds=[slave],
        )
        os.close(slave)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            self.master = None

    def send(self, keys):
        os.write(self.master, keys.encode())

    def read(self, timeout):
        """What has arrived, without emulating it."""
        try:
            data = os.read(self.master, 1 << 16) if select.select([self.master], [], [], timeout)[0] else b""
        except OSError:
            data = b""
        self.raw += data
        return data

    @property
    def text(self):
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join("".join(row[x].data for x in range(self.screen.columns)).rstrip() for row in rows)

    def until(self, condition, timeout=30):
        deadline = time.monotonic() + timeout
        while not (condition in self.text if isinstance(condition, str) else condition()):
            assert time.monotonic() < deadline, f"never saw {condition!r} in:\n{self.text}"
            self._stream.feed(self.read(0.02))
