//! One grid in each 16-bit lane of 81 vectors, and the sweep that draws conclusions in all at once.
//!
//! A triad is the three cells that a box shares with a row or a column. For each triad, a sweep works
//! out the digits that it lacks and those that it needs. A triad needs the digit of a settled cell,
//! and any digit that the other two triads of its line, or of its box, both lack. What it needs, the
//! rest of its line and of its box may not have. That one rule gives naked singles and locked
//! candidates, and a digit that two crossing triads need is a hidden single.
//!
//! Reasoning by triads is an idea of Tom Dillon's tdoku, which spreads one puzzle over its lanes.

use std::hint::black_box;

use fearless_simd::prelude::*;

use trichrome_model::sudoku::classic::{ALL, CELLS, Candidates};

/// A vector of sets of digits, one for each lane.
pub(super) trait Digits<S: Simd>: SimdInt<S, Element = u16> {
    /// All ones in each lane that is empty, and zero in the others.
    #[inline(always)]
    fn is_empty(self) -> Self {
        let zero = Self::splat(self.token(), 0);
        self.simd_eq(zero).select(!zero, zero)
    }

    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & (self - 1)
    }
}

impl<S: Simd, Vector: SimdInt<S, Element = u16>> Digits<S> for Vector {}

/// The lanes that something has happened to, a bit for each.
pub(super) struct Events {
    /// Some cell has no candidate left.
    pub(super) failed: u64,
    /// The grid is a solution.
    pub(super) solved: u64,
    /// The sweep changed no cell, and some cell has several candidates.
    pub(super) stuck: u64,
}

/// The digits that three cells must hold, and those that none of them can hold.
#[derive(Clone, Copy)]
struct Triad<Vector> {
    needs: Vector,
    lacks: Vector,
}

pub(super) struct Lanes<S, Vector> {
    simd: S,
    pub(super) cells: [Vector; CELLS],
    /// The triads of each row and then of each column, by the round in which their box is visited.
    lines: [[Triad<Vector>; 3]; 18],
    /// A mask that is zero in each newly loaded lane, whose triads still describe its previous
    /// grid.
    is_current: Vector,
    /// The sum of each grid's cells after the last sweep. Cells only lose bits, so any change shows.
    sum: Vector,
}

/// What a sweep adds up over the cells.
struct CandidateCounts<Vector> {
    least: Vector,
    sum: Vector,
    settled: Vector,
}

/// Runs `$body` for each value in turn, as a constant, so that small arrays stay in registers.
macro_rules! unrolled {
    ($name:ident in [$($value:literal),*] $body:block) => {
        $({
            const $name: usize = $value;
            $body
        })*
    };
}

