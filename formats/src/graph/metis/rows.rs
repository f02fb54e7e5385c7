//! The lines of neighbors, and how well they agree with each other and with their header.

use itertools::Itertools;
use trichrome_model::{MAX_VERTICES, Vertex};

use super::header::{MetisError, MetisHeader, fields};
use crate::builder::{Builder, MAX_EDGES};
use crate::error::{InputError, quote};
use crate::fields::{is_numeric, number, weight};
use crate::reading::Support;

/// How many more one-sided than two-sided edges show that a file is of another kind.
const MAX_ONE_SIDED: usize = 64;

/// The lines so far, in one way of reading them.
#[derive(Default)]
pub(super) struct Rows {
    /// The number of the first vertex.
    first: usize,
    header: Option<MetisHeader>,
    /// Each row's neighbors, in ascending order, one row after the other.
    neighbors: Vec<u32>,
    /// The ends and the weight of each entry, if the file has weights for edges.
    weights: Vec<((usize, usize), f64)>,
    /// For each row, where its neighbors end, and its line.
    rows: Vec<(usize, u64)>,
    /// The number of rows up to the last that is not empty.
    filled: usize,
    /// The fewest and the most fields in a row that has any.
    widths: Option<(usize, usize)>,
    /// How many entries name an earlier vertex that lists them too, and how many do not.
    two_sided: usize,
    one_sided: usize,
    /// How many rows list their own vertex.
    loops: usize,
}

impl Rows {
    pub(super) fn new(first: usize, header: Option<MetisHeader>) -> Self {
        Self { first, header, ..Self::default() }
    }

    fn row(&self, vertex: usize) -> &[u32] {
        let start = vertex.checked_sub(1).map_or(0, |before| self.rows[before].0);
        &self.neighbors[start..self.rows[vertex].0]
    }

    fn lists(&self, u: usize, v: usize) -> bool {
        self.row(u).binary_search(&(v as u32)).is_ok()
    }

