//! A search step by step, as one page that needs nothing else. Its script replays the steps, and
//! puts the user's text into text nodes only.

use std::io::{self, Write};

use itertools::Itertools;
use serde_json::{Value, json};
use trichrome_model::{Allowed, Color, Vertex};

use super::disc_graph::DiscGraph;
use super::disc_layout::RADIUS;
use super::palette::Palette;
use super::scene::Scene;
use super::vertex_shape::label_size;
use crate::report::markup::{Canvas, markup, script_data};
use crate::report::{Subject, text};
use crate::task::{self, Answer, Backend, Error, Options, Reason, Step};

const CONSTRAINTS_CAVEAT: &str = " The table shows what neighbors and lists leave. The search rules out more, by the constraints.";

/// The first steps of a search, each as the page's script reads it.
#[derive(Debug)]
pub(super) struct StepPage {
    backend: &'static str,
    pub(super) steps: Vec<Value>,
    /// There is no answer if the search was stopped at the most steps that the page holds.
    pub(super) answer: Option<Answer>,
}

impl StepPage {
    /// Runs the search, for at most `max_steps`.
    pub(super) fn record(
        subject: Subject<'_>,
        options: &Options,
        max_steps: usize,
    ) -> Result<Self, Error> {
        let mut steps = Vec::new();
        let mut add = |step: &Step<'_>| steps.push(step_data(subject, step));
        let answer = task::trace(subject.instance, options, max_steps, &mut add)?;
        let backend =
            if *options.chosen_backend() == Backend::Greedy { "greedy" } else { "native" };
        Ok(Self { backend, steps, answer })
    }

    pub(super) fn write(&self, out: &mut dyn Write, subject: Subject<'_>) -> io::Result<()> {
        let (scene, answer) = (Scene::blank(subject), self.answer.as_ref());
        let (palette, colors) = (&scene.palette, subject.instance.colors().collect_vec());
        let (discs, mut canvas) = (DiscGraph::new(&scene), Canvas::default());
        palette.define(&mut canvas, &colors);
        discs.draw_backdrop(&mut canvas);
        for layer in ["halos", "plain", "earlier", "latest"] {
            canvas.group(&format!("id=\"{layer}\""), |_| {});
        }
        discs.draw_discs(&mut canvas, &scene);

        let count = self.steps.len();
        let ending = match answer {
            Some(answer) => Scene::solution(subject, answer).captions.join("; "),
            None => format!("the search goes on, but this page holds only its first {count} steps"),
        };
        let mut data = self.data(subject, &discs, palette);
        data["ending"] = ending.into();
        let name = subject.problem.name();
        let share = if answer.is_some() { "All" } else { "Only the first" };
        write!(
            out,
            include_str!("page.html"),
            style = include_str!("page.css"),
            name = markup(&name),
            description = markup(&text::description(subject)),
            backend = markup(self.backend),
            length = format!("{share} {}", text::counted(count, "step", "steps")),
            caveat =
                if subject.instance.constraints().is_empty() { "" } else { CONSTRAINTS_CAVEAT },
            picture = canvas.finish(&name, discs.layout.size),
            data = script_data(&data),
            script = include_str!("page.js"),
        )
    }

    fn data(&self, subject: Subject<'_>, discs: &DiscGraph<'_>, palette: &Palette<'_>) -> Value {
        let instance = subject.instance;
        let vertex = |vertex: Vertex| {
            let is_free = instance.lists().allowed(vertex) == Allowed::Any;
            let list = (!is_free).then(|| instance.colors_of(vertex).collect_vec());
            json!({"name": subject.vertex(vertex), "list": list})
        };
        let color = |color: Color| {
            let (hue, label) = (palette.hue(color), palette.label(color));
            json!({
                "size": 2.0 * RADIUS * label_size(&label),
                "label": label,
                "meaning": palette.meaning(color),
                "fill": palette.fill(color),
                "paint": hue.paint,
                "ink": hue.ink,
            })
        };
        let edge = |edge @ (u, v)| json!([u, v, discs.layout.route(edge)]);
        json!({
            "isPuzzle": subject.problem.is_puzzle(),
            "vertices": instance.graph().vertices().map(vertex).collect_vec(),
            "colors": instance.colors().map(color).collect_vec(),
            "edges": instance.graph().edges().map(edge).collect_vec(),
            "steps": self.steps,
        })
    }
}

fn step_data(subject: Subject<'_>, step: &Step<'_>) -> Value {
    let (vertex, color, clique): (_, _, &[Vertex]) = match *step {
        Step::Color { vertex, color, reason: Reason::OnlyPlace(clique), .. } => {
            (Some(vertex), Some(color), clique)
        }
        Step::Color { vertex, color, .. } => (Some(vertex), Some(color), &[]),
        Step::NoColor(vertex) | Step::Backtrack(vertex) => (Some(vertex), None, &[]),
        Step::NoPlace(clique, _) | Step::CliqueTooLarge(clique) => (None, None, clique),
        Step::Violated(_) | Step::NoRoom => (None, None, &[]),
        Step::Overloaded(color) => (None, Some(color), &[]),
    };
    json!({
        "kind": text::step_kind(step).replace('-', " "),
        "vertex": vertex,
        "color": color,
        "clique": clique,
        "caption": text::step_line(subject, step),
    })
}
