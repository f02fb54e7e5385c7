"""Variants in each form, and constraints on any graph."""

import itertools
import json
import pickle
import random
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

import trichrome
from trichrome import Automaton, Linear, Relation

CAGE = {"rule": "cage", "cells": "r1c1 r1c2", "sum": 5}
RISING = {"rule": "thermometer", "cells": "r1c2 r1c1"}
PUZZLE = {"size": 4, "givens": {"r2c2": 3, "r3c1": 1, "r3c3": 2}, "rules": [CAGE, RISING]}
SOLUTION = [[4, 1, 3, 2], [2, 3, 4, 1], [1, 4, 2, 3], [3, 2, 1, 4]]
PATH = [("a", "b"), ("b", "c")]


def test_each_form_of_a_variant_has_the_same_solutions():
    Path("puzzle.json").write_text(json.dumps(PUZZLE))
    iss = ".Shape~4x4.~R2C2_3~R3C1_1~R3C3_2.Cage~5~R1C1~R1C2.Thermo~R1C2~R1C1"
    givens = {(1, 1): 3, (2, 0): 1, (2, 2): 2}
    cells = [
        [{"value": givens[r, c], "given": True} if (r, c) in givens else {} for c in range(4)]
        for r in range(4)
    ]
    fpuzzles = {
        "size": 4,
        "grid": cells,
        "killercage": [{"cells": ["R1C1", "R1C2"], "value": "5"}],
        "thermometer": [{"lines": [["R1C2", "R1C1"]]}],
    }
    for form in PUZZLE, "puzzle.json", Path("puzzle.json"), json.dumps(PUZZLE), iss, fpuzzles:
        assert trichrome.count(form).count == 2
        assert trichrome.unique(form, given={"d4": 4}).grid == SOLUTION
        assert "the cage of 5 at r1c1 r1c2" in trichrome.inspect(form).rules
    assert [answer.count for answer in trichrome.answer_all(PUZZLE, task="count")] == [2]


def test_a_graph_may_have_nodes_named_as_the_fields_of_a_puzzle():
    assert trichrome.inspect({"size": ["grid"], "rules": ["size", "format"]}).kind == "graph"


def test_a_samurai_has_rows_with_gaps():
    samurai = {"grids": "samurai", "givens": {"r21c21": 7}}
    grid = trichrome.solve(samurai).grid
    assert (np.shape(grid), grid[20][20], grid[0][9:12]) == ((21, 21), 7, [0, 0, 0])
    assert np.count_nonzero(grid) == 369 and trichrome.check(samurai, grid)
    holes = np.where(np.eye(21), 0, grid)
    for form in holes, holes.tolist():
        result = pickle.loads(pickle.dumps(trichrome.unique(form)))
        assert (result.status, result.grid) == ("unique", grid)
        assert "5 overlapping" in result.picture.text


def test_results_name_the_rules():
    wrong = {**PUZZLE, "rules": [{**CAGE, "sum": 8}, RISING]}
    words = "the cage of 8 at r1c1 r1c2"
    found = pickle.loads(pickle.dumps(trichrome.explain(wrong)))
    assert (found.core_kind, found.core, found.core_rules) == ("rules", [], [words])
    assert found.repair_rules == [words] and words in found.picture.text
    [conflict] = trichrome.check(wrong, SOLUTION).conflicts
    assert (conflict.kind, conflict.nodes, conflict.rule) == ("rule", ["a1", "a2"], words)
    assert "is broken" in trichrome.draw(wrong, coloring=SOLUTION, view="check").text
    assert len(trichrome.explain(PUZZLE, given={"d4": 4}).spare_rules) == 2


