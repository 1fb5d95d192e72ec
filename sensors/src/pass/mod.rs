//! One tick's sensing for all agents: who looks (`observers`, `schedule` and `group`), the batch (`scan` and `look`), and the
//! lists (`listing` and `merge`).

mod classes;
mod context;
mod examine;
mod grading;
mod group;
mod input;
mod listing;
mod look;
mod merge;
mod observers;
mod places;
mod rough;
mod run;
mod scan;
mod schedule;
mod sighting;
mod touch;
mod visibilities;

pub(crate) use examine::{Examiner, Finding, Subject};
pub(crate) use input::Input;
pub use places::{Figure, Glimpse, Survey};
pub(crate) use run::Pass;
