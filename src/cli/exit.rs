//! Exit codes, and messages on standard error.

use std::fmt::Display;
use std::io::{self, Write};

use crate::budget::Cancel;
use crate::report::{escape, options_as_flags};

/// Why a verb could not go on. It ends the program with exit code 2.
pub(super) type Fatal = Box<dyn std::error::Error>;

pub(super) const HELP: &str = "\
Exit codes:
  0    a definite answer for every instance, \"no\" included
  1    --expect was not met, or a solution, a model or a certificate is invalid
  2    a usage, input or I/O error
  3    some answer is not definite, or a check did not finish
  4    backends disagree, or one crashed or gave an invalid coloring
  130  interrupted";

/// How a run ends. Where several apply, the greatest wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Exit {
    #[default]
    Definite,
    Indefinite,
    Unexpected,
    BadInput,
    Fault,
    Interrupted,
}

impl Exit {
    pub(super) fn of_answer(is_definite: bool) -> Self {
        if is_definite { Self::Definite } else { Self::Indefinite }
    }

    pub(super) fn code(self) -> u8 {
        match self {
            Self::Definite => 0,
            Self::Unexpected => 1,
            Self::BadInput => 2,
            Self::Indefinite => 3,
            Self::Fault => 4,
            Self::Interrupted => 130,
        }
    }
}

/// Flushes the output and returns the verb's exit code. A closed pipe is not an error.
pub(super) fn finish_output(
    written: io::Result<()>,
    exit: Exit,
    cancel: &Cancel,
) -> Result<Exit, Fatal> {
    match written.and_then(|()| io::stdout().flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write the output: {error}").into())
        }
        _ if cancel.is_canceled() => Ok(Exit::Interrupted),
        _ => Ok(exit),
    }
}

pub(super) fn print_error(message: impl Display) {
    print_message("error", &message);
}

pub(super) fn print_warning(message: impl Display) {
    print_message("warning", &message);
}

pub(super) fn print_note(message: impl Display) {
    print_message("note", &message);
}

/// Writes `message` to standard error after its `kind`, such as `error`. A failed write is ignored.
pub(super) fn print_message(kind: &str, message: &dyn Display) {
    let line = format!("{kind}: {}\n", escape(&options_as_flags(&message.to_string())));
    let _ = io::stderr().write_all(line.as_bytes());
}
