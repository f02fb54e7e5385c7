//! Picks the finder for a file's format, and lets the reader look one draft ahead.

use super::declared::Declared;
use super::draft::{DraftResult, DraftResults};
use super::notation::{self, NotationFinder};
use super::overlap::read_samurai;
use super::{is_plain_list, json, text, xml};
use crate::bytes::{CHUNK, Lines};
use crate::{Format, InputError, ReadOptions};

/// An iterator over the findings of one file, each of which is a draft or an error.
pub(super) struct Finder {
    kind: FinderKind,
    ahead: Option<DraftResult>,
    /// Whether a 21×21 square may be a samurai.
    finds_samurais: bool,
}

enum FinderKind {
    Text(Box<text::TextScanner>),
    Structured(Format, DraftResults),
}

impl Finder {
    pub(super) fn next_if(
        &mut self,
        is_wanted: impl FnOnce(&DraftResult) -> bool,
    ) -> Option<DraftResult> {
        self.ahead = self.next();
        self.ahead.take_if(|next| is_wanted(next))
    }

    /// The format, unless it is plain text.
    pub(super) fn structure(&self) -> Option<Format> {
        match self.kind {
            FinderKind::Text(_) => None,
            FinderKind::Structured(format, _) => Some(format),
        }
    }

    /// Removes and returns the numbers of the lines above `line` that were skipped as titles.
    pub(super) fn take_skipped(&mut self, line: u64) -> Vec<u64> {
        let FinderKind::Text(scanner) = &mut self.kind else { return Vec::new() };
        let count = scanner.skipped.partition_point(|skipped| skipped.line < line);
        scanner.skipped.drain(..count).map(|skipped| skipped.line).collect()
    }

    /// The first findings, up to `most`, and the lines of bare numbers that were passed over among them.
    pub(super) fn survey(mut self, most: usize) -> (Vec<DraftResult>, Vec<u64>) {
        if let FinderKind::Text(scanner) = &mut self.kind {
            scanner.is_for_recognition = true;
        }
        let findings = self.by_ref().take(most).collect();
        let FinderKind::Text(scanner) = self.kind else { return (findings, Vec::new()) };
        (findings, scanner.skipped.iter().filter(|it| it.is_data).map(|it| it.line).collect())
    }

    /// Whether the next finding may have to be waited for.
    pub(super) fn may_wait(&self) -> bool {
        matches!(&self.kind, FinderKind::Text(scanner) if scanner.may_wait())
    }

    /// Returns the text scanner, unless the file is structured or a finding has been read ahead.
    pub(super) fn scanner(&mut self) -> Option<&mut text::TextScanner> {
        match (&mut self.kind, &self.ahead) {
            (FinderKind::Text(scanner), None) => Some(scanner),
            _ => None,
        }
    }
}

impl Iterator for Finder {
    type Item = DraftResult;

    fn next(&mut self) -> Option<DraftResult> {
        self.ahead.take().or_else(|| {
            let (found, format) = match &mut self.kind {
                FinderKind::Text(scanner) => (scanner.next()?, Format::Grid),
                FinderKind::Structured(format, findings) => (findings.next()?, *format),
            };
            Some(if self.finds_samurais {
                found.and_then(|draft| read_samurai(draft, format))
            } else {
                found
            })
        })
    }
}

/// The format of the file that starts with `head`, if that leaves no doubt that it holds puzzles.
pub(crate) fn signature(head: &[u8]) -> Option<Format> {
    match format_of(head) {
        Format::Json => json::has_own_label(head).then_some(Format::Trichrome),
        Format::Xml => None,
        // With a remark above it, the JSON is malformed, but its grid must not pass for plain text.
        _ if json::has_own_label(head) || memchr::memmem::find(head, b"\"rule\":").is_some() => {
            Some(Format::Trichrome)
        }
        _ => notation::format_of(&String::from_utf8_lossy(head)),
    }
}

/// The format of the file that starts with `text`, if it holds puzzles. Plain text counts as a grid.
pub(crate) fn format_of(text: &[u8]) -> Format {
    let head = &text[..text.len().min(CHUNK)];
    let structure = json::recognize(head).then_some(Format::Json);
    structure.or(xml::recognize(head).then_some(Format::Xml)).unwrap_or(Format::Grid)
}

pub(super) fn find(mut lines: Lines, options: &ReadOptions) -> Result<Finder, InputError> {
    let (head, wants_solutions) =
        (lines.head_until(is_plain_list)?, options.puzzle.wants_solutions);
    let signature = if is_plain_list(head) { None } else { signature(head) };
    let is_notation = signature.is_some_and(|format| format != Format::Trichrome);
    let untold = || match (format_of(head), signature) {
        (Format::Grid, Some(Format::Trichrome)) => Format::Json,
        (format, _) => format,
    };
    let kind = match options.format.unwrap_or_else(untold) {
        format if is_notation || matches!(format, Format::Iss | Format::Tatham) => {
            let finder =
                NotationFinder::new(lines, options.format, Declared::default(), wants_solutions);
            FinderKind::Structured(signature.unwrap_or(format), Box::new(finder))
        }
        format @ (Format::Json | Format::Fpuzzles | Format::Trichrome) => FinderKind::Structured(
            format,
            Box::new(json::find(lines, format, wants_solutions).fuse()),
        ),
        Format::Xml => {
            FinderKind::Structured(Format::Xml, Box::new(xml::XmlFinder::new(lines).fuse()))
        }
        _ => FinderKind::Text(Box::new(text::TextScanner::new(
            lines,
            options.format,
            wants_solutions,
        ))),
    };
    Ok(Finder { kind, ahead: None, finds_samurais: !options.excludes_samurai() })
}
