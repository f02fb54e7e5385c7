//! Which cubes of a run are open, and what the finished ones add up to.

use std::collections::BTreeMap;
use std::fmt;

use itertools::Itertools;
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};
use trichrome_encodings::Renamings;
use trichrome_model::{Color, Coloring, Instance};

use super::cube::ColorCube;
use crate::question::{Answer, Count, CubeProgress, Meaning, Progress, Question};

/// The number of a cube from 1, and if it is a part of one that was split, its number within that, and so on.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct CubeId(pub(super) Vec<usize>);

impl fmt::Display for CubeId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().format(".").fmt(out)
    }
}

#[derive(Clone)]
pub(super) struct OpenCube {
    pub(super) id: CubeId,
    pub(super) cube: ColorCube,
    /// Its part of the whole.
    share: f64,
}

/// What became of one cube. It is stored, with vertices and colors counted from 0.
#[derive(Serialize, Deserialize)]
pub(super) struct CubeRecord {
    pub(super) seconds: f64,
    #[serde(flatten)]
    pub(super) outcome: CubeOutcome,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum CubeOutcome {
    Finished {
        /// What it adds to the count of the whole, in decimal. Its search may have stopped at the limit.
        count: String,
        /// Its first two solutions.
        solutions: Vec<Vec<Color>>,
        proof_bytes: u64,
    },
    /// It outlasted its time, and these cubes take its place.
    Split(Vec<ColorCube>),
}

/// What a count had found when its cube was stopped. It is not stored.
#[derive(Default)]
pub(super) struct PartialCount {
    pub(super) count: BigUint,
    pub(super) solutions: Vec<Vec<Color>>,
}

pub(super) struct CubeLedger<'a> {
    instance: &'a Instance,
    question: Question,
    /// The number of solutions that ends the run.
    limit: Option<u64>,
    pub(super) open: BTreeMap<CubeId, OpenCube>,
    pub(super) finished: Vec<(CubeId, ColorCube)>,
    count: BigUint,
    colorings: Vec<Coloring>,
    pub(super) proof_bytes: u64,
    split: usize,
    seconds: f64,
    /// The sum of the shares of the finished cubes.
    done: f64,
}

impl<'a> CubeLedger<'a> {
    pub(super) fn new(
        instance: &'a Instance,
        question: Question,
        count_limit: Option<u64>,
        cubes: &[ColorCube],
    ) -> Self {
        let mut ledger = Self {
            instance,
            question,
            limit: question.task.limit(count_limit),
            open: BTreeMap::new(),
            finished: Vec::new(),
            count: BigUint::ZERO,
            colorings: Vec::new(),
            proof_bytes: 0,
            split: 0,
            seconds: 0.0,
            done: 0.0,
        };
        ledger.add_parts(&CubeId(Vec::new()), 1.0, cubes);
        ledger
    }

    fn add_parts(&mut self, whole: &CubeId, share: f64, cubes: &[ColorCube]) -> Vec<OpenCube> {
        let part = |(cube, number): (&ColorCube, _)| {
            let id = CubeId([&whole.0[..], &[number]].concat());
            OpenCube { id, cube: cube.clone(), share: share / cubes.len() as f64 }
        };
        let parts = cubes.iter().zip(1..).map(part).collect_vec();
        self.open.extend(parts.iter().map(|part| (part.id.clone(), part.clone())));
        parts
    }

    /// Takes the `record` of an open cube, and returns any parts that it was split into. It fails if the
    /// record cannot be of this instance.
    pub(super) fn enter(
        &mut self,
        id: &CubeId,
        record: CubeRecord,
    ) -> Result<Vec<OpenCube>, String> {
        let OpenCube { id, cube, share } = self.open.remove(id).expect("it is open");
        self.seconds += record.seconds;
        match record.outcome {
            CubeOutcome::Split(parts) => {
                let is_part =
                    |part: &ColorCube| part.fits(self.instance) && part.0.starts_with(&cube.0);
                if parts.is_empty() || !parts.iter().all(is_part) {
                    return Err("its parts are not those of this cube".into());
                }
                self.split += 1;
                Ok(self.add_parts(&id, share, &parts))
            }
            CubeOutcome::Finished { count, solutions, proof_bytes } => {
                let count: BigUint = count.parse().map_err(|_| "its count is no number")?;
                if solutions.is_empty() != (count == BigUint::ZERO) {
                    return Err("its count does not fit its solutions".into());
                }
                for colors in solutions {
                    let coloring = Coloring::check(self.instance, colors)
                        .map_err(|it| format!("its solution is invalid: {it}"))?;
                    if !cube.0.iter().all(|&(vertex, color)| coloring[vertex] == color) {
                        return Err("its solution lies in another cube".into());
                    }
                    self.colorings.extend((self.colorings.len() < 2).then_some(coloring));
                }
                self.count += count;
                (self.proof_bytes, self.done) = (self.proof_bytes + proof_bytes, self.done + share);
                self.finished.push((id, cube));
                Ok(Vec::new())
            }
        }
    }

    /// Adds what a count has found in a cube that stays open, at the end of the run.
    pub(super) fn add_unfinished(&mut self, found: PartialCount, seconds: f64) {
        let checked = found
            .solutions
            .into_iter()
            .filter_map(|colors| Coloring::check(self.instance, colors).ok());
        self.colorings.extend(checked);
        (self.count, self.seconds) = (&self.count + found.count, self.seconds + seconds);
    }

    pub(super) fn has_enough(&self) -> bool {
        self.limit.is_some_and(|limit| self.count >= limit.into())
    }

    /// Whether the question is answered.
    pub(super) fn is_settled(&self) -> bool {
        self.open.is_empty() || self.has_enough()
    }

    pub(super) fn progress(&self) -> CubeProgress {
        let Self { split, done, seconds, .. } = *self;
        let seconds_left = (done > 0.0).then(|| seconds * (1.0 - done).max(0.0) / done);
        CubeProgress {
            finished: self.finished.len(),
            open: self.open.len(),
            split,
            done,
            seconds,
            seconds_left,
        }
    }

    /// The answer of `backend` so far. If the question is still open, the run ended with this `progress`.
    pub(super) fn answer(&self, backend: String, progress: Progress) -> Answer {
        let (count, progress) = match self.limit {
            Some(limit) if self.has_enough() => (limit.into(), Progress::Enough),
            _ => (
                self.count.clone(),
                if self.open.is_empty() { Progress::Exhausted } else { progress },
            ),
        };
        let mut colorings = self.colorings.clone();
        // A labeled count may rest on the renamings of one solution, which lie in no cube.
        if let ([first], Meaning::Labeled) = (&colorings[..], self.question.meaning) {
            let renamings = Renamings::of(self.instance);
            let second = renamings.orbit(first.colors()).find(|it| it != first.colors());
            colorings.extend(second.and_then(|colors| Coloring::check(self.instance, colors).ok()));
        }
        colorings.truncate(usize::try_from(&count).unwrap_or(2).min(2));
        let (cubes, work) =
            (Some(self.progress()), vec![(self.finished.len() as u64, "cubes".into())]);
        Answer {
            count: Count(count),
            colorings,
            progress,
            cubes,
            work,
            ..Answer::untrusted(self.question, backend)
        }
    }
}
