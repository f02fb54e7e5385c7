//! Makes a set minimal for a property that its supersets share, by deleting runs of its members.
//!
//! A run doubles after a success and halves after a failure. So a few needed members among many
//! cost a logarithm of trials each, and a set that is nearly minimal about one trial for each member.

use std::collections::HashSet;
use std::hash::Hash;

use super::probe::ExplainStop;

/// Whether the property still holds once some members are deleted.
pub(super) enum Deletion<Member> {
    /// It holds for these members, in ascending order: those that were tried, or fewer.
    Holds(Vec<Member>),
    /// It fails, and the evidence shows that each of these members is needed.
    Fails(Vec<Member>),
}

impl<Member> Deletion<Member> {
    /// A failure shown by a coloring that only the dropped members in `broken` would rule out. If
    /// there is just one of them, that member is needed.
    pub(super) fn fails_without(broken: impl Iterator<Item = Member>) -> Self {
        let mut broken: Vec<_> = broken.take(2).collect();
        if broken.len() > 1 {
            broken.clear();
        }
        Self::Fails(broken)
    }
}

/// Shrinks `set`, for which the property holds, until it is minimal or a trial stops. `untested` are
/// its members that are not known to be needed, and the last are tried first. `try_without` gets the
/// members to keep and those to drop.
pub(super) fn minimize<Member: Copy + Ord + Hash>(
    set: &mut Vec<Member>,
    mut untested: Vec<Member>,
    mut try_without: impl FnMut(Vec<Member>, &[Member]) -> Result<Deletion<Member>, ExplainStop>,
) -> Result<(), ExplainStop> {
    let mut run = untested.len() / 2;
    while !untested.is_empty() {
        run = run.clamp(1, untested.len());
        let dropped = &untested[untested.len() - run..];
        let mut kept = set.clone();
        remove(&mut kept, dropped);
        match try_without(kept, dropped)? {
            Deletion::Holds(kept) => {
                untested.retain(|member| kept.binary_search(member).is_ok());
                *set = kept;
                run *= 2;
            }
            Deletion::Fails(needed) => {
                if run == 1 {
                    untested.pop();
                }
                remove(&mut untested, &needed);
                run /= 2;
            }
        }
    }
    Ok(())
}

pub(super) fn remove<Member: Eq + Hash>(members: &mut Vec<Member>, unwanted: &[Member]) {
    let unwanted: HashSet<_> = unwanted.iter().collect();
    members.retain(|member| !unwanted.contains(member));
}
