//! The rows of a Pajek network's sections: vertices, pairs, lists of neighbors and matrices.

use std::ops::Range;

use trichrome_model::Vertex;

use crate::builder::Builder;
use crate::error::{InputError, quote};
use crate::fields::{Fields, number, weight};
use crate::graph::entities;
use crate::graph::labels::Labels;

pub(super) struct PajekNetwork {
    pub(super) count: usize,
    /// The vertices of a matrix's rows and of its columns. In a two-mode network they differ.
    rows: Range<usize>,
    columns: Range<usize>,
    /// Whether each vertex has had its row under `*Vertices`.
    is_described: Vec<bool>,
    pub(super) labels: Labels,
    pub(super) has_edge_section: bool,
    pub(super) is_directed: bool,
    pub(super) has_relations: bool,
}

impl PajekNetwork {
    pub(super) fn new(count: usize, rows: Range<usize>, columns: Range<usize>) -> Self {
        Self {
            count,
            rows,
            columns,
            is_described: vec![false; count],
            labels: Labels::default(),
            has_edge_section: false,
            is_directed: false,
            has_relations: false,
        }
    }

    pub(super) fn matrix_size(&self) -> usize {
        self.rows.len().saturating_mul(self.columns.len())
    }

    /// Reads a vertex's number and label. How to draw it may follow.
    pub(super) fn describe(&mut self, line: &[u8]) -> Result<(), String> {
        let mut fields = Fields(line);
        let vertex = self.vertex(fields.next().unwrap_or_default())?;
        if std::mem::replace(&mut self.is_described[vertex.index()], true) {
            return Err(format!("vertex {} is listed twice under `*Vertices`", vertex.number()));
        }
        let label = match fields.0.trim_ascii_start() {
            [b'"', rest @ ..] => {
                up_to_closing_quote(rest).ok_or("the label has no closing quote")?
            }
            _ => fields.next().unwrap_or_default(),
        };
        self.labels.set(vertex, &entities::expand(&String::from_utf8_lossy(label)));
        Ok(())
    }

    /// Reads the ends of an edge. A relation such as `2:` may come before, and a weight after.
    #[inline]
    pub(super) fn pair(&mut self, line: &[u8]) -> Result<(Vertex, Vertex), String> {
        let mut fields = Fields(line);
        let mut first = fields.next().unwrap_or_default();
        if first.strip_suffix(b":").and_then(number).is_some() {
            (first, self.has_relations) = (fields.next().unwrap_or_default(), true);
        }
        let u = self.vertex(first)?;
        Ok((u, self.vertex(fields.next().ok_or("this edge has only one end")?)?))
    }

    /// Reads a vertex and its neighbors. A minus sign gives an edge a negative weight.
    pub(super) fn list(&self, line: &[u8], builder: &mut Builder<'_>) -> Result<(), InputError> {
        let mut first = None;
        for field in Fields(line) {
            let field = field.strip_prefix(b"-").unwrap_or(field);
            let vertex = self.vertex(field).map_err(|cause| builder.error(cause))?;
            match first {
                None => first = Some(vertex),
                Some(first) => builder.edge(first, vertex)?,
            }
        }
        Ok(())
    }

    /// Reads more entries of a matrix that has had `found` so far.
    pub(super) fn entries(
        &self,
        line: &[u8],
        found: &mut usize,
        builder: &mut Builder<'_>,
    ) -> Result<(), InputError> {
        let (height, width) = (self.rows.len(), self.columns.len());
        for field in Fields(line) {
            let Some(value) = str::from_utf8(field).ok().and_then(weight) else {
                return Err(builder.error(format!("expected a number, but found {}", quote(field))));
            };
            if *found == self.matrix_size() {
                let cause = format!("the matrix has more than its {height} by {width} entries");
                return Err(builder.error(cause));
            } else if value != 0.0 {
                let (row, column) = (*found / width, self.columns.start + *found % width);
                builder.edge(Vertex::new(row), Vertex::new(column))?;
                builder.weigh(1, value)?;
            }
            *found += 1;
        }
        Ok(())
    }

    #[inline]
    fn vertex(&self, field: &[u8]) -> Result<Vertex, String> {
        let count = self.count;
        match number(field) {
            Some(number) if (1..=count).contains(&number) => Ok(Vertex::new(number - 1)),
            _ => Err(format!("expected a vertex from 1 to {count}, but found {}", quote(field))),
        }
    }
}

/// The label that `text` starts with. Since networkx does not escape quotes, pairs of them may be
/// inside it.
fn up_to_closing_quote(text: &[u8]) -> Option<&[u8]> {
    let ends_field = |at: &usize| text.get(at + 1).is_none_or(u8::is_ascii_whitespace);
    let quotes = || memchr::memchr_iter(b'"', text);
    let end = quotes().step_by(2).find(ends_field).or_else(|| quotes().next_back())?;
    Some(&text[..end])
}
