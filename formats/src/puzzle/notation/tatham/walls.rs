//! The walls between cages or regions, as Solo and Keen write them.
//!
//! The borders between columns come first, row by row, and then those between rows, column by column.
//! One more wall ends the list. `_`, `a`, … `y` are 0 to 25 open borders and then a wall, and `z` is 25
//! open borders alone. A number repeats the character before it.

use std::iter::repeat_n;

use itertools::Itertools;

/// The number with which `text` starts, unless it has none or too large a one, and the rest.
pub(super) fn split_number(text: &str) -> (Option<usize>, &str) {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    (text[..text.len() - rest.len()].parse::<u32>().ok().map(|number| number as usize), rest)
}

/// The indices of the cells of each area that the walls enclose. All are in reading order.
pub(super) fn areas(text: &str, side: usize) -> Result<Vec<Vec<usize>>, String> {
    let half = side * (side - 1);
    // Each cell has the index of the first cell that it is known to be joined to.
    let mut firsts = (0..side * side).collect_vec();
    for border in open_borders(text, 2 * half)?.into_iter().positions(|is_open| is_open) {
        let (line, place) = (border % half / (side - 1), border % (side - 1));
        let (cell, step) =
            if border < half { (line * side + place, 1) } else { (place * side + line, side) };
        let (one, other) = (firsts[cell], firsts[cell + step]);
        firsts
            .iter_mut()
            .filter(|first| **first == one.max(other))
            .for_each(|first| *first = one.min(other));
    }
    let cells = (0..side * side).sorted_by_key(|&cell| firsts[cell]).collect_vec();
    Ok(cells.chunk_by(|&a, &b| firsts[a] == firsts[b]).map(<[_]>::to_vec).collect())
}

/// Whether each of `count` borders is open.
fn open_borders(mut text: &str, count: usize) -> Result<Vec<bool>, String> {
    let mut borders = Vec::new();
    while let Some(letter) = text.chars().next().filter(|_| borders.len() <= count + 1) {
        let open = match letter {
            '_' => 0,
            'a'..='z' => usize::from(letter.min('y') as u8 - b'a') + 1,
            _ => return Err(format!("its walls have a {letter:?}")),
        };
        let (repeats, rest) = split_number(&text[1..]);
        let run = repeat_n(true, open).chain((letter != 'z').then_some(false));
        borders.extend(repeat_n(run, repeats.unwrap_or(1)).flatten().take(count + 2));
        text = rest;
    }
    match borders.pop() {
        Some(false) if borders.len() == count => Ok(borders),
        _ => Err("its walls do not fit the grid".into()),
    }
}
