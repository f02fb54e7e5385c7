//! The helper variables of a formula, and the clauses that the constraints justify.
//!
//! Each constraint has one reduced layered diagram. After the color variables, each node of a layer
//! with several nodes has a variable, in the order of constraints, layers and nodes. It says that the
//! colors of the vertices read so far lead to that node.
//!
//! The model unfolds the diagrams, but this file does not trust that: it checks that a diagram accepts
//! whatever satisfies its constraint. So a solution takes exactly one transition in each layer, and a
//! clause is justified if it holds whichever that is.

use foldhash::{HashMap, HashSet};
use itertools::Itertools;
use trichrome_model::constraint::{ConstraintKind, Diagram, Linear, Transition};
use trichrome_model::{Color, Constraint, Instance, Vertex};

use crate::stop::StopSignal;

/// One layer of one diagram.
struct ReadLayer {
    vertex: Vertex,
    /// Each transition as the variables of its two nodes, or 0 for a node without one, and its color.
    /// They are in ascending order.
    by_source: Vec<(i64, i64, Color)>,
    /// The same, with the nodes the other way around.
    by_target: Vec<(i64, i64, Color)>,
}

pub(crate) struct Diagrams {
    color_count: i64,
    color_variables: i64,
    layers: Vec<ReadLayer>,
    /// For each helper variable, the layer that leads to its node. The next one leaves it.
    layer_before: Vec<usize>,
    by_vertex: HashMap<Vertex, Vec<usize>>,
    /// Whether some constraint never holds, which justifies any clause.
    is_impossible: bool,
}

impl Diagrams {
    pub(crate) fn of(instance: &Instance, stop: &StopSignal<'_>) -> Result<Self, String> {
        let color_variables = (instance.graph().vertex_count() * instance.color_count()) as i64;
        let mut all = Self {
            color_count: instance.color_count() as i64,
            color_variables,
            layers: Vec::new(),
            layer_before: Vec::new(),
            by_vertex: HashMap::default(),
            is_impossible: false,
        };
        let diagrams = instance.diagrams().map_err(|error| error.to_string())?;
        let constraints = instance.all_constraints().map_err(|error| error.to_string())?;
        for (constraint, diagram) in constraints.iter().zip(&diagrams) {
            stop.allow(100 * diagram.transition_count())?;
            if !accepts_all_of(constraint, diagram, instance) {
                return Err("a constraint was unfolded wrongly; this is a bug in trichrome".into());
            }
            all.add(diagram);
        }
        Ok(all)
    }

    fn add(&mut self, diagram: &Diagram) {
        self.is_impossible |= !diagram.has_path;
        let mut first_source = None;
        for (at, (&vertex, layer)) in diagram.vertices.iter().zip(&diagram.layers).enumerate() {
            let count = diagram.layers.get(at + 1).map_or(1, |next| next.node_count);
            let first_target = (count > 1).then_some(self.variable_count() as i64 + 1);
            if count > 1 {
                self.layer_before.extend(std::iter::repeat_n(self.layers.len(), count));
            }
            let variable = |first: Option<i64>, node| first.map_or(0, |it| it + i64::from(node));
            let arcs = layer.transitions.iter().map(|&Transition { from, color, to }| {
                (variable(first_source, from), variable(first_target, to), color)
            });
            let by_source = arcs.sorted_unstable().collect_vec();
            let by_target =
                by_source.iter().map(|it| (it.1, it.0, it.2)).sorted_unstable().collect();
            self.by_vertex.entry(vertex).or_default().push(self.layers.len());
            self.layers.push(ReadLayer { vertex, by_source, by_target });
            first_source = first_target;
        }
    }

    /// The number of color variables and helper variables together.
    pub(crate) fn variable_count(&self) -> usize {
        self.color_variables as usize + self.layer_before.len()
    }

