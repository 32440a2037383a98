"""`pcaexplain check`."""

import argparse
from typing import TYPE_CHECKING

from pcaexplain.cli import options as shared
from pcaexplain.errors import InputError

if TYPE_CHECKING:
    from pcaexplain.cli.options import Commands

EXAMPLES = """\
  pcaexplain check data.csv --template > answers.txt
  pcaexplain check data.csv answers.txt --hints
  pcaexplain check data.csv submissions/ --steps covariance=2,eigenvalues -o grades.csv

The exit status is 0 if every answer is correct, 1 if not, and 2 for bad input."""
NOT_ALL_CORRECT = 1
SAVING = ("feedback", "feedback_format", "gradescope")
NOT_FOR_A_TEMPLATE = ("hints", "title", "digits", "paper", "templates")


def register(commands: "Commands") -> None:
    parser = shared.add_command(commands, "check", "mark solutions, with follow-through", EXAMPLES)
    parser.add_argument("data", metavar="DATA", help="the problem's data, or an assignment.toml")
    parser.add_argument(
        "answers", metavar="ANSWERS", nargs="*", default=[], help="answer files, or folders of them"
    )
    marking = parser.add_argument_group("marking")
    marking.add_argument(
        "--steps",
        metavar="A,B=2",
        help="the steps required and their marks (default: every step given, 1 mark each)",
    )
    marking.add_argument(
        "--hints", action="store_true", help="point at each error without giving the right values"
    )
    marking.add_argument(
        "--template", action="store_true", help="print a blank answer file for the data"
    )
    output = parser.add_argument_group("output")
    output.add_argument(
        "-o",
        "--output",
        action="append",
        metavar="FILE",
        help="write .html, .pdf, .md, .tex, .docx, .json or .csv (a gradebook); may be repeated",
    )
    output.add_argument("--feedback", metavar="DIR", help="write a report for each student here")
    output.add_argument(
        "--feedback-format",
        choices=("html", "pdf", "md", "tex", "docx"),
        help="the format of those reports (default html)",
    )
    output.add_argument("--gradescope", metavar="FILE", help="write Gradescope's results.json")
    shared.add_analysis(parser)
    shared.add_reading(parser)
    shared.add_page(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from pcaexplain.api.check import check, template
    from pcaexplain.rendering.terminal import show

    given = shared.keywords(options, "data", "answers")
    outputs = given.pop("output", [])
    saving = {name: given.pop(name) for name in SAVING if name in given}
    if given.pop("template", False):
        if options.answers or outputs or saving:
            raise InputError("--template only prints. To keep it, end the command with > FILE.")
        wanted = {name: value for name, value in given.items() if name not in NOT_FOR_A_TEMPLATE}
        print(template(options.data, **wanted), end="")
        return 0
    if not options.answers:
        raise InputError("Give the answers to mark after the data, or --template for a blank file.")
    if "feedback_format" in saving and "feedback" not in saving:
        raise InputError("--feedback-format needs --feedback DIR.")
    marks = check(options.data, *options.answers, **given)
    if outputs or saving:
        marks.save(*outputs, **saving)
    show(marks.document)
    return 0 if marks.all_correct else NOT_ALL_CORRECT
