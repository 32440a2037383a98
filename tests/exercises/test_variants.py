"""The problems are as tidy, as distinct and as repeatable as promised. SymPy is the oracle."""

from functools import cache
from itertools import product

import numpy as np
import pytest
import sympy

import pcaexplain
from pcaexplain import InputError

KINDS = [
    {"level": "easy"},
    {"level": "easy", "ddof": 0},
    {"level": "easy", "matrix": True},
    {"level": "easy", "rows": 12},
    {"level": "medium"},
    {"level": "medium", "scale": True},
    *({"twist": twist} for twist in ("standardise", "repeated", "zero")),
]
REQUESTS = [
    {"variables": p, **kind}
    for p, kind in product((2, 3, 4), KINDS)
    if (p, kind.get("twist")) != (2, "repeated")
]
every_request = pytest.mark.parametrize(
    "options", REQUESTS, ids=lambda options: " ".join(map(str, options.items()))
)


@cache
def _made(options):
    return pcaexplain.exercise(seed=11, count=4, **dict(options))


def made(options):
    return _made(tuple(options.items()))


def covariance(data, options):
    table = sympy.Matrix(data.tolist()).applyfunc(sympy.nsimplify)
    if options.get("matrix"):
        return table
    deviations = table - sympy.ones(table.rows) * table / table.rows
    return deviations.T * deviations / (table.rows - options.get("ddof", 1))


@every_request
def test_the_numbers_are_tidy(options):
    task = made(options)
    for variant in task.variants:
        matrix = covariance(variant.data, options)
        assert not matrix.is_diagonal()
        assert (variant.data == variant.data.round()).all()
        assert abs(variant.data).max() < 100
        if task.assignment.conventions.scale:  # this has the correlation matrix's eigenvalues
            matrix = sympy.diag(*matrix.diagonal()).inv() * matrix
        factors = matrix.charpoly().factor_list()[1]
        degrees = sorted(factor.degree() for factor, _ in factors)
        assert degrees[-1] <= 2
        assert degrees.count(2) <= 1
        assert (max(power for _, power in factors) > 1) == (task.twist == "repeated")
        assert (matrix.det() == 0) == (task.twist == "zero")
        if task.level == "easy":
            assert all(x.is_integer for x in [*matrix, *matrix.eigenvals()])
            assert options.get("matrix") or not (variant.data.mean(axis=0) % 1).any()


@every_request
def test_a_key_earns_full_marks_on_its_own_variant_only(options):
    task = made(options)
    marks = pcaexplain.check(task, [variant.key for variant in task.variants])
    assert marks.all_correct
    assert {paper.score for paper in marks.submissions} == {sum(task.steps.values())}
    first, second = task.variants[:2]
    copied = pcaexplain.check(task, first.key.replace(first.id, second.id))
    assert copied.score < copied.max_score


@every_request
def test_planted_mistakes_are_told_apart(options):
    task = made(options)
    scale, ddof = task.assignment.conventions.scale, options.get("ddof", 1)
    for variant in task.variants:
        x, n = variant.data, len(variant.data)
        plain = np.array(covariance(x, options), dtype=float)
        correlations = plain / np.sqrt(np.outer(*[np.diag(plain)] * 2))
        matrix = correlations if scale else plain
        values, vectors = np.linalg.eigh(matrix)
        values = values[::-1].clip(0)
        planted = {
            "scaling": {"covariance": plain if scale else correlations},
            "determinant": {"charpoly": np.poly(np.diag(matrix))},
            "shares-as-eigenvalues": {"eigenvalues": values / values.sum()},
            "root-of-eigenvalue": {"eigenvalues": values**0.5},
            "not-normalized": {"v1": 3 * vectors[:, -1]},
        }
        if not options.get("matrix"):
            planted["divisor"] = {"covariance": matrix * (n - ddof) / (n - 1 + ddof)}
            planted["no-divisor"] = {"covariance": matrix * (n - ddof)}
        for mistake, answer in planted.items():
            [(step, value)] = answer.items()
            marks = pcaexplain.check(task, {"variant": variant.id, step: value.round(4)})
            [mark] = [mark for mark in marks.steps if mark.verdict != "missing"]
            assert (mark.verdict, mark.mistake) == ("wrong", mistake)


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_class_of_300_gets_300_different_matrices(level):
    task = pcaexplain.exercise(level=level, count=300, seed=3)
    assert len({np.cov(variant.data.T).round(6).tobytes() for variant in task.variants}) == 300


def test_a_seed_repeats_and_a_late_name_changes_no_one():
    def tables(names, seed):
        task = pcaexplain.exercise(3, roster=names, seed=seed)
        return [(variant.id, variant.data.tolist()) for variant in task.variants]

    assert tables(["A b", "C d", "a B"], 7)[:2] == tables(["A b", "C d"], 7)
    assert tables(["A b"], 7) != tables(["A b"], 8)
    assert pcaexplain.exercise().seed != pcaexplain.exercise().seed


@pytest.mark.parametrize(
    ("options", "way_out"),
    [
        ({"variables": 5}, "from 2 to 4"),
        ({"variables": 3, "rows": 3}, "from 4 to 12"),
        ({"level": "easy", "scale": True}, "--level medium"),
        ({"twist": "repeated"}, "--vars 3"),
        ({"rows": 3, "count": 900}, "--rows 5"),
        ({"matrix": True, "steps": "scores"}, "eigenvalues"),
    ],
)
def test_a_request_that_cannot_be_met_says_what_would_work(options, way_out):
    with pytest.raises(InputError, match=way_out):
        pcaexplain.exercise(seed=1, **options)
