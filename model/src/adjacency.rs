//! Sorts edges into adjacency lists.
//!
//! Dealing each edge straight into its two lists misses the cache four times in a large graph. So
//! the edges are first dealt into blocks of vertices, each small enough to be sorted in cache.

use crate::index::Vertex;

/// A block has two to the power of this many vertices.
const BLOCK_BITS: u32 = 12;

/// Takes some of the edges of a graph at a time.
pub(crate) type EdgeSink<'a> = &'a mut dyn FnMut(&[(Vertex, Vertex)]);

/// Where each vertex's list starts, and the lists end to end: ascending, without repeats or loops.
/// `replay` gives all edges to its argument, and is called twice.
pub(crate) fn adjacency_lists(
    vertex_count: usize,
    replay: impl Fn(EdgeSink<'_>),
) -> (Vec<usize>, Vec<Vertex>) {
    fn arcs(edges: &[(Vertex, Vertex)]) -> impl Iterator<Item = (Vertex, Vertex)> {
        edges.iter().filter(|(u, v)| u != v).flat_map(|&(u, v)| [(u, v), (v, u)])
    }
    let mut blocks = vec![0; vertex_count.div_ceil(1 << BLOCK_BITS) + 1];
    replay(&mut |edges| arcs(edges).for_each(|(from, _)| blocks[from.index() >> BLOCK_BITS] += 1));
    let arc_count = into_starts(&mut blocks);
    let mut sources = vec![0u16; arc_count];
    let mut targets = vec![Vertex::new(0); arc_count];
    let mut next = blocks.clone();
    replay(&mut |edges| {
        arcs(edges).for_each(|(from, to)| {
            let at = &mut next[from.index() >> BLOCK_BITS];
            (sources[*at], targets[*at]) = ((from.index() % (1 << BLOCK_BITS)) as u16, to);
            *at += 1;
        })
    });
    drop(replay);

    // The finished lists overwrite `targets` from the front, never ahead of the block in hand.
    let (mut starts, mut kept) = (Vec::with_capacity(vertex_count + 1), 0);
    let mut sorted = Vec::new();
    for block in blocks.windows(2).map(|ends| ends[0]..ends[1]) {
        next.clear();
        next.resize((vertex_count - starts.len()).min(1 << BLOCK_BITS), 0);
        sources[block.clone()].iter().for_each(|&from| next[usize::from(from)] += 1);
        sorted.resize(into_starts(&mut next), Vertex::new(0));
        for (&from, &to) in sources[block.clone()].iter().zip(&targets[block]) {
            sorted[next[usize::from(from)]] = to;
            next[usize::from(from)] += 1;
        }
        let mut start = 0;
        for &end in &next {
            let list = &mut sorted[std::mem::replace(&mut start, end)..end];
            list.sort_unstable();
            starts.push(kept);
            for repeats in list.chunk_by(Vertex::eq) {
                targets[kept] = repeats[0];
                kept += 1;
            }
        }
    }
    starts.push(kept);
    targets.truncate(kept);
    targets.shrink_to_fit();
    (starts, targets)
}

/// Whether each edge is in the lists of both its ends. The lists are ascending and without loops.
pub(crate) fn is_symmetric(starts: &[usize], neighbors: &[Vertex]) -> bool {
    // For each vertex, the first neighbor that has not yet been seen to list it in turn.
    let mut unmatched = starts.to_vec();
    (0..starts.len() - 1).all(|u| {
        let later = neighbors.get(unmatched[u]..starts[u + 1]);
        later.is_some_and(|later| {
            later.iter().all(|v| {
                let Some(at) = unmatched.get_mut(v.index()) else { return false };
                *at += 1;
                v.index() > u && neighbors.get(*at - 1) == Some(&Vertex::new(u))
            })
        })
    })
}

/// Turns lengths into the starts of consecutive runs of those lengths, and returns their sum.
pub(crate) fn into_starts(lengths: &mut [usize]) -> usize {
    lengths.iter_mut().fold(0, |start, length| start + std::mem::replace(length, start))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use crate::Graph;

    #[test]
    fn a_graph_of_several_blocks_keeps_exactly_its_edges() {
        for count in [4096, 4097, 10_000] {
            let edges = (0..30_000).map(|step| (step * 7919 % count, step * step % count));
            let proper = edges.filter(|(u, v)| u != v);
            let expected: BTreeSet<_> =
                proper.clone().flat_map(|(u, v)| [(u, v), (v, u)]).collect();
            let graph = Graph::new(count, proper).unwrap();
            let arcs =
                graph.vertices().flat_map(|u| graph.neighbors(u).iter().map(move |v| (u, v)));
            assert!(arcs.map(|(u, v)| (u.index(), v.index())).eq(expected));
        }
    }
}
