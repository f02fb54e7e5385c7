"""Pictures, and how a notebook shows them."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, SupportsIndex

from . import _files, _native
from ._inputs import take
from ._keywords import (
    Keywords,
    Path,
    Settings,
    Unpack,
    split,
    switch,
    text,
    whole,
)
from ._problem import Kind, Problem
from ._record import Record
from ._running import Search, warn
from ._solutions import indices_of

# The most vertices of a graph that SVG shows.
MAX_VERTICES = 500


@dataclass(frozen=True, repr=False, kw_only=True)
class Picture(Record):
    """A picture as `text`, in the format that `to` names. A notebook shows it."""

    to: str
    text: str = field(repr=False)

    def write(self, path: Path) -> None:
        """Save it. The file is replaced only once it is whole."""
        if os.fspath(path).lower().endswith((".png", ".jpg", ".jpeg", ".pdf")):
            raise ValueError(f"a picture is SVG, DOT or HTML, so it cannot be saved as {path}")
        with _files.replacing(path) as draft, open(draft, "w", encoding="utf-8") as file:
            file.write(self.text)

    def _repr_svg_(self) -> str | None:
        return self.text if self.to == "svg" else None

    def _repr_html_(self) -> str | None:
        import html

        if self.to != "html":
            return None
        page = html.escape(self.text)
        return (
            f'<iframe sandbox="allow-scripts" width="100%" height="760" srcdoc="{page}"></iframe>'
        )


def draw(
    problem: Any,
    k: SupportsIndex | None = None,
    *,
    coloring: Any = None,
    view: Literal["givens", "solution", "classes", "explain", "check"] | None = None,
    to: Literal["svg", "dot", "html"] = "svg",
    focus: Iterable[Any] = (),
    edges: bool = False,
    max_steps: int | None = None,
    **keywords: Unpack[Keywords],
) -> Picture:
    """Draw a graph of up to 500 nodes, or a puzzle.

    The `view` is by default a puzzle's givens, and for a graph a solution: the `coloring` if there
    is one, and else one that is searched for. `view="check"` marks the conflicts of a `coloring`
    that may be wrong. `to="html"` is an HTML page that steps through the search. `focus` keeps
    only the edges of these nodes, and `edges` draws all those of a puzzle.

    >>> import trichrome
    >>> "3 colors" in trichrome.draw([("a", "b"), ("b", "c"), ("c", "a")]).text
    True
    """
    reading, search = split(keywords)
    posed = take(problem, k, reading, Kind.EITHER)
    if to == "html" or view == "explain":
        posed._need_k()
    return picture_of(
        posed,
        None if coloring is None else indices_of(posed, "coloring", coloring),
        search,
        to=text("to", to),
        view=view and text("view", view),
        focus=[posed._vertex("focus", node) for node in focus],
        edges=switch("edges", edges),
        max_steps=max_steps and whole("max_steps", max_steps),
    )


def picture_of(
    problem: Problem, colors: list[int] | None, search: Settings, **settings: Any
) -> Picture:
    """The picture of `problem`, with a graph's colors labeled from 0."""
    settings = {
        "to": "svg",
        "view": None,
        "focus": [],
        "edges": False,
        "max_steps": None,
        **settings,
    }
    used = [color for color in colors or () if color < _native.MAX_COLORS]
    color_count = problem.k or problem.vertices + max([problem._handle.last_color, *used]) + 1
    named = problem._named(min(color_count, _native.MAX_COLORS))

    def finish(drawn: tuple[str, str | None]) -> Picture:
        if drawn[1]:
            warn(drawn[1])
        return Picture(to=settings["to"], text=drawn[0])

    return Search(search).run(lambda it: _native.draw(named, it, colors=colors, **settings), finish)
