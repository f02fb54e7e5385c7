//! The keys of the outermost object at the start of a JSON file, by which some formats are known.

use std::fmt;

use serde::Deserializer;
use serde::de::{IgnoredAny, MapAccess, Visitor};

#[derive(Default)]
pub(crate) struct Outline {
    keys: Vec<String>,
    /// The first string under `type` or `format`.
    pub(crate) kind: String,
}

impl Outline {
    pub(crate) fn of(head: &[u8]) -> Self {
        let mut outline = Self::default();
        // The head may end anywhere, so an error only ends the list of keys.
        _ = serde_json::Deserializer::from_slice(head).deserialize_map(&mut outline);
        outline
    }

    pub(crate) fn has(&self, key: &str) -> bool {
        self.keys.iter().any(|own| own == key)
    }
}

impl<'de> Visitor<'de> for &mut Outline {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(key) = map.next_key::<String>()? {
            let is_kind = self.kind.is_empty() && (key == "type" || key == "format");
            self.keys.push(key);
            match is_kind {
                true => self.kind = map.next_value()?,
                false => _ = map.next_value::<IgnoredAny>()?,
            }
        }
        Ok(())
    }
}
