//! What a SAT solver printed: competition output (`s` and `v` lines among comments), MiniSat's
//! result file (`SAT` and then the literals), or a bare list of literals.

/// What a solver claims.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    /// It found this model.
    Satisfiable(Model),
    /// It says there is none.
    Unsatisfiable,
    /// It did not finish.
    Unknown,
}

/// The values that a solver gave.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Model {
    /// For each variable, its value. One that was not mentioned is false.
    pub values: Vec<bool>,
    /// How many variables were mentioned. Solvers may leave out those that no clause holds.
    pub mentioned: usize,
}

/// Why an output holds no claim about the formula.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OutputError {
    /// There is nothing but white space.
    #[error("it is empty: the solver wrote nothing")]
    Empty,
    /// There are only comments or other text.
    #[error("it has no verdict and no model: the solver was cut short, or this is not its output")]
    NoVerdict,
    /// It says "satisfiable" and no more.
    #[error(
        "it says satisfiable but has no model: it is truncated, or the model went elsewhere \
         (MiniSat writes it to the file named after the formula)"
    )]
    NoModel,
    /// The model lacks its closing 0.
    #[error("it is truncated: the model stops after {0} of {1} variables, without a closing 0")]
    Truncated(usize, usize),
    /// A model that needs no closing 0 lacks some variables.
    #[error("it is truncated, or answers another export: the model has {0} of {1} variables")]
    Short(usize, usize),
    /// The model has a variable that the formula lacks.
    #[error("it is a model of another formula: it has variable {0}, and this formula has only {1}")]
    OtherFormula(u64, usize),
    /// It contradicts itself or cannot be parsed.
    #[error("{0}")]
    Malformed(&'static str),
}

/// Reads an output line by line.
#[derive(Debug)]
pub struct OutputParser {
    variable_count: usize,
    /// What the status line claims. Its model is left empty.
    verdict: Option<Output>,
    /// The literals on `v` lines, and those on lines of their own. A log may have lines of bare
    /// numbers, so those count only where there is no `s` or `v` line.
    marked: Literals,
    bare: Literals,
    has_markers: bool,
    has_text: bool,
}

#[derive(Debug, Default)]
struct Literals {
    values: Vec<Option<bool>>,
    mentioned: usize,
    closed: bool,
    fault: Option<OutputError>,
}

impl OutputParser {
    /// For a formula with `variable_count` variables.
    pub fn new(variable_count: usize) -> Self {
        let (marked, bare) = Default::default();
        Self { variable_count, verdict: None, marked, bare, has_markers: false, has_text: false }
    }

    /// Takes the next line.
    pub fn line(&mut self, line: &str) -> Result<(), OutputError> {
        // Python prints a model as `[1, -2, 3]`.
        let words = line.split([' ', '\t', '\r', ',', '[', ']']).filter(|word| !word.is_empty());
        let (Some(first), mut rest) = (words.clone().next(), words.clone().skip(1)) else {
            return Ok(());
        };
        self.has_text = true;
        self.has_markers |= matches!(first, "s" | "v");
        let verdict = match first {
            "p" if matches!(rest.next(), Some("cnf")) => {
                return Err(OutputError::Malformed("this is a formula, not a solver's answer"));
            }
            "v" => return self.marked.extend(rest, self.variable_count),
            "s" => rest.next().and_then(verdict_of),
            _ if words.clone().all(|word| word == "-" || word.parse::<i64>().is_ok()) => {
                let fault = self.bare.extend(words, self.variable_count).err();
                self.bare.fault = self.bare.fault.take().or(fault);
                return Ok(());
            }
            _ => verdict_of(first).filter(|_| rest.next().is_none()),
        };
        match verdict {
            Some(new) if *self.verdict.get_or_insert_with(|| new.clone()) != new => {
                Err(OutputError::Malformed("it has two verdicts"))
            }
            _ => Ok(()),
        }
    }

    /// The claim, once all lines are in.
    pub fn finish(self) -> Result<Output, OutputError> {
        let is_bare = !self.has_markers && self.verdict.is_none();
        let literals = if self.has_markers { self.marked } else { self.bare };
        let has_model = literals.closed || literals.mentioned > 0 || literals.fault.is_some();
        match (self.verdict, has_model) {
            (Some(Output::Unsatisfiable), true) if self.has_markers => {
                Err(OutputError::Malformed("it says unsatisfiable, and yet has a model"))
            }
            (Some(Output::Unsatisfiable), _) => Ok(Output::Unsatisfiable),
            (Some(Output::Unknown), _) => Ok(Output::Unknown),
            (Some(Output::Satisfiable(_)), false) => Err(OutputError::NoModel),
            (None, false) if self.has_text => Err(OutputError::NoVerdict),
            (None, false) => Err(OutputError::Empty),
            (_, true) => {
                let Literals { values, mentioned, closed, fault } = literals;
                fault.map_or(Ok(()), Err)?;
                // A bare list needs no closing 0 if it is plainly whole.
                if !(closed || is_bare && mentioned == self.variable_count) {
                    return Err(OutputError::Truncated(mentioned, self.variable_count));
                }
                let values = values.into_iter().map(Option::unwrap_or_default).collect();
                Ok(Output::Satisfiable(Model { values, mentioned }))
            }
        }
    }
}

