//! A graph whose edges are numbered, each with the cost of a clash on it.

use trichrome_model::{Graph, Vertex};

/// Its edges are those of the graph in their order, without the loops.
pub(crate) struct WeightedGraph {
    pub(crate) ends: Vec<(Vertex, Vertex)>,
    pub(crate) costs: Vec<u64>,
    starts: Vec<usize>,
    /// For each vertex in turn, its neighbors in ascending order, each with the edge to it.
    arcs: Vec<(Vertex, u32)>,
}

impl WeightedGraph {
    /// Without `costs`, each clash costs 1.
    pub(crate) fn new(graph: &Graph, costs: Option<&[u64]>) -> Self {
        let ends: Vec<_> = graph.edges().filter(|(u, v)| u != v).collect();
        let costs = costs.map_or_else(|| vec![1; ends.len()], |costs| costs[..ends.len()].to_vec());
        let mut starts = vec![0];
        graph.vertices().for_each(|it| starts.push(starts[it.index()] + graph.degree(it)));
        let (mut arcs, mut next) = (vec![(Vertex::new(0), 0); 2 * ends.len()], starts.clone());
        for (&(u, v), edge) in ends.iter().zip(0..) {
            for (from, to) in [(u, v), (v, u)] {
                arcs[next[from.index()]] = (to, edge);
                next[from.index()] += 1;
            }
        }
        Self { ends, costs, starts, arcs }
    }

    #[inline]
    pub(crate) fn arcs(&self, vertex: Vertex) -> &[(Vertex, u32)] {
        &self.arcs[self.starts[vertex.index()]..self.starts[vertex.index() + 1]]
    }

    /// The edge between `u` and `v`, if there is one.
    pub(crate) fn edge(&self, u: Vertex, v: Vertex) -> Option<usize> {
        let arcs = self.arcs(u);
        arcs.binary_search_by_key(&v, |arc| arc.0).ok().map(|at| arcs[at].1 as usize)
    }
}
