import subprocess
import sys

import pytest

from pcaexplain import InputError
from pcaexplain.parallel import mapping
from tests.rendering.reports import EXAMPLES


def test_results_come_in_order_from_a_function_that_cannot_be_pickled():
    with mapping(lambda number: number**2, range(9)) as results:
        assert list(results) == [n**2 for n in range(9)]


def test_an_error_in_a_worker_reaches_the_caller():
    def refuse(number):
        raise InputError(f"not {number}")

    with pytest.raises(InputError, match="not 0"), mapping(refuse, range(3)) as results:
        list(results)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux uses several cores")
def test_one_core_writes_the_same_files_as_several(tmp_path):
    program = f"""import os, pcaexplain
for name in "many", "one":
    pca = pcaexplain.explain({str(EXAMPLES / "covariance.txt")!r}, matrix=True)
    pca.save(name + ".pdf", name + ".html")
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])"""
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True)
    for suffix in ("html", "pdf"):
        assert (tmp_path / f"many.{suffix}").read_bytes() == (
            tmp_path / f"one.{suffix}"
        ).read_bytes()
