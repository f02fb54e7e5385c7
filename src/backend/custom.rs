//! A backend that the library's caller supplies.

use std::error::Error;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::ControlFlow;
use std::sync::Arc;

use trichrome_encodings::{Pins, Preserves};
use trichrome_model::{Color, Instance};

use super::orbits::OrbitFilter;
use super::search::{End, Failure, OnSolution, Outcome, Query, Search, SearchResult};
use crate::budget::Budget;

/// A search of your own. [`Backend::custom`](crate::Backend::custom) makes it a backend for every
/// question, [`crosscheck`](crate::crosscheck) included.
///
/// Each coloring that it shows goes through the checker, and an error or a panic becomes
/// [`Error::Crashed`](crate::Error::Crashed). That it misses and repeats none is not checked, except by
/// a crosscheck with another backend.
///
/// It must keep each vertex to [`Instance::colors_of`], which has the givens and lists. A graph with
/// [`loops`](crate::Graph::loops) has no coloring, and `neighbors` leaves them out. The instance need
/// not be the caller's: [`chromatic`](crate::chromatic) asks with fewer and fewer colors, or not at all
/// where its first bounds meet.
///
/// ```
/// use std::error::Error;
/// use trichrome::prelude::*;
/// use trichrome::{Ending, Solver, Visitor};
///
/// /// Tries a color of its own for each vertex, and proves nothing if that fails.
/// struct Rainbow;
///
/// impl Solver for Rainbow {
///     fn name(&self) -> &str {
///         "rainbow"
///     }
///
///     fn search(&self, instance: &Instance, visitor: &mut Visitor<'_>) -> Result<Ending, Box<dyn Error>> {
///         let colors = instance.colors().take(instance.graph().vertex_count()).collect();
///         if let Ok(coloring) = Coloring::check(instance, colors) {
///             let _ = visitor.visit(coloring.colors());
///         }
///         Ok(Ending::Stopped)
///     }
/// }
///
/// let options = Options::new().backend(Backend::custom(Rainbow));
/// let path = |k| Instance::new(Graph::new(3, [(0, 1), (1, 2)])?, k);
/// assert_eq!(trichrome::solve(&path(3)?, &options)?.status(), Status::Colorable);
/// assert_eq!(trichrome::solve(&path(2)?, &options)?.status(), Status::Unknown);
/// # Ok::<(), Box<dyn Error>>(())
/// ```
pub trait Solver: Send + Sync + 'static {
    /// What answers and errors call it.
    fn name(&self) -> &str;

    /// Whether it obeys [`Instance::constraints`]. If not, it is never given an instance that has
    /// any, and the question ends in [`Error::Declined`](crate::Error::Declined). Limits on classes
    /// reach it as linear constraints.
    fn supports_constraints(&self) -> bool {
        false
    }

    /// Shows `visitor` each coloring of `instance` once, renamings included, until told to stop.
    fn search(
        &self,
        instance: &Instance,
        visitor: &mut Visitor<'_>,
    ) -> Result<Ending, Box<dyn Error>>;
}

/// How a [`Solver`] ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// It has shown every coloring. Only this supports "none", "unique" or "exact".
    Exhausted,
    /// It was told to stop, or it gave up.
    Stopped,
    /// The instance is beyond its limits, for this reason. That is no fault, and becomes
    /// [`Error::Declined`](crate::Error::Declined).
    Declined(String),
}

/// Takes the colorings that a [`Solver`] finds, and tells it when to stop.
pub struct Visitor<'a> {
    pass: &'a mut dyn FnMut(&[Color]) -> ControlFlow<()>,
    budget: &'a Budget,
    /// Why the solver was told to stop.
    stop: Option<End>,
}

impl Visitor<'_> {
    /// Takes a color for each vertex, in order. On `Break`, the search should return.
    pub fn visit(&mut self, colors: &[Color]) -> ControlFlow<()> {
        if self.stop.is_none() && (self.pass)(colors).is_break() {
            self.stop = Some(End::StoppedByCaller);
        }
        self.proceed()
    }

    /// `Break` once time is up or the search is canceled. A timeout holds only if this is called
    /// now and then.
    pub fn proceed(&mut self) -> ControlFlow<()> {
        self.stop = self.stop.or_else(|| self.budget.is_spent().then_some(End::OutOfBudget));
        if self.stop.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

impl fmt::Debug for Visitor<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Visitor").finish_non_exhaustive()
    }
}

/// A shared solver. It equals only its own clones.
#[derive(Clone)]
pub struct Custom(pub(crate) Arc<dyn Solver>);

impl Search for Custom {
    fn search(&mut self, query: &Query<'_>, visit: &mut OnSolution<'_>) -> SearchResult {
        if !query.instance.has_only_edges_and_lists() && !self.0.supports_constraints() {
            return Err(Failure::Unsupported(
                "it does not say that it supports constraints".into(),
            ));
        }
        let spelled = query.instance.limits().map(|_| query.instance.with_limits_as_constraints());
        let spelled = spelled.transpose().map_err(|error| Failure::Declined(error.to_string()))?;
        let no_pins = Pins::none();
        let mut filter = OrbitFilter::new(query, Preserves::Solutions, &no_pins, visit);
        let pass = &mut |colors: &[Color]| filter.pass(colors);
        let mut visitor = Visitor { pass, budget: query.budget, stop: None };
        let claimed = match self.0.search(spelled.as_ref().unwrap_or(query.instance), &mut visitor)
        {
            Ok(Ending::Exhausted) => End::Exhausted,
            Ok(Ending::Stopped) => End::GaveUp(None),
            Ok(Ending::Declined(cause)) => return Err(Failure::Declined(cause)),
            Err(error) => return Err(Failure::Crashed(error.to_string())),
        };
        // One that was told to stop may have skipped colorings, whatever it claims.
        Ok(Outcome::new(visitor.stop.unwrap_or(claimed), &[]))
    }
}

impl fmt::Debug for Custom {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.name().fmt(out)
    }
}

impl PartialEq for Custom {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Custom {}

impl Hash for Custom {
    fn hash<State: Hasher>(&self, state: &mut State) {
        self.0.name().hash(state);
    }
}
