//! Justifies each clause of a certificate's formula from its instance.
//!
//! Variable k(v - 1) + c says that vertex v has color c. Suppose a solution that the claim denies.
//! Where renamings are as good as itself, take the one whose interchangeable colors first appear in
//! ascending order, reading the pins and then all vertices. A clause is justified if that solution
//! must satisfy it. So if no assignment satisfies them all, there is no such solution.
//!
//! Within a cube, the solution is one that has the cube's colors, and only the other colors are renamed.
//!
//! Later variables belong to the constraints, and [`crate::diagrams`] justifies their clauses.

use itertools::Itertools;
use trichrome_model::{Clique, Color, Instance, Vertex};

use crate::diagrams::Diagrams;
use crate::interchangeable::InterchangeableColors;
use crate::lrat::StoredFormula;
use crate::manifest::{CertificateData, CertifiedClaim};
use crate::numbers::{NumberReader, Word};
use crate::stop::StopSignal;

/// The statement that this vertex has this color.
type Atom = (Vertex, Color);

/// Reads the formula of a certificate, of which its instance must justify every clause.
pub(crate) struct Justifier<'a> {
    certificate: &'a CertificateData,
    instance: &'a Instance,
    interchangeable: InterchangeableColors,
    diagrams: Diagrams,
    /// Whether a renaming of a denied solution is a denied solution too.
    may_rename: bool,
}

/// The solutions that the clauses of one file must hold for.
#[derive(Clone, Copy)]
pub(crate) enum ClauseScope<'a> {
    /// One renaming of each.
    Whole,
    /// All of them, since the cubes choose among the renamings.
    BeforeCubes,
    /// One renaming of each that has these colors.
    Cube(&'a [Atom]),
}

impl<'a> Justifier<'a> {
    pub(crate) fn new(
        certificate: &'a CertificateData,
        instance: &'a Instance,
        stop: &StopSignal<'_>,
    ) -> Result<Self, String> {
        let (pins, interchangeable) = (&certificate.pins, InterchangeableColors::of(instance));
        let is_labeled = certificate.claim == CertifiedClaim::Unique && !certificate.up_to_renaming;
        if !pins.is_empty() {
            Clique::check(instance.graph(), pins).map_err(|_| "its pins are not a clique")?;
            if pins.len() > instance.color_count() {
                return Err("it has more pins than colors".into());
            } else if !instance.lists().is_empty() || !instance.constraints().is_empty() {
                return Err("pins are not sound beside givens, lists or constraints".into());
            } else if is_labeled {
                return Err("pins are not sound for a labeled claim of uniqueness".into());
            } else if certificate.cubes.is_some() {
                return Err("pins are not sound beside cubes".into());
            }
        }
        // A second solution could be renamed into the first only if that has renamings of its own.
        let may_rename =
            !is_labeled || certificate.solutions.iter().all(|it| interchangeable.fix(it));
        let diagrams = Diagrams::of(instance, stop)?;
        Ok(Self { certificate, instance, interchangeable, diagrams, may_rename })
    }

    /// The colors that may be renamed without turning a denied solution into the claimed one.
    pub(crate) fn renamable(&self) -> Option<&InterchangeableColors> {
        self.may_rename.then_some(&self.interchangeable)
    }

    pub(crate) fn empty_formula(&self) -> StoredFormula {
        StoredFormula::new(self.diagrams.variable_count())
    }

    /// Adds the clauses of a DIMACS `file` to `formula`.
    pub(crate) fn read_into(
        &self,
        formula: &mut StoredFormula,
        mut file: NumberReader<'_>,
        scope: ClauseScope<'_>,
    ) -> Result<(), String> {
        let color_count = self.instance.color_count();
        let color_variables = self.instance.graph().vertex_count() * color_count;
        let (variable_count, before) = (self.diagrams.variable_count(), formula.clause_count());
        let clause_count = match [file.word()?, file.word()?, file.word()?, file.word()?] {
            [
                Word::Keyword(b'p'),
                Word::Keyword(b'c'),
                Word::Number(variables),
                Word::Number(clauses),
            ] if i32::try_from(variable_count).map(i64::from) == Ok(variables) => clauses,
            _ => {
                return Err(file.error(format!(
                    "expected the header of a formula with {variable_count} variables"
                )));
            }
        };
        let (mut literals, mut has, mut lacks) = (Vec::new(), Vec::new(), Vec::new());
        // The last clique that was checked. Each color has a clause for it.
        let mut clique = Vec::new();
        loop {
            literals.clear();
            loop {
                match file.number()? {
                    Some(0) => break,
                    Some(literal) if literal.unsigned_abs() <= variable_count as u64 => {
                        literals.push(literal)
                    }
                    None if literals.is_empty() => {
                        return match (formula.clause_count() - before) as i64 {
                            found if found == clause_count => Ok(()),
                            found => Err(file.error(format!(
                                "the header declares {clause_count} clauses, but there are {found}"
                            ))),
                        };
                    }
                    _ => {
                        return Err(file
                            .error("expected a clause over the formula's variables, and then 0"));
                    }
                }
            }
            has.clear();
            lacks.clear();
            formula.push(literals.iter().map(|&literal| literal as i32));
            let has_helper = literals.iter().any(|it| it.unsigned_abs() > color_variables as u64);
            for &literal in literals.iter().filter(|_| !has_helper) {
                let index = literal.unsigned_abs() as usize - 1;
                let atom = (Vertex::new(index / color_count), Color::new(index % color_count));
                if literal > 0 { &mut has } else { &mut lacks }.push(atom);
            }
            if (has_helper || !self.justifies(&mut has, &mut lacks, scope, &mut clique))
                && !self.diagrams.justify(&literals)
            {
                return Err(file.error(
                    "nothing in the instance justifies this clause: no vertex, edge, list, constraint, clique, pin, cube or excluded solution",
                ));
            }
        }
    }

