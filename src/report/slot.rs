//! A color class as a slot of a timetable.

use trichrome_model::{Color, Coloring, Vertex};

use super::subject::Subject;

pub(super) struct TimetableSlot {
    pub(super) color: Color,
    /// The sum of the sizes.
    pub(super) load: u64,
    /// Each with its size.
    pub(super) members: Vec<(Vertex, u64)>,
}

impl TimetableSlot {
    /// The slots that are in use. Where no capacity says what a size is, it is the students of an exam.
    pub(super) fn all(subject: Subject<'_>, coloring: &Coloring) -> Vec<Self> {
        let limits = subject.problem.limits();
        let students = subject.problem.students().filter(|_| limits.is_empty());
        let size = |vertex: Vertex| {
            students.as_ref().map_or(limits.size(vertex), |all| all[vertex.index()])
        };
        let slot = |(color, vertices): (_, Vec<_>)| {
            let members: Vec<_> =
                vertices.into_iter().map(|vertex| (vertex, size(vertex))).collect();
            Self { color, load: members.iter().map(|(_, size)| size).sum(), members }
        };
        coloring.classes().into_iter().map(slot).collect()
    }
}
