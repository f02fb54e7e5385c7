"""Graph coloring and Sudoku by native search, SAT and exact cover, cross-checked.

>>> import trichrome
>>> pentagon = [(0, 1), (1, 2), (2, 3), (3, 4), (4, 0)]
>>> trichrome.color(pentagon)
{0: 0, 1: 1, 2: 0, 3: 1, 4: 2}
>>> trichrome.solve(pentagon, k=2).status
'uncolorable'
>>> trichrome.unique(".....3..1.2....4").grid[0]
[4, 1, 3, 2]

`inspect` lists the forms that a graph or a puzzle may have, and `Keywords` the further keywords
that the functions share. Every coloring has passed a checker.
"""

from . import _native
from ._bulk import GridAnswers, answer_all
from ._clashes import Clashes, clashes
from ._compare import compare
from ._constraints import Automaton, Linear, Relation
from ._cover import CoverAnswer, CoverKeywords, cover, covers
from ._exports import Export, Minimum, decode, encode
from ._generate import generate_graph, generate_sudoku
from ._inputs import inspect, read_all
from ._keywords import CubeKeywords, Keywords, ProblemKeywords, ReductionKeywords
from ._native import BackendError
from ._pictures import Picture, draw
from ._problem import GeneratedPuzzle, Problem
from ._questions import chromatic, color, count, crosscheck, polynomial, solve, unique
from ._results import Answer, Chromatic, Crosscheck, Result, Run
from ._reviews import Check, Conflict, Explanation, Verification, check, explain, verify
from ._running import best_so_far

__version__: str = _native.VERSION

__all__ = [
    "Answer",
    "Automaton",
    "BackendError",
    "Check",
    "Chromatic",
    "Clashes",
    "Conflict",
    "CoverAnswer",
    "CoverKeywords",
    "Crosscheck",
    "CubeKeywords",
    "Explanation",
    "Export",
    "GeneratedPuzzle",
    "GridAnswers",
    "Keywords",
    "Linear",
    "Minimum",
    "Picture",
    "Problem",
    "ProblemKeywords",
    "ReductionKeywords",
    "Relation",
    "Result",
    "Run",
    "Verification",
    "answer_all",
    "best_so_far",
    "check",
    "chromatic",
    "clashes",
    "color",
    "compare",
    "count",
    "cover",
    "covers",
    "crosscheck",
    "decode",
    "draw",
    "encode",
    "explain",
    "generate_graph",
    "generate_sudoku",
    "inspect",
    "polynomial",
    "read_all",
    "solve",
    "unique",
    "verify",
]
