"""Scores, and the way back from them."""

from collections.abc import Iterator
from functools import partial

from pcaexplain.document import Block, Math, Note, Section, paragraph, prose
from pcaexplain.narration.arithmetic import Expr, Matrix, Num, Sum
from pcaexplain.narration.grids import MOST_ROWS, Column, some_columns
from pcaexplain.narration.lines import WIDTH, Line, display, width
from pcaexplain.narration.worked import algebra, common, pictures
from pcaexplain.narration.worked.common import check, eigenvalue_symbol, equation, row_grid
from pcaexplain.narration.working import Working, index, long_sum, measured

TRANSPOSE = r"^{\mathsf{T}}"


def scores_section(work: Working) -> Section:
    trace = work.trace
    placed = " as the one column" if trace.k == 1 else "s side by side as the columns"
    blocks: list[Block] = [
        paragraph(f"Put the kept eigenvector{placed} of $W$, the **feature vector**."),
        equation(common.stated_matrix(work, "W", work.p, trace.k, lambda j, c: work.weight(c, j))),
    ]
    if not trace.has_data:
        return Section("scores", "Write the components as formulas", [*blocks, *_formulas(work)])
    blocks += [*_scores(work), *pictures.of_scores(work)]
    return Section("scores", "Project the data", blocks)


def _formulas(work: Working) -> Iterator[Block]:
    value = "z" if work.scale else "d"
    meaning = "standardised value" if work.scale else "deviation from the mean"
    yield paragraph(
        f"An observation's **score** on a component is a weighted sum, in which ${value}_j$ is its "
        f"{meaning} for variable $j$."
    )
    lines = []
    for c in range(min(work.trace.k, 4)):
        places = range(work.p) if work.p <= 6 else [0, 1, work.p - 1]
        weights = [work.weight(c, j).decimal(work.digits) for j in places]
        terms = algebra.signed_terms(
            [w.tex for w in weights], [f"{value}_{index(j)}" for j in places]
        )
        if work.p > 6:
            terms = [*terms[:-1], r"+ \cdots" if terms[:-1] else r"\cdots", *terms[-1:]]
            if len(terms) == 2 and not terms[1].startswith("-"):
                terms[1] = f"+ {terms[1]}"
        sign = "=" if all(weight.is_exact for weight in weights) else r"\approx"
        lines.append(Line(f"t_{index(c)}", [f"{sign} {terms[0]}", *terms[1:]]))
    yield equation(display(*lines))
    yield paragraph(
        "Only the matrix was given, so there are no rows to project or to rebuild, and the SVD and "
        "scikit-learn, which both start from the rows, cannot be run for comparison."
    )


def score_line(work: Working, i: int, c: int) -> Line:
    score = work.score(i, c)
    terms = long_sum(work.p, lambda j: work.prepared(i, j) * work.weight(c, j), score, 6)
    return work.line(f"t_{index(i, c)}", terms, result=score)


def _scores(work: Working) -> Iterator[Block]:
    trace, data = work.trace, work.data_letter
    yield paragraph(
        "A row's **score** $t$ on a component is its position along that direction: multiply its "
        f"{work.prepared_name} values by the weights, and add. For <row>:",
        row=common.first_row(work),
    )
    yield equation(
        display(*(score_line(work, 0, c) for c in range(min(trace.k, 3 if work.p <= 3 else 1))))
    )
    yield paragraph(
        "One matrix product does this for every row. Books that put observations in columns write "
        "the same thing transposed."
    )
    yield equation(f"T = {data} W", f"T{TRANSPOSE} = W{TRANSPOSE} {data}{TRANSPOSE}")
    if (product := _as_product(work)) is not None:
        yield equation(product)
    columns = some_columns(trace.k, lambda c: Column(f"PC{c + 1}", lambda i: work.score(i, c)))
    yield row_grid(work, "The scores: the data in its new coordinates.", columns)
    yield check(
        work,
        "score-variance",
        "The variance of each component's scores is its eigenvalue. For PC1:",
        _mean_square(
            work,
            r"\operatorname{var}(t_1)",
            [work.score(i, 0) ** 2 for i in range(work.n)] if work.n <= 5 else [],
            work.eigenvalue(0),
            float(trace.totals.score_variances[0]),
        ),
    )
    slip = (
        f"Project the {work.prepared_name} data, not the raw data, and make sure that the "
        "eigenvectors are the columns of $W$. NumPy's `eigh` returns them as columns, but its "
        "`svd` and scikit-learn's `components_` return them as rows."
    )
    yield Note("Common slip", prose(slip), warning=True)


def _as_product(work: Working) -> Line | None:
    if work.n > 6 or work.p > 3:
        return None
    k = work.trace.k
    weights = Matrix([work.component(c) for c in range(k)])
    data = Matrix([[work.prepared(i, j) for i in range(work.n)] for j in range(work.p)])
    scores = Matrix([[work.score(i, c) for i in range(work.n)] for c in range(k)])
    line = work.line(f"T{TRANSPOSE}", weights * data, result=scores)
    return line if max(map(width, line.parts)) <= WIDTH + 10 else None


