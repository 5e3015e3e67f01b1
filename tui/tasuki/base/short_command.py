"""Answers that a short command works out only once. It would ask where its root lies some 70 times."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])

_answers: dict[tuple[object, ...], object] | None = None


@contextmanager
def short_command() -> Iterator[None]:
    """Meanwhile no folder is expected to be renamed, linked elsewhere or made a repository."""
    global _answers
    before, _answers = _answers, {}
    try:
        yield
    finally:
        _answers = before


def once_per_command(function: Function) -> Function:
    @wraps(function)
    def look_up(*arguments: object) -> object:
        if (answers := _answers) is None:
            return function(*arguments)
        if (key := (function, *arguments)) not in answers:
            answers[key] = function(*arguments)
        return answers[key]

    return cast(Function, look_up)
