"""Variants that are held as Python's own data: a dict of JSON, or the rows of a samurai."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from . import _files
from ._keywords import Settings
from ._problem import Grid, Kind, Problem

_LABEL = "trichrome-puzzle"
_SAMURAI_SIDE = 21
# The top left cell of each of its grids, from 0.
_SAMURAI_GRIDS = ((0, 0), (0, 12), (6, 6), (12, 0), (12, 12))


def is_puzzle_dict(data: Any) -> bool:
    """Whether `data` has a field of a puzzle, with a value that no node or named problem has."""
    # A view of edges and a sparse matrix can be mappings too, but raise if asked for a word.
    if not isinstance(data, Mapping) or not isinstance(next(iter(data), None), str):
        return False
    label, grids, rules = data.get("format"), data.get("grids"), data.get("rules")
    return (
        (isinstance(label, str) and label == _LABEL)
        or (isinstance(grids, str) and grids == "samurai")
        or (isinstance(data.get("size"), int) and ("grid" in data or "rules" in data))
        or (isinstance(rules, list | tuple) and any(isinstance(it, Mapping) for it in rules))
    )


def of_dict(data: Mapping[str, Any], reading: Settings) -> Problem:
    """The puzzle in trichrome's own JSON, or in that of f-puzzles, once it has been parsed."""
    import json

    def plain(value: Any) -> Any:
        if isinstance(value, Mapping):
            return dict(value)
        if not hasattr(value, "tolist"):
            raise TypeError(f"a puzzle's dict holds only JSON, not {type(value).__name__}")
        return value.tolist()

    text = json.dumps(data, default=plain)
    [puzzle] = _files.read({"text": text}, 1, Kind.PUZZLE, None, reading)
    return replace(puzzle, name="puzzle")


def is_samurai(rows: Grid, reading: Settings) -> bool:
    """Whether a square of numbers has a samurai's size and digits, and nothing in its gaps."""
    if len(rows) != _SAMURAI_SIDE or reading.keys() & {"box", "regions", "symbols"}:
        return False
    return all(
        digit in range(10) and any(0 <= y - a < 9 and 0 <= x - b < 9 for a, b in _SAMURAI_GRIDS)
        for y, row in enumerate(rows)
        for x, digit in enumerate(row)
        if digit
    )


def of_samurai(rows: Grid, reading: Settings) -> Problem:
    grid = [[digit or 0 for digit in row] for row in rows]
    return of_dict({"format": _LABEL, "grids": "samurai", "grid": grid}, reading)
