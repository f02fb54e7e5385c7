//! The one problem that everything else solves or restates.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use itertools::Either;

use crate::clique::list::Clique;
use crate::constraint::{Constraint, Diagram};
use crate::error::{MAX_COLORS, MAX_TRANSITIONS, ModelError};
use crate::graph::Graph;
use crate::index::{Color, Vertex};
use crate::limits::ClassLimits;
use crate::lists::Lists;
use crate::sudoku::Board;

/// A graph, a number of colors, the colors that each vertex may take, and any constraints.
#[derive(Clone, Debug)]
pub struct Instance {
    pub(crate) graph: Arc<Graph>,
    pub(crate) color_count: usize,
    /// Holds no color beyond `color_count`, and no list of all colors.
    pub(crate) lists: Lists,
    /// Those of the `rules` come first, in their order.
    pub(crate) constraints: Option<Arc<[Constraint]>>,
    pub(crate) rules: Option<Arc<RulesInForce>>,
    /// Never empty.
    pub(crate) limits: Option<Arc<ClassLimits>>,
    pub(crate) labeled: bool,
    /// Whether `color_count` is a limit that someone chose, and not just the most that there can be.
    pub(crate) has_color_limit: bool,
}

/// The variant rules whose translations an instance holds. They restrict it no further, but the checker
/// runs their definitions too, which would show a wrong translation.
#[derive(Debug)]
pub(crate) struct RulesInForce {
    pub(crate) board: Arc<Board>,
    /// Their indices in the board's shape.
    pub(crate) indices: Vec<usize>,
}

/// All that decides which colorings an instance has. Code that would be unsound if it overlooked a
/// part names every field in a pattern, so that it stops compiling when one is added.
#[derive(Clone, Copy, Debug)]
pub struct Restrictions<'a> {
    /// Adjacent vertices take different colors.
    pub graph: &'a Arc<Graph>,
    /// Only so many colors are available.
    pub color_count: usize,
    /// Some vertices may take only some of them.
    pub lists: &'a Lists,
    /// Each of these must hold.
    pub constraints: &'a [Constraint],
    /// Every class must keep these.
    pub limits: Option<&'a ClassLimits>,
}

impl Instance {
    /// Asks for a coloring of `graph` with at most `color_count` colors.
    pub fn new(graph: impl Into<Arc<Graph>>, color_count: usize) -> Result<Self, ModelError> {
        Self::with_lists(graph, color_count, Lists::new())
    }

    /// As [`Instance::new`], with givens and lists. A listed color beyond `color_count` is
    /// unavailable, so a vertex with no other has no color at all.
    pub fn with_lists(
        graph: impl Into<Arc<Graph>>,
        color_count: usize,
        lists: Lists,
    ) -> Result<Self, ModelError> {
        let graph = graph.into();
        if color_count > MAX_COLORS {
            return Err(ModelError::TooManyColors(color_count));
        }
        if let Some((last, _)) = lists.iter().next_back()
            && last.index() >= graph.vertex_count()
        {
            let (index, vertex_count) = (last.index(), graph.vertex_count());
            return Err(ModelError::NoSuchVertex { index, vertex_count });
        }
        Ok(Self {
            graph,
            color_count,
            labeled: !lists.is_empty(),
            has_color_limit: true,
            lists: lists.within(color_count),
            constraints: None,
            rules: None,
            limits: None,
        })
    }

    /// Adds `constraints`, which every coloring must satisfy. As givens do, they tell colors apart.
    pub fn with_constraints(
        self,
        constraints: impl IntoIterator<Item = Constraint>,
    ) -> Result<Self, ModelError> {
        let all: Vec<_> = self.constraints().iter().cloned().chain(constraints).collect();
        let vertex_count = self.graph.vertex_count();
        match all.iter().flat_map(Constraint::vertices).max().map(Vertex::index) {
            Some(index) if index >= vertex_count => {
                Err(ModelError::NoSuchVertex { index, vertex_count })
            }
            _ => Ok(Self {
                labeled: self.labeled || !all.is_empty(),
                constraints: shared(all),
                ..self
            }),
        }
    }

    /// Sets the limits that every class must keep. They leave colors interchangeable.
    ///
    /// It is an error if there is not one size for each vertex, or they add up to more than 10¹².
    pub fn with_limits(self, limits: ClassLimits) -> Result<Self, ModelError> {
        limits.check(self.graph.vertex_count())?;
        Ok(Self { limits: (!limits.is_empty()).then(|| limits.into()), ..self })
    }

