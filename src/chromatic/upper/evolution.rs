//! HEAD (Moalic and Gondran, 2018): an evolutionary search with a population of two.
//!
//! Each generation crosses the two parents both ways, by the greedy partition crossover of Galinier
//! and Hao (1999), and improves the children by tabu search. Every few generations the best of an
//! earlier cycle replaces a parent, to keep the two apart. If they meet all the same, the search
//! starts over with longer tabu searches. Where several threads run it on one instance, they pass
//! those best colorings on through a shared [`Population`].

use fastrand::Rng;
use itertools::Itertools;
use trichrome_model::{Color, Instance};

use super::class_counts::ClassCounts;
use super::partial_coloring::{UNCOLORED, classes};
use super::tabu;
use crate::budget::Meter;
use crate::chromatic::attempt::{AttemptOutcome, ColoringAttempt};
use crate::chromatic::population::Population;
use crate::chromatic::tuning;
use crate::question::Kernel;

pub(in crate::chromatic) fn search(attempt: &mut ColoringAttempt<'_>) -> AttemptOutcome {
    let (start, meter) = (attempt.start(), &mut Meter::new(attempt.budget));
    let (population, kernel) = (attempt.population(), attempt.vector_kernel());
    evolve((attempt.instance, start), population, kernel, attempt.random, meter)
}

/// Searches for a coloring of `instance`, with the partial coloring `start` as one of the first parents.
pub(super) fn evolve(
    (instance, start): (&Instance, Vec<Color>),
    population: &Population,
    kernel: Kernel,
    random: &mut Rng,
    meter: &mut Meter<'_>,
) -> AttemptOutcome {
    // The crossover renames colors, which givens and lists do not allow.
    let counts = instance.is_plain().then(|| ClassCounts::new(instance));
    let Some(counts) = counts.flatten() else { return AttemptOutcome::GaveUp };
    let (color_count, blank) = (instance.color_count(), vec![UNCOLORED; start.len()]);
    let setup = 30 * start.len() + color_count * (color_count + start.len() / 16);

    let mut steps = tuning::EVOLUTION_FIRST_STEPS.max(4 * start.len() as u64);
    let mut children = [start, blank.clone()];
    let (mut elite, mut older_elite) = (None::<tabu::Individual>, blank.clone());
    for generation in 1.. {
        let mut parents = [Vec::new(), Vec::new()];
        for (parent, child) in parents.iter_mut().zip(children) {
            meter.charge(setup);
            let improved = match tabu::improve(counts.clone(), child, steps, kernel, random, meter)
            {
                Err(outcome) => return outcome,
                Ok(best) if best.conflicts == 0 => return AttemptOutcome::Colored(best.colors),
                Ok(best) => best,
            };
            parent.clone_from(&improved.colors);
            elite = elite.into_iter().chain([improved]).min_by_key(|it| it.conflicts);
        }
        if are_alike(&parents, color_count) {
            steps = steps.saturating_mul(2);
            [parents[0], parents[1], older_elite] = [0; 3].map(|_| blank.clone());
            elite = None;
        } else if let Some(elite) = elite.take_if(|_| generation % tuning::EVOLUTION_CYCLE == 0) {
            let foreign = population.exchange(&elite.colors, random).filter(|_| random.bool());
            let own = std::mem::replace(&mut older_elite, elite.colors);
            parents[0] = foreign.unwrap_or(own);
        }
        let [first, second] = &parents;
        children = [[first, second], [second, first]].map(|it| cross(it, color_count, random));
    }
    AttemptOutcome::Stopped
}

/// The parents in turn give their largest class of vertices that are still uncolored.
fn cross(parents: [&Vec<Color>; 2], color_count: usize, random: &mut Rng) -> Vec<Color> {
    let mut child = vec![UNCOLORED; parents[0].len()];
    let classes = parents.map(|parent| classes(parent, color_count));
    let mut sizes = classes.each_ref().map(|all| all.iter().map(Vec::len).collect_vec());
    for (color, turn) in (0..color_count).map(|color| (color, color % 2)) {
        let (largest, first) = (sizes[turn].iter().copied().max(), random.usize(..color_count));
        let mut from_first = (first..color_count).chain(0..first);
        let chosen = from_first.find(|&at| Some(sizes[turn][at]) == largest).unwrap_or(first);
        for vertex in classes[turn][chosen].iter().map(|vertex| vertex.index()) {
            if child[vertex] == UNCOLORED {
                child[vertex] = Color::new(color);
                for (sizes, parent) in sizes.iter_mut().zip(parents) {
                    sizes.get_mut(parent[vertex].index()).into_iter().for_each(|size| *size -= 1);
                }
            }
        }
    }
    child
}

/// Whether all but a hundredth of the vertices are in classes that the two have in common.
fn are_alike([first, second]: &[Vec<Color>; 2], color_count: usize) -> bool {
    let mut largest_overlap = vec![0; color_count];
    for (size, (color, _)) in first.iter().zip(second).sorted_unstable().dedup_with_count() {
        largest_overlap[color.index()] = size.max(largest_overlap[color.index()]);
    }
    largest_overlap.iter().sum::<usize>() * 100 >= first.len() * 99
}
