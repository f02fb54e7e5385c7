//! The folder in which a run keeps its plan, a record for each cube that has ended, and any proofs.
//!
//! Every file gets its name only once it is whole, and a record only after its proof. So any number of
//! processes may write here, and may be killed at any moment.

use std::collections::HashSet;
use std::fmt::Display;
use std::fs::{self, File, TryLockError};
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use trichrome_formats::{Source, StoredFile};
use trichrome_model::{Instance, PackedInstance};

use super::cube::ColorCube;
use super::ledger::{CubeId, CubeLedger, CubeOutcome, CubeRecord};
use crate::atomic_file;
use crate::question::{Error, Question};

const FORMAT: &str = "trichrome-cubes";
const VERSION: u64 = 1;

const PLAN: &str = "cubes.json";
const LOCK: &str = "cubes.lock";
const RECORDS: &str = "records";
const PROOFS: &str = "proofs";

/// What is asked. The finished cubes hold for this, whichever backend goes on with the others.
#[derive(Serialize, Deserialize)]
pub(super) struct CubeQuestion {
    #[serde(flatten)]
    pub(super) question: Question,
    pub(super) limit: Option<u64>,
    pub(super) proofs: bool,
    pub(super) instance: PackedInstance,
}

#[derive(Serialize, Deserialize)]
pub(super) struct CubePlan {
    format: String,
    version: u64,
    pub(super) asked: CubeQuestion,
    pub(super) cubes: Vec<ColorCube>,
}

pub(super) struct CubeFolder(pub(super) PathBuf);

pub(super) fn file_error(path: &Path, cause: impl Display) -> Error {
    Error::Storage(format!("{}: {cause}", path.display()))
}

pub(super) fn write_json(path: &Path, value: &impl Serialize) -> Result<(), Error> {
    let pending = atomic_file::write(path, |file| {
        serde_json::to_writer(&mut *file, value)?;
        writeln!(file)
    });
    pending
        .map_err(|error| atomic_file::cannot_write(path, error))
        .and_then(|it| it.publish())
        .map_err(Error::storage)
}

pub(super) fn read_json<Value: DeserializeOwned>(path: &Path) -> Result<Value, Error> {
    let bytes = fs::read(path).map_err(|error| file_error(path, error))?;
    serde_json::from_slice(&bytes)
        .map_err(|error| file_error(path, format!("the file is damaged: {error}")))
}

