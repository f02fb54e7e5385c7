"""A square of numbers or symbols, which may be an adjacency matrix or a puzzle.

The question decides, and a square that is plainly of the other kind is refused.
"""

from __future__ import annotations

import math
import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from . import _files, _graphs, _variants
from ._keywords import Settings
from ._problem import Grid, Kind, Problem

# No puzzle is larger.
MAX_SIDE = 144


def of_rows(rows: Iterable[Iterable[Any]], wanted: Kind, reading: Settings) -> Problem:
    square = [list(map(_cell, row)) for row in rows]
    side, entries = len(square), [entry for row in square for entry in row if entry]
    is_numeric = not any(isinstance(entry, str) for entry in entries)
    fits = is_numeric and all(entry in range(side + 1) for entry in entries)
    plainly = _plain_kind(square, entries, fits) if is_numeric else Kind.PUZZLE
    if wanted is Kind.GRAPH and plainly is Kind.PUZZLE:
        raise ValueError(
            "this square looks like a puzzle, but a graph is asked about; "
            "drop k for a puzzle, or give a matrix of 0 and 1"
        )
    has_boxes = any(side % height == 0 for height in range(2, side))
    is_wanted = wanted is Kind.PUZZLE or (wanted is Kind.EITHER and fits and has_boxes)
    if plainly is Kind.PUZZLE or (plainly is Kind.EITHER and is_wanted):
        return _of_puzzle(square, is_numeric, reading)
    pairs = [(u, v) for u, row in enumerate(square) for v, entry in enumerate(row) if entry]
    return _graphs.of_indexed_pairs(range(side), pairs, {"loops": "drop", **reading})


def of_array(array: Any, wanted: Kind, reading: Settings) -> Problem:
    if len(array) <= MAX_SIDE:
        return of_rows(array.tolist(), wanted, reading)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"an adjacency matrix holds numbers, not {array.dtype}")
    numpy = sys.modules["numpy"]
    rows, columns = numpy.nonzero((array != 0) & numpy.isfinite(array))
    return _graphs.of_entries(len(array), rows, columns, reading)


def is_symmetric(rows: Sequence[Sequence[Any]]) -> bool:
    return all(row[j] == rows[j][i] for i, row in enumerate(rows) for j in range(i))


def _plain_kind(square: Grid, entries: list[Any], fits: bool) -> Kind:
    """What a square of numbers plainly is. It `fits` if its `entries` could be digits."""
    lines = [[entry for entry in line if entry] for line in (*square, *zip(*square, strict=True))]
    repeats = sum(len(line) - len(set(line)) for line in lines)
    is_binary, is_mirrored = set(entries) <= {1}, is_symmetric(square)
    has_diagonal = any(row[index] for index, row in enumerate(square))
    if len(square) < 4 or (repeats and (is_binary or is_mirrored)):
        return Kind.GRAPH
    if entries and is_mirrored and not has_diagonal:
        return Kind.GRAPH
    # A misprint repeats a digit in its row and in its column.
    if fits and not (is_binary or is_mirrored) and repeats <= max(2, len(entries) // 4):
        return Kind.PUZZLE
    return Kind.EITHER


def _cell(entry: Any) -> Any:
    """`entry` as an int if it is whole, and as None if it stands for nothing."""
    if entry is None or isinstance(entry, str):
        return entry and entry.strip() or None
    if not hasattr(entry, "__float__"):
        raise TypeError(f"a square holds numbers or symbols, not {type(entry).__name__}")
    if not math.isfinite(entry):
        return None
    return int(entry) if entry == int(entry) else entry


def _of_puzzle(rows: Grid, is_numeric: bool, reading: Settings) -> Problem:
    side, has_own_digits = len(rows), not is_numeric or "symbols" in reading
    if is_numeric and _variants.is_samurai(rows, reading):
        return _variants.of_samurai(rows, reading)
    if side == 81 and is_numeric and all((entry or 0) <= 9 for row in rows for entry in row):
        raise ValueError("these 81 rows look like 81 puzzles; pass them as a numpy array")
    for index, row in enumerate(rows):
        for entry in filter(None, row):
            if len(str(entry).split()) > 1 or not (has_own_digits or entry in range(side + 1)):
                raise ValueError(
                    f"row {index} has {entry!r}, which is no digit of a {side}×{side} puzzle; "
                    "for a graph, give k"
                )
    if not has_own_digits:
        rows = [[entry or None for entry in row] for row in rows]
        reading = {"symbols": f"1-{side}", **reading}
    lines = (" ".join("." if entry is None else str(entry) for entry in row) for row in rows)
    text = "\n".join(lines)
    [puzzle] = _files.read({"text": text}, 1, Kind.PUZZLE, None, {"from_": "grid", **reading})
    return replace(puzzle, name="puzzle", format=None, reasons=(), skipped=())
