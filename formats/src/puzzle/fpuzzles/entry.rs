//! One cage, line or clue of f-puzzles: an object in the list under a rule's key.

use serde_json::{Map, Value};
use trichrome_model::sudoku::{Cell, Cells};

use crate::error::shown;

pub(super) type JsonFields = Map<String, Value>;

/// Whether a key with this value says anything. f-puzzles writes empty ones too.
pub(super) fn is_on(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::Bool(on) => *on,
        Value::Number(number) => number.as_f64() != Some(0.0),
        Value::String(text) => !text.trim().is_empty(),
        Value::Array(all) => !all.is_empty(),
        Value::Object(all) => !all.is_empty(),
    }
}

/// A whole number, which may be written as a string.
pub(super) fn number<Number: TryFrom<i64>>(value: &Value) -> Result<Number, String> {
    let whole = value.as_i64().or_else(|| value.as_str()?.trim().parse().ok());
    whole
        .and_then(|it| it.try_into().ok())
        .ok_or_else(|| format!("its clue {} is no number that can stand there", shown(value)))
}

/// Reads the fields of an object, and remembers which it has read.
pub(super) struct Clue<'a> {
    fields: &'a JsonFields,
    read: Vec<&'static str>,
}

impl<'a> Clue<'a> {
    pub(super) fn new(fields: &'a JsonFields) -> Self {
        Self { fields, read: Vec::new() }
    }

    /// A field that is not empty, says more than a color or a size, and has not been read.
    pub(super) fn unread_key(&self) -> Option<&'a str> {
        const STYLE: [&str; 6] = ["outlineC", "fontC", "baseC", "color", "width", "height"];
        let keys = self
            .fields
            .iter()
            .filter(|(_, value)| is_on(value) || **value == false)
            .map(|(key, _)| key.as_str());
        keys.into_iter().find(|key| !self.read.contains(key) && !STYLE.contains(key))
    }

    /// A field, unless it is missing, null or blank.
    pub(super) fn field(&mut self, key: &'static str) -> Option<&'a Value> {
        self.read.push(key);
        self.fields.get(key).filter(|value| {
            !value.is_null() && value.as_str().is_none_or(|it| !it.trim().is_empty())
        })
    }

    pub(super) fn list(&mut self, key: &'static str) -> Result<&'a [Value], String> {
        self.field(key)
            .and_then(Value::as_array)
            .map(Vec::as_slice)
            .ok_or_else(|| format!("it needs a list {key:?}"))
    }

    pub(super) fn value<Number: TryFrom<i64>>(&mut self) -> Result<Option<Number>, String> {
        self.field("value").map(number).transpose()
    }

    pub(super) fn cell(&mut self) -> Result<Cell, String> {
        cell(self.field("cell").ok_or("it needs a \"cell\"")?)
    }

    pub(super) fn cells(&mut self, key: &'static str) -> Result<Cells, String> {
        self.list(key)?.iter().map(cell).collect()
    }

    /// Its lines. One of a single cell is only the start of a stroke, and is left out.
    pub(super) fn lines(&mut self) -> Result<Vec<Cells>, String> {
        let line = |line: &Value| {
            line.as_array()
                .ok_or("each of its \"lines\" must be a list")?
                .iter()
                .map(cell)
                .collect()
        };
        let lines: Result<Vec<Cells>, String> = self.list("lines")?.iter().map(line).collect();
        Ok(lines?.into_iter().filter(|line| line.len() > 1).collect())
    }
}

fn cell(name: &Value) -> Result<Cell, String> {
    name.as_str()
        .and_then(|name| name.parse().ok())
        .ok_or_else(|| format!("{} is not a cell such as R1C2", shown(name)))
}
