"""Files in each released format keep opening. Add samples to `stored`, and never change one."""

from pathlib import Path

import pcaexplain
from tests.conftest import ROOT

STORED = Path(__file__).parent / "stored"


def test_an_assignment_and_an_answer_file_in_format_1():
    marks = pcaexplain.check(STORED / "assignment-1.toml", [STORED / "answers-1.txt"])
    assert (marks.score, marks.max_score, marks.submissions[0].variant) == (13, 13, "v002")


def test_the_json_of_a_report_in_format_1():
    marks = pcaexplain.check(ROOT / "examples/four-points.csv", STORED / "report-1.json")
    assert (marks.score, marks.max_score) == (8, 8)
