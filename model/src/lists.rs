//! Givens and color lists: what each vertex may take, whatever the number of colors.

use crate::index::{Color, Vertex};

/// The colors that one vertex may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Allowed<'a> {
    /// Every color of the instance.
    Any,
    /// Exactly this color.
    Given(Color),
    /// One of these, in ascending order. Never exactly one; possibly none.
    List(&'a [Color]),
}

impl Allowed<'_> {
    /// Whether `color` is among them.
    #[inline]
    pub fn contains(self, color: Color) -> bool {
        match self {
            Self::Any => true,
            Self::Given(given) => given == color,
            Self::List(list) => list.binary_search(&color).is_ok(),
        }
    }
}

#[derive(Clone, Copy, Debug)]
enum Entry {
    Any,
    Given(Color),
    List(u32),
}

/// The givens and color lists of some vertices. Every other vertex may take any color.
#[derive(Clone, Debug, Default)]
pub struct Lists {
    /// Reaches only as far as the last restricted vertex.
    entries: Vec<Entry>,
    lists: Vec<Vec<Color>>,
}

impl Lists {
    /// No givens and no lists.
    pub fn new() -> Self {
        Self::default()
    }

    /// No givens and no lists, with room for those of `vertex_count` vertices.
    #[doc(hidden)]
    pub fn with_capacity(vertex_count: usize) -> Self {
        Self { entries: Vec::with_capacity(vertex_count), lists: Vec::new() }
    }

    /// Allows `vertex` only the `colors` that it was allowed before too. One color is a given.
    pub fn restrict(&mut self, vertex: Vertex, colors: &[Color]) {
        let before = self.allowed(vertex);
        let entry = match (before, colors) {
            (Allowed::Any, &[color]) => Entry::Given(color),
            _ => {
                let mut list: Vec<_> =
                    colors.iter().copied().filter(|&color| before.contains(color)).collect();
                list.sort_unstable();
                list.dedup();
                if let [color] = list[..] {
                    Entry::Given(color)
                } else {
                    self.lists.push(list);
                    Entry::List(self.lists.len() as u32 - 1)
                }
            }
        };
        if self.entries.len() <= vertex.index() {
            self.entries.resize(vertex.index() + 1, Entry::Any);
        }
        self.entries[vertex.index()] = entry;
    }

    /// What `vertex` may take.
    #[inline]
    pub fn allowed(&self, vertex: Vertex) -> Allowed<'_> {
        match self.entries.get(vertex.index()) {
            None | Some(Entry::Any) => Allowed::Any,
            Some(&Entry::Given(color)) => Allowed::Given(color),
            Some(&Entry::List(index)) => Allowed::List(&self.lists[index as usize]),
        }
    }

    /// The colors that `vertex` may take, in ascending order, if it is restricted.
    #[doc(hidden)]
    #[inline]
    pub fn get(&self, vertex: Vertex) -> Option<&[Color]> {
        self.colors(self.entries.get(vertex.index())?)
    }

    /// Each restricted vertex with the colors that it may take, in ascending order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Vertex, &[Color])> {
        let entries = self.entries.iter().enumerate();
        entries.filter_map(|(index, entry)| Some((Vertex::new(index), self.colors(entry)?)))
    }

    #[inline]
    fn colors<'a>(&'a self, entry: &'a Entry) -> Option<&'a [Color]> {
        match entry {
            Entry::Any => None,
            Entry::Given(color) => Some(std::slice::from_ref(color)),
            Entry::List(list) => Some(&self.lists[*list as usize]),
        }
    }

    /// Each vertex that has a given, with it, in ascending order.
    pub fn givens(&self) -> impl Iterator<Item = (Vertex, Color)> {
        self.iter().filter(|(_, list)| list.len() == 1).map(|(vertex, list)| (vertex, list[0]))
    }

    /// Whether no vertex is restricted.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The same restrictions with only `color_count` colors: lists lose the colors beyond, and a
    /// list of all colors is no restriction.
    pub(crate) fn within(self, color_count: usize) -> Self {
        let fits = |colors: &[Color]| colors.partition_point(|color| color.index() < color_count);
        if self.iter().all(|(_, colors)| fits(colors) == colors.len() && colors.len() < color_count)
        {
            return self;
        }
        self.iter()
            .map(|(vertex, colors)| (vertex, &colors[..fits(colors)]))
            .filter(|(_, colors)| colors.len() < color_count)
            .collect()
    }
}

impl<Colors: AsRef<[Color]>> FromIterator<(Vertex, Colors)> for Lists {
    fn from_iter<Rows: IntoIterator<Item = (Vertex, Colors)>>(rows: Rows) -> Self {
        let rows = rows.into_iter();
        let mut lists = Self::with_capacity(rows.size_hint().0);
        rows.for_each(|(vertex, colors)| lists.restrict(vertex, colors.as_ref()));
        lists
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn restrictions_of_one_vertex_intersect() {
        let vertex = Vertex::new(1);
        let mut lists = Lists::new();
        lists.restrict(vertex, &[2, 0, 2, 1].map(Color::new));
        assert_eq!(lists.allowed(vertex), Allowed::List(&[0, 1, 2].map(Color::new)));
        lists.restrict(vertex, &[2, 3].map(Color::new));
        assert_eq!(lists.allowed(vertex), Allowed::Given(Color::new(2)));
        lists.restrict(vertex, &[Color::new(0)]);
        assert_eq!(lists.allowed(vertex), Allowed::List(&[]));
        assert_eq!(lists.allowed(Vertex::new(0)), Allowed::Any);
    }

    #[test]
    fn colors_beyond_the_last_are_unavailable() {
        let vertex = Vertex::new(0);
        let lists = Lists::from_iter([(vertex, [0, 1, 4].map(Color::new))]);
        assert_eq!(lists.clone().within(3).allowed(vertex), Allowed::List(&[0, 1].map(Color::new)));
        assert!(lists.within(2).is_empty());
    }
}
