//! Replays an LRAT proof (Cruz-Filipe, Heule, Hunt, Kaufmann and Schneider-Kamp, CADE 2017).
//!
//! A step adds a clause. With its literals assumed false, each hinted clause must have at most one literal
//! that is not false, which becomes true, until one has none. If the hints run out before that, the step
//! is a RAT step: for each clause with the negation of its first literal, a negative hint names that
//! clause, and the hints after it lead to a conflict once its other literals are assumed false too.
//! Other steps forget clauses, so memory follows what the prover held.

use std::io::Read;

use foldhash::HashMap;

use crate::numbers::NumberReader;
use crate::proof_steps::{ProofReader, ProofStep, is_drat};
use crate::stop::StopSignal;

/// A proof may bring in variables of its own, up to so many.
const MAX_NEW_VARIABLES: usize = 100_000_000;

/// The clauses of a formula, numbered from 1.
#[derive(Clone, Debug)]
pub struct StoredFormula {
    variable_count: usize,
    literals: Vec<i32>,
    /// Clause number n ends at `ends[n]`.
    ends: Vec<usize>,
    has_empty_clause: bool,
}

/// Why a proof does not refute a formula.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProofFault {
    /// It has no hints.
    #[error("{0}: {advice}", advice = Self::DRAT_ADVICE)]
    Drat(String),
    /// A step is malformed or does not follow, or the last is missing.
    #[error("{0}")]
    Invalid(String),
    /// The caller stopped the check.
    #[error("{0}")]
    Stopped(String),
}

impl ProofFault {
    /// What to say of a proof that has no hints.
    pub const DRAT_ADVICE: &str = "this is a DRAT proof, which lacks the hints of LRAT; convert it with `drat-trim \
        FORMULA PROOF -L OUTPUT`, or have the solver write LRAT, as `cadical --lrat` does";
}

impl StoredFormula {
    /// A formula with no clauses yet.
    pub fn new(variable_count: usize) -> Self {
        Self { variable_count, literals: Vec::new(), ends: vec![0], has_empty_clause: false }
    }

    /// Adds a clause, whose variables must be among the formula's.
    pub fn push(&mut self, clause: impl IntoIterator<Item = i32>) {
        let start = self.literals.len();
        self.literals.extend(clause);
        self.has_empty_clause |= self.literals.len() == start;
        self.ends.push(self.literals.len());
    }

    /// The number of its clauses.
    pub fn clause_count(&self) -> usize {
        self.ends.len() - 1
    }

    /// Checks that `proof`, which messages call `name`, refutes it. Returns the length of the proof up to
    /// its empty clause. A long check calls `should_stop` now and then.
    pub fn check_refutation(
        &self,
        name: &str,
        proof: impl Read,
        should_stop: &dyn Fn() -> bool,
    ) -> Result<u64, ProofFault> {
        let stop = &StopSignal::new(should_stop);
        self.replay(name, NumberReader::new(name, Box::new(proof), stop), stop)
    }

    pub(crate) fn replay(
        &self,
        name: &str,
        mut proof: NumberReader<'_>,
        stop: &StopSignal<'_>,
    ) -> Result<u64, ProofFault> {
        let lacks_hints = is_drat(proof.ahead().map_err(ProofFault::Invalid)?);
        replay(self, &mut ProofReader::new(proof).map_err(ProofFault::Invalid)?).map_err(|cause| {
            match () {
                () if stop.has_fired() => ProofFault::Stopped(cause),
                () if lacks_hints => ProofFault::Drat(name.into()),
                () => ProofFault::Invalid(cause),
            }
        })
    }

    #[inline]
    fn get(&self, id: i64) -> Option<&[i32]> {
        let id = usize::try_from(id).ok()?;
        Some(&self.literals[*self.ends.get(id.checked_sub(1)?)?..*self.ends.get(id)?])
    }
}

/// The clauses that a step may name as hints.
struct ClauseDatabase<'a> {
    formula: &'a StoredFormula,
    /// A deleted clause of the formula still holds, and may be used, until the first RAT step.
    is_deleted: Vec<bool>,
    learned: HashMap<i64, Box<[i32]>>,
    /// From the first RAT step on, the clauses that have each literal, and some that once had.
    occurrences: Option<HashMap<i32, Vec<i64>>>,
}

