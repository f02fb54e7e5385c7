//! What is said of each format that is not read.

pub(super) const ASP: &str = "these are facts for ASP or Prolog, which are not read; write each edge as a row \
    of two names";
pub(super) const MINIZINC: &str = "this is MiniZinc data, whose meaning depends on its model; write each edge \
    as a row of two names";
pub(super) const GEOJSON: &str = "this is a map in GeoJSON, which has shapes but no borders between them; have \
    a GIS list the regions that touch, as an edge list";
pub(super) const TOPOJSON: &str = "this is a map in TopoJSON, which is not read; list the regions that touch, \
    as `topojson.neighbors` does, in an edge list";
pub(super) const SHAPEFILE: &str = "this is a map of shapes, which is not read; have a GIS list the regions \
    that touch, as an edge list";
pub(super) const EXACT_COVER: &str = "this is an exact-cover problem in Knuth's DLX format, not a graph or a \
    puzzle; give it to `trichrome cover`";
pub(super) const TGF: &str = "this is the Trivial Graph Format, which is not read; save it as GraphML, or keep \
    only the edges below the `#` line";
pub(super) const LEDA: &str =
    "this is a LEDA graph, which is not read; save it as GraphML or as an edge list";
pub(super) const LGL: &str =
    "this is an LGL file, which is not read; save it as NCOL, which is an edge list";
pub(super) const MULTILINE: &str = "this is a multiline adjacency list of networkx, which is not read; save \
    it with `write_adjlist` or `write_graphml`";
pub(super) const EMBEDDING: &str = "this is an embedding from the House of Graphs, with `x y` before the \
    neighbors, which is not read; download the graph as graph6 or as an adjacency list";
pub(super) const BIPARTITE: &str = "this is a bipartite network from KONECT, whose two columns number \
    different vertices; give one column a prefix and remove the `% bip` line";
pub(super) const TSPLIB: &str =
    "this is a TSPLIB file, which is not read; write each edge as a row of two names";
pub(super) const STEINLIB: &str =
    "this is a SteinLib file, which is not read; write its `E` lines as an edge list";
pub(super) const NETWORK: &str = "this is a network in UCINET's DL, NetDraw's VNA, GDF or Tulip's format, \
    which are not read; Gephi can save it as GraphML";
pub(super) const PLANAR_CODE: &str =
    "this is plantri's planar code, which is not read; `plantri -g` writes graph6";
pub(super) const ARRAY: &str = "this is binary data of NumPy, MATLAB, R or Parquet, or a pickle, which is not \
    read; save the graph as CSV, Matrix Market or GraphML";
pub(super) const PICTURE: &str =
    "this is a picture or a PDF, which is not read; type its puzzle or its edges as text";
pub(super) const MAP: &str =
    "this is the map that `encode` wrote; give it to `decode`, with the solver's answer";
pub(super) const CERTIFICATE: &str = "this is part of a certificate; give its folder to `verify`";
pub(super) const RESULT: &str =
    "this is a result that trichrome wrote, without the edges; give the graph's own file";
