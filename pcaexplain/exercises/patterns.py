"""Symmetric matrices of small numbers, made from chosen eigenvalues and eigenvectors.

Adding a multiple of the identity moves every eigenvalue alike and no eigenvector. A pattern is
what remains without it: its least diagonal entry is 0.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, product

import numpy as np

from pcaexplain.arrays import Floats, Integers

# By the number of variables
LARGEST_ENTRY = {2: 7, 3: 4, 4: 3}  # of an eigenvector, before it is scaled to length 1
WIDEST_GAP = {2: 260, 3: 36, 4: 20}  # between eigenvalues
WIDEST_GAP_WITH_ROOTS = {2: 40, 3: 20, 4: 14}


@cache
def whole_patterns(p: int) -> Floats:
    """Whole entries and whole eigenvalues."""
    return _distinct(np.vstack([_with_vectors(frame, WIDEST_GAP[p]) for frame in _frames(p)]))


@cache
def root_patterns(p: int) -> Floats:
    """Entries in halves. Two eigenvalues are (a ± √b)/2, and the others are whole."""
    found, widest = [], WIDEST_GAP_WITH_ROOTS[p]
    for frame in _frames(p):
        bases = _with_vectors(frame, widest)
        for u, v in combinations(frame, 2):
            # Coupling two eigenvectors disturbs their eigenvalues and no others.
            coupling = (np.outer(u, v) + np.outer(v, u)) / 2
            if _is_connected((abs(frame.T) @ abs(frame) + abs(coupling))[None]).all():
                strongest = int(widest / np.linalg.norm(u) / np.linalg.norm(v))
                found += [bases + strength * coupling for strength in range(1, strongest + 1)]
    patterns = _distinct(np.vstack(found))
    values = spectra(patterns)
    has_a_pair = (values % 1 != 0).sum(axis=1) == 2
    return patterns.compress(has_a_pair & (np.ptp(values, axis=1) <= widest), axis=0)


def spectra(matrices: Floats) -> Floats:
    """Largest first, and rounded so that whole numbers and ties are exact on every machine."""
    return np.linalg.eigvalsh(matrices)[:, ::-1].round(9) + 0.0


def diagonals(matrices: Floats) -> Floats:
    return np.diagonal(matrices, axis1=1, axis2=2)


def off_diagonals(matrices: Floats) -> Floats:
    rows, columns = np.triu_indices(matrices.shape[1], 1)
    return matrices[:, rows, columns]


def correlations(matrices: Floats) -> Floats:
    stds = np.sqrt(diagonals(matrices))
    return np.asarray(matrices / (stds[:, :, None] * stds[:, None, :]))


def minors(matrices: Floats) -> Floats:
    """For each variable, the determinant without it."""
    p = matrices.shape[-1]
    others = np.array([np.delete(range(p), j) for j in range(p)])
    found: Floats = np.linalg.det(matrices[..., others[:, :, None], others[:, None, :]]).round(3)
    return found


def equal_rows(rows: Floats) -> list[Integers]:
    """The places of each distinct row."""
    order, starts = _runs(rows)
    return np.split(order, starts[1:])


def unlike(matrices: Floats) -> Floats:
    """One of each kind: a matrix is like those that reorder or negate its variables."""
    doubled = 2 * matrices
    per_variable = diagonals(doubled) * 2**20 + (doubled**2).sum(axis=2)
    cubes = (doubled @ doubled * doubled).sum(axis=(1, 2))
    order, starts = _runs(np.column_stack([np.sort(per_variable.round(3)), cubes.round(3)]))
    return matrices[order[starts]]


def _runs(rows: Floats) -> tuple[Integers, Integers]:
    """The order that sorts the rows, and where in it each distinct one starts."""
    order = np.lexsort(rows.T)
    return order, np.flatnonzero(np.diff(rows[order], axis=0, prepend=np.inf).any(axis=1))


@cache
def _frames(p: int) -> list[Integers]:
    """Sets of p whole vectors at right angles, one for each choice of sizes of entries."""
    entries = range(-LARGEST_ENTRY[p], LARGEST_ENTRY[p] + 1)
    vectors = np.array([v for v in product(entries, repeat=p) if v > (0,) * p])
    vectors = vectors[np.gcd.reduce(vectors, axis=1) == 1]
    is_square = vectors @ vectors.T == 0

    def completed(chosen: list[int], free: Integers) -> Iterator[Integers]:
        if len(chosen) == p:
            yield vectors[chosen]
        for place, new in enumerate(free):
            later = free[place + 1 :]
            yield from completed([*chosen, new], later[is_square[new, later]])

    is_sorted = (np.diff(vectors, prepend=0) >= 0).all(axis=1)
    frames = {
        str(sorted(np.sort(abs(frame)).tolist())): frame
        for first in np.flatnonzero(is_sorted)
        for frame in completed([int(first)], np.flatnonzero(is_square[first]))
    }
    return list(frames.values())


@cache
def _eigenvalue_choices(p: int, widest: int) -> Integers:
    every = np.indices((widest + 1,) * p, dtype=np.int16).reshape(p, -1)
    return every[:, every.min(axis=0) == 0].astype(np.intp)


def _with_vectors(frame: Integers, widest: int) -> Floats:
    """Each Σ λ·uuᵀ/uᵀu, over the frame's vectors u, that has whole entries."""
    p, squares = len(frame), (frame**2).sum(axis=1)
    common = np.lcm.reduce(squares)
    parts = np.einsum("ci,cj,c->ijc", frame, frame, common // squares)
    values = _eigenvalue_choices(p, widest)
    for i, j in zip(*np.triu_indices(p), strict=True):
        values = values[:, parts[i, j] @ values % common == 0]
    matrices: Floats = np.moveaxis(parts @ values, 2, 0) / common
    return matrices


def _distinct(matrices: Floats) -> Floats:
    lowest = diagonals(matrices).min(axis=1)
    patterns = unlike(matrices - lowest[:, None, None] * np.eye(matrices.shape[1]))
    return patterns.compress(_is_connected(patterns), axis=0)


def _is_connected(matrices: Floats) -> np.ndarray:
    """Whether the problem does not fall apart into smaller ones, as a diagonal matrix does."""
    p = matrices.shape[1]
    reach = np.linalg.matrix_power((matrices != 0) + np.eye(p), p - 1)
    return np.asarray(reach[:, 0].all(axis=1))
