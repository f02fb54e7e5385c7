//! Each of ISS's constraints as rules of ours.

use std::collections::HashMap;

use itertools::{Itertools, iproduct};
use percent_encoding::percent_decode_str;
use trichrome_model::sudoku::variant::*;
use trichrome_model::sudoku::{BoxShape, Cell, Cells, Rule, SIDES};
use trichrome_model::{Color, Vertex};

use super::item::{IssItem, cell, number};
use crate::error::quote;
use crate::puzzle::declared::Declared;

/// The characters of the key of a `Pair`, each of which stands for six bits.
const KEY_DIGITS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// Nothing, or what is wrong with an item.
type Added = Result<(), String>;

/// Adds items to the rules of a puzzle whose boxes and regions are known.
pub(super) struct IssRules<'a> {
    side: usize,
    declared: &'a mut Declared,
    /// The index of the rule of each kind of clue at each place. In ISS, a later one replaces it.
    clues: HashMap<(&'static str, Cell), usize>,
}

impl<'a> IssRules<'a> {
    pub(super) fn new(side: usize, declared: &'a mut Declared) -> Self {
        Self { side, declared, clues: HashMap::new() }
    }

    pub(super) fn add(&mut self, item: &IssItem) -> Added {
        use VariantRule as Is;
        let (side, first) = (self.side, item.argument(0));
        let cells_from = |start| cells(item.arguments.iter().skip(start), side);
        match item.name.as_str() {
            // The first are read before the rules. The last two change nothing in a square grid.
            "" | "Given" | "Shape" | "NoBoxes" | "Jigsaw" | "SearchPriority"
            | "RegionSameValues" => {}
            "RegionSize" if first.parse() == Ok(side) => {}
            "AntiKnight" => _ = self.declared.rules.insert(Rule::AntiKnight),
            "AntiKing" => _ = self.declared.rules.insert(Rule::AntiKing),
            "AntiConsecutive" => self.push(Is::Nonconsecutive(Nonconsecutive {})),
            "StrictXV" => self.push(Is::NoOtherXv(NoOtherXv {})),
            "StrictKropki" => {
                self.push(Is::NoOtherWhiteDots(NoOtherWhiteDots { difference: None }));
                self.push(Is::NoOtherBlackDots(NoOtherBlackDots { ratio: None }));
            }
            "Diagonal" if ["1", "-1"].contains(&first) => {
                self.declared.add_diagonal(usize::from(first == "1"))
            }
            "Diagonal" => return Err("its direction must be 1 or -1".into()),
            "Windoku" => self.windoku(),
            "DisjointSets" => self.disjoint_sets(),
            "AllDifferent" => self.all_different(&cells_from(0)?),
            "Cage" => self.cage(if first.is_empty() { 0 } else { number(first)? }, cells_from(1)?),
            "Sum" => {
                let (sum, factors) =
                    first.split_once("_=_").map_or((first, None), |(sum, rest)| (sum, Some(rest)));
                let coefficients =
                    factors.map(|all| all.split('_').map(number).try_collect()).transpose()?;
                self.push(Is::Sum(Sum { cells: cells_from(1)?, sum: number(sum)?, coefficients }));
            }
            "EqualSum" => {
                let segments = item.arguments.split(|argument| argument == "-");
                self.equal_sums(segments.map(|names| cells(names.iter(), side)).try_collect()?);
            }
            "Arrow" => self.arrow(1, cells_from(0)?)?,
            "PillArrow" if ["2", "3"].contains(&first) => {
                self.arrow(number(first)?, cells_from(1)?)?
            }
            "PillArrow" => return Err("its pill must have 2 or 3 cells".into()),
            "DoubleArrow" => self.push(Is::DoubleArrow(DoubleArrow { cells: cells_from(0)? })),
            "Thermo" => self.push(Is::Thermometer(Thermometer { cells: cells_from(0)? })),
            "Renban" => self.push(Is::Renban(Renban { cells: cells_from(0)? })),
            "Palindrome" => self.push(Is::Palindrome(Palindrome { cells: cells_from(0)? })),
            "Zipper" => self.push(Is::Zipper(Zipper { cells: cells_from(0)? })),
            "Between" => self.push(Is::Between(Between { cells: cells_from(0)? })),
            "Entropic" => self.push(Is::Entropic(Entropic { cells: cells_from(0)? })),
            "Modular" => self.push(Is::Modular(Modular {
                cells: cells_from(1)?,
                modulus: Some(number(first)?),
            })),
            // The two ends differ, even if their least difference is 0.
            "Lockout" => self.push(Is::Lockout(Lockout {
                cells: cells_from(1)?,
                difference: Some(number::<u32>(first)?.max(1)),
            })),
            // Without a difference it is 5, whatever the size of the grid.
            "Whisper" => {
                let (difference, start) =
                    if first.starts_with(['R', 'r']) { (5, 0) } else { (number(first)?, 1) };
                let difference = (difference as usize != side.div_ceil(2)).then_some(difference);
                self.push(Is::Whisper(Whisper { cells: cells_from(start)?, difference }));
            }
            "RegionSumLine" => self.region_sum(cells_from(0)?),
            "WhiteDot" => self.marks(cells_from(0)?, |cells| {
                Is::WhiteDot(WhiteDot { cells, difference: None })
            })?,
            "BlackDot" => {
                self.marks(cells_from(0)?, |cells| Is::BlackDot(BlackDot { cells, ratio: None }))?
            }
            "X" => self.marks(cells_from(0)?, |cells| Is::X(X { cells }))?,
            "V" => self.marks(cells_from(0)?, |cells| Is::V(V { cells }))?,
            "GreaterThan" => {
                self.marks(cells_from(0)?, |cells| Is::GreaterThan(GreaterThan { cells }))?
            }
            "Quad" => {
                let corner = cell(first, side)?;
                let cells = iproduct!(0..2, 0..2).map(|offset| corner.step(offset)).collect();
                let digits = item.arguments[1..].iter().map(|digit| number(digit)).try_collect()?;
                self.place(corner, Is::Quadruple(Quadruple { cells, digits }));
            }
            "ContainAtLeast" => {
                let digits = first.split('_').map(number).try_collect()?;
                self.push(Is::Quadruple(Quadruple { cells: cells_from(1)?, digits }));
            }
            "SameValues" => self.same_values(number(first)?, cells_from(1)?)?,
            "Indexing" if ["R", "C"].contains(&first) => {
                let of = if first == "R" { Indexed::Row } else { Indexed::Column };
                self.push(Is::Indexer(Indexer { cells: cells_from(1)?, of }));
            }
            "Indexing" => return Err("it must index R or C".into()),
            "LittleKiller" => self.little_killer(number(first)?, cell(item.argument(1), side)?)?,
            "Sandwich" => {
                let [at, _] = ends(item.argument(1), side)?;
                self.place(at, Is::Sandwich(Sandwich { at, sum: number(first)? }));
            }
            "XSum" => self.at_both_ends(item, |at, sum| Is::XSum(XSum { at, sum }))?,
            "Skyscraper" => {
                self.at_both_ends(item, |at, count| Is::Skyscraper(Skyscraper { at, count }))?
            }
            "Pair" | "PairX" | "Binary" | "BinaryX" => self.pairs(item)?,
            name => self.declared.unsupported.push(name.into()),
        }
        Ok(())
    }

