//! Every rule, as each format writes it.
//!
//! The counts in `rules.tsv` are ISS's own where it has the rule, and else those of a brute force.

use std::collections::BTreeSet;
use std::fs;

use itertools::Itertools;
use serde_json::{Value, json};
use trichrome::Problem;
use trichrome_model::Named;
use trichrome_model::sudoku::{Rule, VariantRule};

use super::fpuzzles::{fpuzzle, link};
use super::{count, parse};
use crate::program::{case, table};

#[test]
fn each_format_gives_the_same_rules_and_the_known_count() {
    let shape = |problem: &Problem| problem.names().board().unwrap().shape().clone();
    for row in table(&case("variants/rules.tsv")) {
        let [expected, rules, iss, keys] = &row[..] else { panic!("{row:?}") };
        let own = format!(r#"{{"format": "trichrome-puzzle", "size": 4, "rules": {rules}}}"#);
        assert_eq!(count(&own).to_string(), *expected, "{rules}");
        let keys = serde_json::from_str(keys).ok().map(|keys| fpuzzle(keys, json!({})));
        let others = keys.iter().flat_map(|text| [text.clone(), link(text)]);
        for text in others.chain((iss != "-").then(|| format!(".Shape~4x4{iss}"))) {
            let problem = parse(&text);
            assert_eq!(shape(&problem), shape(&parse(&own)), "{text}");
            assert_eq!(problem.warnings(), [], "{text}");
        }
    }
}

#[test]
fn an_entropic_line_is_read_in_each_format() {
    let grid = vec![vec![json!({}); 9]; 9];
    let texts = [
        json!({"rules": [{"rule": "entropic", "cells": "r1c1 r2c2"}]}).to_string(),
        json!({"size": 9, "grid": grid, "entropicline": [{"lines": [["R1C1", "R2C2"]]}]})
            .to_string(),
        ".Entropic~R1C1~R2C2".into(),
    ];
    for text in texts {
        let rules = parse(&text).names().board().unwrap().shape().variant_rules.clone();
        assert_eq!(rules.iter().join(", "), "the entropic line at r1c1 r2c2");
    }
}

#[test]
fn the_docs_and_the_cases_have_every_rule() {
    let others =
        Rule::ALL.iter().map(|rule| rule.name()).chain(["falling-diagonal", "rising-diagonal"]);
    let all: BTreeSet<_> = VariantRule::NAMES.iter().copied().chain(others).collect();

    let page =
        fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/variants.md")).unwrap();
    let section = page.split("\n## ").find(|section| section.starts_with("Rules\n")).unwrap();
    let listed =
        section.lines().filter_map(|row| Some(row.strip_prefix("| `")?.split_once('`')?.0));
    assert_eq!(listed.sorted().collect_vec(), Vec::from_iter(all.iter().copied()));

    let rows = table(&case("variants/rules.tsv"));
    let rules = rows.iter().flat_map(|row| serde_json::from_str::<Vec<Value>>(&row[1]).unwrap());
    let names = rules
        .map(|rule| rule.get("rule").unwrap_or(&rule).as_str().unwrap().to_owned())
        .collect_vec();
    assert_eq!(names.iter().map(String::as_str).chain(["entropic"]).collect::<BTreeSet<_>>(), all);
}

#[test]
fn the_puzzles_that_the_docs_show_have_one_solution() {
    let page =
        fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/variants.md")).unwrap();
    let blocks = page.split("```json\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let puzzles = blocks.filter(|block| block.contains("trichrome-puzzle")).collect_vec();
    assert_eq!(puzzles.iter().map(|text| count(text)).collect_vec(), [1]);
}
