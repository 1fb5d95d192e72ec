//! One tick's sight for all agents: who looks (`observers`), the batch (`scan` and `look`), and the lists (`publish`).

mod classes;
mod examine;
mod grading;
mod input;
mod look;
mod observers;
mod places;
mod publish;
mod run;
mod scan;
mod sensor_tasks;
mod sighting;
pub(crate) mod touch;
mod visibilities;

pub(crate) use examine::{Examiner, Finding, Subject};
pub(crate) use input::Input;
pub use places::{Figure, Glimpse, Survey};
pub(crate) use run::Pass;
