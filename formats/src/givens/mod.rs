//! Rows of `vertex color [color…]`: one color fixes the vertex, several list what it may take.
//!
//! Colors are numbers from 1, or names, which take the first numbers as they appear.

use self::cells::{GivenColumns, colors_of};
mod cells;

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, PoisonError};

use itertools::Itertools;
use trichrome_model::derived::edge_name;
use trichrome_model::names::{ColorNames, NameSet};
use trichrome_model::{Color, MAX_COLORS};

use crate::bytes::Source;
use crate::error::{InputError, quote};
use crate::problem::Problem;
use crate::rows::Row;
use crate::spelling::compare_spellings;
use crate::table::MAX_TITLES;
use crate::table::dialect::declared_separator;

const WEEKDAYS: [&str; 7] = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"];

/// A file of givens, read once and applied to each problem.
#[derive(Debug)]
pub struct Givens {
    file: Arc<str>,
    entries: Vec<GivenRow>,
    /// The comments, as rows without their mark.
    comments: Vec<Row>,
    /// The first line that starts with the two ends of an edge, of which the second could be a color.
    first_unlinked: Option<u64>,
    /// What the first problem will carry to the user.
    warnings: Mutex<Vec<InputError>>,
}

#[derive(Debug)]
struct GivenRow {
    line: u64,
    vertex: String,
    colors: Vec<String>,
}

fn is_number(text: &str) -> bool {
    text.parse::<f64>().is_ok_and(f64::is_finite)
}

impl Givens {
    /// Reads the rows of `source`.
    pub fn read(source: &Source) -> Result<Self, InputError> {
        Self::read_rows(source, false)
    }

    /// As [`Givens::read`], for a coloring of edges. A row of three fields or more starts with the two
    /// ends of an edge, unless its first field is a whole edge, as `a--b`, or ends with a colon.
    pub fn read_for_edges(source: &Source) -> Result<Self, InputError> {
        Self::read_rows(source, true)
    }

    fn read_rows(source: &Source, has_edges: bool) -> Result<Self, InputError> {
        let (mut lines, mut rows, mut row) = (source.open()?, Vec::new(), Row::default());
        let mut comments = Vec::new();
        while row.read_noting(&mut lines, &mut comments)? {
            if row.line > 1 || row.len() > 1 || declared_separator(row.field(0)).is_none() {
                rows.push(row.clone());
            }
        }
        let has_ends = |row: &&mut Row| {
            let first = row.field(0);
            row.len() > 2
                && !first.contains("--")
                && !first.ends_with(':')
                && !row.field(2).starts_with("# ")
        };
        let mut first_unlinked = None;
        for row in rows.iter_mut().filter(|_| has_edges).filter(has_ends) {
            first_unlinked = first_unlinked.or(is_number(row.field(1)).then_some(row.line));
            row.replace_first_two(&edge_name(row.field(0), row.field(1)));
        }
        let file = lines.name().clone();
        let mut givens = Self {
            file,
            entries: Vec::new(),
            comments,
            first_unlinked,
            warnings: Mutex::default(),
        };
        // What stands above a header is a title.
        let header = (0..rows.len().min(MAX_TITLES + 1))
            .filter(|&at| rows[..at].iter().all(|title| title.len() != rows[at].len()))
            .find_map(|at| Some((at, GivenColumns::of_header(&rows[at], &rows[at + 1..])?)));
        let (rows, columns, has_header) = match header {
            Some((at, columns)) => {
                (&rows[at + 1..], columns.map_err(|it| givens.error(rows[at].line, it))?, true)
            }
            None => (&rows[..], GivenColumns::WITHOUT_HEADER, false),
        };
        let cells = rows.iter().map(|row| columns.cells(row)).collect_vec();
        let whole: HashSet<_> = cells.iter().flatten().map(String::as_str).collect();
        for (row, cells) in rows.iter().zip(&cells) {
            let vertex = row.field(columns.vertex);
            if cells.is_empty() && !has_header {
                return Err(givens
                    .error(row.line, format!("vertex {} has no color after it", quote(vertex))));
            }
            let split =
                |cell: &String| colors_of(cell, columns.has_lists(), |part| whole.contains(part));
            let colors = if columns.are_joined() {
                cells.clone()
            } else {
                cells.iter().flat_map(split).collect()
            };
            // A cell that is empty or says `TBD` leaves its vertex free.
            if !colors.is_empty() {
                givens.entries.push(GivenRow { line: row.line, vertex: vertex.into(), colors });
            }
        }
        if !has_header {
            givens.drop_remarks()?;
        }
        let colors = givens.color_names();
        let twin = compare_spellings(colors.iter(), "colors").map_err(|it| givens.error(1, it))?;
        if let Some((color, cause)) = twin {
            let entry = givens.entries.iter().find(|it| it.colors.iter().any(|it| it == color));
            givens.warn(entry.map_or(1, |it| it.line), cause);
        }
        Ok(givens)
    }

