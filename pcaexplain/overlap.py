"""Two waits at once. Most of a small run is spent importing, which threads cannot share out."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from operator import call
from typing import TypeVar

from pcaexplain.parallel import mapping

Result = TypeVar("Result")

_chore: ContextVar[Callable[[], object] | None] = ContextVar("chore", default=None)


@contextmanager
def meanwhile(chore: Callable[[], object] | None) -> Iterator[None]:
    """Offer a job that will be needed later, to be done during the first `elsewhere`."""
    token = _chore.set(chore)
    try:
        yield
    finally:
        _chore.reset(token)


def elsewhere(work: Callable[[], Result]) -> Result:
    """`work()`, on another core if this one has a chore. The result must be picklable."""
    chore = _chore.get()
    if chore is None:
        return work()
    _chore.set(None)
    with mapping(call, [work], busy=True) as results:
        chore()
        result: Result = next(results)
    return result