impl ClauseDatabase<'_> {
    #[inline]
    fn get(&self, id: i64) -> Option<&[i32]> {
        match self.formula.get(id) {
            Some(_) if self.occurrences.is_some() && self.is_deleted[id as usize] => None,
            Some(clause) => Some(clause),
            None => self.learned.get(&id).map(|clause| &**clause),
        }
    }

    fn insert(&mut self, id: i64, clause: Box<[i32]>) {
        if let Some(occurrences) = &mut self.occurrences {
            clause.iter().for_each(|&literal| occurrences.entry(literal).or_default().push(id));
        }
        self.learned.insert(id, clause);
    }

    fn delete(&mut self, id: i64) {
        match self.formula.get(id) {
            Some(_) => self.is_deleted[id as usize] = true,
            None => drop(self.learned.remove(&id)),
        }
    }

    /// The clauses that have `literal`.
    fn with(&mut self, literal: i32) -> Vec<i64> {
        if self.occurrences.is_none() {
            let mut all = HashMap::<_, Vec<_>>::default();
            for id in (1..=self.formula.clause_count() as i64).chain(self.learned.keys().copied()) {
                self.get(id)
                    .into_iter()
                    .flatten()
                    .for_each(|&it| all.entry(it).or_default().push(id));
            }
            self.occurrences = Some(all);
        }
        let mut ids =
            self.occurrences.as_mut().and_then(|all| all.remove(&literal)).unwrap_or_default();
        ids.retain(|&id| self.get(id).is_some_and(|clause| clause.contains(&literal)));
        self.occurrences.iter_mut().for_each(|all| drop(all.insert(literal, ids.clone())));
        ids
    }
}

/// For each variable: 1 if it is true, -1 if false, and 0 if neither.
struct Assignment {
    values: Vec<i8>,
    assigned: Vec<usize>,
}

impl Assignment {
    #[inline]
    fn value(&self, literal: i32) -> i8 {
        self.values[literal.unsigned_abs() as usize] * literal.signum() as i8
    }

    #[inline]
    fn make_true(&mut self, literal: i32) {
        if self.value(literal) == 0 {
            self.values[literal.unsigned_abs() as usize] = literal.signum() as i8;
            self.assigned.push(literal.unsigned_abs() as usize);
        }
    }

    /// Keeps only the first `count` values.
    fn truncate(&mut self, count: usize) {
        self.assigned.drain(count..).for_each(|variable| self.values[variable] = 0);
    }

    /// Makes `literals` false, and propagates along `hints`. Says whether that ends in a conflict.
    #[inline]
    fn refutes(
        &mut self,
        literals: impl Iterator<Item = i32>,
        hints: &[i64],
        clauses: &ClauseDatabase<'_>,
    ) -> Result<bool, String> {
        for literal in literals {
            if self.value(literal) > 0 {
                return Ok(true);
            }
            self.make_true(-literal);
        }
        for &hint in hints {
            let hinted = clauses.get(hint).ok_or_else(|| format!("hint {hint} names no clause"))?;
            let mut open = hinted.iter().copied().filter(|&literal| self.value(literal) >= 0);
            let Some(unit) = open.next() else { return Ok(true) };
            if open.any(|other| other != unit) {
                return Err(format!("hint {hint} is neither a unit nor a conflict"));
            }
            self.make_true(unit);
        }
        Ok(false)
    }

    /// Succeeds if adding `clause` leaves the `clauses` satisfiable, should they be.
    fn derives(
        &mut self,
        clause: &[i32],
        hints: &[i64],
        clauses: &mut ClauseDatabase<'_>,
    ) -> Result<(), String> {
        self.truncate(0);
        let (units, cases) =
            hints.split_at(hints.iter().position(|&hint| hint < 0).unwrap_or(hints.len()));
        if self.refutes(clause.iter().copied(), units, clauses)? {
            return Ok(());
        }
        let unmet = || "its hints end without a conflict".to_owned();
        let (pivot, assumed) = (*clause.first().ok_or_else(unmet)?, self.assigned.len());
        let cases: HashMap<_, _> =
            cases.chunk_by(|_, &next| next > 0).map(|it| (-it[0], &it[1..])).collect();
        for id in clauses.with(-pivot) {
            let others = clauses.get(id).into_iter().flatten().copied().filter(|&it| it != -pivot);
            if !self.refutes(others, cases.get(&id).unwrap_or(&&[][..]), clauses)? {
                let unresolved = || format!("its resolvent with clause {id} does not follow");
                return Err(if cases.is_empty() { unmet() } else { unresolved() });
            }
            self.truncate(assumed);
        }
        Ok(())
    }
}

