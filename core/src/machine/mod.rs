//! Nested state machines: one shared definition, and a small state for each agent.

mod chart;
mod definition;
mod run;
mod state;

pub use chart::{Chart, ChartEdge, ChartState};
pub use definition::{State, StateMachine, Transition};
pub use run::{StateChange, Turn, resume_in};
pub use state::MachineState;
