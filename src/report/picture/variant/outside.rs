//! Clues outside the grid. Those that share a place stand side by side or in a row.

use std::collections::HashMap;

use itertools::Itertools;
use trichrome_model::sudoku::variant::LittleKiller;
use trichrome_model::sudoku::{Board, Cell, VariantRule};

use super::drawing::MarkDepth::Sign;
use super::drawing::{
    BLACK, RuleDrawing, center, chevron, circle, heading, moved, polyline, rectangle,
};
use crate::report::markup::Point;
use crate::report::picture::grid::{CELL, Insets};

/// From one clue to the next that has the same place.
const STACKING: f64 = 30.0;

/// How far a clue reaches from its middle.
const REACH: f64 = 15.0;

/// What stands around the number of a clue.
#[derive(Clone, Copy)]
pub(super) enum ClueFrame {
    None,
    Circle,
    Square,
}

pub(super) struct OutsideClues<'a> {
    board: &'a Board,
    little_killers: HashMap<Cell, usize>,
    /// How many of the other clues each place has so far.
    stacked: HashMap<Cell, usize>,
    /// The room that the clues so far take around the board.
    pub(super) room: Insets,
}

impl<'a> OutsideClues<'a> {
    pub(super) fn new(board: &'a Board) -> Self {
        let places = board.shape().variant_rules.iter().filter_map(|rule| match rule {
            VariantRule::LittleKiller(clue) => Some(clue.at),
            _ => None,
        });
        Self {
            board,
            little_killers: places.counts(),
            stacked: HashMap::new(),
            room: Insets::default(),
        }
    }

    pub(super) fn little_killer(&mut self, out: &mut RuleDrawing, clue: &LittleKiller) {
        let (down, across) = clue.direction.offset();
        let diagonal = (across as f64, down as f64);
        let (tail, tip) =
            (moved(center(clue.at), diagonal, 12.0), moved(center(clue.at), diagonal, 20.5));
        out.line(
            Sign,
            polyline(&[tail, tip]) + &chevron(tip, heading(tail, tip), 4.5, 3.5),
            (BLACK, 1.4),
        );
        let (mut at, mut size) = (moved(center(clue.at), diagonal, 1.0), 17.0);
        if self.little_killers[&clue.at] > 1 {
            // Each moves along the edge of the grid, toward its own arrow.
            let is_beside = self.board.vertex(clue.at.step((0, across))).is_some();
            at = moved(at, if is_beside { (0.0, diagonal.1) } else { (diagonal.0, 0.0) }, 9.5);
            size = 13.0;
        }
        out.text(at, size, BLACK, clue.sum);
        self.make_room(out, at);
    }

    /// The `number` of a clue that looks along a row or a column from `place`.
    pub(super) fn line_clue(
        &mut self,
        out: &mut RuleDrawing,
        place: Cell,
        number: i64,
        frame: ClueFrame,
        meaning: &str,
    ) {
        let outward = heading(center(self.board.line_from(place)[0]), center(place));
        let earlier =
            self.stacked.entry(place).or_insert(self.little_killers.contains_key(&place).into());
        let at = moved(center(place), outward, STACKING * *earlier as f64 - 4.0);
        *earlier += 1;
        let draw = |out: &mut RuleDrawing, at, scale: f64| {
            match frame {
                ClueFrame::None => {}
                ClueFrame::Circle => out.line(Sign, circle(at, 13.5 * scale), (BLACK, 1.0)),
                ClueFrame::Square => {
                    out.line(Sign, rectangle(at, 24.0 * scale, 24.0 * scale), (BLACK, 1.0))
                }
            }
            out.text(at, 17.0 * scale, BLACK, number);
        };
        draw(out, at, 1.0);
        out.explain(meaning, |it| draw(it, (0.0, 0.0), 0.75));
        self.make_room(out, at);
    }

    fn make_room(&mut self, out: &mut RuleDrawing, (x, y): Point) {
        let (width, height) = (CELL * self.board.width() as f64, CELL * self.board.height() as f64);
        let Insets { left, top, right, bottom } = &mut self.room;
        for (room, beyond) in [(left, -x), (top, -y), (right, x - width), (bottom, y - height)] {
            *room = room.max((beyond + REACH).ceil());
        }
        out.anchor = (x + REACH, y - REACH + 3.0);
    }
}
