//! The load and the length of each class, held against the limits as vertices come and go.

use trichrome_model::{ClassLimits, Color, Instance, Vertex};

pub(super) struct ClassLoads<'a> {
    limits: &'a ClassLimits,
    loads: Vec<u64>,
    /// In an equitable coloring, a class has `length` vertices or one more.
    length: usize,
    /// How many more classes may have that one more. It is negative at a dead end.
    longer_left: isize,
}

impl<'a> ClassLoads<'a> {
    /// All classes are empty at first. There is nothing to hold without limits.
    pub(super) fn of(instance: &'a Instance) -> Option<Self> {
        let (limits, color_count) = (instance.limits()?, instance.color_count().max(1));
        let count = instance.graph().vertex_count();
        let (length, longer) = if limits.is_equitable() {
            (count / color_count, count % color_count)
        } else {
            (count, 0)
        };
        Some(Self { limits, loads: vec![0; color_count], length, longer_left: longer as isize })
    }

    /// Whether the classes have room for each of so many vertices, and for all together.
    pub(super) fn has_room(&self, vertex_count: usize) -> bool {
        let capacity = self.limits.capacity().unwrap_or(u64::MAX);
        (0..vertex_count).all(|index| self.limits.size(Vertex::new(index)) <= capacity)
            && self.limits.total_size(vertex_count)
                <= capacity.saturating_mul(self.loads.len() as u64)
    }

    /// Adds `vertex` to a class, which comes to have this `length`. Says whether the limits still hold.
    pub(super) fn add(&mut self, vertex: Vertex, color: Color, length: u32) -> bool {
        self.loads[color.index()] += self.limits.size(vertex);
        self.longer_left -= isize::from(length as usize == self.length + 1);
        self.limits.capacity().is_none_or(|capacity| self.loads[color.index()] <= capacity)
            && length as usize <= self.length + 1
            && self.longer_left >= 0
    }

    /// Undoes [`ClassLoads::add`].
    pub(super) fn remove(&mut self, vertex: Vertex, color: Color, length: u32) {
        self.loads[color.index()] -= self.limits.size(vertex);
        self.longer_left += isize::from(length as usize == self.length + 1);
    }
}
