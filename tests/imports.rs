//! Imports point one way: down the layers, and never round a circle of files. No type name has two
//! meanings. The source is read as text, which rustfmt keeps regular.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

const CRATES: [&str; 5] = ["model", "encodings", "formats", "verify", "."];

/// The modules of the package `trichrome`, from the top. A module may import those that come later.
const LAYERS: [&str; 17] = [
    "cli",
    "report",
    "campaign",
    "task",
    "certificate",
    "cubes",
    "proof",
    "clashes",
    "chromatic",
    "counting",
    "bulk",
    "question",
    "backend",
    "exec",
    "ordered",
    "kernel",
    "budget",
];

/// A module's path from the root of its crate.
type ModulePath = Vec<String>;

/// The code of each module of one crate, without comments and tests.
struct Modules(BTreeMap<ModulePath, String>);

impl Modules {
    fn of(package: &str) -> Self {
        let mut modules = Self(BTreeMap::new());
        modules.add(&Path::new(env!("CARGO_MANIFEST_DIR")).join(package).join("src"), &[]);
        modules
    }

    fn add(&mut self, folder: &Path, parent: &[String]) {
        for entry in fs::read_dir(folder).into_iter().flatten() {
            let path = entry.unwrap().path();
            let name = path.file_stem().unwrap().to_string_lossy().into_owned();
            let own = [parent, std::slice::from_ref(&name)].concat();
            if name.ends_with("tests") || name == "main" {
                continue;
            } else if path.is_dir() {
                self.add(&path, &own);
            } else if path.extension().is_some_and(|extension| extension == "rs") {
                let text = fs::read_to_string(&path).unwrap();
                let text = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
                let lines = text.lines().filter(|line| !line.trim_start().starts_with("//"));
                let is_root = name == "mod" || name == "lib";
                let code = lines.flat_map(|line| [line, "\n"]).collect();
                self.0.insert(if is_root { parent.to_vec() } else { own }, code);
            }
        }
    }

    /// The module that defines what `path` names, as written in the module `from`.
    fn resolve(&self, from: &[String], path: &str) -> Option<ModulePath> {
        let mut module = from.to_vec();
        for (at, segment) in path.split("::").enumerate() {
            let child = [&module[..], &[segment.into()]].concat();
            match segment {
                "crate" => module.clear(),
                "super" => _ = module.pop(),
                "self" => {}
                _ if self.0.contains_key(&child) => module = child,
                _ if at == 0 => return None,
                _ => {
                    let names_it =
                        |import: &Import| import.path.rsplit("::").next() == Some(segment);
                    return match imports(&self.0[&module]).into_iter().find(names_it) {
                        Some(import) => self.resolve(&module, &import.path),
                        None => Some(module),
                    };
                }
            }
        }
        Some(module)
    }

    /// The other modules whose items `module` uses. Passing an item on by `pub use` is no use of it.
    fn used_by(&self, module: &ModulePath) -> BTreeSet<ModulePath> {
        let code = &self.0[module];
        // `pub(in crate::cli)` names a module without using it.
        let unscoped = code.replace("pub(in crate::", "pub(");
        let imported = imports(code).into_iter().filter(|it| !it.is_public).map(|it| it.path);
        let statements =
            unscoped.split_inclusive(';').map(|it| use_tree(it).map_or(it, |(before, ..)| before));
        let words =
            statements.flat_map(|it| it.split(|c: char| !c.is_alphanumeric() && !"_:".contains(c)));
        let paths = imported.chain(words.filter(|word| word.contains("::")).map(String::from));
        paths.filter_map(|path| self.resolve(module, &path)).filter(|it| it != module).collect()
    }
}

struct Import {
    path: String,
    is_public: bool,
}

/// If `statement` ends in a `use`: what comes before, whether it is public, and its tree of paths.
fn use_tree(statement: &str) -> Option<(&str, bool, &str)> {
    let start = statement.rfind("use ")?;
    let (before, lead) = statement[..start].rsplit_once('\n').unwrap_or(("", &statement[..start]));
    let lead = lead.trim();
    let is_public = lead == "pub" || (lead.starts_with("pub(") && lead.ends_with(')'));
    (is_public || lead.is_empty()).then(|| (before, is_public, &statement[start + 4..]))
}

