//! Thousands of graphs and puzzles, written as people and programs write them, are each read as
//! what they are or else refused as ambiguous. The writers here share no code with the readers.

use std::collections::BTreeSet;

use fastrand::Rng;
use itertools::Itertools;
use trichrome_formats::{InputError, InstanceKind, Problem, Problems, ReadOptions, Source};

const GRAPHS: u64 = 2400;
const PUZZLES: u64 = 2000;

/// What the user's question says of the file.
#[derive(Clone, Copy, Debug)]
enum Expected {
    Graph,
    Colors(usize),
    Puzzle,
}

fn read(text: &str, expected: Option<Expected>) -> Result<Vec<Problem>, InputError> {
    let options = match expected {
        None => ReadOptions::new(),
        Some(Expected::Graph) => ReadOptions::new().prefer(InstanceKind::Graph),
        Some(Expected::Colors(count)) => ReadOptions::new().colors(count),
        Some(Expected::Puzzle) => ReadOptions::new().prefer(InstanceKind::Puzzle),
    };
    Problems::open_with(&Source::text(text), &options)?.collect()
}

/// Counts the outcomes, and keeps the shortest files that went wrong.
#[derive(Default)]
struct Tally {
    total: usize,
    ambiguous: usize,
    failures: Vec<String>,
}

impl Tally {
    fn add(
        &mut self,
        text: &str,
        expected: Option<Expected>,
        is_right: impl Fn(&[Problem]) -> bool,
    ) {
        self.total += 1;
        let failure = match read(text, expected) {
            Ok(problems) if is_right(&problems) => return,
            Err(error) if error.to_string().contains("choose with") => return self.ambiguous += 1,
            Ok(problems) => format!("misread as {:?}", problems[0].reading()),
            Err(error) => format!("refused: {error}"),
        };
        self.failures.push(format!("{text}\n--- expecting {expected:?}, {failure}\n"));
    }

    fn conclude(mut self) {
        self.failures.sort_by_key(String::len);
        let shown =
            self.failures.iter().take(12).map(|it| it.lines().take(20).join("\n")).join("\n\n");
        assert!(
            self.failures.is_empty(),
            "{} of {} went wrong:\n{shown}",
            self.failures.len(),
            self.total
        );
        println!("{} of {} are refused as ambiguous", self.ambiguous, self.total);
        assert!(
            100 * self.ambiguous < self.total,
            "{} of {} are ambiguous",
            self.ambiguous,
            self.total
        );
    }
}

fn pick<Item: Copy>(random: &mut Rng, items: &[Item]) -> Item {
    items[random.usize(..items.len())]
}

/// The edges of a graph on `count` vertices, none of which is isolated.
fn graph(random: &mut Rng, count: usize) -> Vec<(usize, usize)> {
    let all = 0..count;
    let width = count.isqrt();
    let mut edges = match random.u8(..7) {
        0 => all.clone().map(|v| (v, (v + 1) % count)).collect_vec(),
        1 => (1..count).map(|v| (v - 1, v)).collect(),
        2 => (1..count).map(|v| (random.usize(..v), v)).collect(),
        3 => (1..count).flat_map(|v| [(0, v), (v, v % (count - 1) + 1)]).collect(),
        4 => all
            .clone()
            .flat_map(|v| [(v, v + 1), (v, v + width)])
            .filter(|it| it.1 < count)
            .collect(),
        5 if count < 30 => {
            all.clone().cartesian_product(all.clone()).filter(|_| random.bool()).collect()
        }
        _ => (0..random.usize(count / 2..3 * count))
            .map(|_| (random.usize(..count), random.usize(..count)))
            .collect(),
    };
    edges.retain(|(u, v)| u != v);
    let touched: BTreeSet<_> = edges.iter().flat_map(|&(u, v)| [u, v]).collect();
    edges.extend(all.filter(|v| !touched.contains(v)).map(|v| (v, (v + 1) % count)));
    let mut edges = edges.into_iter().unique_by(|&(u, v)| (u.min(v), u.max(v))).collect_vec();
    match random.u8(..4) {
        0 => random.shuffle(&mut edges),
        1 => edges = edges.into_iter().map(|(u, v)| (u.min(v), u.max(v))).sorted().collect(),
        _ => {}
    }
    edges
}

