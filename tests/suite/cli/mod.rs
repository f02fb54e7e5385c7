//! The program as its users meet it.

mod bound_certificates;
mod bulk;
mod cases;
pub mod certificates;
mod chromatic;
#[cfg(target_os = "linux")]
pub mod compare;
mod decode;
mod derived;
pub mod dimacs;
pub mod draw;
#[cfg(target_os = "linux")]
mod exec;
mod explain;
mod export;
mod generate;
mod givens;
mod graphs;
pub mod inspect;
mod large_graphs;
mod output;
mod puzzles;
mod same_as_library;
mod select;
#[cfg(target_os = "linux")]
mod slurm;
mod steps;
#[cfg(target_os = "linux")]
pub mod stopping;
mod timetables;
mod variant_reports;
