"""How the variables and the components relate. Each array has one row per component."""

import numpy as np

from pcaexplain.arrays import Floats
from pcaexplain.steps import formulas
from pcaexplain.steps.trace import Trace

ERROR_WITHOUT_N = 0.025  # relative; stands in for the sampling error of a given matrix


def as_correlations(trace: Trace, loadings: Floats) -> Floats:
    """A constant variable's are 0."""
    spreads = np.sqrt(trace.variances)
    return np.clip(loadings / np.where(spreads > 0, spreads, np.inf), -1, 1)


def correlations(trace: Trace, count: int) -> Floats:
    """Of each variable with the scores on the first `count` components."""
    loadings = formulas.loadings(trace.components[:count], trace.eigenvalues[:count])
    return as_correlations(trace, loadings)


def contributions(trace: Trace) -> Floats:
    return 100 * trace.components[: trace.k] ** 2


def relative_error(trace: Trace) -> float:
    """An eigenvalue's standard error over the eigenvalue, for normal data."""
    return (2 / trace.n) ** 0.5 if trace.has_data else ERROR_WITHOUT_N


def near_ties(trace: Trace) -> tuple[range, ...]:
    """Runs of non-zero eigenvalues whose error bars overlap: North's rule of thumb."""
    values = trace.eigenvalues[: trace.rank]
    is_apart = values[:-1] - values[1:] >= relative_error(trace) * (values[:-1] + values[1:])
    runs = np.split(np.arange(len(values)), np.flatnonzero(is_apart) + 1)
    return tuple(range(run[0], run[-1] + 1) for run in runs if len(run) > 1)
