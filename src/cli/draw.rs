//! `trichrome draw`

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use clap::{Args, ValueEnum};
use itertools::Itertools;
use trichrome_model::Vertex;

use super::destination::write_output;
use super::exit::{print_error, print_warning};
use super::flags::{
    BACKENDS, InputFlags, LineFlag, ThreadFlags, check_tells_steps, search_options, seconds,
};
use super::writable::check_outputs;
use super::{Exit, Fatal};
use crate::budget::Cancel;
use crate::draw::{DrawError, DrawOptions, PictureFormat, View};
use crate::report::picture::options::DEFAULT_MAX_STEPS;
use crate::task::{Backend, check_backends};
use trichrome_formats::{Keys, Problem, Source};

/// A picture of the graph, the grid, or each step of the search
#[derive(Args)]
#[command(
    after_help = "By default a puzzle is drawn with its givens, and a graph with a coloring.\n\n\
                        Examples:\n  trichrome draw examples/newspaper.tsv --focus b2,e5 -o graph.svg\n  \
                        trichrome draw examples/petersen.col -k 3 --steps -o steps.html"
)]
pub(super) struct DrawVerb {
    /// One graph or puzzle
    input: PathBuf,

    /// The file to write: .svg, .dot or .gv, or .html with --steps [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// The format [default: by the file's extension, or else svg]
    #[arg(long, value_name = "FORMAT")]
    to: Option<DrawTo>,

    /// Draw the edges of these cells or vertices, such as a1,e5
    #[arg(long, value_name = "NAMES", conflicts_with_all = ["edges", "steps", "classes"])]
    focus: Vec<String>,

    /// Draw all edges of a puzzle
    #[arg(long)]
    edges: bool,

    #[command(flatten)]
    view: ViewFlags,

    /// The most steps that the page holds
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_STEPS, requires = "steps")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=100_000))]
    max_steps: usize,

    #[command(flatten)]
    flags: InputFlags,

    #[command(flatten)]
    line: LineFlag,

    #[arg(long, value_name = "B", default_value = "auto", help = BACKENDS, help_heading = "Search")]
    backend: Backend,

    /// The time for the search [default: none, but 5 for the fewest colors of a graph without -k]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Search")]
    timeout: Option<Duration>,

    /// The seed of all random choices
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = "Search")]
    seed: u64,

    #[command(flatten, next_help_heading = "Search")]
    threads: ThreadFlags,
}

#[derive(Args)]
#[group(multiple = false)]
#[command(next_help_heading = "What to show")]
struct ViewFlags {
    /// The givens and lists, as a partial coloring
    #[arg(long)]
    givens: bool,

    /// A solution; for a graph without -k, with the fewest colors
    #[arg(long)]
    solution: bool,

    /// The independent sets of a solution, side by side
    #[arg(long)]
    classes: bool,

    /// What `explain` finds: the givens and rules that clash, the open cells, or what is spare
    #[arg(long)]
    explain: bool,

    /// The solution in this file, with its conflicts and broken rules marked
    #[arg(long, value_name = "SOLUTION")]
    check: Option<PathBuf>,

