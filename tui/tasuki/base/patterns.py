"""Regular expressions that are compiled at their first use. The large ones take milliseconds each.

In those that run on every line, `(?:x|)` stands for `(?:x)?`: `re` takes half as long over it.
"""

import re
from collections.abc import Callable
from functools import cache, partial


def lazy(pattern: str, flags: int = 0) -> Callable[[], re.Pattern[str]]:
    return cache(partial(re.compile, pattern, flags))
