//! Repeats a refutation by the independent-set [cover](super::cover) in steps that the checker of certificates can
//! follow. It is Algorithm X on bit sets: it takes the uncovered vertex that lies in the fewest sets, and tries each.

use std::cmp::Reverse;

use itertools::Itertools;
use trichrome_encodings::cover::Cover;
use trichrome_model::{Clique, Instance, Vertex};

use super::cover::{MAX_VERTICES, may_apply, short_cliques};
use crate::backend::TreeSink;
use crate::budget::{Budget, Meter};

const WORDS: usize = MAX_VERTICES / 64;

/// One bit for each vertex.
type VertexBits = [u64; WORDS];

#[derive(Clone, Copy)]
struct CandidateClass {
    vertices: VertexBits,
    /// One bit for each of the largest cliques that it has no vertex of.
    misses: u64,
}

struct CoverSearch<'a> {
    /// For each of the largest cliques, how many more classes may miss it.
    slack: Vec<usize>,
    meter: Meter<'a>,
    on_branch: &'a mut dyn FnMut(Vertex),
}

/// Says whether this search refutes `instance`, and tells `tree` how. The checker of certificates must be able to
/// follow, so its rules for striking out sets are fixed.
pub(crate) fn record_cover(instance: &Instance, budget: &Budget, tree: &mut dyn TreeSink) -> bool {
    let is_fit = may_apply(instance)
        && instance.graph().loops().is_empty()
        && instance.full_cliques().count() <= 192;
    let cover = is_fit.then(|| Cover::of_independent_sets(instance, &|| budget.is_spent()).ok());
    let Some((mut classes, slack)) = cover.flatten().map(|cover| candidates(instance, &cover))
    else {
        return false;
    };
    // Of two sets of one size, the one with the first vertex that the other lacks comes first.
    classes.sort_by_key(|class| Reverse(class.vertices.map(u64::reverse_bits)));
    tree.cliques(
        &short_cliques(instance).chain(instance.full_cliques()).map(Clique::vertices).collect_vec(),
    );
    let (count, colors, on_branch) =
        (instance.graph().vertex_count(), instance.color_count(), &mut |it| tree.branch(it));
    let mut covering = CoverSearch { slack, meter: Meter::new(budget), on_branch };
    classes.len() < colors
        || covering.extend(bits(0..count), &classes, &mut vec![Vec::new(); colors]).is_some()
}

/// The options of `cover`, and for each of the short cliques how many classes may miss it.
fn candidates(instance: &Instance, cover: &Cover) -> (Vec<CandidateClass>, Vec<usize>) {
    debug_assert_eq!(
        cover.item_count(),
        instance.graph().vertex_count(),
        "the items are the vertices"
    );
    let cliques = short_cliques(instance)
        .map(|clique| bits(clique.iter().map(|it| it.index())))
        .collect_vec();
    let class = |vertices| {
        let missed = cliques.iter().positions(|clique| are_disjoint(clique, &vertices));
        CandidateClass { vertices, misses: missed.map(|clique| 1 << clique).sum() }
    };
    let options = cover.options().map(|items| bits(items.iter().map(|item| item.index())));
    (
        options.map(class).collect(),
        short_cliques(instance).map(|it| instance.color_count() - it.len()).collect(),
    )
}

impl CoverSearch<'_> {
    /// Tries every way to cover the `uncovered` vertices by `classes`, with one of `lists` as
    /// scratch space for each level below. It is `None` if one succeeds or the budget is spent.
    fn extend(
        &mut self,
        uncovered: VertexBits,
        classes: &[CandidateClass],
        lists: &mut [Vec<CandidateClass>],
    ) -> Option<()> {
        let (fitting, deeper) = lists.split_first_mut()?;
        let mut counts = [0u32; MAX_VERTICES];
        classes
            .iter()
            .for_each(|class| for_each_bit(&class.vertices, |vertex| counts[vertex] += 1));
        let mut rarest = None;
        for_each_bit(&uncovered, |vertex| {
            if rarest.is_none_or(|rarest| counts[vertex] < counts[rarest]) {
                rarest = Some(vertex);
            }
        });
        let rarest = rarest?;
        (self.on_branch)(Vertex::new(rarest));
        if self.meter.is_spent_after(200 + classes.len() * (20 + counts[rarest] as usize)) {
            return None;
        }
        for class in
            classes.iter().filter(|class| class.vertices[rarest / 64] >> (rarest % 64) & 1 == 1)
        {
            for_each_bit(&[class.misses], |clique| self.slack[clique] -= 1);
            let tight: u64 =
                self.slack.iter().positions(|&slack| slack == 0).map(|at| 1 << at).sum();
            let fits = |other: &&CandidateClass| {
                (other.misses & tight == 0) & are_disjoint(&other.vertices, &class.vertices)
            };
            fitting.clear();
            fitting.extend(classes.iter().filter(fits));
            if fitting.len() >= deeper.len() {
                let rest = std::array::from_fn(|at| uncovered[at] & !class.vertices[at]);
                self.extend(rest, fitting, deeper)?;
            }
            for_each_bit(&[class.misses], |clique| self.slack[clique] += 1);
        }
        Some(())
    }
}

fn bits(members: impl Iterator<Item = usize>) -> VertexBits {
    let mut words = [0; WORDS];
    members.for_each(|member| words[member / 64] |= 1 << (member % 64));
    words
}

#[inline]
fn for_each_bit(words: &[u64], mut visit: impl FnMut(usize)) {
    for (at, mut word) in words.iter().copied().enumerate() {
        while word != 0 {
            visit(64 * at + word.trailing_zeros() as usize);
            word &= word - 1;
        }
    }
}

#[inline]
fn are_disjoint(first: &VertexBits, second: &VertexBits) -> bool {
    first.iter().zip(second).fold(0, |shared, (first, second)| shared | first & second) == 0
}
