//! What changes about agents' mounts, sensors and probes, and the steps of a tick that only they need.

mod probing;
mod receivers;
mod signatures;
mod state;
mod turning;
mod views;

pub(crate) use probing::run_probes;
pub use receivers::Reception;
pub(crate) use receivers::{Emitter, run_receivers};
pub use state::{Illumination, ProbeHit};
pub(crate) use state::{SensorState, SuiteState, Suites, measure, noise_of};
pub(crate) use views::{View, Views, eye_of};
