//! GraphML, as its specification at graphml.graphdrawing.org has it, with the labels of yEd.

use std::collections::HashMap;

use quick_xml::events::BytesStart;
use trichrome_model::Vertex;

use super::labels::Labels;
use super::nodes::Nodes;
use crate::builder::Builder;
use crate::bytes::Lines;
use crate::error::InputError;
use crate::fields::number;
use crate::xml::{self, Xml};

pub(super) fn has_signature(head: &[u8]) -> bool {
    xml::has_root(head, "graphml")
}

pub(super) fn read(lines: Lines, builder: &mut Builder<'_>) -> Result<(), InputError> {
    let nodes = Nodes::new(builder);
    let mut reader = GraphmlReader {
        nodes,
        keys: HashMap::new(),
        labels: Default::default(),
        has_serial_ids: true,
        weight_keys: Vec::new(),
    };
    Xml::new(lines).for_each_child(|xml, name, _| match name {
        "graphml" => reader.root(xml),
        _ => Err(xml.unexpected(name, "as the root of GraphML")),
    })?;
    reader.nodes.finish(reader.labels.into_iter().filter(|_| reader.has_serial_ids))
}

/// The data of a node that can name it, with the most preferred first.
#[derive(Clone, Copy)]
enum Key {
    Name,
    Label,
    /// How yEd draws the node, with the text that it shows.
    Graphics,
}

struct GraphmlReader<'a, 'b> {
    nodes: Nodes<'a, 'b>,
    keys: HashMap<String, Key>,
    /// The labels for each kind of [`Key`].
    labels: [Labels; 3],
    /// Whether all ids so far are such as a program makes up.
    has_serial_ids: bool,
    /// If weights are wanted, the id and default of each key for them. networkx has one for each type.
    weight_keys: Vec<(String, String)>,
}

impl GraphmlReader<'_, '_> {
    fn root(&mut self, xml: &mut Xml) -> Result<(), InputError> {
        xml.for_each_child(|xml, name, tag| match name {
            "key" => self.key(xml, tag),
            "graph" => {
                self.nodes.start_graph(xml.line())?;
                self.graph(xml, tag)
            }
            "data" | "desc" => Ok(()),
            _ => Err(xml.unexpected(name, "outside a graph")),
        })
    }

    fn key(&mut self, xml: &mut Xml, tag: &BytesStart<'_>) -> Result<(), InputError> {
        let [id, owner, name, yed_type] =
            xml.attributes(tag, ["id", "for", "attr.name", "yfiles.type"])?;
        let is_weight =
            name.as_ref().or(id.as_ref()).is_some_and(|it| it.eq_ignore_ascii_case("weight"));
        if is_weight && owner.as_deref() != Some("node") && self.nodes.builder.is_weighted() {
            let mut default = String::new();
            xml.for_each_child(|xml, name, _| match name {
                "default" => xml.text().map(|text| default = text),
                _ => Ok(()),
            })?;
            self.weight_keys.push((id.unwrap_or_default().into(), default));
            return Ok(());
        }
        let (Some(id), None | Some("node" | "all")) = (id, owner.as_deref()) else { return Ok(()) };
        let key = match name.as_ref().unwrap_or(&id).to_ascii_lowercase().as_str() {
            _ if yed_type.as_deref() == Some("nodegraphics") => Key::Graphics,
            "name" => Key::Name,
            "label" => Key::Label,
            _ => return Ok(()),
        };
        self.keys.insert(id.into(), key);
        Ok(())
    }

    fn graph(&mut self, xml: &mut Xml, tag: &BytesStart<'_>) -> Result<(), InputError> {
        let [default] = xml.attributes(tag, ["edgedefault"])?;
        self.nodes.is_directed |= default.as_deref() == Some("directed");
        xml.for_each_child(|xml, name, tag| match name {
            "edge" => self.edge(xml, tag),
            "node" => self.node(xml, tag),
            // Old versions of Gephi declare their keys inside the graph.
            "key" => self.key(xml, tag),
            "hyperedge" => Err(xml.error("hyperedges are not read; give each pair as an edge")),
            _ => pass_over(xml, name, "in a graph"),
        })
    }

    fn node(&mut self, xml: &mut Xml, tag: &BytesStart<'_>) -> Result<(), InputError> {
        let [id] = xml.attributes(tag, ["id"])?;
        let vertex = self.nodes.node(xml.line(), id.as_deref())?;
        self.has_serial_ids &= id.is_some_and(|id| is_serial(&id));
        xml.for_each_child(|xml, name, tag| match name {
            "data" if self.has_serial_ids => self.data(xml, tag, vertex),
            "graph" => self.nested_graph(xml, tag),
            "port" => Ok(()),
            _ => pass_over(xml, name, "in a node"),
        })
    }

    fn edge(&mut self, xml: &mut Xml, tag: &BytesStart<'_>) -> Result<(), InputError> {
        let [source, target, directed] = xml.attributes(tag, ["source", "target", "directed"])?;
        self.nodes.is_directed |= matches!(directed.as_deref(), Some("true" | "1"));
        self.nodes.edge(xml.line(), source.as_deref(), target.as_deref())?;
        for (_, default) in &self.weight_keys {
            self.nodes.builder.weigh_as(1, default)?;
        }
        xml.for_each_child(|xml, name, tag| match name {
            "graph" => self.nested_graph(xml, tag),
            "data" if self.is_weight(xml, tag)? => self.nodes.builder.weigh_as(1, xml.text()?),
            _ => pass_over(xml, name, "in an edge"),
        })
    }

    fn is_weight(&self, xml: &Xml, data: &BytesStart<'_>) -> Result<bool, InputError> {
        if self.weight_keys.is_empty() {
            return Ok(false);
        }
        let [id] = xml.attributes(data, ["key"])?;
        Ok(self.weight_keys.iter().any(|(wanted, _)| id.as_deref() == Some(wanted)))
    }

    fn nested_graph(&mut self, xml: &mut Xml, tag: &BytesStart<'_>) -> Result<(), InputError> {
        self.nodes.note_group(xml.line());
        self.graph(xml, tag)
    }

    fn data(&mut self, xml: &mut Xml, tag: &BytesStart<'_>, of: Vertex) -> Result<(), InputError> {
        let [id] = xml.attributes(tag, ["key"])?;
        let Some(&key) = id.and_then(|id| self.keys.get(id.as_ref())) else { return Ok(()) };
        let label = match key {
            Key::Name | Key::Label => xml.text()?,
            Key::Graphics => first_node_label(xml)?,
        };
        self.labels[key as usize].set(of, &label);
        Ok(())
    }
}

/// Accepts an element that cannot add to the graph, and refuses one that may.
fn pass_over(xml: &Xml, name: &str, place: &str) -> Result<(), InputError> {
    match name {
        "locator" | "include" => Err(xml.error("a part of the graph is in another file")),
        "data" | "desc" => Ok(()),
        _ => Err(xml.unexpected(name, place)),
    }
}

/// The first text that a `NodeLabel` has, at any depth in the element that has just started.
fn first_node_label(xml: &mut Xml) -> Result<String, InputError> {
    let mut label = String::new();
    xml.for_each_child(|xml, name, _| {
        if label.trim().is_empty() {
            label = if name == "NodeLabel" { xml.text()? } else { first_node_label(xml)? };
        }
        Ok(())
    })?;
    Ok(label)
}

/// Whether `id` is like `n7` or, as yEd has it inside a group, `n2::n7`.
fn is_serial(id: &str) -> bool {
    id.split("::").all(|part| part.strip_prefix('n').and_then(|it| number(it.as_bytes())).is_some())
}
