//! What `auto` tries, and in which order.
//!
//! Native search answers most instances before a SAT solver has loaded them, but it does not learn
//! from dead ends. So `auto` gives it a short run, limited by work so that a run repeats exactly,
//! and hands what is left to a reduction, or to the portfolio of `chromatic`.

use trichrome_encodings::{Preserves, Renamings};
use trichrome_model::Instance;
use trichrome_model::sudoku::classic::Candidates;

use crate::chromatic::affords_lists;
use crate::question::{FEW_SOLUTIONS, Question, Task};

/// Up to this size, the independent-set cover is soon built or found not to apply.
const SMALL_GRAPH: usize = 200;

/// From this side on, a puzzle may be easier to fill by swaps than by a SAT solver.
const LARGE_PUZZLE: usize = 25;

/// Native search takes about a tenth of a second for so many vertices.
const MANY_ISOLATED: usize = 500_000;

/// One way to answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stage {
    BriefVector,
    BriefNative,
    Portfolio,
    IndependentSets,
    Sat,
    Native,
}

/// The stages in order, each with what the log says of it. A stage is tried if it suits the instance,
/// and those before it gave up or declined.
pub(super) const STAGES: [(Stage, &str); 6] = [
    (Stage::BriefVector, "the vector engine, since this is a classic puzzle"),
    (Stage::BriefNative, "a brief native search, which settles most instances"),
    (Stage::Portfolio, "the portfolio, since this is a hard graph"),
    (Stage::IndependentSets, "a cover by independent sets, since a clique needs every color"),
    (Stage::Sat, "a SAT solver, which learns from dead ends"),
    (Stage::Native, "native search to the end, since no reduction fits"),
];

impl Stage {
    /// Whether it always ends soon. A count stays with the first search that finds a solution.
    pub(super) fn is_brief(self, task: Task) -> bool {
        self == Self::BriefVector || (self == Self::BriefNative && task != Task::Count)
    }

    /// Whether it is worth trying on `instance`. A count stops at `limit`.
    pub(super) fn suits(self, question: Question, instance: &Instance, limit: Option<u64>) -> bool {
        let (graph, colors) = (instance.graph(), instance.color_count());
        match self {
            Self::BriefVector => {
                // Native search counts a solution and all its renamings in one visit.
                let has_many_renamings = || {
                    let renamings = Renamings::of(instance);
                    instance.colors().any(|color| renamings.group(color).len() > 2)
                };
                let is_long = question.task.limit(limit).is_none_or(|limit| limit > FEW_SOLUTIONS);
                question.need() != Preserves::Orbits
                    && Candidates::of_instance(instance).is_some()
                    && !(is_long && has_many_renamings())
            }
            // Only a large puzzle has use for its techniques, and only those for limits allow for constraints.
            Self::Portfolio => {
                (question.task == Task::Solve
                    || (question.task == Task::Unique && instance.limits().is_some()))
                    && (!graph.has_declared_houses() || colors >= LARGE_PUZZLE)
                    && (instance.constraints().is_empty() || instance.limits().is_some())
            }
            Self::IndependentSets => {
                instance.is_plain()
                    && graph.vertex_count() <= SMALL_GRAPH
                    && graph.vertex_count().is_multiple_of(colors)
                    && graph.large_clique().len() == colors
            }
            // Native search would make lists of a huge matrix or of a derived graph, and color a host of
            // isolated vertices one by one. The portfolio does neither.
            Self::BriefNative => {
                let is_unsuited = !affords_lists(graph)
                    || (graph.memberships().is_some() && graph.vertex_count() > SMALL_GRAPH)
                    || graph.vertex_count() > 2 * graph.edge_count() + MANY_ISOLATED;
                !(is_unsuited && Self::Portfolio.suits(question, instance, limit))
            }
            Self::Sat | Self::Native => true,
        }
    }
}
