//! Chooses a propagator for each constraint, and adds those for what the constraints imply together.

use foldhash::HashMap;
use indexmap::IndexSet;
use itertools::Itertools;
use trichrome_model::constraint::{ConstraintKind, Linear, Relation};
use trichrome_model::{Constraint, Instance, Vertex};

use super::automaton::Automaton;
use super::bits::{Colors, Set, below, each};
use super::color_sets::ColorSets;
use super::digit_sum::Equation;
use super::implied_sums;
use super::leftovers::Leftovers;
use super::network::{Network, Related};
use super::propagator::{Filter, Propagator, on_clique, sums};
use super::relation::{AllowedPairs, Supports, transposed};
use super::reserve::Reserve;
use super::store::{Store, Structure};
use super::tuning;
use super::weighted_sum::WeightedSum;

/// The largest coefficient of a [`DigitSum`]. No sum of such terms overflows.
const MAX_COEFFICIENT: i64 = 1 << 40;

/// Returns `None` if it is plain already that there is no coloring.
pub(super) fn network<const WORDS: usize>(
    instance: &Instance,
) -> Option<(Network<WORDS>, Reserve<'_>)> {
    let mut builder = NetworkBuilder::<WORDS>::new(instance);
    instance.constraints().iter().try_for_each(|constraint| builder.add(constraint))?;
    let NetworkBuilder { mut structure, domains, relations, equations, mut costly } = builder;

    for (&(u, v), _) in relations
        .iter()
        .filter(|(_, rows)| rows.iter().zip(0..).all(|(row, at)| row >> at & 1 == 0))
    {
        structure.neighbors[u].insert(v);
        structure.neighbors[v].insert(u);
    }
    let most = if equations.is_empty() {
        tuning::MAX_LEFTOVERS
    } else {
        tuning::MAX_LEFTOVERS_BESIDE_SUMS
    };
    let leftovers = Leftovers::find(&structure, most * structure.color_count / 9);
    leftovers.iter().for_each(|it| it.add_edges(&mut structure.neighbors));
    let has_loop = structure.neighbors.iter().enumerate().any(|(vertex, own)| own.contains(vertex));
    if has_loop || domains.contains(&0) {
        return None;
    }

    let mut propagators = related_cliques(instance.constraints(), &structure);
    propagators.extend(equations.iter().flat_map(|it| sums(it, &structure, false)));
    let implied = implied_sums::find(&structure, &equations, false);
    propagators.extend(implied.iter().flat_map(|it| sums(it, &structure, true)));
    propagators.extend(leftovers.iter().map(|Leftovers { sides }| Propagator {
        is_implied: true,
        filter: Filter::Leftovers,
        vertices: sides.iter().flat_map(|side| side.iter()).collect(),
        parts: sides.to_vec(),
    }));
    propagators.append(&mut costly);
    if implied.iter().any(|it| it.terms.is_empty()) {
        return None;
    }
    let tables = relation_tables(relations, &structure);
    let mut network = Network::new(Store::new(structure, domains), tables);
    network.extend(propagators);
    Some((network, Reserve { instance, equations, implied }))
}

struct NetworkBuilder<const WORDS: usize> {
    structure: Structure<WORDS>,
    domains: Vec<Colors>,
    /// All that is said of each pair of vertices, with the lower one first.
    relations: HashMap<(usize, usize), AllowedPairs>,
    equations: Vec<Equation>,
    /// The propagators that run last.
    costly: Vec<Propagator<WORDS>>,
}

