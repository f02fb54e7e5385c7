//! Annealed set packing, for Latin squares and Sudokus, where every edge lies in a clique of k.
//!
//! A coloring is then an exact cover: an *option* gives a vertex a color, and covers the *items* for
//! that vertex and for that color in each of its cliques. The search keeps disjoint options, and treats
//! all items alike. A step takes an uncovered item, and draws one of its options by what it is worth
//! against those that it would displace. Each option is worth a common price, which is the inverse of a
//! temperature, plus a bonus from its [odds](super::option_odds).
//!
//! In each short cycle the price rises, which presses the last items in, and falls back. Over a round,
//! its level is steered so that ever fewer items are uncovered, and at the end it rises by one. Each
//! round is longer than the last.

use fastrand::Rng;
use itertools::Itertools;
use trichrome_model::{Color, Instance};

use super::forced_colors::ColorTable;
use super::option_odds::log_odds;
use super::sparse_set::SparseSet;
use crate::budget::Meter;
use crate::chromatic::attempt::{AttemptOutcome, ColoringAttempt};
use crate::chromatic::noise::{NOISE_LENGTH, choose};
use crate::chromatic::tuning;

/// Worths are integers, in so many parts of one.
const UNIT: f64 = 256.0;

/// The most colors, which leaves a byte enough to tell the options of an item and no move apart.
const MAX_COLORS: usize = 255;

/// The owner of an uncovered item.
const UNCOVERED: u32 = u32::MAX;

pub(in crate::chromatic) fn search(attempt: &mut ColoringAttempt<'_>) -> AttemptOutcome {
    let (instance, meter) = (attempt.instance, &mut Meter::new(attempt.budget));
    let Some(cliques) = cliques_of_vertices(instance) else { return AttemptOutcome::GaveUp };
    let Some(table) = ColorTable::propagated(instance, meter) else {
        return if meter.is_spent() { AttemptOutcome::Stopped } else { AttemptOutcome::GaveUp };
    };
    match cliques[0].len() {
        2 => complete::<3>(instance, &cliques, &table, attempt.random, meter),
        _ => complete::<4>(instance, &cliques, &table, attempt.random, meter),
    }
}

/// The cliques of each vertex by their numbers, if cliques of k hold all edges, and every vertex is in
/// two of them or every vertex in three.
fn cliques_of_vertices(instance: &Instance) -> Option<Vec<Vec<usize>>> {
    let (graph, color_count) = (instance.graph(), instance.color_count());
    let fits = color_count <= MAX_COLORS
        && graph.max_degree() < 3 * color_count
        && graph.vertex_count().is_multiple_of(color_count)
        && graph.vertex_count() * color_count <= tuning::PACKING_MAX_OPTIONS;
    let full = fits.then(|| instance.full_cliques().collect_vec()).filter(|it| !it.is_empty())?;
    let mut cliques = vec![Vec::new(); graph.vertex_count()];
    for (number, clique) in full.iter().enumerate() {
        clique.iter().for_each(|vertex| cliques[vertex.index()].push(number));
    }
    let is_regular = matches!(cliques.iter().map(Vec::len).all_equal_value(), Ok(2 | 3));
    (is_regular && full.len() == graph.clique_cover().iter().count()).then_some(cliques)
}

/// Colors the vertices that `table` leaves open. Each option has `WIDTH` items.
fn complete<const WIDTH: usize>(
    instance: &Instance,
    cliques: &[Vec<usize>],
    table: &ColorTable,
    random: &mut Rng,
    meter: &mut Meter<'_>,
) -> AttemptOutcome {
    let (count, color_count) = (cliques.len(), instance.color_count());
    let is_open = |&vertex: &usize| table.colors_of(vertex).nth(1).is_some();
    let choices = |vertex| table.colors_of(vertex).map(move |color| (vertex, color));
    let meanings = (0..count).filter(is_open).flat_map(choices).collect_vec();
    // Items are numbered as they first appear, so those that the givens cover are left out.
    let (mut numbers, mut item_count) = (vec![None; WIDTH * count], 0);
    let mut number = |item: usize| {
        *numbers[item].get_or_insert_with(|| {
            item_count += 1;
            item_count - 1
        })
    };
    let items_of = |&(vertex, color): &(usize, usize)| {
        let in_clique = |at: usize| count + cliques[vertex][at] * color_count + color;
        std::array::from_fn(|at| number(at.checked_sub(1).map_or(vertex, in_clique)))
    };
    let options: Vec<[u32; WIDTH]> = meanings.iter().map(items_of).collect();
    let (item_count, mut bonuses) = (item_count as usize, vec![0.0; options.len()]);
    if item_count != WIDTH * (0..count).filter(is_open).count() {
        // Some color has no place left in some clique.
        return AttemptOutcome::GaveUp;
    }

    let mut cycles = tuning::PACKING_FIRST_CYCLES;
    while !meter.is_spent_after(100 * options.len()) {
        let mut packing = Packing::new(&options, &bonuses, item_count, random);
        if packing.anneal(cycles, random, meter) {
            let first = |vertex| Color::new(table.colors_of(vertex).next().unwrap_or(0));
            let mut colors = (0..count).map(first).collect_vec();
            for (vertex, color) in packing.owners.iter().map(|&option| meanings[option as usize]) {
                colors[vertex] = Color::new(color);
            }
            return AttemptOutcome::Colored(colors);
        }
        // The odds assume that two options share at most one item, which fails in a Sudoku's boxes.
        if cycles == tuning::PACKING_FIRST_CYCLES && WIDTH == 3 {
            bonuses = log_odds(&options, item_count, meter);
        }
        cycles += cycles * 2 / 5;
    }
    AttemptOutcome::Stopped
}

