//! The command line and the library give the same output.

use std::fs;
use std::path::PathBuf;

use itertools::Itertools;
use serde_json::{Value, json};
use trichrome::decode::{DecodeError, decode_model};
use trichrome::draw::{DrawError, DrawOptions, PictureFormat, View};
use trichrome::encode::{EncodeError, EncodeOptions, ExportFormat, ExportMap, measure};
use trichrome::explain::Diagnosis;
use trichrome::generate::{
    BoardOptions, GenerateError, GenerateOptions, GivenSymmetry, GraphFamily,
};
use trichrome::read::{Format, Loops, ReadOptions, Source};
use trichrome::{Conflict, Encoding, Options, Problem, Problems, Status, Vertex};
use varisat::ExtendFormula;

use crate::program::{Sandbox, run};

/// The path of a file in `examples`, quoted for the command line, and its first problem.
fn example(name: &str) -> (String, Problem) {
    let path = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("examples").join(name);
    let problem = Problems::open(&path).unwrap().next().unwrap().unwrap();
    (shlex::try_quote(path.to_str().unwrap()).unwrap().into(), problem)
}

fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn names(problem: &Problem, vertices: &[Vertex]) -> Value {
    vertices.iter().map(|&vertex| problem.vertex_name(vertex)).collect()
}

#[test]
fn encode_writes_the_same_export_and_map() {
    let (path, puzzle) = example("newspaper.tsv");
    let answer = trichrome::solve(&puzzle.instance().unwrap(), &Options::new()).unwrap();
    let solution = answer.coloring().unwrap();
    let key = solution.colors().iter().map(|color| color.number()).join("");
    let (sandbox, plain) = (Sandbox::new().with("key", key), EncodeOptions::new);
    for (flags, options) in [
        ("--encoding log", plain().reduction(Options::new().encoding(Encoding::Log))),
        ("--exclude key", plain().exclude(solution.clone())),
        ("--to cover", plain().format(ExportFormat::Cover)),
        ("--to col", plain().format(ExportFormat::Col)),
        ("--to col --plain", plain().format(ExportFormat::PlainCol)),
    ] {
        let report = sandbox.run(&format!("encode {path} {flags} -o out --json")).exits(0).object();
        let file = |name| fs::read_to_string(sandbox.path().join(name)).unwrap();
        let export = trichrome::encode(&puzzle, &options).unwrap();
        assert_eq!(written(|out| export.write(out)), file("out"), "{flags}");
        assert_eq!(written(|out| export.map().write(out)), file("out.map"), "{flags}");
        for (amount, unit) in measure(&puzzle, &options.max_size(1)).unwrap().measures() {
            assert_eq!(report[unit], amount as u64, "{flags}");
        }
    }
    let refusal = |options| trichrome::encode(&puzzle, &options).unwrap_err();
    assert!(matches!(refusal(plain().max_size(1)), EncodeError::TooLarge { limit: 1, .. }));
    let cover = plain().format(ExportFormat::Cover).exclude(solution.clone());
    assert!(matches!(refusal(cover), EncodeError::Unsuitable(_)));
}

#[test]
fn a_model_of_the_clauses_decodes_to_the_same_grid() {
    let export = trichrome::encode(&example("newspaper.tsv").1, &EncodeOptions::new()).unwrap();
    let (clauses, text) = (export.clauses().unwrap(), written(|out| export.write(out)));
    let lines = clauses.iter().map(|clause| format!("{} 0", clause.iter().join(" ")));
    assert!(lines.eq(text.lines().filter(|line| !line.starts_with(['c', 'p']))));

    let (mut solver, literal) =
        (varisat::Solver::new(), |&n| varisat::Lit::from_dimacs(n as isize));
    clauses.iter().for_each(|clause| solver.add_clause(&clause.iter().map(literal).collect_vec()));
    assert!(solver.solve().unwrap());
    let model = solver.model().unwrap().iter().map(|lit| lit.to_dimacs() as i32).collect_vec();
    let sandbox = Sandbox::new()
        .with("map", written(|out| export.map().write(out)))
        .with("answer", format!("SAT\n{} 0\n", model.iter().join(" ")));
    let report = sandbox.run("decode map answer --json").exits(0).object();
    let file = |name| Source::File(sandbox.path().join(name));
    let map = ExportMap::read(&file("map")).unwrap();
    for answer in [trichrome::decode(&map, &file("answer")), decode_model(&map, &model)] {
        let answer = answer.unwrap();
        assert_eq!(answer.status(), Status::Colorable);
        let digits = answer.coloring().unwrap().colors().iter().map(|color| color.number());
        assert_eq!(report["grid"], digits.format("").to_string());
    }
    assert!(matches!(decode_model(&map, &[1, 100_000]), Err(DecodeError::OtherFormula(_))));
}

