//! The independent-set cover. If k times the size of a largest independent set is the number of
//! vertices, every class of a coloring with k colors must be such a set. These are then few, so
//! they are listed, and the vertices are covered with them exactly.
//!
//! The search is Algorithm X on bit sets: it takes the uncovered vertex that lies in the fewest
//! sets, and tries each of those. It prunes as Vasquez (2004) does: a clique that is a few vertices
//! short of k can be missed by only that few classes.

use std::cmp::Reverse;

use itertools::Itertools;
use trichrome_encodings::cover::Cover;
use trichrome_model::{Clique, Color, Instance, Vertex};

use super::pin;
use crate::backend::TreeSink;
use crate::budget::{Budget, Meter};
use crate::chromatic::attempt::{AttemptOutcome, ColoringAttempt};

const WORDS: usize = 4;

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
    chosen: Vec<VertexBits>,
    meter: Meter<'a>,
    on_branch: &'a mut dyn FnMut(Vertex),
}

enum CoverEnd {
    Covered,
    Stopped,
}

pub(in crate::chromatic) fn search(attempt: &mut ColoringAttempt<'_>) -> AttemptOutcome {
    let (instance, graph) = (attempt.instance, attempt.instance.graph());
    let (vertex_count, color_count) = (graph.vertex_count(), instance.color_count());
    if !may_apply(instance) {
        return AttemptOutcome::GaveUp;
    }
    let Some(instance) = &pin::with_pinned_clique(attempt) else { return AttemptOutcome::Stopped };
    if instance.graph().large_clique().len() != color_count {
        return AttemptOutcome::GaveUp;
    }
    // Listing the sets takes one long time slice, so the quicker techniques get to go first.
    if attempt.budget.is_spent_after(100 * vertex_count.pow(3)) {
        return AttemptOutcome::Stopped;
    }
    let Ok(cover) = Cover::of_independent_sets(instance, &|| attempt.is_too_late()) else {
        return AttemptOutcome::GaveUp;
    };
    let (mut classes, slack) = candidates(instance, &cover);
    attempt.random.shuffle(&mut classes);
    let (meter, on_branch) = (Meter::new(attempt.budget), &mut |_| {});
    let mut covering = CoverSearch { slack, chosen: Vec::new(), meter, on_branch };
    match covering.extend(bits(0..vertex_count), &classes, &mut vec![Vec::new(); color_count]) {
        Ok(()) => AttemptOutcome::Refuted,
        Err(CoverEnd::Stopped) => AttemptOutcome::Stopped,
        Err(CoverEnd::Covered) => {
            let mut colors = vec![Color::new(0); vertex_count];
            for (class, color) in covering.chosen.iter().zip(instance.colors()) {
                for_each_bit(class, |vertex| colors[vertex] = color);
            }
            AttemptOutcome::Colored(colors)
        }
    }
}

fn may_apply(instance: &Instance) -> bool {
    let count = instance.graph().vertex_count();
    instance.is_plain()
        && (1..=64 * WORDS).contains(&count)
        && count.is_multiple_of(instance.color_count())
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
    let mut covering =
        CoverSearch { slack, chosen: Vec::new(), meter: Meter::new(budget), on_branch };
    classes.len() < colors
        || covering.extend(bits(0..count), &classes, &mut vec![Vec::new(); colors]).is_ok()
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

/// The 64 largest cliques that are short of the number of colors.
fn short_cliques(instance: &Instance) -> impl Iterator<Item = Clique<'_>> {
    let short =
        instance.graph().clique_cover().iter().filter(|it| it.len() < instance.color_count());
    short.sorted_by_key(|clique| Reverse(clique.len())).take(64)
}

impl CoverSearch<'_> {
    /// Tries every way to cover the `uncovered` vertices by `classes`, with one of `lists` as
    /// scratch space for each level below.
    fn extend(
        &mut self,
        uncovered: VertexBits,
        classes: &[CandidateClass],
        lists: &mut [Vec<CandidateClass>],
    ) -> Result<(), CoverEnd> {
        let Some((fitting, deeper)) = lists.split_first_mut() else {
            return Err(CoverEnd::Covered);
        };
        let mut counts = [0u32; 64 * WORDS];
        classes
            .iter()
            .for_each(|class| for_each_bit(&class.vertices, |vertex| counts[vertex] += 1));
        let mut rarest = None;
        for_each_bit(&uncovered, |vertex| {
            if rarest.is_none_or(|rarest| counts[vertex] < counts[rarest]) {
                rarest = Some(vertex);
            }
        });
        let rarest = rarest.ok_or(CoverEnd::Covered)?;
        (self.on_branch)(Vertex::new(rarest));
        if self.meter.is_spent_after(200 + classes.len() * (20 + counts[rarest] as usize)) {
            return Err(CoverEnd::Stopped);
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
                self.chosen.push(class.vertices);
                let rest = std::array::from_fn(|at| uncovered[at] & !class.vertices[at]);
                self.extend(rest, fitting, deeper)?;
                self.chosen.pop();
            }
            for_each_bit(&[class.misses], |clique| self.slack[clique] += 1);
        }
        Ok(())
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
