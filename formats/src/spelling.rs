//! Names that differ so little that they may be one name typed in two ways.

use std::collections::HashMap;

use encoding_rs::WINDOWS_1252;
use indexmap::IndexSet;

use crate::error::quote;

/// Names beyond this many come from a program, which spells each in one way.
const MAX_COMPARED: usize = 100_000;

/// Compares the spellings of `names`, which are those of `things` such as "vertices".
///
/// One name in two encodings, as in two files that were joined, is an error. The first two names that
/// differ only in case, accents, width, spacing or a final period are returned for a warning: the
/// later of them, and the cause.
pub(crate) fn compare_spellings<'a>(
    names: impl Iterator<Item = &'a String> + Clone,
    things: &str,
) -> Result<Option<(&'a str, String)>, String> {
    let names = names.map(String::as_str);
    let beyond_ascii: IndexSet<_> = names.clone().filter(|name| !name.is_ascii()).collect();
    for garbled in &beyond_ascii {
        if let Ok(name) = str::from_utf8(&WINDOWS_1252.encode(garbled).0)
            && beyond_ascii.contains(name)
        {
            let (name, garbled) = (quote(name), quote(garbled));
            return Err(format!(
                "the file mixes encodings, which spell {name} as {garbled} too; save it all as UTF-8"
            ));
        }
    }

    let mut seen = HashMap::new();
    // `a` and `A` are commonly meant to differ.
    let is_word = |name: &&str| name.chars().count() > 1 && name.contains(char::is_alphabetic);
    Ok(names.take(MAX_COMPARED).filter(is_word).find_map(|name| {
        let (earlier, later) = (quote(seen.insert(outline(name), name)?), quote(name));
        Some((
            name,
            format!("{earlier} and {later} are spelled almost alike, but are two {things}"),
        ))
    }))
}

fn outline(name: &str) -> String {
    /// Stands for any Latin letter with an accent, whether in one character or in two.
    const ACCENTED: char = '\0';
    let mut outline = String::new();
    for character in name.trim_end_matches('.').chars().flat_map(char::to_lowercase) {
        match character {
            '\u{300}'..='\u{36f}' => {
                outline.pop();
                outline.push(ACCENTED);
            }
            '\u{c0}'..='\u{17f}' => outline.push(ACCENTED),
            '\u{ff01}'..='\u{ff5e}' => {
                outline.extend(char::from_u32(u32::from(character) - 0xfee0))
            }
            _ if character.is_whitespace() => {}
            _ => outline.push(character),
        }
    }
    outline
}
