//! Checks a whole certificate.
//!
//! Solutions go through the coloring checker. A claim that there are no others rests on a formula:
//! [`clauses`](crate::clauses) shows that any other solution would satisfy each of its clauses, and
//! [`lrat`](crate::lrat) that nothing satisfies them all, at once or in each of some [`cubes`]. A lower
//! [`bound`] rests on such a formula for a subgraph, or on evidence of its own.

use std::path::Path;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use foldhash::HashSet;
use itertools::Itertools;
use trichrome_model::names::Names;
use trichrome_model::{Coloring, Conflict, Constraint, Instance, Restrictions, Vertex};

use crate::clauses::{ClauseScope, Justifier};
use crate::interchangeable::InterchangeableColors;
use crate::lrat::StoredFormula;
use crate::manifest::{CertificateData, CertifiedClaim, FORMULA, PROOF, cube_files};
use crate::numbers::NumberReader;
use crate::stop::StopSignal;
use crate::witness::{StoredBound, Witness};
use crate::{bound, cubes};

/// Why a certificate was not found to hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum VerifyError {
    /// Its manifest is missing or damaged, or has a later version of the format.
    #[error("{0}")]
    Unreadable(String),
    /// It is not about the problem that was given.
    #[error("{0}")]
    OtherProblem(String),
    /// Its evidence does not show its claim.
    #[error("{0}")]
    Rejected(String),
    /// The timeout passed or the check was canceled, so nothing is known.
    #[error("{0}")]
    Stopped(String),
}

/// Checks the certificate whose manifest has `data`, and whose other files are in `folder`. Cubes are
/// shared among so many `threads`. A long check calls `should_stop` now and then. Returns how many bytes
/// of the proof were needed, if the claim rests on a single one.
pub fn check(
    data: &CertificateData,
    folder: &Path,
    threads: usize,
    should_stop: &(dyn Fn() -> bool + Sync),
) -> Result<Option<u64>, VerifyError> {
    let stop = &StopSignal::new(should_stop);
    let Some(instance) = &check_manifest(data, folder, stop).map_err(stop.to_error())? else {
        return Ok(None);
    };
    let read = || {
        instance.graph().check_listable().map_err(|error| error.to_string())?;
        let justifier = Justifier::new(data, instance, stop)?;
        let (mut formula, file) =
            (justifier.empty_formula(), NumberReader::open(folder, FORMULA, stop)?);
        let scope =
            if data.cubes.is_some() { ClauseScope::BeforeCubes } else { ClauseScope::Whole };
        justifier.read_into(&mut formula, file, scope).map(|()| (justifier, formula))
    };
    let (justifier, formula) = &read().map_err(stop.to_error())?;
    let Some(cubes) = &data.cubes else {
        return replay(formula, folder, PROOF, stop).map(Some).map_err(stop.to_error());
    };
    let name = |vertex: Vertex| match &data.bound {
        Some(StoredBound { witness: Witness::Subgraph(numbers), .. }) => {
            Vertex::new(numbers[vertex.index()] - 1)
        }
        _ => vertex,
    };
    let name = |vertex| format!("vertex {}", data.instance.names.vertex(name(vertex)));
    cubes::check_cover(instance, cubes, justifier.renamable(), &name, stop)
        .map_err(stop.to_error())?;
    for_each_on_threads(cubes.len(), threads, should_stop, |index, stop| {
        let (mut formula, [clauses, proof]) = (formula.clone(), cube_files(index));
        let file = NumberReader::open(folder, &clauses, stop)?;
        justifier.read_into(&mut formula, file, ClauseScope::Cube(&cubes[index]))?;
        replay(&formula, folder, &proof, stop).map(drop)
    })
    .map(|()| None)
}

fn replay(
    formula: &StoredFormula,
    folder: &Path,
    name: &str,
    stop: &StopSignal<'_>,
) -> Result<u64, String> {
    formula
        .replay(name, NumberReader::open(folder, name, stop)?, stop)
        .map_err(|fault| fault.to_string())
}

/// Runs `check` on each index below `count`, and returns the error of the first that fails.
fn for_each_on_threads(
    count: usize,
    threads: usize,
    should_stop: &(dyn Fn() -> bool + Sync),
    check: impl Fn(usize, &StopSignal<'_>) -> Result<(), String> + Sync,
) -> Result<(), VerifyError> {
    let (next, errors) = (AtomicUsize::new(0), Mutex::new(Vec::new()));
    let work = || {
        let stop = &StopSignal::new(should_stop);
        for index in std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed))
            .take_while(|&it| it < count)
        {
            if let Err(error) =
                stop.allow(usize::MAX).map_err(String::from).and_then(|()| check(index, stop))
            {
                next.fetch_max(count, Ordering::Relaxed);
                errors.lock().expect("no check panics").push((index, stop.to_error()(error)));
            }
        }
    };
    thread::scope(|scope| {
        (0..threads.clamp(1, count.max(1))).for_each(|_| drop(scope.spawn(work)))
    });
    let first =
        errors.into_inner().expect("no check panics").into_iter().min_by_key(|(index, _)| *index);
    first.map_or(Ok(()), |(_, error)| Err(error))
}

