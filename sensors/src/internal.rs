//! What Hulldown's other crates need of this one. It is not for games, and may change with any release.

pub use crate::manager::{on_each_thread, take_reports};
pub use crate::saved::{StoredCone, join_sight, split_sight};
pub use crate::suite_access::{
    aim_weapon_mount, cue_mount, felt_by, mount_angles, restore_angles, scale_of_sensor, swept_angle,
};
