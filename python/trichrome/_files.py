"""Problems from files and text, through the library's readers, and files that are written whole."""

from __future__ import annotations

import errno
import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from . import _native
from ._derived import with_edges
from ._keywords import Path, Settings
from ._problem import Kind, Problem
from ._running import wait_for, warn


class MissingFile(FileNotFoundError, ValueError):
    """A path that names no file."""


def read(
    source: dict[str, Path], most: int, wanted: Kind, k: int | None, reading: Settings
) -> list[Problem]:
    """The first problems in `source`, up to the `most`."""
    if "columns" in reading:
        reading = {**reading, "columns": tuple(map(str, reading["columns"]))}

    def call() -> list[_native.ReadProblem]:
        return _native.read(source, most, wanted.value, k, **reading)

    try:
        found = wait_for(call) if "path" in source else call()
    except ValueError as error:
        path = source.get("path", source.get("argument"))
        # A puzzle on one line is named "puzzle" in its messages, and a file by its path.
        if path is not None and str(error).startswith(f"{path}:") and not os.path.exists(path):
            raise MissingFile(errno.ENOENT, "there is no such file", path) from None
        raise ValueError(_with_keywords(str(error))) from None
    return [Problem(**fields_of(data)) for data in found]


def fields_of(data: _native.ReadProblem) -> dict[str, Any]:
    """The fields of the `Problem` that a reader has found. Its warnings are issued."""
    for warning in data["warnings"]:
        warn(_with_keywords(warning))
    symbols = _integers_if_all(data["symbols"])
    nodes = _integers_if_all(data["nodes"] + data["ends"])
    if data["ends"]:
        nodes, ends = nodes[: len(data["nodes"])], nodes[len(data["nodes"]) :]
        nodes = with_edges(nodes, zip(ends[::2], ends[1::2], strict=True))
    return {
        "name": data["name"],
        "_handle": data["problem"],
        "nodes": nodes,
        "symbols": symbols,
        "k": len(symbols) or None,
        "format": data["format"],
        "reasons": data["reasons"],
        "skipped": data["skipped"],
    }


def _integers_if_all(names: list[str]) -> list[Any]:
    """`names` as ints, if each is written as Python writes one."""
    try:
        numbers = list(map(int, names))
    except ValueError:
        return names
    return numbers if list(map(str, numbers)) == names else names


def _with_keywords(message: str) -> str:
    """`message` with the options that it names, such as `from=edges`, as Python spells them."""

    def respell(match: re.Match[str]) -> str:
        keyword, value = "from_" if match[1] == "from" else match[1], match[2]
        if value is None or keyword == "k":
            return keyword + ("" if value is None else f"={value}")
        if keyword == "header":
            return f"header={value == 'yes'}"
        return f"{keyword}={tuple(value.split(',')) if keyword == 'columns' else value!r}"

    names = "k|from|header|columns|sheet|loops|box|rule|symbols|of|distance|sizes|weighted"
    return re.sub(rf"`({names})(?:=([^`]*))?`", respell, message)


@contextmanager
def replacing(path: Path) -> Iterator[str]:
    """A temporary path to write to, which replaces `path` if nothing is raised."""
    target = os.path.realpath(path)
    if not os.path.isdir(os.path.dirname(target)):
        raise MissingFile(errno.ENOENT, "its folder does not exist", path)
    with tempfile.TemporaryDirectory(dir=os.path.dirname(target), prefix=".trichrome-") as folder:
        draft = os.path.join(folder, "draft")
        yield draft
        os.replace(draft, target)


def prepare_folder(path: Path) -> None:
    """Make the folder at `path` and try it, so that no search ends at a path that is unwritable."""
    os.makedirs(path, exist_ok=True)
    tempfile.TemporaryFile(dir=path).close()
