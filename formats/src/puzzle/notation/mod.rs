//! Puzzles in the links and notations of other programs: one on each line, or one in ISS's notation
//! over many lines.

mod iss;
mod link;
mod signs;
mod tatham;

use std::collections::VecDeque;

use itertools::Itertools;

pub(crate) use self::signs::format_of;
use self::signs::{Notation, PuzzleText, SAVED_GAME};
use super::declared::{Declared, is_rule_key};
use super::draft::{DraftResult, ParseError};
use crate::Format;
use crate::bytes::Lines;
use crate::error::quote;

/// How many lines are looked at to tell one puzzle in ISS's notation from a collection.
const SAMPLE_LINES: usize = 64;

/// The most text that one puzzle in ISS's notation may have, in bytes.
const MAX_TEXT: usize = 256 << 10;

const SKIPPED_TITLE: &str = "this line is no puzzle, and is skipped; start a comment with #";

/// A line that is neither empty nor a comment, and its number.
type Numbered = (u64, String);

pub(super) struct NotationFinder {
    lines: Lines,
    /// The format that the user named.
    told: Option<Format>,
    /// The rules of the JSON around the text.
    declared: Declared,
    wants_solutions: bool,
    ahead: VecDeque<Numbered>,
    /// The warnings that the next puzzle will carry.
    warnings: Vec<(u64, String)>,
    has_started: bool,
    has_ended: bool,
}

impl NotationFinder {
    pub(super) fn new(
        lines: Lines,
        told: Option<Format>,
        declared: Declared,
        wants_solutions: bool,
    ) -> Self {
        let (ahead, warnings) = Default::default();
        Self {
            lines,
            told,
            declared,
            wants_solutions,
            ahead,
            warnings,
            has_started: false,
            has_ended: false,
        }
    }

    /// Adds one more line to `ahead`. Returns whether there was one.
    fn read_ahead(&mut self) -> Result<bool, ParseError> {
        while let Some(line) = self.lines.next_text()? {
            let text = signs::trim(&line).to_owned();
            if !text.is_empty() && !signs::is_comment(&text) {
                self.ahead.push_back((self.lines.number(), text));
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn next_line(&mut self) -> Result<Option<Numbered>, ParseError> {
        if self.ahead.is_empty() {
            self.read_ahead()?;
        }
        Ok(self.ahead.pop_front())
    }

    /// Passes over the titles up to the next other line, which is returned.
    fn next_after_titles(&mut self) -> Result<Option<Numbered>, ParseError> {
        while let Some((line, text)) = self.next_line()? {
            if text.split_once(':').is_some_and(|(key, _)| is_rule_key(key)) {
                return Err(ParseError::new(
                    line,
                    "rules cannot be declared beside a link or a notation, which has its own",
                ));
            } else if signs::entry(&text)
                .is_some_and(|it| it.notation == Notation::Unread(SAVED_GAME))
            {
                return Err(ParseError::new(line, SAVED_GAME));
            } else if !signs::is_title(&text) {
                return Ok(Some((line, text)));
            } else if self.warnings.is_empty() {
                self.warnings.push((line, SKIPPED_TITLE.into()));
            }
        }
        Ok(None)
    }

    /// Whether the lines from `first` on are all one puzzle in ISS's notation.
    fn starts_one_puzzle(&mut self, (line, first): &Numbered) -> Result<bool, ParseError> {
        if self.told == Some(Format::Lines)
            || signs::entry(first)
                .is_some_and(|it| it.notation != Notation::Iss || it.text != first)
        {
            return Ok(false);
        }
        while self.ahead.len() < SAMPLE_LINES && self.read_ahead()? {}
        let others = self.ahead.iter().map(|(_, text)| text.as_str());
        let sample = [first.as_str()].into_iter().chain(others).collect_vec();
        let notations =
            sample.iter().filter_map(|text| signs::entry(text)).map(|it| it.notation).collect_vec();
        if notations.iter().any(|&notation| notation != Notation::Iss) {
            return Ok(false);
        } else if self.told.is_some() || notations.is_empty() {
            return Ok(self.told == Some(Format::Iss) || !notations.is_empty());
        }
        let (is_one, doubt) = iss::are_one_puzzle(&sample);
        self.warnings.extend(doubt.map(|doubt| (*line, doubt.into())));
        Ok(is_one)
    }

    /// Reads all lines from `first` on as one puzzle.
    fn one_puzzle(&mut self, first: Numbered) -> DraftResult {
        let (mut size, mut all) = (first.1.len(), vec![first]);
        while size <= MAX_TEXT
            && let Some(next) = self.next_line()?
        {
            size += next.1.len();
            all.push(next);
        }
        self.iss(&all)
    }

    fn iss(&self, lines: &[Numbered]) -> DraftResult {
        if lines.iter().map(|(_, text)| text.len()).sum::<usize>() > MAX_TEXT {
            let cause = format!("a puzzle in ISS's notation may have up to {} KB", MAX_TEXT >> 10);
            return Err(ParseError::new(lines[0].0, cause));
        }
        iss::read(lines, self.declared.clone())
    }

    fn entry(&self, line: u64, text: &str) -> DraftResult {
        let told = match self.told {
            Some(Format::Tatham) => Some(Notation::GameId),
            _ => text.starts_with('.').then_some(Notation::Iss),
        };
        let Some(PuzzleText { notation, text }) =
            signs::entry(text).or(told.map(|notation| PuzzleText { notation, text }))
        else {
            let cause = "is no link, game ID or puzzle in ISS's notation; start a comment with #";
            return Err(ParseError::new(line, format!("{} {cause}", quote(text))));
        };
        let (error, declared) = (|cause| ParseError::new(line, cause), self.declared.clone());
        match notation {
            Notation::Iss => self.iss(&[(line, text.into())]),
            Notation::IssLink => self.iss(&[(line, link::iss_text(text).map_err(error)?)]),
            Notation::GameId => {
                tatham::read(&signs::with_commas(text), line, declared).map_err(error)
            }
            Notation::TathamLink => {
                link::game_id(text).and_then(|id| tatham::read(&id, line, declared)).map_err(error)
            }
            Notation::FpuzzlesLink => {
                let fields = link::fpuzzles_json(text).map_err(error)?;
                super::fpuzzles::read(&fields, line, declared, self.wants_solutions)
            }
            Notation::Unread(cause) => Err(error(cause.into())),
        }
    }

    /// The outer error ends the reading, and the inner one concerns one puzzle.
    fn read(&mut self) -> Result<Option<DraftResult>, ParseError> {
        let Some(first) = self.next_after_titles()? else { return Ok(None) };
        let is_first = !std::mem::replace(&mut self.has_started, true);
        let mut found = match is_first && self.starts_one_puzzle(&first)? {
            true => Ok(self.one_puzzle(first)?),
            false => self.entry(first.0, &first.1),
        };
        found.iter_mut().for_each(|draft| draft.warnings.append(&mut self.warnings));
        Ok(Some(found))
    }
}

impl Iterator for NotationFinder {
    type Item = DraftResult;

    fn next(&mut self) -> Option<DraftResult> {
        let read = (!self.has_ended).then(|| self.read())?;
        self.has_ended = !matches!(read, Ok(Some(_)));
        read.unwrap_or_else(|error| Some(Err(error)))
    }
}
