"""What the components are made of, and how well they carry each variable."""

from collections.abc import Iterator, Sequence

import numpy as np

from pcaexplain.arrays import Floats
from pcaexplain.diagnostics import variables
from pcaexplain.diagnostics.rotation import Rotation
from pcaexplain.diagnostics.undefined import Undefined
from pcaexplain.document import Block, Content, Figure, Section, paragraph, prose
from pcaexplain.narration.analysis import common
from pcaexplain.narration.analysis.common import by_component, short_decimals, variable_table
from pcaexplain.narration.arithmetic import SquareRoot
from pcaexplain.narration.numbers import column, fixed, percent
from pcaexplain.narration.plots import diagnostics
from pcaexplain.narration.plots import variables as plots
from pcaexplain.narration.worked import pictures
from pcaexplain.narration.worked.common import equation, name
from pcaexplain.narration.working import Working

MOST_ARROWS = 15
STRONG = 0.5


def variables_section(work: Working) -> Section:
    blocks = [*_loadings(work), *_contributions(work), *_quality(work)]
    return Section("loadings", "What the components are made of", blocks, numbered=False)


def _loadings(work: Working) -> Iterator[Block]:
    trace, count = work.trace, common.tabulated(work)
    yield paragraph(
        "A variable's **weight** $w_{jc}$ is its entry in the unit eigenvector, used to compute "
        r"scores. Its **loading** $\ell_{jc}$ is the weight scaled by the component's standard "
        "deviation. Programs use “loadings” for either, so check which is meant. "
        + (
            "For standardised variables the loading is also the **correlation** between the "
            "variable and the component."
            if work.is_correlation
            else "Dividing by the variable's own standard deviation gives its **correlation** "
            r"$\rho_{jc}$ with the component."
        )
    )
    example = work.weight(0, 0) * SquareRoot(work.eigenvalue(0))
    formulas = [r"\ell_{jc} = w_{jc} \sqrt{\lambda_c}", work.line(r"\ell_{11}", example)]
    if not work.is_correlation:
        formulas.append(
            rf"\rho_{{jc}} = \frac{{\ell_{{jc}}}}{{\sqrt{{{work.letter.lower()}_{{jj}}}}}}"
        )
    yield equation(*formulas)  # type: ignore[arg-type]
    if not work.is_correlation:
        yield variable_table(work, "Loadings.", _in_units(work, trace.loadings[:count], "PC"))
    what = (
        "Loadings, which here are correlations"
        if work.is_correlation
        else "Correlations of the variables with the components"
    )
    yield variable_table(
        work,
        f"{what}. Those beyond ±{STRONG} are bold.",
        by_component(work, variables.correlations(trace, count), short_decimals(work), STRONG),
    )
    if work.p > plots.MOST_NAMED:
        yield _lines(work)
    if trace.rank > 1:
        yield _circle(work)


def _in_units(work: Working, loadings: Floats, prefix: str) -> dict[str, Sequence[Content]]:
    shown = loadings[: common.tabulated(work), common.tabulated_variables(work)]
    texts = column(shown.ravel().tolist(), short_decimals(work))
    height = shown.shape[1]
    return {f"{prefix}{c + 1}": texts[c * height : (c + 1) * height] for c in range(len(shown))}


def _lines(work: Working) -> Figure:
    trace, count = work.trace, min(common.tabulated(work), 4)
    titles = pictures.component_titles(work, count)
    peak = name(work, common.leading_variables(trace.components[:1], 1)[0])
    return Figure(
        "loadings",
        prose(
            f"Loadings of all {work.p:,} variables, in the table's order. PC1's is largest in size "
            "at <peak>.",
            peak=peak,
        ),
        "A line of loadings over the variables for each leading component.",
        [plots.weight_lines(trace.loadings[:count], trace.table.columns, titles, "Loading")],
    )


