"""Small problems whose answers were worked by hand."""

from functools import cache

import pcaexplain

PROBLEMS = {
    # S = [14 -11; -11 23], λ = 30.3849 and 6.6151, v1 = ±(0.5574, -0.8303)
    "points": ([[4, 11], [8, 4], [13, 5], [7, 14]], {}),
    "scaled": ([[4, 11], [8, 4], [13, 5], [7, 14]], {"scale": True}),
    # S = [504 360 180; 360 360 0; 180 0 720]
    "marks": ([[90, 60, 90], [90, 90, 30], [60, 60, 60], [60, 60, 90], [30, 30, 30]], {"ddof": 0}),
    "tied": ([[14, 4, 2], [4, 14, -2], [2, -2, 17]], {"matrix": True}),  # λ = 18, 18, 9
    "line": ([[1, 2], [2, 4], [3, 6]], {}),  # λ = 5, 0
}


@cache
def problem(name):
    data, options = PROBLEMS[name]
    return pcaexplain.explain(data, **options)


def marked(answers, name="points", **options):
    return pcaexplain.check(problem(name), answers, **options)


def verdicts(answers, name="points", **options):
    """One word for each step: the mistake if one is named, or else the verdict."""
    return [mark.mistake or mark.verdict for mark in marked(answers, name, **options).steps]