    fn push(&mut self, rule: VariantRule) {
        self.declared.variant_rules.push(rule);
    }

    /// Adds a clue, in place of any of its kind that stands `at` the same place.
    fn place(&mut self, at: Cell, clue: VariantRule) {
        let rules = &mut self.declared.variant_rules;
        match *self.clues.entry((clue.name(), at)).or_insert(rules.len()) {
            index if index < rules.len() => rules[index] = clue,
            _ => rules.push(clue),
        }
    }

    /// A cell that is listed twice need not differ from itself.
    fn all_different(&mut self, cells: &[Cell]) {
        self.push(VariantRule::ExtraRegion(ExtraRegion {
            cells: cells.iter().copied().unique().collect(),
        }));
    }

    /// A sum of 0 means none. A cell that is listed twice counts twice.
    fn cage(&mut self, sum: i64, cells: Cells) {
        let (distinct, sum) =
            (cells.iter().copied().unique().collect::<Cells>(), (sum != 0).then_some(sum));
        let has_repeats = distinct.len() < cells.len();
        self.push(VariantRule::Cage(Cage { cells: distinct, sum: sum.filter(|_| !has_repeats) }));
        if let Some(sum) = sum.filter(|_| has_repeats) {
            self.push(VariantRule::Sum(Sum { cells, sum, coefficients: None }));
        }
    }

