"""A value as it was typed becomes numbers, each with the precision it was written to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from unicodedata import normalize

import numpy as np

from pcaexplain.arrays import Floats
from pcaexplain.marking.grammar import Rows, evaluate
from pcaexplain.marking.keys import Step
from pcaexplain.marking.pastes import unpasted
from pcaexplain.marking.terms import COMPLEX, Term, Unreadable

MOST_NUMBERS = 250_000

_SUPERSCRIPTS = re.compile("[⁻⁰¹²³⁴-⁹]+")
_FRACTIONS = re.compile("[¼-¾⅐-⅞]")
_SYMBOLS = str.maketrans(
    dict.fromkeys("−–—‐‑‒", "-")
    | dict.fromkeys("×·⋅∙", "*")
    | dict.fromkeys("÷⁄∕", "/")
    | dict.fromkeys("≈≃≅~", "=")
    | dict.fromkeys("$`\u200b\ufeff⊤′’", "")
)
_BRACKETS = str.maketrans("[{⟨<⎡⎢⎣]}⟩>⎤⎥⎦", "((((((()))))))", "|")


def _rules(*pairs: tuple[str, str]) -> tuple[tuple[re.Pattern[str], str], ...]:
    return tuple((re.compile(pattern), replacement) for pattern, replacement in pairs)


_TEX = _rules(
    (r"\\begin\{\w+\}", "("),
    (r"\\end\{\w+\}", ")"),
    (r"\\\\", ";"),
    (r"&", ","),
    (r"\\(?:left|right|[dt]?frac|,)", ""),
    (r"\}\{", "}/{"),
    (r"\\pm", "±"),
    (r"\\(?:cdot|times)", "*"),
    (r"\\", ""),
)
_WORDS = _rules(
    (r"(?<![\d.])([\d.]++) ?\((?:twice|double|repeated|multiplicity 2|[x*]2)\)", r"\1, \1"),
    (r"\((?!sqrt|root|lambda)[a-z]{2}[^()]{0,200}\)", ""),
    (r",? (?:and|or) ", ", "),
    (r"(?:sqrt|root) ?", "√"),
    (r"lamb?da", "λ"),
    (r" ?per ?cent\b", "%"),
    (r"(?<=[\d)%]),? [a-z]{2}[a-z ,]{0,200}\.?$", ""),
    (r"(?<=\))(?:\^?t|\^\(t\)|\.t|')", ""),
)
_SIGNS = _rules((r"\+/?-", "±"), (r"\*\*", "^"), (r"(?:(?<=\D)|(?<=\.\d\d))\.$", ""))
_COMPLEX = re.compile(r"[\d)] ?\*? ?[ij]\b|[-+±] ?i\b")
_VARIABLE = re.compile(r"(?<![a-z])[a-df-z](?![a-z])")
_SPACING = _rules(
    (r" ?([;,]) ?\n ?| ?\n ?(?=\))|(?<=\() ?\n ?", r"\1"),
    (r"\) ?\n ?\(", "),("),
    (r" ?\n ?", ";"),
    # As in MATLAB, "14 -11" is two entries and "14 - 11" is one.
    (r"(?<=[\d.)%]) (?=[-+]?[\d.(√])", ","),
    (r" |[,;](?= ?\)|$)", ""),
)
_LOOSE_MINUS = re.compile(r"(?<=[\d)]) - (?=[\d.])")
_DIGIT_COMMA = re.compile(r"(?<=\d),(?=\d)")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_UNDER_THE_BAR = re.compile(r"/(\d++√\d++)")


@dataclass(frozen=True, eq=False)
class Written:
    values: Floats  # rows as they were typed; NaN past the end of a short one
    units: Floats  # of each last digit; 0 for an exact form such as 6/5


def tidy(line: str) -> str:
    """One spelling for each symbol, and single spaces."""
    if not line.isascii():
        line = _SUPERSCRIPTS.sub(r"^\g<0>", _FRACTIONS.sub(r"(\g<0>)", line))
        line = normalize("NFKC", line)
    return " ".join(line.translate(_SYMBOLS).lower().split())


def read_value(lines: list[str], step: Step) -> list[Written]:
    """Every way in which the tidied lines can be meant, likeliest first: 3,1 may be 3.1."""
    text = _final_form(unpasted(lines))
    text = _apply(_TEX, text) if "\\" in text else text
    text = _apply(_SIGNS, text.translate(_BRACKETS))
    if re.search("[a-df-z]", text):
        text = _apply(_WORDS, text)
        if _COMPLEX.search(text):
            raise Unreadable(COMPLEX)
    readings, problems = [], []
    for meaning in dict.fromkeys(_meanings(text.strip())):
        try:
            readings.append(_polynomial(meaning) if step == "charpoly" else _numbers(meaning, step))
        except Unreadable as problem:
            problems.append(problem)
    if not readings:
        raise problems[0]
    return readings


def _apply(rules: tuple[tuple[re.Pattern[str], str], ...], text: str) -> str:
    for pattern, replacement in rules:
        text = pattern.sub(replacement, text)
    return text


def _final_form(text: str) -> str:
    """The end of a chain such as "42/3 = 14", where a closing "= 0" belongs to a polynomial."""
    forms = [form.strip() for form in text.split("=") if form.strip()] or [""]
    is_equation = len(forms) > 1 and forms[-1] in ("0", "0.") and re.search("[a-zλ]", forms[-2])
    return forms[-2] if is_equation else forms[-1]


def _meanings(text: str) -> Iterator[str]:
    has_decimal_commas = _DIGIT_COMMA.search(text) and not re.search(r"\.\d|\d,\d++,\d", text)
    if has_decimal_commas and re.search(r"\d[ ;\n%λ]|, |\b0,\d\d", text):
        yield _DIGIT_COMMA.sub(".", text)
    yield text
    if has_decimal_commas:
        yield _DIGIT_COMMA.sub(".", text)
    yield _THOUSANDS.sub("", text)
    yield _UNDER_THE_BAR.sub(r"/(\1)", text)
    yield _LOOSE_MINUS.sub(" -", text)


def _numbers(text: str, step: Step) -> Written:
    text = _apply(_SPACING, text)
    rows = evaluate(text.replace("±", "+").replace("∓", "-"))
    if step == "eigenvalues" and re.search("[±∓]", text):
        others = evaluate(text.replace("±", "-").replace("∓", "+"))
        pairs = zip(_flat(rows), _flat(others), strict=False)
        rows = [[term for pair in pairs for term in dict.fromkeys(pair)]]
    width = max(map(len, rows))
    if width * len(rows) > MOST_NUMBERS:
        raise Unreadable(f"it has more than {MOST_NUMBERS:,} numbers")
    cells = np.array([[*map(_cell, row), *[(np.nan, 0)] * (width - len(row))] for row in rows])
    return Written(cells[..., 0], cells[..., 1])


def _flat(rows: Rows) -> list[Term]:
    return [term for row in rows for term in row]


def _cell(term: Term) -> tuple[float, float]:
    value, slack = term.number()
    return value, slack or term.unit


def _polynomial(text: str) -> Written:
    """Monic coefficients, highest power first, from an expression or from a list of them."""
    text = _VARIABLE.sub("λ", text)
    if "λ" in text:
        found = _flat(evaluate(re.sub(r"\s", "", text)))
        if len(found) > 1:
            raise Unreadable("it is not one polynomial")
        values, slack = np.array(found[0].values[::-1]), np.array(found[0].slack[::-1])
        units = np.where(slack > 0, slack, values == np.round(values))
    else:
        listed = _numbers(text, "charpoly")
        given = ~np.isnan(listed.values)
        values, units = listed.values[given], listed.units[given]
    if abs(values[0]) < 1e-30:
        raise Unreadable("its leading coefficient is 0")
    return Written(values[None] / values[0], units[None] / abs(values[0]))
