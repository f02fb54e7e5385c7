"""Problems from dicts of neighbors and from pairs.

Since any hashable is a node, almost any dict or list could be read as some graph. So the forms
that people more likely mean otherwise are refused, and odd nodes get a warning.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from numbers import Real
from typing import Any

from . import _native
from ._keywords import LISTED, Settings, drops_loops
from ._problem import Problem
from ._running import warn

USUAL_COLUMNS = [("source", "target"), ("from", "to"), ("src", "dst")]
_HEADINGS = {"v", "e", "nodes", "vertices", *(name for pair in USUAL_COLUMNS for name in pair)}


def of_pairs(pairs: Iterable[Any], reading: Settings) -> Problem:
    if LISTED in reading:
        reading[LISTED] += map(tuple, pairs)
        pairs = [edge[:2] if len(edge) == 3 else edge for edge in reading[LISTED]]
    handle, nodes = _native.of_pairs((), pairs, drops_loops(reading))
    kinds = set(map(type, nodes))
    if kinds != {int}:
        if any(node is None or (isinstance(node, float) and math.isnan(node)) for node in nodes):
            raise ValueError("an edge has None or NaN in place of a node")
        if tuple(str(node).lower() for node in nodes[:2]) in USUAL_COLUMNS:
            raise ValueError(f"the first pair, {nodes[:2]}, is a header; leave it out")
    if str in kinds:
        _warn_of_odd_names(nodes)
    return Problem("graph", handle, nodes)


def of_pair_list(pairs: list[Any], reading: Settings) -> Problem:
    if pairs and getattr(pairs[0], "_fields", ())[:1] == ("Index",):
        raise ValueError("these rows start with the frame's index; pass the data frame itself")
    problem = of_pairs(pairs, reading)
    if len(pairs) == problem.vertices > 3 and _are_neighbors_of_indices(pairs):
        raise ValueError(
            "these may be edges, or the two neighbors of each index; "
            "give edges as tuples, and neighbors as dict(enumerate(lists))"
        )
    return problem


def _are_neighbors_of_indices(rows: list[Any]) -> bool:
    return all(
        isinstance(row, list)
        and all(it != index and it in range(len(rows)) and index in rows[int(it)] for it in row)
        for index, row in enumerate(rows)
    )


def _warn_of_odd_names(nodes: Sequence[Any]) -> None:
    names = {node for node in nodes if isinstance(node, str)}
    for node in nodes:
        if not isinstance(node, str) and str(node) in names:
            return warn(f"{node!r} and {str(node)!r} are two different nodes")
        if isinstance(node, str) and ("," in node or ";" in node):
            parts = (part.strip() for part in node.replace(";", ",").split(","))
            if not names.isdisjoint(parts):
                return warn(f"{node!r} is taken as one node, though it looks like a list of them")


def of_dict(neighbors: Mapping[Any, Any], reading: Settings) -> Problem:
    lists = list(neighbors.values())
    names = {str(key).lower() for key in neighbors} if len(lists) <= 6 else set()
    has_headings = len(names & _HEADINGS) > 1 or names & {"edges", "links"}
    if has_headings and not _lists_a_key(neighbors):
        raise _not_neighbors(f"has the keys {list(neighbors)}", "pass its edges as a list of pairs")
    handle, nodes = _native.of_neighbors(neighbors, neighbors.items(), drops_loops(reading))
    if len(lists) > 2 and all(_is_matrix_row(own, len(lists)) for own in lists):
        raise _not_neighbors("has the rows of a matrix", "pass it as a data frame")
    for own in lists:
        weights = own.values() if type(own) is dict else ()
        if any(isinstance(it, Real) and not (it and math.isfinite(it)) for it in weights):
            raise _not_neighbors("has weights of 0, NaN or infinity", "leave out what is no edge")
    if others := nodes[len(lists) :]:
        _check_other_nodes(neighbors, others)
    if not _lists_a_key(neighbors):
        if lists and all(isinstance(own, dict) for own in lists) and _are_pairs(neighbors):
            raise _not_neighbors("has edges as its keys", "pass list(edges)")
        if sum(map(bool, map(_as_list, lists))) > 1:
            warn("no neighbor in the dict is one of its keys, so it is read as a bipartite graph")
    return Problem("graph", handle, nodes)


def _check_other_nodes(neighbors: Mapping[Any, Any], others: Sequence[Any]) -> None:
    """Refuse neighbors that are no keys, where they seem to stand for keys."""
    keys = {str(key): key for key in neighbors}
    for node in others:
        if isinstance(node, tuple) and node and node[0] in neighbors:
            raise _not_neighbors(f"has {node!r}, a node with a weight", "list the nodes alone")
        if str(node) in keys:
            found = f"has the key {keys[str(node)]!r} and the neighbor {node!r}"
            raise _not_neighbors(found, "give both the same type")


def _not_neighbors(found: str, advice: str) -> ValueError:
    return ValueError(f"a dict maps each node to its neighbors, but this {found}; {advice}")


def _as_list(value: object) -> list[Any]:
    return list(value) if isinstance(value, Iterable) else []


def _lists_a_key(neighbors: Mapping[Any, Any]) -> bool:
    listed = (node for own in neighbors.values() for node in _as_list(own))
    return any(not isinstance(node, list | dict) and node in neighbors for node in listed)


def _are_pairs(keys: Iterable[Any]) -> bool:
    return all(isinstance(key, tuple) and len(key) == 2 for key in keys)


def _is_matrix_row(row: Any, side: int) -> bool:
    return hasattr(row, "__len__") and len(row) == side and all(it in (0, 1) for it in row)
