//! What may be concluded from another solver's answer to an export.

use itertools::Itertools;
use trichrome_encodings::cnf::{Layout, Output};
use trichrome_encodings::col;
use trichrome_formats::{Source, read_numbered_coloring};
use trichrome_model::Coloring;

use super::map::{ExportKind, ExportMap};
pub use super::solver_output::DecodeError;
use super::solver_output::{SolverClaim, read_cover_output, read_sat_output};
use crate::question::{Answer, Count, Progress, UnknownReason};

/// Reads what another solver printed for the export that `map` belongs to.
///
/// The status is that of [`solve`](crate::solve), or of [`unique`](crate::unique) if the export
/// excludes a solution. Colorings have passed the checker, but `Uncolorable` and `Unique` rest on the
/// solver's word until [`check_proof`](crate::decode::check_proof) has passed.
///
/// ```
/// use trichrome::encode::EncodeOptions;
/// use trichrome::read::Source;
/// use trichrome::{Problem, Status};
///
/// let edge = Problem::parse("p edge 2 1\ne 1 2")?.with_colors(2);
/// let export = trichrome::encode(&edge, &EncodeOptions::new())?;
/// let answer = trichrome::decode(export.map(), &Source::text("s SATISFIABLE\nv 1 -2 -3 4 0\n"))?;
/// assert_eq!(answer.status(), Status::Colorable);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn decode(map: &ExportMap, output: &Source) -> Result<Answer, DecodeError> {
    let instance = &map.instance;
    let claim = match map.kind {
        ExportKind::Cnf { recipe, variables } => match read_sat_output(output, variables)? {
            Output::Satisfiable(model) => {
                let colors = Layout::new(instance, recipe.encoding).decode(&model.values);
                let answer = conclude(map, SolverClaim::Solution(colors));
                // A solver may leave out variables, so a short model is suspect only if it fails.
                return match model.mentioned {
                    count if count < variables && answer.is_err() => {
                        Err(DecodeError::OtherFormula(format!(
                            "it has {count} variables, and this formula has {variables}"
                        )))
                    }
                    _ => answer,
                };
            }
            Output::Unsatisfiable => SolverClaim::NoSolution,
            Output::Unknown => SolverClaim::Unknown,
        },
        ExportKind::Wcnf { .. } | ExportKind::Lp { .. } => {
            return Err(output
                .error("the export has an objective, so its answer is for `decode_minimum`")
                .into());
        }
        ExportKind::Cover { .. } => read_cover_output(output, instance)?,
        ExportKind::Col { plain } => {
            let added = if plain { instance.color_count() } else { 0 };
            let has_own_colors = !plain && !instance.treats_colors_alike();
            let vertex_count = instance.graph().vertex_count() + added;
            let colors = read_numbered_coloring(output, vertex_count, has_own_colors)?;
            SolverClaim::Solution(if plain { col::from_plain(instance, &colors) } else { colors })
        }
    };
    conclude(map, claim)
}

/// As [`decode`], for a model of [`Export::clauses`](crate::encode::Export::clauses) as DIMACS
/// literals without a closing 0. A variable that it leaves out is false.
///
/// ```
/// use trichrome::Problem;
/// use trichrome::decode::decode_model;
/// use trichrome::encode::EncodeOptions;
///
/// let edge = Problem::parse("p edge 2 1\ne 1 2")?.with_colors(2);
/// let export = trichrome::encode(&edge, &EncodeOptions::new())?;
/// let answer = decode_model(export.map(), &[-1, 2, 3, -4])?;
/// assert!(answer.coloring().unwrap().colors().iter().map(|color| color.number()).eq([2, 1]));
/// assert!(decode_model(export.map(), &[1, -2, 3, -4]).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn decode_model(map: &ExportMap, model: &[i32]) -> Result<Answer, DecodeError> {
    let content = format!("v {} 0\n", model.iter().format(" "));
    let output = Source::Text { name: "the model".into(), content };
    match map.kind {
        ExportKind::Cnf { .. } => decode(map, &output),
        _ => Err(output.error("the export is not a CNF").into()),
    }
}

fn conclude(map: &ExportMap, claim: SolverClaim) -> Result<Answer, DecodeError> {
    let (instance, unknown) = (&map.instance, map.unknown_answer());
    let mut colorings = Vec::from_iter(map.excluded.iter().map(|known| known.coloring.clone()));
    let progress = match claim {
        SolverClaim::Solution(colors) => {
            let found = Coloring::check(instance, colors)?;
            if colorings.iter().any(|known| unknown.question.equates(instance, known, &found)) {
                return Err(DecodeError::OtherFormula("this one excludes that solution".into()));
            }
            colorings.push(found);
            Progress::Enough
        }
        SolverClaim::NoSolution => Progress::Exhausted,
        SolverClaim::Unknown => Progress::Unfinished(UnknownReason::GaveUp),
    };
    Ok(Answer { count: Count::from(colorings.len() as u64), colorings, progress, ..unknown })
}
