"""Exported plots, kept so that several formats share one drawing."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Literal

from pcaexplain.document import Plot
from pcaexplain.parallel import mapping
from pcaexplain.rendering import figures

Kind = Literal["svg", "png", "pdf"]


class Gallery:
    def __init__(self) -> None:
        # Holding the plot keeps its id from being used again.
        self._images: dict[tuple[int, Kind], tuple[Plot, bytes]] = {}
        self._coming: Iterator[tuple[Plot, Kind, bytes]] = iter(())

    @contextmanager
    def drawing(self, plots: Iterable[Plot], kind: Kind, *, busy: bool = False) -> Iterator[None]:
        """Draw on other cores, while `image` waits only for the plot that it is asked for."""
        missing = [plot for plot in plots if (id(plot), kind) not in self._images]
        if missing and not busy:
            figures.load()  # once here, not once in each worker
        with mapping(partial(figures.export, kind=kind), missing, busy=busy) as images:
            self._coming = ((plot, kind, next(images)) for plot in missing)
            try:
                yield
            finally:
                self._coming = iter(())

    def image(self, plot: Plot, kind: Kind) -> bytes:
        while (id(plot), kind) not in self._images:
            done, its_kind, image = next(self._coming, None) or (
                plot,
                kind,
                figures.export(plot, kind),
            )
            self._images[id(done), its_kind] = done, image
        return self._images[id(plot), kind][1]
