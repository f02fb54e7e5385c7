//! The lines ahead, with their comments set apart.

use crate::InputError;
use crate::bytes::Lines;

/// The most bytes that are read ahead.
const MAX_AHEAD: usize = 16 << 20;

/// The sections of a SadMan file that look like grids, but are not the puzzle.
const OTHER_SECTIONS: [&str; 5] =
    ["state", "colours", "colors", "pencilmarks", "pencilmarkcolours"];

pub(super) struct Line {
    pub(super) number: u64,
    /// The line without its comment.
    pub(super) text: String,
    pub(super) comment: Option<String>,
}

impl Line {
    /// Whether the line has only a comment. Unlike an empty line, it does not separate two grids.
    pub(super) fn is_comment(&self) -> bool {
        self.comment.is_some() && self.text.trim().is_empty()
    }

    /// Whether the line has no letter and no digit, like a border or a row of blanks.
    pub(super) fn has_no_symbols(&self) -> bool {
        !self.text.contains(char::is_alphanumeric)
    }
}

pub(super) struct Window {
    lines: Lines,
    /// `ahead[first..]` has been read and not yet passed.
    ahead: Vec<Line>,
    first: usize,
    /// The total length of the lines in `ahead[first..]`.
    bytes: usize,
    /// Why there are no more lines, unless the file has simply ended.
    pub(super) failure: Option<InputError>,
    /// Whether `#` is a blank in this file, so that it starts a comment only before text.
    hash_is_blank: bool,
    /// Whether the current section is one of `OTHER_SECTIONS`. It is `None` before `[Puzzle]`.
    in_other_section: Option<bool>,
}

impl Window {
    pub(super) fn new(mut lines: Lines) -> Self {
        let is_row = |line: &str| {
            is_digits_and_hashes(line)
                && line.matches('#').count() > 2
                && line.trim_start_matches(['#', ' ']).contains('#')
        };
        let head = lines.head_until(crate::puzzle::is_plain_list);
        let failure = head.as_ref().err().cloned();
        let hash_is_blank = String::from_utf8_lossy(head.unwrap_or_default())
            .lines()
            .any(|line| line.starts_with(|c: char| c.is_ascii_digit()) && is_row(line));
        Self {
            lines,
            ahead: Vec::new(),
            first: 0,
            bytes: 0,
            failure,
            hash_is_blank,
            in_other_section: None,
        }
    }

    /// The next `count` lines, or as many as there are.
    pub(super) fn ahead(&mut self, count: usize) -> &[Line] {
        while self.ahead.len() - self.first < count
            && self.bytes < MAX_AHEAD
            && self.failure.is_none()
        {
            match self.lines.next_text() {
                Ok(Some(text)) => {
                    let text = text.into_owned();
                    let line = self.line(text);
                    self.bytes += size(&line);
                    self.ahead.push(line);
                }
                Ok(None) => break,
                Err(error) => self.failure = Some(error),
            }
        }
        &self.ahead[self.first..self.ahead.len().min(self.first + count)]
    }

    pub(super) fn pass(&mut self, count: usize) {
        self.bytes -= self.ahead[self.first..][..count].iter().map(size).sum::<usize>();
        self.first += count;
        if 2 * self.first >= self.ahead.len() {
            self.ahead.drain(..std::mem::take(&mut self.first));
        }
    }

    /// Passes lines for as long as `take` accepts them, waiting only for the first. `take`
    /// must refuse whatever [`Window::line`] would alter.
    #[inline]
    pub(super) fn pass_while(&mut self, mut take: impl FnMut(u64, &[u8]) -> bool) {
        let is_taken =
            |line: &&Line| line.comment.is_none() && take(line.number, line.text.as_bytes());
        let count = self.ahead[self.first..].iter().take_while(is_taken).count();
        self.pass(count);
        if !self.ahead.is_empty() || self.failure.is_some() {
            return;
        } else if count == 0 {
            self.lines.await_line();
        }
        self.lines.take_while_ready(take);
    }

    /// Whether the next line with text may have to be waited for.
    pub(super) fn may_wait(&self) -> bool {
        self.lines.may_wait()
            && self.ahead[self.first..].iter().all(|line| line.text.trim().is_empty())
    }

    fn line(&mut self, mut text: String) -> Line {
        // Files that were joined end to end keep their byte-order marks, and DOS ends one with ^Z.
        if !text.is_ascii() || text.ends_with('\x1a') {
            text = text.replace(['\u{feff}', '\x1a'], "").replace('\u{a0}', " ");
        }
        if let Some(section) = text.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'))
            && section.len() > 1
            && section.chars().all(char::is_alphabetic)
        {
            let section = section.to_lowercase();
            let is_puzzle = section == "puzzle";
            self.in_other_section = (is_puzzle || self.in_other_section.is_some())
                .then(|| OTHER_SECTIONS.contains(&section.as_str()));
        } else if self.in_other_section == Some(true) {
            text.clear();
        }
        let hash = text.find('#').filter(|_| !(self.hash_is_blank && is_digits_and_hashes(&text)));
        // After an id, as in `Puzzle #12: …`, the puzzle is still to come.
        let is_id = |at: usize| {
            !text[..at].trim().is_empty()
                && at < 16
                && text[..at].contains(char::is_alphabetic)
                && text.len() > 81
        };
        let start = hash
            .filter(|&at| !is_id(at))
            .or_else(|| text.find("//").filter(|&at| at == 0 || text[..at].ends_with(' ')));
        let comment = start.map(|at| text.split_off(at));
        Line { number: self.lines.number(), text, comment }
    }
}

fn size(line: &Line) -> usize {
    line.text.len() + line.comment.as_ref().map_or(0, String::len)
}

fn is_digits_and_hashes(line: &str) -> bool {
    line.chars().all(|c| c.is_ascii_digit() || "#|,; \t".contains(c))
}
