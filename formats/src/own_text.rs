//! Cuts the text of one problem out of its file, for printing it as it was written.

use crate::bytes::Transcript;
use crate::error::InputError;
use crate::fields::is_title;
use crate::format::Format;
use crate::problem::Problem;

/// Whether a problem in this `format` of a collection is one line, whatever follows.
pub(crate) fn is_one_line(format: Format) -> bool {
    format == Format::Lines || format.is_nauty()
}

/// The text of `problem`, which ends with a line end. `next_line` is where the next problem starts, if
/// that is known. A lone problem has its whole file.
pub(crate) fn take(
    transcript: &mut Transcript,
    problem: &Problem,
    next_line: Option<u64>,
) -> Result<Vec<u8>, InputError> {
    let format = problem.reading().expect("it was read from a file").format;
    let is_part = problem.one_of_many || is_one_line(format);
    if is_part {
        transcript.lines_before(problem.line);
    }
    let end = if is_one_line(format) { Some(problem.line + 1) } else { next_line };
    let mut lines = transcript.lines_before(end.unwrap_or(u64::MAX));
    // The title of the next grid is no part of this one.
    let is_title = |line: &mut Vec<u8>| line.starts_with(b"#") || is_title(line);
    while is_part && lines.len() > 1 && lines.pop_if(is_title).is_some() {}
    let mut text = lines.concat();
    let is_whole = match format {
        _ if !is_part => true,
        Format::Xml => false,
        Format::Json | Format::Trichrome => {
            serde_json::from_slice::<serde_json::Value>(&text).is_ok()
        }
        _ => end != Some(problem.line) && !text.is_empty(),
    };
    if !is_whole {
        return Err(
            problem.error("it cannot be selected, since its lines are no file by themselves")
        );
    } else if format != Format::ColBinary && !text.ends_with(b"\n") && !text.ends_with(b"\r") {
        text.push(b'\n');
    }
    Ok(text)
}
