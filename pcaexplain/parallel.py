"""Map a function over items on the available cores."""

import os
import signal
import sys
import threading
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

MOST_WORKERS = 8  # past this, starting a worker costs more than it saves

_inherited: tuple[Callable[[Any], Any], Sequence[Any]] | None = None  # set only in a worker


@contextmanager
def mapping(
    function: Callable[[Item], Result], items: Iterable[Item], *, busy: bool = False
) -> Iterator[Iterator[Result]]:
    """Start the work and give its results in order; only they need to be picklable.

    `busy` leaves one core to the caller.
    """
    items = list(items)
    workers = min(_cores() - busy, len(items), MOST_WORKERS)
    if workers + busy < 2:
        yield map(function, items)
        return

    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    fork = multiprocessing.get_context("fork")
    try:
        pool = ProcessPoolExecutor(workers, fork, _inherit, (function, items))
    except (OSError, NotImplementedError):  # a sandbox without semaphores
        yield map(function, items)
        return
    try:
        with warnings.catch_warnings():
            # The only other threads are native ones, such as BLAS's, which prepare for a fork.
            warnings.filterwarnings("ignore", ".*multi-threaded.*fork", DeprecationWarning)
            results = pool.map(_work, range(len(items)))
        yield results
    finally:
        pool.shutdown(cancel_futures=True)


def _cores() -> int:
    """One where forking is unsafe: off Linux, among threads (as in a notebook), in a worker."""
    multiprocessing = sys.modules.get("multiprocessing")
    in_worker = multiprocessing is not None and multiprocessing.parent_process() is not None
    if sys.platform != "linux" or threading.active_count() > 1 or in_worker:
        return 1
    return len(os.sched_getaffinity(0))


def _inherit(function: Callable[[Any], Any], items: Sequence[Any]) -> None:
    global _inherited
    _inherited = function, items
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C


def _work(index: int) -> Any:
    assert _inherited is not None
    function, items = _inherited
    return function(items[index])
