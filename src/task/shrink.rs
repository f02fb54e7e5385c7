//! Shrinks an instance while it keeps some property, by removing ever smaller runs of its
//! vertices, edges and lists, after the delta debugging of Zeller and Hildebrandt (2002).

use trichrome_model::{Graph, Instance, Vertex};

use crate::budget::Budget;

/// The part of an instance that is left.
#[derive(Clone, PartialEq)]
struct Subinstance {
    vertices: Vec<Vertex>,
    edges: Vec<(Vertex, Vertex)>,
    /// The vertices that keep their given or list.
    restricted: Vec<Vertex>,
    color_count: usize,
}

/// Returns a small part of `instance`, without houses, for which `holds` is true. Returns `None` if
/// `holds` fails as soon as the houses are dropped.
pub(super) fn shrink(
    instance: &Instance,
    budget: &Budget,
    mut holds: impl FnMut(&Instance) -> bool,
) -> Option<Instance> {
    let mut best = Subinstance {
        vertices: instance.graph().vertices().collect(),
        edges: instance.graph().edges().collect(),
        restricted: instance.lists().iter().map(|(vertex, _)| vertex).collect(),
        color_count: instance.color_count(),
    };
    let mut holds = |left: &Subinstance| holds(&left.of(instance));
    if !holds(&best) {
        return None;
    }
    while !budget.is_spent() {
        let before = best.clone();
        best.drop_runs(|left| &mut left.vertices, budget, &mut holds);
        let is_kept = |vertex: &Vertex| best.vertices.binary_search(vertex).is_ok();
        best.edges.retain(|(u, v)| is_kept(u) && is_kept(v));
        best.restricted.retain(is_kept);
        best.drop_runs(|left| &mut left.restricted, budget, &mut holds);
        best.drop_runs(|left| &mut left.edges, budget, &mut holds);

        let fewer = Subinstance { color_count: best.color_count.saturating_sub(1), ..best.clone() };
        if holds(&fewer) {
            best = fewer;
        }
        if best == before {
            break;
        }
    }
    Some(best.of(instance))
}

impl Subinstance {
    /// Drops as much of one `part` as it can.
    fn drop_runs<Element>(
        &mut self,
        part: impl Fn(&mut Self) -> &mut Vec<Element>,
        budget: &Budget,
        mut holds: impl FnMut(&Self) -> bool,
    ) {
        let mut run = part(self).len();
        while run > 0 {
            let mut start = 0;
            while start < part(self).len() && !budget.is_spent() {
                let mut attempt = self.clone();
                let elements = part(&mut attempt);
                elements.drain(start..elements.len().min(start + run));
                if holds(&attempt) {
                    *self = attempt;
                } else {
                    start += run;
                }
            }
            run /= 2;
        }
    }

    /// This part of `whole`, with its vertices renumbered.
    fn of(&self, whole: &Instance) -> Instance {
        let graph = Graph::from_edges(whole.graph().vertex_count(), self.edges.clone());
        let lists =
            self.restricted.iter().map(|&vertex| (vertex, Vec::from_iter(whole.colors_of(vertex))));
        let thinned = whole.with_other_graph(graph.expect("its edges are those of the whole"));
        let part = thinned.with_other_lists(lists.collect()).induced(&self.vertices);
        let limits = whole
            .limits()
            .map(|all| all.clone().with_sizes(self.vertices.iter().map(|&it| all.size(it))));
        let part = part
            .with_limits(limits.unwrap_or_default())
            .expect("its sizes are some of the whole's");
        part.with_fewer_colors(self.color_count)
    }
}
