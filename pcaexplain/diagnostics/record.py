"""All the diagnostics of one analysis."""

from dataclasses import dataclass

from pcaexplain.diagnostics.adequacy import Bartlett, Kmo, adequacy
from pcaexplain.diagnostics.groups import GroupScores, group_scores
from pcaexplain.diagnostics.observations import Distances, distances
from pcaexplain.diagnostics.retention import Retention, retention
from pcaexplain.diagnostics.rotation import Rotation, varimax
from pcaexplain.diagnostics.undefined import NO_ROWS, Undefined
from pcaexplain.diagnostics.variables import near_ties
from pcaexplain.steps.blocks import blas_threads
from pcaexplain.steps.trace import Trace


@dataclass(frozen=True)
class Record:
    retention: Retention
    near_ties: tuple[range, ...]
    kmo: Kmo | Undefined
    bartlett: Bartlett | Undefined
    distances: Distances | Undefined
    groups: GroupScores | None
    rotation: Rotation | Undefined | None  # None unless asked for

    def tie_of(self, component: int) -> range | None:
        return next((tie for tie in self.near_ties if component in tie), None)


def diagnose(trace: Trace, *, rotate: bool = False) -> Record:
    with blas_threads(*trace.table.values.shape):
        return Record(
            retention(trace),
            near_ties(trace),
            *adequacy(trace),
            distances(trace) if trace.has_data else NO_ROWS,
            group_scores(trace),
            varimax(trace) if rotate else None,
        )
