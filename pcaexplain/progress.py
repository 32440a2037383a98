"""Progress on standard error: only in a terminal, and only once a run has become a wait."""

import sys
import threading
from collections.abc import Iterable, Iterator, Sized
from contextlib import contextmanager
from typing import TypeVar

Item = TypeVar("Item")

PATIENCE = 1.0  # seconds before anything is drawn
REFRESH = 0.2


class _Count:
    done = 0


def tracked(items: Iterable[Item], label: str, total: int | None = None) -> Iterator[Item]:
    """`items`, with a bar that says how far the loop has come."""
    with _shown(label, len(items) if isinstance(items, Sized) else total) as count:
        for item in items:
            yield item
            count.done += 1


@contextmanager
def stage(label: str) -> Iterator[None]:
    """A stretch of work of unknown length, shown with the time it has taken."""
    with _shown(label, None):
        yield


@contextmanager
def _shown(label: str, total: int | None) -> Iterator[_Count]:
    count = _Count()
    if not (sys.stderr and sys.stderr.isatty()):
        yield count
        return
    ended = threading.Event()
    painter = threading.Thread(target=_paint, args=(label, total, count, ended), daemon=True)
    painter.start()
    try:
        yield count
    finally:
        ended.set()
        painter.join()


def _paint(label: str, total: int | None, count: _Count, ended: threading.Event) -> None:
    if ended.wait(PATIENCE):
        return
    from tqdm import tqdm

    layout = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}" if total else "{desc}: {elapsed}"
    with tqdm(desc=label, total=total, initial=count.done, leave=False, bar_format=layout) as bar:
        bar.start_t -= PATIENCE
        while not ended.wait(REFRESH):
            bar.n = count.done
            bar.refresh()
