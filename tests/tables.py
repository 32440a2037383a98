"""Seeded tables of every shape that a report treats in its own way. Cells are text, as typed."""

from decimal import Decimal
from itertools import product

import numpy as np

SHAPES = (
    "whole", "decimal", "tiny", "huge", "offset", "mixed-units", "tied", "all-tied", "dependent",
    "diagonal", "few-rows", "long", "many-variables", "matrix", "line",
)  # fmt: skip


def random_table(shape, seed):
    """The cells, and the options for `explain`."""
    random = np.random.default_rng([seed, SHAPES.index(shape)])
    p = int(random.integers(5, 10) if shape == "many-variables" else random.integers(2, 5))
    n = int(random.integers(p + 1, p + 7))
    n = {
        "few-rows": int(random.integers(2, p + 1)),
        "long": int(random.choice([30, 230, 1100])),
    }.get(shape, n)
    whole = random.integers(-9, 20, (n, p))
    whole[0], whole[1] = whole[1] + random.integers(1, 5, p), whole[1]  # no constant column
    powers = np.zeros(p, dtype=int)
    if shape in ("decimal", "long", "many-variables"):
        whole, powers = whole * 37 + random.integers(0, 30, (n, p)), powers - 2
    elif shape in ("tiny", "huge"):
        powers += random.integers(3, 13) * (-1 if shape == "tiny" else 1)
    elif shape == "mixed-units":
        powers = random.integers(-4, 5, p)
    elif shape == "offset":
        whole = whole + 10 ** random.integers(4, 10, p)
    elif shape in ("tied", "all-tied", "diagonal"):
        whole = _symmetric_design(random, p, shape) + random.integers(0, 9, p)
    elif shape == "dependent":
        whole[:, -1] = whole[:, :-1] @ random.integers(1, 3, p - 1) + 4
    elif shape == "line":
        whole = np.outer(whole[:, 0], random.choice([-2, -1, 1, 2, 3], p))
    elif shape == "matrix":
        factor = random.integers(-3, 4, (p, p))
        whole, powers = factor @ factor.T + np.diag(random.integers(1, 3, p)), powers - seed % 3
    cells = [
        [f"{Decimal(int(x)).scaleb(int(e)):f}" for x, e in zip(row, powers, strict=True)]
        for row in whole
    ]
    options = {"scale": bool(random.random() < 0.4), "ddof": int(random.integers(2))}
    return cells, options | {"matrix": shape == "matrix"}


def _symmetric_design(random, p, shape):
    corners = np.array(list(product([-1, 1], repeat=p)))
    if shape == "diagonal":
        return corners * random.integers(1, 6, p)
    direction = random.integers(1, 3, p) * (shape == "tied")
    return np.vstack([corners, direction, -direction])


def numbers(cells):
    return np.array(cells, dtype=float)
