"""Every graph of up to seven nodes, judged by networkx and by brute force alone."""

from itertools import product

import networkx as nx
import pytest

import trichrome

ATLAS = nx.graph_atlas_g()


def is_proper(graph, coloring):
    return coloring.keys() == set(graph) and all(coloring[u] != coloring[v] for u, v in graph.edges)


def fewest_colors(graph):
    """Some best coloring has a maximal independent set as a class."""
    sets = nx.find_cliques(nx.complement(graph))
    return min((1 + fewest_colors(graph.subgraph(set(graph) - set(it))) for it in sets), default=0)


def test_chromatic_color_and_solve_agree_with_networkx():
    for graph in ATLAS:
        fewest, result = fewest_colors(graph), trichrome.chromatic(graph)
        assert (result.status, result.lower, result.upper) == ("optimal", fewest, fewest)
        for coloring in (
            result.coloring,
            trichrome.color(graph),
            trichrome.solve(graph, fewest).coloring,
        ):
            assert is_proper(graph, coloring) and set(coloring.values()) == set(range(fewest))
        assert not fewest or trichrome.solve(graph, fewest - 1).status == "uncolorable"


def test_counts_agree_with_brute_force():
    for graph in ATLAS[::7]:
        colorings = (dict(enumerate(it)) for it in product(range(3), repeat=len(graph)))
        assert trichrome.count(graph, 3).count == sum(is_proper(graph, it) for it in colorings)


def test_the_backends_agree():
    for graph in ATLAS[::40]:
        result = trichrome.crosscheck(graph, 3, task="count")
        assert result.agree and {run.status for run in result.runs} == {"exact"}


@pytest.mark.parametrize("seed", range(30))
def test_color_is_never_worse_than_the_greedy_strategies(seed):
    graph = nx.gnp_random_graph(20 + 6 * seed, 0.03 * (seed % 10 + 1) ** 1.4, seed)
    coloring = trichrome.color(graph)
    assert is_proper(graph, coloring) and coloring == trichrome.color(graph)
    for strategy in "largest_first", "DSATUR":
        assert max(coloring.values()) <= max(nx.greedy_color(graph, strategy).values())
