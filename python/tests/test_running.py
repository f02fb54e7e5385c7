"""Ctrl-C, timeouts, threads, processes and pickles.

The searches here would not end by themselves, so a test that fails to stop one hangs.
"""

import multiprocessing
import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

import trichrome

DENSE = nx.gnp_random_graph(300, 0.5, seed=1)
# Its bounds are about 12 and 33, and no search settles a number of colors between them.
UNDECIDABLE = 25
BACKENDS = ["auto", "native", "sat", "cadical", "dlx"]


def interrupted(call):
    """What `call` has found by a Ctrl-C. That comes from a thread, which needs the GIL for it."""
    # A shell starts its background jobs with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt) as caught:
        call()
    return trichrome.best_so_far(caught.value)


def test_ctrl_c_leaves_the_best_coloring():
    result = interrupted(lambda: trichrome.chromatic(DENSE))
    assert result.status == "bounded" and trichrome.check(DENSE, result.coloring, result.upper)


@pytest.mark.parametrize("backend", BACKENDS)
def test_ctrl_c_and_a_timeout_stop_each_backend(backend):
    solve = partial(trichrome.solve, DENSE, UNDECIDABLE, backend=backend)
    assert interrupted(solve).status == solve(timeout=0.2).status == "unknown"


def test_ctrl_c_stops_the_other_verbs():
    assert interrupted(lambda: trichrome.count("." * 81)).count > 0
    assert interrupted(lambda: trichrome.count(np.zeros((500, 81)))).totals == {"at-least": 500}
    assert interrupted(lambda: trichrome.crosscheck(DENSE, UNDECIDABLE)).status == "unknown"
    assert interrupted(lambda: trichrome.explain(DENSE, UNDECIDABLE)).status == "unknown"
    assert interrupted(lambda: trichrome.compare([DENSE], UNDECIDABLE)) == []
    assert len(interrupted(lambda: trichrome.generate_sudoku(number=10**9))) < 10**9


def test_a_callback_watches_the_bounds_on_the_calling_thread_and_can_stop():
    seen = []

    def watch(bounds):
        assert threading.current_thread() is threading.main_thread()
        seen.append(bounds)
        return bounds.upper <= 38

    assert trichrome.chromatic(DENSE, callback=watch).upper <= seen[-1].upper <= 38
    assert [it.upper for it in seen] == sorted((it.upper for it in seen), reverse=True)
    assert all(trichrome.check(DENSE, it.coloring, it.upper) for it in seen)
    assert trichrome.chromatic(nx.mycielski_graph(6), callback=lambda bounds: 1).status == "optimal"
    with pytest.raises(ZeroDivisionError):
        trichrome.chromatic(DENSE, callback=lambda bounds: 1 / 0)


def fewest(seed):
    return trichrome.chromatic(nx.gnp_random_graph(40, 0.3, seed), threads=1)


def test_threads_get_the_same_results():
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(fewest, range(40))) == list(map(fewest, range(40)))


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_processes_take_problems_and_return_results(method):
    puzzles = trichrome.read_all("examples/book.txt")
    by_dlx = partial(trichrome.unique, backend="dlx")
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map(by_dlx, puzzles) == list(map(by_dlx, puzzles))
        assert pool.map(trichrome.chromatic, [nx.petersen_graph()])[0].picture is not None


def one_of_each():
    graph, given = nx.cycle_graph("abcde"), {"a": [1, 2]}
    trichrome.solve(graph, 2, certificate="proof")
    return [
        trichrome.inspect(graph, 3, given=given),
        trichrome.generate_sudoku(size=4, rule="diagonal")[0],
        trichrome.unique("1..............."),
        trichrome.chromatic(graph, given=given),
        trichrome.crosscheck(graph, 3, task="count"),
        trichrome.explain(graph, 2),
        trichrome.check(graph, [0] * 5),
        trichrome.verify("proof"),
        trichrome.encode(graph, 3, encoding="order"),
        trichrome.draw([(0, 1)], to="dot"),
        trichrome.unique(np.zeros((2, 81), int)),
    ]


def test_each_result_pickles():
    for result in one_of_each():
        assert repr(pickle.loads(pickle.dumps(result))) == repr(result)


def test_the_pickles_of_version_1_open():
    sample = Path(__file__).parents[2] / "tests/samples/python-v1.pickle"
    graph, puzzle, several, fewest, crosscheck, *_, export, _, grids = pickle.loads(
        sample.read_bytes()
    )
    assert (graph.given, trichrome.count(graph).count) == ({"a": [1, 2]}, 20)
    assert trichrome.unique(puzzle).grid == puzzle.solution
    assert (several.status, fewest.upper, crosscheck.runs[2].count) == ("multiple", 3, 30)
    assert fewest.picture is not None and export.size["variables"] == 10
    assert grids.totals == {"multiple": 2}


def test_it_needs_and_imports_no_other_package():
    script = """
import importlib.metadata, sys, trichrome
trichrome.crosscheck([(0, 1)], 2)
print(importlib.metadata.requires("trichrome"), {"numpy", "networkx"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "None set()\n"
