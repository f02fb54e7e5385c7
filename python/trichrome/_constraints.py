"""The three kinds of constraint, on the caller's own nodes and colors."""

from __future__ import annotations

import os
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

from . import _native
from ._keywords import source, whole, wrong_type
from ._problem import Problem
from ._record import Record

# The library limits the weights of a sum further, and says so.
_MOST = 2**63 - 1


@dataclass(frozen=True, repr=False)
class Relation(Record):
    """The colors of the nodes `first` and `second` are one of the `allowed` pairs.

    >>> import trichrome
    >>> earlier = trichrome.Relation("a", "c", [(0, 1), (0, 2), (1, 2)])
    >>> trichrome.count([("a", "b"), ("b", "c")], k=3, constraints=[earlier]).count
    3
    """

    first: Hashable
    second: Hashable
    allowed: Iterable[tuple[Any, Any]]

    def __post_init__(self) -> None:
        object.__setattr__(self, "allowed", _pairs("allowed", "two colors", self.allowed))

    def _handle(self, problem: Problem, name: str) -> _native.Constraint:
        first, second = (problem._vertex(name, node) for node in (self.first, self.second))
        pairs = [(problem._index(name, a), problem._index(name, b)) for a, b in self.allowed]
        return _native.Constraint.relation(first, second, pairs)


@dataclass(frozen=True, repr=False)
class Linear(Record):
    """A sum is at least `min` and at most `max`, of which one may be left out.

    `weights` maps a node and a color to the integer that is added if the node has that color.

    >>> import trichrome
    >>> one_at_most = trichrome.Linear({(node, 0): 1 for node in "abc"}, max=1)
    >>> trichrome.solve([("a", "b"), ("b", "c")], k=2, constraints=[one_at_most]).coloring
    {'a': 1, 'b': 0, 'c': 1}
    """

    weights: Mapping[tuple[Any, Any], int]
    min: int | None = None
    max: int | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "weights", _by_pair("weights", "a node and a color", self.weights))
        if self.min is None and self.max is None:
            raise ValueError("a Linear needs a min or a max")

    def _handle(self, problem: Problem, name: str) -> _native.Constraint:
        def integer(what: str, value: int | None, default: int | None = None) -> int:
            return whole(f"{what} of {name}", default if value is None else value, -_MOST, _MOST)

        terms = [
            (problem._vertex(name, node), problem._index(name, color), integer("a weight", weight))
            for (node, color), weight in self.weights.items()
        ]
        least, most = integer("the min", self.min, -_MOST), integer("the max", self.max, _MOST)
        return _native.Constraint.linear(terms, least, most)


@dataclass(frozen=True, repr=False)
class Automaton(Record):
    """The colors of `nodes`, read in order, lead from the state `start` to one in `accept`.

    `transitions` maps a state and a color to the next state. Where it has none, the colors are
    rejected. A state is any hashable.

    >>> import trichrome
    >>> moves = {("day", 0): "day", ("day", 1): "night", ("night", 1): "night"}
    >>> no_way_back = trichrome.Automaton("abc", "day", moves, accept=["day", "night"])
    >>> trichrome.count({"a": [], "b": [], "c": []}, k=2, constraints=[no_way_back]).count
    4
    """

    nodes: Iterable[Any]
    start: Hashable
    transitions: Mapping[tuple[Any, Any], Hashable]
    accept: Iterable[Hashable]

    def __post_init__(self) -> None:
        if isinstance(self.nodes, set | frozenset) or not isinstance(self.nodes, Iterable):
            raise wrong_type("nodes", "a list of nodes in order", self.nodes)
        if isinstance(self.accept, str) or not isinstance(self.accept, Iterable):
            raise wrong_type("accept", "a list of states", self.accept)
        transitions = _by_pair("transitions", "a state and a color", self.transitions)
        object.__setattr__(self, "transitions", transitions)
        object.__setattr__(self, "nodes", list(self.nodes))
        object.__setattr__(self, "accept", list(self.accept))
        known = {*(state for state, _ in transitions), *transitions.values()}
        for state in (self.start, *self.accept):
            if state not in known:
                raise ValueError(f"the state {state!r} is in no transition")

    def _handle(self, problem: Problem, name: str) -> _native.Constraint:
        numbers = {self.start: 0}

        def number(state: Hashable) -> int:
            return numbers.setdefault(state, len(numbers))

        transitions = {
            (number(state), problem._index(name, color)): number(after)
            for (state, color), after in self.transitions.items()
        }
        vertices = [problem._vertex(name, node) for node in self.nodes]
        return _native.Constraint.automaton(vertices, transitions, set(map(number, self.accept)))


Constraint: TypeAlias = Relation | Linear | Automaton


def _pairs(keyword: str, parts: str, pairs: Iterable[Any]) -> list[tuple[Any, Any]]:
    if not isinstance(pairs, Iterable):
        raise wrong_type(keyword, f"pairs of {parts}", pairs)
    found = []
    for pair in pairs:
        if isinstance(pair, str | set | frozenset) or not (
            isinstance(pair, Collection) and len(pair) == 2
        ):
            raise ValueError(f"{keyword} has {pair!r}, which is not a pair of {parts}")
        first, second = pair
        found.append((first, second))
    return found


def _by_pair(keyword: str, parts: str, table: Any) -> dict[tuple[Any, Any], Any]:
    if not hasattr(table, "items"):
        raise wrong_type(keyword, f"a dict whose keys are {parts}", table)
    copy = dict(table.items())
    _pairs(keyword, parts, copy)
    return copy


def constrained(problem: Problem, constraints: Sequence[Any] | str | os.PathLike[str]) -> Problem:
    """The same `problem` with these further `constraints`, or with those in a file."""
    if isinstance(constraints, str | os.PathLike):
        handle = problem._named().constrained_by(source(constraints))
        if problem.k is not None:
            handle = handle.with_colors(problem.k)
        return replace(problem, _handle=handle)
    handles = []
    for index, constraint in enumerate(constraints):
        name = f"constraints[{index}]"
        if not isinstance(constraint, Constraint):
            raise wrong_type(name, "a Relation, a Linear or an Automaton", constraint)
        handles.append(constraint._handle(problem, name))
    return replace(problem, _handle=problem._handle.constrained(handles))
