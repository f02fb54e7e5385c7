"""Exact cover on Python's own objects."""

import io
from itertools import islice, product

import numpy
import pandas
import pytest
import scipy.sparse

import trichrome


def queens(side):
    cells = product(range(side), repeat=2)
    options = {(r, c): [("r", r), ("c", c), ("+", r + c), ("-", r - c)] for r, c in cells}
    return options, {item for option in options.values() for item in option[2:]}


def test_solutions_come_lazily_by_their_keys():
    options, diagonals = queens(4)
    assert list(trichrome.covers(options, secondary=diagonals)) == [
        [(0, 1), (1, 3), (2, 0), (3, 2)],
        [(0, 2), (1, 0), (2, 3), (3, 1)],
    ]
    options, diagonals = queens(30)
    assert [len(it) for it in islice(trichrome.covers(options, secondary=diagonals), 3)] == [30] * 3
    with pytest.raises(TimeoutError):
        sum(1 for _ in trichrome.covers(options, secondary=diagonals, timeout=0.05))


def test_three_methods_agree_on_colors_and_multiplicities():
    options = [
        {"a": None, "b": None, "x": "red", "y": "red"},
        {"a": None, "c": None, "x": "blue", "y": "blue"},
        {"c": None, "x": "red"},
        {"b": None, "x": "blue"},
        {"c": None, "y": "blue"},
    ]
    for times in [(2, 3), (2, None), range(2, 4)]:
        items = {"primary": {"c": times}, "secondary": ["x", "y"]}
        found = trichrome.cover(options, task="unique", backend=["xcc", "sat", "dlx"], **items)
        assert (found.status, found.options, found.agree) == ("unique", [1, 3, 4], True)


def test_a_matrix_has_an_option_in_each_row():
    matrix = numpy.array([[1, 1, 0], [0, 1, 1], [0, 0, 1]])
    for data in [
        matrix,
        matrix == 1,
        scipy.sparse.coo_matrix(matrix),
        numpy.array([[2, 3], [3, 4], [4, 5]]),
    ]:
        assert list(trichrome.covers(data)) == [[0, 2]]
    frame = pandas.DataFrame(matrix, index=list("pqr"), columns=list("ABC"))
    assert list(trichrome.covers(frame)) == [["p", "r"]]
    assert list(trichrome.covers(frame, secondary=["A"])) == [["p", "r"], ["q"]]
    assert trichrome.cover(frame[1:]).reason == "the item 'A' is in no option"


def test_a_file_and_an_item_in_no_option():
    assert trichrome.cover("a b\na\nb\na b\n", task="count").count == 2
    assert trichrome.cover(io.StringIO("a b\na\n")).reason == "the item b is in no option"
    found = trichrome.cover([[1]], primary=[1, 2])
    assert (found.status, found.reason) == ("uncolorable", "the item 2 is in no option")
    with pytest.raises(TypeError, match="compare its status"):
        bool(found)
    with pytest.warns(UserWarning, match="index 0 has no primary item"):
        assert trichrome.cover([["x"], ["a"]], secondary=["x"]).options == [1]


@pytest.mark.parametrize(
    ("options", "keywords", "cause"),
    [
        ([["a", "b", "b"]], {}, "index 0 repeats the item 'b'"),
        ([{"a": 1, "b": 1}], {}, "has the color 1, so secondary must list it"),
        ([["a", "x:red"]], {"secondary": ["x"]}, "as in {'x': 'red'}"),
        ([["a", ("x", 2)]], {"secondary": ["x"]}, "as in {'x': 2}"),
        ([["a", "room"]], {"secondary": "room"}, "secondary must be a list of items"),
        (["a b", "a"], {}, "split it"),
        ([[1, 1, 0], [0, 0, 1]], {}, "as a numpy array"),
        (pandas.DataFrame([[1, 2]]), {}, "only zeros and ones"),
        ([[1]], {"primary": {1: (0, 0)}}, "the most times for 1"),
        ([[1]], {"memory": 1}, "unexpected keyword"),
        ([[1]], {"primary": {1: (3, 2)}}, "item 1 cannot be covered from 3 to 2"),
        ([[1]], {"primary": [1], "secondary": [1]}, "both"),
        ([[1]], {"backend": "native"}, "only for colorings"),
        ("a\nb\n", {}, "text:2: the item"),
    ],
)
def test_bad_input_names_its_cause(options, keywords, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        trichrome.cover(options, **keywords)
