from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, TypeAlias, TypedDict, final, type_check_only

__all__ = [
    "MAX_COLORS",
    "VERSION",
    "BackendError",
    "Constraint",
    "CoverIterator",
    "CoverProblem",
    "Export",
    "Options",
    "Problem",
    "answer",
    "answer_all",
    "answer_grids",
    "check",
    "check_key",
    "chromatic",
    "clashes",
    "color",
    "command_line",
    "compare",
    "crosscheck",
    "decode",
    "draw",
    "explain",
    "generate_graph",
    "generate_sudoku",
    "of_compressed_rows",
    "of_entries",
    "of_neighbors",
    "of_pairs",
    "of_pattern",
    "polynomial",
    "read",
    "restore",
    "verify",
]

_Path: TypeAlias = str | PathLike[str]
_Command: TypeAlias = tuple[str, list[str]]
# Its one key is "path", "text" or "argument".
_Input: TypeAlias = Mapping[str, _Path]
_Certification: TypeAlias = tuple[bool, str | None]
_RuleSet: TypeAlias = tuple[list[str], list[int]]

MAX_COLORS: int
VERSION: str

class BackendError(RuntimeError): ...

@type_check_only
class AnswerData(TypedDict):
    status: str
    colors: list[int] | None
    other: list[int] | None
    count: str
    meaning: str
    backend: str
    seconds: float
    is_definite: bool

@type_check_only
class BoundsData(TypedDict):
    status: str
    lower: int | None
    upper: int | None
    colors: list[int] | None
    lower_by: str
    upper_by: str | None
    evidence: str
    seconds: float

@type_check_only
class ClashData(TypedDict):
    status: str
    lower: float
    upper: float | None
    colors: list[int] | None
    pairs: list[tuple[int, int]]
    affected: list[tuple[str, list[int]]] | None
    seconds: float

@type_check_only
class MinimumData(TypedDict):
    status: str
    upper: float | None
    colors: list[int] | None
    pairs: list[tuple[int, int]]
    seconds: float

_Decoded: TypeAlias = tuple[AnswerData | None, MinimumData | None, bool]

@type_check_only
class RunData(TypedDict):
    backend: str
    status: str | None
    count: str | None
    seconds: float
    error: str | None

@type_check_only
class CoverData(TypedDict):
    status: str
    count: str
    solutions: list[list[int]]
    is_definite: bool
    seconds: float
    agree: bool | None
    runs: list[RunData]

@type_check_only
class ConflictData(TypedDict):
    kind: str
    vertices: list[int]
    color: int | None
    rule: str | None
    constraint: int | None

@type_check_only
class DiagnosisData(TypedDict):
    is_complete: bool
    core_kind: str | None
    core: list[int] | None
    repair: list[int] | None
    repaired: list[int] | None
    values: list[tuple[int, list[int]]] | None
    add: list[int] | None
    spare: list[int] | None
    core_rules: _RuleSet | None
    repair_rules: _RuleSet | None
    spare_rules: _RuleSet | None

@type_check_only
class VerificationData(TypedDict):
    status: Literal["verified", "rejected", "unknown"]
    claim: str
    lower: int | None
    upper: int | None
    reason: str | None

@type_check_only
class ReadProblem(TypedDict):
    problem: Problem
    name: str
    nodes: list[str]
    ends: list[str]
    symbols: list[str]
    format: str | None
    reasons: list[str]
    skipped: list[int]
    warnings: list[str]

@final
class Options:
    def __new__(
        cls,
        worker: _Command,
        *,
        threads: int,
        backend: Sequence[str] = ...,
        timeout: float | None = None,
        seed: int = 0,
        limit: int | None = None,
        labeled: bool | None = None,
        encoding: str | None = None,
        amo: str | None = None,
        symmetry: str | None = None,
        clique_clauses: bool | None = None,
        cover: str | None = None,
        max_proof_size: int | None = None,
    ) -> Options: ...
    def with_cubes(
        self, count: int, folder: _Path | None, time_limit: float | None, has_proofs: bool
    ) -> Options: ...
    def cancel(self) -> None: ...
    @property
    def is_canceled(self) -> bool: ...

@final
class Constraint:
    @staticmethod
    def relation(first: int, second: int, pairs: list[tuple[int, int]]) -> Constraint: ...
    @staticmethod
    def linear(terms: list[tuple[int, int, int]], least: int, most: int) -> Constraint: ...
    @staticmethod
    def automaton(
        vertices: list[int], transitions: dict[tuple[int, int], int], accepting: set[int]
    ) -> Constraint: ...

@final
class Problem:
    @property
    def vertex_count(self) -> int: ...
    @property
    def edge_count(self) -> int: ...
    @property
    def loops(self) -> list[int]: ...
    @property
    def lists(self) -> list[tuple[int, list[int]]]: ...
    @property
    def rules(self) -> list[str]: ...
    @property
    def constraint_count(self) -> int: ...
    @property
    def last_color(self) -> int: ...
    @property
    def rows(self) -> list[list[int | None]]: ...
    def constrained(self, constraints: list[Constraint]) -> Problem: ...
    def constrained_by(self, file: _Input) -> Problem: ...
    @property
    def drawn_count(self) -> int: ...
    @property
    def is_derived(self) -> bool: ...
    def derived(
        self, kind: tuple[str, int], listed: list[tuple[int, int]] | None, names: list[str]
    ) -> tuple[Problem, list[tuple[int, int]]]: ...
    def sizes(self, file: _Input | None) -> list[int]: ...
    def limited(
        self, capacity: int | None, sizes: list[int] | None, equitable: bool
    ) -> Problem: ...
    def with_colors(self, count: int) -> Problem: ...
    def restricted(self, lists: list[tuple[int, list[int]]]) -> Problem: ...
    def named(self, name: str, vertices: list[str], colors: list[str]) -> Problem: ...
    def store(self) -> str: ...