    /// Whether every solution satisfies the clause of these `literals`, because of one layer.
    pub(crate) fn justify(&self, literals: &[i64]) -> bool {
        let literals = literals.iter().copied().sorted_unstable().collect_vec();
        let holds_in = |&layer: &usize| self.holds_in(&self.layers[layer], &literals);
        match literals.iter().map(|literal| literal.abs()).max() {
            _ if self.is_impossible => true,
            None => false,
            Some(helper) if helper > self.color_variables => {
                let before = self.layer_before[(helper - self.color_variables - 1) as usize];
                [before, before + 1].iter().any(holds_in)
            }
            Some(variable) => {
                let vertex = Vertex::new(((variable - 1) / self.color_count) as usize);
                self.by_vertex.get(&vertex).is_some_and(|layers| layers.iter().any(holds_in))
            }
        }
    }

    /// Whether each transition of `layer` makes one of the ascending `literals` true.
    fn holds_in(&self, layer: &ReadLayer, literals: &[i64]) -> bool {
        let first_color = layer.vertex.index() as i64 * self.color_count + 1;
        // Of the variables of the colors, the sources and the targets, exactly one each is true.
        let negated = |first: i64, last: i64| {
            let own = literals.iter().map(|literal| -literal).take_while(|&variable| variable > 0);
            own.filter(|variable| (first..=last).contains(variable)).collect_vec()
        };
        let negated_nodes = |arcs: &[(i64, i64, Color)]| {
            arcs.first()
                .zip(arcs.last())
                .map_or(Vec::new(), |(first, last)| negated(first.0, last.0))
        };
        let colors = negated(first_color, first_color + self.color_count - 1);
        let (sources, targets) = (negated_nodes(&layer.by_source), negated_nodes(&layer.by_target));
        // Only the transitions of a negated node can fail, so only they are looked at.
        let (arcs, near, far) = match sources.is_empty() {
            true => (&layer.by_target, &targets, &sources),
            false => (&layer.by_source, &sources, &targets),
        };
        let start = near.first().map_or(0, |&node| arcs.partition_point(|arc| arc.0 < node));
        let mut open =
            arcs[start..].iter().take_while(|arc| near.iter().all(|&node| node == arc.0));
        open.all(|&(near_node, far_node, color)| {
            let color = first_color + color.index() as i64;
            [near_node, far_node, color].iter().any(|it| literals.binary_search(it).is_ok())
                || far.iter().any(|&node| node != far_node)
                || colors.iter().any(|&other| other != color)
        })
    }
}

/// Whether `diagram` accepts all colors of `instance` that satisfy `constraint`. It runs the two side
/// by side on all colors at once.
fn accepts_all_of(constraint: &Constraint, diagram: &Diagram, instance: &Instance) -> bool {
    let (reader, length) = (ConstraintReader::new(constraint, instance), diagram.layers.len());
    if !constraint.vertices().eq(diagram.vertices.iter().copied())
        || length != diagram.vertices.len()
    {
        return false;
    }
    // Each state of the constraint, with the node that the same colors lead to, if any.
    let mut reached = HashSet::from_iter([(0, diagram.has_path.then_some(0))]);
    for (at, layer) in diagram.layers.iter().enumerate() {
        let steps = reached.iter().cartesian_product(instance.colors());
        let step = |(&(state, node), color): (&(i64, Option<u32>), _)| {
            Some((reader.next(at, state, color)?, node.and_then(|node| layer.next(node, color))))
        };
        reached = steps.filter_map(step).collect();
    }
    reached.iter().all(|&(state, node)| node.is_some() || !reader.accepts(state))
}

/// Reads the colors of a constraint's vertices in turn. Its state is a number, and starts at 0.
struct ConstraintReader<'a> {
    kind: &'a ConstraintKind,
    /// For each term of a sum, the least and the most that the later ones add.
    later: Vec<(i64, i64)>,
}

impl<'a> ConstraintReader<'a> {
    /// The state of a sum that is in range whatever follows.
    const IN_RANGE: i64 = i64::MAX;

