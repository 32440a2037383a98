"""Tables whose columns are set apart by spaces, though names may hold spaces too."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import pairwise, takewhile

import numpy as np

from pcaexplain.reading.cells import Row, is_number, is_word
from pcaexplain.reading.vocabulary import is_note, is_unit

# A no-break space groups digits, and a sign or a percent sign stays with its number.
TOKEN = re.compile(
    r'"([^"]*)"(?!\S)|((?:[$£] (?=\d))?(?:\S|(?<=\d)(?:[\xa0\u202f](?=\d{3}\b)|\s(?=[%€](?!\S))))+)'
)
Lines = dict[int, str]
Cells = dict[int, list[str]]


def tokens(line: str) -> list[str]:
    if line.isascii() and not ('"' in line or " %" in line or "$ " in line):
        return line.split()
    return [(inside or bare).strip() for inside, bare in TOKEN.findall(line)]


def split_spaced(text: str, first_line: int) -> list[Row]:
    if " # " in text:
        text = re.sub(r"(?<=\d) +# .*", "", text)
    lines = dict(enumerate(text.split("\n"), first_line))
    rows = {place: cells for place, line in lines.items() if any(cells := tokens(line))}
    data = _data_lines(rows)
    if data:
        above = [place for place in rows if place < data[0] and _may_name(rows[place])]
        if len(data) > 2 and lines[data[0]][0] == " " and rows[data[0]][:2] == ["0", "1"]:
            above = above or [data.pop(0)]  # pandas' own names
        rows.update(_mended(lines, rows, above[-1] if above else None, data))
    return [Row(place, cells) for place, cells in rows.items()]


def _data_lines(rows: Cells) -> list[int]:
    data = [place for place, cells in rows.items() if _is_data(cells)]
    # Numbers that are all parts of names, as in `Test 1 Test 2`, never stand side by side.
    if len(data) > 2 and not _has_run(rows[data[0]]) and _has_run(rows[data[1]]):
        return data[len(rows[data[0]]) > 2 :]
    return data


def _is_data(cells: list[str]) -> bool:
    last = cells[-6:]
    numbers = sum(map(is_number, last))
    is_sentence = 2 * numbers < len(last) and cells[-1][-1:] in ".:?"
    return (numbers > 1 or 2 * numbers >= len(last)) and not (is_sentence or is_note(cells))


def _has_run(cells: list[str]) -> bool:
    return any(not is_word(left) and not is_word(right) for left, right in pairwise(cells))


def _may_name(cells: list[str]) -> bool:
    return len(cells) > 1 and not is_note(cells) and not all(map(is_unit, cells[1:]))


def _mended(lines: Lines, rows: Cells, header: int | None, data: list[int]) -> Cells:
    """The lines that must be cut otherwise than at every space."""
    places = data if header is None else [header, *data]
    is_even = len({len(rows[place]) for place in places}) == 1
    is_indented = header is not None and lines[header][0] == " "
    if not is_even or is_indented:
        aligned = _aligned([lines[place] for place in places], header is not None)
        if aligned and header is not None:
            return dict(zip(places, aligned, strict=True))
    body = [rows[place] for place in data]
    if len(set(map(len, body))) > 1:
        joined = [_with_one_name(cells) for cells in body]
        is_enough = len(set(map(len, joined))) == 1
        body = joined if is_enough else _aligned([lines[place] for place in data], False) or body
    elif header is None or not is_even:
        body = _with_numbered_names(body)
    mended = dict(zip(data, body, strict=True))
    if header is not None:
        width = Counter(map(len, body)).most_common(1)[0][0]
        mended[header] = _names(lines[header], rows[header], width)
    return mended


def _with_one_name(cells: list[str]) -> list[str]:
    name = list(takewhile(is_word, cells))
    return [" ".join(name), *cells[len(name) :]] if name else cells


def _with_numbered_names(body: list[list[str]]) -> list[list[str]]:
    """`Student 1` and `Student 2` are names, as are `Height (cm)` and `Weight (kg)`."""
    stem = body[0][0]
    is_counted = [cells[:2] for cells in body] == [[stem, str(i + 1)] for i in range(len(body))]
    has_units = all(
        cells[1:] and cells[1][:1] in ("(", "[") and is_word(cells[1]) for cells in body
    )
    if is_word(stem) and len(body) > 1 and (is_counted or has_units):
        return [[" ".join(cells[:2]), *cells[2:]] for cells in body]
    return body


def _names(line: str, words: list[str], width: int) -> list[str]:
    """The header, cut in the first way that gives each column a name."""
    words = [word.rstrip(",") for word in words]
    if len(words) <= width:
        return words
    cuts = (
        re.split(r"\s{2,}|\t|, ", line.strip()),
        _glued(words, lambda word: word[:1] in "([" or is_number(word)),
        _glued(words, lambda word: not word[:1].isupper()),
    )
    return next((cut for cut in cuts if len(cut) > 1 and len(cut) in (width - 1, width)), words)


def _glued(words: list[str], continues: Callable[[str], bool]) -> list[str]:
    names = words[:1]
    for word in words[1:]:
        names.append(f"{names.pop()} {word}" if continues(word) else word)
    return names


def _aligned(lines: Sequence[str], has_header: bool) -> list[list[str]]:
    """Cut where every line has a space. Nothing, if the lines prove not to be aligned."""
    if not any("  " in line for line in lines) or any("\t" in line for line in lines):
        return []
    found = [list(TOKEN.finditer(line)) for line in lines]
    is_used = np.zeros((2, max(map(len, lines)) + 1), bool)  # by the header, and by the data
    for place, matches in enumerate(found):
        for match in matches:
            is_used[int(place >= has_header), match.start() : match.end()] = True
    starts = _starts(is_used) if has_header else _runs(is_used[1])[0]
    if not starts:
        return []
    rows = []
    for line, matches in zip(lines, found, strict=True):
        cells: list[list[re.Match[str]]] = [[] for _ in starts]
        for match in matches:
            cells[bisect_right(starts, match.start()) - 1].append(match)
        rows.append([line[c[0].start() : c[-1].end()].strip('"') if c else "" for c in cells])
    if has_header and not all(rows[0][1:]):
        return []
    for column, heading in enumerate(rows[0]):
        is_index = has_header and not heading
        if not is_index and any(_is_run_together(row[column]) for row in rows[has_header:]):
            return []
    return rows


def _is_run_together(cell: str) -> bool:
    parts = cell.split()
    if len(parts) < 2 or is_number(cell):
        return False
    return "  " in cell or not all(map(is_word, parts[:1])) or sum(map(is_number, parts)) > 1


def _runs(is_used: np.ndarray) -> tuple[list[int], list[int]]:
    edges = np.flatnonzero(np.diff(is_used, prepend=False)).tolist()
    return edges[::2], edges[1::2]


def _starts(is_used: np.ndarray) -> list[int]:
    """Words of a name with no data under them join a neighbour, and so do those of an index."""
    starts: list[int] = []
    last_end, has_name, has_data = -2, False, False
    for start, end in zip(*_runs(is_used[0] | is_used[1]), strict=True):
        is_named, is_filled = (bool(line[start:end].any()) for line in is_used)
        is_next_word = start == last_end + 1
        is_index = bool(starts) and not has_name and not is_named
        is_rest = is_next_word and has_name and not (has_data and is_filled and is_named)
        if is_rest and is_named and has_data and _is_right_aligned(is_used):
            is_rest = False  # the start of the next name
        if not (is_index or is_rest):
            if starts and not has_data:
                return []
            starts.append(start)
            has_name = has_data = False
        last_end, has_name, has_data = end, has_name or is_named, has_data or is_filled
    return starts if has_data else []


def _is_right_aligned(is_used: np.ndarray) -> bool:
    return _runs(is_used[0])[1][-1] == _runs(is_used[1])[1][-1]
