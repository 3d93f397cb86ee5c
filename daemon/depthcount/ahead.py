"""Overlaps decoding or encoding with the caller's own work."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

In = TypeVar("In")
Out = TypeVar("Out")


def map_ahead(
    function: Callable[[In], Out], items: Iterable[In], *, threads: int = 1, ahead: int = 8
) -> Iterator[Out]:
    """Like `map`, on other threads. Unlike `Executor.map`, it holds only `ahead` items."""
    with ThreadPoolExecutor(threads) as pool:
        pending: deque[Future[Out]] = deque()
        for item in items:
            pending.append(pool.submit(function, item))
            if len(pending) > ahead or pending[0].done():
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()


def consume_behind(function: Callable[[In], object], items: Iterable[In], *, lag: int = 8) -> None:
    """Calls `function` on each item in order, on another thread that may `lag` behind."""
    deque(map_ahead(function, items, ahead=lag), maxlen=0)
