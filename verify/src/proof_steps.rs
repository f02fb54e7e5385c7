//! The steps of an LRAT proof as they are written.
//!
//! In text they are `ID LITERALS 0 HINTS 0` and `ID d IDS 0`. In binary they are `a ID LITERALS 0 HINTS 0`
//! and `d IDS 0`.

use crate::numbers::{NumberReader, Word};

const CUT_SHORT: &str = "the step is cut short";

pub(crate) enum ProofStep {
    /// A clause is added under this number.
    Addition(i64),
    Deletion,
}

pub(crate) struct ProofReader<'a> {
    numbers: NumberReader<'a>,
    is_binary: bool,
    /// The clause that the last step adds.
    pub(crate) literals: Vec<i64>,
    /// The hints of the last step, or the clauses that it deletes.
    pub(crate) clauses: Vec<i64>,
}

impl<'a> ProofReader<'a> {
    pub(crate) fn new(mut numbers: NumberReader<'a>) -> Result<Self, String> {
        let is_binary = matches!(numbers.ahead()?, [b'a' | b'd', ..]);
        Ok(Self { numbers, is_binary, literals: Vec::new(), clauses: Vec::new() })
    }

    pub(crate) fn error(&self, cause: impl std::fmt::Display) -> String {
        self.numbers.error(cause)
    }

    /// The length of the proof up to the end of the last step, with its line break.
    pub(crate) fn end_of_step(&mut self) -> Result<u64, String> {
        let has_break = !self.is_binary && self.numbers.ahead()?.starts_with(b"\n");
        Ok(self.numbers.position() + u64::from(has_break))
    }

    pub(crate) fn next(&mut self) -> Result<Option<ProofStep>, String> {
        let Self { numbers, is_binary, literals, clauses } = self;
        let cut_short = |numbers: &NumberReader<'_>| numbers.error(CUT_SHORT);
        literals.clear();
        clauses.clear();
        let step = if *is_binary {
            match numbers.byte()? {
                None => return Ok(None),
                Some(b'd') => ProofStep::Deletion,
                Some(b'a') => {
                    ProofStep::Addition(numbers.binary_number()?.ok_or_else(|| cut_short(numbers))?)
                }
                Some(_) => return Err(numbers.error("no step starts here")),
            }
        } else {
            let Some(id) = numbers.number()? else { return Ok(None) };
            match numbers.word()? {
                Word::Keyword(b'd') => ProofStep::Deletion,
                Word::Number(first) => {
                    literals.push(first);
                    ProofStep::Addition(id)
                }
                Word::Keyword(_) => return Err(numbers.error("a word here is not a number")),
                Word::End => return Err(cut_short(numbers)),
            }
        };
        let has_literals = matches!(step, ProofStep::Addition(_));
        for list in [literals, clauses].into_iter().skip(usize::from(!has_literals)) {
            while list.pop_if(|last| *last == 0).is_none() {
                let number =
                    if *is_binary { numbers.binary_number()? } else { numbers.number()? };
                list.push(number.ok_or_else(|| cut_short(numbers))?);
            }
        }
        Ok(Some(step))
    }
}

/// Whether the `start` of a proof has clauses with no hints after them.
pub(crate) fn is_drat(start: &[u8]) -> bool {
    if start.contains(&0) {
        let steps = || start.split_inclusive(|&byte| byte == 0);
        return steps().all(|step| matches!(step, [b'a' | b'd', ..]))
            && steps().filter(|step| step[0] == b'a').count() > 1;
    }
    let lines = start.split_inclusive(|&byte| byte == b'\n').filter(|line| line.ends_with(b"\n"));
    let lines = lines.filter(|line| !matches!(line.trim_ascii(), [] | [b'c', ..]));
    let mut steps = lines.map(|line| line.trim_ascii().split(|&byte| byte == b' ')).peekable();
    steps.peek().is_some()
        && steps.all(|words| {
            words.clone().filter(|word| *word == b"0").count() == 1
                && words.skip(1).all(|word| word != b"d")
        })
}
