//! Where a graph's vertices go. In each component, distances on the page follow distances in the
//! graph: the stress layout of Kamada and Kawai, by the stochastic gradient descent of Zheng, Pawar
//! and Goodman. Vertices are then pushed apart until no names overlap, and components are set in rows.

use std::collections::VecDeque;

use itertools::Itertools;
use trichrome_model::{Graph, Vertex};

use super::curve::distance;
use crate::report::markup::Point;

/// The length of an edge, where there is room.
const EDGE: f64 = 92.0;

/// How much of the page a vertex has at the least, in units of its own box.
const LEAST_ROOM: f64 = 4.5;

/// The room between components that have edges.
const GAP: f64 = 36.0;

const SWEEPS: i32 = 30;

/// A component with no more edges is laid out several times, and the fewest crossings win.
const FEW_EDGES: usize = 200;
const TRIES: usize = 16;

/// The middle of each vertex's box, and the size of the whole. The boxes have these `widths`.
pub(super) fn place(graph: &Graph, widths: &[f64], height: f64) -> (Vec<Point>, Point) {
    let hops = graph.vertices().map(|vertex| hops_from(graph, vertex)).collect_vec();
    let reached = |from: &Vec<Option<u32>>| from.iter().positions(Option::is_some).collect_vec();
    let components =
        hops.iter().map(reached).unique().sorted_by_cached_key(|own| usize::MAX - own.len());
    let lay_out = |members: Vec<usize>| {
        let widths = members.iter().map(|&member| widths[member]).collect_vec();
        let mut points = shape(&members, &hops);
        spread(&mut points, &widths, height);
        let size = fit(&mut points, &widths, height);
        let gap = if members.len() > 1 && members.len() < hops.len() { GAP } else { 0.0 };
        (members, points, (size.0 + gap, size.1 + gap))
    };
    let blocks = components.map(lay_out).collect_vec();

    let area: f64 = blocks.iter().map(|(_, _, size)| size.0 * size.1).sum();
    let limit = blocks.iter().map(|(_, _, size)| size.0).fold(1.5 * area.sqrt(), f64::max);
    let mut all = vec![(0.0, 0.0); graph.vertex_count()];
    let (mut corner, mut whole): (Point, Point) = Default::default();
    for (members, points, size) in blocks {
        if corner.0 + size.0 > limit {
            corner = (0.0, whole.1);
        }
        for (member, point) in members.into_iter().zip(points) {
            all[member] = (corner.0 + point.0, corner.1 + point.1);
        }
        corner.0 += size.0;
        whole = (whole.0.max(corner.0), whole.1.max(corner.1 + size.1));
    }
    (all, whole)
}

fn hops_from(graph: &Graph, start: Vertex) -> Vec<Option<u32>> {
    let (mut hops, mut queue) = (vec![None; graph.vertex_count()], VecDeque::from([(start, 0)]));
    hops[start.index()] = Some(0);
    while let Some((vertex, count)) = queue.pop_front() {
        for &next in graph.neighbors(vertex) {
            if hops[next.index()].is_none() {
                hops[next.index()] = Some(count + 1);
                queue.push_back((next, count + 1));
            }
        }
    }
    hops
}

/// Two members of a component, and the number of edges between them.
type StressTerm = (usize, usize, f64);

/// A component's layout in units of one edge, with its long side across.
fn shape(members: &[usize], hops: &[Vec<Option<u32>>]) -> Vec<Point> {
    let pair = |[a, b]: [usize; 2]| Some((a, b, hops[members[a]][members[b]]?.into()));
    let mut pairs = (0..members.len()).array_combinations().filter_map(pair).collect_vec();
    let edges = pairs.iter().filter(|pair| pair.2 == 1.0).map(|&(a, b, _)| [a, b]).collect_vec();
    let mut random = fastrand::Rng::with_seed(0);
    let mut attempt = || descend(members.len(), &mut pairs, &mut random);
    let points = match edges.len() {
        0..=FEW_EDGES => (0..TRIES).map(|_| attempt()).min_by_key(|own| crossings(own, &edges)),
        _ => Some(attempt()),
    };
    level(points.unwrap_or_default())
}

/// Moves one pair after another toward its distance, by steps that shrink from sweep to sweep.
fn descend(count: usize, pairs: &mut [StressTerm], random: &mut fastrand::Rng) -> Vec<Point> {
    let mut points = (0..count).map(|_| (random.f64(), random.f64())).collect_vec();
    let first = pairs.iter().map(|pair| pair.2).fold(1.0, f64::max).powi(2);
    for sweep in 0..SWEEPS {
        let rate = first * (0.01 / first).powf(f64::from(sweep) / f64::from(SWEEPS - 1));
        random.shuffle(pairs);
        for &(a, b, wanted) in &*pairs {
            let found = distance(points[a], points[b]).max(1e-9);
            let share = (rate / (wanted * wanted)).min(1.0) * (found - wanted) / (2.0 * found);
            let (x, y) = (share * (points[a].0 - points[b].0), share * (points[a].1 - points[b].1));
            points[a] = (points[a].0 - x, points[a].1 - y);
            points[b] = (points[b].0 + x, points[b].1 + y);
        }
    }
    points
}

