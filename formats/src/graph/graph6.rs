//! nauty's graph6 and sparse6: one graph on each line, six bits in each character.
//!
//! graph6 spells the upper triangle of the matrix, column by column. sparse6 starts with `:` and
//! spells pairs of a bit and a vertex, which move a current vertex on or join it to an earlier one.

use trichrome_model::Vertex;

use super::tiny_batch::TinyBatch;
use crate::builder::{Builder, check_vertex_count};
use crate::bytes::{CHUNK, Lines};
use crate::error::InputError;
use crate::error::quote;
use crate::fields::{data_lines, is_title};
use crate::format::Format;
use crate::options::ReadOptions;
use crate::problem::Problem;
use crate::reading::Support;
use crate::table::MAX_TITLES;

const HEADERS: [&[u8]; 3] = [b">>graph6<<", b">>sparse6<<", b">>digraph6<<"];

/// The character that stands for six zero bits.
const ZERO: u8 = b'?';

/// Whether there is a header, or most lines are graphs.
pub(super) fn has_signature(head: &[u8]) -> bool {
    let lines = || data_lines(head).skip_while(|line| is_title(line));
    let has_header = |line: &[u8]| HEADERS.iter().any(|header| line.starts_with(header));
    let is_cut =
        |line: &[u8]| line.len() >= CHUNK / 2 && line[0] == b'~' && check_characters(line).is_ok();
    lines().next().is_some_and(|line| has_header(line) || is_cut(line))
        || (2 * lines().filter(|line| is_graph(line)).count() > lines().count()
            && !lines().any(|line| content(line).contains(&b',')))
}

/// Reads the first graph. With no signature, the other lines must at least be single words.
pub(super) fn read(mut lines: Lines, builder: &mut Builder) -> Result<(), InputError> {
    let is_one_word = |line: &[u8]| !line.iter().any(|byte| b" \t,;".contains(byte));
    let head = lines.head()?;
    if data_lines(head).next().is_some_and(is_graph) && data_lines(head).all(is_one_word) {
        builder.support = Support::Plausible;
    }
    read_next(&mut lines, true, builder).map(drop)
}

/// Reads the next graph. Returns false at the end.
fn read_next(lines: &mut Lines, is_first: bool, builder: &mut Builder) -> Result<bool, InputError> {
    let mut titles_left = if is_first { MAX_TITLES } else { 0 };
    loop {
        builder.line = lines.number() + 1;
        match lines.next()?.map(content) {
            None if is_first => return Err(lines.error("the file has no graphs")),
            None => return Ok(false),
            Some([] | [b'#' | b'%', ..]) => {}
            Some(line) if titles_left > 0 && is_title(line) => {
                titles_left -= 1;
                builder.skip_title(builder.line, line);
            }
            Some(line) => {
                builder.first_line = builder.line;
                builder.set_format(if line[0] == b':' { Format::Sparse6 } else { Format::Graph6 });
                return parse(line, builder).map(|()| true);
            }
        }
    }
}

fn is_graph(line: &[u8]) -> bool {
    match content(line) {
        [b':', rest @ ..] => size(rest).is_ok(),
        [b'&', rest @ ..] => {
            size(rest).is_ok_and(|(n, bits)| n.saturating_mul(n).div_ceil(6) == bits.len())
        }
        line => triangle(line).is_ok(),
    }
}

/// `line` without a header, blanks, or the separators that a spreadsheet adds.
fn content(line: &[u8]) -> &[u8] {
    let line = line.trim_ascii();
    let mut line = HEADERS.iter().find_map(|header| line.strip_prefix(*header)).unwrap_or(line);
    while let [rest @ .., b',' | b';'] = line {
        line = rest;
    }
    line
}

fn check_characters(text: &[u8]) -> Result<(), String> {
    match text.iter().find(|byte| !(ZERO..=b'~').contains(byte)) {
        Some(byte) => Err(format!("'{}' is not among its characters, ? to ~", byte.escape_ascii())),
        None => Ok(()),
    }
}

