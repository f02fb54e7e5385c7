//! The search of one thread: Algorithm X on any [`Subproblem`], with two ways to shorten a large subtree.
//!
//! It may be *compacted*: numbered anew in smaller tables, on which each node is cheaper. Or its count may be
//! recalled from the memo. Both cost time, so they are tried only where earlier subtrees with about as many live
//! options were large enough to repay it. Neither changes the order of the solutions.

use std::ops::ControlFlow;

use fearless_simd::Simd;
use num_bigint::BigUint;
use trichrome_model::exact_cover::{ExactCover, Occurrences};

use super::dense::{self, DenseCover, DenseStack};
use super::memo::CountMemo;
use super::settings::XccSettings;
use super::shares::{SharedCounters, TaskShare};
use super::sparse::SparseCover;
use super::subproblem::{ItemChoice, Residual, Subproblem};
use super::tables::CoverTables;
use crate::backend::search::End;
use crate::budget::Budget;
use crate::kernel::vectorized;

/// The cycles between two looks at the budget.
const BUDGET_INTERVAL: usize = 1_000_000;

/// No smaller subtree is worth a thought of compacting or recalling it.
const MIN_NODES: u64 = 12;

/// The cycles that the memo may take for each size before it has saved any, and its share of the time after that.
const FIRST_CREDIT: i64 = 400_000;
const CREDIT_SHARE: u64 = 400;

/// It is given the options of a solution, unchecked.
pub(crate) type OnCover<'a> = dyn FnMut(&[usize]) -> ControlFlow<()> + 'a;

/// What all threads search.
pub(super) struct XccTask<'a> {
    pub(super) problem: &'a ExactCover,
    pub(super) has_multiplicities: bool,
    /// They are there if the problem is too large for tables.
    pub(super) occurrences: Option<Occurrences>,
    pub(super) settings: XccSettings,
}

/// What is known of the subtrees whose roots have about the same number of live options.
#[derive(Clone, Copy)]
struct SubtreeSizes {
    /// A moving average of their nodes, times [`SubtreeSizes::SCALE`].
    scaled_nodes: u64,
    /// The cycles that the memo may still take.
    credit: i64,
}

impl SubtreeSizes {
    const SCALE: u64 = 16;

    /// There are four classes for each doubling.
    #[inline(always)]
    fn class_of(live_count: usize) -> usize {
        ((live_count as f32).to_bits() >> 21) as usize % 256
    }
}

/// A node that has several branches.
struct BranchingNode<Cursor> {
    cursor: Cursor,
    untried: u32,
    size_class: u8,
    /// Whether its count goes into the memo.
    is_recorded: bool,
    /// The width of its children, or 0 if they are all for this thread.
    width: f64,
    nodes_before: u64,
}

/// A residual problem whose count is being worked out for the memo.
struct OpenCount {
    key: Box<[u32]>,
    count_before: BigUint,
    nodes_before: u64,
}

pub(super) struct XccSearch<'a, 'visit> {
    task: &'a XccTask<'a>,
    budget: &'a Budget,
    counters: &'a SharedCounters,
    pub(super) share: Option<TaskShare<'a>>,
    visit: &'a mut OnCover<'visit>,
    visits_left: u64,
    /// The solutions that it has reached and those that it has recalled, and how many of all it has reported.
    reached: u64,
    recalled: BigUint,
    reported: u64,
    next_report: u64,
    pub(super) nodes: u64,
    /// The nodes that the memo has saved.
    pub(super) saved_nodes: u64,
    next_look: u64,
    sizes: [SubtreeSizes; 256],
    memo: Option<CountMemo>,
    open_counts: Vec<OpenCount>,
    /// The options that lead to the root of the current subproblem.
    path: Vec<usize>,
    residual: Residual,
    spare: Vec<(CoverTables, DenseStack)>,
}

impl<'a, 'visit> XccSearch<'a, 'visit> {
    pub(super) fn new(
        task: &'a XccTask<'a>,
        budget: &'a Budget,
        counters: &'a SharedCounters,
        visit: &'a mut OnCover<'visit>,
    ) -> Self {
        let XccSettings { memo_bytes, threads, visits, .. } = task.settings;
        let has_only_items =
            !task.has_multiplicities && task.problem.item_count() == task.problem.primary_count();
        Self {
            task,
            budget,
            counters,
            share: None,
            visit,
            visits_left: visits,
            reached: 0,
            recalled: BigUint::ZERO,
            reported: 0,
            next_report: 0,
            nodes: 0,
            saved_nodes: 0,
            next_look: 0,
            sizes: [SubtreeSizes { scaled_nodes: 0, credit: FIRST_CREDIT }; 256],
            memo: (memo_bytes > 0).then(|| CountMemo::new(memo_bytes / threads, has_only_items)),
            open_counts: Vec::new(),
            path: Vec::new(),
            residual: Residual::default(),
            spare: Vec::new(),
        }
    }

    pub(super) fn count(&self) -> BigUint {
        &self.recalled + self.reached
    }

