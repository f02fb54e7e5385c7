//! Limits on color classes: a capacity, and equal numbers of vertices.
//!
//! They hold for every color alike. So colors stay interchangeable, though each limit is one linear
//! constraint for each color.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::constraint::Constraint;
use crate::error::{MAX_TOTAL_SIZE, ModelError};
use crate::index::{Color, Vertex};

/// Limits that every color class must keep, for [`Instance::with_limits`](crate::Instance::with_limits).
// Its fields are part of the stored formats. Add fields with a default; change none.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[must_use]
pub struct ClassLimits {
    capacity: Option<u64>,
    sizes: Option<Vec<u64>>,
    equitable: bool,
}

impl ClassLimits {
    /// No limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// The sizes in a class add up to at most `capacity`.
    pub fn with_capacity(self, capacity: u64) -> Self {
        Self { capacity: Some(capacity), ..self }
    }

    /// Sets the size of each vertex, in order. Without this, every size is 1.
    pub fn with_sizes(self, sizes: impl IntoIterator<Item = u64>) -> Self {
        Self { sizes: Some(sizes.into_iter().collect()), ..self }
    }

    /// The numbers of vertices in all k classes differ by at most one.
    pub fn equitable(self) -> Self {
        Self { equitable: true, ..self }
    }

    /// The most that the sizes in a class may add up to.
    pub fn capacity(&self) -> Option<u64> {
        self.capacity
    }

    /// What `vertex` takes of the capacity.
    #[inline]
    pub fn size(&self, vertex: Vertex) -> u64 {
        self.sizes.as_ref().map_or(1, |sizes| sizes[vertex.index()])
    }

    /// Whether the classes must have equal numbers of vertices, to within one.
    pub fn is_equitable(&self) -> bool {
        self.equitable
    }
}

#[doc(hidden)]
#[allow(missing_docs)]
impl ClassLimits {
    pub fn is_empty(&self) -> bool {
        self.capacity.is_none() && !self.equitable
    }

    /// The sizes, unless all are 1 by default.
    pub fn sizes(&self) -> Option<&[u64]> {
        self.sizes.as_deref()
    }

    /// The same with only those of the two limits that are to be kept.
    pub fn with_only(&self, keeps_capacity: bool, keeps_equitable: bool) -> Self {
        let kept = if keeps_capacity { self.clone() } else { Self::new() };
        Self { equitable: self.equitable && keeps_equitable, ..kept }
    }

    pub fn total_size(&self, vertex_count: usize) -> u64 {
        self.sizes().map_or(vertex_count as u64, |sizes| sizes.iter().sum())
    }

    /// How many vertices each of `color_count` classes may have.
    pub fn class_lengths(&self, vertex_count: usize, color_count: usize) -> RangeInclusive<usize> {
        match self.equitable && color_count > 0 {
            true => vertex_count / color_count..=vertex_count.div_ceil(color_count),
            false => 0..=vertex_count,
        }
    }

    pub(crate) fn check(&self, vertex_count: usize) -> Result<(), ModelError> {
        let Some(sizes) = self.sizes() else { return Ok(()) };
        if sizes.len() != vertex_count {
            Err(ModelError::WrongSizeCount { found: sizes.len(), vertex_count })
        } else if sizes.iter().map(|&size| u128::from(size)).sum::<u128>() > MAX_TOTAL_SIZE.into() {
            Err(ModelError::SizesTooLarge)
        } else {
            Ok(())
        }
    }

    /// The same limits as linear constraints. Certificates depend on their order, so it must never change.
    pub(crate) fn constraints(&self, vertex_count: usize, color_count: usize) -> Vec<Constraint> {
        let sum = |color, weight: &dyn Fn(Vertex) -> u64, range| {
            let terms = (0..vertex_count).map(Vertex::new).map(|it| (it, color, weight(it) as i64));
            Constraint::linear(terms, range).expect("the sizes were checked")
        };
        let (colors, mut all) = ((0..color_count).map(Color::new), Vec::new());
        if let Some(most) = self.capacity.map(|capacity| capacity.min(MAX_TOTAL_SIZE) as i64) {
            all.extend(colors.clone().map(|color| sum(color, &|it| self.size(it), 0..=most)));
        }
        if self.equitable {
            let (least, most) = self.class_lengths(vertex_count, color_count).into_inner();
            all.extend(colors.map(|color| sum(color, &|_| 1, least as i64..=most as i64)));
        }
        all
    }
}
