"""A file of any kind becomes rows of cells, and those a `Grid`."""

import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any

import numpy as np

from pcaexplain.errors import InputError
from pcaexplain.progress import tracked
from pcaexplain.reading import bulk, delimited, workbook
from pcaexplain.reading.body import Body
from pcaexplain.reading.cells import Row, as_cell, decimal_mark
from pcaexplain.reading.files import Stream
from pcaexplain.reading.grid import Grid
from pcaexplain.reading.matrix import matrix_grid
from pcaexplain.reading.options import SPACES, ReadOptions
from pcaexplain.reading.pasted import read_pasted, undecorated
from pcaexplain.reading.text import decode

HEAD = 400_000  # bytes that show how a long file is laid out
BLOCK = 4_000_000
BINARY = re.compile(r"[\x00-\x08\x0e-\x19]")


@dataclass
class Cells:
    rows: list[Row]
    form: str
    line_word: str = "row"
    mark: str | None = None
    usual_mark: str | None = "."
    separator: str = ""
    is_sideways: bool = False
    notices: list[str] = field(default_factory=list)


def cells_of_values(values: Sequence[Sequence[Any]], form: str, mark: str | None) -> Cells:
    """From a sheet or from lists, where only the numbers stored as text have a decimal mark."""
    texts = (value.strip() for row in values for value in row if isinstance(value, str))
    mark = mark or decimal_mark(texts, ",") or "."
    rows = [Row(i, [as_cell(value, mark) for value in row]) for i, row in enumerate(values, 1)]
    return Cells([row for row in rows if any(row.cells)], form, mark=mark)


def cells_of_bytes(raw: bytes, options: ReadOptions) -> Cells:
    if raw.startswith(workbook.SIGNATURES):
        sheet = workbook.read_sheet(raw, options.sheet)
        cells = cells_of_values(sheet.values, f"the sheet {sheet.name!r}", options.decimal)
        return replace(cells, notices=sheet.notices)
    if options.sheet is not None:
        raise InputError("This is a text file, which has no sheets. Leave out --sheet.")
    text = decode(raw).rstrip("\x1a\x00")
    if len(BINARY.findall(text[:2_000])) > len(text[:2_000]) // 50 + 1:
        raise InputError(
            "The file is neither text nor a workbook. Unpack it if it is compressed, or save the "
            "table as CSV or xlsx."
        )
    separator = options.sep
    if declared := delimited.DECLARATION.match(text):
        separator, text = separator or declared[1], text[declared.end() :]
    if separator is None and (pasted := read_pasted(text)):
        return Cells(pasted.rows, pasted.form, usual_mark=",", is_sideways=pasted.is_sideways)
    text = undecorated(text)
    separator = separator or delimited.find_separator(text)
    rows, mark = delimited.split(text, separator), delimited.usual_mark(separator)
    return Cells(rows, delimited.form(separator), "line", None, mark, separator)


def grid_of_cells(cells: Cells, options: ReadOptions) -> Grid:
    if options.matrix:
        mark = cells.mark or options.decimal
        grid = matrix_grid(cells.rows, mark, cells.usual_mark, cells.line_word)
    else:
        grid = _body(cells, options).finish()
    return _described(grid, cells)


def grid_of_stream(stream: Stream, options: ReadOptions) -> Grid:
    head = stream.block(HEAD, lines=3)
    blocks: Iterator[bytes] = stream.blocks(BLOCK)
    if head.startswith(workbook.SIGNATURES) or options.matrix or head.lstrip()[:1] in b"[|":
        head += stream.rest()
    elif b"\x00" in head or b"\n" not in head:  # such lines cannot be told apart as bytes
        head, blocks = _in_blocks(head + stream.rest())
    second = next(blocks, None)
    cells = cells_of_bytes(head, options)
    if second is None:
        return grid_of_cells(cells, options)
    if not cells.separator:
        return grid_of_cells(cells_of_bytes(b"".join([head, second, *blocks]), options), options)
    body = _body(cells, options, growth=stream.size / len(head))
    line = decode(head).count("\n") + 1
    for raw in tracked(chain([second], blocks), "Reading", stream.size // BLOCK + 1):
        line += _add_block(body, raw, line, cells, stream.size)
    return _described(body.finish(), cells)


def _in_blocks(raw: bytes) -> tuple[bytes, Iterator[bytes]]:
    stream = Stream(io.BytesIO(decode(raw).encode()), "")
    return stream.block(HEAD, lines=3), stream.blocks(BLOCK)


def _body(cells: Cells, options: ReadOptions, growth: float = 1) -> Body:
    is_sideways = options.transpose or cells.is_sideways
    options = replace(options, decimal=cells.mark or options.decimal, transpose=is_sideways)
    return Body(cells.rows, options, cells.line_word, cells.usual_mark, growth)


def _add_block(body: Body, raw: bytes, line: int, cells: Cells, size: int) -> int:
    """Returns the number of lines in the block."""
    raw = raw if raw.isascii() else decode(raw).encode()
    raw = raw if raw.endswith(b"\n") else raw + b"\n"
    lines, separator = bulk.count(raw, "\n"), cells.separator
    even = raw
    if separator != SPACES and len(cells.rows[-1].cells) == body.layout.width + 1:
        even = raw.replace(b"\r", b"").replace(separator.encode() + b"\n", b"\n")
    block = None if body.margin else bulk.parse(even, lines, separator, body.collector, size)
    if block and not body.has_asides(block[1]):
        body.collector.add(*block, np.arange(line, line + lines))
    else:
        body.add(delimited.split(undecorated(decode(raw)), separator, line))
    return lines


def _described(grid: Grid, cells: Cells) -> Grid:
    grid.form = cells.form + " with decimal commas" * (grid.mark == ",")
    grid.line_word, grid.is_sideways = cells.line_word, cells.is_sideways
    grid.notices[:0] = cells.notices
    return grid
