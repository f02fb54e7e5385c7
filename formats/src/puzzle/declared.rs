//! The rules that a file declares for itself.
//!
//! A declaration, such as `Rules: diagonal`, is obeyed or refused. A mere mention of a variant in a
//! title may be about anything, so it only gets a warning.

use std::collections::BTreeSet;

use trichrome_model::sudoku::variant::{DisjointGroups, Nonconsecutive};
use trichrome_model::sudoku::{BoxShape, Rule, VariantRule};
use trichrome_model::{Color, Vertex};

use super::token::Token;

/// The names of the fields that declare rules.
const KEYS: [&str; 7] =
    ["rule", "rules", "ruleset", "variant", "variants", "constraint", "constraints"];

/// Words that say nothing beyond the classic rules.
const CLASSIC: &str = "classic standard normal regular plain vanilla default none sudoku rule rules apply \
    fill place the grid so that every each row rows column columns box boxes block and contain contains \
    must have has with all digit digits number numbers from to through exactly only once a in of";

/// The names of the fields that hold a puzzle, the likeliest first.
const PUZZLE_KEYS: &str = "puzzle puzzles givens givendigits quiz quizzes question mission problem unsolved \
    original initial board grid sudoku value values";

/// Parts of the names of other variants. Most need clues, which a name does not give.
const OTHER_VARIANTS: [&str; 18] = [
    "killer",
    "cage",
    "thermo",
    "inequalit",
    "kropki",
    "sandwich",
    "arrow",
    "consecutive",
    "renban",
    "whisper",
    "palindrome",
    "skyscraper",
    "samurai",
    "oddeven",
    "evenodd",
    "greaterthan",
    "disjoint",
    "extraregion",
];

/// The rules that a file declares for one puzzle.
#[derive(Clone, Debug, Default)]
pub(super) struct Declared {
    pub(super) rules: BTreeSet<Rule>,
    /// The diagonal that is a house, if only one is: 0 for the falling one, 1 for the rising one.
    pub(super) one_diagonal: Option<usize>,
    pub(super) has_no_boxes: bool,
    /// Whether the boxes stay houses, so that any regions are added to them.
    pub(super) keeps_boxes: bool,
    pub(super) is_jigsaw: bool,
    pub(super) boxes: Option<BoxShape>,
    /// The maps of regions, each with a token for every cell. A cell with a mark is in no region.
    pub(super) regions: Vec<Vec<Token>>,
    /// Whether the puzzle is said to be a samurai.
    pub(super) is_samurai: bool,
    pub(super) variant_rules: Vec<VariantRule>,
    /// The digits that a rule leaves to a cell.
    pub(super) lists: Vec<(Vertex, Vec<Color>)>,
    /// The names of the rules that are not read.
    pub(super) unsupported: Vec<String>,
    /// The first variant that is merely mentioned, and its line.
    pub(super) mention: Option<(u64, &'static str)>,
}

/// Returns only the ASCII letters of `text`, in lower case.
pub(super) fn squeeze(text: &str) -> String {
    text.chars()
        .filter(char::is_ascii_alphabetic)
        .map(|letter| letter.to_ascii_lowercase())
        .collect()
}

pub(super) fn is_rule_key(key: &str) -> bool {
    KEYS.contains(&squeeze(key).as_str())
}

pub(super) fn is_solution_key(key: &str) -> bool {
    let key = squeeze(key).replace("unsolved", "");
    ["solution", "solved", "answer"].iter().any(|word| key.contains(word))
}

/// How likely a field of this name is to hold the puzzle, from 0 for the likeliest.
pub(super) fn puzzle_key_rank(key: &str) -> Option<usize> {
    let key = squeeze(key);
    PUZZLE_KEYS.split(' ').position(|known| known == key)
}

/// Whether `name` is that of a variant, supported or not.
pub(super) fn is_variant(name: &str) -> bool {
    let (mut declared, squeezed) = (Declared::default(), squeeze(name));
    declared.add(name);
    let is_supported = declared.unsupported.is_empty() && !declared.is_classic();
    is_supported
        || mention(name).is_some()
        || OTHER_VARIANTS.iter().any(|known| squeezed.contains(known))
}

/// The variant that `text` mentions.
pub(super) fn mention(text: &str) -> Option<&'static str> {
    const SUPPORTED: [&str; 7] =
        ["diagonal", "windoku", "hypersudoku", "antiknight", "antiking", "jigsaw", "latinsquare"];
    let words: Vec<_> = text
        .split(|c: char| !c.is_ascii_alphabetic())
        .map(squeeze)
        .filter(|w| !w.is_empty())
        .collect();
    let joined = words.windows(2).map(<[String]>::concat);
    let find = |word: String| match word.as_str() {
        "sudokux" | "xsudoku" => Some("diagonal"),
        word => SUPPORTED
            .into_iter()
            .chain(OTHER_VARIANTS)
            .find(|name| word.strip_suffix('s').unwrap_or(word) == *name),
    };
    // Generators speak of the diagonal symmetry of the givens.
    let is_about_symmetry = words.iter().any(|word| word.starts_with("symmetr"));
    words
        .iter()
        .cloned()
        .chain(joined)
        .filter_map(find)
        .find(|&name| name != "diagonal" || !is_about_symmetry)
}