def _mean_square(
    work: Working, name: str, squares: list[Expr], expected: Num, from_rows: float
) -> Line:
    """Squares summed over the rows and divided by the divisor; the total alone if they are many."""
    divisor = Num(work.trace.divisor)
    total = (
        (expected * divisor).number() if work.exact else measured(from_rows * work.trace.divisor)
    )
    sides = [total / divisor]
    if squares and width(work.tex(Sum(squares))) <= WIDTH:
        sides.insert(0, Sum(squares) / divisor)
    return work.line(name, *sides, result=expected if work.exact else None)


def reconstruction_section(work: Working) -> Section:
    return Section("reconstruction", "Go back, and see what is lost", list(_going_back(work)))


def _rebuilt_prepared(work: Working, i: int, j: int) -> Expr:
    used = work.trace.reconstruction_k
    if used <= 6:
        return Sum(work.score(i, c) * work.weight(c, j) for c in range(used))
    trace = work.trace
    scores = trace.scores(used, slice(i, i + 1))[0]
    total = Num(float(scores @ trace.components[:used, j]), 1e-13 * float(abs(scores).sum()))
    return long_sum(used, lambda c: work.score(i, c) * work.weight(c, j), total, 6)


def rebuilt_line(work: Working, i: int, j: int) -> Line:
    return work.line(
        rf"\hat{{x}}_{index(i, j)}", *_rebuilt(work, i, j), result=_rebuilt_value(work, i, j)
    )


def _rebuilt(work: Working, i: int, j: int) -> list[Expr]:
    part = _rebuilt_prepared(work, i, j)
    parts = (
        [part.number()] if work.scale or work.trace.reconstruction_k > 3 else [part, part.number()]
    )
    return [work.mean(j) + (work.std(j) * x if work.scale else x) for x in parts]


def _rebuilt_value(work: Working, i: int, j: int) -> Num:
    value = _rebuilt(work, i, j)[-1]
    return Num(value.value, value.error, work.mean(j).size)


def _going_back(work: Working) -> Iterator[Block]:
    trace, used = work.trace, work.trace.reconstruction_k
    why = (
        "To undo the projection, multiply each score by its eigenvector, add these up, "
        + ("multiply by the standard deviations " if work.scale else "")
        + "and put the means back. Whatever lay along the components left out is lost."
    )
    if used < trace.k:
        why += (
            " The components kept here lose nothing, so we rebuild from PC1 alone to see the "
            "effect."
        )
    yield paragraph(why)
    back = rf"\sum_{{c=1}}^{{{used}}} t_{{ic}} w_{{jc}}" if used > 1 else "t_{i1} w_{j1}"
    yield equation(rf"\hat{{x}}_{{ij}} = \bar{{x}}_j + {'s_j ' * work.scale}{back}")
    yield paragraph("For <row>:", row=common.first_row(work))
    lines = []
    for j in range(work.p if work.p <= 3 else 1):
        if work.scale or used > 3:
            letter = "z" if work.scale else "d"
            lines.append(
                work.line(rf"\hat{{{letter}}}_{index(0, j)}", _rebuilt_prepared(work, 0, j))
            )
        lines.append(rebuilt_line(work, 0, j))
    yield equation(display(*lines))
    columns = [
        Column(Math(f"{symbol}_{index(j)}"), partial(value, work, j=j))
        for j in range(min(work.p, 3))
        for symbol, value in [("x", Working.cell), (r"\hat{x}", _rebuilt_value)]
    ]
    distances = (
        [_squared_distance(work, i) for i in range(work.n)]
        if work.n <= MOST_ROWS and work.p <= 3
        else []
    )
    lost = work.eigenvalue_sum(range(used, trace.m))
    caption = f"The data beside its reconstruction from {common.first_components(used)}"
    caption += "." if work.p <= 3 else ", for the first three variables."
    if distances:
        total = (lost * Num(trace.divisor)).number()
        columns.append(Column(Math("Q"), lambda i: distances[i], total))
        caption += " $Q$ is the squared distance between the two" + (
            ", in standardised units." if work.scale else "."
        )
    yield row_grid(work, prose(caption), columns)
    yield _loss_check(work, lost)


def _squared_distance(work: Working, i: int) -> Num:
    return Sum(
        (work.prepared(i, j) - _rebuilt_prepared(work, i, j)).number() ** 2 for j in range(work.p)
    ).number()


def _loss_check(work: Working, lost: Num) -> Block:
    trace, used = work.trace, work.trace.reconstruction_k
    if used >= trace.rank:
        return check(
            work,
            "reconstruction",
            "The rows lie on one line, so PC1 alone rebuilds them all, and nothing is lost.",
        )
    dropped = range(used, trace.m)
    symbols = common.sum_of([eigenvalue_symbol(c) for c in dropped])
    terms = long_sum(len(dropped), lambda c: work.eigenvalue(used + c), lost, 5)
    units = ", in standardised units," if work.scale else ""
    return check(
        work,
        "reconstruction",
        f"The squared distances $Q$ from the rows to their reconstructions{units} add up, over "
        f"${work.divisor_tex}$, to the variance left out: {work.share(dropped)} of the total.",
        _mean_square(
            work,
            rf"\frac{{\sum Q}}{{{work.divisor_tex}}}",
            [],
            lost,
            trace.totals.reconstruction_error,
        ),
        work.line(symbols, terms, result=lost),
    )