fn ids(random: &mut Rng, count: usize) -> Vec<String> {
    let digits = count.to_string().len();
    let (first, width) = (random.usize(..2), digits + random.usize(..4));
    let (style, start) = (random.u8(..7), 10usize.pow(width as u32) + first);
    let mut sparse = 0;
    let id = |v: usize| match style {
        0 => v.to_string(),
        1 => (v + 1).to_string(),
        2 => {
            sparse += random.usize(1..1000);
            sparse.to_string()
        }
        3 => (start + v).to_string(),
        4 => format!("{:0width$}", v + first),
        5 => (10 * (v + 1)).to_string(),
        _ => format!("{}{}", ["CS", "MA"][v % 2 * first], 101 + v),
    };
    (0..count).map(id).collect()
}

fn has_edges(problem: &Problem, names: &[String], edges: &[(usize, usize)]) -> bool {
    let name = |vertex| problem.vertex_name(vertex).into_owned();
    let found = problem.graph().edges().map(|(u, v)| BTreeSet::from([name(u), name(v)]));
    let wanted = edges.iter().map(|&(u, v)| BTreeSet::from([names[u].clone(), names[v].clone()]));
    !problem.is_puzzle()
        && problem.graph().vertex_count() == names.len()
        && found.sorted().eq(wanted.sorted())
}

/// The same text is a smaller graph below its counts, and that reading is the convention.
fn starts_as_counts(names: &[String], edges: &[(usize, usize)]) -> bool {
    let value = |v: usize| names[v].parse::<usize>().ok().filter(|it| it.to_string() == names[v]);
    let rest = edges[1..].iter().flat_map(|&(u, v)| [u, v]).unique().map(value).collect_vec();
    let (Some(vertices), Some(listed)) = (value(edges[0].0), value(edges[0].1)) else {
        return false;
    };
    let fits =
        |base| rest.iter().all(|it| it.is_some_and(|it| (base..base + vertices).contains(&it)));
    listed + 1 == edges.len() && (fits(0) || fits(1) || rest.len() == vertices)
}

#[test]
fn no_edge_list_is_misread() {
    let mut tally = Tally::default();
    for seed in 0..GRAPHS {
        let random = &mut Rng::with_seed(seed);
        let most = if seed % 200 == 0 { 5000 } else { pick(random, &[9, 16, 40, 150]) };
        let count = if seed == 0 { most } else { random.usize(3..=most) };
        let (edges, names) = (graph(random, count), ids(random, count));
        let gap = pick(random, &[" ", "\t", ",", ", ", ";", "|", "  "]);
        let weights = pick(random, &[0, 0, 0, 1, 2, 3, 4]);
        let mut row = |&(u, v): &(usize, usize)| {
            let weight = match weights {
                0 => String::new(),
                1 => format!("{gap}1"),
                2 => format!("{gap}{}", random.usize(1..10)),
                3 => format!("{gap}{}", random.usize(..1000)),
                _ => format!("{gap}{:.2}", random.f64()),
            };
            format!("{}{gap}{}{weight}\n", names[u], names[v])
        };
        let rows = edges.iter().map(&mut row).join("");
        let words = [
            ["source", "target"],
            ["from", "to"],
            ["u", "v"],
            ["Node1", "Node2"],
            ["left", "right"],
        ];
        let top = match random.u8(..4) {
            0 => {
                pick(random, &words).iter().chain((weights > 0).then_some(&"weight")).join(gap)
                    + "\n"
            }
            1 => format!("{count}{gap}{}\n", edges.len()),
            _ if weights == 0 && starts_as_counts(&names, &edges) => continue,
            _ => String::new(),
        };
        let expected = pick(random, &[None, Some(Expected::Graph), Some(Expected::Colors(3))]);
        tally.add(&(top + &rows), expected, |found| {
            found.len() == 1 && has_edges(&found[0], &names, &edges)
        });
    }
    tally.conclude();
}

#[test]
fn no_adjacency_list_or_matrix_is_misread() {
    let mut tally = Tally::default();
    for seed in 0..GRAPHS / 3 {
        let random = &mut Rng::with_seed(seed);
        let most = pick(random, &[9, 16, 40, 100]);
        let count = random.usize(3..=most);
        let (edges, mut names) = (graph(random, count), ids(random, count));
        let gap = pick(random, &[" ", "\t", ",", ";"]);
        let mut weights = vec![vec![0; count]; count];
        let heaviest = pick(random, &[1, 1, 3, 9, 99]);
        for &(u, v) in &edges {
            weights[u][v] = random.usize(1..=heaviest);
            weights[v][u] = weights[u][v];
        }
        let style = random.u8(..5);
        if style == 3 {
            names = (1..=count).map(|v| v.to_string()).collect();
        }
        let neighbors = |u: usize, from: usize| {
            (from..count).filter(|&v| weights[u][v] > 0).map(|v| &names[v]).collect_vec()
        };
        let row = |u: usize| match style {
            0 => format!("{}: {}\n", names[u], neighbors(u, 0).iter().join(gap)),
            1 => [&names[u]].into_iter().chain(neighbors(u, 0)).join(gap) + "\n",
            2 => [&names[u]].into_iter().chain(neighbors(u, u)).join(gap) + "\n",
            3 => weights[u].iter().join(gap) + "\n",
            _ => format!("{}{gap}{}\n", names[u], weights[u].iter().join(gap)),
        };
        let top = if style == 4 { format!("{gap}{}\n", names.join(gap)) } else { String::new() };
        let expected = pick(random, &[None, Some(Expected::Graph), Some(Expected::Colors(3))]);
        let text = top + &(0..count).map(row).join("");
        tally
            .add(&text, expected, |found| found.len() == 1 && has_edges(&found[0], &names, &edges));
    }
    tally.conclude();
}

