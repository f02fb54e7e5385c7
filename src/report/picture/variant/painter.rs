//! Which marks each rule is drawn with. They follow the habits of setters.

use indexmap::IndexSet;
use itertools::Itertools;
use trichrome_model::sudoku::variant::{Indexed, Pairs};
use trichrome_model::sudoku::{Board, Cell, Division, VariantRule};

use super::areas::{self, Areas};
use super::drawing::MarkDepth::Sign;
use super::drawing::{BLACK, RuleDrawing, center, moved, rectangle};
use super::lines::{self, EndedLine, LinePaints};
use super::outside::{ClueFrame, OutsideClues};
use super::signs::{self, SignPlaces};

const CAGE_DASHES: &str = "3.5 3.5";

/// A sum whose digits may repeat looks unlike a cage.
const SUM_DASHES: &str = "0.1 2.8";
const SUM_PAINT: &str = "#1c4fb3";

/// Draws the rules of one board in turn, each so that it can be told from those before.
pub(super) struct RulePainter<'a> {
    board: &'a Board,
    areas: Areas,
    paints: LinePaints,
    signs: SignPlaces,
    /// The distinct relations of the custom lines so far.
    relations: IndexSet<(&'a [[i64; 2]], bool)>,
    pub(super) outside: OutsideClues<'a>,
}

impl<'a> RulePainter<'a> {
    pub(super) fn new(board: &'a Board) -> Self {
        let (areas, paints, signs, relations) = Default::default();
        Self { board, areas, paints, signs, relations, outside: OutsideClues::new(board) }
    }

    /// Draws a house that is no row, column or region.
    pub(super) fn house(&mut self, cells: &[Cell]) -> RuleDrawing {
        let mut drawing = RuleDrawing::default();
        self.areas.house(&mut drawing, cells, self.board.side());
        drawing
    }

