//! Tells links and notations from each other and from all other text.

use itertools::Itertools;

use crate::Format;

/// What a line is written in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Notation {
    Iss,
    IssLink,
    GameId,
    TathamLink,
    /// Also SudokuPad's wrapping of one, and the packed text alone.
    FpuzzlesLink,
    /// One that is not read, with the reason.
    Unread(&'static str),
}

/// The part of a line that holds a puzzle.
pub(super) struct PuzzleText<'a> {
    pub(super) notation: Notation,
    pub(super) text: &'a str,
}

const SUDOKUPAD_SITES: [&str; 3] =
    ["sudokupad.", "crackingthecryptic.com/", "cracking-the-cryptic.web.app/"];

const SHORT_FPUZZLES: &str = "this is a short f-puzzles link, and no link is fetched; open it, and export the long link, which has \"?load=\"";
const SHORT_SUDOKUPAD: &str = "this is a short SudokuPad link, and no link is fetched; give the long link that starts with \"fpuzzles\", or the f-puzzles link";
const DRAWING_ONLY: &str = "this is a SudokuPad link in its own format (scl or ctc), which holds a drawing and not the rules; give the f-puzzles link, or write the puzzle in trichrome's JSON";
const SUDOKUMAKER: &str =
    "this is a SudokuMaker link, which is not read; write the puzzle in trichrome's JSON";
const PENPA: &str = "this is a Penpa+ link, which holds a drawing and not the rules; write the puzzle in trichrome's JSON";
const SHORTENED: &str = "this is a short link, and no link is fetched; open it, and give the long link to which it leads";
pub(super) const SAVED_GAME: &str =
    "this is a saved game of Simon Tatham's, which is not read; give its game ID";
const SEED: &str = "this is a random seed of a game of Simon Tatham's, which does not hold the puzzle; give its game ID, which has a colon";

/// The format of `text`, if it is in links or notations.
pub(crate) fn format_of(text: &str) -> Option<Format> {
    let lines = text.split(['\n', '\r']).map(trim).filter(|line| !is_comment(line));
    let notations = lines.clone().filter_map(entry).map(|entry| entry.notation).collect_vec();
    let is_bare = |notation: &&Notation| {
        matches!(notation, Notation::Iss | Notation::GameId | Notation::Unread(SAVED_GAME))
    };
    // A link above a grid or among other rows only says where they came from.
    let is_data = |line: &str| {
        let is_row = line.contains([',', ';', '\t']) && matches!(notations[0], Notation::Unread(_));
        entry(line).is_none() && (is_mostly_digits(line) || is_row)
    };
    let first_link = || notations.first().filter(|_| !lines.clone().any(is_data));
    Some(match notations.iter().find(is_bare).or_else(first_link)? {
        Notation::Iss | Notation::IssLink => Format::Iss,
        Notation::GameId | Notation::TathamLink | Notation::Unread(SAVED_GAME | SEED) => {
            Format::Tatham
        }
        Notation::FpuzzlesLink | Notation::Unread(_) => Format::Fpuzzles,
    })
}

/// A line without the quotes, brackets and separators around it.
pub(super) fn trim(line: &str) -> &str {
    line.trim_matches(|c: char| c.is_whitespace() || "\"'“”<>,;\u{feff}\u{200b}\x1a".contains(c))
}

pub(super) fn is_comment(line: &str) -> bool {
    line.starts_with('#') || line.starts_with("//") || line.starts_with("```")
}

/// Whether a line is prose, and no part of a puzzle.
pub(super) fn is_title(line: &str) -> bool {
    line.starts_with(char::is_alphabetic)
        && !line.contains('~')
        && (line.contains(' ') || !line.contains(':') || line.ends_with(':'))
        && !is_mostly_digits(line)
        && line.split([' ', ',', ';', '\t']).all(|word| word.len() < 30)
        && entry(line).is_none()
}

