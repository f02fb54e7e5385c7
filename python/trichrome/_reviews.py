"""`check`, `explain` and `verify`, which each look into a claim or a flaw."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from typing import Any, Literal, SupportsIndex

from . import _native
from ._inputs import take
from ._keywords import (
    Keywords,
    Path,
    ProblemKeywords,
    Unpack,
    refuse_unused,
    source,
    split,
)
from ._pictures import Picture, picture_of
from ._problem import Coloring, Kind, Problem
from ._record import UNLESS_EMPTY, Record
from ._results import Result, result_fields
from ._running import Search
from ._solutions import indices_of

# The picture of an explanation needs a search of its own, which may take this long.
_PICTURE_SECONDS = 5


@dataclass(frozen=True, repr=False, kw_only=True)
class Conflict(Record):
    """One thing that is wrong with a solution, at these `nodes`.

    The `kind` is "same-color", "not-allowed", "uncolored" or "wrong-size"; or "rule", with a
    puzzle's `rule` in words; or "constraint", with the index of the `constraint` in `constraints`.
    """

    kind: str
    nodes: list[Any]
    color: Any
    rule: str | None = None
    constraint: int | None = None


@dataclass(frozen=True, repr=False, kw_only=True)
class Check(Record):
    """The `status` is "valid", or "invalid" with all `conflicts`. It is true if it is valid."""

    status: Literal["valid", "invalid"]
    conflicts: list[Conflict]

    def __bool__(self) -> bool:
        return self.status == "valid"


def check(
    problem: Any, solution: Any, k: SupportsIndex | None = None, **keywords: Unpack[ProblemKeywords]
) -> Check:
    """Is this coloring or answer key right? Without `k`, it may use any number of colors.

    The `solution` is a dict from nodes to colors, the colors in the order of the nodes, the rows of
    a grid, a result, or the path or the text of a file. A file counts colors from 1, as the command
    does.

    >>> import trichrome
    >>> trichrome.check([("a", "b"), ("b", "c")], {"a": 0, "b": 1, "c": 1})
    Check(status='invalid', conflicts=[Conflict(kind='same-color', nodes=['b', 'c'], color=1)])
    """
    reading, search = split(keywords)
    refuse_unused(search, "check")
    posed = take(problem, k, reading, Kind.EITHER)
    if isinstance(solution, str | os.PathLike):
        found = _native.check_key(posed._named(), source(solution))
    else:
        found = _native.check(posed._handle, indices_of(posed, "solution", solution))
    conflicts = [
        Conflict(
            kind=data["kind"],
            nodes=posed._nodes_at(data["vertices"]),
            color=None if data["color"] is None else posed._color(data["color"]),
            rule=data["rule"],
            constraint=data["constraint"],
        )
        for data in found
    ]
    return Check(status="invalid" if conflicts else "valid", conflicts=conflicts)


@dataclass(frozen=True, repr=False, kw_only=True)
class Explanation(Result):
    """What lies behind the status of `unique`. The fields of the other statuses are None.

    - "none": the nodes of `core` rule out a solution, and `core_kind` says whether by their
      "givens", by their givens together with "rules", or as a "clique" or a "subgraph". Without the
      givens of the nodes in `repair`, there is the solution `repaired`.
    - "multiple": `values` has the colors of each node that varies. The givens in `add` would leave
      only the solution in `coloring`.
    - "unique": each given of the nodes in `spare` could be dropped, one at a time.

    Rules and constraints belong to these sets too. `core_rules`, `repair_rules` and `spare_rules`
    have a puzzle's rules in words. `core_constraints`, `repair_constraints` and `spare_constraints`
    have indices in `constraints`.

    Unless it `is_complete`, all this holds, but the sets may not be minimal or whole.
    """

    core_kind: str | None
    core: list[Any] | None
    repair: list[Any] | None
    repaired: Any = field(repr=False)
    values: dict[Any, list[Any]] | None = field(repr=False)
    add: Coloring | None
    spare: list[Any] | None
    is_complete: bool = field(repr=False)
    core_rules: list[str] | None = field(default=None, metadata=UNLESS_EMPTY)
    core_constraints: list[int] | None = field(default=None, metadata=UNLESS_EMPTY)
    repair_rules: list[str] | None = field(default=None, metadata=UNLESS_EMPTY)
    repair_constraints: list[int] | None = field(default=None, metadata=UNLESS_EMPTY)
    spare_rules: list[str] | None = field(default=None, metadata=UNLESS_EMPTY)
    spare_constraints: list[int] | None = field(default=None, metadata=UNLESS_EMPTY)

    def _draw(self, problem: Problem) -> Picture:
        search = {"timeout": _PICTURE_SECONDS, "threads": 1}
        return picture_of(problem, None, search, view="explain")


def explain(
    problem: Any, k: SupportsIndex | None = None, **keywords: Unpack[Keywords]
) -> Explanation:
    """Why is there no solution, why are there several, or which givens and rules are spare?

    >>> import trichrome
    >>> trichrome.explain([(0, 1), (1, 2), (2, 0), (2, 3)], k=2)
    Explanation(status='none', core_kind='clique', core=[0, 1, 2])
    >>> trichrome.explain(".Cage~18~R1C1~R1C2.Thermo~R5C5~R5C6").core_rules
    ['the cage of 18 at r1c1 r1c2']
    """
    reading, search = split(keywords)
    posed = take(problem, k, reading)._need_k()

    def nodes(vertices: list[int] | None) -> list[Any] | None:
        return None if vertices is None else posed._nodes_at(vertices)

    def finish(found: tuple[_native.AnswerData, _native.DiagnosisData]) -> Explanation:
        shared, data = result_fields(posed, found[0]), found[1]
        values = {posed.nodes[at]: [*map(posed._color, own)] for at, own in data["values"] or ()}
        add = {node: shared["coloring"][node] for node in nodes(data["add"]) or ()}
        return Explanation(
            **shared,
            core_kind=data["core_kind"],
            core=nodes(data["core"]),
            repair=nodes(data["repair"]),
            repaired=posed._grid(data["repaired"]) or posed._coloring(data["repaired"]),
            values=None if data["values"] is None else values,
            add=None if data["add"] is None else add,
            spare=nodes(data["spare"]),
            is_complete=data["is_complete"],
            **_rule_fields("core", data["core_rules"]),
            **_rule_fields("repair", data["repair_rules"]),
            **_rule_fields("spare", data["spare_rules"]),
        )

    return Search(search).run(lambda options: _native.explain(posed._handle, options), finish)


def _rule_fields(part: str, found: tuple[list[str], list[int]] | None) -> dict[str, Any]:
    return {} if found is None else {f"{part}_rules": found[0], f"{part}_constraints": found[1]}


@dataclass(frozen=True, repr=False, kw_only=True)
class Verification(Record):
    """The `status` is "verified", "rejected" or "unknown". It is true only if it is verified.

    `claim` is the status that the certificate claims, with any bounds `lower` and `upper`. `reason`
    says why it is not verified.
    """

    status: Literal["verified", "rejected", "unknown"]
    claim: str
    lower: int | None
    upper: int | None
    reason: str | None

    def __bool__(self) -> bool:
        return self.status == "verified"


def verify(
    certificate: Path,
    problem: Any = None,
    k: SupportsIndex | None = None,
    *,
    timeout: float | None = None,
    **keywords: Unpack[ProblemKeywords],
) -> Verification:
    """Check the certificate in a folder, with no solver. With a `problem`, it must be about that.

    >>> import tempfile, trichrome
    >>> pentagon = [(0, 1), (1, 2), (2, 3), (3, 4), (4, 0)]
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     result = trichrome.chromatic(pentagon, certificate=folder)
    ...     trichrome.verify(folder, pentagon)
    Verification(status='verified', claim='optimal', lower=3, upper=3)
    """
    reading, search = split({**keywords, "timeout": timeout})
    refuse_unused(search.keys() - {"timeout"}, "verify")
    if problem is None:
        refuse_unused(reading if k is None else ["k"], "a certificate without a problem")
    about = None if problem is None else take(problem, k, reading, Kind.EITHER)._named()
    return Search(search).run(
        lambda options: _native.verify(certificate, about, options),
        lambda data: Verification(**data),
    )
