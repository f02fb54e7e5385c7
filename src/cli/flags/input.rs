//! The flags that say how inputs are read, and the problems that they then give.

use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, RangedU64ValueParser, TypedValueParser};
use itertools::Itertools;
use trichrome_model::derived::Elements;
use trichrome_model::sudoku::{BoxShape, MAX_SIDE, Rule};
use trichrome_model::{MAX_COLORS, Named};

use trichrome_formats::{
    Alphabet, ConstraintFile, Format, Givens, InputError, InstanceKind, Loops, Problem, Problems,
    PuzzleOptions, ReadOptions, Regions, Sizes, Source,
};

use super::values::choice;
use crate::generate::BoardOptions;

/// What the inputs hold, in order. It is boxed, so that the verbs share the code that reads it.
pub(in crate::cli) type InputStream<Item> =
    Box<dyn Iterator<Item = Result<Item, InputError>> + Send>;

const LATIN: &str = "latin";

#[derive(Args)]
#[command(next_help_heading = "Input")]
pub(in crate::cli) struct InputFlags {
    /// Colors available for a graph; a puzzle knows its own
    #[arg(short = 'k', long = "colors", value_name = "K")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(..=MAX_COLORS as u64))]
    color_count: Option<usize>,

    #[command(flatten)]
    pub(in crate::cli) reading: ReadFlags,
}

#[derive(Args)]
#[command(next_help_heading = "Input")]
pub(in crate::cli) struct ReadFlags {
    /// Rows of `vertex color [color…]`: one color fixes the vertex, several list what it may take
    #[arg(long, value_name = "FILE")]
    given: Option<PathBuf>,

    /// Relations, sums and automata on the vertices' colors, in JSON
    #[arg(long, value_name = "FILE")]
    constraints: Option<PathBuf>,

    /// The format of the input, if it is not to be recognized from the content
    #[arg(long, value_name = "FORMAT", value_parser = format())]
    from: Option<Format>,

    /// The two columns of a table to use, by heading or by number from 1
    #[arg(long, value_name = "A,B", value_parser = columns)]
    columns: Option<[String; 2]>,

    /// The sheet of a workbook, or the member of an archive
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,

    /// What becomes of an edge from a vertex to itself [default: as is usual in the format]
    #[arg(long, value_name = "WHAT")]
    #[arg(value_parser = PossibleValuesParser::new(["keep", "drop"]).map(|what| if what == "keep" { Loops::Keep } else { Loops::Drop }))]
    loops: Option<Loops>,

    /// Whether the first row of an edge list, matrix or table of groups is a header
    #[arg(long, value_name = "ANSWER")]
    #[arg(value_parser = PossibleValuesParser::new(["yes", "no"]).map(|answer| answer == "yes"))]
    header: Option<bool>,

    /// What is colored; columns and rows are those of a sparse matrix [default: vertices]
    #[arg(long, value_name = "WHAT", value_parser = choice::<Elements>())]
    of: Option<Elements>,

    /// Whatever lies within D steps must differ [default: 1]
    #[arg(long, value_name = "D", allow_negative_numbers = true, value_parser = distance)]
    distance: Option<usize>,

    /// The sizes in a class add up to at most N
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = capacity)]
    capacity: Option<u64>,

    /// Rows of `vertex size`, or `students` to count them in groups or sets [default: each is 1]
    #[arg(long, value_name = "FILE")]
    sizes: Option<PathBuf>,

    /// The numbers of vertices in all k classes differ by at most one
    #[arg(long)]
    equitable: bool,

    #[command(flatten)]
    shape: ShapeFlags,

    /// A puzzle's symbols, where the file leaves them open: 1-16, 0-F, 1-G, A-P, or each in order
    #[arg(long, value_name = "SYMBOLS")]
    symbols: Option<Alphabet>,

    /// Pay no heed to the rules that a puzzle's file declares
    #[arg(long)]
    ignore_file_rules: bool,
}

#[derive(Args)]
pub(in crate::cli) struct ShapeFlags {
    /// The rows and columns of a puzzle's boxes, such as 2x3
    #[arg(long = "box", value_name = "RxC")]
    boxes: Option<BoxShape>,

    /// An extra rule for puzzles; repeat it for more. `latin` drops the boxes
    #[arg(long = "rule", value_name = "R", value_delimiter = ',')]
    #[arg(value_parser = PossibleValuesParser::new(Rule::ALL.iter().map(|rule| rule.name()).chain([LATIN])))]
    pub(in crate::cli) rules: Vec<String>,

    /// A grid that shows each cell's region, for a jigsaw
    #[arg(long, value_name = "FILE")]
    pub(in crate::cli) regions: Option<PathBuf>,
}

// The flags that describe an empty puzzle.
#[derive(Args)]
pub(in crate::cli) struct BoardFlags {
    /// The side of the grid [default: that of the boxes or regions, or else 9]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_SIDE as u64))]
    size: Option<usize>,

    #[command(flatten)]
    pub(in crate::cli) shape: ShapeFlags,
}

impl BoardFlags {
    pub(in crate::cli) fn options(&self) -> Result<BoardOptions, InputError> {
        Ok(BoardOptions { size: self.size, shape: self.shape.puzzle_options()? })
    }
}

