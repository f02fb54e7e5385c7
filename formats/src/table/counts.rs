//! The counts of vertices and edges that may stand above a table.
//!
//! A bare first row `4 3` may be counts or an edge, and `7` a count or a vertex. So such rows are
//! set aside, and interpreted once the others are known.

use itertools::Itertools;

use super::rows::{Table, text};
use crate::builder::{Builder, check_vertex_count};
use crate::error::{InputError, quote};
use crate::fields::number;
use crate::reading::Support;
use crate::rows::Row;

const VERTEX_WORDS: [&str; 5] = ["vertices", "nodes", "n", "v", "order"];
const EDGE_WORDS: [&str; 5] = ["edges", "arcs", "m", "e", "size"];

/// What the first rows may declare.
pub(crate) struct Counts {
    /// The rows that were taken out of the table.
    pub(crate) rows: Vec<Row>,
    pub(crate) vertices: usize,
    pub(crate) edges: Option<usize>,
    /// Whether words or the user say that they are counts, so that they cannot be data.
    pub(crate) is_certain: bool,
}

/// A whole number as counts are written, with no zeros in front.
pub(crate) fn plain_number(text: &str) -> Option<usize> {
    number(text.as_bytes()).filter(|_| text == "0" || !text.starts_with('0'))
}

/// The number in a row such as `VERTICES = 6` or `edges: 10`, whose word is one of `words`.
fn labeled(row: &Row, words: &[&str]) -> Option<usize> {
    let text = text(row).to_lowercase();
    let (word, count) = text.split([' ', '=', ':']).filter(|it| !it.is_empty()).collect_tuple()?;
    // A lone letter before a number is an edge, unless a sign stands between them.
    (words.contains(&word) && (word.len() > 1 || text.contains(['=', ':']))).then_some(())?;
    plain_number(count)
}

impl Counts {
    /// Takes the rows that may be counts out of `table`.
    pub(crate) fn take(table: &mut Table, header: Option<bool>) -> Option<Self> {
        let (first, second) = (table.sample.front()?, table.sample.get(1));
        let lone = |row: &Row| plain_number(row.field(0)).filter(|_| row.len() == 1);
        let in_words = labeled(first, &VERTEX_WORDS);
        let (vertices, edges, row_count) = match (in_words, first.len()) {
            _ if header == Some(false) => return None,
            (Some(vertices), _) => {
                let edges = second.and_then(|row| labeled(row, &EDGE_WORDS));
                (vertices, edges, 1 + usize::from(edges.is_some()))
            }
            // Judges of programming contests put the number of test cases first.
            (None, 1) if first.field(0) == "1" && second.is_some_and(|row| row.len() == 2) => {
                (plain_number(second?.field(0))?, Some(plain_number(second?.field(1))?), 2)
            }
            (None, 1) => {
                let edges = second.and_then(lone);
                (lone(first)?, edges, 1 + usize::from(edges.is_some()))
            }
            (None, 2) => (plain_number(first.field(0))?, Some(plain_number(first.field(1))?), 1),
            // A third number, such as k, stands out above rows of two.
            (None, 3) if second.is_some() && table.sample.range(1..).all(|row| row.len() == 2) => {
                (plain_number(first.field(0))?, Some(plain_number(first.field(1))?), 1)
            }
            (None, _) => return None,
        };
        let is_certain = in_words.is_some() || header == Some(true);
        Some(Self { rows: table.sample.drain(..row_count).collect(), vertices, edges, is_certain })
    }

    /// The rows, for a message.
    pub(crate) fn shown(&self) -> String {
        quote(self.rows.iter().map(text).join(" "))
    }

    /// The number of the first vertex, 0 or 1, if the names so far are numbers that fit the count.
    pub(crate) fn base(&self, builder: &Builder) -> Option<usize> {
        let mut values = builder.names().iter().map(|name| plain_number(name));
        let (least, most) = values
            .try_fold((1, 0), |(least, most), value| Some((value?.min(least), value?.max(most))))?;
        (most < self.vertices.saturating_add(least)).then_some(least)
    }

    /// Whether the vertices so far are all that are counted, or are numbered so that the others can
    /// be named.
    pub(crate) fn fit_vertices(&self, builder: &Builder) -> bool {
        builder.names().len() == self.vertices || self.base(builder).is_some()
    }

    /// Takes them as counts, and adds the numbered vertices that no row names.
    pub(crate) fn accept(&self, builder: &mut Builder) -> Result<(), InputError> {
        builder.line = self.rows[0].line;
        if let Some(base) = self.base(builder) {
            check_vertex_count(self.vertices).map_err(|cause| builder.error(cause))?;
            for name in base..base + self.vertices {
                builder.vertex(&name.to_string())?;
            }
        }
        let what = if self.edges.is_some() { "vertices and edges" } else { "vertices" };
        builder.explain(format!("{} counts the {what}", self.shown()));
        if self.edges.is_some() {
            builder.support = Support::Confirmed;
        }
        Ok(())
    }
}
