//! Which reader gets a file. A wrong reading is a wrong answer, so a reader must earn it:
//!
//! 1. The user names the format, and nothing in the file plainly says otherwise.
//! 2. The content has a signature, such as `p edge`.
//! 3. Each reader of bare tables is tried on a sample, and reports its [`Support`]. A telling
//!    extension wins if its reader accounts for the sample, and otherwise the best support does.
//! 4. Where a puzzle and a graph both fit, the question decides. Readings that still stand side by
//!    side are refused together.

use std::cmp::Reverse;
use std::path::Path;

use itertools::Itertools;
use trichrome_model::Named;

use crate::bytes::{Lines, Sample};
use crate::error::InputError;
use crate::fields::is_binary;
use crate::format::Format;
use crate::options::{InstanceKind, ReadOptions};
use crate::problem::Problem;
use crate::reading::Support;
use crate::{foreign, graph, puzzle};

/// How much of a file the graph readers are tried on, and the slower puzzle reader.
const SAMPLE_BYTES: usize = 4 << 20;
const PUZZLE_SAMPLE_BYTES: usize = 256 << 10;

/// So much shows a list with a large puzzle on each line, which nothing else looks like by chance.
const LIST_SAMPLE_BYTES: usize = 2 << 10;

/// The formats with no signature. Of two that give the same graph, the earlier is named.
const TRIED: [Format; 9] = [
    Format::Segments,
    Format::JsonGraph,
    Format::Mtx,
    Format::Groups,
    Format::Edges,
    Format::Adjacency,
    Format::Matrix,
    Format::Metis,
    Format::Graph6,
];

/// The reader that gets a file.
pub(crate) struct ChosenReader {
    pub(crate) format: Format,
    /// The graph, if the sample on which its reader was tried is the whole file.
    pub(crate) graph: Option<Problem>,
    /// What the user should hear about a reading that lost narrowly.
    pub(crate) warning: Option<InputError>,
}

/// What one reader made of the sample.
struct ReaderTrial {
    format: Format,
    support: Support,
    outcome: TrialOutcome,
}

enum TrialOutcome {
    Graph(Box<Problem>),
    /// Puzzles, the first of which has this side.
    Puzzles(usize),
    Failure(InputError),
}

pub(crate) fn recognize(
    lines: &mut Lines,
    options: &ReadOptions,
) -> Result<ChosenReader, InputError> {
    let head = lines.head_until(puzzle::is_plain_list)?;
    if !puzzle::is_plain_list(head) {
        if let Some(format) = puzzle::signature(head) {
            return check_puzzle_signature(format, lines, options);
        } else if let Some(told @ (Format::Iss | Format::Tatham | Format::Trichrome)) =
            options.format
            && graph::signature(head).is_none()
        {
            return Ok(ChosenReader::of(told));
        } else if !options.excludes_samurai() {
            puzzle::overlap::fill_gaps_of_file(lines)?;
        }
    }
    let head = lines.head_until(puzzle::is_plain_list)?;
    if let Some(refusal) = puzzle::overlap::refusal(head, options) {
        return Err(InputError::new(lines.name(), None, refusal));
    } else if puzzle::is_plain_list(head) && options.format.is_none_or(Format::is_for_puzzles) {
        return Ok(ChosenReader::of(options.format.unwrap_or(Format::Lines)));
    } else if head.iter().all(|byte| b" \r\n".contains(byte)) && !lines.sample(0).is_cut {
        return Err(lines.error("the file is empty"));
    }
    let head = lines.head()?;
    let signature = graph::signature(head);
    if let Some(refusal) = foreign::identify(head).filter(|_| signature.is_none()) {
        return Err(InputError::new(lines.name(), None, refusal));
    }
    match (options.format, signature) {
        (Some(told), _) => check_told(told, signature, lines, options),
        (None, Some(format)) => Ok(ChosenReader::of(format)),
        (None, None) => weigh(lines, options),
    }
}

