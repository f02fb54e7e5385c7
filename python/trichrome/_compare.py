"""`compare`: a campaign that measures approaches against each other."""

from __future__ import annotations

import tempfile
from collections import Counter
from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import replace
from typing import Any, Literal

from . import _native
from ._inputs import take_all
from ._keywords import Path, check_limit, several, split, switch, text, texts, whole
from ._problem import Kind, Problem
from ._record import big_integer
from ._running import Search, core_count, warn

_COLUMNS = (
    *("instance", "vertices", "edges", "colors", "task", "approach", "backend", "repeat", "seed"),
    *("outcome", "status", "count", "lower", "upper", "seconds", "cpu_seconds"),
    *("reduction_seconds", "solving_seconds", "peak_mb", "reason"),
)
# A campaign needs a timeout, and this many seconds stand for none.
_FOREVER = 1e9


def compare(
    problems: Any,
    k: int | Iterable[int] | None = None,
    *,
    task: Literal["solve", "unique", "count", "chromatic"] = "solve",
    backend: str | Iterable[str] | None = None,
    encoding: str | Iterable[str] | None = None,
    amo: str | Iterable[str] | None = None,
    symmetry: str | Iterable[str] | None = None,
    clique_clauses: bool | Iterable[bool] | None = None,
    cover: str | Iterable[str] | None = None,
    repeats: int = 1,
    timeout: float = 60,
    memory: int = 4000,
    out: Path | None = None,
    **keywords: Any,
) -> list[dict[str, Any]]:
    """Run each approach on each problem, and return a row for each run, for `pandas.DataFrame`.

    `problems` is a file, a list, or a dict from names to problems. Each `k` makes an instance of
    each graph. The approaches are the backends, by default native search, varisat and dlx-rs, times
    the choices of their reductions. Each run has a process of its own, with `timeout` seconds and
    `memory` megabytes. The folder `out` gets the results and `report.html`, and lets the same call
    resume. The other `keywords` are those of `Keywords`.

    >>> import trichrome
    >>> rows = trichrome.compare({"queens": trichrome.generate_graph("queen", 5)}, k=5)
    >>> [(row["approach"], row["status"]) for row in rows]
    [('native', 'colorable'), ('sat', 'colorable'), ('dlx', 'colorable')]
    """
    reading, search = split({**keywords, "timeout": timeout})
    check_limit(task, search)
    color_counts = [whole("k", count, most=_native.MAX_COLORS) for count in several(k)]
    wanted = Kind.GRAPH if task == "chromatic" or color_counts else Kind.PUZZLE
    handles = []
    for problem in _with_distinct_names(take_all(problems, None, reading, wanted)):
        each_k = [problem._posed(count, None) for count in color_counts if not problem.symbols]
        for posed in each_k or [problem]:
            handles.append((posed if task == "chromatic" else posed._need_k())._named())
    settings = {
        "task": text("task", task),
        "backend": texts("backend", backend),
        "encoding": texts("encoding", encoding),
        "amo": texts("amo", amo),
        "symmetry": texts("symmetry", symmetry),
        "clique_clauses": [switch("clique_clauses", it) for it in several(clique_clauses)],
        "cover": texts("cover", cover),
        "labeled": search.get("labeled"),
        "timeout": _FOREVER if search.get("timeout") is None else search["timeout"],
        "memory": whole("memory", memory, least=1, most=2**32),
        "limit": search.get("limit"),
        "seed": search.get("seed", 0),
        "repeats": whole("repeats", repeats, least=1, most=2**32),
        "threads": search.get("threads", core_count()),
    }
    with tempfile.TemporaryDirectory() if out is None else nullcontext(out) as folder:
        return Search({}).run(lambda it: _native.compare(handles, folder, settings, it), _rows)


def _with_distinct_names(problems: list[Problem]) -> list[Problem]:
    """Problems that share a name get their positions after it."""
    uses = Counter(problem.name for problem in problems)
    return [
        problem if uses[problem.name] == 1 else replace(problem, name=f"{problem.name} {index}")
        for index, problem in enumerate(problems)
    ]


def _rows(runs: list[tuple[str, bool]]) -> list[dict[str, Any]]:
    import json

    rows = []
    for line, agree in runs:
        stored = json.loads(line)
        row = {column: stored[column] for column in _COLUMNS}
        row["count"] = row["count"] and big_integer(row["count"])
        rows.append({**row, "agree": agree, **stored["size"], **stored["work"]})
    if disputed := [row["instance"] for row in rows if not row["agree"]]:
        warn(f"the approaches do not agree on {disputed[0]}; see the column 'agree'")
    return rows
