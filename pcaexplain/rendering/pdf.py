"""Documents as PDF, through the HTML templates and WeasyPrint."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

import weasyprint
from markupsafe import Markup
from weasyprint.text.fonts import FontConfiguration

from pcaexplain.document import Document, Grid, Plot
from pcaexplain.rendering.gallery import Gallery
from pcaexplain.rendering.html import Html, font_faces, stylesheet, svg_element
from pcaexplain.rendering.layout import PRINT_WIDTH, Layout
from pcaexplain.rendering.outline import Outline, outline
from pcaexplain.rendering.pdf_images import FormulaImage, PlotImage, embed_math_font
from pcaexplain.rendering.plain import plain_formula
from pcaexplain.rendering.tables import Band, fitted
from pcaexplain.rendering.templating import fill
from pcaexplain.rendering.typesetting import typeset

TABLE_ROOM = PRINT_WIDTH / 25.4 * 72 / 9.9  # ems of the 9.9 pt type that print.css gives tables


def files(outline: Outline, path: Path, layout: Layout, gallery: Gallery) -> dict[Path, bytes]:
    return {path: _print([outline], layout, gallery)}


def combined(documents: Iterable[Document], layout: Layout | None = None) -> bytes:
    """One file, in which each document starts a new page and numbers its own pages."""
    return _print([outline(document) for document in documents], layout or Layout(), Gallery())


def _print(outlines: Sequence[Outline], layout: Layout, gallery: Gallery) -> bytes:
    plots = [plot for each in outlines for plot in each.plots()]
    with gallery.drawing(plots, "svg", busy=True), _quiet():
        press = _Press(layout, gallery)
        parts = [press.lay_out(each, f"d{n}-" if n else "") for n, each in enumerate(outlines)]
        whole = parts[0].copy([page for part in parts for page in part.pages])
        written: bytes = whole.write_pdf(finisher=press.finish)
    return written


class _Press(Html):
    """Sets formulas and plots as images, which it hands to WeasyPrint through its image cache."""

    def __init__(self, layout: Layout, gallery: Gallery) -> None:
        super().__init__(gallery)
        self.layout = layout
        self.fonts = FontConfiguration()
        self.images: dict[str, Any] = {}
        self.formula = cache(self.formula)  # type: ignore[method-assign]

    def lay_out(self, outline: Outline, prefix: str) -> Any:
        self.prefix = prefix
        styles = font_faces(self.layout, embedded=False) + stylesheet(self.layout, "print.css")
        styles = Markup(f"@page {{ size: {self.layout.paper} }}\n{styles}")
        page = fill("page.html.j2", self.layout, document=outline, out=self, styles=styles)
        folders = self.layout.folders
        html = weasyprint.HTML(
            string=page, base_url=f"{folders[0].as_uri()}/", url_fetcher=_Fetcher(folders)
        )
        return html.render(self.fonts, cache=self.images)

    def finish(self, _document: Any, pdf: Any) -> None:
        images = self.images.values()
        embed_math_font(pdf, (image.formula for image in images if isinstance(image, FormulaImage)))

    def formula(self, tex: str, display: bool = True) -> Markup:
        placed = typeset(tex, display)
        return Markup('<img src="{}" alt="{}" style="vertical-align: {:.3f}em">').format(
            self._address(FormulaImage(placed)), plain_formula(tex), -placed.depth
        )

    def picture(self, plot: Plot, alt: str) -> Markup:
        image = PlotImage(plot, lambda: svg_element(self.gallery.image(plot, "svg")), self.fonts)
        return Markup('<img src="{}" alt="{}">').format(self._address(image), alt)

    def bands(self, grid: Grid) -> Sequence[Band]:
        return fitted(grid, TABLE_ROOM)

    def _address(self, image: object) -> str:
        address = f"image:{len(self.images)}"
        self.images[address] = image
        return address


class _Fetcher(weasyprint.URLFetcher):  # type: ignore[misc]
    """Opens files in the template folders, and nothing else."""

    def __init__(self, folders: Sequence[Path]) -> None:
        super().__init__(allowed_protocols=["data", "file"])
        self.folders = folders

    def fetch(self, url: str, headers: object = None) -> Any:
        parts = urlsplit(url)
        if parts.scheme == "file":
            path = Path(url2pathname(parts.path)).resolve()
            if parts.netloc or not any(map(path.is_relative_to, self.folders)):
                raise ValueError(f"{url} is outside the templates folder")
        return super().fetch(url, headers)


@contextmanager
def _quiet() -> Iterator[None]:
    """Without HarfBuzz-Subset, WeasyPrint does as well by other means, but warns for each font."""

    def worth_saying(record: logging.LogRecord) -> bool:
        return "HarfBuzz-Subset" not in str(record.msg)

    weasyprint.LOGGER.addFilter(worth_saying)
    try:
        yield
    finally:
        weasyprint.LOGGER.removeFilter(worth_saying)
