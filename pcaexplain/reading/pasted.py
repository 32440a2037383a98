"""Tables as they are copied from a question, a program, a notebook or a page."""

import re
from typing import NamedTuple

from pcaexplain.reading.body import ELLIPSES, abridged_error
from pcaexplain.reading.cells import Row, is_number, is_word

DECORATION = re.compile(r"^(?:```.*|~~~.*|[ \t]*(?=.*[-=─═]{3})[-=+|: ─-╿]+|shape: \(.*)$", re.M)
BAR = re.compile(r"(?<!\\)\||[│┆]")
RULE = re.compile(r"^(?=.*\|)[ \t|:]*-[- \t|:+]*$", re.MULTILINE)
EMPHASIS = re.compile(r"(\*\*|__|[*`$])(.+)\1")
TEX_FRACTION = re.compile(r"\\[dt]?frac\s*\{(-?\d+)\}\s*\{(\d+)\}")
TEX_MARKUP = re.compile(
    r"\\(?:hline|[a-z]+rule|text[a-z]*|math[a-z]+|[,;! ])|\\cline\{.*?\}|(?<!\\)[${}]|\\(?=[%_$#])"
)
TEX_BODY = re.compile(r"\\begin\{(?:(?:tabular|array)\}\{.*?\}|\w*matrix\})(.*?)\\end", re.DOTALL)
BRACKETED = re.compile(r"[\[({]([^\[\](){}]*)[\])}]")
LOOSE_NUMBER = re.compile(r"(?<![\w.])(?!\d+[.)]\s+\D{0,9}$)\d")  # but for the numbers of a list
NAME_BEFORE = re.compile(r"""([^\W\d][\w ]*?)["']?\s*(=|:|<-)?\s*(c|(?:np\.)?array\()?\s*$""")
FIELD = re.compile(r"""(["'])(.*?)\1\s*:\s*("[^"]*"|'[^']*'|[^,\s]+)""")
ASSIGNMENT = re.compile(r"\s*([^\W\d][\w ()]*?)\s*[=:]\s*(.+?)[.;]?\s*")


class Pasted(NamedTuple):
    rows: list[Row]
    form: str
    is_sideways: bool = False  # one variable to a row


def undecorated(text: str) -> str:
    """Without code fences and rules, and with R's `[1,]` and `[,1]` as plain labels."""
    if "[1,]" in text and "[,1]" in text:
        text = re.sub(r"\[,(\d+)\]", r"x\1", text)
    if re.search(r"^ *\[1,\] ", text, re.MULTILINE):
        text = re.sub(r"\[(\d+),\]", r"\1", text)
    return DECORATION.sub("", text)


def read_pasted(text: str) -> Pasted | None:
    """None for ordinary delimited text."""
    if "&" in text and "\\\\" in text:
        return Pasted(_tex(text), "a LaTeX table")
    plain = undecorated(text)
    if RULE.search(text) or re.search(r"^ *[|│].*[|│] *$", plain, re.MULTILINE):
        return Pasted(_barred(RULE.sub("", plain)), "a Markdown table")
    return _records(plain) or _bracketed(plain) or _assignments(plain) or _one_line(plain)


def _numbered(rows: list[list[str]]) -> list[Row]:
    return [Row(place, cells) for place, cells in enumerate(rows, 1) if any(cells)]


def _tex(text: str) -> list[Row]:
    body = TEX_BODY.search(text)
    text = TEX_FRACTION.sub(r"\1/\2", body[1] if body else text)
    lines = [TEX_MARKUP.sub("", line) for line in re.split(r"\\\\(?:\[.*?\])?", text)]
    return _numbered([[cell.strip() for cell in re.split(r"(?<!\\)&", line)] for line in lines])


def _barred(text: str) -> list[Row]:
    rows = []
    for line in text.split("\n"):
        cells = [cell.strip().replace("\\|", "|") for cell in BAR.split(line.strip())]
        cells = cells[not cells[0] : len(cells) - (not cells[-1])]
        rows.append([found[2] if (found := EMPHASIS.fullmatch(c)) else c for c in cells])
    return _numbered(rows)


