"""Rules for how many components to keep."""

from dataclasses import dataclass

import numpy as np

from pcaexplain.arrays import Floats
from pcaexplain.diagnostics.undefined import NO_ROWS, Undefined
from pcaexplain.steps import formulas
from pcaexplain.steps.trace import Trace

SEED = 0
QUANTILE = 0.95
MOST_CELLS = 1_000_000  # in one simulated table
CELLS_IN_ALL = 3_000_000
FEWEST_DRAWS, MOST_DRAWS = 20, 500


@dataclass(frozen=True, eq=False)
class Rule:
    """Keeps the leading eigenvalues that exceed their cut-offs."""

    cutoffs: Floats
    k: int
    draws: int = 0  # of simulated tables


@dataclass(frozen=True)
class Retention:
    variance: int
    kaiser: Rule
    broken_stick: Rule
    parallel: Rule | Undefined

    def counts(self) -> dict[str, int | None]:
        return {
            "variance": self.variance,
            "kaiser": self.kaiser.k,
            "broken_stick": self.broken_stick.k,
            "parallel": self.parallel.k if isinstance(self.parallel, Rule) else None,
        }


def retention(trace: Trace) -> Retention:
    total, m = trace.eigenvalues.sum(), trace.m
    # With few rows the variance can fall into only m pieces.
    pieces = np.cumsum(1 / np.arange(m, 0, -1))[::-1] / m
    return Retention(
        formulas.components_needed(trace.explained_ratio, trace.keep.variance),
        _rule(trace, np.full(m, total / trace.p)),
        _rule(trace, pieces * total),
        _parallel_analysis(trace),
    )


def _rule(trace: Trace, cutoffs: Floats, draws: int = 0) -> Rule:
    is_above = trace.eigenvalues > cutoffs * (1 + 1e-10)
    return Rule(cutoffs, int(np.logical_and.accumulate(is_above).sum()), draws)


def _parallel_analysis(trace: Trace) -> Rule | Undefined:
    if not trace.has_data:
        return NO_ROWS
    cells = trace.m * trace.p
    if cells > MOST_CELLS:
        return Undefined("simulating tables of this size would take too long")
    draws = int(np.clip(CELLS_IN_ALL // cells, FEWEST_DRAWS, MOST_DRAWS))
    random = np.random.default_rng(SEED)
    batch = max(100_000 // cells, 1)
    eigenvalues = [
        _random_eigenvalues(random, min(batch, draws - done), trace.n, trace.variances)
        for done in range(0, draws, batch)
    ]
    return _rule(trace, np.quantile(np.vstack(eigenvalues), QUANTILE, axis=0), draws)


def _random_eigenvalues(
    random: "np.random.Generator", count: int, n: int, variances: Floats
) -> Floats:
    """Of tables of independent normal columns with exactly these variances.

    Centred, n rows are as good as n − 1 free ones. Bartlett's decomposition then draws the R of a
    long table's QR directly, so the cost does not grow with the rows.
    """
    p = len(variances)
    tables = random.standard_normal((count, min(n - 1, p), p))
    if n - 1 > p:
        tables = np.triu(tables, 1)
        tables[:, range(p), range(p)] = np.sqrt(random.chisquare(n - 1 - np.arange(p), (count, p)))
    tables *= np.sqrt(variances / np.einsum("tij,tij->tj", tables, tables))[:, None]
    return np.asarray(np.linalg.eigvalsh(tables @ tables.mT)[:, ::-1], dtype=np.float64)
