"""Cubes, outside proofs, and exports with an objective."""

import networkx as nx
import pytest
from pysat.examples.rc2 import RC2
from pysat.formula import WCNF

import trichrome


def test_cubes_answer_resume_and_certify(tmp_path):
    graph = nx.mycielski_graph(5)
    assert trichrome.count(nx.petersen_graph(), k=4, cubes=20).count == 12960
    for _ in range(2):
        found = trichrome.solve(
            graph, k=4, cubes=10, out=tmp_path / "run", certificate=tmp_path / "proof"
        )
        assert found.status == "uncolorable"
        assert trichrome.verify(tmp_path / "proof").status == "verified"
        assert any((tmp_path / "proof" / "cubes").iterdir())
    with pytest.raises(ValueError, match="another instance"):
        trichrome.solve(graph, k=5, cubes=10, out=tmp_path / "run", certificate=tmp_path / "other")
    with pytest.raises(ValueError, match="need cubes"):
        trichrome.solve(graph, k=4, out=tmp_path / "run")


def test_a_proof_makes_unsatisfiable_checked(tmp_path):
    export, proof = trichrome.encode([("a", "b")], k=1), tmp_path / "proof"
    assert export.decode(False).checked is False
    proof.write_text("9 0 1 2 3 0\n")
    assert export.decode(False, proof=proof).checked is True
    proof.write_text("9 0 1 2 0\n")
    with pytest.raises(ValueError, match="does not hold"):
        trichrome.decode(export, False, proof=proof)


def minimize(export):
    with RC2(WCNF(from_string=export.text)) as solver:
        model = solver.compute()
        return export.decode(f"o {solver.cost}\ns OPTIMUM FOUND\nv {' '.join(map(str, model))}\n")


def test_maxsat_finds_the_fewest_colors_and_clashes():
    found = minimize(trichrome.encode(nx.petersen_graph(), to="wcnf"))
    assert (found.status, found.upper, found.checked) == ("optimal", 3, False)
    shared = [("a", "b", 9), ("b", "c", 2.5), ("a", "c", 5)]
    found = minimize(trichrome.encode(shared, k=2, to="wcnf", minimize="clashes", weighted=True))
    assert (found.upper, found.clashes) == (2.5, [("b", "c")])
