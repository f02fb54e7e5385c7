//! Small puzzles with random rules, against a brute force that runs the rules' definitions.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use trichrome::encode::ExportMap;
use trichrome::read::Source;
use trichrome::verify::VerifyError;
use trichrome::{
    Backend, Color, Encoding, Lists, Options, Problem, Status, Vertex, certify, verify,
};
use trichrome_model::Named;
use trichrome_model::constraint::{Layer, StoredConstraint};
use trichrome_model::sudoku::{Board, BoxShape, Cell, Division, Shape, VariantRule};

use crate::program::{Sandbox, table};

/// Some cells that touch each other in turn. The line may return to a cell.
fn random_line(random: &mut Rng, side: usize, length: usize) -> Vec<String> {
    let mut cell = Cell::new(random.usize(1..=side), random.usize(1..=side));
    let mut step = |_| {
        let steps = iproduct!(-1..=1, -1..=1).map(|offset| cell.step(offset));
        let inside =
            |it: &Cell| *it != cell && it.row.min(it.column) > 0 && it.row.max(it.column) <= side;
        cell = random.choice(steps.filter(inside).collect_vec()).unwrap();
        cell.to_string()
    };
    (0..length).map(&mut step).collect()
}

pub(super) fn random_rule(random: &mut Rng, name: &str, side: usize) -> VariantRule {
    let length = random.usize(2..7);
    let [cells, other] = [0; 2].map(|_| random_line(random, side, length));
    let (two, digit, sum) = (&cells[..2], random.usize(1..=side), random.usize(..=3 * side));
    let at = [(0, digit), (digit, 0), (side + 1, digit), (digit, side + 1)][random.usize(..4)];
    let (at, small) = (Cell::new(at.0, at.1), random.bool().then(|| random.u32(1..4)));
    let mut pick = |all: &[&str]| random.choice(all).unwrap().to_string();
    let mut fields = match name {
        "cage" => json!({"cells": cells, "sum": small.map(|_| sum)}),
        "sum" => {
            let coefficients = cells.iter().map(|_| random.i64(-2..4)).collect_vec();
            json!({"cells": cells, "sum": sum, "coefficients": small.map(|_| coefficients)})
        }
        "little-killer" => {
            let direction = pick(&["down-right", "down-left", "up-right", "up-left"]);
            json!({"at": at, "sum": sum, "direction": direction})
        }
        "kenken" => {
            json!({"cells": cells, "operation": pick(&["+", "-", "*", "/"]), "result": sum})
        }
        "arrow" => json!({"circle": other[..random.usize(1..3)], "line": cells}),
        "white-dot" => json!({"cells": two, "difference": small}),
        "black-dot" => json!({"cells": two, "ratio": small}),
        "x" | "v" | "greater-than" => json!({"cells": two}),
        "no-other-white-dots" => json!({"difference": digit}),
        "no-other-black-dots" => json!({"ratio": digit}),
        "no-other-xv" | "nonconsecutive" | "disjoint-groups" => json!({}),
        "whisper" | "lockout" => json!({"cells": cells, "difference": small}),
        "modular" => json!({"cells": cells, "modulus": small}),
        "quadruple" => json!({"cells": cells, "digits": [digit, sum % side + 1]}),
        "clones" | "same-digits" => json!({"sets": [cells, other]}),
        "indexer" => json!({"cells": two, "of": pick(&["row", "column", "box"])}),
        "sandwich" | "x-sum" => json!({"at": at, "sum": sum}),
        "skyscraper" => json!({"at": at, "count": digit}),
        "pairs" => {
            let allowed =
                iproduct!(1..=side, 1..=side).filter(|_| random.u8(..4) > 0).collect_vec();
            json!({"cells": cells, "allowed": allowed, "all": small.is_some()})
        }
        _ => json!({"cells": cells}),
    };
    fields["rule"] = name.into();
    serde_json::from_value(fields).unwrap()
}

/// Up to `most` ways to fill the `grid` of a board without variant rules, by plain backtracking.
pub(super) fn fillings(
    board: &Board,
    grid: &mut [Option<Color>],
    most: usize,
    found: &mut Vec<Vec<Color>>,
) {
    let Some(at) = grid.iter().position(Option::is_none) else {
        return found.push(grid.iter().flatten().copied().collect());
    };
    for color in (0..board.side()).map(|index| Some(Color::new(index))) {
        let neighbors = board.graph().neighbors(Vertex::new(at));
        if found.len() < most && neighbors.iter().all(|other| grid[other.index()] != color) {
            grid[at] = color;
            fillings(board, grid, most, found);
            grid[at] = None;
        }
    }
}