/// What a `word` on a status line claims.
fn verdict_of(word: &str) -> Option<Output> {
    match word.to_ascii_uppercase().as_str() {
        "SAT" | "SATISFIABLE" => Some(Output::Satisfiable(Model::default())),
        "UNSAT" | "UNSATISFIABLE" => Some(Output::Unsatisfiable),
        "UNKNOWN" | "INDET" | "INDETERMINATE" => Some(Output::Unknown),
        _ => None,
    }
}

impl Literals {
    fn extend<'a>(
        &mut self,
        words: impl Iterator<Item = &'a str>,
        count: usize,
    ) -> Result<(), OutputError> {
        let mut words = words.peekable();
        while let Some(word) = words.next() {
            let literal: i64 = match word.parse() {
                _ if self.closed => {
                    return Err(OutputError::Malformed("it has more than one model"));
                }
                Ok(literal) => literal,
                Err(_) if word == "-" => return Err(OutputError::Truncated(self.mentioned, count)),
                Err(_) => {
                    return Err(OutputError::Malformed("a `v` line holds more than literals"));
                }
            };
            let variable = literal.unsigned_abs();
            if variable == 0 {
                self.closed = true;
                continue;
            } else if variable > count as u64 {
                return Err(OutputError::OtherFormula(variable, count));
            }
            if self.values.len() < variable as usize {
                self.values.resize(variable as usize, None);
            }
            match self.values[variable as usize - 1].replace(literal > 0) {
                None => self.mentioned += 1,
                Some(old) if old == (literal > 0) => {}
                // A cut through the last literal leaves its first digits, which are another's.
                Some(_) if words.peek().is_none() => {
                    return Err(OutputError::Truncated(self.mentioned, count));
                }
                Some(_) => return Err(OutputError::Malformed("a variable is both true and false")),
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str, variable_count: usize) -> Result<Output, OutputError> {
        let mut parser = OutputParser::new(variable_count);
        text.lines().try_for_each(|line| parser.line(line))?;
        parser.finish()
    }

    #[test]
    fn every_style_gives_the_same_model() {
        let model = Model { values: vec![true, false, true], mentioned: 3 };
        for text in [
            "c banner\n12 7\ns SATISFIABLE\nv 1 -2\nc between\nv 3\nv 0\nc done",
            "v 1 -2 3 0\r\ns SATISFIABLE\r\n",
            "SAT\n1 -2 3 0\n",
            "3\n1 -2",
            "[1, -2, 3]",
        ] {
            assert_eq!(parse(text, 3), Ok(Output::Satisfiable(model.clone())), "{text}");
        }
    }

    #[test]
    fn verdicts_without_a_model_are_understood() {
        for text in ["s UNSATISFIABLE", "UNSAT\n", "restarts : 1\nUNSATISFIABLE"] {
            assert_eq!(parse(text, 3), Ok(Output::Unsatisfiable));
        }
        for text in ["s UNKNOWN", "INDET", "s INDETERMINATE", "UNKNOWN"] {
            assert_eq!(parse(text, 3), Ok(Output::Unknown));
        }
    }

    #[test]
    fn each_kind_of_bad_output_is_told_apart() {
        assert_eq!(parse(" \n", 3), Err(OutputError::Empty));
        assert_eq!(parse("c UNSATISFIABLE\nc solving", 3), Err(OutputError::NoVerdict));
        assert_eq!(parse("s SATISFIABLE", 3), Err(OutputError::NoModel));
        assert_eq!(parse("1 2 3 4 0", 3), Err(OutputError::OtherFormula(4, 3)));
        for text in ["s SATISFIABLE\ns UNSATISFIABLE", "s UNSATISFIABLE\nv 1 0", "v 1 -1 0", "v x"]
        {
            assert!(matches!(parse(text, 3), Err(OutputError::Malformed(_))), "{text}");
        }
    }

    #[test]
    fn a_model_cut_anywhere_is_truncated() {
        for lead in ["s SATISFIABLE\nv 1", "SAT\n1"] {
            let whole = format!("{lead} 2 3 4 5 6 7 8 9 -10 -11 -12 0");
            for length in lead.len()..whole.len() {
                let outcome = parse(&whole[..length], 12);
                assert!(
                    matches!(outcome, Err(OutputError::Truncated(..))),
                    "{length}: {outcome:?}"
                );
            }
        }
    }
}
