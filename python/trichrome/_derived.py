"""Problems about the edges of a graph in memory, or about its nodes at a distance."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from ._graphs import is_from
from ._problem import Problem
from ._running import warn

Edge = tuple[Any, ...]


def derived(problem: Problem, data: Any, listed: list[Edge], of: str, distance: int) -> Problem:
    """The problem of coloring these elements `of` the graph in `data`, which gave `problem`."""
    if problem.symbols or problem._handle.is_derived or problem.given or problem.constraints:
        raise ValueError("of and distance need a graph that has no givens or constraints yet")
    edges = None if of == "vertices" else _own_edges(data, listed)
    if edges is not None and not problem.loops:
        edges = [edge for edge in edges if edge[0] != edge[1]]
    vertex = problem._vertices
    pairs = None if edges is None else [(vertex[edge[0]], vertex[edge[1]]) for edge in edges]
    handle, pairs = problem._handle.derived((of, distance), pairs, problem._names())
    if of == "vertices":
        return replace(problem, _handle=handle, k=None)
    if edges is None:
        edges = [(problem.nodes[u], problem.nodes[v]) for u, v in pairs]
    nodes = with_edges(problem.nodes if of == "total" else [], edges)
    return replace(problem, _handle=handle, nodes=nodes, k=None)


def _own_edges(data: Any, listed: list[Edge]) -> list[Edge] | None:
    """The edges as the caller has them, unless that is as a matrix or as neighbors."""
    if is_from("networkx", "Graph", data):
        return list(data.edges(keys=True) if data.is_multigraph() else data.edges)
    edges = [edge[:2] for edge in listed]
    counts = Counter(edges)
    is_library_graph = type(data).__module__.startswith(("rustworkx", "igraph"))
    if not is_library_graph and all(counts[v, u] == count for (u, v), count in counts.items()):
        # Every edge is listed in both directions, and the one that comes first stands for both.
        first = {frozenset(edge): edge for edge in reversed(edges)}
        edges = [edge for edge in edges if first[frozenset(edge)] == edge]
    elif not is_library_graph and len(set(map(frozenset, edges))) < len(edges):
        warn("some edges repeat the ends of earlier ones, and count as parallel edges")
    return edges or None


def with_edges(nodes: Sequence[Any], edges: Iterable[Edge]) -> list[Any]:
    """The `nodes` and then the `edges`, of which one that comes again gets a key from 1."""
    seen: Counter[Edge] = Counter()
    result = list(nodes)
    for edge in edges:
        result.append((*edge, seen[edge]) if seen[edge] else edge)
        seen[edge] += 1
    if nodes and len(set(result)) < len(result):
        raise ValueError("a node is the same tuple as an edge, so the two cannot both be colored")
    return result
