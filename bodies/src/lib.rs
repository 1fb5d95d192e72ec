//! What all bodies share: tasks, route following, giving up, neighbours, health, weapons, damage, and the common actions and
//! conditions. Games use it through `hulldown::AiWorld`.
//!
//! A kind of body, such as a tank or a person, implements [`BodyKind`]. It asks its questions of the [`Solids`] that Hulldown
//! holds, and answers with poses and forces, so it runs on any [`Physics`].
#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

mod briefs;
mod doors;
mod erased;
mod health;
mod hold_ups;
mod kind;
mod layers;
mod links;
mod navigation;
mod neighbours;
mod objects;
mod own_mounts;
mod physics;
mod reach;
mod replacing;
mod reports;
mod riding;
#[doc(hidden)]
mod saved;
mod settings;
mod shots;
mod skills;
mod solids;
mod step;
mod tasks;
mod tick;
mod traffic;
mod travel;
#[doc(hidden)]
mod units;
mod walker;
mod weapons;

pub use briefs::OwnBody;
pub use health::{Cause, Damage, HEALTH, Health};
pub use kind::{BodyKind, RELOAD, Traits};
pub use navigation::{Navigation, Slicing, add_query};
pub use neighbours::{Footprint, LooseObject};
pub use physics::{Motion, Part, PartRequest, PartShape, Physics, ShapePhysics, Touch};
pub use riding::{Ride, RideStage};
pub use settings::BodySettings;
pub use shots::{Guidance, Impact, Shell, Trajectory};
pub use skills::{
    Errand, Mind, SharedMemory, Skills, add_common_words, read_memory, with_mind, with_reason, with_task_states,
};
pub use solids::{Solid, Solids};
pub use step::StepContext;
pub use tasks::{Objective, Task, Tether};
pub use travel::{Journey, Traveller, Trip, path_length};
pub use walker::Walker;
pub use weapons::{
    AimSolution, Arms, Ballistics, Combat, Delivery, FiresOn, FiringArc, LineOfFire, Shot, Weapon, WeaponStatus,
};

/// What `AiWorld` is put together from. It is not for games, and may change with any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::erased::Kinds;
    pub use crate::saved::{SavedBodies, SavedBody, SavedGround, SavedNavigation};
    pub use crate::units::{Bodies, Unit};
}
