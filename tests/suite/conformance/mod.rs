//! Holds the backends to the oracle.

mod backends;
mod certificates;
mod chromatic;
mod clashes;
mod constraints;
mod counting;
mod cubes;
mod custom;
mod derived;
mod exact_cover;
mod explain;
mod explain_rules;
mod limits;
mod many;
pub mod oracle;
mod polynomial;
mod reductions;
mod variants;
