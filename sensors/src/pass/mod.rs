//! One tick's sight for all agents: who looks (`observers`), the batch (`scan` and `look`), and the lists (`publish`).

mod classes;
mod input;
mod look;
mod observers;
mod publish;
mod run;
mod scan;
mod sighting;
mod threads;

pub(crate) use input::Input;
pub(crate) use look::{Eye, Look};
pub(crate) use run::Pass;
pub(crate) use sighting::Sightings;
pub(crate) use threads::Threads;
