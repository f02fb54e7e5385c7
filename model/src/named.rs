//! Choices that have one fixed name on the command line and in stored files.

/// A closed list of choices, each with its name.
pub trait Named: Copy + 'static {
    /// Every choice.
    const ALL: &'static [Self];

    /// The name of this one.
    fn name(self) -> &'static str;

    /// The choice called `name`.
    fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|choice| choice.name() == name)
    }

    /// The same, with an error that lists the choices.
    fn parse(name: &str) -> Result<Self, UnknownChoice> {
        let choices = || Self::ALL.iter().map(|choice| choice.name()).collect();
        Self::named(name).ok_or_else(|| UnknownChoice { name: name.into(), choices: choices() })
    }
}

/// A name that was parsed as one of a list of choices, and is none of them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name:?} is not one of {}", .choices.join(", "))]
pub struct UnknownChoice {
    name: String,
    choices: Vec<&'static str>,
}

/// Defines an enum that is [`Named`], and is displayed, parsed and serialized by those names.
#[macro_export]
macro_rules! named_choices {
    ($(#[$doc:meta])* pub enum $kind:ident { $($(#[$meta:meta])* $choice:ident = $name:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(serde::Serialize, serde::Deserialize)]
        #[non_exhaustive]
        pub enum $kind {
            $($(#[$meta])* #[serde(rename = $name)] $choice,)*
        }

        impl $crate::Named for $kind {
            const ALL: &'static [Self] = &[$(Self::$choice),*];

            fn name(self) -> &'static str {
                match self {
                    $(Self::$choice => $name,)*
                }
            }
        }

        impl std::str::FromStr for $kind {
            type Err = $crate::UnknownChoice;

            fn from_str(name: &str) -> Result<Self, Self::Err> {
                $crate::Named::parse(name)
            }
        }

        impl std::fmt::Display for $kind {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                out.pad($crate::Named::name(*self))
            }
        }
    };
}