impl<S: Simd, Vector: Digits<S>> Lanes<S, Vector> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        let zero = Vector::splat(simd, 0);
        let lines = [[Triad { needs: zero, lacks: zero }; 3]; 18];
        Self { simd, cells: [zero; CELLS], lines, is_current: zero, sum: zero }
    }

    #[inline(always)]
    pub(super) fn load(&mut self, lane: usize, grid: &Candidates) {
        let lane = lane % Vector::LEN;
        for cell in 0..CELLS {
            self.cells[cell][lane] = grid.0[cell];
        }
        self.is_current[lane] = 0;
    }

    #[inline(always)]
    pub(super) fn save(&self, lane: usize, grid: &mut Candidates) {
        let lane = lane % Vector::LEN;
        for cell in 0..CELLS {
            grid.0[cell] = self.cells[cell][lane];
        }
    }

    /// Gives `cell` its lowest candidate, and makes `rest` the grid with the others.
    #[inline(always)]
    pub(super) fn split(&mut self, lane: usize, cell: usize, rest: &mut Candidates) {
        self.save(lane, rest);
        let digits = self.cells[cell][lane];
        let (digit, row, column) = (digits & digits.wrapping_neg(), cell / 9, cell % 9);
        (self.cells[cell][lane], rest.0[cell]) = (digit, digits ^ digit);
        // Recording the digit in its triads now lets boxes that are visited earlier see it in the
        // next sweep.
        for line in [row, 9 + column] {
            self.lines[line][round(row / 3, column / 3)].needs[lane] |= digit;
        }
    }

    /// Visits each box once, in three rounds of three boxes that share no line.
    ///
    /// If all 81 cells were settled at their visit and none was emptied, the grid is a solution: of
    /// any two cells in a house, the one visited later has lost the digit of the other.
    #[inline(always)]
    pub(super) fn sweep(&mut self) -> Events {
        let zero = Vector::splat(self.simd, 0);
        let mut counts = CandidateCounts { least: !zero, sum: zero, settled: zero };
        unrolled!(ROUND in [0, 1, 2] {
            // `black_box` prevents unrolling, since nine inlined visits overflow the micro-op
            // cache.
            for band in 0..black_box(3).min(3) {
                self.visit::<ROUND>(band, &mut counts);
            }
        });
        let failed = counts.least.simd_eq(zero).to_bitmask();
        let solved = counts.settled.simd_eq(CELLS as u16).to_bitmask() & !failed;
        let unchanged = counts.sum.simd_eq(self.sum & self.is_current).to_bitmask();
        (self.sum, self.is_current) = (counts.sum, !zero);
        Events { failed, solved, stuck: unchanged & !failed & !solved }
    }

    /// Propagates in the box of `band` that is due in `ROUND`. Its triads 0 to 2 are its rows, and
    /// 3 to 5 its columns.
    #[inline(always)]
    fn visit<const ROUND: usize>(&mut self, band: usize, counts: &mut CandidateCounts<Vector>) {
        let zero = Vector::splat(self.simd, 0);
        let (top, left) = (3 * band, 3 * ((band + ROUND) % 3));
        let lines = [top, top + 1, top + 2, 9 + left, 10 + left, 11 + left];
        let (mut cells, mut needs, mut barred) = ([zero; 9], [zero; 6], [zero; 6]);

        // The other two boxes on each line bar digits or force them. Later rounds' may be stale.
        unrolled!(TRIAD in [0, 1, 2, 3, 4, 5] {
            let line = &self.lines[lines[TRIAD]];
            let (next, last) = (line[(ROUND + 1) % 3], line[(ROUND + 2) % 3]);
            (barred[TRIAD], needs[TRIAD]) = match (ROUND, self.is_current) {
                (0, mask) => ((next.needs | last.needs) & mask, next.lacks & last.lacks & mask),
                (1, mask) => ((next.needs & mask) | last.needs, next.lacks & last.lacks & mask),
                _ => (next.needs | last.needs, next.lacks & last.lacks),
            };
        });

        // Each cell loses the barred digits, and a settled cell's two triads need its digit.
        unrolled!(CELL in [0, 1, 2, 3, 4, 5, 6, 7, 8] {
            let (row, column) = (CELL / 3, CELL % 3);
            let digits = self.cells[9 * (top + row) + left + column];
            cells[CELL] = digits & !(barred[row] | barred[3 + column]);
            let is_settled = cells[CELL].without_lowest().is_empty();
            counts.settled -= is_settled;
            needs[row] |= cells[CELL] & is_settled;
            needs[3 + column] |= cells[CELL] & is_settled;
        });

        // Within the box, each triad loses what the parallel ones need, and needs what both lack.
        unrolled!(TRIAD in [0, 1, 2, 3, 4, 5] {
            let [next, last] = parallel(TRIAD);
            barred[TRIAD] = needs[next] | needs[last];
        });
        unrolled!(CELL in [0, 1, 2, 3, 4, 5, 6, 7, 8] {
            cells[CELL] &= !(barred[CELL / 3] | barred[3 + CELL % 3]);
        });
        let lacks = lacking(&cells);
        unrolled!(TRIAD in [0, 1, 2, 3, 4, 5] {
            let [next, last] = parallel(TRIAD);
            needs[TRIAD] |= lacks[next] & lacks[last];
        });

        // A digit that both triads of a cell need is a hidden single.
        unrolled!(CELL in [0, 1, 2, 3, 4, 5, 6, 7, 8] {
            let (row, column) = (CELL / 3, CELL % 3);
            let hidden = needs[row] & needs[3 + column];
            cells[CELL] &= hidden | hidden.is_empty();
            counts.least = counts.least.min(cells[CELL]);
            counts.sum += cells[CELL];
            self.cells[9 * (top + row) + left + column] = cells[CELL];
        });
        let lacks = lacking(&cells);
        unrolled!(TRIAD in [0, 1, 2, 3, 4, 5] {
            self.lines[lines[TRIAD]][ROUND] = Triad { needs: needs[TRIAD], lacks: lacks[TRIAD] };
        });
    }
}

/// The round of a sweep in which a box is visited.
#[inline(always)]
pub(super) const fn round(band: usize, stack: usize) -> usize {
    (stack + 3 - band) % 3
}

/// The other two triads of a box that run the same way.
#[inline(always)]
const fn parallel(triad: usize) -> [usize; 2] {
    [triad / 3 * 3 + (triad + 1) % 3, triad / 3 * 3 + (triad + 2) % 3]
}

/// The digits that each triad of a box lacks.
#[inline(always)]
fn lacking<S: Simd, Vector: Digits<S>>(cells: &[Vector; 9]) -> [Vector; 6] {
    let [a, b, c, d, e, f, g, h, i] = *cells;
    let rows = [(a | b | c) ^ ALL, (d | e | f) ^ ALL, (g | h | i) ^ ALL];
    let columns = [(a | d | g) ^ ALL, (b | e | h) ^ ALL, (c | f | i) ^ ALL];
    [rows[0], rows[1], rows[2], columns[0], columns[1], columns[2]]
}
