//! The power of a graph: an edge joins any two vertices within some steps of each other.

use crate::clique::list::Cliques;
use crate::error::{MAX_DERIVED_EDGES, MAX_DERIVING_STEPS, ModelError};
use crate::graph::Graph;
use crate::index::Vertex;

/// How many vertices the size of a power is estimated from.
const SAMPLES: usize = 200;

pub(super) fn of(graph: Graph, distance: usize) -> Result<Graph, ModelError> {
    if distance <= 1 {
        return Ok(graph);
    }
    graph.check_listable()?;
    let count = graph.vertex_count();
    if distance == 2 {
        // Counting the edges takes at least this, which is known before any list is made.
        let sizes = graph.vertices().map(|vertex| graph.degree(vertex) as u64 + 1);
        let pairs = sizes.clone().map(|size| size * size).sum::<u64>();
        let steps = pairs.saturating_sub(count as u64 * sizes.max().unwrap_or(0));
        if steps > MAX_DERIVING_STEPS {
            let edges = pairs.min((count * (count - 1)) as u64) / 2;
            return Err(ModelError::DerivedTooSlow { edges, steps });
        }
        // Each vertex and its neighbors are a clique, and those cliques hold all edges.
        let around = |u: Vertex| graph.each_neighbor(u).chain([u]).map(move |v| (u.index(), v));
        let houses = Cliques::defining(count, graph.vertices().flat_map(around));
        return Graph::of_houses(count, houses, None, graph.loops().to_vec());
    }

    let mut search =
        BallSearch { graph: &graph, distance, marks: vec![0; count], round: 0, steps: 0 };
    let sample = graph.vertices().step_by(count.div_ceil(SAMPLES).max(1));
    let (ends, taken) = sample
        .fold((0, 0), |(ends, taken), vertex| (ends + search.around(vertex).len(), taken + 1));
    let in_all = |sampled: usize| (sampled as u128 * count as u128 / taken.max(1)) as u64;
    let (edges, steps) = (in_all(ends) / 2, in_all(search.steps));
    if edges > MAX_DERIVED_EDGES as u64 {
        return Err(ModelError::DerivedTooLarge(edges));
    } else if steps > MAX_DERIVING_STEPS {
        return Err(ModelError::DerivedTooSlow { edges, steps });
    }
    // The sample may have missed a dense part, so the edges are counted too.
    let (mut room, mut done) = (2 * MAX_DERIVED_EDGES, 0);
    let lists = graph.vertices().map_while(|vertex| {
        let mut ball = search.around(vertex);
        room = room.checked_sub(ball.len())?;
        ball.extend(graph.loops().binary_search(&vertex).map(|_| vertex.index()));
        ball.sort_unstable();
        done += 1;
        Some(ball)
    });
    let power = Graph::from_neighbors(lists);
    if done < count {
        Err(ModelError::DerivedTooLarge(MAX_DERIVED_EDGES as u64 + 1))
    } else {
        power
    }
}

/// Breadth-first search to a fixed depth.
struct BallSearch<'a> {
    graph: &'a Graph,
    distance: usize,
    /// For each vertex, the last round that reached it.
    marks: Vec<u32>,
    round: u32,
    steps: usize,
}

impl BallSearch<'_> {
    /// The indices of the other vertices within the distance of `center`.
    fn around(&mut self, center: Vertex) -> Vec<usize> {
        self.round += 1;
        self.marks[center.index()] = self.round;
        let (mut ball, mut done) = (vec![center.index()], 0);
        for _ in 0..self.distance {
            let level = std::mem::replace(&mut done, ball.len())..ball.len();
            if level.is_empty() {
                break;
            }
            for at in level {
                if ball.len() == self.marks.len() {
                    break;
                }
                self.steps += self.graph.degree(Vertex::new(ball[at]));
                for other in self.graph.each_neighbor(Vertex::new(ball[at])) {
                    if std::mem::replace(&mut self.marks[other.index()], self.round) != self.round {
                        ball.push(other.index());
                    }
                }
            }
        }
        ball.swap_remove(0);
        ball
    }
}
