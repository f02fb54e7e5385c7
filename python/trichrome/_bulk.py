"""One question for many problems at once."""

from __future__ import annotations

import sys
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, SupportsIndex

from . import _native
from ._graphs import is_from
from ._inputs import take_all
from ._keywords import (
    Keywords,
    Settings,
    Unpack,
    check_limit,
    refuse_unused,
    split,
    text,
)
from ._record import Record
from ._results import Answer, answer_fields
from ._running import Search, core_count

_CELLS = 81
# So many puzzles and their answers stay in the cache, and Ctrl-C waits for no more.
_CHUNK = 16384
# The first of each is the status of a puzzle that has not been searched.
_STATUSES = {
    "solve": ("unknown", "colorable", "uncolorable"),
    "unique": ("unknown", "unique", "multiple", "none"),
    "count": ("at-least", "exact"),
}


@dataclass(frozen=True, repr=False, eq=False)
class GridAnswers(Record):
    """The answers for an array of 9×9 puzzles, as numpy arrays with an entry for each.

    `grid` has the first solution of each, shaped as the puzzles were, or zeros where there is none.
    `count` says how many were found, which is at most 1 for `solve` and 2 for `unique`.
    """

    grid: Any
    count: Any
    _statuses: tuple[str, ...]
    _status_indices: Any

    @cached_property
    def status(self) -> Any:
        """The status of each puzzle, as a string."""
        return sys.modules["numpy"].array(self._statuses)[self._status_indices]

    @property
    def totals(self) -> dict[str, int]:
        """The number of puzzles with each status that occurs."""
        totals = {it: (self._status_indices == at).sum() for at, it in enumerate(self._statuses)}
        return {status: int(total) for status, total in totals.items() if total}

    def __len__(self) -> int:
        return len(self.count)

    def __repr__(self) -> str:
        return f"GridAnswers(totals={self.totals})"


def answer_all(
    problems: Any,
    k: SupportsIndex | None = None,
    *,
    task: Literal["solve", "unique", "count"] = "solve",
    **keywords: Unpack[Keywords],
) -> list[Answer]:
    """Answer `task` for each problem of a file or a list, on all cores. A timeout is for each.

    For millions of 9×9 puzzles, an N×81 array given to `solve`, `unique` or `count` is far faster.

    >>> import trichrome
    >>> puzzles = [".....3..1.2....4", "1..............."]
    >>> [answer.status for answer in trichrome.answer_all(puzzles, task="unique")]
    ['unique', 'multiple']
    """
    reading, search = split(keywords)
    check_limit(task, search)
    posed = [problem._need_k() for problem in take_all(problems, k, reading)]
    handles = [problem._handle for problem in posed]
    return Search(search).run(
        lambda options: _native.answer_all(handles, text("task", task), options),
        lambda all: [Answer(**answer_fields(*pair)) for pair in zip(posed, all, strict=True)],
    )


def as_grids(data: Any) -> Any:
    """`data` as an array with a 9×9 puzzle in each row, or None if it is no such collection."""
    is_pandas = is_from("pandas", "Series", data) or is_from("pandas", "DataFrame", data)
    if not (is_pandas or is_from("numpy", "ndarray", data)):
        return None
    numpy = sys.modules["numpy"]
    array = numpy.asarray(data)
    if array.shape[1:] in ((_CELLS,), (9, 9)):
        # A square of 81 rows may also be an adjacency matrix, or one large puzzle.
        is_one = array.shape == (_CELLS, _CELLS) and not (
            array.dtype.kind in "iuf" and 1 < array.max() <= 9 and (array != array.T).any()
        )
        return None if is_one else array
    if array.ndim != 1 or not len(array) or not isinstance(array[0], str) or len(array[0]) < _CELLS:
        return None
    lines = array.tolist()
    for index, line in enumerate(lines):
        if not isinstance(line, str) or len(line) != _CELLS or not line.isascii():
            raise ValueError(f"puzzle {index} is not a string of 81 digits or dots")
    digits = "".join(lines).replace(".", "0").encode()
    return (numpy.frombuffer(digits, "uint8") - ord("0")).reshape(-1, _CELLS)


def answer_grids(task: str, grids: Any, reading: Settings, search: Settings) -> GridAnswers:
    from concurrent.futures import ThreadPoolExecutor

    numpy = sys.modules["numpy"]
    refuse_unused(reading, "an array of classic puzzles; answer_all takes it")
    if grids.dtype.kind not in "iuf":
        raise TypeError(f"an array of puzzles holds numbers, not {grids.dtype}")
    count, threads = len(grids), search.get("threads", core_count())
    found = GridAnswers(
        numpy.zeros(grids.shape, "uint8"),
        numpy.zeros(count, "uint64"),
        _STATUSES[task],
        numpy.zeros(count, "uint8"),
    )
    size = max(1, min(_CHUNK, count // (4 * threads)))

    def answer_chunk(start: int, options: _native.Options) -> None:
        if options.is_canceled:
            return
        rows = slice(start, start + size)
        digits = _digits(grids[rows], start).tobytes()
        parts = _native.answer_grids(digits, task, found._statuses, options)
        for array, part in zip(
            (found._status_indices, found.count, found.grid), parts, strict=True
        ):
            array[rows] = numpy.frombuffer(part, array.dtype).reshape(-1, *array.shape[1:])

    def call(options: _native.Options) -> GridAnswers:
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(lambda start: answer_chunk(start, options), range(0, count, size)))
        return found

    return Search({**search, "threads": 1}).run(call, lambda found: found)


def _digits(grids: Any, first_index: int) -> Any:
    """`grids` as bytes, if all are digits."""
    if grids.dtype.kind == "f":
        are_digits = 0 <= grids.min() and grids.max() <= 9 and not (grids % 1).any()
    else:
        # Without its sign a negative number is a large one, so one pass finds both faults.
        are_digits = grids.view(grids.dtype.str.replace("i", "u")).max() <= 9
    if not are_digits:
        is_digit = sys.modules["numpy"].isin(grids, range(10)).reshape(len(grids), -1)
        index = first_index + int(is_digit.all(axis=1).argmin())
        raise ValueError(f"puzzle {index} has a cell that is no digit from 0 to 9")
    return grids.astype("uint8", copy=False)
