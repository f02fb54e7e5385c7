"""Edges, distances, matrices, limits on classes, clashes and polynomials."""

import pickle
from collections import Counter
from itertools import combinations

import networkx as nx
import numpy as np
import pytest
import rustworkx as rx
import scipy.sparse

import trichrome

EXAMS = (
    "student,exam\nAnn,Art\nAnn,Bio\nBo,Art\nBo,Bio\nCy,Bio\nCy,Chem\n"
    "Di,Art\nDi,Chem\nEd,Art\nEd,Chem\n"
)


def test_edges_are_keyed_as_networkx_has_them():
    graph = nx.petersen_graph()
    result = trichrome.chromatic(graph, of="edges", given={(1, 0): 2})
    assert (result.upper, list(result.coloring), result.coloring[0, 1]) == (4, [*graph.edges], 2)
    assert all(result.coloring[a] != result.coloring[b] for a, b in nx.line_graph(graph).edges)
    assert trichrome.check(graph, result, of="edges").status == "valid"
    assert "<svg" in pickle.loads(pickle.dumps(result)).picture.text


def test_parallel_edges_count():
    pairs = [(0, 1), (0, 1), (1, 2), (0, 2)]
    assert list(trichrome.color(nx.MultiGraph(pairs), of="edges"))[:2] == [(0, 1, 0), (0, 1, 1)]
    graph = rx.PyGraph()
    graph.extend_from_edge_list(pairs)
    assert trichrome.chromatic(graph, of="edges").upper == 4
    for form in (pairs, "source,target\n0,1\n0,1\n1,2\n0,2\n"):
        with pytest.warns(UserWarning, match="parallel"):
            assert list(trichrome.color(form, of="edges")) == [(0, 1), (0, 1, 1), (1, 2), (0, 2)]
    for form in ([(0, 1), (1, 0), (1, 2), (2, 1)], {0: [1], 1: [0, 2], 2: [1]}):
        assert list(trichrome.color(form, of="edges")) == [(0, 1), (1, 2)]


def test_total_and_distance_colorings():
    assert trichrome.chromatic(nx.complete_graph(4), of="total").upper == 5
    graph = nx.grid_2d_graph(6, 6)
    result = trichrome.chromatic(graph, distance=2)
    assert result.upper == 5
    assert all(result.coloring[u] != result.coloring[v] for u, v in nx.power(graph, 2).edges)


def test_columns_that_share_a_row_differ():
    matrix = scipy.sparse.random(60, 90, 0.05, format="csr", random_state=1)
    for form in (matrix, matrix.toarray()):
        coloring = trichrome.color(form, of="columns")
        assert list(coloring) == list(range(90))
        for row in matrix.toarray():
            assert all(coloring[a] != coloring[b] for a, b in combinations(np.flatnonzero(row), 2))
    assert len(trichrome.color(matrix, of="rows")) == 60


def test_limits_hold_and_survive_a_pickle():
    problem = pickle.loads(pickle.dumps(trichrome.inspect(nx.star_graph(8), equitable=True)))
    result = trichrome.chromatic(problem)
    assert sorted(Counter(result.coloring.values()).values()) == [1, 2, 2, 2, 2]
    assert trichrome.solve(EXAMS, k=3, capacity=4, sizes="students").status == "colorable"
    sizes = {"Art": 1, "Bio": 1, "Chem": 5}
    assert trichrome.explain(EXAMS, k=3, capacity=4, sizes=sizes).core_rules == ["capacity"]
    conflicts = trichrome.check(EXAMS, [0, 1, 2], capacity=4, sizes=sizes).conflicts
    assert [it.kind for it in conflicts] == ["over-capacity"]


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"sizes": {0: 1, 1: 1}}, "needs a capacity"),
        ({"capacity": 2, "sizes": {0: 1}}, "no size for 1"),
        ({"capacity": 2, "sizes": {0: 1, 1: -1}}, "at least 0"),
        ({"capacity": 2, "sizes": "students"}, "groups or sets"),
        ({"of": "faces"}, "must be one of"),
    ],
)
def test_bad_keywords_are_named(keywords, cause):
    with pytest.raises(ValueError, match=cause):
        trichrome.solve([(0, 1)], k=2, **keywords)


def test_clashes_take_weights_in_each_form():
    triples = [(0, 1, 5), (1, 2, 2), (0, 2, 3), (2, 3, 9)]
    graph = nx.Graph()
    graph.add_weighted_edges_from(triples)
    by_edge = {(v, u): weight for u, v, weight in triples}
    for form, weighted in [(triples, True), (graph, True), (list(graph.edges), by_edge)]:
        result = trichrome.clashes(form, k=2, weighted=weighted)
        assert (result.status, result.upper, result.clashes) == ("optimal", 2, [(1, 2)])
    assert "<svg" in result.picture.text
    assert trichrome.clashes(EXAMS, k=2, weighted=True).affected == {"Cy": ["Bio", "Chem"]}
    with pytest.raises(ValueError, match="no weights"):
        trichrome.clashes({0: [1], 1: [0]}, k=1, weighted=True)


def test_the_polynomial_of_a_cycle():
    assert trichrome.polynomial(nx.cycle_graph(4)) == [0, -3, 6, -4, 1]
