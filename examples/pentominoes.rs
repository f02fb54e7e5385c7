//! Tiles a board of 6×10 with the twelve pentominoes, and counts the ways.

use std::collections::BTreeSet;

use trichrome::cover::{CoverBuilder, solutions};
use trichrome::{Options, Task};

const ROWS: i32 = 6;
const COLUMNS: i32 = 10;

const PIECES: [(char, &str); 12] = [
    ('F', ".##/##./.#."),
    ('I', "#####"),
    ('L', "####/#..."),
    ('N', "###./..##"),
    ('P', "###/##."),
    ('T', "###/.#./.#."),
    ('U', "#.#/###"),
    ('V', "#../#../###"),
    ('W', "#../##./.##"),
    ('X', ".#./###/.#."),
    ('Y', "####/.#.."),
    ('Z', "##./.#./.##"),
];

/// Each piece is used once, and each cell is covered once.
#[derive(Debug, PartialEq, Eq, Hash)]
enum Item {
    Piece(char),
    Cell(i32, i32),
}

/// Every set of cells that the piece of this `shape` can lie on.
fn placements(shape: &str) -> BTreeSet<BTreeSet<(i32, i32)>> {
    let rows = (0..).zip(shape.split('/'));
    let mut cells: Vec<_> = rows
        .flat_map(|(row, text)| text.match_indices('#').map(move |(at, _)| (row, at as i32)))
        .collect();
    let mut all = BTreeSet::new();
    for turn in 0..8 {
        // After four quarter turns, it is flipped.
        cells
            .iter_mut()
            .for_each(|cell| *cell = if turn == 4 { (cell.1, cell.0) } else { (cell.1, -cell.0) });
        for (down, right) in
            (-5..ROWS + 5).flat_map(|down| (-5..COLUMNS + 5).map(move |right| (down, right)))
        {
            all.insert(
                cells
                    .iter()
                    .map(|(row, column)| (row + down, column + right))
                    .collect::<BTreeSet<_>>(),
            );
        }
    }
    all.retain(|cells| {
        cells.iter().all(|(row, column)| (0..ROWS).contains(row) && (0..COLUMNS).contains(column))
    });
    all
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (mut builder, mut options) = (CoverBuilder::new(), Vec::new());
    for (name, shape) in PIECES {
        for cells in placements(shape) {
            builder.option(
                cells
                    .iter()
                    .map(|&(row, column)| Item::Cell(row, column))
                    .chain([Item::Piece(name)]),
            );
            options.push((name, cells));
        }
    }
    let problem = builder.build()?;
    println!(
        "{} tilings",
        trichrome::cover(&problem, Task::Count, &Options::new().threads(2))?.count()
    );

    let first = solutions(&problem, &Options::new()).next().ok_or("there is no tiling")??;
    for row in 0..ROWS {
        let piece_at = |column| {
            first.options().iter().map(|&it| &options[it]).find(|it| it.1.contains(&(row, column)))
        };
        println!("{}", (0..COLUMNS).filter_map(piece_at).map(|it| it.0).collect::<String>());
    }
    Ok(())
}
