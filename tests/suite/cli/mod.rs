//! The program as its users meet it.

mod bound_certificates;
mod bulk;
mod cases;
pub mod certificates;
mod chromatic;
#[cfg(target_os = "linux")]
pub mod compare;
#[cfg(target_os = "linux")]
pub mod cubes;
mod decode;
mod derived;
pub mod dimacs;
pub mod draw;
mod exact_cover;
#[cfg(target_os = "linux")]
mod exec;
mod explain;
mod export;
mod generate;
mod givens;
mod graphs;
pub mod inspect;
mod large_graphs;
mod objectives;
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
mod trees_and_cubes;
mod variant_reports;
