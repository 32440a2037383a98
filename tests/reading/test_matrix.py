from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

from tests.reading.helpers import read, refusal

R = [[1, 0.5, -0.2], [0.5, 1, 0.3], [-0.2, 0.3, 1]]
FRAME = pd.DataFrame(R, list("abc"), list("abc"))
NAMED = [
    FRAME,
    FRAME.iloc[::-1],
    FRAME.reset_index(),
    FRAME.to_csv(),
    FRAME.to_csv(index=False, sep=";", decimal=","),
    FRAME.to_csv(header=False),
    FRAME.to_string(),
    "Correlations\n,a,b,c\na,1,,\nb,.5,1,\nc,-.2,.3,1\nN = 120\n",
    "  a b c\na 1 .5 -.2\nb 1 .3\nc 1\n",
    "Variable\t1\t2\t3\na\t—\nb\t.50**\t—\nc\t−.20*\t.30\t—\n",
    "| | a | b | c |\n|-|-|-|-|\n| a | 1 |\n| b | .5 | 1 |\n| c | -.2 | .3 | 1 |\n",
]
UNNAMED = [
    R,
    np.array(R),
    [[1], [0.5, 1], [-0.2, 0.3, 1]],
    "1\n1/2 1\n-.2 .3 1\n",
    "1\n0,5 1\n-0,2 0,3 1\n",
    "1,.5,-.2\n,1,.3\n,,1\n",
    "S = [1 .5 -.2; .5 1 .3; -.2 .3 1]\n",
    "[[1], [.5, 1], [-.2, .3, 1]]\n",
    pd.DataFrame(R).to_string(),
    pd.DataFrame(R).to_csv(),
    pd.DataFrame(R).to_csv(index=False),
]


@pytest.mark.parametrize("data", NAMED, ids=range(len(NAMED)))
def test_a_matrix_with_names(data):
    table = read(data, matrix=True)
    assert (table.values.tolist(), table.columns, table.is_matrix) == (R, tuple("abc"), True)


@pytest.mark.parametrize("data", UNNAMED, ids=range(len(UNNAMED)))
def test_a_matrix_without(data):
    assert read(data, matrix=True).values.tolist() == R


def test_a_variable_is_dropped_from_both_sides():
    table = read("a,b,c\n1\n.5,1\n1/3,.3,2\n", matrix=True, drop="b")
    assert table.rationals().tolist() == [[1, Fraction(1, 3)], [Fraction(1, 3), 2]]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("1,2\n2,5\n3,4\n", "square"),
        (np.ones((3, 2)), "square"),
        ("1,O.5\n0.5,1\n", "'O.5'"),
        ("1,NA\nNA,1\n", "missing"),
    ],
)
def test_what_is_no_matrix(data, cause):
    assert cause in refusal(data, matrix=True)


def test_of_two_printed_roundings_the_finer_is_kept():
    values = read("1 0.8018733 0.5\n0.80187331 1 0.25\n0.5 0.25001 1\n", matrix=True).values
    assert values[0, 1] == values[1, 0] == 0.80187331
    assert read("1 0.80187\n0.80189 1\n", matrix=True).values.tolist() == [
        [1, 0.80187],
        [0.80189, 1],
    ]
