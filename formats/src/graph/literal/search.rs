//! What is known of a value in which a graph is looked for.

use super::draft::{GraphAttempt, GraphDraft, GraphRefusal};
use super::value::Literal;
use crate::reading::Support;

#[derive(Clone, Copy)]
pub(super) struct GraphSearch {
    /// Whether the user or a key says that the value is a graph.
    pub(super) is_announced: bool,
    /// Whether the text stops before the end of the value.
    pub(super) is_cut: bool,
    pub(super) depth: usize,
}

impl GraphSearch {
    /// Neighbors that mostly lack a list of their own are a graph only if somebody says so.
    pub(super) fn accept(self, found: GraphAttempt, value: Literal<'_>) -> GraphAttempt {
        match found? {
            draft if draft.support > Support::Doubtful => Ok(draft),
            draft if self.is_announced => Ok(GraphDraft { support: Support::Likely, ..draft }),
            _ => Err(GraphRefusal::new(
                Support::Doubtful,
                value,
                "this does not look like a graph, since few of the listed names have a list of \
                 their own; if they are neighbors, give `from=json-graph`",
            )),
        }
    }
}
