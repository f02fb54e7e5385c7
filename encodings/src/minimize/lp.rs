//! Integer programs in the LP format of CPLEX, which all the usual solvers read.
//!
//! The models are those of Jabrayilov and Mutzel, "New Integer Linear Programming Models for the Vertex
//! Coloring Problem" (LATIN 2018): assignment, partial ordering, and the hybrid of both. They differ in the
//! sum that is 1 if a vertex has a color, and all else is written in terms of that sum. A linear constraint
//! is a row, and any other is a unit of flow through its diagram.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Write};

use itertools::Itertools;
use trichrome_model::constraint::{ConstraintKind, Diagram, Linear};
use trichrome_model::{Color, Constraint, Restrictions, Vertex};

use super::goal::{Minimization, Objective};
use crate::cnf::Encoding;
use crate::comment::write_comment;
use crate::pinning::Pins;

/// The terms or names on one line. Some readers take only a few hundred characters.
const LINE_TERMS: usize = 6;

/// The numbers count from 1.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum LpVariable {
    /// This vertex has this color.
    Has(usize, usize),
    /// The color of this vertex is above this one.
    Above(usize, usize),
    /// This color or a later one is in use.
    Used(usize),
    /// The edge between these vertices clashes.
    Clash(usize, usize),
    /// The flow in this constraint, layer and transition.
    Flow(usize, usize, usize),
    /// The constant 1, which moves to the right side of its row.
    One,
}

impl fmt::Display for LpVariable {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Has(vertex, color) => write!(out, "x{vertex}_{color}"),
            Self::Above(vertex, color) => write!(out, "y{vertex}_{color}"),
            Self::Used(color) => write!(out, "w{color}"),
            Self::Clash(u, v) => write!(out, "z{u}_{v}"),
            Self::Flow(constraint, layer, arc) => write!(out, "f{constraint}_{layer}_{arc}"),
            Self::One => unreachable!("a constant has no name"),
        }
    }
}

use LpVariable::{Above, Clash, Flow, Has, One, Used};

type LpTerm = (i64, LpVariable);

/// Writes rows, or only counts them.
struct LpRows<'a> {
    out: Option<&'a mut dyn Write>,
    count: u128,
}

impl LpRows<'_> {
    /// The sum of the `terms` is related to `bound` by `sense`: `<=`, `=` or `>=`.
    fn add(
        &mut self,
        terms: impl IntoIterator<Item = LpTerm>,
        sense: &str,
        bound: i64,
    ) -> io::Result<()> {
        self.count += 1;
        let Some(out) = &mut self.out else { return Ok(()) };
        write!(out, " r{}:", self.count)?;
        let constant = write_sum(out, terms)?;
        writeln!(out, " {sense} {}", bound - constant)
    }

    /// Adds as many rows for each of `count` items, so that counting takes no time.
    fn each_alike<Item>(
        &mut self,
        count: usize,
        mut items: impl Iterator<Item = Item>,
        mut add: impl FnMut(&mut Self, Item) -> io::Result<()>,
    ) -> io::Result<()> {
        if self.out.is_some() {
            return items.try_for_each(|item| add(self, item));
        }
        let before = self.count;
        items.take(1).try_for_each(|item| add(self, item))?;
        self.count = before + (self.count - before) * count as u128;
        Ok(())
    }
}

/// Writes the `terms` with each variable once, and returns their constant. Readers want at least one term.
fn write_sum(out: &mut dyn Write, terms: impl IntoIterator<Item = LpTerm>) -> io::Result<i64> {
    let mut sum = BTreeMap::new();
    terms.into_iter().for_each(|(factor, variable)| *sum.entry(variable).or_insert(0) += factor);
    let constant = sum.remove(&One).unwrap_or(0);
    sum.retain(|_, factor| *factor != 0);
    if sum.is_empty() {
        write!(out, " 0 zero")?;
    }
    for (at, (variable, factor)) in sum.into_iter().enumerate() {
        let gap = if at > 0 && at % LINE_TERMS == 0 { "\n  " } else { " " };
        let sign = if factor < 0 {
            "- "
        } else if at > 0 {
            "+ "
        } else {
            ""
        };
        match factor.abs() {
            1 => write!(out, "{gap}{sign}{variable}"),
            size => write!(out, "{gap}{sign}{size} {variable}"),
        }?;
    }
    Ok(constant)
}

/// The integer program of one minimization.
#[derive(Debug)]
pub struct IntegerProgram<'a> {
    goal: &'a Minimization,
    encoding: Encoding,
    pins: Pins,
    /// Each constraint, with its diagram unless it is linear.
    constraints: Vec<(Constraint, Option<Diagram>)>,
}

