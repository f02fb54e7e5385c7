//! Escapes the characters in the user's text that could control a terminal or deceive a reader.

use std::borrow::Cow;
use std::fmt::Write;

/// The black flag, which the invisible letters after it turn into the flag of a region.
const FLAG: char = '\u{1f3f4}';

/// Escapes `text` for people, writing each unsafe character in the form `\n` or `\u{202e}`.
pub(crate) fn escape(text: &str) -> Cow<'_, str> {
    escape_with(text, |character, out| out.extend(character.escape_default()))
}

/// Escapes lines of JSON or CSV, writing each unsafe character in the form `\u202e`, which JSON
/// reads back as the same text.
pub(crate) fn escape_records(lines: &str) -> Cow<'_, str> {
    escape_with(lines, |character, out| match character {
        '\n' => out.push('\n'),
        _ => character.encode_utf16(&mut [0; 2]).iter().for_each(|unit| {
            write!(out, "\\u{unit:04x}").expect("a string takes any text");
        }),
    })
}

fn escape_with(text: &str, spell: impl Fn(char, &mut String)) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.into();
    }
    // `base` is the last character that shows, which those after it may join or vary.
    let (mut out, mut base) = (String::with_capacity(text.len()), ' ');
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        let is_harmless = match character {
            // Persian, the scripts of India and emoji need joiners, but Latin letters do not.
            '\u{200c}' | '\u{200d}' => !base.is_ascii(),
            // Variation selectors pick a glyph, and make a keycap of a digit.
            '\u{fe00}'..='\u{fe0f}' | '\u{180b}'..='\u{180f}' | '\u{e0100}'..='\u{e01ef}' => {
                !base.is_ascii() || characters.peek() == Some(&'\u{20e3}')
            }
            '\u{e0020}'..='\u{e007f}' => base == FLAG,
            _ if is_hidden(character) => false,
            _ => {
                base = character;
                true
            }
        };
        if is_harmless { out.push(character) } else { spell(character, &mut out) }
    }
    out.into()
}

/// Controls, the separators of lines and paragraphs, and the characters that Unicode lets a display
/// ignore, among which are all that change the direction of text.
fn is_hidden(character: char) -> bool {
    character.is_control()
        || matches!(character,
            '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}'
            | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}'
            | '\u{3164}' | '\u{feff}' | '\u{ffa0}' | '\u{fff0}'..='\u{fffb}'
            | '\u{1bca0}'..='\u{1bca3}' | '\u{1d173}'..='\u{1d17a}' | '\u{e0000}'..='\u{e0fff}')
}