    /// The windows have the shape of the usual boxes, which need not be square.
    fn windoku(&mut self) {
        let Some(boxes) = BoxShape::usual(self.side) else { return };
        let (side, rows, columns) = (self.side, boxes.rows(), boxes.columns());
        if rows == columns {
            self.declared.rules.insert(Rule::Windoku);
            return;
        }
        let starts = |length: usize| (2..=side - length).step_by(length + 1);
        for (top, left) in iproduct!(starts(rows), starts(columns)) {
            let window = iproduct!(top..top + rows, left..left + columns);
            self.all_different(&window.map(|(row, column)| Cell::new(row, column)).collect_vec());
        }
    }

    /// The places are those in the usual boxes, even where the puzzle has none.
    fn disjoint_sets(&mut self) {
        let Some(boxes) = BoxShape::usual(self.side) else { return };
        if self.declared.keeps_boxes {
            return self.push(VariantRule::DisjointGroups(DisjointGroups {}));
        }
        for (top, left) in iproduct!(1..=boxes.rows(), 1..=boxes.columns()) {
            let group = iproduct!(
                (top..=self.side).step_by(boxes.rows()),
                (left..=self.side).step_by(boxes.columns())
            );
            self.all_different(&group.map(|(row, column)| Cell::new(row, column)).collect_vec());
        }
    }

    /// A pill is read in reading order, and its later cells hold decimal digits.
    fn arrow(&mut self, pill_size: usize, cells: Cells) -> Added {
        let (pill, line) = cells.split_at_checked(pill_size).ok_or("it has too few cells")?;
        let circle: Cells = pill.iter().copied().sorted().collect();
        let follows = |(a, b): (&Cell, &Cell)| {
            [(0, 1), (1, 0), (1, 1)].iter().any(|&offset| a.step(offset) == *b)
        };
        if !circle.iter().tuple_windows().all(follows) {
            return Err("the cells of its pill must follow each other to the right or down".into());
        }
        for cell in circle.iter().skip(1).filter(|_| self.side > 9) {
            let vertex = Vertex::new((cell.row - 1) * self.side + cell.column - 1);
            self.declared.lists.push((vertex, (0..9).map(Color::new).collect()));
        }
        self.push(VariantRule::Arrow(Arrow { circle, line: Cells(line.to_vec()) }));
        Ok(())
    }

    fn equal_sums(&mut self, segments: Vec<Cells>) {
        for (left, right) in segments.iter().tuple_windows() {
            let signs = left.iter().map(|_| 1).chain(right.iter().map(|_| -1));
            let cells = left.iter().chain(right.iter()).copied().collect();
            self.push(VariantRule::Sum(Sum { cells, sum: 0, coefficients: Some(signs.collect()) }));
        }
    }

    /// Boxes cut the line, or else the jigsaw's regions. ISS knows no loops, and takes all cells that
    /// are in no region as one more. Where that matters, the segments are stated as sums.
    fn region_sum(&mut self, cells: Cells) {
        let (side, maps) = (self.side, &self.declared.regions);
        let boxes = BoxShape::usual(side).filter(|_| self.declared.keeps_boxes);
        let is_divided =
            boxes.is_some() || matches!(&maps[..], [map] if !map.iter().any(|it| it.is_mark()));
        if is_divided && cells.first() != cells.last() {
            return self.push(VariantRule::RegionSum(RegionSum { cells }));
        }
        let region = |cell: &Cell| {
            let (row, column) = (cell.row - 1, cell.column - 1);
            let symbols = maps.iter().map(|map| map[row * side + column]).enumerate();
            let piece = symbols.rev().find(|(_, symbol)| !symbol.is_mark() && boxes.is_none());
            (boxes.map(|boxes| boxes.box_of(row, column)), piece)
        };
        let segments = cells.chunk_by(|a, b| region(a) == region(b));
        self.equal_sums(segments.map(|segment| Cells(segment.to_vec())).collect());
    }

    /// A mark stands between any two of `cells` that share a side, with the earlier one first.
    fn marks(&mut self, cells: Cells, mark: fn(Cells) -> VariantRule) -> Added {
        let pairs = cells.iter().copied().unique().collect_vec().into_iter().array_combinations();
        let pairs =
            pairs.filter(|&[a, b]| SIDES.iter().any(|&offset| a.step(offset) == b)).collect_vec();
        if pairs.is_empty() {
            return Err("no two of its cells share a side".into());
        }
        pairs.into_iter().for_each(|pair| self.push(mark(Cells(pair.into()))));
        Ok(())
    }

