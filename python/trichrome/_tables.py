"""Problems from nested lists, arrays and data frames, which may be pairs, a matrix or a puzzle.

The shape decides. Where a square could be a matrix or a puzzle, the question does, and a square
that is plainly the other of the two is refused.
"""

from __future__ import annotations

import math
import sys
from collections.abc import Sequence, Sized
from dataclasses import replace
from numbers import Real
from typing import Any

from . import _files, _graphs
from ._keywords import Settings
from ._problem import Grid, Problem, rows_of

_MAX_SIDE = 144
_USUAL_COLUMNS = [("source", "target"), ("from", "to"), ("src", "dst"), ("u", "v")]


def of_frame(frame: Any, wants_graph: bool | None, reading: Settings) -> Problem:
    reading = dict(reading)
    columns = reading.pop("columns", None)
    labels = frame.columns.tolist()
    if columns is None:
        by_name = {str(label).lower(): label for label in labels}
        usual = [
            [by_name[it] for it in pair] for pair in _USUAL_COLUMNS if by_name.keys() >= {*pair}
        ]
        is_square = len(frame) == len(labels) and set(frame.index) == set(labels)
        if labels == list(range(len(labels))) == frame.index.tolist():
            return of_array(frame.to_numpy(), wants_graph, reading)
        if is_square and len(set(labels)) == len(labels):
            return replace(_of_matrix(frame.loc[labels].to_numpy(), reading), nodes=labels)
        if not usual and len(labels) != 2:
            raise ValueError(f"give columns=(A, B) to choose the edges' two among {labels}")
        columns = usual[0] if usual else labels
    for column in columns:
        if labels.count(column) != 1:
            raise ValueError(f"{column!r} must name exactly one of the columns {labels}")
        if (is_missing := frame[column].isna()).any():
            raise ValueError(
                f"the column {column!r} has no node in the row {is_missing.idxmax()!r}"
            )
    return _graphs.of_pairs(zip(*(frame[it].tolist() for it in columns), strict=True), reading)


def of_array(array: Any, wants_graph: bool | None, reading: Settings) -> Problem:
    numpy = sys.modules["numpy"]
    if _graphs.is_from("numpy.ma", "MaskedArray", array):
        raise TypeError("a masked array is not taken; pass its filled(0)")
    array = numpy.asarray(array)
    if array.ndim not in (1, 2):
        raise ValueError(f"an array of the shape {array.shape} is no graph and no puzzle")
    if array.ndim == 2 and array.shape[0] == array.shape[1] > _MAX_SIDE:
        return _of_matrix(array, reading)
    if array.ndim == 2 and len(array) != array.shape[1] == 2:
        if array.dtype.kind == "f" and numpy.isnan(array).any():
            raise ValueError("the array of pairs has NaN in place of a node")
        return _graphs.of_pairs(zip(*array.T.tolist(), strict=True), reading)
    return of_list(array.tolist(), wants_graph, reading)


def _of_matrix(array: Any, reading: Settings) -> Problem:
    numpy = sys.modules["numpy"]
    if array.dtype.kind not in "biuf":
        raise TypeError(f"an adjacency matrix holds numbers, not {array.dtype}")
    rows, columns = numpy.nonzero((array != 0) & numpy.isfinite(array))
    return _graphs.of_entries(len(array), rows, columns, reading)


def of_list(items: list[Any], wants_graph: bool | None, reading: Settings) -> Problem:
    if items and (isinstance(items[0], str) or not isinstance(items[0], Sized)):
        return _of_cells(items, wants_graph, reading)
    if not items or len(items[0]) != len(items):
        if items and len(items[0]) > 3:
            raise ValueError(
                f"{len(items)} rows of {len(items[0])} are no pairs and no square; "
                "lists of neighbors go in a dict, and many puzzles go to answer_all"
            )
        return _graphs.of_pairs(items, reading)
    if len(items) <= 3 and not _is_small_matrix(items):
        return _graphs.of_pairs(items, reading)
    for index, row in enumerate(items):
        if not isinstance(row, Sized) or len(row) != len(items):
            raise ValueError(f"row {index} does not have {len(items)} entries, as the first has")
    return _of_square([[_cell(entry) for entry in row] for row in items], wants_graph, reading)


