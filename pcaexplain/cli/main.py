"""The `pcaexplain` command."""

import argparse
import gc
import signal
import sys
from collections.abc import Sequence

from pcaexplain.cli import check, exercise, report
from pcaexplain.errors import InputError
from pcaexplain.version import __version__

COMMANDS = (report, check, exercise)
BAD_INPUT = 2
INTERRUPTED = 130


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="pcaexplain",
        description="Principal component analysis, explained step by step on your own data.",
        epilog="Start with `pcaexplain report data.csv`. Each command has its own --help.",
    )
    parser.add_argument("--version", action="version", version=f"pcaexplain {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in COMMANDS:
        command.register(commands)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    options = build_parser().parse_args(arguments)
    try:
        status: int = options.run(options)
    except InputError as error:
        print(f"pcaexplain: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    return status


def run() -> None:
    """The entry point, which may tune a process that it has to itself."""
    gc.set_threshold(200_000)  # imports make many objects and little garbage
    if hasattr(signal, "SIGPIPE"):  # stop quietly under `| head`, once the files are written
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    status = main()
    gc.freeze()  # spares the exit a search for cycles
    sys.exit(status)
