"""What is reported about a file that can still be used."""

from typing import NamedTuple


class Problem(NamedTuple):
    """Something in a file that keeps it from being read as its author meant."""

    file: str
    line: int | None
    code: str
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}" if self.line else self.message
