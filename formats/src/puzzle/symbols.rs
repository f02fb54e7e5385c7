//! What a puzzle's symbols mean: digits, numbers, hex or letters, and whether 0 is a blank.

use std::str::FromStr;
use std::sync::Arc;

use itertools::Itertools;
use trichrome_model::{Color, Lists, Vertex};

use super::draft::{Draft, ParseError};
use super::token::Token;
use trichrome_model::names::ColorNames;

/// These are blanks wherever they stand. Any other mark is one only if it is the usual blank.
const SURE_BLANKS: [char; 3] = ['.', '_', ' '];

const DIGITS_AND_LETTERS: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/// The symbols of a puzzle in the order of their values, for any side. It is parsed from text such as `0-F`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Alphabet {
    /// Consecutive numbers from this one, which is 0 or 1.
    #[non_exhaustive]
    Numbers(u32),
    /// These characters.
    #[non_exhaustive]
    Characters(Arc<str>),
}

/// Text that names no [`Alphabet`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a range such as 1-16, 0-F, 1-G or A-P, or each symbol once, in order")]
#[non_exhaustive]
pub struct AlphabetError;

impl Alphabet {
    /// Digits and letters, from the one at `start` on.
    fn starting_at(start: usize) -> Self {
        Self::Characters(DIGITS_AND_LETTERS[start..].into())
    }

    fn symbols(&self, side: usize) -> Vec<Token> {
        match self {
            Self::Numbers(first) => (*first..).take(side).map(Token::Number).collect(),
            Self::Characters(all) => all.chars().take(side).map(Token::of_char).collect(),
        }
    }

    /// The alphabet that a puzzle with these names of colors was written in.
    pub(crate) fn of_names(names: &ColorNames) -> Option<Self> {
        let ColorNames::Symbols(symbols) = names else { return None };
        let is_numbers = symbols.iter().any(|symbol| symbol.chars().count() > 1);
        Some(if is_numbers { Self::Numbers(0) } else { Self::Characters(symbols.concat().into()) })
    }
}

impl FromStr for Alphabet {
    type Err = AlphabetError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_number = |text: &str| text.parse::<u32>().is_ok();
        Ok(match text.split_once('-').unwrap_or((text, "")) {
            ("hex", "") => Self::starting_at(0),
            (first @ ("0" | "1"), last) if is_number(last) => {
                Self::Numbers(u32::from(first == "1"))
            }
            (first @ ("0" | "1"), last) if last.len() == 1 => {
                Self::starting_at(usize::from(first == "1"))
            }
            ("a" | "A", last) if last.len() == 1 => Self::starting_at(10),
            _ if text.chars().all_unique() && text.chars().all(char::is_alphanumeric) => {
                Self::Characters(text.into())
            }
            _ => return Err(AlphabetError),
        })
    }
}

/// The givens of a draft, and the names of its colors.
pub(super) struct CellValues {
    pub(super) lists: Lists,
    pub(super) names: ColorNames,
    pub(super) alphabet: Alphabet,
}

/// Reads `draft` in the alphabet that the user `chose`. Without one, the alphabet is inferred from
/// the cells, or else taken from the `earlier` puzzles of the file.
pub(super) fn read(
    draft: &mut Draft,
    chose: Option<&Alphabet>,
    earlier: Option<&Alphabet>,
) -> Result<CellValues, ParseError> {
    if let Some(candidates) = draft.pencilmarks() {
        draft.cells = candidates;
    }
    let tokens = TokenCounts::of(draft);
    let alphabet = match chose {
        Some(alphabet) => alphabet.clone(),
        None => infer(draft, &tokens, earlier)?,
    };
    let side = draft.side;
    let is_plain = alphabet == Alphabet::Numbers(1);
    let symbols = if is_plain { Vec::new() } else { alphabet.symbols(side) };
    if !is_plain && symbols.len() < side {
        return Err(ParseError::new(
            draft.line,
            format!("a {side}×{side} grid needs {side} symbols, not {}", symbols.len()),
        ));
    }
    let value = |cell: Token| match cell {
        Token::Number(number) if is_plain => {
            (number as usize).checked_sub(1).filter(|&at| at < side)
        }
        _ => (symbols.iter().position(|&symbol| symbol == cell))
            .or_else(|| symbols.iter().position(|&symbol| upper(symbol) == upper(cell))),
    };

    let mut lists = Lists::with_capacity(draft.cells.len());
    for (at, &cell) in draft.cells.iter().enumerate() {
        if let Token::Candidates(set) = cell {
            let colors = (0..side).filter(|digit| set >> digit & 1 == 1).map(Color::new);
            lists.restrict(Vertex::new(at), &colors.collect_vec());
        } else if let Some(value) = value(cell) {
            lists.restrict(Vertex::new(at), &[Color::new(value)]);
        } else if !tokens.is_blank(cell) {
            let (all, (row, column)) = (alphabet.symbols(side), (at / side + 1, at % side + 1));
            let cause = format!(
                "row {row}, column {column} holds {:?}, but a {side}×{side} grid has only {} to {} and blanks",
                cell.to_string(),
                all[0],
                all[side - 1],
            );
            return Err(ParseError::new(draft.line_of(at), cause));
        }
    }
    let is_lower = side <= 36
        && tokens.letters.iter().all(|letter| letter.is_lowercase())
        && !tokens.letters.is_empty();
    let name = |symbol: &Token| {
        if is_lower { symbol.to_string().to_lowercase() } else { symbol.to_string() }
    };
    let names = if is_plain {
        ColorNames::Numbers
    } else {
        ColorNames::Symbols(symbols.iter().map(name).collect())
    };
    Ok(CellValues { lists, names, alphabet })
}

