"""Exported plots, kept so that several formats share one drawing."""

from collections.abc import Iterable
from functools import partial
from importlib import import_module
from typing import Literal

from pcaexplain.document import Plot
from pcaexplain.parallel import parallel_map
from pcaexplain.rendering import figures

Kind = Literal["svg", "png", "pdf"]


class Gallery:
    def __init__(self) -> None:
        # Holding the plot keeps its id from being used again.
        self._images: dict[tuple[int, Kind], tuple[Plot, bytes]] = {}

    def missing(self, plots: Iterable[Plot], kind: Kind) -> list[Plot]:
        return [plot for plot in plots if (id(plot), kind) not in self._images]

    def keep(self, plot: Plot, kind: Kind, image: bytes) -> None:
        self._images[id(plot), kind] = plot, image

    def prepare(self, plots: Iterable[Plot], kind: Kind) -> None:
        if missing := self.missing(plots, kind):
            import_module("matplotlib.figure")  # once here, not once in each worker
            images = parallel_map(partial(figures.export, kind=kind), missing)
            for plot, image in zip(missing, images, strict=True):
                self.keep(plot, kind, image)

    def image(self, plot: Plot, kind: Kind) -> bytes:
        self.prepare([plot], kind)
        return self._images[id(plot), kind][1]
