//! Threat tables. They work alone too: with any id type, and no roster or physics.

mod book;
mod command;
mod hook;
mod places;
mod settings;
mod table;
mod tables;

pub use book::{DEFAULT_THREAT_INSTANCE, ThreatBook, ThreatEvent};
pub use command::ThreatCommand;
pub use hook::{HookContext, ThreatHook};
pub(crate) use places::Places;
pub use settings::{ThreatPreset, ThreatPresets, ThreatSettings};
pub use table::{ThreatRow, ThreatTable};
pub use tables::ThreatTables;
