//! A graph as it is being read: its edges, names, warnings and evidence, within the limits.

use std::collections::BTreeSet;
use std::sync::Arc;

use itertools::Itertools;
use trichrome_model::derived::Derivation;
use trichrome_model::names::{NameSet, VertexNames};
use trichrome_model::{Graph, Lists, MAX_VERTICES, Vertex};

use crate::conflict_group::ConflictGroup;
use crate::error::{InputError, quote};
use crate::fields::{is_binary, number, weight};
use crate::format::Format;
use crate::listed_edges::{ListedEdge, ListedEdges, RepeatedEdge};
use crate::options::{Loops, ReadOptions};
use crate::problem::Problem;
use crate::reading::{Reading, Support};
use crate::serial_names::SerialNames;
use crate::spelling::compare_spellings;

/// The most edges that a file may list: 16 GB while it is read.
pub(crate) const MAX_EDGES: usize = 1_000_000_000;

/// The most vertices beyond two for each edge. Without it, a few bytes could ask for gigabytes.
pub(crate) const MAX_ISOLATED: usize = 10_000_000;

pub(crate) fn check_vertex_count(count: usize) -> Result<usize, String> {
    match count {
        ..=MAX_VERTICES => Ok(count),
        _ => Err(format!("the graph has {count} vertices, but the limit is {MAX_VERTICES}")),
    }
}

/// What a graph's reader fills in. Vertices either have names, which [`Builder::vertex`] adds, or
/// go by numbers from 1, after [`Builder::number_vertices`].
pub(crate) struct Builder<'a> {
    pub(crate) options: &'a ReadOptions,
    file: Arc<str>,
    /// The line being read, at which errors are reported.
    pub(crate) line: u64,
    /// The line where the graph starts.
    pub(crate) first_line: u64,
    /// How much the file looks like this format so far. It counts even if the reader then fails.
    pub(crate) support: Support,
    /// The givens and color lists that the file itself has.
    pub(crate) lists: Lists,
    /// Whether the loops are the diagonal of a matrix, and so are dropped whatever the format.
    pub(crate) has_diagonal: bool,
    /// What a repeated pair means, if not what it usually does in the format.
    pub(crate) repeats: Option<RepeatedEdge>,
    /// Who takes what, in a file of groups or sets.
    pub(crate) groups: Option<Vec<ConflictGroup>>,
    /// The matrix, in place of a graph, if its columns or rows are colored.
    pub(crate) matrix: Option<Derivation>,
    /// Each edge as it came, if edges are colored or weighed.
    as_listed: Option<Vec<ListedEdge>>,
    reading: Reading,
    names: NameSet,
    serial_names: SerialNames,
    numbered: Option<usize>,
    edges: Vec<(Vertex, Vertex)>,
    /// The whole graph, from a reader that computes it and lists no edges.
    computed: Option<Graph>,
    /// How many edges were listed, with repeats and with loops that are dropped.
    listed: usize,
    /// The vertices that have a loop, and the line and vertex of the first.
    looped: BTreeSet<Vertex>,
    first_loop: Option<(u64, Vertex)>,
    warnings: Vec<InputError>,
    /// The number of names in the first row of a table, once that is read.
    first_row_names: Option<usize>,
    first_row_recurs: bool,
    any_name_recurs: bool,
}

impl<'a> Builder<'a> {
    pub(crate) fn new(file: &Arc<str>, format: Format, options: &'a ReadOptions) -> Self {
        Self {
            options,
            file: file.clone(),
            line: 1,
            first_line: 1,
            support: Support::Unlike,
            lists: Lists::new(),
            has_diagonal: false,
            repeats: None,
            groups: None,
            matrix: None,
            as_listed: (options.of.has_edges() || options.is_weighted).then(Vec::new),
            reading: Reading::new(format),
            names: NameSet::default(),
            serial_names: SerialNames::default(),
            numbered: None,
            edges: Vec::new(),
            computed: None,
            listed: 0,
            looped: BTreeSet::new(),
            first_loop: None,
            warnings: Vec::new(),
            first_row_names: None,
            first_row_recurs: false,
            any_name_recurs: false,
        }
    }

    pub(crate) fn format(&self) -> Format {
        self.reading.format
    }

    pub(crate) fn set_format(&mut self, format: Format) {
        self.reading.format = format;
    }

    /// Whether the user named this format, so that the reader need not prove it.
    pub(crate) fn is_told(&self) -> bool {
        self.options.format == Some(self.reading.format)
    }

    pub(crate) fn error(&self, cause: impl ToString) -> InputError {
        self.error_at(self.line, cause)
    }

    pub(crate) fn error_at(&self, line: u64, cause: impl ToString) -> InputError {
        InputError::new(&self.file, Some(line), cause)
    }

    pub(crate) fn warn(&mut self, line: u64, cause: impl ToString) {
        self.warnings.push(self.error_at(line, cause));
    }

