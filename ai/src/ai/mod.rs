//! `Ai`, by topic: the tick, then its agents, commands, cursors, plug-ins and saves.

mod agents;
mod commands;
mod cursors;
mod plugins;
mod save;
mod scenery;
mod tick;
mod times;

pub use self::save::{LoadError, SaveError};
pub use self::tick::Ai;
pub use self::times::StageTimes;
