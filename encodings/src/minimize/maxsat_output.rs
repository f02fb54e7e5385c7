//! What a MaxSAT solver printed: an `s` line, `o` lines with ever lower costs, and a model on `v` lines. Since
//! the MaxSAT Evaluation of 2020 that is one word of bits, and before it was a list of literals.

use super::output::{OptimizerOutput, OptimizerParser, OptimizerVerdict};
use crate::cnf::{Layout, OutputError};

/// The parser for a formula with these color variables.
#[derive(Debug)]
pub struct MaxSatParser<'a> {
    layout: Layout<'a>,
    variable_count: usize,
    output: OptimizerOutput,
    has_status: bool,
    /// The last model so far, with how many variables it has mentioned.
    model: Option<(Vec<bool>, usize)>,
}

impl<'a> MaxSatParser<'a> {
    /// The formula has `variable_count` variables in all.
    pub fn new(layout: Layout<'a>, variable_count: usize) -> Self {
        Self {
            layout,
            variable_count,
            output: OptimizerOutput::default(),
            has_status: false,
            model: None,
        }
    }

    fn values(&mut self, text: &str) -> Result<(), OutputError> {
        let count = self.variable_count;
        // A lone 0 or a lone literal such as 10 may also end a list that began on an earlier line.
        let is_continued =
            self.model.as_ref().is_some_and(|model| model.1 < count || text.len() < count);
        if !is_continued && text.bytes().all(|byte| b"01".contains(&byte)) {
            self.model = Some((text.bytes().map(|bit| bit == b'1').collect(), text.len()));
            return if text.len() > count {
                Err(OutputError::OtherFormula(text.len() as u64, count))
            } else {
                Ok(())
            };
        }
        for word in text.split_whitespace() {
            let literal: i64 = word.parse().map_err(|_| {
                OutputError::Malformed("a `v` line holds neither bits nor literals")
            })?;
            let Some(index) = (literal.unsigned_abs() as usize).checked_sub(1) else { continue };
            if index >= count {
                return Err(OutputError::OtherFormula(literal.unsigned_abs(), count));
            }
            // An anytime solver prints one model after another.
            self.model.take_if(|model| model.1 == count);
            let (values, mentioned) = self.model.get_or_insert_default();
            values.resize(values.len().max(index + 1), false);
            (values[index], *mentioned) = (literal > 0, *mentioned + 1);
        }
        Ok(())
    }
}

impl OptimizerParser for MaxSatParser<'_> {
    fn line(&mut self, line: &str) -> Result<(), OutputError> {
        let (mark, rest) = line.trim().split_once([' ', '\t']).unwrap_or_default();
        match (mark, rest.trim()) {
            ("h", _) => {
                return Err(OutputError::Malformed("this is a formula, not a solver's answer"));
            }
            ("v", text) => self.values(text)?,
            ("o", cost) => {
                self.output.cost = cost.split_whitespace().next().and_then(|it| it.parse().ok())
            }
            ("s", "OPTIMUM FOUND") => self.output.verdict = OptimizerVerdict::Optimal,
            ("s", "UNSATISFIABLE") => self.output.verdict = OptimizerVerdict::Infeasible,
            _ => {}
        }
        self.has_status |= matches!(mark, "s" | "o");
        Ok(())
    }

    fn finish(&mut self) -> Result<OptimizerOutput, OutputError> {
        let output = std::mem::take(&mut self.output);
        match (self.model.take(), output.verdict) {
            (Some(_), OptimizerVerdict::Infeasible) => {
                Err(OutputError::Malformed("it says unsatisfiable, and yet has a model"))
            }
            (Some((_, mentioned)), _) if mentioned < self.variable_count => {
                Err(OutputError::Short(mentioned, self.variable_count))
            }
            (Some((values, _)), _) => {
                Ok(OptimizerOutput { colors: Some(self.layout.decode(&values)), ..output })
            }
            (None, OptimizerVerdict::Optimal) => Err(OutputError::Malformed(
                "it says optimum but has no model: it is truncated, or the solver must be asked for one, as by `rc2.py -vv`",
            )),
            (None, _) if self.has_status => Ok(output),
            (None, _) => Err(OutputError::NoVerdict),
        }
    }
}
