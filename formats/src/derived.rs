//! Problems whose graph is derived from the user's: for colorings of edges, at a distance, or of the
//! columns of a matrix. Also the weights of a file's edges, which need the same care with repeats.

use std::borrow::Cow;

use itertools::Itertools;
use trichrome_model::derived::{Derivation, Elements};
use trichrome_model::names::VertexNames;
use trichrome_model::{EdgeWeights, Graph, Lists, Vertex};

use crate::error::InputError;
use crate::format::Format;
use crate::listed_edges::{CountedEdges, ListedEdge};
use crate::options::ReadOptions;
use crate::problem::Problem;

/// The most edges of a graph from which another is derived.
const MAX_LISTED_EDGES: usize = 50_000_000;

impl Problem {
    /// The problem of coloring the vertices of a graph, its `edges` or both, such that those within
    /// `distance` steps of each other differ. Its vertices are the graph's own, unless only edges are
    /// colored, and then the edges in order. A pair that comes again is a parallel edge.
    pub fn of_edges(
        vertex_count: usize,
        edges: impl IntoIterator<Item = (usize, usize)>,
        of: Elements,
        distance: usize,
    ) -> Result<Self, InputError> {
        let is_fit = !of.is_of_matrix() && distance > 0;
        let cause = "a graph has vertices and edges to color, at a distance of 1 or more";
        Self::of_pairs((of, distance), [vertex_count; 2], edges, is_fit.then_some(()).ok_or(cause))
    }

    /// The problem of coloring the columns or the rows of a matrix of this `shape`, which is the numbers
    /// of rows and of columns. The `entries` are the row and the column of each that may not be zero.
    pub fn of_matrix(
        shape: [usize; 2],
        entries: impl IntoIterator<Item = (usize, usize)>,
        of: Elements,
    ) -> Result<Self, InputError> {
        let fits = of.is_of_matrix().then_some(()).ok_or("a matrix has columns and rows to color");
        Self::of_pairs((of, 1), shape, entries, fits)
    }

    fn of_pairs(
        kind: (Elements, usize),
        shape: [usize; 2],
        pairs: impl IntoIterator<Item = (usize, usize)>,
        fits: Result<(), &str>,
    ) -> Result<Self, InputError> {
        let empty = Self::new(Graph::new(0, []).expect("it is small"), Lists::new());
        fits.map_err(|cause| empty.error(cause))?;
        let pairs = pairs.into_iter().map(|(u, v)| (Vertex::new(u), Vertex::new(v))).collect();
        let derivation = Derivation::new(kind, shape, pairs, None).map_err(|it| empty.error(it))?;
        empty.derived(derivation)
    }

    /// The names of the two ends of the edge that `vertex` stands for, if it stands for one.
    pub fn edge_ends(&self, vertex: Vertex) -> Option<[Cow<'_, str>; 2]> {
        let derivation = self.names.derivation()?;
        derivation.ends(vertex).map(|(u, v)| [u, v].map(|end| derivation.base_name(end)))
    }

    /// Derives the graph that `options` ask for from one that was read, or takes in its weights.
    pub(crate) fn with_listed_edges(mut self, options: &ReadOptions) -> Result<Self, InputError> {
        let listed = self.listed_edges.take().filter(|listed| !listed.edges.is_empty());
        let counted = listed.map(|listed| listed.counted(options.is_weighted));
        counted.iter().for_each(|counted| self.tell_of_repeats(counted, options.is_weighted));
        let listed = counted.map(|counted| counted.edges);
        if options.is_weighted {
            return self.weighed(&listed.unwrap_or_default());
        } else if !options.derives() || options.of.is_of_matrix() {
            return Ok(self);
        }
        let pairs = match listed {
            Some(edges) => edges.iter().map(|edge| edge.ends).collect(),
            None if self.graph.edge_count() > MAX_LISTED_EDGES => {
                return Err(self.error(format!(
                    "the graph has {} edges, but another is derived from at most {MAX_LISTED_EDGES}",
                    self.graph.edge_count()
                )));
            }
            None => self.graph.edges().collect(),
        };
        if options.of == Elements::Edges && !std::mem::take(&mut self.lists).is_empty() {
            self.warnings.push(self.error("its lists of colors are for vertices, and are ignored"));
        }
        let names = match &self.names.vertices {
            VertexNames::Listed(names) => Some(names.clone()),
            _ => None,
        };
        self.groups.take_if(|_| options.of.has_edges());
        let (kind, shape) =
            ((options.of, options.distance.unwrap_or(1)), [self.graph.vertex_count(); 2]);
        let derivation = Derivation::new(kind, shape, pairs, names).map_err(|it| self.error(it))?;
        self.derived(derivation)
    }

    fn tell_of_repeats(&mut self, counted: &CountedEdges, is_weighted: bool) {
        let Some(reading) = &mut self.reading else { return };
        if counted.is_mirrored {
            reading.reasons.push("every edge is listed in both directions, and counts once".into());
        }
        let format = reading.format;
        // Many of the published DIMACS graphs are written so.
        if counted.is_mirrored && format != Format::Col {
            self.warnings.push(self.error(
                "every edge is listed in both directions, and counts once; list parallel edges in \
                 the same direction",
            ));
        }
        // sparse6 is made for parallel edges, and a collection would repeat the warning.
        if counted.repeated > 0 && format != Format::Sparse6 {
            let effect =
                if is_weighted { "their weights add up" } else { "they count as parallel edges" };
            let cause = format!(
                "edges repeat the ends of earlier ones, {} in all; {effect}",
                counted.repeated
            );
            self.warnings.push(self.error(cause));
        }
    }

    fn weighed(mut self, edges: &[ListedEdge]) -> Result<Self, InputError> {
        let missing = edges.iter().filter(|edge| edge.weight.is_none()).count();
        let triples =
            edges.iter().map(|edge| (edge.ends.0, edge.ends.1, edge.weight.unwrap_or(1.0)));
        let weights = EdgeWeights::new(&self.graph, triples).map_err(|error| self.error(error))?;
        let causes = [
            (missing > 0 && missing == edges.len())
                .then(|| "no edge has a weight, so each counts 1".into()),
            (missing > 0 && missing < edges.len())
                .then(|| format!("edges without a weight count 1; there are {missing} such")),
            weights.is_rounded().then(|| {
                format!("the weights are rounded to multiples of {}", 1.0 / weights.units_in_one())
            }),
        ];
        let warnings = causes.into_iter().flatten().map(|cause| self.error(cause)).collect_vec();
        self.warnings.extend(warnings);
        Ok(Self { edge_weights: Some(weights.into()), ..self })
    }
}
