//! An instance as versioned files store it: JSON, with vertices and colors numbered from 1.
//!
//! Every field here is part of a released format. Add fields with a default; change none.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::constraint::{Constraint, StoredConstraint};
use crate::derived::{Derivation, Elements};
use crate::error::ModelError;
use crate::gap_code;
use crate::graph::Graph;
use crate::index::{Color, Vertex};
use crate::instance::Instance;
use crate::limits::ClassLimits;
use crate::lists::Lists;
use crate::names::{ColorNames, NameSet, Names, VertexNames};
use crate::sudoku::{self, Board, Cell, Division, Rule, VariantRule};

/// The most edges that are stored as pairs. More are stored as compact text.
const MAX_PAIRS: usize = 1_000_000;

/// An instance as the user gave it, with its names: all that a map or a certificate keeps of it.
#[derive(Clone, Debug)]
pub struct NamedInstance {
    /// The name of the input that it came from.
    pub name: String,
    /// The graph.
    pub graph: Arc<Graph>,
    /// The number of colors.
    pub color_count: usize,
    /// The givens and lists, which may name colors beyond `color_count`.
    pub lists: Lists,
    /// The constraints, without those of a puzzle's rules, which its board has.
    pub constraints: Vec<Constraint>,
    /// The limits on classes.
    pub limits: ClassLimits,
    /// The names of its vertices and colors.
    pub names: Names,
}

impl NamedInstance {
    /// The instance without the names.
    pub fn instance(&self) -> Result<Instance, ModelError> {
        let instance =
            Instance::with_lists(self.graph.clone(), self.color_count, self.lists.clone())?;
        let instance = instance.with_constraints(self.constraints.iter().cloned())?;
        let instance = instance.with_limits(self.limits.clone())?;
        Ok(match &self.names.vertices {
            VertexNames::Cells(board) => instance.with_rules_of(board),
            _ => instance,
        })
    }

    /// The latest addition to the stored form that it needs. A reader from before would overlook it.
    pub fn stored_form(&self) -> StoredForm {
        let is_variant =
            |shape: &sudoku::Shape| !shape.variant_rules.is_empty() || !shape.grids.is_empty();
        if !self.limits.is_empty() || self.names.derivation().is_some() {
            StoredForm::LimitsOrDerivation
        } else if self.has_compact_edges() {
            StoredForm::CompactEdges
        } else if !self.constraints.is_empty()
            || self.names.board().map(Board::shape).is_some_and(is_variant)
        {
            StoredForm::Constraints
        } else {
            StoredForm::EdgesAndLists
        }
    }

    fn has_compact_edges(&self) -> bool {
        self.names.board().is_none() && self.graph.edge_count() > MAX_PAIRS
    }

    /// Refuses one whose edges would have to be listed to store it, and are too many.
    pub fn check_storable(&self) -> Result<(), ModelError> {
        self.names.derivation().map_or_else(|| self.graph.check_listable(), |_| Ok(()))
    }
}

/// What a stored instance holds. Each of these takes a later version of a format than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StoredForm {
    /// A graph or a puzzle, with givens and lists.
    EdgesAndLists,
    /// Constraints, variant rules or several grids.
    Constraints,
    /// Edges as compact text.
    CompactEdges,
    /// Limits on classes, or a graph that is derived from the user's.
    LimitsOrDerivation,
}

/// A [`NamedInstance`] as the files spell it.
#[derive(Serialize, Deserialize)]
pub struct StoredInstance {
    name: String,
    colors: usize,
    // One of these three. As a flattened enum, all edges would be buffered at ten times their size.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    graph: Option<StoredGraph>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    puzzle: Option<StoredPuzzle>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    derived: Option<StoredDerivation>,
    /// Each restricted vertex with the colors that it may take.
    lists: Vec<(u32, Vec<u32>)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    color_names: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    constraints: Vec<StoredConstraint>,
    #[serde(default, skip_serializing_if = "ClassLimits::is_empty")]
    limits: ClassLimits,
}

