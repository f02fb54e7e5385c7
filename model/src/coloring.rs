//! The checker. It reads nothing but the instance, and it alone can build a [`Coloring`].

use std::collections::BTreeMap;
use std::ops::Index;

use itertools::Itertools;

use crate::bit_matrix::{common_members, toggle};
use crate::index::{Color, Vertex};
use crate::instance::{Instance, Restrictions, RulesInForce};
use crate::limits::ClassLimits;

/// A color for every vertex that has passed the checker.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Coloring(Vec<Color>);

/// One way in which colors break the rules of an instance. Its message counts from 1, as files do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Conflict {
    /// There is not one color for each vertex.
    #[error("it colors {found} vertices, but the graph has {expected}")]
    WrongLength {
        /// The length of the colors.
        found: usize,
        /// The number of vertices.
        expected: usize,
    },
    /// The vertex has no color, or one beyond the last.
    #[error("vertex {} has none of the colors available", .0.number())]
    Uncolored(Vertex),
    /// The vertex has a color that its given or list rules out.
    #[error("vertex {} may not take color {}", .0.number(), .1.number())]
    NotAllowed(Vertex, Color),
    /// Both ends of an edge have this color.
    #[error("the adjacent vertices {} and {} share color {}", .0.number(), .1.number(), .2.number())]
    SameColor(Vertex, Vertex, Color),
    /// The constraint at this index of [`Instance::constraints`] does not hold.
    #[error("constraint {} does not hold", .0 + 1)]
    Constraint(usize),
    /// A puzzle's rule is broken: the one at this index among its cages, lines and other clues.
    #[error("rule {} is broken", .0 + 1)]
    Rule(usize),
    /// The sizes in the class of this color add up to this load, which is more than the capacity.
    #[error("the load of color {} is {}, which is more than the capacity", .0.number(), .1)]
    OverCapacity(Color, u64),
    /// One class has at least two vertices more than another.
    #[error("color {} has {most} vertices, but color {} has {fewest}", largest.number(), smallest.number())]
    Unequal {
        /// The color of a largest class.
        largest: Color,
        /// Its number of vertices.
        most: usize,
        /// The color of a smallest class.
        smallest: Color,
        /// Its number of vertices.
        fewest: usize,
    },
}

/// Colors that the checker rejected.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .conflicts[0])]
pub struct InvalidColoring {
    conflicts: Vec<Conflict>,
}

impl InvalidColoring {
    /// Every conflict; there is at least one.
    pub fn conflicts(&self) -> &[Conflict] {
        &self.conflicts
    }
}

impl Coloring {
    /// Checks `colors`, one for each vertex in order, against `instance`.
    pub fn check(instance: &Instance, colors: Vec<Color>) -> Result<Self, InvalidColoring> {
        let Restrictions { graph, color_count, lists, constraints, limits } =
            instance.restrictions();
        if colors.len() != graph.vertex_count() {
            let conflicts =
                vec![Conflict::WrongLength { found: colors.len(), expected: graph.vertex_count() }];
            return Err(InvalidColoring { conflicts });
        }
        let mut conflicts = Vec::new();
        // For a graph that is stored as a matrix, the vertices so far of each color, as bits.
        let mut classes = BTreeMap::new();
        for (u, &color) in graph.vertices().zip(&colors) {
            if color.index() >= color_count {
                conflicts.push(Conflict::Uncolored(u));
                continue;
            } else if !lists.allowed(u).contains(color) {
                conflicts.push(Conflict::NotAllowed(u, color));
            }
            if graph.memberships().is_some() {
                continue;
            } else if let Some(row) = graph.stored_matrix().map(|matrix| matrix.row(u.index())) {
                let class = classes.entry(color).or_insert_with(|| vec![0; row.len()]);
                let clashing = common_members(row, class).map(Vertex::new);
                conflicts.extend(clashing.map(|v| Conflict::SameColor(v, u, color)));
                toggle(class, u.index());
                continue;
            }
            for &v in graph.neighbors(u).iter().take_while(|&&v| v < u) {
                if colors[v.index()] == color {
                    conflicts.push(Conflict::SameColor(v, u, color));
                }
            }
        }
        if graph.memberships().is_some() {
            check_houses(instance, &colors, &mut conflicts);
        }
        if let Some(limits) = limits {
            check_limits(instance, limits, &colors, &mut conflicts);
        }
        conflicts
            .extend(graph.loops().iter().map(|&v| Conflict::SameColor(v, v, colors[v.index()])));
        if !constraints.is_empty() || instance.rules.is_some() {
            check_constraints(instance, &colors, &mut conflicts);
        }
        if conflicts.is_empty() { Ok(Self(colors)) } else { Err(InvalidColoring { conflicts }) }
    }

    /// Colors that the checker for classic puzzles has passed.
    pub(crate) fn of_checked(colors: Vec<Color>) -> Self {
        Self(colors)
    }

    /// The color of each vertex, in order.
    pub fn colors(&self) -> &[Color] {
        &self.0
    }

    /// Each vertex with its color.
    pub fn iter(&self) -> impl Iterator<Item = (Vertex, Color)> {
        self.0.iter().enumerate().map(|(index, &color)| (Vertex::new(index), color))
    }

    /// Each color in use with its vertices. These independent sets partition the graph.
    pub fn classes(&self) -> Vec<(Color, Vec<Vertex>)> {
        let mut classes = BTreeMap::<_, Vec<_>>::new();
        self.iter().for_each(|(vertex, color)| classes.entry(color).or_default().push(vertex));
        classes.into_iter().collect()
    }
}

