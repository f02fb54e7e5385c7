"""`color`, `chromatic`, `solve`, `unique`, `count`, `polynomial` and `crosscheck`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal, Protocol, SupportsIndex, overload

from . import _bulk, _files, _native
from ._command import WORKER
from ._inputs import take
from ._keywords import (
    MAX_CUBES,
    CubeKeywords,
    Keywords,
    Path,
    ProblemKeywords,
    Settings,
    Unpack,
    check_limit,
    refuse_unused,
    seconds,
    split,
    split_for_several,
    text,
    whole,
)
from ._problem import Coloring, Kind, Problem
from ._record import big_integer
from ._results import Answer, Chromatic, Crosscheck, answer_fields, bounds_of, runs_of
from ._running import Search, warn

# To start a thread takes longer than to answer most small problems. So those are first tried on
# the calling thread, where Ctrl-C has to wait. This is the limit on that try.
_BRIEF_SECONDS = 0.01
_SMALL_GRAPH = 32
_SMALL_PUZZLE = 81
# `color` stays within about that time on a graph of up to so many nodes and edges.
_SMALL_FOR_COLOR = 5000
_CROSSCHECK_SECONDS = 10


class _Array(Protocol):
    """An array, whose shape decides whether it is one problem or many puzzles."""

    def __array__(self) -> Any: ...


def color(
    graph: Any,
    k: SupportsIndex | None = None,
    *,
    seed: int = 0,
    timeout: float | None = None,
    **keywords: Unpack[ProblemKeywords],
) -> Coloring:
    """A good coloring, quickly: a dict from each node to its color, counted from 0.

    It takes the place of `networkx.greedy_color`, and like that it ignores loops. It starts from
    the better of largest-first and DSATUR, and improves on that with a fixed amount of work, so the
    same graph and `seed` always give the same result. It raises ValueError if it finds no coloring
    within `k` and the givens, where `solve` would search on. Constraints need `chromatic`.

    >>> import trichrome
    >>> trichrome.color({"a": ["b", "c"], "b": ["c"], "d": ["a"]})
    {'a': 0, 'b': 1, 'd': 1, 'c': 2}
    """
    reading, search = split({**keywords, "seed": seed, "timeout": timeout})
    refuse_unused(search.keys() - {"seed", "timeout"}, "color")
    if not isinstance(graph, Problem) and reading.get("of") not in ("columns", "rows"):
        reading.setdefault("loops", "drop")
    problem = take(graph, k, reading, Kind.GRAPH)

    def finish(data: _native.BoundsData) -> Coloring:
        coloring = problem._coloring(data["colors"])
        if coloring is not None:
            return coloring
        if data["status"] == "uncolorable":
            raise ValueError(
                "there is no coloring within k, the givens and any loops; explain says why"
            )
        raise ValueError("no coloring was found quickly; solve says whether there is one")

    if problem.vertices + problem.edges <= _SMALL_FOR_COLOR:
        return finish(_native.color(problem._handle, _native.Options(WORKER, threads=1, **search)))
    return Search(search).run(lambda it: _native.color(problem._handle, it), finish)


def chromatic(
    graph: Any,
    k: SupportsIndex | None = None,
    *,
    callback: Callable[[Chromatic], object] | None = None,
    certificate: Path | None = None,
    **keywords: Unpack[Keywords],
) -> Chromatic:
    """How few colors suffice? Find a coloring, and prove that none has fewer.

    That can take very long, so give a `timeout`, or press Ctrl-C and call `best_so_far`. No more
    than `k` colors are tried. `callback` gets the bounds whenever they have moved, on the calling
    thread, and ends the search by returning True. `certificate` is a folder for what `verify`
    needs.

    `Keywords` lists the other keywords, such as `given`, `timeout` and `backend`.

    >>> import trichrome
    >>> queens = trichrome.generate_graph("queen", 6)
    >>> result = trichrome.chromatic(queens, timeout=60)
    >>> result.status, result.lower, result.upper
    ('optimal', 7, 7)
    """
    reading, search = split(keywords)
    if callback is not None and not callable(callback):
        raise TypeError(f"callback must be callable, not {type(callback).__name__}")
    problem = take(graph, k, reading, Kind.GRAPH)
    if certificate is None and callback is None and (brief := _brief_options(problem, search)):
        data, _ = _native.chromatic(problem._handle, brief, None, None)
        if data["status"] != "bounded":
            return bounds_of(problem, data)
    handle, running = _handle_for(problem, certificate), Search(search)

    def show(data: _native.BoundsData) -> None:
        if callback and not running.options.is_canceled:
            # Only a bool stops the search, be it numpy's, and not what `file.write` returns.
            reply = callback(bounds_of(problem, data))
            if type(reply).__name__ in ("bool", "bool_") and reply:
                running.options.cancel()

    def watch(data: _native.BoundsData) -> None:
        running.post(lambda: show(data))

    return running.run(
        lambda it: _native.chromatic(handle, it, certificate, watch if callback else None),
        lambda found: bounds_of(problem, found[0], _written(certificate, *found[1])),
    )


@overload
def solve(
    problem: _Array,
    k: None = None,
    *,
    certificate: Path | None = None,
    **keywords: Unpack[CubeKeywords],
) -> Any: ...
@overload
def solve(
    problem: object,
    k: SupportsIndex | None = None,
    *,
    certificate: Path | None = None,
    **keywords: Unpack[CubeKeywords],
) -> Answer: ...
def solve(
    problem: Any,
    k: SupportsIndex | None = None,
    *,
    certificate: Path | None = None,
    **keywords: Unpack[CubeKeywords],
) -> Any:
    """Is there a coloring with `k` colors? The status is "colorable", "uncolorable" or "unknown".

    A puzzle needs no `k`. An N×81 array of puzzles gives `GridAnswers`. `certificate` is a folder
    for what `verify` needs.

    `Keywords` and `CubeKeywords` list the other keywords, such as `given`, `timeout` and `cubes`.

    >>> import trichrome
    >>> trichrome.solve([("a", "b"), ("b", "c")], k=2, given={"a": 1})
    Answer(status='colorable', coloring={'a': 1, 'b': 0, 'c': 1})
    """
    return _ask("solve", problem, k, certificate, keywords)


@overload
def unique(
    problem: _Array,
    k: None = None,
    *,
    certificate: Path | None = None,
    **keywords: Unpack[CubeKeywords],
) -> Any: ...
@overload
def unique(
    problem: object,
    k: SupportsIndex | None = None,
    *,
    certificate: Path | None = None,
    **keywords: Unpack[CubeKeywords],
) -> Answer: ...
def unique(
    problem: Any,
    k: SupportsIndex | None = None,
    *,
    certificate: Path | None = None,
    **keywords: Unpack[CubeKeywords],
) -> Any:
    """Is there exactly one solution? The status is "unique", "multiple", "none" or "unknown".

    For a graph without givens, colorings that differ only by the names of their colors are one,
    unless `labeled=True`. An N×81 array of puzzles gives `GridAnswers`. `certificate` is a folder
    for what `verify` needs.

    `Keywords` and `CubeKeywords` list the other keywords, such as `given`, `timeout` and `cubes`.

    >>> import trichrome
    >>> result = trichrome.unique([[0, 0, 0, 0], [0, 3, 0, 0], [1, 0, 2, 0], [0, 0, 0, 4]])
    >>> result.status, result.grid[0]
    ('unique', [4, 1, 3, 2])
    """
    return _ask("unique", problem, k, certificate, keywords)


@overload
def count(problem: _Array, k: None = None, **keywords: Unpack[CubeKeywords]) -> Any: ...
@overload
def count(
    problem: object, k: SupportsIndex | None = None, **keywords: Unpack[CubeKeywords]
) -> Answer: ...
def count(problem: Any, k: SupportsIndex | None = None, **keywords: Unpack[CubeKeywords]) -> Any:
    """How many colorings are there? The status is "exact", or "at-least" if the count stopped.

    An N×81 array of puzzles gives `GridAnswers`.

    `Keywords` and `CubeKeywords` list the other keywords, such as `given`, `timeout` and `cubes`.

    >>> import trichrome
    >>> path = [(0, 1), (1, 2)]
    >>> trichrome.count(path, k=3).count, trichrome.count(path, k=3, up_to_renaming=True).count
    (12, 2)
    """
    return _ask("count", problem, k, None, keywords)


def polynomial(graph: Any, **keywords: Unpack[Keywords]) -> list[int]:
    """The coefficients of the chromatic polynomial, with the lowest power first.

    It raises TimeoutError if the count does not finish within a `timeout`.

    `Keywords` lists the other keywords, such as `of`, `timeout` and `backend`.

    >>> import trichrome
    >>> trichrome.polynomial([(0, 1), (1, 2), (0, 2)])
    [0, 2, -3, 1]
    """
    reading, search = split(keywords)
    refuse_unused(search.keys() & {"limit", "labeled"}, "polynomial")
    problem = take(graph, None, reading, Kind.GRAPH)
    found = Search(search).run(lambda it: _native.polynomial(problem._handle, it), lambda it: it)
    if found is None:
        raise TimeoutError("the count did not finish")
    return list(map(big_integer, found))


def crosscheck(
    problem: Any,
    k: SupportsIndex | None = None,
    *,
    task: Literal["solve", "unique", "count"] = "solve",
    **keywords: Unpack[Keywords],
) -> Crosscheck:
    """Put `task` to several backends, and compare their answers.

    They are native search, varisat and dlx-rs, unless `backend` lists others. Each gets 10 seconds,
    unless there is a `timeout`. Backends that all ran out of time agree too, so read the `status`.

    `Keywords` lists the other keywords, such as `given`, `timeout` and `backend`.

    >>> import trichrome
    >>> result = trichrome.crosscheck("." * 16, task="count")
    >>> result.agree, [(run.backend, run.count) for run in result.runs]
    (True, [('native', 288), ('sat', 288), ('dlx', 288)])
    """
    reading, search = split_for_several(keywords)
    if len(search.get("backend", ())) == 1:
        raise ValueError("a crosscheck needs at least two backends")
    check_limit(task, search)
    posed = take(problem, k, reading)._need_k()

    def finish(found: tuple[_native.AnswerData, bool, list[_native.RunData]]) -> Crosscheck:
        data, agree, parts = found
        return Crosscheck(**answer_fields(posed, data), agree=agree, runs=runs_of(parts))

    running = Search({"timeout": _CROSSCHECK_SECONDS, **search})
    return running.run(lambda it: _native.crosscheck(posed._handle, text("task", task), it), finish)


def _ask(
    task: str, data: Any, k: SupportsIndex | None, certificate: Path | None, keywords: CubeKeywords
) -> Answer | _bulk.GridAnswers:
    cubes = _take_cubes(keywords)
    reading, search = split(keywords)
    check_limit(task, search)
    if k is None and (grids := _bulk.as_grids(data)) is not None:
        if certificate is not None:
            raise ValueError("a certificate is for one problem, not for an array of puzzles")
        refuse_unused(["cubes"] * bool(cubes), "an array of puzzles")
        return _bulk.answer_grids(task, grids, reading, search)
    problem = take(data, k, reading)._need_k()
    if certificate is None and not cubes and (brief := _brief_options(problem, search)):
        found, _ = _native.answer(problem._handle, task, brief, None)
        if found["is_definite"]:
            return Answer(**answer_fields(problem, found))
    handle = _handle_for(problem, certificate)

    def finish(found: tuple[_native.AnswerData, tuple[bool, str | None]]) -> Answer:
        folder = _written(certificate, *found[1])
        return Answer(**answer_fields(problem, found[0]), certificate=folder)

    def call(options: _native.Options) -> tuple[_native.AnswerData, tuple[bool, str | None]]:
        own = options.with_cubes(*cubes, certificate is not None) if cubes else options
        return _native.answer(handle, task, own, certificate)

    return Search(search).run(call, finish)


def _take_cubes(keywords: CubeKeywords) -> tuple[int, Path | None, float | None] | None:
    """Remove the keywords of cubes, and return their values if there are to be any."""
    count, folder = keywords.pop("cubes", None), keywords.pop("out", None)
    time = keywords.pop("cube_time", None)
    if count is None:
        if folder is not None or time is not None:
            raise ValueError("out and cube_time need cubes")
        return None
    limit = None if time is None else seconds("cube_time", time)
    return whole("cubes", count, least=1, most=MAX_CUBES), folder, limit


def _brief_options(problem: Problem, search: Settings) -> _native.Options | None:
    """The options for a brief try on the calling thread, if that is likely to be enough."""
    is_small = problem.vertices <= (_SMALL_PUZZLE if problem.symbols else _SMALL_GRAPH)
    if (
        not is_small
        or search.get("backend", ["auto"])[:1] not in (["auto"], ["native"])
        or "cover" in search
    ):
        return None
    timeout = search.get("timeout")
    brief = _BRIEF_SECONDS if timeout is None else min(timeout, _BRIEF_SECONDS)
    return _native.Options(WORKER, **{**search, "threads": 1, "timeout": brief})


def _handle_for(problem: Problem, certificate: Path | None) -> _native.Problem:
    if certificate is None:
        return problem._handle
    _files.prepare_folder(certificate)
    return problem._named()


def _written(folder: Path | None, is_written: bool, shortfall: str | None) -> Path | None:
    """The `folder` if a certificate is in it. A warning says what that lacks."""
    if shortfall:
        lack = "shows a weaker lower bound" if is_written else "was not written"
        warn(f"the certificate {lack}: {shortfall}")
    return folder if is_written else None
