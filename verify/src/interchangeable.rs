//! Which colors are interchangeable: those that exactly the same givens and lists contain, and
//! that no constraint names.
//!
//! Swapping two such colors turns any solution into a solution. The solvers rely on the same fact,
//! but they work it out by other code, so that one mistake cannot be made on both sides.

use foldhash::{HashMap, HashSet};
use trichrome_model::{Color, Instance, Restrictions, Vertex};

pub(crate) struct InterchangeableColors {
    /// For each color, the lowest one that is interchangeable with it.
    lowest: Vec<Color>,
    /// For each color, the next lower one that is interchangeable with it.
    predecessors: Vec<Option<Color>>,
}

impl InterchangeableColors {
    pub(crate) fn of(instance: &Instance) -> Self {
        // Edges and limits on classes treat all colors alike. Any other restriction must split the colors here.
        let Restrictions { graph: _, color_count, lists, constraints, limits: _ } =
            instance.restrictions();
        let mut listed_at = vec![Vec::<Vertex>::new(); color_count];
        for (vertex, list) in lists.iter() {
            list.iter().for_each(|color| listed_at[color.index()].push(vertex));
        }
        let named: HashSet<_> = constraints.iter().flat_map(|it| it.named_colors()).collect();
        let (mut lowest, mut predecessors) = (Vec::new(), Vec::new());
        let mut latest = HashMap::default();
        for (color, vertices) in instance.colors().zip(&listed_at) {
            let predecessor = latest.insert((vertices, named.get(&color)), color);
            lowest.push(predecessor.map_or(color, |lower| lowest[lower.index()]));
            predecessors.push(predecessor);
        }
        Self { lowest, predecessors }
    }

    /// The next lower color that is interchangeable with `color`.
    pub(crate) fn predecessor(&self, color: Color) -> Option<Color> {
        self.predecessors[color.index()]
    }

    /// The next lower color that is interchangeable with `color`, once the colors that are `taken` are no
    /// longer so.
    pub(crate) fn free_predecessor(
        &self,
        color: Color,
        taken: impl Fn(Color) -> bool,
    ) -> Option<Color> {
        let mut lower = std::iter::successors(self.predecessor(color), |&it| self.predecessor(it));
        lower.find(|&it| !taken(it)).filter(|_| !taken(color))
    }

    /// Whether every renaming leaves `colors` as they are.
    pub(crate) fn fix(&self, colors: &[Color]) -> bool {
        let pairs = self
            .predecessors
            .iter()
            .zip(0..)
            .filter_map(|(lower, at)| Some([(*lower)?, Color::new(at)]));
        let movable: HashSet<_> = pairs.flatten().collect();
        !colors.iter().any(|color| movable.contains(color))
    }

    /// Whether a permutation of interchangeable colors turns `first` into `second`. Both must have
    /// one of the instance's colors for each vertex.
    pub(crate) fn are_renamings(&self, first: &[Color], second: &[Color]) -> bool {
        let (mut forward, mut backward) = (HashMap::default(), HashMap::default());
        first.iter().zip(second).all(|(&from, &to)| {
            self.lowest[from.index()] == self.lowest[to.index()]
                && *forward.entry(from).or_insert(to) == to
                && *backward.entry(to).or_insert(from) == from
        })
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;
    use trichrome_model::{Graph, Lists};

    use super::*;

    /// Every way to give two of three vertices a list of up to three colors, against the definition.
    #[test]
    fn a_renaming_is_a_permutation_that_leaves_every_list_unchanged() {
        let colors = || (0..3).map(Color::new);
        let colorings = (0..3).map(|_| colors()).multi_cartesian_product().collect_vec();
        for lists in (0..2).map(|_| colors().powerset()).multi_cartesian_product() {
            let restricted: Lists = (0..).map(Vertex::new).zip(&lists).collect();
            let instance = Instance::with_lists(Graph::new(3, []).unwrap(), 3, restricted).unwrap();
            let found = InterchangeableColors::of(&instance);
            let apply = |image: &[Color], colors: &[Color]| {
                colors.iter().map(|color| image[color.index()]).collect_vec()
            };
            let keeps = |image: &Vec<Color>| {
                lists.iter().all(|list| apply(image, list).iter().sorted().eq(list))
            };
            let images = colors().permutations(3).filter(keeps).collect_vec();
            for (first, second) in colorings.iter().cartesian_product(&colorings) {
                let expected = images.iter().any(|image| apply(image, first) == *second);
                assert_eq!(found.are_renamings(first, second), expected, "{lists:?}");
            }
            for color in colors() {
                let lower = images.iter().map(|image| image[color.index()]).filter(|&c| c < color);
                assert_eq!(found.predecessor(color), lower.max(), "{lists:?}");
            }
        }
    }
}
