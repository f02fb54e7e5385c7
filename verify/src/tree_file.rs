//! The file that holds the tree of a search. Its vertices count from 1 within the subgraph of the bound.

use itertools::Itertools;
use trichrome_model::{Clique, Graph, Vertex};

use crate::numbers::{NumberReader, Word};

pub(crate) struct TreeReader<'a>(pub(crate) NumberReader<'a>);

const BRANCH_MISSING: &str = "the tree ends here, but a branch is still open";

impl TreeReader<'_> {
    /// Reads a number of a branch that is open.
    #[inline]
    pub(crate) fn number(&mut self) -> Result<i64, String> {
        self.0.number()?.ok_or_else(|| self.0.error(BRANCH_MISSING))
    }

    /// Reads the letter with which a step starts.
    pub(crate) fn keyword(&mut self) -> Result<u8, String> {
        match self.0.word()? {
            Word::Keyword(letter) => Ok(letter),
            Word::Number(0) | Word::End => Err(self.0.error(BRANCH_MISSING)),
            Word::Number(_) => Err(self.0.error("no step starts here")),
        }
    }

    #[inline]
    pub(crate) fn vertex(&mut self, graph: &Graph) -> Result<Vertex, String> {
        match self.number()? {
            0 => Err(self.0.error(BRANCH_MISSING)),
            number if (1..=graph.vertex_count() as i64).contains(&number) => {
                Ok(Vertex::new(number as usize - 1))
            }
            number => Err(self.0.error(format!("there is no vertex {number}"))),
        }
    }

    /// Reads the number of some cliques, and then each as its size and its vertices.
    pub(crate) fn cliques(&mut self, graph: &Graph) -> Result<Vec<Vec<Vertex>>, String> {
        let count = self.number()?;
        let clique = |_| {
            let vertices: Vec<_> = (0..self.number()?).map(|_| self.vertex(graph)).try_collect()?;
            match Clique::check(graph, &vertices) {
                Ok(_) => Ok(vertices),
                Err(_) => Err(self.0.error("these vertices are no clique")),
            }
        };
        (0..count).map(clique).collect()
    }

    /// Reads the 0 that closes a tree.
    pub(crate) fn close(&mut self) -> Result<(), String> {
        match self.0.word()? {
            Word::Number(0) => Ok(()),
            _ => Err(self.0.error("every branch is closed here, but the tree does not end")),
        }
    }
}
