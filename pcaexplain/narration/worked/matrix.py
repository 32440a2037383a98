"""The covariance or correlation matrix, worked out or given."""

from collections.abc import Iterator
from itertools import combinations

from pcaexplain.document import Block, Check, Items, Note, Section, paragraph, prose
from pcaexplain.narration.arithmetic import Expr, Matrix, Num, SquareRoot
from pcaexplain.narration.lines import WIDTH, Line, display, width
from pcaexplain.narration.worked import common, pictures
from pcaexplain.narration.worked.common import entry_symbol, equation, stated_matrix
from pcaexplain.narration.working import MOST_BY_HAND, Working, index, long_sum


def covariance_section(work: Working) -> Section:
    blocks = [*(_from_data(work) if work.trace.has_data else _as_given(work)), *_closing(work)]
    verb = "Build" if work.trace.has_data or work.scale else "Start from"
    return Section("covariance", f"{verb} the {work.matrix_name}", blocks)


def _from_data(work: Working) -> Iterator[Block]:
    letter, data = work.letter, work.data_letter
    over = rf"\frac{{1}}{{{work.divisor_tex}}}"
    if work.is_correlation:
        yield paragraph(
            "The covariance of two standardised variables is their correlation: near 1 when they "
            "rise together, near −1 when one falls as the other rises. The divisors cancel, so it "
            "can be taken straight from the sums of deviations, without rounding any $z$."
        )
        yield equation(
            rf"r_{{jk}} = {over} \sum_{{i=1}}^{{n}} z_{{ij}} z_{{ik}} "
            r"= \frac{\sum d_j d_k}{\sqrt{\sum d_j^2 \cdot \sum d_k^2}}"
        )
    else:
        yield paragraph(
            "A covariance is positive when two variables tend to be above their means together, "
            "and negative when one tends to be above while the other is below. A variable's "
            "covariance with itself is its variance."
            + ("" if work.scale else _why_this_divisor(work))
        )
        value = "z" if work.scale else "d"
        formula = (
            rf"{letter.lower()}_{{jk}} = {over} \sum_{{i=1}}^{{n}} {value}_{{ij}} {value}_{{ik}}"
        )
        if work.scale:
            formula += (
                r" = \frac{n}{n - 1} \cdot \frac{\sum d_j d_k}{\sqrt{\sum d_j^2 \cdot \sum d_k^2}}"
            )
        yield equation(formula)
    yield from _entries(work)
    yield paragraph(
        f"The {work.matrix_name} ${letter}$ collects these. It is symmetric, since the order of "
        f"two variables does not matter, and it is one product of the {work.prepared_name} data:"
    )
    product = rf"{letter} = {over} {data}^{{\mathsf{{T}}}} {data}"
    as_numbers = _as_product(work)
    if as_numbers is not None:
        yield equation(product)
        yield equation(as_numbers)
    else:
        yield equation(product, stated_matrix(work, letter, work.p, work.p, work.entry))
    if work.p <= MOST_BY_HAND and work.n != work.p:
        wording = (
            f"The matrix has a row and a column for each variable, so it is {work.p} × {work.p}, "
            f"not {work.n} × {work.n}. NumPy's `cov` takes rows for variables unless it is given "
            "`rowvar=False`."
        )
        yield Note("Common slip", prose(wording), warning=True)


def _why_this_divisor(work: Working) -> str:
    if work.trace.conventions.ddof:
        return (
            f" The divisor is $n - 1 = {work.n - 1}$ because deviations sum to 0, so only $n - 1$ "
            "of them are free to vary."
        )
    return f" The divisor is $n = {work.n}$, which treats the rows as a whole population."


def _entries(work: Working) -> Iterator[Block]:
    if work.p > MOST_BY_HAND:
        term = long_sum(
            work.n, lambda i: work.deviation(i, 0) * work.deviation(i, 1), work.product_sum(0, 1), 3
        )
        yield paragraph(
            "For <first> and <second>:", first=common.name(work, 0), second=common.name(work, 1)
        )
        yield equation(work.line(r"\sum d_1 d_2", term, result=work.product_sum(0, 1)))
        yield equation(entry_line(work, 0, 1))
        return
    pairs = [entry_line(work, *pair) for pair in combinations(range(work.p), 2)]
    if work.scale:
        yield equation(*pairs)
    else:
        diagonal = display(*(entry_line(work, j, j) for j in range(work.p)))
        yield equation(diagonal, *(display(*pairs[at : at + 3]) for at in range(0, len(pairs), 3)))


def entry_line(work: Working, j: int, k: int) -> Line:
    return work.line(entry_symbol(work, j, k), work.entry_formula(j, k), result=work.entry(j, k))


def _as_product(work: Working) -> Line | None:
    if work.n > 6 or work.p > 3:
        return None
    rows = [[work.prepared(i, j) for j in range(work.p)] for i in range(work.n)]
    product = Matrix([list(column) for column in zip(*rows, strict=True)]) * Matrix(rows)
    if work.trace.divisor > 1:
        product = Num(1) / Num(work.trace.divisor) * product
    line = work.line(work.letter, product, result=work.matrix())
    return line if width(line.parts[0]) <= WIDTH + 10 else None


def _as_given(work: Working) -> Iterator[Block]:
    yield paragraph(
        "PCA needs only this matrix to find the components. Its diagonal holds the variances of "
        f"the $p = {work.p}$ variables, and entry $s_{{jk}}$ is the covariance of $x_j$ and $x_k$."
    )
    if work.trace.table.has_header and work.p <= 13:
        yield Items([common.symbol_and_name(work, j) for j in range(work.p)])
    yield equation(stated_matrix(work, "S", work.p, work.p, work.cell))
    if work.scale:
        yield paragraph(
            "Standardising gives every variable a variance of 1. Each covariance is divided by the "
            "two standard deviations, which turns it into a correlation."
        )
        yield equation(r"r_{jk} = \frac{s_{jk}}{\sqrt{s_{jj} s_{kk}}}")
        pairs = combinations(range(work.p if work.p <= MOST_BY_HAND else 2), 2)
        yield equation(*(entry_line(work, *pair) for pair in pairs))
        yield equation(stated_matrix(work, "R", work.p, work.p, work.entry))


def _closing(work: Working) -> Iterator[Block]:
    yield pictures.heat_map(work)
    pair = work.strongest_pair
    if pair is None or work.is_correlation or work.p > MOST_BY_HAND:
        return
    j, k = pair.variables
    correlation: Expr = work.entry(j, k) / SquareRoot(work.entry(j, j) * work.entry(k, k))
    yield Check(
        prose(
            "A covariance divided by the two standard deviations is a correlation, which must lie "
            "between −1 and 1."
        ),
        "passed" if abs(correlation.value) <= 1 + 1e-9 else "failed",
        formulas=[display(work.line(f"r_{index(j, k)}", correlation))],
    )
