//! Escapes terminal control characters in output whose names were not escaped one by one: CSV and
//! clap's messages.

use std::io::{self, IsTerminal, Write};

use itertools::Itertools;

use crate::report::{OutputFormat, escape, escape_records};

/// Writes whole reports to standard output. CSV has no escapes, so only a terminal gets any in it.
pub(super) fn print(reports: &[u8], format: OutputFormat) -> io::Result<()> {
    let mut out = io::stdout();
    if format == OutputFormat::Csv && out.is_terminal() {
        out.write_all(escape_records(&String::from_utf8_lossy(reports)).as_bytes())
    } else {
        out.write_all(reports)
    }
}

/// Ends the program with clap's help or with its `error`, which may repeat an argument.
pub(super) fn exit_with(error: &clap::Error) -> ! {
    let message = error.render().to_string();
    let escaped = message.split('\n').map(escape).join("\n");
    if escaped == message {
        error.exit()
    }
    let _ = io::stderr().write_all(escaped.as_bytes());
    std::process::exit(error.exit_code())
}