/// Takes the file for puzzles in `format`, unless the user has named one that cannot hold them.
fn check_puzzle_signature(
    format: Format,
    lines: &Lines,
    options: &ReadOptions,
) -> Result<ChosenReader, InputError> {
    let wider = if format == Format::Trichrome { Format::Json } else { Format::Lines };
    match options.format.filter(|told| ![format, wider].contains(told)) {
        Some(told) => Err(InputError::new(lines.name(), None, unsuited(told, format))),
        None => Ok(ChosenReader::of(format)),
    }
}

fn unsuited(told: Format, format: Format) -> String {
    format!(
        "`from={told}` does not suit the file, which is {}; drop it, or give `from={format}`",
        format.description()
    )
}

/// Obeys the format that the user named, unless the file is plainly another.
fn check_told(
    told: Format,
    signature: Option<Format>,
    lines: &mut Lines,
    options: &ReadOptions,
) -> Result<ChosenReader, InputError> {
    if signature.is_some_and(|format| format == told || (format.is_nauty() && told.is_nauty())) {
        return Ok(ChosenReader::of(told));
    }
    let named = by_extension(&extension(lines));
    let sample = lines.sample(if told.is_for_puzzles() { 0 } else { SAMPLE_BYTES });
    let own = ReaderTrial::of(told, &sample, options);
    let mut untold = options.clone();
    untold.format = None;
    let rival = match signature {
        Some(format) => Some(ReaderTrial::of(format, &sample, &untold))
            .filter(|trial| trial.is_success() || (sample.is_cut && !format.is_nauty())),
        None if own.support > Support::Doubtful => None,
        None => {
            let least = if told.is_for_puzzles() { Support::Likely } else { Support::Confirmed };
            let formats =
                named.into_iter().chain(TRIED).filter(|&it| it != told && !it.is_for_puzzles());
            let mut trials = formats.map(|format| ReaderTrial::of(format, &sample, &untold));
            trials.find(|trial| {
                (trial.stands() && (trial.support >= least || Some(trial.format) == named))
                    && !trial.has_graph_of(&own)
            })
        }
    };
    match rival {
        Some(ReaderTrial { format, .. }) => Err(sample.error(unsuited(told, format))),
        None if own.support <= Support::Doubtful && told.is_for_puzzles() => {
            own.into_choice(&sample)
        }
        None => Ok(own.into_choice(&sample).unwrap_or(ChosenReader::of(told))),
    }
}

