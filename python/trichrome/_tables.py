"""Problems from lists, arrays and data frames. The shape says whether one is pairs or a square."""

from __future__ import annotations

import math
import sys
from collections.abc import Sized
from dataclasses import replace
from numbers import Real
from typing import Any

from . import _edges, _files, _graphs, _squares
from ._keywords import Settings
from ._problem import Kind, Problem, rows_of


def of_frame(frame: Any, wanted: Kind, reading: Settings) -> Problem:
    reading = dict(reading)
    labels = frame.columns.tolist()
    columns = reading.pop("columns", None)
    if columns is None and labels == list(range(len(labels))) == frame.index.tolist():
        return of_array(frame.to_numpy(), wanted, reading)
    if columns is None and len(frame) == len(labels) == len({*labels} & {*frame.index}):
        problem = _squares.of_array(frame.loc[labels].to_numpy(), wanted, reading)
        return problem if problem.symbols else replace(problem, nodes=labels)
    columns = columns or _edge_columns(labels)
    for column in columns:
        if labels.count(column) != 1:
            raise ValueError(f"{column!r} must name exactly one of the columns {labels}")
        if (is_missing := frame[column].isna()).any():
            raise ValueError(
                f"the column {column!r} has no node in the row {is_missing.idxmax()!r}"
            )
    return _edges.of_pairs(zip(*(frame[it].tolist() for it in columns), strict=True), reading)


def _edge_columns(labels: list[Any]) -> list[Any]:
    by_name = {str(label).lower(): label for label in labels}
    for pair in _edges.USUAL_COLUMNS:
        if by_name.keys() >= {*pair}:
            return [by_name[name] for name in pair]
    if len(labels) != 2:
        raise ValueError(f"give columns=(A, B) to choose the edges' two among {labels}")
    return labels


def of_array(array: Any, wanted: Kind, reading: Settings) -> Problem:
    if _graphs.is_from("numpy.ma", "MaskedArray", array):
        raise TypeError("a masked array is not taken; pass its filled(0)")
    array = sys.modules["numpy"].asarray(array)
    if array.ndim not in (1, 2):
        raise ValueError(f"an array of the shape {array.shape} is no graph and no puzzle")
    if array.ndim == 2 and len(array) == array.shape[1] > 3:
        return _squares.of_array(array, wanted, reading)
    if array.ndim == 2 and len(array) != array.shape[1] == 2:
        return _edges.of_pairs(zip(*array.T.tolist(), strict=True), reading)
    return of_list(array.tolist(), wanted, reading)


def of_list(items: list[Any], wanted: Kind, reading: Settings) -> Problem:
    if items and (isinstance(items[0], str) or not isinstance(items[0], Sized)):
        return _of_cells(items, wanted, reading)
    width = len(items[0]) if items else 2
    if width != len(items) > 0 and width > 3:
        raise ValueError(
            f"{len(items)} rows of {width} are no pairs and no square; two rows of ends need "
            "transposing, lists of neighbors go in a dict, and many puzzles go to answer_all"
        )
    if width != len(items) or (width <= 3 and not _is_small_matrix(items)):
        return _edges.of_pair_list(items, reading)
    for index, row in enumerate(items):
        if not isinstance(row, Sized) or len(row) != width:
            raise ValueError(f"row {index} does not have {width} entries, as the first has")
    return _squares.of_rows(items, wanted, reading)


def _of_cells(cells: list[Any], wanted: Kind, reading: Settings) -> Problem:
    """The puzzle in a flat list of its cells, or of its rows as strings."""
    side = math.isqrt(len(cells))
    has_rows = any(isinstance(cell, str) and len(cell) > 3 for cell in cells)
    if wanted is not Kind.GRAPH and not has_rows and side >= 4 and side * side == len(cells):
        return _squares.of_rows(rows_of(cells, side), Kind.PUZZLE, reading)
    if wanted is not Kind.GRAPH and len(cells) >= 4 and all(isinstance(it, str) for it in cells):
        found = _files.read({"text": "\n".join(cells)}, 2, Kind.PUZZLE, None, reading)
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
    has_weights = _squares.is_symmetric(rows) and not any(row[i] for i, row in enumerate(rows))
    if has_weights != (len(rows) == 3):
        raise ValueError(
            f"{rows} may be a matrix or edges; give a matrix of 0 and 1, or a list of tuples"
        )
    return has_weights
