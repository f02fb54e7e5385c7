//! The map beside the CNF of an exact cover, and the way back from a SAT solver's answer.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};
use trichrome_encodings::cnf::{CoverFormula, Output};
use trichrome_formats::{CoverProblem, InputError, Source, StoredFile};
use trichrome_model::exact_cover::CoverSolution;

use super::answer::CoverAnswer;
use crate::question::{Options, Progress, Task, UnknownReason};
use crate::task::export::proof::replay;
use crate::task::export::solver_output::{DecodeError, read_sat_output};

const FORMAT: &str = "trichrome-cover-map";
const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
struct CoverMapFile {
    format: String,
    version: u64,
    name: String,
    /// In Knuth's format.
    problem: String,
}

pub(crate) fn write_map(out: &mut impl Write, problem: &CoverProblem) -> io::Result<()> {
    let file = CoverMapFile {
        format: FORMAT.into(),
        version: VERSION,
        name: problem.name().into(),
        problem: problem.to_text(),
    };
    serde_json::to_writer(&mut *out, &file)?;
    writeln!(out)
}

pub(crate) fn is_map(file: &StoredFile<'_>) -> bool {
    file.has_format(FORMAT)
}

pub(crate) fn read_map(file: StoredFile<'_>) -> Result<CoverProblem, InputError> {
    let source = file.source();
    let CoverMapFile { name, problem: content, .. } =
        file.parse(FORMAT, VERSION, "a map from `trichrome cover`")?;
    CoverProblem::read(&Source::Text { name, content })
        .map_err(|error| source.error(format!("the map is damaged: {error}")))
}

/// Reads a solver's `output` for the formula of `problem`. Returns whether its status has been checked too.
pub(crate) fn decode(
    problem: &CoverProblem,
    output: &Source,
    proof: Option<&Source>,
    options: &Options,
) -> Result<(CoverAnswer, bool), DecodeError> {
    let formula = CoverFormula::new(problem.cover()).map_err(|cause| problem.error(cause))?;
    let mut answer =
        CoverAnswer::unknown(Task::Solve, "an outside solver".into(), UnknownReason::GaveUp);
    match read_sat_output(output, formula.size().variables as usize)? {
        Output::Satisfiable(model) => {
            let solution = CoverSolution::check(problem.cover(), formula.decode(&model.values));
            answer.solutions.push(
                solution.map_err(|invalid| {
                    DecodeError::OtherFormula(format!("in this one, {invalid}"))
                })?,
            );
            (answer.count, answer.progress) = (1.into(), Progress::Enough);
            Ok((answer, true))
        }
        Output::Unsatisfiable => {
            proof
                .map(|proof| replay(formula.size(), &|sink| formula.write(sink), proof, options))
                .transpose()?;
            answer.progress = Progress::Exhausted;
            Ok((answer, proof.is_some()))
        }
        Output::Unknown => Ok((answer, false)),
    }
}
