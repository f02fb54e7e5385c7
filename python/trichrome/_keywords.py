"""The keywords that the functions share, and the checks of their values."""

from __future__ import annotations

import math
import operator
import os
import typing
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict

if TYPE_CHECKING:
    from typing_extensions import Unpack as Unpack  # noqa: PLC0414 (this exports it)

    from ._constraints import Constraint
else:
    # Python 3.10 lacks it, and only annotations use it.
    Unpack = getattr(typing, "Unpack", list)

Path: TypeAlias = str | os.PathLike[str]
Settings: TypeAlias = dict[str, Any]

MAX_THREADS = 1024
MAX_CUBES = 1_000_000

# Where the settings for reading have a list under this key, the edges are added to it as they
# come, with their repeats and weights. A matrix or a dict of neighbors adds none.
LISTED = "listed"


class ProblemKeywords(TypedDict, total=False):
    """The keywords that describe a problem. They are the command line's flags.

    - `given` maps a node to its color, or to the colors that it may take.
    - `constraints` lists `Relation`, `Linear` and `Automaton` objects, or is a file of such.
    - `of` is what is colored: "vertices", "edges", "total", or the "columns" or "rows" of a matrix.
      An edge is then a node `(u, v)`, and a parallel one `(u, v, key)`.
    - `distance` makes whatever lies within so many steps differ.
    - `capacity` limits the sum of the `sizes` in a class. Those are a dict from each node, a file,
      or "students", and are 1 by default. With `equitable=True`, all k classes have the same number
      of nodes, to within one.
    - `loops` is "keep" or "drop", for the edges from a node to itself.
    - `columns` names the two columns of a table or a data frame that hold the edges.
    - `from_`, `sheet`, `header` and `ignore_file_rules` say how to read a file.
    - `box` (as "2x3"), `rule` (as "diagonal"), `regions` and `symbols` describe a puzzle.
    """

    given: Mapping[Any, Any] | None
    constraints: Iterable[Constraint] | Path | None
    of: Literal["vertices", "edges", "total", "columns", "rows"] | None
    distance: int | None
    capacity: int | None
    sizes: Mapping[Any, int] | Path | None
    equitable: bool | None
    loops: Literal["keep", "drop"] | None
    columns: Sequence[Hashable] | None
    from_: str | None
    sheet: str | None
    header: bool | None
    ignore_file_rules: bool | None
    box: str | tuple[int, int] | None
    rule: str | Iterable[str] | None
    regions: Any
    symbols: str | None


class ReductionKeywords(ProblemKeywords, total=False):
    """Those of `ProblemKeywords`, and the keywords that shape a CNF or an exact cover.

    - `encoding`, `amo`, `symmetry`, `clique_clauses` and `cover` choose the reduction.
    - `labeled=True` or `up_to_renaming=True` says what counts as a different coloring.
    """

    encoding: str | None
    amo: str | None
    symmetry: str | None
    clique_clauses: bool | None
    cover: str | None
    labeled: bool | None
    up_to_renaming: bool | None


class Keywords(ReductionKeywords, total=False):
    """Those of `ProblemKeywords` and `ReductionKeywords`, and the keywords of a search.

    - `timeout` is in seconds. There is none by default.
    - `backend` is "auto", "native", "greedy", "sat", "cadical", "dlx", "xcc", "vector" or
      "exec:COMMAND".
    - `threads` is all cores by default. With one thread and the same `seed`, a run repeats exactly,
      except in `clashes`.
    - `limit` stops a count at that number.
    - `max_proof_size` is the most megabytes of proof in a certificate: 20,000 by default.
    """

    timeout: float | None
    backend: str | Iterable[str] | None
    threads: int | None
    seed: int | None
    limit: int | None
    max_proof_size: int | None


class CubeKeywords(Keywords, total=False):
    """Those of `Keywords`, and the keywords by which `solve`, `unique` and `count` split a problem.

    - `cubes` is about the number of its parts, which all threads work off.
    - `out` is a folder that keeps the finished cubes, so that the same call resumes.
    - `cube_time` is the seconds after which a cube is split again: 10 by default.
    """

    cubes: int | None
    out: Path | None
    cube_time: float | None


def wrong_type(keyword: str, wanted: str, value: object) -> TypeError:
    return TypeError(f"{keyword} must be {wanted}, not {type(value).__name__}")


def whole(keyword: str, value: Any, least: int = 0, most: int = 2**64 - 1) -> int:
    """Return `value` as an int, if it is a whole number within the limits."""
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise wrong_type(keyword, "an integer", value)
    number = operator.index(value)
    if not least <= number <= most:
        limit = f"at least {least}" if number < least else f"at most {most}"
        raise ValueError(f"{keyword} must be {limit}, not {number}")
    return number


def text(keyword: str, value: object) -> str:
    if not isinstance(value, str):
        raise wrong_type(keyword, "a string", value)
    return value


def switch(keyword: str, value: object) -> bool:
    if value not in (True, False):
        raise wrong_type(keyword, "True or False", value)
    return bool(value)


def several(value: Any) -> list[Any]:
    """The values of a keyword that takes none, one or several."""
    if isinstance(value, Iterable) and not isinstance(value, str):
        return list(value)
    return [] if value is None else [value]


