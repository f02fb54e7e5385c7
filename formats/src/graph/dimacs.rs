//! DIMACS graphs: a `p edge VERTICES EDGES` header, `e U V` lines, and `f VERTEX COLOR…` lists.
//! The files of the DIMACS challenges on paths and flows, and of PACE, differ only in their edges.
//!
//! Published files repeat edges, list both directions, and count them in several ways. All of that
//! is accepted, but a file with fewer edges than its header promises is taken to be truncated.

use itertools::Itertools;
use trichrome_model::{Color, MAX_COLORS, Vertex};

use super::dimacs_header::{DimacsDialect, DimacsHeader, HEADER};
use crate::builder::Builder;
use crate::bytes::Lines;
use crate::error::{InputError, quote};
use crate::fields::{Fields, is_title, number};
use crate::reading::Support;

/// Whether there is a header, or else nothing but comments and edges.
///
/// A `c`, `e` or `p` alone proves nothing: it may be a vertex, a cell, or the start of a title.
pub(super) fn has_signature(head: &[u8]) -> bool {
    let (mut is_all_dimacs, mut has_sign) = (true, false);
    for line in head.split(|byte| matches!(byte, b'\n' | b'\r')) {
        match Fields(line).take(5).collect::<Vec<_>>()[..] {
            [] | [[b'#' | b'%', ..], ..] => {}
            [b"p", b"edge" | b"edges" | b"col" | b"cnf" | b"wcnf", ..] => return true,
            [b"p", b"ocr", count, _, _] if number(count).is_some() => return true,
            [b"p", [b'a'..=b'z', _, ..], count, _] if number(count).is_some() => return true,
            [b"c", ..] => has_sign = true,
            [b"e", u, v, ..] if number(u).and(number(v)).is_some() => has_sign = true,
            _ => is_all_dimacs = false,
        }
    }
    is_all_dimacs && has_sign
}

/// Adds the edge of a `line` that starts with a letter and the two ends, and may go on with a weight.
#[inline]
fn add_edge(
    (u, v): (Vertex, Vertex),
    line: &[u8],
    builder: &mut Builder,
) -> Result<(), InputError> {
    builder.edge(u, v)?;
    if !builder.is_weighted() {
        return Ok(());
    }
    builder.weigh_as(1, Fields(line).skip(3).last().unwrap_or_default())
}

pub(super) fn read(mut lines: Lines, builder: &mut Builder) -> Result<(), InputError> {
    let mut body: Option<DimacsBody> = None;
    builder.line = 0;
    while let Some(line) = lines.next()? {
        builder.line += 1;
        let mut fields = Fields(line);
        let taken = match (fields.next(), &mut body) {
            (Some(b"e"), Some(body)) => match body.edge(fields, 1) {
                Ok((u, v)) => Ok(add_edge((u, v), line, builder)?),
                Err(cause) => Err(cause),
            },
            (None | Some([b'c' | b'#' | b'%', ..]), _) => Ok(()),
            (Some(b"f"), Some(body)) => body.list(fields, builder),
            (Some(b"a"), Some(body)) if body.dialect == DimacsDialect::Arcs => {
                let (u, v) = body.edge(fields, 3).map_err(|cause| builder.error(cause))?;
                Ok(add_edge((u, v), line, builder)?)
            }
            (Some([b'0'..=b'9', ..]), Some(body)) if body.dialect == DimacsDialect::Pace => {
                let (u, v) = body.edge(Fields(line), 0).map_err(|cause| builder.error(cause))?;
                Ok(builder.edge(u, v)?)
            }
            // Vertex weights, sources and sinks do not matter to a coloring.
            (Some(b"n"), Some(_)) => Ok(()),
            (Some(b"p"), None) => {
                builder.support = Support::Confirmed;
                DimacsBody::from_header(fields, builder.line).map(|new| body = Some(new))
            }
            (Some(b"p"), Some(body)) => {
                Err(format!("a second header, after the one on line {}", body.header_line))
            }
            (Some(b"e" | b"f" | b"n"), None) => {
                Err(format!("{} comes before any header; {HEADER}", quote(line)))
            }
            (_, None) if is_title(line) => {
                builder.skip_title(builder.line, line);
                Ok(())
            }
            (_, body) => Err(format!(
                "{} is no DIMACS line: those start with {}",
                quote(line),
                match body.as_ref().map(|body| body.dialect) {
                    Some(DimacsDialect::Arcs) => "c, p, n or a",
                    Some(DimacsDialect::Pace) => "c, p or a vertex",
                    _ => "c, p, e or f",
                }
            )),
        };
        taken.map_err(|cause| builder.error(cause))?;
    }
    let Some(body) = body else {
        return Err(lines.error(format!("the file ends without a header; {HEADER}")));
    };
    body.finish(builder)
}

struct DimacsBody {
    header_line: u64,
    dialect: DimacsDialect,
    vertex_count: usize,
    declared_edges: usize,
}

impl DimacsBody {
    fn from_header(fields: Fields<'_>, header_line: u64) -> Result<Self, String> {
        let DimacsHeader { dialect, vertex_count, edge_count } = DimacsHeader::parse(fields)?;
        Ok(Self { header_line, dialect, vertex_count, declared_edges: edge_count })
    }

