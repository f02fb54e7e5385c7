//! DOT, by the grammar at graphviz.org/doc/info/lang.html, with the lists `a, b` that Graphviz
//! also takes.

mod ends;
mod tokens;

use trichrome_model::Vertex;

use super::labels::{Labels, name_vertices};
use crate::builder::Builder;
use crate::bytes::Lines;
use crate::error::InputError;
use crate::fields::number;
use crate::listed_edges::RepeatedEdge;
use crate::reading::Support;
use crate::scanner::MAX_DEPTH;
use ends::{EdgeEnd, Ends, Scope};
use tokens::DotToken::{self, Mark};
use tokens::Tokens;

pub(super) fn has_signature(head: &[u8]) -> bool {
    // In an edge list of networkx, `graph b {}` is an edge and its data.
    let is_first_row = |tokens: &mut Tokens| {
        let is_data = matches!(tokens.token, Mark(b'\''));
        is_data || (tokens.take(Mark(b'}')) == Ok(true) && tokens.token != DotToken::EdgeEnd)
    };
    Tokens::new(Lines::of_bytes(head.to_vec())).is_ok_and(|mut tokens| {
        // A fault in the first statement is left for the reader to report.
        header(&mut tokens).is_ok() && (tokens.advance().is_err() || !is_first_row(&mut tokens))
    })
}

pub(super) fn read(lines: Lines, builder: &mut Builder<'_>) -> Result<(), InputError> {
    let mut tokens = Tokens::new(lines)?;
    (builder.first_line, builder.line) = (tokens.line, tokens.line);
    builder.repeats = (tokens.token == DotToken::Strict).then_some(RepeatedEdge::Same);
    if header(&mut tokens)? == DotToken::Digraph {
        builder.explain("directions are ignored");
    }
    builder.support = Support::Confirmed;
    let (ends, chain, labels, id, weight) = Default::default();
    let mut parser =
        DotParser { tokens, builder, ends, chain, labels, id, weight, has_warned: false };
    parser.body(Scope::Unnamed(0), 0)?;
    let DotParser { mut tokens, labels, .. } = parser;
    tokens.take(Mark(b';'))?;
    if matches!(tokens.token, DotToken::Strict | DotToken::Graph | DotToken::Digraph) {
        return Err(tokens.error("a second graph starts here; put each graph in a file of its own"));
    } else if tokens.token != DotToken::EdgeEnd {
        return Err(tokens.expected("nothing after the `}` that closes the graph"));
    }
    // Programs such as igraph number the vertices from 0, and keep their names in an attribute.
    let count = builder.names().len();
    if builder.names().iter().all(|id| number(id.as_bytes()).is_some_and(|id| id < count)) {
        name_vertices(builder, count, labels);
    }
    Ok(())
}

/// Reads up to the graph's `{`, and returns the keyword that gives its kind.
fn header(tokens: &mut Tokens) -> Result<DotToken, InputError> {
    tokens.take(DotToken::Strict)?;
    let kind = tokens.token;
    if !tokens.take(DotToken::Graph)? && !tokens.take(DotToken::Digraph)? {
        return Err(tokens.expected("`graph` or `digraph`"));
    } else if tokens.is_id() {
        tokens.advance()?;
    }
    if tokens.token == Mark(b'{') { Ok(kind) } else { Err(tokens.expected("`{`")) }
}

struct DotParser<'a, 'b> {
    tokens: Tokens,
    builder: &'a mut Builder<'b>,
    ends: Ends,
    /// The ends so far of each statement that is open, with their lines.
    chain: Vec<(u64, EdgeEnd)>,
    /// The values of the attributes `name` and `label`.
    labels: [Labels; 2],
    /// The id that was last taken.
    id: String,
    /// The weight that `edge [weight=…]` has set, in this body or one around it.
    weight: String,
    /// Whether the user has been told what a comma means in a chain of edges.
    has_warned: bool,
}

impl DotParser<'_, '_> {
    /// Reads statements between braces.
    fn body(&mut self, scope: Scope, depth: usize) -> Result<(), InputError> {
        if depth > MAX_DEPTH {
            let cause = format!("subgraphs are nested more than {MAX_DEPTH} deep");
            return Err(self.tokens.error(cause));
        } else if !self.tokens.take(Mark(b'{'))? {
            return Err(self.tokens.expected("`{`"));
        }
        let outer_weight = self.weight.clone();
        while !self.tokens.take(Mark(b'}'))? {
            match self.tokens.token {
                Mark(b';') => self.tokens.advance()?,
                kind @ (DotToken::Graph | DotToken::Node | DotToken::Edge) => {
                    self.tokens.advance()?;
                    if self.tokens.token != Mark(b'[') {
                        return Err(self.tokens.expected("`[` after `graph`, `node` or `edge`"));
                    }
                    if let (DotToken::Edge, Some(weight)) = (kind, self.attributes(None)?) {
                        self.weight = weight;
                    }
                }
                _ => self.statement(scope, depth)?,
            }
        }
        self.weight = outer_weight;
        Ok(())
    }

