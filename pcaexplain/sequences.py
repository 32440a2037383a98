"""What sequences have in common."""

from collections.abc import Iterable, Sequence
from itertools import takewhile


def shared_length(sequences: Iterable[Sequence[str]]) -> int:
    """How many items they all begin with."""
    return len(list(takewhile(lambda items: len(set(items)) == 1, zip(*sequences, strict=False))))
