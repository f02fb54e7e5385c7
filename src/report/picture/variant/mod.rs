//! A puzzle with cages, lines and other rules, as setters draw it.
//!
//! The [`painter`] turns each rule into a [`drawing`], by way of [`areas`], [`lines`], [`signs`] and
//! [`outside`]. The drawings are then stacked by depth, with the grid among them and the [`digits`] on top.

mod areas;
mod digits;
mod drawing;
mod lines;
mod outside;
mod painter;
mod signs;

use itertools::Itertools;
use trichrome_model::sudoku::{Board, Rule};

use self::drawing::{FAULT, MarkDepth, RuleDrawing};
use self::painter::RulePainter;
use super::grid::{Grid, extra_houses};
use super::scene::{Scene, VertexMark};
use super::vertex_shape::badge;
use crate::report::markup::{Canvas, Point};
use crate::task::Requirement;

/// The most rules that get a caption.
const MOST_CAPTIONS: usize = 20;

const ROUND: &str = "stroke-linecap=\"round\" stroke-linejoin=\"round\"";

const DEPTHS: [MarkDepth; 4] =
    [MarkDepth::Shade, MarkDepth::WideLine, MarkDepth::ThinLine, MarkDepth::Sign];

/// Draws a sample for the key around a point.
pub(super) type KeySample<'a> = Box<dyn Fn(&mut Canvas, Point) + 'a>;

pub(super) struct VariantGrid<'a> {
    board: &'a Board,
    pub(super) grid: Grid<'a>,
    /// One for each variant rule, and then one for each extra house.
    drawings: Vec<RuleDrawing>,
}

impl<'a> VariantGrid<'a> {
    pub(super) fn new(board: &'a Board) -> Self {
        let mut painter = RulePainter::new(board);
        let rules = 0..board.shape().variant_rules.len();
        let mut drawings = rules.map(|index| painter.rule(index)).collect_vec();
        drawings.extend(extra_houses(board).map(|house| painter.house(&house)));
        Self { board, grid: Grid::of_cells(board).with_room(painter.outside.room), drawings }
    }

    /// Draws the grid with its rules.
    pub(super) fn draw_rules(&self, canvas: &mut Canvas, scene: &Scene<'_>) {
        let mut marks = vec![Vec::new(); self.drawings.len()];
        for &(rule, mark) in &scene.rule_marks {
            if let Requirement::Rule(index) = rule {
                marks[index].push(mark);
            }
        }
        let layer = |canvas: &mut Canvas, depth| {
            let drawings =
                self.drawings.iter().enumerate().filter(|(_, it)| it.has_marks_at(depth));
            for (index, drawing) in drawings {
                let rule = self.board.shape().variant_rules.get(index);
                let is_faded = scene.fades_rules && rule.is_some() && marks[index].is_empty();
                let name = rule.map_or("house", |rule| rule.name());
                let fade = if is_faded { " opacity=\"0.35\"" } else { "" };
                canvas.group(&format!("class=\"rule {name}\"{fade}"), |canvas| {
                    rule.iter().for_each(|rule| canvas.tooltip(&rule.to_string()));
                    drawing.draw(canvas, depth);
                });
            }
        };
        self.on_board(canvas, |canvas| {
            layer(canvas, MarkDepth::Shade);
            digits::draw_highlights(canvas, self.board, scene);
            for (drawing, _) in
                self.drawings.iter().zip(&marks).filter(|(_, own)| own.contains(&VertexMark::Ring))
            {
                canvas.group("class=\"fault\"", |canvas| drawing.draw_glow(canvas));
            }
            layer(canvas, MarkDepth::WideLine);
        });
        self.grid.draw_lines(canvas);
        self.on_board(canvas, |canvas| {
            layer(canvas, MarkDepth::ThinLine);
            layer(canvas, MarkDepth::Sign);
            for (drawing, marks) in self.drawings.iter().zip(&marks) {
                let is_drawn = DEPTHS.iter().any(|&depth| drawing.has_marks_at(depth));
                for mark in marks.iter().filter(|_| is_drawn) {
                    if let VertexMark::Badge(sign) = *mark {
                        badge(canvas, drawing.anchor, sign);
                    }
                }
            }
        });
    }

    pub(super) fn draw_digits(&self, canvas: &mut Canvas, scene: &Scene<'_>) {
        self.on_board(canvas, |canvas| digits::draw_digits(canvas, self.board, scene));
    }

    fn on_board(&self, canvas: &mut Canvas, content: impl FnOnce(&mut Canvas)) {
        canvas.at(self.grid.origin(), |canvas| canvas.group(ROUND, content));
    }

    /// Draws the sample of `mark` for the key.
    pub(super) fn draw_sample(canvas: &mut Canvas, at: Point, mark: VertexMark, scene: &Scene<'_>) {
        match mark {
            VertexMark::Given => digits::given_sample(canvas, at),
            VertexMark::Ring => {
                if scene.rule_marks.iter().any(|&(_, own)| own == mark) {
                    canvas.square(at, 23.0, &format!("fill=\"{FAULT}\""));
                    canvas.square(at, 14.0, "fill=\"#fff\"");
                }
                if scene.styles.iter().any(|style| style.marks.contains(&mark)) {
                    digits::highlight(canvas, at, 15.0);
                }
            }
            VertexMark::Badge(sign) => badge(canvas, at, sign),
        }
    }

    /// What the less common marks mean, each with a sample.
    pub(super) fn key(&self) -> impl Iterator<Item = (&str, KeySample<'_>)> {
        let entries = self.drawings.iter().filter_map(|drawing| drawing.key.as_ref());
        entries.unique_by(|(meaning, _)| meaning).map(|(meaning, sample)| {
            let draw = move |canvas: &mut Canvas| {
                DEPTHS.into_iter().for_each(|it| sample.draw(canvas, it))
            };
            let draw_at = move |canvas: &mut Canvas, at| canvas.at(at, |it| it.group(ROUND, draw));
            (meaning.as_str(), Box::new(draw_at) as KeySample<'_>)
        })
    }

    /// A sentence for each rule that has no mark, or one that does not say all.
    pub(super) fn captions(&self) -> Vec<String> {
        let shape = self.board.shape();
        let moves = shape.rules.iter().filter_map(|rule| match rule {
            Rule::AntiKnight => Some("Cells a knight's move apart differ.".into()),
            Rule::AntiKing => Some("Cells a king's move apart differ.".into()),
            _ => None,
        });
        let rules =
            shape.variant_rules.iter().zip(&self.drawings).filter(|(_, it)| it.needs_caption);
        let mut all = moves.chain(rules.map(|(rule, _)| painter::caption(self.board, rule)));
        let mut shown = all.by_ref().take(MOST_CAPTIONS).collect_vec();
        shown.extend(
            Some(all.count())
                .filter(|&more| more > 0)
                .map(|more| format!("And {more} more such rules.")),
        );
        shown
    }
}
