//! Chooses and runs the search that a picture needs, and writes the picture.

use std::io::{self, Write};
use std::time::Duration;

use trichrome_formats::{InputError, Problem};
use trichrome_model::{Color, Coloring, Conflict, Instance, InvalidColoring};

use super::dot::write_dot;
use super::options::{
    DEFAULT_MAX_STEPS, DrawOptions, MOST_EDGES, MOST_STEP_COLORS, MOST_VERTICES, PictureFormat,
    View,
};
use super::scene::{Scene, ShownEdges};
use super::steps::StepPage;
use super::svg::svg;
use crate::question::{Answer, Error, Status};
use crate::report::Subject;
use crate::task::{self, Chromatic, Explanation, Runner};

/// How long a graph without a number of colors is searched for its fewest, unless a timeout is set.
const FEWEST_COLORS_TIME: Duration = Duration::from_secs(5);

/// Runs the search that a picture of `problem` needs. The picture is then ready to be written.
///
/// ```
/// use trichrome::Problem;
/// use trichrome::draw::{DrawOptions, View};
///
/// let puzzle = Problem::parse(".....3..1.2....4")?;
/// let picture = trichrome::draw(&puzzle, &DrawOptions::new().view(View::Solution))?;
/// let mut svg = Vec::new();
/// picture.write(&mut svg)?;
/// assert!(picture.is_definite() && String::from_utf8(svg)?.contains("this is a solution"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn draw(problem: &Problem, options: &DrawOptions) -> Result<Picture, DrawError> {
    let (format, search) = (options.format, &options.search);
    let edges = match &options.focus[..] {
        [_, ..] => ShownEdges::Of(options.focus.clone()),
        [] if format == PictureFormat::Svg && problem.is_puzzle() && !options.has_all_edges => {
            ShownEdges::None
        }
        [] => ShownEdges::All,
    };
    check_options(problem, options)?;
    problem.graph().check_listable().map_err(|error| problem.error(error))?;
    if format != PictureFormat::Dot {
        check_size(problem, &edges)?;
    }
    let shows_givens = problem.is_puzzle() && options.colors.is_none();
    let view = options.view.unwrap_or(if shows_givens { View::Givens } else { View::Solution });
    let needs_color_count = format == PictureFormat::StepsPage || view == View::Explanation;
    let problem = if needs_color_count { problem.clone() } else { problem.clone().or_any_colors() };
    let instance = problem.instance()?;
    let content = match view {
        _ if format == PictureFormat::StepsPage => {
            if instance.color_count() > MOST_STEP_COLORS {
                let color_count = instance.color_count();
                return Err(DrawError::TooManyColors { color_count, limit: MOST_STEP_COLORS });
            }
            let subject = Subject { problem: &problem, instance: &instance };
            let max_steps = options.max_steps.unwrap_or(DEFAULT_MAX_STEPS);
            PictureContent::Steps(StepPage::record(subject, search, max_steps)?)
        }
        View::Givens => PictureContent::Givens,
        View::Conflicts => {
            let colors = options.colors.clone().unwrap_or_default();
            match Coloring::check(&instance, colors.clone()) {
                Ok(_) => PictureContent::Checked(colors, Vec::new()),
                Err(invalid) if colors.len() != instance.graph().vertex_count() => {
                    return Err(invalid.into());
                }
                Err(invalid) => PictureContent::Checked(colors, invalid.conflicts().to_vec()),
            }
        }
        View::Explanation => {
            let givens = problem.restricted_vertices();
            let found = task::diagnose(&mut Runner::new(search), &instance, &givens);
            PictureContent::Explanation(found?.unless_faulty()?.into())
        }
        View::Solution | View::Classes if options.colors.is_some() => PictureContent::Coloring(
            Coloring::check(&instance, options.colors.clone().unwrap_or_default())?,
        ),
        View::Solution | View::Classes if instance.color_limit().is_some() => {
            PictureContent::Solution(task::solve(&instance, search)?)
        }
        View::Solution | View::Classes => {
            let search = search.clone().timeout(search.timeout.unwrap_or(FEWEST_COLORS_TIME));
            PictureContent::FewestColors(task::chromatic(&instance, &search)?)
        }
    };
    Ok(Picture { problem, instance, content, format, edges, is_in_classes: view == View::Classes })
}

