//! LRAT proofs of unsatisfiability, from the embedded SAT solvers.

use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::Path;

use varisat_lrat::WriteLrat;

use crate::budget::Budget;

/// Solves the DIMACS file `formula`, writing to `proof` as it goes, and returns whether it is
/// satisfiable. It fails once the budget is spent.
pub(crate) type LratProver = fn(formula: &Path, proof: &Path, &Budget) -> io::Result<bool>;

/// The fastest prover that this build has.
#[cfg(feature = "cadical")]
pub(crate) const FASTEST: LratProver = cadical;
#[cfg(not(feature = "cadical"))]
pub(crate) const FASTEST: LratProver = varisat;

pub(crate) fn varisat(formula: &Path, proof: &Path, budget: &Budget) -> io::Result<bool> {
    let mut writer = WriteLrat::new(BudgetedFile(File::create(proof)?, budget), false);
    let mut solver = varisat::Solver::new();
    solver.add_proof_processor(&mut writer);
    solver
        .add_dimacs_cnf(BufReader::new(BudgetedFile(File::open(formula)?, budget)))
        .map_err(io::Error::other)?;
    let satisfiable = solver.solve().map_err(io::Error::other)?;
    solver.close_proof().map_err(io::Error::other)?;
    drop(solver);
    writer.flush().map_err(io::Error::other)?;
    Ok(satisfiable)
}

/// CaDiCaL numbers its clauses as LRAT needs only when it reads the formula from a file itself.
#[cfg(feature = "cadical")]
fn cadical(formula: &Path, proof: &Path, budget: &Budget) -> io::Result<bool> {
    use cadical_sys::{CaDiCal, Status};

    let [Some(formula), Some(proof)] = [formula, proof].map(Path::to_str) else {
        return Err(io::Error::other("CaDiCaL needs a path in UTF-8"));
    };
    let mut solver = CaDiCal::new();
    solver.set("lrat", 1);
    solver.set("binary", 0);
    if !solver.trace_proof2(proof) {
        return Err(io::Error::other("CaDiCaL cannot write its proof"));
    }
    solver.connect_terminator(budget.clone());
    solver.read_dimacs2(formula, &mut 0, 1).map_err(io::Error::other)?;
    let status = solver.solve();
    solver.close_proof_trace(false);
    match status {
        Status::SATISFIABLE => Ok(true),
        Status::UNSATISFIABLE => Ok(false),
        Status::UNKNOWN => Err(io::ErrorKind::TimedOut.into()),
    }
}

/// A file that fails once the budget is spent, which is what stops varisat.
struct BudgetedFile<'a>(File, &'a Budget);

impl BudgetedFile<'_> {
    fn file(&mut self) -> io::Result<&mut File> {
        if self.1.is_spent() { Err(io::ErrorKind::TimedOut.into()) } else { Ok(&mut self.0) }
    }
}

impl io::Read for BudgetedFile<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file()?.read(buffer)
    }
}

impl Write for BudgetedFile<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file()?.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
