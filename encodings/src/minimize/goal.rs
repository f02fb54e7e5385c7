//! What is minimized, and what must hold meanwhile.

use itertools::Itertools;
use trichrome_model::{ClassLimits, Graph, Instance, Vertex, named_choices};

named_choices! {
    /// What an export asks its solver to minimize.
    pub enum Objective {
        /// The last color in use.
        #[default]
        Colors = "colors",
        /// The number or the weight of the edges whose ends have the same color.
        Clashes = "clashes",
    }
}

/// An instance with an objective.
#[derive(Debug)]
pub struct Minimization {
    pub(super) objective: Objective,
    /// All that must hold. For clashes it has no edges.
    pub(super) hard: Instance,
    /// The edges that may clash, each with a cost above 0.
    pub(super) soft_edges: Vec<(Vertex, Vertex, u64)>,
}

impl Minimization {
    /// A clash costs 1, or what `costs` has for its edge. Where colors are interchangeable and it
    /// `breaks_symmetry`, a clique keeps to the first colors.
    pub fn new(
        instance: &Instance,
        objective: Objective,
        costs: Option<&[u64]>,
        breaks_symmetry: bool,
    ) -> Result<Self, String> {
        let graph = instance.graph();
        if objective == Objective::Colors {
            return match instance.limits().is_some_and(ClassLimits::is_equitable) {
                true => Err("equal classes depend on the number of colors, so that cannot be minimized here; export a CNF for each k".into()),
                false => Ok(Self { objective, hard: instance.clone(), soft_edges: Vec::new() }),
            };
        } else if instance.rules_in_force().is_some() {
            return Err("a puzzle with variant rules has no clashes to minimize".into());
        } else if costs.is_some_and(|costs| costs.len() != graph.edge_count()) {
            return Err("the weights are those of another graph".into());
        }
        let mut lists = instance.lists().clone();
        if breaks_symmetry && instance.treats_colors_alike() {
            // Its vertices may clash, so the i-th can only be said to have one of the first i colors.
            for (&vertex, most) in graph.large_clique().iter().zip(1..instance.color_count()) {
                lists.restrict(vertex, &instance.colors().take(most).collect_vec());
            }
        }
        let edgeless = Graph::new(graph.vertex_count(), []).map_err(|error| error.to_string())?;
        let weighed = graph
            .edges()
            .enumerate()
            .map(|(at, (u, v))| (u, v, costs.map_or(1, |costs| costs[at])));
        let hard = instance.with_other_graph(edgeless).with_other_lists(lists);
        Ok(Self { objective, hard, soft_edges: weighed.filter(|edge| edge.2 > 0).collect() })
    }
}
