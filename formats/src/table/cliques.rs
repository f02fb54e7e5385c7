//! Groups of vertices in which every pair conflicts, such as the exams of one student.

use indexmap::IndexMap;

use crate::builder::Builder;
use crate::conflict_group::ConflictGroup;
use crate::error::{InputError, quote};

/// The most pairs that the groups may form. A short file can ask for far more than it could list.
const MAX_PAIRS: usize = 100_000_000;

/// Adds an edge for every pair within each group, which weighs as much as the groups that have it.
pub(crate) fn add(mut groups: Vec<ConflictGroup>, builder: &mut Builder) -> Result<(), InputError> {
    for group in &mut groups {
        group.members.sort_unstable();
        group.members.dedup();
    }
    let mut distinct = IndexMap::<_, (&ConflictGroup, u32)>::new();
    groups.iter().for_each(|group| distinct.entry(&group.members).or_insert((group, 0)).1 += 1);
    let mut pairs = 0usize;
    for (ConflictGroup { line, owner, members }, _) in distinct.values() {
        let size = members.len();
        pairs = pairs.saturating_add(size.saturating_mul(size.saturating_sub(1)) / 2);
        if pairs > MAX_PAIRS {
            let whose = owner
                .as_ref()
                .map_or("names of this row".into(), |it| format!("exams of {}", quote(it)));
            let cause = format!(
                "with the {size} {whose}, the groups form more than the limit of {MAX_PAIRS} pairs"
            );
            return Err(builder.error_at(*line, cause));
        }
    }
    for (members, (_, count)) in distinct {
        for (at, &u) in members.iter().enumerate() {
            members[..at].iter().try_for_each(|&v| builder.edge(v, u))?;
            builder.weigh(at, count.into())?;
        }
    }
    builder.groups = Some(groups);
    Ok(())
}
