//! One entry of the list `rules`: an object whose `rule` is its name, or just the name.

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};
use trichrome_model::Named;
use trichrome_model::sudoku::variant::{Cage, ExtraRegion, Renban};
use trichrome_model::sudoku::{Rule, VariantRule};

use crate::error::{quote, shown};
use crate::handwritten::{check_keys, plain_cause};
use crate::puzzle::declared::Declared;

/// The names of the two long diagonals alone, in the order in which [`Declared`] numbers them.
const DIAGONALS: [&str; 2] = ["falling-diagonal", "rising-diagonal"];

/// The keys of rules that hold one number.
const NUMBERS: [&str; 6] = ["sum", "count", "result", "difference", "ratio", "modulus"];

/// What tells `rule` from the others in a message, beside its position.
pub(super) fn caption(rule: &Value) -> String {
    let place = ["cells", "at", "circle"].iter().find_map(|key| rule[key].as_str());
    match (rule["rule"].as_str(), place) {
        (Some(name), Some(place)) => format!(" ({} at {})", quote(name), quote(place)),
        (Some(name), None) => format!(" ({})", quote(name)),
        (None, _) => String::new(),
    }
}

/// Whether `name` is that of a rule which other JSON files cannot declare.
pub(super) fn is_own_name(name: &str) -> bool {
    DIAGONALS.contains(&name) || VariantRule::NAMES.contains(&name)
}

/// Takes a renban that is drawn as a loop, and refuses any other repeated cell where digits differ.
fn without_repeats(mut rule: VariantRule) -> Result<VariantRule, String> {
    if let VariantRule::Renban(Renban { cells }) = &mut rule
        && cells.len() > 3
        && cells.first() == cells.last()
    {
        cells.0.pop();
    }
    if let VariantRule::Renban(Renban { cells })
    | VariantRule::Cage(Cage { cells, .. })
    | VariantRule::ExtraRegion(ExtraRegion { cells }) = &rule
        && let Some(cell) = cells.iter().duplicates().next()
    {
        return Err(format!("it lists {cell} twice"));
    }
    Ok(rule)
}

pub(super) fn add(declared: &mut Declared, rule: &Value) -> Result<(), String> {
    let mut fields = match rule {
        Value::String(name) => [("rule".into(), json!(name))].into_iter().collect(),
        Value::Object(fields) => fields.clone(),
        _ => return Err(format!("{} is neither a name nor an object", shown(rule))),
    };
    fields.shift_remove("comment");
    let name =
        fields.get("rule").and_then(Value::as_str).ok_or("it needs a name under \"rule\"")?;
    if let Some(rule) = Rule::named(name) {
        declared.rules.insert(rule);
    } else if let Some(which) = DIAGONALS.iter().position(|diagonal| *diagonal == name) {
        declared.add_diagonal(which);
    } else if !VariantRule::NAMES.contains(&name) {
        let all = Rule::ALL
            .iter()
            .map(|rule| rule.name())
            .chain(DIAGONALS)
            .chain(VariantRule::NAMES.iter().copied());
        return Err(format!(
            "there is no rule {}; the rules are {}",
            quote(name),
            Vec::from_iter(all).join(", ")
        ));
    } else {
        let is_no_number = |(key, value): &(&String, &Value)| {
            NUMBERS.contains(&key.as_str()) && !value.is_i64() && !value.is_null()
        };
        if let Some((key, value)) = fields.iter().find(is_no_number) {
            return Err(format!("its {key:?} is {}, which is no whole number", shown(value)));
        }
        let rule = VariantRule::deserialize(Value::Object(fields)).map_err(plain_cause)?;
        declared.variant_rules.push(without_repeats(rule)?);
        return Ok(());
    }
    check_keys(&fields, "rule comment")
}
