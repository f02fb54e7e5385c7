//! What a solver for MaxSAT or for integer programs claims.

use trichrome_model::Color;

use crate::cnf::OutputError;

/// What it says of the problem as a whole.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OptimizerVerdict {
    /// No solution is better than the one that it gives.
    Optimal,
    /// There is no solution.
    Infeasible,
    /// It did not finish, or does not say.
    #[default]
    Open,
}

/// Its whole claim.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct OptimizerOutput {
    /// What it says of the problem.
    pub verdict: OptimizerVerdict,
    /// The colors of its best solution, unchecked.
    pub colors: Option<Vec<Color>>,
    /// What it says that solution costs.
    pub cost: Option<f64>,
}

/// Reads an output line by line.
pub trait OptimizerParser {
    /// Takes the next line.
    fn line(&mut self, line: &str) -> Result<(), OutputError>;

    /// The claim, once all lines are in.
    fn finish(&mut self) -> Result<OptimizerOutput, OutputError>;
}
