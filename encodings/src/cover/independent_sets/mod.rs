//! The independent-set cover: an option for each set that could be a color class.
//!
//! If k times the independence number is the number of vertices, a coloring has no slack: each of
//! its k classes is a largest independent set, and meets every clique of k vertices. Where such sets
//! are few, as in queen graphs, covering the vertices with them beats any search vertex by vertex.
//!
//! Without givens or lists, classes need no colors, and a solution is a coloring up to renaming.
//! With them, an option is a class and a color, and each color is an item.

mod search;

use trichrome_model::{Allowed, Color, Instance, Vertex};

use self::search::IndependentSets;
use super::problem::{Cover, CoverError};
use crate::pinning::Pins;
use crate::preserves::Preserves;
use trichrome_model::exact_cover::MAX_ENTRIES;

/// The search keeps a bit matrix, and recurses as deep as a class is large.
const MAX_VERTICES: usize = 4096;

pub(super) fn build(
    instance: &Instance,
    should_stop: &dyn Fn() -> bool,
) -> Result<Cover, CoverError> {
    let (vertex_count, color_count) = (instance.graph().vertex_count(), instance.color_count());
    if !instance.has_only_edges_and_lists() {
        return Err(CoverError::DoesNotApply("it cannot state constraints".into()));
    }
    let has_colors = !instance.is_plain();
    let item_count = vertex_count + if has_colors { color_count } else { 0 };
    let preserves = if has_colors { Preserves::Solutions } else { Preserves::Orbits };
    let mut cover = Cover::of_items(item_count, item_count, Pins::none(), preserves);
    if vertex_count == 0 {
        return Ok(cover);
    }
    let (mut search, class_size) = prove_no_slack(instance, should_stop)?;

    let full_cliques: Vec<_> = instance.full_cliques().collect();
    let mut cliques_of = vec![0; vertex_count];
    full_cliques.iter().flat_map(|clique| clique.iter()).for_each(|v| cliques_of[v.index()] += 1);
    let colors: Vec<_> =
        if has_colors { instance.colors().map(Some).collect() } else { vec![None] };
    for color in colors {
        let may_join = |vertex| may_join(instance, vertex, color);
        let overflowed = search.visit(class_size, may_join, |class| {
            // An independent set meets no clique twice, so this sum counts the cliques that it meets.
            if class.iter().map(|v| cliques_of[v.index()]).sum::<usize>() == full_cliques.len() {
                let color = color.map(|color| vertex_count + color.index());
                cover.add_option(class.iter().map(|vertex| vertex.index()).chain(color));
            }
            cover.entry_count() > MAX_ENTRIES
        })?;
        if overflowed {
            return Err(CoverError::TooLarge(format!("over {MAX_ENTRIES} entries")));
        }
    }
    Ok(cover)
}

/// Proves by a finished search that the independence number is the vertices divided by the colors.
fn prove_no_slack<'a>(
    instance: &Instance,
    should_stop: &'a dyn Fn() -> bool,
) -> Result<(IndependentSets<'a>, usize), CoverError> {
    let (vertices, colors) = (instance.graph().vertex_count(), instance.color_count());
    let refuse = |cause: &str| {
        let rule =
            format!("{colors} colors times the independence number must be {vertices} vertices");
        Err(CoverError::DoesNotApply(format!("{rule}, {cause}")))
    };
    if !vertices.is_multiple_of(colors) {
        return refuse("which no whole number gives");
    } else if vertices > MAX_VERTICES {
        return Err(CoverError::TooLarge(format!("it takes at most {MAX_VERTICES} vertices")));
    }
    let (mut search, size) = (IndependentSets::new(instance, should_stop), vertices / colors);
    if search.exists(size + 1)? {
        refuse(&format!("but there is an independent set of {}", size + 1))
    } else if !search.exists(size)? {
        refuse(&format!("but there is no independent set of {size}, and so no coloring"))
    } else {
        Ok((search, size))
    }
}

/// Whether `vertex` can be in the class of `color`, as far as it and its neighbors' givens tell.
fn may_join(instance: &Instance, vertex: Vertex, color: Option<Color>) -> bool {
    let (graph, lists) = (instance.graph(), instance.lists());
    graph.loops().binary_search(&vertex).is_err()
        && color.is_none_or(|color| {
            let has_it = |&neighbor: &Vertex| lists.allowed(neighbor) == Allowed::Given(color);
            lists.allowed(vertex).contains(color) && !graph.neighbors(vertex).iter().any(has_it)
        })
}

#[cfg(test)]
mod tests {
    use super::*;
    use trichrome_model::Graph;
    use trichrome_model::sudoku::{Board, BoxShape};

    #[test]
    fn a_sudoku_has_its_known_number_of_templates() {
        let board = Board::classic(BoxShape::new(3, 3).unwrap());
        let cover = build(&Instance::new(board.graph().clone(), 9).unwrap(), &|| false).unwrap();
        assert_eq!((cover.item_count(), cover.options().len()), (81, 46_656));
    }

    #[test]
    fn it_says_why_it_does_not_apply() {
        let refusal = |edges: &[(usize, usize)], colors| {
            let graph = Graph::new(4, edges.iter().copied()).unwrap();
            build(&Instance::new(graph, colors).unwrap(), &|| false).unwrap_err().to_string()
        };
        let star = [(0, 1), (0, 2), (0, 3)];
        assert!(refusal(&star, 3).ends_with("which no whole number gives"));
        assert!(refusal(&star, 2).ends_with("there is an independent set of 3"));
        assert!(refusal(&star, 1).ends_with("no independent set of 4, and so no coloring"));
    }

    #[test]
    fn listing_the_sets_stops_when_the_caller_asks() {
        let pairs = Graph::new(40, (0..20).map(|pair| (2 * pair, 2 * pair + 1))).unwrap();
        let error = build(&Instance::new(pairs, 2).unwrap(), &|| true).unwrap_err();
        assert!(error.to_string().contains("did not finish"), "{error}");
    }
}
