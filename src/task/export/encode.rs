//! A problem restated for another solver. Unless asked otherwise, it preserves all solutions.

use std::convert::Infallible;
use std::io::{self, Write};

use trichrome_encodings::cnf::{Exclusion, Formula, Symmetry, dimacs};
use trichrome_encodings::cover::{Cover, dlx_text};
use trichrome_encodings::{Preserves, col};
use trichrome_formats::{InputError, Problem};
use trichrome_model::{Coloring, InvalidColoring};

use super::map::{ExcludedSolution, ExportKind, ExportMap};
use super::options::{DEFAULT_MAX_SIZE, EncodeOptions, ExportFormat};
use crate::question::Task;

/// Restates `problem` for another solver. No clause is made until the export is written.
///
/// ```
/// use trichrome::encode::EncodeOptions;
/// use trichrome::{Graph, Lists, Problem};
///
/// let edge = Problem::new(Graph::new(2, [(0, 1)])?, Lists::new()).with_colors(3);
/// let export = trichrome::encode(&edge, &EncodeOptions::new())?;
/// let mut text = Vec::new();
/// export.write(&mut text)?;
/// assert!(String::from_utf8(text)?.contains("p cnf 6 11"));
/// assert_eq!(export.clauses().unwrap()[0], [1, 2, 3]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn encode(problem: &Problem, options: &EncodeOptions) -> Result<Export, EncodeError> {
    let export = Export::plan(problem, options)?;
    let (size, limit) = (export.size, options.max_size.unwrap_or(DEFAULT_MAX_SIZE));
    if size.measures[1].0 > limit.into() {
        return Err(EncodeError::TooLarge { size, limit });
    }
    export.formula().map(|formula| formula.check_size(limit)).transpose().map_err(unsuitable)?;
    Ok(export)
}

/// The size of the export that [`encode`] would make, even if it would be refused as too large.
///
/// ```
/// use trichrome::Problem;
/// use trichrome::encode::{EncodeOptions, measure};
///
/// let edge = Problem::parse("p edge 2 1\ne 1 2")?.with_colors(3);
/// let size = measure(&edge, &EncodeOptions::new().max_size(1))?;
/// assert_eq!(size.measures(), [(6, "variables"), (11, "clauses")]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn measure(problem: &Problem, options: &EncodeOptions) -> Result<ExportSize, EncodeError> {
    Ok(Export::plan(problem, options)?.size)
}

/// Why a problem could not be exported.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EncodeError {
    /// The problem is not an instance yet, as when a graph has no number of colors.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The options do not fit each other or the problem.
    #[error("{0}")]
    Unsuitable(String),
    /// The solution to exclude is not a solution of this problem.
    #[error("the solution to exclude is invalid: {0}")]
    InvalidExclusion(#[from] InvalidColoring),
    /// The export is larger than [`EncodeOptions::max_size`] allows.
    #[error(
        "the export would have {} {} and {} {unit}, but the limit is {limit} {unit}",
        .size.measures[0].0, .size.measures[0].1, .size.measures[1].0, unit = .size.measures[1].1
    )]
    #[non_exhaustive]
    TooLarge {
        /// The size that it would have.
        size: ExportSize,
        /// The most clauses, options or edges that are allowed.
        limit: u64,
    },
}

fn unsuitable(cause: impl ToString) -> EncodeError {
    EncodeError::Unsuitable(cause.to_string())
}