/// Why there is no picture.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DrawError {
    /// The problem is not an instance yet, as when a graph to explain has no number of colors.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The options do not fit each other or the problem.
    #[error("{0}")]
    Unsuitable(String),
    /// The problem is too large for SVG or HTML. DOT has no limit.
    #[error("{count} {unit} are too many for a readable picture, which has at most {limit}")]
    #[non_exhaustive]
    TooLarge {
        /// How many would be drawn.
        count: usize,
        /// What is counted: the `vertices` of a graph, its `vertices and edges` if edges are colored, or the
        /// `edges` of a puzzle.
        unit: &'static str,
        /// The most that are drawn.
        limit: usize,
    },
    /// The problem has too many colors for a page of steps.
    #[error("a page of steps shows at most {limit} colors, not {color_count}")]
    #[non_exhaustive]
    TooManyColors {
        /// How many it has.
        color_count: usize,
        /// The most that are shown.
        limit: usize,
    },
    /// The checker rejected the colors of [`DrawOptions::coloring`].
    #[error("the coloring to draw is invalid: {0}")]
    InvalidColoring(#[from] InvalidColoring),
    /// The search gave no answer.
    #[error(transparent)]
    Search(#[from] Error),
}

fn check_options(problem: &Problem, options: &DrawOptions) -> Result<(), DrawError> {
    let (has_focus, vertex_count) = (!options.focus.is_empty(), problem.graph().vertex_count());
    let cause = match (options.format, options.view) {
        _ if options.focus.iter().any(|vertex| vertex.index() >= vertex_count) => {
            "the focus names a vertex that the graph lacks"
        }
        (PictureFormat::StepsPage, _) | (_, Some(View::Givens | View::Explanation))
            if options.colors.is_some() =>
        {
            "a coloring is drawn only as a solution, as its classes, or with its conflicts"
        }
        (_, Some(View::Conflicts)) if options.colors.is_none() => {
            "a picture of conflicts needs a coloring"
        }
        (PictureFormat::StepsPage, view) if view.is_some() || has_focus => {
            "a page of steps takes neither a view nor a focus"
        }
        (PictureFormat::StepsPage, _) if !options.search.chosen_backend().tells_steps() => {
            "only the native and the greedy backend can tell their steps"
        }
        (format, Some(View::Classes)) if format != PictureFormat::Svg || has_focus => {
            "color classes need SVG, and take no focus"
        }
        _ => return Ok(()),
    };
    Err(DrawError::Unsuitable(cause.into()))
}

/// Refuses what would be too much for SVG or HTML, before any time goes into solving it.
fn check_size(problem: &Problem, edges: &ShownEdges) -> Result<(), DrawError> {
    let graph = problem.graph();
    let edge_count = match edges {
        ShownEdges::None => 0,
        ShownEdges::Of(focus) => focus.iter().map(|&vertex| graph.degree(vertex)).sum(),
        ShownEdges::All => graph.edge_count(),
    };
    let (count, unit, limit) = match problem.is_puzzle() {
        true => (edge_count, "edges", MOST_EDGES),
        false => match problem.names().of_edges() {
            Some(own) => (own.base_count() + own.pairs.len(), "vertices and edges", MOST_VERTICES),
            None => (graph.vertex_count(), "vertices", MOST_VERTICES),
        },
    };
    if count > limit { Err(DrawError::TooLarge { count, unit, limit }) } else { Ok(()) }
}

/// A picture whose search is done.
#[derive(Debug)]
pub struct Picture {
    problem: Problem,
    instance: Instance,
    content: PictureContent,
    format: PictureFormat,
    edges: ShownEdges,
    is_in_classes: bool,
}

/// What the search behind a picture found.
#[derive(Debug)]
enum PictureContent {
    Givens,
    Coloring(Coloring),
    Checked(Vec<Color>, Vec<Conflict>),
    Solution(Answer),
    FewestColors(Chromatic),
    Explanation(Box<Explanation>),
    Steps(StepPage),
}

impl Picture {
    /// Writes it in its format. DOT takes many small writes, so buffer `out`.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        if let PictureContent::Steps(page) = &self.content {
            return page.write(&mut out, self.subject());
        }
        let scene = if self.is_in_classes { self.scene().in_classes() } else { self.scene() };
        let scene = scene.with_edges(self.edges.clone());
        match self.format {
            PictureFormat::Dot => write_dot(&mut out, &scene),
            _ => out.write_all(svg(&scene).as_bytes()),
        }
    }

    /// Whether the search behind the picture finished. Stopping at the most steps counts as that.
    pub fn is_definite(&self) -> bool {
        match &self.content {
            PictureContent::Givens | PictureContent::Coloring(_) | PictureContent::Checked(..) => {
                true
            }
            PictureContent::Solution(answer) => answer.is_definite(),
            PictureContent::FewestColors(found) => found.status() != Status::Bounded,
            PictureContent::Explanation(explanation) => explanation.is_complete(),
            PictureContent::Steps(page) => page.answer.as_ref().is_none_or(Answer::is_definite),
        }
    }

    /// Says why the picture shows less than was asked for, if it does.
    pub fn warning(&self) -> Option<String> {
        // The first caption states the result of the search.
        let result = || self.scene().captions.into_iter().next();
        match &self.content {
            PictureContent::Solution(answer) if answer.coloring().is_none() => result(),
            PictureContent::FewestColors(found) if found.status() != Status::Optimal => result(),
            PictureContent::Explanation(explanation) if !explanation.is_complete() => {
                Some("the explanation is unfinished, and the picture says why".into())
            }
            PictureContent::Steps(page) if page.answer.is_none() => {
                Some(format!("the page holds only the first {} steps", page.steps.len()))
            }
            _ => None,
        }
    }

    fn subject(&self) -> Subject<'_> {
        Subject { problem: &self.problem, instance: &self.instance }
    }

    fn scene(&self) -> Scene<'_> {
        match &self.content {
            PictureContent::Coloring(coloring) => Scene::coloring(self.subject(), coloring),
            PictureContent::Checked(colors, conflicts) => {
                Scene::checked(self.subject(), colors, conflicts)
            }
            PictureContent::Solution(answer) => Scene::solution(self.subject(), answer),
            PictureContent::FewestColors(found) => Scene::fewest_colors(self.subject(), found),
            PictureContent::Explanation(found) => Scene::explanation(self.subject(), found),
            PictureContent::Givens | PictureContent::Steps(_) => Scene::givens(self.subject()),
        }
    }
}
