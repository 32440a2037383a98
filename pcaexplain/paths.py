"""Paths as users give them."""

import os
from pathlib import Path

PathLike = str | os.PathLike[str]


def as_path(given: PathLike) -> Path:
    """With `~` for the home folder. Unlike a path's own method, this accepts `~notes.csv`."""
    return Path(os.path.expanduser(given))  # noqa: PTH111