    pub(super) fn run(&mut self) -> End {
        let (task, width) = (self.task, if self.share.is_some() { 1.0 } else { 0.0 });
        let flow = match &task.occurrences {
            Some(occurrences) => {
                self.explore(&mut SparseCover::new(task.problem, occurrences), width)
            }
            None => {
                self.residual = Residual::of_whole(task.problem);
                self.explore_residual(width)
            }
        };
        flow.break_value().unwrap_or(End::Exhausted)
    }

    /// Builds tables for the residual problem, and searches those with the code that is best for their size.
    fn explore_residual(&mut self, width: f64) -> ControlFlow<End> {
        let mut own = self.spare.pop().unwrap_or_default();
        let (tables, stack) = &mut own;
        let flow = vectorized!(self.task.settings.kernel, simd => {
            tables.build(self.task.problem, self.task.has_multiplicities, &self.residual);
            match (tables.is_wide, tables.words, tables.blocks) {
                (true, ..) => self.explore_tables::<_, true, 0, 0>(simd, tables, stack, width),
                (_, 1, 1) => self.explore_tables::<_, false, 1, 1>(simd, tables, stack, width),
                (_, _, 1) => self.explore_tables::<_, false, 0, 1>(simd, tables, stack, width),
                (_, _, 2) => self.explore_tables::<_, false, 0, 2>(simd, tables, stack, width),
                _ => self.explore_tables::<_, false, 0, 0>(simd, tables, stack, width),
            }
        });
        self.spare.push(own);
        flow
    }

    #[inline(never)]
    fn explore_tables<S: Simd, const WIDE: bool, const WORDS: usize, const BLOCKS: usize>(
        &mut self,
        simd: S,
        tables: &mut CoverTables,
        stack: &mut DenseStack,
        width: f64,
    ) -> ControlFlow<End> {
        let problem = self.task.problem;
        simd.vectorize(
            #[inline(always)]
            || {
                self.explore(
                    &mut DenseCover::<S, WIDE, WORDS, BLOCKS>::new(simd, problem, tables, stack),
                    width,
                )
            },
        )
    }

    /// Searches all of `rest`, whose root has this `width`.
    #[inline(always)]
    fn explore<Rest: Subproblem>(&mut self, rest: &mut Rest, mut width: f64) -> ControlFlow<End> {
        let (mut open, mut choice) = (Vec::<BranchingNode<Rest::Cursor>>::new(), rest.root());
        loop {
            while choice.degree == 1 {
                choice = rest.force(choice.item);
                self.nodes += 1;
            }
            let is_solved = choice.degree == ItemChoice::SOLVED;
            if width != 0.0 && choice.degree != 0 {
                let share = self.share.as_mut().expect("only shared nodes have a width");
                if is_solved || width >= share.width {
                    (choice.degree, width) =
                        (if share.takes_next() { choice.degree } else { 0 }, 0.0);
                }
            }
            if choice.degree != 0 {
                let (live_count, mut is_recorded) = (rest.live_count(), false);
                let size_class = SubtreeSizes::class_of(live_count);
                if is_solved {
                    self.reach_solution(rest)?;
                    // Where items have room to spare, the solution may be extended by any live option.
                    choice.degree = live_count as u32;
                } else if self.sizes[size_class].scaled_nodes
                    >= self.task.settings.threshold(MIN_NODES * SubtreeSizes::SCALE)
                    && width == 0.0
                    && !open.is_empty()
                {
                    match self.shorten(rest, size_class)? {
                        Shortening::Done => choice.degree = 0,
                        Shortening::Record => is_recorded = true,
                        Shortening::Nothing => {}
                    }
                }
                if choice.degree != 0 {
                    open.push(BranchingNode {
                        cursor: rest.branch((!is_solved).then_some(choice.item)),
                        untried: choice.degree,
                        size_class: size_class as u8,
                        is_recorded,
                        width: width * f64::from(choice.degree),
                        nodes_before: self.nodes,
                    });
                }
            }
            let node = loop {
                match open.last_mut() {
                    None => return ControlFlow::Continue(()),
                    Some(node) if node.untried > 0 => break node,
                    Some(node) => {
                        let average = &mut self.sizes[usize::from(node.size_class)].scaled_nodes;
                        *average = *average - *average / SubtreeSizes::SCALE
                            + (self.nodes - node.nodes_before);
                        if node.is_recorded {
                            self.record_count();
                        }
                        open.pop();
                    }
                }
            };
            if self.nodes >= self.next_look {
                self.look_at_budget(rest.node_cost())?;
            }
            (node.untried, width, self.nodes) = (node.untried - 1, node.width, self.nodes + 1);
            choice = rest.next(&mut node.cursor);
        }
    }

    #[inline(always)]
    fn reach_solution(&mut self, rest: &impl Subproblem) -> ControlFlow<End> {
        self.reached += 1;
        if self.visits_left > 0 {
            let length = self.path.len();
            rest.add_path(&mut self.path);
            self.visits_left -= 1;
            (self.visit)(&self.path).map_break(|()| End::StoppedByCaller)?;
            self.path.truncate(length);
        }
        if self.reached >= self.next_report {
            self.report_count()
        } else {
            ControlFlow::Continue(())
        }
    }