    /// Adds to what the user is told about how the file was read.
    pub(crate) fn explain(&mut self, reason: impl ToString) {
        self.reading.reasons.push(reason.to_string());
    }

    /// Records that `line` is passed over, though it is no plain comment.
    pub(crate) fn skip(&mut self, line: u64) {
        self.reading.skipped.push(line);
    }

    /// Passes over a title, with a warning.
    pub(crate) fn skip_title(&mut self, line: u64, text: impl AsRef<[u8]>) {
        self.skip(line);
        self.warn(line, format!("{} is skipped as a title", quote(text)));
    }

    pub(crate) fn names(&self) -> &NameSet {
        &self.names
    }

    /// The edges so far as they were listed, without any loops.
    pub(crate) fn edges(&self) -> &[(Vertex, Vertex)] {
        &self.edges
    }

    /// How many edges have been listed, with repeats and loops.
    pub(crate) fn listed_edges(&self) -> usize {
        self.listed
    }

    /// Declares that there are `count` vertices, which go by their numbers.
    pub(crate) fn number_vertices(&mut self, count: usize) -> Result<(), InputError> {
        self.numbered = Some(check_vertex_count(count).map_err(|cause| self.error(cause))?);
        Ok(())
    }

    /// Takes the whole `graph`, whose vertices go by their numbers.
    pub(crate) fn set_graph(&mut self, graph: Graph) {
        (self.numbered, self.computed) = (Some(graph.vertex_count()), Some(graph));
    }

    /// The vertex called `name`, which is added if it is new.
    pub(crate) fn vertex(&mut self, name: &str) -> Result<Vertex, InputError> {
        let serial = self.serial_names.number_of(name);
        let known = serial.and_then(|number| self.serial_names.get(number)).map(Vertex::index);
        if let Some(index) = known.or_else(|| self.names.get_index_of(name)) {
            self.any_name_recurs = true;
            self.first_row_recurs |= self.first_row_names.is_some_and(|count| index < count);
            return Ok(Vertex::new(index));
        } else if name.is_empty() {
            return Err(self.error("a vertex's name is empty"));
        } else if is_binary(name.as_bytes()) {
            return Err(self.error(format!("{} is binary data, not a name", quote(name))));
        }
        check_vertex_count(self.names.len() + 1).map_err(|cause| self.error(cause))?;
        let vertex = Vertex::new(self.names.insert_full(name.into()).0);
        if let Some(number) = serial {
            self.serial_names.insert(number, vertex);
        }
        Ok(vertex)
    }

    pub(crate) fn end_row(&mut self) {
        self.first_row_names.get_or_insert(self.names.len());
    }

    /// Whether the first row alone shares no name with others, as an unknown header would.
    pub(crate) fn first_row_is_apart(&self) -> bool {
        self.any_name_recurs && !self.first_row_recurs
    }

    /// Whether there are words among the names and none came twice, as in prose.
    pub(crate) fn may_be_prose(&self) -> bool {
        let is_word = |name: &String| name.chars().filter(|c| c.is_alphabetic()).count() > 2;
        !self.any_name_recurs && self.names.iter().any(is_word)
    }

    /// Gives the vertices other names, such as their labels in place of their ids, in the same order.
    pub(crate) fn rename(&mut self, names: NameSet) {
        debug_assert_eq!(names.len(), self.numbered.unwrap_or(self.names.len()));
        (self.names, self.serial_names, self.numbered) = (names, SerialNames::default(), None);
    }

    /// Adds an edge, which may be a loop or a repeat.
    #[inline]
    pub(crate) fn edge(&mut self, u: Vertex, v: Vertex) -> Result<(), InputError> {
        if self.listed == MAX_EDGES {
            let cause = format!("the file lists more than the limit of {MAX_EDGES} edges");
            return Err(self.error(cause));
        }
        self.listed += 1;
        if let Some(all) = &mut self.as_listed {
            all.push(ListedEdge { ends: (u, v), weight: None });
        }
        if u == v {
            self.first_loop.get_or_insert((self.line, u));
            self.looped.insert(u);
        } else {
            self.edges.push((u, v));
        }
        Ok(())
    }

    /// Whether the weights of edges are wanted.
    #[inline]
    pub(crate) fn is_weighted(&self) -> bool {
        self.options.is_weighted
    }

    /// Gives the last `count` edges this `weight`, if weights are wanted.
    #[inline]
    pub(crate) fn weigh(&mut self, count: usize, weight: f64) -> Result<(), InputError> {
        if self.is_weighted() && (weight < 0.0 || !weight.is_finite()) {
            return Err(self.error(format!("the weight is {weight}, but it must be 0 or more")));
        }
        let last = self.as_listed.iter_mut().flat_map(|all| all.iter_mut().rev().take(count));
        last.for_each(|edge| edge.weight = Some(weight));
        Ok(())
    }

