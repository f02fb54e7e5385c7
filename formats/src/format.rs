//! The formats that are read, by the names that users ask for them.

use std::fmt;
use std::str::FromStr;

use trichrome_model::{Named, UnknownChoice};

macro_rules! formats {
    ($($format:ident = $name:literal, $description:literal;)*) => {
        /// A format of graphs or puzzles.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Format {
            $(#[doc = concat!("`", $name, "`: ", $description, ".")] $format,)*
        }

        impl Named for Format {
            const ALL: &'static [Self] = &[$(Self::$format),*];

            fn name(self) -> &'static str {
                match self {
                    $(Self::$format => $name,)*
                }
            }
        }

        impl Format {
            /// What a file of this format is, as in "it was read as …".
            pub fn description(self) -> &'static str {
                match self {
                    $(Self::$format => $description,)*
                }
            }
        }
    };
}

formats! {
    Col = "col", "a DIMACS graph";
    ColBinary = "col-binary", "a binary DIMACS graph";
    Edges = "edges", "an edge list";
    Adjacency = "adjacency", "lists of neighbors";
    Matrix = "matrix", "an adjacency matrix";
    Groups = "groups", "students with their exams";
    Sets = "sets", "rows of names that all conflict";
    Graph6 = "graph6", "graph6";
    Sparse6 = "sparse6", "sparse6";
    Mtx = "mtx", "a Matrix Market file";
    Metis = "metis", "a METIS graph";
    Pajek = "pajek", "a Pajek network";
    Gml = "gml", "GML";
    Graphml = "graphml", "GraphML";
    Gexf = "gexf", "GEXF";
    Dot = "dot", "Graphviz DOT";
    JsonGraph = "json-graph", "a graph in JSON or Python notation";
    Segments = "segments", "line segments from CG:SHOP 2022";
    Lines = "lines", "one puzzle on each line";
    Grid = "grid", "a puzzle grid";
    Json = "json", "puzzles in JSON";
    Fpuzzles = "fpuzzles", "an f-puzzles file or link";
    Xml = "xml", "puzzles in XML";
    Trichrome = "trichrome", "a puzzle in trichrome's JSON";
    Iss = "iss", "the notation of the Interactive Sudoku Solver";
    Tatham = "tatham", "a game ID of Simon Tatham's";
}

impl Format {
    /// Whether it holds puzzles, and not graphs.
    pub(crate) fn is_for_puzzles(self) -> bool {
        matches!(
            self,
            Self::Lines
                | Self::Grid
                | Self::Json
                | Self::Fpuzzles
                | Self::Xml
                | Self::Trichrome
                | Self::Iss
                | Self::Tatham
        )
    }

    /// Whether it is one of nauty's, which have a graph on each line and share a reader.
    pub(crate) fn is_nauty(self) -> bool {
        matches!(self, Self::Graph6 | Self::Sparse6)
    }

    /// Whether a loop is dropped unless the user says otherwise. Published results on DIMACS graphs
    /// assume so, and the diagonal of a matrix seldom means an edge.
    pub(crate) fn drops_loops(self) -> bool {
        matches!(self, Self::Col | Self::ColBinary | Self::Matrix | Self::Mtx | Self::Metis)
    }
}

impl FromStr for Format {
    type Err = UnknownChoice;

    fn from_str(name: &str) -> Result<Self, UnknownChoice> {
        Self::parse(name)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}
