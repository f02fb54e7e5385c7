//! Who solved what, and how fast: all that the reports show, from the rows alone.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::dispute::disputes;
use super::row::{ResultRow, RunOutcome};
use crate::question::Status;

/// How the approaches of a campaign fared, on each instance and over all.
#[derive(Clone, Debug)]
pub struct Standings<'a> {
    /// The rows are in the order of their runs. There is at least one.
    pub(crate) rows: &'a [ResultRow],
    pub(crate) approaches: Vec<&'a str>,
    pub(crate) instances: Vec<InstanceRuns<'a>>,
    pub(crate) disputes: Vec<[&'a ResultRow; 2]>,
    pub(crate) scores: Vec<ApproachScore<'a>>,
    pub(crate) virtual_best: ApproachScore<'a>,
}

/// All runs on one instance.
#[derive(Clone, Debug)]
pub struct InstanceRuns<'a> {
    pub(crate) rows: &'a [ResultRow],
    /// Each approach has its median repeat here, where one that is not solved counts as the slowest.
    pub(crate) medians: Vec<Option<&'a ResultRow>>,
    is_disputed: bool,
}

/// How one approach fared on the instances that all have tried, and whose answers are not disputed.
#[derive(Clone, Debug)]
pub struct ApproachScore<'a> {
    approach: &'a str,
    /// The seconds on each instance that the approach solved, in ascending order.
    pub(crate) times: Vec<f64>,
    par2: Option<f64>,
    median: Option<f64>,
    only_solver: usize,
    fastest: usize,
}

impl<'a> InstanceRuns<'a> {
    /// The rows of the runs, of which there is at least one.
    pub fn rows(&self) -> &'a [ResultRow] {
        self.rows
    }

    /// An instance counts once every approach has been run on it, unless their claims conflict.
    pub(crate) fn is_ranked(&self) -> bool {
        !self.is_disputed && self.medians.iter().all(Option::is_some)
    }

    /// Whether no claims conflict and no approach crashed, as in a crosscheck.
    pub fn agree(&self) -> bool {
        !self.is_disputed && self.rows.iter().all(|row| row.result.outcome != RunOutcome::Crashed)
    }

    pub(crate) fn time(&self, approach: usize) -> Option<f64> {
        self.medians[approach]?.solved_in()
    }

    /// The fastest approach that solved it, and its time.
    pub(crate) fn fastest(&self) -> Option<(usize, f64)> {
        let times = (0..self.medians.len()).filter_map(|at| Some((at, self.time(at)?)));
        times.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The run that found out the most, whose answer stands for all, unless their claims conflict.
    pub(crate) fn best_run(&self) -> Option<&'a ResultRow> {
        let strength = |row: &&ResultRow| {
            let (result, count) = (&row.result, row.result.count.clone().unwrap_or_default());
            let gap =
                result.upper.zip(result.lower).map(|(upper, lower)| lower as i64 - upper as i64);
            (result.status != row.task.open_status(), count.len(), count, gap)
        };
        self.rows.iter().rev().max_by_key(strength).filter(|_| !self.is_disputed)
    }

    /// The status of the run that found out the most. It is an open one if claims conflict.
    pub fn status(&self) -> Status {
        self.best_run().map_or(self.rows[0].task.open_status(), |row| row.result.status)
    }
}

