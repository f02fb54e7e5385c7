//! The result of a search for the chromatic number: both bounds, with what each rests on.

use std::borrow::Cow;
use std::sync::Arc;
use std::time::Duration;

use trichrome_model::{Color, Coloring, Instance};

use super::storage::stored_size;
use super::tuning;
use super::upper::first_fit;
use super::upper::partial_coloring::UNCOLORED;
use super::upper::saturation;
use crate::backend::Work;
use crate::budget::Budget;
use crate::question::{Error, Evidence, LowerBound, Obstacle, Status, UnknownReason, obstacles};

/// A callback that is shown the bounds now and then, while a long search runs.
pub(crate) type Watcher<'a> = dyn FnMut(&Chromatic) + 'a;

/// The bounds on how few colors suffice, with the best coloring found.
#[derive(Clone, Debug)]
pub struct Chromatic {
    pub(crate) lower: Arc<LowerBound>,
    /// The technique or backend that proved it.
    pub(crate) lower_by: Cow<'static, str>,
    /// The best earlier bound that can be checked without another search.
    pub(crate) witnessed: Option<Arc<LowerBound>>,
    pub(crate) best: Option<BestColoring>,
    /// If any number of the colors available suffices, this one does.
    pub(crate) ceiling: usize,
    /// Why the search ended before it was settled, if it did.
    pub(crate) unknown_reason: Option<UnknownReason>,
    pub(crate) time: Duration,
    /// What a single backend did for each number of colors, and how long its reductions took in
    /// all.
    pub(crate) work: Work,
    pub(crate) reduction_time: Option<Duration>,
}

#[derive(Clone, Debug)]
pub(crate) struct BestColoring {
    pub(crate) coloring: Arc<Coloring>,
    pub(crate) colors: usize,
    /// The technique or backend that found it.
    pub(crate) by: Cow<'static, str>,
}

impl Chromatic {
    /// `Optimal` when the bounds have met, `Uncolorable` when not even all the colors suffice, and
    /// otherwise `Bounded`.
    pub fn status(&self) -> Status {
        match self.upper() {
            Some(upper) if upper == self.lower() => Status::Optimal,
            None if self.lower() > self.ceiling => Status::Uncolorable,
            _ => Status::Bounded,
        }
    }

    /// It is proved that fewer colors do not suffice.
    pub fn lower(&self) -> usize {
        self.lower.colors
    }

    /// The last color that [`Chromatic::coloring`] uses, counted from 1.
    pub fn upper(&self) -> Option<usize> {
        self.best.as_ref().map(|best| best.colors)
    }

    /// The best coloring found. Only lists, loops or a shortage of colors can leave it without one, or
    /// a timeout too short to read tens of millions of edges once.
    pub fn coloring(&self) -> Option<&Coloring> {
        self.best.as_ref().map(|best| &*best.coloring)
    }

    /// The technique or backend that proved the lower bound.
    pub fn lower_by(&self) -> &str {
        &self.lower_by
    }

    /// The technique or backend that found the coloring.
    pub fn upper_by(&self) -> Option<&str> {
        self.best.as_ref().map(|best| &*best.by)
    }

    /// What the lower bound rests on, in words.
    pub fn evidence(&self) -> String {
        self.lower.evidence.to_string()
    }

    /// The wall-clock time of the search.
    pub fn time(&self) -> Duration {
        self.time
    }

    /// The bounds from the lists, the capacity and a greedy clique, where `instance` has no spare colors.
    pub(super) fn initial(instance: &Instance) -> Self {
        let ceiling = instance.color_count();
        let refuted =
            |colors, vertices| LowerBound { colors, evidence: Evidence::Refuted(vertices) };
        let uncolorable = obstacles(instance).find_map(|obstacle| match obstacle {
            Obstacle::Clash(u, v, _) => Some(vec![u, v]),
            Obstacle::Loop(vertex) | Obstacle::EmptyList(vertex) => Some(vec![vertex]),
            Obstacle::Clique(_) | Obstacle::TooLarge { .. } | Obstacle::NoRoom { .. } => None,
        });
        let clique = instance.graph().large_clique();
        let firsts =
            instance.lists().iter().filter_map(|(vertex, list)| Some((list.first()?, vertex)));
        let by_capacity = LowerBound::of_capacity(instance).filter(|it| it.colors > clique.len());
        let evident = by_capacity.map(|bound| (bound, "capacity"));
        let evident =
            evident.unwrap_or_else(|| (LowerBound::clique(clique.to_vec()), "greedy-clique"));
        let (lower, by) = match (uncolorable, firsts.max()) {
            (Some(vertices), _) => (refuted(ceiling + 1, vertices), "input"),
            (_, Some((first, vertex))) if first.number() > evident.0.colors => {
                (refuted(first.number(), vec![vertex]), "input")
            }
            _ => evident,
        };
        log::info!("at least {} colors: {} ({by})", lower.colors, lower.evidence);
        let (lower, lower_by) = (Arc::new(lower), by.into());
        Self {
            lower,
            lower_by,
            witnessed: None,
            best: None,
            ceiling,
            unknown_reason: None,
            time: Duration::ZERO,
            work: Work::new(),
            reduction_time: None,
        }
    }