def _circle(work: Working) -> Figure:
    tips = variables.correlations(work.trace, 2).T
    lengths = np.hypot(*tips.T)
    longest = np.argsort(-np.round(lengths, 12), kind="stable")[:MOST_ARROWS]
    caption = (
        "Correlation circle. Each arrow shows a variable's correlations with PC1 and PC2. Only "
        "arrows near the circle are well shown here, and only between those does a small angle "
        "mean a strong correlation."
    )
    if work.trace.rank > 2:
        caption += f" The two components hold {percent(lengths.max() ** 2)} of the variance of <best>, the most of any variable."
    if work.p > MOST_ARROWS:
        caption += f" The {MOST_ARROWS} longest of {work.p:,} arrows are drawn."
    names = [name(work, j) for j in longest]
    return Figure(
        "circle",
        prose(caption, best=names[0]),
        "A unit circle with a labelled arrow for each variable.",
        [diagnostics.correlation_circle(tips[longest], names, pictures.component_titles(work))],
    )


def _contributions(work: Working) -> Iterator[Block]:
    yield paragraph(
        "A variable's **contribution** to a component is its squared weight, $100 w_{jc}^2$ per "
        "cent. A component's contributions add up to 100, so those above the even share, $100/p$, "
        "shape it most."
    )
    even = 100 / work.p
    decimals = max(short_decimals(work) - 2, 1, 1 - int(np.floor(np.log10(even))))
    shares = by_component(work, variables.contributions(work.trace), decimals, even)
    yield variable_table(
        work, "Contributions, in per cent. Those above the even share are bold.", shares
    )


def _quality(work: Working) -> Iterator[Block]:
    symbol = r"\ell" if work.is_correlation else r"\rho"
    yield paragraph(
        f"The squared correlation, **cos²** $= {symbol}_{{jc}}^2$, is the part of a variable's "
        "variance that one component holds. Its sum over the kept components is the variable's "
        "**communality**: near 1, little of that variable is lost."
    )
    squares, decimals = variables.correlations(work.trace, work.trace.k) ** 2, short_decimals(work)
    communalities = squares.sum(axis=0)[common.tabulated_variables(work)]
    columns = by_component(work, squares, decimals)
    columns["Communality"] = [fixed(value, decimals) for value in communalities]
    yield variable_table(work, "Cos², and the communalities.", columns)


def rotation_section(work: Working, rotation: Rotation | Undefined) -> Section:
    blocks = (
        [common.not_given("The rotation", rotation)]
        if isinstance(rotation, Undefined)
        else list(_rotated(work, rotation))
    )
    return Section("rotated_loadings", "Varimax rotation", blocks, numbered=False)


def _rotated(work: Working, rotation: Rotation) -> Iterator[Block]:
    trace, count = work.trace, common.tabulated(work)
    yield paragraph(
        "Varimax turns the kept components, keeping them uncorrelated, so that each has a few "
        "large loadings and many near 0, which is often easier to name. With $b_{jc}$ a rotated "
        "loading divided by the length of that variable's row of loadings (Kaiser normalisation), "
        "it maximises"
    )
    yield equation(
        r"\sum_{c} \left( \frac{1}{p} \sum_{j} b_{jc}^4 - \left( \frac{1}{p} \sum_{j} b_{jc}^2 \right)^2 \right)"
    )
    yield paragraph(
        f"The rotated components, RC1 to RC{len(rotation.loadings)}, hold the same "
        f"{work.share(range(trace.k))} of the variance between them, and communalities do not "
        "change. They are no longer principal components: the rest of this report is unrotated."
    )
    before: dict[str, Sequence[Content]]
    if work.is_correlation:
        before = by_component(work, trace.loadings, short_decimals(work), STRONG)
        after = by_component(work, rotation.loadings, short_decimals(work), STRONG, "RC")
    else:
        before, after = (
            _in_units(work, trace.loadings, "PC"),
            _in_units(work, rotation.loadings, "RC"),
        )
    shares = [percent(x) for x in (rotation.variances[:count] / trace.eigenvalues.sum()).tolist()]
    caption = "Rotated loadings, largest component first."
    if count <= 4:
        after, caption = before | after, "Loadings before and after rotation."
        shares[:0] = [work.share(range(c, c + 1)) for c in range(count)]
    caption += f" Those beyond ±{STRONG} are bold." * work.is_correlation
    yield variable_table(work, caption, after, [["Share of variance", *shares]])
