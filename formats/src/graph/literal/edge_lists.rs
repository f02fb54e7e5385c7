//! Edges as pairs, as records or as two columns.

use itertools::Itertools;
use trichrome_model::names::NameSet;

use super::draft::{GraphAttempt, GraphDraft, GraphRefusal};
use super::keys::{DATA, NAME, SOURCE, TARGET, WEIGHT};
use super::syntax::LiteralKind;
use super::value::Literal;
use crate::reading::Support;

/// The most pairs that are taken for edges though no two have an end in common.
const MAX_DISJOINT: usize = 8;

/// The two ends of a pair or of a record. Weights, keys and attributes may follow a pair's names.
pub(super) fn ends(edge: Literal<'_>) -> Option<[Literal<'_>; 2]> {
    let ends = if edge.is_dict() {
        let of = |record| Some([Literal::field(record, SOURCE)?, Literal::field(record, TARGET)?]);
        of(edge).or_else(|| of(edge.field(DATA)?))?
    } else {
        let mut items = edge.items();
        let ends = [items.next()?, items.next()?];
        let is_data = |item: Literal<'_>| item.is_dict() || item.weight().is_some();
        match items.take(3).collect_vec()[..] {
            [] => ends,
            [data] if is_data(data) => ends,
            [_, data] if data.is_dict() => ends,
            _ => return None,
        }
    };
    // D3 replaces the ends of its links with the records of the nodes.
    Some(ends.map(|end| end.field(NAME).unwrap_or(end)))
}

/// The graph of `edges` alone.
pub(super) fn of_edges<'a>(
    edges: impl Iterator<Item = Literal<'a>>,
    support: Support,
) -> GraphAttempt {
    let mut draft = GraphDraft::new("a list of edges", support, NameSet::default());
    for edge in edges {
        let fault =
            "is no edge; write two names and perhaps a weight, or a `source` and a `target`";
        let [u, v] = ends(edge).ok_or_else(|| draft.refuse(edge, fault))?;
        let (u, v) = (draft.vertex(u)?, draft.vertex(v)?);
        draft.edge(u, v, edge);
        draft.weigh(if edge.is_dict() { Some(edge) } else { edge.items().skip(2).last() });
    }
    Ok(draft)
}

/// A list of edges that no key announces, if it starts like one.
pub(super) fn of_bare_list(list: Literal<'_>) -> Option<GraphAttempt> {
    let first = list.items().next()?;
    // Fractions are coordinates, and long runs of digits are puzzles.
    let is_name = |end: Literal<'_>| match end.kind() {
        LiteralKind::Word => end.whole().is_some() || !end.text().contains('.'),
        _ => end.text().len() < 16 || end.text().contains(char::is_alphabetic),
    };
    ends(first)?;
    let mut all = list.items().filter_map(ends);
    if !all.all(|ends| ends.into_iter().all(is_name)) {
        return None;
    }
    let is_tuple_or_record = first.is_tuple() || first.is_dict();
    let support = if is_tuple_or_record { Support::Likely } else { Support::Plausible };
    Some(of_edges(list.items(), support).map(|mut draft| {
        let shares_ends = draft.names.len() < 2 * draft.edges.len();
        // The rows of a puzzle's boxes are triples too, but their blanks make loops.
        let may_be_boxes = first.items().count() == 3 && draft.first_loop.is_some();
        draft.support = match shares_ends {
            _ if may_be_boxes => Support::Doubtful,
            true => Support::Confirmed,
            // Many pairs that share no name are rather points, or spans of time.
            false if draft.edges.len() > MAX_DISJOINT => Support::Doubtful,
            false => Support::Likely,
        };
        draft
    }))
}

/// A dict with a column of sources and one of targets, as pandas writes a table of edges.
pub(super) fn of_columns<'a>(table: Literal<'a>) -> Option<GraphAttempt> {
    let cells = |column: Literal<'a>| column.items().chain(column.entries().map(|(_, cell)| cell));
    let (sources, targets) = (table.field(SOURCE)?, table.field(TARGET)?);
    // A graph may have vertices called `u` and `v`, and then they are among the cells.
    let is_heading = |cell: Literal<'_>| SOURCE.has(cell.text()) || TARGET.has(cell.text());
    let headings = table.entries().map(|(key, _)| key.text());
    if sources.is_empty()
        || headings.filter(|key| key.len() > 2).count() < 2
        || cells(sources).any(is_heading)
    {
        return None;
    }
    let read = || {
        let mut draft =
            GraphDraft::new("two columns of edges", Support::Likely, NameSet::default());
        let mut weights = table.field(WEIGHT).into_iter().flat_map(cells);
        for row in cells(sources).zip_longest(cells(targets)) {
            let uneven = || {
                GraphRefusal::new(Support::Doubtful, targets, "the two columns differ in length")
            };
            let (source, target) = row.both().ok_or_else(uneven)?;
            let (u, v) = (draft.vertex(source)?, draft.vertex(target)?);
            draft.edge(u, v, source);
            draft.weigh(weights.next());
        }
        Ok(draft)
    };
    // Settings have a `source` and a `target` too, but no name in them comes twice.
    Some(read())
        .filter(|found| !found.as_ref().is_ok_and(|it| it.names.len() == 2 * it.edges.len()))
}
