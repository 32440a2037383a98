"""The data, its means, centring and standardising."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

from pcaexplain.document import Block, Math, Note, Section, paragraph, prose
from pcaexplain.english import counted
from pcaexplain.narration.arithmetic import Num, SquareRoot
from pcaexplain.narration.grids import Column, some_columns
from pcaexplain.narration.lines import Line, display
from pcaexplain.narration.worked import common
from pcaexplain.narration.worked.common import check, equation, row_grid
from pcaexplain.narration.working import MOST_BY_HAND, Working, index, long_sum
from pcaexplain.steps.conventions import divisor_name


def data_section(work: Working) -> Section:
    columns = some_columns(
        work.p, lambda j: Column(common.symbol_and_name(work, j), lambda i: work.cell(i, j))
    )
    blocks: list[Block] = [
        paragraph(
            f"The table has $n = {work.n}$ observations, one in each row, of $p = {work.p}$ "
            f"variables. Formulas call the variables ${_variables(work)}$, and $x_{{ij}}$ is the "
            "value in row $i$ of variable $j$."
        ),
        row_grid(work, "The data.", columns),
    ]
    return Section("data", "The data", blocks, numbered=False)


def _variables(work: Working) -> str:
    return common.sum_of([f"x_{index(j)}" for j in range(work.p)], ", ").replace("cdots", "ldots")


def worked_variables(work: Working) -> range:
    return range(work.p if work.p <= MOST_BY_HAND else 1)


def means_section(work: Working) -> Section:
    blocks: list[Block] = [
        paragraph(
            "PCA describes how the rows spread around their centre, so first find the centre: "
            "the mean of each variable."
        ),
        equation(r"\bar{x}_j = \frac{1}{n} \sum_{i=1}^{n} x_{ij}"),
        equation(display(*(mean_line(work, j) for j in worked_variables(work)))),
    ]
    if work.p > MOST_BY_HAND:
        columns = [
            Column("Mean", work.mean, each=True),
            Column("Standard deviation", work.std, each=True),
        ]
        caption = (
            "The other means are found in the same way. The standard deviation shows each "
            "variable’s spread."
        )
        blocks.append(common.variable_grid(work, caption, columns))
    return Section("means", "Find the means", blocks)


def mean_line(work: Working, j: int) -> Line:
    mean, n = work.mean(j), Num(work.n)
    total = Num(mean.value * work.n, mean.error * work.n, mean.size)
    terms = long_sum(work.n, lambda i: work.cell(i, j), total)
    return work.line(rf"\bar{{x}}_{index(j)}", terms / n, total / n, result=mean)


def centered_section(work: Working) -> Section:
    return Section("centered", "Centre the data", list(_centring(work)))


def _centring(work: Working) -> Iterator[Block]:
    yield paragraph(
        "Subtract each variable's mean from its values. This slides the cloud of points until its "
        "centre is at the origin, and leaves its shape alone. The deviations $d_{ij}$ make up the "
        "centred matrix $X$."
    )
    yield equation(r"d_{ij} = x_{ij} - \bar{x}_j", deviation_line(work, 0, 0))
    columns = some_columns(
        work.p,
        lambda j: Column(Math(f"d_{index(j)}"), lambda i: work.deviation(i, j), Num(0)),
    )
    squares = [_product_column(work, j, j) for j in range(min(work.p, MOST_BY_HAND))]
    products = [_product_column(work, *pair) for pair in combinations(range(len(squares)), 2)]
    if work.p == 2:
        caption = (
            "Deviations from the means, with the squares and products that the next step needs."
        )
        yield row_grid(work, caption, columns + squares + products)
    else:
        yield row_grid(work, "Deviations from the means.", columns)
    sums = [
        work.line(rf"\sum d_{index(j)}", long_sum(work.n, partial(work.deviation, j=j), Num(0)))
        for j in worked_variables(work)
        if work.n <= 8
    ]
    yield check(
        work,
        "deviations-sum-to-zero",
        "Each column of deviations sums to 0. If one does not, its mean is wrong.",
        *sums,
    )
    if 2 < work.p <= MOST_BY_HAND:
        yield paragraph(
            "The next step needs each column of deviations multiplied by itself and by each of "
            "the others, row by row."
        )
        if work.p == 3:
            yield row_grid(work, "Squares and products of the deviations.", squares + products)
        else:
            yield row_grid(work, "Squares of the deviations.", squares)
            yield row_grid(work, "Products of the deviations.", products)


def deviation_line(work: Working, i: int, j: int) -> Line:
    difference = work.cell(i, j) - work.mean(j)
    return work.line(f"d_{index(i, j)}", difference, result=work.deviation(i, j))


def _product_column(work: Working, j: int, k: int) -> Column:
    header = f"d_{index(j)}^2" if j == k else f"d_{index(j)} d_{index(k)}"
    return Column(
        Math(header),
        lambda i: work.in_style((work.deviation(i, j) * work.deviation(i, k)).number()),
        work.product_sum(j, k),
    )


def stds_section(work: Working) -> Section:
    std_divisor = divisor_name(work.trace.conventions.std_ddof, "-")
    blocks: list[Block] = [
        paragraph(
            "A variable in large units would outweigh the rest just by having larger numbers. To "
            "put them on an equal footing, first measure each one's spread: its variance $s_j^2$, "
            "and the square root of that, its standard deviation $s_j$."
        ),
        equation(rf"s_j^2 = \frac{{1}}{{{std_divisor}}} \sum_{{i=1}}^{{n}} d_{{ij}}^2"),
    ]
    for j in worked_variables(work):
        blocks.append(equation(variance_line(work, j), std_line(work, j)))
    if work.p > MOST_BY_HAND:
        blocks.append(paragraph("The table of means lists the other standard deviations."))
    return Section("stds", "Find the standard deviations", blocks)


def variance_line(work: Working, j: int) -> Line:
    divisor = Num(work.n - work.trace.conventions.std_ddof)
    sides = [work.product_sum(j, j) / divisor]
    if work.p > MOST_BY_HAND:
        squares = long_sum(work.n, lambda i: work.deviation(i, j) ** 2, work.product_sum(j, j), 3)
        sides.insert(0, squares / divisor)
    return work.line(f"s_{index(j)}^2", *sides, result=work.variance(j))


def std_line(work: Working, j: int) -> Line:
    return work.line(f"s_{index(j)}", SquareRoot(work.variance(j)))


def standardized_section(work: Working) -> Section:
    columns = some_columns(
        work.p, lambda j: Column(Math(f"z_{index(j)}"), lambda i: work.prepared(i, j))
    )
    blocks: list[Block] = [
        paragraph(
            "Divide each deviation by its variable's standard deviation. The result has no units: "
            "it counts standard deviations above or below the mean. These values make up the "
            "standardised matrix $Z$."
        ),
        equation(r"z_{ij} = \frac{d_{ij}}{s_j}", standardized_line(work, 0, 0)),
        row_grid(work, "The standardised data.", columns),
        _divisor_note(work),
    ]
    return Section("standardized", "Standardise", blocks)


def standardized_line(work: Working, i: int, j: int) -> Line:
    quotient = work.deviation(i, j) / work.std(j)
    return work.line(f"z_{index(i, j)}", quotient, result=work.prepared(i, j))


def _divisor_note(work: Working) -> Note:
    inflation = rf"$n/(n - 1) = {work.n}/{work.n - 1}$"
    if work.is_correlation:
        wording = (
            f"Use one divisor, here ${work.divisor_tex}$, for both the standard deviations and the "
            "matrix. Standardising with $n$ (as NumPy's `std` and scikit-learn's `StandardScaler` "
            "do) and then dividing by $n - 1$ (as NumPy's `cov` does) makes every eigenvalue too "
            f"large by the factor {inflation}."
        )
        return Note("Common slip", prose(wording), warning=True)
    wording = (
        "To match scikit-learn, the standard deviations divide by $n$ and the matrix by $n - 1$. "
        f"Every entry and eigenvalue is therefore {inflation} times that of the correlation "
        f"matrix of these {counted(work.p, 'variable')}. Components and shares are the same."
    )
    return Note("Two divisors", prose(wording))
