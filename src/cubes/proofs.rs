//! Answers a cube with a proof. Its formula is the one that all cubes share, and then clauses of its own:
//! its choices, an order on the colors that it leaves interchangeable, and any solution that it has.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use itertools::Itertools;
use num_bigint::BigUint;
use tempfile::TempDir;
use trichrome_encodings::cnf::{Encoding, Layout, Lit};
use trichrome_encodings::{Pins, Renamings};
use trichrome_model::{Color, Coloring, Instance};
use trichrome_verify::{ProofFault, StoredFormula};

use super::folder::CubeFolder;
use super::ledger::{CubeOutcome, OpenCube};
use crate::budget::Budget;
use crate::proof::error::ProofError;
use crate::proof::formula::{
    MAX_ORDERED_VERTICES, ProofGoal, UnitClauses, check_order_size, write_formula, write_order,
};
use crate::proof::prover::{LratProver, ProofFiles};
use crate::proof::room::ProofRoom;
use crate::question::{Meaning, Question, Task};

/// Writes the formula that all cubes of `instance` share. It breaks no symmetry.
pub(super) fn write_shared_formula(path: &Path, instance: &Instance) -> Result<(), ProofError> {
    let goal = ProofGoal { instance, pins: &Pins::none(), known: None, is_ordered: false };
    write_formula(path, goal, &Budget::default())?;
    Ok(File::open(path)?.sync_data()?)
}

pub(super) struct CubeProver<'a> {
    instance: &'a Instance,
    question: Question,
    prover: LratProver,
    folder: &'a CubeFolder,
    renamings: Renamings,
    variable_count: usize,
    /// The shared clauses: as text, for the checker, and their units.
    text: String,
    formula: StoredFormula,
    units: UnitClauses,
}

impl<'a> CubeProver<'a> {
    /// Reads the shared formula back from `folder`, since earlier proofs depend on the order of its clauses.
    pub(super) fn new(
        instance: &'a Instance,
        question: Question,
        prover: LratProver,
        folder: &'a CubeFolder,
    ) -> io::Result<Self> {
        let damaged = || io::Error::other("the file is damaged");
        let whole = fs::read_to_string(folder.formula())?;
        let (header, text) = whole
            .split_once("p cnf ")
            .and_then(|(_, rest)| rest.split_once('\n'))
            .ok_or_else(damaged)?;
        let variable_count: usize =
            header.split(' ').next().and_then(|it| it.parse().ok()).ok_or_else(damaged)?;
        let (mut formula, mut units) = (StoredFormula::new(variable_count), UnitClauses::default());
        for line in text.lines() {
            let literal = |word: &str| {
                word.parse::<i32>().ok().filter(|it| it.unsigned_abs() as usize <= variable_count)
            };
            let clause: Option<Vec<_>> =
                line.split(' ').take_while(|&word| word != "0").map(literal).collect();
            let clause = clause.ok_or_else(damaged)?;
            units.add(clause.iter().copied());
            formula.push(clause);
        }
        let renamings = Renamings::of(instance);
        Ok(Self {
            instance,
            question,
            prover,
            folder,
            renamings,
            variable_count,
            text: text.into(),
            formula,
            units,
        })
    }

    /// Looks for as many solutions of a cube as the question needs, and proves that it has no others.
    pub(super) fn conquer(
        &self,
        open: &OpenCube,
        room: ProofRoom,
        budget: &Budget,
    ) -> Result<CubeOutcome, ProofError> {
        let (layout, mut clauses) =
            (Layout::new(self.instance, Encoding::Assignment), self.own_clauses(open)?);
        let (mut solutions, mut count) = (Vec::<Vec<Color>>::new(), BigUint::ZERO);
        while count < self.question.task.limit(None).unwrap_or(1).into() {
            let model = match self.refute(open, &clauses, room, budget)? {
                Ok(proof_bytes) => {
                    return Ok(CubeOutcome::Finished {
                        count: count.to_string(),
                        solutions,
                        proof_bytes,
                    });
                }
                Err(model) => model,
            };
            if !clauses.iter().all(|clause| clause.iter().any(|literal| literal.holds(&model))) {
                return Err(ProofError::Faulty("its model does not satisfy the formula".into()));
            }
            let colors = layout.decode(&model);
            Coloring::check(self.instance, colors.clone())
                .map_err(|it| ProofError::Faulty(format!("its coloring is invalid: {it}")))?;
            count += match self.question.meaning {
                Meaning::Labeled => self.renamings.orbit_size(&colors),
                Meaning::UpToRenaming => 1u8.into(),
            };
            clauses.push(layout.blocking_clause(&colors));
            solutions.push(colors);
        }
        Ok(CubeOutcome::Finished { count: count.to_string(), solutions, proof_bytes: 0 })
    }

