//! Checks a whole certificate.
//!
//! Solutions go through the coloring checker. A claim that there are no others rests on a formula:
//! [`clauses`] shows that any other solution would satisfy each of its clauses, and [`lrat`] that
//! nothing satisfies them all. A lower [`bound`] rests on such a formula for a subgraph, on a tower or
//! on weights.

use std::path::Path;

use foldhash::HashSet;
use itertools::Itertools;
use trichrome_model::{Coloring, Constraint, Instance, Restrictions};

use crate::interchangeable::InterchangeableColors;
use crate::manifest::{CertificateData, CertifiedClaim, FORMULA, PROOF};
use crate::numbers::NumberLines;
use crate::stop::StopSignal;
use crate::{bound, clauses, lrat};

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

/// Checks the certificate whose manifest has `data`, and whose other files are in `folder`. A long
/// check calls `should_stop` now and then. Returns how many bytes of the proof were needed, if the
/// claim rests on one.
pub fn check(
    data: &CertificateData,
    folder: &Path,
    should_stop: &dyn Fn() -> bool,
) -> Result<Option<u64>, VerifyError> {
    let stop = &StopSignal::new(should_stop);
    let replay = |instance: Instance| {
        instance.graph().check_listable().map_err(|error| error.to_string())?;
        let formula = NumberLines::open(folder, FORMULA, stop)?;
        let formula = clauses::Justifier::new(data, &instance, stop)?.read_formula(formula)?;
        lrat::replay(formula, NumberLines::open(folder, PROOF, stop)?)
    };
    let result = check_manifest(data, stop).and_then(|rest| rest.map(replay).transpose());
    result.map_err(if stop.has_fired() { VerifyError::Stopped } else { VerifyError::Rejected })
}

/// Checks all that the manifest holds. If the claim also rests on a proof, returns the instance that
/// the formula must be about.
fn check_manifest(
    data: &CertificateData,
    stop: &StopSignal<'_>,
) -> Result<Option<Instance>, String> {
    let instance = data.instance.instance().map_err(|error| error.to_string())?;
    check_solutions(data, &instance)?;
    if let Some(bound) = &data.bound {
        bound::check(data, &instance, bound, stop)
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
        Coloring::check(instance, colors.clone())
            .map_err(|invalid| format!("solution {number} is invalid: {invalid}"))?;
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
