"""Takes in a solution that the caller has, as the library's colors in the order of the vertices."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from . import _native
from ._graphs import is_from
from ._keywords import several, wrong_type
from ._problem import Problem
from ._record import Record

# The checker reports a vertex of this color as uncolored.
_UNCOLORED = _native.MAX_COLORS


def indices_of(problem: Problem, keyword: str, solution: Any) -> list[int]:
    """A `solution` is a dict from nodes to colors, the colors in order, or the rows of a grid."""
    if isinstance(solution, Record) and hasattr(solution, "coloring"):
        solution = solution.coloring
    if is_from("pandas", "DataFrame", solution):
        solution = solution.to_numpy()
    if hasattr(solution, "items"):
        colors: list[Any] = [None] * problem.vertices
        for node, color in solution.items():
            colors[problem._vertex(keyword, node)] = color
    elif not isinstance(solution, Iterable) or isinstance(solution, str | bytes):
        raise wrong_type(keyword, "a dict from nodes to colors, or a list", solution)
    elif problem.symbols:
        colors = [cell for row in solution for cell in several(row)]
        if problem._has_several_grids:
            places = [vertex for row in problem._handle.rows for vertex in row]
            if len(colors) == len(places):
                colors = [it for it, at in zip(colors, places, strict=True) if at is not None]
    else:
        colors = list(solution)
    if len(colors) != problem.vertices:
        raise ValueError(f"{keyword} has {len(colors)} colors, for {problem.vertices} nodes")
    blanks = (None, 0, "0", ".") if problem.symbols and 0 not in problem.symbols else (None, -1)
    return [_UNCOLORED if color in blanks else problem._index(keyword, color) for color in colors]
