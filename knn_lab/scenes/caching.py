"""The cache for results that all visitors share."""

from collections.abc import Callable
from threading import Condition
from typing import Any

from cachetools import LRUCache, cached


def shared_cache[**P, R](
    most: int, size_of: Callable[[Any], int] | None = None
) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Keep the `most` results last used, or as many as add up to that by `size_of`.

    Identical calls wait for the first, so a whole class on one link computes it once.
    """
    return lambda function: cached(LRUCache(most, size_of), condition=Condition())(function)
