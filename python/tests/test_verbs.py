"""The verbs beyond the questions."""

import base64
import re
from pathlib import Path

import networkx as nx
import pandas as pd
import pytest
from pysat.solvers import Solver

import trichrome

PETERSEN = nx.relabel_nodes(nx.petersen_graph(), lambda node: ("v", node))


def by_pysat(export):
    with Solver(bootstrap_with=export.clauses) as solver:
        return export.decode(solver.solve() and solver.get_model())


@pytest.mark.parametrize("encoding", ["assignment", "order", "log"])
def test_clauses_go_to_pysat_and_its_model_comes_back(encoding):
    found = by_pysat(trichrome.encode(PETERSEN, 3, encoding=encoding, given={("v", 4): 2}))
    assert found.coloring["v", 4] == 2
    assert all(found.coloring[u] != found.coloring[v] for u, v in PETERSEN.edges)
    assert by_pysat(trichrome.encode(PETERSEN, 2, encoding=encoding)).status == "uncolorable"


def test_an_excluded_solution_shows_uniqueness():
    grid = trichrome.solve("examples/newspaper.tsv").grid
    found = by_pysat(trichrome.encode("examples/newspaper.tsv", exclude=grid))
    assert (found.status, found.grid) == ("unique", grid)


def test_no_answer_is_unknown_and_a_wrong_model_is_refused():
    export = trichrome.encode([(0, 1)], 2)
    assert export.size == {"variables": 4, "clauses": 8} and "p cnf 4 8" in export.text
    assert export.decode(None).status == "unknown"
    with pytest.raises(ValueError, match="invalid"):
        export.decode([1, -2, 3, -4])


def test_check_names_each_conflict():
    found = trichrome.check(nx.path_graph("abcd"), {"a": 1, "b": 1, "c": 0}, given={"c": 2})
    assert not found
    assert {(it.kind, *it.nodes) for it in found.conflicts} == {
        ("same-color", "a", "b"),
        ("not-allowed", "c"),
        ("uncolored", "d"),
    }
    assert not trichrome.check(nx.path_graph(2), [0, 2], k=2)


def test_explain_speaks_of_the_callers_nodes():
    path = nx.path_graph("abc")
    clash = trichrome.explain(path, 2, given={"a": 0, "c": 1})
    assert (clash.core_kind, clash.core, len(clash.repair)) == ("givens", ["a", "c"], 1)
    assert trichrome.check(path, clash.repaired)
    several = trichrome.explain(path, 3, given={"a": 0, "b": 1})
    assert (several.values, several.add) == ({"c": [0, 2]}, {"c": several.coloring["c"]})
    assert trichrome.explain(path, 2, given={"a": 0, "c": 0}).spare == ["a", "c"]
    assert "<svg" in clash.picture.text


def test_a_certificate_holds_only_for_its_problem():
    assert trichrome.solve(PETERSEN, 2, certificate="proof").certificate == "proof"
    assert trichrome.verify("proof", PETERSEN).claim == "uncolorable"
    assert trichrome.verify("proof") and not trichrome.verify("proof", nx.cycle_graph(10))
    with pytest.raises(OSError):
        trichrome.chromatic(nx.gnp_random_graph(300, 0.5), certificate="examples/book.txt/proof")


def test_a_notebook_shows_the_coloring_that_was_found():
    result = trichrome.solve(nx.path_graph(["<b>", "&"]), 9, given={"<b>": 7, "&": 0})
    page = result._repr_html_()
    picture = base64.b64decode(re.search(r'base64,([^"]*)', page)[1]).decode()
    assert "<b>" not in page + picture and "&lt;b&gt;" in picture
    assert ">7<" in picture and ">0<" in picture and ">8<" not in picture
    assert trichrome.solve(nx.path_graph(501), 2)._repr_html_() is None


def test_draw_writes_each_format():
    trichrome.draw(PETERSEN, focus=[("v", 0)]).write("graph.svg")
    assert "optimal: 3 colors" in Path("graph.svg").read_text()
    assert "graph" in trichrome.draw(PETERSEN, coloring=trichrome.color(PETERSEN), to="dot").text
    assert "<iframe" in trichrome.draw(PETERSEN, 3, to="html")._repr_html_()


def test_compare_gives_rows_for_pandas():
    graphs = {"petersen": PETERSEN, "square": nx.cycle_graph(4)}
    rows = trichrome.compare(graphs, [2, 3], task="count", backend=["native", "dlx"], out="study")
    frame = pd.DataFrame(rows)
    counts = frame.groupby(["instance", "colors"])["count"].agg(set).to_dict()
    assert counts == {
        ("petersen", 2): {0},
        ("petersen", 3): {120},
        ("square", 2): {2},
        ("square", 3): {18},
    }
    assert frame["agree"].all() and len(frame) == 8 and Path("study/report.html").exists()


def test_a_result_is_a_solution_and_a_dict():
    result = trichrome.crosscheck(PETERSEN, 3)
    assert trichrome.check(PETERSEN, result, 3)
    assert result.to_dict()["runs"][0]["status"] == result.to_dict()["status"] == "colorable"


def test_a_result_has_no_truth_value():
    with pytest.raises(TypeError, match="status"):
        bool(trichrome.solve(PETERSEN, 2))


def test_a_plain_graph_has_a_clique_in_place_of_its_givens():
    given = {"k": 2, "given": {0: 1}, "to": "col"}
    assert "p edge 2 1" in trichrome.encode([(0, 1)], **given).text
    assert "p edge 4 3" in trichrome.encode([(0, 1)], **given, plain=True).text
    with pytest.raises(ValueError, match="plain needs"):
        trichrome.encode([(0, 1)], 2, plain=True)
