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
use super::pool::{BranchRange, PartPool, TreePart};
use super::settings::XccSettings;
use super::sparse::SparseCover;
use super::subproblem::{ItemChoice, Residual, Subproblem};
use super::tables::CoverTables;
use crate::backend::search::End;
use crate::budget::Budget;
use crate::kernel::vectorized;

/// The cycles between two looks at the budget.
const BUDGET_INTERVAL: usize = 1_000_000;

/// The looks at the budget after which the other threads are started. They take about 5 ms.
const LOOKS_ALONE: u64 = 10;

/// No smaller subtree is worth a thought of compacting or recalling it.
const MIN_NODES: u64 = 12;

/// With more live options, compacted tables are expected to need lanes of 16 bits.
const LIKELY_WIDE_OPTIONS: usize = 1500;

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

/// A node that has several branches. Its *level* is the number of such nodes above it.
struct BranchingNode {
    untried: BranchRange,
    size_class: u8,
    /// Whether its count goes into the memo.
    is_recorded: bool,
    nodes_before: u64,
}

/// A residual problem whose count is being worked out for the memo.
struct OpenCount {
    key: Box<[u32]>,
    level: usize,
    count_before: BigUint,
    nodes_before: u64,
}

pub(super) struct XccSearch<'a, 'visit> {
    task: &'a XccTask<'a>,
    budget: &'a Budget,
    pool: &'a PartPool,
    start_others: &'a mut (dyn FnMut() + 'visit),
    /// What it is searching, and the levels at which it has only some of a node's branches.
    part: TreePart,
    shared_levels: usize,
    /// The branching nodes above the current one, in all subproblems.
    open: Vec<BranchingNode>,
    visit: &'a mut OnCover<'visit>,
    visits_left: u64,
    /// The solutions that it has reached and those that it has recalled, and how many of all it has reported.
    reached: u64,
    recalled: BigUint,
    reported: u64,
    next_report: u64,
    pub(super) nodes: u64,
    /// The nodes that the memo has saved.
    saved_nodes: u64,
    looks: u64,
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
        pool: &'a PartPool,
        visit: &'a mut OnCover<'visit>,
        start_others: &'a mut (dyn FnMut() + 'visit),
    ) -> Self {
        let XccSettings { memo_bytes, threads, visits, .. } = task.settings;
        let has_only_items =
            !task.has_multiplicities && task.problem.item_count() == task.problem.primary_count();
        Self {
            task,
            budget,
            pool,
            start_others,
            part: Vec::new(),
            shared_levels: 0,
            open: Vec::new(),
            visit,
            visits_left: visits,
            reached: 0,
            recalled: BigUint::ZERO,
            reported: 0,
            next_report: 0,
            nodes: 0,
            saved_nodes: 0,
            looks: 0,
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

    /// Searches parts from the pool while there are any. The tree is exhausted if all threads say so.
    pub(super) fn run(&mut self) -> End {
        let (task, mut member) = (self.task, self.pool.join());
        while let Some(part) = member.next_part() {
            (self.shared_levels, self.part) = (part.len(), part);
            let flow = match &task.occurrences {
                Some(occurrences) => self.explore(&mut SparseCover::new(task.problem, occurrences)),
                None => {
                    self.residual = Residual::of_whole(task.problem);
                    self.explore_residual()
                }
            };
            if let ControlFlow::Break(end) = flow {
                return end;
            }
        }
        End::Exhausted
    }

    /// Builds tables for the residual problem, and searches those with the code that is best for their size.
    fn explore_residual(&mut self) -> ControlFlow<End> {
        let mut own = self.spare.pop().unwrap_or_default();
        let (tables, stack) = &mut own;
        let flow = vectorized!(self.task.settings.kernel, simd => {
            tables.build(self.task.problem, self.task.has_multiplicities, &self.residual);
            match (tables.is_wide, tables.words, tables.blocks) {
                (true, ..) => self.explore_tables::<_, true, 0, 0>(simd, tables, stack),
                (_, 1, 1) => self.explore_tables::<_, false, 1, 1>(simd, tables, stack),
                (_, _, 1) => self.explore_tables::<_, false, 0, 1>(simd, tables, stack),
                (_, _, 2) => self.explore_tables::<_, false, 0, 2>(simd, tables, stack),
                _ => self.explore_tables::<_, false, 0, 0>(simd, tables, stack),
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
    ) -> ControlFlow<End> {
        let problem = self.task.problem;
        simd.vectorize(
            #[inline(always)]
            || {
                self.explore(&mut DenseCover::<S, WIDE, WORDS, BLOCKS>::new(
                    simd, problem, tables, stack,
                ))
            },
        )
    }

    /// Searches all of `rest` that is in its part of the tree.
    #[inline(always)]
    fn explore<Rest: Subproblem>(&mut self, rest: &mut Rest) -> ControlFlow<End> {
        let (mut cursors, mut choice) = (Vec::new(), rest.root());
        loop {
            while choice.degree == 1 {
                choice = rest.force(choice.item, &mut self.nodes);
            }
            if choice.degree != 0 {
                self.enter(rest, choice, &mut cursors)?;
            }
            let cursor = loop {
                let (Some(cursor), Some(node)) = (cursors.last_mut(), self.open.last_mut()) else {
                    return ControlFlow::Continue(());
                };
                if node.untried.numbers.next().is_some() {
                    break cursor;
                }
                let average = &mut self.sizes[usize::from(node.size_class)].scaled_nodes;
                *average =
                    *average - *average / SubtreeSizes::SCALE + (self.nodes - node.nodes_before);
                if node.is_recorded {
                    self.record_count();
                }
                self.open.pop();
                cursors.pop();
            };
            if self.nodes >= self.next_look {
                self.look_around(rest.node_cost())?;
            }
            choice = rest.next(cursor, &mut self.nodes);
        }
    }

    /// Deals with the current node, which is no dead end and forces no option. If it has branches to search, it is opened.
    #[inline(always)]
    fn enter<Rest: Subproblem>(
        &mut self,
        rest: &mut Rest,
        choice: ItemChoice,
        cursors: &mut Vec<Rest::Cursor>,
    ) -> ControlFlow<End> {
        let (live_count, level) = (rest.live_count(), self.open.len());
        let (is_solved, size_class) =
            (choice.degree == ItemChoice::SOLVED, SubtreeSizes::class_of(live_count));
        let (mut degree, mut is_recorded) = (choice.degree, false);
        if is_solved {
            // One on the way to its part was counted by the thread that split that off.
            if level >= self.shared_levels {
                self.reach_solution(rest)?;
            }
            // Where items have room to spare, the solution may be extended by any live option.
            degree = live_count as u32;
        } else if self.sizes[size_class].scaled_nodes
            >= self.task.settings.threshold(MIN_NODES * SubtreeSizes::SCALE)
            && !cursors.is_empty()
        {
            match self.shorten(rest, size_class)? {
                Shortening::Done => degree = 0,
                Shortening::Record => is_recorded = true,
                Shortening::Nothing => {}
            }
        }
        if degree == 0 {
            return ControlFlow::Continue(());
        }
        let mut cursor = rest.branch((!is_solved).then_some(choice.item));
        let mut untried = BranchRange { degree, numbers: 0..degree };
        if level < self.shared_levels {
            untried = self.part[level].clone();
            assert_eq!(untried.degree, degree, "all threads see the same tree");
            for _ in 0..untried.numbers.start {
                rest.skip(&mut cursor);
            }
        }
        cursors.push(cursor);
        let (size_class, nodes_before) = (size_class as u8, self.nodes);
        self.open.push(BranchingNode { untried, size_class, is_recorded, nodes_before });
        ControlFlow::Continue(())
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
            // A visit to a solution of a large problem takes as long as many nodes.
            self.next_look =
                self.next_look.saturating_sub((self.task.problem.item_count() / 8) as u64);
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
        let all = self.pool.add_solutions(count - std::mem::replace(&mut self.reported, count));
        self.next_report = self.reached + (self.reached / 64).min(limit.saturating_sub(all));
        if all >= limit {
            ControlFlow::Break(End::StoppedByCaller)
        } else {
            ControlFlow::Continue(())
        }
    }

    /// Looks at the budget, and at whether another thread wants work.
    #[cold]
    fn look_around(&mut self, node_cost: usize) -> ControlFlow<End> {
        let (settings, pool) = (self.task.settings, self.pool);
        let work = if self.looks == 0 { 0 } else { BUDGET_INTERVAL / 3 };
        if self.budget.is_spent_after(work) || pool.is_closed() {
            return ControlFlow::Break(End::OutOfBudget);
        }
        if self.looks == settings.threshold(LOOKS_ALONE) {
            (self.start_others)();
        }
        // An eager search splits off parts that no thread has asked for, and less often as it goes on.
        let (interval, spare) = match cfg!(test) && settings.is_eager {
            true => (self.nodes / 2, usize::from(settings.threads > 1)),
            false => ((BUDGET_INTERVAL / node_cost) as u64, 0),
        };
        pool.offer(spare, || self.split());
        (self.looks, self.next_look) = (self.looks + 1, self.nodes + interval + 1);
        ControlFlow::Continue(())
    }

    /// Gives up the later half of the untried branches at the lowest level that has any.
    fn split(&mut self) -> Option<TreePart> {
        let level = self.open.iter().position(|node| !node.untried.numbers.is_empty())?;
        let current = |node: &BranchingNode| {
            let BranchRange { degree, ref numbers } = node.untried;
            BranchRange { degree, numbers: numbers.start - 1..numbers.start }
        };
        let mut part: TreePart = self.open[..level].iter().map(current).collect();
        let BranchRange { degree, ref mut numbers } = self.open[level].untried;
        let middle = numbers.start.midpoint(numbers.end);
        part.push(BranchRange { degree, numbers: middle..numbers.end });
        numbers.end = middle;
        self.shared_levels = self.shared_levels.max(level + 1);
        Some(part)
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
        let blocks = CoverTables::block_count(needy_count, live_count > LIKELY_WIDE_OPTIONS);
        let saving = node_cost.saturating_sub(dense::node_cost(live_count.div_ceil(64), blocks));
        let building =
            600 + describing + live_count * (4 * blocks + 20 * self.task.option_length());
        let compacts = 16 * saving >= node_cost
            && nodes * saving as u64 >= settings.threshold(building as u64)
            && CoverTables::size(problem, has_multiplicities, live_count, needy_count)
                .is_some_and(|size| size <= settings.table_bytes);

        sizes.credit =
            sizes.credit.saturating_add((nodes * node_cost as u64 / CREDIT_SHARE) as i64);
        let level = self.open.len();
        let memo = self.memo.as_mut().filter(|_| sizes.credit > 0 && level >= self.shared_levels);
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
                        level,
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
        self.explore_residual()?;
        self.path.truncate(length);
        if is_recorded {
            self.record_count();
        }
        ControlFlow::Continue(Shortening::Done)
    }

    #[cold]
    fn record_count(&mut self) {
        let OpenCount { key, level, count_before, nodes_before } =
            self.open_counts.pop().expect("one is open");
        if level < self.shared_levels {
            // Some of its subtree has gone to another thread.
            return;
        }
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
