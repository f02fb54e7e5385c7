"""Edge colorings, Jacobians, timetables and polynomials, each beside its peers.

    python benches/derived.py [edges] [columns] [clashes] [seats] [polynomial]

It runs target/release/trichrome, or `$TRICHROME`, and needs rustworkx, gcol, ortools and scipy.
`$COLPACK` is the path of ColPack's own program, which is built by hand outside the project.
"""

from __future__ import annotations

import gzip
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path
from typing import Any

import numpy as np

ROOT = Path(__file__).parent.parent
PROGRAM = os.environ.get("TRICHROME", ROOT / "target/release/trichrome")
TORONTO = Path(os.environ.get("TRICHROME_DATA", ROOT / "../shared/data")) / "coloring/toronto"
# The fewest slots that are known to do without a clash.
SLOTS = {"car-f-92": 27, "ear-f-83": 22, "tre-s-92": 20, "uta-s-92": 29, "yor-f-83": 18}
ORDERS = ["NATURAL", "LARGEST_FIRST", "SMALLEST_LAST", "INCIDENCE_DEGREE", "DYNAMIC_LARGEST_FIRST"]
SECONDS = 10
MILLION = 10**6


def timed(*command: Any) -> tuple[str, float]:
    start = time.perf_counter()
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)
    assert done.returncode in (0, 3), done.stderr
    return done.stdout, time.perf_counter() - start


def ours(*arguments: Any) -> tuple[Any, float]:
    text, seconds = timed(PROGRAM, *arguments, "--json")
    return json.loads(text), seconds


def row(*cells: Any) -> None:
    words = (f"{it:.2f}" if isinstance(it, float) else str(it) for it in cells)
    print("|", " | ".join(words), "|", flush=True)


def graphs() -> Iterator[tuple[str, Any, Any]]:
    """Graphs of about a million edges, by the two ends of each."""
    random = np.random.default_rng(2)
    yield "random", *random.integers(0, 100_000, (2, MILLION))
    stubs = np.concatenate([random.permutation(100_000) for _ in range(20)])
    yield "20-regular", stubs[::2], stubs[1::2]
    yield "power law", *(200_000 * random.random((2, MILLION)) ** 2).astype(int)
    right = np.concatenate([random.permutation(50_000) for _ in range(20)])
    yield "bipartite", np.tile(np.arange(50_000), 20), right + 50_000


def edges(folder: Path) -> None:
    import rustworkx

    row("Graph", "Δ", "Δ + 1 colors, s", "Fewest colors", "s", "Misra–Gries", "s")
    for name, u, v in graphs():
        pairs = np.unique(np.sort(np.c_[u, v][u != v], axis=1), axis=0)
        path, degree = folder / "graph.col", np.bincount(pairs.ravel()).max()
        header = f"p edge {pairs.max() + 1} {len(pairs)}"
        np.savetxt(path, pairs + 1, fmt="e %d %d", header=header, comments="")
        _, first = ours("solve", path, "--of=edges", "-k", degree + 1, "--expect=colorable")
        best, seconds = ours("chromatic", path, "--of=edges", "--timeout", SECONDS)
        graph = rustworkx.PyGraph()
        graph.extend_from_edge_list(list(map(tuple, pairs.tolist())))
        start = time.perf_counter()
        colors = set(rustworkx.graph_misra_gries_edge_color(graph).values())
        row(name, degree, first, best["upper"], seconds, len(colors), time.perf_counter() - start)


def matrices() -> Iterator[tuple[str, Any]]:
    from scipy import sparse, spatial

    random = np.random.default_rng(2)

    def band(size: int) -> Any:
        return sparse.diags([1.0, 1.0, 1.0], [-1, 0, 1], (size, size))

    def of_entries(rows: Any, columns: Any) -> Any:
        return sparse.coo_matrix((np.ones(len(rows)), (rows, columns))).tocsr()

    yield "5-point stencil", sparse.kronsum(band(1000), band(1000))
    cube = sparse.kron(sparse.kron(band(50), band(50)), band(50)).tocsr()
    order = random.permutation(cube.shape[0])
    yield "27-point stencil, shuffled", cube[order][:, order]
    cells = spatial.Delaunay(random.random((30_000, 3))).simplices
    mesh = of_entries(np.repeat(cells, 4, axis=1).ravel(), np.tile(cells, 4).ravel())
    yield "tetrahedral mesh", sparse.kron(mesh, np.ones((3, 3)))
    yield "tall", of_entries(*random.integers(0, [[200_000], [20_000]], (2, 2 * MILLION)))
    yield "random", of_entries(*random.integers(0, MILLION, (2, 10 * MILLION)))


