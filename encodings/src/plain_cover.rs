//! Removes the colors and multiplicities of an exact cover, for solvers that know neither.
//!
//! Such an item gives way to its diagram, whose transitions are new options. Each of its own options gets a new
//! primary item in its place, which is covered either by that option or by a transition that passes it over.
//! A node has an item for arriving and one for leaving, and a slack option that covers both, so the transitions
//! form one path. Each solution extends to exactly one of the plain problem.

use trichrome_model::exact_cover::{ExactCover, MAX_ENTRIES, Multiplicity};

use crate::item_diagram::{CHOSEN, ItemDemand, demands};

/// The plain problem. Its first options are those of `problem`, and the others are of no interest.
pub fn reduce(problem: &ExactCover) -> Result<ExactCover, String> {
    let demands = demands(problem, &problem.occurrences(), MAX_ENTRIES / 8)?;
    let (mut added, mut of_option) =
        (Vec::<Vec<usize>>::new(), vec![Vec::new(); problem.option_count()]);
    let (mut places, mut next) = (vec![None; demands.len()], 0);
    let mut fresh = |count: usize| {
        next += count;
        next - count
    };
    for (index, demand) in demands.iter().enumerate() {
        let diagram = match demand {
            ItemDemand::Diagram(diagram) if diagram.has_path => diagram,
            // The item of a diagram that accepts nothing is left with no option.
            ItemDemand::Diagram(_) | ItemDemand::ExactlyOne => {
                places[index] = Some(fresh(1)).filter(|_| matches!(demand, ItemDemand::ExactlyOne));
                continue;
            }
            ItemDemand::AtMostOne => continue,
        };
        let mut leaving = fresh(usize::from(!diagram.layers.is_empty()));
        for (at, (option, layer)) in diagram.vertices.iter().zip(&diagram.layers).enumerate() {
            let (own, count) =
                (fresh(1), diagram.layers.get(at + 1).map_or(0, |next| next.node_count));
            let (arriving, next_leaving) = (fresh(count), fresh(count));
            of_option[option.index()].push(own);
            added.extend((0..count).map(|node| vec![arriving + node, next_leaving + node]));
            for transition in &layer.transitions {
                let arrives = (count > 0).then_some(arriving + transition.to as usize);
                let passes_over = (transition.color != CHOSEN).then_some(own);
                added.push(
                    [leaving + transition.from as usize]
                        .into_iter()
                        .chain(arrives)
                        .chain(passes_over)
                        .collect(),
                );
            }
            leaving = next_leaving;
        }
    }
    let primary_count = fresh(0);
    for (place, _) in
        places.iter_mut().zip(&demands).filter(|it| matches!(it.1, ItemDemand::AtMostOne))
    {
        *place = Some(fresh(1));
    }
    let mut plain =
        ExactCover::new(vec![Multiplicity::ONCE; primary_count], fresh(0) - primary_count);
    for (items, own) in problem.options().zip(of_option) {
        plain.add_plain_option(items.iter().filter_map(|&item| places[item.index()]).chain(own));
    }
    added.into_iter().for_each(|items| plain.add_plain_option(items));
    Ok(plain)
}
