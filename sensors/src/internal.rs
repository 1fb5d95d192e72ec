//! What Hulldown's other crates need of this one. It is not for games, and may change with any release.

pub use crate::saved::{StoredCone, join_sight, split_sight};
pub use crate::settings::{EntryFault, check_entries};
pub use crate::suite_access::{aim_weapon_mount, mount_angles, restore_angles, swept_angle};
