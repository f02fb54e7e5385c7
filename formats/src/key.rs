//! Finished colorings and answer keys, from wherever they come.
//!
//! A puzzle's key is a filled grid in any format. A graph's is rows of `vertex color`, or just the
//! colors in the order of the vertices. Either may be JSON, or trichrome's own output as JSON or CSV.

use std::sync::Arc;

use itertools::Itertools;
use serde_json::Value;
use trichrome_model::derived::edge_name;
use trichrome_model::names::NameSet;
use trichrome_model::sudoku::{Board, Cell};
use trichrome_model::{Color, MAX_COLORS};

use crate::bytes::Lines;
use crate::error::quote;
use crate::puzzle::{Puzzles, overlap};
use crate::rows::{Row, Separator};
use crate::{Alphabet, InputError, Problem, PuzzleOptions, ReadOptions, Source};
use trichrome_model::names::{ColorNames, Names, VertexNames};

/// The color of a vertex that a key leaves out.
const MISSING: Color = Color::new(MAX_COLORS);

/// The fields of a report that hold its solution, and how a CSV report starts.
const SOLUTION_FIELDS: [&str; 3] = ["coloring", "edge_coloring", "grid"];
const REPORT_HEADER: &str = "instance,vertices,edges,";

/// The keys of one file, in order. A key has one color for each vertex, and is not yet checked.
pub struct Keys(Remaining);

enum Remaining {
    Grids(Box<Puzzles>),
    /// The digits of a board whose grids overlap.
    Boards(std::vec::IntoIter<Vec<Option<Color>>>),
    Tables(Arc<str>, std::vec::IntoIter<Vec<KeyEntry>>),
}

/// One entry of a key. If it names no vertex, its position in the key gives the vertex.
struct KeyEntry {
    line: u64,
    vertex: Option<String>,
    color: String,
}

impl Keys {
    /// Opens keys for problems like `first`.
    pub fn open(source: &Source, first: &Problem) -> Result<Self, InputError> {
        let mut lines = source.open()?;
        let head = String::from_utf8_lossy(lines.head()?).into_owned();
        let names_a_cell = |line: &str| {
            let words = line.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
            let is_cell = |word| first.names.find_vertex(word, usize::MAX).is_some();
            matches!(words.collect_vec()[..], [word, _] if is_cell(word))
        };
        let is_report = head.starts_with(REPORT_HEADER)
            || (head.trim_start().starts_with('{') && head.contains("\"instance\":"));
        if first.is_puzzle() && !is_report && !head.lines().any(names_a_cell) {
            let overlapping = first.names.board().filter(|board| !board.shape().grids.is_empty());
            if let Some(board) = overlapping.filter(|_| !head.trim_start().starts_with(['{', '[']))
            {
                return Ok(Self(Remaining::Boards(overlap::read_keys(lines, board)?.into_iter())));
            }
            // Only the cells of a key matter, so it is read with no rule that could be refused.
            let puzzle = PuzzleOptions {
                has_no_boxes: true,
                ignore_file_rules: true,
                wants_solutions: true,
                likely_symbols: Alphabet::of_names(&first.names.colors),
                ..PuzzleOptions::default()
            };
            let options = ReadOptions::new().with_puzzle_options(puzzle);
            return Ok(Self(Remaining::Grids(Puzzles::new(lines, &options)?.into())));
        }
        let tables = tables(lines, first.names.of_edges().is_some())?;
        Ok(Self(Remaining::Tables(source.name(), tables.into_iter())))
    }

    /// Reads the next key as a coloring of `problem`, and adds any new color names to `problem`.
    pub fn next(&mut self, problem: &mut Problem) -> Option<Result<Vec<Color>, InputError>> {
        Some(match &mut self.0 {
            Remaining::Grids(grids) => grids.next()?.map(|grid| {
                let mut colors = vec![MISSING; grid.graph.vertex_count()];
                grid.lists.givens().for_each(|(cell, color)| colors[cell.index()] = color);
                colors
            }),
            Remaining::Boards(boards) => {
                Ok(boards.next()?.iter().map(|digit| digit.unwrap_or(MISSING)).collect())
            }
            Remaining::Tables(file, tables) => {
                let mut entries = tables.next()?;
                problem.names.board().inspect(|board| drop_gaps(&mut entries, board));
                let (count, own) = (problem.graph.vertex_count(), problem.has_own_colors());
                resolve(file, entries, &mut problem.names, count, own)
            }
        })
    }

    /// The key of a `source` that must hold exactly one.
    pub fn only(
        mut self,
        source: &Source,
        problem: &mut Problem,
    ) -> Result<Vec<Color>, InputError> {
        let key = self.next(problem).expect("a file without keys is an error")?;
        if self.skip() {
            Err(source.error("it has several solutions, where one is expected"))
        } else {
            Ok(key)
        }
    }