impl<'a> IntegerProgram<'a> {
    /// If it `is_pinned` and colors are interchangeable, a clique has the first colors.
    pub fn new(
        goal: &'a Minimization,
        encoding: Encoding,
        is_pinned: bool,
    ) -> Result<Self, String> {
        if encoding == Encoding::Log {
            return Err(
                "an integer program has no `encoding=log`; it takes assignment, order or hybrid"
                    .into(),
            );
        }
        let unfold = |constraint: &Constraint| match constraint.kind() {
            ConstraintKind::Linear(_) => Ok((constraint.clone(), None)),
            _ => constraint
                .unfold(goal.hard.color_count())
                .map(|it| (constraint.clone(), Some(it.into_owned()))),
        };
        let constraints =
            goal.hard.all_constraints().and_then(|all| all.iter().map(unfold).try_collect());
        let pins = if is_pinned { Pins::of(&goal.hard) } else { Pins::none() };
        Ok(Self {
            goal,
            encoding,
            pins,
            constraints: constraints.map_err(|error| error.to_string())?,
        })
    }

    /// The numbers of its variables and of its rows.
    pub fn size(&self) -> [u128; 2] {
        let mut rows = LpRows { out: None, count: 0 };
        self.add_rows(&mut rows).expect("nothing is written");
        let flows: usize =
            self.constraints.iter().flat_map(|it| &it.1).map(Diagram::transition_count).sum();
        let penalties = self.penalties().count();
        let colors = self.goal.hard.graph().vertex_count() as u128
            * self.variables_of(Vertex::new(0)).count() as u128;
        [colors + (flows + penalties) as u128, rows.count]
    }

    /// Writes it after the `comments`.
    pub fn write(&self, out: &mut dyn Write, comments: &[String]) -> io::Result<()> {
        comments.iter().try_for_each(|text| write_comment(&mut &mut *out, '\\', text))?;
        let (objective, encoding) = (self.goal.objective, self.encoding);
        writeln!(
            out,
            "\\ made with --minimize {objective} --encoding {encoding}, and {} pinned vertices",
            self.pins.vertices().len()
        )?;
        writeln!(out, "\\ x5_3: vertex 5 has color 3; y5_3: its color is above 3")?;
        writeln!(
            out,
            "\\ w3: color 3 or a later one is in use; z5_8: the edge between 5 and 8 clashes"
        )?;
        write!(out, "Minimize\n {objective}:")?;
        write_sum(out, self.penalties())?;
        writeln!(out, "\nSubject To")?;
        let mut rows = LpRows { out: Some(out), count: 0 };
        self.add_rows(&mut rows)?;
        writeln!(out, "Binary")?;
        let colors = self.goal.hard.graph().vertices().flat_map(|vertex| self.variables_of(vertex));
        for line in &colors.chain(self.penalties().map(|term| term.1)).chunks(LINE_TERMS) {
            writeln!(out, " {}", line.format(" "))?;
        }
        writeln!(out, "End")
    }

    /// The terms of the objective.
    fn penalties(&self) -> impl Iterator<Item = LpTerm> {
        let colors = self.goal.hard.colors().filter(|_| self.goal.objective == Objective::Colors);
        let clashes = self
            .goal
            .soft_edges
            .iter()
            .map(|&(u, v, cost)| (cost as i64, Clash(u.number(), v.number())));
        colors.map(|color| (1, Used(color.number()))).chain(clashes)
    }

    fn variables_of(&self, vertex: Vertex) -> impl Iterator<Item = LpVariable> {
        let (vertex, count) = (vertex.number(), self.goal.hard.color_count());
        let has =
            (1..=count).filter(|_| self.encoding != Encoding::Order).map(move |it| Has(vertex, it));
        has.chain(
            (1..count)
                .filter(|_| self.encoding != Encoding::Assignment)
                .map(move |it| Above(vertex, it)),
        )
    }

    /// `factor` times the sum that is 1 if `vertex` has `color`, and otherwise 0.
    fn has(&self, factor: i64, vertex: Vertex, color: Color) -> Vec<LpTerm> {
        match self.encoding {
            Encoding::Order => self.switches_at(factor, vertex, color),
            _ => vec![(factor, Has(vertex.number(), color.number()))],
        }
    }

    /// The same sum by the variables of the partial ordering: above the color before, and not above this one.
    fn switches_at(&self, factor: i64, vertex: Vertex, color: Color) -> Vec<LpTerm> {
        let before = if color.index() == 0 { One } else { Above(vertex.number(), color.index()) };
        let is_last = color.number() == self.goal.hard.color_count();
        [(factor, before)]
            .into_iter()
            .chain((!is_last).then_some((-factor, Above(vertex.number(), color.number()))))
            .collect()
    }

