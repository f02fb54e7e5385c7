//! Neighbors by name: a dict of lists, sets or dicts, or a record for each vertex.

use itertools::Itertools;
use trichrome_model::names::NameSet;

use super::draft::{GraphAttempt, GraphDraft, GraphRefusal};
use super::keys::{NAME, TARGET, is_for_neighbors};
use super::nodes::{namings, unwrapped};
use super::syntax::LiteralKind;
use super::value::Literal;
use crate::reading::Support;

/// A dict with each vertex as a key, if its values can all be neighbors. It is `Doubtful` if few
/// neighbors are keys, as in settings or in students with their exams.
pub(super) fn of_dict(dict: Literal<'_>, is_cut: bool) -> Option<GraphAttempt> {
    if dict.is_empty() || dict.entries().any(|(_, row)| row.is_scalar() && !row.is_null()) {
        return None;
    }
    let mut draft = GraphDraft::new("a dict of neighbors", Support::Doubtful, NameSet::default());
    let owners: Vec<_> =
        dict.entries().map(|(key, _)| draft.vertex(key).ok()).collect::<Option<_>>()?;
    let key_count = draft.names.len();
    let is_key = |key: Literal<'_>| key.name().is_some_and(|name| draft.names.contains(&*name));
    // The values may be records. Their key for neighbors may be in any language, if it lists keys.
    let fields = || {
        dict.entries()
            .flat_map(|(_, row)| row.entries())
            .filter(|&(key, list)| list.is_list() && !is_key(key))
    };
    let known = fields().find(|(key, _)| is_for_neighbors(key.text()));
    let field =
        known.or_else(|| fields().find(|(_, list)| !list.is_empty() && list.items().all(is_key)));
    let rows = dict.entries().map(|(_, row)| match field {
        Some((field, _)) => {
            row.entries().find(|(key, _)| key.text() == field.text()).map(|(_, list)| list)
        }
        None => Some(row),
    });
    add_rows(&mut draft, owners.into_iter().zip(rows)).ok()?;

    let distinct =
        draft.edges.chunk_by(|one, other| one.0 == other.0).map(|row| row.iter().unique().count());
    // The cells of puzzles repeat within a list.
    if 2 * distinct.sum::<usize>() < draft.edges.len() {
        return None;
    }
    weigh(&mut draft, key_count, is_cut);
    (field.is_none() || known.is_some() || draft.support == Support::Confirmed).then_some(Ok(draft))
}

/// A list of records that each have a name and neighbors.
pub(super) fn of_records(records: &[Literal<'_>], is_cut: bool) -> Option<GraphAttempt> {
    let rows = || records.iter().map(|&record| listed_in(unwrapped(record)));
    if !records.iter().all(|record| record.is_dict()) {
        return None;
    }
    let first = rows().flatten().next()?;
    // The neighbors are named by whichever field accounts for most of them.
    let drafts = namings(records).map(|names| {
        let mut draft = GraphDraft::new("records with neighbors", Support::Doubtful, names);
        add_rows(&mut draft, rows().enumerate()).map(|()| draft)
    });
    let mut best: Option<GraphDraft> = None;
    for draft in drafts {
        let draft = match draft {
            Ok(draft) => draft,
            Err(refusal) => return Some(Err(refusal)),
        };
        if best.as_ref().is_none_or(|best| draft.names.len() < best.names.len()) {
            best = Some(draft);
        }
        if best.as_ref().is_some_and(|best| best.names.len() == records.len()) {
            break;
        }
    }
    let Some(mut draft) = best else {
        let cause = "the records list neighbors, but no field gives each a name of its own";
        return Some(Err(GraphRefusal::new(Support::Doubtful, first, cause)));
    };
    weigh(&mut draft, records.len(), is_cut);
    Some(Ok(draft))
}

/// The neighbors in a vertex's record.
fn listed_in(record: Literal<'_>) -> Option<Literal<'_>> {
    let mut fields = record.entries();
    fields
        .find(|(key, value)| is_for_neighbors(key.text()) && !value.is_scalar())
        .map(|(_, value)| value)
}

/// Adds an edge from each vertex to each neighbor in its row.
pub(super) fn add_rows<'a>(
    draft: &mut GraphDraft,
    rows: impl Iterator<Item = (usize, Option<Literal<'a>>)>,
) -> Result<(), GraphRefusal> {
    let has_tuple_names = draft.names.iter().any(|name| name.starts_with('('));
    let (mut first_zero, mut has_diagonal) = (None, false);
    draft.has_rows = true;
    for (u, row) in rows.filter_map(|(u, row)| Some((u, row?))) {
        for item in row.items() {
            let name = neighbor(item, has_tuple_names);
            let v = draft.vertex(name)?;
            draft.edge(u, v, item);
            if name.offset() != item.offset() {
                let other = item.items().find(|part| part.offset() != name.offset());
                draft.weigh(other.or(Some(item)));
            }
        }
        for (key, weight) in row.entries() {
            let v = draft.vertex(key)?;
            if weight.weight() != Some(0.0) {
                draft.edge(u, v, key);
                draft.weigh(Some(weight));
            } else if u == v {
                has_diagonal = true;
            } else if weight.whole().is_some() {
                first_zero.get_or_insert(weight.offset());
            }
        }
    }
    let warning = first_zero.filter(|_| !has_diagonal);
    draft.warnings.extend(warning.map(|at| (at, "a weight of zero is read as no edge".into())));
    Ok(())
}

/// The name in an item that may also have a weight or attributes.
fn neighbor(item: Literal<'_>, has_tuple_names: bool) -> Literal<'_> {
    match item.items().collect_tuple() {
        Some((name, _))
            if name.is_list() && has_tuple_names && item.items().any(|it| !it.is_list()) =>
        {
            name
        }
        Some(_) if has_tuple_names => item,
        Some((weight, name)) if weight.weight().is_some() && name.kind() == LiteralKind::Text => {
            name
        }
        Some((name, weight)) if weight.weight().is_some() || weight.is_dict() => name,
        _ => item.field(TARGET).or(item.field(NAME)).unwrap_or(item),
    }
}

/// Sets the support of a draft whose first `listed` vertices have a row.
fn weigh(draft: &mut GraphDraft, listed: usize, is_cut: bool) {
    let inner = draft.edges.iter().filter(|(u, v)| u != v && (*v as usize) < listed).count();
    // A sample's last row may be unfinished, and the rows of most neighbors may be yet to come.
    let is_closed = is_cut || draft.names.len() == listed;
    if is_closed && draft.is_symmetric(listed - usize::from(is_cut)) {
        draft.support = Support::Confirmed;
    } else if inner > 0
        && (is_cut || 2 * inner >= draft.edges.len() || draft.has_numbers_as_names())
    {
        draft.support = Support::Likely;
    }
}