/// How large an export is, and what it preserves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ExportSize {
    measures: [(u128, &'static str); 2],
    preserves: Preserves,
}

impl ExportSize {
    /// Two numbers, each with its unit: `variables` and `clauses`, `items` and `options`, or
    /// `vertices` and `edges`.
    pub fn measures(&self) -> [(u128, &'static str); 2] {
        self.measures
    }

    /// How the export's solutions correspond to the problem's, apart from any exclusion.
    pub fn preserves(&self) -> Preserves {
        self.preserves
    }
}

/// An export that has passed every check, and is ready to be written.
#[derive(Debug)]
pub struct Export {
    map: ExportMap,
    size: ExportSize,
    /// An exact cover is built in advance. A formula and a graph are made as they are written.
    cover: Option<Cover>,
}

impl Export {
    fn plan(problem: &Problem, options: &EncodeOptions) -> Result<Self, EncodeError> {
        let (format, reduction) = (options.format, &options.reduction);
        let problem = format.with_default_colors(problem.clone());
        let instance = problem.instance()?;
        instance.graph().check_listable().map_err(unsuitable)?;
        let excluded = match &options.excluded {
            None => None,
            Some(solution) if format == ExportFormat::Cnf => Some(ExcludedSolution {
                coloring: Coloring::check(&instance, solution.colors().to_vec())?,
                meaning: reduction.question(Task::Unique, &instance).meaning,
            }),
            Some(_) => return Err(unsuitable("only a CNF can exclude a solution")),
        };

        let (graph, mut built_cover) = (instance.graph(), None);
        let (kind, measures, preserves) = match format {
            ExportFormat::Cnf => {
                let recipe = reduction.cnf.recipe(Symmetry::None);
                let exclusion = excluded.as_ref().map(ExcludedSolution::exclusion);
                let formula = Formula::new(&instance, recipe, exclusion).map_err(unsuitable)?;
                let need = exclusion.map_or(Preserves::Existence, Exclusion::need);
                formula.check_preserves(need).map_err(unsuitable)?;
                let size = formula.size();
                let measures = [(size.variables, "variables"), (size.clauses, "clauses")];
                let kind = ExportKind::Cnf { recipe, variables: size.variables as usize };
                (kind, measures, formula.preserves())
            }
            ExportFormat::Cover => {
                let kind = reduction.cover.unwrap_or_default();
                let is_pinned = match reduction.cnf.symmetry.unwrap_or_default() {
                    Symmetry::None => false,
                    Symmetry::Clique => true,
                    other => {
                        return Err(unsuitable(format!("an exact cover cannot state {other}")));
                    }
                };
                let cover = Cover::new(&instance, kind, is_pinned).map_err(unsuitable)?;
                let cover = built_cover.insert(cover);
                let (items, options) = (cover.item_count() as u128, cover.options().len() as u128);
                let measures = [(items, "items"), (options, "options")];
                (ExportKind::Cover { cover: kind }, measures, cover.preserves())
            }
            ExportFormat::Col | ExportFormat::PlainCol if !instance.has_only_edges_and_lists() => {
                return Err(unsuitable(col::NO_CONSTRAINTS));
            }
            ExportFormat::Col => {
                let edges = (graph.edge_count() - graph.loops().len()) as u128;
                let measures = [(graph.vertex_count() as u128, "vertices"), (edges, "edges")];
                (ExportKind::Col { plain: false }, measures, Preserves::Solutions)
            }
            ExportFormat::PlainCol => {
                let vertices = (graph.vertex_count() + instance.color_count()) as u128;
                let measures =
                    [(vertices, "vertices"), (col::plain_edge_count(&instance), "edges")];
                (ExportKind::Col { plain: true }, measures, Preserves::Existence)
            }
        };
        let map = ExportMap { problem, instance, kind, excluded };
        Ok(Self { map, size: ExportSize { measures, preserves }, cover: built_cover })
    }

    /// How large it is, and what it preserves.
    pub fn size(&self) -> ExportSize {
        self.size
    }

    /// What [`decode`](crate::decode()) needs to read an answer back.
    pub fn map(&self) -> &ExportMap {
        &self.map
    }

    /// Writes it in its format. A graph or a cover takes many small writes, so buffer `out`.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        let (out, instance) = (&mut out, &self.map.instance);
        let (vertices, edges) = (instance.graph().vertex_count(), instance.graph().edge_count());
        let title = format!(
            "trichrome {}: {:?} with {vertices} vertices, {edges} edges and k = {}",
            env!("CARGO_PKG_VERSION"),
            self.map.problem.name(),
            instance.color_count(),
        );
        match (self.formula(), &self.cover, self.map.kind) {
            (Some(formula), ..) => dimacs::write(out, &formula, &title),
            (_, Some(cover), ExportKind::Cover { cover: kind }) => {
                dlx_text::write(out, instance, cover, &format!("{title}, as the {kind} cover"))
            }
            (.., ExportKind::Col { plain: true }) => {
                let legend = format!("vertex {vertices} + i stands for color i");
                col::write(out, &col::plain(instance).map_err(io::Error::other)?, &[title, legend])
            }
            _ => col::write(out, instance, &[title]),
        }
    }

    /// The clauses, if it is a CNF, each as its DIMACS literals without the closing 0.
    /// [`decode_model`](crate::decode::decode_model) leads back from a model of them.
    pub fn clauses(&self) -> Option<Vec<Vec<i32>>> {
        let mut clauses = Vec::new();
        let Ok(()) = self.formula()?.write(|clause| {
            clauses.push(clause.iter().map(|literal| literal.dimacs()).collect());
            Ok::<_, Infallible>(())
        });
        Some(clauses)
    }

    /// The formula, if it is a CNF. It holds no clauses, so it is cheap to plan again.
    fn formula(&self) -> Option<Formula<'_>> {
        let ExportKind::Cnf { recipe, .. } = self.map.kind else { return None };
        let exclusion = self.map.excluded.as_ref().map(ExcludedSolution::exclusion);
        Some(Formula::new(&self.map.instance, recipe, exclusion).expect("it was planned before"))
    }
}