fn imports(code: &str) -> Vec<Import> {
    let mut all = Vec::new();
    for (_, is_public, tree) in code.split_inclusive(';').filter_map(use_tree) {
        let mut prefixes = vec![String::new()];
        for part in tree.split_inclusive(['{', '}', ',', ';']) {
            let (name, end) = part.split_at(part.len() - 1);
            let name = name.split_whitespace().next().unwrap_or_default();
            let path = prefixes.last().unwrap().clone() + name;
            match end {
                "{" => prefixes.push(path),
                _ if name.is_empty() => {}
                _ => all.push(Import { path, is_public }),
            }
            if end == "}" {
                prefixes.pop();
            }
        }
    }
    all
}

#[test]
fn imports_point_down_the_layers() {
    let modules = Modules::of(".");
    let layer = |module: &ModulePath| {
        LAYERS.iter().position(|name| Some(*name) == module.first().map(String::as_str))
    };
    let mut upward = Vec::new();
    for module in modules.0.keys().filter(|module| !module.is_empty()) {
        // A module that is not listed, such as that for files, may import only the lowest layer.
        let own = layer(module).unwrap_or(LAYERS.len() - 1);
        let above =
            modules.used_by(module).into_iter().filter(|it| layer(it).is_some_and(|at| at < own));
        upward.extend(above.map(|used| format!("{} → {}", module.join("::"), used.join("::"))));
    }
    assert!(upward.is_empty(), "these imports point up:\n{}", upward.join("\n"));
    assert!(
        modules.used_by(&vec!["cli".into(), "solve".into()]).iter().any(|it| it[0] == "question")
    );
}

#[test]
fn no_files_import_each_other_round_a_circle() {
    let mut circles = BTreeSet::new();
    for package in CRATES {
        let modules = Modules::of(package);
        let uses: BTreeMap<_, _> = modules.0.keys().map(|it| (it, modules.used_by(it))).collect();
        for &start in uses.keys() {
            // Breadth first, so that the circle found is a shortest one.
            let (mut paths, mut seen) = (vec![vec![start]], BTreeSet::new());
            while let Some(mut path) = (!paths.is_empty()).then(|| paths.remove(0)) {
                let next = &uses[path[path.len() - 1]];
                if next.contains(start) {
                    let first = (0..path.len()).min_by_key(|&at| path[at]).unwrap();
                    path.rotate_left(first);
                    let names: Vec<_> = path.iter().map(|module| module.join("::")).collect();
                    circles.insert(format!("{package}: {}\n", names.join(" → ")));
                    break;
                }
                paths.extend(
                    next.iter().filter(|it| seen.insert(*it)).map(|it| [&path[..], &[it]].concat()),
                );
            }
        }
    }
    assert!(circles.is_empty(), "these import each other:\n{}", String::from_iter(circles));
}

#[test]
fn no_type_name_is_defined_twice() {
    let mut places = BTreeMap::<String, BTreeSet<String>>::new();
    for package in CRATES {
        for (module, code) in Modules::of(package).0 {
            // An indented `pub enum` is one that a macro defines.
            for line in
                code.lines().filter(|line| !line.starts_with(' ') || line.contains("pub enum "))
            {
                let mut words = line.trim_start().split([' ', '<', '(', ';', ':']);
                if words.any(|word| ["struct", "enum", "trait", "type"].contains(&word)) {
                    let place = format!("{package}/{}", module.join("/"));
                    places.entry(words.next().unwrap().into()).or_default().insert(place);
                }
            }
        }
    }
    assert!(places.contains_key("Graph"));
    let twice = places.iter().filter(|(_, places)| places.len() > 1);
    let twice: String = twice.map(|(name, places)| format!("{name}: {places:?}\n")).collect();
    assert!(twice.is_empty(), "these names have two meanings:\n{twice}");
}
