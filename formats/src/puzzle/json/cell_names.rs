//! Tells whether a field names cells, as a rule about them would.

use serde_json::Value;

use crate::puzzle::declared::squeeze;

/// The keys of prose and of a player's progress, which may name cells without being rules.
const REMARKS: &str = "title name author id source url comment comments description hint hints note \
    notes steps moves history selected selectedcell";

/// The row and the column of a name such as `R1C1`.
fn row_and_column(name: &str) -> Option<(usize, usize)> {
    let (row, column) = name.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
    Some((row.parse().ok()?, column.parse().ok()?))
}

/// Whether the field has `R1C1` in it, a list such as `["a1", "a2"]` or `[[0, 0], [0, 1]]`, or
/// objects with `cells`.
pub(super) fn names_cells(key: &str, value: &Value) -> bool {
    !REMARKS.split(' ').any(|known| known == squeeze(key)) && (has_name(key) || has_cells(value))
}

fn has_cells(value: &Value) -> bool {
    match value {
        Value::String(text) => has_name(text),
        Value::Array(all) => {
            (all.len() > 1 && all.iter().all(is_cell)) || all.iter().any(has_cells)
        }
        Value::Object(fields) => fields.iter().any(|(key, value)| {
            let lists = value.as_array().is_some_and(|all| !all.is_empty());
            (lists && ["cell", "cells"].contains(&key.as_str())) || names_cells(key, value)
        }),
        _ => false,
    }
}

/// Names may run together, as in `R1C1R1C2`.
fn has_name(text: &str) -> bool {
    text.split(|c: char| !c.is_ascii_alphanumeric()).any(|word| {
        let second = word.match_indices(['R', 'r']).nth(1).map_or(word.len(), |(at, _)| at);
        row_and_column(&word[..second]).is_some()
    })
}

fn is_cell(value: &Value) -> bool {
    match value {
        Value::String(name) => matches!(name.as_bytes(), [b'a'..=b'i' | b'A'..=b'I', b'1'..=b'9']),
        Value::Array(pair) => pair.len() == 2 && pair.iter().all(Value::is_u64),
        _ => false,
    }
}
