//! Checks the two trees that branch on whole classes.
//!
//! If the vertices weigh W in all and no independent set more than H, each of k classes weighs at least
//! W − (k − 1)H. Both checks start by listing all such sets, which are the only possible classes.

use itertools::Itertools;
use trichrome_model::stored::NamedInstance;
use trichrome_model::{Graph, Vertex};

use crate::heavy_sets;
use crate::stop::StopSignal;
use crate::tree_file::TreeReader;
use crate::weights::heavy_set;

/// The most sets that are listed.
const MAX_SETS: usize = 20_000_000;

/// The largest size of a weight in a tree. No sum of such weights overflows.
const MAX_WEIGHT: u64 = 1 << 31;

/// The sets that could be classes, in lexicographic order. Each has ascending positions among the vertices.
pub(crate) struct PossibleClasses {
    sets: Vec<Vec<usize>>,
    colors: usize,
}

impl PossibleClasses {
    /// It fails if some independent set of the `vertices` weighs more than `heaviest`.
    pub(crate) fn list(
        named: &NamedInstance,
        vertices: &[(Vertex, u64)],
        heaviest: u64,
        colors: usize,
        stop: &StopSignal<'_>,
    ) -> Result<Self, String> {
        let total: u64 = vertices.iter().map(|(_, weight)| weight).sum();
        let least =
            total.saturating_sub((colors.saturating_sub(1) as u64).saturating_mul(heaviest));
        let mut sets = Vec::new();
        heavy_sets::for_each(
            &named.graph,
            vertices,
            least.min(heaviest + 1),
            stop,
            &mut |set, weight| {
                if weight > heaviest {
                    return Err(format!(
                        "no set is to weigh over {heaviest}, but {}",
                        heavy_set(named, vertices, set, weight)
                    ));
                } else if sets.len() == MAX_SETS {
                    return Err(format!("more than {MAX_SETS} sets could be classes"));
                }
                sets.push(set.iter().copied().sorted_unstable().collect_vec());
                Ok(())
            },
        )?;
        sets.sort_unstable();
        Ok(Self { sets, colors })
    }

    /// Checks a tree that asks whether two vertices of `graph` share a class (Ryan and Foster). A step `w`
    /// has new weights, which strike out the sets that are too light, or end the branch if all are. A step
    /// `s` or `a` names a pair, and the branch in which they share a class or are apart comes first.
    pub(crate) fn check_pair_tree(
        &self,
        graph: &Graph,
        file: &mut TreeReader<'_>,
        stop: &StopSignal<'_>,
    ) -> Result<(), String> {
        let mut open = vec![self.sets.iter().map(Vec::as_slice).collect_vec()];
        while let Some(mut sets) = open.pop() {
            stop.allow(10 * sets.len())?;
            match file.keyword()? {
                b'w' => {
                    let weights: Vec<_> = graph.vertices().map(|_| file.number()).try_collect()?;
                    if weights.iter().any(|weight| weight.unsigned_abs() > MAX_WEIGHT) {
                        return Err(file.0.error("a weight is too large"));
                    }
                    let weigh =
                        |set: &[usize]| set.iter().map(|&at| i128::from(weights[at])).sum::<i128>();
                    // A class may be empty.
                    let heaviest = sets.iter().map(|set| weigh(set)).fold(0, i128::max);
                    let least = i128::from(weights.iter().sum::<i64>())
                        - (self.colors as i128 - 1) * heaviest;
                    if least <= heaviest {
                        sets.retain(|set| weigh(set) >= least);
                        open.push(sets);
                    }
                }
                first @ (b's' | b'a') => {
                    let [u, v] = [file.vertex(graph)?.index(), file.vertex(graph)?.index()];
                    if u == v {
                        return Err(file.0.error("a pair needs two vertices"));
                    }
                    let mut shared = sets.clone();
                    shared.retain(|set| set.contains(&u) == set.contains(&v));
                    sets.retain(|set| !(set.contains(&u) && set.contains(&v)));
                    open.extend(if first == b's' { [sets, shared] } else { [shared, sets] });
                }
                _ => return Err(file.0.error("no step starts here")),
            }
        }
        file.close()
    }