    /// Passes over the next key. Returns whether there was one.
    pub fn skip(&mut self) -> bool {
        match &mut self.0 {
            Remaining::Grids(grids) => grids.next().is_some(),
            Remaining::Boards(boards) => boards.next().is_some(),
            Remaining::Tables(_, tables) => tables.next().is_some(),
        }
    }
}

/// The first key of `source`, for a graph whose vertices go by their numbers.
pub fn read_numbered_coloring(
    source: &Source,
    vertex_count: usize,
    has_own_colors: bool,
) -> Result<Vec<Color>, InputError> {
    let entries = tables(source.open()?, false)?.swap_remove(0);
    resolve(&source.name(), entries, &mut Names::default(), vertex_count, has_own_colors)
}

/// A result's `grid` has a 0 for each place between overlapping grids, which is no vertex.
fn drop_gaps(entries: &mut Vec<KeyEntry>, board: &Board) {
    if entries.len() == board.height() * board.width()
        && entries.iter().all(|it| it.vertex.is_none())
    {
        let mut places = (0..).map(|at| Cell::new(at / board.width() + 1, at % board.width() + 1));
        entries.retain(|_| places.next().and_then(|place| board.vertex(place)).is_some());
    }
}

/// The entries of each key. There is at least one key. If it `has_edges`, a row may start with two ends.
fn tables(mut lines: Lines, has_edges: bool) -> Result<Vec<Vec<KeyEntry>>, InputError> {
    let head = lines.head()?.trim_ascii_start();
    match head.first() {
        None => Err(lines.error("the file is empty")),
        Some(b'{' | b'[') => json_tables(lines),
        Some(_) if head.starts_with(REPORT_HEADER.as_bytes()) => report_tables(lines),
        Some(_) => Ok(vec![text_table(lines, has_edges)?]),
    }
}

fn json_tables(mut lines: Lines) -> Result<Vec<Vec<KeyEntry>>, InputError> {
    let text = lines.rest()?;
    let values = serde_json::Deserializer::from_str(&text).into_iter::<Value>();
    let table = |(value, line): (serde_json::Result<Value>, u64)| {
        let value = value.map_err(|e| InputError::new(lines.name(), Some(e.line() as u64), e))?;
        let is_cgshop = value.get("type").is_some_and(|kind| kind == "Solution_CGSHOP2022");
        let keys: &[_] = if is_cgshop { &["colors"] } else { &SOLUTION_FIELDS };
        let mut parts = keys.iter().filter_map(|key| value.get(key)).collect_vec();
        parts.extend((parts.is_empty() && value.get("status").is_none()).then_some(&value));
        Ok(parts.into_iter().flat_map(|part| json_entries(part, line)).collect())
    };
    values.zip(1..).map(table).collect()
}

fn json_entries(solution: &Value, line: u64) -> Vec<KeyEntry> {
    let word = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    let entry = |vertex: Option<String>, color| KeyEntry { line, vertex, color };
    let item = |item: &Value| match item.as_array().map(Vec::as_slice) {
        Some([u, v, color]) => entry(Some(edge_name(&word(u), &word(v))), word(color)),
        _ => entry(None, word(item)),
    };
    match solution {
        Value::Object(colors) => {
            colors.iter().map(|(v, c)| entry(Some(v.clone()), word(c))).collect()
        }
        Value::Array(items) => items.iter().map(item).collect(),
        Value::String(grid) if grid.contains(' ') => {
            grid.split(' ').map(|color| entry(None, color.into())).collect()
        }
        other => word(other).chars().map(|color| entry(None, color.into())).collect(),
    }
}

/// The keys of a CSV report, which has the JSON of one solution in each row.
fn report_tables(mut lines: Lines) -> Result<Vec<Vec<KeyEntry>>, InputError> {
    let (mut header, mut row, mut tables) = (Row::default(), Row::default(), Vec::new());
    header.read(&mut lines)?;
    while let Some(line) = lines.next_text()? {
        row.split(&line, Separator::Char(','));
        let (line, mut entries) = (lines.number(), Vec::new());
        let cells = header.iter().zip(row.iter()).filter(|(_, cell)| !cell.is_empty());
        for (heading, cell) in cells.filter(|(heading, _)| SOLUTION_FIELDS.contains(heading)) {
            let value =
                if heading == "grid" { Ok(cell.into()) } else { serde_json::from_str(cell) };
            entries.extend(json_entries(&value.map_err(|error| lines.error(error))?, line));
        }
        tables.extend((row.len() > 0).then_some(entries));
    }
    if tables.is_empty() { Err(lines.error("the report has no rows")) } else { Ok(tables) }
}

