//! Greedy colorings that heed limits on classes. They ignore constraints.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use itertools::Itertools;
use trichrome_model::{ClassLimits, Color, Instance, Vertex};

use crate::budget::{Budget, Meter};

/// Short lists go first, and then high degrees.
fn order(instance: &Instance) -> impl Iterator<Item = Vertex> {
    let graph = instance.graph();
    graph.vertices().sorted_by_cached_key(|&vertex| {
        (instance.lists().get(vertex).map_or(usize::MAX, <[_]>::len), Reverse(graph.degree(vertex)))
    })
}

/// Gives each vertex the first free color with room for it.
pub(super) fn first_fit(
    instance: &Instance,
    limits: &ClassLimits,
    budget: &Budget,
) -> Option<Vec<Color>> {
    let (graph, color_count, mut meter) =
        (instance.graph(), instance.color_count(), Meter::new(budget));
    let least = graph.vertices().map(|vertex| limits.size(vertex)).min().unwrap_or(0);
    let mut colors = vec![Color::new(color_count); graph.vertex_count()];
    let (mut rooms, mut first_open) = (vec![limits.capacity().unwrap_or(u64::MAX); color_count], 0);
    // For each color, the last vertex that was seen to have a neighbor with it.
    let mut denied_to = vec![None; color_count + 1];
    for vertex in order(instance) {
        graph
            .neighbors(vertex)
            .iter()
            .for_each(|it| denied_to[colors[it.index()].index()] = Some(vertex));
        let (size, allowed) = (limits.size(vertex), instance.lists().allowed(vertex));
        let color = (first_open..color_count).find(|&color| {
            rooms[color] >= size
                && denied_to[color] != Some(vertex)
                && allowed.contains(Color::new(color))
        })?;
        (!meter.is_spent_after(graph.degree(vertex) + color - first_open)).then_some(())?;
        (colors[vertex.index()], rooms[color]) = (Color::new(color), rooms[color] - size);
        first_open += rooms[first_open..].iter().take_while(|&&room| room < least).count();
    }
    Some(colors)
}

/// For an equitable instance, gives each vertex the free color with the fewest vertices. The classes may
/// still end up unequal.
pub(super) fn emptiest_first(instance: &Instance, budget: &Budget) -> Option<Vec<Color>> {
    instance.limits().filter(|limits| limits.is_equitable())?;
    let (graph, color_count, mut meter) =
        (instance.graph(), instance.color_count(), Meter::new(budget));
    let mut colors = vec![Color::new(color_count); graph.vertex_count()];
    let mut classes: BTreeSet<_> = instance.colors().map(|color| (0, color)).collect();
    let mut denied_to = vec![None; color_count + 1];
    for vertex in order(instance) {
        graph
            .neighbors(vertex)
            .iter()
            .for_each(|it| denied_to[colors[it.index()].index()] = Some(vertex));
        let allowed = instance.lists().allowed(vertex);
        let is_free =
            |color: Color| denied_to[color.index()] != Some(vertex) && allowed.contains(color);
        let (passed, &(length, color)) =
            classes.iter().find_position(|(_, color)| is_free(*color))?;
        (!meter.is_spent_after(20 + graph.degree(vertex) + passed)).then_some(())?;
        classes.remove(&(length, color));
        classes.insert((length + 1, color));
        colors[vertex.index()] = color;
    }
    Some(colors)
}
