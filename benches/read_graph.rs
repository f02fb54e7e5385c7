//! How loading a graph grows with its edges in each format, beside networkx: whole processes.
//!
//! `PYTHON` names an interpreter that has networkx.

mod measure;

use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::Path;
use std::process::Command;

use measure::Cost;

const EDGES_PER_VERTEX: usize = 10;

/// How to write a graph in one format, laid out as networkx does it. Vertices count from 1.
struct Layout {
    extension: &'static str,
    start: fn(usize) -> String,
    vertex: fn(usize) -> String,
    before_edges: &'static str,
    edge: fn(usize, usize) -> String,
    end: &'static str,
    /// The function of networkx that the reader is compared with.
    peer: Option<&'static str>,
}

const LAYOUTS: [Layout; 5] = [
    Layout {
        extension: "graphml",
        start: |_| {
            "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n  \
            <graph edgedefault=\"undirected\">"
                .into()
        },
        vertex: |v| format!("    <node id=\"v{v}\" />"),
        before_edges: "",
        edge: |u, v| format!("    <edge source=\"v{u}\" target=\"v{v}\" />"),
        end: "  </graph>\n</graphml>",
        peer: Some("read_graphml"),
    },
    Layout {
        extension: "gml",
        start: |_| "graph [".into(),
        vertex: |v| format!("  node [\n    id {v}\n    label \"v{v}\"\n  ]"),
        before_edges: "",
        edge: |u, v| format!("  edge [\n    source {u}\n    target {v}\n  ]"),
        end: "]",
        peer: Some("read_gml"),
    },
    Layout {
        extension: "gexf",
        start: |_| "<gexf version=\"1.2\">\n  <graph>\n    <nodes>".into(),
        vertex: |v| format!("      <node id=\"{v}\" label=\"v{v}\" />"),
        before_edges: "    </nodes>\n    <edges>",
        edge: |u, v| format!("      <edge source=\"{u}\" target=\"{v}\" />"),
        end: "    </edges>\n  </graph>\n</gexf>",
        peer: None,
    },
    Layout {
        extension: "dot",
        start: |_| "strict graph {".into(),
        vertex: |v| format!("v{v};"),
        before_edges: "",
        edge: |u, v| format!("v{u} -- v{v};"),
        end: "}",
        peer: None,
    },
    Layout {
        extension: "net",
        start: |count| format!("*vertices {count}"),
        vertex: |v| format!("{v} v{v} 0.0 0.0 ellipse"),
        before_edges: "*edges",
        edge: |u, v| format!("{u} {v} 1.0"),
        end: "",
        peer: None,
    },
];

fn main() {
    let folder = tempfile::tempdir().unwrap();
    println!("| format | reader | edges | seconds | MB |\n| --- | --- | ---: | ---: | ---: |");
    let mut ratios = vec![measure_col(folder.path())];
    ratios.extend(LAYOUTS.iter().map(|layout| measure_layout(folder.path(), layout)));
    println!("\n| format | ten times the edges: time | memory | networkx's time to ours |");
    println!("| --- | ---: | ---: | ---: |\n{}", ratios.join("\n"));
}

/// Prints the costs of `.col` files, and returns the row of their ratios.
fn measure_col(folder: &Path) -> String {
    let sizes = [1_000_000, 10_000_000];
    let path = |edges| folder.join(format!("{edges}.col"));
    let commands = sizes.map(|edges| {
        measure::write_random_graph(&path(edges), edges / EDGES_PER_VERTEX, edges);
        let mut command = measure::trichrome();
        command.arg("encode").arg(path(edges)).args(["--to", "col", "--stats"]);
        command
    });
    let costs = measure::median_costs(commands, 5);
    let list = folder.join("edges.txt");
    write_edge_list(&path(sizes[1]), &list);
    let peer = networkx("read_edgelist(sys.argv[1], nodetype=int, data=False)", &list);
    report("col", sizes, costs, Some((1, peer)))
}

/// Prints the costs of one format, and returns the row of their ratios.
fn measure_layout(folder: &Path, layout: &Layout) -> String {
    let sizes = [200_000, 2_000_000];
    let path = |edges| folder.join(format!("{edges}.{}", layout.extension));
    let commands = sizes.map(|edges| {
        write_graph(&path(edges), layout, edges);
        let mut command = measure::trichrome();
        command.arg("inspect").arg(path(edges));
        command
    });
    let costs = measure::median_costs(commands, 5);
    let peer = layout.peer.map(|read| networkx(&format!("{read}(sys.argv[1])"), &path(sizes[0])));
    report(layout.extension, sizes, costs, peer.map(|cost| (0, cost)))
}

/// The `peer` has read the file at one index of `sizes`.
fn report(name: &str, sizes: [usize; 2], costs: [Cost; 2], peer: Option<(usize, Cost)>) -> String {
    let own = costs.into_iter().enumerate().map(|run| ("trichrome", run));
    for (reader, (at, cost)) in own.chain(peer.map(|run| ("networkx", run))) {
        let (edges, Cost { seconds, megabytes, .. }) = (sizes[at], cost);
        println!("| {name} | {reader} | {edges} | {seconds:.3} | {megabytes:.0} |");
    }
    let [small, large] = costs;
    let (time, memory) = (large.seconds / small.seconds, large.megabytes / small.megabytes);
    let lead = peer.map(|(at, peer)| format!("{:.1}", peer.seconds / costs[at].seconds));
    format!("| {name} | {time:.1} | {memory:.1} | {} |", lead.unwrap_or_default())
}

fn networkx(call: &str, file: &Path) -> Cost {
    let python = std::env::var_os("PYTHON").unwrap_or_else(|| "python3".into());
    let script = format!("import sys, networkx, os\ngraph = networkx.{call}\nos._exit(0)");
    measure::cost(Command::new(python).args(["-c", &script]).arg(file))
}

/// Writes a random graph without repeated edges, which networkx would refuse in GML.
fn write_graph(path: &Path, layout: &Layout, edges: usize) {
    let (count, mut random) = (edges / EDGES_PER_VERTEX, fastrand::Rng::with_seed(1));
    let mut out = BufWriter::new(File::create(path).unwrap());
    let mut line = |text: &str| writeln!(out, "{text}").unwrap();
    line(&(layout.start)(count));
    (1..=count).for_each(|v| line(&(layout.vertex)(v)));
    line(layout.before_edges);
    // Each edge of a vertex goes ahead by a step from a band of its own, less than half way round.
    let width = (count / 2 - 1) / EDGES_PER_VERTEX;
    for (u, band) in itertools::iproduct!(0..count, 0..EDGES_PER_VERTEX) {
        let v = (u + band * width + random.usize(1..=width)) % count;
        line(&(layout.edge)(u + 1, v + 1));
    }
    line(layout.end);
    out.flush().unwrap();
}

/// The same edges as plain pairs, since networkx reads no DIMACS.
fn write_edge_list(graph: &Path, list: &Path) {
    let mut out = BufWriter::new(File::create(list).unwrap());
    for line in BufReader::new(File::open(graph).unwrap()).lines() {
        if let Some(pair) = line.unwrap().strip_prefix("e ") {
            writeln!(out, "{pair}").unwrap();
        }
    }
    out.flush().unwrap();
}
