//! JSON that is known by the keys of its outermost object.

use super::refusals::{CERTIFICATE, GEOJSON, MAP, RESULT, TOPOJSON};
use crate::json_outline::Outline;

pub(super) fn identify(head: &[u8]) -> Option<&'static str> {
    let outline = Outline::of(head);
    let has = |key: &str| outline.has(key);
    let has_geometry = || memchr::memmem::find(head, b"\"geometry\"").is_some();
    match outline.kind.as_str() {
        "FeatureCollection" => Some(GEOJSON),
        "Topology" if has("arcs") || has("objects") || has("transform") => Some(TOPOJSON),
        "trichrome-map" => Some(MAP),
        "trichrome-certificate" => Some(CERTIFICATE),
        _ if has("features") && !has("nodes") && has_geometry() => Some(GEOJSON),
        // A result that has a grid is a puzzle, and can be read as one.
        _ if has("instance") && has("status") && has("coloring") => Some(RESULT),
        _ => None,
    }
}
