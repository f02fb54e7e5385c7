//! A whole instance as data, for a worker process or for the plan of a campaign.
//!
//! Stored plans hold this form, with vertices and colors counted from 0. Add fields with a default;
//! change none.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::constraint::StoredConstraint;
use crate::graph::Graph;
use crate::index::{Color, Vertex};
use crate::instance::Instance;
use crate::limits::ClassLimits;
use crate::lists::Lists;

/// One of a series of instances. Those that follow each other on one graph carry it only once.
#[derive(Serialize, Deserialize)]
pub struct PackedInstance {
    /// The graph is left out when it is that of the instance before.
    graph: Option<PackedGraph>,
    color_count: usize,
    lists: Vec<(Vertex, Vec<Color>)>,
    labeled: bool,
    has_color_limit: bool,
    /// A puzzle's rules travel as their translations.
    #[serde(default)]
    constraints: Vec<StoredConstraint>,
    #[serde(default)]
    limits: Option<ClassLimits>,
}

#[derive(Serialize, Deserialize)]
struct PackedGraph {
    vertex_count: usize,
    edges: Vec<(Vertex, Vertex)>,
    houses: Vec<Vec<Vertex>>,
}

impl PackedInstance {
    /// Packs `instance` for a receiver that has the graph `held`, which becomes that of `instance`.
    pub fn new(instance: &Instance, held: &mut Option<Arc<Graph>>) -> Self {
        // Every field is named here, so that a new one cannot be forgotten.
        let Instance {
            ref graph,
            color_count,
            ref lists,
            constraints: _,
            rules: _,
            limits: _,
            labeled,
            has_color_limit,
        } = *instance;
        let is_held = held.replace(graph.clone()).is_some_and(|held| Arc::ptr_eq(&held, graph));
        let graph = (!is_held).then(|| PackedGraph {
            vertex_count: graph.vertex_count(),
            edges: graph.edges().collect(),
            houses: graph.houses().iter().map(|house| house.to_vec()).collect(),
        });
        let lists = lists.iter().map(|(vertex, list)| (vertex, list.to_vec())).collect();
        let constraints = instance.constraints().iter().map(StoredConstraint::new).collect();
        let limits = instance.limits().cloned();
        Self { graph, color_count, lists, labeled, has_color_limit, constraints, limits }
    }

    /// Returns the instance, whose graph is `held` afterwards, or `None` if the data is damaged.
    pub fn unpack(self, held: &mut Option<Arc<Graph>>) -> Option<Instance> {
        let Self { graph, color_count, lists, labeled, has_color_limit, constraints, limits } =
            self;
        if let Some(PackedGraph { vertex_count, edges, houses }) = graph {
            // The old graph is freed first, so that it adds nothing to the peak of memory.
            *held = None;
            let graph = Graph::from_edges(vertex_count, edges).ok()?.with_houses(houses).ok()?;
            *held = Some(Arc::new(graph));
        }
        let graph = held.clone()?;
        if lists.iter().any(|(vertex, _)| vertex.index() >= graph.vertex_count()) {
            return None;
        }
        let checked = Instance::with_lists(graph, color_count, Lists::from_iter(lists)).ok()?;
        let checked = checked.with_limits(limits.unwrap_or_default()).ok()?;
        let constraints: Result<Vec<_>, _> =
            constraints.into_iter().map(StoredConstraint::unpack).collect();
        Some(Instance {
            labeled,
            has_color_limit,
            ..checked.with_constraints(constraints.ok()?).ok()?
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_instance_arrives_whole_and_its_graph_travels_once() {
        let graph = Graph::new(3, [(0, 1), (2, 2)]).unwrap();
        let graph = Arc::new(graph.with_houses([[0, 1].map(Vertex::new)]).unwrap());
        let given = Lists::from_iter([(Vertex::new(1), [Color::new(2)])]);
        let instances = [
            Instance::new(graph.clone(), 2).unwrap().with_labeled_colors(),
            Instance::without_color_limit(graph, given).unwrap(),
        ];
        let (mut sent, mut received) = (None, None);
        for (index, instance) in instances.iter().enumerate() {
            let packed = PackedInstance::new(instance, &mut sent);
            assert_eq!(packed.graph.is_some(), index == 0);
            let unpacked = packed.unpack(&mut received).unwrap();
            assert_eq!(format!("{unpacked:?}"), format!("{instance:?}"));
        }
    }
}
