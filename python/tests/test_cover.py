"""Exact cover on Python's own objects."""

from itertools import islice, product

import pytest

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
    found = trichrome.cover(
        options, task="unique", primary={"c": (2, 3)}, backend=["xcc", "sat", "dlx"]
    )
    assert (found.status, found.options, found.agree) == ("unique", [1, 3, 4], True)


def test_a_file_and_an_item_in_no_option():
    assert trichrome.cover("a b\na\nb\na b\n", task="count").count == 2
    assert trichrome.cover([[1]], primary=[1, 2]).status == "uncolorable"


@pytest.mark.parametrize(
    ("options", "keywords", "cause"),
    [
        ([["a", "b", "b"]], {}, "index 0 repeats the item 'b'"),
        ([{1: "red"}], {"primary": [1]}, "color to the primary item 1"),
        ([[1]], {"primary": {1: (3, 2)}}, "item 1 cannot be covered from 3 to 2"),
        ([[1]], {"primary": [1], "secondary": [1]}, "both"),
        ([[1]], {"backend": "native"}, "only for colorings"),
        ("a\nb\n", {}, "text:2: the item"),
    ],
)
def test_bad_input_names_its_cause(options, keywords, cause):
    with pytest.raises(ValueError, match=cause):
        trichrome.cover(options, **keywords)
