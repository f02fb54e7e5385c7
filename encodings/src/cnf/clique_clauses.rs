//! A clique of k vertices uses every color. The edge clauses imply that, but only by the pigeonhole
//! principle, which takes resolution exponentially long to see.

use std::collections::HashMap;

use itertools::Itertools;

use super::clauses::{Clauses, Written};
use super::layout::Layout;
use super::recipe::Encoding;

pub(super) fn write(out: &mut Clauses<'_>, layout: Layout<'_>) -> Written {
    let instance = layout.instance;
    let cliques = instance.full_cliques().collect_vec();

    // The clauses need one literal for "has this color", which some encodings must first define.
    let members = cliques.iter().flat_map(|clique| clique.vertices()).copied();
    let members = members.sorted_unstable().dedup().collect_vec();
    let mut has = HashMap::new();
    out.each_alike(members.len(), members.into_iter(), |out, vertex| {
        let row = match layout.encoding {
            Encoding::Assignment | Encoding::Hybrid => layout.row(vertex),
            Encoding::Order | Encoding::Log => {
                let row = instance.colors().map(|_| out.fresh()).collect_vec();
                let mut colors = instance.colors().zip(&row);
                colors.try_for_each(|(color, &name)| {
                    out.define_and(name, layout.has(vertex, color))
                })?;
                row
            }
        };
        has.insert(vertex, row);
        Ok(())
    })?;

    // When only counting, `has` holds one row, but then no clause is looked into.
    out.each_alike(cliques.len(), cliques.iter(), |out, clique| {
        let mut colors = 0..instance.color_count();
        colors.try_for_each(|color| out.add(clique.iter().map(|vertex| has[vertex][color])))
    })
}
