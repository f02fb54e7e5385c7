"""Python and the command line give the same answers, but for colors from 0 and from 1."""

from pathlib import Path

import pytest

import trichrome

FILES = [
    ("examples/petersen.col", 2),
    ("examples/petersen.col", 3),
    ("examples/exams.csv", 4),
    ("examples/newspaper.tsv", None),
    ("examples/misprint.tsv", None),
]


def solution_of(result):
    if result.grid:
        return "".join(str(digit) for row in result.grid for digit in row)
    return result.coloring and {str(node): color + 1 for node, color in result.coloring.items()}


@pytest.mark.parametrize("verb", ["solve", "unique", "count", "crosscheck", "explain"])
@pytest.mark.parametrize(("file", "k"), FILES)
def test_the_questions(command, verb, file, k):
    [shown] = command(f"{verb} {file} --json --threads 1" + (f" -k {k}" if k else ""))
    result = getattr(trichrome, verb)(file, k, threads=1)
    assert result.status == shown["status"]
    if verb == "count":
        assert result.count == int(shown["count"])
    else:
        assert solution_of(result) == shown.get("grid", shown.get("coloring"))


def test_chromatic_and_color(command):
    command("generate graph random 60 0.3 -o small.col")
    [shown] = command("chromatic small.col --json --threads 1")
    result = trichrome.chromatic("small.col", threads=1)
    assert (result.lower, result.upper) == (shown["lower"], shown["upper"])
    assert solution_of(result) == shown["coloring"]
    command("generate graph random 300 0.5 -o large.col")
    [shown] = command("chromatic large.col --quick --json", code=3)
    assert {str(v): c + 1 for v, c in trichrome.color("large.col").items()} == shown["coloring"]


def test_a_book(command):
    shown = command("unique examples/book.txt --json")
    answers = trichrome.answer_all("examples/book.txt", task="unique")
    assert [(it.status, solution_of(it)) for it in answers] == [
        (it["status"], it["grid"]) for it in shown
    ]


def test_generate(command):
    puzzles = trichrome.generate_sudoku(number=5, seed=7, symmetry="mirror")
    assert (
        list(map(str, puzzles))
        == command("generate sudoku -n 5 --seed 7 --symmetry mirror").split()
    )
    lines = command("generate graph planted 30 0.4 -k 3 --seed 2").splitlines()
    graph = trichrome.generate_graph("planted", 30, 0.4, k=3, seed=2)
    edges = {f"e {u + 1} {v + 1}" for u in graph for v in graph[u] if u < v}
    assert edges == {line for line in lines if line.startswith("e ")}


def test_each_reads_the_others_files(command):
    export = trichrome.encode("examples/petersen.col", 3)
    assert export.text == command("encode examples/petersen.col -k 3")
    export.write("python.cnf")
    command("encode examples/petersen.col -k 3 -o command.cnf")
    coloring = trichrome.color("examples/petersen.col")
    model = [3 * (vertex - 1) + color + 1 for vertex, color in coloring.items()]
    Path("answer").write_text(f"s SATISFIABLE\nv {' '.join(map(str, model))} 0\n")
    [shown] = command("decode python.cnf.map answer --json")
    assert solution_of(trichrome.decode("command.cnf.map", "answer")) == shown["coloring"]

    trichrome.chromatic("examples/petersen.col", certificate="ours")
    assert command("verify ours --json")[0]["status"] == "verified"
    command("unique examples/newspaper.tsv --certificate theirs")
    assert trichrome.verify("theirs", "examples/newspaper.tsv")


def test_the_command_is_its_own_worker_and_keeps_its_exit_codes(command):
    command("generate graph mycielski 7 -o hard.col")
    assert (
        command("solve hard.col -k 7 --backend dlx --timeout 0.1 --json", 3)[0]["status"]
        == "unknown"
    )
    [shown] = command("compare examples/newspaper.tsv --task unique --out study --json")
    assert [run["outcome"] for run in shown["runs"]] == ["solved"] * 3
    assert command("solve missing.col", code=2) == ""
    assert trichrome.__version__ in command("--version")
