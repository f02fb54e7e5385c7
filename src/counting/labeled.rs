//! The number of labeled colorings of a kernel. Its peeled vertices and its components are colored
//! independently of each other, so their counts multiply.
//!
//! A component is *thin* if it has an elimination order whose tables fit in memory, and is then
//! counted by tables. A *thick* one is enumerated by a search.

use std::ops::ControlFlow;

use itertools::Itertools;
use num_bigint::BigUint;
use trichrome_model::{Color, Instance, Vertex};

use super::halt::CountHalt;
use super::kernel::{CountingKernel, KernelComponent, color_count, members};
use super::order::best_plan;
use super::plan::{EliminationPlan, MAX_PEAK};
use super::table;
use crate::backend::{Native, Query, Search};
use crate::budget::{Budget, WorkLimit};
use crate::question::{Answer, Error, Meaning, Progress, Question, Tally, Task};

const LABELED: Question = Question { task: Task::Count, meaning: Meaning::Labeled };

/// Before a plan that costs more, a brief search sees whether there are only a few colorings.
const EXPENSIVE_COST: f64 = 1e6;
const BRIEF_VISITS: usize = 20_000;

/// The most colors that the lists of a component may spell out for a search.
const MAX_LISTED: usize = 50_000_000;

/// Counts by enumeration, up to a limit, on the budget of the whole count.
pub(crate) type Enumerator<'a> =
    dyn FnMut(Question, &Instance, Option<u64>) -> Result<Answer, Error> + 'a;

pub(super) struct LabeledCounter<'a, 'search> {
    kernel: &'a CountingKernel<'a>,
    /// For each component reached so far, unless it is thick.
    plans: Vec<Option<EliminationPlan>>,
    pub(super) budget: &'a Budget,
    enumerate: &'a mut Enumerator<'search>,
    /// How many entries of tables have been handled.
    pub(super) states: u64,
    /// Whether a thick component is enumerated, rather than declined.
    pub(super) may_enumerate: bool,
}

impl<'a, 'search> LabeledCounter<'a, 'search> {
    pub(super) fn new(
        kernel: &'a CountingKernel<'a>,
        budget: &'a Budget,
        enumerate: &'a mut Enumerator<'search>,
    ) -> Self {
        Self { kernel, plans: Vec::new(), budget, enumerate, states: 0, may_enumerate: true }
    }

    /// The count with groups of these `sizes`. If it halts, the bound that it gives holds only for
    /// sizes that allow a coloring, since it takes 1 for each factor that it has not reached.
    pub(super) fn count(
        &mut self,
        sizes: &[usize],
        limit: Option<u64>,
    ) -> Result<BigUint, CountHalt> {
        debug_assert_eq!(sizes.len(), self.kernel.sizes.len());
        let mut factors = Vec::new();
        for (&(list, degree), &vertices) in &self.kernel.peeled {
            let choices = color_count(list, sizes).saturating_sub(degree);
            factors.push(BigUint::from(choices).pow(vertices));
        }
        let product = |factors: Vec<BigUint>| {
            factors.into_iter().tree_reduce(|a, b| a * b).unwrap_or_else(|| 1u8.into())
        };
        if factors.contains(&BigUint::ZERO) {
            return Ok(BigUint::ZERO);
        }
        // A lower bound on the binary logarithm of the product so far.
        let mut bits: u64 = factors.iter().map(|factor| factor.bits() - 1).sum();
        for index in 0..self.kernel.components.len() {
            if self.budget.is_spent() || (limit.is_some() && bits >= u64::BITS.into()) {
                return Err(CountHalt::AtLeast(product(factors)));
            }
            match self.count_component(index, sizes, limit) {
                Ok(factor) if factor == BigUint::ZERO => return Ok(factor),
                Ok(factor) => {
                    bits += factor.bits() - 1;
                    factors.push(factor);
                }
                Err(CountHalt::AtLeast(factor)) => {
                    return Err(CountHalt::AtLeast(product(factors) * factor.max(1u8.into())));
                }
                Err(halt) => return Err(halt),
            }
        }
        Ok(product(factors))
    }

    fn count_component(
        &mut self,
        index: usize,
        sizes: &[usize],
        limit: Option<u64>,
    ) -> Result<BigUint, CountHalt> {
        let (kernel, budget) = (self.kernel, self.budget);
        let component = &kernel.components[index];
        let as_instance = || instance(kernel.instance, component, sizes);
        if index == self.plans.len() {
            let plan = best_plan(component, &kernel.sizes, budget);
            if budget.is_spent() {
                return Err(CountHalt::out_of_budget());
            }
            self.plans.push(plan.filter(|plan| plan.peak <= MAX_PEAK));
        }
        // On its own, a component has lost the houses that make a search fast.
        let has_houses = kernel.instance.graph().has_declared_houses();
        let is_better_whole =
            has_houses || (kernel.components.len() == 1 && kernel.peeled.is_empty());
        if let Some(plan) = &self.plans[index] {
            // A long, thin graph is expensive only for its length, and has far too many colorings
            // to list.
            if plan.cost > EXPENSIVE_COST && plan.peak > EXPENSIVE_COST.sqrt() {
                if has_houses {
                    return Err(CountHalt::Declined);
                } else if let Some(count) = as_instance().and_then(|it| count_briefly(&it, budget))
                {
                    return Ok(count);
                }
            }
            match table::count(component, plan, (sizes, None), budget, &mut self.states) {
                Err(CountHalt::Declined) => self.plans[index] = None,
                counted => return counted,
            }
        }
        let part = (self.may_enumerate && !is_better_whole).then(as_instance).flatten();
        let answer = (self.enumerate)(LABELED, &part.ok_or(CountHalt::Declined)?, limit)
            .map_err(CountHalt::Failed)?;
        match answer.progress {
            Progress::Exhausted => Ok(answer.count.0),
            _ => Err(CountHalt::AtLeast(answer.count.0)),
        }
    }
}

/// The count, if native search finishes it on a small allowance.
fn count_briefly(instance: &Instance, budget: &Budget) -> Option<BigUint> {
    let query = Query::new(instance, LABELED.need(), budget);
    let (mut tally, mut visits) =
        (Tally::new("native".into(), instance, LABELED, None, budget, None), 0);
    let most_visits =
        BRIEF_VISITS * 100 / instance.graph().vertex_count().max(instance.color_count()).max(100);
    let outcome = Native::new(WorkLimit::Brief).search(&query, &mut |colors, stands_for| {
        visits += 1;
        if visits > most_visits { ControlFlow::Break(()) } else { tally.visit(colors, stands_for) }
    });
    let answer = tally.finish(outcome).ok()?;
    (answer.progress == Progress::Exhausted).then_some(answer.count.0)
}

/// A component of `whole` as an instance of its own, unless its lists are too long to spell out. Its
/// colors are numbered group by group.
fn instance(whole: &Instance, component: &KernelComponent, sizes: &[usize]) -> Option<Instance> {
    let total = sizes.iter().sum();
    let restricted =
        (component.lists.iter().enumerate()).filter(|&(_, &list)| color_count(list, sizes) < total);
    let listed: usize = restricted.clone().map(|(_, &list)| color_count(list, sizes)).sum();
    (listed <= MAX_LISTED).then_some(())?;
    let colors = |group: usize| (sizes[..group].iter().sum()..).take(sizes[group]).map(Color::new);
    let lists = restricted
        .map(|(vertex, &list)| (Vertex::new(vertex), members(list).flat_map(colors).collect_vec()));
    Some(
        whole
            .induced(&component.vertices)
            .with_other_lists(lists.collect())
            .with_fewer_colors(total),
    )
}
