//! The checks on JSON that people write by hand in trichrome's own formats, where a slip must never
//! pass for something else.

use std::collections::HashSet;
use std::fmt;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use crate::error::{quote, shown};

/// The newest version of each such format.
const VERSION: u64 = 1;

/// Refuses another `format` than `label`, and a `version` that is not known. Both may be left out.
pub(crate) fn check_label(fields: &Map<String, Value>, label: &str) -> Result<(), String> {
    match (fields.get("format"), fields.get("version")) {
        (Some(format), _) if format != label => {
            Err(format!("the \"format\" is {}, not {label:?}", shown(format)))
        }
        (_, Some(version)) if !version.as_u64().is_some_and(|it| (1..=VERSION).contains(&it)) => {
            Err(format!(
                "this is version {} of the format, and this trichrome reads up to version {VERSION}",
                shown(version)
            ))
        }
        _ => Ok(()),
    }
}

/// Refuses a key that is none of the words of `known`.
pub(crate) fn check_keys(fields: &Map<String, Value>, known: &str) -> Result<(), String> {
    match fields.keys().find(|key| known.split(' ').all(|own| own != *key)) {
        Some(key) => Err(format!(
            "the key {} is not known; the keys are {}",
            quote(key),
            known.replace(' ', ", ")
        )),
        None => Ok(()),
    }
}

/// What serde says, without its position and in the words of JSON. Backticks are kept for options.
pub(crate) fn plain_cause(error: serde_json::Error) -> String {
    let cause = error.to_string();
    let cause = cause.split(" at line ").next().unwrap_or_default().replace('`', "\"");
    let words = [
        ("unknown field", "unknown key"),
        ("missing field", "it needs"),
        ("no fields", "no other keys"),
        ("unknown variant", "unknown choice"),
        ("expected i64", "expected a whole number"),
        ("expected u32", "expected a number from 0"),
        ("a sequence", "a list"),
    ];
    words.iter().fold(cause, |cause, (theirs, ours)| cause.replacen(theirs, ours, 1))
}

/// Refuses JSON in which an object has a key twice, since only one of the values would be read.
pub(crate) fn check_repeats(text: &str) -> Result<(), serde_json::Error> {
    serde_json::from_str(text).map(|WithoutRepeats| ())
}

struct WithoutRepeats;

impl<'de> Deserialize<'de> for WithoutRepeats {
    fn deserialize<Input: Deserializer<'de>>(input: Input) -> Result<Self, Input::Error> {
        input.deserialize_any(Self)
    }
}

macro_rules! accept {
    ($($method:ident($($kind:ty)?))*) => {
        $(fn $method<Error>(self $(, _: $kind)?) -> Result<Self, Error> {
            Ok(self)
        })*
    };
}

impl<'de> Visitor<'de> for WithoutRepeats {
    type Value = Self;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("JSON")
    }

    accept!(visit_unit() visit_bool(bool) visit_i64(i64) visit_u64(u64) visit_f64(f64) visit_str(&str));

    fn visit_seq<List: SeqAccess<'de>>(self, mut list: List) -> Result<Self, List::Error> {
        while list.next_element::<Self>()?.is_some() {}
        Ok(self)
    }

    fn visit_map<Object: MapAccess<'de>>(self, mut object: Object) -> Result<Self, Object::Error> {
        let mut keys = HashSet::new();
        while let Some(key) = object.next_key::<String>()? {
            if let Some(key) = keys.replace(key) {
                return Err(de::Error::custom(format!(
                    "the key {} stands twice in one object",
                    quote(key)
                )));
            }
            object.next_value::<Self>()?;
        }
        Ok(self)
    }
}
