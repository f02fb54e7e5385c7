"""Takes in a graph or a puzzle in whatever form the caller has it."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable, Mapping
from collections.abc import Set as AbstractSet
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from . import _files, _graphs, _native, _tables
from ._keywords import Keywords, Settings, refuse_unused, source, split, whole
from ._problem import Problem
from ._running import warn

if TYPE_CHECKING:
    from typing_extensions import Unpack


def inspect(problem: Any, k: int | None = None, **keywords: Unpack[Keywords]) -> Problem:
    """Take in a graph or a puzzle, and solve nothing. Every function takes these forms too.

    A graph is one of networkx, rustworkx or igraph; a dict of neighbors; a list or an array of
    pairs; a data frame of edges; an adjacency matrix, dense or sparse; or the path or the text of
    a file. Its nodes are its own. For rustworkx, igraph and a matrix they are the indices.

    Direction, weights and repeated edges are ignored, and an isolated node gets a color. A loop
    leaves no coloring, unless `loops="drop"`. The diagonal of a matrix is ignored, unless
    `loops="keep"`.

    A puzzle is a string, nested lists or an array with 0 or None for a blank, or a path.

    >>> import trichrome
    >>> trichrome.inspect({"a": ["b", "c"], "d": []})
    Problem(name='graph', kind='graph', vertices=4, edges=2)
    >>> trichrome.inspect("from,to\\nAnn,Bo\\nBo,Cy\\n").nodes
    ['Ann', 'Bo', 'Cy']
    """
    reading, search = split(keywords)
    refuse_unused(search, "inspect")
    return take(problem, k, reading, wants_graph=None)


def read_all(problems: Any, k: int | None = None, **keywords: Unpack[Keywords]) -> list[Problem]:
    """Take in each problem of a file, of a list, or of a dict from their names to them.

    >>> import trichrome
    >>> [puzzle.name for puzzle in trichrome.read_all(".....3..1.2....4\\n1....2....3....4\\n")]
    ['text:1', 'text:2']
    """
    reading, search = split(keywords)
    refuse_unused(search, "read_all")
    return take_all(problems, k, reading, wants_graph=None)


def take(data: Any, k: int | None, reading: Settings, wants_graph: bool | None = False) -> Problem:
    """The one problem in `data`. `wants_graph` says which kind the question is about without k."""
    problem, *others = _take_some(data, 2, k, reading, wants_graph)
    if others:
        raise ValueError(
            f"{others[0].name} is a second problem, where one is expected; "
            "answer_all and read_all take several"
        )
    return problem


def take_all(
    data: Any, k: int | None, reading: Settings, wants_graph: bool | None = False
) -> list[Problem]:
    """All problems in a file, or in each item of a list or a dict."""

    def some(item: Any) -> list[Problem]:
        return _take_some(item, sys.maxsize, k, reading, wants_graph)

    if isinstance(data, Mapping):
        named = ((str(name), take(item, k, reading, wants_graph)) for name, item in data.items())
        return [replace(problem, name=name) for name, problem in named]
    if (
        isinstance(data, str)
        or not isinstance(data, Iterable)
        or _graphs.is_from("networkx", "Graph", data)
    ):
        return some(data)
    return [problem for item in data for problem in some(item)]


def _take_some(
    data: Any, most: int, k: int | None, reading: Settings, wants_graph: bool | None
) -> list[Problem]:
    if k is not None:
        k = whole("k", k, most=_native.MAX_COLORS)
    given = reading.get("given")
    if given is not None:
        reading = {keyword: value for keyword, value in reading.items() if keyword != "given"}
    if isinstance(data, str | os.PathLike):
        found = _files.read(source(data), most, wants_graph, k, reading)
    else:
        found = [_convert(data, k is not None or wants_graph, reading)]
    for problem in found:
        if "loops" not in reading and problem is not data and (loops := problem.loops):
            warn(
                f"the node {loops[0]!r} has a loop, so there is no coloring; "
                'give loops="drop" to ignore loops'
            )
    return [problem._posed(k, given) for problem in found]


def _convert(data: Any, wants_graph: bool | None, reading: Settings) -> Problem:
    if isinstance(data, Problem):
        refuse_unused(reading, "a Problem, which has been read already")
        return data
    if problem := _graphs.of_library_graph(data, reading):
        return problem
    if (sparse := sys.modules.get("scipy.sparse")) and sparse.issparse(data):
        return _graphs.of_sparse(data, reading)
    # The edges of a networkx graph are both a mapping and a set.
    if isinstance(data, Mapping) and not isinstance(data, AbstractSet):
        return _graphs.of_dict(data, reading)
    if _graphs.is_from("numpy", "ndarray", data):
        return _tables.of_array(data, wants_graph, reading)
    if _graphs.is_from("pandas", "DataFrame", data):
        return _tables.of_frame(data, wants_graph, reading)
    if not isinstance(data, Iterable) or isinstance(data, bytes | bytearray):
        raise TypeError(f"{type(data).__name__} is no graph and no puzzle; see trichrome.inspect")
    return _tables.of_list(list(data), wants_graph, reading)