/// The user's graph or matrix, from which the graph to color is derived again.
#[derive(Serialize, Deserialize)]
struct StoredDerivation {
    of: Elements,
    distance: usize,
    shape: [usize; 2],
    #[serde(default, skip_serializing_if = "Option::is_none")]
    names: Option<Vec<String>>,
    pairs: Vec<(u32, u32)>,
}

impl StoredDerivation {
    fn new(derivation: &Derivation) -> Self {
        let Derivation { of, distance, shape, .. } = *derivation;
        let names = derivation.names.as_ref().map(|names| names.iter().cloned().collect());
        let pairs = derivation.pairs.iter().map(|(u, v)| (u.number() as u32, v.number() as u32));
        Self { of, distance, shape, names, pairs: pairs.collect() }
    }

    fn unpack(self) -> Result<(Arc<Graph>, VertexNames), String> {
        let Self { of, distance, shape, names, pairs } = self;
        if distance == 0 || (!of.is_of_matrix() && shape[0] != shape[1]) {
            return Err("its distance is 0, or its graph has two numbers of vertices".into());
        }
        let pairs = pairs.into_iter().map(|(u, v)| (Vertex::new(index(u)), Vertex::new(index(v))));
        let mut derivation = Derivation::new((of, distance), shape, pairs.collect(), None)
            .map_err(|error| error.to_string())?;
        let count = Some(derivation.base_count());
        derivation.names = names.map(|names| distinct(names, count)).transpose()?;
        let graph = derivation.graph().map_err(|error| error.to_string())?;
        Ok((graph.into(), VertexNames::Derived(derivation.into())))
    }
}

#[derive(Serialize, Deserialize)]
struct StoredGraph {
    vertices: usize,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    names: Option<Vec<String>>,
    // One of these two.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    edges: Option<Vec<(u32, u32)>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    edge_gaps: Option<String>,
}

impl StoredGraph {
    fn unpack(self) -> Result<(Arc<Graph>, VertexNames), String> {
        let graph = match (self.edges, self.edge_gaps) {
            (Some(pairs), None) => {
                let edges = pairs.into_iter().map(|(u, v)| (index(u), index(v)));
                Graph::new(self.vertices, edges).map_err(|error| error.to_string())?
            }
            (None, Some(text)) => gap_code::decode(self.vertices, &text).ok_or_else(|| {
                format!("its `edge_gaps` are no graph of {} vertices", self.vertices)
            })?,
            _ => return Err("its graph must have either `edges` or `edge_gaps`".into()),
        };
        let names = self.names.map(|names| distinct(names, Some(self.vertices))).transpose()?;
        Ok((Arc::new(graph), names.map_or(VertexNames::Numbers, VertexNames::Listed)))
    }
}

/// A puzzle has boxes, regions, or neither. Its side is the number of colors.
#[derive(Serialize, Deserialize)]
struct StoredPuzzle {
    #[serde(rename = "box", default, skip_serializing_if = "Option::is_none")]
    boxes: Option<String>,
    /// For each cell, a number that its region goes by.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    regions: Option<Vec<u8>>,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    rules: BTreeSet<Rule>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    extra_houses: Vec<Vec<u32>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    variant_rules: Vec<VariantRule>,
    /// The top left cell of each grid, if there are several.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    grids: Vec<Cell>,
}

impl StoredPuzzle {
    fn new(shape: &sudoku::Shape) -> Self {
        let (boxes, regions) = match &shape.division {
            Division::Boxes(boxes) => (Some(boxes.to_string()), None),
            Division::Jigsaw(regions) => (None, Some(regions.clone())),
            Division::None => (None, None),
        };
        let house = |house: &Vec<Vertex>| house.iter().map(|cell| cell.number() as u32).collect();
        Self {
            boxes,
            regions,
            rules: shape.rules.clone(),
            extra_houses: shape.extra_houses.iter().map(house).collect(),
            variant_rules: shape.variant_rules.clone(),
            grids: shape.grids.clone(),
        }
    }

