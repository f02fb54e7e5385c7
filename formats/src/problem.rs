//! A graph or a puzzle as the user gave it: an instance with its names.

use std::borrow::Cow;
use std::sync::Arc;

use itertools::Itertools;
use trichrome_model::derived::Derivation;
use trichrome_model::stored::NamedInstance;
use trichrome_model::sudoku::Board;
use trichrome_model::{
    ClassLimits, Color, Constraint, EdgeWeights, Graph, Instance, Lists, MAX_COLORS, ModelError,
    Vertex,
};

use crate::conflict_group::ConflictGroup;
use crate::error::{InputError, quote};
use crate::listed_edges::ListedEdges;
use crate::reading::Reading;
use trichrome_model::names::{ColorNames, NameSet, Names, VertexNames};

/// One graph or puzzle that was read.
#[derive(Clone, Debug)]
pub struct Problem {
    pub(crate) file: Arc<str>,
    /// The line where it starts.
    pub(crate) line: u64,
    /// Whether its file holds other problems too.
    pub(crate) one_of_many: bool,
    /// Whether the next problem has yet to arrive, so that this one should be answered without it.
    #[doc(hidden)]
    pub precedes_pause: bool,
    pub(crate) graph: Arc<Graph>,
    pub(crate) lists: Lists,
    /// Without those of a puzzle's rules, which its board has.
    pub(crate) constraints: Vec<Constraint>,
    pub(crate) limits: ClassLimits,
    pub(crate) color_count: Option<usize>,
    /// Whether any number of colors may be used where none is set.
    pub(crate) allows_any_colors: bool,
    pub(crate) names: Names,
    /// What was odd about the input but did not keep it from being read.
    pub(crate) warnings: Vec<InputError>,
    /// A message that suggests other options, under which the givens would not clash.
    #[doc(hidden)]
    pub advice: Option<String>,
    /// How it was read, unless it comes from a stored instance.
    pub(crate) reading: Option<Reading>,
    /// The edges as they came, until they have been colored or weighed.
    pub(crate) listed_edges: Option<Arc<ListedEdges>>,
    pub(crate) edge_weights: Option<Arc<EdgeWeights>>,
    /// Who takes what, if it was read as groups or sets.
    pub(crate) groups: Option<Arc<[ConflictGroup]>>,
    /// Its part of the file, if that was to be kept.
    #[doc(hidden)]
    pub text: Option<Arc<[u8]>>,
}

impl Problem {
    /// A graph that was built and not read, with any givens and `lists`, for the functions that take
    /// a problem. It is called `graph`, and its vertices go by their numbers from 1.
    pub fn new(graph: impl Into<Arc<Graph>>, lists: Lists) -> Self {
        Self { lists, ..Self::of_graph(&"graph".into(), 1, graph) }
    }

    pub(crate) fn of_graph(file: &Arc<str>, line: u64, graph: impl Into<Arc<Graph>>) -> Self {
        Self {
            file: file.clone(),
            line,
            one_of_many: false,
            precedes_pause: false,
            graph: graph.into(),
            lists: Lists::new(),
            constraints: Vec::new(),
            color_count: None,
            allows_any_colors: false,
            names: Names::default(),
            warnings: Vec::new(),
            advice: None,
            reading: None,
            limits: ClassLimits::new(),
            listed_edges: None,
            edge_weights: None,
            groups: None,
            text: None,
        }
    }

    #[doc(hidden)]
    pub fn of_puzzle(file: &Arc<str>, line: u64, board: Arc<Board>, lists: Lists) -> Self {
        let problem = Self::of_graph(file, line, board.graph().clone());
        let color_count = Some(board.side());
        let names = Names { vertices: VertexNames::Cells(board), colors: ColorNames::Numbers };
        Self { lists, color_count, names, ..problem }
    }

    /// The same with the graph of `derivation`, and its names.
    pub(crate) fn derived(mut self, derivation: Derivation) -> Result<Self, InputError> {
        self.graph = derivation.graph().map_err(|error| self.error(error))?.into();
        self.names.vertices = VertexNames::Derived(derivation.into());
        Ok(self)
    }

    /// Sets the limits that every class must keep.
    #[must_use]
    pub fn with_limits(self, limits: ClassLimits) -> Self {
        Self { limits, ..self }
    }

    /// Its limits on classes.
    pub fn limits(&self) -> &ClassLimits {
        &self.limits
    }

    /// The weights of its edges, if it was read as [weighted](crate::ReadOptions::weighted).
    pub fn edge_weights(&self) -> Option<&EdgeWeights> {
        self.edge_weights.as_deref()
    }

    /// For each vertex, how many students or rows have it, if it was read as groups or sets.
    pub fn students(&self) -> Option<Vec<u64>> {
        let exams = self.groups.as_ref()?.iter().flat_map(|group| &group.members);
        let mut students = vec![0; self.graph.vertex_count()];
        exams.for_each(|exam| students[exam.index()] += 1);
        Some(students)
    }