    /// Draws the variant rule at `index`.
    pub(super) fn rule(&mut self, index: usize) -> RuleDrawing {
        let board = self.board;
        let rule = &board.shape().variant_rules[index];
        let (cells, mut drawing) = (&rule.cells(board), RuleDrawing::default());
        let out = &mut drawing;
        if let Some(&first) = cells.first() {
            out.anchor = moved(center(first), (1.0, 1.0), 15.0);
        }
        let compared = board.constraints_of(index).iter().filter_map(|relation| {
            let mut ends = relation.vertices().map(|vertex| board.cells()[vertex.index()]);
            ends.next().zip(ends.next())
        });
        match rule {
            VariantRule::Cage(cage) => {
                self.areas.cage(
                    out,
                    cells,
                    cage.sum.map(|sum| sum.to_string()),
                    BLACK,
                    CAGE_DASHES,
                );
            }
            VariantRule::Sum(sum) => {
                self.areas.cage(out, cells, Some(format!("Σ{}", sum.sum)), SUM_PAINT, SUM_DASHES);
                out.needs_caption |= sum.coefficients.is_some() || !cells.iter().all_unique();
                out.explain("a sum in which digits may repeat", |it| {
                    it.dashed(
                        Sign,
                        rectangle((0.0, 0.0), 18.0, 18.0),
                        (SUM_PAINT, 1.1),
                        SUM_DASHES,
                    );
                    it.text((0.0, 0.0), 11.5, SUM_PAINT, 'Σ');
                });
            }
            VariantRule::Kenken(cage) => {
                let sign = (cells.len() > 1).then(|| cage.operation.sign());
                let label = cage.result.to_string() + &String::from_iter(sign);
                match board.shape().division {
                    Division::None => self.areas.heavy_cage(out, cells, &label),
                    _ => self.areas.cage(out, cells, Some(label), BLACK, CAGE_DASHES),
                }
            }
            VariantRule::ExtraRegion(_) => self.areas.house(out, cells, board.side()),
            VariantRule::Clones(clones) => self.areas.clones(out, &clones.sets, true),
            VariantRule::SameDigits(same) => self.areas.clones(out, &same.sets, false),
            VariantRule::Odd(_) => areas::parity(out, cells, true),
            VariantRule::Even(_) => areas::parity(out, cells, false),
            VariantRule::Minimum(_) => areas::extremes(out, cells, compared, false),
            VariantRule::Maximum(_) => areas::extremes(out, cells, compared, true),
            VariantRule::Indexer(indexer) => {
                let (shade, meaning) = match indexer.of {
                    Indexed::Column => (
                        "rgba(225,90,110,.22)",
                        "the column where its row has its own column's number",
                    ),
                    Indexed::Row => (
                        "rgba(70,150,230,.22)",
                        "the row where its column has its own row's number",
                    ),
                    Indexed::Box => (
                        "rgba(70,190,100,.22)",
                        "the place where its box has its own place's number",
                    ),
                };
                areas::shaded(out, cells, shade, &format!("indexer: its digit is {meaning}"));
            }

            VariantRule::Thermometer(_) => lines::thermometer(out, cells, false),
            VariantRule::SlowThermometer(_) => lines::thermometer(out, cells, true),
            VariantRule::Arrow(arrow) => lines::arrow(out, &arrow.circle, &arrow.line),
            VariantRule::DoubleArrow(_) => {
                let meaning = "double arrow: the line has the same sum as its circles";
                EndedLine::DOUBLE_ARROW.draw(out, cells, meaning.into());
            }
            VariantRule::Between(_) => {
                let meaning = "between line: its digits lie between those in its circles";
                EndedLine::BETWEEN.draw(out, cells, meaning.into());
            }
            VariantRule::Lockout(line) => {
                let least = line.difference.unwrap_or(4);
                let meaning = format!(
                    "lockout line: its diamonds differ by {least} or more, and its digits lie outside them"
                );
                EndedLine::LOCKOUT.draw(out, cells, meaning);
            }
            VariantRule::Whisper(line) => {
                let usual = board.side().div_ceil(2) as u32;
                let least = line.difference.unwrap_or(usual);
                let paint = if least == usual { "#7ddf7d" } else { "#ffb054" };
                let meaning = format!("whisper: neighbors differ by {least} or more");
                self.paints.line(out, cells, (paint, 9.0), meaning);
            }
            VariantRule::Renban(_) => {
                self.paints.line(
                    out,
                    cells,
                    ("#e9a0f0", 11.0),
                    "renban: consecutive digits in any order".into(),
                );
            }
            VariantRule::Palindrome(_) => {
                self.paints.line(
                    out,
                    cells,
                    ("#adadad", 5.5),
                    "palindrome: the same from both ends".into(),
                );
            }
            VariantRule::RegionSum(_) => {
                self.paints.line(
                    out,
                    cells,
                    ("#74ccf7", 8.0),
                    "region-sum line: the same sum in each box".into(),
                );
            }
            VariantRule::Zipper(_) => {
                self.paints.line(
                    out,
                    cells,
                    ("#bdb0f5", 7.0),
                    "zipper: digits equally far from the middle have the same sum".into(),
                );
            }
            VariantRule::Entropic(_) => {
                self.paints.line(
                    out,
                    cells,
                    ("#ffc9a3", 10.0),
                    "entropic line: low, middle and high digits take turns".into(),
                );
            }
            VariantRule::Modular(line) => {
                let meaning = format!(
                    "modular line: the remainders by {} take turns",
                    line.modulus.unwrap_or(3)
                );
                self.paints.line(out, cells, ("#5fcbbd", 6.0), meaning);
            }
            VariantRule::Pairs(pairs) => self.custom_line(out, pairs),

            VariantRule::WhiteDot(dot) => {
                let at = self.signs.next(out, cells);
                signs::dot(out, at, false, dot.difference.filter(|&it| it != 1));
            }
            VariantRule::BlackDot(dot) => {
                let at = self.signs.next(out, cells);
                signs::dot(out, at, true, dot.ratio.filter(|&it| it != 2));
            }
            VariantRule::X(_) | VariantRule::V(_) => {
                let at = self.signs.next(out, cells);
                signs::letter(out, at, if matches!(rule, VariantRule::X(_)) { 'X' } else { 'V' });
            }
            VariantRule::GreaterThan(_) => {
                let at = self.signs.next(out, cells);
                signs::greater_than(out, at, cells);
            }
            VariantRule::Quadruple(circle) => signs::quadruple(out, cells, &circle.digits),

            VariantRule::LittleKiller(clue) => self.outside.little_killer(out, clue),
            VariantRule::Sandwich(clue) => {
                let meaning = format!("sandwich: the sum between the 1 and the {}", board.side());
                self.outside.line_clue(out, clue.at, clue.sum, ClueFrame::None, &meaning);
            }
            VariantRule::XSum(clue) => {
                let meaning = "X-sum: the sum of the first X digits, where X is the first";
                self.outside.line_clue(out, clue.at, clue.sum, ClueFrame::Circle, meaning);
            }
            VariantRule::Skyscraper(clue) => {
                let meaning = "skyscrapers: so many digits exceed all before them";
                self.outside.line_clue(out, clue.at, clue.count, ClueFrame::Square, meaning);
            }

            VariantRule::NoOtherWhiteDots(_)
            | VariantRule::NoOtherBlackDots(_)
            | VariantRule::NoOtherXv(_)
            | VariantRule::Nonconsecutive(_)
            | VariantRule::DisjointGroups(_) => out.needs_caption = true,
        }
        drawing
    }

