//! A dict whose keys name the parts of a graph: its edges or its adjacency, and perhaps its nodes.

use itertools::Itertools;

use super::draft::{GraphAttempt, GraphDraft, GraphRefusal};
use super::edge_lists::{ends, of_edges};
use super::keys::{ADJACENCY, EDGES, NODE_COUNT, NODES, REMARKS, RULES};
use super::nodes::{own_names, with_count, with_nodes};
use super::search::GraphSearch;
use super::value::Literal;
use super::{neighbors, rows};
use crate::reading::Support;

/// How many keys for edges are looked at, which keeps a dict that repeats one from taking long.
const MAX_EDGE_KEYS: usize = 8;

pub(super) fn of_dict(dict: Literal<'_>, search: GraphSearch) -> Option<GraphAttempt> {
    let node_list = dict.field(NODES).filter(|list| !list.is_scalar());
    let nodes =
        node_list.map(|list| list.items().chain(list.entries().map(|(key, _)| key)).collect_vec());
    let edge_lists = dict.entries().filter(|(key, list)| EDGES.has(key.text()) && list.is_list());
    let edge_lists =
        edge_lists.take(MAX_EDGE_KEYS).filter(|&entry| !is_vertex(entry, dict)).collect_vec();
    let has_edges = |(_, list): &&(_, Literal<'_>)| match list.items().next() {
        Some(first) => ends(first).is_some() || (nodes.is_some() && first.is_dict()),
        None => nodes.is_some(),
    };
    let mut with_edges =
        edge_lists.iter().filter(has_edges).sorted_by_key(|(_, list)| list.is_empty());
    let found = match (with_edges.next(), with_edges.next(), &nodes) {
        (_, Some(&(key, list)), _) if !list.is_empty() => {
            let cause =
                format!("{} is a second list of edges; keep one, or join them", key.quoted());
            Err(GraphRefusal::new(Support::Confirmed, key, cause))
        }
        (Some(&(_, list)), _, None) => {
            let found =
                rows::of_three(list).map_or_else(|| of_edges(list.items(), Support::Confirmed), Ok);
            match dict.field(NODE_COUNT).filter(|_| !search.is_cut) {
                Some(count) => found.and_then(|draft| with_count(draft, count)),
                None => found,
            }
        }
        (Some(&(_, list)), _, Some(nodes)) if rows::of_three(list).is_none() => {
            on_nodes(of_edges(list.items(), Support::Confirmed), nodes, list, search.is_cut)
        }
        _ => {
            let mut lists =
                dict.field(ADJACENCY).into_iter().chain(edge_lists.iter().map(|&(_, list)| list));
            match lists.find(|list| list.items().next().is_some_and(Literal::is_list)) {
                Some(list) => rows::of_named(list, own_names(&nodes?), search.is_cut),
                None => of_nodes(&nodes?, node_list?, search)?,
            }
        }
    };
    let others =
        dict.entries().filter(|(key, _)| !EDGES.has(key.text()) && !ADJACENCY.has(key.text()));
    Some(found.and_then(|draft| check_keys(draft, others)))
}

/// Whether a key such as `E` is rather a vertex, whose list has pairs of a neighbor and a weight.
fn is_vertex((key, list): (Literal<'_>, Literal<'_>), dict: Literal<'_>) -> bool {
    let first = list.items().next().and_then(ends).map(|[end, _]| end.text());
    let is_part = |key: &str| NODES.has(key) || EDGES.has(key);
    let mut others = dict.entries().filter(|(_, value)| value.is_list()).map(|(key, _)| key.text());
    others.any(|other| {
        (Some(other) == first && !other.is_empty()) || (key.text().len() == 1 && !is_part(other))
    })
}

/// Nodes with no list of edges beside them.
fn of_nodes(nodes: &[Literal<'_>], list: Literal<'_>, search: GraphSearch) -> Option<GraphAttempt> {
    let as_records = neighbors::of_records(nodes, search.is_cut);
    // A sample may end before the edges begin.
    let start = || Ok(GraphDraft::new("nodes", Support::Likely, own_names(nodes)));
    let is_start = search.is_cut && !nodes.is_empty();
    as_records.map(|found| search.accept(found, list)).or_else(|| is_start.then(start))
}

/// Puts `edges` on `nodes`, unless some of those may be yet to come.
pub(super) fn on_nodes(
    edges: GraphAttempt,
    nodes: &[Literal<'_>],
    list: Literal<'_>,
    is_cut: bool,
) -> GraphAttempt {
    if is_cut || nodes.is_empty() { edges } else { with_nodes(edges?, nodes, list) }
}

/// Refuses a rule beside the graph, and warns of the first other list or dict that is passed over.
pub(super) fn check_keys<'a>(
    mut draft: GraphDraft,
    others: impl Iterator<Item = (Literal<'a>, Literal<'a>)>,
) -> GraphAttempt {
    let keys = others.filter(|(_, value)| !value.is_empty()).map(|(key, _)| key).collect_vec();
    if let Some(&key) = keys.iter().find(|key| RULES.has(key.text())) {
        let fault = "may state rules, which are not read here; remove it, and put colors in a \
                     file for `given`";
        return Err(draft.refuse(key, fault));
    }
    if let Some(key) = keys.iter().find(|key| !REMARKS.has(key.text()) && !NODES.has(key.text())) {
        draft.warnings.push((key.offset(), format!("the key {} is ignored", key.quoted())));
    }
    Ok(draft)
}
