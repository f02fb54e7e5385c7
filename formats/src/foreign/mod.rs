//! Formats that are known but not read. Each is refused with what it is and what would work.
//!
//! Most of them would pass for an edge list or a puzzle. A sign must be sure, since it is asked
//! before any reader is tried.

mod json;
mod refusals;
mod tables;
#[cfg(test)]
mod tests;

use self::refusals::*;
use itertools::Itertools;

/// What the file that starts with `head` is, if its content shows a format that is not read.
pub(crate) fn identify(head: &[u8]) -> Option<&'static str> {
    by_first_bytes(head).or_else(|| json::identify(head)).or_else(|| {
        let text = String::from_utf8_lossy(head);
        let lines = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
        let lines = lines.collect_vec();
        // The last line may be cut short.
        let whole =
            &lines[..lines.len().saturating_sub(usize::from(!text.ends_with(['\n', '\r'])))];
        by_keywords(&lines).or_else(|| tables::identify(whole))
    })
}

/// What a file is by its extension, given in lower case and without the dot.
pub(crate) fn by_extension(extension: &str) -> Option<&'static str> {
    Some(match extension {
        "lp" => {
            "a .lp file holds ASP facts or a linear program, which are not read; write each edge \
             as a row of two names"
        }
        "asp" => ASP,
        "dzn" | "mzn" => MINIZINC,
        "geojson" => GEOJSON,
        "topojson" => TOPOJSON,
        "shp" | "kml" | "gpkg" => SHAPEFILE,
        "dlx" | "dlx-sharp" | "dlx-nonsharp" => EXACT_COVER,
        "mesh" => {
            "a .mesh file lists the elements of a mesh, and not the edges of a graph; METIS's `m2gmetis` converts it"
        }
        "tgf" => TGF,
        "gw" | "lgr" | "leda" => LEDA,
        "lgl" => LGL,
        "multiline_adjlist" => MULTILINE,
        "tsp" | "atsp" | "hcp" | "vrp" => TSPLIB,
        "stp" => STEINLIB,
        "dl" | "vna" | "gdf" | "tlp" => NETWORK,
        "npy" | "npz" | "pickle" | "pkl" | "gpickle" | "parquet" | "rds" => ARRAY,
        _ => return None,
    })
}

fn by_first_bytes(head: &[u8]) -> Option<&'static str> {
    let signs: [(&[u8], _); 10] = [
        (b"\x93NUMPY", ARRAY),
        (b"MATLAB 5.0 MAT-file", ARRAY),
        (b"PAR1\x15", ARRAY),
        (b"\x80\x04\x95", ARRAY),
        (b"\x80\x05\x95", ARRAY),
        (b"%PDF-", PICTURE),
        (b"\x89PNG", PICTURE),
        (b"\xff\xd8\xff", PICTURE),
        (b">>planar_code", PLANAR_CODE),
        (b"| trichrome ", EXACT_COVER),
    ];
    signs.into_iter().find(|(sign, _)| head.starts_with(sign)).map(|(_, cause)| cause)
}

fn by_keywords(lines: &[&str]) -> Option<&'static str> {
    let data = lines.iter().copied().filter(|line| !line.starts_with(['%', '#'])).collect_vec();
    let first = data.first()?.to_ascii_lowercase();
    let squeezed: String = first.split_whitespace().collect();
    let has_dimension = |line: &&str| {
        line.strip_prefix("DIMENSION").is_some_and(|rest| rest.trim_start().starts_with(':'))
    };
    if lines[0].split_whitespace().take(2).eq(["%", "bip"]) {
        Some(BIPARTITE)
    } else if first == "leda.graph" {
        Some(LEDA)
    } else if first.starts_with("33d32945 stp") || first == "section graph" {
        Some(STEINLIB)
    } else if ["nodedef>", "(tlp\"", "*nodedata", "*tiedata"]
        .iter()
        .any(|sign| squeezed.starts_with(sign))
        || squeezed.starts_with("dln=")
        || (first == "dl" && data.get(1).is_some_and(|line| line.contains('=')))
    {
        Some(NETWORK)
    } else if data.iter().any(has_dimension) && data.iter().any(|line| line.ends_with("_SECTION")) {
        Some(TSPLIB)
    } else if starts_with_fact(&first) {
        Some(ASP)
    } else {
        is_minizinc(&data).then_some(MINIZINC)
    }
}

fn is_identifier(text: &str) -> bool {
    text.starts_with(|char: char| char.is_ascii_alphabetic())
        && text.chars().all(|char| char.is_ascii_alphanumeric() || char == '_')
}

/// Whether `line` starts as in `edge(1, 2).`. One with a list may hold a puzzle's grid.
fn starts_with_fact(line: &str) -> bool {
    let Some((name, rest)) = line.split_once('(') else { return false };
    let mut depth = 1;
    let closes = |char| {
        depth += i32::from(char == '(') - i32::from(char == ')');
        depth == 0
    };
    let ends_so = |at: usize| rest[at..].starts_with(").") && !rest[..at].contains('[');
    let last = line.split('%').next().unwrap_or(line).trim_end();
    is_identifier(name) && rest.find(closes).is_some_and(ends_so) && last.ends_with('.')
}

/// Whether assignments have MiniZinc's arrays, and one of them names edges. A puzzle's does not.
fn is_minizinc(data: &[&str]) -> bool {
    let assigned = |statement: &str| {
        let name = statement.split_once('=')?.0.trim();
        is_identifier(name).then(|| name.to_ascii_lowercase())
    };
    let names_edges = |name: String| {
        name == "e"
            || ["edge", "arc", "tail", "adj", "neighb", "graph"]
                .iter()
                .any(|word| name.contains(word))
    };
    let has_array =
        |line: &&str| ["[|", "array1d(", "array2d("].iter().any(|sign| line.contains(sign));
    assigned(data[0]).is_some()
        && data.iter().any(has_array)
        && data.iter().flat_map(|line| line.split(';')).filter_map(assigned).any(names_edges)
}
