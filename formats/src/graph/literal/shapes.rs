//! Which shape a literal has, and under which key its graph stands.

use super::search::GraphSearch;
use itertools::Itertools;

use super::draft::{GraphAttempt, GraphDraft, GraphRefusal};
use super::edge_lists::{self, ends, of_edges};
use super::keys::{ADJACENCY, EDGES, ELEMENTS, GRAPH, NAME, NODES, PUZZLE};
use super::nodes::unwrapped;
use super::parts::{self, check_keys};
use super::value::Literal;
use super::{neighbors, rows};
use crate::reading::Support;

/// How many keys deep a graph may stand.
const MAX_KEY_DEPTH: usize = 2;

impl GraphSearch {
    /// The graph of a file, given as the list of its values or the dict of its assignments.
    pub(super) fn in_file(self, file: Literal<'_>) -> Option<GraphAttempt> {
        match (file.items().exactly_one(), file.entries().exactly_one()) {
            (Ok(value), _) => self.in_value(value, ""),
            (_, Ok((name, _))) if PUZZLE.has(name.text()) && !self.is_announced => None,
            (_, Ok((name, value))) => self.in_value(value, name.text()),
            _ => self.in_value(file, ""),
        }
    }

    fn in_value(self, value: Literal<'_>, key: &str) -> Option<GraphAttempt> {
        let is_announced =
            self.is_announced || [GRAPH, ADJACENCY, EDGES].iter().any(|keys| keys.has(key));
        let search = Self { is_announced, ..self };
        if value.is_dict() { search.in_dict(value) } else { search.in_list(value, key) }
    }

    fn in_list(self, list: Literal<'_>, key: &str) -> Option<GraphAttempt> {
        if list.items().next()?.is_dict() {
            return self.in_records(list);
        }
        let as_edges = edge_lists::of_bare_list(list);
        let has_tuples = list.items().all(Literal::is_tuple);
        if as_edges.is_some() && !ADJACENCY.has(key) && (has_tuples || EDGES.has(key)) {
            return rows::of_three(list).map(Ok).or(as_edges);
        }
        let matrix = rows::of_matrix(list, self.is_cut);
        let as_rows = matrix.or_else(|| rows::of_positions(list, self.is_cut));
        let ambiguous = |draft: &GraphDraft| {
            let cause = format!(
                "this reads both as a list of edges and as {}; put it under the key \
                 \"edges\" or \"adjacency\"",
                draft.shape
            );
            Some(Err(GraphRefusal::new(Support::Confirmed, list, cause)))
        };
        match (as_rows, as_edges) {
            (Some(rows), _) if ADJACENCY.has(key) => {
                let support =
                    if rows.is_matrix { rows.support } else { rows.support.max(Support::Likely) };
                Some(Ok(GraphDraft { support, ..rows }))
            }
            (Some(rows), Some(Ok(edges))) if edges.first_loop.is_none() => {
                match (rows.is_matrix, rows.support) {
                    (true, Support::Doubtful) if rows.names.len() == 3 => ambiguous(&rows),
                    (true, _) if rows.names.len() == 3 => Some(Ok(rows)),
                    (false, Support::Confirmed)
                        if list.items().any(|row| row.items().count() != 2) =>
                    {
                        Some(Ok(rows))
                    }
                    (false, Support::Confirmed) if rows.names.len() > 3 => ambiguous(&rows),
                    _ => Some(Ok(edges)),
                }
            }
            (Some(rows), _) if rows.is_matrix || rows.support == Support::Confirmed => {
                Some(Ok(rows))
            }
            (_, as_edges) => as_edges,
        }
    }

