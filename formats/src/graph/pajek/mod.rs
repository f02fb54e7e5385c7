//! Pajek's networks and projects, as in the reference manual by Batagelj and Mrvar.
//!
//! A line that starts with `*` opens a section. A project has more objects than the network, such
//! as partitions and vectors, each with a `*Vertices` line of its own.

mod network;

use super::labels::name_vertices;
use crate::builder::Builder;
use crate::bytes::Lines;
use crate::error::{InputError, quote};
use crate::fields::{Fields, is_title, number};
use crate::reading::Support;
use network::PajekNetwork;

/// Whether the first line after any comments, titles and names of objects is `*Vertices N`.
pub(super) fn has_signature(head: &[u8]) -> bool {
    let lines = head.split(|byte| matches!(byte, b'\n' | b'\r')).map(<[u8]>::trim_ascii);
    let declares_vertices = |line| {
        let mut fields = Fields(line);
        fields.next().is_some_and(|first| first.eq_ignore_ascii_case(b"*vertices"))
            && fields.next().and_then(number).is_some()
    };
    let mut lines = lines.filter(|line| !is_comment(line));
    let first = lines.find(|line| declares_vertices(line) || !(line[0] == b'*' || is_title(line)));
    first.is_some_and(declares_vertices)
}

pub(super) fn read(mut lines: Lines, builder: &mut Builder<'_>) -> Result<(), InputError> {
    let mut reader = PajekReader { builder, section: Section::Start, network: None };
    reader.builder.line = lines.number();
    while let Some(line) = lines.next()? {
        reader.builder.line += 1;
        match line.trim_ascii() {
            line if is_comment(line) => {}
            [b'*', heading @ ..] => reader.heading(Fields(heading))?,
            line => reader.row(line)?,
        }
    }
    reader.builder.line = reader.builder.line.max(1);
    reader.finish()
}

fn is_comment(line: &[u8]) -> bool {
    matches!(line, [] | [b'%' | b'#', ..])
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    /// No heading has come yet.
    Start,
    /// `*PajekNetwork` has come, and its `*Vertices` has not.
    Name,
    Vertices,
    /// Each row is one edge. The heading may have declared how many there are.
    Pairs {
        declared: Option<usize>,
        found: usize,
    },
    /// Each row is a vertex and its neighbors.
    Lists,
    /// The entries of a matrix, with any line breaks among them.
    Matrix {
        found: usize,
    },
    /// An object of a project that is no network.
    Other,
}

struct PajekReader<'a, 'b> {
    builder: &'a mut Builder<'b>,
    section: Section,
    network: Option<PajekNetwork>,
}

impl PajekReader<'_, '_> {
    fn heading(&mut self, mut fields: Fields<'_>) -> Result<(), InputError> {
        self.check_section()?;
        let keyword = fields.next().unwrap_or_default().to_ascii_lowercase();
        let section = match keyword.as_slice() {
            b"vertices" if self.section == Section::Other => Section::Other,
            b"network" | b"vertices" if self.network.is_some() => {
                let cause = "a second network starts here; put each network in a file of its own";
                return Err(self.builder.error(cause));
            }
            b"network" => Section::Name,
            b"vertices" => self.start_network(fields.clone()).map(|()| Section::Vertices)?,
            b"partition" | b"vector" | b"permutation" | b"cluster" | b"hierarchy" => Section::Other,
            b"edges" | b"arcs" => {
                Section::Pairs { declared: fields.clone().next().and_then(number), found: 0 }
            }
            b"edgeslist" | b"arcslist" => Section::Lists,
            b"matrix" => Section::Matrix { found: 0 },
            _ => {
                let cause = format!("Pajek has no section called {}", quote(&keyword));
                return Err(self.builder.error(cause));
            }
        };
        if matches!(section, Section::Pairs { .. } | Section::Lists | Section::Matrix { .. }) {
            let Some(network) = self.network.as_mut() else {
                return Err(self.builder.error("edges come before the network's `*Vertices`"));
            };
            network.has_edge_section = true;
            network.is_directed |= keyword.starts_with(b"arcs");
            network.has_relations |= fields.0.trim_ascii_start().starts_with(b":");
        }
        self.section = section;
        Ok(())
    }

    fn start_network(&mut self, fields: Fields<'_>) -> Result<(), InputError> {
        let counts: Vec<_> = fields.take_while(|it| !is_comment(it)).take(3).map(number).collect();
        let (count, rows, columns) = match counts[..] {
            [Some(count)] | [Some(count), Some(0)] => (count, 0..count, 0..count),
            [Some(count), Some(first)] if first <= count => (count, 0..first, first..count),
            _ => {
                let cause = "expected `*Vertices N`, or `*Vertices N M` if M are of the first mode";
                return Err(self.builder.error(cause));
            }
        };
        self.builder.first_line = self.builder.line;
        self.builder.support = Support::Confirmed;
        self.builder.number_vertices(count)?;
        self.network = Some(PajekNetwork::new(count, rows, columns));
        Ok(())
    }

    #[inline]
    fn row(&mut self, line: &[u8]) -> Result<(), InputError> {
        let builder = &mut *self.builder;
        match (&mut self.section, &mut self.network) {
            (Section::Other, _) => {}
            (Section::Start, _) if is_title(line) => builder.skip_title(builder.line, line),
            (Section::Start | Section::Name, _) | (_, None) => {
                let cause = format!("expected `*Vertices N`, but found {}", quote(line));
                return Err(builder.error(cause));
            }
            (Section::Vertices, Some(network)) => {
                network.describe(line).map_err(|cause| builder.error(cause))?;
            }
            (Section::Pairs { found, .. }, Some(network)) => {
                *found += 1;
                let (u, v) = network.pair(line).map_err(|cause| builder.error(cause))?;
                builder.edge(u, v)?;
                if builder.is_weighted() {
                    let after = Fields(line).filter(|field| !field.ends_with(b":")).nth(2);
                    let is_value = |field: &&[u8]| !field[0].is_ascii_alphabetic();
                    builder.weigh_as(1, after.filter(is_value).unwrap_or_default())?;
                }
            }
            (Section::Lists, Some(network)) => network.list(line, builder)?,
            (Section::Matrix { found }, Some(network)) => network.entries(line, found, builder)?,
        }
        Ok(())
    }

    /// Holds the section that ends here to its size, if it has one.
    fn check_section(&self) -> Result<(), InputError> {
        let (needed, found, what) = match (self.section, &self.network) {
            (Section::Pairs { declared: Some(count), found }, _) => (count, found, "edges"),
            (Section::Matrix { found }, Some(network)) => (network.matrix_size(), found, "entries"),
            _ => return Ok(()),
        };
        if found < needed {
            let cause = format!("the section ends after {found} of its {needed} {what}");
            return Err(self.builder.error(cause));
        }
        Ok(())
    }

    fn finish(self) -> Result<(), InputError> {
        self.check_section()?;
        let Some(network) = self.network else {
            return Err(self
                .builder
                .error("the file has no network, which starts with `*Vertices`"));
        };
        if !network.has_edge_section {
            let cause =
                "no `*Edges`, `*Arcs` or `*Matrix` follows; the file is truncated or no network";
            return Err(self.builder.error(cause));
        }
        name_vertices(self.builder, network.count, [network.labels]);
        if network.is_directed {
            self.builder.explain("directions are ignored");
        }
        if network.has_relations {
            self.builder.explain("the edges of all relations are read");
        }
        Ok(())
    }
}