    /// A page that steps through the search (native and greedy)
    #[arg(long)]
    steps: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum DrawTo {
    /// A picture
    Svg,
    /// A graph for Graphviz, of any size
    #[value(alias = "gv")]
    Dot,
    /// The page of --steps
    #[value(alias = "htm")]
    Html,
}

impl DrawVerb {
    pub(super) fn run(self, cancel: &Cancel) -> Result<Exit, Fatal> {
        let format = self.format()?;
        let options = search_options(self.timeout, self.seed, cancel);
        let options = options.backend(self.backend.clone()).threads(self.threads.count());
        check_backends(&options)?;
        if self.view.steps {
            check_tells_steps(&self.backend)?;
        }
        let inputs =
            [&self.input].into_iter().chain(&self.view.check).chain(self.flags.reading.files());
        check_outputs(inputs, self.output.as_deref().as_slice())?;

        let key = self.view.check.clone().map(Source::from_argument);
        let problems =
            self.flags.problems(std::slice::from_ref(&self.input), key.as_ref(), None)?;
        let mut problem = self.line.pick(&self.input, problems)?;
        problem.warnings().iter().for_each(print_warning);
        let mut options =
            DrawOptions::new().format(format).search(options).max_steps(self.max_steps);
        if let Some(view) = self.view.chosen() {
            options = options.view(view);
        }
        if let Some(key) = &key {
            options = options.coloring(Keys::open(key, &problem)?.only(key, &mut problem)?);
        }
        let options = options.focus(self.focus(&problem)?).edges(self.edges);
        let picture = match crate::draw(&problem, &options) {
            Ok(picture) => picture,
            Err(error) => return report_error(&problem, error),
        };
        if let Some(warning) = picture.warning() {
            let advice = if self.view.steps { "; --max-steps raises that" } else { "" };
            print_warning(problem.error(warning + advice));
        }
        let exit = write_output(self.output.as_deref(), cancel, |out| picture.write(out))?;
        Ok(exit.max(Exit::of_answer(picture.is_definite())))
    }

    fn format(&self) -> Result<PictureFormat, String> {
        let is_gzipped = |path: &&Path| path.extension() == Some("gz".as_ref());
        let name = self.output.as_deref();
        let name = name.filter(is_gzipped).and_then(Path::file_stem).map(Path::new).or(name);
        let extension = name.and_then(Path::extension).map(OsStr::to_string_lossy);
        let to = match (self.to, extension) {
            (Some(to), _) => to,
            (None, Some(extension)) => DrawTo::from_str(&extension, true).map_err(|_| {
                format!("draw writes .svg, .dot, .gv or .html, not .{extension}; --to overrides")
            })?,
            (None, None) if self.view.steps => DrawTo::Html,
            (None, None) => DrawTo::Svg,
        };
        match (to, self.view.steps) {
            (DrawTo::Html, true) => Ok(PictureFormat::StepsPage),
            (DrawTo::Html, false) => Err("HTML is the format of --steps".into()),
            (_, true) => Err("--steps writes a page: use -o FILE.html".into()),
            (DrawTo::Dot, _) if self.view.classes => Err("--classes needs SVG".into()),
            (DrawTo::Dot, _) => Ok(PictureFormat::Dot),
            (DrawTo::Svg, _) => Ok(PictureFormat::Svg),
        }
    }

    fn focus(&self, problem: &Problem) -> Result<Vec<Vertex>, Fatal> {
        let find = |name: &str| problem.names().find_vertex(name, problem.graph().vertex_count());
        // A vertex's own name may have a comma.
        let names = self.focus.iter().flat_map(|names| match find(names) {
            Some(_) => vec![names.as_str()],
            None => names.split(',').map(str::trim).collect(),
        });
        let missing = |name| problem.error(format!("--focus: there is no vertex {name:?}"));
        Ok(names.map(|name| find(name).ok_or_else(|| missing(name))).try_collect()?)
    }
}

impl ViewFlags {
    fn chosen(&self) -> Option<View> {
        match self {
            Self { givens: true, .. } => Some(View::Givens),
            Self { solution: true, .. } => Some(View::Solution),
            Self { classes: true, .. } => Some(View::Classes),
            Self { explain: true, .. } => Some(View::Explanation),
            Self { check: Some(_), .. } => Some(View::Conflicts),
            _ => None,
        }
    }
}

fn report_error(problem: &Problem, error: DrawError) -> Result<Exit, Fatal> {
    let cause = match error {
        DrawError::Input(error) => return Err(error.into()),
        DrawError::Search(error) if error.is_fault() => {
            print_error(problem.error(error));
            return Ok(Exit::Fault);
        }
        DrawError::TooLarge { .. } => {
            let focus = "draw those of a few cells with --focus, or ";
            let focus = if problem.is_puzzle() { focus } else { "" };
            format!("{error}; {focus}write DOT for Graphviz with -o FILE.dot")
        }
        DrawError::TooManyColors { color_count, limit } => {
            format!("--steps shows at most {limit} colors, not {color_count}")
        }
        other => other.to_string(),
    };
    Err(problem.error(cause).into())
}
