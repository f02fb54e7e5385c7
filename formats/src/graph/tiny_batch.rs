//! Batches of tiny graphs from one graph6 file. Building a [`Problem`] for such a graph would take
//! longer than coloring it, so a batch holds only their text, which each thread decodes for itself.

use std::sync::Arc;

use trichrome_model::tiny::TinyGraph;

use crate::bytes::Lines;
use crate::problem::Problem;

/// The most graphs in a batch.
const MAX_GRAPHS: usize = 1024;

/// The character that stands for six zero bits.
const ZERO: u8 = b'?';

/// The most vertices that graph6 counts in one character.
const MAX_VERTICES: u8 = 62;

/// The graphs of consecutive lines.
pub struct TinyBatch {
    file: Arc<str>,
    first_line: u64,
    /// The lines end to end, and where each starts, followed by the end of the last.
    text: Vec<u8>,
    starts: Vec<usize>,
}

/// Whether `line` is just a well-formed graph with some vertices, but few.
#[inline]
fn is_tiny(line: &[u8]) -> bool {
    let [size, matrix @ ..] = line else { return false };
    let count = size.wrapping_sub(ZERO);
    let pairs = usize::from(count) * usize::from(count.saturating_sub(1)) / 2;
    (1..=MAX_VERTICES).contains(&count)
        && matrix.len() == pairs.div_ceil(6)
        && matrix.iter().fold(0, |all, byte| all | byte.wrapping_sub(ZERO)) < 64
        && matrix
            .last()
            .is_none_or(|last| (last - ZERO).is_multiple_of(1 << (6 * matrix.len() - pairs)))
}

impl TinyBatch {
    /// Takes the next lines for as long as they are at hand and hold tiny graphs, if any do.
    pub(crate) fn take(lines: &mut Lines) -> Option<Self> {
        let (file, first_line) = (lines.name().clone(), lines.number() + 1);
        let (mut text, mut starts) = (Vec::new(), vec![0]);
        lines.take_while_ready(|_, line| {
            let is_taken = starts.len() <= MAX_GRAPHS && is_tiny(line);
            if is_taken {
                text.extend_from_slice(line);
                starts.push(text.len());
            }
            is_taken
        });
        (!text.is_empty()).then_some(Self { file, first_line, text, starts })
    }

    /// The number of its graphs.
    pub fn graph_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// Makes `graph` the one at `index`.
    #[inline]
    pub fn decode(&self, index: usize, graph: &mut TinyGraph) {
        let line = &self.text[self.starts[index]..self.starts[index + 1]];
        let (mut matrix, mut bits, mut held) = (line[1..].iter(), 0u128, 0);
        graph.clear();
        for earlier in 0..line[0] - ZERO {
            while held < earlier
                && let Some(byte) = matrix.next()
            {
                bits |= u128::from((byte - ZERO).reverse_bits() >> 2) << held;
                held += 6;
            }
            graph.push_vertex(bits as u64);
            (bits, held) = (bits >> earlier, held - earlier);
        }
    }

    /// The graph at `index`, in the general form.
    pub fn problem(&self, index: usize) -> Problem {
        let mut graph = TinyGraph::EMPTY;
        self.decode(index, &mut graph);
        let problem =
            Problem::of_graph(&self.file, self.first_line + index as u64, graph.to_graph());
        Problem { one_of_many: true, ..problem }
    }
}

/// One problem, or several that are tiny graphs.
#[expect(clippy::large_enum_variant, reason = "boxing would cost each graph an allocation")]
pub enum GraphItem {
    /// A problem in the general form.
    One(Problem),
    /// Tiny graphs as their text.
    Batch(TinyBatch),
}