    fn add_rows(&self, rows: &mut LpRows<'_>) -> io::Result<()> {
        let instance = &self.goal.hard;
        let Restrictions { graph, color_count, lists, constraints: _, limits: _ } =
            instance.restrictions();
        let (colors, counts_colors) = (instance.colors(), self.goal.objective == Objective::Colors);
        let pair = |u, v, color| [self.has(1, u, color), self.has(1, v, color)].concat();
        rows.each_alike(graph.vertex_count(), graph.vertices(), |rows, vertex| {
            self.add_vertex(rows, vertex)
        })?;
        self.pins
            .iter()
            .try_for_each(|(vertex, color)| rows.add(self.has(1, vertex, color), "=", 1))?;
        for (vertex, list) in lists.iter() {
            rows.add(list.iter().flat_map(|&color| self.has(1, vertex, color)), "=", 1)?;
        }
        // A loop counts its vertex twice, which leaves it no color.
        rows.each_alike(graph.edge_count(), graph.edges(), |rows, (u, v)| {
            colors.clone().try_for_each(|it| {
                rows.add(pair(u, v, it).into_iter().chain([(-1, Used(it.number()))]), "<=", 0)
            })
        })?;
        rows.each_alike(
            self.goal.soft_edges.len(),
            self.goal.soft_edges.iter(),
            |rows, &(u, v, _)| {
                let clash = (-1, Clash(u.number(), v.number()));
                colors
                    .clone()
                    .try_for_each(|it| rows.add(pair(u, v, it).into_iter().chain([clash]), "<=", 1))
            },
        )?;
        if counts_colors {
            let alone = graph.vertices().filter(|&vertex| graph.degree(vertex) == 0);
            rows.each_alike(alone.clone().count(), alone, |rows, vertex| {
                colors.clone().try_for_each(|it| {
                    rows.add(
                        self.has(1, vertex, it).into_iter().chain([(-1, Used(it.number()))]),
                        "<=",
                        0,
                    )
                })
            })?;
            (1..color_count)
                .try_for_each(|it| rows.add([(1, Used(it)), (-1, Used(it + 1))], ">=", 0))?;
        }
        for (number, (constraint, diagram)) in (1..).zip(&self.constraints) {
            if let ConstraintKind::Linear(sum) = constraint.kind() {
                self.add_sum(rows, sum)?;
            }
            diagram.iter().try_for_each(|diagram| self.add_flow(rows, number, diagram))?;
        }
        // Some readers want at least one row.
        if rows.count == 0 { rows.add([], "=", 0) } else { Ok(()) }
    }

    /// Says that `vertex` has one color.
    fn add_vertex(&self, rows: &mut LpRows<'_>, vertex: Vertex) -> io::Result<()> {
        let (mut colors, count, number) =
            (self.goal.hard.colors(), self.goal.hard.color_count(), vertex.number());
        match self.encoding {
            _ if count == 0 => return rows.add([], "=", 1),
            Encoding::Order => (2..count).try_for_each(|it| {
                rows.add([(1, Above(number, it - 1)), (-1, Above(number, it))], ">=", 0)
            })?,
            Encoding::Hybrid => colors.try_for_each(|it| {
                rows.add(
                    [self.has(1, vertex, it), self.switches_at(-1, vertex, it)].concat(),
                    "=",
                    0,
                )
            })?,
            _ => return rows.add(colors.flat_map(|color| self.has(1, vertex, color)), "=", 1),
        }
        // These are implied, but give the partial ordering its stronger relaxation.
        let later = (1..count).filter(|_| self.goal.objective == Objective::Colors);
        later
            .into_iter()
            .try_for_each(|it| rows.add([(1, Above(number, it)), (-1, Used(it + 1))], "<=", 0))
    }

    fn add_sum(
        &self,
        rows: &mut LpRows<'_>,
        Linear { terms, range, .. }: &Linear,
    ) -> io::Result<()> {
        let weights = terms.iter().flat_map(|term| {
            term.weights.iter().map(|&(color, weight)| (term.vertex, color, weight))
        });
        let weights = weights.filter(|it| it.1.index() < self.goal.hard.color_count());
        let sum =
            || weights.clone().flat_map(|(vertex, color, weight)| self.has(weight, vertex, color));
        if *range.start() > weights.clone().map(|it| it.2.min(0)).sum() {
            rows.add(sum(), ">=", *range.start())?;
        }
        if *range.end() < weights.clone().map(|it| it.2.max(0)).sum() {
            rows.add(sum(), "<=", *range.end())?;
        }
        Ok(())
    }

    /// A node has one transition for a color at most, so whole colors leave the flow no way to split.
    fn add_flow(
        &self,
        rows: &mut LpRows<'_>,
        constraint: usize,
        diagram: &Diagram,
    ) -> io::Result<()> {
        if !diagram.has_path {
            return rows.add([], "=", 1);
        }
        let mut arriving = vec![vec![(-1, One)]];
        for (at, (&vertex, layer)) in diagram.vertices.iter().zip(&diagram.layers).enumerate() {
            let mut by_color =
                self.goal.hard.colors().map(|color| self.has(-1, vertex, color)).collect_vec();
            let mut next =
                vec![Vec::new(); diagram.layers.get(at + 1).map_or(1, |it| it.node_count)];
            for (arc, transition) in (1..).zip(&layer.transitions) {
                let flow = Flow(constraint, at + 1, arc);
                by_color[transition.color.index()].push((1, flow));
                arriving[transition.from as usize].push((1, flow));
                next[transition.to as usize].push((-1, flow));
            }
            let balances = std::mem::replace(&mut arriving, next);
            by_color.into_iter().chain(balances).try_for_each(|terms| rows.add(terms, "=", 0))?;
        }
        Ok(())
    }
}
