//! Writes the tree of a search, in which vertices count from 1 within the subgraph of the bound.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use itertools::Itertools;
use trichrome_model::{Instance, Vertex};

use crate::backend::{End, TreeSink, record_refutation};
use crate::budget::Budget;
use crate::chromatic::record_cover;
use crate::proof::error::ProofError;
use crate::question::{BranchingStep, BranchingTree};

/// Where a tree comes from.
#[derive(Clone, Copy)]
pub(super) enum TreeSource<'a> {
    /// The search kept it.
    Branching(&'a BranchingTree),
    /// The independent-set cover of this instance is searched again.
    Cover(&'a Instance),
    /// Native search refutes each of these instances again.
    Search(&'a [Instance]),
}

/// The vertices on each line of a tree.
const LINE_LENGTH: usize = 30;

struct TreeWriter {
    out: BufWriter<File>,
    /// The first error, after which nothing is written.
    result: io::Result<()>,
    branch_count: usize,
}

impl TreeWriter {
    fn write(&mut self, write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>) {
        if self.result.is_ok() {
            self.result = write(&mut self.out);
        }
    }

    fn close(&mut self) {
        self.write(|out| writeln!(out, "0"));
    }
}

impl TreeSink for TreeWriter {
    fn cliques(&mut self, cliques: &[&[Vertex]]) {
        self.write(|out| writeln!(out, "{}", cliques.len()));
        for clique in cliques {
            self.write(|out| {
                writeln!(
                    out,
                    "{} {}",
                    clique.len(),
                    clique.iter().map(|it| it.number()).format(" ")
                )
            });
        }
    }

    fn branch(&mut self, vertex: Vertex) {
        self.branch_count += 1;
        let gap = if self.branch_count.is_multiple_of(LINE_LENGTH) { b"\n" } else { b" " };
        self.write(|out| {
            out.write_all(itoa::Buffer::new().format(vertex.number()).as_bytes())
                .and(out.write_all(gap))
        });
    }
}

/// Writes the tree from `source` to `path`. Returns false if that search does not refute its instance.
pub(super) fn write_tree(
    path: &Path,
    source: TreeSource<'_>,
    budget: &Budget,
) -> Result<bool, ProofError> {
    let tree = &mut TreeWriter {
        out: BufWriter::new(File::create(path)?),
        result: Ok(()),
        branch_count: 0,
    };
    let is_refuted = match source {
        TreeSource::Branching(BranchingTree { steps, .. }) => {
            for step in steps {
                tree.write(|out| match *step {
                    BranchingStep::Weigh(ref weights) => {
                        writeln!(out, "w {}", weights.iter().format(" "))
                    }
                    BranchingStep::Split { pair: (u, v), is_shared_first } => {
                        writeln!(
                            out,
                            "{} {} {}",
                            if is_shared_first { 's' } else { 'a' },
                            u + 1,
                            v + 1
                        )
                    }
                });
            }
            tree.close();
            true
        }
        TreeSource::Cover(instance) => {
            record_cover(instance, budget, tree).then(|| tree.close()).is_some()
        }
        TreeSource::Search(instances) => instances.iter().all(|instance| {
            let outcome = record_refutation(instance, budget, tree);
            tree.close();
            outcome.is_ok_and(|outcome| outcome.end == End::Exhausted)
        }),
    };
    tree.write(BufWriter::flush);
    std::mem::replace(&mut tree.result, Ok(()))?;
    if !is_refuted && budget.is_spent() { Err(ProofError::Stopped) } else { Ok(is_refuted) }
}
