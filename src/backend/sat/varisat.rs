//! The SAT solver varisat.
//!
//! It has neither a timeout nor statistics, but it writes a proof as it goes and stops when that
//! fails. So a proof writer watches the budget, and counts the clauses learned.

use std::cell::Cell;
use std::io::{self, Write};
use std::rc::Rc;

use trichrome_encodings::cnf::{Lit, Model, Output};
use varisat::{ExtendFormula, ProofFormat};

use super::learned::LearnedCounter;
use super::solver::IncrementalSolver;
use crate::backend::search::Failure;
use crate::budget::Budget;

/// Roughly the nanoseconds of search behind each byte of the proof.
const WORK_PER_BYTE: usize = 100;

pub(super) struct Varisat<'a> {
    solver: varisat::Solver<'a>,
    budget: &'a Budget,
    learned: Rc<Cell<u64>>,
    literals: Vec<varisat::Lit>,
}

impl<'a> Varisat<'a> {
    pub(super) fn new(budget: &'a Budget) -> Self {
        let (mut solver, learned) = (varisat::Solver::new(), Rc::default());
        // Unlike DRAT, varisat's own proof format allows clauses to be added after a solve.
        let counter = LearnedCounter::default();
        solver.write_proof(
            ProofSink { budget, learned: Rc::clone(&learned), counter },
            ProofFormat::Varisat,
        );
        Self { solver, budget, learned, literals: Vec::new() }
    }
}

impl IncrementalSolver for Varisat<'_> {
    fn add(&mut self, clause: &[Lit]) -> Result<(), Failure> {
        self.literals.clear();
        let translate = |literal: &Lit| varisat::Lit::from_dimacs(literal.dimacs() as isize);
        self.literals.extend(clause.iter().map(translate));
        self.solver.add_clause(&self.literals);
        Ok(())
    }

    fn solve(&mut self, wanted: usize) -> Result<Output, Failure> {
        match self.solver.solve() {
            Ok(true) => {
                let mut values = vec![false; wanted];
                let model = self.solver.model().unwrap_or_default();
                for literal in model.into_iter().filter(|literal| literal.index() < wanted) {
                    values[literal.index()] = literal.is_positive();
                }
                Ok(Output::Satisfiable(Model { values, mentioned: wanted }))
            }
            Ok(false) => Ok(Output::Unsatisfiable),
            Err(_) if self.budget.is_spent() => Ok(Output::Unknown),
            Err(error) => Err(Failure::Crashed(error.to_string())),
        }
    }

    fn work(&self) -> (u64, &'static str) {
        (self.learned.get(), "learned")
    }
}

/// Takes varisat's proof, and fails once the budget is spent.
struct ProofSink<'a> {
    budget: &'a Budget,
    learned: Rc<Cell<u64>>,
    counter: LearnedCounter,
}

impl Write for ProofSink<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // Bytes that were refused come again, so taking any part of them would make the count wrong.
        if self.budget.is_spent_after(WORK_PER_BYTE * bytes.len()) {
            return Err(io::ErrorKind::TimedOut.into());
        }
        self.learned.set(self.counter.read(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
