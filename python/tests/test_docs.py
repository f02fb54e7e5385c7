"""The examples in the docstrings, the docs and the README run."""

import doctest
import importlib
import pkgutil
import re
from pathlib import Path

import pytest

import trichrome

MODULES = [f"trichrome.{module.name}" for module in pkgutil.iter_modules(trichrome.__path__)]


@pytest.mark.parametrize("name", ["trichrome", *MODULES])
def test_the_docstrings(name):
    assert doctest.testmod(importlib.import_module(name)).failed == 0


def test_each_function_has_an_example():
    public = [getattr(trichrome, name) for name in trichrome.__all__]
    assert all(it.__doc__ and (isinstance(it, type) or ">>>" in it.__doc__) for it in public)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_pages(page):
    text = (Path(__file__).parents[2] / page).read_text()
    examples = "".join(re.findall(r"```pycon\n(.*?)```", text, re.DOTALL))
    test = doctest.DocTestParser().get_doctest(examples, {}, page, page, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert (failed, attempted > 0) == (0, True)
