//! Makes a set minimal for a property that its supersets share, by deleting runs of its vertices.
//!
//! A run doubles after a success and halves after a failure. So a few needed vertices among many
//! cost a logarithm of trials each, and a set that is nearly minimal about one trial for each vertex.

use std::collections::HashSet;

use trichrome_model::Vertex;

use super::diagnosis::VertexSet;
use super::probe::ExplainStop;

/// Whether the property still holds once some vertices are deleted.
pub(super) enum Deletion {
    /// It holds for these vertices, in ascending order: those that were tried, or fewer.
    Holds(Vec<Vertex>),
    /// It fails, and the evidence shows that each of these vertices is needed.
    Fails(Vec<Vertex>),
}

impl Deletion {
    /// A failure shown by a coloring that only the dropped vertices in `broken` would rule out. If
    /// there is just one of them, that vertex is needed.
    pub(super) fn fails_without(broken: impl Iterator<Item = Vertex>) -> Self {
        let mut broken: Vec<_> = broken.take(2).collect();
        if broken.len() > 1 {
            broken.clear();
        }
        Self::Fails(broken)
    }
}

/// Shrinks `part`, for which the property holds. `untested` are its vertices that are not known to
/// be needed, and the last are tried first. `try_without` gets the vertices to keep and those to drop.
pub(super) fn minimize(
    part: &mut VertexSet,
    mut untested: Vec<Vertex>,
    mut try_without: impl FnMut(Vec<Vertex>, &[Vertex]) -> Result<Deletion, ExplainStop>,
) -> Result<(), ExplainStop> {
    let mut run = untested.len() / 2;
    while !untested.is_empty() {
        run = run.clamp(1, untested.len());
        let dropped = &untested[untested.len() - run..];
        let mut kept = part.vertices.clone();
        remove(&mut kept, dropped);
        match try_without(kept, dropped)? {
            Deletion::Holds(kept) => {
                untested.retain(|vertex| kept.binary_search(vertex).is_ok());
                part.vertices = kept;
                run *= 2;
            }
            Deletion::Fails(needed) => {
                if run == 1 {
                    untested.pop();
                }
                remove(&mut untested, &needed);
                run /= 2;
            }
        }
    }
    part.is_final = true;
    Ok(())
}

pub(super) fn remove(vertices: &mut Vec<Vertex>, unwanted: &[Vertex]) {
    let unwanted: HashSet<_> = unwanted.iter().collect();
    vertices.retain(|vertex| !unwanted.contains(vertex));
}