/// Tries every reader that has no signature to go by.
fn weigh(lines: &mut Lines, options: &ReadOptions) -> Result<ChosenReader, InputError> {
    // Where the first lines leave no doubt, a slow pipe is not kept waiting for a large sample, and a
    // long list of puzzles is not read as a graph first.
    let least = if lines.is_stream() { Support::Likely } else { Support::Confirmed };
    let head = lines.sample(0);
    let unopposed_puzzles = |sample: &Sample| {
        let (puzzles, graphs) = try_all(sample, None, options);
        graphs.iter().all(|trial| trial.support < Support::Likely).then_some(puzzles)
    };
    if head.is_cut
        && let Some(puzzles) = unopposed_puzzles(&head.start(LIST_SAMPLE_BYTES))
            .filter(ReaderTrial::is_list_of_large_puzzles)
            .or_else(|| unopposed_puzzles(&head).filter(|puzzles| puzzles.support >= least))
    {
        return puzzles.into_choice(&head);
    }
    let extension = extension(lines);
    let (named, refusal) = (by_extension(&extension), foreign::by_extension(&extension));
    let sample = lines.sample(SAMPLE_BYTES);
    let (puzzles, graphs) = try_all(&sample, named, options);
    let is_named = |trial: &ReaderTrial| {
        named.is_some_and(|it| {
            it == trial.format || (it.is_for_puzzles() && trial.format.is_for_puzzles())
        })
    };
    let mut trials = graphs.into_iter().chain([puzzles]).collect_vec();
    // Of equals, a reader that accounts for the whole sample comes first, and then one for the kind
    // of instance that is asked about.
    let wants_puzzle = options.expected(None) != Some(InstanceKind::Graph);
    trials.sort_by_key(|trial| {
        let is_wanted = !trial.is_success() && trial.format.is_for_puzzles() == wants_puzzle;
        Reverse((trial.support, trial.is_success(), is_wanted))
    });

    let is_confirmed = trials[0].support == Support::Confirmed && trials[0].is_success();
    let any_stands = trials.iter().any(ReaderTrial::stands);
    if let Some(at) = trials.iter().position(is_named)
        && (trials[at].stands() || (!any_stands && trials[0].support < Support::Likely))
        && (!is_confirmed
            || trials[at].support == Support::Confirmed
            || named == Some(Format::Sets))
    {
        return trials.swap_remove(at).into_choice(&sample);
    } else if let Some(refusal) = refusal.filter(|_| !is_confirmed) {
        return Err(sample.error(refusal));
    }
    match &trials[0] {
        best if best.stands() => choose_among(trials, &sample, options),
        ReaderTrial { support: Support::Unlike, .. } => unrecognized(&sample),
        ReaderTrial { format, outcome: TrialOutcome::Graph(_), .. } => Err(sample.error(format!(
            "this may be {}, but too little speaks for that; give `from={format}` if it is",
            format.description()
        ))),
        ReaderTrial { format, .. } if format.is_for_puzzles() && !wants_puzzle => {
            let advice =
                "it is no graph in a format that is recognized either, but `from` can name one";
            trials.swap_remove(0).into_choice(&sample).map_err(|error| error.followed_by(advice))
        }
        _ => trials.swap_remove(0).into_choice(&sample),
    }
}

/// The trial of the puzzle reader, and those of the graph readers that could apply.
fn try_all(
    sample: &Sample,
    named: Option<Format>,
    options: &ReadOptions,
) -> (ReaderTrial, Vec<ReaderTrial>) {
    let layout = puzzle::format_of(sample.text);
    let is_table = layout == Format::Grid && !is_binary(sample.head());
    let applies = |format: &Format| match format {
        _ if options.columns.is_some() => matches!(format, Format::Edges | Format::Groups),
        Format::JsonGraph | Format::Segments => true,
        _ => !format.is_for_puzzles() && (is_table || Some(*format) == named),
    };
    let formats = TRIED.into_iter().chain(named).unique().filter(applies);
    (
        ReaderTrial::of(layout, sample, options),
        formats.map(|it| ReaderTrial::of(it, sample, options)).collect(),
    )
}

/// Picks among `trials`, which are sorted with a successful one first.
fn choose_among(
    mut trials: Vec<ReaderTrial>,
    sample: &Sample,
    options: &ReadOptions,
) -> Result<ChosenReader, InputError> {
    let best = trials[0].support;
    // Likely is as good as confirmed when the question has its say.
    trials.retain(|trial| trial.stands() && trial.support >= best.min(Support::Likely));
    let side = trials.iter().find_map(|trial| match trial.outcome {
        TrialOutcome::Puzzles(side) => Some(side),
        _ => None,
    });
    let wants_puzzle = options.expected(side).map(|kind| kind == InstanceKind::Puzzle);
    let is_wanted =
        |trial: &ReaderTrial| wants_puzzle.is_none_or(|it| it == trial.format.is_for_puzzles());
    let mut warning = None;
    if trials.iter().any(is_wanted) {
        let rival = trials.iter().find(|trial| !is_wanted(trial) && trial.support == best);
        warning = rival.map(|ReaderTrial { format, .. }| {
            sample.error(format!(
                "this could also be {}; if so, give `from={format}`",
                format.description()
            ))
        });
        trials.retain(is_wanted);
    }
    let first = trials.remove(0);
    trials.retain(|trial| trial.support == first.support && !trial.has_graph_of(&first));
    if trials.is_empty() {
        return Ok(ChosenReader { warning, ..first.into_choice(sample)? });
    }
    let formats = || [&first].into_iter().chain(&trials).map(|trial| trial.format);
    Err(sample.error(format!(
        "this may be {}; choose with {}",
        formats().map(Format::description).join(" or "),
        formats().map(|format| format!("`from={format}`")).join(" or ")
    )))
}