/// An option as its items list it.
#[derive(Clone, Copy)]
struct ListedOption<const WIDTH: usize> {
    items: [u32; WIDTH],
    number: u32,
    bonus: i32,
}

/// Options that share no item.
struct Packing<'a, const WIDTH: usize> {
    options: &'a [[u32; WIDTH]],
    options_of: Vec<Vec<ListedOption<WIDTH>>>,
    /// For each item, the option that covers it, and what that is worth. Uncovered, it is worth 0.
    owners: Vec<u32>,
    worths: Vec<i32>,
    uncovered: SparseSet,
    price: i32,
    /// Draws from the Gumbel distribution. The best of some worths plus such noise is a Boltzmann draw.
    noise: Vec<i32>,
}

impl<'a, const WIDTH: usize> Packing<'a, WIDTH> {
    fn new(
        options: &'a [[u32; WIDTH]],
        log_odds: &[f64],
        item_count: usize,
        random: &mut Rng,
    ) -> Self {
        let mean = log_odds.iter().sum::<f64>() / log_odds.len() as f64;
        let (mut options_of, mut uncovered) =
            (vec![Vec::new(); item_count], SparseSet::new(item_count));
        for ((&items, odds), number) in options.iter().zip(log_odds).zip(0..) {
            let bonus = (UNIT * tuning::PACKING_BELIEF * (odds - mean)) as i32;
            items.iter().for_each(|&it| {
                options_of[it as usize].push(ListedOption { items, number, bonus })
            });
        }
        (0..item_count).for_each(|item| uncovered.insert(item));
        let gumbel = |_| (-UNIT * (-random.f64().clamp(1e-9, 1.0 - 1e-9).ln()).ln()) as i32;
        let noise = (0..=NOISE_LENGTH + MAX_COLORS).map(gumbel).collect();
        let (owners, worths) = (vec![UNCOVERED; item_count], vec![0; item_count]);
        Self { options, options_of, owners, worths, uncovered, price: 0, noise }
    }

    /// Runs one round of so many `cycles`, and says whether it has covered every item.
    fn anneal(&mut self, cycles: usize, random: &mut Rng, meter: &mut Meter<'_>) -> bool {
        let ((length, rise), item_count) = (tuning::PACKING_CYCLE, self.owners.len());
        let (first, last) = tuning::PACKING_UNCOVERED;
        let (stages, mut level) = (cycles * length, 3.0);
        for stage in 0..stages + stages / 8 {
            let part = first + (last - first) * stage as f64 / stages as f64;
            // Options with more items need more room to move.
            let aim = (part * item_count as f64 * (WIDTH - 2) as f64).max(3.0 * WIDTH as f64);
            let gain = (0.4 / (stage + 4) as f64).max(0.002);
            level += match stage < stages {
                true => gain * (self.uncovered.len() as f64 / aim - 1.0).min(1.0),
                false => 8.0 / stages as f64,
            };
            level = level.clamp(1.0, 12.0);
            self.set_price(level + rise * (stage % length) as f64 / length as f64);
            for _ in 0..tuning::PACKING_STAGE_STEPS.max(item_count) {
                if self.uncovered.len() == 0 {
                    return true;
                } else if meter.is_spent_after(self.step(random.u64(..))) {
                    return false;
                }
            }
        }
        self.uncovered.len() == 0
    }

    fn set_price(&mut self, price: f64) {
        let price = (UNIT * price) as i32;
        let change = price - std::mem::replace(&mut self.price, price);
        for (worth, &owner) in self.worths.iter_mut().zip(&self.owners) {
            *worth += change * i32::from(owner != UNCOVERED);
        }
    }

    /// Makes one step by these `random` bits, and returns the work done.
    #[inline]
    fn step(&mut self, random: u64) -> usize {
        let listed = &self.options_of[self.uncovered.get(choose(random, self.uncovered.len()))];
        let noise = &self.noise[(random >> 32) as usize % NOISE_LENGTH..];
        // The low byte says which option it is. To stay is worth a little less than an even exchange.
        let mut best = (noise[MAX_COLORS] - self.price - 2 * UNIT as i32) << 8 | 255;
        for ((option, noise), at) in listed.iter().zip(noise).zip(0..) {
            let owners = option.items.map(|item| self.owners[item as usize]);
            let mut gain = option.bonus + noise;
            for (position, &item) in option.items.iter().enumerate() {
                let is_counted = WIDTH > 3 && owners[..position].contains(&owners[position]);
                gain -= self.worths[item as usize] * i32::from(!is_counted);
            }
            best = best.max(gain << 8 | at);
        }
        let work = 30 + WIDTH * listed.len();
        let Some(&ListedOption { items, number, bonus }) = listed.get(best as usize % 256) else {
            return work;
        };
        for item in items {
            let displaced = self.options.get(self.owners[item as usize] as usize);
            for &item in displaced.into_iter().flatten() {
                (self.owners[item as usize], self.worths[item as usize]) = (UNCOVERED, 0);
                self.uncovered.insert(item as usize);
            }
        }
        for item in items.map(|item| item as usize) {
            (self.owners[item], self.worths[item]) = (number, self.price + bonus);
            self.uncovered.remove(item);
        }
        work + 20
    }
}
