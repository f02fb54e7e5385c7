//! The three kinds of constraint, on vertices, colors and states that count from 0.

use std::collections::{HashMap, HashSet};

use pyo3::prelude::*;
use trichrome::{Color, Vertex};

use crate::errors::bad_input;

#[pyclass(frozen, module = "trichrome._native")]
pub(crate) struct Constraint(pub(crate) trichrome::Constraint);

#[pymethods]
impl Constraint {
    #[staticmethod]
    fn relation(first: usize, second: usize, pairs: Vec<(usize, usize)>) -> Self {
        let pairs = pairs.into_iter().map(|(a, b)| (Color::new(a), Color::new(b)));
        Self(trichrome::Constraint::relation(Vertex::new(first), Vertex::new(second), pairs))
    }

    /// A term is a vertex, a color and a weight.
    #[staticmethod]
    fn linear(terms: Vec<(usize, usize, i64)>, least: i64, most: i64) -> PyResult<Self> {
        let terms = terms.into_iter().map(|it| (Vertex::new(it.0), Color::new(it.1), it.2));
        trichrome::Constraint::linear(terms, least..=most).map(Self).map_err(bad_input)
    }

    /// It starts in state 0. The `transitions` lead from a state and a color to a state.
    #[staticmethod]
    fn automaton(
        py: Python<'_>,
        vertices: Vec<usize>,
        transitions: HashMap<(usize, usize), usize>,
        accepting: HashSet<usize>,
    ) -> PyResult<Self> {
        let vertices = vertices.into_iter().map(Vertex::new);
        let color_count = transitions.keys().map(|&(_, color)| color + 1).max().unwrap_or(0);
        let step =
            |_, &state: &usize, color: Color| transitions.get(&(state, color.index())).copied();
        let accepts = |state: &usize| accepting.contains(state);
        py.detach(|| trichrome::Constraint::automaton(vertices, color_count, 0, step, accepts))
            .map(Self)
            .map_err(bad_input)
    }
}
