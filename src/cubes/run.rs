//! One run with cubes: plans them or takes up an earlier plan, has them worked off, and adds them up.

use std::sync::Arc;
use std::time::Instant;

use tempfile::TempDir;
use trichrome_model::{Instance, PackedInstance};

use super::cube::ColorCube;
use super::estimate::CubeEstimate;
use super::folder::{CubeFolder, CubeQuestion};
use super::ledger::CubeLedger;
use super::local::LocalRun;
use super::look_ahead::LookAhead;
use super::method::{CubeMethod, CubeSettings, SearchFactory};
use super::proofs::write_shared_formula;
use super::slurm::{self, ShardedCubes};
use super::split::split;
use crate::budget::Budget;
use crate::chromatic::unknown_reason;
use crate::proof::prover::LratProver;
use crate::proof::room::DEFAULT_MAX_MEGABYTES;
use crate::question::{
    Answer, Backend, CubeEvent, CubeOptions, CubeProofs, Error, Options, Progress, Question, Task,
};

/// Answers `question` by the `cubes` of `instance`. Without proofs, `start_search` makes the search for them.
pub(crate) fn answer(
    (instance, question): (&Instance, Question),
    (options, cubes): (&Options, &CubeOptions),
    budget: &Budget,
    start_search: SearchFactory,
) -> Result<Answer, Error> {
    let (start, asked, threads) =
        (Instant::now(), (instance, question), options.threads.unwrap_or(1));
    check(question, options, cubes)?;
    let temporary =
        (cubes.has_proofs && cubes.folder.is_none()).then(|| TempDir::with_prefix("trichrome-"));
    let temporary = temporary.transpose().map_err(Error::storage)?;
    let folder =
        cubes.folder.clone().or(temporary.as_ref().map(|it| it.path().into())).map(CubeFolder);
    let _lock = folder.as_ref().map(CubeFolder::lock).transpose()?;
    let limit = options.limit.filter(|_| question.task == Task::Count);
    let first = first_cubes(asked, limit, cubes, folder.as_ref(), budget)?;
    let folder = folder.filter(|_| first.is_some());
    let first = first.unwrap_or_else(|| vec![ColorCube::default()]);
    let mut ledger = CubeLedger::new(instance, question, limit, &first);
    folder.iter().try_for_each(|folder| folder.read_records(&mut ledger))?;
    let watch =
        &|event| cubes.watcher.iter().zip([event]).for_each(|(watcher, event)| watcher.0(event));
    watch(CubeEvent::Started(ledger.progress()));

    let backend = match options.chosen_backend() {
        _ if cubes.has_proofs => LratProver::of(options).backend(),
        chosen
            if ledger.is_settled()
                || question.task == Task::Count
                || !options.is_free_to_choose(chosen) =>
        {
            chosen.clone()
        }
        _ => {
            let tenth = budget.time_left().map(|left| budget.for_time(left / 10));
            let estimate =
                CubeEstimate::of(instance, question, false, tenth.as_ref().unwrap_or(budget));
            estimate.map_or(Backend::Auto, |it| it.backend)
        }
    };
    log::info!("{} cubes are open, for {backend}", ledger.open.len());
    let options =
        &Options { cubes: None, threads: None, limit, ..options.clone() }.backend(backend);
    let settings = &CubeSettings {
        backend: options.chosen_backend().to_string(),
        cnf: options.cnf,
        cover: options.cover,
        seed: options.seed,
        time_limit: cubes.time_limit,
        max_proof_megabytes: options.max_proof_megabytes.unwrap_or(DEFAULT_MAX_MEGABYTES),
    };
    let result = match (&cubes.slurm, &folder, &options.worker_program) {
        _ if ledger.is_settled() || budget.is_spent() => Ok(()),
        (Some(slurm), Some(folder), Some(program)) => {
            let work = ShardedCubes {
                folder,
                ledger: &mut ledger,
                settings,
                program,
                threads,
                budget,
                watch,
            };
            work.run(slurm, &options.cancel.clone().unwrap_or_default())
        }
        (_, folder, _) => {
            let folder = folder.as_ref();
            folder
                .filter(|folder| !slurm::was_used(folder))
                .inspect(|folder| folder.remove_leftovers());
            let method = &CubeMethod::new(
                asked,
                options,
                folder.filter(|_| cubes.has_proofs),
                start_search,
            )?;
            let watch = &|progress| watch(CubeEvent::Advanced(progress));
            let open = ledger.open.values().cloned().collect();
            LocalRun { asked, options, settings, method, folder, threads, watch }.work_off(
                open,
                &mut ledger,
                budget,
            )
        }
    };
    let with_remedy = |cause| match &cubes.folder {
        Some(folder) if !ledger.finished.is_empty() => format!(
            "{cause}; the {} finished cubes stay in {}, and the same command resumes from there",
            ledger.finished.len(),
            folder.display()
        ),
        _ => cause,
    };
    result.map_err(|error| match error {
        Error::Unsuitable(cause) => Error::Unsuitable(with_remedy(cause)),
        Error::Storage(cause) => Error::Storage(with_remedy(cause)),
        error => error,
    })?;

    let answer =
        ledger.answer(settings.backend.clone(), Progress::Unfinished(unknown_reason(budget)));
    let proofs = folder.filter(|_| cubes.has_proofs && answer.progress == Progress::Exhausted).map(
        |folder| {
            ledger.finished.sort_unstable();
            let cubes = ledger
                .finished
                .drain(..)
                .map(|(id, cube)| (cube.0, folder.proof_files(&id)))
                .collect();
            Arc::new(CubeProofs { formula: folder.formula(), cubes, _temporary: temporary })
        },
    );
    Ok(Answer { time: start.elapsed(), cube_proofs: proofs, ..answer })
}

