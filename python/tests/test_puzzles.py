"""Each form of a puzzle means the same puzzle, alone or in bulk."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import trichrome

LINE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
DIGITS = np.array([int(it) for it in LINE.replace(".", "0")])
GRID = DIGITS.reshape(9, 9)
CLASH, OPEN = np.where(np.arange(81) == 2, 5, DIGITS), np.where(np.arange(81) < 30, 0, DIGITS)

FORMS = {
    "line": LINE,
    "rows": [LINE[at : at + 9] for at in range(0, 81, 9)],
    "text": "\n".join(LINE[at : at + 9] for at in range(0, 81, 9)),
    "characters": [list(LINE[at : at + 9]) for at in range(0, 81, 9)],
    "nested lists": GRID.tolist(),
    "tuples with None": tuple(tuple(digit or None for digit in row) for row in GRID.tolist()),
    "list of arrays": list(GRID),
    "array": GRID,
    "array with NaN": np.where(GRID > 0, GRID, np.nan),
    "flat list": DIGITS.tolist(),
    "flat array": DIGITS,
    "frame": pd.DataFrame(GRID),
}


@pytest.mark.parametrize("form", FORMS)
def test_each_form_gives_the_same_solution(form):
    result = trichrome.unique(FORMS[form])
    assert (result.status, result.grid[0]) == ("unique", [5, 3, 4, 6, 7, 8, 9, 1, 2])
    assert result.coloring["a3"] == 4 and trichrome.check(FORMS[form], result.grid)
    assert not trichrome.check(FORMS[form], FORMS["characters"])


def test_a_puzzle_keeps_its_own_symbols():
    Path("letters.txt").write_text(".....C..A.B....D")
    assert trichrome.unique("letters.txt").grid[0] == ["D", "A", "C", "B"]


@pytest.mark.parametrize("size", [4, 6, 12, 16])
def test_a_generated_grid_reads_back(size):
    [puzzle] = trichrome.generate_sudoku(size=size, seed=size)
    for form in puzzle, puzzle.grid, str(puzzle):
        assert trichrome.unique(form).grid == puzzle.solution


def test_rules_boxes_regions_and_givens_apply():
    empty = [[0] * 4] * 4
    assert trichrome.count(empty).count == 288
    assert trichrome.count(empty, rule="diagonal").count == 48
    assert trichrome.count(empty, rule="latin").count == 576
    assert trichrome.count(empty, box=(1, 4)).count == 576
    assert trichrome.count(empty, regions=["aaaa", "bbbb", "cccc", "dddd"]).count == 576
    assert trichrome.count(empty, given={"a1": 4, "a2": [1, 2]}).count == 48


def test_a_second_solution_is_shown():
    result = trichrome.unique(OPEN)
    assert result.status == "multiple" and result.other != result.grid
    assert trichrome.check(OPEN, result.other)


@pytest.mark.parametrize("dtype", ["uint8", "int64", "float32"])
@pytest.mark.parametrize("shape", [(-1, 81), (-1, 9, 9)])
def test_an_array_of_puzzles_gives_arrays(dtype, shape):
    puzzles = np.tile([DIGITS, CLASH, OPEN], (3000, 1)).astype(dtype).reshape(shape)
    found = trichrome.unique(puzzles[::-1])
    assert found.status.tolist() == ["multiple", "none", "unique"] * 3000
    assert found.totals == {"unique": 3000, "multiple": 3000, "none": 3000}
    assert found.grid.shape == puzzles.shape and not found.grid[1::3].any()
    assert (found.grid[2::3].reshape(-1, 9, 9) == trichrome.solve(LINE).grid).all()


def test_bulk_counts_are_those_of_single_puzzles():
    puzzles = np.array([DIGITS, CLASH, np.where(np.arange(81) < 15, 0, DIGITS)])
    found = trichrome.count(puzzles)
    assert found.count.tolist() == [trichrome.count(it, backend="native").count for it in puzzles]
    assert found.totals == {"exact": 3} and len(trichrome.solve(puzzles[:0])) == 0


def test_a_column_of_strings_is_bulk_too():
    assert trichrome.unique(pd.Series([LINE, "0" * 81])).status.tolist() == ["unique", "multiple"]