/// What becomes of a file in whose sample no reader sees anything.
fn unrecognized(sample: &Sample) -> Result<ChosenReader, InputError> {
    if sample.head().contains(&0) {
        Err(sample.error("this is binary data, not text"))
    } else if sample.is_damaged {
        // Any reader will come upon the damage, and report it.
        Ok(ChosenReader::of(Format::Lines))
    } else {
        Err(sample.error("no puzzle or graph is recognized in the file; `from` names its format"))
    }
}

fn extension(lines: &Lines) -> String {
    Path::new(lines.file_name()).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The format that a file's `extension` tells.
fn by_extension(extension: &str) -> Option<Format> {
    match extension {
        "stu" => Some(Format::Sets),
        "graph" | "chaco" => Some(Format::Metis),
        "edgelist" | "el" | "ncol" => Some(Format::Edges),
        "adjlist" => Some(Format::Adjacency),
        "g6" | "s6" => Some(Format::Graph6),
        "gv" => Some(Format::Dot),
        "paj" => Some(Format::Pajek),
        "sdk" | "sdm" | "ss" => Some(Format::Grid),
        // JSON and XML hold both graphs and puzzles.
        name => Format::named(name).filter(|format| !format.is_for_puzzles()),
    }
}

impl ChosenReader {
    fn of(format: Format) -> Self {
        Self { format, graph: None, warning: None }
    }
}

impl ReaderTrial {
    fn of(format: Format, sample: &Sample, options: &ReadOptions) -> Self {
        if format.is_for_puzzles() {
            let found = puzzle::assess(&sample.start(PUZZLE_SAMPLE_BYTES), options);
            let outcome = found.outcome.map_or_else(TrialOutcome::Failure, TrialOutcome::Puzzles);
            return Self { format: found.format, support: found.support, outcome };
        }
        let (support, graph) = graph::read(format, sample.lines(), options);
        let outcome =
            graph.map_or_else(TrialOutcome::Failure, |graph| TrialOutcome::Graph(graph.into()));
        Self { format, support, outcome }
    }

    fn is_success(&self) -> bool {
        !matches!(self.outcome, TrialOutcome::Failure(_))
    }

    /// Whether the reader accounts for the sample, and nothing speaks against it.
    fn stands(&self) -> bool {
        self.is_success() && self.support >= Support::Plausible
    }

    /// Whether both read the same graph, so that it does not matter which is right.
    fn has_graph_of(&self, other: &Self) -> bool {
        matches!((&self.outcome, &other.outcome), (TrialOutcome::Graph(a), TrialOutcome::Graph(b)) if a.has_graph_of(b))
    }

    fn is_list_of_large_puzzles(&self) -> bool {
        (self.format, self.support) == (Format::Lines, Support::Confirmed)
            && matches!(self.outcome, TrialOutcome::Puzzles(9..))
    }

    fn into_choice(self, sample: &Sample) -> Result<ChosenReader, InputError> {
        let is_partial = match self.format.is_for_puzzles() {
            true => sample.start(PUZZLE_SAMPLE_BYTES).is_cut && self.support > Support::Doubtful,
            false => sample.is_cut || self.format.is_nauty(),
        };
        match self.outcome {
            // The failure may come from where the sample ends, or concern one instance of many.
            _ if is_partial => Ok(ChosenReader::of(self.format)),
            TrialOutcome::Graph(graph) => {
                Ok(ChosenReader { graph: Some(*graph), ..ChosenReader::of(self.format) })
            }
            TrialOutcome::Puzzles(_) => Ok(ChosenReader::of(self.format)),
            TrialOutcome::Failure(error) => Err(error),
        }
    }
}
