"""Every numeric line, redone from what is printed and compared with an independent oracle."""

import re
from itertools import pairwise

import pytest

import pcaexplain
from tests.narration import printed
from tests.narration.calculator import MP, Unknown, chains, entries, evaluate, last_digits
from tests.narration.oracle import true_values
from tests.tables import SHAPES, numbers, random_table

SEEDS = range(6)
UGLY = re.compile(
    r"[+-] -|\+ \+|-0(\.0+)?(?![.\d])|−0(\.0+)?(?![.\d])|(?<![\d.{_^])1(\.0+)? "
    r"\\lambda|\de[-+]\d|\b(nan|inf|None)\b|(?<![\d,.×] )(?<![\d,.C])\b1 "
    "(components|rows|variables|eigenvalues|dimensions)"
)


def faults(formula, known):
    """Yields one item per comparison: None if it holds, otherwise what is wrong."""
    for chain in chains(formula):
        sides, relations = chain[::2], chain[1::2]
        values = [_value(side, known) for side in sides]
        for relation, (a, b) in zip(relations, pairwise(values), strict=True):
            if relation == "=" and a is not None and b is not None:
                size = max(map(abs, a + b)) * 1e-150 + MP.mpf(10) ** -190
                is_true = all(abs(x - y) <= size for x, y in zip(a, b, strict=True))
                yield None if is_true else f"false = in {' '.join(chain)}"
        if r"\approx" in relations and (units := last_digits(sides[-1])):
            for place, value in enumerate(values[:-1]):
                # The name is the true value, so it is within half a unit.
                allowed = 0.5001 if place == 0 else 1
                if value is not None:
                    gaps = [
                        abs(x - y) / u for x, y, u in zip(value, values[-1], units, strict=True)
                    ]
                    yield None if max(gaps) <= allowed else f"side {place} of {' '.join(chain)}"


def _value(side, known):
    try:
        return entries(evaluate(side, known))
    except Unknown:
        return None


def is_general(formula):
    """An equation to be solved for λ, not a statement about this data."""
    return bool(re.search(r"\\lambda(?!_)", formula)) and not re.search(
        r"\\lambda\^|vmatrix|- \\lambda\)|\(\\lambda [-+]", formula
    )


def redo(shape, seed, digits=4):
    cells, options = random_table(shape, seed)
    pca = pcaexplain.explain(numbers(cells), digits=digits, **options)
    known = true_values(cells, options["scale"], options["ddof"], options["matrix"], pca.components)
    formulas = [f for f in printed.formulas(pca.document) if not is_general(f)]
    found = [fault for formula in formulas for fault in faults(formula, known)]
    everything = "\n".join([*formulas, printed.text(pca.document)])
    ugly = [line for line in everything.splitlines() if UGLY.search(line)]
    return len(found), [*filter(None, found), *ugly, *(c.name for c in pca.checks if not c.passed)]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("shape", SHAPES)
def test_every_line_is_true_as_printed(shape, seed):
    compared, wrong = redo(shape, seed, digits=(4, 4, 4, 2, 6, 3)[seed])
    assert wrong == []
    assert compared >= 10


@pytest.mark.parametrize(
    "line",
    [
        r"a = \frac{1}{3} = 0.3333",
        r"a \approx (-4)(-0.5574) + (2.5)(0.8303) \approx 4.3052",
        r"\lambda_{1} \approx 30.3850",
        r"\begin{aligned} a &= 1 + 2 \\ & \quad {} + 3 = 7 \end{aligned}",
        r"a = 2 \begin{bmatrix} 1 \\ 2 \end{bmatrix} = \begin{bmatrix} 2 \\ 5 \end{bmatrix}",
    ],
)
def test_the_calculator_catches_a_false_line(line):
    assert any(faults(line, {r"\lambda_{1}": (37 + MP.sqrt(565)) / 2}))