fn crossings(points: &[Point], edges: &[[usize; 2]]) -> usize {
    let parts = |line: [usize; 2], ends: [usize; 2]| {
        let [a, b] = line.map(|end| points[end]);
        let side = |c: Point| (b.0 - a.0) * (c.1 - a.1) - (b.1 - a.1) * (c.0 - a.0);
        side(points[ends[0]]) * side(points[ends[1]]) < -1e-9
    };
    edges.iter().array_combinations().filter(|&[&a, &b]| parts(a, b) && parts(b, a)).count()
}

/// Turns the points so that the box around them is as low as it can be.
fn level(points: Vec<Point>) -> Vec<Point> {
    let turned = |degrees: u8| {
        let (sin, cos) = f64::from(degrees).to_radians().sin_cos();
        points.iter().map(|&(x, y)| (x * cos - y * sin, x * sin + y * cos)).collect_vec()
    };
    let height = |points: &Vec<Point>| span(points.iter().map(|point| point.1));
    (0..180).map(turned).min_by(|a, b| height(a).total_cmp(&height(b))).unwrap_or_default()
}

fn span(values: impl Iterator<Item = f64>) -> f64 {
    values.minmax().into_option().map_or(0.0, |(least, most)| most - least)
}

/// Scales a layout to pixels, and moves its vertices until no two boxes overlap.
fn spread(points: &mut [Point], widths: &[f64], height: f64) {
    let scale = |points: &mut [Point], factor: f64| {
        points.iter_mut().for_each(|point| *point = (point.0 * factor, point.1 * factor));
    };
    let extent = |axis: fn(&Point) -> f64| span(points.iter().map(axis)).max(1.0);
    let (area, boxes) = (extent(|p| p.0) * extent(|p| p.1), widths.iter().sum::<f64>() * height);
    scale(points, EDGE.max((LEAST_ROOM * boxes / area).sqrt()));
    // Where pushing is stuck, more room ends it.
    while !(0..20).any(|_| push_apart(points, widths, height)) {
        scale(points, 1.05);
    }
}

/// Says whether no boxes overlapped.
fn push_apart(points: &mut [Point], widths: &[f64], height: f64) -> bool {
    let mut is_clear = true;
    for [a, b] in (0..points.len()).array_combinations() {
        let (x, y) = (points[a].0 - points[b].0, points[a].1 - points[b].1);
        let (across, down) = ((widths[a] + widths[b]) / 2.0 - x.abs(), height - y.abs());
        if across > 0.0 && down > 0.0 {
            let half = |overlap: f64, sign: f64| (overlap / 2.0 + 1.0).copysign(sign);
            let (x, y) = if across < down { (half(across, x), 0.0) } else { (0.0, half(down, y)) };
            points[a] = (points[a].0 + x, points[a].1 + y);
            points[b] = (points[b].0 - x, points[b].1 - y);
            is_clear = false;
        }
    }
    is_clear
}

/// Moves the boxes up to the axes, and gives the size of them all.
fn fit(points: &mut [Point], widths: &[f64], height: f64) -> Point {
    let sides =
        points.iter().zip(widths).flat_map(|(at, own)| [at.0 - own / 2.0, at.0 + own / 2.0]);
    let (left, right) = sides.minmax().into_option().unwrap_or_default();
    let (top, bottom) = points.iter().map(|at| at.1).minmax().into_option().unwrap_or_default();
    points.iter_mut().for_each(|at| *at = (at.0 - left, at.1 - top + height / 2.0));
    (right - left, bottom - top + height)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boxes_stay_apart_and_on_the_page() {
        let mut random = fastrand::Rng::with_seed(1);
        for (count, density) in itertools::iproduct!([0, 1, 2, 7, 40], [0.0, 0.04, 0.3, 1.0]) {
            let pairs = (0..count).array_combinations().filter(|_| random.f64() < density);
            let graph = Graph::new(count, pairs.map(|[u, v]| (u, v))).unwrap();
            let widths = (0..count).map(|_| f64::from(random.u8(30..200))).collect_vec();
            let (points, size) = place(&graph, &widths, 50.0);
            let slack = 1e-6;
            for (&(x, y), width) in points.iter().zip(&widths) {
                assert!(x + slack >= width / 2.0 && x + width / 2.0 <= size.0 + slack);
                assert!(y + slack >= 25.0 && y + 25.0 <= size.1 + slack);
            }
            for [a, b] in (0..count).array_combinations() {
                let (x, y) = (points[a].0 - points[b].0, points[a].1 - points[b].1);
                assert!(
                    x.abs() + slack >= (widths[a] + widths[b]) / 2.0 || y.abs() + slack >= 50.0
                );
            }
        }
    }

    #[test]
    fn a_grid_graph_is_laid_out_without_crossings() {
        let across = (0..36).filter(|v| v % 6 < 5).map(|v| [v, v + 1]);
        let edges = across.chain((0..30).map(|v| [v, v + 6])).collect_vec();
        let graph = Graph::new(36, edges.iter().map(|&[u, v]| (u, v))).unwrap();
        assert_eq!(crossings(&place(&graph, &[40.0; 36], 50.0).0, &edges), 0);
    }
}
