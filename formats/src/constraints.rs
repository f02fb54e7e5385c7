//! A file of constraints for any graph or puzzle, by the user's own names of vertices and colors.
//! `docs/variants.md` describes it.
//!
//! It is released, so what a key means never changes within a version.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::sync::Arc;

use indexmap::IndexMap;
use itertools::{Itertools, iproduct};
use serde::{Deserialize, Deserializer, de};
use serde_json::{Map, Value};
use trichrome_model::names::{ColorNames, NameSet};
use trichrome_model::{Color, Constraint, MAX_COLORS, Vertex};

use crate::bytes::Source;
use crate::error::{InputError, quote, shown};
use crate::handwritten::{check_keys, check_label, check_repeats, plain_cause};
use crate::problem::Problem;
use crate::spelling::compare_spellings;

/// The most weights that the vertices of one sum may have together.
const MAX_TERMS: usize = 10_000_000;

/// A file of relations, linear sums and automata, read once and applied to each problem.
#[derive(Debug)]
pub struct ConstraintFile {
    file: Arc<str>,
    /// The names of all colors in order, if the file lists them.
    colors: Option<NameSet>,
    constraints: Vec<WrittenConstraint>,
}

/// The name of a vertex, a color or a state, which may be written as a number.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Label(String);

/// A constraint as the file has it.
#[derive(Debug, Deserialize)]
#[serde(tag = "constraint", rename_all = "lowercase", deny_unknown_fields)]
enum WrittenConstraint {
    Relation {
        vertices: [Label; 2],
        allowed: Vec<[Label; 2]>,
    },
    /// Each of the `vertices` has the `weights`, and each of the `terms` adds one more.
    Linear {
        #[serde(default)]
        vertices: Vec<Label>,
        #[serde(default)]
        weights: IndexMap<String, i64>,
        #[serde(default)]
        terms: Vec<(Label, Label, i64)>,
        min: Option<i64>,
        max: Option<i64>,
    },
    Automaton {
        vertices: Vec<Label>,
        start: Label,
        accept: Vec<Label>,
        transitions: Vec<[Label; 3]>,
    },
}

impl ConstraintFile {
    /// Reads the JSON of `source`.
    pub fn read(source: &Source) -> Result<Self, InputError> {
        let text = source.open()?.rest()?;
        let malformed = |error: serde_json::Error| {
            InputError::new(
                &source.name(),
                Some(error.line().max(1) as u64),
                format!("the JSON is malformed: {}", plain_cause(error)),
            )
        };
        check_repeats(text.trim_end()).map_err(malformed)?;
        let fields = match serde_json::from_str(&text).map_err(malformed)? {
            Value::Object(fields) => fields,
            list => Map::from_iter([("constraints".into(), list)]),
        };
        Self::of_fields(source.name(), fields).map_err(|cause| source.error(cause))
    }

    fn of_fields(file: Arc<str>, mut fields: Map<String, Value>) -> Result<Self, String> {
        check_label(&fields, "trichrome-constraints")?;
        check_keys(&fields, "format version title comment colors constraints")?;
        let colors = fields.remove("colors").map(|colors| {
            let names =
                Vec::<String>::deserialize(colors).ok().filter(|all| all.iter().all_unique());
            names.map(NameSet::from_iter).ok_or("\"colors\" must be a list of distinct names")
        });
        let Some(Value::Array(all)) = fields.remove("constraints") else {
            return Err("it needs a list of \"constraints\"".into());
        };
        let written = |(mut one, position): (Value, usize)| {
            one.as_object_mut().and_then(|fields| fields.shift_remove("comment"));
            let kind = one.get("constraint").cloned().ok_or_else(|| format!("constraint {position} needs its kind under \"constraint\": relation, linear or automaton"))?;
            WrittenConstraint::deserialize(one).map_err(|error| {
                format!("constraint {position} ({}): {}", shown(&kind), plain_cause(error))
            })
        };
        Ok(Self {
            file,
            colors: colors.transpose()?,
            constraints: all.into_iter().zip(1..).map(written).try_collect()?,
        })
    }

