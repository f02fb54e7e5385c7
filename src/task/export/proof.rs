//! Replays another solver's proof that an exported formula is unsatisfiable.

use trichrome_encodings::cnf::{Lit, Size};
use trichrome_formats::Source;
use trichrome_verify::{ProofFault, StoredFormula};

use super::map::ExportMap;
use super::options::DEFAULT_MAX_SIZE;
use super::solver_output::DecodeError;
use crate::question::Options;

/// Checks that an LRAT `proof`, in text or binary, refutes the CNF that `map` belongs to.
///
/// The formula is made again from the map, and the proof is read as a stream. Of `options`, only the timeout
/// and the cancel switch apply.
///
/// ```
/// use trichrome::encode::EncodeOptions;
/// use trichrome::read::Source;
/// use trichrome::{Options, Problem, decode::check_proof};
///
/// let edge = Problem::parse("p edge 2 1\ne 1 2")?.with_colors(1);
/// let export = trichrome::encode(&edge, &EncodeOptions::new())?;
/// check_proof(export.map(), &Source::text("9 0 1 2 3 0\n"), &Options::new())?;
/// assert!(check_proof(export.map(), &Source::text("9 0 1 2 0\n"), &Options::new()).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn check_proof(map: &ExportMap, proof: &Source, options: &Options) -> Result<(), DecodeError> {
    let formula =
        map.formula().ok_or_else(|| proof.error("only the answer to a CNF can have a `proof`"))?;
    let formula = formula.map_err(|error| proof.error(error))?;
    formula.check_size(DEFAULT_MAX_SIZE).map_err(|cause| proof.error(cause))?;
    replay(formula.size(), &|sink| formula.write(sink), proof, options)
}

/// It is given each clause of a formula.
type ClauseStore<'a> = dyn FnMut(&[Lit]) -> Result<(), DecodeError> + 'a;

/// Checks `proof` against the formula of this `size` whose clauses come from `write`.
pub(crate) fn replay(
    size: Size,
    write: &dyn Fn(&mut ClauseStore<'_>) -> Result<(), DecodeError>,
    proof: &Source,
    options: &Options,
) -> Result<(), DecodeError> {
    let (bytes, budget) = (proof.open_bytes()?, options.budget());
    let mut stored = StoredFormula::new(size.variables as usize);
    write(&mut |clause| {
        stored.push(clause.iter().map(|literal| literal.dimacs()));
        if stored.clause_count().is_multiple_of(1 << 16) && budget.is_spent() {
            Err(DecodeError::Stopped)
        } else {
            Ok(())
        }
    })?;
    match stored.check_refutation(&proof.name(), bytes, &|| budget.is_spent()) {
        Ok(_) => Ok(()),
        Err(ProofFault::Drat(_)) => Err(proof.error(ProofFault::DRAT_ADVICE).into()),
        Err(ProofFault::Invalid(cause)) => Err(DecodeError::InvalidProof(cause)),
        Err(ProofFault::Stopped(_)) => Err(DecodeError::Stopped),
    }
}
