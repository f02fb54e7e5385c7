//! The settings of one call, with the switch that cancels it.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use pyo3::prelude::*;
use trichrome::{Cancel, CubeOptions, Meaning, WorkerProgram};

use crate::errors::{bad_input, choices};

#[pyclass(frozen, module = "trichrome._native")]
pub(crate) struct Options {
    pub(crate) search: trichrome::Options,
    pub(crate) worker: WorkerProgram,
    pub(crate) switch: Cancel,
}

#[pymethods]
impl Options {
    #[new]
    #[pyo3(signature = (
        worker, *, threads, backend = Vec::new(), timeout = None, seed = 0, limit = None,
        labeled = None, encoding = None, amo = None, symmetry = None, clique_clauses = None,
        cover = None, max_proof_size = None,
    ))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new(
        worker: (OsString, Vec<OsString>),
        threads: usize,
        backend: Vec<String>,
        timeout: Option<f64>,
        seed: u64,
        limit: Option<u64>,
        labeled: Option<bool>,
        encoding: Option<String>,
        amo: Option<String>,
        symmetry: Option<String>,
        clique_clauses: Option<bool>,
        cover: Option<String>,
        max_proof_size: Option<u64>,
    ) -> PyResult<Self> {
        use trichrome::Options as Search;

        let (worker, switch) = (WorkerProgram::new(worker.0, worker.1), Cancel::new());
        let mut search = Search::new().worker_program(worker.clone()).cancel(switch.clone());
        search = search.threads(threads).seed(seed).backends(choices("backend", backend)?);
        search = search.set_each(timeout.map(duration).transpose()?, Search::timeout);
        search = search.set_each(limit, Search::limit);
        search = search.set_each(labeled.map(meaning), Search::meaning);
        search = search.set_each(choices("encoding", encoding)?, Search::encoding);
        search = search.set_each(choices("amo", amo)?, Search::at_most_one);
        search = search.set_each(choices("symmetry", symmetry)?, Search::symmetry);
        search = search.set_each(clique_clauses, Search::clique_clauses);
        search = search.set_each(choices("cover", cover)?, Search::cover);
        search = search.set_each(max_proof_size, Search::max_proof_size);
        Ok(Self { search, worker, switch })
    }

    /// The same options, which split an instance into about `count` cubes. They share the cancel switch.
    fn with_cubes(
        &self,
        count: usize,
        folder: Option<PathBuf>,
        time_limit: Option<f64>,
        has_proofs: bool,
    ) -> PyResult<Self> {
        let mut cubes = CubeOptions::new(count).set_each(folder, CubeOptions::out);
        cubes = cubes.set_each(time_limit.map(duration).transpose()?, CubeOptions::cube_time);
        let search =
            self.search.clone().cubes(if has_proofs { cubes.with_proofs() } else { cubes });
        Ok(Self { search, worker: self.worker.clone(), switch: self.switch.clone() })
    }

    /// Ends the call that has these options, as a timeout would.
    fn cancel(&self) {
        self.switch.cancel();
    }

    #[getter]
    fn is_canceled(&self) -> bool {
        self.switch.is_canceled()
    }
}

pub(crate) fn duration(seconds: f64) -> PyResult<Duration> {
    Duration::try_from_secs_f64(seconds).map_err(|error| bad_input(format!("timeout: {error}")))
}

pub(crate) fn meaning(is_labeled: bool) -> Meaning {
    if is_labeled { Meaning::Labeled } else { Meaning::UpToRenaming }
}

/// Lets any of the library's option builders take a keyword that may be absent.
pub(crate) trait SetEach: Sized {
    /// Calls the method `set` with each of the `values`, of which there is often none or one.
    fn set_each<Value>(
        self,
        values: impl IntoIterator<Item = Value>,
        set: impl FnMut(Self, Value) -> Self,
    ) -> Self {
        values.into_iter().fold(self, set)
    }
}

impl<Builder> SetEach for Builder {}