    fn own_clauses(&self, OpenCube { cube, .. }: &OpenCube) -> Result<Vec<Vec<Lit>>, ProofError> {
        let layout = Layout::new(self.instance, Encoding::Assignment);
        let mut clauses =
            cube.0.iter().map(|&(vertex, color)| layout.has(vertex, color).collect()).collect_vec();
        if self.question.task == Task::Unique
            || self.instance.graph().vertex_count() <= MAX_ORDERED_VERTICES
        {
            let pairs = self
                .instance
                .colors()
                .filter_map(|color| Some((self.renamings.predecessor(color)?, color)));
            let pairs = pairs.filter(|&(lower, _)| !cube.has_color(lower)).collect_vec();
            check_order_size(self.instance, pairs.len())?;
            write_order(self.instance, &[], &pairs, &mut |clause| {
                clauses.push(clause.to_vec());
                Ok(())
            })?;
        }
        Ok(clauses)
    }

    /// Stores the checked refutation of the shared formula with these `clauses`, and returns its size.
    /// Should there be a model, it returns that in place of the size.
    fn refute(
        &self,
        open: &OpenCube,
        clauses: &[Vec<Lit>],
        room: ProofRoom,
        budget: &Budget,
    ) -> Result<Result<u64, Vec<bool>>, ProofError> {
        let targets = self.folder.proof_files(&open.id);
        let scratch = TempDir::with_prefix_in(
            ".trichrome-",
            targets[0].parent().expect("it is in a folder"),
        )?;
        let [own, proof, whole] =
            ["own.cnf", "proof.lrat", "whole.cnf"].map(|name| scratch.path().join(name));
        let (mut formula, mut units) = (self.formula.clone(), self.units.clone());
        for clause in clauses.iter().map(|clause| clause.iter().map(|literal| literal.dimacs())) {
            formula.push(clause.clone());
            units.add(clause);
        }
        self.write_dimacs(&whole, formula.clause_count(), &self.text, clauses)?;
        let files = ProofFiles {
            formula: &whole,
            variable_count: self.variable_count,
            proof: &proof,
            is_binary: true,
        };
        if let Some(line) = units.refutation() {
            fs::write(&proof, line)?;
        } else if let Some(model) = self.prover.prove(files, room, budget)? {
            return Ok(Err(model));
        }
        // A cube is never done again, so a proof that a full disk has damaged must not pass for finished.
        let file = File::options().read(true).write(true).open(&proof)?;
        let length = formula
            .check_refutation("its proof", &file, &|| budget.is_canceled())
            .map_err(|fault| match fault {
                ProofFault::Stopped(_) => ProofError::Stopped,
                ProofFault::Drat(_) => io::Error::other(fault).into(),
                ProofFault::Invalid(cause) => ProofError::Faulty(cause),
            })?;
        file.set_len(length).and_then(|()| file.sync_data())?;
        self.write_dimacs(&own, clauses.len(), "", clauses)?.sync_data()?;
        [own, proof].iter().zip(targets).try_for_each(|(from, to)| fs::rename(from, to))?;
        Ok(Ok(length))
    }

    fn write_dimacs(
        &self,
        path: &Path,
        count: usize,
        shared: &str,
        clauses: &[Vec<Lit>],
    ) -> io::Result<File> {
        let mut out = BufWriter::new(File::create(path)?);
        write!(out, "p cnf {} {count}\n{shared}", self.variable_count)?;
        for clause in clauses {
            writeln!(
                out,
                "{}",
                clause.iter().map(|literal| literal.dimacs()).chain([0]).format(" ")
            )?;
        }
        Ok(out.into_inner()?)
    }
}
