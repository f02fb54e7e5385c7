//! The houses of each vertex, and the degrees and neighbors that follow from them.

use itertools::Itertools;

use crate::adjacency::into_starts;
use crate::clique::list::Cliques;
use crate::error::{MAX_DERIVING_STEPS, ModelError};
use crate::index::Vertex;

/// For each vertex, the indices of its houses in ascending order.
#[derive(Debug)]
pub struct Memberships {
    starts: Vec<usize>,
    houses: Vec<u32>,
}

impl Memberships {
    pub(super) fn new(vertex_count: usize, houses: &Cliques) -> Self {
        let mut starts = vec![0; vertex_count + 1];
        houses.iter().flat_map(|it| it.vertices()).for_each(|it| starts[it.index()] += 1);
        let (mut own, mut next) = (vec![0; into_starts(&mut starts)], starts.clone());
        for (house, index) in houses.iter().zip(0..) {
            for vertex in house.vertices() {
                own[next[vertex.index()]] = index;
                next[vertex.index()] += 1;
            }
        }
        Self { starts, houses: own }
    }

    /// The houses of `vertex`.
    #[inline]
    pub fn of(&self, vertex: Vertex) -> &[u32] {
        &self.houses[self.starts[vertex.index()]..self.starts[vertex.index() + 1]]
    }

    /// How many there are for all vertices together.
    pub fn entry_count(&self) -> usize {
        self.houses.len()
    }

    /// Whether one house holds all `vertices`.
    pub(crate) fn share_a_house(&self, vertices: &[Vertex]) -> bool {
        let holds_all = |house| vertices.iter().all(|&it| self.of(it).binary_search(house).is_ok());
        vertices.first().is_some_and(|&first| self.of(first).iter().any(holds_all))
    }

    /// The degree of each vertex. Its largest house is marked once for all who share it, so that one
    /// very large house costs no quadratic time.
    pub(super) fn degrees(&self, houses: &Cliques) -> Result<Vec<usize>, ModelError> {
        let (count, length) = (self.starts.len() - 1, |&it: &u32| houses.get(it as usize).len());
        let (mut largest, mut steps, mut ends) = (Vec::with_capacity(count), 0, 0);
        for own in (0..count).map(|index| self.of(Vertex::new(index))) {
            let (house, total) = (own.iter().copied().max_by_key(length), own.iter().map(length));
            let total = total.sum::<usize>();
            steps += (total - house.as_ref().map_or(0, length)) as u64;
            ends += (total - own.len()).min(count - 1) as u64;
            largest.push(house);
        }
        if steps > MAX_DERIVING_STEPS {
            return Err(ModelError::DerivedTooSlow { edges: ends / 2, steps });
        }
        // A vertex is marked by the last house that was gone through, and by the last vertex that met it.
        let (mut marks, mut degrees) = (vec![(u32::MAX, u32::MAX); count], vec![0; count]);
        for (house, index) in houses.iter().zip(0..) {
            house.iter().for_each(|member| marks[member.index()].0 = index);
            for &vertex in house.iter().filter(|it| largest[it.index()] == Some(index)) {
                let (own, mut degree) = (vertex.index() as u32, house.len() - 1);
                for &other in self.of(vertex).iter().filter(|&&other| other != index) {
                    for member in houses.get(other as usize).vertices() {
                        let mark = &mut marks[member.index()];
                        degree += usize::from((mark.0 != index) & (mark.1 != own));
                        mark.1 = own;
                    }
                }
                degrees[vertex.index()] = degree;
            }
        }
        Ok(degrees)
    }

    /// The lists of neighbors of all vertices, end to end, where they have these `starts`.
    pub(super) fn lists(&self, houses: &Cliques, starts: &[usize]) -> Vec<Vertex> {
        // Each vertex in turn adds itself to the lists of its neighbors, which leaves them in order.
        let mut lists = vec![Vertex::new(0); starts[starts.len() - 1]];
        let vertices = (0..starts.len() - 1).map(Vertex::new);
        let mut next = vertices.clone().map(|it| (starts[it.index()], it)).collect_vec();
        for vertex in vertices {
            for &house in self.of(vertex) {
                for &other in houses.get(house as usize).iter().filter(|&&it| it != vertex) {
                    let (at, last) = &mut next[other.index()];
                    if std::mem::replace(last, vertex) != vertex {
                        lists[*at] = vertex;
                        *at += 1;
                    }
                }
            }
        }
        lists
    }
}