impl<const WORDS: usize> NetworkBuilder<WORDS> {
    fn new(instance: &Instance) -> Self {
        let (graph, color_count) = (instance.graph(), instance.color_count());
        let set =
            |vertices: &[Vertex]| vertices.iter().map(|it| it.index()).collect::<Set<WORDS>>();
        let mut neighbors =
            graph.vertices().map(|vertex| set(graph.neighbors(vertex))).collect_vec();
        graph.loops().iter().for_each(|it| neighbors[it.index()].insert(it.index()));
        let houses = match graph.houses().is_empty() {
            true => instance.full_cliques().map(|clique| set(&clique)).collect_vec(),
            false => graph
                .houses()
                .iter()
                .filter(|it| it.len() == color_count)
                .map(|it| set(&it))
                .collect(),
        };
        let houses = houses.into_iter().take(Set::<WORDS>::CAPACITY).collect_vec();
        let mut domains = vec![below(color_count as i64); neighbors.len()];
        for (vertex, list) in instance.lists().iter() {
            domains[vertex.index()] = list.iter().map(|color| 1 << color.index()).sum();
        }
        let structure = Structure { color_count, neighbors, houses };
        Self {
            structure,
            domains,
            relations: HashMap::default(),
            equations: Vec::new(),
            costly: Vec::new(),
        }
    }

    /// Returns `None` if `constraint` never holds.
    fn add(&mut self, constraint: &Constraint) -> Option<()> {
        let color_count = self.structure.color_count;
        let vertices = || constraint.vertices().map(|vertex| vertex.index()).collect_vec();
        let alone = |filter| Propagator {
            is_implied: false,
            filter,
            vertices: vertices(),
            parts: Vec::new(),
        };
        match constraint.kind() {
            ConstraintKind::Relation(relation) => {
                let [u, v] = relation.vertices.map(|vertex| vertex.index());
                self.relate(u, v, rows(relation, color_count));
            }
            ConstraintKind::Linear(sum) => {
                let sum = weighted_sum(sum, color_count);
                let range = sum.least..=sum.most;
                let fitting = |weights: &[i64], more: i64| -> Colors {
                    weights
                        .iter()
                        .positions(|it| range.contains(&(it + more)))
                        .map(|at| 1 << at)
                        .sum()
                };
                let equation = equation(&vertices(), &sum);
                match (&vertices()[..], &sum.weights[..]) {
                    _ if range.is_empty() => return None,
                    ([], _) => return range.contains(&0).then_some(()),
                    ([vertex], [weights]) => self.domains[*vertex] &= fitting(weights, 0),
                    _ if equation.is_some() => {}
                    ([u, v], [first, second]) => {
                        self.relate(*u, *v, first.iter().map(|&it| fitting(second, it)).collect())
                    }
                    _ => self.costly.push(alone(Filter::WeightedSum(sum))),
                }
                self.equations.extend(equation);
            }
            ConstraintKind::Automaton(_) => {
                let diagram = constraint.unfold(color_count).expect("it is unfolded already");
                diagram.has_path.then_some(())?;
                self.costly.push(alone(Filter::Automaton(Automaton::new(&diagram))));
            }
        }
        Some(())
    }

    fn relate(&mut self, u: usize, v: usize, rows: AllowedPairs) {
        if u == v {
            self.domains[u] &= rows.iter().zip(0..).map(|(row, at)| row & 1 << at).sum::<Colors>();
            return;
        }
        let rows = if u < v { rows } else { transposed(&rows) };
        let intersect = |known: &mut AllowedPairs| {
            known.iter_mut().zip(&rows).for_each(|(known, row)| *known &= row)
        };
        self.relations.entry((u.min(v), u.max(v))).and_modify(intersect).or_insert(rows);
    }
}

fn rows(relation: &Relation, color_count: usize) -> AllowedPairs {
    let mut rows = vec![0; color_count];
    for (first, second) in relation.pairs.iter().filter(|(a, b)| a.max(b).index() < color_count) {
        rows[first.index()] |= 1 << second.index();
    }
    rows
}

fn weighted_sum(sum: &Linear, color_count: usize) -> WeightedSum {
    let terms = sum.terms.iter().map(|term| {
        let mut weights = vec![0; color_count];
        let own = term.weights.iter().filter(|(color, _)| color.index() < color_count);
        own.for_each(|&(color, weight)| weights[color.index()] = weight);
        weights
    });
    WeightedSum { weights: terms.collect(), least: *sum.range.start(), most: *sum.range.end() }
}