def _records(text: str) -> Pasted | None:
    """A list of dicts, as JSON or Python writes it."""
    if not re.match(r"\s*\[?\s*\{\s*[\"']", text):
        return None
    records = [
        {name: value.strip("'\" ") for _, name, value in FIELD.findall(group)}
        for group in re.findall(r"\{([^\[\]{}]*)\}", text)
    ]
    names = list(dict.fromkeys(name for record in records for name in record))
    rows = [[record.get(name, "NA") for name in names] for record in records]
    is_nested = re.search(r":\s*[\[{]", text)
    return None if is_nested else Pasted(_numbered([names, *rows]), "a list of records")


def _items(text: str) -> list[str]:
    text = text.strip().rstrip(",;")
    mark = next((mark for mark in ";," if mark in text), None)
    cells = [cell.strip().strip("'\"") for cell in text.split(mark)]
    if ELLIPSES.intersection(cells):
        raise abridged_error()
    return cells


def _is_vector(cells: list[str]) -> bool:
    return len(cells) > 1 and any(map(is_number, cells))


def _bracketed(text: str) -> Pasted | None:
    """Points, nested lists, named vectors and MATLAB's matrices."""
    text = re.sub(r"np\.\w+\d\d\((.*?)\)|np\.(?=nan)", r"\1", text)
    groups = list(BRACKETED.finditer(text))
    numeric = [g for g in groups if any(map(is_number, re.split(r"[,;\s]+", g[1])))]
    if not numeric:
        return None
    if len(numeric) == 1:
        inside, after = numeric[0][1], text[numeric[0].end() :]
        rows = [_items(line) for line in re.split(r"[;\n]", inside) if line.strip()]
        is_matrix = len(rows) > 1 and not LOOSE_NUMBER.search(after)
        return Pasted(_numbered(rows), "a matrix in brackets") if is_matrix else None
    groups = [
        g
        for g in groups
        if (g.start() <= numeric[-1].start() and len(_items(g[1])) > 1) or g in numeric[:1]
    ]
    ends = [0, *(group.end() for group in groups)]
    between = [text[end : group.start()] for end, group in zip(ends, groups, strict=False)]
    rows = [_items(group[1]) for group in groups]
    if sum(map(_is_vector, rows)) < 1 or any(map(LOOSE_NUMBER.search, between[1:])):
        return None
    if re.search(r"^\W*\d", text[ends[-1] :], re.MULTILINE):
        return None
    if any("..." in gap for gap in between[1:]):
        raise abridged_error()
    labels = [NAME_BEFORE.search(gap[-60:]) for gap in between]
    named = [label for label in labels if label and label[1] not in ("and", "array")]
    if len(named) < len(rows):
        return Pasted(_numbered(rows), "rows in brackets")
    rows = [[label[1].split()[-1], *row] for label, row in zip(named, rows, strict=True)]
    is_code = any(label[3] or '"' in label[0] or "'" in label[0] for label in named)
    is_round = groups[0][0][0] == "("
    is_sideways = is_code or len(rows[0]) - 1 >= len(rows) + is_round
    return Pasted(_numbered(rows), "named lists", is_sideways)


def _assignments(text: str) -> Pasted | None:
    """Lines such as `x = 4, 8, 13, 7`."""
    rows = []
    for line in filter(str.strip, text.split("\n")):
        found = ASSIGNMENT.fullmatch(line) if len(line) < 10_000 else None
        cells = _items(found[2]) if found else []
        if found and _is_vector(cells) and 2 * sum(map(is_word, cells)) < len(cells):
            rows.append([found[1], *cells])
        elif rows or any(map(is_number, re.split(r"[,;\s]+", line)[-1:])):
            return None
    if len(rows) < 2:
        return None
    return Pasted(_numbered(rows), "named lists", len(rows[0]) > len(rows))


def _one_line(text: str) -> Pasted | None:
    """`1 2; 3 4`."""
    if "\n" in text.strip() or ";" not in text:
        return None
    rows = [_items(part) for part in text.split(";") if part.strip()]
    return (
        Pasted(_numbered(rows), "rows between semicolons") if all(map(_is_vector, rows)) else None
    )