    fn error(&self, line: u64, cause: impl ToString) -> InputError {
        InputError::new(&self.file, Some(line), cause)
    }

    fn warn(&self, line: u64, cause: String) {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).push(self.error(line, cause));
    }

    fn color_names(&self) -> NameSet {
        let colors = self.entries.iter().flat_map(|entry| &entry.colors);
        colors.filter(|color| !is_number(color)).cloned().collect()
    }

    /// With no header, a field after the first color is another color or a remark. It is a remark if
    /// it is words where the colors are numbers, no day where they are days, or a sentence.
    fn drop_remarks(&mut self) -> Result<(), InputError> {
        const ADVICE: &str = "put # before a remark, or add a header such as vertex,color,note";
        let firsts: HashSet<_> = self.entries.iter().map(|entry| entry.colors[0].clone()).collect();
        let length = |text: &str| text.split_whitespace().count();
        let longest = firsts.iter().map(|color| length(color)).max().unwrap_or(0);
        let are_numbers = firsts.iter().all(|color| is_number(color));
        let is_day =
            |color: &String| WEEKDAYS.iter().any(|day| color.to_lowercase().starts_with(day));
        let are_days = firsts.iter().all(is_day);
        let is_capital = |color: &String| color.starts_with(char::is_uppercase);
        let is_other_case =
            |field: &String| firsts.iter().all(|it| is_capital(it) != is_capital(field));
        let is_new = |field: &String| !firsts.contains(field) && !is_number(field);
        let is_remark = |field: &String| {
            is_new(field)
                && (are_numbers || (are_days && !is_day(field)) || length(field) > longest + 1)
        };

        let mut first_remark = None;
        for entry in &mut self.entries {
            if let Some(at) = entry.colors.iter().position(is_remark) {
                first_remark.get_or_insert((entry.line, quote(&entry.colors[at])));
                entry.colors.truncate(at);
            }
        }
        if let Some((line, remark)) = &first_remark {
            self.warn(*line, format!("{remark} is taken as a remark, not as a color"));
        }
        let later = || {
            self.entries.iter().flat_map(|it| it.colors[1..].iter().map(|color| (it.line, color)))
        };
        let is_doubtful = |color: &String| {
            is_new(color)
                && (first_remark.is_some() || length(color) > longest || is_other_case(color))
        };
        if let Some((line, field)) = later().find(|(_, color)| is_doubtful(color)) {
            return Err(
                self.error(line, format!("{} may be a color or a remark; {ADVICE}", quote(field)))
            );
        } else if let Some((line, field)) =
            later().next().filter(|_| !are_days && later().all(|(_, it)| is_new(it)))
        {
            self.warn(
                line,
                format!(
                    "{} is taken as a color, though no row has it first; {ADVICE}",
                    quote(field)
                ),
            );
        }
        Ok(())
    }

    /// Adds these givens and lists to those that `problem` has.
    pub(crate) fn apply(&self, mut problem: Problem) -> Result<Problem, InputError> {
        let is_total = problem.names.of_edges().is_some_and(|edges| edges.first_edge() > 0);
        if let Some(line) = self.first_unlinked.filter(|_| is_total) {
            let cause = "the row may be an edge with its colors, or a vertex with its; write an \
                         edge as 1--2, and a vertex as 1:";
            return Err(self.error(line, cause));
        }
        let find = |entry: &GivenRow| {
            problem
                .find_vertex(&entry.vertex)
                .or_else(|| problem.find_vertex(entry.vertex.strip_suffix(':')?))
        };
        let is_row = |row: &&Row| row.len() == 2 && problem.find_vertex(row.field(0)).is_some();
        let dropped = self.comments.iter().find(is_row).filter(|_| !problem.one_of_many);
        let dropped = dropped.map(|row| {
            self.error(row.line, "this is dropped as a comment, but has the shape of a row")
        });
        let has_numbers = |entry: &GivenRow| entry.colors.iter().all(|color| is_number(color));
        // Words above numbers are a header in any language.
        let entries = match &self.entries[..] {
            [first, rest @ ..]
                if find(first).is_none()
                    && !has_numbers(first)
                    && !rest.is_empty()
                    && rest.iter().all(has_numbers) =>
            {
                rest
            }
            all => all,
        };
        let has_names = !problem.has_own_colors() && !entries.iter().all(has_numbers);
        let names = if has_names { self.color_names() } else { NameSet::default() };
        let last_color = problem.names.board().map_or(MAX_COLORS, |board| board.side());
        let (mut seen, mut lists) = (HashMap::new(), problem.lists.clone());
        for entry in entries {
            let (error, shown) = (|cause| self.error(entry.line, cause), quote(&entry.vertex));
            let Some(vertex) = find(entry) else {
                let kind = problem.names.of_edges().map_or("vertex", |it| match it.first_edge() {
                    0 => "edge",
                    _ => "vertex or edge",
                });
                let advice =
                    if seen.is_empty() { "; if this row is a header, start it with #" } else { "" };
                return Err(error(format!("{} has no {kind} {shown}{advice}", problem.name())));
            };
            // An edge that comes again is the next one that is parallel to it.
            let next = |&edge: &_| problem.names.of_edges()?.next_parallel(edge);
            let mut same = std::iter::successors(Some(vertex), next);
            let vertex = same.find(|edge| !seen.contains_key(edge)).unwrap_or(vertex);
            if let Some(line) = seen.insert(vertex, entry.line) {
                return Err(error(format!(
                    "vertex {shown} is on line {line} too; list its colors in one row"
                )));
            }
            let color = |text: &String| {
                let own =
                    problem.names.find_symbol(text).or(names.get_index_of(text).map(Color::new));
                match (own, text.parse()) {
                    (Some(color), _) => Ok(color),
                    (None, Ok(number @ 1..)) if number <= names.len() => Err(format!(
                        "color {text} is a number, but the first {} have names",
                        names.len()
                    )),
                    (None, Ok(number @ 1..)) if number <= last_color => Ok(Color::new(number - 1)),
                    _ if !is_number(text) && !problem.is_puzzle() => Err(format!(
                        "color {} is a name, but the graph's own lists use numbers",
                        quote(text)
                    )),
                    _ => Err(format!("{} is not a color from 1 to {last_color}", quote(text))),
                }
            };
            let colors = entry.colors.iter().map(color).collect::<Result<Vec<_>, _>>();
            lists.restrict(vertex, &colors.map_err(error)?);
        }
        problem.lists = lists;
        problem.warnings.extend(dropped);
        if !names.is_empty() {
            problem.names.colors = ColorNames::Listed(Arc::new(names));
        }
        problem.warnings.append(&mut self.warnings.lock().unwrap_or_else(PoisonError::into_inner));
        Ok(problem)
    }
}
