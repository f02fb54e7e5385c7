//! The colors that each vertex has left once the givens have forced all that they can.

use itertools::Itertools;
use trichrome_model::Instance;

use crate::budget::Meter;

pub(super) struct ColorTable {
    color_count: usize,
    /// For each vertex and color, whether the vertex may take it.
    allowed: Vec<bool>,
}

impl ColorTable {
    /// A vertex with one color left takes it, and so does the only vertex of a clique of k that has
    /// some color left. Returns `None` at a contradiction, or once `meter` is spent.
    pub(super) fn propagated(instance: &Instance, meter: &mut Meter<'_>) -> Option<Self> {
        let (graph, color_count) = (instance.graph(), instance.color_count());
        let mut table =
            Self { color_count, allowed: vec![false; graph.vertex_count() * color_count] };
        for vertex in graph.vertices() {
            instance
                .colors_of(vertex)
                .for_each(|color| table.row(vertex.index())[color.index()] = true);
        }
        let mut open = graph.vertices().collect_vec();
        while !meter.is_spent_after(4 * table.allowed.len()) {
            for (clique, color) in
                instance.full_cliques().collect_vec().into_iter().cartesian_product(0..color_count)
            {
                let places = clique.iter().filter(|vertex| table.allows(vertex.index(), color));
                if let Ok(place) = places.at_most_one() {
                    let row = table.row(place?.index());
                    row.fill(false);
                    row[color] = true;
                }
            }
            let mut still_open = Vec::new();
            for &vertex in &open {
                let Ok(color) = table.colors_of(vertex.index()).at_most_one().map_err(drop) else {
                    still_open.push(vertex);
                    continue;
                };
                let color = color?;
                graph
                    .neighbors(vertex)
                    .iter()
                    .for_each(|other| table.row(other.index())[color] = false);
            }
            if std::mem::replace(&mut open, still_open).len() == open.len() {
                return Some(table);
            }
        }
        None
    }

    #[inline]
    pub(super) fn allows(&self, vertex: usize, color: usize) -> bool {
        self.allowed[vertex * self.color_count + color]
    }

    pub(super) fn colors_of(&self, vertex: usize) -> impl Iterator<Item = usize> {
        (0..self.color_count).filter(move |&color| self.allows(vertex, color))
    }

    fn row(&mut self, vertex: usize) -> &mut [bool] {
        &mut self.allowed[vertex * self.color_count..][..self.color_count]
    }
}
