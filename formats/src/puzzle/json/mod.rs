//! Puzzles in JSON: bare or under a key, one value or one on each line.
//!
//! A list or string that may be a board is written out as text for the general reader. The elements
//! of a top-level list of puzzles are parsed one at a time, so a collection takes constant memory.

mod cell_names;
mod own;
mod values;

use itertools::Itertools;
use serde_json::{Map, Value};
use trichrome_model::sudoku::BoxShape;

use self::cell_names::names_cells;
use self::values::JsonValues;
use super::declared::{Declared, is_rule_key, is_solution_key, mention, puzzle_key_rank, squeeze};
use super::draft::{DraftResult, DraftResults, ParseError};
use super::notation::{self, NotationFinder};
use super::text::scan_text;
use super::token::Token;
use super::{fpuzzles, overlap};
use crate::Format;
use crate::bytes::Lines;

/// The keys of objects that describe the puzzle beside them.
const META_KEYS: [&str; 6] = ["meta", "metadata", "info", "settings", "options", "config"];
const REGION_KEYS: [&str; 6] = ["regions", "regionmap", "jigsaw", "areas", "shapes", "zones"];

pub(super) fn recognize(head: &[u8]) -> bool {
    let mut signs = head.iter().filter(|byte| !byte.is_ascii_whitespace());
    let is_valid_so_far = || {
        let mut values =
            serde_json::Deserializer::from_slice(head).into_iter::<serde::de::IgnoredAny>();
        values.find_map(Result::err).is_none_or(|error| error.is_eof())
    };
    match (signs.next(), signs.next()) {
        (Some(b'{'), Some(b'"' | b'}')) | (Some(b'['), Some(b'{')) => true,
        // Printed by Python or NumPy, or a row of a grid on each line, it is better read as text.
        (Some(b'['), Some(b'[' | b'"' | b']')) => {
            is_valid_so_far() || head.iter().take_while(|&&byte| byte == b'[').count() > 9
        }
        _ => false,
    }
}

/// Whether the JSON that starts with `head` says that it is in trichrome's own format.
pub(super) fn has_own_label(head: &[u8]) -> bool {
    let label = format!("\"{}\"", own::LABEL);
    let follows_key = |at: usize| {
        head[..at]
            .trim_ascii_end()
            .strip_suffix(b":")
            .is_some_and(|key| key.trim_ascii_end().ends_with(b"\"format\""))
    };
    memchr::memmem::find_iter(head, &label).any(follows_key)
}

pub(super) fn find(lines: Lines, format: Format, wants_solutions: bool) -> DraftResults {
    Box::new(JsonValues::new(lines).flat_map(move |parsed| match parsed {
        Ok((line, value, is_element)) => {
            let mut findings =
                Walk { line, format, wants_solutions }.value(&value, &Declared::default(), true);
            let is_own =
                |finding: &DraftResult| finding.as_ref().is_ok_and(|it| it.format == Some(format));
            if format != Format::Json && findings.iter().any(|it| it.is_ok() && !is_own(it)) {
                findings = vec![Err(ParseError::new(
                    line,
                    format!("this is not {}; give `from=json`", format.description()),
                ))];
            } else if findings.is_empty() && is_element {
                findings
                    .push(Err(ParseError::new(line, "this element of the list holds no puzzle")));
            }
            findings
        }
        Err(damage) => vec![Err(damage)],
    }))
}

#[derive(Clone, Copy)]
struct Walk {
    line: u64,
    format: Format,
    wants_solutions: bool,
}

