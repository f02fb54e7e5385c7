//! What a row says of where it comes from: hashes, versions and the machine.

use std::fs;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use trichrome_model::constraint::StoredConstraint;
use trichrome_model::{ClassLimits, Constraint, Graph, Lists};

use crate::question::Backend;

/// The first 64 bits of a SHA-256. Stored results hold them, so their recipes must never change.
#[derive(Clone, Default)]
pub(super) struct Fingerprint(Sha256);

impl Fingerprint {
    pub(super) fn of_graph(graph: &Graph) -> Self {
        let mut hasher = Self::default();
        hasher.numbers([graph.vertex_count()]);
        hasher.numbers(graph.loops().iter().map(|vertex| vertex.index()));
        for vertex in graph.vertices() {
            hasher.numbers(graph.neighbors(vertex).iter().map(|other| other.index()));
        }
        hasher
    }

    pub(super) fn with_lists(mut self, lists: &Lists) -> Self {
        for (vertex, colors) in lists.iter() {
            self.numbers([vertex.index()].into_iter().chain(colors.iter().map(|it| it.index())));
        }
        self
    }

    /// Without any constraints, the hash stays as it is.
    pub(super) fn with_constraints(mut self, constraints: &[Constraint]) -> Self {
        for constraint in constraints.iter().map(StoredConstraint::new) {
            self.text(&serde_json::to_string(&constraint).expect("it is plain data"));
        }
        self
    }

    pub(super) fn with_limits(mut self, limits: Option<&ClassLimits>) -> Self {
        if let Some(limits) = limits {
            let (capacity, sizes) =
                (limits.capacity().iter().join(""), limits.sizes().unwrap_or_default());
            self.text(&format!(
                "limits {capacity},{},{}",
                limits.is_equitable(),
                sizes.iter().join(" ")
            ));
        }
        self
    }

    pub(super) fn text(&mut self, text: &str) {
        self.numbers([text.len()]);
        self.0.update(text);
    }

    /// Adds a list of numbers, and a mark for its end.
    pub(super) fn numbers(&mut self, numbers: impl IntoIterator<Item = usize>) {
        let mut bytes = Vec::new();
        numbers.into_iter().for_each(|number| bytes.extend((number as u32).to_le_bytes()));
        self.0.update(bytes);
        self.0.update(u32::MAX.to_le_bytes());
    }

    pub(super) fn finish(self) -> String {
        format!("{:02x}", self.0.finalize()[..8].iter().format(""))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Machine {
    pub(crate) host: String,
    pub(crate) processor: String,
    pub(crate) system: String,
}

impl Machine {
    pub(super) fn this() -> Self {
        #[cfg(unix)]
        let host = rustix::system::uname().nodename().to_string_lossy().into_owned();
        #[cfg(not(unix))]
        let host = std::env::var("COMPUTERNAME").unwrap_or_default();
        let processors = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
        let model =
            processors.lines().find_map(|line| line.strip_prefix("model name")?.split_once(':'));
        let processor = model.map_or(std::env::consts::ARCH, |(_, name)| name.trim()).into();
        Self { host, processor, system: std::env::consts::OS.into() }
    }
}

/// Names what does the solving for `backend`. An outside program is known by its path and its hash.
pub(super) fn solver(backend: &Backend) -> String {
    let outside = |command: &str| -> Option<String> {
        let path = which::which(shlex::split(command)?.first()?).ok()?;
        let hash = Fingerprint(Sha256::new_with_prefix(fs::read(&path).ok()?)).finish();
        Some(format!("{} {hash}", path.display()))
    };
    match backend {
        Backend::Sat => "varisat 0.2".into(),
        Backend::Dlx => "dlx-rs 1.3".into(),
        Backend::Cadical => "CaDiCaL 3.0".into(),
        Backend::Exec(command) => outside(command).unwrap_or_else(|| command.clone()),
        _ => "trichrome".into(),
    }
}
