"""Problems from other libraries' graphs, and from sparse matrices.

None of those libraries is imported here. A caller who has one's object has imported it already.
"""

from __future__ import annotations

import sys
from collections.abc import Iterable
from typing import Any

from . import _native
from ._keywords import LISTED, Settings, drops_loops
from ._problem import Problem

_MAX_INDEX = 2**31 - 1


def is_from(module: str, name: str, value: object) -> bool:
    """Whether `value` is of the class of that `name` in that `module`."""
    kind = getattr(sys.modules.get(module), name, None)
    return kind is not None and isinstance(value, kind)


def of_library_graph(graph: Any, reading: Settings) -> Problem | None:
    """The problem of a graph of networkx, rustworkx or igraph, and None for anything else."""
    if is_from("networkx", "Graph", graph):
        found = _native.of_neighbors(graph, graph.adjacency(), drops_loops(reading))
        return Problem(str(graph.name or "graph"), *found)
    if is_from("rustworkx", "PyGraph", graph) or is_from("rustworkx", "PyDiGraph", graph):
        return of_indexed_pairs(graph.node_indices(), graph.edge_list(), reading)
    if is_from("igraph", "Graph", graph):
        return of_indexed_pairs(range(graph.vcount()), graph.get_edgelist(), reading)
    return None


def of_indexed_pairs(indices: Iterable[int], pairs: Iterable[Any], reading: Settings) -> Problem:
    if LISTED in reading:
        pairs = list(pairs)
        reading[LISTED] += map(tuple, pairs)
    return Problem("graph", *_native.of_pairs(indices, pairs, drops_loops(reading)))


def of_entries(side: int, rows: Any, columns: Any, reading: Settings) -> Problem:
    """The graph of a matrix with entries at these `rows` and `columns`, which are numpy arrays."""
    drops = drops_loops(reading, usually=True)
    handle = _native.of_entries(side, _as_bytes(rows), _as_bytes(columns), drops)
    return Problem("graph", handle, range(side))


def of_sparse(matrix: Any, reading: Settings) -> Problem:
    if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
        raise ValueError(f"an adjacency matrix is square, but this has the shape {matrix.shape}")
    if max(matrix.shape[0], matrix.nnz) > _MAX_INDEX:
        raise ValueError("the matrix is past the limit of 2**31 rows or entries")
    # A coordinate matrix in canonical form is sorted by rows, so it is soon compressed.
    if matrix.format == "coo" and matrix.has_canonical_format:
        matrix = matrix.tocsr()
    if matrix.format in ("csr", "csc") and matrix.data.all():
        lists = _as_bytes(matrix.indptr), _as_bytes(matrix.indices)
        handle = _native.of_compressed_rows(*lists, drops_loops(reading, usually=True))
        return Problem("graph", handle, range(matrix.shape[0]))
    entries = matrix.tocoo(copy=False)
    rows, columns = entries.row, entries.col
    if not entries.data.all():
        is_edge = entries.data != 0
        # These two formats pad their blocks and diagonals with zeros.
        if matrix.format not in ("bsr", "dia") and (rows != columns)[~is_edge].any():
            raise ValueError(
                "the matrix stores zeros, which may be edges or not; "
                "call its eliminate_zeros(), or set its data[:] = 1"
            )
        rows, columns = rows[is_edge], columns[is_edge]
    return of_entries(matrix.shape[0], rows, columns, reading)


def of_pattern(matrix: Any, of: str) -> Problem:
    """The problem of coloring the columns or the rows of `matrix`. A stored zero is an entry."""
    labels = None
    if (sparse := sys.modules.get("scipy.sparse")) and sparse.issparse(matrix):
        entries = matrix.tocoo()
        is_entry = entries.data != 0 if matrix.format in ("bsr", "dia") else slice(None)
        shape, places = matrix.shape, (entries.row[is_entry], entries.col[is_entry])
    elif is_from("pandas", "DataFrame", matrix):
        labels = list(matrix.columns if of == "columns" else matrix.index)
        shape, places = matrix.shape, matrix.to_numpy().nonzero()
    elif is_from("numpy", "ndarray", matrix):
        shape, places = matrix.shape, matrix.nonzero()
    else:
        raise TypeError(f"of={of!r} needs a sparse matrix, an array, a data frame or a file")
    if len(shape) != 2 or max(shape) > _MAX_INDEX:
        raise ValueError(f"of={of!r} needs a matrix of up to 2**31 rows and columns, not {shape}")
    handle = _native.of_pattern(shape, _as_bytes(places[0]), _as_bytes(places[1]), of)
    if labels is not None and len(set(labels)) < len(labels):
        raise ValueError(f"the {of} of the data frame need labels that differ")
    return Problem("matrix", handle, labels or range(handle.vertex_count))


def _as_bytes(indices: Any) -> bytes:
    return bytes(indices.astype("int32", copy=False).tobytes())