    /// Whether the instance justifies the clause which says that one of `has` is true, or one of `lacks` is false.
    fn justifies(
        &self,
        has: &mut [Atom],
        lacks: &mut [Atom],
        scope: ClauseScope<'_>,
        clique: &mut Vec<Vertex>,
    ) -> bool {
        has.sort_unstable();
        lacks.sort_unstable();
        let (instance, pins) = (self.instance, &self.certificate.pins);
        match (&*has, &*lacks) {
            ([], []) if instance.color_count() == 0 && instance.graph().vertex_count() > 0 => true,
            ([], &[atom]) if self.is_impossible(atom) => true,
            ([], &[a, b]) if self.are_exclusive(a, b) => true,
            (&[(vertex, color)], []) if pins.get(color.index()) == Some(&vertex) => true,
            ([atom], []) if matches!(scope, ClauseScope::Cube(cube) if cube.contains(atom)) => true,
            ([_, ..], []) => self.covers_a_vertex(has) || self.covers_a_clique(has, clique),
            (_, &[atom]) if self.orders_colors(has, atom, scope) => true,
            ([], _) => self.excludes_the_solution(lacks),
            _ => false,
        }
    }

    fn is_impossible(&self, (vertex, color): Atom) -> bool {
        !self.instance.lists().allowed(vertex).contains(color)
            || self.instance.graph().loops().binary_search(&vertex).is_ok()
    }

    /// Whether these are two colors for one vertex, or one color for both ends of an edge.
    fn are_exclusive(&self, (u, a): Atom, (v, b): Atom) -> bool {
        if u == v { a != b } else { a == b && self.instance.graph().adjacent(u, v) }
    }

    /// Whether the clause names one vertex with every color that it may take.
    fn covers_a_vertex(&self, has: &[Atom]) -> bool {
        let vertex = has[0].0;
        self.instance.colors_of(vertex).all(|color| has.binary_search(&(vertex, color)).is_ok())
    }

    /// Whether the clause names one color at every vertex of a clique that needs all colors.
    fn covers_a_clique(&self, has: &[Atom], checked: &mut Vec<Vertex>) -> bool {
        let vertices = has.iter().map(|&(vertex, _)| vertex).collect_vec();
        let holds = has.len() >= self.instance.color_count()
            && has.iter().map(|(_, color)| color).all_equal()
            && (vertices == *checked || Clique::check(self.instance.graph(), &vertices).is_ok());
        if holds {
            *checked = vertices;
        }
        holds
    }

    /// Whether the clause says that if `vertex` has `color`, an earlier vertex has the next lower
    /// color that is interchangeable with it.
    fn orders_colors(&self, has: &[Atom], (vertex, color): Atom, scope: ClauseScope<'_>) -> bool {
        let lower = self.renamable().and_then(|alike| match scope {
            ClauseScope::Whole => alike.predecessor(color),
            ClauseScope::BeforeCubes => None,
            ClauseScope::Cube(cube) => {
                alike.free_predecessor(color, |it| cube.iter().any(|atom| atom.1 == it))
            }
        });
        let Some(lower) = lower else { return false };
        let order = self.certificate.pins.iter().copied().chain(self.instance.graph().vertices());
        order
            .take_while(|&earlier| earlier != vertex)
            .all(|earlier| has.binary_search(&(earlier, lower)).is_ok())
    }

    /// Whether the clause rules out the solution that is claimed to be unique, or a renaming of it.
    fn excludes_the_solution(&self, lacks: &[Atom]) -> bool {
        let (CertifiedClaim::Unique, [known]) =
            (self.certificate.claim, &self.certificate.solutions[..])
        else {
            return false;
        };
        let colors = lacks.iter().map(|&(_, color)| color).collect_vec();
        lacks.iter().map(|&(vertex, _)| vertex).eq(self.instance.graph().vertices())
            && (colors == *known
                || (self.certificate.up_to_renaming
                    && self.interchangeable.are_renamings(&colors, known)))
    }
}
