//! Takes out of a link the puzzle that it holds. No link is fetched.

use percent_encoding::percent_decode_str;
use serde_json::{Map, Value};

use crate::error::quote;

/// The longest packed text of a link. What it unpacks to can grow with the square of its length.
const MAX_PACKED: usize = 32_000;

/// The longest JSON that a link may unpack to, in characters.
const MAX_UNPACKED: usize = 4 << 20;

fn decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

/// The value of the query parameter `name`, still encoded.
fn parameter<'a>(link: &'a str, name: &str) -> Option<&'a str> {
    link.split(['?', '&', '#']).skip(1).find_map(|pair| pair.strip_prefix(name)?.strip_prefix('='))
}

/// The JSON that follows f-puzzles' `?load=` or SudokuPad's `fpuzzles`, in lz-string's Base64.
pub(super) fn fpuzzles_json(link: &str) -> Result<Map<String, Value>, String> {
    let wrapped =
        || link.split_once("fpuz").map(|(_, rest)| rest.strip_prefix("zles").unwrap_or(rest));
    let packed = if link.starts_with("N4Ig") {
        Some(link)
    } else {
        parameter(link, "load").or_else(wrapped)
    };
    let packed = packed.and_then(|it| it.split(['?', '&', '#']).next()).unwrap_or_default();
    // In a query, a plus sign and a space stand for each other.
    let packed = decode(packed).replace(' ', "+");
    let damaged = |how: &str| format!("the f-puzzles link is damaged: {how}; copy all of it again");
    if packed.len() > MAX_PACKED {
        return Err(format!(
            "the f-puzzles link is longer than {MAX_PACKED} characters; give its JSON"
        ));
    } else if let Some(stray) =
        packed.chars().find(|&c| !c.is_ascii_alphanumeric() && !"+/=".contains(c))
    {
        return Err(damaged(&format!("it has a {stray:?}, which is not Base64")));
    }
    let text = lz_str::decompress_from_base64(&packed)
        .ok_or_else(|| damaged("it is cut short or altered"))?;
    if text.len() > MAX_UNPACKED {
        return Err(format!("the f-puzzles link unpacks to more than {} MB", MAX_UNPACKED >> 20));
    }
    serde_json::from_str(&String::from_utf16_lossy(&text))
        .map_err(|_| damaged("it does not unpack to a puzzle's JSON"))
}

/// The notation in a link to ISS.
pub(super) fn iss_text(link: &str) -> Result<String, String> {
    let text = parameter(link, "q").filter(|text| !text.is_empty());
    let text =
        text.ok_or("this link to the Interactive Sudoku Solver (ISS) has no puzzle after \"?q=\"")?;
    Ok(decode(&text.replace('+', " ")))
}

/// The game ID in a link such as `…/puzzles/js/keen.html#4:…`.
pub(super) fn game_id(link: &str) -> Result<String, String> {
    let (page, id) = link
        .split_once('#')
        .ok_or("this link to a game of Simon Tatham's has no game ID after a #")?;
    match page.rsplit('/').next().unwrap_or(page).trim_end_matches(".html") {
        "keen" | "solo" | "unequal" => Ok(decode(id)),
        game => Err(format!(
            "of Simon Tatham's games, Keen, Solo and Unequal are read, but not {}",
            quote(game)
        )),
    }
}
