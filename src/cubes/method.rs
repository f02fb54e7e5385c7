//! How each cube of a run is answered: by any backend, or by a prover.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use trichrome_encodings::Renamings;
use trichrome_encodings::cover::CoverKind;
use trichrome_model::Instance;

use super::folder::{CubeFolder, file_error};
use super::ledger::{CubeOutcome, OpenCube, PartialCount};
use super::proofs::CubeProver;
use crate::backend::CnfChoices;
use crate::budget::Budget;
use crate::proof::error::ProofError;
use crate::proof::prover::LratProver;
use crate::proof::room::ProofRoom;
use crate::question::{Answer, Error, Meaning, Options, Question, Task, UnknownReason};
#[cfg(feature = "cadical")]
use crate::{backend::AssumingSolver, question::Backend};

/// Answers one question after another on one thread.
pub(crate) type CubeSearch = Box<dyn FnMut(Question, &Instance, &Budget) -> Result<Answer, Error>>;

/// Makes the search with these options.
pub(crate) type SearchFactory = fn(&Options) -> CubeSearch;

/// The settings that the tasks of a job array need beside the plan.
#[derive(Serialize, Deserialize)]
pub(super) struct CubeSettings {
    pub(super) backend: String,
    pub(super) cnf: CnfChoices,
    pub(super) cover: Option<CoverKind>,
    pub(super) seed: u64,
    pub(super) time_limit: Duration,
    pub(super) max_proof_megabytes: u64,
}

pub(super) enum CubeMethod<'a> {
    Search(SearchFactory, Renamings),
    Proof(Box<CubeProver<'a>>),
}

/// How the work on one cube ended.
pub(super) enum CubeAttempt {
    Answered(CubeOutcome),
    /// Its budget was spent first.
    Stopped(PartialCount),
}

type Conqueror<'a> =
    Box<dyn FnMut(&OpenCube, ProofRoom, &Budget) -> Result<CubeAttempt, Error> + 'a>;

impl<'a> CubeMethod<'a> {
    /// It writes proofs if there is a `folder` for them.
    pub(super) fn new(
        (instance, question): (&'a Instance, Question),
        options: &Options,
        folder: Option<&'a CubeFolder>,
        start_search: SearchFactory,
    ) -> Result<Self, Error> {
        let Some(folder) = folder else {
            return Ok(Self::Search(start_search, Renamings::of(instance)));
        };
        let prover = CubeProver::new(instance, question, LratProver::of(options), folder);
        Ok(Self::Proof(prover.map_err(|error| file_error(&folder.formula(), error))?.into()))
    }

    /// What one thread calls for each of its cubes.
    pub(super) fn start(
        &'a self,
        (instance, question): (&'a Instance, Question),
        options: &'a Options,
    ) -> Conqueror<'a> {
        let backend = || options.chosen_backend().to_string();
        match self {
            Self::Proof(prover) => {
                Box::new(move |open, room, budget| match prover.conquer(open, room, budget) {
                    Ok(outcome) => Ok(CubeAttempt::Answered(outcome)),
                    Err(ProofError::Stopped) => Ok(CubeAttempt::Stopped(PartialCount::default())),
                    Err(ProofError::Faulty(cause)) => {
                        Err(Error::Crashed { backend: backend(), cause })
                    }
                    Err(ProofError::Io(cause)) => {
                        Err(Error::Storage(format!("a proof has failed: {cause}")))
                    }
                    Err(error) => Err(Error::unsuitable(error)),
                })
            }
            Self::Search(start_search, renamings) => {
                let mut search = start_search(options);
                let afresh: Conqueror<'a> = Box::new(move |open, _, budget| {
                    let answer = search(question, &open.cube.instance(instance), budget)?;
                    let is_labeled =
                        question.task != Task::Solve && question.meaning == Meaning::Labeled;
                    let times =
                        if is_labeled { open.cube.renaming_count(renamings) } else { 1u8.into() };
                    let count = &answer.count.0 * times;
                    let solutions =
                        answer.colorings.iter().map(|it| it.colors().to_vec()).collect();
                    match answer.unknown_reason() {
                        Some(UnknownReason::Stuck(_)) => Err(Error::Unsuitable(format!(
                            "cubes need an exact backend, which {} is not",
                            backend()
                        ))),
                        Some(_) if question.task == Task::Count => {
                            Ok(CubeAttempt::Stopped(PartialCount { count, solutions }))
                        }
                        Some(_) => Ok(CubeAttempt::Stopped(PartialCount::default())),
                        None => Ok(CubeAttempt::Answered(CubeOutcome::Finished {
                            count: count.to_string(),
                            solutions,
                            proof_bytes: 0,
                        })),
                    }
                });
                #[cfg(feature = "cadical")]
                if question.task == Task::Solve && *options.chosen_backend() == Backend::Cadical {
                    return by_assumptions(instance, options, renamings, afresh);
                }
                afresh
            }
        }
    }
}

/// Gives the cubes to one solver in turn. One that leaves colors interchangeable is solved `afresh`, since only
/// a formula of its own can break that symmetry.
#[cfg(feature = "cadical")]
fn by_assumptions<'a>(
    instance: &'a Instance,
    options: &'a Options,
    renamings: &'a Renamings,
    mut afresh: Conqueror<'a>,
) -> Conqueror<'a> {
    let mut solver = None;
    Box::new(move |open, room, budget| {
        let mut earlier_colors = instance.colors().filter_map(|color| renamings.predecessor(color));
        let load = || AssumingSolver::new(instance, options.cnf, options.seed);
        if earlier_colors.all(|it| open.cube.has_color(it))
            && let Some(solver) = solver.get_or_insert_with(load)
        {
            let Some(found) = solver.solve(&open.cube.0, budget) else {
                return Ok(CubeAttempt::Stopped(PartialCount::default()));
            };
            let solutions = Vec::from_iter(found);
            let count = solutions.len().to_string();
            return Ok(CubeAttempt::Answered(CubeOutcome::Finished {
                count,
                solutions,
                proof_bytes: 0,
            }));
        }
        afresh(open, room, budget)
    })
}
