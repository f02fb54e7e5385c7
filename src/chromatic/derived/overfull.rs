//! Overfull subgraphs. Of an odd number of nodes a matching leaves one out, so if they have more than
//! k (nodes - 1) / 2 edges among them, k colors cannot do.
//!
//! Join each node to a new one by as many edges as its degree falls short of k. An odd set is then
//! overfull exactly if fewer than k edges leave it. If there is such a set, one is among the cuts of a
//! Gomory-Hu tree (Padberg and Rao, 1982), which is built here as Gusfield (1990) does.

use itertools::Itertools;
use trichrome_model::Vertex;

use super::multigraph::Multigraph;
use crate::budget::Meter;

/// The edges of a subgraph that is overfull for `color_count` colors, node by node. There are at least Δ colors.
pub(super) fn find(
    graph: &Multigraph<'_>,
    color_count: usize,
    meter: &mut Meter<'_>,
) -> Option<Vec<Vec<Vertex>>> {
    let (mut flow, added) = (FlowNetwork::new(graph, color_count), graph.nodes.len());
    let mut parents = vec![added; added + 1];
    // For each node, whether fewer than k edges part it from its parent.
    let mut is_cut = vec![false; added];
    for node in (0..added).filter(|&node| graph.degree(node as u32) > 0) {
        let parent = parents[node];
        if let Some(side) = flow.small_cut(node, parent, meter) {
            if let Some(found) = subgraph(graph, &side, color_count) {
                return Some(found);
            }
            meter.charge(flow.last_work);
            for &other in side.iter().filter(|&&other| other != node && other != added) {
                parents[other] = if parents[other] == parent { node } else { parents[other] };
            }
            is_cut[node] = true;
            if parent != added && side.contains(&parents[parent]) {
                (parents[node], parents[parent]) = (parents[parent], node);
                is_cut.swap(node, parent);
            }
        }
        if meter.is_spent() {
            return None;
        }
    }
    let children = (0..added).into_group_map_by(|&node| parents[node]);
    let mut roots = is_cut.iter().positions(|&is_cut| is_cut);
    roots.find_map(|root| {
        let (mut below, mut done) = (vec![root], 0);
        while let Some(node) = below.get(done).filter(|_| !meter.is_spent_after(50)) {
            below.extend(children.get(node).into_iter().flatten());
            done += 1;
        }
        subgraph(graph, &below, color_count)
    })
}

/// The edges among `nodes`, node by node, if they are overfull.
fn subgraph(
    graph: &Multigraph<'_>,
    nodes: &[usize],
    color_count: usize,
) -> Option<Vec<Vec<Vertex>>> {
    if nodes.len().is_multiple_of(2) || nodes.contains(&graph.nodes.len()) {
        return None;
    }
    let members: foldhash::HashSet<_> = nodes.iter().map(|&node| node as u32).collect();
    let is_inside =
        |edge: &&Vertex| graph.ends[edge.index()].iter().all(|end| members.contains(end));
    let inside =
        |&node: &usize| graph.nodes.get(node).iter().filter(is_inside).copied().collect_vec();
    let edges = nodes.iter().sorted_unstable().map(inside).collect_vec();
    (edges.iter().map(Vec::len).sum::<usize>() > color_count * (nodes.len() - 1)).then_some(edges)
}

/// The multigraph with the added node, which comes last. Its edges carry flow in either direction.
struct FlowNetwork<'a> {
    graph: &'a Multigraph<'a>,
    limit: usize,
    /// What flows along each edge from its first end, and then from each node to the added one.
    flows: Vec<i32>,
    /// The entries of `flows` that may not be 0.
    used: Vec<usize>,
    /// For each node, the last search that reached it, and from which node along which edge.
    reached: Vec<(usize, usize, usize)>,
    searches: usize,
    last_work: usize,
}

impl<'a> FlowNetwork<'a> {
    fn new(graph: &'a Multigraph<'a>, limit: usize) -> Self {
        let (flows, reached) =
            (vec![0; graph.ends.len() + graph.nodes.len()], vec![(0, 0, 0); graph.nodes.len() + 1]);
        Self { graph, limit, flows, used: Vec::new(), reached, searches: 0, last_work: 0 }
    }

    /// The side of `source` of a smallest cut, if that has fewer than k edges and is found in time.
    fn small_cut(
        &mut self,
        source: usize,
        sink: usize,
        meter: &mut Meter<'_>,
    ) -> Option<Vec<usize>> {
        self.used.drain(..).for_each(|edge| self.flows[edge] = 0);
        for _ in 0..self.limit {
            let side = self.search(source, sink);
            if self.reached[sink].0 != self.searches {
                return Some(side);
            } else if meter.is_spent_after(self.last_work) {
                break;
            }
            let mut node = sink;
            while node != source {
                let (_, from, edge) = self.reached[node];
                self.flows[edge] += self.direction(edge, from);
                self.used.push(edge);
                node = from;
            }
        }
        None
    }

    /// Goes breadth first along the edges that have room, up to the `sink`. Returns the nodes that it reached.
    fn search(&mut self, source: usize, sink: usize) -> Vec<usize> {
        let (Multigraph { nodes, ends }, limit) = (self.graph, self.limit);
        (self.searches, self.last_work) = (self.searches + 1, 0);
        self.reached[source].0 = self.searches;
        let (mut queue, mut done, added) = (vec![source], 0, nodes.len());
        while let Some(&node) = queue.get(done).filter(|_| self.reached[sink].0 != self.searches) {
            let mut follow = |edge: usize, other: usize, capacity: usize| {
                self.last_work += 5;
                if self.reached[other].0 != self.searches
                    && self.flows[edge] * self.direction(edge, node) < capacity as i32
                {
                    self.reached[other] = (self.searches, node, edge);
                    queue.push(other);
                }
            };
            if node == added {
                let spare = nodes.iter().map(|edges| limit - edges.len());
                spare
                    .enumerate()
                    .for_each(|(other, spare)| follow(ends.len() + other, other, spare));
            } else {
                follow(ends.len() + node, added, limit - nodes.get(node).len());
                for edge in nodes.get(node).iter().map(|edge| edge.index()) {
                    follow(edge, (ends[edge][0] ^ ends[edge][1]) as usize ^ node, 1);
                }
            }
            done += 1;
        }
        queue
    }

    /// It is 1 if `edge` is followed `from` its first end, and otherwise -1.
    fn direction(&self, edge: usize, from: usize) -> i32 {
        let is_first = match self.graph.ends.get(edge) {
            Some(ends) => ends[0] as usize == from,
            None => from < self.graph.nodes.len(),
        };
        if is_first { 1 } else { -1 }
    }
}