fn format() -> impl TypedValueParser<Value = Format> {
    const ALIASES: [(&str, Format); 2] = [("dimacs", Format::Col), ("opensudoku", Format::Xml)];
    let value = |&format: &Format| {
        let aliases = ALIASES.iter().filter(|(_, own)| *own == format).map(|(alias, _)| *alias);
        PossibleValue::new(format.name()).aliases(aliases).help(format.description())
    };
    PossibleValuesParser::new(Format::ALL.iter().map(value)).map(|name| {
        let by_alias = ALIASES.iter().find(|(alias, _)| *alias == name).map(|(_, own)| *own);
        Format::named(&name).or(by_alias).expect("it is one of the possible values")
    })
}

fn capacity(text: &str) -> Result<u64, &'static str> {
    text.parse().map_err(|_| "expected a whole number that is not negative")
}

fn distance(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|&steps| steps > 0).ok_or("expected a whole number from 1")
}

fn columns(text: &str) -> Result<[String; 2], &'static str> {
    let columns = text.split(',').map(|column| column.trim().to_owned());
    columns.collect_array().ok_or("expected two columns, such as from,to or 1,3")
}

impl ShapeFlags {
    fn regions(&self) -> Option<Source> {
        self.regions.clone().map(Source::from_argument)
    }

    fn puzzle_options(&self) -> Result<PuzzleOptions, InputError> {
        Ok(PuzzleOptions {
            boxes: self.boxes,
            rules: self.rules.iter().filter_map(|name| Rule::named(name)).collect(),
            has_no_boxes: self.rules.iter().any(|name| name == LATIN),
            regions: self.regions().as_ref().map(Regions::read).transpose()?,
            ..PuzzleOptions::default()
        })
    }
}

impl InputFlags {
    /// The problems of all `inputs` in order, with these flags applied. The verb may read one
    /// `other` source too, and may be about one `kind` of instance where no flag says more.
    pub(in crate::cli) fn problems(
        &self,
        inputs: &[PathBuf],
        other: Option<&Source>,
        kind: Option<InstanceKind>,
    ) -> Result<InputStream<Problem>, InputError> {
        let options = kind.into_iter().fold(ReadOptions::new(), ReadOptions::prefer);
        Ok(Box::new(self.open(inputs, other, options)?.flatten_ok().map(|problem| problem?)))
    }

    /// Each of the `inputs`, opened when its turn comes, with these flags added to `options`.
    pub(in crate::cli) fn open(
        &self,
        inputs: &[PathBuf],
        other: Option<&Source>,
        options: ReadOptions,
    ) -> Result<InputStream<Problems>, InputError> {
        let options = self.color_count.into_iter().fold(options, ReadOptions::colors);
        let options = self.reading.add_to(options, inputs, other)?;
        let options = if inputs.len() > 1 { options.shared() } else { options };
        let open = move |input| Problems::open_with(&Source::from_argument(input), &options);
        Ok(Box::new(Vec::from(inputs).into_iter().map(open)))
    }
}

impl ReadFlags {
    /// The files that these flags name.
    pub(in crate::cli) fn files(&self) -> impl Iterator<Item = &PathBuf> {
        self.given
            .iter()
            .chain(&self.constraints)
            .chain(&self.shape.regions)
            .chain(self.size_file())
    }

    fn size_file(&self) -> Option<&PathBuf> {
        self.sizes.as_ref().filter(|path| *path != "students")
    }

    /// Adds these flags to the `options` for `inputs`. Only one source may be standard input.
    pub(in crate::cli) fn add_to(
        &self,
        mut options: ReadOptions,
        inputs: &[PathBuf],
        other: Option<&Source>,
    ) -> Result<ReadOptions, InputError> {
        let sources = inputs.iter().cloned().map(Source::from_argument).collect_vec();
        let (given, regions) =
            (self.given.clone().map(Source::from_argument), self.shape.regions());
        let constraints = self.constraints.clone().map(Source::from_argument);
        let sizes = self.size_file().cloned().map(Source::from_argument);
        Source::check_standard_input(
            sources
                .iter()
                .chain(&given)
                .chain(&constraints)
                .chain(&regions)
                .chain(&sizes)
                .chain(other),
        )?;
        let has_edges = self.of.is_some_and(Elements::has_edges);
        let givens = given
            .as_ref()
            .map(if has_edges { Givens::read_for_edges } else { Givens::read })
            .transpose()?;
        let sizes = sizes.as_ref().map(Sizes::read).transpose()?;
        let sizes = sizes.or_else(|| self.sizes.as_ref().map(|_| Sizes::students()));
        let constraints = constraints.as_ref().map(ConstraintFile::read).transpose()?;
        let (symbols, ignore_file_rules) = (self.symbols.clone(), self.ignore_file_rules);
        let puzzle = PuzzleOptions { symbols, ignore_file_rules, ..self.shape.puzzle_options()? };
        options = options.with_puzzle_options(puzzle);
        options = givens.into_iter().fold(options, ReadOptions::given);
        options = constraints.into_iter().fold(options, ReadOptions::constraints);
        options = self.from.into_iter().fold(options, ReadOptions::from);
        options = self.header.into_iter().fold(options, ReadOptions::header);
        options = self.loops.into_iter().fold(options, ReadOptions::loops);
        options = self.sheet.iter().fold(options, ReadOptions::sheet);
        options = self.columns.iter().fold(options, |options, [a, b]| options.columns(a, b));
        options = self.of.into_iter().fold(options, ReadOptions::of);
        options = self.distance.into_iter().fold(options, ReadOptions::distance);
        options = self.capacity.into_iter().fold(options, ReadOptions::capacity);
        options = sizes.into_iter().fold(options, ReadOptions::sizes);
        Ok(if self.equitable { options.equitable() } else { options })
    }
}
