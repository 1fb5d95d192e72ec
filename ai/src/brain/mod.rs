//! Brains: shared, named definitions, with a small memory for each agent.

mod brains;
mod commander;
mod context;
mod definition;
mod downrange;
mod memory;
mod movement;
mod orders;
mod others;
mod radio;
mod radio_status;
mod request;
mod resources;
mod sensors;
mod sentry;
mod status;
mod switch;

pub(crate) use self::brains::{AgentBrain, Brains};
pub(crate) use self::context::Stages;
pub use self::context::{BrainContext, emit};
pub use self::definition::Brain;
pub use self::downrange::Downrange;
pub(crate) use self::memory::Memory;
pub use self::movement::Movement;
pub use self::orders::Orders;
pub use self::others::{KnownAgent, KnownAs, Neighbour, Sightings};
pub(crate) use self::radio::reaches_by_radio;
pub use self::radio_status::{RadioStatus, Strike};
pub(crate) use self::request::{Request, RequestKind, SensorOrder};
pub use self::sentry::SENTRY;
pub use self::status::BrainStatus;
pub(crate) use self::status::Shown;
pub use self::switch::TargetSwitch;