/// Succeeds at the empty clause, with the length of the proof up to there.
fn replay(formula: &StoredFormula, proof: &mut ProofReader<'_>) -> Result<u64, String> {
    let mut assignment =
        Assignment { values: vec![0; formula.variable_count + 1], assigned: Vec::new() };
    let is_deleted = vec![false; formula.ends.len()];
    let mut clauses =
        ClauseDatabase { formula, is_deleted, learned: HashMap::default(), occurrences: None };
    while let Some(step) = proof.next()? {
        let ProofStep::Addition(id) = step else {
            proof.clauses.iter().for_each(|&id| clauses.delete(id));
            continue;
        };
        let last = proof.literals.iter().map(|literal| literal.unsigned_abs()).max().unwrap_or(0);
        if last > (formula.variable_count + MAX_NEW_VARIABLES).min(i32::MAX as usize) as u64 {
            return Err(proof.error("the step has a variable far beyond those of the formula"));
        } else if id <= formula.clause_count() as i64 || clauses.learned.contains_key(&id) {
            return Err(proof.error(format!("the number {id} is not free for a new clause")));
        } else if last as usize >= assignment.values.len() {
            assignment.values.resize(last as usize + 1, 0);
        }
        let clause: Box<[i32]> = proof.literals.iter().map(|&literal| literal as i32).collect();
        assignment
            .derives(&clause, &proof.clauses, &mut clauses)
            .map_err(|cause| proof.error(format!("step {id} does not follow: {cause}")))?;
        if clause.is_empty() {
            return proof.end_of_step();
        }
        clauses.insert(id, clause);
    }
    match formula.has_empty_clause {
        true => proof.end_of_step(),
        false => Err(proof.error("the proof ends without the empty clause; it is truncated")),
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    fn check(clauses: &[&[i32]], proof: &[u8]) -> Result<u64, ProofFault> {
        let mut formula = StoredFormula::new(4);
        clauses.iter().for_each(|clause| formula.push(clause.iter().copied()));
        formula.check_refutation("proof", proof, &|| false)
    }

    const ALL_FOUR: [&[i32]; 4] = [&[1, 2], &[-1, 2], &[1, -2], &[-1, -2]];

    #[test]
    fn text_and_binary_are_read_and_no_part_of_either_will_do() {
        let binary = b"a\x0a\x04\0\x02\x04\0d\x02\0a\x0c\0\x0a\x06\x08\0";
        for proof in [&b"c by hand\n5 2 0 1 2 0\n5 d 1 0\n6 0 5 3 4 0"[..], binary] {
            assert_eq!(check(&ALL_FOUR, proof), Ok(proof.len() as u64));
            (0..proof.len())
                .for_each(|length| assert!(check(&ALL_FOUR, &proof[..length]).is_err()));
        }
    }

    #[test]
    fn a_proof_without_hints_is_named() {
        for proof in [&b"2 0\nd 1 2 0\n0\n"[..], b"a\x04\0d\x02\x04\0a\0"] {
            assert!(matches!(check(&ALL_FOUR, proof), Err(ProofFault::Drat(_))));
        }
    }

    #[test]
    fn a_rat_step_needs_every_clause_with_the_negation_of_its_pivot() {
        // Variable 5 is defined as variable 2, and then derived in its place.
        let defined = "5 5 -2 0 0\n6 -5 2 0 -5 0\n";
        assert!(
            check(&ALL_FOUR, format!("{defined}7 5 0 5 1 2 0\n8 0 7 6 3 4 0\n").as_bytes()).is_ok()
        );
        assert!(check(&ALL_FOUR, b"5 1 0 -2 1 -4 3 0\n6 0 5 2 4 0\n").is_ok());
        assert!(check(&ALL_FOUR, b"5 1 0 -2 1 0\n6 0 5 2 4 0\n").is_err());
        // A clause that a RAT step has passed over, as deleted, is gone for good.
        assert!(check(&[&[-1]], b"1 d 1 0\n2 1 0 0\n3 0 2 1 0\n").is_err());
    }

    #[test]
    fn no_short_proof_refutes_a_satisfiable_formula() {
        let hints = (0..=2).flat_map(|count| [1, 2, 3, -1, -2, -3].into_iter().permutations(count));
        let hints = hints.map(|hints| hints.iter().join(" ")).collect_vec();
        for (literal, hints) in [1, -1, 2, -2, 3].into_iter().cartesian_product(hints) {
            for last in [1, 2, 3, 4].into_iter().permutations(3) {
                let proof = format!("4 {literal} 0 {hints} 0\n5 0 {} 0\n", last.iter().join(" "));
                assert!(check(&ALL_FOUR[..3], proof.as_bytes()).is_err(), "{proof}");
            }
        }
    }
}
