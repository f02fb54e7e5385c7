//! The names of derived vertices. An edge is `u--v`, and the ones parallel to it `u--v#2` and so on.

use std::borrow::Cow;

use itertools::Itertools;

use super::Derivation;
use crate::index::Vertex;

/// What may stand between the ends of an edge. The first is the one that is written.
const LINKS: [&str; 4] = ["--", "-", ",", " "];

impl Derivation {
    /// The name of one of the user's vertices, or of a column or a row.
    pub fn base_name(&self, vertex: Vertex) -> Cow<'_, str> {
        match &self.names {
            None => vertex.number().to_string().into(),
            Some(names) => names[vertex.index()].as_str().into(),
        }
    }

    fn find_base(&self, name: &str) -> Option<Vertex> {
        let index = match &self.names {
            None => name.parse::<usize>().ok()?.checked_sub(1)?,
            Some(names) => names.get_index_of(name)?,
        };
        (index < self.base_count()).then(|| Vertex::new(index))
    }

    /// The name of a derived `vertex`.
    pub fn name(&self, vertex: Vertex) -> Cow<'_, str> {
        let Some((u, v)) = self.ends(vertex) else { return self.base_name(vertex) };
        let name = edge_name(&self.base_name(u), &self.base_name(v));
        match self.edges_between(u, v).position(|edge| edge == vertex) {
            Some(earlier @ 1..) => format!("{name}#{}", earlier + 1).into(),
            _ => name.into(),
        }
    }

    /// The derived vertex called `name`. The ends of an edge may be in either order.
    pub fn find(&self, name: &str) -> Option<Vertex> {
        let base = self.find_base(name).filter(|it| it.index() < self.first_edge());
        if !self.of.has_edges() || (base.is_some() && !name.contains(LINKS[0])) {
            return base;
        }
        let numbered = name.rsplit_once('#').and_then(|(ends, number)| {
            self.find_edges(ends)?.nth(number.parse::<usize>().ok()?.checked_sub(1)?)
        });
        numbered.or_else(|| self.find_edges(name)?.next()).or(base)
    }

    /// The next edge with the same ends as the derived `vertex`.
    pub fn next_parallel(&self, vertex: Vertex) -> Option<Vertex> {
        let (u, v) = self.ends(vertex)?;
        self.edges_between(u, v).find(|&edge| edge > vertex)
    }

    /// The edges between the two ends in `text`, if it has only one reading as such.
    fn find_edges(&self, text: &str) -> Option<impl Iterator<Item = Vertex>> {
        let end = |name: &str| {
            let unquoted = name.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
            unquoted.and_then(|it| self.find_base(it)).or_else(|| self.find_base(name.trim()))
        };
        let (u, v) = LINKS.iter().find_map(|link| {
            let splits =
                text.match_indices(link).map(|(at, _)| (&text[..at], &text[at + link.len()..]));
            splits.filter_map(|(u, v)| end(u).zip(end(v))).exactly_one().ok()
        })?;
        Some(self.edges_between(u, v))
    }

    /// The derived vertices of the edges between `u` and `v`, in ascending order.
    fn edges_between(&self, u: Vertex, v: Vertex) -> impl Iterator<Item = Vertex> {
        let sorted = |(u, v): (Vertex, Vertex)| (u.min(v), u.max(v));
        let (ends, wanted) =
            (move |&index: &u32| sorted(self.pairs[index as usize]), sorted((u, v)));
        let order =
            self.by_ends.get_or_init(|| (0..self.pairs.len() as u32).sorted_by_key(ends).collect());
        let later = &order[order.partition_point(|index| ends(index) < wanted)..];
        let own = later.iter().take_while(move |index| ends(index) == wanted);
        own.map(|&index| Vertex::new(self.first_edge() + index as usize))
    }
}

/// The name of the first edge between the vertices of these names.
pub fn edge_name(u: &str, v: &str) -> String {
    let is_plain = |name: &str| !name.contains("--") && !name.ends_with('-') && !name.contains('#');
    let [u, v] = [u, v].map(|it| if is_plain(it) { it.into() } else { format!("\"{it}\"") });
    format!("{u}{}{v}", LINKS[0])
}
