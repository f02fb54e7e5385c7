//! The log of `-v`, on standard error.

use std::time::Instant;

use log::{LevelFilter, Log, Metadata, Record};

use super::exit::print_message;

struct Logger {
    start: Instant,
}

/// Switches the log on: with one `-v` what is tried and why, and with two each time slice too.
pub(super) fn enable(verbosity: u8) {
    if verbosity > 0
        && log::set_logger(Box::leak(Box::new(Logger { start: Instant::now() }))).is_ok()
    {
        log::set_max_level(if verbosity == 1 { LevelFilter::Info } else { LevelFilter::Debug });
    }
}

impl Log for Logger {
    /// The solvers that are built in keep logs of their own, which are left out.
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.target().starts_with(env!("CARGO_CRATE_NAME"))
    }

    fn log(&self, record: &Record<'_>) {
        if self.enabled(record.metadata()) {
            print_message(&format!("{:8.3} s", self.start.elapsed().as_secs_f64()), record.args());
        }
    }

    fn flush(&self) {}
}
