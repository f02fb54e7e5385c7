//! Rules and constraints that plainly cannot be met, such as a cage of two cells with a sum of 18.
//! They take no search to find. Like obstacles, they only explain an answer, and never decide one.

use itertools::Itertools;
use trichrome_model::constraint::{ConstraintKind, Diagram, Linear, Relation, Term};
use trichrome_model::{Color, Constraint, Graph, Instance, Lists, Vertex};

use super::requirement::Requirement;

/// A rule or a constraint that no coloring meets.
pub(crate) struct UnmetRule {
    pub(crate) rule: Requirement,
    /// The vertices whose givens or lists it takes to show that, in ascending order.
    pub(crate) givens: Vec<Vertex>,
}

/// Lists those of `instance`. None of them rests on another rule.
pub(crate) fn unmet_rules(instance: &Instance) -> Vec<UnmetRule> {
    if Requirement::rules(instance).next().is_none() {
        return Vec::new();
    }
    let (bare, no_lists) = (instance.with_only_rules(Vec::new()), Lists::new());
    let unmet = |rule| {
        let (houses, constraints) = match (rule, instance.rules_in_force()) {
            (Requirement::Rule(index), Some((board, _))) => {
                (board.houses_of(index), board.constraints_of(index))
            }
            (Requirement::Constraint(index), _) => {
                (&[][..], &instance.constraints()[index..=index])
            }
            _ => return None,
        };
        let color_count = instance.color_count();
        let alone = RuleContext { graph: bare.graph(), houses, color_count, lists: &no_lists };
        if houses.iter().any(|house| house.len() > color_count || !house.iter().all_unique())
            || constraints.iter().any(|constraint| !alone.may_hold(constraint))
        {
            return Some(UnmetRule { rule, givens: Vec::new() });
        }
        let with_lists = RuleContext { lists: instance.lists(), ..alone };
        let broken = constraints.iter().find(|constraint| !with_lists.may_hold(constraint))?;
        let givens = broken.vertices().filter(|&vertex| instance.lists().get(vertex).is_some());
        Some(UnmetRule { rule, givens: givens.sorted_unstable().dedup().collect() })
    };
    Requirement::rules(instance).filter_map(unmet).collect()
}

/// What a constraint is tested against.
#[derive(Clone, Copy)]
struct RuleContext<'a> {
    /// It lacks the edges of all rules.
    graph: &'a Graph,
    /// The houses of the constraint's own rule.
    houses: &'a [Vec<Vertex>],
    color_count: usize,
    lists: &'a Lists,
}

impl RuleContext<'_> {
    /// It is false only if the constraint cannot hold.
    fn may_hold(self, constraint: &Constraint) -> bool {
        match constraint.kind() {
            &ConstraintKind::Relation(Relation { vertices: [u, v], ref pairs }) => {
                let must_differ = self.must_differ(u, v);
                let fits = |a, b| if u == v { a == b } else { a != b || !must_differ };
                pairs.iter().any(|&(a, b)| self.allows(u, a) && self.allows(v, b) && fits(a, b))
            }
            ConstraintKind::Linear(sum) => {
                let mut bounds = self.bounds_of_distinct(sum).into_iter().chain([self.bounds(sum)]);
                bounds.all(|(least, most)| {
                    least.max(*sum.range.start()) <= most.min(*sum.range.end())
                })
            }
            ConstraintKind::Automaton(diagram) => self.has_path(diagram),
        }
    }

    fn allows(self, vertex: Vertex, color: Color) -> bool {
        color.index() < self.color_count && self.lists.allowed(vertex).contains(color)
    }

    fn must_differ(self, u: Vertex, v: Vertex) -> bool {
        self.graph.adjacent(u, v)
            || self.houses.iter().any(|house| house.contains(&u) && house.contains(&v))
    }

    /// The least and the most of `sum`, with each term taken alone.
    fn bounds(self, sum: &Linear) -> (i64, i64) {
        let extremes = |term: &Term| {
            let named = term.weights.iter().filter(|&&(color, _)| self.allows(term.vertex, color));
            let allowed = self.lists.get(term.vertex).map_or(self.color_count, <[_]>::len);
            let zero = (named.clone().count() < allowed).then_some(0);
            named.map(|&(_, weight)| weight).chain(zero).minmax().into_option().unwrap_or_default()
        };
        sum.terms.iter().map(extremes).fold((0, 0), |sum, own| (sum.0 + own.0, sum.1 + own.1))
    }

    /// The least and the most of `sum`, if its vertices all differ and weigh their colors alike.
    fn bounds_of_distinct(self, sum: &Linear) -> Option<(i64, i64)> {
        let (count, mut pairs) = (sum.terms.len(), sum.terms.iter().array_combinations());
        let weights = sum.terms.iter().map(|term| &term.weights).all_equal_value().ok()?;
        if !pairs.all(|[a, b]| self.must_differ(a.vertex, b.vertex)) {
            return None;
        }
        let named = weights.iter().filter(|(color, _)| color.index() < self.color_count);
        let mut weights = named.map(|&(_, weight)| weight).collect_vec();
        weights.resize(self.color_count.min(weights.len() + count), 0);
        weights.sort_unstable();
        Some((weights.iter().take(count).sum(), weights.iter().rev().take(count).sum()))
    }

    fn has_path(self, diagram: &Diagram) -> bool {
        let mut reached = Vec::from_iter(diagram.has_path.then_some(0));
        for (layer, &vertex) in diagram.layers.iter().zip(&diagram.vertices) {
            let open = layer.transitions.iter().filter(|it| self.allows(vertex, it.color));
            let next = open.filter(|it| reached.binary_search(&it.from).is_ok()).map(|it| it.to);
            reached = next.sorted_unstable().dedup().collect();
        }
        !reached.is_empty()
    }
}
