//! The SAT solvers that write LRAT proofs.

use std::fs::File;
use std::io::{self, BufReader, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use trichrome_encodings::cnf::Output;
use varisat_lrat::WriteLrat;

use super::error::ProofError;
use super::room::ProofRoom;
use crate::backend::{Failure, solve_with_proof, split_command};
use crate::budget::Budget;
use crate::question::{Backend, Options};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum LratProver {
    Varisat,
    #[cfg(feature = "cadical")]
    Cadical,
    /// The command of an `exec:` backend that has `{proof}` in it.
    Outside(String),
}

/// The files of one run of a prover.
#[derive(Clone, Copy)]
pub(crate) struct ProofFiles<'a> {
    pub(crate) formula: &'a Path,
    pub(crate) variable_count: usize,
    pub(crate) proof: &'a Path,
    /// Whether an embedded solver writes the binary form.
    pub(crate) is_binary: bool,
}

/// The value of each variable, if the formula is satisfiable.
type ProverResult = Result<Option<Vec<bool>>, ProofError>;

impl LratProver {
    /// The backend of `options` if that writes proofs, and otherwise the fastest embedded solver.
    pub(crate) fn of(options: &Options) -> Self {
        match options.chosen_backend() {
            Backend::Exec(command) if command.contains("{proof}") => Self::Outside(command.clone()),
            Backend::Sat => Self::Varisat,
            #[cfg(feature = "cadical")]
            _ => Self::Cadical,
            #[cfg(not(feature = "cadical"))]
            _ => Self::Varisat,
        }
    }

    pub(crate) fn backend(&self) -> Backend {
        match self {
            Self::Varisat => Backend::Sat,
            #[cfg(feature = "cadical")]
            Self::Cadical => Backend::Cadical,
            Self::Outside(command) => Backend::Exec(command.clone()),
        }
    }

    /// Solves the formula, and writes the proof as it goes.
    pub(crate) fn prove(
        &self,
        files: ProofFiles<'_>,
        room: ProofRoom,
        budget: &Budget,
    ) -> ProverResult {
        room.guard(files.proof, budget, |budget| {
            let result = match self {
                Self::Varisat => varisat(files, budget),
                #[cfg(feature = "cadical")]
                Self::Cadical => cadical(files, budget),
                Self::Outside(command) => outside(command, files, budget),
            };
            result.map_err(|error| if budget.is_spent() { ProofError::Stopped } else { error })
        })
    }
}

fn varisat(files: ProofFiles<'_>, budget: &Budget) -> ProverResult {
    let mut writer =
        WriteLrat::new(BudgetedFile(File::create(files.proof)?, budget), files.is_binary);
    let mut solver = varisat::Solver::new();
    solver.add_proof_processor(&mut writer);
    let formula = BufReader::new(BudgetedFile(File::open(files.formula)?, budget));
    solver.add_dimacs_cnf(formula).map_err(io::Error::other)?;
    solver.solve().map_err(io::Error::other)?;
    let model = solver.model().map(|literals| {
        let mut values = vec![false; files.variable_count];
        literals.iter().for_each(|literal| values[literal.index()] = literal.is_positive());
        values
    });
    solver.close_proof().map_err(io::Error::other)?;
    drop(solver);
    writer.flush().map_err(io::Error::other)?;
    Ok(model)
}

/// CaDiCaL numbers its clauses as LRAT needs only when it reads the formula from a file itself.
#[cfg(feature = "cadical")]
fn cadical(files: ProofFiles<'_>, budget: &Budget) -> ProverResult {
    use cadical_sys::{CaDiCal, Status};

    let [Some(formula), Some(proof)] = [files.formula, files.proof].map(Path::to_str) else {
        return Err(io::Error::other("CaDiCaL needs a path in UTF-8").into());
    };
    let mut solver = CaDiCal::new();
    solver.set("lrat", 1);
    solver.set("binary", files.is_binary.into());
    if !solver.trace_proof2(proof) {
        return Err(io::Error::other("CaDiCaL cannot write its proof").into());
    }
    solver.connect_terminator(budget.clone());
    solver.read_dimacs2(formula, &mut 0, 1).map_err(io::Error::other)?;
    let status = solver.solve();
    solver.close_proof_trace(false);
    match status {
        Status::SATISFIABLE => {
            Ok(Some((1..=files.variable_count as i32).map(|it| solver.val(it) > 0).collect()))
        }
        Status::UNSATISFIABLE => Ok(None),
        Status::UNKNOWN => Err(ProofError::Stopped),
    }
}

fn outside(command: &str, files: ProofFiles<'_>, budget: &Budget) -> ProverResult {
    let words = split_command(command).map_err(io::Error::other)?;
    match solve_with_proof(&words, [files.formula, files.proof], files.variable_count, budget) {
        Ok(Output::Satisfiable(model)) => Ok(Some(model.values)),
        Ok(Output::Unsatisfiable) => Ok(None),
        Ok(Output::Unknown) => Err(ProofError::Stopped),
        Err(Failure::Crashed(cause)) => {
            Err(ProofError::Faulty(format!("the prover crashed: {cause}")))
        }
        Err(
            Failure::Unsuitable(cause) | Failure::Declined(cause) | Failure::Unsupported(cause),
        ) => Err(io::Error::other(cause).into()),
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
