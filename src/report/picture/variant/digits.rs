//! The digits of a variant. They are plain type, since tiles of color would hide its rules.

use itertools::Itertools;
use trichrome_model::Allowed;
use trichrome_model::sudoku::Board;

use super::drawing::{BLACK, center, moved, rectangle};
use crate::report::markup::{Canvas, Point};
use crate::report::picture::grid::{CELL, MOST_PENCILMARKS};
use crate::report::picture::scene::{Scene, VertexMark};
use crate::report::picture::vertex_shape::{badge, label_size};

/// The paint of a digit that is not given.
const FOUND: &str = "#1d5fd0";

/// Keeps type clear of the lines under it.
const HALO: &str =
    "stroke=\"#fff\" stroke-opacity=\"0.7\" stroke-width=\"2.5\" paint-order=\"stroke\"";

/// Tints and outlines a cell that the picture is about.
pub(super) fn highlight(canvas: &mut Canvas, at: Point, side: f64) {
    let paint = "fill=\"#ffe94d\" fill-opacity=\"0.4\" stroke=\"#d9480f\" stroke-width=\"2\"";
    canvas.path(&rectangle(at, side, side), paint);
}

/// A sample for the key, of a digit that is given.
pub(super) fn given_sample(canvas: &mut Canvas, at: Point) {
    canvas.label(at, 17.0, &format!("fill=\"{BLACK}\" font-weight=\"bold\""), "1");
}

pub(super) fn draw_highlights(canvas: &mut Canvas, board: &Board, scene: &Scene<'_>) {
    for (&cell, style) in board.cells().iter().zip(&scene.styles) {
        if style.marks.contains(&VertexMark::Ring) {
            highlight(canvas, center(cell), CELL - 4.0);
        }
    }
}

pub(super) fn draw_digits(canvas: &mut Canvas, board: &Board, scene: &Scene<'_>) {
    for (vertex, style) in board.graph().vertices().zip(&scene.styles) {
        let at = center(board.cells()[vertex.index()]);
        if let Some(color) = style.color {
            let is_given = scene.subject.instance.lists().allowed(vertex) == Allowed::Given(color);
            let (paint, weight) = if is_given { (BLACK, "bold") } else { (FOUND, "normal") };
            let (label, opacity) =
                (scene.palette.label(color), if style.is_faded { 0.45 } else { 1.0 });
            let look = format!(
                "fill=\"{paint}\" font-weight=\"{weight}\" fill-opacity=\"{opacity}\" {HALO}"
            );
            canvas.label(at, label_size(&label) * CELL, &look, &label);
        }
        draw_candidates(
            canvas,
            at,
            &style.choices.iter().map(|&it| scene.palette.label(it)).collect_vec(),
        );
        for mark in &style.marks {
            if let VertexMark::Badge(sign) = *mark {
                badge(canvas, moved(at, (1.0, -1.0), 16.0), sign);
            }
        }
    }
}

fn draw_candidates(canvas: &mut Canvas, (x, y): Point, labels: &[String]) {
    let look = format!("fill=\"{FOUND}\" {HALO}");
    if labels.len() > MOST_PENCILMARKS {
        return canvas.label((x, y), 9.0, &look, &format!("1 of {}", labels.len()));
    }
    let is_terse = labels.iter().all(|label| label.chars().count() == 1);
    let (each, size) = match (is_terse, labels.len()) {
        (true, 0..=3) => (3, 16.0),
        (true, 4..=10) => (5, 12.0),
        (false, 0..=6) => (2, 11.0),
        _ => (5, 6.5),
    };
    let rows = labels.chunks(each);
    let top = y - size * (rows.len() as f64 - 1.0) / 2.0;
    for (index, row) in rows.enumerate() {
        canvas.label(
            (x, top + size * index as f64),
            size,
            &look,
            &row.join(if is_terse { "" } else { " " }),
        );
    }
}
