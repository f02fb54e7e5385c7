"""Limits on color classes: a capacity, and equal numbers of nodes."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from ._keywords import Settings, source, whole
from ._problem import Problem

LIMITS = ("capacity", "sizes", "equitable")


def limited(problem: Problem, limits: Settings) -> Problem:
    """The same with `limits`, which are some of the keywords in `LIMITS`."""
    if problem.symbols:
        raise ValueError("this is a puzzle, but capacity, sizes and equitable are for graphs")
    if "sizes" in limits and "capacity" not in limits:
        raise ValueError("sizes needs a capacity for the sizes to count against")
    sizes = _sizes(problem, limits["sizes"]) if "sizes" in limits else None
    handle = problem._handle.limited(limits.get("capacity"), sizes, limits.get("equitable", False))
    return replace(problem, _handle=handle)


def _sizes(problem: Problem, sizes: Any) -> list[int]:
    if not hasattr(sizes, "items"):
        return problem._named().sizes(None if sizes == "students" else source(sizes))
    by_vertex = {
        problem._vertex("sizes", node): whole(f"the size of {node!r}", size)
        for node, size in sizes.items()
    }
    for vertex, node in enumerate(problem.nodes):
        if vertex not in by_vertex:
            raise ValueError(f"sizes has no size for {node!r}")
    return [by_vertex[vertex] for vertex in range(problem.vertices)]
