//! Reads the versioned JSON files that trichrome itself writes: maps and certificates.

use std::io::Read;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::bytes::Source;
use crate::error::InputError;

/// The size of the largest file, which holds a graph with as many edges as can be read.
const MAX_BYTES: u64 = 8 << 30;

/// A JSON file with the fields `format` and `version`. It is read only once, since it may be a pipe.
pub struct StoredFile<'a> {
    source: &'a Source,
    bytes: Vec<u8>,
    label: Option<StoredLabel>,
}

#[derive(Deserialize)]
struct StoredLabel {
    format: String,
    version: u64,
}

impl<'a> StoredFile<'a> {
    /// Reads all of `source`.
    pub fn read(source: &'a Source) -> Result<Self, InputError> {
        let mut bytes = Vec::new();
        source
            .open()?
            .take(MAX_BYTES + 1)
            .read_to_end(&mut bytes)
            .map_err(|it| source.error(it))?;
        if bytes.len() as u64 > MAX_BYTES {
            return Err(source.error(format!("the file is larger than {} GB", MAX_BYTES >> 30)));
        }
        bytes.truncate(bytes.trim_ascii_end().len());
        match serde_json::from_slice(&bytes) {
            Err(error) if error.is_eof() => {
                Err(located(source, error, "the file is empty or truncated"))
            }
            label => Ok(Self { source, label: label.ok(), bytes }),
        }
    }

    /// Whether its `format` field says this.
    pub fn has_format(&self, format: &str) -> bool {
        self.label.as_ref().is_some_and(|label| label.format == format)
    }

    /// Where it was read from.
    pub fn source(&self) -> &'a Source {
        self.source
    }

    /// Its content, if it has this `format` in at most this `version`. `what` tells the user what was expected.
    pub fn parse<Stored: DeserializeOwned>(
        self,
        format: &str,
        version: u64,
        what: &str,
    ) -> Result<Stored, InputError> {
        match self.label.as_ref().filter(|label| label.format == format) {
            None => Err(self.source.error(format!("this is not {what}"))),
            Some(label) if !(1..=version).contains(&label.version) => Err(self.source.error(format!(
                "this is version {} of the format, and this trichrome reads up to version {version}",
                label.version
            ))),
            Some(_) => serde_json::from_slice(&self.bytes).map_err(|error| located(self.source, error, "the file is damaged")),
        }
    }
}

fn located(source: &Source, error: serde_json::Error, cause: &str) -> InputError {
    InputError::new(&source.name(), Some(error.line().max(1) as u64), format!("{cause}: {error}"))
}
