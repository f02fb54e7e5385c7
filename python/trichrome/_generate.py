"""Makes puzzles and benchmark graphs."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Literal

from . import _files, _native
from ._keywords import Settings, refuse_unused, split, switch, text, whole
from ._problem import GeneratedPuzzle, rows_of
from ._running import Search, wait_for


def generate_sudoku(
    *,
    number: int = 1,
    size: int | None = None,
    box: str | tuple[int, int] | None = None,
    rule: str | Iterable[str] | None = None,
    regions: Any = None,
    symmetry: Literal["none", "rotational", "quarter-turn", "mirror", "diagonal"] = "none",
    minimal: bool = False,
    seed: int = 0,
    timeout: float | None = None,
    threads: int | None = None,
) -> list[GeneratedPuzzle]:
    """Make so many different puzzles, each with exactly one solution, and 9×9 by default.

    The same `seed` gives the same puzzles, so pass another for new ones. `symmetry` is that of the
    pattern of givens, and `minimal` proves that no given can be dropped. A puzzle that outlasts the
    `timeout` raises TimeoutError.

    >>> import trichrome
    >>> [puzzle] = trichrome.generate_sudoku(size=6, rule="diagonal")
    >>> trichrome.unique(puzzle).grid == puzzle.solution
    True
    """
    board = _board(size, box, rule, regions)
    settings = (
        whole("number", number),
        board,
        text("symmetry", symmetry),
        switch("minimal", minimal),
    )
    _, search = split({"seed": seed, "timeout": timeout, "threads": threads})
    return Search(search).run(
        lambda options: _native.generate_sudoku(*settings, options),
        lambda made: [_puzzle(*parts) for parts in made],
    )


def _puzzle(read: _native.ReadProblem, colors: list[int], is_minimal: bool) -> GeneratedPuzzle:
    side, givens = len(read["symbols"]), {vertex for vertex, _ in read["problem"].lists}
    digits = [color + 1 for color in colors]
    return GeneratedPuzzle(
        **_files.fields_of(read),
        grid=rows_of([digit * (cell in givens) for cell, digit in enumerate(digits)], side),
        solution=rows_of(digits, side),
        is_proved_minimal=is_minimal,
    )


def generate_graph(
    kind: Literal["queen", "grid", "mycielski", "kneser", "random", "planted", "sudoku"],
    *arguments: float,
    k: int | None = None,
    seed: int = 0,
    size: int | None = None,
    box: str | tuple[int, int] | None = None,
    rule: str | Iterable[str] | None = None,
    regions: Any = None,
) -> dict[int, list[int]]:
    """Make a benchmark graph, as a dict of neighbors, which `networkx.Graph` takes too.

    The `arguments` are rows and optionally columns for "queen" and "grid"; the order for
    "mycielski"; the numbers of elements and of those in a subset for "kneser"; and the number of
    nodes and the probability of an edge for "random" and "planted". A planted graph hides `k`
    color classes. The other keywords describe the puzzle of "sudoku".

    >>> import trichrome
    >>> trichrome.generate_graph("grid", 2, 2)
    {0: [1, 2], 1: [0, 3], 2: [0, 3], 3: [1, 2]}
    """
    board, sizes = _board(size, box, rule, regions), list(arguments)
    if text("kind", kind) != "sudoku":
        refuse_unused(filter(board.get, board), f"a {kind} graph")
    probability = sizes.pop() if kind in ("random", "planted") and sizes else None
    counts = [whole("a size", count) for count in sizes]
    k, seed = None if k is None else whole("k", k), whole("seed", seed)
    neighbors = wait_for(lambda: _native.generate_graph(kind, counts, probability, k, seed, board))
    return dict(enumerate(neighbors))


def _board(size: object, box: object, rule: object, regions: object) -> Settings:
    shape, _ = split({"box": box, "rule": rule, "regions": regions})
    side = None if size is None else whole("size", size, least=1)
    return {"size": side, "box": None, "rule": [], "regions": None, **shape}
