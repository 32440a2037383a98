"""The sentences on one step. With `hints`, none holds a value that the student did not write."""

from collections.abc import Iterator

from pcaexplain.english import counted, listed
from pcaexplain.marking.findings import Finding, Remark
from pcaexplain.marking.fits import Fit
from pcaexplain.marking.keys import Step
from pcaexplain.narration.feedback import labels
from pcaexplain.narration.feedback.selfchecks import self_check
from pcaexplain.steps.trace import Trace

_REMARKS: dict[Remark, str] = {
    "flipped": "The opposite sign to ours, which is just as right.",
    "reordered": "Listed in another order than largest first.",
    "columns": "Read with the vectors in columns, as NumPy's eig, R and MATLAB print them; "
    "scikit-learn prints rows.",
    "loadings": "Read as each eigenvector times √λ, which is what FactoMineR, psych and SPSS mean "
    "by loadings; R's princomp means the unit vectors.",
    "repeated": "A repeated eigenvalue is given only once. Say how often it occurs.",
    "cumulative": "Read as running totals.",
    "oblique": "This is a basis of the repeated eigenvalue's space, but choose one at right "
    "angles, or the scores will be correlated.",
    "partial": "Not every component is given.",
}


def message(finding: Finding, trace: Trace, hints: bool) -> str:
    """All that there is to say, as plain text."""
    if finding.verdict != "wrong":
        return comment(finding, trace)
    check = self_check(finding, hints) if is_about_numbers(finding) else None
    parts = [*diagnosis(finding, trace, hints), check and f"Self-check: {check}", remedy(finding)]
    return " ".join(filter(None, parts))


def comment(finding: Finding, trace: Trace) -> str:
    """On a step that is not wrong."""
    if finding.verdict == "missing":
        return "Not given."
    if finding.after:
        return (
            f"Worked correctly from your {labels.step_name(finding.after, trace)}, "
            "so the error there is not charged again."
        )
    return " ".join(["Correct.", *remarks(finding)])


def remarks(finding: Finding) -> list[str]:
    return [_REMARKS[remark] for remark in finding.remarks]


def is_about_numbers(finding: Finding) -> bool:
    """Whether the fault lies in this step's own arithmetic."""
    return finding.verdict == "wrong" and finding.cause is None


def headline(finding: Finding, trace: Trace) -> str:
    """What went wrong, in one sentence and without values."""
    earlier = labels.step_name(finding.after or finding.step, trace)
    match finding.cause:
        case "unreadable":
            where = f"Line {finding.line}" if finding.line else "This answer"
            return f"{where} could not be read: {finding.problem}."
        case "shape":
            return _wrong_shape(finding, trace)
        case "sign":
            return "The scores have the opposite sign to the one that your own eigenvector gives."
        case "rough":
            return "This is rounded too far to count."
        case "diagonal" if finding.step == "covariance":
            return "The matrix is diagonal, as if no variable were related to any other."
        case "diagonal":
            return "A diagonal matrix leaves nothing to work out, so this earns no follow-through."
        case "dependent":
            return "These vectors do not point in independent directions."
        case "inherited":
            cause = f" {finding.mistake.explanation}" if finding.mistake else ""
            return f"This carries the error in your {earlier}, where there are no marks to lose.{cause}"
    if finding.mistake is None:
        return (
            f"This does not follow from your {earlier}." if finding.after else "This is not right."
        )
    return finding.mistake.explanation


def diagnosis(finding: Finding, trace: Trace, hints: bool) -> Iterator[str]:
    yield headline(finding, trace)
    compared = finding.own if finding.after else finding.true
    if finding.cause in (None, "rough") and compared and not compared.is_right:
        yield _where(finding, compared, trace, hints)
    for other in finding.others:
        yield f"Another mistake, less likely, gives the same numbers ({other.id}): {other.explanation}"


def remedy(finding: Finding) -> str:
    match finding.cause:
        case "unreadable" | "shape":
            return f"Write it in this form: {_example(finding.step)}"
        case "sign":
            return "Either sign of a vector is right, but project on the one that you wrote."
        case "rough":
            return "Give at least three significant figures, or an exact form."
        case "diagonal":
            return "Work the off-diagonal entries from the products of the deviations, then go on."
        case "dependent":
            return "Solve for each eigenvalue in turn; a repeated one has several directions."
    if finding.mistake:
        return finding.mistake.remedy
    if finding.cause == "inherited":
        return "Correct that step, and work this one again."
    return "Work it again, keeping two more digits than you give."


def _where(finding: Finding, found: Fit, trace: Trace, hints: bool) -> str:
    if finding.true is None:
        return "The numbers do not follow from your earlier ones."
    entry = labels.first_wrong(found)
    name = labels.entry_name(finding.step, found, entry, trace)
    is_only = finding.mistake is not None and finding.mistake.id == "entry-slip"
    if found.wrong.size == 1:
        opening = "You have"
    else:
        opening = f"The slip is in {name}: you have" if is_only else f"For {name} you have"
    theirs = labels.as_written(found.reading.values[entry], found.reading.units[entry])
    if hints:
        return f"Look again at {name}."
    due = labels.as_expected(found.expected[entry], max(4, min(found.reading.digits, 10)))
    source = "your earlier answers lead to" if finding.after else "it should be"
    return f"{opening} {theirs}, and {source} {due}."


def _wrong_shape(finding: Finding, trace: Trace) -> str:
    assert finding.reading is not None
    height, width = finding.reading.values.shape
    n, p = trace.n, trace.p
    given = (
        counted(height * width, "number") if 1 in (height, width) else f"{height} × {width} numbers"
    )
    if finding.step == "charpoly":
        return f"This polynomial has degree {width - 1}, and with {p} variables the degree is {p}."
    due = {
        "means": f"one for each of {listed(trace.table.columns, 4)}",
        "stds": f"one for each of {listed(trace.table.columns, 4)}",
        "covariance": f"a {p} × {p} matrix, with a row and a column for each variable",
        "eigenvalues": f"at most {p}, numbered from 1",
        "eigenvectors": f"at most {p} vectors, numbered from 1, of {p} entries each",
        "explained": f"at most {p}, numbered from 1",
        "k": "one whole number",
        "scores": f"{n} for each component, one for each row of the data",
    }.get(finding.step, f"{n} rows of {p}, as in the data")
    return f"This has {given}, and there should be {due}."


def _example(step: Step) -> str:
    forms = {
        "charpoly": "x^2 - ax + b",
        "eigenvectors": "[a, b; c, d]",
        "k": "a",
        **dict.fromkeys(("means", "stds", "eigenvalues", "explained"), "a, b"),
    }
    return f"{step} = {forms.get(step, '[a, b; c, d]')}, with numbers for a, b and so on."
