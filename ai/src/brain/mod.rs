//! Brains: shared, named definitions, with a small memory for each agent.

mod brains;
mod call;
mod context;
mod definition;
mod memory;
mod movement;
mod orders;
mod request;
mod resources;
mod sentry;
mod status;

pub(crate) use self::brains::{AgentBrain, Brains};
pub use self::call::{Call, Strike};
pub(crate) use self::context::Stages;
pub(crate) use self::context::reaches_by_radio;
pub use self::context::{BrainContext, Neighbour, call, call_of, emit, roster_of, sensors_of};
pub use self::definition::Brain;
pub(crate) use self::memory::Memory;
pub use self::movement::{Movement, movement_of_role};
pub use self::orders::Orders;
pub(crate) use self::request::{Request, RequestKind};
pub use self::sentry::SENTRY;
pub use self::status::BrainStatus;
pub(crate) use self::status::Shown;
