"""A graph or a puzzle, with the way between the caller's nodes and the library's vertices."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property
from typing import Any, TypeAlias

from . import _native
from ._keywords import several, whole
from ._record import Record
from ._running import warn

# A node may be any hashable, and a puzzle's digit is an int or a str. To say so in these types
# would make each caller narrow them again.
Coloring: TypeAlias = dict[Any, Any]
Grid: TypeAlias = list[list[Any]]


class Kind(Enum):
    """The kind of problem that a question is about, which decides where an input could be both."""

    GRAPH = "graph"
    PUZZLE = "puzzle"
    EITHER = None


@dataclass(frozen=True, repr=False, eq=False)
class Problem(Record):
    """A graph or a puzzle that has been taken in. Every function takes one, and skips that work.

    `nodes` are a graph's own, or a puzzle's cells from "a1" on. `symbols` are a puzzle's digits.
    For a file, `format` is a name for `from_`, `reasons` say what spoke for it, and `skipped` has
    the numbers of the lines that were passed over.
    """

    name: str
    _handle: _native.Problem
    nodes: Sequence[Any]
    symbols: Sequence[Any] = ()
    k: int | None = None
    format: str | None = None
    reasons: Sequence[str] = ()
    skipped: Sequence[int] = ()

    @property
    def kind(self) -> str:
        """It is "graph" or "puzzle"."""
        return "puzzle" if self.symbols else "graph"

    @property
    def vertices(self) -> int:
        """The number of nodes."""
        return len(self.nodes)

    @property
    def edges(self) -> int:
        """The number of distinct edges, without loops."""
        return self._handle.edge_count

    @property
    def loops(self) -> int:
        """The number of nodes with a loop that was kept."""
        return len(self._handle.loops)

    @property
    def given(self) -> Coloring:
        """The color of each node that has a given, or the list of those that it may take."""
        lists = ((self.nodes[at], [*map(self._color, own)]) for at, own in self._handle.lists)
        return {node: colors[0] if len(colors) == 1 else colors for node, colors in lists}

    @property
    def rules(self) -> list[str]:
        """A puzzle's cages, lines, dots and other such rules, in words."""
        return self._handle.rules

    @property
    def constraints(self) -> int:
        """The number of constraints that were added to it."""
        return self._handle.constraint_count

    def __repr__(self) -> str:
        facts = {"k": self.k, "format": self.format}
        more = "".join(f", {name}={value!r}" for name, value in facts.items() if value is not None)
        counts = f"vertices={self.vertices}, edges={self.edges}"
        return f"{type(self).__name__}(name={self.name!r}, kind={self.kind!r}, {counts}{more})"

    def _stored(self) -> dict[str, Any]:
        return {**super()._stored(), "_handle": self._handle.store()}

    @classmethod
    def _of_stored(cls, values: dict[str, Any]) -> Record:
        handle, k = _native.restore(values["_handle"]), values["k"]
        return cls(**{**values, "_handle": handle if k is None else handle.with_colors(k)})

    def _posed(self, k: int | None, given: Mapping[Any, Any] | None) -> Problem:
        """The same with `k` colors and these further givens."""
        handle = self._handle
        if k is None or k == self.k:
            k = self.k
        elif self.symbols:
            raise ValueError(f"the puzzle has {self.k} colors; drop k={k}")
        else:
            handle = handle.with_colors(k)
        if given is not None:
            lists = [
                (self._vertex("given", node), [self._index("given", it) for it in several(colors)])
                for node, colors in given.items()
                if colors is not None
            ]
            if k is not None and any(color >= k for _, colors in lists for color in colors):
                warn(f"given names a color beyond the last: with k={k} they are 0 to {k - 1}")
            handle = handle.restricted(lists)
        return self if handle is self._handle else replace(self, _handle=handle, k=k)

    def _need_k(self) -> Problem:
        if self.k is None:
            raise ValueError(
                "a graph needs a number of colors: give k (chromatic finds the fewest)"
            )
        return self

    def _named(self, color_count: int = 0) -> _native.Problem:
        """Its handle with a name for each node, and for so many colors, for files and pictures."""
        names = [] if self.symbols or self._handle.is_derived else self._names()
        colors = [] if self.symbols else list(map(str, range(color_count)))
        return self._handle.named(self.name, names, colors)

    def _names(self) -> list[str]:
        """A different name for each node."""
        # A lone surrogate, as in some file names, is no text that the library could take.
        names = [str(node).encode(errors="backslashreplace").decode() for node in self.nodes]
        if len(set(names)) < len(names):
            names = list(map(repr, self.nodes))
        if len(set(names)) < len(names):
            names = [f"{name} #{vertex}" for vertex, name in enumerate(names)]
        return names

    @cached_property
    def _vertices(self) -> dict[Hashable, int]:
        return {node: vertex for vertex, node in enumerate(self.nodes)}

    def _vertex(self, keyword: str, node: Hashable) -> int:
        if node not in self._vertices and isinstance(node, tuple) and self._handle.is_derived:
            # An edge may be named from its other end.
            turned = node[1::-1] + node[2:]
            node = turned if turned in self._vertices else node
        if node not in self._vertices:
            example = f", whose first is {self.nodes[0]!r}" if self.nodes else ""
            raise ValueError(f"{keyword} names {node!r}, which is not among the nodes{example}")
        return self._vertices[node]

    def _nodes_at(self, vertices: Iterable[int]) -> list[Any]:
        return [self.nodes[vertex] for vertex in vertices]

    def _index(self, keyword: str, color: object) -> int:
        """The library's index for the caller's `color`."""
        if not self.symbols:
            return whole(f"a color in {keyword}", color, most=_native.MAX_COLORS - 1)
        for index, symbol in enumerate(self.symbols):
            if color in (symbol, str(symbol)):
                return index
        raise ValueError(f"{keyword} has {color!r}, but the digits are {list(self.symbols)}")

    def _color(self, index: int) -> Any:
        return self.symbols[index] if self.symbols else index

    def _coloring(self, colors: list[int] | None) -> Coloring | None:
        if colors is None:
            return None
        own = map(self.symbols.__getitem__, colors) if self.symbols else colors
        return dict(zip(self.nodes, own, strict=True))

    def _grid(self, colors: list[int] | None) -> Grid | None:
        if colors is None or not self.symbols:
            return None
        digits = [self.symbols[color] for color in colors]
        if not self._has_several_grids:
            return rows_of(digits, len(self.symbols))
        gap = None if 0 in self.symbols else 0
        return [[gap if at is None else digits[at] for at in row] for row in self._handle.rows]

    @property
    def _has_several_grids(self) -> bool:
        return 0 < len(self.symbols) ** 2 < self.vertices


@dataclass(frozen=True, repr=False, eq=False)
class GeneratedPuzzle(Problem):
    """A puzzle with exactly one solution. Its `grid` has 0 for a blank, and `str` gives one line.

    `is_proved_minimal` says whether each given is proved to be needed.
    """

    grid: Grid = field(default_factory=list)
    solution: Grid = field(default_factory=list)
    is_proved_minimal: bool = False

    def __str__(self) -> str:
        gap = "" if len(self.grid) <= 9 else " "
        return gap.join(str(digit or ".") for row in self.grid for digit in row)

    def __repr__(self) -> str:
        return f"GeneratedPuzzle({str(self)!r})"


def rows_of(cells: list[Any], side: int) -> Grid:
    return [cells[start : start + side] for start in range(0, len(cells), side)]
