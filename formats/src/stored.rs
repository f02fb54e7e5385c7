//! Reads the versioned JSON files that trichrome itself writes: maps and certificates.

use std::io::Read;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::bytes::Source;
use crate::error::InputError;

/// The size of the largest file, which holds a graph with as many edges as can be read.
const MAX_BYTES: u64 = 8 << 30;

/// Reads a JSON file whose `format` field is `format`, and whose `version` is at most `version`.
/// `what` tells the user what was expected.
pub fn read_stored<Stored: DeserializeOwned>(
    source: &Source,
    format: &str,
    version: u64,
    what: &str,
) -> Result<Stored, InputError> {
    #[derive(Deserialize)]
    struct Label {
        format: String,
        version: u64,
    }

    let mut bytes = Vec::new();
    source.open()?.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(|it| source.error(it))?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(source.error(format!("the file is larger than {} GB", MAX_BYTES >> 30)));
    }
    let text = bytes.trim_ascii_end();
    let located = |error: serde_json::Error, cause: &str| {
        InputError::new(
            &source.name(),
            Some(error.line().max(1) as u64),
            format!("{cause}: {error}"),
        )
    };
    match serde_json::from_slice::<Label>(text) {
        Err(error) if error.is_eof() => Err(located(error, "the file is empty or truncated")),
        Ok(label) if label.format == format && (1..=version).contains(&label.version) => {
            serde_json::from_slice(text).map_err(|error| located(error, "the file is damaged"))
        }
        Ok(label) if label.format == format => Err(source.error(format!(
            "this is version {} of the format, and this trichrome reads up to version {version}",
            label.version
        ))),
        _ => Err(source.error(format!("this is not {what}"))),
    }
}