fn text_table(mut lines: Lines, has_edges: bool) -> Result<Vec<KeyEntry>, InputError> {
    let (mut rows, mut row) = (Vec::<(u64, Vec<String>)>::new(), Row::default());
    // The columns of the vertex and its color, in a table that has others too.
    let mut columns = None;
    while row.read(&mut lines)? {
        let column =
            |words: &[&str]| row.iter().position(|it| words.contains(&&*it.to_lowercase()));
        let named = column(&["vertex", "exam"]).zip(column(&["color", "colour", "slot"]));
        let ends_in_color = row.len() > 1 && column(&["color", "colour"]) == Some(row.len() - 1);
        match columns {
            Some((vertex, color)) => {
                rows.push((row.line, [vertex, color].map(|at| row.field(at).into()).into()));
            }
            // What stands above the header is a title.
            None if named.is_some() || (ends_in_color && row.len() < 4) => {
                (rows, columns) = (Vec::new(), named.filter(|&it| row.len() > 2 || it != (0, 1)));
            }
            None => rows.push((row.line, row.iter().map(String::from).collect())),
        }
    }
    // The DIMACS solution format has `l VERTEX COLOR` among `c` and `s` lines.
    if rows.iter().all(|(_, fields)| ["c", "s", "l"].contains(&fields[0].as_str()))
        && rows.iter().any(|(_, fields)| fields[0] == "l" && fields.len() == 3)
    {
        rows.retain_mut(|(_, fields)| fields.remove(0) == "l");
    }
    let is_list = rows.len() == 1 || rows.iter().all(|(_, fields)| fields.len() == 1);
    let mut entries = Vec::new();
    for (line, mut fields) in rows {
        if is_list {
            entries.extend(fields.into_iter().map(|color| KeyEntry { line, vertex: None, color }));
        } else if let Some(color) = fields.pop().filter(|_| !fields.is_empty()) {
            let vertex = match &fields[..] {
                [u, v] if has_edges => edge_name(u, v),
                _ => fields.join(" "),
            };
            entries.push(KeyEntry { line, vertex: Some(vertex), color });
        } else {
            return Err(InputError::new(
                lines.name(),
                Some(line),
                "a row needs a vertex and its color",
            ));
        }
    }
    Ok(entries)
}

fn resolve(
    file: &Arc<str>,
    mut entries: Vec<KeyEntry>,
    names: &mut Names,
    vertex_count: usize,
    has_own_colors: bool,
) -> Result<Vec<Color>, InputError> {
    // A lone row of two fields is a list of two colors, unless there is just one vertex.
    if let ([vertex, color], 1) = (&mut entries[..], vertex_count)
        && vertex.vertex.is_none()
    {
        color.vertex = Some(std::mem::take(&mut vertex.color));
        entries.remove(0);
    }
    let number = |text: &str| text.parse::<usize>().ok().filter(|&number| number > 0);
    // Where nothing tells colors apart, any words will do for them, and so will numbers from 0.
    let mut color_names = match &names.colors {
        ColorNames::Listed(known) => Some(NameSet::clone(known)),
        _ if has_own_colors || entries.iter().all(|entry| number(&entry.color).is_some()) => None,
        _ => Some(NameSet::default()),
    };
    let known = color_names.as_ref().map_or(0, NameSet::len);

    let mut colors = vec![None::<Color>; vertex_count];
    for (position, KeyEntry { line, vertex, color }) in entries.into_iter().enumerate() {
        let error = |cause| InputError::new(file, Some(line), cause);
        let index = match &vertex {
            Some(name) => names
                .find_vertex(name, vertex_count)
                // In CSV, an apostrophe keeps a name from being taken for a formula.
                .or_else(|| names.find_vertex(name.strip_prefix('\'')?, vertex_count))
                // An edge that comes again is the next one that is parallel to it.
                .map(|found| {
                    let next = |&edge: &_| names.of_edges()?.next_parallel(edge);
                    let mut same = std::iter::successors(Some(found), next);
                    same.find(|edge| colors[edge.index()].is_none()).unwrap_or(found).index()
                })
                .ok_or_else(|| {
                    let from_one = matches!(names.vertices, VertexNames::Numbers) && name == "0";
                    let hint = if from_one { "; vertices are numbered from 1" } else { "" };
                    let kind = if names.of_edges().is_some() { "vertex or edge" } else { "vertex" };
                    error(format!("there is no {kind} {}{hint}", quote(name)))
                })?,
            None if position < vertex_count => position,
            None => {
                return Err(error(format!("it has more colors than the {vertex_count} vertices")));
            }
        };
        let symbol = names.find_symbol(&color).filter(|_| vertex.is_some());
        let color = match (&mut color_names, symbol.map(Color::number).or(number(&color))) {
            (Some(_), Some(number)) if known > 0 => Color::new(number - 1),
            (Some(color_names), _) => Color::new(color_names.insert_full(color).0),
            (None, Some(number)) => Color::new(number - 1),
            (None, None) => {
                return Err(error(format!("{} is not a color number from 1", quote(color))));
            }
        };
        if colors[index].replace(color).is_some_and(|earlier| earlier != color) {
            return Err(error(format!(
                "vertex {} has two colors",
                quote(vertex.unwrap_or_default())
            )));
        }
    }
    if let Some(color_names) = color_names {
        names.colors = ColorNames::Listed(Arc::new(color_names));
    }
    Ok(colors.into_iter().map(|color| color.unwrap_or(MISSING)).collect())
}