impl Declared {
    pub(super) fn is_classic(&self) -> bool {
        self.rules.is_empty()
            && self.unsupported.is_empty()
            && !self.has_no_boxes
            && !self.is_jigsaw
            && !self.is_samurai
            && self.variant_rules.is_empty()
    }

    /// Adds the rules of the enclosing file or element, `around`, to these.
    pub(super) fn merge(&mut self, around: &Self) {
        let own = std::mem::replace(self, around.clone());
        self.rules.extend(own.rules);
        self.regions.extend(own.regions);
        self.variant_rules.extend(own.variant_rules);
        self.is_samurai |= own.is_samurai;
        self.lists.extend(own.lists);
        self.unsupported.extend(own.unsupported);
        self.has_no_boxes |= own.has_no_boxes;
        self.is_jigsaw |= own.is_jigsaw;
        self.boxes = own.boxes.or(self.boxes);
    }

    /// Adds each rule of a list such as "diagonal, anti-knight".
    pub(super) fn add_all(&mut self, list: &str) {
        list.split([',', ';', '+', '&'])
            .flat_map(|part| part.split(" and "))
            .for_each(|name| self.add(name));
    }

    pub(super) fn add(&mut self, name: &str) {
        if let Some(Ok(boxes)) = name.trim().strip_suffix(" boxes").map(str::parse) {
            self.boxes = Some(boxes);
            return;
        }
        let words = name.split(|c: char| !c.is_alphanumeric()).map(str::to_lowercase);
        let tells = |word: &String| {
            !word.contains(char::is_numeric) && CLASSIC.split(' ').all(|known| known != word)
        };
        let telling: String = words.filter(tells).collect();
        match telling.as_str() {
            "" => {}
            "diagonal" | "diagonals" | "x" | "sudokux" | "xsudoku" => {
                _ = self.rules.insert(Rule::Diagonal)
            }
            "windoku" | "hyper" | "hypersudoku" | "nrc" => _ = self.rules.insert(Rule::Windoku),
            "antiknight" => _ = self.rules.insert(Rule::AntiKnight),
            "antiking" => _ = self.rules.insert(Rule::AntiKing),
            "latin" | "latinsquare" | "rowcol" => self.has_no_boxes = true,
            "jigsaw" | "irregular" | "squiggly" | "regions" => self.is_jigsaw = true,
            "samurai" => self.is_samurai = true,
            "nonconsecutive" | "anticonsecutive" => {
                self.variant_rules.push(VariantRule::Nonconsecutive(Nonconsecutive {}))
            }
            "disjoint" | "disjointgroups" | "disjointsets" => {
                self.variant_rules.push(VariantRule::DisjointGroups(DisjointGroups {}))
            }
            _ => self.unsupported.push(name.trim().into()),
        }
    }

    /// Adds the rule that a switched-on field of a structured file names, if it names a variant.
    pub(super) fn add_if_variant(&mut self, name: &str) {
        let name =
            ["is", "has"].into_iter().find_map(|verb| name.strip_prefix(verb)).unwrap_or(name);
        // A field called `x` is a coordinate.
        if name != "x" && is_variant(name) {
            self.add(name);
        }
    }

    /// Makes one diagonal a house: 0 is the falling one, and 1 the rising one.
    pub(super) fn add_diagonal(&mut self, which: usize) {
        if self.one_diagonal.replace(which).is_some_and(|other| other != which) {
            self.one_diagonal = None;
            self.rules.insert(Rule::Diagonal);
        }
    }
}