impl Walk {
    /// The puzzles in `value`. Where one is `expected`, anything like one is read as one.
    fn value(self, value: &Value, declared: &Declared, expected: bool) -> Vec<DraftResult> {
        let Some(text) = as_text(value) else {
            return match value {
                Value::Object(fields)
                    if self.format == Format::Trichrome || own::recognize(fields) =>
                {
                    let draft =
                        own::read(fields, self.line, declared.clone(), self.wants_solutions);
                    vec![draft.map_err(|cause| ParseError::new(self.line, cause))]
                }
                Value::Object(fields) if self.is_fpuzzles(fields) => {
                    vec![fpuzzles::read(fields, self.line, declared.clone(), self.wants_solutions)]
                }
                Value::Object(fields) => self.object(fields, declared.clone()),
                Value::Array(all) => {
                    all.iter().flat_map(|one| self.value(one, declared, expected)).collect()
                }
                _ => Vec::new(),
            };
        };
        if expected && notation::format_of(&text).is_some() {
            let lines = Lines::of_bytes(text.into());
            let finder = NotationFinder::new(lines, None, declared.clone(), self.wants_solutions);
            return finder.map(|finding| self.relocate(finding)).collect();
        }
        let text = match overlap::fill_gaps(&text) {
            Ok(filled) => filled.unwrap_or(text),
            Err(error) => return vec![self.relocate(Err(error))],
        };
        let counts = |finding: &DraftResult| match finding {
            // Zeros and ones alone mark which cells are given.
            Ok(draft)
                if !expected
                    && draft.cells.iter().all(|cell| matches!(cell, Token::Number(0 | 1))) =>
            {
                false
            }
            Ok(draft) => expected || draft.may_fit() || draft.side >= 9,
            Err(damage) => expected || damage.is_sure,
        };
        scan_text(text, self.line, declared).filter(counts).collect()
    }

    /// Moves what was found in a string to the line of the value that has it.
    fn relocate(self, finding: DraftResult) -> DraftResult {
        let mut draft = finding.map_err(|error| ParseError { line: self.line, ..error })?;
        let others = draft
            .warnings
            .iter_mut()
            .map(|(line, _)| line)
            .chain(draft.fault.as_mut().map(|it| &mut it.line));
        others.chain([&mut draft.line]).for_each(|line| *line = self.line);
        Ok(draft)
    }

    fn is_fpuzzles(self, fields: &Map<String, Value>) -> bool {
        fpuzzles::recognize(fields)
            || (self.format == Format::Fpuzzles && fields.contains_key("size"))
    }

    fn object(self, fields: &Map<String, Value>, mut declared: Declared) -> Vec<DraftResult> {
        let field = |name: &str| {
            fields.iter().find(|(key, _)| squeeze(key) == name).map(|(_, value)| value)
        };
        let size = |names: [&str; 2]| Some(names.into_iter().find_map(field)?.as_u64()? as usize);
        if let (Some(rows), Some(columns)) =
            (size(["boxheight", "boxrows"]), size(["boxwidth", "boxcols"]))
        {
            declared.boxes = BoxShape::new(rows, columns).ok();
        }
        let others =
            fields.iter().filter(|(key, value)| !self.take_rules(key, value, &mut declared));
        let (solutions, others): (Vec<_>, Vec<_>) =
            others.partition(|(key, _)| is_solution_key(key));
        // The program's own reports name cells only to tell about the answer.
        let is_report = fields.contains_key("instance") && fields.contains_key("status");
        let may_be_rule = |(key, value): &&(&String, &Value)| {
            !is_report
                && puzzle_key_rank(key).is_none()
                && names_cells(key, value)
                && !self.value(value, &Declared::default(), false).iter().any(Result::is_ok)
        };
        declared
            .unsupported
            .extend(others.iter().filter(may_be_rule).map(|(key, _)| key.to_string()));

        let solutions = solutions.iter().filter(|_| self.wants_solutions).map(|(_, value)| *value);
        let ranked = others.iter().filter_map(|(key, value)| Some((puzzle_key_rank(key)?, *value)));
        let named =
            solutions.chain(ranked.sorted_by_key(|(rank, _)| *rank).map(|(_, value)| value));
        let mut named = named.map(|value| self.value(value, &declared, true));
        let all =
            || others.iter().flat_map(|(_, value)| self.value(value, &declared, false)).collect();
        named.find(|findings| !findings.is_empty()).unwrap_or_else(all)
    }

    /// Takes what one field says about the rules. Returns whether that is all it says.
    fn take_rules(self, key: &str, value: &Value, declared: &mut Declared) -> bool {
        let is_on = match value {
            Value::Bool(on) => *on,
            Value::Array(all) => !all.is_empty(),
            Value::Object(all) => !all.is_empty(),
            _ => false,
        };
        match (key, value) {
            _ if is_rule_key(key) => self.rule(value, declared),
            (_, Value::Array(_) | Value::String(_))
                if REGION_KEYS.contains(&squeeze(key).as_str()) =>
            {
                self.regions(value, declared)
            }
            (_, Value::Object(meta)) if META_KEYS.contains(&squeeze(key).as_str()) => {
                meta.iter().for_each(|(key, value)| _ = self.take_rules(key, value, declared));
                return false;
            }
            ("diagonal-" | "diagonal+", Value::Bool(true)) => {
                declared.add_diagonal(usize::from(key.ends_with('+')))
            }
            ("type" | "Type" | "kind" | "mode", Value::String(name)) => {
                declared.add_if_variant(name)
            }
            (_, Value::String(text)) => {
                declared.mention = declared.mention.or(mention(text).map(|name| (self.line, name)));
                return false;
            }
            _ => {
                is_on.then(|| declared.add_if_variant(key));
                return false;
            }
        }
        true
    }