    /// The limits on classes, if there are any.
    #[inline]
    pub fn limits(&self) -> Option<&ClassLimits> {
        self.limits.as_deref()
    }

    /// Asks for a coloring with any number of colors, as a search for the fewest does.
    pub fn without_color_limit(
        graph: impl Into<Arc<Graph>>,
        lists: Lists,
    ) -> Result<Self, ModelError> {
        Ok(Self { has_color_limit: false, ..Self::with_lists(graph, MAX_COLORS, lists)? })
    }

    /// The most colors that may be used, unless any number may.
    pub fn color_limit(&self) -> Option<usize> {
        self.has_color_limit.then_some(self.color_count)
    }

    /// Declares that the colors are told apart even if nothing is given, as a puzzle's digits are.
    #[must_use]
    pub fn with_labeled_colors(self) -> Self {
        Self { labeled: true, ..self }
    }

    /// Whether it was declared so, or made with givens, lists or constraints. Uniqueness is then
    /// labeled by default.
    pub fn has_labeled_colors(&self) -> bool {
        self.labeled
    }

    /// The graph, which other instances may share.
    #[inline]
    pub fn graph(&self) -> &Arc<Graph> {
        &self.graph
    }

    /// The number of colors available: k.
    #[inline]
    pub fn color_count(&self) -> usize {
        self.color_count
    }

    /// All colors, in ascending order.
    #[inline]
    pub fn colors(&self) -> impl DoubleEndedIterator<Item = Color> + Clone + use<> {
        (0..self.color_count).map(Color::new)
    }

    /// The givens and lists.
    #[inline]
    pub fn lists(&self) -> &Lists {
        &self.lists
    }

    /// The constraints, with those into which a puzzle's rules translate.
    #[inline]
    pub fn constraints(&self) -> &[Constraint] {
        self.constraints.as_deref().unwrap_or_default()
    }

    /// The colors that `vertex` may take, in ascending order.
    pub fn colors_of(&self, vertex: Vertex) -> impl Iterator<Item = Color> + Clone {
        match self.lists.get(vertex) {
            None => Either::Left(self.colors()),
            Some(list) => Either::Right(list.iter().copied()),
        }
    }

    /// Known cliques with as many vertices as there are colors. Each must use every color.
    #[doc(hidden)]
    pub fn full_cliques(&self) -> impl Iterator<Item = Clique<'_>> {
        // Covering all edges is the expensive part, and pointless when even a large clique falls short.
        let worthwhile = self.graph.large_clique().len() >= self.color_count;
        let cover = worthwhile.then(|| self.graph.clique_cover().iter());
        cover.into_iter().flatten().filter(|clique| clique.len() == self.color_count)
    }

    /// The constraints, and after them the limits on classes as linear ones, unless those are too large.
    #[doc(hidden)]
    pub fn all_constraints(&self) -> Result<Cow<'_, [Constraint]>, ModelError> {
        let Some(limits) = self.limits() else { return Ok(self.constraints().into()) };
        let (vertex_count, color_count) = (self.graph.vertex_count(), self.color_count);
        if vertex_count.saturating_mul(color_count) > MAX_TRANSITIONS {
            return Err(ModelError::ConstraintTooLarge);
        }
        Ok([self.constraints(), &limits.constraints(vertex_count, color_count)].concat().into())
    }

    /// The layered diagram of each of [`Instance::all_constraints`], unless they are too large, alone
    /// or together.
    #[doc(hidden)]
    pub fn diagrams(&self) -> Result<Vec<Cow<'_, Diagram>>, ModelError> {
        let (mut room, all) = (10 * MAX_TRANSITIONS, self.all_constraints()?);
        let diagrams = all.iter().enumerate().map(|(index, constraint)| {
            let diagram = match self.constraints().get(index) {
                Some(own) => own.unfold(self.color_count)?,
                None => Cow::Owned(constraint.unfold(self.color_count)?.into_owned()),
            };
            room = room
                .checked_sub(diagram.transition_count())
                .ok_or(ModelError::ConstraintTooLarge)?;
            Ok(diagram)
        });
        diagrams.collect()
    }

    /// An instance that is colorable exactly when this one is, without the colors that nothing
    /// needs. Each of its colorings is a coloring of this instance.
    #[doc(hidden)]
    pub fn without_spare_colors(&self) -> Cow<'_, Self> {
        let mut with_degree = vec![0; self.graph.max_degree() + 1];
        self.graph.vertices().for_each(|vertex| with_degree[self.graph.degree(vertex)] += 1);
        // Beyond the colors that lists and constraints name, a vertex of degree at most d finds a free
        // one among d + 1, and each vertex of a higher degree can have one to itself.
        let mut higher = self.graph.vertex_count();
        let enough = with_degree.iter().enumerate().map(|(degree, count)| {
            higher -= count;
            degree + 1 + higher
        });
        let listed = self.lists.iter().filter_map(|(_, colors)| colors.last().copied());
        let listed =
            listed.chain(self.constraints().iter().flat_map(Constraint::named_colors)).max();
        // Limits may leave each vertex a class to itself.
        let enough = match self.limits {
            Some(_) => self.graph.vertex_count().max(1),
            None => enough.min().unwrap_or(1),
        };
        let color_count = listed.map_or(0, |last| last.number()) + enough;
        if color_count >= self.color_count {
            return Cow::Borrowed(self);
        }
        Cow::Owned(Self { color_count, has_color_limit: true, ..self.clone() })
    }
}

