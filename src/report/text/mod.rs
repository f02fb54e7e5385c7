//! The parts of reports for people: phrases, grids, tables and steps.

mod escape;
pub(super) mod explanation;
mod grid;
mod phrases;
mod rules;
pub(super) mod runs;
pub(super) mod solution;
mod steps;
mod table;

pub(crate) use escape::{escape, escape_records};
pub(crate) use phrases::options_as_flags;
pub(super) use phrases::{
    contents, counted, description, has_rules, meaning_words, obstacle_line, obstacle_lines,
    obstacle_remarks, reading_line, row_label, unknown_remark, verdict,
};
pub(super) use rules::{rule_line, rule_words};
pub(super) use steps::{step_kind, step_line};
pub(super) use table::write_table;
