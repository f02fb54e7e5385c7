//! Claims of different runs that cannot both be true.

use itertools::Itertools;
use num_bigint::BigUint;

use super::row::{Measurement, ResultRow};
use crate::question::Status;

/// The number of solutions that a run has found.
fn found(result: &Measurement) -> BigUint {
    result.count.as_ref().and_then(|count| count.parse().ok()).unwrap_or_default()
}

/// Whether `evidence` shows `claim` to be wrong, where both are about one instance.
fn refutes(evidence: &Measurement, claim: &Measurement) -> bool {
    if let Some(lower) = claim.lower {
        return evidence
            .upper
            .is_some_and(|upper| upper < lower || claim.status == Status::Uncolorable);
    }
    let is_whole =
        [Status::Uncolorable, Status::None, Status::Unique, Status::Exact].contains(&claim.status);
    let shows_all = || found(claim) == claim.solutions.len().into();
    let is_unlisted = |solution| !claim.solutions.contains(solution);
    is_whole
        && (found(evidence) > found(claim)
            || (shows_all() && evidence.solutions.iter().any(is_unlisted)))
}

/// Returns for each k a run whose claim is refuted, and the run that refutes it. The `rows` are all
/// about one graph with its lists, and a coloring with k colors also refutes "uncolorable" with more.
pub(super) fn disputes<'a>(rows: &[&'a ResultRow]) -> Vec<[&'a ResultRow; 2]> {
    let claims = rows.iter().copied().unique_by(|row| {
        let result = &row.result;
        (row.colors, result.status, &result.count, result.lower, result.upper, &result.solutions)
    });
    let claims = claims.collect_vec();
    let conflict = |&(wrong, by): &(&&ResultRow, &&ResultRow)| match wrong.colors == by.colors {
        true => refutes(&by.result, &wrong.result),
        false => {
            by.colors < wrong.colors
                && wrong.result.solutions.is_empty()
                && refutes(&by.result, &wrong.result)
        }
    };
    let pairs = claims.iter().cartesian_product(&claims).filter(conflict);
    let pairs = pairs
        .map(|(&wrong, &by)| [wrong, by])
        .sorted_by_cached_key(|[wrong, by]| wrong.colors - by.colors);
    pairs.unique_by(|[wrong, _]| wrong.colors).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::campaign::row::RunOutcome;
    use crate::campaign::settings::CompareTask;

    fn claim(status: Status, count: u64, solutions: &str) -> Measurement {
        let (count, solutions) =
            (Some(count.to_string()), solutions.chars().map(String::from).collect());
        Measurement {
            status,
            count,
            solutions,
            ..Measurement::empty(CompareTask::Count, RunOutcome::Solved, None)
        }
    }

    #[test]
    fn only_a_finished_search_can_be_refuted() {
        let (unique, partial) = (claim(Status::Unique, 1, "a"), claim(Status::Unknown, 1, "b"));
        assert!(
            refutes(&partial, &unique) && !refutes(&unique, &partial) && !refutes(&unique, &unique)
        );
        assert!(refutes(&claim(Status::Colorable, 1, "a"), &claim(Status::Uncolorable, 0, "")));
        assert!(!refutes(&claim(Status::Colorable, 1, "a"), &claim(Status::Colorable, 1, "b")));
        let exact = claim(Status::Exact, 9, "ab");
        assert!(refutes(&claim(Status::AtLeast, 10, "cd"), &exact));
        assert!(!refutes(&claim(Status::AtLeast, 9, "cd"), &exact));
    }

    #[test]
    fn a_coloring_refutes_a_higher_lower_bound() {
        let bounds = |lower, upper| Measurement {
            lower: Some(lower),
            upper: Some(upper),
            ..Measurement::empty(CompareTask::Chromatic, RunOutcome::Timeout, None)
        };
        assert!(refutes(&bounds(3, 4), &bounds(5, 6)) && !refutes(&bounds(3, 5), &bounds(5, 6)));
    }
}
