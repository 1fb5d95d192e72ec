//! Utility AI and [behaviour trees](Thinker::tree) that explain their choices, without an ECS.
//!
//! A [`Thinker`] is a list of [`Choice`]s, each with a [`Scorer`] that says how much it is wanted and a [`Plan`] that
//! carries it out. It is plain data over your own input and action types, shared by any number of agents; each agent
//! keeps a small [`ThinkerState`], which can be cloned and saved. On each tick you pass whatever answers [`Inputs`] and
//! performs [`Actions`], which may borrow freely from your game.
//!
//! ```
//! use hulldown_utility::{Actions, Choice, Curve, Inputs, Picker, Plan, Scorer, Status, Step, Thinker, ThinkerState};
//! use std::time::Duration;
//!
//! #[derive(Debug)]
//! enum Input { Thirst }
//! enum Action { Drink, Work }
//! struct Miner { thirst: f32 }
//!
//! impl Inputs for Miner {
//!     type Input = Input;
//!     type Target = ();
//!     fn read(&self, input: &Input, _: Option<()>) -> f32 {
//!         match input { Input::Thirst => self.thirst }
//!     }
//! }
//!
//! impl Actions for Miner {
//!     type Action = Action;
//!     fn run(&mut self, action: &Action, _: &Step<()>) -> Status {
//!         match action {
//!             Action::Drink => { self.thirst = 0.0; Status::Success }
//!             Action::Work => { self.thirst += 20.0; Status::Running }
//!         }
//!     }
//! }
//!
//! let thirsty = Scorer::input(Input::Thirst).curve(Curve::linear(0.0, 100.0));
//! let thinker = Thinker::builder(Picker::Highest)
//!     .threshold(0.5)
//!     .choice(Choice::new("drink", thirsty, Plan::action(Action::Drink)))
//!     .fallback("work", Plan::action(Action::Work))
//!     .build()?;
//!
//! let (mut miner, mut state) = (Miner { thirst: 0.0 }, ThinkerState::new());
//! let day: Vec<_> = (0..5).filter_map(|s| thinker.tick(&mut state, &mut miner, Duration::from_secs(s)).choice).collect();
//! assert_eq!(day, ["work", "work", "work", "drink", "work"]);
//! # Ok::<(), hulldown_utility::Error>(())
//! ```
//!
//! Scores run from 0 to 1. Every tie goes to the running choice, then to the earlier choice and the earlier target.
//! A steady tick allocates nothing, unless a [`Breakdown`] is asked for.
#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

mod actor;
mod blackboard;
mod breakdown;
mod builder;
mod choice;
mod curve;
mod error;
#[doc(hidden)]
pub mod internal;
mod phase;
mod picker;
mod picking;
mod plan;
mod saved;
mod scorer;
mod state;
mod thinker;

pub use actor::{Actions, Inputs, Status, Step};
pub use blackboard::{Blackboard, Notes};
pub use breakdown::{Breakdown, Candidate, Standing, Term};
pub use builder::ThinkerBuilder;
pub use choice::Choice;
pub use curve::Curve;
pub use error::Error;
pub use picker::Picker;
pub use plan::{Node, NodeState, Plan};
pub use scorer::Scorer;
pub use state::ThinkerState;
pub use thinker::{Decision, Thinker};
