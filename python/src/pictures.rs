//! `draw`.

use pyo3::prelude::*;
use trichrome::Vertex;
use trichrome::draw::{DrawError, DrawOptions, PictureFormat, View};

use crate::errors::{bad_input, no_answer};
use crate::options::Options;
use crate::options::SetEach;
use crate::problem::{self, Problem};

/// It returns the picture's text, and why it shows less than was asked for, if it does.
#[pyfunction]
#[pyo3(signature = (problem, options, *, to, view, colors, focus, edges, max_steps))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub(crate) fn draw(
    py: Python<'_>,
    problem: &Problem,
    options: &Options,
    to: &str,
    view: Option<&str>,
    colors: Option<Vec<usize>>,
    focus: Vec<usize>,
    edges: bool,
    max_steps: Option<usize>,
) -> PyResult<(String, Option<String>)> {
    let mut settings = DrawOptions::new().search(options.search.clone()).edges(edges);
    settings = settings.focus(focus.into_iter().map(Vertex::new)).format(match to {
        "svg" => PictureFormat::Svg,
        "dot" => PictureFormat::Dot,
        "html" => PictureFormat::StepsPage,
        _ => return Err(bad_input(format!("to: {to:?} is not one of svg, dot, html"))),
    });
    settings = match view {
        None => settings,
        Some("givens") => settings.view(View::Givens),
        Some("solution") => settings.view(View::Solution),
        Some("classes") => settings.view(View::Classes),
        Some("explain") => settings.view(View::Explanation),
        Some("check") => settings.view(View::Conflicts),
        Some(other) => {
            return Err(bad_input(format!(
                "view: {other:?} is not one of givens, solution, classes, explain, check"
            )));
        }
    };
    settings = settings.set_each(colors.map(problem::colors), DrawOptions::coloring);
    settings = settings.set_each(max_steps, DrawOptions::max_steps);
    py.detach(|| {
        let picture = trichrome::draw(&problem.0, &settings).map_err(|error| match error {
            DrawError::Search(error) => no_answer(error),
            _ => bad_input(error),
        })?;
        let mut text = Vec::new();
        picture.write(&mut text)?;
        Ok((String::from_utf8(text).map_err(bad_input)?, picture.warning()))
    })
}
