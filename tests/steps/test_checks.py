"""Every check fails when the trace is corrupted in the way that it is there to catch."""

from dataclasses import replace

import numpy as np
import pytest

import pcaexplain
from pcaexplain.narration.worked.report import worked_report
from pcaexplain.narration.working import Working
from pcaexplain.steps.checks import run_checks
from pcaexplain.steps.methods import Reported
from tests.narration import printed


def _other_sign_in_one_entry(trace):
    returned = trace.methods["svd"].components * np.r_[-1, np.ones(trace.p - 1)]
    reported = Reported(trace.eigenvalues, trace.components, trace.eigenspaces)
    return {"methods": {**trace.methods, "svd": reported.reconcile((trace.eigenvalues, returned))}}


CORRUPTIONS = {
    "deviations-sum-to-zero": lambda t: {"means": t.means + 1e-4},
    "trace": lambda t: {"eigenvalues": t.eigenvalues * (1 + 1e-6)},
    "determinant": lambda t: {"eigenvalues": t.eigenvalues + np.r_[-1e-3, np.zeros(t.m - 2), 1e-3]},
    "eigen-equation": lambda t: {"components": t.components[::-1]},
    "orthonormal": lambda t: {"components": t.components * (1 + 1e-6)},
    "score-variance": lambda t: {"components": t.components.T},
    "reconstruction": lambda t: {"components": t.components[::-1]},
    "methods-agree": _other_sign_in_one_entry,
}


@pytest.fixture(params=[(7, 3, False), (500, 9, True)], ids=["exact", "floats"])
def trace(request):
    n, p, scale = request.param
    random = np.random.default_rng(n)
    data = (random.normal(size=(n, p)) @ random.normal(size=(p, p))).round(2)
    return pcaexplain.explain(data, scale=scale, k=2).trace


def test_a_sound_trace_passes_every_check(trace):
    assert {c.name: c.passed for c in run_checks(trace)} == dict.fromkeys(CORRUPTIONS, True)


@pytest.mark.parametrize("name", CORRUPTIONS)
def test_a_corrupted_trace_fails(trace, name):
    outcomes = run_checks(replace(trace, **CORRUPTIONS[name](trace)))
    (outcome,) = (one for one in outcomes if one.name == name)
    assert not outcome.passed
    assert outcome.residual > 1e-9


def test_the_report_owns_up_to_a_failed_check(trace):
    corrupted = replace(trace, **CORRUPTIONS["methods-agree"](trace))
    text = printed.text(worked_report(Working(corrupted), "Corrupted"))
    assert "1 check failed (methods-agree)" in text
    assert "This should hold, and does not" in text
