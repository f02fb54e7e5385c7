//! Pictures of one instance: SVG, DOT for Graphviz, and a page that steps through a search.
//!
//! [`draw`] runs the search that a picture needs, and a [`scene`] says what is shown. A puzzle is
//! drawn as a [`grid`] of cells, or with its rules as a [`variant`], unless its edges are wanted;
//! anything with edges is drawn as a [`disc_graph`]. [`svg`] puts captions and a legend around each.

mod curve;
mod disc_graph;
mod disc_layout;
mod dot;
pub(crate) mod draw;
mod grid;
pub(crate) mod options;
mod own_graph;
mod palette;
mod placement;
mod scene;
mod steps;
mod svg;
mod variant;
mod vertex_shape;