    /// As [`Builder::weigh`], for a weight as it is written. An empty text is no weight.
    #[inline]
    pub(crate) fn weigh_as(
        &mut self,
        count: usize,
        text: impl AsRef<[u8]>,
    ) -> Result<(), InputError> {
        if !self.is_weighted() || text.as_ref().trim_ascii().is_empty() {
            return Ok(());
        }
        let field = str::from_utf8(text.as_ref().trim_ascii()).ok();
        if let Some((whole, rest)) = field.and_then(|field| field.split_once(','))
            && (1..=3).contains(&whole.len())
            && rest.len() == 3
            && !whole.starts_with('0')
        {
            return Err(self.error(format!(
                "the weight {whole},{rest} may be {whole}{rest} or {whole}.{rest}; write one of those"
            )));
        }
        let value = field.and_then(weight);
        let cause = || format!("the weight {} is no number", quote(text.as_ref()));
        self.weigh(count, value.ok_or_else(|| self.error(cause()))?)
    }

    /// The graph. Named vertices are in the order of the file, or by value if all are numbers.
    pub(crate) fn finish(mut self) -> Result<Problem, InputError> {
        if let Some(matrix) = self.matrix.take() {
            let problem = Problem::unknown(&self.file).derived(matrix)?;
            let (warnings, reading) = (self.warnings, Some(self.reading));
            return Ok(Problem { warnings, reading, color_count: None, ..problem });
        }
        if self.numbered.is_none() && self.names.is_empty() {
            return Err(self.error("the file has no vertices"));
        }
        if let Some(count) = self.numbered.filter(|&count| count > MAX_ISOLATED + 2 * self.listed) {
            let isolated = count - 2 * self.listed;
            return Err(self.error_at(self.first_line, format!(
                "the graph declares {count} vertices, of which at least {isolated} have no edge; \
                 the limit is {MAX_ISOLATED}, so leave them out"
            )));
        }
        self.keep_or_drop_loops();
        let about_file = |cause| InputError::new(&self.file, None, cause);
        let twin = compare_spellings(self.names.iter(), "vertices").map_err(about_file)?;
        self.warnings.extend(twin.map(|(_, cause)| about_file(cause)));
        self.sort_numeric_names();
        let count = self.numbered.unwrap_or(self.names.len());
        let graph = (self.computed.map_or_else(|| Graph::from_edges(count, self.edges), Ok))
            .map_err(|cause| InputError::new(&self.file, Some(self.line), cause))?;
        let mut problem = Problem::of_graph(&self.file, self.first_line, graph);
        if self.numbered.is_none() {
            problem.names.vertices = VertexNames::Listed(Arc::new(self.names));
        }
        self.reading.skipped.sort_unstable();
        let repeats = self.repeats.unwrap_or(RepeatedEdge::of(self.reading.format));
        problem.listed_edges = self.as_listed.map(|edges| Arc::new(ListedEdges { edges, repeats }));
        problem.groups = self.groups.map(Into::into);
        let (lists, warnings, reading) = (self.lists, self.warnings, Some(self.reading));
        Ok(Problem { lists, warnings, reading, ..problem })
    }

    /// Keeps the loops or drops them, as the user or else the format has it.
    fn keep_or_drop_loops(&mut self) {
        let Some((line, vertex)) = self.first_loop else { return };
        let drops = self.has_diagonal || self.reading.format.drops_loops();
        let habit = if drops { Loops::Drop } else { Loops::Keep };
        if self.options.loops.unwrap_or(habit) == Loops::Keep {
            return self.edges.extend(self.looped.iter().map(|&vertex| (vertex, vertex)));
        }
        self.reading.dropped_loops = self.looped.len();
        self.as_listed.iter_mut().for_each(|all| all.retain(|edge| edge.ends.0 != edge.ends.1));
        if self.options.loops.is_none() {
            let name = self.names.get_index(vertex.index());
            let name = name.map_or_else(|| vertex.number().to_string(), quote);
            self.warn(line, format!("vertex {name} has a self-loop; loops are dropped"));
        }
    }

    fn sort_numeric_names(&mut self) {
        let values: Option<Vec<_>> = self.names.iter().map(|it| number(it.as_bytes())).collect();
        let Some(values) = values.filter(|values| !values.is_sorted()) else { return };
        let mut places = vec![Vertex::new(0); values.len()];
        for (place, old) in (0..values.len()).sorted_by_key(|&old| values[old]).enumerate() {
            places[old] = Vertex::new(place);
        }
        let listed = self.as_listed.iter_mut().flatten().map(|edge| &mut edge.ends);
        for (u, v) in self.edges.iter_mut().chain(listed) {
            (*u, *v) = (places[u.index()], places[v.index()]);
        }
        for member in self.groups.iter_mut().flatten().flat_map(|group| &mut group.members) {
            *member = places[member.index()];
        }
        self.names.sort_by_cached_key(|name| number(name.as_bytes()));
    }
}
