"""`pcaexplain exercise`."""

import argparse
from typing import TYPE_CHECKING

from pcaexplain.cli import options as shared
from pcaexplain.paths import as_path

if TYPE_CHECKING:
    from pcaexplain.cli.options import Commands

EXAMPLES = """\
  pcaexplain exercise -o week-3 --roster class.csv
  pcaexplain exercise -o exam --vars 3 --level medium --count 40 --format pdf
  pcaexplain exercise -o quiz --matrix --count 100 --format moodle
  pcaexplain check week-3/teacher/assignment.toml submissions -o grades.csv"""


def register(commands: "Commands") -> None:
    summary = "set a problem with tidy answers, a different one for each student"
    parser = shared.add_command(commands, "exercise", summary, EXAMPLES)
    parser.add_argument(
        "-o", "--output", required=True, metavar="DIR", help="where students/ and teacher/ go"
    )
    parser.add_argument(
        "--format",
        action="append",
        metavar="FORMAT",
        help="html, pdf, md, tex, docx or moodle; may be repeated "
        "(default: html, with one PDF of all the worksheets)",
    )
    problem = parser.add_argument_group("the problem")
    problem.add_argument(
        "--vars", dest="variables", type=int, metavar="P", help="2 (the default), 3 or 4 variables"
    )
    problem.add_argument("--rows", type=int, metavar="N", help="up to 12 (default: 5 to 8)")
    problem.add_argument(
        "--level",
        choices=("easy", "medium", "hard"),
        help="whole numbers (the default); halves and square roots; or a twist",
    )
    problem.add_argument(
        "--twist",
        choices=("standardise", "repeated", "zero"),
        help="at the hard level: standardising, or a repeated or zero eigenvalue",
    )
    problem.add_argument("--steps", metavar="A,B=2", help="the steps to ask for, and their marks")
    problem.add_argument(
        "--variance", metavar="F", help="the share that the step k asks about (default 95%%)"
    )
    who = parser.add_argument_group("the class")
    who.add_argument("--count", type=int, metavar="N", help="make N variants (default 1)")
    who.add_argument("--roster", metavar="FILE", help="make one for each student in this list")
    who.add_argument(
        "--seed", type=int, metavar="S", help="the same seed gives the same set (default: random)"
    )
    shared.add_conventions(parser)
    shared.add_page(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    from pcaexplain.api.exercise import exercise
    from pcaexplain.api.folders import choose_formats, require_room, write_folders
    from pcaexplain.narration.exercise.summary import summary
    from pcaexplain.rendering.terminal import show

    folder = as_path(options.output)
    require_room(folder)  # before the search for problems
    formats = choose_formats(",".join(options.format) if "format" in options else None)
    task = exercise(**shared.keywords(options, "output", "format"))
    write_folders(task, folder, formats)
    written = sorted(path.name for path in (folder / "teacher").iterdir() if path.is_file())
    show(summary(task._brief, task.assignment, folder, written))
    return 0
