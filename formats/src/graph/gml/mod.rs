//! GML, as in Himsolt's "GML: A portable Graph File Format": nested lists of keys and values.

mod pairs;

use super::labels::Labels;
use super::nodes::Nodes;
use crate::builder::Builder;
use crate::bytes::Lines;
use crate::error::InputError;
use pairs::GmlPairs;

/// Whether `head` has well-formed pairs up to the first one inside `graph [`.
pub(super) fn has_signature(head: &[u8]) -> bool {
    let mut pairs = GmlPairs::new(Lines::of_bytes(head.to_vec()));
    while pairs.advance() == Ok(true) {
        if pairs.is_list_called("graph") {
            return pairs.advance().is_ok();
        } else if skip_value(&mut pairs).is_err() {
            break;
        }
    }
    false
}

pub(super) fn read(lines: Lines, builder: &mut Builder<'_>) -> Result<(), InputError> {
    let (pairs, nodes) = (GmlPairs::new(lines), Nodes::new(builder));
    let mut reader =
        GmlReader { pairs, nodes, labels: Default::default(), ends: Default::default() };
    while reader.pairs.advance()? {
        if reader.pairs.is_list_called("graph") {
            reader.graph()?;
        } else if reader.pairs.is_list_called("node") || reader.pairs.is_list_called("edge") {
            return Err(reader.pairs.error("this node or edge is outside `graph [ … ]`"));
        } else {
            skip_value(&mut reader.pairs)?;
        }
    }
    reader.nodes.finish(reader.labels)
}

struct GmlReader<'a, 'b> {
    pairs: GmlPairs,
    nodes: Nodes<'a, 'b>,
    /// The values of `label`, and those of `name`, which igraph writes.
    labels: [Labels; 2],
    /// The source and target of the edge in hand, kept so that no edge allocates.
    ends: [String; 2],
}

impl GmlReader<'_, '_> {
    fn graph(&mut self) -> Result<(), InputError> {
        self.nodes.start_graph(self.pairs.line)?;
        while self.pairs.advance()? {
            if self.pairs.is_list_called("edge") {
                self.edge()?;
            } else if self.pairs.is_list_called("node") {
                self.node()?;
            } else if self.pairs.is_list_called("hyperedge") {
                return Err(self.pairs.error("hyperedges are not read; give each pair as an edge"));
            } else if matches!(self.pairs.key.as_slice(), b"node" | b"edge") {
                return Err(self
                    .pairs
                    .error("a node or an edge needs a list, as in `node [ id 1 ]`"));
            } else if self.pairs.is_list() {
                skip_value(&mut self.pairs)?;
            } else if self.pairs.key == b"directed" {
                self.nodes.is_directed = self.pairs.value()? != "0";
            }
        }
        Ok(())
    }

    fn node(&mut self) -> Result<(), InputError> {
        let line = self.pairs.line;
        let (mut id, mut label, mut name) = (None, None, None);
        while self.pairs.advance()? {
            match self.pairs.key.as_slice() {
                _ if self.pairs.is_list() => skip_value(&mut self.pairs)?,
                b"id" if id.is_some() => {
                    return Err(self.pairs.error("this node has a second `id`"));
                }
                b"id" => id = Some(self.pairs.value()?.into_owned()),
                b"label" if label.is_none() => label = Some(self.pairs.value()?.into_owned()),
                b"name" if name.is_none() => name = Some(self.pairs.value()?.into_owned()),
                // This is how yEd marks a node that holds others.
                b"isGroup" if self.pairs.value()? != "0" => self.nodes.note_group(line),
                _ => {}
            }
        }
        // The specification lets a node without edges go without an id.
        let id = id.unwrap_or_else(|| format!("(node {})", self.nodes.builder.names().len() + 1));
        let vertex = self.nodes.node(line, Some(&id))?;
        for (labels, label) in self.labels.iter_mut().zip([label, name]) {
            labels.set(vertex, &label.unwrap_or_default());
        }
        Ok(())
    }

    fn edge(&mut self) -> Result<(), InputError> {
        let (line, mut is_given, mut weight) = (self.pairs.line, [false; 2], String::new());
        while self.pairs.advance()? {
            let end = match self.pairs.key.as_slice() {
                b"source" if !self.pairs.is_list() => 0,
                b"target" if !self.pairs.is_list() => 1,
                b"weight" | b"value"
                    if self.nodes.builder.is_weighted() && !self.pairs.is_list() =>
                {
                    if weight.is_empty() || self.pairs.key == b"weight" {
                        weight = self.pairs.value()?.into_owned();
                    }
                    continue;
                }
                _ => {
                    skip_value(&mut self.pairs)?;
                    continue;
                }
            };
            if std::mem::replace(&mut is_given[end], true) {
                return Err(self.pairs.error("this edge has a second `source` or `target`"));
            }
            self.ends[end].clear();
            self.ends[end].push_str(&self.pairs.value()?);
        }
        let [source, target] = [0, 1].map(|end| is_given[end].then_some(self.ends[end].as_str()));
        self.nodes.edge(line, source, target)?;
        self.nodes.builder.weigh_as(1, weight)
    }
}

/// Passes over the value in hand. Its keys mean nothing here, unless it is a graph of its own.
fn skip_value(pairs: &mut GmlPairs) -> Result<(), InputError> {
    if pairs.is_list() {
        let is_graph = pairs.is_list_called("graph");
        while pairs.advance()? {
            if is_graph && (pairs.is_list_called("node") || pairs.is_list_called("edge")) {
                return Err(pairs.error("nested graphs are not read in GML"));
            }
            skip_value(pairs)?;
        }
    }
    Ok(())
}