    /// The students who have two exams of one color, each with all such exams, if it was read as groups
    /// or sets. There is one of the `colors` for each vertex. A row without a name goes by its line.
    pub fn affected(&self, colors: &[Color]) -> Option<Vec<(String, Vec<Vertex>)>> {
        let affected = |group: &ConflictGroup| {
            let by_color = group.members.iter().copied().sorted_by_key(|exam| colors[exam.index()]);
            let classes =
                by_color.as_slice().chunk_by(|a, b| colors[a.index()] == colors[b.index()]);
            let exams = classes.filter(|class| class.len() > 1).flatten().copied().collect_vec();
            let name = || group.owner.clone().unwrap_or_else(|| format!("line {}", group.line));
            (!exams.is_empty()).then(|| (name(), exams))
        };
        Some(self.groups.as_ref()?.iter().filter_map(affected).collect())
    }

    /// Sets the number of colors, which a graph needs. A puzzle keeps its own.
    #[must_use]
    pub fn with_colors(mut self, color_count: usize) -> Self {
        if !self.is_puzzle() {
            self.color_count = Some(color_count);
        }
        self
    }

    /// Sets what reports and messages call it.
    #[must_use]
    pub fn with_name(self, name: &str) -> Self {
        Self { file: name.into(), one_of_many: false, ..self }
    }

    /// Replaces its givens and color lists.
    #[must_use]
    pub fn with_lists(self, lists: Lists) -> Self {
        Self { lists, ..self }
    }

    /// Adds constraints. A puzzle keeps its rules beside them.
    #[must_use]
    pub fn with_constraints(mut self, constraints: impl IntoIterator<Item = Constraint>) -> Self {
        self.constraints.extend(constraints);
        self
    }

    /// Names the vertices of a graph, in order. Each needs a name of its own. Where edges are colored,
    /// these are still the names of the vertices, and the edges go by their ends.
    pub fn with_vertex_names(mut self, names: Vec<String>) -> Result<Self, InputError> {
        let count =
            self.names.derivation().map_or(self.graph.vertex_count(), Derivation::base_count);
        if self.is_puzzle() || names.len() != count {
            return Err(self.error("only a graph takes names, and one for each vertex"));
        }
        let names = self.distinct(names)?;
        match &mut self.names.vertices {
            VertexNames::Derived(derivation) => Arc::make_mut(derivation).names = Some(names),
            other => *other = VertexNames::Listed(names),
        }
        Ok(self)
    }

    /// Names the first colors of a graph, in order. The others go by their numbers from 1.
    pub fn with_color_names(mut self, names: Vec<String>) -> Result<Self, InputError> {
        if self.is_puzzle() {
            return Err(self.error("a puzzle's colors are its symbols"));
        }
        self.names.colors = ColorNames::Listed(self.distinct(names)?);
        Ok(self)
    }

    fn distinct(&self, names: Vec<String>) -> Result<Arc<NameSet>, InputError> {
        let mut set = NameSet::default();
        match names.into_iter().find_map(|name| set.replace(name)) {
            Some(repeated) => Err(self.error(format!("the name {} is repeated", quote(&repeated)))),
            None => Ok(set.into()),
        }
    }

    /// Lets a graph use any number of colors unless one is set, as a search for the fewest needs.
    #[must_use]
    pub fn or_any_colors(self) -> Self {
        Self { allows_any_colors: true, ..self }
    }

    /// The instance to solve. For a graph, [`Problem::with_colors`] comes first.
    pub fn instance(&self) -> Result<Instance, InputError> {
        if self.color_count.is_none() && self.allows_any_colors {
            let instance = Instance::without_color_limit(self.graph.clone(), self.lists.clone());
            return self.constrain(instance);
        }
        let color_count = self.color_count.ok_or_else(|| {
            self.error(
                "a graph needs a number of colors: give `k=K` (`chromatic` finds the fewest)",
            )
        })?;
        let named = self.last_listed_color();
        if matches!(self.names.colors, ColorNames::Listed(_)) && named > color_count {
            return Err(
                self.error(format!("the givens name {named} colors, but k is {color_count}"))
            );
        }
        self.constrain(Instance::with_lists(self.graph.clone(), color_count, self.lists.clone()))
    }

    /// Adds its constraints, its limits and a puzzle's rules to the `instance` of its graph and lists.
    fn constrain(&self, instance: Result<Instance, ModelError>) -> Result<Instance, InputError> {
        let instance =
            instance.and_then(|it| it.with_constraints(self.constraints.iter().cloned()));
        let instance = instance.and_then(|it| it.with_limits(self.limits.clone()));
        let instance = instance.map_err(|error| self.error(error))?;
        Ok(match &self.names.vertices {
            VertexNames::Cells(board) => instance.with_labeled_colors().with_rules_of(board),
            _ => instance,
        })
    }

    /// The file's name, with `:LINE` where it holds many.
    pub fn name(&self) -> String {
        match self.one_of_many {
            true => format!("{}:{}", self.file, self.line),
            false => self.file.to_string(),
        }
    }

    /// The graph.
    pub fn graph(&self) -> &Arc<Graph> {
        &self.graph
    }