fn is_mostly_digits(line: &str) -> bool {
    let digits = line.bytes().filter(|byte| byte.is_ascii_digit() || *byte == b'.').count();
    digits >= 4 && 2 * digits >= line.bytes().filter(|byte| !b" \t,;|".contains(byte)).count()
}

/// The puzzle of a trimmed line: all of it, or one field beside a name or a comment.
pub(super) fn entry(line: &str) -> Option<PuzzleText<'_>> {
    let line = trim(line.split(" #").next()?);
    if let Some(notation) = notation(line) {
        return Some(PuzzleText { notation, text: line });
    } else if !line.contains(['~', ':']) && !line.contains("N4Ig") {
        return None;
    }
    let is_split_id = || {
        is_game_id(&with_commas(line))
            .map(|()| PuzzleText { notation: Notation::GameId, text: line })
    };
    among_fields(line).or_else(is_split_id)
}

/// A game ID with its commas restored, which a spreadsheet takes for the borders of fields.
pub(super) fn with_commas(id: &str) -> String {
    id.split([',', ';', '"', ' ', '\t']).filter(|part| !part.is_empty()).join(",")
}

fn among_fields(line: &str) -> Option<PuzzleText<'_>> {
    let is_gap = |c: char| c.is_whitespace() || ";\"|".contains(c);
    // Only a game ID has commas of its own.
    let ids = line.split(is_gap).map(trim).map(|field| match field.split_once(':') {
        Some((before, _)) => &field[before.rfind(',').map_or(0, |comma| comma + 1)..],
        None => field,
    });
    let is_id =
        |field: &&str| matches!(notation(field), Some(Notation::GameId | Notation::TathamLink));
    let is_other = |field: &&str| {
        matches!(notation(field), Some(Notation::Iss | Notation::IssLink | Notation::FpuzzlesLink))
    };
    let others = line.split(|c| is_gap(c) || c == ',').map(trim).filter(is_other);
    let text = ids.filter(is_id).chain(others).exactly_one().ok()?;
    // What stands beside it must be neither more of a notation nor a puzzle of its own.
    let rest = line.replacen(text, "", 1);
    let is_label = |field: &str| {
        !field.starts_with('.')
            && !field.contains('~')
            && (field.len() < 16 || !is_mostly_digits(field))
    };
    rest.split(|c| is_gap(c) || c == ',').all(is_label).then_some(())?;
    Some(PuzzleText { notation: notation(text)?, text })
}

fn notation(text: &str) -> Option<Notation> {
    if is_iss(text) {
        Some(Notation::Iss)
    } else if text.starts_with("SAVEFILE:41:Simon Tatham") {
        Some(Notation::Unread(SAVED_GAME))
    } else if text.contains(char::is_whitespace) {
        None
    } else if is_game_id(text).is_some() {
        Some(Notation::GameId)
    } else {
        link(text)
    }
}

fn link(text: &str) -> Option<Notation> {
    // lz-string packs `{"` into `N4Ig`, and the start of f-puzzles' JSON, `{"size"`, into these letters.
    if ["N4IgzglgXgpiB", "?load=N4Ig", "fpuzzlesN4Ig", "fpuzN4Ig"]
        .iter()
        .any(|lead| text.starts_with(lead))
    {
        return Some(Notation::FpuzzlesLink);
    } else if text.starts_with("sclN4Ig") || text.starts_with("ctcN4Ig") {
        return Some(Notation::Unread(DRAWING_ONLY));
    }
    let address = text.split(['?', '#']).next()?;
    (address.contains('/') && !address.contains([',', ';', '"', '|'])).then_some(())?;
    let address = address.to_ascii_lowercase();
    let has_id =
        |lead: &str| ["/", "="].iter().any(|before| text.contains(&format!("{before}{lead}")));
    Some(if address.contains("f-puzzles.com") {
        if text.contains("load=") {
            Notation::FpuzzlesLink
        } else {
            Notation::Unread(SHORT_FPUZZLES)
        }
    } else if SUDOKUPAD_SITES.iter().any(|site| address.contains(site)) {
        match (has_id("sclN4Ig") || has_id("ctcN4Ig"), has_id("fpuz")) {
            (true, _) => Notation::Unread(DRAWING_ONLY),
            (false, true) => Notation::FpuzzlesLink,
            (false, false) => Notation::Unread(SHORT_SUDOKUPAD),
        }
    } else if address.contains("/interactive-sudoku-solver") {
        Notation::IssLink
    } else if address.contains("sgtatham/puzzles") {
        if text.contains("%23") { Notation::Unread(SEED) } else { Notation::TathamLink }
    } else {
        let sites = [
            ("sudokumaker.app/", SUDOKUMAKER),
            ("/penpa-edit", PENPA),
            ("tinyurl.com/", SHORTENED),
            ("bit.ly/", SHORTENED),
        ];
        Notation::Unread(sites.iter().find(|(site, _)| address.contains(site))?.1)
    })
}

