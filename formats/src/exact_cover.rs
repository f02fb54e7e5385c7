//! Exact cover in the text of Knuth's DLX programs.
//!
//! A line that starts with `|` is a comment. The first other line names the primary items, then has a lone `|`,
//! and then names the secondary ones. `a:b|name` or `b|name` gives a primary item its multiplicity. Each later
//! line is an option, in which `x:c` gives the secondary item x the color c.

use std::borrow::Cow;
use std::sync::Arc;

use foldhash::fast::RandomState;
use indexmap::{IndexMap, IndexSet};
use itertools::Itertools;
use trichrome_model::exact_cover::{ExactCover, Item, ItemColor, MAX_ENTRIES, Multiplicity};

use crate::bytes::{Lines, Source};
use crate::error::{InputError, quote};

/// An exact cover problem, with any names that it was read with. It is cheap to clone.
#[derive(Clone, Debug)]
pub struct CoverProblem {
    name: Arc<str>,
    cover: Arc<ExactCover>,
    names: Arc<CoverNames>,
    warnings: Vec<InputError>,
    shortfall: Option<Arc<str>>,
}

#[derive(Debug, Default)]
struct CoverNames {
    /// The line that names the items.
    line: u64,
    items: IndexSet<Box<str>, RandomState>,
    /// Each color as it is written, such as `x:red`, with its item.
    colors: IndexMap<Box<str>, Item, RandomState>,
}

impl CoverProblem {
    /// Reads a file in Knuth's format, which may be compressed. Names and colors may have any length.
    pub fn read(source: &Source) -> Result<Self, InputError> {
        let (lines, mut names) = (&mut source.open()?, CoverNames::default());
        let mut cover = loop {
            let Some(line) = lines.next_text()? else {
                return Err(lines.error(
                    "there are no items; the first line that does not start with `|` names them",
                ));
            };
            if !is_blank_or_comment(&line) {
                let cover = names.read_items(&line);
                names.line = lines.number();
                break cover.map_err(|cause| lines.error(cause))?;
            }
        };
        let warnings = names.read_options(lines, &mut cover)?.into_iter().collect();
        let shortfall = shortfall(&cover, |item| names.items[item.index()].to_string());
        Ok(Self {
            name: source.name(),
            cover: cover.into(),
            names: names.into(),
            warnings,
            shortfall,
        })
    }

    /// Reads `text` in that format.
    pub fn parse(text: &str) -> Result<Self, InputError> {
        Self::read(&Source::text(text))
    }

    /// The name of its file, or `cover` if it was built.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The number of its primary items.
    pub fn primary_count(&self) -> usize {
        self.cover.primary_count()
    }

    /// The number of its secondary items.
    pub fn secondary_count(&self) -> usize {
        self.cover.item_count() - self.cover.primary_count()
    }

    /// The number of its options. One without a primary item counts too, though it is in no solution.
    pub fn option_count(&self) -> usize {
        self.cover.option_count()
    }

    /// The items of the option at `index` as its file has them, with any colors. It panics beyond the last.
    pub fn option_words(&self, index: usize) -> impl Iterator<Item = Cow<'_, str>> {
        self.cover.entries(index).map(|(item, color)| {
            match color.map(|it| (it, self.names.colors.get_index(it.index()))) {
                None => self.item_name(item),
                Some((_, Some((word, _)))) => Cow::Borrowed(&**word),
                Some((color, None)) => {
                    format!("{}:{}", self.item_name(item), color.index() + 1).into()
                }
            }
        })
    }

    /// Says which item is in too few options, if one is. Then there is no solution.
    pub fn shortfall(&self) -> Option<&str> {
        self.shortfall.as_deref()
    }

    /// What was odd about its file, but did not keep it from being read.
    pub fn warnings(&self) -> &[InputError] {
        &self.warnings
    }
}

#[doc(hidden)]
impl CoverProblem {
    /// Its items go by their numbers from 1, except in its shortfall.
    pub fn built(cover: ExactCover, name_of: impl FnOnce(Item) -> String) -> Self {
        Self {
            shortfall: shortfall(&cover, name_of),
            name: "cover".into(),
            cover: cover.into(),
            names: Arc::default(),
            warnings: Vec::new(),
        }
    }

