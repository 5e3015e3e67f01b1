"""Caching a method's answers without a reference cycle.

The desk rarely collects cycles, so an object in one would keep a whole version of a file in memory.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar, cast
from weakref import WeakMethod

Method = TypeVar("Method", bound=Callable[..., Any])


def cached_method(method: Method) -> Method:
    """For the object itself to keep: the result works only as long as the object lives."""
    weak = WeakMethod(method)
    return cast(Method, cache(lambda *arguments: cast(Method, weak())(*arguments)))
