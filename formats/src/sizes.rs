//! Rows of `vertex size`: what each vertex takes of a capacity.

use std::sync::Arc;

use itertools::Itertools;
use trichrome_model::MAX_TOTAL_SIZE;
use trichrome_model::derived::edge_name;

use crate::bytes::Source;
use crate::error::{InputError, quote};
use crate::fields::{is_numeric, weight};
use crate::headings::mentions;
use crate::problem::Problem;
use crate::rows::Row;
use crate::table::MAX_TITLES;

const SIZE_WORDS: &[&str] = &[
    "size",
    "student",
    "seat",
    "candidate",
    "enrollment",
    "enrolment",
    "enrolled",
    "weight",
    "count",
];

/// The size of each vertex, read once and applied to each problem.
#[derive(Debug)]
pub struct Sizes(Option<SizeFile>);

#[derive(Debug)]
struct SizeFile {
    name: Arc<str>,
    rows: Vec<SizeRow>,
    /// Whether a heading says which column has the sizes.
    is_headed: bool,
}

#[derive(Debug)]
struct SizeRow {
    line: u64,
    /// The fields before the size, or else after it, of which the first or the first two name the vertex.
    names: Vec<String>,
    size: u64,
}

impl Sizes {
    /// The number of students of each exam, in a file of groups or sets.
    pub fn students() -> Self {
        Self(None)
    }

    /// Reads the rows of `source`.
    pub fn read(source: &Source) -> Result<Self, InputError> {
        let (mut lines, mut rows, mut row) = (source.open()?, Vec::new(), Row::default());
        while row.read(&mut lines)? {
            rows.push(row.clone());
        }
        // What stands above a header is a title.
        let is_header = |row: &Row| row.len() > 1 && !row.iter().skip(1).any(is_numeric);
        let names_size =
            |row: &Row| (1..row.len()).chain([0]).find(|&at| mentions(row.field(at), SIZE_WORDS));
        let top = rows.iter().take(MAX_TITLES + 1).take_while(|it| it.len() < 2 || is_header(it));
        let header = top.positions(|row| row.len() > 1 && names_size(row).is_some()).last();
        let header =
            header.or(rows.first().filter(|_| rows.len() > 1).is_some_and(is_header).then_some(0));
        let column = header.and_then(|at| names_size(&rows[at]));

        let name = lines.name().clone();
        let size_row = |row: &Row| {
            let error = |cause| InputError::new(&name, Some(row.line), cause);
            let at = column.unwrap_or((row.len() - 1).max(1));
            let fields =
                row.iter().enumerate().filter(|&(own, _)| own < at || (at == 0 && own > 0));
            let names = fields.map(|(_, field)| field.to_owned()).collect_vec();
            let (vertex, text) = (names.first().map_or("", String::as_str), row.field(at));
            let (is_unnamed, vertex) = (vertex.is_empty(), quote(vertex));
            let size = match weight(text).filter(|_| !text.contains(',')) {
                _ if is_unnamed => Err("the row names no vertex".into()),
                _ if text.is_empty() => Err(format!("{vertex} has no size after it")),
                Some(size) if size < 0.0 => {
                    Err(format!("the size of {vertex} is negative: {text}"))
                }
                Some(size) if size.fract() == 0.0 && size <= MAX_TOTAL_SIZE as f64 => {
                    Ok(size as u64)
                }
                _ => Err(format!(
                    "the size of {vertex} is {}, but it must be a whole number up to {MAX_TOTAL_SIZE}",
                    quote(text)
                )),
            };
            Ok(SizeRow { line: row.line, names, size: size.map_err(error)? })
        };
        let rows = rows[header.map_or(0, |at| at + 1)..].iter().map(size_row).try_collect()?;
        Ok(Self(Some(SizeFile { name, rows, is_headed: column.is_some() })))
    }

    pub(crate) fn are_students(&self) -> bool {
        self.0.is_none()
    }

    /// The size of each vertex of `problem`, in order.
    #[doc(hidden)]
    pub fn of(&self, problem: &Problem) -> Result<Vec<u64>, InputError> {
        let Some(SizeFile { name, rows, is_headed }) = &self.0 else {
            let cause =
                "`sizes=students` needs a file of groups or sets, which says who takes what";
            return problem.students().ok_or_else(|| problem.error(cause));
        };
        let mut sizes = vec![None; problem.graph.vertex_count()];
        let of_edges = problem.names.of_edges();
        for SizeRow { line, names, size } in rows {
            let error = |cause| InputError::new(name, Some(*line), cause);
            let ends = names.get(1).filter(|_| of_edges.is_some()).map(|v| edge_name(&names[0], v));
            let mut readings = ends.iter().cloned().chain([names.join(" ")]).chain(
                // A title may follow the name, but a further number may be the size.
                (*is_headed || !names[1..].iter().any(|field| is_numeric(field)))
                    .then(|| names[0].clone()),
            );
            let shown = quote(names.join(" "));
            let Some(first) = readings.find_map(|name| problem.find_vertex(&name)) else {
                // A list of all exams has those too that nobody takes.
                if *size == 0 {
                    continue;
                }
                return Err(error(format!("{} has no vertex {shown}", problem.name())));
            };
            let mut same = std::iter::successors(Some(first), |&it| of_edges?.next_parallel(it));
            let vertex = same.find(|vertex| sizes[vertex.index()].is_none());
            let vertex = vertex.ok_or_else(|| error(format!("{shown} has a size already")))?;
            sizes[vertex.index()] = Some(*size);
        }
        let mut missing = problem.graph.vertices().filter(|vertex| sizes[vertex.index()].is_none());
        match (missing.next().map(|vertex| quote(&*problem.vertex_name(vertex))), missing.count()) {
            (None, _) => Ok(sizes.into_iter().flatten().collect()),
            (Some(first), 0) => Err(InputError::new(name, None, format!("{first} has no size"))),
            (Some(first), more) => {
                Err(InputError::new(name, None, format!("{first} and {more} more have no size")))
            }
        }
    }
}