impl<'a> Standings<'a> {
    pub(super) fn new(rows: &'a [ResultRow]) -> Option<Self> {
        let timeout = rows.first()?.timeout;
        let firsts = rows.iter().unique_by(|row| row.approach.as_str());
        let firsts = firsts.sorted_by_cached_key(|row| row.approach_number);
        let approaches = firsts.map(|row| row.approach.as_str()).collect_vec();
        let places: HashMap<_, _> = approaches.iter().copied().zip(0..).collect();

        let graphs = rows.iter().into_group_map_by(|row| (row.hash.as_str(), row.puzzle));
        let disputes = graphs.values().flat_map(|rows| disputes(rows));
        let disputes = disputes.sorted_by_cached_key(|[wrong, _]| wrong.run).collect_vec();
        let disputed: HashSet<_> =
            disputes.iter().flatten().map(|row| (&row.hash, row.colors)).collect();

        let of_instance = |rows: &'a [ResultRow]| {
            let mut repeats = vec![Vec::new(); approaches.len()];
            rows.iter().for_each(|row| repeats[places[row.approach.as_str()]].push(row));
            let median = |mut own: Vec<&'a ResultRow>| {
                let time = |row: &ResultRow| row.solved_in().unwrap_or(f64::INFINITY);
                own.sort_by(|a, b| time(a).total_cmp(&time(b)));
                own.get(own.len() / 2).copied()
            };
            let medians = repeats.into_iter().map(median).collect();
            InstanceRuns {
                rows,
                medians,
                is_disputed: disputed.contains(&(&rows[0].hash, rows[0].colors)),
            }
        };
        let instances = rows
            .chunk_by(|a, b| a.instance_number == b.instance_number)
            .map(of_instance)
            .collect_vec();

        let ranked = instances.iter().filter(|runs| runs.is_ranked()).collect_vec();
        let mut scores = (0..approaches.len())
            .map(|at| {
                ApproachScore::new(approaches[at], ranked.iter().map(|it| it.time(at)), timeout)
            })
            .collect_vec();
        for runs in &ranked {
            let Some((fastest, _)) = runs.fastest() else { continue };
            let solvers = (0..approaches.len()).filter_map(|at| runs.time(at)).count();
            scores[fastest].fastest += 1;
            scores[fastest].only_solver += usize::from(solvers == 1);
        }
        let best_times = ranked.iter().map(|it| Some(it.fastest()?.1));
        let virtual_best = ApproachScore::new("virtual best", best_times, timeout);
        Some(Self { rows, approaches, instances, disputes, scores, virtual_best })
    }

    /// The runs on each instance, in the order of the campaign.
    pub fn instances(&self) -> &[InstanceRuns<'a>] {
        &self.instances
    }

    /// The score of each approach, in the order of the campaign.
    pub fn scores(&self) -> &[ApproachScore<'a>] {
        &self.scores
    }

    /// The score of an approach that would be as good as the best on each instance.
    pub fn virtual_best(&self) -> &ApproachScore<'a> {
        &self.virtual_best
    }

    /// Each run whose claim is refuted, with the run that refutes it.
    pub fn disputes(&self) -> &[[&'a ResultRow; 2]] {
        &self.disputes
    }

    pub(crate) fn ranked(&self) -> impl Iterator<Item = &InstanceRuns<'a>> {
        self.instances.iter().filter(|runs| runs.is_ranked())
    }

    /// The approaches by their place in [`Standings::approaches`], the best PAR-2 first.
    pub(crate) fn ranking(&self) -> Vec<usize> {
        let par2 = |approach: usize| self.scores[approach].par2.unwrap_or(0.0);
        (0..self.scores.len()).sorted_by(|&a, &b| par2(a).total_cmp(&par2(b))).collect()
    }

    pub(crate) fn with_outcome(
        &self,
        outcome: RunOutcome,
    ) -> impl Iterator<Item = &'a ResultRow> + use<'a> {
        self.rows.iter().filter(move |row| row.result.outcome == outcome)
    }
}

impl<'a> ApproachScore<'a> {
    fn new(
        approach: &'a str,
        times: impl ExactSizeIterator<Item = Option<f64>>,
        timeout: f64,
    ) -> Self {
        let count = times.len();
        let times = times.flatten().sorted_unstable_by(f64::total_cmp).collect_vec();
        let total = times.iter().sum::<f64>() + 2.0 * timeout * (count - times.len()) as f64;
        let median = times.get(count / 2).map(|upper| upper.midpoint(times[(count - 1) / 2]));
        let par2 = (count > 0).then(|| total / count as f64);
        Self { approach, times, par2, median, only_solver: 0, fastest: 0 }
    }

    /// The name of the approach.
    pub fn approach(&self) -> &'a str {
        self.approach
    }

    /// How many instances it solved.
    pub fn solved(&self) -> usize {
        self.times.len()
    }

    /// Its mean seconds, where an instance that is not solved costs twice the timeout.
    pub fn par2(&self) -> Option<f64> {
        self.par2
    }

    /// Its median seconds, if it solved more than half of the instances.
    pub fn median(&self) -> Option<f64> {
        self.median
    }

    /// How many instances no other approach solved.
    pub fn only_solver(&self) -> usize {
        self.only_solver
    }

    /// On how many instances it was the fastest.
    pub fn fastest(&self) -> usize {
        self.fastest
    }
}