    /// One rule or a list of them: names, objects with a name, or an object of switches.
    fn rule(self, value: &Value, declared: &mut Declared) {
        match value {
            Value::String(names) => declared.add_all(names),
            Value::Array(all) => all.iter().for_each(|one| self.rule(one, declared)),
            Value::Object(fields) => {
                let field = |names: &[&str]| {
                    fields.iter().find(|(key, _)| names.contains(&squeeze(key).as_str()))
                };
                let Some((_, Value::String(name))) = field(&["name", "type"]) else {
                    let is_on = |(_, value): &(_, &Value)| {
                        !matches!(value, Value::Bool(false) | Value::Null)
                    };
                    return fields.iter().filter(is_on).for_each(|(name, _)| declared.add(name));
                };
                let diagonals = ["\\", "/"].map(|key| fields.get(key) == Some(&Value::Bool(true)));
                match (squeeze(name).as_str(), field(&["data", "regions"])) {
                    ("standard", _) => declared.keeps_boxes = true,
                    ("diagonal", _) if fields.contains_key("\\") || fields.contains_key("/") => {
                        diagonals
                            .iter()
                            .positions(|&on| on)
                            .for_each(|which| declared.add_diagonal(which));
                    }
                    ("regions" | "jigsaw", Some((_, map))) => self.regions(map, declared),
                    // A setting that is not understood may change what the rule means.
                    _ if fields.len() > 1 => declared.unsupported.push(name.clone()),
                    _ => declared.add(name),
                }
            }
            _ => {}
        }
    }

    fn regions(self, value: &Value, declared: &mut Declared) {
        if value.as_array().is_some_and(Vec::is_empty) || value == "" {
            return;
        }
        let found = as_text(value)
            .map(|text| scan_text(text, self.line, &Declared::default()).collect_vec());
        match found.as_deref() {
            // Lists of the cells of each region make a square too, but one with no symbol twice.
            Some([Ok(map)]) if !map.cells.iter().all_unique() => {
                declared.regions.push(map.cells.clone())
            }
            _ => declared.unsupported.push("regions that are not given as a grid".into()),
        }
    }
}

/// A string, or a list of cells, of rows or of strings, as lines of text.
fn as_text(value: &Value) -> Option<String> {
    let row = |value: &Value| {
        Some(
            value
                .as_array()?
                .iter()
                .sorted_by_key(|cell| place(cell))
                .map(cell)
                .collect::<Option<Vec<_>>>()?
                .join(" "),
        )
    };
    let line = |value: &Value| value.as_str().map(String::from).or_else(|| row(value));
    let lines = || Some(value.as_array()?.iter().map(line).collect::<Option<Vec<_>>>()?.join("\n"));
    line(value).or_else(lines)
}

/// The row and column that a cell states for itself.
fn place(cell: &Value) -> [Option<u64>; 2] {
    [["row", "r", "y"], ["col", "column", "x"]]
        .map(|keys| keys.into_iter().find_map(|key| cell.get(key)?.as_u64()))
}

fn cell(value: &Value) -> Option<String> {
    let says_not_given = |(key, value): (&String, &Value)| {
        *value == false
            && ["given", "fixed", "initial", "clue", "readonly"]
                .iter()
                .any(|word| squeeze(key).ends_with(word))
    };
    match value {
        Value::Null => Some(".".into()),
        Value::Number(number) => Some(number.to_string()),
        Value::String(text) if text.trim().is_empty() => Some(".".into()),
        Value::String(text) => (text.len() <= 3).then(|| text.clone()),
        // A cell with a region of its own is a jigsaw's, and one that is not given is the player's.
        Value::Object(fields) if fields.contains_key("region") => None,
        Value::Object(fields) if fields.is_empty() || fields.iter().any(says_not_given) => {
            Some(".".into())
        }
        Value::Object(fields) => cell(fields.get("value")?),
        Value::Bool(_) | Value::Array(_) => None,
    }
}
