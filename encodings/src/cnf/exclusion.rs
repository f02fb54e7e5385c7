//! Rules out a known solution, so that "unsatisfiable" means that it is the only one.
//!
//! Its renamings are too many to block one by one. But a coloring is a renaming of it exactly when
//! each of its color classes stays in one piece, no two classes merge, and each class keeps to its
//! group of interchangeable colors. One clause says that one of those fails.

use itertools::Itertools;

use trichrome_model::{Coloring, Vertex};

use super::clauses::{Clauses, SinkClosed, Written, pairs};
use super::layout::Layout;
use super::literal::Lit;
use crate::preserves::Preserves;
use crate::renaming::Renamings;

/// A solution to rule out.
#[derive(Clone, Copy, Debug)]
pub enum Exclusion<'a> {
    /// This coloring alone.
    Itself(&'a Coloring),
    /// This coloring and all its renamings.
    Orbit(&'a Coloring),
}

impl Exclusion<'_> {
    /// What the rest of the formula must preserve for "unsatisfiable" to mean unique.
    pub fn need(self) -> Preserves {
        match self {
            Self::Itself(_) => Preserves::Solutions,
            Self::Orbit(_) => Preserves::Orbits,
        }
    }

    pub(super) fn write(self, out: &mut Clauses<'_>, layout: Layout<'_>) -> Written {
        match self {
            Self::Itself(coloring) => out.add(layout.blocking_clause(coloring.colors())),
            Self::Orbit(coloring) => write_orbit(out, layout, coloring),
        }
    }
}

fn write_orbit(out: &mut Clauses<'_>, layout: Layout<'_>, coloring: &Coloring) -> Written {
    let instance = layout.instance;
    let classes = coloring.classes();
    let leaders = classes.iter().map(|(_, class)| class[0]).collect_vec();
    let mut differences = Vec::new();

    let followers = classes.iter().flat_map(|(_, class)| class[1..].iter().map(|&v| (class[0], v)));
    out.each_alike(coloring.colors().len() - leaders.len(), followers, |out, pair| {
        define_same(out, layout, pair).map(|same| differences.push(!same))
    })?;
    let (count, leader_pairs) = pairs(&leaders);
    out.each_alike(count, leader_pairs, |out, pair| {
        define_same(out, layout, pair).map(|same| differences.push(same))
    })?;

    let renamings = Renamings::of(instance);
    out.each_alike(leaders.len(), leaders.iter(), |out, &leader| {
        let (left_group, group) = (out.fresh(), renamings.group(coloring[leader]));
        differences.push(left_group);
        instance.colors().try_for_each(|color| {
            let has_left = group.binary_search(&color).is_err();
            out.add(layout.lacks(leader, color).chain([left_group.var().is(has_left)]))
        })
    })?;
    out.add(differences)
}

/// A helper that is true exactly when two vertices have the same color.
fn define_same(
    out: &mut Clauses<'_>,
    layout: Layout<'_>,
    (u, v): (Vertex, Vertex),
) -> Result<Lit, SinkClosed> {
    let same = out.fresh();
    for color in layout.instance.colors() {
        out.add(layout.lacks(u, color).chain(layout.lacks(v, color)).chain([same]))?;
        for part in layout.has(v, color) {
            out.add(layout.lacks(u, color).chain([!same, part]))?;
        }
    }
    Ok(same)
}
