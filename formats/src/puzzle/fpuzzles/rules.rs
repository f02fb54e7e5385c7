//! The keys of f-puzzles, and of its common extensions, that state rules.

use itertools::Itertools;
use serde_json::Value;
use trichrome_model::sudoku::variant::*;
use trichrome_model::sudoku::{BoxShape, Cell, Cells, Rule};

use super::entry::{Clue, JsonFields, is_on, number};
use crate::error::shown;
use crate::puzzle::draft::{Draft, ParseError};

/// Adds the rules of one key that is switched on. `None` means that the key is not known.
pub(super) fn add(draft: &mut Draft, key: &str, value: &Value, puzzle: &JsonFields) -> Option<()> {
    let declared = &mut draft.declared;
    match (key, value) {
        ("diagonal-", Value::Bool(_)) => declared.add_diagonal(0),
        ("diagonal+", Value::Bool(_)) => declared.add_diagonal(1),
        ("antiknight", Value::Bool(_)) => _ = declared.rules.insert(Rule::AntiKnight),
        ("antiking", Value::Bool(_)) => _ = declared.rules.insert(Rule::AntiKing),
        // Programs disagree on the places in regions that are no boxes.
        ("disjointgroups", Value::Bool(_)) if declared.regions.is_empty() => {
            BoxShape::usual(draft.side)?;
            declared.variant_rules.push(VariantRule::DisjointGroups(DisjointGroups {}));
        }
        // A dot of either color exempts its two cells.
        ("nonconsecutive", Value::Bool(_)) => {
            let has_dots =
                ["difference", "ratio"].iter().any(|key| puzzle.get(*key).is_some_and(is_on));
            declared.variant_rules.push(match has_dots {
                true => VariantRule::NoOtherWhiteDots(NoOtherWhiteDots { difference: None }),
                false => VariantRule::Nonconsecutive(Nonconsecutive {}),
            });
            warn_of_other_dots(draft, puzzle, "difference", 1);
        }
        ("negative", Value::Array(all)) => {
            all.iter().for_each(|kind| add_negative(draft, kind, puzzle))
        }
        (_, Value::Array(all)) => {
            for (one, position) in all.iter().zip(1..) {
                let mut clue = Clue::new(one.as_object()?);
                match rules_of(key, &mut clue, draft) {
                    Ok(rules) => {
                        draft.declared.variant_rules.extend(rules?);
                        draft
                            .declared
                            .unsupported
                            .extend(clue.unread_key().map(|own| format!("{key}.{own}")));
                    }
                    Err(cause) => draft.add_fault(ParseError::new(
                        draft.line,
                        format!("{key:?} {position}: {cause}"),
                    )),
                }
            }
        }
        _ => return None,
    }
    Some(())
}

fn add_negative(draft: &mut Draft, kind: &Value, puzzle: &JsonFields) {
    match kind.as_str() {
        Some("xv") => draft.declared.variant_rules.push(VariantRule::NoOtherXv(NoOtherXv {})),
        Some("ratio") => {
            draft
                .declared
                .variant_rules
                .push(VariantRule::NoOtherBlackDots(NoOtherBlackDots { ratio: None }));
            warn_of_other_dots(draft, puzzle, "ratio", 2);
        }
        other => draft.declared.unsupported.push(format!("negative.{}", other.unwrap_or("?"))),
    }
}

/// The file does not say whether a negative rule also goes for the numbers that stand in dots.
fn warn_of_other_dots(draft: &mut Draft, puzzle: &JsonFields, key: &str, usual: i64) {
    let dots = puzzle.get(key).and_then(Value::as_array).into_iter().flatten();
    if dots.filter_map(|dot| number::<i64>(dot.get("value")?).ok()).any(|value| value != usual) {
        draft.warn(format!(
            "cells without a dot are kept only from a {key} of {usual}, though dots show others"
        ));
    }
}