/// Adds each vertex that has the color of an earlier one in its house, with the last such.
fn check_houses(instance: &Instance, colors: &[Color], conflicts: &mut Vec<Conflict>) {
    let last = colors.iter().max().map_or(0, |it| it.number()).min(instance.color_count());
    // For each color, the last vertex that had it, and in which house.
    let (mut holders, mut pairs) = (vec![(usize::MAX, Vertex::new(0)); last], Vec::new());
    for (index, house) in instance.graph().houses().iter().enumerate() {
        for &vertex in house.vertices() {
            if let Some(holder) = holders.get_mut(colors[vertex.index()].index()) {
                let (house, other) = std::mem::replace(holder, (index, vertex));
                pairs.extend((house == index).then(|| (other.min(vertex), other.max(vertex))));
            }
        }
    }
    pairs.sort_unstable();
    pairs.dedup();
    conflicts.extend(pairs.into_iter().map(|(u, v)| Conflict::SameColor(u, v, colors[u.index()])));
}

/// Adds the classes that break `limits`. Where any number of colors may be used, the classes are those up
/// to the last one in use.
fn check_limits(
    instance: &Instance,
    limits: &ClassLimits,
    colors: &[Color],
    conflicts: &mut Vec<Conflict>,
) {
    let used = colors.iter().filter(|it| it.index() < instance.color_count()).max();
    let count = instance.color_limit().unwrap_or(used.map_or(0, |last| last.number()));
    let mut classes = vec![(0, 0); count];
    for (vertex, color) in instance.graph().vertices().zip(colors) {
        if let Some((length, load)) = classes.get_mut(color.index()) {
            (*length, *load) = (*length + 1, *load + limits.size(vertex));
        }
    }
    let classes = instance.colors().zip(classes);
    let full =
        classes.clone().filter(|(_, (_, load))| limits.capacity().is_some_and(|it| *load > it));
    conflicts.extend(full.map(|(color, (_, load))| Conflict::OverCapacity(color, load)));
    let lengths = classes.map(|(color, (length, _))| (color, length));
    if let Some(((smallest, fewest), (largest, most))) =
        lengths.minmax_by_key(|it| it.1).into_option()
        && limits.is_equitable()
        && most > fewest + 1
    {
        conflicts.push(Conflict::Unequal { largest, most, smallest, fewest });
    }
}

/// Adds the rules and constraints that `colors` break, of those whose vertices all have a color.
fn check_constraints(instance: &Instance, colors: &[Color], conflicts: &mut Vec<Conflict>) {
    let is_colored = |vertex: Vertex| colors[vertex.index()].index() < instance.color_count();
    if let Some(RulesInForce { board, indices }) = instance.rules.as_deref() {
        // A definition may read any cell.
        let is_full = instance.graph().vertices().all(is_colored);
        let is_broken = |&&index: &&usize| !board.shape().variant_rules[index].holds(board, colors);
        conflicts.extend(
            indices.iter().filter(|_| is_full).filter(is_broken).map(|&it| Conflict::Rule(it)),
        );
    }
    // A translation may rely on the houses, so it does not count against a rule where they are broken.
    let has_clash = conflicts.iter().any(|conflict| matches!(conflict, Conflict::SameColor(..)));
    let mut rules = instance.rules_of_constraints();
    for (index, constraint) in instance.constraints().iter().enumerate() {
        let rule = rules.next();
        if constraint.vertices().all(is_colored) && !constraint.holds(colors) {
            match rule.map(Conflict::Rule) {
                None => conflicts.push(Conflict::Constraint(index)),
                Some(broken) if has_clash || conflicts.contains(&broken) => {}
                Some(broken) => conflicts.push(broken),
            }
        }
    }
}

impl Index<Vertex> for Coloring {
    type Output = Color;

    fn index(&self, vertex: Vertex) -> &Color {
        &self.0[vertex.index()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Graph, Lists};

    fn conflicts(edges: &[(usize, usize)], colors: &[usize]) -> Vec<Conflict> {
        let graph = Graph::new(3, edges.iter().copied()).unwrap();
        let lists = Lists::from_iter([(Vertex::new(0), [Color::new(1)])]);
        let instance = Instance::with_lists(graph, 2, lists).unwrap();
        let colors = colors.iter().copied().map(Color::new).collect();
        Coloring::check(&instance, colors).err().map_or(vec![], |invalid| invalid.conflicts)
    }

    #[test]
    fn each_kind_of_conflict_is_named() {
        let ([a, b, c], color) = ([0, 1, 2].map(Vertex::new), Color::new);
        let path = [(0, 1), (1, 2)];
        assert_eq!(conflicts(&path, &[1, 0, 1]), []);
        assert_eq!(conflicts(&path, &[1, 0]), [Conflict::WrongLength { found: 2, expected: 3 }]);
        assert_eq!(conflicts(&path, &[0, 1, 0]), [Conflict::NotAllowed(a, color(0))]);
        assert_eq!(conflicts(&path, &[1, 0, 2]), [Conflict::Uncolored(c)]);
        assert_eq!(conflicts(&path, &[1, 0, 0]), [Conflict::SameColor(b, c, color(0))]);
        assert_eq!(conflicts(&[(1, 1)], &[1, 0, 0]), [Conflict::SameColor(b, b, color(0))]);
    }
}
