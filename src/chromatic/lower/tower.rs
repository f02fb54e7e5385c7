//! Towers of generalized Mycielskians, taken apart from the top. Each stacks layers of copies
//! on a base graph and joins an apex to the last layer, which in a tower adds one color.
//!
//! Seen from its apex, such a graph falls into layers by distance. All are independent sets of one
//! size but the last, which is the base. So an apex is guessed, the first layer that holds an edge
//! is taken as the base, and the same is done inside it, down to a single edge. The guesses prove
//! nothing: the tower is then built upward by a [`TowerBuilder`], which leaves out any cone that
//! does not fit.

use std::cmp::Reverse;
use std::sync::Arc;

use fastrand::Rng;
use itertools::Itertools;
use trichrome_model::{Graph, Vertex};

use super::mycielski;
use super::prover::{BoundProver, KnownBounds, ProverStatus};
use super::tower_builder::TowerBuilder;
use crate::budget::Meter;
use crate::chromatic::tuning;
use crate::question::Cone;

pub(super) struct TowerProver {
    graph: Arc<Graph>,
    random: Rng,
    /// The topmost apexes still to try, the most promising last.
    apexes: Option<Vec<Vertex>>,
}

impl TowerProver {
    pub(super) fn new(graph: Arc<Graph>, seed: u64) -> Self {
        Self { graph, random: Rng::with_seed(seed), apexes: None }
    }
}

impl BoundProver for TowerProver {
    fn advance(&mut self, known: KnownBounds<'_>, meter: &mut Meter<'_>) -> ProverStatus {
        if known.lower >= tuning::MYCIELSKI_MAX_CLIQUE {
            return ProverStatus::Finished;
        }
        let graph = &*self.graph;
        let apexes = self.apexes.get_or_insert_with(|| {
            let ranked = Region::new(graph, graph.vertices().collect()).rank_apexes(meter);
            ranked.into_iter().take(tuning::TOWER_TOP_APEXES).rev().collect()
        });
        while !meter.is_spent() {
            let Some(apex) = apexes.pop() else { return ProverStatus::Finished };
            let Some(mut builder) = build(graph, apex, meter) else { continue };
            mycielski::extend(graph, &mut builder, &mut self.random, meter);
            if builder.colors() > known.lower {
                return ProverStatus::Raised(builder.into_bound());
            }
        }
        ProverStatus::Working
    }
}

/// The tower that is found under `apex`.
fn build<'a>(graph: &'a Graph, apex: Vertex, meter: &mut Meter<'_>) -> Option<TowerBuilder<'a>> {
    let mut layerings = vec![Region::new(graph, graph.vertices().collect()).layering(apex, meter)?];
    loop {
        let mut base = Region::new(graph, layerings.last()?.base().to_vec());
        let Some(&apex) = base.rank_apexes(meter).first() else { break };
        layerings.push(base.layering(apex, meter)?);
    }
    let mut builder = TowerBuilder::new(graph, layerings.last()?.edge.to_vec());
    for layering in layerings.iter().rev() {
        if let Some(cone) = layering.cone_over(graph, &builder, meter) {
            builder.raise(cone, meter);
        }
    }
    Some(builder)
}

/// The vertices by their distance from an apex, as far as the first layer that holds an edge.
struct Layering {
    apex: Vertex,
    /// From distance one, each in ascending order.
    layers: Vec<Vec<Vertex>>,
    /// An edge of the last layer.
    edge: [Vertex; 2],
}

impl Layering {
    fn base(&self) -> &[Vertex] {
        &self.layers[self.layers.len() - 1]
    }

    /// Copies the tower so far into each layer in turn, from the base to the apex.
    fn cone_over(
        &self,
        graph: &Graph,
        builder: &TowerBuilder<'_>,
        meter: &mut Meter<'_>,
    ) -> Option<Cone> {
        let (base, mut layers) = (builder.vertices(), Vec::<Vec<Vertex>>::new());
        for layer in self.layers.iter().rev().skip(1) {
            let copy = |position| {
                let mut copies = builder.copies(position, layers.last().unwrap_or(&base), meter);
                copies.retain(|copy| layer.binary_search(copy).is_ok());
                copies.into_iter().max_by_key(|&copy| graph.degree(copy))
            };
            layers.push((0..base.len()).map(copy).collect::<Option<_>>()?);
        }
        Some(Cone { layers, apex: self.apex })
    }
}

/// The vertices of a graph that a breadth-first search may enter.
struct Region<'a> {
    graph: &'a Graph,
    vertices: Vec<Vertex>,
    marks: Vec<VisitMark>,
}

#[derive(Clone, Copy, PartialEq)]
enum VisitMark {
    Outside,
    Unseen,
    Distance(u32),
}

impl<'a> Region<'a> {
    fn new(graph: &'a Graph, vertices: Vec<Vertex>) -> Self {
        let mut marks = vec![VisitMark::Outside; graph.vertex_count()];
        vertices.iter().for_each(|vertex| marks[vertex.index()] = VisitMark::Unseen);
        Self { graph, vertices, marks }
    }

    /// First the apexes whose layers are all of one size, and among those, the ones that reach
    /// most.
    fn rank_apexes(&mut self, meter: &mut Meter<'_>) -> Vec<Vertex> {
        meter.charge(self.marks.len());
        let degree = |&vertex: &Vertex| {
            meter.charge(20 + self.graph.degree(vertex));
            let neighbors = self.graph.neighbors(vertex).iter();
            let inside = neighbors.filter(|other| self.marks[other.index()] != VisitMark::Outside);
            (Reverse(inside.count()), vertex)
        };
        let busiest = self.vertices.iter().map(degree).k_smallest(tuning::TOWER_RANKED_APEXES);
        let promise = |(_, apex)| {
            let sizes = self.layering(apex, meter)?.layers.iter().map(Vec::len).collect_vec();
            let is_even = sizes.iter().all_equal();
            Some((Reverse(if is_even { sizes.iter().sum() } else { 0 }), Reverse(sizes[0]), apex))
        };
        busiest.filter_map(promise).sorted().map(|(.., apex)| apex).collect()
    }

    /// `None` if no layer holds an edge, or time runs out.
    fn layering(&mut self, apex: Vertex, meter: &mut Meter<'_>) -> Option<Layering> {
        self.marks[apex.index()] = VisitMark::Distance(0);
        let (mut layers, mut edge) = (vec![vec![apex]], None);
        for distance in 0.. {
            let mut next = Vec::new();
            'layer: for &vertex in &layers[distance as usize] {
                meter.charge(20 + 3 * self.graph.degree(vertex));
                for &other in self.graph.neighbors(vertex) {
                    if self.marks[other.index()] == VisitMark::Unseen {
                        self.marks[other.index()] = VisitMark::Distance(distance + 1);
                        next.push(other);
                    } else if self.marks[other.index()] == VisitMark::Distance(distance) {
                        edge = Some([vertex, other]);
                        break 'layer;
                    }
                }
            }
            let is_last = edge.is_some() || next.is_empty() || meter.is_out_of_budget();
            layers.push(next);
            if is_last {
                break;
            }
        }
        layers.iter().flatten().for_each(|vertex| self.marks[vertex.index()] = VisitMark::Unseen);
        let edge = edge?;
        layers.pop();
        layers.remove(0);
        layers.iter_mut().for_each(|layer| layer.sort_unstable());
        Some(Layering { apex, layers, edge })
    }
}
