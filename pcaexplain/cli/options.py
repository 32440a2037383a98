"""Options that several commands share. Each has the name of its Python keyword."""

import argparse
from typing import TYPE_CHECKING, Any

from pcaexplain.steps.conventions import TOOLS

if TYPE_CHECKING:
    Commands = argparse._SubParsersAction[argparse.ArgumentParser]


def add_command(
    commands: "Commands", name: str, summary: str, examples: str
) -> argparse.ArgumentParser:
    return commands.add_parser(
        name,
        help=summary,
        description=f"{summary[0].upper()}{summary[1:]}.",
        epilog=f"examples:\n{examples}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        argument_default=argparse.SUPPRESS,  # so that defaults live in the Python interface alone
        allow_abbrev=False,
    )


def keywords(options: argparse.Namespace, *but: str) -> dict[str, Any]:
    """The options that the user gave, for passing on to the Python interface."""
    return {name: value for name, value in vars(options).items() if name not in ("run", *but)}


def add_conventions(parser: argparse.ArgumentParser) -> "argparse._ArgumentGroup":
    group = parser.add_argument_group("the analysis")
    group.add_argument(
        "--scale",
        action=argparse.BooleanOptionalAction,
        help="standardise each variable (correlation PCA), or only centre it (the default)",
    )
    group.add_argument(
        "--ddof", type=int, choices=(0, 1), help="divide by n (0) or by n - 1 (1, the default)"
    )
    group.add_argument(
        "--matrix", action="store_true", help="start from a covariance or correlation matrix"
    )
    return group


def add_analysis(parser: argparse.ArgumentParser) -> "argparse._ArgumentGroup":
    group = add_conventions(parser)
    group.add_argument("-k", type=int, metavar="N", help="keep N components")
    group.add_argument(
        "--variance",
        metavar="F",
        help="keep the fewest components that reach this share: 0.85 or 85%% (default 95%%)",
    )
    group.add_argument(
        "--like",
        choices=TOOLS,
        metavar="TOOL",
        help=f"use this tool's divisors, scaling and signs: {', '.join(TOOLS)}",
    )
    return group


def add_reading(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group(
        "reading the table", "Give columns and sheets by name, or by position from 1."
    )
    group.add_argument("--columns", metavar="A,B", help="analyse only these columns")
    group.add_argument("--drop", metavar="A,B", help="leave these columns out")
    group.add_argument("--label", metavar="COL", help="colour by this column; do not analyse it")
    group.add_argument("--transpose", action="store_true", help="the variables are in rows")
    group.add_argument("--sheet", help="the sheet of a workbook")
    group.add_argument(
        "--header", action=argparse.BooleanOptionalAction, help="whether the first row has names"
    )
    group.add_argument("--sep", help="the separator: a character, 'tab' or 'space'")
    group.add_argument("--decimal", metavar="MARK", help="the decimal mark: '.' or ','")
    group.add_argument(
        "--missing",
        choices=("drop", "mean"),
        help="drop and list incomplete rows (the default), or fill gaps with the column's mean",
    )


def add_page(parser: argparse.ArgumentParser) -> "argparse._ArgumentGroup":
    group = parser.add_argument_group("presentation")
    group.add_argument("--title", metavar="TEXT", help="the heading")
    group.add_argument("--digits", type=int, metavar="N", help="decimals to print (default 4)")
    group.add_argument("--paper", choices=("a4", "letter"), help="the paper size (default a4)")
    group.add_argument(
        "--templates", metavar="DIR", help="a folder whose templates and styles override ours"
    )
    return group
