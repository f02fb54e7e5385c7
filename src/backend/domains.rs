//! The colors that each vertex still has left, as bit sets.

use trichrome_model::{Color, Instance, Vertex};

use super::search::Failure;

/// The most memory that the bit sets may take. Setting up more would outlast a timeout.
const MAX_BYTES: usize = 512 << 20;

/// With `ONE_WORD`, there are at most 64 colors, and the loops over words compile away.
pub(super) struct Domains<const ONE_WORD: bool> {
    bits: Vec<u64>,
    sizes: Vec<u32>,
    words: usize,
}

/// The lowest color of `bits`, which are word number `word` of a set.
#[inline]
pub(super) fn lowest(word: usize, bits: u64) -> Color {
    Color::new(word * 64 + bits.trailing_zeros() as usize)
}

/// Word number `word` of the set of all `color_count` colors.
#[inline]
pub(super) fn all_colors(color_count: usize, word: usize) -> u64 {
    let present = (color_count - word * 64).min(64);
    u64::MAX.checked_shr(64 - present as u32).unwrap_or(0)
}

impl<const ONE_WORD: bool> Domains<ONE_WORD> {
    /// What the givens and lists allow. A vertex with a loop rules out every color for itself.
    pub(super) fn new(instance: &Instance) -> Result<Self, Failure> {
        let (graph, color_count) = (instance.graph(), instance.color_count());
        let words = color_count.div_ceil(64).max(1);
        if graph.vertex_count().saturating_mul(words * 8) > MAX_BYTES {
            return Err(Failure::Declined(format!(
                "{} vertices with {color_count} colors each would take more than {} MB",
                graph.vertex_count(),
                MAX_BYTES >> 20,
            )));
        }
        let all: Vec<_> = (0..words).map(|word| all_colors(color_count, word)).collect();
        let sizes = vec![color_count as u32; graph.vertex_count()];
        let mut domains = Self { bits: all.repeat(graph.vertex_count()), sizes, words };
        instance.lists().iter().for_each(|(vertex, colors)| domains.set(vertex, colors));
        graph.loops().iter().for_each(|&vertex| domains.set(vertex, &[]));
        Ok(domains)
    }

    /// The number of words in each set.
    #[inline]
    pub(super) fn words(&self) -> usize {
        if ONE_WORD { 1 } else { self.words }
    }

    #[inline]
    pub(super) fn of(&self, vertex: Vertex) -> &[u64] {
        &self.bits[vertex.index() * self.words()..][..self.words()]
    }

    #[inline]
    pub(super) fn size(&self, vertex: Vertex) -> u32 {
        self.sizes[vertex.index()]
    }

    #[inline]
    pub(super) fn contains(&self, vertex: Vertex, color: Color) -> bool {
        let (word, bit) = self.position(color);
        self.of(vertex)[word] & bit != 0
    }

    /// The lowest color left for `vertex` whose index is at least `from`.
    #[inline]
    pub(super) fn first_from(&self, vertex: Vertex, from: usize) -> Option<Color> {
        let mut mask = u64::MAX << (from % 64);
        self.of(vertex).iter().enumerate().skip(from / 64).find_map(|(word, &bits)| {
            let bits = bits & std::mem::replace(&mut mask, u64::MAX);
            (bits != 0).then(|| lowest(word, bits))
        })
    }

    /// Leaves `vertex` exactly `colors`, which are distinct.
    #[inline]
    pub(super) fn set(&mut self, vertex: Vertex, colors: &[Color]) {
        self.of_mut(vertex).fill(0);
        for &color in colors {
            let (word, bit) = self.position(color);
            self.of_mut(vertex)[word] |= bit;
        }
        self.sizes[vertex.index()] = colors.len() as u32;
    }

    /// Gives `vertex` back a set of `size` colors that [`Domains::of`] returned.
    #[inline]
    pub(super) fn restore(&mut self, vertex: Vertex, bits: &[u64], size: u32) {
        debug_assert_eq!(bits.iter().map(|word| word.count_ones()).sum::<u32>(), size);
        self.of_mut(vertex).copy_from_slice(bits);
        self.sizes[vertex.index()] = size;
    }

    /// Rules `color` out for `vertices`. Those that had it are written to the front of `pruned`,
    /// which has room for all of them, and are returned.
    #[inline]
    pub(super) fn rule_out<'a>(
        &mut self,
        color: Color,
        vertices: &[Vertex],
        pruned: &'a mut [Vertex],
    ) -> &'a [Vertex] {
        let ((word, bit), words) = (self.position(color), self.words());
        let (all_bits, sizes, mut count) = (&mut self.bits[..], &mut self.sizes[..], 0);
        // Whether a vertex still has the color is unpredictable, so this loop has no branch on it.
        for &vertex in vertices {
            let bits = &mut all_bits[vertex.index() * words + word];
            pruned[count] = vertex;
            count += usize::from(*bits & bit != 0);
            *bits &= !bit;
        }
        pruned[..count].iter().for_each(|neighbor| sizes[neighbor.index()] -= 1);
        &pruned[..count]
    }

    /// Undoes [`Domains::rule_out`].
    #[inline]
    pub(super) fn give_back(&mut self, color: Color, pruned: &[Vertex]) {
        let (word, bit) = self.position(color);
        for &neighbor in pruned {
            self.of_mut(neighbor)[word] |= bit;
            self.sizes[neighbor.index()] += 1;
        }
    }

    #[inline]
    fn of_mut(&mut self, vertex: Vertex) -> &mut [u64] {
        let words = self.words();
        &mut self.bits[vertex.index() * words..][..words]
    }

    /// The word of a set that holds `color`, and its bit there.
    #[inline]
    fn position(&self, color: Color) -> (usize, u64) {
        (if ONE_WORD { 0 } else { color.index() / 64 }, 1 << (color.index() % 64))
    }
}
