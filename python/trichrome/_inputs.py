"""Takes in a graph or a puzzle in whatever form the caller has it."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import ItemsView, Iterable, Mapping
from dataclasses import replace
from typing import Any, SupportsIndex

from . import _edges, _files, _graphs, _native, _tables, _variants
from ._constraints import constrained
from ._derived import derived
from ._keywords import (
    LISTED,
    ProblemKeywords,
    Settings,
    Unpack,
    refuse_unused,
    source,
    split,
    whole,
)
from ._limits import LIMITS, limited
from ._problem import Kind, Problem
from ._running import warn


def inspect(
    problem: Any, k: SupportsIndex | None = None, **keywords: Unpack[ProblemKeywords]
) -> Problem:
    """Take in a graph or a puzzle, and solve nothing. Every function takes these forms too.

    A graph is one of networkx, rustworkx or igraph; a dict of neighbors; a list or an array of
    pairs; a data frame of edges; an adjacency matrix, dense or sparse; or the path or the text of
    a file. Its nodes are its own. For rustworkx, igraph and a matrix they are the indices.

    Direction and weights are ignored, and so are repeated edges unless edges are colored. An
    isolated node gets a color. A loop leaves no coloring, unless `loops="drop"`. The diagonal of a
    matrix is ignored, unless `loops="keep"`.

    A puzzle is a string, nested lists or an array with 0 or None for a blank, or a path. A variant
    is a path, a link of f-puzzles, a string in ISS's notation, a game ID, or a dict in trichrome's
    own JSON form.

    >>> import trichrome
    >>> cage = {"rule": "cage", "cells": "r1c1 r1c2", "sum": 3}
    >>> trichrome.inspect({"size": 4, "rules": [cage]}).rules
    ['the cage of 3 at r1c1 r1c2']
    >>> trichrome.inspect({"a": ["b", "c"], "d": []})
    Problem(name='graph', kind='graph', vertices=4, edges=2)
    >>> trichrome.inspect("from,to\\nAnn,Bo\\nBo,Cy\\n").nodes
    ['Ann', 'Bo', 'Cy']
    """
    reading, search = split(keywords)
    refuse_unused(search, "inspect")
    return take(problem, k, reading, Kind.EITHER)


def read_all(
    problems: Any, k: SupportsIndex | None = None, **keywords: Unpack[ProblemKeywords]
) -> list[Problem]:
    """Take in each problem of a file, of a list, or of a dict from their names to them.

    >>> import trichrome
    >>> [puzzle.name for puzzle in trichrome.read_all(".....3..1.2....4\\n1....2....3....4\\n")]
    ['text:1', 'text:2']
    """
    reading, search = split(keywords)
    refuse_unused(search, "read_all")
    return take_all(problems, k, reading, Kind.EITHER)


def take(
    data: Any, k: SupportsIndex | None, reading: Settings, wanted: Kind = Kind.PUZZLE
) -> Problem:
    """The one problem in `data`. Without `k`, the question is about the `wanted` kind."""
    problem, *others = _take_some(data, 2, k, reading, wanted)
    if others:
        raise ValueError(
            f"{others[0].name} is a second problem, where one is expected; "
            "answer_all and read_all take several"
        )
    return problem


def take_all(
    data: Any, k: SupportsIndex | None, reading: Settings, wanted: Kind = Kind.PUZZLE
) -> list[Problem]:
    """All problems in a file, or in each item of a list or a dict."""

    if _variants.is_puzzle_dict(data):
        return [take(data, k, reading, wanted)]
    if isinstance(data, Mapping):
        named = ((str(name), take(item, k, reading, wanted)) for name, item in data.items())
        return [replace(problem, name=name) for name, problem in named]
    is_one = _graphs.is_from("networkx", "Graph", data) or _graphs.is_from(
        "pandas", "DataFrame", data
    )
    if is_one or isinstance(data, str | io.IOBase) or not isinstance(data, Iterable):
        return _take_some(data, sys.maxsize, k, reading, wanted)
    problems = []
    for index, item in enumerate(data):
        try:
            problems += _take_some(item, sys.maxsize, k, reading, wanted)
        except (ValueError, TypeError) as error:
            if type(error) in (ValueError, TypeError):
                error.args = (f"item {index} of the list of problems: {error}",)
            raise
    return problems


def _take_some(
    data: Any, most: int, k: SupportsIndex | None, reading: Settings, wanted: Kind
) -> list[Problem]:
    if k is not None:
        k = whole("k", k, most=_native.MAX_COLORS)
    reading = dict(reading)
    given, constraints = reading.pop("given", None), reading.pop("constraints", None)
    limits = {keyword: reading.pop(keyword) for keyword in LIMITS if keyword in reading}
    wanted = Kind.GRAPH if limits else wanted
    if isinstance(data, io.TextIOBase):
        found = _files.read({"text": data.read()}, most, wanted, k, reading)
    elif isinstance(data, str | os.PathLike):
        found = _files.read(source(data), most, wanted, k, reading)
    else:
        found = [_convert_and_derive(data, wanted if k is None else Kind.GRAPH, reading)]
    for problem in found:
        is_new_graph = problem is not data and not problem.symbols
        if "loops" not in reading and is_new_graph and (loops := problem._handle.loops):
            warn(
                f"the node {problem.nodes[loops[0]]!r} has a loop, so there is no coloring; "
                'give loops="drop" to ignore loops'
            )
    posed = [(limited(it, limits) if limits else it)._posed(k, given) for it in found]
    return posed if constraints is None else [constrained(it, constraints) for it in posed]


def _convert_and_derive(data: Any, wanted: Kind, reading: Settings) -> Problem:
    of, distance = reading.pop("of", "vertices"), reading.pop("distance", 1)
    if of in ("columns", "rows"):
        refuse_unused([*reading, *["distance"] * (distance > 1)], f"the {of} of a matrix")
        return _graphs.of_pattern(data, of)
    if (of, distance) == ("vertices", 1):
        return _convert(data, wanted, reading)
    listed = [] if isinstance(data, Problem) else reading.setdefault(LISTED, [])
    problem = _convert(data, Kind.GRAPH, reading)
    return derived(problem, data, listed, of, distance)._posed(problem.k, None)


def _convert(data: Any, wanted: Kind, reading: Settings) -> Problem:
    if isinstance(data, Problem):
        refuse_unused(reading, "a Problem, which has been read already")
        return data
    if _variants.is_puzzle_dict(data):
        return _variants.of_dict(data, reading)
    if problem := _graphs.of_library_graph(data, reading):
        return problem
    if (sparse := sys.modules.get("scipy.sparse")) and sparse.issparse(data):
        return _graphs.of_sparse(data, reading)
    # These views of edges may have a key or a weight after the two ends.
    if (
        type(data).__module__.startswith(("networkx", "rustworkx"))
        and "Edge" in type(data).__name__
    ):
        return _edges.of_pairs((edge[:2] for edge in data), reading)
    if isinstance(data, Mapping) or _holds_neighbors(data):
        return _edges.of_dict(dict(data), reading)
    if _graphs.is_from("numpy", "ndarray", data):
        return _tables.of_array(data, wanted, reading)
    if _graphs.is_from("pandas", "DataFrame", data):
        return _tables.of_frame(data, wanted, reading)
    if not isinstance(data, Iterable) or isinstance(data, bytes | bytearray):
        raise TypeError(f"{type(data).__name__} is no graph and no puzzle; see trichrome.inspect")
    return _tables.of_list(list(data), wanted, reading)


def _holds_neighbors(data: Any) -> bool:
    """Whether `data` is the items of a dict, or a labeled series, with collections as values."""
    if _graphs.is_from("pandas", "Series", data) and data.index.tolist() != list(range(len(data))):
        data = data.to_dict().items()
    return isinstance(data, ItemsView) and any(
        isinstance(value, list | set | dict | tuple) and not isinstance(key, tuple)
        for key, value in data
    )
