//! Options of an exact cover that share no item, and the annealing that [`packing`](super::packing)
//! does on them.
//!
//! A step takes an uncovered item, and draws one of its options by what it is worth against those that
//! it would displace. Each option is worth a common price, which is the inverse of a temperature, plus a
//! bonus from its [odds](super::option_odds). In each short cycle the price rises, which presses the last
//! items in, and falls back. Over a round, its level is steered so that ever fewer items are uncovered,
//! and at the end it rises by one.

use fastrand::Rng;

use super::sparse_set::SparseSet;
use crate::budget::Meter;
use crate::chromatic::noise::{NOISE_LENGTH, choose};
use crate::chromatic::tuning;

/// The most options of one item, which leaves a byte enough to tell them and no move apart.
pub(super) const MAX_CHOICES: usize = 248;

/// Items are numbered in 16 bits. A table with an entry for each such number needs no check of bounds.
pub(super) const MAX_ITEMS: usize = 1 << 16;

/// Worths are integers, in so many parts of one.
const UNIT: f64 = 256.0;

/// The options of an item are weighed so many at a time, since a loop of a fixed length is predicted.
const GROUP: usize = 8;

/// Options of one item, each with its `OTHERS` other items. Those that fill it up are worth too little
/// to be drawn.
#[derive(Clone)]
struct OptionGroup<const OTHERS: usize> {
    others: [[u16; OTHERS]; GROUP],
    bonuses: [i32; GROUP],
    numbers: [u32; GROUP],
}

pub(super) struct Packing<const OTHERS: usize> {
    /// For each item, its options.
    groups: Vec<Vec<OptionGroup<OTHERS>>>,
    /// For each item, what the option that covers it is worth, which is 0 only if there is none.
    worths: Box<[i32; MAX_ITEMS]>,
    /// For each covered item, the number of that option and its other items.
    owners: Box<[(u32, [u16; OTHERS]); MAX_ITEMS]>,
    uncovered: SparseSet,
    price: i32,
    /// Draws from the Gumbel distribution. The best of some worths plus such noise is a Boltzmann draw.
    noise: Vec<i32>,
}

fn item_table<Entry: Clone>(entry: Entry) -> Box<[Entry; MAX_ITEMS]> {
    vec![entry; MAX_ITEMS].try_into().ok().expect("it has that length")
}

/// `items` with `item` in place of the one at `position`.
#[inline]
fn replaced<const OTHERS: usize>(
    mut items: [u16; OTHERS],
    position: usize,
    item: u16,
) -> [u16; OTHERS] {
    items[position] = item;
    items
}

impl<const OTHERS: usize> Packing<OTHERS> {
    /// With every item uncovered. Each of the `options` is given as one item and the others.
    pub(super) fn new(
        options: impl Iterator<Item = (u16, [u16; OTHERS])>,
        log_odds: &[f64],
        item_count: usize,
        random: &mut Rng,
    ) -> Self {
        let mean = log_odds.iter().sum::<f64>() / log_odds.len() as f64;
        let (mut groups, mut counts) = (vec![Vec::new(); item_count], vec![0; item_count]);
        let empty = OptionGroup {
            others: [[0; OTHERS]; GROUP],
            bonuses: [-1 << 20; GROUP],
            numbers: [0; GROUP],
        };
        for (((first, rest), odds), number) in options.zip(log_odds).zip(0..) {
            let bonus = (UNIT * tuning::PACKING_BELIEF * (odds - mean)) as i32;
            let of_rest = (0..OTHERS).map(|at| (rest[at], replaced(rest, at, first)));
            for (item, others) in of_rest.chain([(first, rest)]) {
                let (own, count) = (&mut groups[usize::from(item)], &mut counts[usize::from(item)]);
                own.resize(*count / GROUP + 1, empty.clone());
                let (group, at) = (&mut own[*count / GROUP], *count % GROUP);
                (group.others[at], group.bonuses[at], group.numbers[at]) = (others, bonus, number);
                *count += 1;
            }
        }
        let mut uncovered = SparseSet::new(item_count);
        (0..item_count).for_each(|item| uncovered.insert(item));
        let gumbel = |_| (-UNIT * (-random.f64().clamp(1e-9, 1.0 - 1e-9).ln()).ln()) as i32;
        let noise = (0..=NOISE_LENGTH + MAX_CHOICES).map(gumbel).collect();
        let (worths, owners) = (item_table(0), item_table((0, [0; OTHERS])));
        Self { groups, worths, owners, uncovered, price: 0, noise }
    }