    /// Takes the coloring by first fit, if it colors every vertex. Returns its colors either way.
    /// Only on a huge graph does it heed `budget`.
    pub(super) fn try_first_fit(
        &mut self,
        instance: &Instance,
        budget: &Budget,
    ) -> Result<Vec<Color>, Error> {
        let is_huge = stored_size(instance.graph()) > tuning::FIRST_FIT_MAX_SIZE;
        let budget = if is_huge { budget } else { &Budget::default() };
        let colors = first_fit::by_degree(instance, budget);
        if self.status() == Status::Bounded && !colors.contains(&UNCOLORED) {
            self.improve(BestColoring::check(instance, colors.clone(), "first-fit".into())?)?;
        }
        Ok(colors)
    }

    /// Takes the coloring by DSATUR, and returns its colors, if they are fewer.
    pub(super) fn try_saturation(
        &mut self,
        instance: &Instance,
        budget: &Budget,
    ) -> Result<Option<Vec<Color>>, Error> {
        if self.status() != Status::Bounded {
            return Ok(None);
        }
        let fewer =
            instance.with_fewer_colors(self.upper().map_or(self.ceiling, |upper| upper - 1));
        let Some(colors) = saturation::colors(&fewer, budget) else { return Ok(None) };
        self.improve(BestColoring::check(instance, colors.clone(), "dsatur".into())?)?;
        Ok(Some(colors))
    }

    /// Whether the search is over: the bounds have met, or a coloring has at most `enough` colors.
    pub(super) fn is_settled(&self, enough: usize) -> bool {
        self.status() != Status::Bounded || self.upper().is_some_and(|upper| upper <= enough)
    }

    /// The number of colors that a search should aim at, where `enough` would do.
    pub(super) fn goal(&self, enough: usize) -> usize {
        self.lower().max(enough.min(self.ceiling))
    }

    /// Takes `lower` if it is higher, and says whether it was.
    pub(super) fn raise(
        &mut self,
        lower: LowerBound,
        by: Cow<'static, str>,
    ) -> Result<bool, Error> {
        let is_higher = lower.colors > self.lower();
        if is_higher {
            log::info!("at least {} colors: {} ({by})", lower.colors, lower.evidence);
            if !self.lower.evidence.is_search() {
                self.witnessed = Some(Arc::clone(&self.lower));
            }
            (self.lower, self.lower_by) = (Arc::new(lower), by);
        }
        self.check_order().map(|()| is_higher)
    }

    /// Takes `best` if it has fewer colors.
    pub(super) fn improve(&mut self, best: BestColoring) -> Result<(), Error> {
        if self.upper().is_none_or(|upper| best.colors < upper) {
            log::info!("at most {} colors ({})", best.colors, best.by);
            self.best = Some(best);
        }
        self.check_order()
    }

    fn check_order(&self) -> Result<(), Error> {
        match self.upper() {
            Some(upper) if upper < self.lower() => Err(Error::Crashed {
                backend: self.lower_by.to_string(),
                cause: format!("it claims that {} colors are needed, but {upper} do", self.lower()),
            }),
            _ => Ok(()),
        }
    }
}

impl BestColoring {
    /// Puts `colors` through the checker.
    pub(super) fn check(
        instance: &Instance,
        colors: Vec<Color>,
        by: Cow<'static, str>,
    ) -> Result<Self, Error> {
        let coloring = Coloring::check(instance, colors)
            .map_err(|cause| Error::InvalidColoring { backend: by.to_string(), cause })?;
        let colors = coloring.colors().iter().max().map_or(0, |last| last.number());
        Ok(Self { coloring: Arc::new(coloring), colors, by })
    }
}
