//! The questions that can be asked of an instance, each written once for all backends.

mod auto;
pub(crate) mod check;
pub(crate) mod cover;
mod crosscheck;
mod engines;
pub(crate) mod explain;
pub(crate) mod export;
pub(crate) mod generate;
mod many;
mod polynomial;
mod runner;
mod shrink;
mod trace;

use trichrome_model::{EdgeWeights, Instance};

pub use crate::chromatic::Chromatic;
pub use crate::clashes::Clashes;
pub use crate::counting::polynomial::Polynomial;
pub use crate::question::{
    Answer, Backend, Count, CubeOptions, Error, Meaning, Options, Status, Task,
};
pub use crosscheck::{Crosscheck, Run};
pub use many::{GridAnswer, answer_all, answer_grids};
pub use polynomial::polynomial;

pub(crate) use crate::backend::{CnfChoices, Reason, Step};
pub(crate) use crate::chromatic::TinySolver;
pub(crate) use crate::kernel::Kernel;
pub(crate) use crate::question::{Evidence, Technique};
pub(crate) use crate::question::{Obstacle, Question, UnknownReason, obstacles};
pub(crate) use crosscheck::{Crosschecker, Dispute};
pub(crate) use engines::check_backends;
pub(crate) use explain::diagnosis::{CoreKind, Diagnosis, Repair, RuleSet, VertexSet};
pub(crate) use explain::open::PossibleColors;
pub(crate) use explain::probe::ExplainStop;
pub(crate) use explain::requirement::Requirement;
pub(crate) use explain::unmet::{UnmetRule, unmet_rules};
pub(crate) use explain::{Explanation, classify, diagnose};
pub(crate) use runner::{Observer, Runner, minimize, search_for_cubes};
pub(crate) use trace::trace;

/// Is there a coloring? The status is `Colorable`, `Uncolorable` or `Unknown`.
///
/// ```
/// use trichrome::{Options, Problem, Status};
///
/// let puzzle = Problem::parse(".....3..1.2....4")?.instance()?;
/// let answer = trichrome::solve(&puzzle, &Options::new())?;
/// assert_eq!(answer.status(), Status::Colorable);
/// let first_row = &answer.coloring().unwrap().colors()[..4];
/// assert!(first_row.iter().map(|color| color.number()).eq([4, 1, 3, 2]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(instance: &Instance, options: &Options) -> Result<Answer, Error> {
    Runner::with_cubes(options).ask(Task::Solve, instance)
}

/// How many colorings are there? The status is `Exact` or `AtLeast`.
///
/// ```
/// use trichrome::{Graph, Instance, Meaning, Options};
///
/// let path = Instance::new(Graph::new(3, [(0, 1), (1, 2)])?, 3)?;
/// assert_eq!(trichrome::count(&path, &Options::new())?.count(), &12);
/// let up_to_renaming = Options::new().meaning(Meaning::UpToRenaming);
/// assert_eq!(trichrome::count(&path, &up_to_renaming)?.count(), &2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn count(instance: &Instance, options: &Options) -> Result<Answer, Error> {
    Runner::with_cubes(options).ask(Task::Count, instance)
}

/// Is there exactly one coloring? The status is `Unique`, `Multiple`, `None` or `Unknown`.
///
/// ```
/// use trichrome::{Backend, Options, Problem, Status};
///
/// let puzzle = Problem::parse(".....3..1.2.....")?.instance()?;
/// let answer = trichrome::unique(&puzzle, &Options::new().backend(Backend::Sat))?;
/// assert_eq!(answer.status(), Status::Multiple);
/// assert_ne!(answer.coloring(), answer.other());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn unique(instance: &Instance, options: &Options) -> Result<Answer, Error> {
    Runner::with_cubes(options).ask(Task::Unique, instance)
}

/// How few of the instance's colors suffice? The status is `Optimal`, `Bounded` or `Uncolorable`.
///
/// With givens or lists, it is the least k for which the first k colors do. Where the classes must be
/// equitable, it is the least k for which k classes can be.
///
/// ```
/// use trichrome::{Graph, Instance, Options, Status};
///
/// let pentagon = Graph::new(5, [(0, 1), (1, 2), (2, 3), (3, 4), (4, 0)])?;
/// let found = trichrome::chromatic(&Instance::new(pentagon, 5)?, &Options::new())?;
/// assert_eq!(found.status(), Status::Optimal);
/// assert_eq!((found.lower(), found.upper()), (3, Some(3)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn chromatic(instance: &Instance, options: &Options) -> Result<Chromatic, Error> {
    minimize(instance, options, &options.budget(), &mut |_| {})
}