    fn entries(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.rows.len()).flat_map(|u| self.row(u).iter().map(move |&v| (u, v as usize)))
    }

    pub(super) fn add(&mut self, text: &[u8], line: u64) -> Result<(), String> {
        let (u, start, mut width) = (self.rows.len(), self.neighbors.len(), 0);
        let (count, leading, step) = self.header.map_or((MAX_VERTICES, 0, 1), |header| {
            (header.vertex_count, header.leading, 1 + usize::from(header.has_edge_weights))
        });
        for field in fields(text) {
            if width >= leading && (width - leading) % step == 0 {
                let v =
                    number(field).and_then(|v| v.checked_sub(self.first)).filter(|&v| v < count);
                let cause = || format!("{} is not a vertex from 1 to {count}", quote(field));
                self.neighbors.push(v.ok_or_else(cause)? as u32);
            } else if !str::from_utf8(field).is_ok_and(is_numeric) {
                return Err(format!("{} is not a weight", quote(field)));
            } else if let Some(&v) = self.neighbors[start..].last() {
                let value = str::from_utf8(field).ok().and_then(weight);
                self.weights.extend(value.map(|value| ((u, v as usize), value)));
            }
            width += 1;
        }
        match width {
            0 if u == count => return Ok(()),
            _ if u == count => return Err(format!("a line beyond those of the {count} vertices")),
            _ if width < leading || (width - leading) % step != 0 => {
                return Err(format!("{} lacks a weight that the header declares", quote(text)));
            }
            _ if self.neighbors.len() > 2 * MAX_EDGES => {
                return Err(format!("the file lists more than the limit of {MAX_EDGES} edges"));
            }
            0 => {}
            _ => {
                let (least, most) = self.widths.unwrap_or((width, width));
                (self.widths, self.filled) = (Some((least.min(width), most.max(width))), u + 1);
            }
        }
        self.neighbors[start..].sort_unstable();
        self.rows.push((self.neighbors.len(), line));
        self.loops += usize::from(self.lists(u, u));
        let row = self.row(u);
        if self.header.is_none() && (self.loops > 0 || !row.is_sorted_by(|a, b| a < b)) {
            return Err("a row lists its own vertex, or a neighbor twice".into());
        }
        let earlier = &row[..row.partition_point(|&v| (v as usize) < u)];
        let two_sided = earlier.iter().filter(|&&v| self.lists(v as usize, u)).count();
        self.one_sided += earlier.len() - two_sided;
        self.two_sided += two_sided;
        match self.one_sided > self.two_sided + MAX_ONE_SIDED {
            true => {
                Err("most edges are listed by one end only, but METIS lists them at both".into())
            }
            false => Ok(()),
        }
    }

    /// Whether the rows are lists of neighbors that start with their own vertex.
    fn names_itself(&self) -> bool {
        2 * self.loops > self.filled
    }

    fn widest(&self) -> usize {
        self.widths.map_or(0, |(_, most)| most)
    }

    /// A fault, which is that of a damaged METIS file if the rows before it agree with each other.
    pub(super) fn fault(&self, line: u64, cause: String) -> MetisError {
        let agrees =
            self.two_sided >= 3 && self.two_sided >= 4 * self.one_sided && !self.names_itself();
        let support = if agrees && self.widest() > 2 { Support::Likely } else { Support::Unlike };
        MetisError { support, line, cause }
    }

    /// The support for these rows as the whole file, or as its start if it `is_cut`.
    pub(super) fn check(&self, is_cut: bool, last_line: u64) -> Result<Support, MetisError> {
        let (height, listed) = (self.rows.len(), self.neighbors.len());
        if self.names_itself() {
            return Err(MetisError::unlike(
                last_line,
                "most rows list their own vertex, as with `from=adjacency`",
            ));
        }
        let lacks_rows = self.header.is_some_and(|header| height < header.vertex_count);
        let counts_match = self.header.is_some_and(|it| listed == it.edge_count.saturating_mul(2));
        // Editors remove the empty lines of the last vertices, which is harmless if the counts match.
        if let Some(header) = self.header.filter(|_| lacks_rows && !is_cut && !counts_match) {
            let cause = format!(
                "the file ends after {height} of its {} vertices; it is truncated",
                header.vertex_count
            );
            return Err(self.fault(last_line, cause));
        }
        let is_one_sided = |&(u, v): &_| if v < height { !self.lists(v, u) } else { !is_cut };
        if let Some((u, v)) = self.entries().find(is_one_sided) {
            let cause = format!(
                "vertex {0} lists {1}, but {1} does not list {0}; in a METIS graph both ends list each edge",
                u + 1,
                v + 1
            );
            let mut fault = self.fault(self.rows[u].1, cause);
            let is_ragged = self.widths.is_some_and(|(least, most)| least < most && most > 2);

            let counts_once = self.header.is_some_and(|header| listed == header.edge_count);
            if !lacks_rows && is_ragged && self.loops == 0 && (counts_match || counts_once) {
                fault.support = Support::Likely;
            }
            return Err(fault);
        }
        Ok(match self.header {
            _ if self.two_sided == 0 => match self.header {
                Some(_) if !lacks_rows || is_cut => Support::Doubtful,
                _ => {
                    return Err(MetisError::unlike(
                        last_line,
                        "no edge is listed by both its ends",
                    ));
                }
            },
            Some(_) if counts_match || is_cut => Support::Confirmed,
            // Rows of one or two numbers are an edge list too.
            _ if self.widest() <= 2 => Support::Plausible,
            Some(_) => Support::Likely,
            None => Support::Confirmed,
        })
    }

    pub(super) fn build(&self, builder: &mut Builder, is_cut: bool) -> Result<(), InputError> {
        let count = self.header.map_or(self.filled, |header| header.vertex_count);
        builder.explain("line i lists the neighbors of vertex i, and both ends list each edge");
        if self.first == 0 {
            (0..count).try_for_each(|vertex| builder.vertex(&vertex.to_string()).map(drop))?;
        } else {
            builder.number_vertices(count)?;
        }
        let is_kept = |&(u, v): &(usize, usize)| u <= v && v < count;
        let mut weights = self.weights.iter().filter(|it| is_kept(&it.0)).sorted_by_key(|it| it.0);
        for (u, v) in self.entries().filter(is_kept) {
            builder.line = self.rows[u].1;
            builder.edge(Vertex::new(u), Vertex::new(v))?;
            weights.next().map(|&(_, weight)| builder.weigh(1, weight)).transpose()?;
        }
        let listed = builder.listed_edges();
        match self.header {
            Some(MetisHeader { line, edge_count, .. }) if edge_count != listed && !is_cut => {
                builder.warn(
                    line,
                    format!(
                        "the header's count of edges is {edge_count}, but the file lists {listed}"
                    ),
                );
            }
            None if count < self.rows.len() => {
                let cause = "the empty lines at the end are not read as vertices; a header `VERTICES EDGES` would count them";
                builder.warn(self.rows[count].1, cause);
            }
            _ => {}
        }
        Ok(())
    }
}
