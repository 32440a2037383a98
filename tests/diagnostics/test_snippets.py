"""The programs that a report prints do give its numbers."""

import shlex
import shutil
import subprocess

import numpy as np
import pytest

import pcaexplain
from pcaexplain.document import Listing

CASES = [
    ("wine.csv", {"scale": True, "k": 4}),
    ("wine.csv", {"like": "factominer", "drop": "ash,hue"}),
    ("wine.csv", {"like": "sklearn", "scale": True}),
    ("three-variables.csv", {"like": "princomp", "k": 1}),
    ("covariance.txt", {"matrix": True, "scale": True}),
    ("untidy", {"missing": "mean"}),
]


@pytest.fixture(params=CASES, ids=str)
def pca(request, folder):
    name, options = request.param
    if name == "untidy":
        (folder / name).write_text("A title\nx;y;z\n1,5;2;7\n2;;3\n4,25;9;1\n3;1;5\n8;4;4,5\n")
    else:
        shutil.copy(folder / "examples" / name, folder)
    pca = pcaexplain.explain(name, kind="analysis", **options)
    if name == "untidy":
        pca.save(table="analysed.csv")
    return pca


def programs(pca, language):
    listings = (block for block in pca.document.blocks() if isinstance(block, Listing))
    return [listing.source for listing in listings if listing.language == language]


def expected(pca):
    values = {"eigenvalues": pca.eigenvalues, "W": pca.components[: pca.k].T, "scores": pca.scores}
    return {name: value for name, value in values.items() if value is not None}


def test_numpy_and_scikit_learn(pca):
    assert len(programs(pca, "python")) == (2 if pca.n_rows else 1)
    for program in programs(pca, "python"):
        exec(program, names := {})
        for name, value in expected(pca).items():
            count = len(names[name])  # scikit-learn gives only the kept eigenvalues
            np.testing.assert_allclose(names[name], value[:count], atol=1e-9)


@pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")
def test_r(pca, folder):
    [program] = programs(pca, "r")
    values = expected(pca)
    (folder / "a.R").write_text(f"{program}\ncat(sprintf('%.15g', c({', '.join(values)})))")
    printed = subprocess.run(["Rscript", "a.R"], capture_output=True, check=True).stdout
    by_columns = np.concatenate([value.ravel("F") for value in values.values()])
    np.testing.assert_allclose(np.array(printed.split(), dtype=float), by_columns, atol=1e-9)


def test_the_command(pca, command, folder):
    [line] = programs(pca, "text")
    pca.save("first.json")
    command(*shlex.split(line)[1:], "-o", "second.json")
    assert (folder / "first.json").read_text() == (folder / "second.json").read_text()
