"""`clashes`: the best coloring where the colors are too few."""

from __future__ import annotations

import io
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, SupportsIndex

from . import _native
from ._graphs import is_from
from ._inputs import take
from ._keywords import LISTED, Keywords, Settings, Unpack, check_limit, split, switch
from ._pictures import Picture, picture_of
from ._problem import Kind, Problem
from ._results import Result, result_fields
from ._running import Search

_SECONDS = 10


@dataclass(frozen=True, repr=False, kw_only=True)
class Clashes(Result):
    """Bounds on the clashes. The status is "optimal", "bounded" or "uncolorable".

    `clashes` are the pairs of adjacent nodes that share a color in `coloring`, and `upper` is their
    number or weight. It is proved that no coloring has less than `lower`. For a file of groups or
    sets, `affected` maps each student who has a clash to the exams in it.
    """

    lower: float | None
    upper: float | None
    clashes: list[tuple[Any, Any]]
    affected: dict[str, list[Any]] | None = field(repr=False)

    def _draw(self, problem: Problem) -> Picture:
        if self.coloring is None or not self.clashes:
            return super()._draw(problem)
        return picture_of(problem, list(self.coloring.values()), {}, view="check")


def clashes(
    graph: Any,
    k: SupportsIndex | None = None,
    *,
    weighted: bool | Mapping[tuple[Any, Any], float] = False,
    **keywords: Unpack[Keywords],
) -> Clashes:
    """Color with `k` colors and the fewest clashes. Givens, constraints and limits still hold.

    With `weighted=True`, a clash counts as much as its edge weighs: in a file, in a graph of
    networkx, or in a list of `(u, v, weight)`. For any other form, `weighted` is a dict from edges
    to weights. An edge without a weight counts 1. The `timeout` is 10 seconds by default.

    `Keywords` lists the other keywords, such as `given`, `capacity` and `backend`.

    >>> import trichrome
    >>> shared = [("Art", "Biology", 9), ("Biology", "Chemistry", 2), ("Art", "Chemistry", 5)]
    >>> result = trichrome.clashes(shared, k=2, weighted=True)
    >>> result.status, result.upper, result.clashes
    ('optimal', 2, [('Biology', 'Chemistry')])
    """
    reading, search = split(keywords)
    check_limit("clashes", search)
    edges = weighted_edges(graph, weighted, reading)
    problem = take(graph, k, reading, Kind.GRAPH)._need_k()
    if problem.symbols:
        raise ValueError("this is a puzzle; explain finds the fewest givens to drop")
    weights = None if edges is None else weights_of(problem, edges)

    def finish(data: _native.ClashData) -> Clashes:
        nodes, affected = problem.nodes, data["affected"]
        return Clashes(
            **result_fields(problem, data),
            lower=None if data["status"] == "uncolorable" else plain_number(data["lower"]),
            upper=None if data["upper"] is None else plain_number(data["upper"]),
            clashes=[(nodes[u], nodes[v]) for u, v in data["pairs"]],
            affected=None
            if affected is None
            else {name: problem._nodes_at(exams) for name, exams in affected},
        )

    running = Search({"timeout": _SECONDS, **search})
    return running.run(lambda it: _native.clashes(problem._handle, weights, it), finish)


def weighted_edges(graph: Any, weighted: Any, reading: Settings) -> list[tuple[Any, ...]] | None:
    """The edges with their weights, which `reading` may yet fill in. A file keeps its own."""
    if isinstance(weighted, Mapping):
        return [(*edge[:2], weight) for edge, weight in weighted.items()]
    if not switch("weighted", weighted):
        return None
    if reading.get("of", "vertices") != "vertices" or reading.get("distance", 1) > 1:
        raise ValueError("weighted=True goes with neither of nor distance")
    if isinstance(graph, str | os.PathLike | io.TextIOBase):
        reading["weighted"] = True
        return None
    if is_from("networkx", "Graph", graph):
        return list(graph.edges(data="weight", default=1))
    if isinstance(graph, list | tuple) and any(len(edge) == 3 for edge in graph):
        edges: list[tuple[Any, ...]] = reading.setdefault(LISTED, [])
        return edges
    raise ValueError("this graph has no weights to read; give weighted a dict of them")


def weights_of(problem: Problem, edges: list[tuple[Any, ...]]) -> list[tuple[int, int, float]]:
    weights = []
    for u, v, *rest in edges:
        weight = (
            rest[0].get("weight", 1) if rest and isinstance(rest[0], dict) else (rest or [1])[0]
        )
        if u != v or problem.loops:
            ends = problem._vertex("weighted", u), problem._vertex("weighted", v)
            weights.append((*ends, float(weight)))
    return weights


def plain_number(value: float) -> float:
    return int(value) if value.is_integer() else value
