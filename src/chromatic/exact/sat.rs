//! Exact search by a SAT solver, which learns a clause from each dead end. The formula pins a
//! clique to the first colors and brings the other colors into use in order, so that a refutation
//! need not be repeated for each renaming. The solver is kept, with all that it has learned, while
//! the graph stays the same and the colors only get fewer: taking a color away only adds clauses.

use std::sync::Arc;

use trichrome_encodings::cnf::{
    AtMostOne, Encoding, Formula, Layout, Lit, Output, Recipe, Symmetry,
};
use trichrome_model::{Color, Graph, Instance};

use super::pin;
use crate::backend::{Failure, IncrementalSolver, best_solver};
use crate::budget::{Budget, Meter};
use crate::chromatic::attempt::{AttemptOutcome, ColoringAttempt};
use crate::chromatic::tuning;

/// Roughly the nanoseconds that a solver takes to store a literal.
const WORK_PER_LITERAL: usize = 100;

pub(in crate::chromatic) struct SatSearch<'a> {
    encoding: Encoding,
    budget: &'a Budget,
    loaded: Option<LoadedFormula<'a>>,
}

struct LoadedFormula<'a> {
    /// The graph of the attempt, and its instance with the pinned clique as a house.
    graph: Arc<Graph>,
    instance: Instance,
    /// The colors that have not been taken away.
    color_count: usize,
    solver: Box<dyn IncrementalSolver + 'a>,
}

impl<'a> SatSearch<'a> {
    /// Every attempt must have this `budget`.
    pub(in crate::chromatic) fn new(encoding: Encoding, budget: &'a Budget) -> Self {
        Self { encoding, budget, loaded: None }
    }

    pub(in crate::chromatic) fn search(
        &mut self,
        attempt: &mut ColoringAttempt<'_>,
    ) -> AttemptOutcome {
        let (graph, colors) = (attempt.instance.graph(), attempt.instance.color_count());
        // With as few colors as a clique has vertices, a new formula says much more.
        let kept = self.loaded.take().filter(|loaded| {
            let clique_size = loaded.instance.graph().large_clique().len();
            Arc::ptr_eq(&loaded.graph, graph)
                && (clique_size + 1..=loaded.color_count).contains(&colors)
        });
        match kept.map_or_else(|| self.load(attempt), Ok) {
            Ok(loaded) => {
                self.loaded.insert(loaded).solve(self.encoding, colors).unwrap_or_else(Into::into)
            }
            Err(outcome) => outcome,
        }
    }

    fn load(&self, attempt: &mut ColoringAttempt<'_>) -> Result<LoadedFormula<'a>, AttemptOutcome> {
        let (graph, colors) = (attempt.instance.graph(), attempt.instance.color_count());
        let leeway = match self.encoding {
            Encoding::Assignment if attempt.is_decision() => tuning::SAT_LEEWAY_TO_DECIDE,
            Encoding::Assignment if !attempt.instance.is_plain() => tuning::SAT_LEEWAY_WITH_LISTS,
            _ => 1,
        };
        if graph.vertex_count() * colors > tuning::SAT_MAX_VERTEX_PAIRS * leeway
            || graph.edge_count() * colors > tuning::SAT_MAX_EDGE_PAIRS * leeway
        {
            return Err(AttemptOutcome::GaveUp);
        }
        let instance = pin::with_pinned_clique(attempt).ok_or(AttemptOutcome::Stopped)?;
        let clique_size = instance.graph().large_clique().len();
        let pins_suffice = instance.is_plain() && clique_size + 1 >= colors;
        let recipe = Recipe {
            encoding: self.encoding,
            at_most_one: if colors <= tuning::SAT_MAX_PAIRWISE_COLORS {
                AtMostOne::Pairwise
            } else {
                AtMostOne::Sequential
            },
            symmetry: if pins_suffice { Symmetry::Clique } else { Symmetry::Precedence },
            clique_clauses: true,
        };
        let formula = Formula::new(&instance, recipe, None).expect("there are no constraints");
        let mut solver = best_solver(formula.size(), attempt.random.u64(..), self.budget);
        add_open_clauses(&mut *solver, &formula, self.budget)?;
        Ok(LoadedFormula { graph: Arc::clone(graph), instance, color_count: colors, solver })
    }
}

impl LoadedFormula<'_> {
    /// Solves for the first `colors` of the colors that are left.
    fn solve(&mut self, encoding: Encoding, colors: usize) -> Result<AttemptOutcome, Failure> {
        debug_assert!(colors <= self.color_count, "a color that was taken away stays away");
        let layout = Layout::new(&self.instance, encoding);
        for color in (colors..self.color_count).rev().map(Color::new) {
            for vertex in self.graph.vertices() {
                self.solver.add(&layout.lacks(vertex, color).collect::<Vec<_>>())?;
            }
        }
        self.color_count = colors;
        Ok(match self.solver.solve(layout.variable_count())? {
            Output::Satisfiable(model) => AttemptOutcome::Colored(layout.decode(&model.values)),
            Output::Unsatisfiable => AttemptOutcome::Refuted,
            Output::Unknown => AttemptOutcome::Stopped,
        })
    }
}

/// Gives `solver` the clauses that no earlier unit satisfies. A large pinned clique satisfies most.
fn add_open_clauses(
    solver: &mut dyn IncrementalSolver,
    formula: &Formula<'_>,
    budget: &Budget,
) -> Result<(), AttemptOutcome> {
    let mut values = vec![None; formula.size().variables as usize];
    let (mut open, mut meter) = (Vec::<Lit>::new(), Meter::new(budget));
    formula.write(|clause| {
        let value = |literal: &Lit| values[literal.var().index()];
        let mut work = 5 * clause.len();
        if !clause.iter().any(|literal| value(literal) == Some(literal.dimacs() > 0)) {
            open.clear();
            open.extend(clause.iter().filter(|literal| value(literal).is_none()));
            if let [unit] = open[..] {
                values[unit.var().index()] = Some(unit.dimacs() > 0);
            }
            solver.add(&open)?;
            work += WORK_PER_LITERAL * open.len();
        }
        if meter.is_spent_after(work) { Err(AttemptOutcome::Stopped) } else { Ok(()) }
    })
}