    /// Checks a tree that covers `graph` with classes that all have the same size. It names a vertex at each
    /// node, in preorder, and the branches are the sets with that vertex that are left. A set is struck out
    /// once it meets a chosen one, or misses a clique that needs a vertex in every class still to come. A
    /// branch with fewer sets than such classes ends at once.
    pub(crate) fn check_cover_tree(
        &self,
        graph: &Graph,
        file: &mut TreeReader<'_>,
        stop: &StopSignal<'_>,
    ) -> Result<(), String> {
        let cliques = file.cliques(graph)?;
        if graph.vertex_count() > 64 * COVER_WORDS || cliques.len() > 64 * COVER_WORDS {
            return Err(format!("a cover takes at most {} vertices and cliques", 64 * COVER_WORDS));
        }
        let class = |set: &Vec<usize>| {
            let is_missed =
                |clique: &Vec<Vertex>| !clique.iter().any(|it| set.contains(&it.index()));
            CoverClass {
                vertices: bits(set.iter().copied()),
                missed: bits(cliques.iter().positions(is_missed)),
            }
        };
        // For each clique, how many more classes may miss it.
        let slack = cliques.iter().map(|clique| self.colors.saturating_sub(clique.len())).collect();
        let (mut walk, classes) =
            (CoverWalk { graph, file, stop, slack }, self.sets.iter().map(class).collect_vec());
        walk.descend(&classes, [0; COVER_WORDS], self.colors)?;
        file.close()
    }
}

const COVER_WORDS: usize = 4;

type CoverBits = [u64; COVER_WORDS];

fn bits(members: impl Iterator<Item = usize>) -> CoverBits {
    let mut words = [0; COVER_WORDS];
    members.for_each(|member| words[member / 64] |= 1 << (member % 64));
    words
}

fn has(set: &CoverBits, member: usize) -> bool {
    set[member / 64] >> (member % 64) & 1 == 1
}

#[derive(Clone, Copy)]
struct CoverClass {
    vertices: CoverBits,
    /// The cliques that it has no vertex of.
    missed: CoverBits,
}

struct CoverWalk<'a, 'file> {
    graph: &'a Graph,
    file: &'a mut TreeReader<'file>,
    stop: &'a StopSignal<'a>,
    slack: Vec<usize>,
}

impl CoverWalk<'_, '_> {
    /// Checks that so many classes as are `wanted` cannot cover what is not yet `covered`.
    fn descend(
        &mut self,
        before: &[CoverClass],
        covered: CoverBits,
        wanted: usize,
    ) -> Result<(), String> {
        self.stop.allow(before.len() + self.slack.len())?;
        let tight = bits(self.slack.iter().positions(|&slack| slack == 0));
        let fits = |it: &CoverClass| {
            (0..COVER_WORDS)
                .fold(0, |sum, at| sum | it.vertices[at] & covered[at] | it.missed[at] & tight[at])
                == 0
        };
        let classes = before.iter().copied().filter(fits).collect_vec();
        if wanted == 0 {
            return Err(self.file.0.error("the classes on this branch are a coloring"));
        } else if classes.len() < wanted {
            return Ok(());
        }
        let vertex = self.file.vertex(self.graph)?.index();
        if has(&covered, vertex) {
            return Err(self.file.0.error("the tree branches on a vertex that has its class"));
        }
        for class in classes.iter().filter(|class| has(&class.vertices, vertex)) {
            let missed = (0..self.slack.len()).filter(|&clique| has(&class.missed, clique));
            missed.clone().for_each(|clique| self.slack[clique] -= 1);
            self.descend(
                &classes,
                std::array::from_fn(|at| covered[at] | class.vertices[at]),
                wanted - 1,
            )?;
            missed.for_each(|clique| self.slack[clique] += 1);
        }
        Ok(())
    }
}