    /// Adds these constraints to those that `problem` has.
    #[doc(hidden)]
    pub fn apply(&self, mut problem: Problem) -> Result<Problem, InputError> {
        let error = |cause| InputError::new(&self.file, None, cause);
        let names = self.color_names(&problem).map_err(error)?;
        if let Some((_, cause)) = compare_spellings(names.iter(), "colors").map_err(error)? {
            problem.warnings.push(error(cause));
        }
        let resolver =
            Resolver { problem: &problem, names: &names, has_all_names: self.colors.is_some() };
        let resolve = |(written, position)| {
            resolver
                .constraint(written)
                .map_err(|cause| error(format!("constraint {position}: {cause}")))
        };
        let constraints: Vec<_> =
            self.constraints.iter().zip(1_usize..).map(resolve).try_collect()?;
        if !names.is_empty() {
            problem.names.colors = ColorNames::Listed(Arc::new(names));
        }
        Ok(problem.with_constraints(constraints))
    }

    /// The names that the givens have for colors, and then the new ones of this file.
    fn color_names(&self, problem: &Problem) -> Result<NameSet, String> {
        let mut names = match &problem.names.colors {
            _ if problem.is_puzzle() && self.colors.is_some() => {
                return Err("a puzzle's colors are its symbols; drop \"colors\"".into());
            }
            _ if problem.is_puzzle() => return Ok(NameSet::default()),
            ColorNames::Listed(names) => NameSet::clone(names),
            _ => NameSet::default(),
        };
        let has_numbers = names.is_empty() && problem.has_own_colors();
        match &self.colors {
            Some(all) => names.extend(all.iter().cloned()),
            None => {
                let used = self.constraints.iter().flat_map(WrittenConstraint::colors);
                names.extend(used.filter(|color| color.parse::<f64>().is_err()).map(String::from));
            }
        }
        match problem.color_count {
            _ if has_numbers && self.colors.is_none() && !names.is_empty() => Err(format!(
                "color {} is a name, but the graph's givens use numbers; list the names in order under \"colors\"",
                quote(&names[0])
            )),
            Some(count) if names.len() > count && self.colors.is_none() => Err(format!(
                "{} colors have names, of which the last is {}, but k is {count}",
                names.len(),
                quote(&names[names.len() - 1])
            )),
            _ => Ok(names),
        }
    }
}

impl WrittenConstraint {
    /// The colors that it names, in order.
    fn colors(&self) -> Vec<&str> {
        match self {
            Self::Relation { allowed, .. } => {
                allowed.iter().flatten().map(|color| &*color.0).collect()
            }
            Self::Linear { weights, terms, .. } => weights
                .keys()
                .map(String::as_str)
                .chain(terms.iter().map(|term| &*term.1.0))
                .collect(),
            Self::Automaton { transitions, .. } => {
                transitions.iter().map(|[_, color, _]| &*color.0).collect()
            }
        }
    }
}

/// Looks up the names in a constraint, for one problem.
struct Resolver<'a> {
    problem: &'a Problem,
    names: &'a NameSet,
    has_all_names: bool,
}

