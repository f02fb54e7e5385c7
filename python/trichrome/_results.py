"""The answers to the questions."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NoReturn, TypeAlias

from . import _native
from ._keywords import Path
from ._pictures import MAX_VERTICES, Picture, picture_of
from ._problem import Coloring, Grid, Problem
from ._record import Record, big_integer, short

Status: TypeAlias = Literal[
    "colorable",
    "uncolorable",
    "unique",
    "multiple",
    "none",
    "exact",
    "at-least",
    "optimal",
    "bounded",
    "unknown",
]


@dataclass(frozen=True, repr=False, kw_only=True)
class Result(Record):
    """A verdict, with any solution.

    `status` is the command line's word. `coloring` maps each node to its color from 0, or each cell
    of a puzzle to its digit, and `grid` has a puzzle's rows, with 0 between overlapping grids. Both
    are None if none was found.
    """

    status: Status
    coloring: Coloring | None = field(repr=False)
    grid: Grid | None = field(repr=False)
    seconds: float = field(repr=False, compare=False)
    # The problem is kept for the picture, unless it is too large to have one.
    _problem: Problem | None = field(repr=False, compare=False)

    @property
    def classes(self) -> list[list[Any]] | None:
        """The nodes of each color that is in use, in the order of the colors."""
        if self.coloring is None:
            return None
        classes: dict[Any, list[Any]] = {}
        for node, color in self.coloring.items():
            classes.setdefault(color, []).append(node)
        return [classes[color] for color in sorted(classes)]

    @cached_property
    def picture(self) -> Picture | None:
        """The solution, or else the givens. A graph of more than 500 nodes has no picture."""
        return None if self._problem is None else self._draw(self._problem)

    def _draw(self, problem: Problem) -> Picture:
        if self.coloring is None:
            return picture_of(problem, None, {}, view="givens")
        colors = [problem._index("coloring", self.coloring[node]) for node in problem.nodes]
        return picture_of(problem, colors, {})

    def __bool__(self) -> NoReturn:
        raise TypeError("a result may be yes, no or unknown, so compare its status")

    def __repr__(self) -> str:
        name, solution = ("grid", self.grid) if self.grid else ("coloring", self.coloring)
        return super().__repr__()[:-1] + (f", {name}={short(solution)})" if solution else ")")

    def _repr_html_(self) -> str | None:
        import base64
        import html

        if self.picture is None:
            return None
        # As an image, the picture's styles and ids cannot meet those of the notebook.
        image = base64.b64encode(self.picture.text.encode()).decode()
        summary = html.escape(Record.__repr__(self))
        return f'<pre>{summary}</pre><img alt="{summary}" src="data:image/svg+xml;base64,{image}">'


@dataclass(frozen=True, repr=False, kw_only=True)
class Answer(Result):
    """What `solve`, `unique`, `count` or `decode` found.

    `count` is the number of solutions for `count`, and otherwise None. `other` is a second solution
    if the status is "multiple", shaped as `grid` for a puzzle and as `coloring` for a graph.
    `meaning` is "labeled" or "up-to-renaming". `is_definite` is false if time ran out first.
    `certificate` is the folder of the evidence, if any was written. After `decode`, `checked` is
    false if the status rests on the solver's word.
    """

    count: int | None
    other: Any = field(repr=False)
    meaning: str = field(repr=False)
    backend: str = field(repr=False)
    is_definite: bool = field(repr=False)
    checked: bool | None = field(default=None, repr=False)
    certificate: Path | None = None


@dataclass(frozen=True, repr=False, kw_only=True)
class Chromatic(Result):
    """Bounds on the fewest colors. The status is "optimal", "bounded" or "uncolorable".

    It is proved that fewer than `lower` do not suffice, and `coloring` has the colors below
    `upper`. `lower_by` and `upper_by` name the techniques, and `evidence` says what `lower` rests
    on.
    """

    lower: int | None
    upper: int | None
    lower_by: str = field(repr=False)
    upper_by: str | None = field(repr=False)
    evidence: str = field(repr=False)
    certificate: Path | None = None


@dataclass(frozen=True, repr=False, kw_only=True)
class Run(Record):
    """One backend's part in a crosscheck. It has a `status`, or else an `error`."""

    backend: str
    status: str | None
    count: int | None
    seconds: float = field(repr=False, compare=False)
    error: str | None


@dataclass(frozen=True, repr=False, kw_only=True)
class Crosscheck(Answer):
    """The strongest answer of several backends. They `agree` unless one failed or they conflict."""

    agree: bool
    runs: list[Run] = field(repr=False)


def result_fields(
    problem: Problem,
    data: _native.AnswerData | _native.BoundsData | _native.ClashData | _native.MinimumData,
) -> dict[str, Any]:
    is_drawable = problem.symbols or problem._handle.drawn_count <= MAX_VERTICES
    return {
        "status": data["status"],
        "coloring": problem._coloring(data["colors"]),
        "grid": problem._grid(data["colors"]),
        "seconds": data["seconds"],
        "_problem": problem if is_drawable else None,
    }


def answer_fields(problem: Problem, data: _native.AnswerData) -> dict[str, Any]:
    other = data["other"] if data["status"] == "multiple" else None
    return {
        **result_fields(problem, data),
        "count": count_of(data["status"], data["count"]),
        "other": problem._grid(other) or problem._coloring(other),
        "meaning": data["meaning"],
        "backend": data["backend"],
        "is_definite": data["is_definite"],
    }


def count_of(status: str | None, digits: str | None) -> int | None:
    return big_integer(digits) if digits and status in ("exact", "at-least") else None


def runs_of(parts: list[_native.RunData]) -> list[Run]:
    return [
        Run(
            backend=it["backend"],
            status=it["status"],
            count=count_of(it["status"], it["count"]),
            seconds=it["seconds"],
            error=it["error"],
        )
        for it in parts
    ]


def bounds_of(problem: Problem, data: _native.BoundsData, folder: Path | None = None) -> Chromatic:
    return Chromatic(
        **result_fields(problem, data),
        lower=data["lower"],
        upper=data["upper"],
        lower_by=data["lower_by"],
        upper_by=data["upper_by"],
        evidence=data["evidence"],
        certificate=folder,
    )
