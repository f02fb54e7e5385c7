//! Checks that some cubes cover every solution, up to renaming where the claim allows that.
//!
//! A cube gives colors to some vertices, in order. Cubes that start alike must go on with the same
//! vertex, and have a branch for each color that it must try, but for those that end in a contradiction.

use itertools::Itertools;
use trichrome_model::{Color, Instance, Vertex};

use crate::interchangeable::InterchangeableColors;
use crate::partial::CheckedColors;
use crate::stop::StopSignal;

/// Vertices with their colors.
pub type CubeColors = Vec<(Vertex, Color)>;

/// Succeeds if each solution of `instance`, or its renaming by colors that are `alike`, lies in one of the
/// `cubes`. Messages call a vertex by `name`.
pub(crate) fn check_cover(
    instance: &Instance,
    cubes: &[CubeColors],
    alike: Option<&InterchangeableColors>,
    name: &dyn Fn(Vertex) -> String,
    stop: &StopSignal<'_>,
) -> Result<(), String> {
    let is_in_range = |&(vertex, color): &(Vertex, Color)| {
        vertex.index() < instance.graph().vertex_count() && color.index() < instance.color_count()
    };
    if !cubes.iter().flatten().all(is_in_range) {
        return Err("a cube has a vertex or a color that does not exist".into());
    }
    let Some(mut state) = CheckedColors::new(instance, Vec::new())? else { return Ok(()) };
    let cubes = cubes.iter().map(Vec::as_slice).sorted_unstable().collect_vec();
    // Each open node has the cubes below it, its depth, and the choice that leads to it from a marked state.
    let mut open = vec![(&cubes[..], CubeColors::new(), state.mark())];
    while let Some((below, choices, mark)) = open.pop() {
        stop.allow(1000 + choices.len())?;
        state.undo_to(mark);
        if choices.last().is_some_and(|&(vertex, color)| !state.choose(vertex, color)) {
            continue;
        }
        let depth = choices.len();
        let describe = || {
            choices
                .iter()
                .map(|(vertex, color)| format!("{} has color {}", name(*vertex), color.number()))
                .join(", ")
        };
        let Some(first) = below.first() else {
            return Err(format!(
                "no cube covers the case in which {}",
                if depth == 0 { "nothing is fixed".into() } else { describe() }
            ));
        };
        let Some(&(vertex, _)) = first.get(depth) else { continue };
        if state.color_of(vertex).is_some() {
            return Err(format!(
                "a cube chooses a color for {}, which has one already",
                name(vertex)
            ));
        }
        let mut untried = 0;
        while let Some(color) = state.next_choice(vertex, untried, alike) {
            let start = below.partition_point(|cube| cube[depth] < (vertex, color));
            let end = below.partition_point(|cube| cube[depth] <= (vertex, color));
            open.push((
                &below[start..end],
                [&choices[..], &[(vertex, color)]].concat(),
                state.mark(),
            ));
            untried = color.index() + 1;
        }
    }
    Ok(())
}
