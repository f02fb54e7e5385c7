//! Line segments, as in the CG:SHOP 2022 challenge: points in `x` and `y`, and for each segment the
//! indices of its ends in `edge_i` and `edge_j`. The graph has a vertex for each segment, and an edge
//! for each two that cross.

mod crossings;
#[cfg(test)]
mod tests;

use serde::Deserialize;
use serde_json::error::Category;
use trichrome_model::Graph;

use self::crossings::{GridPoint, MAX_COORDINATE, crossing_matrix};
use crate::builder::Builder;
use crate::bytes::Lines;
use crate::error::InputError;
use crate::json_outline::Outline;
use crate::reading::Support;

/// The most segments in a file. Their matrix takes 1.25 GB.
const MAX_SEGMENTS: usize = 100_000;

/// Some programs write every number with a decimal point, so all are read as floats.
#[derive(Deserialize)]
#[serde(expecting = "an object with `x`, `y`, `edge_i` and `edge_j`")]
struct SegmentsFile {
    n: Option<f64>,
    m: Option<f64>,
    x: Vec<f64>,
    y: Vec<f64>,
    edge_i: Vec<f64>,
    edge_j: Vec<f64>,
}

pub(super) fn has_signature(head: &[u8]) -> bool {
    let outline = Outline::of(head);
    outline.kind == "Instance_CGSHOP2022" || outline.has("edge_i") || outline.has("edge_j")
}

pub(super) fn read(mut lines: Lines, builder: &mut Builder) -> Result<(), InputError> {
    // Where the points come first, the signature may lie beyond the head, and the reader is tried.
    let (head, is_told) = (lines.head()?, builder.is_told());
    if !is_told && !has_signature(head) && !["x", "y"].iter().any(|key| Outline::of(head).has(key))
    {
        return Err(builder.error("these are no segments"));
    }
    let file: SegmentsFile = serde_json::from_str(lines.rest()?.trim_end()).map_err(|error| {
        let cause = match error.classify() {
            Category::Eof => "the file is truncated",
            Category::Data => "these are no segments",
            Category::Io | Category::Syntax => "this is not valid JSON",
        };
        builder.error_at(error.line().max(1) as u64, format!("{cause}: {error}"))
    })?;
    builder.support = Support::Confirmed;
    let whole = |cause| InputError::new(lines.name(), None, cause);
    let points = file.points().map_err(whole)?;
    let segments = file.segments(&points).map_err(whole)?;
    builder.explain("each segment is a vertex, and two conflict if they share more than an end");
    builder.set_graph(Graph::from_matrix(crossing_matrix(&points, &segments)));
    Ok(())
}

impl SegmentsFile {
    fn points(&self) -> Result<Vec<GridPoint>, String> {
        check_lengths(("n", self.n), [("x", &self.x), ("y", &self.y)])?;
        let coordinate = |key: &str, index: usize, value: f64| {
            let fits = value.fract() == 0.0 && value.abs() <= MAX_COORDINATE;
            fits.then_some(value as i64).ok_or_else(|| {
                format!(
                    "`{key}[{index}]` is {value}, but crossings are exact only for whole numbers up \
                     to 10^15; scale the points"
                )
            })
        };
        let point =
            |(index, (&x, &y))| Ok([coordinate("x", index, x)?, coordinate("y", index, y)?]);
        self.x.iter().zip(&self.y).enumerate().map(point).collect()
    }

    fn segments(&self, points: &[GridPoint]) -> Result<Vec<[usize; 2]>, String> {
        check_lengths(("m", self.m), [("edge_i", &self.edge_i), ("edge_j", &self.edge_j)])?;
        match self.edge_i.len() {
            0 => return Err("the file has no segments".into()),
            1..=MAX_SEGMENTS => {}
            count => {
                return Err(format!(
                    "the file has {count} segments, but the limit is {MAX_SEGMENTS}"
                ));
            }
        }
        let end = |key: &str, index: usize, value: f64| {
            let count = points.len();
            let fits = value.fract() == 0.0 && (0.0..count as f64).contains(&value);
            fits.then_some(value as usize).ok_or_else(|| {
                format!("`{key}[{index}]` is {value}, but there are {count} points, counted from 0")
            })
        };
        let segment = |(index, (&first, &second))| {
            let ends = [end("edge_i", index, first)?, end("edge_j", index, second)?];
            (points[ends[0]] != points[ends[1]]).then_some(ends).ok_or_else(|| {
                format!(
                    "`edge_i[{index}]` and `edge_j[{index}]` are at one place, and so no segment"
                )
            })
        };
        self.edge_i.iter().zip(&self.edge_j).enumerate().map(segment).collect()
    }
}

/// Checks that two lists are equally long, and as long as any count says.
fn check_lengths(
    (count_key, count): (&str, Option<f64>),
    [(first_key, first), (second_key, second)]: [(&str, &[f64]); 2],
) -> Result<(), String> {
    let length = first.len();
    match count {
        _ if second.len() != length => {
            Err(format!("`{first_key}` has {length} entries, but `{second_key}` {}", second.len()))
        }
        Some(count) if count != length as f64 => {
            Err(format!("`{count_key}` is {count}, but `{first_key}` has {length} entries"))
        }
        _ => Ok(()),
    }
}