/// The rules of one object under `key`, unless that key is not known.
fn rules_of(
    key: &str,
    clue: &mut Clue<'_>,
    draft: &mut Draft,
) -> Result<Option<Vec<VariantRule>>, String> {
    use VariantRule as Is;
    let distinct = |cells: Cells| cells.iter().copied().unique().collect::<Cells>();
    let each_line = |clue: &mut Clue<'_>, rule: &dyn Fn(Cells) -> VariantRule| {
        Ok(Some(clue.lines()?.into_iter().map(rule).collect()))
    };
    let indexer = |clue: &mut Clue<'_>, of| {
        clue.cells("cells").map(|cells| Is::Indexer(Indexer { cells, of }))
    };
    let rule = match key {
        "thermometer" => return each_line(clue, &|cells| Is::Thermometer(Thermometer { cells })),
        "slowthermometer" => {
            return each_line(clue, &|cells| Is::SlowThermometer(SlowThermometer { cells }));
        }
        "palindrome" => return each_line(clue, &|cells| Is::Palindrome(Palindrome { cells })),
        "betweenline" => return each_line(clue, &|cells| Is::Between(Between { cells })),
        "doublearrow" => return each_line(clue, &|cells| Is::DoubleArrow(DoubleArrow { cells })),
        "regionsumline" => return each_line(clue, &|cells| Is::RegionSum(RegionSum { cells })),
        "zipperline" => return each_line(clue, &|cells| Is::Zipper(Zipper { cells })),
        "entropicline" => return each_line(clue, &|cells| Is::Entropic(Entropic { cells })),
        "modularline" => {
            return each_line(clue, &|cells| Is::Modular(Modular { cells, modulus: None }));
        }
        // A line that is drawn as a loop passes its first cell twice.
        "renban" => return each_line(clue, &|cells| Is::Renban(Renban { cells: distinct(cells) })),
        "whispers" => {
            let difference = clue.value()?;
            return each_line(clue, &|cells| Is::Whisper(Whisper { cells, difference }));
        }
        "lockout" => {
            let difference = clue.value()?;
            if difference.is_none() && draft.side != 9 {
                return Err(
                    "outside a 9×9 grid, it needs its least difference as a \"value\"".into()
                );
            }
            return each_line(clue, &|cells| Is::Lockout(Lockout { cells, difference }));
        }
        "arrow" => return arrows(clue, draft).map(Some),
        "littlekillersum" | "sandwichsum" | "xsum" | "skyscraper" => {
            return outside_clue(key, clue, draft).map(|it| Some(Vec::from_iter(it)));
        }
        "killercage" => {
            Is::Cage(Cage { cells: distinct(clue.cells("cells")?), sum: clue.value()? })
        }
        "extraregion" => Is::ExtraRegion(ExtraRegion { cells: distinct(clue.cells("cells")?) }),
        "difference" => {
            Is::WhiteDot(WhiteDot { cells: clue.cells("cells")?, difference: clue.value()? })
        }
        "ratio" => Is::BlackDot(BlackDot { cells: clue.cells("cells")?, ratio: clue.value()? }),
        "xv" => match clue.field("value").unwrap_or(&Value::Null) {
            letter if letter == "X" || letter == "x" => Is::X(X { cells: clue.cells("cells")? }),
            letter if letter == "V" || letter == "v" => Is::V(V { cells: clue.cells("cells")? }),
            other => return Err(format!("its value {} is neither X nor V", shown(other))),
        },
        "odd" => Is::Odd(Odd { cells: Cells(vec![clue.cell()?]) }),
        "even" => Is::Even(Even { cells: Cells(vec![clue.cell()?]) }),
        "minimum" => Is::Minimum(Minimum { cells: Cells(vec![clue.cell()?]) }),
        "maximum" => Is::Maximum(Maximum { cells: Cells(vec![clue.cell()?]) }),
        "quadruple" => Is::Quadruple(Quadruple {
            cells: clue.cells("cells")?,
            digits: clue.list("values")?.iter().map(number).try_collect()?,
        }),
        "clone" => {
            Is::Clones(Clones { sets: vec![clue.cells("cells")?, clue.cells("cloneCells")?] })
        }
        "rowindexer" => indexer(clue, Indexed::Row)?,
        "columnindexer" => indexer(clue, Indexed::Column)?,
        "boxindexer" => indexer(clue, Indexed::Box)?,
        _ => return Ok(None),
    };
    Ok(Some(vec![rule]))
}

/// Each line starts in the circle, and adds up to it by itself.
fn arrows(clue: &mut Clue<'_>, draft: &mut Draft) -> Result<Vec<VariantRule>, String> {
    let (mut circle, lines) = (clue.cells("cells")?, clue.lines()?);
    if circle.len() > draft.side {
        return Err(format!("its circle has {} cells", circle.len()));
    } else if !circle.is_sorted() {
        circle.0.sort();
        draft.warn(format!(
            "the pill at {circle} was drawn in another order, but is read in this one"
        ));
    }
    if lines.is_empty() {
        draft.warn(format!("the circle at {circle} has no arrow, and is left out"));
    }
    if let Some(line) = lines.iter().find(|line| !circle.contains(&line[0])) {
        return Err(format!("a line starts at {}, outside its circle", line[0]));
    }
    let arrow = |line: Cells| {
        VariantRule::Arrow(Arrow { circle: circle.clone(), line: Cells(line[1..].to_vec()) })
    };
    Ok(lines.into_iter().map(arrow).collect())
}

/// A clue that the setter left blank says nothing.
fn outside_clue(
    key: &str,
    clue: &mut Clue<'_>,
    draft: &mut Draft,
) -> Result<Option<VariantRule>, String> {
    let at = clue.cell()?;
    let direction =
        (key == "littlekillersum").then(|| direction(clue, at, draft.side)).transpose()?;
    let Some(value) = clue.value()? else {
        draft.warn(format!("the {key:?} at {at} has no value, and is left out"));
        return Ok(None);
    };
    Ok(Some(match (key, direction) {
        (_, Some(direction)) => {
            VariantRule::LittleKiller(LittleKiller { at, direction, sum: value })
        }
        ("sandwichsum", _) => VariantRule::Sandwich(Sandwich { at, sum: value }),
        ("xsum", _) => VariantRule::XSum(XSum { at, sum: value }),
        _ => VariantRule::Skyscraper(Skyscraper { at, count: value }),
    }))
}

/// Where a little killer points. If it also lists its cells, they must be that diagonal.
fn direction(clue: &mut Clue<'_>, at: Cell, side: usize) -> Result<Diagonal, String> {
    let direction = match clue.field("direction").and_then(Value::as_str) {
        Some("DR") => Diagonal::DownRight,
        Some("DL") => Diagonal::DownLeft,
        Some("UR") => Diagonal::UpRight,
        Some("UL") => Diagonal::UpLeft,
        _ => return Err("its \"direction\" must be DR, DL, UR or UL".into()),
    };
    let ray = std::iter::successors(Some(at), |cell| Some(cell.step(direction.offset()))).skip(1);
    let diagonal = ray
        .take_while(|cell| [cell.row, cell.column].iter().all(|place| (1..=side).contains(place)));
    if clue.field("cells").is_some_and(is_on)
        && !diagonal.sorted().eq(clue.cells("cells")?.0.into_iter().sorted())
    {
        return Err(format!("its \"cells\" are not the diagonal at which it points from {at}"));
    }
    Ok(direction)
}