impl CubeFolder {
    /// Makes the folder, and keeps other runs out of it until the returned file is dropped.
    pub(super) fn lock(&self) -> Result<File, Error> {
        let error = |error| file_error(&self.0, error);
        let is_foreign = |name| {
            self.0.join(name).exists() && !self.0.join(LOCK).exists() && !self.0.join(PLAN).exists()
        };
        if let Some(name) = [RECORDS, PROOFS].into_iter().find(|&name| is_foreign(name)) {
            return Err(file_error(
                &self.0,
                format!("its `{name}` is no part of a run with cubes"),
            ));
        }
        fs::create_dir_all(&self.0).map_err(error)?;
        let lock = File::create(self.0.join(LOCK)).map_err(error)?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => {
                Err(file_error(&self.0, "another run is at work in this folder"))
            }
            // Some shared file systems have no locks.
            _ => Ok(lock),
        }
    }

    pub(super) fn read_plan(&self) -> Result<CubePlan, Error> {
        StoredFile::read(&Source::File(self.0.join(PLAN)))
            .and_then(|file| file.parse(FORMAT, VERSION, "a plan of cubes"))
            .map_err(Error::storage)
    }

    /// The first cubes of an earlier run, if that `asked` the same. A run that asked something else is
    /// cleared away if the folder `is_scratch`, and is otherwise an error.
    pub(super) fn earlier_cubes(
        &self,
        asked: &CubeQuestion,
        instance: &Instance,
        is_scratch: bool,
    ) -> Result<Option<Vec<ColorCube>>, Error> {
        if !self.0.join(PLAN).exists() {
            return Ok(None);
        }
        let plan = self.read_plan()?;
        let [then, now] =
            [&plan.asked, asked].map(|it| serde_json::to_vec(it).expect("it is plain data"));
        let cause = match then == now {
            true if !plan.cubes.is_empty() && plan.cubes.iter().all(|cube| cube.fits(instance)) => {
                return Ok(Some(plan.cubes));
            }
            true => "its plan is damaged",
            false if is_scratch => return Ok(None),
            false if plan.asked.proofs && !asked.proofs => {
                "its cubes are for a `certificate`; ask for one again, or choose another `out`"
            }
            false if asked.proofs && !plan.asked.proofs => {
                "its cubes have no proofs for a `certificate`; choose another `out`"
            }
            false => "it holds the cubes of another instance or question; choose another `out`",
        };
        Err(file_error(&self.0, cause))
    }

    /// Clears away any earlier run. `prepare` writes what the new one needs before its plan appears.
    pub(super) fn start(
        &self,
        asked: CubeQuestion,
        cubes: &[ColorCube],
        prepare: impl FnOnce() -> Result<(), Error>,
    ) -> Result<(), Error> {
        let _ = fs::remove_file(self.0.join(PLAN));
        for name in [RECORDS, PROOFS] {
            let _ = fs::remove_dir_all(self.0.join(name));
        }
        for name in [RECORDS].into_iter().chain(asked.proofs.then_some(PROOFS)) {
            fs::create_dir(self.0.join(name)).map_err(|error| file_error(&self.0, error))?;
        }
        prepare()?;
        write_json(
            &self.0.join(PLAN),
            &CubePlan { format: FORMAT.into(), version: VERSION, asked, cubes: cubes.to_vec() },
        )
    }

    /// Removes what killed processes left half written. None may be at work.
    pub(super) fn remove_leftovers(&self) {
        let entries = [RECORDS, PROOFS]
            .into_iter()
            .flat_map(|name| fs::read_dir(self.0.join(name)))
            .flatten()
            .flatten();
        for entry in
            entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(".trichrome-"))
        {
            let _ = fs::remove_file(entry.path()).or_else(|_| fs::remove_dir_all(entry.path()));
        }
    }

    pub(super) fn write_record(&self, id: &CubeId, record: &CubeRecord) -> Result<(), Error> {
        write_json(&self.0.join(RECORDS).join(format!("{id}.json")), record)
    }

    /// Enters in `ledger` the records of all its open cubes that have one.
    pub(super) fn read_records(&self, ledger: &mut CubeLedger<'_>) -> Result<(), Error> {
        let folder = self.0.join(RECORDS);
        let entries = fs::read_dir(&folder).map_err(|error| file_error(&folder, error))?;
        let names: HashSet<_> =
            entries.flatten().filter_map(|entry| entry.file_name().into_string().ok()).collect();
        let mut ids: Vec<_> = ledger.open.keys().rev().cloned().collect();
        while let Some(id) = ids.pop() {
            if let Some(path) = names.get(&format!("{id}.json")).map(|name| folder.join(name)) {
                let remedy = |error| {
                    Error::Storage(format!("{error}; delete it, and that cube is done again"))
                };
                let record: CubeRecord = read_json(&path).map_err(remedy)?;
                if let CubeOutcome::Finished { proof_bytes: bytes @ 1.., .. } = record.outcome
                    && !fs::metadata(&self.proof_files(&id)[1])
                        .is_ok_and(|proof| proof.len() == bytes)
                {
                    log::info!("cube {id} has lost its proof, and is done again");
                    continue;
                }
                let parts =
                    ledger.enter(&id, record).map_err(|cause| remedy(file_error(&path, cause)))?;
                ids.extend(parts.into_iter().map(|part| part.id));
            }
        }
        Ok(())
    }

    /// The formula that all cubes share.
    pub(super) fn formula(&self) -> PathBuf {
        self.0.join(PROOFS).join("formula.cnf")
    }

    /// The files of a cube's own clauses, and of its proof.
    pub(super) fn proof_files(&self, id: &CubeId) -> [PathBuf; 2] {
        ["cnf", "lrat"].map(|extension| self.0.join(PROOFS).join(format!("{id}.{extension}")))
    }
}
