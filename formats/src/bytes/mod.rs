//! From a file or a pipe to numbered lines of text.

mod archive;
mod compression;
mod container;
mod lines;
mod monitor;
mod refusal;
mod sample;
mod source;
mod stream;
mod text;
mod transcript;
mod workbook;

pub use lines::Lines;
pub use monitor::ReadMonitor;
pub use source::Source;

pub(crate) use lines::MAX_LINE;
pub(crate) use sample::Sample;
pub(crate) use stream::CHUNK;
pub(crate) use transcript::Transcript;
