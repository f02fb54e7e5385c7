//! Justifies each clause of a certificate's formula from its instance.
//!
//! Variable k(v - 1) + c says that vertex v has color c. Suppose a solution that the claim denies.
//! Where renamings are as good as itself, take the one whose interchangeable colors first appear in
//! ascending order, reading the pins and then all vertices. A clause is justified if that solution
//! must satisfy it. So if no assignment satisfies them all, there is no such solution.
//!
//! Later variables belong to the constraints, and [`crate::diagrams`] justifies their clauses.

use itertools::Itertools;
use trichrome_model::{Clique, Color, Instance, Vertex};

use crate::diagrams::Diagrams;
use crate::interchangeable::InterchangeableColors;
use crate::lrat::StoredFormula;
use crate::manifest::{CertificateData, CertifiedClaim};
use crate::numbers::NumberLines;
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
    /// The last clique that was checked. Each color has a clause for it.
    clique: Vec<Vertex>,
}

impl<'a> Justifier<'a> {
    pub(crate) fn new(
        certificate: &'a CertificateData,
        instance: &'a Instance,
        stop: &StopSignal<'_>,
    ) -> Result<Self, String> {
        let pins = &certificate.pins;
        let may_rename = certificate.claim != CertifiedClaim::Unique || certificate.up_to_renaming;
        if !pins.is_empty() {
            Clique::check(instance.graph(), pins).map_err(|_| "its pins are not a clique")?;
            if pins.len() > instance.color_count() {
                return Err("it has more pins than colors".into());
            } else if !instance.lists().is_empty() || !instance.constraints().is_empty() {
                return Err("pins are not sound beside givens, lists or constraints".into());
            } else if !may_rename {
                return Err("pins are not sound for a labeled claim of uniqueness".into());
            }
        }
        let interchangeable = InterchangeableColors::of(instance);
        let diagrams = Diagrams::of(instance, stop)?;
        Ok(Self {
            certificate,
            instance,
            interchangeable,
            diagrams,
            may_rename,
            clique: Vec::new(),
        })
    }

    pub(crate) fn read_formula(
        mut self,
        mut lines: NumberLines<'_>,
    ) -> Result<StoredFormula, String> {
        let color_count = self.instance.color_count();
        let color_variables = self.instance.graph().vertex_count() * color_count;
        let variable_count = self.diagrams.variable_count();
        let mut numbers = Vec::new();
        let clause_count = match (lines.next(&mut numbers, &[b"p", b"cnf"])?, &numbers[..]) {
            (Some(true), &[variables, clauses])
                if i32::try_from(variable_count).map(i64::from) == Ok(variables) =>
            {
                clauses
            }
            _ => {
                return Err(lines.error(format!(
                    "expected the header of a formula with {variable_count} variables"
                )));
            }
        };
        let mut formula = StoredFormula { variable_count, literals: Vec::new(), ends: vec![0] };
        let (mut has, mut lacks) = (Vec::new(), Vec::new());
        while lines.next(&mut numbers, &[])?.is_some() {
            let is_literal =
                |number: &i64| (1..=variable_count as u64).contains(&number.unsigned_abs());
            let Some((0, literals)) =
                numbers.split_last().filter(|(_, literals)| literals.iter().all(is_literal))
            else {
                return Err(
                    lines.error("expected a clause over the formula's variables, and then 0")
                );
            };
            has.clear();
            lacks.clear();
            formula.literals.extend(literals.iter().map(|&literal| literal as i32));
            let has_helper = literals.iter().any(|it| it.unsigned_abs() > color_variables as u64);
            for &literal in literals.iter().filter(|_| !has_helper) {
                let index = literal.unsigned_abs() as usize - 1;
                let atom = (Vertex::new(index / color_count), Color::new(index % color_count));
                if literal > 0 { &mut has } else { &mut lacks }.push(atom);
            }
            formula.ends.push(formula.literals.len());
            if (has_helper || !self.justifies(&mut has, &mut lacks))
                && !self.diagrams.justify(literals)
            {
                return Err(lines.error(
                    "nothing in the instance justifies this clause: no vertex, edge, list, constraint, clique, pin or excluded solution",
                ));
            }
        }
        match formula.ends.len() as i64 - 1 {
            found if found == clause_count => Ok(formula),
            found => Err(lines.error(format!(
                "the header declares {clause_count} clauses, but there are {found}"
            ))),
        }
    }

    /// Whether the instance justifies the clause which says that one of `has` is true, or one of `lacks` is false.
    fn justifies(&mut self, has: &mut [Atom], lacks: &mut [Atom]) -> bool {
        has.sort_unstable();
        lacks.sort_unstable();
        let (instance, pins) = (self.instance, &self.certificate.pins);
        match (&*has, &*lacks) {
            ([], []) if instance.color_count() == 0 && instance.graph().vertex_count() > 0 => true,
            ([], &[atom]) if self.is_impossible(atom) => true,
            ([], &[a, b]) if self.are_exclusive(a, b) => true,
            (&[(vertex, color)], []) if pins.get(color.index()) == Some(&vertex) => true,
            ([_, ..], []) => self.covers_a_vertex(has) || self.covers_a_clique(has),
            (_, &[atom]) if self.orders_colors(has, atom) => true,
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
    fn covers_a_clique(&mut self, has: &[Atom]) -> bool {
        let vertices = has.iter().map(|&(vertex, _)| vertex).collect_vec();
        let holds = has.len() >= self.instance.color_count()
            && has.iter().map(|(_, color)| color).all_equal()
            && (vertices == self.clique || Clique::check(self.instance.graph(), &vertices).is_ok());
        if holds {
            self.clique = vertices;
        }
        holds
    }

    /// Whether the clause says that if `vertex` has `color`, an earlier vertex has the next lower
    /// color that is interchangeable with it.
    fn orders_colors(&self, has: &[Atom], (vertex, color): Atom) -> bool {
        let Some(lower) = self.interchangeable.predecessor(color).filter(|_| self.may_rename)
        else {
            return false;
        };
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
