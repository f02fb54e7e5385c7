//! A scene in DOT, for Graphviz to lay out. A puzzle comes with its places and its curves.

use std::io::{self, Write};

use itertools::Itertools;

use super::disc_layout::arch_over_cells;
use super::grid::Grid;
use super::options::MOST_VERTICES;
use super::own_graph::OwnGraph;
use super::scene::{CONFLICT_EDGE, Scene, VertexMark};
use crate::report::escape;
use crate::report::markup::Point;
use crate::report::text::description;

/// With more edges, Graphviz takes minutes to route them around the vertices.
const MOST_ROUTED: usize = 250;

pub(super) fn write_dot(out: &mut dyn Write, scene: &Scene<'_>) -> io::Result<()> {
    let (subject, palette) = (scene.subject, &scene.palette);
    let (graph, board) = (subject.instance.graph(), subject.problem.names().board());
    let (grid, is_drawn) = (board.map(Grid::of_discs), |&edge: &_| scene.is_drawn(edge));
    let key = scene.key.iter().map(|(mark, meaning)| match mark {
        VertexMark::Given => format!("double outline: {meaning}"),
        VertexMark::Ring => format!("heavy outline: {meaning}"),
        VertexMark::Badge(sign) => format!("{sign} {meaning}"),
    });
    let key = key.chain(scene.conflict_edges().map(|_| format!("heavy edge: {CONFLICT_EDGE}")));
    let heading = [subject.problem.name(), description(subject)];
    let heading = quote(heading.into_iter().chain(scene.captions.iter().cloned()).chain(key));
    let layout = match board {
        None if graph.vertex_count() > MOST_VERTICES => "sfdp, overlap=false",
        None => "neato, overlap=false, sep=\"+12\"",
        // It keeps the positions that the file has.
        Some(_) => "nop2",
    };
    let splines = graph.edges().filter(is_drawn).nth(MOST_ROUTED).is_none();
    writeln!(out, "graph trichrome {{")?;
    writeln!(out, "  graph [layout={layout}, splines={splines}, outputorder=edgesfirst];")?;
    writeln!(out, "  graph [fontname=Helvetica, labelloc=t, label={heading}];")?;
    writeln!(out, "  node [fontname=Helvetica, fontsize=11, margin=0.03, width=0.5];")?;
    writeln!(out, "  node [style=filled, fillcolor=white];\n  edge [color=\"#888888\"];")?;

    let own = OwnGraph::of(subject);
    let is_edge = |vertex| subject.problem.edge_ends(vertex).is_some();
    for (vertex, style) in graph.vertices().zip(&scene.styles).filter(|&(it, _)| !is_edge(it)) {
        let colors = style.color.iter().chain(&style.choices);
        let colors = colors.map(|&color| subject.color(color)).join("/");
        let colors = (!colors.is_empty()).then(|| format!("[{colors}]"));
        let label = quote([subject.vertex(vertex)].into_iter().chain(colors));
        write!(out, "  {} [label={label}", vertex.number())?;
        if let Some(hue) = style.color.map(|color| palette.hue(color)) {
            write!(out, ", fillcolor=\"{}\", fontcolor=\"{}\"", hue.paint, hue.ink)?;
        }
        if let Some(grid) = grid {
            write!(out, ", pos=\"{}\"", position(grid.center(vertex)))?;
        }
        style.marks.iter().try_for_each(|mark| match mark {
            VertexMark::Given => write!(out, ", peripheries=2"),
            VertexMark::Ring => write!(out, ", penwidth=4"),
            VertexMark::Badge(sign) => write!(out, ", xlabel=\"{sign}\""),
        })?;
        writeln!(out, "];")?;
    }
    own.iter().try_for_each(|own| write_own_graph(out, scene, own))?;
    let has_colored_edges = subject.problem.names().of_edges().is_some();
    for edge @ (u, v) in
        (!has_colored_edges).then(|| graph.edges()).into_iter().flatten().filter(is_drawn)
    {
        let is_heavy = scene.focus_of(edge).is_some() || scene.is_in_conflict(edge);
        if own.is_some() && !is_heavy {
            continue;
        }
        let curve = grid.filter(|_| u != v).map(|grid| {
            format!("pos=\"{}\"", arch_over_cells(grid, u, v).0.map(position).join(" "))
        });
        let style =
            curve.into_iter().chain(is_heavy.then(|| "color=black, penwidth=2".into())).join(", ");
        let style = if style.is_empty() { style } else { format!(" [{style}]") };
        writeln!(out, "  {} -- {}{style};", u.number(), v.number())?;
    }
    writeln!(out, "}}")
}

/// Writes the user's edges, with any colors, and the vertices that take no color.
fn write_own_graph(out: &mut dyn Write, scene: &Scene<'_>, own: &OwnGraph<'_>) -> io::Result<()> {
    for (vertex, name) in own.uncolored() {
        writeln!(out, "  {} [label={}];", vertex.number(), quote([name].into_iter()))?;
    }
    for (&(u, v), index) in own.derivation.pairs.iter().zip(own.derivation.first_edge()..) {
        write!(out, "  {} -- {}", own.first_vertex + u.number(), own.first_vertex + v.number())?;
        if let Some(style) = scene.styles.get(index) {
            let colors = style
                .color
                .iter()
                .chain(&style.choices)
                .map(|&it| scene.subject.color(it))
                .join("/");
            let signs = style.marks.iter().filter_map(|mark| {
                if let VertexMark::Badge(sign) = mark { Some(*sign) } else { None }
            });
            let paint = style.color.map_or("#888888", |color| scene.palette.hue(color).paint);
            let width = if style.marks.contains(&VertexMark::Ring) { 8 } else { 3 };
            let strands = if style.marks.contains(&VertexMark::Given) {
                [paint, "invis", paint].join(":")
            } else {
                paint.into()
            };
            let label = quote([colors + &String::from_iter(signs)].into_iter());
            write!(out, " [label={label}, color=\"{strands}\", penwidth={width}]")?;
        }
        writeln!(out, ";")?;
    }
    Ok(())
}

/// In Graphviz's points, which count upward. Its vertices are larger than the discs of an SVG.
fn position((x, y): Point) -> String {
    format!("{:.0},{:.0}", 1.5 * x, -1.5 * y)
}

/// A label of several lines. Graphviz expands backslashes and character entities in it.
fn quote(lines: impl Iterator<Item = String>) -> String {
    let plain = |line: String| {
        escape(&line).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
    };
    format!("\"{}\"", lines.map(plain).join("\\n"))
}
