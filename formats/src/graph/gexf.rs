//! GEXF, the format of Gephi, in the versions 1.0 to 1.3 that gexf.net specifies.

use quick_xml::events::BytesStart;

use super::labels::Labels;
use super::nodes::Nodes;
use crate::builder::Builder;
use crate::bytes::Lines;
use crate::error::InputError;
use crate::xml::{self, Xml};

pub(super) fn has_signature(head: &[u8]) -> bool {
    xml::has_root(head, "gexf")
}

pub(super) fn read(lines: Lines, builder: &mut Builder<'_>) -> Result<(), InputError> {
    let mut reader = GexfReader { nodes: Nodes::new(builder), labels: Labels::default() };
    Xml::new(lines).for_each_child(|xml, name, _| match name {
        "gexf" => xml.for_each_child(|xml, name, tag| match name {
            "graph" => reader.graph(xml, tag),
            "meta" => Ok(()),
            _ => Err(xml.unexpected(name, "outside a graph")),
        }),
        _ => Err(xml.unexpected(name, "as the root of GEXF")),
    })?;
    reader.nodes.finish([reader.labels])
}

struct GexfReader<'a, 'b> {
    nodes: Nodes<'a, 'b>,
    labels: Labels,
}

impl GexfReader<'_, '_> {
    fn graph(&mut self, xml: &mut Xml, tag: &BytesStart<'_>) -> Result<(), InputError> {
        self.nodes.start_graph(xml.line())?;
        let [default, mode] = xml.attributes(tag, ["defaultedgetype", "mode"])?;
        self.nodes.is_directed = default.as_deref() == Some("directed");
        if mode.as_deref() == Some("dynamic") {
            let cause = "the graph changes over time; the nodes and edges of all times are read";
            self.nodes.builder.warn(xml.line(), cause);
        }
        xml.for_each_child(|xml, name, _| match name {
            "nodes" => self.node_list(xml),
            "edges" => self.edge_list(xml),
            "attributes" | "attvalues" | "meta" => Ok(()),
            _ => Err(xml.unexpected(name, "in a graph")),
        })
    }

    fn node_list(&mut self, xml: &mut Xml) -> Result<(), InputError> {
        xml.for_each_child(|xml, name, tag| match name {
            "node" => self.node(xml, tag),
            _ => Err(xml.unexpected(name, "among the nodes")),
        })
    }

    fn node(&mut self, xml: &mut Xml, tag: &BytesStart<'_>) -> Result<(), InputError> {
        let [id, label, parent] = xml.attributes(tag, ["id", "label", "pid"])?;
        let vertex = self.nodes.node(xml.line(), id.as_deref())?;
        self.labels.set(vertex, &label.unwrap_or_default());
        if parent.is_some() {
            self.nodes.note_group(xml.line());
        }
        xml.for_each_child(|xml, name, _| match name {
            "nodes" => {
                self.nodes.note_group(xml.line());
                self.node_list(xml)
            }
            "parents" => {
                self.nodes.note_group(xml.line());
                Ok(())
            }
            "edges" => self.edge_list(xml),
            "node" | "edge" => Err(xml.unexpected(name, "in a node")),
            _ => Ok(()),
        })
    }

    fn edge_list(&mut self, xml: &mut Xml) -> Result<(), InputError> {
        xml.for_each_child(|xml, name, tag| match name {
            "edge" => self.edge(xml, tag),
            _ => Err(xml.unexpected(name, "among the edges")),
        })
    }

    fn edge(&mut self, xml: &mut Xml, tag: &BytesStart<'_>) -> Result<(), InputError> {
        let [source, target, kind, weight] =
            xml.attributes(tag, ["source", "target", "type", "weight"])?;
        self.nodes.is_directed |= kind.as_deref() == Some("directed");
        self.nodes.edge(xml.line(), source.as_deref(), target.as_deref())?;
        self.nodes.builder.weigh_as(1, &*weight.unwrap_or_default())?;
        xml.for_each_child(|xml, name, _| match name {
            "node" | "nodes" | "edge" | "edges" => Err(xml.unexpected(name, "in an edge")),
            _ => Ok(()),
        })
    }
}
