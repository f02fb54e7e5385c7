//! The map that `encode` writes beside an export, from which `decode` reads an answer back.
//!
//! It is one JSON object, and holds the whole instance: the answer is checked against that, not
//! against the export.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};
use trichrome_encodings::cnf::{Encoding, Exclusion, Formula, Recipe};
use trichrome_encodings::cover::CoverKind;
use trichrome_encodings::minimize::Objective;
use trichrome_formats::{InputError, Problem, Source, StoredFile};
use trichrome_model::stored::{StoredForm, StoredInstance};
use trichrome_model::{Color, Coloring, Instance, ModelError};

use crate::question::{Answer, Meaning, Question, Task};

const FORMAT: &str = "trichrome-map";
/// The latest version. A map is written as the earliest that can hold it: 2 for constraints, variant
/// rules or several grids, 3 for compact edges, 4 for limits on classes or a derived graph, and 5 for
/// an objective.
const VERSION: u64 = 5;

#[derive(Serialize, Deserialize)]
struct MapFile {
    format: String,
    version: u64,
    export: ExportKind,
    excluded: Option<StoredExclusion>,
    instance: StoredInstance,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    costs: Option<ClashCosts>,
}

/// What a clash on each edge costs in an export, in the order of the edges, and the cost of a weight of 1.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct ClashCosts {
    pub(super) edges: Vec<u64>,
    pub(super) one: f64,
}

#[derive(Serialize, Deserialize)]
struct StoredExclusion {
    up_to_renaming: bool,
    /// For each vertex, its color from 1.
    coloring: Vec<usize>,
}

/// What an export is, as far as reading its answer back depends on it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "to", rename_all = "kebab-case")]
pub(super) enum ExportKind {
    Cnf { recipe: Recipe, variables: usize },
    Cover { cover: CoverKind },
    Col { plain: bool },
    Wcnf { recipe: Recipe, variables: usize, minimize: Objective },
    Lp { encoding: Encoding, pinned: bool, minimize: Objective },
}

/// The solution that an export rules out, with its renamings if that is the `meaning`.
#[derive(Clone, Debug)]
pub(super) struct ExcludedSolution {
    pub(super) coloring: Coloring,
    pub(super) meaning: Meaning,
}

impl ExcludedSolution {
    pub(super) fn exclusion(&self) -> Exclusion<'_> {
        match self.meaning {
            Meaning::Labeled => Exclusion::Itself(&self.coloring),
            Meaning::UpToRenaming => Exclusion::Orbit(&self.coloring),
        }
    }
}

/// The way back from an export to its problem.
#[derive(Clone, Debug)]
pub struct ExportMap {
    pub(super) problem: Problem,
    pub(crate) instance: Instance,
    pub(super) kind: ExportKind,
    pub(super) excluded: Option<ExcludedSolution>,
    pub(super) costs: Option<ClashCosts>,
}

impl ExportMap {
    /// A map that only keeps `problem`, even one that no `.col` file can state.
    #[doc(hidden)]
    pub fn keeping(problem: &Problem) -> Result<Self, InputError> {
        let problem = problem.clone().or_with_colors(problem.graph().max_degree() + 1);
        let kind = ExportKind::Col { plain: false };
        Ok(Self { instance: problem.instance()?, problem, kind, excluded: None, costs: None })
    }

    /// The problem that was exported, with the names of its vertices and colors.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// What the export minimizes, if it has an objective. Its answer is then for
    /// [`decode_minimum`](crate::decode::decode_minimum).
    pub fn objective(&self) -> Option<Objective> {
        match self.kind {
            ExportKind::Wcnf { minimize, .. } | ExportKind::Lp { minimize, .. } => Some(minimize),
            ExportKind::Cnf { .. } | ExportKind::Cover { .. } | ExportKind::Col { .. } => None,
        }
    }

    /// The formula, if the export is a CNF. It holds no clauses, so it is cheap to plan again.
    pub(super) fn formula(&self) -> Option<Result<Formula<'_>, ModelError>> {
        let ExportKind::Cnf { recipe, .. } = self.kind else { return None };
        Some(Formula::new(
            &self.instance,
            recipe,
            self.excluded.as_ref().map(ExcludedSolution::exclusion),
        ))
    }

    /// Writes it as one line of JSON, which every later version will read.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        let excluded = self.excluded.as_ref().map(|excluded| StoredExclusion {
            up_to_renaming: excluded.meaning == Meaning::UpToRenaming,
            coloring: excluded.coloring.colors().iter().map(|color| color.number()).collect(),
        });
        let named = self.problem.to_named(self.instance.color_count());
        named.check_storable().map_err(io::Error::other)?;
        let version = match named.stored_form() {
            _ if self.objective().is_some() => 5,
            StoredForm::EdgesAndLists => 1,
            StoredForm::Constraints => 2,
            StoredForm::CompactEdges => 3,
            StoredForm::LimitsOrDerivation => 4,
        };
        let instance = StoredInstance::new(&named);
        let (format, export) = (FORMAT.into(), self.kind);
        let file =
            MapFile { format, version, export, excluded, instance, costs: self.costs.clone() };
        serde_json::to_writer(&mut out, &file)?;
        writeln!(out)
    }

    /// Reads a map that [`ExportMap::write`] or the command line wrote.
    pub fn read(source: &Source) -> Result<Self, InputError> {
        Self::of_file(StoredFile::read(source)?)
    }

    pub(crate) fn of_file(file: StoredFile<'_>) -> Result<Self, InputError> {
        let source = file.source();
        let file: MapFile = file.parse(FORMAT, VERSION, "a map from `trichrome encode`")?;
        let damaged = |cause: String| source.error(format!("the map is damaged: {cause}"));
        let problem = Problem::from_named(file.instance.unpack().map_err(damaged)?);
        let instance = problem.instance().map_err(|error| damaged(error.to_string()))?;
        let check = |stored: StoredExclusion| {
            let colors = stored.coloring.iter().map(|number| Color::new(number.wrapping_sub(1)));
            let meaning =
                if stored.up_to_renaming { Meaning::UpToRenaming } else { Meaning::Labeled };
            Coloring::check(&instance, colors.collect())
                .map(|coloring| ExcludedSolution { coloring, meaning })
        };
        let excluded = file.excluded.map(check).transpose();
        let excluded =
            excluded.map_err(|error| damaged(format!("in its excluded solution, {error}")))?;
        let fits = |ClashCosts { edges, one }: &ClashCosts| {
            edges.len() == instance.graph().edge_count()
                && *one >= 1.0
                && edges.iter().try_fold(0u64, |sum, &it| sum.checked_add(it)).is_some()
        };
        if !file.costs.iter().all(fits) {
            return Err(damaged("its costs are not those of its edges".into()));
        }
        Ok(Self { problem, instance, kind: file.export, excluded, costs: file.costs })
    }

    /// The answer `unknown` to the question that the export asks.
    pub(crate) fn unknown_answer(&self) -> Answer {
        let question = match &self.excluded {
            Some(excluded) => Question { task: Task::Unique, meaning: excluded.meaning },
            None => Question { task: Task::Solve, meaning: Meaning::Labeled },
        };
        Answer::untrusted(question, "an outside solver".into())
    }
}
