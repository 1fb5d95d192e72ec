//! Who fights whom: targets and their lose timers, awareness, the target pool, selectors, roles, threat tables, stares
//! and radio. It knows no physics: it is fed [`TargetLists`](hulldown_core::TargetLists) and a
//! [`Roster`](hulldown_core::Roster). Games usually depend on the `hulldown` crate, which re-exports this.
#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

mod aggro;
mod awareness;
mod choosing;
mod cursor;
mod dispatch;
mod handlers;
mod orders;
mod pool;
mod radio;
mod reports;
mod roles;
mod roll;
mod selector;
mod settings;
mod stare;
mod status;
mod target;
mod threat;
mod tracking;

pub use awareness::{Awareness, Meter};
pub use cursor::Cursor;
pub use dispatch::Dispatch;
pub use handlers::Handlers;
pub use pool::Pool;
pub use radio::Radio;
pub use reports::Hit;
pub use roles::{Role, RoleSlots};
pub use selector::{Candidate, CustomSelector, Selector, SelectorContext};
pub use settings::{Candidates, Handling, Targeting};
pub use stare::{Stare, StareReading};
pub use status::{Considered, Decision, HandlerStatus, TargetVerdict};
pub use target::Target;
pub use threat::{
    DEFAULT_THREAT_INSTANCE, HookContext, ThreatBook, ThreatCommand, ThreatEvent, ThreatHook, ThreatPreset,
    ThreatPresets, ThreatRow, ThreatSettings, ThreatTable, ThreatTables,
};
