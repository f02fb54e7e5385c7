//! What one item of an exact cover asks of its options, as a layered diagram. The diagram reads an option as the
//! vertex of the same index, whose color says whether it is chosen.

use itertools::Itertools;
use trichrome_model::constraint::Diagram;
use trichrome_model::exact_cover::{ExactCover, Item, Multiplicity, Occurrences};
use trichrome_model::{Color, Vertex};

pub(crate) const CHOSEN: Color = Color::new(1);

/// What an item asks of its options.
pub(crate) enum ItemDemand {
    ExactlyOne,
    AtMostOne,
    Diagram(Diagram),
}

/// Of a secondary item, as its options go by, ordered by color.
#[derive(PartialEq, Eq, Hash)]
enum ItemUse {
    Unused,
    /// An option with the current color is chosen.
    Open,
    /// An option is chosen that agrees with none of those to come.
    Closed,
}

/// The demand of each item of `problem`, unless their diagrams would have over so many transitions in all.
pub(crate) fn demands(
    problem: &ExactCover,
    occurrences: &Occurrences,
    max_transitions: usize,
) -> Result<Vec<ItemDemand>, String> {
    let mut room = max_transitions;
    let demand = |index| {
        let too_large = || {
            format!("item {} has too many options for its colors or its multiplicity", index + 1)
        };
        let demand = demand_of(problem, occurrences, Item::new(index)).ok_or_else(too_large)?;
        if let ItemDemand::Diagram(diagram) = &demand {
            room = room
                .checked_sub(diagram.transition_count())
                .ok_or("its colors and multiplicities are too many")?;
        }
        Ok(demand)
    };
    (0..problem.item_count()).map(demand).collect()
}

fn demand_of(problem: &ExactCover, occurrences: &Occurrences, item: Item) -> Option<ItemDemand> {
    let own = occurrences.of(item).iter().copied().sorted_by_key(|&(_, color)| color).collect_vec();
    let vertices = own.iter().map(|&(option, _)| Vertex::new(option as usize)).collect();
    let diagram = match problem.multiplicities().get(item.index()) {
        Some(&Multiplicity::ONCE) => return Some(ItemDemand::ExactlyOne),
        None if own.iter().all(|(_, color)| color.is_none()) => return Some(ItemDemand::AtMostOne),
        Some(&Multiplicity { least, most }) => {
            // A count need not go beyond `least` if it cannot pass `most`.
            let last = if own.len() <= most as usize { least } else { u32::MAX };
            let step = |_, &count: &u32, color| {
                Some((count + u32::from(color == CHOSEN)).min(last)).filter(|&it| it <= most)
            };
            Diagram::unfold(vertices, 2, 0, &step, &|&count| count >= least)
        }
        None => {
            let step = |at: usize, state: &ItemUse, color| {
                let goes_on =
                    own[at].1.is_some() && own.get(at + 1).is_some_and(|next| next.1 == own[at].1);
                match (state, color == CHOSEN) {
                    (ItemUse::Closed, true) => None,
                    (ItemUse::Unused, false) => Some(ItemUse::Unused),
                    (ItemUse::Unused | ItemUse::Open, _) if goes_on => Some(ItemUse::Open),
                    _ => Some(ItemUse::Closed),
                }
            };
            Diagram::unfold(vertices, 2, ItemUse::Unused, &step, &|_| true)
        }
    };
    diagram.ok().map(ItemDemand::Diagram)
}