    /// Tells the other threads of its solutions, ever less often, and stops if all together have reached the limit.
    #[cold]
    fn report_count(&mut self) -> ControlFlow<End> {
        let Some(limit) = self.task.settings.limit else {
            self.next_report = u64::MAX;
            return ControlFlow::Continue(());
        };
        let count = u64::try_from(self.count()).unwrap_or(u64::MAX);
        let all = self.counters.add_solutions(count - std::mem::replace(&mut self.reported, count));
        self.next_report = self.reached + (self.reached / 64).min(limit.saturating_sub(all));
        if all >= limit {
            ControlFlow::Break(End::StoppedByCaller)
        } else {
            ControlFlow::Continue(())
        }
    }

    #[cold]
    fn look_at_budget(&mut self, node_cost: usize) -> ControlFlow<End> {
        let is_first = self.next_look == 0;
        self.next_look = self.nodes + (BUDGET_INTERVAL / node_cost) as u64 + 1;
        match self.budget.is_spent_after(if is_first { 0 } else { BUDGET_INTERVAL / 3 }) {
            true => ControlFlow::Break(End::OutOfBudget),
            false => ControlFlow::Continue(()),
        }
    }

    /// Recalls the subtree of the current node, or searches it in smaller tables, if either promises to pay.
    #[inline(always)]
    fn shorten(
        &mut self,
        rest: &impl Subproblem,
        size_class: usize,
    ) -> ControlFlow<End, Shortening> {
        let XccTask { problem, has_multiplicities, settings, .. } = *self.task;
        let (live_count, needy_count, node_cost) =
            (rest.live_count(), rest.needy_count(), rest.node_cost());
        let sizes = &mut self.sizes[size_class];
        let nodes = sizes.scaled_nodes / SubtreeSizes::SCALE + 1;
        // A residual is described by a walk through the form that it is in.
        let describing = 8 * (live_count + needy_count) + rest.description_cost();
        let blocks = CoverTables::block_count(needy_count, live_count > 1500);
        let saving = node_cost.saturating_sub(dense::node_cost(live_count.div_ceil(64), blocks));
        let building =
            600 + describing + live_count * (4 * blocks + 20 * self.task.option_length());
        let compacts = 4 * saving >= node_cost
            && nodes * saving as u64 >= settings.threshold(building as u64)
            && CoverTables::size(problem, has_multiplicities, live_count, needy_count)
                .is_some_and(|size| size <= settings.table_bytes);

        sizes.credit =
            sizes.credit.saturating_add((nodes * node_cost as u64 / CREDIT_SHARE) as i64);
        let memo = self.memo.as_mut().filter(|_| sizes.credit > 0);
        if memo.is_none() && !compacts {
            return ControlFlow::Continue(Shortening::Nothing);
        }
        rest.describe(&mut self.residual);
        let mut is_recorded = false;
        if let Some(memo) = memo {
            sizes.credit -= 1000 + 2 * describing as i64;
            match memo.find(&self.residual) {
                // Solutions that are to be visited must be found again.
                Ok((count, _)) if self.visits_left > 0 && *count != BigUint::ZERO => {}
                Ok((count, nodes)) => {
                    self.recalled += count;
                    self.saved_nodes = self.saved_nodes.wrapping_add((*nodes).min(1 << 32));
                    sizes.credit = sizes
                        .credit
                        .saturating_add(nodes.saturating_mul(node_cost as u64).min(1 << 40) as i64);
                    return self.report_count().map_continue(|()| Shortening::Done);
                }
                Err(key) => {
                    let nodes_before = self.nodes.wrapping_add(self.saved_nodes);
                    self.open_counts.push(OpenCount {
                        key,
                        count_before: self.count(),
                        nodes_before,
                    });
                    is_recorded = true;
                }
            }
        }
        if !compacts {
            return ControlFlow::Continue(if is_recorded {
                Shortening::Record
            } else {
                Shortening::Nothing
            });
        }
        let length = self.path.len();
        rest.add_path(&mut self.path);
        self.explore_residual(0.0)?;
        self.path.truncate(length);
        if is_recorded {
            self.record_count();
        }
        ControlFlow::Continue(Shortening::Done)
    }

    #[cold]
    fn record_count(&mut self) {
        let OpenCount { key, count_before, nodes_before } =
            self.open_counts.pop().expect("one is open");
        let (count, nodes) = (
            self.count() - count_before,
            self.nodes.wrapping_add(self.saved_nodes).wrapping_sub(nodes_before),
        );
        self.memo.as_mut().expect("only a memo opens counts").insert(key, count, nodes);
    }
}

impl XccTask<'_> {
    /// The mean number of items in an option.
    fn option_length(&self) -> usize {
        self.problem.entry_count() / self.problem.option_count().max(1)
    }
}

enum Shortening {
    /// The subtree is counted.
    Done,
    /// It is still to be searched, and its count then goes into the memo.
    Record,
    Nothing,
}