    /// Whether it is a puzzle, whose vertices are cells in rows.
    pub fn is_puzzle(&self) -> bool {
        self.names.board().is_some()
    }

    /// What the input calls `vertex`, which must be one of the graph's: a cell is `a1` to `i9`.
    pub fn vertex_name(&self, vertex: Vertex) -> Cow<'_, str> {
        self.names.vertex(vertex)
    }

    /// What the input calls `color`, or else its number from 1.
    pub fn color_name(&self, color: Color) -> Cow<'_, str> {
        self.names.color(color)
    }

    /// The line of its file where it starts.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// How it was read, unless it comes from a map or a certificate.
    pub fn reading(&self) -> Option<&Reading> {
        self.reading.as_ref()
    }

    /// What was odd about the input, but did not keep it from being read.
    pub fn warnings(&self) -> &[InputError] {
        &self.warnings
    }

    /// Its givens and color lists.
    pub fn lists(&self) -> &Lists {
        &self.lists
    }

    /// The vertex that the input calls `name`.
    pub fn find_vertex(&self, name: &str) -> Option<Vertex> {
        self.names.find_vertex(name, self.graph.vertex_count())
    }
}

#[doc(hidden)]
#[allow(missing_docs)]
impl Problem {
    /// Sets the number of colors to `wanted`, or to that of the givens and lists if that is more,
    /// unless it is set already.
    pub fn or_with_colors(self, wanted: usize) -> Self {
        let enough = wanted.max(self.last_listed_color()).min(MAX_COLORS);
        self.with_colors_unless_set(enough)
    }

    /// Returns the form of the problem that a map or a certificate stores, with `color_count`
    /// colors.
    pub fn to_named(&self, color_count: usize) -> NamedInstance {
        let (graph, lists, names) = (self.graph.clone(), self.lists.clone(), self.names.clone());
        let (constraints, limits) = (self.constraints.clone(), self.limits.clone());
        NamedInstance { name: self.name(), graph, color_count, lists, constraints, limits, names }
    }

    pub fn from_named(named: NamedInstance) -> Self {
        let NamedInstance { name, graph, color_count, lists, constraints, limits, names } = named;
        let problem = Self::of_graph(&name.into(), 1, graph);
        Self { lists, constraints, limits, names, color_count: Some(color_count), ..problem }
    }

    /// The same graph with any number of colors, and no names but those of a derived graph.
    pub fn without_names(mut self) -> Self {
        let vertices = std::mem::take(&mut self.names).vertices;
        if let VertexNames::Derived(_) = vertices {
            self.names.vertices = vertices;
        }
        Self {
            color_count: None,
            reading: None,
            warnings: Vec::new(),
            ..self.with_name("graph").or_any_colors()
        }
    }

    pub fn has_color_count(&self) -> bool {
        self.color_count.is_some()
    }

    /// Makes the problem a lone one, which keeps the `FILE:LINE` name that it had in its
    /// collection.
    pub fn alone(self) -> Self {
        Self { file: self.name().into(), one_of_many: false, ..self }
    }

    pub fn with_colors_unless_set(mut self, color_count: usize) -> Self {
        self.color_count.get_or_insert(color_count);
        self
    }

    /// Makes an empty placeholder, under which a report can name a problem that could not be read.
    pub fn unknown(name: &str) -> Self {
        Self::of_graph(&name.into(), 1, Graph::new(0, []).expect("it is small")).with_colors(0)
    }

    /// The number of the last color that a given or a list has.
    pub fn last_listed_color(&self) -> usize {
        self.lists.iter().filter_map(|(_, list)| list.last()).max().map_or(0, |last| last.number())
    }

    /// The vertices that have a given or a list, even one that allows every color.
    pub fn restricted_vertices(&self) -> Vec<Vertex> {
        self.lists.iter().map(|(vertex, _)| vertex).collect()
    }

    pub fn is_one_of_many(&self) -> bool {
        self.one_of_many
    }

    /// Whether the user told colors apart, even by lists that turn out to allow every color.
    pub fn has_own_colors(&self) -> bool {
        self.is_puzzle() || !self.lists.is_empty() || !self.constraints.is_empty()
    }

    /// Whether `other` has the same vertices and edges by name, in whatever order.
    pub(crate) fn has_graph_of(&self, other: &Self) -> bool {
        let (graph, count) = (&self.graph, other.graph.vertex_count());
        let twin = |vertex| other.names.find_vertex(&self.names.vertex(vertex), count);
        let twins: Option<Vec<_>> = graph.vertices().map(twin).collect();
        (graph.vertex_count(), graph.edge_count()) == (count, other.graph.edge_count())
            && twins.is_some_and(|twins| {
                let mut edges = graph.edges().map(|(u, v)| (twins[u.index()], twins[v.index()]));
                edges.all(|(u, v)| {
                    other.graph.adjacent(u, v) || (u == v && other.graph.loops().contains(&u))
                })
            })
    }

    pub fn names(&self) -> &Names {
        &self.names
    }

    pub fn error(&self, cause: impl ToString) -> InputError {
        InputError::new(&self.file, self.one_of_many.then_some(self.line), cause)
    }
}
