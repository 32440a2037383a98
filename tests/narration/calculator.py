"""Reads printed TeX as a student with a calculator would. It shares no code with the package."""

import re

import mpmath
from lark import Lark, Transformer, v_args
from lark.exceptions import LarkError

MP = mpmath.MPContext()
MP.dps = 250

GRAMMAR = r"""
?sum: signed | sum "+" product -> add | sum "-" product -> subtract
?signed: product | "-" product -> negate
?product: power | product ("\\cdot" | "\\times")? power -> multiply | product "/" power -> divide
?power: atom | atom "^" EXPONENT -> raise_to | power "\\%" -> percent
?atom: NUMBER -> number
    | NAME -> name
    | "(" sum ")"
    | "{" sum "}"
    | "\\frac" "{" sum "}" "{" sum "}" -> divide
    | "\\sqrt" "{" sum "}" -> root
    | "\\begin{bmatrix}" rows "\\end{bmatrix}"
    | "\\begin{vmatrix}" rows "\\end{vmatrix}" -> determinant
rows: row ("\\\\" row)*
row: sum ("&" sum)*
EXPONENT: /\d|\{-?\d+\}/
NUMBER: /\d+(\.\d+)?/
NAME: /<[^>]+>/
%ignore " "
"""
PARSER = Lark(GRAMMAR, start="sum", parser="lalr")
NUMERAL = re.compile(r"-?\d+(?:\.(\d+))?(?: \\times 10\^\{(-?\d+)\})?(\\%)?")


class Unknown(Exception):
    """A side with a symbol that has no value here, or with an ellipsis."""


@v_args(inline=True)
class _Evaluate(Transformer):
    def __init__(self, names):
        self.names = names

    def number(self, text):
        return MP.mpf(str(text))

    def name(self, text):
        return self.names[int(text[1:-1])]

    def add(self, a, b):
        return a + b

    def subtract(self, a, b):
        return a - b

    def negate(self, a):
        return -a

    def multiply(self, a, b):
        is_dot_product = getattr(a, "cols", 0) == 1 and getattr(b, "rows", 0) > 1
        return MP.fdot(a, b) if is_dot_product else a * b

    def divide(self, a, b):
        return a / b

    def raise_to(self, a, exponent):
        return a ** int(exponent.strip("{}"))

    def percent(self, a):
        return a / 100

    def root(self, a):
        assert a >= 0
        return MP.sqrt(a)

    def row(self, *entries):
        return list(entries)

    def rows(self, *rows):
        return MP.matrix(list(rows))

    def determinant(self, matrix):
        return MP.det(matrix)


def evaluate(tex, known):
    """`known` maps the TeX of a symbol to its value."""
    used = []
    for symbol in sorted((symbol for symbol in known if symbol in tex), key=len, reverse=True):
        alone = rf"(?<![a-zA-Z\\]){re.escape(symbol)}(?![a-zA-Z_])"
        tex, count = re.subn(alone.replace(r"(?<![a-zA-Z\\])\\", r"\\"), f"<{len(used)}>", tex)
        used += [known[symbol]] * bool(count)
    try:
        tree = PARSER.parse(re.sub(r"\\left|\\right", "", tex))
    except LarkError:
        letters = re.sub(r"\\(frac|sqrt|cdot\b|times|left|right|(begin|end)\{\w+\})", "", tex)
        if not tex or re.search("[a-zA-Z,_]", letters):
            raise Unknown from None
        raise
    return _Evaluate(used).transform(tree)


def chains(formula):
    """Each line of working as its sides, with the relations between them."""
    formula = re.sub(r"\\(begin|end)\{aligned\}|\\quad \{\}", "", formula)
    lines = []
    for row in _split(formula, r"\\\\")[::2]:
        name, *rest = _split(row, "&")[::2]
        if name.strip() or not lines:
            lines.append("")
        lines[-1] += " ".join([name, *rest])
    return [[part.strip() for part in _split(line, r"=|\\approx")] for line in lines]


def _split(tex, separator):
    """Outside braces and matrices, keeping the separators."""
    parts, depth, start = [], 0, 0
    for token in re.finditer(rf"(\\begin|\{{)|(\\end|\}})|{separator}", tex):
        if token[1] or token[2]:
            depth += 1 if token[1] else -1
        elif not depth:
            parts += [tex[start : token.start()], token[0]]
            start = token.end()
    return [*parts, tex[start:]]


def last_digits(tex):
    """One unit in the last digit of a printed number, or of each in a matrix; else None."""
    body = re.fullmatch(r"\\begin\{bmatrix\}((?:(?!\\begin).)*)\\end\{bmatrix\}", tex)
    units = []
    for cell in re.split(r"&|\\\\", body[1]) if body else [tex]:
        if numeral := NUMERAL.fullmatch(cell.strip()):
            power = int(numeral[2] or 0) - len(numeral[1] or "") - 2 * bool(numeral[3])
            units.append(MP.mpf(10) ** power)
        elif body and re.fullmatch(r"-?\d+/\d+", cell.strip()):
            units.append(MP.mpf("0.1"))
        else:
            return None
    return units


def entries(value):
    return list(value) if isinstance(value, MP.matrix) else [value]
