"""Bad or ambiguous input raises ValueError or TypeError, with its cause."""

import random
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse

import trichrome

EDGE = [(0, 1)]
PUZZLE = [[0, 0, 0, 0], [0, 3, 0, 0], [1, 0, 2, 0], [0, 0, 0, 4]]


@pytest.mark.parametrize(
    ("graph", "cause"),
    [
        (None, "no graph"),
        (b"bytes", "no graph"),
        ([1, 2, 3], "edges are pairs"),
        (["ab", "bc"], "edges are pairs"),
        ([(0, 1), (1, 2), (2,)], "item 2"),
        ([(0, 1, 5), (1, 2, 7)], "a pair of nodes"),
        ([(0, [1])], "unhashable"),
        ([[0, 5], [5, 0]], "matrix or edges"),
        ([[0, 1, 5], [1, 2, 3], [0, 2, 1]], "matrix or edges"),
        ([[0, 1, 1, 0], [1, 0, 0], [0] * 4, [0] * 4], "row 1"),
        (PUZZLE, "looks like a puzzle"),
        ({"a": "bc"}, "neighbors of 'a'"),
        ({"a": [("b", 4)], "b": []}, "node with a weight"),
        ({"nodes": [1, 2], "edges": [(1, 2)]}, "pass its edges"),
        ({"V": [1, 2], "E": [(1, 2)]}, "pass its edges"),
        ({"0": [1], "1": [0]}, "same type"),
        ({0: [0, 1, 1], 1: [1, 0, 1], 2: [1, 1, 0]}, "rows of a matrix"),
        ({"a": {"a": 0, "b": 1}, "b": {"a": 1, "b": 0}}, "weights of 0"),
        (dict(nx.complete_graph(4).edges), "edges as its keys"),
        ([[1, 4], [0, 2], [1, 3], [2, 4], [0, 3]], "neighbors of each index"),
        ([["source", "target"], ["a", "b"], ["b", "c"]], "header"),
        ([(0, 1), (1, None)], "None or NaN"),
        (list(pd.DataFrame({"a": [5, 6], "b": [6.0, 7.0]}).itertuples()), "index"),
        ([[0, 0, 0, 0], [0, 3, 0, 3], [1, 0, 2, 0], [0, 0, 0, 4]], "looks like a puzzle"),
        (pd.DataFrame(PUZZLE, index=range(1, 5), columns=range(1, 5)), "looks like a puzzle"),
        ({"source": [1], "target": [2]}, "pass its edges"),
        (np.zeros((2, 7)), "no pairs and no square"),
        (np.array([[0, 1], [1, np.nan], [2, 3]]), "NaN"),
        (sparse.csr_array((3, 4)), "square"),
        (sparse.coo_array(([0], ([0], [1])), shape=(2, 2)), "stores zeros"),
        (sparse.coo_array((10**8, 10**8)), "limit"),
        (pd.DataFrame({"a": [1], "b": [2], "c": [3]}), "columns="),
        (pd.DataFrame({"source": [1, 2], "target": [2, None]}), "row 1"),
        ("missing.col", "no such file"),
        ("p edge 2 1\ne 1 3\n", "text:2"),
        ("a -> b -> c\nc -> d -> e\n", "from_='adjacency'"),
        ("examples/book.txt", "answer_all"),
    ],
)
def test_a_bad_graph(graph, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        trichrome.chromatic(graph)


@pytest.mark.parametrize(
    ("puzzle", "cause"),
    [
        (EDGE, "give k"),
        ([[0, 1, 0, 0], [1, 0, 0, 0], [0, 0, 0, 1], [0, 0, 1, 0]], "give k"),
        ([[5, 3] + [0] * 79] * 81, "81 puzzles"),
        (nx.to_numpy_array(nx.cycle_graph(9)), "give k"),
        (nx.to_numpy_array(nx.cycle_graph(81)), "give k"),
        ([[5, 0, 0, 0], *PUZZLE[1:]], "row 0 has 5"),
        ([[-1, 0, 0, 0], *PUZZLE[1:]], "row 0 has -1"),
        (np.array([[0] * 81, [256] * 81]), "puzzle 1"),
        (np.array([[0] * 81, [-256] * 81]), "puzzle 1"),
        (np.full((3, 81), 0.5), "puzzle 0"),
        (pd.Series(["0" * 81, "0" * 80]), "puzzle 1"),
        (["0" * 81] * 4, "answer_all"),
        ("1" + "." * 79, "80"),
    ],
)
def test_a_bad_puzzle(puzzle, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        trichrome.unique(puzzle)


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"k": -1}, "k must be at least 0"),
        ({"k": 2.0}, "k must be an integer"),
        ({"k": 10**30}, "k must be at most"),
        ({"timeout": float("nan")}, "timeout"),
        ({"threads": 0}, "threads"),
        ({"backend": "magic"}, "the backends are"),
        ({"backend": "vector"}, "vector"),
        ({"backend": ["sat", "dlx"]}, "several backends"),
        ({"encoding": "unary"}, "not one of assignment"),
        ({"given": {"x": 0}}, "not among the nodes"),
        ({"given": {0: "red"}}, "must be an integer"),
        ({"rule": "diagonal"}, "does not apply"),
        ({"strategy": "DSATUR"}, "unexpected keyword"),
    ],
)
def test_a_bad_keyword(keywords, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        trichrome.solve(EDGE, **{"k": 2, **keywords})


def test_a_missing_file_is_both_errors():
    with pytest.raises(FileNotFoundError):
        trichrome.solve(Path("missing.col"))


@pytest.mark.filterwarnings("ignore")
def test_random_arguments_raise_nothing_else():
    values = [None, True, 0, 1, 3, -1, 2**70, 1.5, float("inf"), "", "x", "2x2", "\0", "sat", b"x"]
    values += [
        (),
        [[]],
        [None],
        {},
        {0: 1},
        {0: [0]},
        EDGE,
        PUZZLE,
        np.eye(4),
        np.array(3),
        "." * 16,
    ]
    keywords = [*trichrome.Keywords.__annotations__, "k", "to", "view", "task", "focus", "coloring"]
    keywords += ["exclude", "max_size", "max_steps", "solution", "size"]
    verbs = ["color", "chromatic", "solve", "unique", "count", "crosscheck", "inspect", "check"]
    verbs += ["explain", "encode", "draw", "answer_all", "read_all", "generate_graph"]
    pick, answered = random.Random(1).choice, 0
    for _ in range(5000):
        problem = pick([pick(values), [pick(values), pick(values)], EDGE, PUZZLE])
        chosen = {pick(keywords): pick(values) for _ in range(pick([0, 1, 1, 2]))}
        try:
            repr(getattr(trichrome, pick(verbs))(problem, **chosen))
            answered += 1
        except (ValueError, TypeError):
            pass
    assert answered > 300
