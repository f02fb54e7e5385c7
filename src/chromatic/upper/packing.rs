//! Annealed set packing, for Latin squares and Sudokus, where every edge lies in a clique of k.
//!
//! A coloring is then an exact cover: an *option* gives a vertex a color, and covers the *items* for
//! that vertex and for that color in each of its cliques. The search keeps [options that share
//! no item](super::packed_options), and treats all items alike. It anneals them in rounds, each longer than
//! the last.

use fastrand::Rng;
use itertools::Itertools;
use trichrome_model::{Color, Instance};

use super::forced_colors::ColorTable;
use super::option_odds::log_odds;
use super::packed_options::{MAX_CHOICES, MAX_ITEMS, Packing};
use crate::budget::Meter;
use crate::chromatic::attempt::{AttemptOutcome, ColoringAttempt};
use crate::chromatic::tuning;

pub(in crate::chromatic) fn search(attempt: &mut ColoringAttempt<'_>) -> AttemptOutcome {
    let (instance, meter) = (attempt.instance, &mut Meter::new(attempt.budget));
    let Some(cliques) = cliques_of_vertices(instance) else { return AttemptOutcome::GaveUp };
    let Some(table) = ColorTable::propagated(instance, meter) else {
        return if meter.is_spent() { AttemptOutcome::Stopped } else { AttemptOutcome::GaveUp };
    };
    match cliques[0].len() {
        2 => complete::<3, 2>(instance, &cliques, &table, attempt.random, meter),
        _ => complete::<4, 3>(instance, &cliques, &table, attempt.random, meter),
    }
}

/// The cliques of each vertex by their numbers, if cliques of k hold all edges, and every vertex is in
/// two of them or every vertex in three.
fn cliques_of_vertices(instance: &Instance) -> Option<Vec<Vec<usize>>> {
    let (graph, color_count) = (instance.graph(), instance.color_count());
    let fits = color_count <= MAX_CHOICES
        && 4 * graph.vertex_count() <= MAX_ITEMS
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

/// Colors the vertices that `table` leaves open. Each option has `WIDTH` items, which is
/// `OTHERS` plus one.
fn complete<const WIDTH: usize, const OTHERS: usize>(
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
        let split =
            options.iter().map(|it| (it[0] as u16, std::array::from_fn(|at| it[at + 1] as u16)));
        let mut packing = Packing::<OTHERS>::new(split, &bonuses, item_count, random);
        if packing.anneal(cycles, random, meter) {
            let first = |vertex| Color::new(table.colors_of(vertex).next().unwrap_or(0));
            let mut colors = (0..count).map(first).collect_vec();
            for (vertex, color) in packing.options().map(|option| meanings[option]) {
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
