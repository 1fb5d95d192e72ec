//! Brains put together from named conditions, inputs and actions, as scene files define them.
//!
//! A [`Vocabulary`] turns phrases into parts, and a game adds its own words to it. The parts make a nested state machine,
//! a [utility](hulldown_utility) brain or a behaviour tree, each of which is a [`ComposedBrain`], or a [`UtilitySelector`].
//!
//! ```
//! use hulldown::composed::{ComposedBrain, State, Transition, Vocabulary};
//! use hulldown::prelude::*;
//! use hulldown::utility::Plan;
//!
//! let mut words = Vocabulary::<()>::new();
//! words.add_condition("at_night", |it| it.context.value("daylight") == Some(0.0));
//!
//! let alarm = words.condition("in_fire_range and (distance < 20 or not at_night)")?;
//! let watch = State::new("watch").transition(Transition::to("shoot").when(alarm));
//! let shoot = State::new("shoot")
//!     .plan(Plan::join([Plan::action(words.action("aim")?), Plan::action(words.action("fire")?)]))
//!     .transition(Transition::to("watch").when(words.condition("not target_sensed")?));
//!
//! let mut ai = Ai::new();
//! ai.add_brain("picket", ComposedBrain::machine([watch, shoot], [])?);
//! assert_eq!(ai.chart("picket").unwrap().edges.len(), 2);
//! # Ok::<(), hulldown::Error>(())
//! ```

mod blackboard;
pub(crate) mod body_memory;
mod brain;
mod built_in;
mod machine;
pub(crate) mod memory;
mod parts;
mod perception;
mod run;
mod scores;
mod selector;
mod sensors;
mod situation;
mod slot;
mod steady;
mod syntax;
mod trace;
mod vocabulary;
mod word;

pub use body_memory::{BodyMemory, Storable};
pub use brain::ComposedBrain;
pub use machine::{State, Transition};
pub use memory::ComposedMemory;
pub(crate) use memory::{Activity, Notebook};
pub use parts::{Action, Condition, Input, SelectorInput};
pub use selector::UtilitySelector;
pub use situation::{Act, Prospect, Situation};
pub(crate) use trace::Trace;
pub use vocabulary::Vocabulary;
pub use word::{Arguments, Word};