    /// Two vertices, and then at most `weights` numbers.
    #[inline(always)]
    fn edge(&self, mut fields: Fields<'_>, weights: usize) -> Result<(Vertex, Vertex), String> {
        let text = fields.0;
        let (Some(u), Some(v)) = (fields.next(), fields.next()) else {
            return Err(format!("edge {} lacks a vertex; is the file truncated?", quote(text)));
        };
        let is_weight = |field| str::from_utf8(field).is_ok_and(|f| f.parse::<f64>().is_ok());
        if fields.enumerate().any(|(at, field)| at == weights || !is_weight(field)) {
            let rest = ["", " and a weight", " and its weights"][weights.min(2)];
            return Err(format!("edge {} has more than two vertices{rest}", quote(text)));
        }
        Ok((self.vertex(u, "edge", text)?, self.vertex(v, "edge", text)?))
    }

    fn list(&self, mut fields: Fields<'_>, builder: &mut Builder) -> Result<(), String> {
        let text = fields.0;
        let vertex = fields.next().map(|field| self.vertex(field, "list", text)).transpose()?;
        let color = |field| match number(field) {
            Some(number @ 1..=MAX_COLORS) => Ok(Color::new(number - 1)),
            _ => Err(format!("{} is not a color from 1 to {MAX_COLORS}", quote(field))),
        };
        let colors = fields.map(color).collect::<Result<Vec<_>, _>>()?;
        let (Some(vertex), [_, ..]) = (vertex, &colors[..]) else {
            return Err("an `f` line needs a vertex and at least one color".into());
        };
        builder.lists.restrict(vertex, &colors);
        Ok(())
    }

    #[inline]
    fn vertex(&self, field: &[u8], kind: &str, line: &[u8]) -> Result<Vertex, String> {
        match number(field) {
            Some(number) if (1..=self.vertex_count).contains(&number) => {
                Ok(Vertex::new(number - 1))
            }
            found => Err(self.bad_vertex(found, field, kind, line)),
        }
    }

    #[cold]
    fn bad_vertex(&self, found: Option<usize>, field: &[u8], kind: &str, line: &[u8]) -> String {
        let (line, text) = (quote(line), String::from_utf8_lossy(field));
        match found {
            None => format!("{kind} {line} has {} in place of a vertex number", quote(field)),
            Some(0) => format!("{kind} {line} names vertex 0, but vertices are numbered from 1"),
            Some(_) => format!(
                "{kind} {line} names vertex {text}, but the header declares {} vertices",
                self.vertex_count
            ),
        }
    }

    fn finish(self, builder: &mut Builder) -> Result<(), InputError> {
        let (declared, listed) = (self.declared_edges, builder.listed_edges());
        let counts_both_ends = declared == 2 * listed && self.looks_whole(builder.edges());
        if listed < declared && !counts_both_ends {
            return Err(builder.error(format!(
                "the file ends after {listed} edges, but the header on line {} declares {declared}; \
                 it is truncated, or else the header needs correcting",
                self.header_line
            )));
        }
        let ends = builder.edges().iter().map(|&(u, v)| (u.min(v), u.max(v)));
        if declared != listed && declared != ends.sorted_unstable().dedup().count() {
            let cause =
                format!("the header's count of edges is {declared}, but the file lists {listed}");
            builder.warn(self.header_line, cause);
        }
        builder.first_line = self.header_line;
        builder.number_vertices(self.vertex_count)
    }

    /// Some generators count each edge at both ends, which looks like a file cut in half. But they
    /// list the edges in order, so a whole file runs to the last vertices, and a cut one does not.
    fn looks_whole(&self, edges: &[(Vertex, Vertex)]) -> bool {
        let reaches_the_end = |&(u, _): &(Vertex, _)| u.number() * 10 >= self.vertex_count * 9;
        edges.is_sorted_by_key(|&(u, _)| u) && edges.last().is_some_and(reaches_the_end)
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::format::Format;
    use crate::graph::trial_tests::{Reader, Sample};

    const COL: Reader = Reader(Format::Col, read);

    #[test]
    fn every_dialect_comes_back_and_survives_damage() {
        let dialects = [
            ("tw N M", "", ""),
            ("cep N M", "", ""),
            ("ocr 0 N M", "", ""),
            ("sp N M", "a ", " 7"),
            ("max N M\nn 1 s\nn 2 t", "a ", " 0.5"),
            ("max N M", "e ", ""),
            ("min N M\nn 1 -4", "a ", " 0 4 2"),
        ];
        for (seed, (header, before, after)) in (0..100).cartesian_product(dialects) {
            let random = &mut Rng::with_seed(seed);
            let sample = Sample::new(random);
            let [n, m] = [sample.0.len(), sample.edges().count()].map(|count| count.to_string());
            let edges = sample.edges().map(|(u, v)| format!("{before}{} {}{after}", u + 1, v + 1));
            let header = header.replace('N', &n).replace('M', &m);
            let text = format!("c a title\np {header}\n{}\n", edges.format("\n"));
            assert!(has_signature(text.as_bytes()), "{text}");
            COL.whole(&text).gives(&sample.describe(|v| (v + 1).to_string()));
            COL.survives_mutations(&text, random);
        }
    }

    #[test]
    fn a_line_of_another_dialect_is_refused() {
        COL.whole("p edge 3 1\n1 2\n").fails("test:2: \"1 2\" is no DIMACS line");
        COL.whole("p tw 3 1\na 1 2 1\n").fails("c, p or a vertex");
        COL.whole("p tw 3 1\n1 2 3\n").fails("more than two vertices");
        COL.whole("p sp 3 2\na 1 2 1\n").fails("truncated");
        COL.whole("p hs 3 1\n1 2 3\n").fails("hypergraph");
    }
}
