"""How groups of rows lie along the leading components."""

from dataclasses import dataclass

import numpy as np

from pcaexplain.arrays import Floats, Integers
from pcaexplain.steps.blocks import map_blocks
from pcaexplain.steps.trace import Trace

MOST_COMPONENTS = 6
CLEAR_SHARE = 0.1
LEVEL = 0.99


@dataclass(frozen=True, eq=False)
class GroupScores:
    sizes: Integers
    means: Floats  # a row per component, a column per group
    between: Floats  # per component, the share of its variance that lies between groups (η²)
    by_chance: float  # what that share stays under, at LEVEL, if the groups are alike

    def is_clear(self, component: int) -> bool:
        return bool(self.between[component] > max(self.by_chance, CLEAR_SHARE))


def group_scores(trace: Trace) -> GroupScores | None:
    groups = trace.table.groups
    if groups is None or not 1 < len(groups.levels) < trace.n:
        return None
    from scipy.special import betaincinv

    count, used = len(groups.levels), min(trace.k, trace.rank, MOST_COMPONENTS)

    def block_sums(rows: slice) -> list[Floats]:
        scores = trace.scores(used, rows)
        return [np.bincount(groups.codes[rows], column, count).astype(float) for column in scores.T]

    sizes = np.bincount(groups.codes, minlength=count)
    sums = sum(map(np.array, map_blocks(block_sums, trace.n, trace.p)))
    means = sums / np.maximum(sizes, 1)
    between = means**2 @ sizes / (trace.eigenvalues[:used] * trace.divisor)
    by_chance = float(betaincinv((count - 1) / 2, (trace.n - count) / 2, LEVEL))
    return GroupScores(sizes, means, np.minimum(between, 1), by_chance)
