"""Real reports of each shape, and their files, each made once."""

from functools import cache
from pathlib import Path

import numpy as np

import pcaexplain
from pcaexplain.rendering.formats import render
from tests.rendering.sample import FOREIGN, NAMES, sample

EXAMPLES = Path(__file__).parents[2] / "examples"


def _named(names, rows, **options):
    values = np.random.default_rng(1).normal(size=(len(names), rows)).cumsum(axis=0).round(1)
    return pcaexplain.explain(dict(zip(names, values, strict=True)), **options).document


def _example(name, **options):
    return pcaexplain.explain(EXAMPLES / name, **options).document


def _feedback():
    answers = {"means": "8, 9", "covariance": "[10.5 -8.25; -8.25 17.25]", "v1": "(11, -16.38)"}
    return pcaexplain.check(pcaexplain.explain(EXAMPLES / "four-points.csv"), answers).document


LONG_NAMES = [f"compound {i}: mean concentration in the upper sediment (mg/l)" for i in range(30)]
MAKERS = {
    "sample": sample,
    "two": lambda: _example("four-points.csv"),
    "three": lambda: _example("three-variables.csv", scale=True),
    "matrix": lambda: _example("covariance.txt", matrix=True),
    "analysis": lambda: _example("wine.csv", scale=True, rotate="varimax"),
    "long names": lambda: _named(LONG_NAMES, 60, scale=True),
    "awkward names": lambda: _named([*NAMES[:7], *FOREIGN], 30),
    "feedback": _feedback,
}


@cache
def document(name):
    return MAKERS[name]()


@cache
def files(name, suffix):
    return render(document(name), Path(f"report{suffix}"))


def contents(name, suffix):
    return files(name, suffix)[Path(f"report{suffix}")]


def squeezed(text):
    """For comparing text that may have been wrapped."""
    return "".join(text.split())
