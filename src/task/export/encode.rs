//! A problem restated for another solver. Unless asked otherwise, it preserves all solutions.

use std::convert::Infallible;
use std::io::{self, Write};

use trichrome_encodings::cnf::{Exclusion, Formula, Size, Symmetry, dimacs};
use trichrome_encodings::cover::{Cover, dlx_text};
use trichrome_encodings::minimize::lp::IntegerProgram;
use trichrome_encodings::minimize::wcnf::WeightedFormula;
use trichrome_encodings::minimize::{Minimization, Objective};
use trichrome_encodings::{Preserves, col};
use trichrome_formats::{InputError, Problem};
use trichrome_model::{Color, Coloring, EdgeWeights, InvalidColoring, Vertex};

use super::map::{ClashCosts, ExcludedSolution, ExportKind, ExportMap};
use super::options::{DEFAULT_MAX_SIZE, EncodeOptions, ExportFormat};
use crate::cubes::split;
use crate::question::Task;

const USUAL_CUBES: usize = 1000;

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
    let mut export = Export::plan(problem, options)?;
    let (size, limit) = (export.size, options.max_size.unwrap_or(DEFAULT_MAX_SIZE));
    if size.measures[1].0 > limit.into() {
        return Err(EncodeError::TooLarge { size, limit });
    }
    if let Some(formula) = export.formula().or_else(|| Some(export.weighted_formula()?.hard)) {
        formula.check_size(limit).map_err(unsuitable)?;
    }
    if options.format == ExportFormat::Icnf {
        let cubes =
            split::for_existence(&export.map.instance, options.cube_count.unwrap_or(USUAL_CUBES));
        export.cubes = Some(cubes.map_err(unsuitable)?.into_iter().map(|cube| cube.0).collect());
    }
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
    /// Two numbers, each with its unit: `variables` and `clauses`, `items` and `options`,
    /// `vertices` and `edges`, or `variables` and `rows`.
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
    cubes: Option<Vec<Vec<(Vertex, Color)>>>,
    goal: Option<Minimization>,
}

