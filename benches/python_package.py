"""The Python package beside its peers, with the conversion of each graph included in its times.

Run it where the wheel is installed, with `pip install gcol networkx ortools rustworkx scipy`:
`python benches/python_package.py [colors] [small] [scipy] [puzzles]`. The public data is read from
`../shared/data` or `$TRICHROME_DATA`. It needs a system that can fork.
"""

import gzip
import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import gcol
import networkx as nx
import numpy as np
import rustworkx as rx
from ortools.sat.python import cp_model
from scipy import sparse

import trichrome

DATA = Path(os.environ.get("TRICHROME_DATA", Path(__file__).parents[2] / "shared/data"))
SECONDS = 5
FILES = [
    *(f"dimacs/{name}" for name in ("myciel5", "queen8_8", "DSJC125.5", "le450_15c", "school1")),
    *(f"dimacs/{name}" for name in ("DSJC500.1", "flat300_28_0", "wap05a", "DSJC1000.5")),
    *(f"coloring/networks/{name}" for name in ("p2p-Gnutella04", "socfb-MIT")),
]


class Found(NamedTuple):
    colors: int
    seconds: float

    def __str__(self) -> str:
        return f"{self.colors} ({self.seconds * 1000:,.{1 if self.seconds < 0.01 else 0}f})"


def graphs() -> Iterator[tuple[str, nx.Graph]]:
    yield "random, 30 nodes", nx.gnm_random_graph(30, 100, seed=1)
    for file in FILES:
        with gzip.open(DATA / f"{file}.col.gz", "rt") as lines:
            pairs = [tuple(map(int, line.split()[1:3])) for line in lines if line.startswith("e ")]
        yield Path(file).name, nx.Graph((u, v) for u, v in pairs if u != v)
    yield "random, 50,000 nodes", nx.gnm_random_graph(50_000, 1_000_000, seed=1)


def measure(graph: nx.Graph, color: Callable[[nx.Graph], Any], limit: float) -> Found | None:
    """What `color` finds in a process of its own, unless that takes more than `limit` seconds."""

    def work() -> None:
        start = time.perf_counter()
        coloring = color(graph)
        seconds = time.perf_counter() - start
        assert not coloring or all(coloring[u] != coloring[v] for u, v in graph.edges)
        sender.send(coloring and Found(len(set(coloring.values())), seconds))

    receiver, sender = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.get_context("fork").Process(target=work)
    process.start()
    # The check takes a while too.
    found = receiver.recv() if receiver.poll(limit + len(graph.edges) * 2e-6) else None
    process.kill()
    process.join()
    return found if found and found.seconds <= limit else None


def by_rustworkx(graph: nx.Graph, strategy: rx.ColoringStrategy) -> dict[Any, int]:
    converted = rx.networkx_converter(graph)
    colors = rx.graph_greedy_color(converted, strategy=strategy)
    return {converted[index]: color for index, color in colors.items()}


def best_of_gcol(graph: nx.Graph) -> Found | None:
    """GCol has no timeout, so its two tabu searches get ever more steps while they are in time."""
    runs = []
    for search in 2, 3:
        steps = 100
        while found := measure(
            graph, partial(gcol.node_coloring, opt_alg=search, it_limit=steps), SECONDS
        ):
            runs.append(found)
            if found.seconds > SECONDS / 2 or steps > 10**7:
                break
            steps = int(steps * min(30, 0.85 * SECONDS / found.seconds))
    return min(runs, default=None)


