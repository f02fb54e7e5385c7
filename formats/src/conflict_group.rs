//! A group of vertices in which every pair conflicts, such as the exams of one student.

use trichrome_model::Vertex;

#[derive(Debug)]
pub(crate) struct ConflictGroup {
    /// The line where it starts.
    pub(crate) line: u64,
    /// Whose it is, if it has a name.
    pub(crate) owner: Option<String>,
    pub(crate) members: Vec<Vertex>,
}
