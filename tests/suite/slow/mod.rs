//! Tests that need the public data or outside programs. `cargo test -- --ignored` runs them.

mod binary_graphs;
#[cfg(target_os = "linux")]
mod browser;
mod certificates;
mod chromatic;
mod derived;
mod dimacs;
mod exact_cover;
mod graph_files;
mod graphviz;
mod optimizers;
mod outside_proofs;
mod outside_solvers;
mod python_writers;
mod qqwing;
#[cfg(target_os = "linux")]
mod slurm;
mod sudoku_files;
mod sudoku_sets;
mod variants;
