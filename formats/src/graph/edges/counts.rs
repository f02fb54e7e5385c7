//! Whether the numbers above an edge list count it, or are its first rows.

use itertools::Itertools;

use crate::builder::Builder;
use crate::error::{InputError, quote};
use crate::reading::Support;
use crate::table::counts::{Counts, plain_number};
use crate::table::text;

#[derive(Clone, Copy)]
enum FirstRows {
    /// They count what follows, and could be nothing else.
    Counts,
    /// They count what follows, but could be an edge or a vertex by chance.
    LikelyCounts,
    /// They are meant as counts, and are wrong.
    WrongCounts,
    /// One number counts the edges.
    EdgeCount,
    /// They are an edge, or else the counts of a damaged file that should have this many edges.
    Ambiguous(usize),
    /// They are the numbers that pandas gives columns without names.
    Header,
    Data,
}

/// Decides, now that the other rows are known, whether the first are `counts` or data.
pub(super) fn resolve_first_rows(counts: &Counts, builder: &mut Builder) -> Result<(), InputError> {
    let (shown, listed, named) = (counts.shown(), builder.listed_edges(), builder.names().len());
    let line = counts.rows[0].line;
    builder.line = line;
    let taken_as = |what| format!("{shown} is taken as {what}; if it is data, give `header=no`");
    match (meaning(counts, builder), counts.edges) {
        (FirstRows::Counts, _) => {}
        (FirstRows::LikelyCounts, None) => builder.warn(line, taken_as("the count of vertices")),
        (FirstRows::LikelyCounts, Some(_)) => {
            builder.warn(line, taken_as("the counts of vertices and edges"));
        }
        (FirstRows::WrongCounts, Some(edges))
            if edges > listed && builder.options.header.is_none() =>
        {
            return Err(builder.error(format!(
                "{shown} declares {edges} edges, but {listed} follow; the file is truncated, or \
                 else `header=yes` passes over the counts"
            )));
        }
        (FirstRows::WrongCounts, _) => {
            let found = format!("{named} vertices and {listed} edges");
            builder.warn(line, format!("{shown} is taken as counts, but {found} follow"));
            let support = builder.support.min(Support::Plausible);
            return counts.accept(builder).map(|()| builder.support = support);
        }
        (FirstRows::EdgeCount, _) => {
            builder.skip(line);
            builder.warn(line, taken_as("the count of edges"));
            return Ok(());
        }
        (FirstRows::Ambiguous(edges), _) => {
            return Err(builder.error(format!(
                "{shown} may be an edge, or the counts of a file that should have {edges} edges \
                 and has {listed}; choose with `header=no` or `header=yes`"
            )));
        }
        (FirstRows::Header, _) => {
            builder.explain(format!("line {line} is a header"));
            return Ok(());
        }
        (FirstRows::Data, _) => return add_as_data(counts, builder),
    }
    counts.accept(builder)
}

fn meaning(counts: &Counts, builder: &Builder) -> FirstRows {
    let (&Counts { vertices, edges, is_certain, .. }, first) =
        (counts, &counts.rows[counts.rows.len() - 1]);
    let (names, listed) = (builder.names(), builder.listed_edges());
    let known = first.iter().filter(|field| names.contains(*field)).count();
    // Beside names such as `CS101` or `007`, a plain number is no vertex.
    let is_plain = |name: &String| plain_number(name).is_some();
    let are_digits = names.iter().all(|name| name.bytes().all(|byte| byte.is_ascii_digit()));
    let stands_out =
        known == 0 && !names.iter().all(is_plain) && (are_digits || !names.iter().any(is_plain));
    let lists_both_ends = |edges: usize| {
        let ends = builder.edges().iter().map(|&(u, v)| (u.min(v), u.max(v)));
        edges.checked_mul(2) == Some(listed) && ends.unique().count() == edges
    };
    let fit_vertices = counts.fit_vertices(builder) && (!names.is_empty() || is_certain);
    let fit_edges = edges.is_none_or(|it| it == listed || (fit_vertices && lists_both_ends(it)));

    match edges {
        // As an edge, counts with no fewer edges than vertices would be a loop or out of range.
        Some(edges) if fit_vertices && fit_edges && edges >= vertices => FirstRows::Counts,
        _ if fit_vertices && fit_edges && (is_certain || stands_out) => FirstRows::Counts,
        _ if fit_vertices && fit_edges => FirstRows::LikelyCounts,
        _ if is_certain => FirstRows::WrongCounts,
        Some(1) if vertices == 0 && stands_out => FirstRows::Header,
        // As an edge, they would be a loop.
        Some(edges) if fit_vertices && edges == vertices && first.len() == 2 => {
            FirstRows::Ambiguous(edges)
        }
        // Some files end with a row `0 0`.
        Some(edges) if edges == builder.edges().len() && listed == edges + 1 => {
            FirstRows::Ambiguous(edges)
        }
        // The two counts may stand in the other order.
        Some(edges)
            if vertices == listed && edges == names.len() && vertices > edges && known < 2 =>
        {
            FirstRows::Ambiguous(vertices)
        }
        Some(_) if stands_out && (fit_edges || fit_vertices) && names.len() <= vertices => {
            FirstRows::WrongCounts
        }
        Some(edges) if fit_vertices && edges > vertices.saturating_add(1) && known < 2 => {
            FirstRows::Ambiguous(edges)
        }
        Some(edges) if fit_edges && names.len() < vertices && known == 0 => {
            FirstRows::Ambiguous(edges)
        }
        None if vertices == listed && known == 0 => FirstRows::EdgeCount,
        _ => FirstRows::Data,
    }
}

fn add_as_data(counts: &Counts, builder: &mut Builder) -> Result<(), InputError> {
    for row in &counts.rows {
        let is_apart = !row.iter().any(|name| builder.names().contains(name));
        if is_apart && (row.len() == 1 || row.iter().eq(["0", "1"])) && builder.listed_edges() > 1 {
            let cause = "is taken as data; if it is a count or a header, give `header=yes`";
            builder.warn(row.line, format!("{} {cause}", quote(text(row))));
        } else if row.len() > 2 {
            builder.support = builder.support.min(Support::Plausible);
            builder.warn(row.line, "only this row has a third field; it is taken as a weight");
        }
        let ends: Vec<_> = row.iter().take(2).map(|name| builder.vertex(name)).try_collect()?;
        if let [u, v] = ends[..] {
            builder.edge(u, v)?;
            builder.weigh_as(1, row.field(2))?;
            builder.support = builder.support.max(Support::Plausible);
        }
    }
    Ok(())
}
