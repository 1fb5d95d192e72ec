//! Nested state machines: one shared definition, and a small state for each agent.

mod chart;
mod definition;
mod rest;
mod run;
mod state;

pub use chart::{Chart, ChartEdge, ChartState};
pub use definition::{State, StateMachine, Transition};
pub use rest::time_to_next_transition;
pub use run::{StateChange, Turn, resume_in};
pub use state::MachineState;
