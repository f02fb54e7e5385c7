//! What a picture is to show, and the limits on its size.

use itertools::Itertools;
use trichrome_model::{Color, Vertex};

use crate::question::Options;

/// The largest graph that is laid out, and the most edges of a puzzle that are drawn.
pub(super) const MOST_VERTICES: usize = 500;
pub(super) const MOST_EDGES: usize = 125_000;

/// The most colors on a page of steps, which lists the colors left for each vertex.
pub(super) const MOST_STEP_COLORS: usize = 500;

/// The most steps on a page, unless the caller allows more.
pub(crate) const DEFAULT_MAX_STEPS: usize = 2000;

/// The file format of a picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum PictureFormat {
    /// SVG.
    #[default]
    Svg,
    /// DOT, for Graphviz to lay out. It has no limit on size.
    Dot,
    /// An HTML page that steps through the search of the native or the greedy backend. It takes
    /// neither a view nor a focus.
    StepsPage,
}

/// What an SVG or DOT picture shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum View {
    /// The givens and lists, as a partial coloring.
    Givens,
    /// A solution. A graph without a number of colors gets the fewest that are found within the
    /// timeout, or else within 5 seconds.
    Solution,
    /// The color classes of such a solution, side by side. It needs SVG, and takes no focus.
    Classes,
    /// What [`explain`](crate::explain()) finds.
    Explanation,
    /// The colors of [`DrawOptions::coloring`], valid or not, with any conflicts and broken rules marked.
    Conflicts,
}

/// Settings for [`draw`](crate::draw()).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct DrawOptions {
    pub(super) format: PictureFormat,
    pub(super) view: Option<View>,
    pub(super) colors: Option<Vec<Color>>,
    pub(super) focus: Vec<Vertex>,
    pub(super) has_all_edges: bool,
    pub(super) max_steps: Option<usize>,
    pub(super) search: Options,
}

impl DrawOptions {
    /// An SVG of a puzzle's givens, or of a graph's solution.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the file format.
    pub fn format(self, format: PictureFormat) -> Self {
        Self { format, ..self }
    }

    /// Sets what is shown.
    pub fn view(self, view: View) -> Self {
        Self { view: Some(view), ..self }
    }

    /// Shows these `colors`, one for each vertex, as the solution, so that nothing is searched.
    /// They must pass the checker, unless the view is [`View::Conflicts`].
    pub fn coloring(self, colors: Vec<Color>) -> Self {
        Self { colors: Some(colors), ..self }
    }

    /// Draws only the edges of these vertices. In a graph, the other edges fade.
    pub fn focus(self, vertices: impl IntoIterator<Item = Vertex>) -> Self {
        Self { focus: vertices.into_iter().unique().collect(), ..self }
    }

    /// Sets whether a puzzle without a focus is drawn as its graph, with all edges.
    pub fn edges(self, has_all_edges: bool) -> Self {
        Self { has_all_edges, ..self }
    }

    /// Sets the most steps that a page holds: 2,000 by default. A longer search is stopped there.
    pub fn max_steps(self, max_steps: usize) -> Self {
        Self { max_steps: Some(max_steps), ..self }
    }

    /// Sets the backend, the timeout and the other options of the search behind the picture.
    pub fn search(self, search: Options) -> Self {
        Self { search, ..self }
    }
}