    pub fn cover(&self) -> &ExactCover {
        &self.cover
    }

    fn item_name(&self, item: Item) -> Cow<'_, str> {
        self.names
            .items
            .get_index(item.index())
            .map_or_else(|| (item.index() + 1).to_string().into(), |name| Cow::Borrowed(&**name))
    }

    pub fn error(&self, cause: impl ToString) -> InputError {
        InputError::new(&self.name, None, cause)
    }

    /// The text that reads back as this problem.
    pub fn to_text(&self) -> String {
        let item = |index| match (
            self.item_name(Item::new(index)),
            self.cover.multiplicities().get(index),
        ) {
            (name, Some(Multiplicity { least, most })) if (*least, *most) != (1, 1) => {
                format!("{least}:{most}|{name}")
            }
            (name, _) if index == self.primary_count() => format!("| {name}"),
            (name, _) => name.into(),
        };
        let options = (0..self.option_count()).map(|index| self.option_words(index).join(" "));
        [(0..self.cover.item_count()).map(item).join(" ")].into_iter().chain(options).join("\n")
    }
}

fn shortfall(cover: &ExactCover, name_of: impl FnOnce(Item) -> String) -> Option<Arc<str>> {
    let mut counts = vec![0; cover.item_count()];
    cover.options().flatten().for_each(|item| counts[item.index()] += 1);
    let mut items = cover.multiplicities().iter().map(|it| it.least).zip(counts).enumerate();
    let (index, (least, count)) = items.find(|(_, (least, count))| count < least)?;
    let cause = match count {
        0 => "is in no option".into(),
        1 => format!("must be covered {least} times, but is in only 1 option"),
        _ => format!("must be covered {least} times, but is in only {count} options"),
    };
    Some(format!("the item {} {cause}", name_of(Item::new(index))).into())
}

const ENCODE: &str = "`trichrome encode --to cover` makes an exact cover of a graph or a puzzle";

/// Whether a first line is the header of a DIMACS file, or a Sudoku.
fn is_other_problem(line: &str) -> bool {
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["p", "edge" | "cnf", ref counts @ ..] => counts.iter().all(|it| it.parse::<u64>().is_ok()),
        [cells] => {
            cells.len() == 81 && cells.bytes().all(|cell| cell == b'.' || cell.is_ascii_digit())
        }
        _ => false,
    }
}

fn is_blank_or_comment(line: &str) -> bool {
    line.trim_start().chars().next().is_none_or(|first| first == '|')
}

impl CoverNames {
    fn read_items(&mut self, line: &str) -> Result<ExactCover, String> {
        let (mut multiplicities, mut is_secondary) = (Vec::new(), false);
        if is_other_problem(line) {
            return Err(format!("this is a graph, a formula or a puzzle; {ENCODE}"));
        }
        for word in line.split_whitespace() {
            let (bounds, name) =
                word.split_once('|').map_or((None, word), |(bounds, name)| (Some(bounds), name));
            let fault = |cause: &str| Err(format!("the item {} {cause}", quote(word)));
            if word == "|" && std::mem::replace(&mut is_secondary, true) {
                return Err("the line of items has a second `|`; only one may stand between the primary and the secondary ones".into());
            } else if word == "|" {
                continue;
            } else if name.is_empty() || bounds == Some("") {
                return fault(
                    "has a `|` with nothing on one side; the `|` before the secondary items needs spaces around it",
                );
            } else if name.contains([':', '|']) {
                return fault(
                    "has a `:` or a `|` in its name; the first line names the items, with no colors",
                );
            } else if is_secondary && bounds.is_some() {
                return fault("is secondary, so it cannot have a multiplicity");
            } else if !self.items.insert(name.into()) {
                return Err(format!("the item {} is named twice", quote(name)));
            } else if !is_secondary {
                match bounds.map_or(Ok(Multiplicity::ONCE), multiplicity) {
                    Ok(own) => multiplicities.push(own),
                    Err(cause) => return fault(cause),
                }
            }
        }
        let secondary_count = self.items.len() - multiplicities.len();
        Ok(ExactCover::new(multiplicities, secondary_count))
    }