    /// The numbers of the options, once every item is covered. Each comes once for each of its items.
    pub(super) fn options(&self) -> impl Iterator<Item = usize> {
        self.owners[..self.groups.len()].iter().map(|&(number, _)| number as usize)
    }

    /// Runs one round of so many `cycles`, and says whether it has covered every item.
    pub(super) fn anneal(
        &mut self,
        cycles: usize,
        random: &mut Rng,
        meter: &mut Meter<'_>,
    ) -> bool {
        let ((length, rise), item_count) = (tuning::PACKING_CYCLE, self.groups.len());
        let (first, last) = tuning::PACKING_UNCOVERED;
        let (stages, mut level) = (cycles * length, 3.0);
        for stage in 0..stages + stages / 8 {
            let part = first + (last - first) * stage as f64 / stages as f64;
            // Options with more items need more room to move.
            let aim =
                (part * item_count as f64 * (OTHERS - 1) as f64).max(3.0 * (OTHERS + 1) as f64);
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
        for worth in &mut self.worths[..self.groups.len()] {
            *worth = if *worth == 0 { 0 } else { (*worth + change).max(1) };
        }
    }

    /// Makes one step by these `random` bits, and returns the work done.
    #[inline]
    fn step(&mut self, random: u64) -> usize {
        let item = self.uncovered.get(choose(random, self.uncovered.len()));
        let (groups, noise) =
            (&self.groups[item], &self.noise[(random >> 32) as usize % NOISE_LENGTH..]);
        // The low byte says which option it is. To stay is worth a little less than an even exchange.
        let mut best = (noise[MAX_CHOICES] - self.price - 2 * UNIT as i32) << 8 | 255;
        for (index, (group, noise)) in groups.iter().zip(noise.as_chunks::<GROUP>().0).enumerate() {
            for (at, noise) in noise.iter().enumerate() {
                let gain = group.bonuses[at] + noise - self.displaced_worth(group.others[at]);
                best = best.max(gain << 8 | (GROUP * index + at) as i32);
            }
        }
        let (work, chosen) = (20 + 10 * OTHERS * groups.len(), best as usize % 256);
        let Some(group) = groups.get(chosen / GROUP) else { return work };
        let (others, number) = (group.others[chosen % GROUP], group.numbers[chosen % GROUP]);
        let worth = (self.price + group.bonuses[chosen % GROUP]).max(1);

        self.uncovered.remove(item);
        for other in others.map(usize::from) {
            if self.worths[other] == 0 {
                self.uncovered.remove(other);
                continue;
            }
            for freed in self.owners[other].1.map(usize::from) {
                self.worths[freed] = 0;
                self.uncovered.insert(freed);
            }
        }
        (self.worths[item], self.owners[item]) = (worth, (number, others));
        for (at, other) in others.map(usize::from).into_iter().enumerate() {
            (self.worths[other], self.owners[other]) =
                (worth, (number, replaced(others, at, item as u16)));
        }
        work + 15
    }

    /// What the options that cover these `items` are worth. In a Sudoku, one may cover two of them.
    #[inline]
    fn displaced_worth(&self, items: [u16; OTHERS]) -> i32 {
        let mut total = 0;
        for (position, item) in items.map(usize::from).into_iter().enumerate() {
            let is_same = |&earlier: &u16| {
                let earlier = usize::from(earlier);
                (self.owners[earlier].0 == self.owners[item].0) & (self.worths[earlier] != 0)
            };
            let repeats = items[..position].iter().filter(|it| OTHERS > 2 && is_same(it)).count();
            total += self.worths[item] * i32::from(repeats == 0);
        }
        total
    }
}
