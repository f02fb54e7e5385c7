"""`encode` and `decode`: a problem for another solver, and the way back from its answer."""

from __future__ import annotations

import operator
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, SupportsIndex

from . import _files, _native
from ._clashes import plain_number, weighted_edges, weights_of
from ._inputs import take
from ._keywords import (
    MAX_CUBES,
    Path,
    ReductionKeywords,
    Settings,
    Unpack,
    refuse_unused,
    source,
    split,
    switch,
    text,
    whole,
    wrong_type,
)
from ._problem import Kind, Problem
from ._record import UNLESS_EMPTY, Record
from ._results import Answer, Result, answer_fields, result_fields
from ._running import Search, options_of, wait_for
from ._solutions import indices_of


@dataclass(frozen=True, repr=False, kw_only=True)
class Minimum(Result):
    """What a solver for MaxSAT or for integer programs has found.

    `upper` is the number of colors of `coloring`, or the number or weight of its `clashes`. The
    statuses "optimal" and "uncolorable" rest on the solver's word, so they are not `checked`.
    """

    upper: float | None
    clashes: list[tuple[Any, Any]] = field(metadata=UNLESS_EMPTY)
    checked: bool = field(repr=False)


@dataclass(frozen=True, repr=False, eq=False)
class Export(Record):
    """A `problem` restated in the format `to`. Nothing of it is made until it is asked for."""

    problem: Problem
    to: str
    _reduction: Settings
    _excluded: list[int] | None
    _max_size: int | None
    _minimize: str | None = None
    _weights: list[tuple[int, int, float]] | None = None
    _cubes: int | None = None
    _is_plain: bool = False

    @cached_property
    def _handle(self) -> _native.Export:
        named, options = self.problem._named(), options_of(self._reduction)
        settings = {
            "is_plain": self._is_plain,
            "max_size": self._max_size,
            "minimize": self._minimize,
            "weights": self._weights,
            "cubes": self._cubes,
        }
        return wait_for(lambda: _native.Export(named, self.to, options, self._excluded, settings))

    @property
    def size(self) -> dict[str, int]:
        """Its numbers of "variables" and "clauses", "items" and "options", or the like."""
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

    def decode(self, answer: Any, *, proof: Path | None = None) -> Any:
        """The same as `trichrome.decode` for this export."""
        handle, output = self._handle, _output(answer)
        return Search({}).run(
            lambda it: handle.decode(output, _proof(proof), it),
            lambda found: _decoded(self.problem, *found),
        )

    def __repr__(self) -> str:
        return f"Export(to={self.to!r}, size={self.size}, preserves={self.preserves!r})"


def encode(
    problem: Any,
    k: SupportsIndex | None = None,
    *,
    to: Literal["cnf", "cover", "col", "icnf", "wcnf", "lp"] = "cnf",
    plain: bool = False,
    exclude: Any = None,
    minimize: Literal["colors", "clashes"] | None = None,
    weighted: bool | Mapping[tuple[Any, Any], float] = False,
    cubes: int | None = None,
    max_size: int | None = None,
    **keywords: Unpack[ReductionKeywords],
) -> Export:
    """Restate a problem as a CNF, an exact cover or another format, for another solver.

    MaxSAT ("wcnf") and an integer program ("lp") `minimize` the colors, up to `k` or a greedy
    bound, or the clashes, which may be `weighted` as in `clashes`. An "icnf" has about so many
    `cubes`. A "col" that is `plain` has edges to an added clique in place of givens and lists.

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
    if weighted is not False and minimize != "clashes":
        raise ValueError('weighted needs minimize="clashes"')
    if switch("plain", plain) and to != "col":
        raise ValueError('plain needs to="col"')
    edges, has_objective = weighted_edges(problem, weighted, reading), to in ("wcnf", "lp")
    kind = Kind.GRAPH if has_objective else Kind.EITHER if to == "col" else Kind.PUZZLE
    posed = take(problem, k, reading, kind)
    export = Export(
        posed if to == "col" or (has_objective and minimize != "clashes") else posed._need_k(),
        text("to", to),
        search,
        None if exclude is None else indices_of(posed, "exclude", exclude),
        None if max_size is None else whole("max_size", max_size),
        None if minimize is None else text("minimize", minimize),
        None if edges is None else weights_of(posed, edges),
        None if cubes is None else whole("cubes", cubes, least=1, most=MAX_CUBES),
        plain,
    )
    # Planning it shows any fault in the keywords now.
    _ = export._handle
    return export


def decode(export: Export | Path, answer: Any, *, proof: Path | None = None) -> Any:
    """What has another solver found? `export` is what `encode` gave, or the path of its map.

    The `answer` is a model as a list of literals, False for "unsatisfiable", None for "unknown", or
    the path or the text of the solver's output. So with PySAT it is
    `solver.solve() and solver.get_model()`. A coloring has passed the checker, but "uncolorable"
    and "unique" rest on the solver's word, unless the path of its LRAT `proof` is given. The result
    is an `Answer`, or a `Minimum` if the export has an objective.

    >>> import trichrome
    >>> trichrome.decode(trichrome.encode([("a", "b")], k=1), "s UNSATISFIABLE").status
    'uncolorable'
    """
    if isinstance(export, Export):
        return export.decode(answer, proof=proof)
    if not isinstance(export, str | os.PathLike):
        raise wrong_type("export", "an Export or the path of a map", export)
    map: dict[str, Path] = {"path": export}
    output = _output(answer)
    return Search({}).run(
        lambda it: _native.decode(map, output, _proof(proof), it),
        lambda found: _decoded(Problem(**_files.fields_of(found[0])), *found[1]),
    )


def _decoded(
    problem: Problem,
    answer: _native.AnswerData | None,
    minimum: _native.MinimumData | None,
    checked: bool,
) -> Answer | Minimum:
    if minimum is None:
        assert answer is not None
        return Answer(**answer_fields(problem, answer), checked=checked)
    return Minimum(
        **result_fields(problem, minimum),
        upper=None if minimum["upper"] is None else plain_number(minimum["upper"]),
        clashes=[(problem.nodes[u], problem.nodes[v]) for u, v in minimum["pairs"]],
        checked=checked,
    )


def _proof(path: Path | None) -> dict[str, Path] | None:
    return None if path is None else {"path": path}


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
