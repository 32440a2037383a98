"""What a user can say about how a table is read."""

from dataclasses import dataclass
from typing import Literal

Choice = str | int  # a name, or a position from 1; an exact name wins


@dataclass(frozen=True)
class ReadOptions:
    matrix: bool = False
    scale: bool = False  # constant columns cannot be standardised, so they are set aside
    columns: tuple[Choice, ...] | None = None
    drop: tuple[Choice, ...] = ()
    label: Choice | None = None
    transpose: bool = False
    sheet: Choice | None = None
    header: bool | None = None
    sep: str | None = None
    decimal: str | None = None
    missing: Literal["drop", "mean"] = "drop"
