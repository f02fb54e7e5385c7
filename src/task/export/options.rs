//! What to export a problem as.

use trichrome_encodings::minimize::Objective;
use trichrome_formats::{InputError, Problem};
use trichrome_model::{Coloring, EdgeWeights};

use crate::question::{MAX_CUBES, Options};
use crate::task::runner::minimize;

/// The most clauses, options or edges of an export, unless the caller allows more.
pub(crate) const DEFAULT_MAX_SIZE: u64 = 500_000_000;

/// The file format of an export.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExportFormat {
    /// DIMACS CNF, for SAT solvers.
    #[default]
    Cnf,
    /// An exact cover, in the text of Knuth's DLX programs.
    Cover,
    /// A DIMACS graph, with givens and lists as `f` lines. It needs no number of colors.
    Col,
    /// A DIMACS graph in which givens and lists are edges to an added clique.
    PlainCol,
    /// A CNF with [cubes](EncodeOptions::cubes) that cover it, for incremental SAT solvers.
    Icnf,
    /// MaxSAT, in the format of the MaxSAT Evaluations since 2022.
    Wcnf,
    /// An integer program in the LP format. Its [encoding](Options::encoding) is the assignment model, the
    /// partial-ordering model, or their hybrid.
    Lp,
}

impl ExportFormat {
    pub(crate) fn has_objective(self) -> bool {
        matches!(self, Self::Wcnf | Self::Lp)
    }
}

/// Settings for [`encode`](crate::encode()).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct EncodeOptions {
    pub(super) format: ExportFormat,
    pub(super) reduction: Options,
    pub(super) excluded: Option<Coloring>,
    pub(super) max_size: Option<u64>,
    pub(super) objective: Option<Objective>,
    pub(super) weights: Option<EdgeWeights>,
    pub(super) cube_count: Option<usize>,
}

impl EncodeOptions {
    /// A CNF in the assignment encoding, with one model for each coloring.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the file format.
    pub fn format(self, format: ExportFormat) -> Self {
        Self { format, ..self }
    }

    /// Takes the encoding, the at-most-one method, the symmetry breaking, the clique clauses and the
    /// cover from `reduction`, as far as the format has them. No symmetry is broken unless it says so,
    /// or the format has an objective: that pins a clique by default.
    pub fn reduction(self, reduction: Options) -> Self {
        Self { reduction, ..self }
    }

    /// Rules `solution` out of a CNF, so that "unsatisfiable" means that it is unique. Where
    /// [`unique`](crate::unique) would mean up to renaming with the options of
    /// [`EncodeOptions::reduction`], its renamings are ruled out too.
    pub fn exclude(self, solution: Coloring) -> Self {
        Self { excluded: Some(solution), ..self }
    }

    /// Sets the most clauses, options or edges that the export may have: 500 million by default.
    pub fn max_size(self, max_size: u64) -> Self {
        Self { max_size: Some(max_size), ..self }
    }

    /// Sets what MaxSAT or an integer program minimizes. By default that is the colors, and a graph
    /// without a number of them then gets as many as a greedy coloring has.
    pub fn minimize(self, objective: Objective) -> Self {
        Self { objective: Some(objective), ..self }
    }

    /// Sets what each clash costs. By default that is any weight that was read with the problem, or else 1.
    pub fn weights(self, weights: EdgeWeights) -> Self {
        Self { weights: Some(weights), ..self }
    }

    /// Sets about how many cubes an iCNF has: 1,000 by default, and at most a million.
    pub fn cubes(self, count: usize) -> Self {
        Self { cube_count: Some(count.clamp(1, MAX_CUBES)), ..self }
    }

    /// `problem` with a number of colors, if it has none and the format can do without.
    pub(crate) fn with_default_colors(&self, problem: Problem) -> Result<Problem, InputError> {
        if self.format == ExportFormat::Col {
            // With so many colors, every list stays a list.
            let ample = problem.graph().vertex_count().max(problem.last_listed_color() + 1);
            return Ok(problem.or_with_colors(ample));
        } else if problem.has_color_count()
            || !self.format.has_objective()
            || self.objective == Some(Objective::Clashes)
        {
            return Ok(problem);
        }
        let (instance, quick) = (
            problem.clone().or_any_colors().instance()?,
            Options { is_quick: true, ..Options::new() },
        );
        match minimize(&instance, &quick, &quick.budget(), &mut |_| {})
            .ok()
            .and_then(|found| found.upper())
        {
            Some(upper) => Ok(problem.with_colors(upper.max(1))),
            None => Err(problem.error("no greedy coloring bounds the colors here; give `k`")),
        }
    }
}
