//! The results of a campaign on disk: `results.jsonl`, and a file for each shard under `shards/`.
//!
//! A file has one writer, which only appends whole lines. So the worst that a kill leaves is a torn
//! last line, which readers pass over and the next writer cuts off.

use std::collections::HashMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use itertools::Itertools;
use serde::Deserialize;

use super::error::{CompareError, file_error};
use super::plan::CampaignPlan;
use super::row::{ResultRow, VERSION};
use crate::exec::Shard;

pub(super) const RESULTS: &str = "results.jsonl";
const SHARDS: &str = "shards";

/// A power failure costs at most the rows of this much time.
const SYNC_INTERVAL: Duration = Duration::from_secs(1);

/// How far a file has been read: to the end of a whole line.
#[derive(Clone, Copy, Default)]
struct ReadPosition {
    offset: u64,
    line: u64,
}

impl ReadPosition {
    /// Hands each further row to `take`, with its text, and moves on. A missing file has no rows.
    /// `take` fails if the row is of another campaign.
    fn read_new_rows(
        &mut self,
        path: &Path,
        mut take: impl FnMut(ResultRow, &[u8]) -> Result<(), String>,
    ) -> Result<(), CompareError> {
        let fail = CompareError::at(path);
        let mut file = match File::open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(()),
            file => BufReader::with_capacity(1 << 16, file.map_err(fail)?),
        };
        file.seek(SeekFrom::Start(self.offset)).map_err(fail)?;
        let mut line = Vec::new();
        loop {
            line.clear();
            file.read_until(b'\n', &mut line).map_err(fail)?;
            let row = parse(&line);
            if !line.ends_with(b"\n") && row.is_err() {
                return Ok(());
            }
            // A last line that lacks only its line feed is whole, and that is counted when it comes.
            self.offset += line.len() as u64;
            let number = self.line + 1;
            self.line += u64::from(line.ends_with(b"\n"));
            if !line.trim_ascii().is_empty() {
                let at_line = |cause| file_error(path, Some(number), cause);
                take(row.map_err(at_line)?, line.trim_ascii())
                    .map_err(|cause| CompareError::DifferentCampaign(at_line(cause)))?;
            }
        }
    }
}

fn parse(line: &[u8]) -> Result<ResultRow, String> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let later =
        |version| format!("the row has version {version}; this trichrome reads up to {VERSION}");
    match serde_json::from_slice::<ResultRow>(line) {
        Ok(row) if row.version > VERSION => Err(later(row.version)),
        Ok(row) if !(1..=row.runs).contains(&row.run) => {
            Err(format!("there is no run {}", row.run))
        }
        Ok(row) => Ok(row),
        Err(error) => Err(match serde_json::from_slice(line) {
            Ok(Versioned { version }) if version > VERSION => later(version),
            _ => {
                let cause = error.to_string();
                let cause = cause.split(" at line ").next().unwrap_or_default();
                format!(
                    "this is no row of results ({cause}); delete the line to have its run repeated"
                )
            }
        }),
    }
}

/// `results.jsonl`, and then the file of each shard.
fn files(folder: &Path) -> Vec<PathBuf> {
    let shards = fs::read_dir(folder.join(SHARDS)).into_iter().flatten().flatten();
    let shards =
        shards.map(|file| file.path()).filter(|it| it.extension() == Some("jsonl".as_ref()));
    [folder.join(RESULTS)].into_iter().chain(shards.sorted_unstable()).collect()
}

/// The rows in `folder`, in the order of their runs. Of a run that was done twice, the first counts.
pub(super) fn read_results(folder: &Path) -> Result<Vec<ResultRow>, CompareError> {
    let mut rows = Vec::<ResultRow>::new();
    for path in files(folder) {
        ReadPosition::default().read_new_rows(&path, |row, _| {
            if rows.first().is_some_and(|first| first.campaign != row.campaign) {
                return Err("the row is of another campaign than those before it".into());
            }
            rows.push(row);
            Ok(())
        })?;
    }
    rows.sort_by_cached_key(|row| row.run);
    rows.dedup_by_key(|row| row.run);
    Ok(rows)
}

/// The one writer of `results.jsonl`, or of a shard's file.
pub(super) struct ResultStore<'a> {
    pub(super) plan: &'a CampaignPlan,
    pub(super) folder: PathBuf,
    path: PathBuf,
    file: File,
    /// While this file is open, no other process becomes a writer of the results.
    _lock: File,
    synced: Instant,
    /// Whether rows found in other files are copied to this one.
    collects: bool,
    /// How far each of the other files has been read.
    positions: HashMap<PathBuf, ReadPosition>,
    /// Whether each run has a row, by the number of the run.
    is_done: Vec<bool>,
}

