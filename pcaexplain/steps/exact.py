"""The record of exact working on a small table. Importing it does not load SymPy."""

from dataclasses import dataclass
from fractions import Fraction
from math import lcm

from pcaexplain.arrays import Rationals

MOST_VARIABLES = 6
MOST_ROWS = 200
DIGITS = 120  # to which irrational eigenvalues and vectors are known, relative to the largest


@dataclass(frozen=True)
class Surd:
    """rational + multiple × √radicand."""

    rational: Fraction
    multiple: Fraction = Fraction(0)
    radicand: int = 1

    def whole_parts(self) -> tuple[int, int, int]:
        """a, b and c of (a + b√radicand)/c."""
        denominator = lcm(self.rational.denominator, self.multiple.denominator)
        return int(self.rational * denominator), int(self.multiple * denominator), denominator

    def __neg__(self) -> "Surd":
        return Surd(-self.rational, -self.multiple, self.radicand)

    def __str__(self) -> str:
        if not self.multiple:
            return str(self.rational)
        a, b, c = self.whole_parts()
        root = f"sqrt({self.radicand})" if abs(b) == 1 else f"{abs(b)}*sqrt({self.radicand})"
        top = f"{a} {'-' if b < 0 else '+'} {root}" if a else f"{'-' * (b < 0)}{root}"
        return top if c == 1 else f"({top})/{c}"


@dataclass(frozen=True)
class Factor:
    coefficients: tuple[Fraction, ...]  # monic, highest power first
    multiplicity: int

    @property
    def degree(self) -> int:
        return len(self.coefficients) - 1


@dataclass(frozen=True)
class Root:
    """One distinct eigenvalue."""

    value: Fraction  # exact if its factor is linear
    factor: Factor
    closed_form: Surd | None  # None where there is no readable one
    vectors: tuple[tuple[Fraction, ...], ...]  # an orthonormal basis of the eigenspace
    directions: tuple[tuple[Surd, ...], ...] | None  # the same, exact and not of unit length


@dataclass(frozen=True, eq=False)
class Exact:
    means: Rationals  # empty for a given matrix, as is `centered`
    centered: Rationals
    matrix: Rationals  # the one decomposed; an irrational correlation is good to DIGITS
    charpoly: tuple[Fraction, ...]  # monic, highest power first
    factors: tuple[Factor, ...]
    roots: tuple[Root, ...]  # descending

    @property
    def each_root(self) -> tuple[Root, ...]:
        """One per eigenvalue, p in all: a repeated root stands as often as it occurs."""
        return tuple(root for root in self.roots for _ in range(root.factor.multiplicity))
