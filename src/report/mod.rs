//! Findings as text and pictures for people, and as JSON and CSV for programs. Each kind of finding
//! has a file, in which it implements [`record::Reportable`].

mod answer;
mod check;
mod chromatic;
mod clashes;
mod comparison;
mod cover;
mod csv;
mod explanation;
mod export;
mod inspection;
mod layout;
mod markup;
mod minimum;
pub(crate) mod picture;
mod polynomial;
mod record;
mod reproducer;
mod slot;
mod subject;
mod text;
mod totals;
mod verification;

pub(crate) use answer::Finding;
pub(crate) use check::{CHECK_FIELDS, conflict_line};
pub(crate) use chromatic::ChromaticFinding;
pub use comparison::write_reports;
pub(crate) use comparison::{faults, write_comparison};
pub(crate) use cover::{CoverFinding, CoverReport};
pub(crate) use csv::write_timetable;
pub(crate) use export::ExportFinding;
pub(crate) use layout::{Report, ReportLayout};
pub(crate) use minimum::MinimumFinding;
pub(crate) use record::Columns;
pub(crate) use reproducer::save_reproducer;
pub(crate) use subject::{OutputFormat, Subject};
pub(crate) use text::{escape, escape_records, options_as_flags};
pub(crate) use totals::Totals;
pub(crate) use verification::{VERIFY_FIELDS, Verification};
