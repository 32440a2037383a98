"""A document with every kind of block, every construct of TeX in use, and awkward names."""

from pcaexplain.document import (
    Check,
    Code,
    Document,
    Equation,
    Figure,
    Grid,
    Items,
    Listing,
    Math,
    Note,
    Paragraph,
    Plot,
    Section,
    Strong,
    WritingSpace,
    paragraph,
    prose,
)

NAMES = [
    "cost_$ & tax",
    "50% #1",
    "<b>",
    r"\input{x}",
    "a|b",
    "$x$ and $y$",
    "*a* _b_ `c`",
    "[a](b) ![c](d)",
    "~a^b -- c",
    "&amp; @key",
    "{{ 7 }} << 8 >>",
    "1. first",
    "- item",
]
FOREIGN = ["Größe", "Łódź", "λ₁ µg/m³", "длина", "身高", "ارتفاع"]
LONG = "concentration_of_dissolved_organic_carbon_in_the_upper_layer_of_sediment_mg_per_litre"

FORMULAS = [
    r"\begin{aligned} \bar{x}_1 &= \frac{4 + 8 + 13 + 7}{4} = 8 \\"
    r" s_{12} &= \frac{1}{n - 1} \sum_{i=1}^{n} (x_{i1} - \bar{x}_1)(x_{i2} - \bar{x}_2)"
    r" = \frac{-33}{3} = -11 \end{aligned}",
    r"\det(\mathbf{S} - \lambda \mathbf{I}) = \begin{vmatrix} 14 - \lambda & -11 \\"
    r" -11 & 23 - \lambda \end{vmatrix} = (14 - \lambda)(23 - \lambda) - (-11)^2",
    r"\lambda = \frac{37 \pm \sqrt{37^2 - 4 \cdot 201}}{2} \quad \Rightarrow \quad"
    r" \lambda_1 \approx 30.3849 \text{ and } \operatorname{tr} \mathbf{S} = 37",
    r"\hat{\mathbf{X}} = \mathbf{U} \Sigma \mathbf{V}^{\mathsf{T}}, \quad"
    r" \lVert \mathbf{v}_1 \rVert"
    r" = \sqrt{\left(\tfrac{1}{2}\right)^2 + \left(\frac{\sigma_1}{2}\right)^2} \to 82.1\%",
    r"\left[\begin{array}{rrr|r} 1 & \cdots & -0.25 & 0 \\ \vdots & \ddots & \vdots & \vdots \\"
    r" -10 & \cdots & 1{,}200 & 0 \end{array}\right] \times \begin{bmatrix} \tfrac{1}{3} \\"
    r" -\frac{2}{3} \\ 1.5 \times 10^{-7} \end{bmatrix}",
]
WIDE_FORMULA = " + ".join(f"({i}.2345)(-0.{i}678)" for i in range(1, 9))


def line(figure):
    axes = figure.add_axes((0.16, 0.18, 0.8, 0.78))
    axes.plot([1, 2, 3], [3, 1, 2], marker="o")
    axes.set_xlabel('cost_$ & tax id="a" <b>', family="STIX Two Text")


def numbers(rows, count):
    return [[name, *(f"−{(7 * i) % 10}.{i:04}" for i in range(count))] for name in rows]


def sample(title="Every block: cost_$ & <tax>"):
    small = Plot(3.1, 2.4, line)
    steps = [
        Section(
            "means",
            prose(r"The mean $\bar{x}$"),
            [
                paragraph(
                    r"The **mean** $\bar{x}_j$ is the balance point of a column, so with $n = 4$ "
                    r"rows and $\lambda_1 \approx 30.3849$ the share is $\tfrac{1}{2}$ of "
                    r"$\sqrt{565}$, as `numpy.mean` and $\mathbf{X}^{\mathsf{T}}\mathbf{X}$ agree."
                ),
                *(Equation([formula]) for formula in FORMULAS),
                Equation(["a = 1", r"b = \frac{1}{2}", "c = -3"]),
                Equation([WIDE_FORMULA]),
                Check(prose("Both columns sum to $0$."), formulas=["-4 + 0 + 5 - 1 = 0"]),
                Check("The second entry is wrong.", "failed", "Wrong"),
                Check("Right, given the slip above.", "partial", "Follow-through"),
                Note("A trap", "Sorting the eigenvalues does not sort their vectors.", True),
                Note("Why square?", "Deviations would cancel."),
            ],
            part="By hand",
        ),
        Section(
            "tables",
            "Tables",
            [
                Grid(
                    "Deviations and their products.",
                    ["", Math(r"x - \bar{x}"), Math(r"(y - \bar{y})^2"), "product"],
                    [["1", "−4", "6.25", "−10.0"], ["2", "0", "20.25", "0.0"]],
                    [["sum", "0", "69.00", "−33.0"]],
                ),
                Grid("Wide.", ["", *(f"PC{i}" for i in range(1, 15))], numbers(["a", LONG], 14)),
                Grid("", ["row", LONG, f"{LONG}_2", "last"], numbers("ab", 3)),
                Grid("Long.", ["row", "x", "y"], numbers(map(str, range(1, 61)), 2)),
                Figure("pair", "Two panels.", "Two lines that dip.", [small, small]),
            ],
        ),
        Section(
            "names",
            NAMES[0],
            [
                *(Paragraph(name) for name in [*NAMES, LONG * 2]),
                Items([*FOREIGN, (Strong(NAMES[1]), " and ", Code(NAMES[3]))]),
                Grid(NAMES[4], ["name", "said"], [[n, f"{n} again"] for n in NAMES], (), (0, 1)),
                Listing("python", f'import numpy\n\nnames = ["{LONG}", "<b>", "λ ```"]\n'),
                WritingSpace(3),
            ],
            numbered=False,
            part="Appendix",
        ),
    ]
    opening = [
        Paragraph(prose(r"One component carries $82.1\%$ of the variance."), lead=True),
        Figure("line", prose("The line dips at $x = 2$."), "A line.", [Plot(5.5, 2.6, line)]),
    ]
    return Document(title, "4 rows, 2 variables", opening, steps, contents=True)
