//! What a campaign is: instances × repeats × approaches, numbered from 1 in that order.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use trichrome_formats::{InputError, Problem, Source, StoredFile};
use trichrome_model::{Graph, Instance, MAX_COLORS, PackedInstance};

use super::approach::Approach;
use super::error::{CompareError, file_error};
use super::provenance::Fingerprint;
use super::settings::{CompareTask, RunLimits, RunSettings};
use crate::atomic_file;
use crate::exec::Shard;

/// The most runs of a campaign. Their rows would fill tens of gigabytes.
const MAX_RUNS: usize = 50_000_000;

const FORMAT: &str = "trichrome-plan";
/// The latest version. A plan is written as the earliest that can hold it: 2 for constraints, and 3 for
/// limits on classes.
const VERSION: u64 = 3;

pub(super) struct CampaignPlan {
    pub(super) settings: RunSettings,
    pub(super) repeats: usize,
    pub(super) approaches: Vec<Approach>,
    pub(super) instances: Vec<PlannedInstance>,
    /// The id is a hash of all of the above, but for the names of the instances.
    pub(super) id: String,
}

/// One instance of a campaign. In a stored plan, its `Form` is the packed one.
#[derive(Serialize, Deserialize)]
pub(super) struct PlannedInstance<Form = Instance> {
    pub(super) name: String,
    pub(super) is_puzzle: bool,
    /// The hash covers its graph, givens, lists, constraints and limits, but not its number of colors.
    pub(super) hash: String,
    pub(super) instance: Form,
}

/// A plan as the tasks of a job array read it. Add fields with a default; change none.
#[derive(Serialize, Deserialize)]
struct StoredPlan {
    format: String,
    version: u64,
    settings: RunSettings,
    repeats: usize,
    approaches: Vec<Approach>,
    instances: Vec<PlannedInstance<PackedInstance>>,
}

impl PlannedInstance {
    /// Makes an instance of each problem. For the chromatic number, a graph needs no limit on colors.
    pub(super) fn of_all(
        problems: impl IntoIterator<Item = Problem>,
        task: CompareTask,
    ) -> Result<Vec<Self>, InputError> {
        // The puzzles of a collection share their graph, which is hashed only once.
        let mut hashed: Option<(Arc<Graph>, Fingerprint)> = None;
        let planned = |problem: Problem| {
            let (name, is_puzzle, graph) = (problem.name(), problem.is_puzzle(), problem.graph());
            graph.check_listable().map_err(|error| problem.error(error))?;
            hashed.take_if(|(held, _)| !Arc::ptr_eq(held, graph));
            let (_, hasher) =
                hashed.get_or_insert_with(|| (graph.clone(), Fingerprint::of_graph(graph)));
            // Stored results hold a hash of the lists as they are before any k cuts them short.
            let uncut = problem.clone().with_colors(MAX_COLORS).instance()?;
            let hash = hasher
                .clone()
                .with_lists(uncut.lists())
                .with_constraints(uncut.constraints())
                .with_limits(uncut.limits())
                .finish();
            let instance = match task {
                _ if is_puzzle => uncut,
                CompareTask::Chromatic => problem.or_any_colors().instance()?,
                _ => problem.instance()?,
            };
            Ok(Self { name, is_puzzle, hash, instance })
        };
        problems.into_iter().map(planned).collect()
    }
}

impl CampaignPlan {
    pub(super) fn new(
        settings: RunSettings,
        repeats: usize,
        approaches: Vec<Approach>,
        instances: Vec<PlannedInstance>,
    ) -> Result<Self, CompareError> {
        let runs = (instances.len() * approaches.len()).saturating_mul(repeats);
        if !(1..=MAX_RUNS).contains(&runs) {
            let cause =
                format!("a campaign has from 1 to {MAX_RUNS} runs, and this one has {runs}");
            return Err(CompareError::Unsuitable(cause));
        }
        // Stored results hold the id, so what goes into it must never change.
        let RunSettings { task, meaning, limits, seed } = settings;
        let RunLimits { seconds, megabytes, count } = limits;
        let (meaning, count) = (meaning.iter().join(""), count.unwrap_or(0));
        let mut hasher = Fingerprint::default();
        hasher.text(&format!("{task},{meaning},{count},{seconds},{megabytes},{repeats},{seed}"));
        approaches.iter().for_each(|approach| hasher.text(&approach.to_string()));
        for planned in &instances {
            hasher.text(&planned.hash);
            hasher.numbers([planned.instance.color_count()]);
        }
        Ok(Self { settings, repeats, approaches, instances, id: hasher.finish() })
    }

    pub(super) fn run_count(&self) -> usize {
        self.round_count() * self.approaches.len()
    }

    /// A round is all approaches on one repeat of one instance. It is never split among machines.
    pub(super) fn round_count(&self) -> usize {
        self.instances.len() * self.repeats
    }

    /// The runs of a shard, in order.
    pub(super) fn runs(&self, shard: Shard) -> impl Iterator<Item = usize> + use<> {
        let width = self.approaches.len();
        let of_round = move |round: usize| round * width + 1..(round + 1) * width + 1;
        (shard.number - 1..self.round_count()).step_by(shard.count).flat_map(of_round)
    }

    /// Which instance, repeat and approach a run has, each counted from 0.
    pub(super) fn position(&self, run: usize) -> (usize, usize, usize) {
        let round = (run - 1) / self.approaches.len();
        (round / self.repeats, round % self.repeats, (run - 1) % self.approaches.len())
    }

    pub(super) fn save(&self, path: &Path) -> std::io::Result<()> {
        let mut graph = None;
        let pack = |planned: &PlannedInstance| PlannedInstance {
            name: planned.name.clone(),
            is_puzzle: planned.is_puzzle,
            hash: planned.hash.clone(),
            instance: PackedInstance::new(&planned.instance, &mut graph),
        };
        let version = |planned: &PlannedInstance| match planned.instance.limits() {
            Some(_) => 3,
            None if planned.instance.constraints().is_empty() => 1,
            None => 2,
        };
        let stored = StoredPlan {
            format: FORMAT.into(),
            version: self.instances.iter().map(version).max().unwrap_or(1),
            settings: self.settings,
            repeats: self.repeats,
            approaches: self.approaches.clone(),
            instances: self.instances.iter().map(pack).collect(),
        };
        let pending = atomic_file::write(path, |file| {
            serde_json::to_writer(&mut *file, &stored)?;
            writeln!(file)
        });
        pending?.publish()
    }

    pub(super) fn load(path: &Path) -> Result<Self, CompareError> {
        let stored: StoredPlan = StoredFile::read(&Source::File(path.into()))?.parse(
            FORMAT,
            VERSION,
            "the plan of a campaign",
        )?;
        let mut graph = None;
        let unpack = |PlannedInstance { name, is_puzzle, hash, instance }| {
            let instance = PackedInstance::unpack(instance, &mut graph)?;
            Some(PlannedInstance { name, is_puzzle, hash, instance })
        };
        let instances = stored.instances.into_iter().map(unpack).collect::<Option<_>>();
        let instances =
            instances.ok_or_else(|| file_error(path, None, "an instance is damaged"))?;
        Self::new(stored.settings, stored.repeats, stored.approaches, instances)
    }
}