    fn in_records(self, list: Literal<'_>) -> Option<GraphAttempt> {
        let records = list.items().collect_vec();
        let (edges, nodes): (Vec<_>, Vec<_>) = records.iter().partition(|&&it| ends(it).is_some());
        let is_cytoscape = |&node: &Literal<'_>| {
            node.field(NAME).is_none() && unwrapped(node).field(NAME).is_some()
        };
        if !edges.is_empty() && !nodes.is_empty() && nodes.iter().all(is_cytoscape) {
            let found = of_edges(edges.into_iter(), Support::Confirmed);
            return Some(parts::on_nodes(found, &nodes, list, self.is_cut));
        } else if let Some(found) = edge_lists::of_bare_list(list) {
            return Some(found);
        }
        let as_graph = |record| parts::of_dict(record, self).filter(|found| found.is_ok());
        match (as_graph(records[0]), records.len()) {
            (Some(found), 1) => Some(found),
            (Some(_), _) => Some(Err(several(records[1]))),
            (None, _) => {
                neighbors::of_records(&records, self.is_cut).map(|found| self.accept(found, list))
            }
        }
    }

    fn in_dict(self, dict: Literal<'_>) -> Option<GraphAttempt> {
        let has_puzzle = !self.is_announced
            && dict.field(PUZZLE).is_some_and(|it| !it.is_empty() || it.text().len() >= 16);
        if let Some(found) = parts::of_dict(dict, self).filter(|_| !has_puzzle) {
            return Some(found);
        }
        match neighbors::of_dict(dict, self.is_cut) {
            Some(Ok(draft)) if draft.support == Support::Confirmed => Some(Ok(draft)),
            _ if has_puzzle => None,
            Some(Ok(draft)) if draft.support == Support::Likely => Some(Ok(draft)),
            doubtful => edge_lists::of_columns(dict)
                .or_else(|| self.under_keys(dict))
                .or_else(|| doubtful.map(|found| self.accept(found, dict))),
        }
    }

    /// The one graph among the values of `dict`. Under an unknown key, it must be a sure one.
    fn under_keys(self, dict: Literal<'_>) -> Option<GraphAttempt> {
        if self.depth == MAX_KEY_DEPTH {
            return None;
        }
        let inner = Self { is_announced: false, depth: self.depth + 1, ..self };
        let is_known = |key: Literal<'_>| {
            [GRAPH, ADJACENCY, EDGES, ELEMENTS].iter().any(|keys| keys.has(key.text()))
        };
        let attempt = |(key, value): (Literal<'_>, Literal<'_>)| {
            Some((key.offset(), inner.in_value(value, key.text())?))
        };
        let mut found = dict
            .entries()
            .filter(|&(key, _)| is_known(key))
            .filter_map(attempt)
            .take(2)
            .collect_vec();
        if found.is_empty() {
            let may_hold_one = |(_, value): &(_, Literal<'_>)| {
                value.is_dict() || value.items().next().is_some_and(|it| it.is_dict())
            };
            let is_sure = |(_, found): &(_, GraphAttempt)| {
                found.as_ref().is_ok_and(|draft| draft.support == Support::Confirmed)
            };
            found.extend(
                dict.entries().filter(may_hold_one).filter_map(attempt).filter(is_sure).take(2),
            );
        }
        let key_at = |offset| dict.entries().map(|(key, _)| key).find(|key| key.offset() == offset);
        if let Some((offset, _)) = found.get(1) {
            return Some(Err(several(key_at(*offset)?)));
        }
        let (offset, found) = found.pop()?;
        Some(found.and_then(|mut draft| {
            // A list of nodes beside a dict of neighbors adds those that have no edge.
            for node in dict.field(NODES).into_iter().flat_map(Literal::items) {
                draft.vertex(unwrapped(node).field(NAME).unwrap_or(node))?;
            }
            check_keys(draft, dict.entries().filter(|(key, _)| key.offset() != offset))
        }))
    }
}

fn several(second: Literal<'_>) -> GraphRefusal {
    GraphRefusal::new(
        Support::Confirmed,
        second,
        "a second graph starts here; give each a file of its own",
    )
}
