//! Givens that cannot stand together, and the fewest to drop.
//!
//! A repair must drop a given of every core. So a smallest set that meets the cores found so far is
//! a lower bound: either it repairs the instance, or what it leaves holds another core.

use std::collections::HashMap;

use itertools::Itertools;
use trichrome_model::{Coloring, Instance, Vertex};

use super::deletion::{Deletion, minimize, remove};
use super::diagnosis::{CoreKind, Diagnosis, PartialDiagnosis, Repair, VertexSet};
use super::hitting_set::SetFamily;
use super::probe::{ExplainStop, Probe};
use crate::question::{Obstacle, obstacles};

/// The most clashes that are taken as cores at the outset. Any others are found by search.
const EVIDENT_CORES: usize = 100_000;

/// Finds a core and a repair. `coloring` colors the graph, but need not keep the givens.
pub(super) fn explain(
    probe: &mut Probe<'_>,
    instance: &Instance,
    coloring: Coloring,
) -> PartialDiagnosis {
    let repair = Repair { dropped: broken(instance, &coloring).collect(), coloring, at_least: 1 };
    let mut search = RepairSearch { probe, instance, repair, appearances: HashMap::new() };
    let mut core = first_core(instance);
    let end = search.minimize(&mut core).and_then(|()| search.shrink_repair(&core.vertices));
    (Diagnosis::NoSolution { kind: CoreKind::Givens, core, repair: Some(search.repair) }, end)
}

/// Givens that leave no solution, found without search: a clash, an empty list, or else all.
pub(super) fn first_core(instance: &Instance) -> VertexSet {
    VertexSet::so_far(evident_cores(instance).next().unwrap_or_else(|| all_givens(instance)))
}

fn evident_cores(instance: &Instance) -> impl Iterator<Item = Vec<Vertex>> {
    obstacles(instance).filter_map(|obstacle| match obstacle {
        Obstacle::Clash(u, v, _) => Some(vec![u, v]),
        Obstacle::EmptyList(vertex) => Some(vec![vertex]),
        Obstacle::Loop(_) | Obstacle::Clique(_) => None,
    })
}

pub(super) fn all_givens(instance: &Instance) -> Vec<Vertex> {
    instance.lists().iter().map(|(vertex, _)| vertex).collect()
}

/// The givens that `coloring` does not keep.
fn broken(instance: &Instance, coloring: &Coloring) -> impl Iterator<Item = Vertex> {
    let lists = instance.lists().iter();
    lists.filter(|(v, list)| list.binary_search(&coloring[*v]).is_err()).map(|(vertex, _)| vertex)
}

struct RepairSearch<'a, 'runner> {
    probe: &'a mut Probe<'runner>,
    instance: &'a Instance,
    /// The smallest repair so far. Each coloring found on the way gives one: the givens that it breaks.
    repair: Repair,
    /// For each given, the number of cores found by search that hold it.
    appearances: HashMap<Vertex, usize>,
}

impl RepairSearch<'_, '_> {
    fn minimize(&mut self, core: &mut VertexSet) -> Result<(), ExplainStop> {
        // The less a core shares with earlier ones, the more it raises the bound.
        let uses = |given: &Vertex| self.appearances.get(given).copied().unwrap_or(0);
        let by_use = core.vertices.iter().copied().sorted_by_cached_key(uses);
        minimize(core, by_use.collect(), |kept, dropped| {
            Ok(match self.solve_with(&kept)? {
                None => Deletion::Holds(kept),
                Some(coloring) => {
                    let lists = self.instance.lists();
                    let is_broken = |&v: &Vertex| !lists.allowed(v).contains(coloring[v]);
                    Deletion::fails_without(dropped.iter().copied().filter(is_broken))
                }
            })
        })?;
        core.vertices.iter().for_each(|&given| *self.appearances.entry(given).or_default() += 1);
        Ok(())
    }

    fn shrink_repair(&mut self, core: &[Vertex]) -> Result<(), ExplainStop> {
        let mut cores = SetFamily::default();
        let evident = evident_cores(self.instance).take(EVIDENT_CORES);
        evident.chain([core.to_vec()]).unique().for_each(|core| cores.push(&core));
        self.repair.at_least = cores.lower_bound();
        if self.repair.at_least == 1 {
            // One misprint is the usual case, and dropping each given costs less than a second core.
            for &given in core {
                if self.repair.is_smallest() || self.solve_with(&self.all_but(&[given]))?.is_some()
                {
                    return Ok(());
                }
            }
            self.repair.at_least = 2;
        }

        // A quick repair comes first, to have a good one should time run out.
        let mut candidate = Some(cores.greedy_hitting_set());
        loop {
            match candidate {
                Some(dropped) => self.extend(dropped, &mut cores)?,
                None => self.repair.at_least += 1,
            }
            self.repair.at_least = self.repair.at_least.max(cores.lower_bound());
            if self.repair.is_smallest() {
                return Ok(());
            }
            candidate = cores.hitting_set(self.repair.at_least, || self.probe.check_budget())?;
        }
    }

    /// Adds to `dropped` a given of each core that it leaves, while it could beat the best repair.
    fn extend(
        &mut self,
        mut dropped: Vec<Vertex>,
        cores: &mut SetFamily,
    ) -> Result<(), ExplainStop> {
        while dropped.len() < self.repair.dropped.len() {
            let mut core = VertexSet::so_far(self.all_but(&dropped));
            if self.solve_with(&core.vertices)?.is_some() {
                break;
            }
            self.minimize(&mut core)?;
            dropped.extend(core.vertices.iter().max_by_key(|given| self.appearances[given]));
            cores.push(&core.vertices);
        }
        Ok(())
    }

    fn all_but(&self, dropped: &[Vertex]) -> Vec<Vertex> {
        let mut kept = all_givens(self.instance);
        remove(&mut kept, dropped);
        kept
    }

    /// A coloring that keeps the givens at `kept`, which are in ascending order.
    fn solve_with(&mut self, kept: &[Vertex]) -> Result<Option<Coloring>, ExplainStop> {
        let lists = self.instance.lists().iter().filter(|(v, _)| kept.binary_search(v).is_ok());
        let found = self.probe.solve(&self.instance.with_other_lists(lists.collect()))?;
        if let Some(coloring) = &found {
            let dropped = broken(self.instance, coloring).collect_vec();
            if dropped.len() < self.repair.dropped.len() {
                (self.repair.dropped, self.repair.coloring) = (dropped, coloring.clone());
            }
        }
        Ok(found)
    }
}
