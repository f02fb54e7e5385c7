//! A row for each vertex, by position: an adjacency matrix, or lists of neighbors.

use itertools::Itertools;
use trichrome_model::names::NameSet;

use super::draft::{GraphAttempt, GraphDraft, numbered};
use super::neighbors::add_rows;
use super::value::Literal;
use crate::reading::Support;

/// A square of numbers as a matrix. A sample may lack the last rows.
pub(super) fn of_matrix(list: Literal<'_>, is_cut: bool) -> Option<GraphDraft> {
    let (side, height) = (list.items().next()?.items().count(), list.items().count());
    if height != side && !(is_cut && height < side) {
        return None;
    }
    let mut draft = GraphDraft::new("an adjacency matrix", Support::Doubtful, numbered(1, side));
    draft.is_matrix = true;
    let (mut is_binary, mut may_be_puzzle) = (true, side >= 4);
    for (u, row) in list.items().enumerate() {
        let weights: Vec<_> = row.items().map(Literal::weight).collect::<Option<_>>()?;
        if weights.len() != side {
            return None;
        }
        for (v, entry) in row.items().enumerate().filter(|&(v, _)| weights[v] != 0.0) {
            draft.edge(u, v, row);
            draft.weigh(Some(entry));
        }
        is_binary &= weights.iter().all(|&weight| weight == 0.0 || weight == 1.0);
        // Some puzzles have -1 for a blank.
        let givens = || weights.iter().filter(|&&weight| weight > 0.0);
        may_be_puzzle = may_be_puzzle
            && givens().all(|&given| given.fract() == 0.0 && given <= side as f64)
            && givens().map(|&given| given as usize).all_unique();
    }
    // A few pairs or triples make a square too.
    if side < 4 && !is_binary && draft.first_loop.is_some() {
        return None;
    }
    // A crowded puzzle may have givens in a symmetric pattern, but not with symmetric values.
    let is_symmetric = draft.is_symmetric(height) && has_symmetric_values(list, height);
    draft.support = match (is_symmetric, may_be_puzzle) {
        (true, false) => Support::Confirmed,
        (true, true) if draft.first_loop.is_none() && draft.edges.len() >= side => Support::Likely,
        (true, true) => Support::Plausible,
        (false, false) if is_binary => Support::Plausible,
        (false, _) => Support::Doubtful,
    };
    Some(draft)
}

/// A symmetric 3×3 matrix, which is no list of triples even where edges are expected.
pub(super) fn of_three(list: Literal<'_>) -> Option<GraphDraft> {
    let is_three = list.items().take(4).count() == 3;
    is_three.then(|| of_matrix(list, false))?.filter(|draft| draft.support == Support::Confirmed)
}

fn has_symmetric_values(list: Literal<'_>, height: usize) -> bool {
    // Each row's iterator stands at the column that mirrors the row being checked.
    let mut columns = list.items().map(Literal::items).collect_vec();
    list.items().all(|row| {
        let mut pairs = row.items().take(height).zip(&mut columns);
        pairs.all(|(cell, column)| cell.weight() == column.next().and_then(Literal::weight))
    })
}

/// Rows that list the positions of their neighbors, from 0 or from 1. They are `Confirmed` if both
/// ends list each edge, and else `Doubtful`.
pub(super) fn of_positions(list: Literal<'_>, is_cut: bool) -> Option<GraphDraft> {
    let height = list.items().count();
    if height == 0 || list.items().any(|row| !row.is_list()) {
        return None;
    }
    let from = |first: usize| {
        let mut draft =
            GraphDraft::new("lists of neighbors", Support::Doubtful, NameSet::default());
        for (u, row) in list.items().enumerate() {
            for item in row.items() {
                match item.whole()?.checked_sub(first)? {
                    v if v < height => draft.edge(u, v, item),
                    _ if is_cut => {}
                    _ => return None,
                }
            }
        }
        if draft.first_loop.is_none() && draft.is_symmetric(height) {
            draft.support = Support::Confirmed;
        }
        Some((first, draft))
    };
    let (first, draft) =
        [1, 0].into_iter().filter_map(from).max_by_key(|(_, draft)| draft.support)?;
    Some(GraphDraft { names: numbered(first, height), ..draft })
}

/// The rows of the nodes called `names`: a matrix, or their neighbors by name or by position.
pub(super) fn of_named(list: Literal<'_>, names: NameSet, is_cut: bool) -> GraphAttempt {
    let mut draft = GraphDraft::new("nodes with their neighbors", Support::Confirmed, names);
    let (count, height) = (draft.names.len(), list.items().count());
    if height > count || (height < count && !is_cut) {
        return Err(draft.refuse(list, &format!("has {height} rows, but there are {count} nodes")));
    } else if let Some(matrix) =
        of_matrix(list, is_cut).filter(|matrix| matrix.names.len() == count)
    {
        return Ok(GraphDraft { names: draft.names, support: draft.support, ..matrix });
    } else if let Some(row) = list.items().find(|row| row.is_scalar()) {
        return Err(draft.refuse(row, "is not a list of neighbors"));
    }
    add_rows(&mut draft, list.items().map(Some).enumerate())?;
    if draft.names.len() == count {
        return Ok(draft);
    }
    let by_position = of_positions(list, is_cut);
    let by_position = by_position
        .ok_or_else(|| draft.refuse(list, "names a neighbor that is not among the nodes"))?;
    draft.names.truncate(count);
    Ok(GraphDraft { names: draft.names, support: draft.support, ..by_position })
}