/// Each constraint is a period, a name and arguments after tildes, as in `.Cage~21~R1C1.~R3C7_9`.
fn is_iss(text: &str) -> bool {
    const WITHOUT_ARGUMENTS: [&str; 8] = [
        "NoBoxes",
        "AntiKnight",
        "AntiKing",
        "AntiConsecutive",
        "Windoku",
        "DisjointSets",
        "StrictKropki",
        "StrictXV",
    ];
    let is_constraint = |part: &str| match part.split_once('~') {
        Some(("", arguments)) => matches!(arguments.as_bytes(), [b'R' | b'r', _, b'C' | b'c', ..]),
        Some((name, _)) => {
            name.starts_with(|c: char| c.is_ascii_uppercase())
                && name.chars().all(char::is_alphanumeric)
        }
        None => WITHOUT_ARGUMENTS.contains(&part.trim()),
    };
    text.starts_with('.') && text.split('.').any(is_constraint)
}

/// An ID is the game's parameters, which start with its size, a colon and a description. One that
/// is cut short counts too, so that it gets a fitting error.
fn is_game_id(text: &str) -> Option<()> {
    let (parameters, description) = text.split_once(':')?;
    let is_plain =
        |text: &str| text.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_');
    let mode = parameters.trim_start_matches(|c: char| c.is_ascii_digit());
    let size: u8 = parameters[..parameters.len() - mode.len()].parse().ok()?;
    (size >= 2 && is_plain(mode) && !parameters.starts_with('0')).then_some(())?;
    let (parts, has_digit) = (description.split(',').collect_vec(), |text: &str| {
        text.contains(|c: char| c.is_ascii_digit())
    });

    // Unequal lists each cell's digit and the directions of its signs.
    let signs = ['U', 'R', 'D', 'L'];
    let digits = parts.iter().map(|cell| cell.trim_end_matches(signs));
    let is_unequal = digits.clone().all(|digit| digit.parse().is_ok_and(|it: u8| it <= size))
        && digits.filter(|&digit| digit == "0").count() > 2
        && (description.contains(signs) || (size > 3 && parts.len() == usize::from(size).pow(2)));
    // Keen lists the walls, and then each cage's operation and result.
    let operations = ['a', 'm', 's', 'd'];
    let is_keen = matches!(parts[..], [walls, cages] if is_plain(walls)
        && !walls.starts_with(|c: char| c.is_ascii_digit())
        && cages.starts_with(operations)
        && cages.split(operations).all(|result| result.bytes().all(|byte| byte.is_ascii_digit()))
        && cages.split(operations).filter(|result| has_digit(result)).count() > 2);
    // Solo lists the givens, with a letter for each run of blanks.
    let is_solo = (mode.starts_with('j') || mode.strip_prefix('x').is_some_and(has_digit))
        && parts.iter().all(|part| is_plain(part))
        && parts[0].contains(|c: char| c.is_ascii_lowercase() && c != 'x')
        && (description.contains('_') || (parts[0].len() >= 6 && has_digit(parts[0])));
    (is_unequal || is_keen || is_solo).then_some(())
}
