//! Nested state machines: one shared definition, and a small state for each agent.

mod chart;
mod definition;
mod run;

pub use chart::{Chart, ChartEdge, ChartState};
pub use definition::{State, StateMachine, Transition};
pub use run::{MachineState, StateChange, Turn};
