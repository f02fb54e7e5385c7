"""`cover` and `covers`: exact cover on the caller's own items."""

from __future__ import annotations

import math
import os
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypedDict

from . import _native
from ._keywords import Settings, Unpack, check_limit, refuse_unused, split, text, whole, wrong_type
from ._record import UNLESS_EMPTY, Record
from ._results import Run, count_of, runs_of
from ._running import Search, options_of, warn

_MAX_TIMES = 2**32 - 1


class CoverKeywords(TypedDict, total=False):
    """The keywords of `cover` and `covers`. An item is covered exactly once, unless they say more.

    - `primary` lists items that must be covered even if no option has them. As a dict, it maps an
      item to how often it is covered: a number, or a pair of the least and the most.
    - `secondary` lists the items that are covered at most once, or with one color by any number.
    - `backend` is "xcc", "dlx", "sat", "cadical" or "exec:COMMAND". `cover` cross-checks several.
    - `timeout`, `threads` and `limit` are as in `Keywords`.
    """

    primary: Iterable[Hashable] | Mapping[Any, int | tuple[int, int]] | None
    secondary: Iterable[Hashable] | None
    backend: str | Iterable[str] | None
    timeout: float | None
    threads: int | None
    limit: int | None


@dataclass(frozen=True, repr=False, kw_only=True)
class CoverAnswer(Record):
    """What `cover` found. The `status` is that of `solve`, `unique` or `count`.

    `options` are those of a solution, by their keys or indices, and `other` is a second one if the
    status is "multiple". Only a count has a `count`. After a crosscheck it has `agree` and `runs`.
    """

    status: str
    count: int | None
    options: list[Any] | None
    other: list[Any] | None = field(repr=False)
    is_definite: bool = field(repr=False)
    seconds: float = field(repr=False, compare=False)
    agree: bool | None
    runs: list[Run] = field(metadata=UNLESS_EMPTY)


def cover(
    options: Any,
    *,
    task: Literal["solve", "unique", "count"] = "solve",
    **keywords: Unpack[CoverKeywords],
) -> CoverAnswer:
    """Choose options that cover each item exactly once.

    `options` is a list or a dict of options, or the path or the text of a file in Knuth's format.
    An option is a collection of any hashable items, or a dict from items to their colors or None.

    `CoverKeywords` lists the other keywords, such as `secondary` and `timeout`.

    >>> import trichrome
    >>> trichrome.cover({"A": [1, 4], "B": [2, 3], "C": [1, 2], "D": [4]}, task="unique")
    CoverAnswer(status='unique', options=['A', 'B'])
    """
    problem, keys, search = _take(options, keywords, most_backends=math.inf)
    check_limit(text("task", task), search)
    is_crosscheck = len(set(search.get("backend", ()))) > 1

    def finish(data: _native.CoverData) -> CoverAnswer:
        first, second, *_ = [*(_named(it, keys) for it in data["solutions"]), None, None]
        return CoverAnswer(
            status=data["status"],
            count=count_of(data["status"], data["count"]),
            options=first,
            other=second if data["status"] == "multiple" else None,
            is_definite=data["is_definite"],
            seconds=data["seconds"],
            agree=data["agree"],
            runs=runs_of(data["runs"]),
        )

    return Search(search).run(lambda it: problem.answer(task, is_crosscheck, it), finish)


def covers(options: Any, **keywords: Unpack[CoverKeywords]) -> Iterator[list[Any]]:
    """Each solution of what `cover` takes, as the keys or indices of its options.

    The search runs only a little ahead of the iteration. It raises TimeoutError at a `timeout`.

    >>> import trichrome
    >>> list(trichrome.covers(["ab", "a", "b", "bx"], secondary="x"))
    [[0], [1, 2], [1, 3]]
    """
    problem, keys, search = _take(options, keywords, most_backends=1)
    found = problem.solutions(options_of(search))
    return (_named(solution, keys) for solution in iter(found.next, None))


def _named(solution: list[int], keys: Sequence[Any] | None) -> list[Any]:
    return solution if keys is None else [keys[index] for index in solution]


def _take(
    options: Any, keywords: CoverKeywords, most_backends: float
) -> tuple[_native.CoverProblem, Sequence[Any] | None, Settings]:
    """The problem, the keys of its options if they have any, and the settings of the search."""
    primary, secondary = keywords.pop("primary", None), keywords.pop("secondary", None)
    refuse_unused(keywords.keys() - CoverKeywords.__optional_keys__, "an exact cover")
    _, search = split(keywords, most_backends)
    if isinstance(options, str | os.PathLike):
        if primary is not None or secondary is not None:
            raise ValueError("a file names its own primary and secondary items")
        is_text = isinstance(options, str) and "\n" in options
        problem, warnings = _native.CoverProblem.read({"text" if is_text else "path": options})
        for warning in warnings:
            warn(warning)
        return problem, None, search
    if not isinstance(options, Iterable):
        raise wrong_type("options", "a list or a dict of options, or a path", options)
    keys = list(options) if isinstance(options, Mapping) else None
    listed = options.values() if isinstance(options, Mapping) else options
    return _build(listed, () if primary is None else primary, secondary), keys, search


def _build(
    options: Iterable[Any], primary: Any, secondary: Iterable[Hashable] | None
) -> _native.CoverProblem:
    items: dict[Hashable, int] = {}
    colors: dict[Hashable, int] = {}

    def number(item: Hashable) -> int:
        return items.setdefault(item, len(items))

    def entries(option: Any) -> tuple[list[int], list[tuple[int, int]]]:
        if not isinstance(option, Iterable):
            raise wrong_type("an option", "a collection of items", option)
        if not isinstance(option, Mapping):
            return [number(item) for item in option], []
        colored = ((item, color) for item, color in option.items() if color is not None)
        return (
            [number(item) for item, color in option.items() if color is None],
            [(number(item), colors.setdefault(color, len(colors))) for item, color in colored],
        )

    times = primary if isinstance(primary, Mapping) else dict.fromkeys(primary, 1)
    bounds = [(number(item), *_bounds(value)) for item, value in times.items()]
    others = [] if secondary is None else list(secondary)
    for item in others:
        if item in times:
            raise ValueError(f"the item {item!r} is both primary and secondary")
    numbered = list(map(number, others)), list(map(entries, options))
    return _native.CoverProblem(list(items), bounds, *numbered)


def _bounds(times: Any) -> tuple[int, int]:
    least, most = times if isinstance(times, tuple | list) else (times, times)
    return whole("primary", least, most=_MAX_TIMES), whole("primary", most, 1, _MAX_TIMES)
