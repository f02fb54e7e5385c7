//! CaDiCaL, embedded through `cadical-sys`.

use cadical_sys::{CaDiCal, Status, Terminator};
use trichrome_encodings::cnf::{Formula, Layout, Lit, Model, Output, Size, Symmetry};
use trichrome_model::{Color, Instance, Vertex};

use super::choices::CnfChoices;
use super::solver::{IncrementalSolver, PROMPT_CLAUSES};
use crate::backend::search::Failure;
use crate::budget::Budget;

/// CaDiCaL takes seeds up to this.
const MAX_SEED: u64 = 2_000_000_000;

pub(super) struct Cadical(CaDiCal);

impl Terminator for Budget {
    fn terminated(&mut self) -> bool {
        self.is_spent()
    }
}

/// Tells a budget of CaDiCaL's work, which grows with the formula from one call to the next.
struct WorkReporter {
    budget: Budget,
    work_per_call: usize,
}

impl Terminator for WorkReporter {
    fn terminated(&mut self) -> bool {
        self.budget.is_spent_after(self.work_per_call)
    }
}

impl Cadical {
    pub(super) fn new(size: Size, seed: u64, budget: &Budget) -> Self {
        let mut solver = CaDiCal::new();
        solver.set("seed", (seed % MAX_SEED) as i32);
        solver.resize(size.variables as i32);
        let work_per_call = 10_000 + (size.clauses / 20).min(1_000_000) as usize;
        solver.connect_terminator(WorkReporter { budget: budget.clone(), work_per_call });
        Self(solver)
    }
}

/// One solver for many parts of an instance. What it learns from one part serves for all the others.
pub(crate) struct AssumingSolver<'a> {
    layout: Layout<'a>,
    solver: Cadical,
}

impl<'a> AssumingSolver<'a> {
    /// It breaks no symmetry. There is none for a formula so large that it could not be interrupted.
    pub(crate) fn new(instance: &'a Instance, choices: CnfChoices, seed: u64) -> Option<Self> {
        let recipe = CnfChoices { symmetry: None, ..choices }.recipe(Symmetry::None);
        let formula = Formula::new(instance, recipe, None).ok()?;
        formula.check_size(PROMPT_CLAUSES as u64).ok()?;
        let mut solver = Cadical::new(formula.size(), seed, &Budget::default());
        formula.write(|clause| solver.add(clause)).ok()?;
        Some(Self { layout: formula.layout(), solver })
    }

    /// The unchecked coloring, if any, that has these `givens`. It is `None` if `budget` is spent first.
    pub(crate) fn solve(
        &mut self,
        givens: &[(Vertex, Color)],
        budget: &Budget,
    ) -> Option<Option<Vec<Color>>> {
        self.solver.0.connect_terminator(budget.clone());
        for literal in givens.iter().flat_map(|&(vertex, color)| self.layout.has(vertex, color)) {
            self.solver.0.assume(literal.dimacs());
        }
        match self.solver.solve(self.layout.variable_count()).ok()? {
            Output::Satisfiable(model) => Some(Some(self.layout.decode(&model.values))),
            Output::Unsatisfiable => Some(None),
            Output::Unknown => None,
        }
    }
}

impl IncrementalSolver for Cadical {
    fn add(&mut self, clause: &[Lit]) -> Result<(), Failure> {
        clause.iter().for_each(|literal| self.0.add(literal.dimacs()));
        self.0.add(0);
        Ok(())
    }

    fn solve(&mut self, wanted: usize) -> Result<Output, Failure> {
        Ok(match self.0.solve() {
            Status::SATISFIABLE => {
                let values = (1..=wanted as i32).map(|variable| self.0.val(variable) > 0).collect();
                Output::Satisfiable(Model { values, mentioned: wanted })
            }
            Status::UNSATISFIABLE => Output::Unsatisfiable,
            Status::UNKNOWN => Output::Unknown,
        })
    }

    fn work(&self) -> (u64, &'static str) {
        (self.0.get_statistic_value("conflicts") as u64, "conflicts")
    }
}
