//! The edges of a large graph as compact text, for maps and certificates. It is a released format.
//!
//! For each vertex in turn comes the number of its edges to itself and to later vertices, and then
//! for each of those, in ascending order, the gap from the vertex before: the first gap is from the
//! vertex itself. A number is written five bits at a time, the lowest first, as letters of base64.
//! All letters but the last have 32 added. An edge takes one to five letters.

use crate::adjacency::EdgeSink;
use crate::error::MAX_VERTICES;
use crate::graph::Graph;
use crate::index::Vertex;

const LETTERS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The value of each byte, which is 64 or more if it is no letter.
const VALUES: [u8; 256] = {
    let (mut values, mut value) = ([u8::MAX; 256], 0);
    while value < LETTERS.len() {
        values[LETTERS[value] as usize] = value as u8;
        value += 1;
    }
    values
};

pub(crate) fn encode(graph: &Graph) -> String {
    let mut text = Vec::new();
    let mut write = |mut number: usize| {
        while number >= 32 {
            text.push(LETTERS[32 + number % 32]);
            number /= 32;
        }
        text.push(LETTERS[number]);
    };
    let mut ends = Vec::new();
    for vertex in graph.vertices() {
        ends.clear();
        ends.extend(graph.loops().binary_search(&vertex).map(|_| vertex));
        graph.later_neighbors(vertex).for_each(|end| ends.push(end));
        write(ends.len());
        ends.iter().fold(vertex, |before, &end| {
            write(end.index() - before.index());
            end
        });
    }
    String::from_utf8(text).expect("the letters are ASCII")
}

/// The graph that `text` states, unless it is damaged or has another number of vertices.
pub(crate) fn decode(vertex_count: usize, text: &str) -> Option<Graph> {
    // Each vertex takes a letter, so a short text cannot ask for much memory.
    (vertex_count <= text.len().min(MAX_VERTICES)).then_some(())?;
    let (mut listed, mut loops) = (0, Vec::new());
    replay(vertex_count, text, &mut |edges| {
        listed += edges.len();
        loops.extend(edges.first().filter(|(u, v)| u == v).map(|&(vertex, _)| vertex));
    })?;
    let replay_again = |sink: EdgeSink<'_>| _ = replay(vertex_count, text, sink);
    Some(Graph::of_replayed_edges((vertex_count, listed), loops, replay_again))
}

/// Gives `sink` the edges of each vertex in turn, as far as `text` is sound. Returns `Some` if all is.
fn replay(vertex_count: usize, text: &str, sink: EdgeSink<'_>) -> Option<()> {
    let (mut letters, mut edges) = (text.bytes(), Vec::new());
    for vertex in 0..vertex_count {
        let mut end = vertex;
        edges.clear();
        for _ in 0..read_number(&mut letters)? {
            end += read_number(&mut letters).filter(|&gap| gap > 0 || edges.is_empty())?;
            edges.push((end < vertex_count).then(|| (Vertex::new(vertex), Vertex::new(end)))?);
        }
        sink(&edges);
    }
    letters.next().is_none().then_some(())
}

#[inline]
fn read_number(letters: &mut impl Iterator<Item = u8>) -> Option<usize> {
    let mut number = 0;
    for shift in (0..30).step_by(5) {
        let value = usize::from(VALUES[usize::from(letters.next()?)]);
        number |= (value % 32) << shift;
        if value / 32 != 1 {
            return (value < 32).then_some(number);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_text_of_a_graph_never_changes() {
        let graph = Graph::new(40, [(0, 1), (39, 0), (1, 1), (1, 3)]).unwrap();
        assert_eq!(encode(&graph), format!("CBmBCAC{}", "A".repeat(38)));
    }

    #[test]
    fn any_graph_comes_back_whole() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in [1, 2, 5, 40, 3000] {
            let edges = (0..3 * count).map(|_| (random.usize(..count), random.usize(..count)));
            let graph = Graph::new(count, edges).unwrap();
            let back = decode(count, &encode(&graph)).unwrap();
            assert_eq!(back.loops(), graph.loops());
            assert!(graph.vertices().all(|it| back.neighbors(it) == graph.neighbors(it)));
        }
    }

    #[test]
    fn damaged_text_is_no_graph() {
        assert_eq!(decode(3, "CBBAA").unwrap().edge_count(), 2);
        for text in ["CBBA", "CBBAAA", "CBCAA", "CBAAA", "CB-AA", "CBBAg", "B/////////BAA", ""] {
            assert!(decode(3, text).is_none(), "{text}");
        }
    }
}