    /// Reads `key = value`, a vertex, a subgraph, or a chain of edges.
    fn statement(&mut self, scope: Scope, depth: usize) -> Result<(), InputError> {
        let (start, line) = (self.chain.len(), self.tokens.line);
        let mut lone = None;
        let first = if matches!(self.tokens.token, DotToken::Subgraph | Mark(b'{')) {
            self.subgraph(scope, depth)?
        } else {
            self.tokens.take_id(&mut self.id, "a statement or `}`")?;
            if self.tokens.take(Mark(b'='))? {
                return self.tokens.take_id(&mut self.id, "a value");
            }
            let end = self.vertices(line, false)?;
            if matches!(&end, EdgeEnd::Written(range) if range.len() == 1) {
                lone = self.ends.mentions.last().copied();
            }
            end
        };
        self.chain.push((line, first));
        while self.tokens.take(DotToken::Link)? {
            let line = self.tokens.line;
            let end = if matches!(self.tokens.token, DotToken::Subgraph | Mark(b'{')) {
                self.subgraph(scope, depth)?
            } else {
                self.tokens.take_id(&mut self.id, "a vertex or a subgraph")?;
                self.vertices(line, true)?
            };
            self.chain.push((line, end));
            lone = None;
        }
        // Graphviz makes the edges only now, when a named subgraph has all its bodies.
        let listed = self.builder.listed_edges();
        for pair in self.chain[start..].windows(2) {
            self.builder.line = pair[1].0;
            self.ends.join(&pair[0].1, &pair[1].1, self.builder)?;
        }
        self.chain.truncate(start);
        let (count, weight) = (self.builder.listed_edges() - listed, self.attributes(lone)?);
        if count == 0 {
            Ok(())
        } else {
            self.builder.weigh_as(count, weight.as_ref().unwrap_or(&self.weight))
        }
    }

    /// Reads one vertex or a list of them, with their ports. The first id has been taken, on `line`.
    fn vertices(&mut self, line: u64, follows_link: bool) -> Result<EdgeEnd, InputError> {
        let start = self.ends.mentions.len();
        self.builder.line = line;
        loop {
            self.ends.mentions.push(self.builder.vertex(&self.id)?);
            for _port_and_compass_point in 0..2 {
                if self.tokens.take(Mark(b':'))? {
                    self.tokens.take_id(&mut self.id, "a port")?;
                }
            }
            if !self.tokens.take(Mark(b','))? {
                break;
            }
            self.builder.line = self.tokens.line;
            self.tokens.take_id(&mut self.id, "a vertex after the comma")?;
        }
        let list = start..self.ends.mentions.len();
        if list.len() > 1 && follows_link && self.tokens.token == DotToken::Link && !self.has_warned
        {
            self.has_warned = true;
            let cause = "in DOT, `a -- b, c -- d` joins a and d to both b and c; `;` parts edges";
            self.builder.warn(line, cause);
        }
        Ok(EdgeEnd::Written(list))
    }

    fn subgraph(&mut self, parent: Scope, depth: usize) -> Result<EdgeEnd, InputError> {
        let mut name = None;
        if self.tokens.take(DotToken::Subgraph)? && self.tokens.is_id() {
            self.tokens.take_id(name.insert(String::new()), "a name")?;
        }
        let (scope, start) = (self.ends.open(parent, name), self.ends.mentions.len());
        self.body(scope, depth + 1)?;
        Ok(self.ends.close(scope, start))
    }

    /// Reads any lists of attributes, and keeps the labels that they give to `vertex`. Returns any weight.
    fn attributes(&mut self, vertex: Option<Vertex>) -> Result<Option<String>, InputError> {
        let mut weight = None;
        while self.tokens.take(Mark(b'['))? {
            while !self.tokens.take(Mark(b']'))? {
                self.tokens.take_id(&mut self.id, "an attribute or `]`")?;
                let kind = ["name", "label"].iter().position(|key| *key == self.id);
                let is_weight = self.builder.is_weighted() && self.id == "weight";
                if self.tokens.take(Mark(b'='))? {
                    let is_plain = self.tokens.token == DotToken::Id;
                    self.tokens.take_id(&mut self.id, "a value")?;
                    weight = is_weight.then(|| self.id.clone()).or(weight);
                    // In a label, `\N` stands for the id.
                    if let (Some(vertex), Some(kind), true) = (vertex, kind, is_plain)
                        && !self.id.contains("\\N")
                    {
                        self.labels[kind].set(vertex, &self.id.replace(r"\\", r"\"));
                    }
                }
                _ = self.tokens.take(Mark(b','))? || self.tokens.take(Mark(b';'))?;
            }
        }
        Ok(weight)
    }
}
