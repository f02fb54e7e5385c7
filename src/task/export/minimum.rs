//! What may be concluded from another solver's answer to an export that has an objective.

use trichrome_encodings::cnf::{Layout, OutputError};
use trichrome_encodings::minimize::{
    LpParser, MaxSatParser, Objective, OptimizerOutput, OptimizerParser, OptimizerVerdict,
};
use trichrome_formats::Source;
use trichrome_model::{Color, Coloring, Graph, Vertex};

use super::map::{ExportKind, ExportMap};
use super::solver_output::DecodeError;
use crate::question::Status;

/// The best coloring that another solver has found.
#[derive(Clone, Debug)]
pub struct DecodedMinimum {
    status: Status,
    /// It has passed the checker on the graph without the `pairs`.
    pub(crate) coloring: Option<Coloring>,
    pairs: Vec<(Vertex, Vertex)>,
    upper: Option<f64>,
}

impl DecodedMinimum {
    /// `Optimal` and `Uncolorable` rest on the solver's word. It is `Bounded` if the solver gave a coloring
    /// and claims no more, and otherwise `Unknown`.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The color of each vertex, in order. The checker has found no fault but the [`DecodedMinimum::pairs`].
    pub fn colors(&self) -> Option<&[Color]> {
        self.coloring.as_ref().map(Coloring::colors)
    }

    /// The last of those colors counted from 1, or the number or the weight of their clashes. It is worked
    /// out from the colors, and not taken from the solver.
    pub fn upper(&self) -> Option<f64> {
        self.upper
    }

    /// The edges whose ends have the same color. There are none unless clashes were minimized.
    pub fn pairs(&self) -> &[(Vertex, Vertex)] {
        &self.pairs
    }
}

/// Reads the output of a MaxSAT solver, or the solution file of an integer program, for the export that
/// `map` belongs to.
///
/// ```
/// use trichrome::decode::decode_minimum;
/// use trichrome::encode::{EncodeOptions, ExportFormat};
/// use trichrome::read::Source;
/// use trichrome::{Problem, Status};
///
/// let edge = Problem::parse("p edge 2 1\ne 1 2")?;
/// let export = trichrome::encode(&edge, &EncodeOptions::new().format(ExportFormat::Wcnf))?;
/// let found = decode_minimum(export.map(), &Source::text("o 2\ns OPTIMUM FOUND\nv 100111\n"))?;
/// assert_eq!((found.status(), found.upper()), (Status::Optimal, Some(2.0)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn decode_minimum(map: &ExportMap, output: &Source) -> Result<DecodedMinimum, DecodeError> {
    let instance = &map.instance;
    let OptimizerOutput { verdict, colors, cost: claimed } = match map.kind {
        ExportKind::Wcnf { recipe, variables, .. } => {
            read(output, &mut MaxSatParser::new(Layout::new(instance, recipe.encoding), variables))?
        }
        ExportKind::Lp { encoding, .. } => read(output, &mut LpParser::new(instance, encoding))?,
        _ => {
            return Err(output
                .error("the export has no objective, so its answer is for `decode`")
                .into());
        }
    };
    let Some(colors) = colors else {
        let status = if verdict == OptimizerVerdict::Infeasible {
            Status::Uncolorable
        } else {
            Status::Unknown
        };
        return Ok(DecodedMinimum { status, coloring: None, pairs: Vec::new(), upper: None });
    };
    let (coloring, pairs, cost) = if map.objective() == Some(Objective::Clashes) {
        let (graph, mut pairs, mut kept, mut cost) = (instance.graph(), Vec::new(), Vec::new(), 0);
        for (at, (u, v)) in graph.edges().enumerate() {
            if colors[u.index()] == colors[v.index()] {
                pairs.push((u, v));
                cost += map.costs.as_ref().map_or(1, |costs| costs.edges[at]);
            } else {
                kept.push((u.index(), v.index()));
            }
        }
        let kept = Graph::new(graph.vertex_count(), kept).expect("it is no larger than the whole");
        (Coloring::check(&instance.with_other_graph(kept), colors)?, pairs, cost as f64)
    } else {
        let last = colors.iter().max().map_or(0, |color| color.number());
        (Coloring::check(instance, colors)?, Vec::new(), last as f64)
    };
    // A solution that is not optimal may pay for more than its colors need.
    let is_optimal = verdict == OptimizerVerdict::Optimal;
    let tolerance = 0.5f64.max(cost * 1e-6);
    if let Some(claimed) =
        claimed.filter(|it| cost > it + tolerance || (is_optimal && cost < it - tolerance))
    {
        return Err(DecodeError::OtherFormula(format!(
            "it claims a cost of {claimed}, but its coloring costs {cost}"
        )));
    }
    let (status, one) = (
        if is_optimal { Status::Optimal } else { Status::Bounded },
        map.costs.as_ref().map_or(1.0, |it| it.one),
    );
    Ok(DecodedMinimum { status, coloring: Some(coloring), pairs, upper: Some(cost / one) })
}

fn read(source: &Source, parser: &mut dyn OptimizerParser) -> Result<OptimizerOutput, DecodeError> {
    let mut lines = source.open()?;
    let parsed = loop {
        let Some(line) = lines.next_text()? else { break parser.finish() };
        if let Err(error) = parser.line(&line) {
            break Err(error);
        }
    };
    parsed.map_err(|error| match error {
        OutputError::OtherFormula(variable, count) => DecodeError::OtherFormula(format!(
            "it has variable {variable}, and this formula has only {count}"
        )),
        other => lines.error(other).into(),
    })
}