impl StopSignal<'_> {
    /// Turns the cause of a check's failure into its error.
    fn to_error(&self) -> impl Fn(String) -> VerifyError {
        |cause| {
            if self.has_fired() {
                VerifyError::Stopped(cause)
            } else {
                VerifyError::Rejected(cause)
            }
        }
    }
}

/// Checks all that the manifest holds, and any tree. If the claim also rests on a proof, returns the
/// instance that the formula must be about.
fn check_manifest(
    data: &CertificateData,
    folder: &Path,
    stop: &StopSignal<'_>,
) -> Result<Option<Instance>, String> {
    let instance = data.instance.instance().map_err(|error| error.to_string())?;
    check_solutions(data, &instance)?;
    if let Some(bound) = &data.bound {
        bound::check(data, &instance, bound, folder, stop)
    } else if matches!(data.claim, CertifiedClaim::Optimal | CertifiedClaim::Bounded) {
        Err(format!("the claim \"{}\" needs a lower bound", data.claim))
    } else if data.solutions.is_empty() && !data.pins.is_empty() {
        // A graph that has no coloring at all has none with givens or constraints, so pins may stand
        // in for them.
        Ok(Some(instance.with_colors_alike()))
    } else {
        Ok(data.claim.needs_proof().then_some(instance))
    }
}

fn check_solutions(data: &CertificateData, instance: &Instance) -> Result<(), String> {
    let (claim, wanted, shown) = (data.claim, data.claim.solution_counts(), data.solutions.len());
    if !wanted.contains(&shown) {
        let wanted = wanted.iter().join(" or ");
        return Err(format!(
            "the number of solutions for the claim \"{claim}\" is {wanted}, but it has {shown}"
        ));
    }
    // An equitable coloring with the fewest colors balances just so many classes.
    let instance = &match (claim, data.upper()) {
        (CertifiedClaim::Optimal | CertifiedClaim::Bounded, Some(upper)) => {
            instance.with_fewer_colors(upper.min(instance.color_count()))
        }
        _ => instance.clone(),
    };
    for (colors, number) in data.solutions.iter().zip(1..) {
        Coloring::check(instance, colors.clone()).map_err(|invalid| {
            let conflict = in_words(invalid.conflicts()[0], &data.instance.names);
            format!("solution {number} is invalid: {conflict}")
        })?;
    }
    if let [first, second] = &data.solutions[..]
        && (first == second
            || data.up_to_renaming
                && InterchangeableColors::of(instance).are_renamings(first, second))
    {
        return Err("its two solutions are the same".into());
    }
    Ok(())
}

fn in_words(conflict: Conflict, names: &Names) -> String {
    let (vertex, color) = (|it| names.vertex(it), |it| names.color(it));
    match conflict {
        Conflict::Uncolored(v) => format!("vertex {} has none of the colors available", vertex(v)),
        Conflict::NotAllowed(v, own) => {
            format!("vertex {} may not take color {}", vertex(v), color(own))
        }
        Conflict::SameColor(u, v, own) => {
            format!(
                "the adjacent vertices {} and {} share color {}",
                vertex(u),
                vertex(v),
                color(own)
            )
        }
        other => other.to_string(),
    }
}

/// Names the first part in which two instances differ, in the plural.
pub fn difference(a: &Instance, b: &Instance) -> Option<&'static str> {
    let Restrictions { graph, color_count, lists, constraints, limits } = a.restrictions();
    // Graphs with the same houses are the same, and need no lists to show that.
    let have_same_houses = [a, b].iter().all(|it| it.graph().memberships().is_some())
        && graph.houses().iter().eq(b.graph().houses().iter())
        && graph.loops() == b.graph().loops();
    let have_same_edges = || {
        graph.edge_count() == b.graph().edge_count()
            && graph.check_listable().is_ok()
            && graph.edges().eq(b.graph().edges())
    };
    let parts = [
        ("numbers of vertices", graph.vertex_count() == b.graph().vertex_count()),
        ("numbers of colors", color_count == b.color_count()),
        ("edges", have_same_houses || have_same_edges()),
        ("givens", lists.iter().eq(b.lists().iter())),
        ("rules or constraints", are_same(constraints, b.constraints())),
        ("limits on classes", limits == b.limits()),
    ];
    parts.into_iter().find(|(_, same)| !same).map(|(part, _)| part)
}

/// Whether two lists hold the same constraints, in whatever order.
fn are_same(a: &[Constraint], b: &[Constraint]) -> bool {
    HashSet::from_iter(a) == HashSet::from_iter(b)
}
