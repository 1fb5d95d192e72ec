//! `Ai`, by topic: the tick, then its agents, commands, cursors, plug-ins and saves.

mod agents;
mod commands;
mod cursors;
mod debugging;
mod plugins;
mod save;
mod scenery;
mod searching;
mod sensors;
mod shapes;
mod stamp;
mod team;
mod tick;
mod times;

pub use self::agents::check_spawn;
pub use self::commands::{downrange, emit_now, health_changes, replace_health_changes, report};
pub use self::debugging::{BrainView, brain_view, keep_awake, settings_stamp};
pub use self::save::{LoadError, SaveError, hash_of, read_ai, seal, unseal};
pub use self::scenery::take_reports;
pub use self::searching::{in_radio_contact, searcher};
pub use self::sensors::set_weapon_aim;
pub use self::stamp::SettingsStamp;
pub use self::team::{TeamContact, TeamKnowledge, team_picture_of};
pub use self::tick::Ai;
pub(crate) use self::tick::Attachment;
pub use self::times::StageTimes;
