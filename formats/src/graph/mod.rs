//! Graph formats: one reader for each, and the signatures by which some announce themselves.

mod adjacency;
mod dimacs;
mod dimacs_binary;
mod dimacs_header;
mod dot;
mod edges;
mod entities;
mod gexf;
mod gml;
mod graph6;
mod graphml;
mod groups;
mod labels;
mod literal;
#[cfg(test)]
mod markup_tests;
mod matrix;
mod matrix_market;
mod metis;
mod nodes;
mod pajek;
mod pattern;
mod segments;
mod sets;
#[cfg(test)]
mod tests;
pub(crate) mod tiny_batch;
#[cfg(test)]
mod trial_tests;

pub(crate) use graph6::Graphs;

use crate::builder::Builder;
use crate::bytes::Lines;
use crate::error::InputError;
use crate::foreign;
use crate::format::Format;
use crate::options::ReadOptions;
use crate::problem::Problem;
use crate::reading::Support;

/// The format that the start of a file shows by unmistakable signs.
pub(crate) fn signature(head: &[u8]) -> Option<Format> {
    type Test = fn(&[u8]) -> bool;
    let tests: [(_, Test); _] = [
        (Format::ColBinary, dimacs_binary::has_signature),
        (Format::Graphml, graphml::has_signature),
        (Format::Gexf, gexf::has_signature),
        (Format::Gml, gml::has_signature),
        (Format::Dot, dot::has_signature),
        (Format::Pajek, pajek::has_signature),
        (Format::Segments, segments::has_signature),
        (Format::Mtx, matrix_market::has_signature),
        (Format::Col, dimacs::has_signature),
        (Format::Graph6, graph6::has_signature),
    ];
    tests.into_iter().find(|(_, test)| test(head)).map(|(format, _)| format)
}

/// Reads a matrix of any shape, whose columns or rows are to be colored.
pub(crate) fn read_matrix(mut lines: Lines, options: &ReadOptions) -> Result<Problem, InputError> {
    let head = lines.head()?;
    let (signature, refusal) = (signature(head), foreign::identify(head));
    if let Some(refusal) = refusal.filter(|_| signature.is_none()) {
        return Err(InputError::new(lines.name(), None, refusal));
    }
    let named = lines.file_name().to_lowercase().ends_with(".mtx").then_some(Format::Mtx);
    let format = signature.or(options.format).or(named).unwrap_or(Format::Matrix);
    let reader = match format {
        Format::Mtx => matrix_market::read,
        Format::Matrix => pattern::read_entries,
        Format::Edges => pattern::read_coordinates,
        _ => {
            let (of, found) = (options.of, format.description());
            let cause = format!(
                "`of={of}` needs a matrix, but this is {found}; for vertices that share a \
                 neighbor, give `distance=2`"
            );
            return Err(InputError::new(lines.name(), None, cause));
        }
    };
    let mut builder = Builder::new(lines.name(), format, options);
    reader(lines, &mut builder).and_then(|()| builder.finish())
}

/// Reads one graph in `format`, and says how much the file looked like that, whatever came of it.
pub(crate) fn read(
    format: Format,
    lines: Lines,
    options: &ReadOptions,
) -> (Support, Result<Problem, InputError>) {
    let mut builder = Builder::new(lines.name(), format, options);
    let reader = match format {
        Format::Col => dimacs::read,
        Format::ColBinary => dimacs_binary::read,
        Format::Edges => edges::read,
        Format::Adjacency => adjacency::read,
        Format::Matrix => matrix::read,
        Format::Groups => groups::read,
        Format::Sets => sets::read,
        Format::Graph6 | Format::Sparse6 => graph6::read,
        Format::Mtx => matrix_market::read,
        Format::Metis => metis::read,
        Format::Pajek => pajek::read,
        Format::Gml => gml::read,
        Format::Graphml => graphml::read,
        Format::Gexf => gexf::read,
        Format::Dot => dot::read,
        Format::JsonGraph => literal::read,
        Format::Segments => segments::read,
        Format::Lines
        | Format::Grid
        | Format::Json
        | Format::Fpuzzles
        | Format::Xml
        | Format::Trichrome
        | Format::Iss
        | Format::Tatham => {
            unreachable!("{format} is read by the puzzle reader")
        }
    };
    let outcome = reader(lines, &mut builder);
    (builder.support, outcome.and_then(|()| builder.finish()))
}
