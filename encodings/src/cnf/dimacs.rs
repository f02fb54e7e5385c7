//! Formulas as strict DIMACS CNF: comments, the header, and then one clause on each line.

use std::io::{self, Write};

use itertools::Itertools;
use trichrome_model::{Color, Vertex};

use super::clauses::Size;
use super::exclusion::Exclusion;
use super::formula::Formula;
use super::literal::Lit;
use crate::comment::write_comment;
use crate::preserves::Preserves;

/// How much text is collected before it is written.
const BUFFER: usize = 1 << 16;

/// The variables whose text is remembered.
const SPELLED: usize = 999_999;

/// The most bytes of a literal, with its sign and the space after it.
const LITERAL_BYTES: usize = 12;

/// Writes `formula` after the comment `title`, and comments that say how it was made.
pub fn write(out: &mut impl Write, formula: &Formula<'_>, title: &str) -> io::Result<()> {
    write_comments(out, formula, title)?;
    write_header(out, formula.layout().variable_count(), formula.size())?;
    write_clauses(out, formula)
}

/// Writes the header of a formula whose models are to be counted over so many of its first variables.
pub(super) fn write_header(out: &mut impl Write, shown: usize, size: Size) -> io::Result<()> {
    write!(out, "c t pmc\nc p show")?;
    (1..=shown).try_for_each(|variable| write!(out, " {variable}"))?;
    writeln!(out, " 0\np cnf {} {}", size.variables, size.clauses)
}

/// Writes `formula` in the incremental format iCNF, followed by `cubes` of colored vertices to assume in turn.
pub fn write_with_cubes(
    out: &mut impl Write,
    formula: &Formula<'_>,
    cubes: &[Vec<(Vertex, Color)>],
    title: &str,
) -> io::Result<()> {
    write_comments(out, formula, title)?;
    writeln!(out, "c {} cubes, which cover all colorings up to renaming\np inccnf", cubes.len())?;
    write_clauses(out, formula)?;
    cubes.iter().try_for_each(|cube| {
        let literals = cube.iter().flat_map(|&(vertex, color)| formula.layout().has(vertex, color));
        writeln!(out, "a {}", literals.map(Lit::dimacs).chain([0]).format(" "))
    })
}

fn write_comments(out: &mut impl Write, formula: &Formula<'_>, title: &str) -> io::Result<()> {
    let preserved = match formula.preserves() {
        Preserves::Existence => "existence: it is satisfiable exactly when there is a coloring",
        Preserves::Orbits => "orbits: one model for each coloring up to renaming",
        Preserves::Solutions => "solutions: one model for each coloring",
    };
    write_comment(out, 'c', title)?;
    writeln!(out, "c made with {}", formula.recipe.flags())?;
    writeln!(out, "c preserves {preserved}")?;
    match formula.exclusion {
        Some(Exclusion::Itself(_)) => writeln!(out, "c excludes one known coloring")?,
        Some(Exclusion::Orbit(_)) => {
            writeln!(out, "c excludes one known coloring and its renamings")?
        }
        None => {}
    }
    writeln!(out, "c {}", formula.layout().legend())
}

fn write_clauses(out: &mut impl Write, formula: &Formula<'_>) -> io::Result<()> {
    let mut clauses = ClauseWriter::new(out);
    formula.write(|clause| clauses.add(clause))?;
    clauses.flush().map(drop)
}

/// Writes each clause as a line.
#[derive(Debug)]
pub struct ClauseWriter<Out> {
    out: Out,
    /// The first `length` bytes are yet to be written.
    text: Vec<u8>,
    length: usize,
    /// The first variables as text with a space after, padded to a size that is copied in one move.
    spelled: Vec<([u8; 8], u8)>,
}

impl<Out: Write> ClauseWriter<Out> {
    /// Writes to `out`, which needs no buffer of its own.
    pub fn new(out: Out) -> Self {
        Self { out, text: Vec::new(), length: 0, spelled: Vec::new() }
    }

    /// Writes the variable `number` at the position `at`, and remembers the text of all up to it.
    /// Returns the length of its text.
    #[cold]
    fn spell(&mut self, number: usize, at: usize) -> usize {
        let mut digits = itoa::Buffer::new();
        for unseen in self.spelled.len() + 1..=number.min(SPELLED) {
            let (mut padded, text) = ([b' '; 8], digits.format(unseen).as_bytes());
            padded[..text.len()].copy_from_slice(text);
            self.spelled.push((padded, text.len() as u8 + 1));
        }
        let text = digits.format(number).as_bytes();
        self.text[at..][..text.len()].copy_from_slice(text);
        self.text[at + text.len()] = b' ';
        text.len() + 1
    }

    /// Writes the clauses that are still held, and lends the destination.
    pub fn flush(&mut self) -> io::Result<&mut Out> {
        self.out.write_all(&self.text[..std::mem::take(&mut self.length)])?;
        Ok(&mut self.out)
    }

    /// Writes one clause.
    #[inline]
    pub fn add(&mut self, clause: &[Lit]) -> io::Result<()> {
        let mut end = self.length;
        let most = end + LITERAL_BYTES * clause.len() + 2;
        if self.text.len() < most {
            self.text.resize(2 * most, 0);
        }
        for literal in clause {
            // The digits of a positive literal overwrite the sign.
            self.text[end] = b'-';
            end += usize::from(literal.dimacs() < 0);
            end += match self.spelled.get(literal.var().index()) {
                Some((padded, length)) => {
                    self.text[end..end + padded.len()].copy_from_slice(padded);
                    usize::from(*length)
                }
                None => self.spell(literal.var().index() + 1, end),
            };
        }
        self.text[end..end + 2].copy_from_slice(b"0\n");
        self.length = end + 2;
        if self.length >= BUFFER {
            self.flush()?;
        }
        Ok(())
    }
}