fn check(question: Question, options: &Options, cubes: &CubeOptions) -> Result<(), Error> {
    let is_on_slurm = cubes.slurm.is_some();
    Err(Error::unsuitable(match options.chosen_backend() {
        _ if cubes.has_proofs && question.task == Task::Count => "a count has no proofs",
        _ if is_on_slurm && cubes.folder.is_none() => {
            "cubes on Slurm need an `out` folder that the nodes share"
        }
        _ if is_on_slurm && options.worker_program.is_none() => {
            "cubes on Slurm need a worker program"
        }
        Backend::Custom(_) if is_on_slurm => "a custom backend cannot go to Slurm",
        Backend::Greedy => "cubes need an exact backend, which greedy is not",
        _ => return Ok(()),
    }))
}

/// The cubes of an earlier run in `folder`, or else new ones, for which the folder is then prepared. There are
/// none if `budget` is spent before those are all made.
fn first_cubes(
    (instance, question): (&Instance, Question),
    limit: Option<u64>,
    cubes: &CubeOptions,
    folder: Option<&CubeFolder>,
    budget: &Budget,
) -> Result<Option<Vec<ColorCube>>, Error> {
    let look_ahead = &mut LookAhead::new(instance, question.need())?;
    let mut make = || {
        Some(split(look_ahead, &ColorCube::default(), cubes.count, budget))
            .filter(|_| !budget.is_spent())
    };
    let Some(folder) = folder else { return Ok(make()) };
    let asked = CubeQuestion {
        question,
        limit,
        proofs: cubes.has_proofs,
        instance: PackedInstance::new(instance, &mut None),
    };
    if let Some(earlier) = folder.earlier_cubes(&asked, instance, cubes.is_scratch)? {
        return Ok(Some(earlier));
    }
    let Some(first) = make() else { return Ok(None) };
    folder.start(asked, &first, || match cubes.has_proofs {
        true => write_shared_formula(&folder.formula(), instance).map_err(Error::unsuitable),
        false => Ok(()),
    })?;
    Ok(Some(first))
}
