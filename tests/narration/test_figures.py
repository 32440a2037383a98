"""Every plot draws for every shape of table, with its labels apart and inside the figure."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

import pcaexplain
from tests.tables import SHAPES, numbers, random_table


def label_faults(pca):
    for key, figure in pca.figures.items():
        renderer = FigureCanvasAgg(figure).get_renderer()
        figure.draw(renderer)
        drawn = [text for axes in figure.axes for text in _texts(axes) if text.get_text()]
        boxes = [(t.get_text(), Text.get_window_extent(t, renderer).padded(-1.5)) for t in drawn]
        for text, box in boxes:
            if not (figure.bbox.contains(*box.min) and figure.bbox.contains(*box.max)):
                yield f"{key}: {text!r} leaves the figure"
        for (first, one), (second, other) in combinations(boxes, 2):
            if one.overlaps(other):
                yield f"{key}: {first!r} meets {second!r}"


def _texts(axes):
    yield from axes.texts
    for axis in (axes.xaxis, axes.yaxis) if axes.axison else ():
        yield from [axis.label, *axis.get_ticklabels()]


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape(shape):
    cells, options = random_table(shape, 1)
    pca = pcaexplain.explain(numbers(cells), kind="analysis", **options)
    assert len(pca.figures) >= 4
    assert list(label_faults(pca)) == []


@pytest.mark.parametrize(("n", "p"), [(60, 30), (30, 300), (25_000, 5)])
def test_long_and_awkward_names(n, p):
    random = np.random.default_rng(p)
    names = [f"cost_$ / sales_$ in the region around the harbour, part {j}" for j in range(p)]
    frame = pd.DataFrame(random.normal(size=(n, 3)) @ random.normal(size=(3, p)), columns=names)
    frame += random.normal(size=(n, p))
    frame["kind"] = random.choice([f"a very long name for group $\\{g}$" for g in range(4)], n)
    assert list(label_faults(pcaexplain.explain(frame, scale=True, label="kind"))) == []
