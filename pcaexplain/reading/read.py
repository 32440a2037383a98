"""The way in: anything that holds a table becomes a `Table`."""

import csv
import hashlib
import os
import sys
from pathlib import Path
from typing import Any

import numpy as np

from pcaexplain.reading.options import ReadOptions, find, find_all
from pcaexplain.reading.table import Groups, Source, Table
from pcaexplain.reading.text import decode


def _is_number(cell: Any) -> bool:
    try:
        float(cell)
    except ValueError:
        return False
    return True


def read_cells(data: Any) -> list[list[str]]:
    is_pasted = "\n" in str(data)
    raw = data.encode() if is_pasted else sys.stdin.buffer.read() if data == "-" else None
    lines = decode(Path(data).read_bytes() if raw is None else raw).strip().splitlines()
    sep = next((mark for mark in "\t;," if mark in lines[-1]), None)
    return list(csv.reader(lines, delimiter=sep)) if sep else [line.split() for line in lines]


def read_table(data: Any, options: ReadOptions) -> Table:
    source = Source(sha256=hashlib.sha256(repr(data).encode()).hexdigest)
    if isinstance(data, str | os.PathLike):
        rows = read_cells(data)
        if "\n" not in str(data) and data != "-":
            source = Source(Path(data).name, Path(data), "comma-separated text", source.sha256)
    elif isinstance(data, dict):
        rows = [list(data), *map(list, zip(*data.values(), strict=True))]
    elif hasattr(data, "columns"):
        rows = [list(data.columns), *data.to_numpy().tolist()]
    else:
        rows = np.asarray(data, dtype=object).tolist()
    has_header = not any(map(_is_number, rows[0]))
    names = rows.pop(0) if has_header else [f"x{i + 1}" for i in range(len(rows[0]))]
    cells = np.array(rows, dtype=object)
    aside = {j: "text" for j in range(len(names)) if not _is_number(rows[0][j])}
    texts = list(aside)
    aside |= {j: "an identifier" for j, name in enumerate(names) if name.lower() == "id"}
    aside |= dict.fromkeys(find_all(options.drop, names), "left out")
    label = next((j for j in texts if len(set(cells[:, j])) < len(cells)), None)
    label = names.index("target") if "target" in names else label
    label = label if options.label is None else find(options.label, names)
    groups = None
    if label is not None:
        levels, codes = np.unique(cells[:, label].astype(str), return_inverse=True)
        groups, aside[label] = Groups(names[label], tuple(levels.tolist()), codes), "groups"
    used = find_all(options.columns, names) or [j for j in range(len(names)) if j not in aside]
    return Table(
        cells[:, used].astype(float),
        tuple(names[j] for j in used),
        is_matrix=options.matrix,
        has_header=has_header,
        row_names=next((cells[:, j].tolist() for j in texts if j != label), None),
        groups=groups,
        set_aside={names[j]: reason for j, reason in aside.items()},
        source=source,
    )
