use std::ops::RangeInclusive;

use glam::Vec3;

use crate::id::AgentId;

/// Why a setting or a command was refused. Nothing has changed.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A number lies outside its range, or is not a number.
    #[error("`{field}` is {value}, but must be {range}")]
    #[non_exhaustive]
    OutOfRange {
        /// The setting, by its path in a scene file, such as `sight.range`.
        field: &'static str,
        /// What was given.
        value: f64,
        /// What is allowed, in words.
        range: String,
    },
    /// A setting cannot be used as given.
    #[error("`{field}`: {cause}")]
    #[non_exhaustive]
    Invalid {
        /// The setting, by its path in a scene file.
        field: &'static str,
        /// What is wrong with it.
        cause: String,
    },
    /// The agent was despawned, or belongs to another world.
    #[error("agent {0} does not exist")]
    UnknownAgent(AgentId),
    /// Nothing is registered under that name.
    #[error("there is no {kind} named `{name}`")]
    #[non_exhaustive]
    UnknownName {
        /// What was looked for, such as `brain`.
        kind: &'static str,
        /// The name given.
        name: String,
    },
    /// The command needs a part that the agent was not given.
    #[error("agent {agent} has no {part}")]
    #[non_exhaustive]
    Lacks {
        /// Who was commanded.
        agent: AgentId,
        /// What it would need, such as `target handler`.
        part: &'static str,
    },
}

/// For a game's own settings, words and plug-ins too, so that every refusal reads alike.
impl Error {
    /// Refuses NaN and what lies outside `range`. An end of `f32::MAX` means any finite number.
    pub fn check_range(field: &'static str, value: f32, range: RangeInclusive<f32>) -> Result<(), Self> {
        if range.contains(&value) {
            return Ok(());
        }
        let (low, high) = range.into_inner();
        let range = match high {
            f32::INFINITY => format!("at least {low}"),
            f32::MAX => format!("finite and at least {low}"),
            _ => format!("from {low} to {high}"),
        };
        Err(Self::out_of_range(field, value, range))
    }

    /// Refuses what is not finite and above 0.
    pub fn check_positive(field: &'static str, value: f32) -> Result<(), Self> {
        if value > 0.0 && value.is_finite() {
            Ok(())
        } else {
            Err(Self::out_of_range(field, value, "finite and above 0"))
        }
    }

    /// Refuses a vector with NaN or infinity in it.
    pub fn check_finite(field: &'static str, value: Vec3) -> Result<(), Self> {
        if value.is_finite() { Ok(()) } else { Err(Self::invalid(field, format!("{value} is not finite"))) }
    }

    /// `field` is `value`, but must be `range`, which is given in words such as "above 0".
    pub fn out_of_range(field: &'static str, value: impl ToString, range: impl Into<String>) -> Self {
        // Through text, so that 0.1 is not reported as 0.10000000149011612.
        Self::OutOfRange { field, value: value.to_string().parse().unwrap_or(f64::NAN), range: range.into() }
    }

    /// `field` cannot be used as given.
    pub fn invalid(field: &'static str, cause: impl Into<String>) -> Self {
        Self::Invalid { field, cause: cause.into() }
    }

    /// The agent has no `part`, such as a "target handler".
    pub fn lacks(agent: AgentId, part: &'static str) -> Self {
        Self::Lacks { agent, part }
    }

    /// There is no `kind`, such as a "brain", of that name.
    pub fn unknown_name(kind: &'static str, name: &str) -> Self {
        Self::UnknownName { kind, name: name.to_owned() }
    }
}

impl Error {
    /// The setting at fault, if one is.
    pub fn field(&self) -> Option<&'static str> {
        match self {
            Self::OutOfRange { field, .. } | Self::Invalid { field, .. } => Some(field),
            _ => None,
        }
    }
}
