//! Graph coloring, with Sudoku as its flagship case, solved three independent ways: native search,
//! a SAT solver on a CNF, and dancing links on an exact cover.
//!
//! State a problem as an [`Instance`], built by hand or read as a [`Problem`], and ask [`solve`],
//! [`count`], [`unique`], [`chromatic`] or [`crosscheck`]. Every [`Coloring`] that comes back has passed
//! the checker.
//!
//! ```
//! use trichrome::prelude::*;
//!
//! let pentagon = Graph::new(5, [(0, 1), (1, 2), (2, 3), (3, 4), (4, 0)])?;
//! let instance = Instance::new(pentagon, 2)?;
//! let verdict = trichrome::crosscheck(&instance, Task::Solve, &Options::new())?;
//! assert!(verdict.agree());
//! assert_eq!(verdict.answer().status(), Status::Uncolorable);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! | --- | --- |
//! | Build a graph, with givens and lists | [`Graph::new`], [`Lists`], [`Instance::with_lists`] |
//! | Read a graph or a puzzle, recognized by its content | [`Problem::parse`], [`Problems::open`] |
//! | Name the format, the columns, the rules or the givens | [`Problem::read`], [`mod@read`] |
//! | Color well at once, or watch a long search | [`color`], [`chromatic_with_progress`] |
//! | Color edges, at a distance, or the columns of a matrix | [`Problem::of_edges`], [`Problem::of_matrix`] |
//! | Limit the classes, or make do with too few colors | [`ClassLimits`], [`clashes()`] |
//! | Count for every number of colors | [`polynomial()`] |
//! | Choose a backend, an encoding or a timeout | [`Options`] |
//! | Spread one hard instance over cores or a cluster | [`CubeOptions`] |
//! | Solve an exact cover of your own | [`cover()`], [`cover::CoverBuilder`] |
//! | Answer many instances at once | [`answer_all`], [`answer_grids`] |
//! | Check a coloring from elsewhere | [`Coloring::check`], [`check()`] |
//! | Learn why there is no coloring, or several | [`explain()`] |
//! | Export for another solver, and read its answer | [`encode()`], [`decode()`] |
//! | Prove an answer, and check the proof | [`certify()`], [`verify()`] |
//! | Make puzzles and benchmark graphs | [`generate_puzzles`], [`generate_graph`] |
//! | Draw a graph, a grid or a search | [`draw()`] |
//! | Measure approaches against each other | [`compare()`] |
//! | Plug in a search or an encoding of your own | [`Solver`] |
//!
//! The Cargo feature `cadical`, on by default, embeds CaDiCaL and needs a C++ compiler. The feature
//! `petgraph` adds `Graph::from_petgraph`. What these pages show keeps working in later releases.

mod atomic_file;
mod backend;
mod budget;
mod bulk;
mod campaign;
mod certificate;
mod chromatic;
mod clashes;
mod cli;
mod counting;
mod cubes;
mod exec;
mod kernel;
mod ordered;
mod proof;
mod question;
mod report;
mod task;

pub use backend::custom::{Ending, Solver, Visitor};
pub use budget::Cancel;
pub use campaign::compare;
pub use certificate::certify::certify;
pub use certificate::verify::verify;
#[doc(hidden)]
pub use cli::{command_line, hosted_command_line};
pub use exec::WorkerProgram;
pub use report::picture::draw::draw;
pub use task::check::check;
pub use task::cover::answer::cover;
pub use task::explain::explain;
pub use task::export::decode::decode;
pub use task::export::encode::encode;
pub use task::generate::graphs::generate_graph;
pub use task::generate::sequence::generate_puzzles;
pub use task::{
    Answer, Backend, Chromatic, Clashes, Count, Crosscheck, CubeOptions, Error, GridAnswer,
    Meaning, Options, Polynomial, Run, Status, Task, answer_all, answer_grids, chromatic,
    chromatic_with_progress, clashes, color, count, crosscheck, polynomial, solve, unique,
};
pub use trichrome_encodings::cnf::{AtMostOne, Encoding, Symmetry};
pub use trichrome_encodings::cover::CoverKind;
pub use trichrome_formats::{InputError, Problem, Problems, PuzzleRule};
pub use trichrome_model::derived::Elements;
pub use trichrome_model::{
    Allowed, ClassLimits, Color, Coloring, Conflict, Constraint, EdgeWeights, Graph, Instance,
    InvalidColoring, Lists, MAX_COLORS, ModelError, UnknownChoice, Vertex,
};