/// As [`chromatic`], and shows `watch` the bounds whenever they have moved, on the calling thread.
/// It sees the last ones too.
///
/// ```
/// use trichrome::generate::GraphFamily;
/// use trichrome::{Instance, Options};
///
/// let queens = trichrome::generate_graph(&GraphFamily::Queen { rows: 6, columns: 6 })?;
/// let mut seen = Vec::new();
/// let watch = |bounds: &trichrome::Chromatic| seen.push((bounds.lower(), bounds.upper()));
/// trichrome::chromatic_with_progress(&Instance::new(queens, 36)?, &Options::new(), watch)?;
/// assert_eq!(seen.last(), Some(&(7, Some(7))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn chromatic_with_progress(
    instance: &Instance,
    options: &Options,
    mut watch: impl FnMut(&Chromatic),
) -> Result<Chromatic, Error> {
    let mut last = None;
    let mut watch_moves = |bounds: &Chromatic| {
        let now = Some((bounds.lower(), bounds.upper()));
        if std::mem::replace(&mut last, now) != now {
            watch(bounds);
        }
    };
    minimize(instance, options, &options.budget(), &mut watch_moves).inspect(watch_moves)
}

/// A good coloring, quickly: the better of first fit and DSATUR, improved by a fixed amount of
/// search. The same instance and seed always give the same result, whose status is as for
/// [`chromatic`]. Of `options`, only the seed, the timeout and the cancel switch apply.
///
/// ```
/// use trichrome::generate::GraphFamily;
/// use trichrome::{Instance, Lists, Options};
///
/// let queens = trichrome::generate_graph(&GraphFamily::Queen { rows: 7, columns: 7 })?;
/// let instance = Instance::without_color_limit(queens, Lists::new())?;
/// assert_eq!(trichrome::color(&instance, &Options::new())?.upper(), Some(7));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn color(instance: &Instance, options: &Options) -> Result<Chromatic, Error> {
    let Options { seed, timeout, ref cancel, .. } = *options;
    chromatic(
        instance,
        &Options { seed, timeout, cancel: cancel.clone(), is_quick: true, ..Options::new() },
    )
}

/// Which coloring has the fewest clashes, or the lightest if the edges have `weights`? Givens, lists,
/// constraints and limits on classes still hold. The status is `Optimal`, `Bounded`, or `Uncolorable` if
/// those alone leave no coloring.
///
/// A proof of the optimum is often out of reach, so set a timeout.
///
/// ```
/// use trichrome::{Graph, Instance, Options, Status};
///
/// let pentagon = Graph::new(5, [(0, 1), (1, 2), (2, 3), (3, 4), (4, 0)])?;
/// let found = trichrome::clashes(&Instance::new(pentagon, 2)?, None, &Options::new())?;
/// assert_eq!((found.status(), found.upper()), (Status::Optimal, Some(1.0)));
/// assert_eq!(found.pairs().len(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn clashes(
    instance: &Instance,
    weights: Option<&EdgeWeights>,
    options: &Options,
) -> Result<Clashes, Error> {
    let mut runner = Runner::new(&Options { threads: None, ..options.clone() });
    crate::clashes::search(instance, weights, options, &mut |it, budget| runner.solve(it, budget))
}

/// Puts `task` to each of [`Options::backends`], by default native search, varisat and dlx-rs, and
/// compares their answers. A backend's crash is part of the result, not an error. A lone backend is
/// refused as [`Error::Unsuitable`], since it could only agree with itself.
///
/// ```
/// use trichrome::{Options, Problem, Task};
///
/// let empty = Problem::parse("................")?.instance()?;
/// let verdict = trichrome::crosscheck(&empty, Task::Count, &Options::new())?;
/// assert!(verdict.agree());
/// assert_eq!(verdict.runs().len(), 3);
/// assert_eq!(verdict.answer().count(), &288);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn crosscheck(instance: &Instance, task: Task, options: &Options) -> Result<Crosscheck, Error> {
    if let [lone] = &options.compared_backends()[..] {
        let cause = format!("a crosscheck needs a backend beside {lone}; see Options::backends");
        return Err(Error::Unsuitable(cause));
    }
    Crosschecker::new(options).ask(options.question(task, instance), instance, false)
}