impl Resolver<'_> {
    fn vertex(&self, Label(name): &Label) -> Result<Vertex, String> {
        self.problem
            .find_vertex(name)
            .ok_or_else(|| format!("{} has no vertex {}", self.problem.name(), quote(name)))
    }

    fn color(&self, name: &str) -> Result<Color, String> {
        let last = self.problem.names.board().map_or(MAX_COLORS, |board| board.side());
        match (
            self.problem.names.find_symbol(name).or(self.names.get_index_of(name).map(Color::new)),
            name.parse(),
        ) {
            (Some(color), _) => Ok(color),
            (None, Ok(number @ 1..)) if number <= self.names.len() => Err(format!(
                "color {name} is a number, but the first {} have names",
                self.names.len()
            )),
            (None, Ok(number @ 1..)) if number <= last => Ok(Color::new(number - 1)),
            _ if self.has_all_names => Err(format!("{} is not among the \"colors\"", quote(name))),
            _ => Err(format!("{} is not a color from 1 to {last}", quote(name))),
        }
    }

    fn constraint(&self, written: &WrittenConstraint) -> Result<Constraint, String> {
        let resolve = |vertices: &[Label]| {
            vertices.iter().map(|it| self.vertex(it)).collect::<Result<Vec<_>, _>>()
        };
        match written {
            WrittenConstraint::Relation { vertices: [first, second], allowed } => {
                let pairs: Result<Vec<_>, String> = allowed
                    .iter()
                    .map(|[a, b]| Ok((self.color(&a.0)?, self.color(&b.0)?)))
                    .collect();
                Ok(Constraint::relation(self.vertex(first)?, self.vertex(second)?, pairs?))
            }
            WrittenConstraint::Linear { min: None, max: None, .. } => {
                Err("it needs a \"min\" or a \"max\"".into())
            }
            WrittenConstraint::Linear { vertices, weights, terms, min, max } => {
                if vertices.is_empty() != weights.is_empty()
                    || (vertices.is_empty() && terms.is_empty())
                {
                    return Err("it needs \"vertices\" with \"weights\", or \"terms\"".into());
                } else if vertices.len().saturating_mul(weights.len()) > MAX_TERMS {
                    return Err(format!("it has more than {MAX_TERMS} terms"));
                }
                let weights: Result<Vec<_>, String> = weights
                    .iter()
                    .map(|(color, &weight)| Ok((self.color(color)?, weight)))
                    .collect();
                let mut all = iproduct!(resolve(vertices)?, weights?)
                    .map(|(vertex, (color, weight))| (vertex, color, weight))
                    .collect_vec();
                for (vertex, color, weight) in terms {
                    all.push((self.vertex(vertex)?, self.color(&color.0)?, *weight));
                }
                Constraint::linear(all, min.unwrap_or(i64::MIN)..=max.unwrap_or(i64::MAX))
                    .map_err(|error| error.to_string())
            }
            WrittenConstraint::Automaton { vertices, start, accept, transitions } => {
                let mut next = HashMap::new();
                for [from, color, to] in transitions {
                    if next
                        .insert((from, self.color(&color.0)?), to)
                        .is_some_and(|other| other != to)
                    {
                        return Err(format!("state {from} has two transitions for color {color}"));
                    }
                }
                let states: HashSet<_> =
                    transitions.iter().flat_map(|[from, _, to]| [from, to]).collect();
                let accepting: HashSet<_> = accept.iter().collect();
                if let Some(state) =
                    accept.iter().chain([start]).find(|state| !states.contains(state))
                {
                    return Err(format!("state {state} is in no transition"));
                }
                let color_count = next.keys().map(|(_, color)| color.number()).max().unwrap_or(0);
                let step = |_, &state: &&Label, color| next.get(&(state, color)).copied();
                Constraint::automaton(resolve(vertices)?, color_count, start, step, |state| {
                    accepting.contains(state)
                })
                .map_err(|error| error.to_string())
            }
        }
    }
}

impl<'de> Deserialize<'de> for Label {
    fn deserialize<Input: Deserializer<'de>>(input: Input) -> Result<Self, Input::Error> {
        match Value::deserialize(input)? {
            Value::String(name) => Ok(Self(name)),
            Value::Number(number) => Ok(Self(number.to_string())),
            other => {
                Err(de::Error::custom(format!("{} is neither a name nor a number", shown(&other))))
            }
        }
    }
}

impl fmt::Display for Label {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&quote(&self.0))
    }
}