def texts(keyword: str, value: object) -> list[str]:
    return [text(keyword, item) for item in several(value)]


def seconds(keyword: str, value: Any) -> float | None:
    """Return `value` as a float, or None if it is too long to ever pass."""
    if isinstance(value, bool) or not hasattr(value, "__float__"):
        raise wrong_type(keyword, "a number of seconds", value)
    if not value >= 0:
        raise ValueError(f"{keyword} must be at least 0 seconds, not {value}")
    return float(value) if value < 2**60 else None


def source(value: Path) -> dict[str, Path]:
    """What the readers take for a path, for several lines of text, or for a puzzle or a link."""
    if not isinstance(value, str) or ("\n" not in value and os.path.exists(value)):
        return {"path": value}
    # A lone surrogate is no text, and this raises a ValueError that says so.
    value.encode()
    return {"text": value} if "\n" in value else {"argument": value}


def _loops(keyword: str, value: object) -> object:
    if value not in ("keep", "drop"):
        raise ValueError(f'{keyword} must be "keep" or "drop", not {value!r}')
    return value


def _of(keyword: str, value: object) -> object:
    if value not in (choices := ("vertices", "edges", "total", "columns", "rows")):
        raise ValueError(f"{keyword} must be one of {choices}, not {value!r}")
    return value


def _sizes(keyword: str, value: Any) -> object:
    if not hasattr(value, "items") and not isinstance(value, str | os.PathLike):
        raise wrong_type(keyword, 'a dict from nodes to sizes, a path, or "students"', value)
    return value


def _columns(keyword: str, value: object) -> list[Any]:
    if len(columns := several(value)) != 2:
        raise ValueError(f'{keyword} must be two columns, as in ("from", "to"), not {value!r}')
    return columns


def _box(keyword: str, value: object) -> str:
    return "x".join(map(str, several(value)))


def _regions(keyword: str, value: Any) -> dict[str, Path]:
    if isinstance(value, str | os.PathLike):
        return source(value)
    rows = (" ".join(map(str, several(row))) for row in several(value))
    return {"text": "\n".join(rows)}


def _given(keyword: str, value: Any) -> object:
    if not hasattr(value, "items"):
        raise wrong_type(keyword, "a dict from nodes to colors", value)
    return value


def _constraints(keyword: str, value: Any) -> object:
    if isinstance(value, Mapping):
        raise wrong_type(keyword, "a list of constraints, or a path", value)
    return value if isinstance(value, str | os.PathLike) else several(value)


_Checks: TypeAlias = dict[str, Callable[[str, Any], object]]

_READING: _Checks = {
    "given": _given,
    "constraints": _constraints,
    "of": _of,
    "distance": partial(whole, least=1),
    "capacity": whole,
    "sizes": _sizes,
    "equitable": switch,
    "loops": _loops,
    "columns": _columns,
    "from_": text,
    "sheet": text,
    "header": switch,
    "ignore_file_rules": switch,
    "box": _box,
    "rule": texts,
    "regions": _regions,
    "symbols": text,
}

_SEARCH: _Checks = {
    "timeout": seconds,
    "backend": texts,
    "threads": partial(whole, least=1, most=MAX_THREADS),
    "seed": whole,
    "labeled": switch,
    "up_to_renaming": switch,
    "limit": partial(whole, least=1),
    "encoding": text,
    "amo": text,
    "symmetry": text,
    "clique_clauses": switch,
    "cover": text,
    "max_proof_size": partial(whole, least=1),
}


def split(keywords: Mapping[str, object], most_backends: float = 1) -> tuple[Settings, Settings]:
    """Check `keywords`, and return those that are set: of the problem, and of the search."""
    reading: Settings = {}
    search: Settings = {}
    for keyword, value in keywords.items():
        checks, found = (_READING, reading) if keyword in _READING else (_SEARCH, search)
        if keyword not in checks:
            raise TypeError(f"unexpected keyword {keyword!r}; trichrome.Keywords lists the others")
        if value is not None:
            found[keyword] = checks[keyword](keyword, value)
    if "up_to_renaming" in search:
        is_labeled = not search.pop("up_to_renaming")
        if search.setdefault("labeled", is_labeled) != is_labeled:
            raise ValueError("labeled and up_to_renaming contradict each other")
    if len(search.get("backend", ())) > most_backends:
        raise ValueError("only crosscheck and compare take several backends")
    return reading, search


def check_limit(task: str, search: Settings) -> None:
    if task != "count" and "limit" in search:
        raise ValueError("limit applies only to a count")


def split_for_several(keywords: Mapping[str, object]) -> tuple[Settings, Settings]:
    """As `split`, for a function that takes any number of backends."""
    return split(keywords, most_backends=math.inf)


def refuse_unused(keywords: Iterable[str], subject: str) -> None:
    """Raise an error if there are any `keywords`, since they would have no effect."""
    for keyword in keywords:
        raise ValueError(f"{keyword} does not apply to {subject}")


def drops_loops(reading: Settings, usually: bool = False) -> bool:
    """Whether `reading` asks to drop loops. No other keyword applies to a graph in memory."""
    refuse_unused((it for it in reading if it not in ("loops", LISTED)), "a graph in this form")
    return bool(reading.get("loops", "drop" if usually else "keep") == "drop")
