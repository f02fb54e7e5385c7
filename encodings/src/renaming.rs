//! Renamings: the permutations of colors that leave every given and list unchanged.
//!
//! Two colors are interchangeable when each given and list holds both or neither, and no
//! constraint names either. That splits the colors into groups, and a renaming permutes each group on its own. The renamings of one coloring
//! are its orbit.

use std::collections::HashMap;

use itertools::Itertools;
use num_bigint::BigUint;
use trichrome_model::{Color, Constraint, Instance, Restrictions, Vertex};

/// The groups of interchangeable colors of one instance.
#[derive(Clone, Debug)]
pub struct Renamings {
    /// All colors, group by group, ascending within each.
    members: Vec<Color>,
    /// For each color, where it and its group stand in `members`.
    places: Vec<GroupPosition>,
}

#[derive(Clone, Copy, Debug, Default)]
struct GroupPosition {
    own: usize,
    group_start: usize,
    group_size: usize,
    /// The index of the next color that is in another group.
    run_end: usize,
}

impl Renamings {
    /// Finds the groups by splitting the colors along each given and list.
    pub fn of(instance: &Instance) -> Self {
        let Restrictions { graph: _, color_count, lists, constraints, limits: _ } =
            instance.restrictions();
        let mut labels = vec![0; color_count];
        let mut label_count = 1;
        for (_, list) in lists.iter() {
            if let [given] = list {
                labels[given.index()] = label_count;
                label_count += 1;
                continue;
            }
            let mut listed_half = HashMap::new();
            for color in list {
                let fresh = label_count + listed_half.len();
                let label = &mut labels[color.index()];
                *label = *listed_half.entry(*label).or_insert(fresh);
            }
            label_count += listed_half.len();
        }
        for color in constraints.iter().flat_map(Constraint::named_colors) {
            if let Some(label) = labels.get_mut(color.index()) {
                *label = label_count + color.index();
            }
        }

        let mut members: Vec<_> = instance.colors().collect();
        members.sort_by_key(|color| labels[color.index()]);
        let mut places = vec![GroupPosition::default(); members.len()];
        let mut group_start = 0;
        for group in members.chunk_by(|a, b| labels[a.index()] == labels[b.index()]) {
            for (own, color) in (group_start..).zip(group) {
                places[color.index()] =
                    GroupPosition { own, group_start, group_size: group.len(), run_end: 0 };
            }
            group_start += group.len();
        }
        for index in (0..places.len()).rev() {
            let next = places.get(index + 1).filter(|_| labels[index + 1] == labels[index]);
            places[index].run_end = next.map_or(index + 1, |next| next.run_end);
        }
        Self { members, places }
    }

    /// Whether no two colors are interchangeable, so that every orbit is one coloring.
    pub fn is_trivial(&self) -> bool {
        self.places.iter().all(|place| place.group_size == 1)
    }

    /// Whether all of `colors` are colors of the instance, as the methods below require.
    pub fn apply_to(&self, colors: &[Color]) -> bool {
        colors.iter().all(|color| color.index() < self.members.len())
    }

    /// The colors that are interchangeable with `color`, itself included, in ascending order.
    pub fn group(&self, color: Color) -> &[Color] {
        let place = self.places[color.index()];
        &self.members[place.group_start..][..place.group_size]
    }

    /// The next lower color that is interchangeable with `color`.
    #[inline]
    pub fn predecessor(&self, color: Color) -> Option<Color> {
        let place = self.places[color.index()];
        (place.own > place.group_start).then(|| self.members[place.own - 1])
    }

    /// The index of the next higher color that is not interchangeable with `color`, or else k.
    #[inline]
    pub fn run_end(&self, color: Color) -> usize {
        self.places[color.index()].run_end
    }

    /// The one renaming of `colors` in which each group's colors first appear in ascending order,
    /// reading the vertices in `leading` and then all vertices in order.
    pub fn canonical(&self, colors: &[Color], leading: &[Vertex]) -> Vec<Color> {
        let mut renamed = vec![None; self.members.len()];
        let mut taken = vec![0; self.members.len()];
        let mut rename = |color: Color| {
            *renamed[color.index()].get_or_insert_with(|| {
                let start = self.places[color.index()].group_start;
                taken[start] += 1;
                self.members[start + taken[start] - 1]
            })
        };
        for vertex in leading {
            rename(colors[vertex.index()]);
        }
        colors.iter().map(|&color| rename(color)).collect()
    }

    /// The number of different renamings of `colors`.
    pub fn orbit_size(&self, colors: &[Color]) -> BigUint {
        let mut size = BigUint::from(1u8);
        for used in self.used_by_group(colors).chunk_by(|&a, &b| self.interchangeable(a, b)) {
            let available = self.group(used[0]).len();
            (0..used.len()).for_each(|taken| size *= available - taken);
        }
        size
    }

    /// Every different renaming of `colors`, lazily.
    pub fn orbit(&self, colors: &[Color]) -> impl Iterator<Item = Vec<Color>> {
        let used = self.used_by_group(colors);
        let images = used
            .chunk_by(|&a, &b| self.interchangeable(a, b))
            .map(|used| self.group(used[0]).iter().copied().permutations(used.len()))
            .multi_cartesian_product();
        let mut renamed = self.members.clone();
        images.map(move |image| {
            for (from, to) in used.iter().zip(image.into_iter().flatten()) {
                renamed[from.index()] = to;
            }
            colors.iter().map(|color| renamed[color.index()]).collect()
        })
    }

    fn interchangeable(&self, a: Color, b: Color) -> bool {
        self.places[a.index()].group_start == self.places[b.index()].group_start
    }

    /// The distinct colors among `colors`, group by group.
    fn used_by_group(&self, colors: &[Color]) -> Vec<Color> {
        let mut used = vec![false; self.members.len()];
        colors.iter().for_each(|color| used[color.index()] = true);
        self.members.iter().copied().filter(|color| used[color.index()]).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use trichrome_model::{Graph, Lists};

    /// Colors 0 and 1 are listed together, 2 is given, and 3, 4 and 5 are never named.
    fn renamings() -> Renamings {
        let lists = [(0, vec![0, 1, 2]), (1, vec![2])].map(|(vertex, colors)| {
            (Vertex::new(vertex), colors.into_iter().map(Color::new).collect_vec())
        });
        let graph = Graph::new(4, []).unwrap();
        Renamings::of(&Instance::with_lists(graph, 6, Lists::from_iter(lists)).unwrap())
    }

    #[test]
    fn colors_that_every_list_treats_alike_are_interchangeable() {
        let renamings = renamings();
        let predecessors = (0..6).map(|color| renamings.predecessor(Color::new(color)));
        let expected = [None, Some(0), None, None, Some(3), Some(4)];
        assert_eq!(predecessors.collect_vec(), expected.map(|color| color.map(Color::new)));
    }

    #[test]
    fn an_orbit_has_its_stated_size_and_one_canonical_member() {
        let (renamings, colors) = (renamings(), [1, 2, 5, 3].map(Color::new));
        let orbit = renamings.orbit(&colors).collect_vec();
        assert_eq!(orbit.iter().unique().count(), 2 * 3 * 2);
        assert_eq!(renamings.orbit_size(&colors), orbit.len().into());
        for member in orbit {
            assert_eq!(renamings.canonical(&member, &[]), [0, 2, 3, 4].map(Color::new));
        }
    }
}
