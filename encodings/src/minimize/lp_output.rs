//! The solution files of HiGHS, CBC, SCIP, GLPK, Gurobi and CPLEX.
//!
//! All name a variable and then give its value, and some leave out those that are 0. They differ in the
//! words for their status, which are listed here in lower case with single spaces.

use itertools::Itertools;
use trichrome_model::{Color, Instance};

use super::output::{OptimizerOutput, OptimizerParser, OptimizerVerdict};
use crate::cnf::{Encoding, OutputError};

/// How a line starts that says the solution is optimal, or that there is none.
const OPTIMAL: [&str; 4] = [
    "optimal",
    "solution status: optimal",
    "status: integer optimal",
    "solutionstatusstring integer optimal",
];
const INFEASIBLE: [&str; 4] =
    ["infeasible", "integer infeasible", "solution status: infeasible", "status: integer empty"];

/// How a line starts that gives another status.
const OPEN: [&str; 4] = ["model status", "stopped on", "solution status:", "status:"];

/// What a line has if the values after it are no solution.
const NO_SOLUTION: [&str; 3] =
    ["no integer solution", "integer undefined", "# dual solution values"];

/// What stands before the value of the objective.
const COST: [&str; 4] = ["objective value", "objectivevalue", "objective:", "objective"];

/// How far from 0 or 1 a binary variable may be. The solvers' own tolerances are at most a tenth of this.
const TOLERANCE: f64 = 1e-4;

/// The parser for the program of one instance.
#[derive(Debug)]
pub struct LpParser<'a> {
    instance: &'a Instance,
    encoding: Encoding,
    output: OptimizerOutput,
    has_status: bool,
    /// After its heading for the values, HiGHS says "infeasible" of those and not of the problem.
    has_values_heading: bool,
    ignores_values: bool,
    /// The vertex and the color of a variable whose value is yet to come. GLPK puts it on the next line.
    pending: Option<(usize, usize)>,
}

impl<'a> LpParser<'a> {
    /// The program has this `encoding`.
    pub fn new(instance: &'a Instance, encoding: Encoding) -> Self {
        Self {
            instance,
            encoding,
            output: OptimizerOutput::default(),
            has_status: false,
            has_values_heading: false,
            ignores_values: false,
            pending: None,
        }
    }

    /// The numbers in `name`, if it is that of a variable which spells a color.
    fn variable(&self, name: &str) -> Option<(usize, usize)> {
        let (vertex, color) = name
            .strip_prefix(if self.encoding == Encoding::Order { 'y' } else { 'x' })?
            .split_once('_')?;
        vertex.parse().ok().zip(color.parse().ok())
    }

    /// The colors so far. A vertex for which no variable is 1 has the first in the partial ordering, and else none.
    fn colors(&mut self) -> &mut Vec<Color> {
        let unset = if self.encoding == Encoding::Order { 0 } else { self.instance.color_count() };
        self.output
            .colors
            .get_or_insert_with(|| vec![Color::new(unset); self.instance.graph().vertex_count()])
    }

    fn set(&mut self, (vertex, color): (usize, usize), value: f64) -> Result<(), OutputError> {
        let (is_order, color_count) =
            (self.encoding == Encoding::Order, self.instance.color_count());
        let own = self
            .colors()
            .get_mut(vertex.wrapping_sub(1))
            .filter(|_| (1..=color_count).contains(&color));
        let own = own.ok_or(OutputError::Malformed(
            "it answers another export: it has a vertex or a color that this one lacks",
        ))?;
        if (value - 1.0).abs() <= TOLERANCE {
            *own = if is_order { Color::new(color).max(*own) } else { Color::new(color - 1) };
        } else if value.is_nan() || value.abs() > TOLERANCE {
            return Err(OutputError::Malformed(
                "a binary variable is neither 0 nor 1 here; it may solve only the relaxation",
            ));
        }
        Ok(())
    }
}

impl OptimizerParser for LpParser<'_> {
    fn line(&mut self, line: &str) -> Result<(), OutputError> {
        let words = line.split([' ', '\t', '=', '"', '*', ',']).filter(|word| !word.is_empty());
        if let Some(name) = words.clone().find_map(|word| self.variable(word)) {
            self.pending = Some(name);
        }
        if let Some(variable) = self.pending {
            // CPLEX has the index between the name and the value.
            let start = words
                .clone()
                .positions(|word| word == "value" || self.variable(word).is_some())
                .last();
            let Some(word) = words.clone().nth(start.map_or(0, |at| at + 1)) else { return Ok(()) };
            let value = word.parse().map_err(|_| {
                OutputError::Malformed(
                    "a variable has no value after its name; HiGHS must write its default style, and GLPK must solve more than the relaxation",
                )
            })?;
            self.pending = None;
            return if self.ignores_values { Ok(()) } else { self.set(variable, value) };
        }
        let said = words.map(str::to_ascii_lowercase).join(" ");
        let starts_with = |starts: &[&str]| starts.iter().any(|start| said.starts_with(start));
        if said == "subject to" {
            return Err(OutputError::Malformed("this is a program, not a solver's answer"));
        } else if said.starts_with("s mip ") {
            return Err(OutputError::Malformed(
                "this file of GLPK has no names of variables; write one with `glpsol -o`",
            ));
        } else if starts_with(&OPTIMAL) {
            self.output.verdict = OptimizerVerdict::Optimal;
        } else if said == "# primal solution values" {
            self.has_values_heading = true;
        } else if starts_with(&INFEASIBLE) && self.has_values_heading {
            self.ignores_values = true;
        } else if starts_with(&INFEASIBLE) {
            (self.output.verdict, self.ignores_values) = (OptimizerVerdict::Infeasible, true);
        }
        self.has_status |= starts_with(&OPEN) || self.output.verdict != OptimizerVerdict::Open;
        self.ignores_values |= NO_SOLUTION.iter().any(|words| said.contains(words));
        let after = COST.iter().find_map(|words| said.split_once(words)).map(|(_, after)| after);
        self.output.cost = self
            .output
            .cost
            .or(after.and_then(|it| it.split([' ', ':']).find_map(|word| word.parse().ok())));
        Ok(())
    }

    fn finish(&mut self) -> Result<OptimizerOutput, OutputError> {
        // Where zeros are left out, a solution may name no variable at all.
        if self.output.verdict == OptimizerVerdict::Optimal {
            self.colors();
        }
        match self.has_status || self.output.colors.is_some() {
            true => Ok(std::mem::take(&mut self.output)),
            false => Err(OutputError::Malformed(
                "it has no status and no values; give the solver's solution file, not its log",
            )),
        }
    }
}
