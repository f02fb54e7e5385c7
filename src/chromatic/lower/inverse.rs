//! The inverse of a basis: a dense matrix that copies share, less some updates of rank one.
//!
//! A trial of a few pivots only adds updates, so it neither copies the matrix nor passes over it.

use std::sync::Arc;

#[derive(Clone)]
pub(super) struct BasisInverse {
    size: usize,
    /// Row by row.
    matrix: Arc<Vec<f64>>,
    /// Columns and rows, whose products are still to be subtracted.
    updates: Vec<(Vec<f64>, Vec<f64>)>,
}

impl BasisInverse {
    pub(super) fn identity(size: usize) -> Self {
        let mut matrix = vec![0.0; size * size];
        matrix.iter_mut().step_by(size + 1).for_each(|entry| *entry = 1.0);
        Self { size, matrix: Arc::new(matrix), updates: Vec::new() }
    }

    pub(super) fn row(&self, at: usize) -> Vec<f64> {
        let mut own = self.matrix[at * self.size..][..self.size].to_vec();
        self.updates.iter().for_each(|(column, row)| subtract(&mut own, column[at], row));
        own
    }

    /// The sum of the columns of these vertices.
    pub(super) fn image(&self, set: &[u16]) -> Vec<f64> {
        let rows = self.matrix.chunks_exact(self.size);
        let mut own: Vec<_> = rows.map(|row| weigh(set, row)).collect();
        self.updates.iter().for_each(|(column, row)| subtract(&mut own, weigh(set, row), column));
        own
    }

    pub(super) fn subtract_product(&mut self, column: Vec<f64>, row: Vec<f64>) {
        self.updates.push((column, row));
    }

    /// Works the updates into the matrix, and tells the squared length of each row that changed.
    pub(super) fn apply_updates(&mut self, mut tell: impl FnMut(usize, f64)) {
        let matrix = Arc::make_mut(&mut self.matrix);
        for (column, row) in self.updates.drain(..) {
            for (at, own) in matrix.chunks_exact_mut(self.size).enumerate() {
                if column[at].abs() > 1e-11 {
                    subtract(own, column[at], &row);
                    tell(at, squared_length(own));
                }
            }
        }
    }
}

#[inline]
pub(super) fn weigh(set: &[u16], weights: &[f64]) -> f64 {
    set.iter().map(|&vertex| weights[usize::from(vertex)]).sum()
}

pub(super) fn subtract(own: &mut [f64], factor: f64, other: &[f64]) {
    own.iter_mut().zip(other).for_each(|(own, other)| *own -= factor * other);
}

/// Summed in lanes, since the compiler may not reorder the additions.
pub(super) fn squared_length(entries: &[f64]) -> f64 {
    let (chunks, rest) = entries.as_chunks::<8>();
    let mut lanes = [0.0; 8];
    for chunk in chunks {
        lanes.iter_mut().zip(chunk).for_each(|(lane, entry)| *lane += entry * entry);
    }
    lanes.iter().sum::<f64>() + rest.iter().map(|entry| entry * entry).sum::<f64>()
}