/// A puzzle with one rule of each of these `names`, and its number of solutions. Where they can, the
/// rules are chosen so that it has one.
fn random_puzzle(random: &mut Rng, side: usize, names: &[&str]) -> (Problem, usize) {
    let classic = Board::classic(BoxShape::usual(side).unwrap());
    let (mut grid, mut all) = (vec![None; side * side], Vec::new());
    fillings(&classic, &mut grid, 300, &mut all);
    let mut digits = (0..side).map(Color::new).collect_vec();
    random.shuffle(&mut digits);
    let hidden = random.choice(&all).unwrap().iter().map(|it| digits[it.index()]).collect_vec();
    for _ in 0..if side == 4 { 0 } else { 11 } {
        let at = random.usize(..grid.len());
        grid[at] = Some(hidden[at]);
    }
    all.clear();
    fillings(&classic, &mut grid, usize::MAX, &mut all);

    let mut shape = classic.shape().clone();
    for name in names {
        let with_rule = |_| {
            let mut shape = shape.clone();
            shape.variant_rules.push(random_rule(random, name, side));
            Board::new(shape).ok()
        };
        let holds = |it: &Board| it.shape().variant_rules.last().unwrap().holds(it, &hidden);
        let chosen = (0..60).filter_map(with_rule).find_or_last(holds);
        shape = chosen.map_or(shape, |board| board.shape().clone());
    }
    let board = Arc::new(Board::new(shape).unwrap());
    all.retain(|it| board.shape().variant_rules.iter().all(|rule| rule.holds(&board, it)));
    let givens = grid.iter().enumerate().filter_map(|(at, it)| Some((Vertex::new(at), [(*it)?])));
    (Problem::of_puzzle(&"puzzle".into(), 1, board, givens.collect()), all.len())
}

fn assert_counts(problem: &Problem, count: usize, encoding: Encoding) {
    let (instance, named) = (problem.instance().unwrap(), |it| Options::new().backend(it));
    for options in
        [named(Backend::Native), named(Backend::Dlx), named(Backend::Sat).encoding(encoding)]
    {
        let counted = trichrome::count(&instance, &options).unwrap();
        let rules = &problem.names().board().unwrap().shape().variant_rules;
        assert_eq!(counted.count(), &(count as u64), "{options:?} on {}", json!(rules));
    }
}

#[test]
fn each_rule_alone_is_counted_as_its_definition_says() {
    let random = &mut Rng::with_seed(1);
    for (&name, side, &encoding) in iproduct!(VariantRule::NAMES, [4, 6], Encoding::ALL) {
        let (problem, count) = random_puzzle(random, side, &[name]);
        assert_counts(&problem, count, encoding);
    }
}

#[test]
fn rules_together_are_counted_as_their_definitions_say() {
    let random = &mut Rng::with_seed(2);
    let sums = ["cage", "cage", "sum", "arrow", "little-killer", "zipper"];
    for (round, side, &encoding) in iproduct!(0..30, [4, 6], Encoding::ALL) {
        let from = if round % 2 == 0 { VariantRule::NAMES } else { &sums };
        let names = (0..random.usize(2..7)).map(|_| *random.choice(from).unwrap()).collect_vec();
        let (problem, count) = random_puzzle(random, side, &names);
        assert_counts(&problem, count, encoding);
    }
}

#[test]
fn random_regions_are_filled_as_brute_force_fills_them() {
    let random = &mut Rng::with_seed(3);
    for round in 0..120 {
        let side = 4 + round % 2;
        let mut regions = (0..side * side).map(|at| (at / side) as u8).collect_vec();
        for _ in 0..random.usize(1..9) {
            let at = random.usize(side + 1..regions.len());
            regions.swap(at, at - side - random.usize(..2));
        }
        let board = Board::new(Shape::new(side, Division::Jigsaw(regions))).unwrap();
        let (mut grid, mut all) = (vec![None; side * side], Vec::new());
        (0..side).for_each(|at| grid[at] = Some(Color::new(at)));
        fillings(&board, &mut grid, usize::MAX, &mut all);
        let problem = Problem::of_puzzle(&"layout".into(), 1, board.into(), Lists::new());
        let native = Options::new().backend(Backend::Native);
        let counted = trichrome::count(&problem.instance().unwrap(), &native).unwrap();
        assert_eq!(counted.count(), &((all.len() * (1..=side).product::<usize>()) as u64));
    }
}

