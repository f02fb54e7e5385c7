//! Givens and rules that cannot stand together, and the fewest to drop.
//!
//! A repair must drop a member of every core. So a smallest set that meets the cores found so far is
//! a lower bound: either it repairs the instance, or what it leaves holds another core.

use std::collections::HashMap;

use itertools::Itertools;
use trichrome_model::{Coloring, Instance};

use super::deletion::{Deletion, minimize, remove};
use super::diagnosis::{Diagnosis, PartialDiagnosis, Repair};
use super::hitting_set::SetFamily;
use super::probe::{ExplainStop, Probe};
use super::requirement::{Requirement, with_only};
use super::unmet::unmet_rules;
use crate::question::{Obstacle, obstacles};

/// The most clashes that are taken as cores at the outset. Any others are found by search.
const EVIDENT_CORES: usize = 100_000;

/// Finds a core and a repair. `coloring` colors the graph, but need not meet any requirement.
pub(super) fn explain(
    probe: &mut Probe<'_>,
    instance: &Instance,
    coloring: Coloring,
) -> PartialDiagnosis {
    let (all, appearances) = (Requirement::all(instance), HashMap::new());
    let dropped = broken(instance, &all, &coloring).collect();
    let mut search =
        RepairSearch { probe, instance, all, dropped, coloring, at_least: 1, appearances };
    let mut core = first_core(instance);
    let minimized = search.minimize(&mut core);
    let is_minimal = minimized.is_ok();
    let end = minimized.and_then(|()| search.shrink_repair(&core));
    let repair = Repair::new(&search.dropped, search.coloring, search.at_least);
    (Diagnosis::of_core(&core, is_minimal, Some(repair)), end)
}

/// Requirements that leave no solution, found without search: a clash, an empty list, a rule that
/// cannot be met, or else all.
pub(super) fn first_core(instance: &Instance) -> Vec<Requirement> {
    evident_cores(instance).into_iter().next().unwrap_or_else(|| Requirement::all(instance))
}

fn evident_cores(instance: &Instance) -> Vec<Vec<Requirement>> {
    // Two givens that clash only by the edge of a cage are no core without that cage.
    let without_rules = instance.with_only_rules(Vec::new());
    let of_givens = obstacles(&without_rules).filter_map(|obstacle| match obstacle {
        Obstacle::Clash(u, v, _) => Some(vec![Requirement::Given(u), Requirement::Given(v)]),
        Obstacle::EmptyList(vertex) => Some(vec![Requirement::Given(vertex)]),
        Obstacle::TooLarge { .. } | Obstacle::NoRoom { .. } => Some(vec![Requirement::Capacity]),
        Obstacle::Loop(_) | Obstacle::Clique(_) => None,
    });
    let unmet = unmet_rules(instance).into_iter().sorted_by_key(|it| it.givens.len());
    let of_rules =
        unmet.map(|it| it.givens.into_iter().map(Requirement::Given).chain([it.rule]).collect());
    of_givens.chain(of_rules).take(EVIDENT_CORES).collect()
}

/// Those of `requirements` that `coloring` does not meet.
fn broken(
    instance: &Instance,
    requirements: &[Requirement],
    coloring: &Coloring,
) -> impl Iterator<Item = Requirement> {
    requirements.iter().copied().filter(|it| !it.is_met(instance, coloring))
}

struct RepairSearch<'a, 'runner> {
    probe: &'a mut Probe<'runner>,
    instance: &'a Instance,
    all: Vec<Requirement>,
    /// The smallest repair so far. Each coloring found on the way gives one: what it does not meet.
    dropped: Vec<Requirement>,
    coloring: Coloring,
    /// No repair drops fewer.
    at_least: usize,
    /// For each requirement, the number of cores found by search that hold it.
    appearances: HashMap<Requirement, usize>,
}

impl RepairSearch<'_, '_> {
    fn minimize(&mut self, core: &mut Vec<Requirement>) -> Result<(), ExplainStop> {
        // The less a core shares with earlier ones, the more it raises the bound.
        let uses = |member: &Requirement| self.appearances.get(member).copied().unwrap_or(0);
        let by_use = core.iter().copied().sorted_by_cached_key(uses);
        minimize(core, by_use.collect(), |kept, dropped| {
            Ok(match self.solve_with(&kept)? {
                None => Deletion::Holds(kept),
                Some(found) => Deletion::fails_without(broken(self.instance, dropped, &found)),
            })
        })?;
        core.iter().for_each(|&member| *self.appearances.entry(member).or_default() += 1);
        Ok(())
    }

    fn is_smallest(&self) -> bool {
        self.dropped.len() <= self.at_least
    }

    fn shrink_repair(&mut self, core: &[Requirement]) -> Result<(), ExplainStop> {
        let mut cores = SetFamily::default();
        let evident = evident_cores(self.instance).into_iter();
        evident.chain([core.to_vec()]).unique().for_each(|core| cores.push(&core));
        self.at_least = cores.lower_bound();
        if self.at_least == 1 {
            // One misprint is the usual case, and dropping each member costs less than a second core.
            for &member in core {
                if self.is_smallest() || self.solve_with(&self.all_but(&[member]))?.is_some() {
                    return Ok(());
                }
            }
            self.at_least = 2;
        }

        // A quick repair comes first, to have a good one should time run out.
        let mut candidate = Some(cores.greedy_hitting_set());
        loop {
            match candidate {
                Some(dropped) => self.extend(dropped, &mut cores)?,
                None => self.at_least += 1,
            }
            self.at_least = self.at_least.max(cores.lower_bound());
            if self.is_smallest() {
                return Ok(());
            }
            candidate = cores.hitting_set(self.at_least, || self.probe.check_budget())?;
        }
    }

    /// Adds to `dropped` a member of each core that it leaves, while it could beat the best repair.
    fn extend(
        &mut self,
        mut dropped: Vec<Requirement>,
        cores: &mut SetFamily,
    ) -> Result<(), ExplainStop> {
        while dropped.len() < self.dropped.len() {
            let mut core = self.all_but(&dropped);
            if self.solve_with(&core)?.is_some() {
                break;
            }
            self.minimize(&mut core)?;
            dropped.extend(core.iter().max_by_key(|member| self.appearances[member]));
            cores.push(&core);
        }
        Ok(())
    }

    fn all_but(&self, dropped: &[Requirement]) -> Vec<Requirement> {
        let mut kept = self.all.clone();
        remove(&mut kept, dropped);
        kept
    }

    /// A coloring that meets the requirements in `kept`, which are in ascending order.
    fn solve_with(&mut self, kept: &[Requirement]) -> Result<Option<Coloring>, ExplainStop> {
        let found = self.probe.solve(&with_only(self.instance, kept))?;
        if let Some(coloring) = &found {
            let dropped = broken(self.instance, &self.all, coloring).collect_vec();
            if dropped.len() < self.dropped.len() {
                (self.dropped, self.coloring) = (dropped, coloring.clone());
            }
        }
        Ok(found)
    }
}
