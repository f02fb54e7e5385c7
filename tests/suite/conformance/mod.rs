//! Holds the backends to the oracle.

mod backends;
mod certificates;
mod chromatic;
mod constraints;
mod counting;
mod custom;
mod explain;
mod explain_rules;
mod many;
pub mod oracle;
mod reductions;
mod variants;
