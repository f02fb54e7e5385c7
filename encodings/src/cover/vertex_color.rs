//! The vertex-and-color cover: an option for each vertex and allowed color.
//!
//! Each vertex is a primary item. The edges are covered with cliques, and each clique and color is
//! an item: secondary in general, and primary when the clique has k vertices and so must use every
//! color. On an empty 9×9 Sudoku that gives the classic 324 items and 729 options.

use trichrome_model::Instance;
use trichrome_model::exact_cover::MAX_ENTRIES;

use super::diagram::DiagramItems;
use super::problem::{Cover, CoverError};
use crate::pinning::Pins;

pub(super) fn build(instance: &Instance, pins: Pins) -> Result<Cover, CoverError> {
    let (graph, color_count) = (instance.graph(), instance.color_count());
    // A vertex with no neighbor is a clique of its own, or its options would all look alike.
    let alone: Vec<_> = graph.vertices().filter(|&vertex| graph.degree(vertex) == 0).collect();
    let cliques =
        graph.clique_cover().iter().map(|clique| clique.vertices()).chain(alone.chunks(1));
    let places = graph.vertex_count() + cliques.clone().map(<[_]>::len).sum::<usize>();
    let diagrams = instance.diagrams().map_err(|error| CoverError::TooLarge(error.to_string()))?;
    let entries =
        places as u128 * color_count as u128 + DiagramItems::entry_count(instance, &diagrams);
    if entries > MAX_ENTRIES as u128 {
        return Err(CoverError::TooLarge(format!(
            "{entries} entries, with a limit of {MAX_ENTRIES}"
        )));
    }

    // For each vertex, the item of each of its cliques with the first color, and any for diagrams.
    let mut first_items = vec![Vec::new(); graph.vertex_count()];
    let diagram_items = DiagramItems::new(instance, &diagrams, graph.vertex_count());
    graph.vertices().for_each(|it| first_items[it.index()].extend(diagram_items.of_vertex(it)));
    let mut item_count = diagram_items.end;
    let mut add_items = |full: bool| {
        for clique in cliques.clone().filter(|clique| (clique.len() == color_count) == full) {
            clique.iter().for_each(|vertex| first_items[vertex.index()].push(item_count));
            item_count += color_count;
        }
        item_count
    };
    let (primary_count, item_count) = (add_items(true), add_items(false));

    let mut pinned = vec![None; graph.vertex_count()];
    pins.iter().for_each(|(vertex, color)| pinned[vertex.index()] = Some(color));
    let preserves = pins.preserves();
    let mut cover = Cover::of_items(primary_count, item_count, pins, preserves);
    for vertex in graph.vertices().filter(|vertex| graph.loops().binary_search(vertex).is_err()) {
        let pin = pinned[vertex.index()];
        for color in instance.colors_of(vertex).filter(|&color| pin.is_none_or(|pin| pin == color))
        {
            let cliques = first_items[vertex.index()].iter().map(|first| first + color.index());
            cover.add_option([vertex.index()].into_iter().chain(cliques));
        }
    }
    diagram_items.add_options(&mut cover);
    Ok(cover)
}

#[cfg(test)]
mod tests {
    use super::*;
    use trichrome_model::Graph;
    use trichrome_model::sudoku::{Board, BoxShape};

    #[test]
    fn an_empty_sudoku_gives_the_classic_matrix() {
        let board = Board::classic(BoxShape::new(3, 3).unwrap());
        let instance = Instance::new(board.graph().clone(), 9).unwrap();
        let cover = build(&instance, Pins::none()).unwrap();
        assert_eq!((cover.primary_count(), cover.item_count()), (324, 324));
        assert_eq!(cover.options().map(<[_]>::len).collect::<Vec<_>>(), [4; 729]);
    }

    #[test]
    fn a_clique_smaller_than_k_gives_secondary_items() {
        let edge = Instance::new(Graph::new(2, [(0, 1)]).unwrap(), 3).unwrap();
        let cover = build(&edge, Pins::none()).unwrap();
        assert_eq!((cover.primary_count(), cover.item_count()), (2, 5));
    }
}
