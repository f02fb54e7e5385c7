//! The first steps of a search for a coloring.

use trichrome_model::Instance;

use super::runner::{Observer, Runner};
use crate::backend::Step;
use crate::budget::Cancel;
use crate::question::{Answer, Error, Options, Task};

/// Passes each step of a search to `tell`. After `most` steps it stops the search, and has no answer.
pub(crate) fn trace(
    instance: &Instance,
    options: &Options,
    most: usize,
    tell: &mut dyn FnMut(&Step<'_>),
) -> Result<Option<Answer>, Error> {
    let (cut, mut told) = (Cancel::new(), 0);
    let switch = cut.clone();
    let budget = options.budget().or_when(move |_| switch.is_canceled());
    let mut observe = |step: Step<'_>| {
        told += 1;
        if told <= most { tell(&step) } else { cut.cancel() }
    };
    let (question, steps) =
        (options.question(Task::Solve, instance), Observer::Steps(&mut observe));
    let answer = Runner::new(options).search_in_stages(question, instance, None, &budget, steps)?;
    Ok((!cut.is_canceled()).then_some(answer))
}