#[test]
fn a_certificate_with_another_rule_or_another_helper_clause_is_rejected() {
    let random = &mut Rng::with_seed(4);
    let mut puzzles = std::iter::repeat_with(|| random_puzzle(random, 4, &["little-killer"; 6]));
    let repeats_no_rule = |board: &Board| (0..6).map(|at| board.constraints_of(at)).all_unique();
    let suits =
        |it: &(Problem, usize)| it.1 == 1 && it.0.names().board().is_some_and(repeats_no_rule);
    let (problem, _) = puzzles.find(suits).unwrap();
    let (options, sandbox) = (Options::new(), Sandbox::new());
    let answer = trichrome::unique(&problem.instance().unwrap(), &options).unwrap();
    certify(&problem, &answer, sandbox.path(), &options).unwrap();
    assert_eq!(verify(sandbox.path(), Some(&problem), &options).unwrap().claim(), Status::Unique);
    let assert_rejected = |file: &str, change: &dyn Fn(&str) -> String| {
        let path = sandbox.path().join(file);
        let original = fs::read_to_string(&path).unwrap();
        fs::write(&path, change(&original)).unwrap();
        let result = verify(sandbox.path(), None, &options);
        assert!(matches!(result, Err(VerifyError::Rejected(_))), "{file}: {result:?}");
        fs::write(path, original).unwrap();
    };
    for at in 0..6 {
        let changed = |text: &str, change: &dyn Fn(&mut Vec<Value>)| {
            let mut manifest: Value = serde_json::from_str(text).unwrap();
            assert_eq!(manifest["version"], 3);
            change(manifest["instance"]["puzzle"]["variant_rules"].as_array_mut().unwrap());
            manifest.to_string()
        };
        assert_rejected("certificate.json", &|text| changed(text, &|rules| _ = rules.remove(at)));
        assert_rejected("certificate.json", &|text| {
            changed(text, &|rules| rules[at]["sum"] = 99.into())
        });
    }
    // A transition's clause is "not this node, or not this color, or that node".
    assert_rejected("formula.cnf", &|text| {
        let numbers =
            |line: &str| line.split(' ').filter_map(|it| it.parse::<i64>().ok()).collect_vec();
        let is_transition = |line: &&str| matches!(numbers(line)[..], [(..-64), -64..0, (65..), 0]);
        let line = text.lines().find(is_transition).unwrap();
        let [from, color, to, _] = numbers(line)[..] else { unreachable!() };
        text.replacen(&format!("\n{line}\n"), &format!("\n{from} {color} {} 0\n", -to), 1)
    });
}

/// Stored certificates rely on these, so a digest in the sample is never rewritten.
#[test]
fn each_rule_keeps_its_translation() {
    let rows = table(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/translations.tsv"));
    let rule = |row: &Vec<String>| serde_json::from_str::<VariantRule>(&row[0]).unwrap();
    assert_eq!(rows.iter().map(|row| rule(row).name()).unique().count(), VariantRule::NAMES.len());
    let with_digest = |row: &Vec<String>| {
        let boxes = Division::Boxes(BoxShape::usual(9).unwrap());
        let board = Board::new(Shape { variant_rules: vec![rule(row)], ..Shape::new(9, boxes) });
        let problem = Problem::of_puzzle(&"puzzle".into(), 1, board.unwrap().into(), Lists::new());
        let instance = problem.instance().unwrap();
        let arcs = |layer: &Layer| {
            layer.transitions.iter().map(|it| (it.from, it.color, it.to)).collect_vec()
        };
        let content = json!([
            instance.graph().edges().collect_vec(),
            instance.constraints().iter().map(StoredConstraint::new).collect_vec(),
            instance.diagrams().unwrap().iter().flat_map(|it| &it.layers).map(arcs).collect_vec(),
        ]);
        format!("{}\t{:02x}", row[0], Sha256::digest(content.to_string())[..6].iter().format(""))
    };
    let found = rows.iter().map(with_digest).join("\n");
    assert!(found == rows.iter().map(|row| row.join("\t")).join("\n"), "they are now\n{found}");
}

#[test]
fn the_samples_of_the_formats_with_constraints_are_read() {
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples");
    for (_, folder) in trichrome::verify::list_folders(&samples.join("certificates-v3")).unwrap() {
        let certificate = verify(&folder, None, &Options::new()).unwrap();
        assert_eq!(
            certificate.problem().to_named(4).stored_form(),
            trichrome_model::stored::StoredForm::Constraints,
            "{folder:?}"
        );
    }
    let map = ExportMap::read(&Source::file(samples.join("map-v2.map"))).unwrap();
    let answer = trichrome::decode(&map, &Source::file(samples.join("map-v2.answer"))).unwrap();
    assert_eq!(answer.status(), Status::Colorable);
    assert_eq!(map.problem().instance().unwrap().constraints().len(), 3);
}