/// The number of vertices, and the rest.
fn size(text: &[u8]) -> Result<(usize, &[u8]), String> {
    check_characters(text)?;
    let parts = match text {
        [b'~', b'~', rest @ ..] => rest.split_at_checked(6),
        [b'~', rest @ ..] => rest.split_at_checked(3),
        _ => text.split_at_checked(1),
    };
    let (digits, rest) = parts.ok_or("it ends within its count of vertices")?;
    let add = |count: usize, digit: &u8| count.saturating_mul(64) | usize::from(digit - ZERO);
    Ok((digits.iter().fold(0, add), rest))
}

/// The number of vertices of a graph6 line, and its characters for the matrix.
fn triangle(text: &[u8]) -> Result<(usize, &[u8]), String> {
    let (count, rest) = size(text)?;
    let pairs = check_vertex_count(count)?.saturating_mul(count.saturating_sub(1)) / 2;
    let length = pairs.div_ceil(6);
    if rest.len() != length {
        return Err(format!("{count} vertices need {length} more characters, not {}", rest.len()));
    }
    let padding = (1 << (6 * length - pairs)) - 1;
    match rest.last() {
        Some(last) if (last - ZERO) & padding != 0 => Err("its last bits are not zero".into()),
        _ => Ok((count, rest)),
    }
}

fn bits(text: &[u8]) -> impl Iterator<Item = bool> {
    text.iter().flat_map(|byte| (0..6).rev().map(move |at| (byte - ZERO) >> at & 1 == 1))
}

fn parse(line: &[u8], builder: &mut Builder) -> Result<(), InputError> {
    let invalid = |format, cause| format!("{} is not {format}: {cause}", quote(line));
    match line {
        [b'&', ..] => {
            Err(builder.error("this is digraph6, a directed graph; graph6 and sparse6 are read"))
        }
        [b';', ..] => Err(builder.error("this is incremental sparse6; convert it with `copyg -s`")),
        [b':', rest @ ..] => {
            let (count, rest) =
                size(rest).map_err(|cause| builder.error(invalid("sparse6", cause)))?;
            check_vertex_count(count).map_err(|cause| builder.error(cause))?;
            let width = count.next_power_of_two().ilog2() as usize;
            let (mut bits, mut current) = (bits(rest), 0);
            let mut left = 6 * rest.len();
            while left > width {
                current += usize::from(bits.next() == Some(true));
                let other = bits.by_ref().take(width).fold(0, |x, bit| 2 * x + usize::from(bit));
                if current.max(other) >= count {
                    break;
                } else if other > current {
                    current = other;
                } else {
                    builder.edge(Vertex::new(other), Vertex::new(current))?;
                }
                left -= width + 1;
            }
            // Padding never fills a character.
            if left >= 6 {
                let cause = format!("it is cut short, or goes on beyond its {count} vertices");
                return Err(builder.error(invalid("sparse6", cause)));
            }
            builder.number_vertices(count)
        }
        _ => {
            let (count, rest) =
                triangle(line).map_err(|cause| builder.error(invalid("graph6", cause)))?;
            let pairs = (0..count).flat_map(|v| (0..v).map(move |u| (u, v)));
            for ((u, v), _) in pairs.zip(bits(rest)).filter(|&(_, is_edge)| is_edge) {
                builder.edge(Vertex::new(u), Vertex::new(v))?;
            }
            builder.number_vertices(count)
        }
    }
}

/// The graphs of a file, each read when it is asked for.
pub(crate) struct Graphs {
    lines: Lines,
    options: ReadOptions,
    has_started: bool,
}

impl Graphs {
    pub(crate) fn new(lines: Lines, options: &ReadOptions) -> Self {
        Self { lines, options: options.clone(), has_started: false }
    }

    pub(crate) fn next_batch(&mut self) -> Option<TinyBatch> {
        TinyBatch::take(&mut self.lines)
    }

    fn read(&mut self) -> Result<Option<Problem>, InputError> {
        let is_first = !std::mem::replace(&mut self.has_started, true);
        let mut builder = Builder::new(self.lines.name(), Format::Graph6, &self.options);
        read_next(&mut self.lines, is_first, &mut builder)?.then(|| builder.finish()).transpose()
    }
}

impl Iterator for Graphs {
    type Item = Result<Problem, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}
