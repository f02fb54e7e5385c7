//! DSATUR (Brélaz, 1979): greedy coloring that next takes the vertex whose neighbors have the most
//! colors. It costs several times as much as first fit, and usually saves a few colors.

use std::ops::ControlFlow;

use trichrome_encodings::Preserves;
use trichrome_model::{Color, Instance};

use crate::backend::{Greedy, Query, Search};
use crate::budget::Budget;

/// Colors for all vertices, unless those of `instance` do not suffice for it or the budget is spent.
pub(in crate::chromatic) fn colors(instance: &Instance, budget: &Budget) -> Option<Vec<Color>> {
    let (query, mut found) = (Query::new(instance, Preserves::Existence, budget), None);
    let outcome = Greedy::ByDegree.search(&query, &mut |colors, _| {
        found = Some(colors.to_vec());
        ControlFlow::Break(())
    });
    outcome.ok().and(found)
}
