//! Graphs in JSON or as Python literals: node-link data, neighbors, lists of edges and matrices.
//!
//! `syntax` parses the text, and `shapes` decides which of the other modules may make a graph of
//! it. Most JSON is no graph, so each shape has to show support for itself.

mod draft;
mod edge_lists;
mod keys;
mod neighbors;
mod nodes;
mod parts;
mod rows;
mod search;
mod shapes;
mod syntax;
#[cfg(test)]
mod tests;
mod value;

use self::draft::GraphDraft;
use self::search::GraphSearch;
use self::value::Literal;
use crate::builder::Builder;
use crate::bytes::Lines;
use crate::error::InputError;
use crate::listed_edges::RepeatedEdge;
use crate::reading::Support;

const NO_GRAPH: &str = "this holds no graph; that would be `nodes` and `edges`, a dict of \
    neighbors, a list of pairs, or a square matrix";

/// How close to the end of a sample a syntax error must be to have been caused by the cut.
const CUT_MARGIN: usize = 32;

pub(super) fn read(mut lines: Lines, builder: &mut Builder) -> Result<(), InputError> {
    if !may_start_so(lines.head()?) {
        return Err(builder.error(NO_GRAPH));
    }
    let text = lines.rest()?;
    let line_at = |offset: usize| {
        let before = &text.as_bytes()[..offset.min(text.len().saturating_sub(1))];
        1 + memchr::memchr_iter(b'\n', before).count() as u64
    };
    let (document, error) = syntax::parse(&text);
    let is_cut = lines.is_cut() || error.is_some();
    let file = Literal::root(&document);
    let found = GraphSearch { is_announced: builder.is_told(), is_cut, depth: 0 }.in_file(file);
    builder.support = match &found {
        Some(Ok(draft)) => draft.support,
        Some(Err(refusal)) => refusal.support,
        None => Support::Unlike,
    };
    if let Some(error) = error.filter(|it| !lines.is_cut() || it.offset + CUT_MARGIN < text.len()) {
        // A table whose names are tuples starts with a tuple too.
        let is_table = file.items().next().is_some_and(Literal::is_tuple);
        builder.support =
            builder.support.min(if is_table { Support::Unlike } else { Support::Likely });
        return Err(builder.error_at(line_at(error.offset), error.cause));
    }
    let draft = found.ok_or_else(|| builder.error(NO_GRAPH))?;
    let draft =
        draft.map_err(|refusal| builder.error_at(line_at(refusal.offset), refusal.cause))?;
    drop(document);
    build(draft, builder, line_at)
}

/// Whether the first line that is no comment has a bracket or an assignment.
fn may_start_so(head: &[u8]) -> bool {
    let mut lines = head.split(|byte| matches!(byte, b'\n' | b'\r')).map(<[u8]>::trim_ascii);
    let first = lines.find(|line| !matches!(line, [] | [b'#' | b'`', ..] | [b'/', b'/', ..]));
    first.is_none_or(|line| line.iter().any(|byte| b"[({=".contains(byte)))
}

fn build(
    draft: GraphDraft,
    builder: &mut Builder,
    line_at: impl Fn(usize) -> u64,
) -> Result<(), InputError> {
    builder.explain(format!("it holds {}", draft.shape));
    for (offset, cause) in draft.warnings {
        builder.warn(line_at(offset), cause);
    }
    let vertices: Vec<_> =
        draft.names.into_iter().map(|name| builder.vertex(&name)).collect::<Result<_, _>>()?;
    builder.has_diagonal = draft.is_matrix;
    builder.line = draft.first_loop.map_or(1, line_at);
    builder.repeats = (draft.is_matrix || draft.has_rows).then_some(RepeatedEdge::BothEnds);
    let mut weights = draft.weights.into_iter().peekable();
    for (index, (u, v)) in draft.edges.into_iter().enumerate() {
        builder.edge(vertices[u as usize], vertices[v as usize])?;
        if let Some((_, weight)) = weights.next_if(|it| it.0 == index) {
            builder.weigh(1, weight)?;
        }
    }
    Ok(())
}