    fn new(constraint: &'a Constraint, instance: &Instance) -> Self {
        let (mut later, mut total) = (Vec::new(), (0, 0));
        if let ConstraintKind::Linear(sum) = constraint.kind() {
            for term in sum.terms.iter().rev() {
                later.push(total);
                let weights = instance.colors().map(|color| term.weight(color));
                let (least, most) = weights.minmax().into_option().unwrap_or_default();
                total = (total.0 + least, total.1 + most);
            }
        }
        later.reverse();
        Self { kind: constraint.kind(), later }
    }

    /// The state after the vertex at position `at` has `color`, unless the constraint then fails.
    fn next(&self, at: usize, state: i64, color: Color) -> Option<i64> {
        match self.kind {
            ConstraintKind::Relation(_) if at == 0 => Some(color.index() as i64),
            ConstraintKind::Relation(relation) => relation
                .pairs
                .binary_search(&(Color::new(state as usize), color))
                .is_ok()
                .then_some(0),
            ConstraintKind::Linear(_) if state == Self::IN_RANGE => Some(state),
            ConstraintKind::Linear(Linear { terms, range, .. }) => {
                let sum = state + terms[at].weight(color);
                let (least, most) = (sum + self.later[at].0, sum + self.later[at].1);
                let is_sure = range.contains(&least) && range.contains(&most);
                let is_possible = least <= *range.end() && most >= *range.start();
                is_possible.then_some(if is_sure { Self::IN_RANGE } else { sum })
            }
            ConstraintKind::Automaton(own) => {
                own.layers[at].next(state as u32, color).map(i64::from)
            }
        }
    }

    fn accepts(&self, state: i64) -> bool {
        match self.kind {
            ConstraintKind::Relation(_) => true,
            ConstraintKind::Linear(sum) => state == Self::IN_RANGE || sum.range.contains(&state),
            ConstraintKind::Automaton(own) => own.has_path,
        }
    }
}

#[cfg(test)]
mod tests {
    use trichrome_model::Graph;

    use super::*;

    fn sum_of_three(total: i64) -> Instance {
        let terms = (0..3).cartesian_product(0..3);
        let terms = terms.map(|(at, color)| (Vertex::new(at), Color::new(color), color as i64 + 1));
        let instance = Instance::new(Graph::new(3, []).unwrap(), 3).unwrap();
        instance.with_constraints([Constraint::linear(terms, total..=total).unwrap()]).unwrap()
    }

    #[test]
    fn a_justified_clause_holds_in_every_solution() {
        let instance = sum_of_three(6);
        let diagrams = Diagrams::of(&instance, &StopSignal::new(&|| false)).unwrap();
        let diagram = instance.diagrams().unwrap().remove(0);
        let all = (0..3).map(|_| instance.colors()).multi_cartesian_product();
        let true_variables = |colors: Vec<Color>| {
            let first = diagram.layers[0].next(0, colors[0]).unwrap();
            let second = diagram.layers[1].next(first, colors[1]).unwrap();
            let own = colors.iter().zip(0..).map(|(color, at)| 3 * at + color.number() as i64);
            own.chain([10 + i64::from(first), 13 + i64::from(second)]).collect_vec()
        };
        let solutions = all.filter(|it| instance.constraints()[0].holds(it)).map(true_variables);
        let solutions = solutions.collect_vec();
        assert_eq!((solutions.len(), diagrams.variable_count()), (7, 15));
        let literals = (-15..=15).filter(|&literal| literal != 0);
        let justified = (0..=3).flat_map(|length| literals.clone().combinations(length));
        let justified = justified.filter(|clause| diagrams.justify(clause)).collect_vec();
        assert!(justified.contains(&vec![-1, 10]));
        for (clause, model) in justified.iter().cartesian_product(&solutions) {
            assert!(clause.iter().any(|it| model.contains(&it.abs()) == (*it > 0)), "{clause:?}");
        }
    }

    #[test]
    fn the_diagram_of_another_sum_is_not_trusted() {
        let (own, other) = (sum_of_three(6), sum_of_three(7));
        assert!(!accepts_all_of(&own.constraints()[0], &other.diagrams().unwrap()[0], &own));
    }
}
