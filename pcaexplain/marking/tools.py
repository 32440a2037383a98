"""Under whose conventions a paper's numbers are right."""

from dataclasses import dataclass, replace

from pcaexplain.marking.marker import all_correct
from pcaexplain.marking.papers import Paper
from pcaexplain.marking.problem import Problem
from pcaexplain.steps.conventions import TOOLS, Conventions


@dataclass(frozen=True)
class Agreement:
    tool: str  # a key of TOOLS
    conventions: Conventions  # its defaults, or those it has when asked to standardise
    same_signs: bool


def agreements(problem: Problem, paper: Paper) -> list[Agreement]:
    """The tools under whose divisors and scaling every answer is correct."""
    found = []
    marked: dict[Problem | None, bool | None] = {None: None}
    for name, tool in TOOLS.items():
        for scale in dict.fromkeys((tool.conventions.scale, True)):
            conventions = replace(tool.conventions, scale=scale)
            theirs = problem.under(conventions)
            if theirs is not None and theirs not in marked:
                findings = all_correct(theirs, paper)
                marked[theirs] = findings and not any("flipped" in f.remarks for f in findings)  # type: ignore[assignment]
            if (same_signs := marked[theirs]) is not None:
                found.append(Agreement(name, conventions, same_signs or not tool.promises_signs))
                break
    return found
