"""Plots become matplotlib figures and image files, leaving pyplot and the caller's settings be."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Literal

from pcaexplain.document import Plot

if TYPE_CHECKING:
    from matplotlib.figure import Figure

STYLE: dict[Any, Any] = {
    "text.parse_math": False,  # a name such as `cost_$ / sales_$` is not a formula
    "svg.fonttype": "none",
    "svg.hashsalt": "pcaexplain",
    "pdf.fonttype": 42,
}
NO_DATES: dict[str, dict[str, None]] = {
    "svg": dict.fromkeys(["Date", "Creator", "Format", "Type"]),
    "pdf": dict.fromkeys(["CreationDate"]),
    "png": {},
}


@contextmanager
def _styled() -> Iterator[None]:
    import matplotlib

    with matplotlib.rc_context(STYLE), warnings.catch_warnings():
        yield


def draw(plot: Plot) -> "Figure":
    from matplotlib.figure import Figure

    with _styled():
        figure = Figure(figsize=(plot.width, plot.height))
        plot.draw(figure)
    return figure


def export(plot: Plot, kind: Literal["svg", "png", "pdf"]) -> bytes:
    image = io.BytesIO()
    with _styled():
        draw(plot).savefig(image, format=kind, dpi=160, metadata=NO_DATES[kind])
    return image.getvalue()
