//! Reads the regions of a jigsaw from a file of their own.

use super::draft::ParseError;
use super::finder::find;
use super::options::Regions;
use crate::bytes::Source;
use crate::error::InputError;
use crate::options::ReadOptions;

impl Regions {
    /// The number of its rows.
    #[doc(hidden)]
    pub fn side(&self) -> usize {
        self.0.len().isqrt()
    }

    /// Reads the one grid of `source`.
    pub fn read(source: &Source) -> Result<Self, InputError> {
        let located =
            |error: ParseError| InputError::new(&source.name(), Some(error.line), error.cause);
        let mut findings = find(source.open()?, &ReadOptions::default())?;
        let first = findings
            .next()
            .ok_or_else(|| source.error("it holds no grid of regions"))?
            .map_err(located)?;
        match findings.next().transpose().map_err(located)? {
            Some(second) => Err(located(ParseError::new(
                second.line,
                "a second grid, where one of regions is expected",
            ))),
            None => Ok(Self(first.cells)),
        }
    }
}
