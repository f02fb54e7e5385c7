//! The extension module `trichrome._native`: the library's public functions, on vertices and colors
//! that count from 0. Each call blocks, and releases the GIL while it works. Nodes, results and
//! Ctrl-C are left to the package around it, and `_native.pyi` declares the types.

mod campaign;
mod constraints;
mod cover;
mod errors;
mod exports;
mod generate;
mod graphs;
mod options;
mod pictures;
mod problem;
mod questions;
mod reading;
mod reviews;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        campaign::compare,
        constraints::Constraint,
        cover::{CoverIterator, CoverProblem},
        errors::BackendError,
        exports::{Export, decode},
        generate::{generate_graph, generate_sudoku},
        graphs::{of_compressed_rows, of_entries, of_neighbors, of_pairs, of_pattern},
        options::Options,
        pictures::draw,
        problem::{Problem, restore},
        questions::{
            answer, answer_all, answer_grids, chromatic, clashes, color, crosscheck, polynomial,
        },
        reading::read,
        reviews::{check, check_key, explain, verify},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const MAX_COLORS: usize = trichrome::MAX_COLORS;

    /// Runs the `trichrome` command, which `own_command` starts again, and returns its exit code.
    #[pyfunction]
    fn command_line(
        py: Python<'_>,
        own_command: (OsString, Vec<OsString>),
        arguments: Vec<OsString>,
    ) -> u8 {
        let host = trichrome::WorkerProgram::new(own_command.0, own_command.1);
        py.detach(|| trichrome::hosted_command_line(host, &arguments))
    }
}
