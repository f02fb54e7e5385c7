"""`cover` and `covers`: exact cover on the caller's own items."""

from __future__ import annotations

import math
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NoReturn, TypedDict

from . import _native
from ._cover_inputs import take_cover
from ._keywords import Settings, Unpack, check_limit, refuse_unused, split, text
from ._record import UNLESS_EMPTY, Record
from ._results import Run, count_of, runs_of
from ._running import Search, options_of


class CoverKeywords(TypedDict, total=False):
    """The keywords of `cover` and `covers`. An item is covered exactly once, unless they say more.

    - `primary` lists items that must be covered even if no option has them. As a dict, it maps an
      item to how often it is covered: a number, a range, or a pair of the least and the most,
      which may be None.
    - `secondary` lists the items that are covered at most once, or with one color by any number.
    - `backend` is "xcc", "dlx", "sat", "cadical" or "exec:COMMAND". `cover` cross-checks several.
    - `timeout`, `threads` and `limit` are as in `Keywords`.
    """

    primary: Iterable[Hashable] | Mapping[Any, int | range | tuple[int, int | None]] | None
    secondary: Iterable[Hashable] | None
    backend: str | Iterable[str] | None
    timeout: float | None
    threads: int | None
    limit: int | None


@dataclass(frozen=True, repr=False, kw_only=True)
class CoverAnswer(Record):
    """What `cover` found. The `status` is that of `solve`, `unique` or `count`.

    `options` are those of a solution, by their keys or indices, and `other` is a second one if the
    status is "multiple". Only a count has a `count`. If an item is in too few options, `reason`
    says so. After a crosscheck it has `agree` and `runs`.
    """

    status: str
    count: int | None
    options: list[Any] | None
    other: list[Any] | None = field(repr=False)
    reason: str | None
    is_definite: bool = field(repr=False)
    seconds: float = field(repr=False, compare=False)
    agree: bool | None
    runs: list[Run] = field(metadata=UNLESS_EMPTY)

    def __bool__(self) -> NoReturn:
        raise TypeError("a result may be yes, no or unknown, so compare its status")


def cover(
    options: Any,
    *,
    task: Literal["solve", "unique", "count"] = "solve",
    **keywords: Unpack[CoverKeywords],
) -> CoverAnswer:
    """Choose options that cover each item exactly once.

    `options` is a list or a dict of options, or a file in Knuth's format, open or by its path or
    its text. An option is a collection of any hashable items, or a dict from items to their colors
    or None. A 0/1 matrix of numpy, scipy or pandas has an option in each row, and an item in each
    column.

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
            reason=problem.shortfall,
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
    >>> list(trichrome.covers(["ab", "a", "b", "bx"], secondary=["x"]))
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
    _, search = split(keywords, most_backends)
    refuse_unused(keywords.keys() - CoverKeywords.__optional_keys__, "an exact cover")
    return *take_cover(options, primary, secondary), search
