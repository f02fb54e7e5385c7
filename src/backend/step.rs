//! Step traces: an optional ability of the backends that color one vertex at a time.

use trichrome_model::{Color, Instance, Vertex};

/// Receives each step as it is taken.
pub(crate) type OnStep<'a> = dyn Fn(Step<'_>) + 'a;

#[derive(Clone, Debug)]
pub(crate) enum Step<'a> {
    /// `vertex` takes `color`. It could not have taken those `ruled_out`.
    Color { vertex: Vertex, color: Color, ruled_out: Vec<Color>, reason: Reason<'a> },
    /// Every color is ruled out for this vertex.
    NoColor(Vertex),
    /// The clique must use the color, but none of its vertices can take it.
    NoPlace(&'a [Vertex], Color),
    /// The clique has more vertices than there are colors.
    CliqueTooLarge(&'a [Vertex]),
    /// The constraint at this index can no longer hold.
    Violated(usize),
    /// The class of this color has become too large for its limits.
    Overloaded(Color),
    /// The capacity is too small for some vertex, or for all together.
    NoRoom,
    /// The choice for this vertex is taken back, with all that followed it.
    Backtrack(Vertex),
}

/// Why a vertex takes its color.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Reason<'a> {
    Given,
    /// It has no other color left.
    OnlyColor,
    /// The clique must use the color, and no other of its vertices can take it.
    OnlyPlace(&'a [Vertex]),
    Chosen,
}

impl<'a> Step<'a> {
    /// The step that colors a vertex for which `is_left` tells the colors not yet ruled out.
    pub(super) fn color(
        instance: &Instance,
        (vertex, color): (Vertex, Color),
        reason: Reason<'a>,
        is_left: impl Fn(Color) -> bool,
    ) -> Self {
        let ruled_out = match reason {
            Reason::Given => Vec::new(),
            _ => instance.colors().filter(|&color| !is_left(color)).collect(),
        };
        Self::Color { vertex, color, ruled_out, reason }
    }
}