/// The cells of a solvable puzzle with boxes of `height` by `width`, with 0 for a blank.
fn puzzle(random: &mut Rng, height: usize, width: usize) -> Vec<usize> {
    let side = height * width;
    let mut shuffled = |groups: usize, size: usize| {
        let mut order =
            (0..groups).map(|group| (group * size..(group + 1) * size).collect_vec()).collect_vec();
        order.iter_mut().for_each(|group| random.shuffle(group));
        random.shuffle(&mut order);
        order.concat()
    };
    let (rows, columns, symbols) =
        (shuffled(width, height), shuffled(height, width), shuffled(1, side));
    let share = 0.25 + 0.4 * random.f64();
    let cells = rows.iter().cartesian_product(&columns).map(|(row, column)| {
        let symbol = symbols[(row % height * width + row / height + column) % side] + 1;
        if random.f64() < share { symbol } else { 0 }
    });
    cells.collect()
}

#[test]
fn no_puzzle_is_misread() {
    let mut tally = Tally::default();
    for seed in 0..PUZZLES {
        let random = &mut Rng::with_seed(seed);
        let (height, width) =
            pick(random, &[(2, 2), (2, 3), (3, 3), (3, 3), (3, 3), (3, 4), (4, 4)]);
        let side = height * width;
        let puzzles =
            (0..pick(random, &[1, 1, 2, 5])).map(|_| puzzle(random, height, width)).collect_vec();
        let gap =
            pick(random, &["", "", " ", "\t", ",", ", ", ";"][if side > 9 { 2 } else { 0 }..]);
        let blank = pick(
            random,
            &["0", "0", ".", "_", "-", ""][..if gap.trim_matches(' ').is_empty() { 5 } else { 6 }],
        );
        let layout = random.u8(..7);
        let write = |(number, cells): (usize, &Vec<usize>)| {
            let cells = cells
                .iter()
                .map(|&it| if it == 0 { blank.into() } else { it.to_string() })
                .collect_vec();
            let rows = cells.chunks(side);
            let boxes = |row: &[String], wall: &str| {
                row.chunks(width).map(|it| it.join(gap)).join(wall) + "\n"
            };
            match layout {
                0 => cells.join(gap) + "\n",
                1 if gap.is_empty() => format!("{number},{},{}\n", cells.join(gap), 1 + number % 3),
                2 if gap.len() < 2 && gap.trim_matches(' ').is_empty() => {
                    rows.map(|row| boxes(row, &format!("{gap} "))).join("") + "\n"
                }
                3 if gap.len() < 2 && gap.trim_matches(' ').is_empty() => {
                    rows.map(|row| boxes(row, &format!("{gap}|{gap}"))).join("") + "\n"
                }
                4 => format!("Grid {number:02}\n{}\n", rows.map(|row| row.join(gap)).join("\n")),
                5 if blank == "0" => {
                    format!("[[{}]]\n", rows.map(|row| row.join(", ")).join("],\n ["))
                }
                _ => rows.map(|row| row.join(gap) + "\n").join("") + "\n",
            }
        };
        let text = puzzles.iter().enumerate().map(write).join("");
        let has_cells = |(problem, cells): (&Problem, &Vec<usize>)| {
            let givens =
                problem.lists().givens().map(|(cell, color)| (cell.index(), color.number()));
            problem.is_puzzle()
                && problem.graph().vertex_count() == cells.len()
                && givens.eq(cells.iter().copied().enumerate().filter(|(_, it)| *it > 0))
        };
        let expected = pick(random, &[None, Some(Expected::Puzzle), Some(Expected::Colors(side))]);
        tally.add(&text, expected, |found| {
            found.len() == puzzles.len() && found.iter().zip(&puzzles).all(has_cells)
        });
    }
    tally.conclude();
}