@final
class CoverProblem:
    def __new__(
        cls,
        items: list[Any],
        primary: list[tuple[int, int, int]],
        secondary: list[int],
        options: list[tuple[list[int], list[tuple[int, int]]]],
    ) -> CoverProblem: ...
    @staticmethod
    def read(input: _Input) -> tuple[CoverProblem, list[str]]: ...
    def answer(self, task: str, is_crosscheck: bool, options: Options) -> CoverData: ...
    @property
    def shortfall(self) -> str | None: ...
    def solutions(self, options: Options) -> CoverIterator: ...

@final
class CoverIterator:
    def next(self) -> list[int] | None: ...

@final
class Export:
    def __new__(
        cls,
        problem: Problem,
        to: str,
        options: Options,
        exclude: list[int] | None,
        settings: Mapping[str, Any],
    ) -> Export: ...
    @property
    def size(self) -> list[tuple[str, int]]: ...
    @property
    def preserves(self) -> str: ...
    def clauses(self) -> list[list[int]] | None: ...
    def text(self) -> str: ...
    def write(self, path: _Path, map_path: _Path) -> None: ...
    def decode(self, output: _Input, proof: _Input | None, options: Options) -> _Decoded: ...

def of_neighbors(
    nodes: Iterable[Hashable], adjacency: Iterable[tuple[Hashable, Any]], drops_loops: bool
) -> tuple[Problem, list[Hashable]]: ...
def of_pairs(
    nodes: Iterable[Hashable], pairs: Iterable[Any], drops_loops: bool
) -> tuple[Problem, list[Hashable]]: ...
def of_entries(side: int, rows: bytes, columns: bytes, drops_loops: bool) -> Problem: ...
def of_compressed_rows(starts: bytes, columns: bytes, drops_loops: bool) -> Problem: ...
def of_pattern(shape: Sequence[int], rows: bytes, columns: bytes, of: str) -> Problem: ...
def restore(text: str) -> Problem: ...
def read(
    input: _Input,
    most: int,
    prefer: str | None,
    k: int | None,
    *,
    from_: str | None = None,
    columns: tuple[str, str] | None = None,
    sheet: str | None = None,
    header: bool | None = None,
    loops: str | None = None,
    box: str | None = None,
    rule: Sequence[str] = ...,
    regions: _Input | None = None,
    symbols: str | None = None,
    ignore_file_rules: bool = False,
    of: str | None = None,
    distance: int | None = None,
    weighted: bool = False,
) -> list[ReadProblem]: ...
def answer(
    problem: Problem, task: str, options: Options, certificate: _Path | None
) -> tuple[AnswerData, _Certification]: ...
def answer_all(problems: list[Problem], task: str, options: Options) -> list[AnswerData]: ...
def answer_grids(
    digits: bytes, task: str, statuses: Sequence[str], options: Options
) -> tuple[bytes, bytes, bytes]: ...
def chromatic(
    problem: Problem,
    options: Options,
    certificate: _Path | None,
    watch: Callable[[BoundsData], object] | None,
) -> tuple[BoundsData, _Certification]: ...
def color(problem: Problem, options: Options) -> BoundsData: ...
def clashes(
    problem: Problem, weights: list[tuple[int, int, float]] | None, options: Options
) -> ClashData: ...
def polynomial(problem: Problem, options: Options) -> list[str] | None: ...
def crosscheck(
    problem: Problem, task: str, options: Options
) -> tuple[AnswerData, bool, list[RunData]]: ...
def check(problem: Problem, colors: list[int]) -> list[ConflictData]: ...
def check_key(problem: Problem, key: _Input) -> list[ConflictData]: ...
def explain(problem: Problem, options: Options) -> tuple[AnswerData, DiagnosisData]: ...
def verify(folder: _Path, about: Problem | None, options: Options) -> VerificationData: ...
def decode(
    map: _Input, output: _Input, proof: _Input | None, options: Options
) -> tuple[ReadProblem, _Decoded]: ...
def draw(
    problem: Problem,
    options: Options,
    *,
    to: str,
    view: str | None,
    colors: list[int] | None,
    focus: list[int],
    edges: bool,
    max_steps: int | None,
) -> tuple[str, str | None]: ...
def generate_sudoku(
    number: int, board: Mapping[str, Any], symmetry: str, minimal: bool, options: Options
) -> list[tuple[ReadProblem, list[int], bool]]: ...
def generate_graph(
    kind: str,
    sizes: list[int],
    probability: float | None,
    k: int | None,
    seed: int,
    board: Mapping[str, Any],
) -> list[list[int]]: ...
def compare(
    problems: list[Problem], folder: _Path, keywords: Mapping[str, Any], options: Options
) -> list[tuple[str, bool]]: ...
def command_line(own_command: _Command, arguments: list[str]) -> int: ...