def _of_cells(cells: list[Any], wants_graph: bool | None, reading: Settings) -> Problem:
    """The puzzle in a flat list of its cells, or of its rows as strings."""
    side = math.isqrt(len(cells))
    has_rows = any(isinstance(cell, str) and len(cell) > 3 for cell in cells)
    if not wants_graph and not has_rows and side >= 4 and side * side == len(cells):
        return _of_square(rows_of(list(map(_cell, cells)), side), False, reading)
    if not wants_graph and len(cells) >= 4 and all(isinstance(row, str) for row in cells):
        found = _files.read({"text": "\n".join(cells)}, 2, False, None, reading)
        if len(found) == 1 and found[0].symbols:
            return found[0]
    raise TypeError(
        f"a list of {type(cells[0]).__name__} is not one graph or puzzle: "
        "edges are pairs, and several problems go to answer_all"
    )


def _is_small_matrix(rows: list[Any]) -> bool:
    """Whether a square of at most three rows is a matrix, rather than pairs or weighted pairs."""
    if not all(isinstance(row, list) and len(row) == len(rows) for row in rows):
        # Tuples are edges, unless there are three with nothing but 0 and 1.
        return len(rows) == 3 and all(
            isinstance(row, tuple) and all(it in (0, 1) for it in row) for row in rows
        )
    entries = [entry for row in rows for entry in row]
    if not all(isinstance(entry, Real) for entry in entries):
        return False
    if len(rows) == 1 or all(entry in (0, 1) for entry in entries):
        return True
    if len(rows) == 3 and _is_symmetric(rows):
        return True
    if len(rows) == 3 or (_is_symmetric(rows) and rows[0][0] == rows[1][1] == 0):
        raise ValueError(
            f"{rows} may be a matrix or edges; give a matrix of 0 and 1, or a list of tuples"
        )
    return False


def _is_symmetric(rows: Sequence[Sequence[Any]]) -> bool:
    return all(row[j] == rows[j][i] for i, row in enumerate(rows) for j in range(i))


def _cell(entry: Any) -> Any:
    """`entry` as an int if it is whole, and as None if it stands for nothing."""
    if entry is None or isinstance(entry, str):
        return entry and entry.strip() or None
    if not hasattr(entry, "__float__"):
        raise TypeError(f"a square holds numbers or symbols, not {type(entry).__name__}")
    if not math.isfinite(entry):
        return None
    return int(entry) if entry == int(entry) else entry


def _of_square(rows: Grid, wants_graph: bool | None, reading: Settings) -> Problem:
    side, entries = len(rows), [entry for row in rows for entry in row if entry]
    is_numeric = not any(isinstance(entry, str) for entry in entries)
    fits = is_numeric and all(entry in range(side + 1) for entry in entries)
    lines = [[entry for entry in line if entry] for line in (*rows, *zip(*rows, strict=True))]
    has_repeats = any(len(set(line)) < len(line) for line in lines)
    is_binary, is_symmetric = all(entry == 1 for entry in entries), _is_symmetric(rows)
    is_plainly_graph = side < 4 or (is_numeric and has_repeats and (is_binary or is_symmetric))
    is_plainly_puzzle = side >= 4 and fits and not (has_repeats or is_binary or is_symmetric)
    if wants_graph is None:
        wants_graph = is_numeric and not is_plainly_puzzle
    if not wants_graph and not is_plainly_graph:
        return _of_puzzle(rows, is_numeric, reading)
    if is_plainly_puzzle:
        raise ValueError(
            "this square looks like a puzzle, but a graph is asked about; "
            "drop k for a puzzle, or give a matrix of 0 and 1"
        )
    if not is_numeric:
        raise TypeError("an adjacency matrix holds numbers, not strings")
    pairs = [(u, v) for u, row in enumerate(rows) for v, entry in enumerate(row) if entry]
    return _graphs.of_pairs(pairs, {"loops": "drop", **reading}, range(side))


def _of_puzzle(rows: Grid, is_numeric: bool, reading: Settings) -> Problem:
    side, has_own_digits = len(rows), not is_numeric or "symbols" in reading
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
    found = _files.read({"text": "\n".join(lines)}, 1, False, None, {"from_": "grid", **reading})
    return replace(found[0], name="puzzle", format=None, reasons=(), skipped=())
