/// Why a curve, scorer or thinker was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number is outside what its setting allows.
    #[error("`{field}` is {value}, but must be {allowed}")]
    #[non_exhaustive]
    OutOfRange {
        /// The setting.
        field: &'static str,
        /// What it was given.
        value: f32,
        /// What it takes, in words.
        allowed: &'static str,
    },
    /// A list that needs at least one entry has none.
    #[error("`{0}` is empty, but needs at least one entry")]
    Empty(&'static str),
    /// Two choices share a name, so that nothing could tell them apart.
    #[error("two choices are named `{0}`")]
    DuplicateChoice(String),
    /// The fault lies within one choice.
    #[error("in the choice `{name}`: {cause}")]
    #[non_exhaustive]
    InChoice {
        /// The choice.
        name: String,
        /// What is wrong with it.
        cause: Box<Error>,
    },
}

pub(crate) fn require(holds: bool, field: &'static str, value: f32, allowed: &'static str) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(Error::OutOfRange { field, value, allowed }) }
}

pub(crate) fn require_unit(field: &'static str, value: f32) -> Result<(), Error> {
    require((0.0..=1.0).contains(&value), field, value, "from 0 to 1")
}
