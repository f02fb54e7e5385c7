//! The chromatic polynomial: by tables, or else by listing the partitions into independent sets.

use std::ops::ControlFlow;

use trichrome_model::{Coloring, Instance};

use super::runner::{Observer, Runner};
use crate::counting::polynomial::{Polynomial, Substitution};
use crate::question::{Error, Meaning, Options, Question, Task};

/// How many colorings are there, for every number of colors? The number that `instance` has is
/// ignored. One with givens, lists, constraints or limits is refused as [`Error::Unsuitable`].
///
/// ```
/// use trichrome::{Graph, Instance, Options};
///
/// let triangle = Instance::new(Graph::new(3, [(0, 1), (1, 2), (0, 2)])?, 3)?;
/// let found = trichrome::polynomial(&triangle, &Options::new())?;
/// assert_eq!(found.to_string(), "k^3 - 3k^2 + 2k");
/// assert_eq!(found.at(4).unwrap(), 24);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn polynomial(instance: &Instance, options: &Options) -> Result<Polynomial, Error> {
    if !instance.is_plain() {
        let cause =
            "the polynomial is of a graph alone, with no givens, lists, constraints or limits";
        return Err(Error::Unsuitable(cause.into()));
    }
    let (graph, budget) = (instance.graph(), &options.budget());
    let (substitution, count) = (Substitution::for_graph(graph)?, graph.vertex_count());
    let with_colors = |count| Instance::new(graph.clone(), count).map_err(Error::unsuitable);
    if options.is_free_to_choose(options.chosen_backend())
        && graph.loops().is_empty()
        && let Some(found) = substitution.by_tables(&with_colors(count + 2)?, budget)
    {
        return Ok(Polynomial { coefficients: Ok(found), backend: crate::counting::NAME.into() });
    }
    let mut partitions = vec![0; count + 1];
    let list = Observer::Solutions(&mut |coloring: &Coloring| {
        partitions[coloring.classes().len()] += 1;
        ControlFlow::Continue(())
    });
    let question = Question { task: Task::Count, meaning: Meaning::UpToRenaming };
    let listed = Runner::new(options).search_in_stages(
        question,
        &with_colors(count)?,
        None,
        budget,
        list,
    )?;
    let coefficients =
        listed.unknown_reason().map_or_else(|| Ok(substitution.by_partitions(&partitions)), Err);
    Ok(Polynomial { coefficients, backend: listed.backend })
}