    fn same_values(&mut self, set_count: usize, cells: Cells) -> Added {
        if cells.is_empty() || (set_count < cells.len() && !cells.len().is_multiple_of(set_count)) {
            return Err(format!(
                "its {} cells do not make {set_count} sets of one size",
                cells.len()
            ));
        }
        let size = (cells.len() / set_count).max(1);
        let sets = cells.chunks(size).map(|set| Cells(set.to_vec())).collect_vec();
        match (sets.len(), size) {
            (1, _) => {}
            (_, 1) => self.push(VariantRule::Clones(Clones { sets })),
            _ => self.push(VariantRule::SameDigits(SameDigits { sets })),
        }
        Ok(())
    }

    /// Each diagonal is named by one of its two ends, so the `first` cell tells its direction.
    fn little_killer(&mut self, sum: i64, first: Cell) -> Added {
        let (side, is_inner) = (self.side, |place| 1 < place && place < self.side);
        let direction = match (first.row, first.column) {
            (row, 1) if row < side => Diagonal::DownRight,
            (1, 2..) => Diagonal::DownLeft,
            (row, column) if column == side && is_inner(row) => Diagonal::UpLeft,
            (row, column) if row == side && is_inner(column) => Diagonal::UpRight,
            _ => return Err(format!("no diagonal starts at {first}")),
        };
        let (down, across) = direction.offset();
        let at = first.step((-down, -across));
        self.place(at, VariantRule::LittleKiller(LittleKiller { at, direction, sum }));
        Ok(())
    }

    /// A row or column, and a clue for each of its ends. Either may be empty.
    fn at_both_ends(&mut self, item: &IssItem, clue: fn(Cell, i64) -> VariantRule) -> Added {
        for (at, index) in ends(item.argument(0), self.side)?.into_iter().zip(1..) {
            if !item.argument(index).is_empty() {
                self.place(at, clue(at, number(item.argument(index))?));
            }
        }
        Ok(())
    }

    /// The key has a bit for each pair of digits, lowest first. Lines of cells follow it, and an empty
    /// argument or a `_name` starts the next.
    fn pairs(&mut self, item: &IssItem) -> Added {
        let (side, all) = (self.side, item.name.ends_with('X'));
        // The older `Binary` has the last two characters the other way around.
        let digits = if item.name.starts_with("Binary") {
            KEY_DIGITS.replace("-_", "_-")
        } else {
            KEY_DIGITS.into()
        };
        let key: Option<Vec<_>> =
            item.argument(0).chars().map(|digit| digits.find(digit)).collect();
        let key = key.ok_or("its key is not Base64")?;
        let is_set =
            |&(bit, _): &(usize, _)| key.get(bit / 6).is_some_and(|six| six >> (bit % 6) & 1 == 1);
        let pairs = iproduct!(1..=side as i64, 1..=side as i64).enumerate().filter(is_set);
        let allowed = pairs.map(|(_, (a, b))| [a, b]).collect_vec();
        if all && !allowed.iter().all(|&[a, b]| allowed.contains(&[b, a])) {
            return Err("its key must allow each pair in both orders".into());
        }
        let mut name = None;
        let arguments = item.arguments.get(1..).unwrap_or_default();
        for line in arguments.chunk_by(|_, next| !next.is_empty() && !next.starts_with('_')) {
            if let Some(encoded) = line[0].strip_prefix('_') {
                name = Some(percent_decode_str(encoded).decode_utf8_lossy().into_owned())
                    .filter(|it| !it.is_empty());
            }
            let cells =
                cells(line.iter().filter(|it| !it.is_empty() && !it.starts_with('_')), side)?;
            if !cells.is_empty() {
                self.push(VariantRule::Pairs(Pairs {
                    cells,
                    allowed: allowed.clone(),
                    all,
                    name: name.clone(),
                }));
            }
        }
        Ok(())
    }
}

fn cells<'a>(names: impl Iterator<Item = &'a String>, side: usize) -> Result<Cells, String> {
    names.map(|name| cell(name, side)).collect()
}

/// The places of the clues at the start and at the end of a row or column, such as `R12` or `C3`.
fn ends(line: &str, side: usize) -> Result<[Cell; 2], String> {
    match line.split_at_checked(1).map(|(kind, number)| (kind, number.parse())) {
        Some(("R", Ok(row @ 1..))) if row <= side => {
            Ok([0, side + 1].map(|column| Cell::new(row, column)))
        }
        Some(("C", Ok(column @ 1..))) if column <= side => {
            Ok([0, side + 1].map(|row| Cell::new(row, column)))
        }
        _ => Err(format!(
            "{} is not a row or column of the grid, such as R1 or C{side}",
            quote(line)
        )),
    }
}