/// `sum` as an equation, if it allows one total, and each term's weights rise or fall in equal steps.
fn equation(vertices: &[usize], sum: &WeightedSum) -> Option<Equation> {
    (sum.least == sum.most && !vertices.is_empty()).then_some(())?;
    let term = |(vertex, weights): (&usize, &Vec<i64>)| {
        let step = weights.windows(2).map(|pair| pair[1] - pair[0]).all_equal_value().ok()?;
        (1..=MAX_COEFFICIENT).contains(&step.abs()).then_some((*vertex, step))
    };
    let terms = vertices.iter().zip(&sum.weights).map(term).collect::<Option<_>>()?;
    Some(Equation {
        terms,
        total: sum.least - sum.weights.iter().map(|weights| weights[0]).sum::<i64>(),
    })
}

/// The relations of each vertex in both directions, and their tables, of which many are the same.
fn relation_tables<const WORDS: usize>(
    relations: HashMap<(usize, usize), AllowedPairs>,
    structure: &Structure<WORDS>,
) -> (Vec<Related>, Vec<Supports>) {
    let mut related = vec![Related::new(); structure.neighbors.len()];
    let mut tables = IndexSet::<AllowedPairs, foldhash::fast::RandomState>::default();
    for ((u, v), mut rows) in relations.into_iter().sorted_unstable_by_key(|it| it.0) {
        if structure.neighbors[u].contains(v) {
            rows.iter_mut().zip(0..).for_each(|(row, at)| *row &= !(1 << at));
        }
        let table = tables.insert_full(rows).0;
        related[u].push((v, 2 * table));
        related[v].push((u, 2 * table + 1));
    }
    let both_ways = |rows: &AllowedPairs| [Supports::new(rows), Supports::new(&transposed(rows))];
    (related, tables.iter().flat_map(both_ways).collect())
}

/// Finds the runs of `constraints` that put one symmetric relation on every pair of a clique.
fn related_cliques<const WORDS: usize>(
    mut constraints: &[Constraint],
    structure: &Structure<WORDS>,
) -> Vec<Propagator<WORDS>> {
    fn relation(constraint: &Constraint) -> Option<&Relation> {
        if let ConstraintKind::Relation(relation) = constraint.kind() {
            Some(relation)
        } else {
            None
        }
    }
    let mut found = Vec::new();
    while let Some(next) = constraints.first() {
        let mut used = 1;
        if let Some(first) = relation(next) {
            let run =
                constraints.iter().map_while(relation).take_while(|it| it.pairs == first.pairs);
            let run = run.map(|it| it.vertices.map(|vertex| vertex.index()));
            let leader = first.vertices[0].index();
            let followers = run.clone().take_while(|it| it[0] == leader).map(|it| it[1]);
            let vertices = [leader].into_iter().chain(followers).collect_vec();
            let pairs = || vertices.iter().copied().array_combinations::<2>();
            let pair_count = vertices.len() * (vertices.len() - 1) / 2;
            if pairs().eq(run.take(pair_count))
                && pairs().all(|[u, v]| structure.neighbors[u].contains(v))
            {
                let rows = rows(first, structure.color_count);
                let all = below(structure.color_count as i64);
                let next_colors = |set| each(set).fold(all, |common, color| common & rows[color]);
                let sets = (rows == transposed(&rows))
                    .then(|| ColorSets::new(vertices.len(), next_colors, |_| true));
                // A loose relation on two vertices seldom requires a color.
                found.extend(
                    sets.flatten()
                        .filter(|it| pair_count > 1 || it.len() < structure.color_count)
                        .map(|sets| on_clique(sets, vertices.clone())),
                );
                used = pair_count;
            }
        }
        constraints = &constraints[used..];
    }
    found
}
