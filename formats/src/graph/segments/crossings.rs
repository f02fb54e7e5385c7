//! Which line segments cross: have a point in common that is not an end of both.
//!
//! Say that a segment *reaches* another if it passes from one side of the other's line to the
//! opposite side, or has an end or a stretch inside the other. Two segments cross exactly if each
//! reaches the other. Whether a segment reaches 64 others follows from where its two ends lie
//! relative to them, in a few operations on words. Each point is placed once for all its segments.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f64x8};
use trichrome_model::bit_matrix::{BitMatrix, ones};

/// Up to this size, floats hold the differences of coordinates exactly.
pub(super) const MAX_COORDINATE: f64 = 1e15;

/// Exceeds the error of a cross product in floats, relative to the sizes of its two terms.
const ROUNDING: f64 = 4.0 * f64::EPSILON;

/// The words of a row that are written at once, which fill a cache line.
const STRIP: usize = 8;

pub(super) type GridPoint = [i64; 2];

/// Where one point lies relative to each of 64 segments. In none of the sets, it is inside the segment.
#[derive(Clone, Copy, Default)]
struct Placement {
    left: u64,
    right: u64,
    /// On the line, at the segment's first end or before it.
    before: u64,
    /// On the line, at the segment's second end or beyond it.
    after: u64,
}

/// Up to 64 segments, each with its lesser end first.
struct SegmentGroup {
    ends: Vec<[GridPoint; 2]>,
    /// For each coordinate, the first ends and the directions as floats.
    origins: [[f64; 64]; 2],
    directions: [[f64; 64]; 2],
}

/// The adjacency matrix of the `segments`, each of which names two `points` at different places.
pub(super) fn crossing_matrix(points: &[GridPoint], segments: &[[usize; 2]]) -> BitMatrix {
    let mut matrix = BitMatrix::new(segments.len());
    // The points that no segment uses are never placed.
    let mut used = segments.concat();
    used.sort_unstable();
    used.dedup();
    let place = |point: usize| used.partition_point(|&other| other < point);
    let ends: Vec<_> = segments.iter().map(|ends| ends.map(place)).collect();
    let mut placements = vec![[Placement::default(); STRIP]; used.len()];

    for (strip, first_word) in segments.chunks(64 * STRIP).zip((0..).step_by(STRIP)) {
        let groups: Vec<_> = strip.chunks(64).map(|it| SegmentGroup::new(points, it)).collect();
        dispatch!(Level::new(), simd => for (&point, own) in used.iter().zip(&mut placements) {
            for (group, own) in groups.iter().zip(own) {
                *own = group.place(simd, points[point]);
            }
        });
        for (index, &[first, second]) in ends.iter().enumerate() {
            let words = matrix.row_mut(index)[first_word..].iter_mut().zip(&groups);
            for (at, (word, group)) in words.enumerate() {
                *word = reached(placements[first][at], placements[second][at]) & group.all();
            }
        }
    }
    matrix.symmetrize(|own, mirrored| own & mirrored);
    matrix
}

/// The segments that one with these ends reaches.
fn reached(a: Placement, b: Placement) -> u64 {
    let alike = a.left & b.left | a.right & b.right | a.before & b.before | a.after & b.after;
    let touches_outside = |a: Placement, b: Placement| (a.before | a.after) & (b.left | b.right);
    !(alike | touches_outside(a, b) | touches_outside(b, a))
}

impl SegmentGroup {
    fn new(points: &[GridPoint], segments: &[[usize; 2]]) -> Self {
        let ordered = |&[u, v]: &[usize; 2]| [points[u].min(points[v]), points[u].max(points[v])];
        let ends: Vec<_> = segments.iter().map(ordered).collect();
        let floats = |value: fn(i64, i64) -> i64| {
            [0, 1].map(|axis| {
                let float = |[from, to]: &[GridPoint; 2]| value(from[axis], to[axis]) as f64;
                std::array::from_fn(|at| ends.get(at).map_or(0.0, float))
            })
        };
        Self { origins: floats(|from, _| from), directions: floats(|from, to| to - from), ends }
    }

    fn all(&self) -> u64 {
        u64::MAX >> (64 - self.ends.len())
    }

    /// Floats decide where they can, and integers decide the rest exactly.
    #[inline(always)]
    fn place<S: Simd>(&self, simd: S, point: GridPoint) -> Placement {
        let mut found = Placement::default();
        for at in (0..64).step_by(8) {
            let [origin_x, origin_y] = &self.origins;
            let [along_x, along_y] = &self.directions;
            let to_x = -f64x8::from_slice(simd, &origin_x[at..at + 8]) + point[0] as f64;
            let to_y = -f64x8::from_slice(simd, &origin_y[at..at + 8]) + point[1] as f64;
            let first = f64x8::from_slice(simd, &along_x[at..at + 8]) * to_y;
            let second = f64x8::from_slice(simd, &along_y[at..at + 8]) * to_x;
            let error = (first.abs() + second.abs()) * ROUNDING;
            found.left |= (first - second).simd_gt(error).to_bitmask() << at;
            found.right |= (second - first).simd_gt(error).to_bitmask() << at;
        }
        for at in ones(self.all() & !(found.left | found.right)) {
            let [from, to] = self.ends[at];
            let span = |end: GridPoint, axis: usize| i128::from(end[axis] - from[axis]);
            let set = match span(to, 0) * span(point, 1) - span(to, 1) * span(point, 0) {
                1.. => &mut found.left,
                ..0 => &mut found.right,
                0 if point <= from => &mut found.before,
                0 if point >= to => &mut found.after,
                0 => continue,
            };
            *set |= 1 << at;
        }
        found
    }
}
