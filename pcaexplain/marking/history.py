"""What a paper has shown so far, and the values that its later steps may be worked from."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from pcaexplain.arrays import Floats
from pcaexplain.marking.findings import Finding
from pcaexplain.marking.fits import VECTORS, Fit
from pcaexplain.marking.keys import PER_COMPONENT, Step
from pcaexplain.marking.mistakes import Mistake
from pcaexplain.marking.orders import Listing
from pcaexplain.marking.working import distinct

MATRICES = ("centered", "standardized", "covariance", "reconstruction", *VECTORS)


@dataclass
class History:
    right: dict[str, list[Floats]] = field(default_factory=dict)  # only the correct steps
    own: dict[str, list[Floats]] = field(default_factory=dict)  # every step that can be followed
    rounded: set[str] = field(default_factory=set)
    listing: Listing = field(default_factory=dict)
    signed: frozenset[int] = frozenset()  # the components whose vectors were written
    errors: list[Finding] = field(default_factory=list)

    @property
    def mistakes(self) -> list[Mistake]:
        return [m for error in self.errors for m in (error.mistake, *error.others) if m]

    def record(self, finding: Finding, basis: Fit | None) -> None:
        """`basis` is the value that the student had before rounding it, as nearly as is known."""
        step, reading = finding.step, finding.reading
        if finding.verdict == "wrong":
            self.errors.append(finding)
        if reading is None or not reading.values.any() or finding.cause == "dependent":
            return
        if basis is None:
            if step == "covariance" and len(reading.values) == reading.values.shape[1]:
                self.own[step] = [reading.values]
            return
        if basis.is_rounded and (basis.is_right or (reading.units < 1).any()):
            self.rounded.add(step)
        unrounded = np.where(basis.wrong, reading.values, basis.expected)
        rows = [unrounded, reading.values]
        if finding.verdict == "correct" and finding.true and finding.true.slots == basis.slots:
            rows.insert(0, finding.true.expected)
        if step == "covariance":  # of two unequal halves, either may have been used
            rows.append(reading.values.T)
        if "cumulative" not in finding.remarks:
            self._keep(step, finding.verdict == "correct", self._completed(step, basis, rows))
        if step in ("eigenvalues", "eigenvectors"):
            listed = dict(zip(reading.places, basis.slots, strict=True))
            if len(listed) >= len(self.listing):
                self.listing = listed
        if step == "eigenvectors":
            self.signed = frozenset(basis.slots)
        if step == "scores":
            self._keep("shown", True, [np.array(float(len(basis.slots)))])

    def _keep(self, quantity: str, is_right: bool, values: Iterable[Floats]) -> None:
        self.own[quantity] = distinct(values)
        if is_right:
            self.right[quantity] = self.own[quantity]

    def _completed(self, step: Step, basis: Fit, versions: list[Floats]) -> Iterable[Floats]:
        for rows in versions:
            whole = basis.whole.copy()
            whole[list(basis.slots)] = rows
            if step == "scores":  # without a written vector, theirs must be turned to face ours
                free = [slot for slot in basis.slots if slot not in self.signed]
                whole[free] *= np.where((whole * basis.whole)[free].sum(axis=1) < 0, -1, 1)[:, None]
            if step in MATRICES:
                yield whole
            else:
                yield (
                    whole.reshape(())
                    if step == "k"
                    else whole[:, 0]
                    if step in PER_COMPONENT
                    else whole[0]
                )
