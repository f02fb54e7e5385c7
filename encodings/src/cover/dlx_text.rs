//! The text format of Knuth's DLX programs: `|` comments, a line of items with `|` before the
//! secondary ones, and then an option on each line.
//!
//! Item names have at most eight characters. Vertex 12 is `v12`, and color 3 of group 5 is `g5c3`.
//! A name that would be longer is `x` and the item's index in hexadecimal.

use std::io::{self, Write};

use itertools::Itertools;

use trichrome_model::Instance;
use trichrome_model::exact_cover::Item;

use super::problem::Cover;
use crate::comment::write_comment;

const LONGEST_NAME: usize = 8;

/// Writes `cover`, which is a cover of `instance`, after the comment `title`.
pub fn write(
    out: &mut impl Write,
    instance: &Instance,
    cover: &Cover,
    title: &str,
) -> io::Result<()> {
    let name = |item| name(instance, item);
    write_comment(out, '|', title)?;
    writeln!(out, "| preserves {}", cover.preserves())?;
    writeln!(out, "| v12 is vertex 12; g5c3 is color 3 in clique or group 5")?;
    let items = |range: std::ops::Range<usize>| range.map(Item::new).map(name).format(" ");
    write!(out, "{}", items(0..cover.primary_count()))?;
    if cover.primary_count() < cover.item_count() {
        write!(out, " | {}", items(cover.primary_count()..cover.item_count()))?;
    }
    writeln!(out)?;
    cover
        .options()
        .try_for_each(|items| writeln!(out, "{}", items.iter().copied().map(name).format(" ")))
}

/// Says which limit of Knuth's program DLX1 a `cover` of `instance` is beyond, if any. His later programs have
/// lower ones.
pub fn beyond_knuths_limits(instance: &Instance, cover: &Cover) -> Option<String> {
    // An option is a vertex with a color, or else a whole class.
    let is_by_vertex = cover.options().next().is_none_or(|items| {
        items.iter().filter(|it| it.index() < instance.graph().vertex_count()).count() == 1
    });
    let depth = if is_by_vertex { instance.graph().vertex_count() } else { instance.color_count() };
    // His count of nodes includes one for each item and each option, and his items count from 1.
    let nodes = cover.entry_count() + cover.option_count() + cover.item_count();
    let measures = [
        (cover.item_count(), 100_000, "items", "max_cols"),
        (nodes, 25_000_000, "nodes", "max_nodes"),
        (depth, 10_000, "options in a solution", "max_level"),
    ];
    let (amount, limit, unit, name) = measures.into_iter().find(|it| it.0 >= it.1)?;
    Some(format!(
        "it has {amount} {unit}, but Knuth's DLX1 takes fewer than {limit}; raise {name} in his source, or use `trichrome cover`"
    ))
}

/// The item of a cover of `instance` that is called `name`.
pub fn item(instance: &Instance, name: &str) -> Option<Item> {
    let index = |number: &str| number.parse::<u32>().ok()?.checked_sub(1).map(|at| at as usize);
    let found = match name.split_at_checked(1)? {
        ("v", number) => index(number)?,
        ("x", digits) => u32::from_str_radix(digits, 16).ok()? as usize,
        ("g", numbers) => {
            let (group, color) = numbers.split_once('c')?;
            instance.graph().vertex_count() + index(group)? * instance.color_count() + index(color)?
        }
        _ => return None,
    };
    Some(Item::new(found)).filter(|&item| self::name(instance, item) == name)
}

fn name(instance: &Instance, item: Item) -> String {
    let colors = instance.color_count().max(1);
    let name = match item.index().checked_sub(instance.graph().vertex_count()) {
        None => format!("v{}", item.index() + 1),
        Some(offset) => format!("g{}c{}", offset / colors + 1, offset % colors + 1),
    };
    if name.len() <= LONGEST_NAME { name } else { format!("x{:x}", item.index()) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use trichrome_model::Graph;
    use trichrome_model::exact_cover::MAX_ENTRIES;

    #[test]
    fn every_name_is_short_and_leads_back_to_its_item() {
        let instance = Instance::new(Graph::new(5, []).unwrap(), 120).unwrap();
        for index in [0, 4, 5, 124, 125, 1_000_000, MAX_ENTRIES] {
            let name = name(&instance, Item::new(index));
            assert!(name.len() <= LONGEST_NAME, "{name}");
            assert_eq!(item(&instance, &name), Some(Item::new(index)));
        }
        assert_eq!([item(&instance, "v6"), item(&instance, "g1c121")], [None; 2]);
    }
}