    /// Returns a warning if there are no options, or if some have no primary item.
    fn read_options(
        &mut self,
        lines: &mut Lines,
        cover: &mut ExactCover,
    ) -> Result<Option<InputError>, InputError> {
        // For each item, the number of the last option that has it.
        let (mut last_seen, mut entries, mut unusable) =
            (vec![0; self.items.len()], Vec::new(), None);
        while let Some(line) = lines.next_text()? {
            if is_blank_or_comment(&line) {
                continue;
            }
            let number = cover.option_count() + 1;
            // The fault may then lie in the line of items.
            let starts_unknown = number == 1
                && line
                    .split([':', ' ', '\t'])
                    .find(|it| !it.is_empty())
                    .is_none_or(|it| !self.items.contains(it));
            let read = line.split_whitespace().try_for_each(|word| {
                let entry @ (item, _) = self.entry(word, cover.primary_count())?;
                entries.push(entry);
                match std::mem::replace(&mut last_seen[item.index()], number) == number {
                    true => Err(format!(
                        "this option has the item {} twice",
                        quote(&*self.items[item.index()])
                    )),
                    false => Ok(()),
                }
            });
            read.map_err(|cause| match starts_unknown {
                true => lines.error(format!("{cause}. Only `|` starts a comment; {ENCODE}")),
                false => lines.error(cause),
            })?;
            if cover.entry_count() + entries.len() > MAX_ENTRIES {
                return Err(
                    lines.error(format!("the options have more than {MAX_ENTRIES} items in all"))
                );
            }
            cover.add_option(entries.drain(..));
            if !cover.is_usable(number - 1) {
                unusable.get_or_insert((lines.number(), 0)).1 += 1;
            }
        }
        if cover.option_count() == 0 {
            let cause = "this line names the items, and no option follows; a line that starts with `|` is a comment";
            return Ok(Some(InputError::new(lines.name(), Some(self.line), cause)));
        }
        Ok(unusable.map(|(line, count)| {
            let others = if count > 1 {
                format!(", and so are {} later ones", count - 1)
            } else {
                String::new()
            };
            InputError::new(
                lines.name(),
                Some(line),
                format!("this option has no primary item, so it is left out{others}"),
            )
        }))
    }

    fn entry(
        &mut self,
        word: &str,
        primary_count: usize,
    ) -> Result<(Item, Option<ItemColor>), String> {
        let find = |name: &str| {
            self.items.get_index_of(name).map(Item::new).ok_or_else(|| {
                format!("the item {} is not among those of line {}", quote(name), self.line)
            })
        };
        let Some((name, color)) = word.split_once(':') else { return Ok((find(word)?, None)) };
        if let Some((index, _, &item)) = self.colors.get_full(word) {
            return Ok((item, Some(ItemColor::new(index))));
        }
        let item = find(name)?;
        if item.index() < primary_count {
            return Err(format!(
                "{} gives a color to a primary item, but only those after the `|` can have one",
                quote(word)
            ));
        } else if color.is_empty() {
            return Err(format!("{} has no color after its `:`", quote(word)));
        }
        Ok((item, Some(ItemColor::new(self.colors.insert_full(word.into(), item).0))))
    }
}

fn multiplicity(bounds: &str) -> Result<Multiplicity, &'static str> {
    let (least, most) = bounds.split_once(':').unwrap_or((bounds, bounds));
    match (least.parse(), most.parse()) {
        (Ok(_), Ok(0)) => Err("may be covered at most 0 times; leave it out with its options"),
        (Ok(least), Ok(most)) if least > most => Err("has a lower bound above its upper bound"),
        (Ok(least), Ok(most)) => Ok(Multiplicity { least, most }),
        _ => Err(
            "needs spaces around its `|`, or before that a multiplicity such as `2` or `1:3`, in whole numbers below 2³²",
        ),
    }
}
