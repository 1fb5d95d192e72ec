//! What Hulldown's other crates need of this one. It is not for games, and can change in any release.

pub use crate::ai::downrange;
pub use crate::ai::{BrainView, SettingsStamp, brain_view, keep_awake, settings_stamp};
pub use crate::ai::{TeamKnowledge, set_weapon_aim, team_picture_of};
pub use crate::ai::{
    check_spawn, emit_now, hash_of, in_radio_contact, read_ai, report, seal, searcher, take_reports, unseal,
};
pub use crate::ai::{health_changes, replace_health_changes};
pub use crate::brain::emit;
pub use crate::composed::body_memory::Upkeep;
pub use crate::layer::{ShapeNumbers, is_same_shape, omit, with_shape_numbers};