impl Export {
    fn plan(problem: &Problem, options: &EncodeOptions) -> Result<Self, EncodeError> {
        let (format, reduction) = (options.format, &options.reduction);
        if options.objective.is_some() && !format.has_objective() {
            return Err(unsuitable("only wcnf and lp have something to `minimize`"));
        } else if options.cube_count.is_some() && format != ExportFormat::Icnf {
            return Err(unsuitable("only icnf has cubes"));
        }
        let problem = options.with_default_colors(problem.clone())?;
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
        let minimize = options.objective.unwrap_or_default();
        let weights = options
            .weights
            .as_ref()
            .or(problem.edge_weights())
            .filter(|_| minimize == Objective::Clashes);
        let costs =
            weights.map(|it| ClashCosts { edges: it.units().to_vec(), one: it.units_in_one() });
        let recipe = reduction.cnf.recipe(if format.has_objective() {
            Symmetry::Clique
        } else {
            Symmetry::None
        });
        let pinned = recipe.symmetry == Symmetry::Clique;
        let goal = format.has_objective().then(|| {
            Minimization::new(&instance, minimize, weights.map(EdgeWeights::units), pinned)
        });
        let goal = goal.transpose().map_err(unsuitable)?;
        let (kind, measures, preserves) = match format {
            ExportFormat::Wcnf => {
                let formula =
                    WeightedFormula::new(goal.as_ref().expect("it has an objective"), recipe);
                let Size { variables, clauses } = formula.map_err(unsuitable)?.size();
                let kind = ExportKind::Wcnf { recipe, variables: variables as usize, minimize };
                (kind, [(variables, "variables"), (clauses, "clauses")], Preserves::Existence)
            }
            ExportFormat::Lp if recipe.symmetry == Symmetry::Precedence => {
                return Err(unsuitable("an integer program cannot state precedence"));
            }
            ExportFormat::Lp => {
                let program = IntegerProgram::new(
                    goal.as_ref().expect("it has an objective"),
                    recipe.encoding,
                    pinned,
                );
                let [variables, rows] = program.map_err(unsuitable)?.size();
                let kind = ExportKind::Lp { encoding: recipe.encoding, pinned, minimize };
                (kind, [(variables, "variables"), (rows, "rows")], Preserves::Existence)
            }
            ExportFormat::Icnf if recipe.symmetry != Symmetry::None => {
                return Err(unsuitable(
                    "the cubes of an icnf break the symmetry, so it takes no other `symmetry`",
                ));
            }
            ExportFormat::Cnf | ExportFormat::Icnf => {
                let exclusion = excluded.as_ref().map(ExcludedSolution::exclusion);
                let formula = Formula::new(&instance, recipe, exclusion).map_err(unsuitable)?;
                let need = exclusion.map_or(Preserves::Existence, Exclusion::need);
                formula.check_preserves(need).map_err(unsuitable)?;
                let size = formula.size();
                let measures = [(size.variables, "variables"), (size.clauses, "clauses")];
                let kind = ExportKind::Cnf { recipe, variables: size.variables as usize };
                (
                    kind,
                    measures,
                    if format == ExportFormat::Icnf {
                        Preserves::Existence
                    } else {
                        formula.preserves()
                    },
                )
            }
            ExportFormat::Cover => {
                let kind = reduction.cover.unwrap_or_default();
                if recipe.symmetry == Symmetry::Precedence {
                    return Err(unsuitable("an exact cover cannot state precedence"));
                }
                let cover = Cover::new(&instance, kind, pinned).map_err(unsuitable)?;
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
        let map = ExportMap { problem, instance, kind, excluded, costs };
        Ok(Self {
            map,
            size: ExportSize { measures, preserves },
            cover: built_cover,
            cubes: None,
            goal,
        })
    }

    /// How large it is, and what it preserves.
    pub fn size(&self) -> ExportSize {
        self.size
    }

    /// Says why the usual programs for its format could not read it, if that is so.
    pub fn warning(&self) -> Option<String> {
        dlx_text::beyond_knuths_limits(&self.map.instance, self.cover.as_ref()?)
    }

    /// What [`decode`](crate::decode()) needs to read an answer back.
    pub fn map(&self) -> &ExportMap {
        &self.map
    }

    /// Writes it in its format. Most formats take many small writes, so buffer `out`.
    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        let (out, instance) = (&mut out, &self.map.instance);
        let (vertices, edges) = (instance.graph().vertex_count(), instance.graph().edge_count());
        let title = format!(
            "trichrome {}: {:?} with {vertices} vertices, {edges} edges and k = {}",
            env!("CARGO_PKG_VERSION"),
            self.map.problem.name(),
            instance.color_count(),
        );
        let unit = self.map.costs.iter().filter(|costs| costs.one > 1.0);
        let comments = unit.map(|costs| format!("a weight of 1 costs {} here", costs.one));
        let comments: Vec<_> = [title.clone()].into_iter().chain(comments).collect();
        match (self.formula(), &self.cover, self.map.kind) {
            (Some(formula), ..) => match &self.cubes {
                Some(cubes) => dimacs::write_with_cubes(out, &formula, cubes, &title),
                None => dimacs::write(out, &formula, &title),
            },
            (.., ExportKind::Wcnf { .. }) => {
                self.weighted_formula().expect("it is MaxSAT").write(out, &comments)
            }
            (.., ExportKind::Lp { encoding, pinned, .. }) => {
                let program = IntegerProgram::new(
                    self.goal.as_ref().expect("it has an objective"),
                    encoding,
                    pinned,
                );
                program.expect("it was planned before").write(out, &comments)
            }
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

    fn formula(&self) -> Option<Formula<'_>> {
        Some(self.map.formula()?.expect("it was planned before"))
    }

    fn weighted_formula(&self) -> Option<WeightedFormula<'_>> {
        let ExportKind::Wcnf { recipe, .. } = self.map.kind else { return None };
        Some(WeightedFormula::new(self.goal.as_ref()?, recipe).expect("it was planned before"))
    }
}
