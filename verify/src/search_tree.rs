//! Checks the tree of a search that colors one vertex at a time.
//!
//! The tree names only the vertex to branch on at each node, in preorder. This file works out which
//! colors that vertex must try, and which branches end in a contradiction.

use trichrome_model::{Instance, Vertex};

use crate::interchangeable::InterchangeableColors;
use crate::partial::CheckedColors;
use crate::stop::StopSignal;
use crate::tree_file::TreeReader;

/// Succeeds if the next tree of `file` shows that `instance` has no coloring, even without its constraints.
pub(crate) fn rule_out(
    instance: &Instance,
    file: &mut TreeReader<'_>,
    stop: &StopSignal<'_>,
) -> Result<(), String> {
    let instance = &instance.with_other_constraints(Vec::new());
    let (graph, alike) = (instance.graph(), InterchangeableColors::of(instance));
    let cliques = file.cliques(graph)?;
    if cliques.iter().any(|clique| clique.len() != instance.color_count()) {
        return Err(file.0.error("each clique needs as many vertices as there are colors"));
    }
    let Some(mut state) = CheckedColors::new(instance, cliques)? else { return file.close() };
    // For each node on the path: its vertex, the first color not yet tried, and the state before.
    let mut path: Vec<(Vertex, usize, usize)> = Vec::new();
    let mut is_open = true;
    loop {
        if is_open {
            let vertex = file.vertex(graph)?;
            if state.color_of(vertex).is_some() {
                return Err(file.0.error("the tree branches on a vertex that has its color"));
            }
            path.push((vertex, 0, state.mark()));
        }
        let Some((vertex, untried, mark)) = path.last_mut() else { return file.close() };
        stop.allow(state.mark() - *mark + 1)?;
        state.undo_to(*mark);
        is_open = match state.next_choice(*vertex, *untried, Some(&alike)) {
            Some(color) => {
                *untried = color.index() + 1;
                state.choose(*vertex, color)
            }
            None => path.pop().is_none(),
        };
    }
}
