//! Checks a coloring or an answer key from elsewhere against its problem.

use trichrome_formats::{InputError, Keys, Problem, Source};
use trichrome_model::{Color, Coloring, Conflict, Instance, InvalidColoring, MAX_COLORS};

/// Checks the one solution in `key`: a filled grid for a puzzle, or rows of `vertex color` for a
/// graph. A graph without a number of colors may use any number.
///
/// ```
/// use trichrome::read::Source;
/// use trichrome::{Conflict, Problem};
///
/// let path = Problem::parse("p edge 3 2\ne 1 2\ne 2 3")?;
/// let key = Source::text("1 red\n2 blue\n3 blue");
/// let checked = trichrome::check(&path, &key)?;
/// let [Conflict::SameColor(_, _, color)] = checked.conflicts() else { panic!() };
/// assert_eq!(checked.problem().color_name(*color), "blue");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn check(problem: &Problem, key: &Source) -> Result<CheckedKey, InputError> {
    let mut problem = problem.clone();
    let colors = Keys::open(key, &problem)?.only(key, &mut problem)?;
    CheckedKey::new(problem, colors)
}

/// Checks each of `problems` against the next solution in `key`. A problem or a solution that cannot
/// be read is an error in its place, and so is the point where one of the two runs out.
///
/// ```
/// use trichrome::Problems;
/// use trichrome::read::Source;
///
/// let key = Source::file("examples/answers.txt");
/// let all = trichrome::check::check_all(Problems::open("examples/book.txt")?, &key)?;
/// assert_eq!(all.flatten().filter(|checked| checked.coloring().is_some()).count(), 12);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn check_all<Input: Iterator<Item = Result<Problem, InputError>>>(
    problems: Input,
    key: &Source,
) -> Result<impl Iterator<Item = Result<CheckedKey, InputError>> + use<Input>, InputError> {
    let (mut problems, key) = (problems.peekable(), key.clone());
    let first = problems.peek().ok_or_else(|| key.error("there is nothing to check it against"))?;
    let mut keys = Some(Keys::open(&key, first.as_ref().map_err(InputError::clone)?)?);
    Ok(std::iter::from_fn(move || match problems.next() {
        None => keys
            .take()?
            .skip()
            .then(|| Err(key.error("it has more solutions than there are puzzles"))),
        Some(Err(error)) => {
            keys.as_mut()?.skip();
            Some(Err(error))
        }
        Some(Ok(mut problem)) => Some(match keys.as_mut()?.next(&mut problem) {
            Some(colors) => colors.and_then(|colors| CheckedKey::new(problem, colors)),
            None => {
                keys = None;
                Err(key.error(format!("it ends before the solution of {}", problem.name())))
            }
        }),
    }))
}

/// What the checker found in one solution from elsewhere.
#[derive(Clone, Debug)]
pub struct CheckedKey {
    pub(crate) problem: Problem,
    pub(crate) instance: Instance,
    pub(crate) result: Result<Coloring, InvalidColoring>,
}

impl CheckedKey {
    fn new(problem: Problem, colors: Vec<Color>) -> Result<Self, InputError> {
        // A vertex that the key leaves out has a color beyond the most that there can be.
        let used = colors.iter().map(|color| color.number()).filter(|&last| last <= MAX_COLORS);
        let problem = problem.or_with_colors(used.max().unwrap_or(0));
        let instance = problem.instance()?;
        Ok(Self { result: Coloring::check(&instance, colors), problem, instance })
    }

    /// The problem, with the names that the key gives its colors.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The solution, if it is valid.
    pub fn coloring(&self) -> Option<&Coloring> {
        self.result.as_ref().ok()
    }

    /// Every conflict. There is none exactly when the solution is valid. [`Problem::rule`] has the
    /// words and the cells of a [`Conflict::Rule`].
    pub fn conflicts(&self) -> &[Conflict] {
        self.result.as_ref().err().map_or(&[], InvalidColoring::conflicts)
    }
}
