//! Scene files and level import for Hulldown, the simulation that runs them, and the built-in scenes.
//!
//! ```
//! use hulldown_scenes::{Scene, Simulation};
//!
//! let text = r#"
//!     duration = 1
//!     agent = [
//!       { name = "guard", team = 1, sight = {} },
//!       { name = "fox", team = 2, position = [0, 0, -10] },
//!     ]
//! "#;
//! let mut simulation = Simulation::new(&Scene::parse(text, "yard.toml")?)?;
//! let mut timeline = Vec::new();
//! while !simulation.is_finished() {
//!     simulation.step();
//!     timeline.extend(simulation.records().map(|record| record.to_string()));
//! }
//! assert_eq!(timeline, ["guard sees fox", "guard targets fox (sensor)"]);
//! # Ok::<(), hulldown_scenes::SceneError>(())
//! ```
#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

mod brains;
mod built_in;
mod crowd;
mod document;
mod edit;
mod error;
mod expect;
mod files;
mod keys;
mod level;
mod limits;
mod motion;
mod read;
mod record;
mod scene;
mod schema;
mod simulation;
mod spelling;
mod timing;
mod vehicles;

pub use built_in::BuiltIn;
pub use error::SceneError;
pub use expect::{Checker, Inquiry, Verdict};
#[doc(hidden)]
pub use files::write_atomically;
pub use level::Level;
pub use record::{Field, Record};
pub use scene::Scene;
pub use schema::schema;
pub use simulation::{Outcome, Side, Simulation, TickTimes};

#[cfg(doctest)]
#[doc = include_str!("../../docs/scenes.md")]
struct Manual;
