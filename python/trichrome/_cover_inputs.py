"""Takes in an exact cover: options over the caller's own items, a 0/1 matrix, or a file."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import filterfalse
from typing import Any

from . import _native
from ._graphs import is_from
from ._keywords import whole, wrong_type
from ._running import warn

_MAX_TIMES = 2**32 - 1

# The items of an option that have no color, and those that have one, all by number.
_Entries = tuple[list[int], list[tuple[int, int]]]


def take_cover(
    options: Any, primary: Any, secondary: Any
) -> tuple[_native.CoverProblem, Sequence[Any] | None]:
    """The problem, and the keys of its options if they have any."""
    if isinstance(options, str | os.PathLike | io.TextIOBase):
        if primary is not None or secondary is not None:
            raise ValueError("a file names its own primary and secondary items")
        return _read(options), None
    keys = None
    columns: list[Any] = []
    if matrix := _of_matrix(options):
        options, keys, columns = matrix
    elif isinstance(options, Mapping) or is_from("pandas", "Series", options):
        keys, options = list(options.keys()), [option for _, option in options.items()]
    elif not isinstance(options, Iterable) or isinstance(options, bytes | io.IOBase):
        raise wrong_type("options", "a list or a dict of options, a matrix, or a path", options)
    others = dict.fromkeys(_listed("secondary", secondary))
    times = {column: 1 for column in columns if column not in others}
    declared = (
        primary if isinstance(primary, Mapping) else dict.fromkeys(_listed("primary", primary), 1)
    )
    return _build(options, {**times, **declared}, others), keys


def _read(file: str | os.PathLike[str] | io.TextIOBase) -> _native.CoverProblem:
    content = file.read() if isinstance(file, io.TextIOBase) else file
    is_text = content is not file or (isinstance(file, str) and "\n" in file)
    problem, warnings = _native.CoverProblem.read({"text" if is_text else "path": content})
    for warning in warnings:
        warn(warning)
    return problem


def _listed(keyword: str, items: Any) -> Iterable[Hashable]:
    if items is None:
        return ()
    if isinstance(items, str) or not isinstance(items, Iterable):
        raise wrong_type(keyword, "a list of items", items)
    return items


def _of_matrix(data: Any) -> tuple[list[list[Any]], list[Any] | None, list[Any]] | None:
    """The options of a 0/1 matrix, any labels of its rows, and its columns."""
    labels = columns = None
    if is_from("pandas", "DataFrame", data):
        data, labels, columns = data.to_numpy(), list(data.index), list(data.columns)
        if len(set(columns)) < len(columns):
            raise ValueError("two columns have the same label")
    if (sparse := sys.modules.get("scipy.sparse")) and sparse.issparse(data):
        data = data.tocsr()
    elif not is_from("numpy", "ndarray", data) or data.ndim != 2:
        return None
    elif labels is None and not ((data == 0) | (data == 1)).all():
        # Its rows list the items.
        return None
    rows, places = (data != 0).nonzero()
    if len(rows) != (data == 1).sum():
        raise ValueError("a matrix of options must have only zeros and ones")
    if columns is None:
        columns = list(range(data.shape[1]))
    options: list[list[Any]] = [[] for _ in range(data.shape[0])]
    for row, place in zip(rows.tolist(), places.tolist(), strict=True):
        options[row].append(columns[place])
    return options, labels, columns


def _build(
    options: Iterable[Any], times: Mapping[Hashable, Any], secondary: Mapping[Hashable, None]
) -> _native.CoverProblem:
    for item in secondary.keys() & times.keys():
        raise ValueError(f"the item {item!r} is both primary and secondary")
    items = {item: number for number, item in enumerate([*secondary, *times])}
    colors: dict[Hashable, int] = {}

    def number(item: Hashable) -> int:
        return items.setdefault(item, len(items))

    def entries(option: Any) -> _Entries:
        if isinstance(option, str) and len(option.split()) > 1:
            raise ValueError(f"the option {option!r} is one string; split it into its items")
        if not isinstance(option, Iterable):
            raise wrong_type("an option", "a collection of items", option)
        if not isinstance(option, Mapping):
            return [number(item) for item in option], []
        colored = {item: color for item, color in option.items() if color is not None}
        for item in filterfalse(secondary.__contains__, colored):
            raise ValueError(
                f"the item {item!r} has the color {colored[item]!r}, so secondary must list it; "
                "in a dict, an item without a color has the value None"
            )
        return (
            [number(item) for item, color in option.items() if color is None],
            [(items[item], colors.setdefault(it, len(colors))) for item, it in colored.items()],
        )

    numbered = list(map(entries, options))
    _check_meaning(items, secondary, numbered)
    bounds = [(items[item], *_bounds(item, value)) for item, value in times.items()]
    return _native.CoverProblem(list(items), bounds, list(range(len(secondary))), numbered)


def _check_meaning(
    items: Mapping[Hashable, int], secondary: Mapping[Hashable, None], options: list[_Entries]
) -> None:
    """Refuse options that would be misread. The secondary items have the first numbers."""
    if items.keys() <= {0, 1} and any(len(plain) > 2 for plain, _ in options):
        raise ValueError("an option lists its items; give a 0/1 matrix as a numpy array")
    used = (
        {item for plain, colored in options for item in [*plain, *dict(colored)]}
        if secondary
        else ()
    )
    unused = {item for item in secondary if items[item] not in used}
    for item in items.keys() - secondary if unused else ():
        parts = item.split(":") if isinstance(item, str) else item
        if isinstance(parts, list | tuple) and len(parts) == 2 and parts[0] in unused:
            raise ValueError(
                f"{item!r} would be an item of its own; to give a color, make the option a dict, "
                f"as in {{{parts[0]!r}: {parts[1]!r}}}"
            )
    for index, (plain, _) in enumerate(options):
        if max(plain, default=-1) < len(secondary):
            return warn(f"the option at index {index} has no primary item, so it is never chosen")


def _bounds(item: Hashable, times: Any) -> tuple[int, int]:
    if isinstance(times, range) and times.step == 1:
        times = times.start, times.stop - 1
    least, most = times if isinstance(times, tuple | list) and len(times) == 2 else (times, times)
    return (
        whole(f"the least times for {item!r}", least, most=_MAX_TIMES),
        _MAX_TIMES if most is None else whole(f"the most times for {item!r}", most, 1, _MAX_TIMES),
    )
