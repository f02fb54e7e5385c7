//! Parsers for the values of flags.

use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use trichrome_model::Named;

pub(in crate::cli) fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds > 0.0 => {
            Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
        }
        _ => Err("expected a number of seconds above 0, such as 10 or 0.5"),
    }
}

pub(in crate::cli) fn switch() -> impl TypedValueParser<Value = bool> {
    PossibleValuesParser::new(["on", "off"]).map(|switch| switch == "on")
}

pub(in crate::cli) fn choice<Choice: Named + Send + Sync>() -> impl TypedValueParser<Value = Choice>
{
    PossibleValuesParser::new(Choice::ALL.iter().map(|choice| choice.name()))
        .map(|name| Choice::named(&name).expect("it is one of the possible values"))
}
