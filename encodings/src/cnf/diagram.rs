//! Constraints, through their layered diagrams.
//!
//! Each node of a layer that has several gets a helper variable, which says that the colors so far
//! lead to it. They are numbered layer by layer, which certificates rely on. A layer's only node is
//! always reached, and needs none.
//!
//! The forward clauses alone rule out what the diagram rejects. The backward ones leave each helper
//! one possible value. The rest say that a node or a color needs a transition, which lets unit
//! propagation remove them early. See Abío, Gange, Mayer-Eichberger and Stuckey, "On CNF Encodings of
//! Decision Diagrams" (CPAIOR 2016).

use itertools::Itertools;
use trichrome_model::constraint::{Diagram, Layer, Transition};
use trichrome_model::{Color, Vertex};

use super::clauses::{Clauses, Written};
use super::layout::Layout;
use super::literal::Lit;
use super::recipe::Encoding;

pub(super) fn write(out: &mut Clauses<'_>, layout: Layout<'_>, diagram: &Diagram) -> Written {
    if !diagram.has_path {
        return out.add([]);
    }
    let mut sources = vec![None];
    for (at, (&vertex, layer)) in diagram.vertices.iter().zip(&diagram.layers).enumerate() {
        let count = diagram.layers.get(at + 1).map_or(1, |next| next.node_count);
        let targets = (0..count).map(|_| (count > 1).then(|| out.fresh())).collect_vec();
        let forward = arcs(layer, |it| (it.from, it.to));
        let backward = arcs(layer, |it| (it.to, it.from));
        write_direction(out, (layout, vertex), &forward, &sources, &targets)?;
        if count > 1 {
            write_direction(out, (layout, vertex), &backward, &targets, &sources)?;
        }
        sources = targets;
    }
    Ok(())
}

/// A transition seen from one of its ends: that node, the color, and the node at the other end.
type DirectedArc = (usize, Color, usize);

/// The transitions of `layer` in ascending order, seen from the first of their `ends`.
fn arcs(layer: &Layer, ends: impl Fn(&Transition) -> (u32, u32)) -> Vec<DirectedArc> {
    let arc = |it: &Transition| (ends(it).0 as usize, it.color, ends(it).1 as usize);
    layer.transitions.iter().map(arc).sorted_unstable().collect()
}

/// Says that if a `near` node is reached, one of its `arcs` is taken. A node without a helper is
/// always reached.
fn write_direction(
    out: &mut Clauses<'_>,
    (layout, vertex): (Layout<'_>, Vertex),
    arcs: &[DirectedArc],
    near: &[Option<Lit>],
    far: &[Option<Lit>],
) -> Written {
    let far_helpers = |arcs: &[DirectedArc]| -> Option<Vec<_>> {
        arcs.iter().map(|arc| arc.2).sorted_unstable().dedup().map(|node| far[node]).collect()
    };
    let colors_are_literals = matches!(layout.encoding, Encoding::Assignment | Encoding::Hybrid);
    for own in arcs.chunk_by(|a, b| a.0 == b.0) {
        let (missed, mut rest) = (near[own[0].0].map(|reached| !reached), own);
        for color in layout.instance.colors() {
            let taken;
            (taken, rest) = rest.split_at(rest.partition_point(|arc| arc.1 == color));
            if let Some(ends) = far_helpers(taken) {
                out.add(missed.into_iter().chain(layout.lacks(vertex, color)).chain(ends))?;
            }
        }
        let Some(missed) = missed else { continue };
        if let Some(ends) = far_helpers(own) {
            out.add([missed].into_iter().chain(ends))?;
        }
        let colors = own.iter().map(|arc| arc.1).dedup();
        if colors_are_literals && colors.clone().count() < layout.instance.color_count() {
            out.add([missed].into_iter().chain(colors.flat_map(|it| layout.has(vertex, it))))?;
        }
    }
    if near.len() == 1 {
        return Ok(());
    }
    let by_color = arcs.iter().map(|arc| (arc.1, arc.0)).sorted_unstable().dedup();
    let mut by_color = by_color.peekable();
    layout.instance.colors().try_for_each(|color| {
        let nodes = by_color.peeking_take_while(|it| it.0 == color).filter_map(|it| near[it.1]);
        out.add(layout.lacks(vertex, color).chain(nodes.collect_vec()))
    })
}