@pytest.mark.parametrize("seed", range(20))
def test_constraints_count_as_brute_force_does(seed):
    rng = random.Random(seed)
    graph = nx.relabel_nodes(nx.gnp_random_graph(5, 0.3, seed=seed), lambda it: ("node", it))
    nodes, colors = list(graph), range(3)
    allowed = rng.sample(list(itertools.product(colors, colors)), 6)
    weights = {(node, color): rng.randint(-2, 3) for node in nodes for color in colors}
    moves = {(state, color): rng.choice("xy") for state in "xy" for color in colors}
    del moves["y", 1]
    order = rng.sample(nodes, 3)

    def is_solution(coloring):
        state = "x"
        for node in order:
            state = moves.get((state, coloring[node]))
        return (
            all(coloring[u] != coloring[v] for u, v in graph.edges)
            and (coloring[nodes[0]], coloring[nodes[3]]) in allowed
            and 0 <= sum(weights[pair] for pair in coloring.items()) <= 5
            and state == "x"
        )

    constraints = [
        Relation(nodes[0], nodes[3], iter(allowed)),
        Linear(weights, 0, 5),
        Automaton(order, "x", moves, ["x"]),
    ]
    each = (dict(zip(nodes, it, strict=True)) for it in itertools.product(colors, repeat=5))
    expected = sum(map(is_solution, each))
    problem = trichrome.inspect(graph, 3, constraints=pickle.loads(pickle.dumps(constraints)))
    for form in problem, pickle.loads(pickle.dumps(problem)):
        found = trichrome.crosscheck(form, task="count")
        assert (found.agree, found.count, form.constraints) == (True, expected, 3)


def test_results_name_the_constraints():
    same, differ = Relation("a", "c", [(0, 0), (1, 1)]), Relation("a", "c", [(0, 1), (1, 0)])
    assert trichrome.explain(PATH, 2, constraints=[same, differ]).core_constraints == [1]
    assert trichrome.explain(PATH, 2, constraints=[same], given={"a": 0}).spare_constraints == [0]
    [conflict] = trichrome.check(PATH, [0, 1, 0], constraints=[same, differ]).conflicts
    assert (conflict.kind, conflict.nodes, conflict.constraint) == ("constraint", ["a", "c"], 1)


def test_a_puzzle_takes_constraints_on_its_digits():
    corner = Linear({("d4", digit): digit for digit in range(1, 5)}, min=4)
    assert trichrome.unique(PUZZLE, constraints=[corner]).grid == SOLUTION
    other = trichrome.solve(PUZZLE, given={"d4": 1})
    assert trichrome.check(PUZZLE, other, constraints=[corner]).conflicts[0].constraint == 0


def test_the_fewest_colors_obey_constraints():
    late = [Relation("a", "c", [(0, 3)])]
    result = pickle.loads(pickle.dumps(trichrome.chromatic(PATH, constraints=late)))
    assert (result.status, result.upper, result.coloring["c"]) == ("optimal", 4, 3)
    assert "1 constraint" in result.picture.text
    with pytest.raises(ValueError, match="takes no constraints"):
        trichrome.color(PATH, constraints=late)


def test_constraints_come_from_a_file_too():
    relation = {"constraint": "relation", "vertices": ["a", "c"], "allowed": [[1, 3]]}
    Path("more.json").write_text(json.dumps([relation]))
    assert trichrome.unique(PATH, 3, constraints="more.json").coloring == {"a": 0, "b": 1, "c": 2}


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Relation("a", "z", [(0, 1)]), r"constraints\[0\] names 'z'"),
        (lambda: Relation("a", "b", [0, 1]), "not a pair"),
        (lambda: Relation("a", "b", [(0, -1)]), "at least 0"),
        (lambda: Linear({("a", 0): 1}), "needs a min or a max"),
        (lambda: Linear({"ab": 1}, max=1), "not a pair"),
        (lambda: Linear({("a", 0): 0.5}, max=1), "must be an integer"),
        (lambda: Linear({("a", 0): 2**62}, max=1), "limit of 2"),
        (lambda: Automaton({"a", "b"}, 0, {(0, 0): 0}, [0]), "in order"),
        (lambda: Automaton("ab", 0, {(0, 0): 0}, [1]), "in no transition"),
        (lambda: ("a", "b"), "must be a Relation"),
    ],
)
def test_a_bad_constraint_is_refused(make, message):
    with pytest.raises((ValueError, TypeError), match=message):
        trichrome.solve(PATH, 2, constraints=[make()])


def test_a_bad_rule_is_refused():
    with pytest.raises(ValueError, match="r5c1 is outside the grid"):
        trichrome.solve({"size": 4, "rules": [{**CAGE, "cells": "r4c1 r5c1"}]})
