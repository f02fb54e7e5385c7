//! Constraints in the vertex-and-color cover, through their layered diagrams.
//!
//! Each transition is an option. What ties it to its neighbors is a pair of primary items and a
//! *slack* option that covers both: if some option covers one of the two, the slack option is out,
//! and another option has to cover the other. So the ties need no colored items.
//!
//! - A node has an item for arriving and one for leaving, if its layer has several nodes.
//! - A vertex that a diagram reads has an item for each color, which its own option covers. So has
//!   each layer that reads it, and there the transitions with that color cover it. One slack option
//!   for the vertex and color covers all of these.
//!
//! A diagram with few paths has an option for each path instead, and no items for its nodes. Paths that
//! break an edge or a list are left out, which makes dancing links far faster on cages.
//!
//! Each coloring that the diagrams accept then extends to exactly one cover.

use std::borrow::Cow;
use std::collections::BTreeMap;

use trichrome_model::constraint::Diagram;
use trichrome_model::{Color, Instance, Vertex};

use super::problem::Cover;

/// Paths take the place of transitions if they have at most so many entries for each of those.
const MAX_GROWTH: usize = 30;

/// The items of the diagrams of one instance.
pub(super) struct DiagramItems<'a> {
    instance: &'a Instance,
    diagrams: &'a [Cow<'a, Diagram>],
    /// For each diagram, its paths if they are few.
    paths: Vec<Option<Vec<Vec<Color>>>>,
    /// For each vertex that is read, its own item for the first color, and those of its layers.
    by_vertex: BTreeMap<Vertex, Vec<usize>>,
    /// For each layer of each diagram, its item for the first color.
    by_layer: Vec<usize>,
    /// The items of the nodes start here.
    first_node: usize,
    /// The items come in groups of k, so there may be more than the nodes need.
    pub(super) end: usize,
}

impl<'a> DiagramItems<'a> {
    /// Numbers the items from `first` on.
    pub(super) fn new(
        instance: &'a Instance,
        diagrams: &'a [Cow<'a, Diagram>],
        first: usize,
    ) -> Self {
        let (color_count, mut next) = (instance.color_count(), first);
        let mut group = || {
            next += color_count;
            next - color_count
        };
        let (mut by_vertex, mut by_layer) = (BTreeMap::new(), Vec::new());
        for &vertex in diagrams.iter().flat_map(|diagram| &diagram.vertices) {
            let groups = by_vertex.entry(vertex).or_insert_with(|| vec![group()]);
            groups.push(group());
            by_layer.extend(groups.last());
        }
        let paths: Vec<_> = diagrams.iter().map(|diagram| few_paths(instance, diagram)).collect();
        let layered = diagrams.iter().zip(&paths).filter(|(_, paths)| paths.is_none());
        let counts = layered.flat_map(|(diagram, _)| &diagram.layers).map(|layer| layer.node_count);
        let nodes: usize = counts.filter(|&count| count > 1).sum();
        // A diagram that accepts nothing gets an item that no option covers.
        let impossible = diagrams.iter().filter(|diagram| !diagram.has_path).count();
        let end = next + (2 * nodes + impossible).next_multiple_of(color_count.max(1));
        Self { instance, diagrams, paths, by_vertex, by_layer, first_node: next, end }
    }

    /// An upper bound on the entries of the options for `diagrams`.
    pub(super) fn entry_count(instance: &Instance, diagrams: &[Cow<'_, Diagram>]) -> u128 {
        let size = |it: &Cow<'_, Diagram>| {
            (MAX_GROWTH + 5) as u128 * it.transition_count() as u128
                + 3 * it.layers.len() as u128 * instance.color_count() as u128
        };
        diagrams.iter().map(size).sum()
    }

    /// The item that the option of `vertex` with the first color covers, if a diagram reads it.
    pub(super) fn of_vertex(&self, vertex: Vertex) -> Option<usize> {
        self.by_vertex.get(&vertex).map(|groups| groups[0])
    }

    /// Adds the transitions and the slack options.
    pub(super) fn add_options(&self, cover: &mut Cover) {
        for groups in self.by_vertex.values() {
            for color in self.instance.colors() {
                cover.add_option(groups.iter().map(|first| first + color.index()));
            }
        }
        let (mut next, mut layer_items) = (self.first_node, self.by_layer.iter());
        for (diagram, paths) in self.diagrams.iter().zip(&self.paths) {
            next += usize::from(!diagram.has_path);
            if let Some(paths) = paths {
                let firsts: Vec<_> = layer_items.by_ref().take(diagram.layers.len()).collect();
                for path in paths.iter().filter(|path| !path.is_empty()) {
                    cover.add_option(
                        firsts.iter().zip(path).map(|(first, color)| *first + color.index()),
                    );
                }
                continue;
            }
            // Node j of a layer is arrived at in the item 2j from its first, and left in the next.
            let mut sources = None;
            for (at, (layer, first_color)) in
                diagram.layers.iter().zip(&mut layer_items).enumerate()
            {
                let count = diagram.layers.get(at + 1).map_or(1, |next| next.node_count);
                let targets = (count > 1).then_some(next);
                for _ in 0..if count > 1 { count } else { 0 } {
                    cover.add_option(next..next + 2);
                    next += 2;
                }
                let allowed = self.instance.lists().allowed(diagram.vertices[at]);
                for it in layer.transitions.iter().filter(|it| allowed.contains(it.color)) {
                    let leaves = sources.map(|first| first + 2 * it.from as usize + 1);
                    let arrives = targets.map(|first| first + 2 * it.to as usize);
                    let color = first_color + it.color.index();
                    cover.add_option([color].into_iter().chain(leaves).chain(arrives));
                }
                sources = targets;
            }
        }
        if next < self.end {
            cover.add_option(next..self.end);
        }
    }
}

/// The paths of `diagram` that fit the edges and lists of `instance`, unless they are too many.
fn few_paths(instance: &Instance, diagram: &Diagram) -> Option<Vec<Vec<Color>>> {
    let most = MAX_GROWTH * diagram.transition_count() / diagram.layers.len().max(1);
    let mut paths = vec![(0, Vec::new())];
    for (&vertex, layer) in diagram.vertices.iter().zip(&diagram.layers) {
        let mut longer = Vec::new();
        for (node, path) in &paths {
            for color in instance.colors_of(vertex) {
                let clashes = |(&other, &own): (&Vertex, &Color)| {
                    own == color && instance.graph().adjacent(other, vertex)
                };
                if let Some(next) = layer.next(*node, color)
                    && !diagram.vertices.iter().zip(path).any(clashes)
                {
                    longer.push((next, [&path[..], &[color]].concat()));
                }
            }
            (longer.len() <= most).then_some(())?;
        }
        paths = longer;
    }
    Some(paths.into_iter().map(|(_, path)| path).collect())
}