fn upper(token: Token) -> Token {
    match token {
        Token::Letter(letter) => Token::Letter(letter.to_ascii_uppercase()),
        other => other,
    }
}

/// Which tokens a draft has.
#[derive(Default)]
struct TokenCounts {
    zeros: usize,
    marks: usize,
    /// How many cells have a number above 0, and the highest.
    numbers: usize,
    highest: u32,
    /// The distinct letters in order, except one that serves as the blank.
    letters: Vec<char>,
    /// The token that this draft uses as a blank, if it is not one of `SURE_BLANKS`.
    usual_blank: Option<Token>,
}

impl TokenCounts {
    fn of(draft: &Draft) -> Self {
        let (mut tokens, mut unusual) = (Self::default(), Vec::new());
        for &cell in &draft.cells {
            match cell {
                Token::Number(0) => tokens.zeros += 1,
                Token::Number(number) => {
                    (tokens.numbers, tokens.highest) =
                        (tokens.numbers + 1, tokens.highest.max(number))
                }
                Token::Mark(mark) if SURE_BLANKS.contains(&mark) => tokens.marks += 1,
                Token::Mark(_) | Token::Letter(_) => unusual.push(cell),
                Token::Candidates(_) => {}
            }
        }
        let counts = unusual.into_iter().sorted().dedup_with_count().collect_vec();
        // A symbol has at most `side` cells, so a letter that has more is the blank.
        let is_blank = |&&(count, token): &&(usize, Token)| match token {
            Token::Letter('x' | 'X') if counts.len() == 1 && draft.side <= 9 => {
                tokens.marks + tokens.zeros == 0
            }
            Token::Letter(_) => tokens.marks == 0 && count > 2 * draft.side,
            _ => count > tokens.marks && (count > tokens.zeros || draft.side > 9),
        };
        if let Some(&(count, blank)) = counts.iter().filter(is_blank).max() {
            (tokens.marks, tokens.usual_blank) = (tokens.marks + count, Some(blank));
        }
        let letter = |(_, token)| match token {
            Token::Letter(letter) if Some(token) != tokens.usual_blank => Some(letter),
            _ => None,
        };
        tokens.letters = counts.into_iter().filter_map(letter).collect();
        tokens
    }

    fn is_blank(&self, cell: Token) -> bool {
        match cell {
            Token::Mark(mark) if SURE_BLANKS.contains(&mark) => true,
            _ => cell == Token::Number(0) || Some(cell) == self.usual_blank,
        }
    }
}

fn infer(
    draft: &mut Draft,
    tokens: &TokenCounts,
    earlier: Option<&Alphabet>,
) -> Result<Alphabet, ParseError> {
    let side = draft.side;
    if tokens.numbers == 0 && !tokens.letters.is_empty() {
        return Ok(letters_only(tokens, side));
    }
    let has_letters = side > 9 && tokens.highest <= 9 && !tokens.letters.is_empty();
    let from = |first: u32| {
        if has_letters { Alphabet::starting_at(first as usize) } else { Alphabet::Numbers(first) }
    };
    let has_last = match has_letters {
        true => from(1).symbols(side).last().is_some_and(|&last| {
            draft.cells.iter().any(|&cell| cell == last || (side <= 35 && upper(cell) == last))
        }),
        false => tokens.highest as usize >= side,
    };
    if tokens.zeros == 0 {
        if has_last || !has_letters {
            return Ok(from(1));
        } else if let Some(earlier) =
            earlier.filter(|&earlier| [from(0), from(1)].contains(earlier))
        {
            return Ok(earlier.clone());
        }
        let last = from(1).symbols(side).pop().map(|last| last.to_string()).unwrap_or_default();
        draft.warnings.push((
            draft.line,
            format!(
                "neither 0 nor {last} is given; taking the symbols to be 1-{last} (see `symbols`)"
            ),
        ));
        return Ok(from(1));
    }

    let is_zero = |cell: &&Token| **cell == Token::Number(0);
    let zero_repeats =
        || draft.cells.chunks(side).any(|row| row.iter().filter(is_zero).count() > 1);
    let first = match (side <= 9, tokens.marks > 0) {
        _ if tokens.zeros > 2 * side => Some(1),
        (true, false) => Some(1),
        (true, true) => (has_last || zero_repeats()).then_some(1),
        (false, false) if has_last || zero_repeats() => Some(1),
        (false, false) => (tokens.zeros == side).then_some(0),
        (false, true) => (has_last == zero_repeats()).then_some(u32::from(has_last)),
    };
    let known = earlier.filter(|&earlier| [from(0), from(1)].contains(earlier));
    first.map(from).or(known.cloned()).ok_or_else(|| {
        let [zero, one] = [0, 1].map(|first| {
            let symbols = from(first).symbols(side);
            format!("`symbols={first}-{}`", symbols[symbols.len() - 1])
        });
        ParseError::new(
            draft.line,
            format!("0 may be a value ({zero}) or a blank ({one}); choose one"),
        )
    })
}

/// Picks the alphabet of a puzzle without digits: the letters from A on or, as in a Wordoku, just
/// the letters that it uses.
fn letters_only(tokens: &TokenCounts, side: usize) -> Alphabet {
    let usual = Alphabet::starting_at(10);
    let symbols = usual.symbols(side);
    let fits = |&letter: &char| {
        symbols.contains(&Token::Letter(letter)) || symbols.contains(&upper(Token::Letter(letter)))
    };
    match tokens.letters.len() == side && !tokens.letters.iter().all(fits) {
        true => Alphabet::Characters(tokens.letters.iter().collect::<String>().into()),
        false => usual,
    }
}
