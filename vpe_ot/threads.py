"""Use several cores. The encoder releases the interpreter's lock, so threads are enough."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

WORKERS = min(os.cpu_count() or 1, 4)
"""Beyond a few, threads only queue for the lock."""

_AHEAD = 128


def in_threads(work: Callable[[Item], Result], items: Sequence[Item]) -> Iterator[Result]:
    """`map`, working a bounded way ahead of its reader. A few items are not worth the threads."""
    if len(items) <= WORKERS:
        yield from map(work, items)
        return
    pool = ThreadPoolExecutor(WORKERS)
    try:
        pending = deque(pool.submit(work, item) for item in items[:_AHEAD])
        for item in items[_AHEAD:]:
            pending.append(pool.submit(work, item))
            yield pending.popleft().result()
        yield from (future.result() for future in pending)
    finally:
        pool.shutdown(cancel_futures=True)