/// The ways to derive one instance from another. Code outside the model never puts an instance
/// together from the parts of another, since it would drop whatever else an instance comes to hold.
#[doc(hidden)]
impl Instance {
    /// All that decides which colorings it has.
    #[inline]
    pub fn restrictions(&self) -> Restrictions<'_> {
        let Self {
            ref graph,
            color_count,
            ref lists,
            ref constraints,
            ref limits,
            rules: _,
            labeled: _,
            has_color_limit: _,
        } = *self;
        Restrictions {
            graph,
            color_count,
            lists,
            constraints: constraints.as_deref().unwrap_or_default(),
            limits: limits.as_deref(),
        }
    }

    /// Whether only edges restrict the colors.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.treats_colors_alike() && self.limits.is_none()
    }

    /// Whether all colors are interchangeable, and any vertex may take any of them.
    #[inline]
    pub fn treats_colors_alike(&self) -> bool {
        let Restrictions { graph: _, color_count: _, lists, constraints, limits: _ } =
            self.restrictions();
        lists.is_empty() && constraints.is_empty()
    }

    /// Whether only edges and lists restrict the colors, so that the parts of the graph that no edge
    /// joins are independent of each other.
    #[inline]
    pub fn has_only_edges_and_lists(&self) -> bool {
        let Restrictions { graph: _, color_count: _, lists: _, constraints, limits } =
            self.restrictions();
        constraints.is_empty() && limits.is_none()
    }

    /// The same instance without limits on classes.
    pub fn without_limits(&self) -> Self {
        Self { limits: None, ..self.clone() }
    }

    /// The same instance with its limits among its constraints, which hides that colors are interchangeable.
    pub fn with_limits_as_constraints(&self) -> Result<Self, ModelError> {
        Ok(Self { constraints: shared(self.all_constraints()?.into()), ..self.without_limits() })
    }

    /// The same instance with only its first `color_count` colors.
    pub fn with_fewer_colors(&self, color_count: usize) -> Self {
        let lists = self.lists.clone().within(color_count);
        Self { color_count, has_color_limit: true, ..self.with_lists_as_they_are(lists) }
    }

    /// The same instance with these givens and `lists` in place of its own.
    pub fn with_other_lists(&self, lists: Lists) -> Self {
        debug_assert!(lists.iter().all(|(vertex, _)| vertex.index() < self.graph.vertex_count()));
        let labeled = self.labeled || !lists.is_empty();
        Self { labeled, ..self.with_lists_as_they_are(lists.within(self.color_count)) }
    }

    fn with_lists_as_they_are(&self, lists: Lists) -> Self {
        let (constraints, rules) = (self.constraints.clone(), self.rules.clone());
        let limits = self.limits.clone();
        Self { graph: self.graph.clone(), lists, constraints, rules, limits, ..*self }
    }

    /// The same instance with these `constraints`, which are on its vertices, in place of all its own.
    pub fn with_other_constraints(&self, constraints: Vec<Constraint>) -> Self {
        Self { constraints: shared(constraints), rules: None, ..self.clone() }
    }

    /// The same instance with no givens, lists or constraints. It keeps any limits.
    pub fn with_colors_alike(&self) -> Self {
        self.with_other_lists(Lists::new()).with_other_constraints(Vec::new())
    }

    /// Puts all variant rules of `board` in force. The instance must have the board's graph.
    pub fn with_rules_of(self, board: &Arc<Board>) -> Self {
        match board.shape().variant_rules.len() {
            0 => self,
            count => self.under_rules(board, (0..count).collect()),
        }
    }

    /// The same puzzle with only the variant rules at these `indices` of its board's shape. A dot
    /// that is left out still exempts its cells from a rule that all dots are given.
    pub fn with_only_rules(&self, indices: Vec<usize>) -> Self {
        let Some(RulesInForce { board, .. }) = self.rules.as_deref() else { return self.clone() };
        Self { graph: board.graph_with(&indices).into(), ..self.clone() }
            .under_rules(board, indices)
    }

    fn under_rules(self, board: &Arc<Board>, indices: Vec<usize>) -> Self {
        let translated = indices.iter().flat_map(|&index| board.constraints_of(index));
        let constraints = shared(translated.chain(self.own_constraints()).cloned().collect());
        let rules = Some(Arc::new(RulesInForce { board: board.clone(), indices }));
        Self { constraints, rules, labeled: true, ..self }
    }

    /// The board of a puzzle that has variant rules, and the indices of those that are in force.
    pub fn rules_in_force(&self) -> Option<(&Arc<Board>, &[usize])> {
        self.rules.as_deref().map(|rules| (&rules.board, &rules.indices[..]))
    }

    /// For each of the first constraints, the index of the variant rule that it comes from.
    pub fn rules_of_constraints(&self) -> impl Iterator<Item = usize> {
        self.rules.iter().flat_map(|rules| {
            let repeated =
                |&rule: &usize| std::iter::repeat_n(rule, rules.board.constraints_of(rule).len());
            rules.indices.iter().flat_map(repeated)
        })
    }

    /// The last constraints: those that come from no variant rule.
    pub fn own_constraints(&self) -> &[Constraint] {
        &self.constraints()[self.rules_of_constraints().count()..]
    }

    /// The same instance on another `graph` of the same vertices, with other edges or houses. A
    /// puzzle keeps its constraints, but not the rules behind them, which may need the old edges.
    pub fn with_other_graph(&self, graph: impl Into<Arc<Graph>>) -> Self {
        let graph = graph.into();
        debug_assert_eq!(graph.vertex_count(), self.graph.vertex_count());
        Self { graph, rules: None, ..self.clone() }
    }

    /// The instance on the distinct `vertices`, which are numbered anew in whatever order they have.
    /// Constraints that reach other vertices are left out, and so are limits on classes.
    pub fn induced_in_order(&self, vertices: &[Vertex]) -> Self {
        let places: HashMap<_, _> = vertices.iter().zip(0..).collect();
        let place = |vertex| places.get(&vertex).copied();
        let own = vertices.iter().flat_map(|&u| self.graph.later_neighbors(u).map(move |v| (u, v)));
        let loops = self.graph.loops().iter().map(|&vertex| (vertex, vertex));
        let edges = own.chain(loops).filter_map(|(u, v)| place(u).zip(place(v)));
        self.on(
            vertices,
            Graph::new(vertices.len(), edges).expect("it is no larger than the whole"),
        )
    }

    /// The instance on the ascending `vertices`, which are numbered anew in that order.
    /// Constraints that reach other vertices are left out, and so are limits on classes.
    pub fn induced(&self, vertices: &[Vertex]) -> Self {
        if vertices.len() == self.graph.vertex_count() {
            return self.without_limits();
        }
        self.on(vertices, self.graph.induced(vertices))
    }

    /// The instance on `graph`, whose vertices are these `vertices` of its own.
    fn on(&self, vertices: &[Vertex], graph: Graph) -> Self {
        let lists = graph.vertices().zip(vertices);
        let lists = lists.filter_map(|(new, &old)| Some((new, self.lists.get(old)?))).collect();
        let constraints = self.constraints.as_ref().and_then(|all| {
            let places: HashMap<_, _> = vertices.iter().copied().zip(graph.vertices()).collect();
            shared(
                all.iter()
                    .filter_map(|it| it.renumbered(|old| places.get(&old).copied()))
                    .collect(),
            )
        });
        Self { graph: graph.into(), lists, constraints, rules: None, limits: None, ..*self }
    }
}

/// An instance without constraints allocates nothing for them.
fn shared(constraints: Vec<Constraint>) -> Option<Arc<[Constraint]>> {
    (!constraints.is_empty()).then(|| constraints.into())
}