/// The result of [`check()`], and the check of a whole answer key.
pub mod check {
    pub use crate::task::check::{CheckedKey, check_all};
}

/// The problems and results of [`cover()`], and the other ways to ask about an exact cover.
pub mod cover {
    pub use trichrome_formats::CoverProblem;
    pub use trichrome_model::exact_cover::CoverSolution;

    pub use crate::task::cover::answer::CoverAnswer;
    pub use crate::task::cover::builder::CoverBuilder;
    pub use crate::task::cover::crosscheck::{CoverCrosscheck, crosscheck};
    pub use crate::task::cover::solutions::{CoverSolutions, solutions};
}

/// The errors of [`decode()`], the way back from a model in hand or from an optimizer, and the check of a proof.
pub mod decode {
    pub use crate::task::export::decode::{DecodeError, decode_model};
    pub use crate::task::export::minimum::{DecodedMinimum, decode_minimum};
    pub use crate::task::export::proof::check_proof;
}

/// The options, results and errors of [`encode()`].
pub mod encode {
    pub use trichrome_encodings::Preserves;
    pub use trichrome_encodings::minimize::Objective;

    pub use crate::task::export::encode::{EncodeError, Export, ExportSize, measure};
    pub use crate::task::export::map::ExportMap;
    pub use crate::task::export::options::{EncodeOptions, ExportFormat};
}

/// The results of [`explain()`].
pub mod explain {
    pub use crate::task::explain::Explanation;
    pub use crate::task::explain::diagnosis::{CoreKind, Diagnosis, Repair, RuleSet, VertexSet};
    pub use crate::task::explain::open::PossibleColors;
}

/// The options, results and errors of [`generate_puzzles`] and [`generate_graph`].
pub mod generate {
    pub use crate::task::generate::error::GenerateError;
    pub use crate::task::generate::graphs::GraphFamily;
    pub use crate::task::generate::options::{BoardOptions, GenerateOptions, GivenSymmetry};
    pub use crate::task::generate::puzzle::GeneratedPuzzle;
    pub use crate::task::generate::sequence::GeneratedPuzzles;
}

/// The options, result and errors of [`draw()`].
pub mod draw {
    pub use crate::report::picture::draw::{DrawError, Picture};
    pub use crate::report::picture::options::{DrawOptions, PictureFormat, View};
}

/// Reading graphs and puzzles with options.
///
/// ```
/// use trichrome::Problem;
/// use trichrome::read::{Format, Givens, ReadOptions, Source};
///
/// let exams = Source::text("Ann,Algebra\nAnn,Biology\nBo,Biology\nBo,Chemistry\n");
/// let fixed = Givens::read(&Source::text("Biology,Monday"))?;
/// let options = ReadOptions::new().from(Format::Groups).colors(2).given(fixed);
/// let problem = Problem::read(&exams, &options)?;
/// assert_eq!(problem.graph().edge_count(), 2);
/// assert_eq!(problem.reading().unwrap().format, Format::Groups);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub mod read {
    pub use trichrome_formats::{
        Alphabet, AlphabetError, ConstraintFile, Format, Givens, InstanceKind, Loops, ReadOptions,
        Reading, Regions, Sizes, Source,
    };
    pub use trichrome_model::sudoku::{BoxShape, BoxShapeError, Rule};
}

/// The inputs, results and errors of [`certify()`].
pub mod certify {
    pub use crate::certificate::certify::{Certifiable, Certified};
    pub use crate::certificate::error::CertifyError;
    pub use crate::certificate::folder::numbered_folder;
}

/// The results and errors of [`verify()`], and the way to the certificates of a collection.
pub mod verify {
    pub use trichrome_verify::{EvidenceKind, VerifyError};

    pub use crate::certificate::folder::list_folders;
    pub use crate::certificate::verify::Certificate;
}

/// The options, results and reports of [`compare()`].
pub mod compare {
    pub use crate::campaign::{
        ApproachScore, CompareError, CompareEvent, CompareInputs, CompareOptions, CompareTask,
        Comparison, Executor, InstanceRuns, ResultRow, RunOutcome, Standings, cancel_slurm_job,
        with_progress,
    };
    pub use crate::exec::{SbatchOption, Shard, ShardError, SlurmError, SlurmEvent, SlurmOptions};
    pub use crate::report::write_reports;
}

/// The names that most programs need. The questions are called by their paths, as in
/// `trichrome::solve`.
pub mod prelude {
    pub use crate::{
        Backend, Color, Coloring, Graph, Instance, Lists, Options, Problem, Problems, Status, Task,
        Vertex,
    };
}

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryPage;
