"""Each form of a graph means the same graph."""

from itertools import pairwise
from pathlib import Path

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
import rustworkx
from scipy import sparse

import trichrome

GRAPH = nx.gnm_random_graph(12, 25, seed=1)
EDGES = list(GRAPH.edges)
MATRIX = nx.to_numpy_array(GRAPH)


def edges_of(data, **keywords):
    """The edges that trichrome sees, which are the conflicts of giving all nodes one color."""
    problem = trichrome.inspect(data, **keywords)
    found = trichrome.check(problem, dict.fromkeys(problem.nodes, 0))
    return {frozenset(conflict.nodes) for conflict in found.conflicts}


FORMS = {
    "networkx": GRAPH,
    "directed": nx.DiGraph(EDGES),
    "parallel edges": nx.MultiGraph(EDGES * 2),
    "view": GRAPH.subgraph(range(12)),
    "edge view": GRAPH.edges,
    "edges with data": GRAPH.edges(data=True),
    "adjacency view": GRAPH.adj,
    "rustworkx": rustworkx.networkx_converter(GRAPH),
    "rustworkx, directed": rustworkx.networkx_converter(GRAPH.to_directed()),
    "igraph": igraph.Graph(EDGES),
    "edges with keys": nx.MultiGraph(EDGES).edges,
    "edges with weights": GRAPH.edges(data="weight", default=3),
    "items": nx.to_dict_of_lists(GRAPH).items(),
    "series": pd.Series(nx.to_dict_of_lists(GRAPH)).iloc[::-1],
    "dict of weights": {u: dict.fromkeys(GRAPH[u], 4) for u in GRAPH},
    "pairs": EDGES,
    "lists": [list(edge) for edge in EDGES],
    "sets": set(map(frozenset, EDGES)),
    "weighted pairs": [(*edge, 0.5) for edge in EDGES],
    "array of pairs": np.array(EDGES),
    "dict of lists": nx.to_dict_of_lists(GRAPH),
    "dict of dicts": nx.to_dict_of_dicts(GRAPH),
    "matrix": MATRIX,
    "upper triangle": np.triu(MATRIX).astype(bool),
    "distances": np.where(MATRIX > 0, 2.5, np.inf),
    "matrix with a diagonal": MATRIX + np.eye(12),
    "nested lists": MATRIX.astype(int).tolist(),
    "frame": nx.to_pandas_edgelist(GRAPH).assign(weight=2)[["weight", "target", "source"]],
    "frame of two columns": pd.DataFrame(EDGES),
    "frame of a matrix": nx.to_pandas_adjacency(GRAPH, nodelist=range(11, -1, -1)),
    "text": "".join(f"{u} {v}\n" for u, v in EDGES),
    "csr triangle": sparse.csr_array(np.tril(MATRIX) + np.eye(12)),
    "coo in any order": sparse.coo_array((np.ones(25), np.array(EDGES[::-1]).T), shape=(12, 12)),
    "coo matrix": sparse.coo_matrix(MATRIX),
    **{
        form: sparse.csr_array(MATRIX).asformat(form)
        for form in ("csr", "csc", "lil", "dok", "dia")
    },
    "bsr": sparse.bsr_array(MATRIX, blocksize=(3, 3)),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_same_edges(form):
    assert edges_of(FORMS[form]) == set(map(frozenset, EDGES))
    coloring = trichrome.color(FORMS[form])
    assert all(coloring[u] != coloring[v] for u, v in EDGES)


@pytest.mark.parametrize("write", [nx.write_graphml, nx.write_gml, nx.write_edgelist])
def test_a_path_is_read(write):
    write(GRAPH, "graph")
    assert edges_of("graph") == edges_of(Path("graph")) == set(map(frozenset, EDGES))
    with open("graph") as file:
        assert edges_of(file) == edges_of("graph")


def test_a_large_dense_matrix_and_a_generator_are_taken():
    ring = nx.cycle_graph(201)
    assert edges_of(nx.to_numpy_array(ring)) == edges_of(iter(ring.edges)) == edges_of(ring)


def test_any_hashable_comes_back_as_itself():
    nodes = [1, "one", (1, 2), frozenset({3}), 2.5, b"x", object(), int, "\udc80"]
    coloring = trichrome.color(pairwise(nodes))
    assert all(own is back for own, back in zip(nodes, coloring, strict=True))
    assert trichrome.solve(pairwise(nodes), 2).picture is not None


def test_isolated_nodes_get_a_color_and_indices_may_have_gaps():
    assert trichrome.color(nx.empty_graph("ab")) == {"a": 0, "b": 0}
    assert trichrome.color(nx.Graph()) == trichrome.color([]) == trichrome.color({}) == {}
    path = rustworkx.generators.path_graph(4)
    path.remove_node(1)
    assert trichrome.color(path).keys() == {0, 2, 3}


def test_a_loop_leaves_no_coloring_unless_it_is_dropped():
    graph = nx.Graph([("a", "a"), ("a", "b")])
    with pytest.warns(UserWarning, match="'a' has a loop") as caught:
        assert trichrome.chromatic(graph).status == "uncolorable"
    assert caught[0].filename == __file__
    assert trichrome.chromatic(graph, loops="drop").upper == 2
    assert trichrome.color(graph) == nx.greedy_color(graph)
    assert trichrome.solve(np.eye(5), 3).status == "colorable"
    assert trichrome.solve(np.eye(5), 3, loops="keep").status == "uncolorable"


@pytest.mark.parametrize(
    ("square", "edges"),
    [
        ([(0, 1), (1, 2)], [(0, 1), (1, 2)]),
        (np.array([[0, 1], [1, 2]]), [(0, 1), (1, 2)]),
        ([[0, 1], [1, 0]], [(0, 1)]),
        ([["a", "b"], ["c", "d"]], ["ab", "cd"]),
        ([(0, 1, 0.5), (1, 2, 0.5), (2, 3, 0.5)], [(0, 1), (1, 2), (2, 3)]),
        ([("a", "b", 3), ("b", "c", 1)], ["ab", "bc"]),
        ([[0, 7, 0], [7, 0, 2], [0, 2, 0]], [(0, 1), (1, 2)]),
    ],
)
def test_a_small_square_is_pairs_or_a_matrix(square, edges):
    assert edges_of(square) == set(map(frozenset, edges))


def test_columns_choose_the_edges():
    frame = pd.DataFrame({"a": [1, 2], "b": ["x", "y"], "c": [2, 3]})
    frame.to_csv("table.csv", index=False)
    wanted = {frozenset((1, 2)), frozenset((2, 3))}
    assert (
        edges_of(frame, columns=["a", "c"]) == edges_of("table.csv", columns=["a", "c"]) == wanted
    )


def test_givens_and_lists_count_from_zero():
    path = nx.path_graph("abc")
    result = trichrome.chromatic(path, given={"a": 3, "b": [3, 1], "c": np.int64(0)})
    assert (result.upper, result.coloring) == (4, {"a": 3, "b": 1, "c": 0})
    assert result.classes == [["c"], ["b"], ["a"]]
    assert trichrome.color(path, given={"b": 0}) == {"a": 1, "b": 0, "c": 1}
    with pytest.warns(UserWarning, match="they are 0 to 1"):
        assert trichrome.solve(path, 2, given={"a": 2}).status == "uncolorable"


def test_a_count_of_any_size_is_an_int():
    result = trichrome.count(nx.path_graph(20_000), k=3)
    assert result.count == 3 * 2**19_999 and "e+6020" in repr(result)


@pytest.mark.parametrize(
    ("graph", "cause"),
    [
        ([(1, "2"), (2, "1")], "1 and '1' are two different nodes"),
        ([("WA", "NT, SA"), ("NT", "SA")], "looks like a list"),
        ({"Ann": ["Algebra"], "Bo": ["Algebra"]}, "bipartite"),
    ],
)
def test_odd_nodes_get_a_warning(graph, cause):
    with pytest.warns(UserWarning, match=cause):
        assert trichrome.chromatic(graph).upper == 2
