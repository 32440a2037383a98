"""The choices about a page that do not change what it says."""

import os
from dataclasses import dataclass
from pathlib import Path

from pcaexplain.errors import InputError
from pcaexplain.paths import as_path
from pcaexplain.rendering.assets import TEMPLATES

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}  # millimetres
PRINT_WIDTH = 166  # millimetres, on either paper


@dataclass(frozen=True)
class Layout:
    paper: str = "a4"
    templates: str | os.PathLike[str] | None = None  # a folder whose files override ours

    def __post_init__(self) -> None:
        paper = str(self.paper).lower()
        if paper not in PAPERS:
            raise InputError(f"There is no paper size {self.paper!r}. Choose a4 or letter.")
        object.__setattr__(self, "paper", paper)
        if self.templates is not None:
            object.__setattr__(self, "templates", _folder(self.templates))

    @property
    def folders(self) -> list[Path]:
        """Where templates are looked for, in order."""
        return [Path(folder) for folder in (self.templates, TEMPLATES) if folder is not None]


def _folder(given: object) -> Path:
    if not isinstance(given, str | os.PathLike) or not as_path(given).is_dir():
        raise InputError(
            f"The templates folder {given} does not exist. "
            "Give a folder that holds files such as header.html.j2 or custom.css."
        )
    return as_path(given).resolve()