#[test]
fn check_finds_the_same_conflicts() {
    let (path, graph) = example("petersen.col");
    let sandbox = Sandbox::new().with("key", "a b a b a b a b a b");
    let report = sandbox.run(&format!("check {path} key --json")).exits(1).object();
    let checked = trichrome::check(&graph, &Source::File(sandbox.path().join("key"))).unwrap();
    let describe = |conflict: &Conflict| {
        let Conflict::SameColor(u, v, color) = *conflict else { panic!("{conflict}") };
        let color = checked.problem().color_name(color);
        json!({"kind": "same-color", "vertices": names(&graph, &[u, v]), "color": color})
    };
    assert_eq!(report["conflicts"], checked.conflicts().iter().map(describe).collect::<Value>());
    assert!(checked.coloring().is_none());
}

#[test]
fn explain_names_the_same_vertices() {
    let open = ".....3..1.2.....";
    let open = (open.into(), Problem::parse(open).unwrap());
    for (path, puzzle) in [example("misprint.tsv"), example("newspaper.tsv"), open] {
        let report = run(&format!("explain {path} --json")).exits(0).object();
        let explanation = trichrome::explain(&puzzle.instance().unwrap(), &Options::new()).unwrap();
        assert!(explanation.is_complete());
        assert_eq!(report["status"], explanation.answer().status().to_string());
        let fields = match explanation.diagnosis().unwrap() {
            Diagnosis::NoSolution { core, repair: Some(repair), .. } => {
                vec![("core", core.vertices().to_vec()), ("repair", repair.dropped().to_vec())]
            }
            Diagnosis::Multiple { possible, .. } => vec![("open", possible.open())],
            Diagnosis::Unique { spare, .. } => vec![("spare", spare.vertices().to_vec())],
            other => panic!("{other:?}"),
        };
        for (field, vertices) in fields {
            assert_eq!(report[field], names(&puzzle, &vertices), "{field}");
        }
    }
}

#[test]
fn generate_makes_the_same_puzzles() {
    let seeded = GenerateOptions::new().search(Options::new().seed(7).threads(2));
    // So many puzzles of side 4 include repeats, which both must drop alike.
    for (flags, count, options) in [
        ("--symmetry mirror", 20, seeded.clone().symmetry(GivenSymmetry::Mirror)),
        ("--size 4 --minimal", 1500, seeded.board(BoardOptions::new().size(4)).minimal(true)),
    ] {
        let printed = run(&format!("generate sudoku -n {count} --seed 7 {flags}")).exits(0).out;
        let puzzles = trichrome::generate_puzzles(&options).unwrap().take(count);
        assert!(puzzles.map(|puzzle| puzzle.unwrap().to_string()).eq(printed.lines()), "{flags}");
    }
}

#[test]
fn generate_makes_the_same_graph_and_refuses_parameters_that_make_none() {
    let printed = run("generate graph planted 30 0.3 -k 4 --seed 2").exits(0).out;
    let planted = |probability, colors| {
        trichrome::generate_graph(&GraphFamily::Planted {
            vertices: 30,
            probability,
            colors,
            seed: 2,
        })
    };
    assert!(planted(0.3, 4).unwrap().edges().eq(Problem::parse(&printed).unwrap().graph().edges()));
    for refused in [planted(0.3, 0), planted(f64::NAN, 4), planted(1.5, 4)] {
        assert!(matches!(refused, Err(GenerateError::Unsuitable(_))));
    }
}

#[test]
fn draw_writes_the_same_pictures() {
    let plain = DrawOptions::new;
    for (name, flags, options) in [
        ("newspaper.tsv", "--focus a2", plain().focus([Vertex::new(1)])),
        ("newspaper.tsv", "--classes", plain().view(View::Classes)),
        ("misprint.tsv", "--explain", plain().view(View::Explanation)),
        ("petersen.col", "--to dot --threads 1", plain().format(PictureFormat::Dot)),
        ("newspaper.tsv", "--steps --max-steps 40", plain().format(PictureFormat::StepsPage)),
    ] {
        let (path, problem) = example(name);
        let ran = run(&format!("draw {path} {flags}")).exits(0);
        let picture = trichrome::draw(&problem, &options.max_steps(40)).unwrap();
        assert_eq!(written(|out| picture.write(out)), ran.out, "{flags}");
        assert_eq!(picture.warning().is_none(), ran.err.is_empty(), "{flags}");
    }
    let outside = trichrome::draw(&example("petersen.col").1, &plain().focus([Vertex::new(10)]));
    assert!(matches!(outside, Err(DrawError::Unsuitable(_))));
}

#[test]
fn pictures_name_no_flags() {
    let looped = Problem::read(
        &Source::text("a b\nb b\n"),
        &ReadOptions::new().from(Format::Edges).loops(Loops::Keep).colors(2),
    );
    let steps = DrawOptions::new().format(PictureFormat::StepsPage).max_steps(3);
    for (problem, options, caption) in [
        (looped.unwrap(), DrawOptions::new(), "is adjacent to itself"),
        (example("newspaper.tsv").1, steps, "holds only its first 3 steps"),
    ] {
        let text = written(|out| trichrome::draw(&problem, &options).unwrap().write(out));
        assert!(text.contains(caption), "{text}");
        assert!(!["--loops", "--max-steps", "--steps"].iter().any(|flag| text.contains(flag)));
    }
}
