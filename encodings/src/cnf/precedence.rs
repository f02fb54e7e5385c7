//! Value precedence (Law and Lee, CP 2004): along a fixed order of the vertices, a color appears only
//! after the next lower color that is interchangeable with it. Exactly one renaming of each coloring
//! does that.
//!
//! The order starts with a large clique, which propagation then pins.

use std::collections::HashSet;

use super::clauses::{Clauses, Written};
use super::layout::Layout;
use crate::renaming::Renamings;

pub(super) fn write(out: &mut Clauses<'_>, layout: Layout<'_>) -> Written {
    let (instance, graph) = (layout.instance, layout.instance.graph());
    let renamings = Renamings::of(instance);
    let clique = graph.large_clique().vertices();
    let Some(&first) = clique.first() else { return Ok(()) };
    let in_clique: HashSet<_> = clique.iter().collect();
    let others = graph.vertices().filter(|vertex| !in_clique.contains(vertex));
    let later = clique[1..].iter().copied().chain(others);

    for color in instance.colors() {
        let Some(lower) = renamings.predecessor(color) else { continue };
        // `seen` is true exactly when some vertex so far has the lower color.
        let mut seen = out.fresh();
        out.add(layout.lacks(first, color))?;
        out.define_and(seen, layout.has(first, lower))?;
        out.each_alike(graph.vertex_count() - 1, later.clone(), |out, vertex| {
            let before = std::mem::replace(&mut seen, out.fresh());
            out.add(layout.lacks(vertex, color).chain([before]))?;
            out.add([!before, seen])?;
            out.add(layout.lacks(vertex, lower).chain([seen]))?;
            layout.has(vertex, lower).try_for_each(|part| out.add([!seen, before, part]))
        })?;
    }
    Ok(())
}