impl<'a> ResultStore<'a> {
    pub(super) fn open(
        folder: &Path,
        plan: &'a CampaignPlan,
        shard: Option<Shard>,
    ) -> Result<Self, CompareError> {
        let of_shard = |Shard { number, count }| {
            folder.join(SHARDS).join(format!("{number}-of-{count}.jsonl"))
        };
        let path = shard.map_or_else(|| folder.join(RESULTS), of_shard);
        fs::create_dir_all(path.parent().unwrap_or(folder)).map_err(CompareError::at(folder))?;
        // The lock is on a file of its own, since on Windows it would keep all readers out as well.
        let lock_path = path.with_extension("lock");
        let lock = File::options().create(true).write(true).truncate(false).open(&lock_path);
        let lock = lock.map_err(CompareError::at(&lock_path))?;
        // Some network file systems have no locks, which is no reason to stop.
        if let Err(TryLockError::WouldBlock) = lock.try_lock() {
            return Err(CompareError::Busy(path));
        }
        let file = File::options().create(true).append(true).open(&path);
        let file = file.map_err(CompareError::at(&path))?;
        let (folder, is_done) = (folder.into(), vec![false; plan.run_count() + 1]);
        let (synced, collects, positions) = (Instant::now(), shard.is_none(), HashMap::new());
        let mut store =
            Self { plan, folder, path, file, _lock: lock, synced, collects, positions, is_done };
        store.repair_last_line()?;
        store.collect()?;
        Ok(store)
    }

    /// Reads its own file, and makes that end with a whole line.
    fn repair_last_line(&mut self) -> Result<(), CompareError> {
        let (mut position, fail) = (ReadPosition::default(), CompareError::at(&self.path));
        position.read_new_rows(&self.path, |row, _| {
            mark_done(self.plan, &mut self.is_done, &row).map(drop)
        })?;
        // On Windows, a file that is open for appending cannot be cut short.
        let file = File::options().read(true).write(true).open(&self.path);
        let mut file = BufReader::new(file.map_err(fail)?);
        file.seek(SeekFrom::Start(position.offset.saturating_sub(1))).map_err(fail)?;
        let tail = file.fill_buf().map_err(fail)?;
        let (lacks_line_feed, torn) = match (position.offset, tail) {
            (1.., [last, torn @ ..]) => (*last != b'\n', torn),
            _ => (false, tail),
        };
        // Anything else was not written by a campaign, and is not ours to cut.
        if torn.first().is_some_and(|first| !matches!(first, b'{' | 0 | b' ' | b'\r')) {
            let line = Some(position.line + 1);
            return Err(file_error(&self.path, line, "this is no row of results").into());
        }
        file.get_ref().set_len(position.offset).map_err(fail)?;
        if lacks_line_feed { self.file.write_all(b"\n").map_err(fail) } else { Ok(()) }
    }

    /// Takes in what has been added to the other files.
    pub(super) fn collect(&mut self) -> Result<(), CompareError> {
        for path in files(&self.folder).into_iter().filter(|path| *path != self.path) {
            let mut new = Vec::new();
            self.positions.entry(path.clone()).or_default().read_new_rows(&path, |row, line| {
                if mark_done(self.plan, &mut self.is_done, &row)? && self.collects {
                    new.extend(line.iter().chain(b"\n"));
                }
                Ok(())
            })?;
            self.file.write_all(&new).map_err(CompareError::at(&self.path))?;
        }
        self.sync()
    }

    /// The runs of `shard` that have no row yet.
    pub(super) fn missing(&self, shard: Shard) -> impl Iterator<Item = usize> {
        self.plan.runs(shard).filter(|&run| !self.is_done[run])
    }

    pub(super) fn append(&mut self, row: &ResultRow) -> Result<(), CompareError> {
        let line = row.to_json() + "\n";
        self.file.write_all(line.as_bytes()).map_err(CompareError::at(&self.path))?;
        self.is_done[row.run] = true;
        if self.synced.elapsed() > SYNC_INTERVAL { self.sync() } else { Ok(()) }
    }

    pub(super) fn sync(&mut self) -> Result<(), CompareError> {
        self.synced = Instant::now();
        self.file.sync_data().map_err(CompareError::at(&self.path))
    }
}

/// Marks the run of `row` as done, if it is one of `plan`. Returns whether it was not done before.
fn mark_done(plan: &CampaignPlan, is_done: &mut [bool], row: &ResultRow) -> Result<bool, String> {
    if row.campaign == plan.id && row.runs == plan.run_count() {
        return Ok(!std::mem::replace(&mut is_done[row.run], true));
    }
    let (settings, seed) =
        (plan.settings, row.seed.wrapping_sub(row.repeat as u64).wrapping_add(1));
    let planned = plan.instances.get(row.instance_number.wrapping_sub(1));
    let approach = plan.approaches.get(row.approach_number.wrapping_sub(1));
    let difference = if row.task != settings.task {
        format!("the task {}", row.task)
    } else if row.timeout != settings.limits.seconds {
        format!("a timeout of {} s", row.timeout)
    } else if row.memory_limit_mb != settings.limits.megabytes {
        format!("{} MB of memory", row.memory_limit_mb)
    } else if seed != settings.seed {
        format!("the seed {seed}")
    } else if approach.is_none_or(|approach| approach.to_string() != row.approach) {
        format!("{} as approach {}", row.approach, row.approach_number)
    } else if planned
        .is_none_or(|it| it.hash != row.hash || it.instance.color_count() != row.colors)
    {
        format!("another instance {} ({}, k = {})", row.instance_number, row.instance, row.colors)
    } else {
        "other instances, approaches, repeats or counts".into()
    };
    Err(format!("these results are of a different campaign, with {difference}"))
}