    /// A ring shows where it starts, since the order of its pairs may matter.
    fn custom_line(&mut self, out: &mut RuleDrawing, pairs: &'a Pairs) {
        let number = self.relations.insert_full((&pairs.allowed, pairs.all)).0 + 1;
        let name = pairs.name.as_ref().map_or(String::new(), |name| format!(": {name}"));
        self.paints.line(
            out,
            &pairs.cells,
            ("#e3c84f", 5.0),
            format!("custom line {number}, from its ring{name}"),
        );
        lines::start_ring(out, pairs.cells[0]);
    }
}

/// A sentence that says what the marks of `rule` leave unsaid.
pub(super) fn caption(board: &Board, rule: &VariantRule) -> String {
    match rule {
        VariantRule::NoOtherWhiteDots(it) => {
            format!("Without a dot, neighbors never differ by {}.", it.difference.unwrap_or(1))
        }
        VariantRule::NoOtherBlackDots(it) => {
            format!("Without a dot, neighbors never have a ratio of {}.", it.ratio.unwrap_or(2))
        }
        VariantRule::NoOtherXv(_) => {
            "Without an X or a V, neighbors add up to neither 10 nor 5.".into()
        }
        VariantRule::Nonconsecutive(_) => "Neighbors are never consecutive.".into(),
        VariantRule::DisjointGroups(_) => "Cells at the same place in their boxes differ.".into(),
        VariantRule::Arrow(arrow) => {
            format!("The pill of {rule} is read in the order {}.", arrow.circle)
        }
        VariantRule::Sum(sum) => {
            let coefficients =
                sum.coefficients.iter().flatten().copied().chain(std::iter::repeat(1));
            let mut terms = coefficients.zip(sum.cells.iter()).map(|(times, cell)| match times {
                1 => cell.to_string(),
                _ => format!("{times}×{cell}"),
            });
            format!("{} = {}.", terms.join(" + ").replace("+ -", "− "), sum.sum)
        }
        _ => {
            let words = rule.to_string();
            let what = words.rsplit_once(" at ").map_or(&words[..], |(what, _)| what);
            format!("The cells of {what} are {}.", rule.cells(board))
        }
    }
}