def by_cp_sat(graph: nx.Graph) -> dict[Any, int] | None:
    """An integer for each node, a clique pinned, and a greedy hint. Only the solving is limited."""
    greedy, model = nx.greedy_color(graph), cp_model.CpModel()
    colors = {node: model.new_int_var(0, max(greedy.values()), "") for node in graph}
    for u, v in graph.edges:
        model.add(colors[u] != colors[v])
    clique: list[Any] = []
    for node in greedy:
        if all(other in graph[node] for other in clique):
            clique.append(node)
    for node in clique:
        model.add(colors[node] == greedy[node])
    last = model.new_int_var(len(clique) - 1, max(greedy.values()), "")
    model.add_max_equality(last, colors.values())
    model.minimize(last)
    for node in graph:
        model.add_hint(colors[node], greedy[node])
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = SECONDS
    if solver.solve(model) not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return None
    return {node: solver.value(color) for node, color in colors.items()}


def colors() -> None:
    strategies = rx.ColoringStrategy.Degree, rx.ColoringStrategy.Saturation
    print("| Graph | Edges | `color` | nx largest first | nx DSATUR | rustworkx |", end="")
    print(" `chromatic` | GCol | CP-SAT |")
    print("| --- |" + " ---: |" * 8)
    for name, graph in graphs():
        by_each = [measure(graph, partial(by_rustworkx, strategy=it), 60) for it in strategies]
        timed = [
            measure(graph, trichrome.color, 60),
            measure(graph, nx.greedy_color, 60),
            measure(graph, partial(nx.greedy_color, strategy="DSATUR"), SECONDS),
            min(filter(None, by_each)),
        ]
        limited = [
            measure(graph, lambda it: trichrome.chromatic(it, timeout=SECONDS).coloring, 60),
            best_of_gcol(graph),
            measure(graph, by_cp_sat, 3 * SECONDS),
        ]
        cells = [name, f"{len(graph.edges):,}", *timed, *(it and it.colors for it in limited)]
        print("| " + " | ".join(str(cell or "–") for cell in cells) + " |", flush=True)


def shortest(call: Callable[[], object], number: int = 1) -> float:
    return min(timeit.repeat(call, number=number, repeat=5)) / number


def small() -> None:
    graph = nx.petersen_graph()
    calls = {"nx.greedy_color": partial(nx.greedy_color, graph)}
    for verb in "color", "chromatic", "solve", "unique", "count":
        calls[verb] = partial(getattr(trichrome, verb), graph, 3)
    for name, call in calls.items():
        print(f"{name} on the Petersen graph: {shortest(call, 1000) * 1e6:.0f} µs")


def scipy() -> None:
    side, count = 10**6, 10**7
    ends = np.random.default_rng(1).integers(side, size=(2, count))
    entries = sparse.coo_array((np.ones(count), ends), shape=(side, side))
    symmetric = (entries + entries.T).tocsr()
    forms = {
        "CSR, symmetric": symmetric,
        "CSR": entries.tocsr(),
        "COO, symmetric": symmetric.tocoo(),
    }
    for name, matrix in {**forms, "COO": entries}.items():
        print(f"ten million edges, {name}: {shortest(partial(trichrome.inspect, matrix)):.2f} s")


def puzzles() -> None:
    """`$TRICHROME` names the native program, since the wheel's own command has to start Python."""
    for name in "kaggle_10000.csv.gz", "17_clue.txt.gz":
        with gzip.open(DATA / "sudoku/sets" / name, "rt") as file:
            lines = [line[:81].replace(".", "0") for line in file if line[0] in ".0123456789"]
        lines = (lines * 101)[: 10**6]
        array = (np.frombuffer("".join(lines).encode(), "uint8") - ord("0")).reshape(-1, 81)
        with tempfile.NamedTemporaryFile("w") as file:
            print(*lines, sep="\n", file=file, flush=True)
            command = [os.environ.get("TRICHROME", "trichrome"), "unique", file.name]
            peer = shortest(partial(subprocess.run, command, stdout=subprocess.DEVNULL, check=True))
        for kind in "uint8", "int64":
            own = shortest(partial(trichrome.unique, array.astype(kind)))
            print(f"a million of {name}, {kind}: {own:.2f} s, {own / peer:.2f} times the command's")


if __name__ == "__main__":
    for part in colors, small, scipy, puzzles:
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
