//! The crossings against their definition, and the files that are refused.

use itertools::Itertools;
use trichrome_model::bit_matrix::contains;

use super::crossings::{GridPoint, crossing_matrix};
use crate::{Format, Problem};

/// Whether two segments share a point that is not an end of both, tested for this pair alone.
fn cross([a, b]: [GridPoint; 2], [c, d]: [GridPoint; 2]) -> bool {
    let turn = |p: GridPoint, q: GridPoint, r: GridPoint| {
        let [q, r] = [q, r].map(|it| [0, 1].map(|axis| i128::from(it[axis] - p[axis])));
        (q[0] * r[1] - q[1] * r[0]).signum()
    };
    let is_inside = |p: GridPoint, q: GridPoint, r: GridPoint| {
        turn(p, q, r) == 0 && p.min(q) < r && r < p.max(q)
    };
    (turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0)
        || [c, d].into_iter().any(|end| is_inside(a, b, end))
        || [a, b].into_iter().any(|end| is_inside(c, d, end))
        || [[c, d], [d, c]].contains(&[a, b])
}

/// A small grid has many points in line. Stretched, and moved by a unit, it defeats floats.
#[test]
fn segments_on_a_grid_cross_as_the_definition_says() {
    let mut random = fastrand::Rng::with_seed(1);
    for (count, scale, jitter) in
        [(3, 1, 0), (64, 1, 0), (600, 1, 0), (300, 333_333_333_333_331, 1)]
    {
        let mut coordinate = || random.i64(-3..=3) * scale + random.i64(-jitter..=jitter);
        let points = (0..60).map(|_| [coordinate(), coordinate()]).collect_vec();
        let drawn = std::iter::repeat_with(|| [random.usize(..60), random.usize(..60)]);
        let segments = drawn.filter(|&[u, v]| points[u] != points[v]).take(count).collect_vec();
        let matrix = crossing_matrix(&points, &segments);
        for (u, v) in (0..count).cartesian_product(0..count) {
            let [first, second] = [u, v].map(|it| segments[it].map(|end| points[end]));
            let expected = u != v && cross(first, second);
            assert_eq!(contains(matrix.row(u), v), expected, "{first:?} {second:?}");
        }
    }
}

const SQUARE: &str = r#"{"type": "Instance_CGSHOP2022", "n": 4, "m": 3,
"x": [0, 2, 2.0, 0], "y": [0, 0, 2, 2],
"edge_i": [0, 1, 0], "edge_j": [2, 3, 1]}"#;

#[test]
fn the_diagonals_of_a_square_cross_and_a_side_does_not() {
    for text in [SQUARE, &SQUARE.replace(r#""type": "Instance_CGSHOP2022", "n": 4, "m": 3,"#, "")] {
        let problem = Problem::parse(text).unwrap();
        assert_eq!(problem.reading().unwrap().format, Format::Segments);
        assert_eq!(problem.graph().vertex_count(), 3);
        assert!(problem.graph().edges().map(|(u, v)| (u.number(), v.number())).eq([(1, 2)]));
    }
}

#[test]
fn an_indented_file_is_known_though_many_points_come_before_its_telling_keys() {
    let (x, y) = ((0..500).collect_vec(), (0..500).map(|x| x * x).collect_vec());
    let file = serde_json::json!({"x": x, "y": y, "edge_i": [0, 1], "edge_j": [2, 3]});
    let problem = Problem::parse(&format!("{file:#}")).unwrap();
    assert_eq!((problem.graph().vertex_count(), problem.graph().edge_count()), (2, 1));
}

#[test]
fn each_fault_is_named() {
    let faults = [
        ("2.0", "2.5", "`x[2]` is 2.5, but crossings are exact only for whole numbers"),
        ("2.0", "1e16", "up to 10^15"),
        ("[2, 3, 1]", "[2, 4, 1]", "`edge_j[1]` is 4, but there are 4 points, counted from 0"),
        ("[2, 3, 1]", "[2, -1, 1]", "`edge_j[1]` is -1"),
        ("[2, 3, 1]", "[2, 3, 0]", "`edge_i[2]` and `edge_j[2]` are at one place"),
        ("[2, 3, 1]", "[2, 3]", "`edge_i` has 3 entries, but `edge_j` 2"),
        ("\"n\": 4", "\"n\": 5", "`n` is 5, but `x` has 4 entries"),
        ("\"y\"", "\"z\"", ":3: these are no segments: missing field `y`"),
        ("1]}", "1,]}", ":3: this is not valid JSON: trailing comma"),
        ("1]}", "", ":3: the file is truncated"),
    ];
    for (old, new, cause) in faults {
        let error = Problem::parse(&SQUARE.replace(old, new)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
