"""`encode` and `decode`: a problem for another solver, and the way back from its answer."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, SupportsIndex

from . import _files, _native
from ._inputs import take
from ._keywords import (
    Path,
    ReductionKeywords,
    Settings,
    Unpack,
    refuse_unused,
    source,
    split,
    text,
    whole,
    wrong_type,
)
from ._problem import Kind, Problem
from ._record import Record
from ._results import Answer, answer_fields
from ._running import options_of, wait_for
from ._solutions import indices_of


@dataclass(frozen=True, repr=False, eq=False)
class Export(Record):
    """A `problem` restated in the format `to`. Nothing of it is made until it is asked for."""

    problem: Problem
    to: str
    _reduction: Settings
    _excluded: list[int] | None
    _max_size: int | None

    @cached_property
    def _handle(self) -> _native.Export:
        named, options = self.problem._named(), options_of(self._reduction)
        return wait_for(
            lambda: _native.Export(named, self.to, options, self._excluded, self._max_size)
        )

    @property
    def size(self) -> dict[str, int]:
        """Its numbers of "variables" and "clauses", "items" and "options", or a graph's parts."""
        return dict(self._handle.size)

    @property
    def preserves(self) -> str:
        """It is "solutions", "orbits" (colorings up to renaming) or only "existence"."""
        return self._handle.preserves

    @cached_property
    def clauses(self) -> list[list[int]]:
        """The clauses of a CNF as lists of DIMACS literals, as PySAT takes them."""
        clauses = wait_for(self._handle.clauses)
        if clauses is None:
            raise ValueError(f"only a CNF has clauses, and this is a {self.to}")
        return clauses

    @property
    def text(self) -> str:
        """The text of its file."""
        return wait_for(self._handle.text)

    def write(self, path: Path) -> None:
        """Save it, with a map for `decode` in `path` + ".map". Neither is left half written."""
        with _files.replacing(path) as draft, _files.replacing(f"{os.fspath(path)}.map") as map:
            wait_for(lambda: self._handle.write(draft, map))

    def decode(self, answer: Any) -> Answer:
        """The same as `trichrome.decode` for this export."""
        return Answer(**answer_fields(self.problem, self._handle.decode(_output(answer))))

    def __repr__(self) -> str:
        return f"Export(to={self.to!r}, size={self.size}, preserves={self.preserves!r})"


def encode(
    problem: Any,
    k: SupportsIndex | None = None,
    *,
    to: Literal["cnf", "cover", "col", "plain-col"] = "cnf",
    exclude: Any = None,
    max_size: int | None = None,
    **keywords: Unpack[ReductionKeywords],
) -> Export:
    """Restate a problem as a CNF, an exact cover or a DIMACS graph, for another solver.

    A CNF can `exclude` a known solution, so that "unsatisfiable" means that it is unique. An export
    of more than `max_size` clauses, options or edges is refused: 500 million by default.

    >>> import trichrome
    >>> export = trichrome.encode([("a", "b")], k=2)
    >>> export.clauses[:2]
    [[1, 2], [-1, -2]]
    >>> export.decode([-1, 2, 3, -4]).coloring
    {'a': 1, 'b': 0}
    """
    reading, search = split(keywords)
    refuse_unused(search.keys() - ReductionKeywords.__optional_keys__, "encode")
    posed = take(problem, k, reading, Kind.EITHER if to == "col" else Kind.PUZZLE)
    export = Export(
        posed if to == "col" else posed._need_k(),
        text("to", to),
        search,
        None if exclude is None else indices_of(posed, "exclude", exclude),
        None if max_size is None else whole("max_size", max_size),
    )
    # Planning it shows any fault in the keywords now.
    _ = export._handle
    return export


def decode(export: Export | Path, answer: Any) -> Answer:
    """What has another solver found? `export` is what `encode` gave, or the path of its map.

    The `answer` is a model as a list of literals, False for "unsatisfiable", None for "unknown", or
    the path or the text of the solver's output. So with PySAT it is
    `solver.solve() and solver.get_model()`. A coloring has passed the checker, but "uncolorable"
    and "unique" rest on the solver's word.

    >>> import trichrome
    >>> trichrome.decode(trichrome.encode([("a", "b")], k=1), "s UNSATISFIABLE").status
    'uncolorable'
    """
    if isinstance(export, Export):
        return export.decode(answer)
    if not isinstance(export, str | os.PathLike):
        raise wrong_type("export", "an Export or the path of a map", export)
    read, data = _native.decode({"path": export}, _output(answer))
    problem = Problem(**_files.fields_of(read))
    return Answer(**answer_fields(problem, data))


def _output(answer: Any) -> dict[str, Path]:
    """A solver's `answer` as the output that the library reads."""
    if answer is None or answer is False:
        return {"text": "s UNKNOWN\n" if answer is None else "s UNSATISFIABLE\n"}
    if isinstance(answer, str | os.PathLike):
        found = source(answer)
        is_line = "argument" in found and str(answer).startswith(("s ", "v ", "UNSAT"))
        return {"text": answer} if is_line else found
    if not isinstance(answer, Iterable):
        raise wrong_type("answer", "a model, False, None, or a solver's output", answer)
    literals = (str(literal) for literal in map(operator.index, answer) if literal)
    return {"text": f"s SATISFIABLE\nv {' '.join(literals)} 0\n"}
