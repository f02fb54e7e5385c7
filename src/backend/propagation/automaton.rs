//! A layered diagram, by one pass forward and one back (Pesant, CP 2004): a color stays if it lies on
//! a path from the first node to the last.

use itertools::Itertools;
use trichrome_model::Color;
use trichrome_model::constraint::Diagram;

use super::bits::Colors;
use super::filtered::{Filtered, ensure};

pub(super) struct Automaton {
    /// The nodes of all layers are numbered together. The arcs of node n are `starts[n]..starts[n + 1]`.
    starts: Vec<u32>,
    arcs: Vec<MergedArc>,
    /// The first node of each layer, and then the last node.
    first_nodes: Vec<usize>,

    /// For each node, whether it is reached, or on the way back, whether it leads to the end.
    is_live: Vec<bool>,
    /// The nodes reached, layer by layer, and where those of each layer start.
    reached: Vec<u32>,
    layer_starts: Vec<usize>,
}

/// All transitions between two nodes.
#[derive(Clone, Copy)]
struct MergedArc {
    colors: Colors,
    to: u32,
}

impl Automaton {
    /// `diagram` must have a path.
    pub(super) fn new(diagram: &Diagram) -> Self {
        let (mut starts, mut arcs, mut first_nodes) = (vec![0], Vec::new(), vec![0]);
        for layer in &diagram.layers {
            let first_target = starts.len() - 1 + layer.node_count;
            first_nodes.push(first_target);
            for own in layer.transitions.chunk_by(|a, b| a.from == b.from) {
                let own = own.iter().map(|it| MergedArc {
                    colors: 1 << it.color.index(),
                    to: first_target as u32 + it.to,
                });
                arcs.extend(own.sorted_unstable_by_key(|arc| arc.to).coalesce(|a, b| {
                    match a.to == b.to {
                        true => Ok(MergedArc { colors: a.colors | b.colors, ..a }),
                        false => Err((a, b)),
                    }
                }));
                starts.push(arcs.len() as u32);
            }
        }
        Self {
            is_live: vec![false; starts.len()],
            reached: vec![0; starts.len() + 1],
            layer_starts: vec![0; diagram.layers.len() + 1],
            starts,
            arcs,
            first_nodes,
        }
    }

    /// For a `diagram` along a clique, the larger one that also knows that no color repeats.
    pub(super) fn without_repeats(diagram: &Diagram, color_count: usize) -> Option<Self> {
        let step = |at: usize, &(node, used): &(u32, Colors), color: Color| {
            (used >> color.index() & 1 == 0).then_some(())?;
            Some((diagram.layers[at].next(node, color)?, used | 1 << color.index()))
        };
        let product =
            Diagram::unfold(diagram.vertices.clone(), color_count, (0, 0), &step, &|_| true);
        product.ok().filter(|it| it.has_path).map(|it| Self::new(&it))
    }

    pub(super) fn arc_count(&self) -> usize {
        self.arcs.len()
    }

    pub(super) fn filter(&mut self, domains: &mut [Colors]) -> Filtered {
        let Self { starts, arcs, is_live, reached, layer_starts, .. } = self;
        let arcs_of =
            |node: u32| &arcs[starts[node as usize] as usize..starts[node as usize + 1] as usize];
        is_live.fill(false);
        let mut count = 1;
        for (layer, domain) in domains.iter().enumerate() {
            layer_starts[layer + 1] = count;
            for at in layer_starts[layer]..layer_starts[layer + 1] {
                for arc in arcs_of(reached[at]) {
                    let is_taken = arc.colors & domain != 0;
                    reached[count] = arc.to;
                    count += usize::from(is_taken & !is_live[arc.to as usize]);
                    is_live[arc.to as usize] |= is_taken;
                }
            }
        }
        for (layer, domain) in domains.iter_mut().enumerate().rev() {
            let mut kept = 0;
            for &node in &reached[layer_starts[layer]..layer_starts[layer + 1]] {
                let colors = onward(arcs_of(node), is_live) & *domain;
                is_live[node as usize] = colors != 0;
                kept |= colors;
            }
            *domain = kept;
            ensure(kept != 0)?;
        }
        Ok(())
    }

    /// There is no path within `domains`. Gives each layer in turn all of `widest` that opens none
    /// (Gange, Stuckey and Szymanek, Constraints 2011).
    pub(super) fn widen(&mut self, domains: &mut [Colors], widest: &[Colors]) {
        let Self { starts, arcs, first_nodes, is_live, .. } = self;
        let arcs_of = |node: usize| &arcs[starts[node] as usize..starts[node + 1] as usize];
        let nodes = |layer: usize| first_nodes[layer]..first_nodes[layer + 1];
        is_live[starts.len() - 1] = true;
        for (layer, domain) in domains.iter().enumerate().rev() {
            nodes(layer)
                .for_each(|node| is_live[node] = onward(arcs_of(node), is_live) & domain != 0);
        }
        if is_live[0] {
            return;
        }
        let mut is_reached = vec![false; starts.len()];
        is_reached[0] = true;
        for (layer, domain) in domains.iter_mut().enumerate() {
            let reached = nodes(layer).filter(|&node| is_reached[node]);
            *domain |=
                widest[layer] & !reached.fold(0, |all, node| all | onward(arcs_of(node), is_live));
            for node in nodes(layer) {
                if is_reached[node] {
                    arcs_of(node)
                        .iter()
                        .for_each(|arc| is_reached[arc.to as usize] |= arc.colors & *domain != 0);
                }
            }
        }
    }
}

/// The colors of those `arcs` that lead to a live node.
#[inline]
fn onward(arcs: &[MergedArc], is_live: &[bool]) -> Colors {
    arcs.iter().fold(0, |all, arc| {
        all | arc.colors & Colors::from(is_live[arc.to as usize]).wrapping_neg()
    })
}
