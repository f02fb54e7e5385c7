//! Which engine stands behind each backend's name, and behind each stage of `auto`.

use trichrome_encodings::cover::CoverKind;

use super::auto::Stage;
use crate::backend::{CnfChoices, CoverSolver, Engine, SatSolver, split_command};
use crate::budget::WorkLimit;
use crate::bulk::Vector;
use crate::question::{Backend, Error, Options, Task};

/// A search that can be started, and the name under which it answers.
pub(super) enum Searcher {
    Engine(Backend, Engine),
    Vector(Vector),
}

impl Searcher {
    /// The search of a backend that the user named, or that a setting for one reduction implies.
    pub(super) fn named(backend: &Backend, options: &Options) -> Result<Self, Error> {
        let backend = match backend {
            Backend::Vector => {
                return Ok(Self::Vector(Vector(options.kernel(), WorkLimit::Unlimited)));
            }
            Backend::Auto if options.cnf != CnfChoices::default() => &Backend::FASTEST_SAT,
            Backend::Auto if options.cover.is_some() => &Backend::Dlx,
            _ => backend,
        };
        Ok(Self::Engine(backend.clone(), engine(backend, options)?))
    }

    /// The search of a `stage` of `auto`, unless that is the portfolio.
    pub(super) fn of_stage(
        stage: Stage,
        task: Task,
        options: &Options,
    ) -> Result<Option<Self>, Error> {
        // A counting engine is not stopped once it has a solution, since the next would start over.
        let brief =
            if task == Task::Count { WorkLimit::BriefUntilSolved } else { WorkLimit::Brief };
        Ok(Some(match stage {
            Stage::BriefVector => Self::Vector(Vector(options.kernel(), brief)),
            Stage::BriefNative => Self::Engine(Backend::Native, Engine::Native(brief)),
            Stage::Portfolio => return Ok(None),
            Stage::IndependentSets => Self::Engine(
                Backend::Xcc,
                Engine::Cover(CoverSolver::Xcc(options.kernel()), CoverKind::IndependentSets),
            ),
            Stage::Sat => Self::named(&Backend::FASTEST_SAT, options)?,
            Stage::Native => Self::named(&Backend::Native, options)?,
        }))
    }

    pub(super) fn backend(&self) -> &Backend {
        match self {
            Self::Engine(backend, _) => backend,
            Self::Vector(_) => &Backend::Vector,
        }
    }
}

/// Returns the engine of a backend. The vector engine is started elsewhere, and counts here as
/// native search.
pub(super) fn engine(backend: &Backend, options: &Options) -> Result<Engine, Error> {
    let sat = |solver| Engine::Sat(solver, options.cnf);
    Ok(match backend {
        Backend::Auto | Backend::Native | Backend::Vector => Engine::Native(WorkLimit::Unlimited),
        Backend::Greedy => Engine::Greedy { seed: options.seed },
        Backend::Custom(solver) => Engine::Custom(solver.clone()),
        Backend::Sat => sat(SatSolver::Varisat),
        Backend::Dlx => Engine::Cover(CoverSolver::Dlx, options.cover.unwrap_or_default()),
        Backend::Xcc => {
            Engine::Cover(CoverSolver::Xcc(options.kernel()), options.cover.unwrap_or_default())
        }
        #[cfg(feature = "cadical")]
        Backend::Cadical => sat(SatSolver::Cadical { seed: options.seed }),
        #[cfg(not(feature = "cadical"))]
        Backend::Cadical => {
            let cause =
                "this build has no CaDiCaL: use exec:cadical, or the Cargo feature `cadical`";
            return Err(Error::Unsuitable(cause.into()));
        }
        Backend::Exec(command) => {
            sat(SatSolver::External(split_command(command).map_err(Error::Unsuitable)?))
        }
    })
}

/// Rejects settings that would fail on every instance. Returns warnings about settings that no
/// backend uses.
pub(crate) fn check_backends(options: &Options) -> Result<Vec<&'static str>, Error> {
    let (mut uses_cnf, mut uses_cover) = (false, false);
    let chose_cnf = options.cnf != CnfChoices::default();
    for backend in options.compared_backends() {
        let engine = engine(&backend, options)?;
        if let Engine::Sat(SatSolver::External(words), _) = &engine
            && which::which(&words[0]).is_err()
        {
            let cause = format!("the solver {} is not found, or cannot be run", words[0]);
            return Err(Error::Unsuitable(cause));
        }
        uses_cnf |= backend == Backend::Auto || matches!(engine, Engine::Sat(..));
        uses_cover |=
            matches!(engine, Engine::Cover(..)) || (backend == Backend::Auto && !chose_cnf);
    }
    let cnf = (chose_cnf && !uses_cnf)
        .then_some("the flags of the CNF have no effect without a SAT backend");
    let cover = (options.cover.is_some() && !uses_cover)
        .then_some("`cover` has no effect without dlx or xcc");
    Ok(cnf.into_iter().chain(cover).collect())
}

impl Backend {
    /// Whether its search tells its steps. `auto` uses native search when they are wanted.
    pub(crate) fn tells_steps(&self) -> bool {
        matches!(self, Self::Auto | Self::Native | Self::Greedy)
    }
}