def columns(folder: Path) -> None:
    import scipy.io

    row("Matrix", "Entries", "First, s", "ColPack, s", "Its coloring alone", "In 5 s", "Its best")
    for name, matrix in matrices():
        path = folder / "matrix.mtx"
        scipy.io.mmwrite(path, matrix, field="pattern", symmetry="general")
        _, first = ours("solve", path, "--of=columns", "-k", MILLION, "--summary")
        best, _ = ours("chromatic", path, "--of=columns", "--timeout=5")
        # It colors only once in each process, whatever orders it is given.
        peer = (os.environ["COLPACK"], "-f", path, "-m", "COLUMN_PARTIAL_DISTANCE_TWO", "-v", "-o")
        runs = [timed(*peer, order) for order in ORDERS]
        colors = min(int(re.findall(r"number of colors: (\d+)", text)[0]) for text, _ in runs)
        alone = float(re.findall(r"order\+color time = ([\d.]+)", runs[0][0])[0])
        row(name, matrix.nnz, first, runs[0][1], alone, best["upper"], colors)


def students(name: str) -> list[list[int]]:
    with gzip.open(TORONTO / f"{name}.stu.gz", "rt") as lines:
        return [sorted(set(map(int, line.split()))) for line in lines]


def by_gcol(weights: Counter[tuple[int, int]], k: int) -> int:
    """Its tabu search takes a limit on steps, which a short run sets so as to fill the time."""
    import gcol
    import networkx

    graph = networkx.Graph([(u, v, {"weight": weight}) for (u, v), weight in weights.items()])

    def run(steps: int) -> tuple[Any, float]:
        start = time.perf_counter()
        colors = gcol.min_cost_k_coloring(graph, k, "weight", "edges", steps)
        return colors, time.perf_counter() - start

    setup = run(0)[1]
    colors, _ = run(int(1000 * (SECONDS - setup) / max(run(1000)[1] - setup, 0.01)))
    return sum(weight for (u, v), weight in weights.items() if colors[u] == colors[v])


def by_cp_sat(weights: Counter[tuple[int, int]], k: int) -> int | str:
    """The assignment model, with a variable for each clash. Building it is not timed."""
    from ortools.sat.python import cp_model

    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    exams = {exam for pair in weights for exam in pair}
    has = {exam: [model.new_bool_var("") for _ in range(k)] for exam in exams}
    clash = {pair: model.new_bool_var("") for pair in weights}
    for slots in has.values():
        model.add_exactly_one(slots)
    for (u, v), flag in clash.items():
        for first, second in zip(has[u], has[v], strict=True):
            model.add_bool_or(~first, ~second, flag)
    model.minimize(sum(weights[pair] * flag for pair, flag in clash.items()))
    solver.parameters.max_time_in_seconds, solver.parameters.num_workers = SECONDS, 2
    is_found = solver.solve(model) in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    return round(solver.objective_value) if is_found else "none"


def clashes(_: Path) -> None:
    row("Set", "Slots", "Lower", "Upper", "GCol", "CP-SAT")
    for name, slots in SLOTS.items():
        weights = Counter(pair for exams in students(name) for pair in combinations(exams, 2))
        for k in range(slots - 1, slots - 4, -1):
            path = TORONTO / f"{name}.stu.gz"
            found, _seconds = ours("clashes", path, "-k", k, "--weighted", "--threads=2")
            row(name, k, found["lower"], found["upper"], by_gcol(weights, k), by_cp_sat(weights, k))


def seats(_: Path) -> None:
    capacity = int(1.1 * sum(map(len, students("car-f-92"))) / 32)
    limits = ("--sizes=students", "--capacity", capacity)
    found, seconds = ours("solve", TORONTO / "car-f-92.stu.gz", "-k32", *limits)
    row("car-f-92 in 32 slots", f"{capacity} seats", found["status"], seconds)


def polynomial(folder: Path) -> None:
    timed(PROGRAM, "generate", "graph", "grid", 8, "-o", folder / "grid.col")
    found, seconds = ours("count", folder / "grid.col", "--polynomial")
    row("8×8 grid", found["status"], seconds)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for part in (edges, columns, clashes, seats, polynomial):
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                part(Path(scratch))