    fn into_board(self, side: usize) -> Result<Board, String> {
        let division = match (self.boxes, self.regions) {
            (Some(boxes), _) => Division::Boxes(boxes.parse().map_err(|error| format!("{error}"))?),
            (None, regions) => regions.map_or(Division::None, Division::Jigsaw),
        };
        let house =
            |house: Vec<u32>| house.into_iter().map(|cell| Vertex::new(index(cell))).collect();
        let extra_houses = self.extra_houses.into_iter().map(house).collect();
        let Self { rules, variant_rules, grids, .. } = self;
        Board::new(sudoku::Shape { side, division, rules, extra_houses, variant_rules, grids })
            .map_err(|error| error.to_string())
    }
}

/// The index of a number from 1. That of 0 is beyond any range.
fn index(number: u32) -> usize {
    (number as usize).wrapping_sub(1)
}

impl StoredInstance {
    /// The stored form of `named`.
    pub fn new(named: &NamedInstance) -> Self {
        let number = |vertex: Vertex| vertex.number() as u32;
        let all = |names: &NameSet| names.iter().cloned().collect();
        let graph = |names| StoredGraph {
            vertices: named.graph.vertex_count(),
            names,
            edges: (!named.has_compact_edges())
                .then(|| named.graph.edges().map(|(u, v)| (number(u), number(v))).collect()),
            edge_gaps: named.has_compact_edges().then(|| gap_code::encode(&named.graph)),
        };
        let list = |(vertex, colors): (_, &[Color])| {
            (number(vertex), colors.iter().map(|color| color.number() as u32).collect())
        };
        let (graph, puzzle) = match &named.names.vertices {
            VertexNames::Numbers => (Some(graph(None)), None),
            VertexNames::Listed(names) => (Some(graph(Some(all(names)))), None),
            VertexNames::Derived(_) => (None, None),
            VertexNames::Cells(board) => (None, Some(StoredPuzzle::new(board.shape()))),
        };
        Self {
            name: named.name.clone(),
            colors: named.color_count,
            graph,
            puzzle,
            derived: named.names.derivation().map(StoredDerivation::new),
            limits: named.limits.clone(),
            lists: named.lists.iter().map(list).collect(),
            constraints: named.constraints.iter().map(StoredConstraint::new).collect(),
            color_names: match &named.names.colors {
                ColorNames::Numbers => None,
                ColorNames::Listed(names) => Some(all(names)),
                ColorNames::Symbols(symbols) => Some(symbols.to_vec()),
            },
        }
    }

    /// Returns the instance, or what is wrong with what was stored.
    pub fn unpack(self) -> Result<NamedInstance, String> {
        let (graph, vertices) = match (self.graph, self.puzzle, self.derived) {
            (Some(graph), None, None) => graph.unpack()?,
            (None, None, Some(derived)) => derived.unpack()?,
            (None, Some(puzzle), None) => {
                let board = puzzle.into_board(self.colors)?;
                (board.graph().clone(), VertexNames::Cells(Arc::new(board)))
            }
            _ => return Err("it must have either a graph or a puzzle".into()),
        };
        let mut lists = Lists::new();
        for (vertex, colors) in self.lists {
            if index(vertex) >= graph.vertex_count() {
                return Err(format!("it has a list for vertex {vertex}, which does not exist"));
            }
            let colors: Vec<_> = colors.into_iter().map(|color| Color::new(index(color))).collect();
            lists.restrict(Vertex::new(index(vertex)), &colors);
        }
        let colors = self.color_names.map(|names| distinct(names, None)).transpose()?;
        let colors = match (colors, &vertices) {
            (None, _) => ColorNames::Numbers,
            (Some(symbols), VertexNames::Cells(_)) => {
                ColorNames::Symbols(symbols.iter().cloned().collect())
            }
            (Some(names), _) => ColorNames::Listed(names),
        };
        let names = Names { vertices, colors };
        let constraints =
            self.constraints.into_iter().map(StoredConstraint::unpack).collect::<Result<_, _>>()?;
        Ok(NamedInstance {
            name: self.name,
            graph,
            color_count: self.colors,
            lists,
            constraints,
            limits: self.limits,
            names,
        })
    }
}

fn distinct(names: Vec<String>, count: Option<usize>) -> Result<Arc<NameSet>, String> {
    let count = count.unwrap_or(names.len());
    let names = NameSet::from_iter(names);
    if names.len() == count {
        Ok(names.into())
    } else {
        Err("its names are too few or repeated".into())
    }
}
