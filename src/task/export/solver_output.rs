//! The answers of SAT solvers and of exact cover solvers.

use trichrome_encodings::cnf::{Output, OutputError, OutputParser};
use trichrome_encodings::cover::{self, dlx_text};
use trichrome_formats::{InputError, Source};
use trichrome_model::{Color, Instance, InvalidColoring};

/// Why a solver's answer does not count.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DecodeError {
    /// It cannot be read, or it is empty or truncated.
    #[error(transparent)]
    Input(#[from] InputError),
    /// It answers another export. The text says what shows that.
    #[error("it is a model of another formula: {0}")]
    OtherFormula(String),
    /// The checker rejected its colors.
    #[error("it is invalid, or it answers another export: {0}")]
    InvalidColoring(#[from] InvalidColoring),
    /// Its proof does not refute the export. The text says where it fails.
    #[error("its proof does not hold: {0}")]
    InvalidProof(String),
    /// The check of its proof timed out, or was canceled.
    #[error("the check of its proof did not finish")]
    Stopped,
}

/// What another solver says, in the terms of the instance.
pub(super) enum SolverClaim {
    /// These colors, unchecked.
    Solution(Vec<Color>),
    NoSolution,
    Unknown,
}

/// The whole lines in which solvers say that they gave up. A line that goes on, such as
/// `c timeout: 60`, only states a setting.
const STOPS: [&str; 11] = [
    "timeout",
    "time out",
    "timed out",
    "time limit reached",
    "time limit exceeded",
    "memout",
    "out of memory",
    "interrupted",
    "killed",
    "terminated",
    "unknown",
];

/// How the lines start in which CaDiCaL and Kissat report a signal.
const SIGNALS: [&str; 2] = ["caught signal", "raising signal"];

/// What a SAT solver printed for a formula of `variable_count` variables.
pub(crate) fn read_sat_output(
    source: &Source,
    variable_count: usize,
) -> Result<Output, DecodeError> {
    let (mut lines, mut parser) = (source.open()?, OutputParser::new(variable_count));
    let mut was_stopped = false;
    let parsed = loop {
        let Some(line) = lines.next_text()? else { break parser.finish() };
        was_stopped |= tells_of_stop(&line);
        if let Err(error) = parser.line(&line) {
            break Err(error);
        }
    };
    match parsed {
        // A whole model counts all the same, since the checker will judge it.
        Ok(Output::Unsatisfiable)
        | Err(OutputError::NoVerdict | OutputError::NoModel | OutputError::Truncated(..))
            if was_stopped =>
        {
            Ok(Output::Unknown)
        }
        Err(OutputError::OtherFormula(variable, _)) => Err(DecodeError::OtherFormula(format!(
            "it has variable {variable}, and this formula has only {variable_count}"
        ))),
        parsed => Ok(parsed.map_err(|error| lines.error(error))?),
    }
}

/// Whether a solver says in this line that it stopped before the end of its search.
fn tells_of_stop(line: &str) -> bool {
    let is_frame = |c: char| c.is_whitespace() || "*!.=".contains(c);
    let said = ["c ", "s "].iter().find_map(|mark| line.strip_prefix(mark)).unwrap_or(line);
    let said = said.trim_matches(is_frame);
    let opens_with = |words: &&str| {
        said.get(..words.len()).is_some_and(|start| start.eq_ignore_ascii_case(words))
    };
    STOPS.iter().any(|words| said.eq_ignore_ascii_case(words)) || SIGNALS.iter().any(opens_with)
}

/// What an exact cover solver claims: its first solution, that there is none, or nothing.
///
/// An option is a line that starts with item names, or as `cover` prints it, with its number. Knuth's programs add "(1 of 9)" to each, number
/// the solutions, and end with "Altogether 0 solutions" if they found none. They end so after
/// "TIMEOUT!" too.
pub(super) fn read_cover_output(
    source: &Source,
    instance: &Instance,
) -> Result<SolverClaim, InputError> {
    let mut lines = source.open()?;
    let (mut chosen, mut uncovered) = (Vec::new(), instance.graph().vertex_count());
    let (mut was_stopped, mut found_none) = (false, false);
    while uncovered > 0 {
        let Some(line) = lines.next_text()? else {
            let cause = match chosen.len() {
                _ if was_stopped => return Ok(SolverClaim::Unknown),
                0 if found_none => return Ok(SolverClaim::NoSolution),
                0 => "it has no option of the cover, and no \"Altogether 0 solutions\"; Knuth's programs print one with `m1 t1`".into(),
                _ => format!("it is truncated: its options leave {uncovered} vertices uncovered"),
            };
            return Err(lines.error(cause));
        };
        // Standard error may break into a line of standard output.
        was_stopped |= line.contains("TIMEOUT!") || tells_of_stop(&line);
        found_none |= line.starts_with("Altogether 0 solutions");
        let words = line.split_whitespace().skip_while(|word| word.parse::<usize>().is_ok());
        let items = words.map_while(|name| dlx_text::item(instance, name));
        let items: Vec<_> = items.collect();
        let vertices = items.iter().filter(|item| item.index() < instance.graph().vertex_count());
        uncovered = uncovered.saturating_sub(vertices.count());
        chosen.extend((!items.is_empty()).then_some(items));
    }
    Ok(SolverClaim::Solution(cover::decode(instance, chosen.iter().map(Vec::as_slice))))
}
