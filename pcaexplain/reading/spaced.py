"""Tables whose columns are set apart by spaces, though names may hold spaces too."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

import numpy as np

from pcaexplain.reading.cells import Row, is_number, is_word
from pcaexplain.reading.vocabulary import is_note

# A no-break space groups digits, and so does not separate two of them.
TOKEN = re.compile(r'"([^"]*)"(?!\S)|((?:\S|(?<=\d)[\xa0\u202f](?=\d{3}\b))+)')
WIDE_GAP = re.compile(r"\s{2,}|\t")


def tokens(line: str) -> list[str]:
    if line.isascii() and '"' not in line:
        return line.split()
    return [(inside or bare).strip() for inside, bare in TOKEN.findall(line)]


def split_spaced(text: str, first_line: int) -> list[Row]:
    lines = dict(enumerate(text.split("\n"), first_line))
    rows = {place: cells for place, line in lines.items() if any(cells := tokens(line))}
    data = [place for place, cells in rows.items() if _is_data(cells)]
    if len({len(rows[place]) for place in data[1:]}) > 1 or _has_long_first(rows, data):
        joined = [_with_one_name(rows[place]) for place in data]
        is_even = len(set(map(len, joined))) == 1
        mended = joined if is_even else _by_position([lines[place] for place in data])
        rows.update(zip(data, mended, strict=False))
    lengths = Counter(len(rows[place]) for place in data)
    width = max(lengths, key=lengths.__getitem__, default=0)
    for place in rows.keys() - data:
        phrases = WIDE_GAP.split(lines[place].strip())
        if len(rows[place]) > width and 1 < len(phrases) in (width - 1, width):
            rows[place] = phrases
    return [Row(place, cells) for place, cells in rows.items()]


def _is_data(cells: list[str]) -> bool:
    last = cells[-6:]
    numbers = sum(map(is_number, last))
    return (numbers > 1 or 2 * numbers >= len(last)) and not is_note(cells)


def _has_long_first(rows: dict[int, list[str]], data: Sequence[int]) -> bool:
    return len(data) > 1 and len(rows[data[0]]) > len(rows[data[1]])


def _with_one_name(cells: list[str]) -> list[str]:
    name = list(takewhile(is_word, cells))
    return [" ".join(name), *cells[len(name) :]] if name else cells


def _by_position(lines: Sequence[str]) -> list[list[str]]:
    """Cut where every line has a space. Nothing, if that would leave two numbers in a cell."""
    if not any("  " in line for line in lines):
        return []  # nothing was padded, so nothing is aligned
    is_used = np.zeros(max(map(len, lines)) + 1, np.int8)
    found = [list(TOKEN.finditer(line)) for line in lines]
    for matches in found:
        for match in matches:
            is_used[match.start() : match.end()] = 1
    starts = np.flatnonzero(np.diff(is_used, prepend=0) == 1).tolist()
    rows = []
    for matches in found:
        cells: list[list[str]] = [[] for _ in starts]
        for match in matches:
            cells[bisect_right(starts, match.start()) - 1].append(match[1] or match[2] or "")
        if any(sum(map(is_number, cell)) > 1 for cell in cells):
            return []
        rows.append([" ".join(cell) for cell in cells])
    return rows
