//! Who fights whom: targets and their lose timers, awareness, the target pool, selectors, roles, threat tables, stares,
//! tracks and radio. It knows no physics: it is fed [`TargetLists`](hulldown_core::TargetLists) and a
//! [`Roster`](hulldown_core::Roster). Games usually depend on the `hulldown` crate, which re-exports this.
#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

mod agent_lists;
mod airwaves;
mod awareness;
mod cursor;
mod custom_selector;
mod dispatch;
mod eligibility;
mod fusion;
mod handler;
mod handlers;
mod inboxes;
#[doc(hidden)]
pub mod internal;
mod observation;
mod picking;
mod pool;
mod radio;
mod receivers;
mod report;
mod role;
mod saved;
mod selector;
mod settings;
mod stare;
mod status;
mod target;
mod target_numbers;
mod threat;
mod track;
mod verdict;

pub use awareness::{Awareness, Meter};
pub use cursor::Cursor;
pub use custom_selector::{Candidate, CustomSelector, SelectorContext};
pub use dispatch::Dispatch;
pub use fusion::Contribution;
pub use handlers::Handlers;
pub use observation::Observation;
pub use pool::Pool;
pub use radio::Radio;
pub use report::Hit;
pub use role::{CAN_REACH, Role, RoleSlots};
pub use selector::Selector;
pub use settings::{Candidates, Handling, Targeting};
pub use stare::{Stare, StareReading};
pub use status::HandlerStatus;
pub use target::Target;
pub use threat::{
    DEFAULT_THREAT_INSTANCE, HookContext, ThreatBook, ThreatCommand, ThreatEvent, ThreatHook, ThreatPreset,
    ThreatPresets, ThreatRow, ThreatSettings, ThreatTable, ThreatTables,
};
pub use track::{Memory, Track, TrackSource};
pub use verdict::{Considered, Decision, TargetVerdict};
