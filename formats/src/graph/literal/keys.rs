//! The keys that are known in a graph's literal.

/// Keys that mean the same, the most telling first. Case, blanks, `_` and `-` do not count.
#[derive(Clone, Copy)]
pub(super) struct KeySet(&'static [&'static str]);

impl KeySet {
    pub(super) fn rank(self, key: &str) -> Option<usize> {
        let letters = || {
            key.bytes().filter(|byte| !b"_- ".contains(byte)).map(|byte| byte.to_ascii_lowercase())
        };
        self.0.iter().position(|known| *known == key || letters().eq(known.bytes()))
    }

    pub(super) fn has(self, key: &str) -> bool {
        self.rank(key).is_some()
    }
}

pub(super) const NODES: KeySet =
    KeySet(&["nodes", "vertices", "vertexes", "nodelist", "vertexlist", "labels", "names", "V"]);
pub(super) const NODE_COUNT: KeySet = KeySet(&[
    "nodes",
    "vertices",
    "numnodes",
    "numvertices",
    "nodecount",
    "vertexcount",
    "nnodes",
    "nvertices",
    "numberofnodes",
    "numberofvertices",
    "n",
    "V",
]);
pub(super) const EDGES: KeySet =
    KeySet(&["edges", "links", "edgelist", "arcs", "connections", "conflicts", "borders", "E"]);
pub(super) const WEIGHT: KeySet = KeySet(&["weight", "value", "cost"]);
/// The keys of lists of neighbors, or of a matrix.
pub(super) const ADJACENCY: KeySet = KeySet(&[
    "adjacency",
    "adjacencylist",
    "adjacencylists",
    "adjacencies",
    "adjlist",
    "adj",
    "neighbors",
    "neighbours",
    "adjacencymatrix",
    "adjmatrix",
    "matrix",
]);
pub(super) const GRAPH: KeySet = KeySet(&["graph", "graphs", "network", "G"]);
/// Cytoscape keeps its nodes and edges under this key, and the fields of each under `DATA`.
pub(super) const ELEMENTS: KeySet = KeySet(&["elements"]);
pub(super) const DATA: KeySet = KeySet(&["data"]);

pub(super) const NAME: KeySet = KeySet(&["id", "key", "node", "vertex", "name", "label", "code"]);
pub(super) const SOURCE: KeySet =
    KeySet(&["source", "from", "src", "sourceid", "node1", "vertex1", "tail", "u", "v1"]);
pub(super) const TARGET: KeySet = KeySet(&[
    "target",
    "to",
    "dst",
    "dest",
    "destination",
    "targetid",
    "node2",
    "vertex2",
    "head",
    "v",
    "v2",
]);

/// The keys under which a puzzle stands.
pub(super) const PUZZLE: KeySet = KeySet(&[
    "grid", "grids", "board", "boards", "puzzle", "puzzles", "sudoku", "sudokus", "cells", "clues",
    "solution",
]);
/// The keys that would change the answer if they were obeyed.
pub(super) const RULES: KeySet = KeySet(&[
    "givens",
    "given",
    "precolored",
    "precoloured",
    "precoloring",
    "precolouring",
    "fixed",
    "fixedcolors",
    "allowed",
    "allowedcolors",
    "forbidden",
    "forbiddencolors",
    "domains",
    "lists",
    "colorlists",
    "constraints",
    "rules",
    "hyperedges",
]);
/// The keys that describe a graph or its picture, and are passed over in silence.
pub(super) const REMARKS: KeySet = KeySet(&[
    "graph",
    "data",
    "meta",
    "metadata",
    "attributes",
    "options",
    "style",
    "layout",
    "pos",
    "pan",
    "positions",
    "renderer",
]);

/// Whether a vertex's record may list its neighbors under `key`.
pub(super) fn is_for_neighbors(key: &str) -> bool {
    let starts =
        |start: &str| key.get(..start.len()).is_some_and(|it| it.eq_ignore_ascii_case(start));
    ["neighbo", "adj", "successor", "connected", "edge"].into_iter().any(starts) || EDGES.has(key)
}
