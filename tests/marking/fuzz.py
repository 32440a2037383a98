"""Damaged answer files, marked and written up. Anything raised, or a slow paper, is a fault.

python tests/marking/fuzz.py [--seconds 600] [--seed 1]
"""

import argparse
import itertools
import json
import random
import time
import traceback
import warnings

import pcaexplain

POINTS = [[4, 11], [8, 4], [13, 5], [7, 14]]
MARKS = [[90, 60, 90], [90, 90, 30], [60, 60, 60], [60, 60, 90], [30, 30, 30]]
TIED = [[14, 4, 2], [4, 14, -2], [2, -2, 17]]
SAMPLES = [
    (
        POINTS,
        {},
        "name = s001\nmeans = 8, 8.5\ncentered = [-4 2.5; 0 -4.5; 5 -3.5; -1 5.5]\n"
        "covariance = 1/3 [42 -33; -33 69]\ncharpoly = λ^2 - 37λ + 201 = 0\n"
        "eigenvalues = (37 ± √565)/2\nv1 = (0.5574, -0.8303)\nexplained = 82.1%\nk = 2\n"
        "scores = -4.3052, 3.7361, 5.6928, -5.1238\n"
        "reconstruction = [5.60 12.07; 10.08 5.40; 11.17 3.77; 5.14 12.75]",
    ),
    (
        POINTS,
        {"scale": True},
        "sx = 3,74; sy = 4,80\nz = [-1.07 0.52; 0 -0.94; 1.34 -0.73; -0.27 1.15]\nr = -0.613\n"
        "λ = 1.61 or λ = 0.39\nPC1 = 0.707x - 0.707y\n"
        "scores:\n1. -1.12\n2. 0.66\n3. 1.46\n4. -1.00",
    ),
    (
        MARKS,
        {"ddof": 0},
        "S =\n 1.0e+02 *\n 5.04 3.6 1.8\n 3.6 3.6 0\n 1.8 0 7.2\n$values\n[1] 910.07 629.11 44.82\n"
        "$vectors\n [,1] [,2] [,3]\n[1,] 0.656 0.386 0.649\n[2,] 0.429 0.516 -0.741\n"
        "[3,] 0.621 -0.764 -0.173\ncumulative = 0.57, 0.97, 1\n"
        "scores = array([[34.37, -13.67], [9.98, 47.69], [-3.93, -2.32], [14.7, -25.25], "
        "[-55.12, -6.46]])",
    ),
    (
        TIED,
        {"matrix": True},
        "charpoly = -(λ - 18)^2 (λ - 9)\neigenvalues = 18 (twice), 9\nv1 = (2, 1, 2)/3\n"
        r"v2 = \frac{1}{3} \begin{pmatrix} 1 \\ 2 \\ -2 \end{pmatrix}"
        "\nloadings = [2 -2 -1]",
    ),
    (
        [[1, 2, 3], [2, 4, 7]],
        {},
        '{"format": 1, "eigenvalues": [10.5, 0], "components": [[0.218, 0.436, 0.873]], '
        '"explained_ratio": [1.0], "k": 1, "scores": [[-2.29], [2.29]]}',
    ),
]
TOKENS = [
    *"()[]{};,=:^*/+-±√λ%.|#\\\"' \n\t0123456789²½∞٣\0\u2028\ud800",
    *("e999", "1e-200", "1e200", "9^9^9^9", "nan", "inf", "sqrt", " and ", "1/0", "0.0000001"),
    *("v0", "v3 = ", "v99999999999 = ", "PC2 ", "k = ", "cov = ", "var(x) = ", "scores:\n", "x̄ = "),
    *("variant = ", "format = ", "loadings = ", "stds = ", "λ2 = ", "explained = ", "null", "[]"),
]
SLOW = 2.0  # seconds of processor time


def damaged(rng, text):
    for _ in range(rng.choice([1, 1, 2, 3, 8])):
        start = rng.randrange(len(text) + 1)
        stop = start + rng.choice([0, 0, 1, 1, 4, 30])
        lines = rng.choice(SAMPLES)[2].split("\n")
        pieces = [
            rng.choice(TOKENS),
            rng.choice(TOKENS) * rng.choice([2, 30, 3000]),
            text[start:stop] * rng.choice([0, 2, 200]),
            f"\n{rng.choice(lines)}\n",
            f"{rng.gauss(0, 9):.2f}",
        ]
        text = text[:start] + rng.choices(pieces, [6, 1, 3, 2, 3])[0] + text[stop:]
        if rng.random() < 0.2:
            text = "\n".join(line for line in text.split("\n") if rng.random() < 0.7)
    return text + "\n"


def papers(seed):
    """Without end: a worked PCA, and a damaged paper on it."""
    rng = random.Random(seed)
    worked = [(pcaexplain.explain(data, **options), text) for data, options, text in SAMPLES]
    while True:
        pca, text = rng.choice(worked)
        yield pca, damaged(rng, text)


def write_up(pca, text, hints):
    marks = pcaexplain.check(pca, text, hints=hints)
    json.dumps(marks.to_dict(), allow_nan=False)
    marks.summary()
    return marks


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=600)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    warnings.simplefilter("error")
    end, count, faults, slowest = time.monotonic() + options.seconds, 0, 0, 0.0
    for pca, text in itertools.takewhile(lambda _: time.monotonic() < end, papers(options.seed)):
        count, start = count + 1, time.process_time()
        try:
            write_up(pca, text, hints=count % 3 == 0)
            slowest = max(slowest, spent := time.process_time() - start)
            assert spent < SLOW, f"took {spent:.1f} s"
        except Exception:
            faults += 1
            print(f"paper {count}: {text[:600]!a}\n{traceback.format_exc(limit=-2)}", flush=True)
    print(f"{count:,} papers, {faults} faults; the slowest took {slowest:.2f} s")
    raise SystemExit(faults > 0)
