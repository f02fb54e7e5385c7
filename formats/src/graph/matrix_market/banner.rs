//! The first line of a Matrix Market file, which says how its entries are laid out.

use itertools::Itertools;

pub(super) const BANNER: &str =
    "a Matrix Market file starts as in `%%MatrixMarket matrix coordinate real general`";

/// The Network Repository starts its banners with one `%` in place of two.
pub(super) fn is_banner(line: &[u8]) -> bool {
    let line = line.trim_ascii_start();
    let name = line.strip_prefix(b"%%").or_else(|| line.strip_prefix(b"%"));
    name.and_then(|name| name.get(..12))
        .is_some_and(|name| name.eq_ignore_ascii_case(b"MatrixMarket"))
}

/// By default it is that of a pattern, which is what a file without a banner is taken for.
#[derive(Clone, Copy, Default)]
pub(super) struct Banner {
    pub(super) is_array: bool,
    /// The numbers that make up one value.
    pub(super) value_count: usize,
    /// How far below the diagonal the columns start, if only a triangle is listed.
    pub(super) triangle: Option<usize>,
}

impl Banner {
    pub(super) fn parse(line: &[u8]) -> Option<Self> {
        let line = line.to_ascii_lowercase();
        let (layout, values, symmetry) = match fields(&line).take(6).collect_vec()[..] {
            [_, b"matrix", layout, values, symmetry] => (layout, values, symmetry),
            // Symmetry makes no difference to the graph of a list of coordinates.
            [_, b"matrix", layout @ b"coordinate", values] => (layout, values, &b"general"[..]),
            _ => return None,
        };
        let is_array = match layout {
            b"array" => true,
            b"coordinate" => false,
            _ => return None,
        };
        let value_count = match values {
            b"pattern" if !is_array => 0,
            b"real" | b"double" | b"integer" | b"unsigned-integer" => 1,
            b"complex" => 2,
            _ => return None,
        };
        let triangle = match symmetry {
            b"general" | b"asymmetric" | b"unsymmetric" => None,
            b"symmetric" | b"hermitian" => Some(0),
            b"skew-symmetric" => Some(1),
            _ => return None,
        };
        Some(Self { is_array, value_count, triangle })
    }

    /// How many entries an array of this shape has.
    pub(super) fn array_length(self, rows: usize, columns: usize) -> usize {
        match self.triangle.map(|below| rows.saturating_sub(below)) {
            Some(height) => height.saturating_mul(height.saturating_add(1)) / 2,
            None => rows.saturating_mul(columns),
        }
    }
}

/// The fields of a line. A comma separates them if one follows the first, and else is decimal.
pub(super) fn fields(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_gap = |byte: &u8| byte.is_ascii_whitespace() || *byte == b';';
    let has_commas = line.iter().find(|byte| is_gap(byte) || **byte == b',') == Some(&b',');
    let parts = line.split(move |byte| is_gap(byte) || (has_commas && *byte == b','));
    parts.filter(|field| !field.is_empty())
}
