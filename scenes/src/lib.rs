//! Scene files for Hulldown, the simulation that runs them, and the built-in scenes.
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

mod edit;
pub mod editing;
mod files;
mod format;
mod keep;
mod limits;
mod simulation;

pub use files::replace_file;
pub use format::{BuiltIn, Scene, profile_schema, schema};
use hulldown::{Field, Record};
pub use hulldown_files::FileError as SceneError;
#[cfg(target_family = "wasm")]
pub use hulldown_files::give_file;
use hulldown_files::spelling;
use hulldown_levels::Level;
pub use keep::{KeptScene, keep_as_test};
pub use simulation::{
    Audit, AuditOptions, AuditReport, Barrier, BlindSpot, Checker, Comparison, Coverage, HostedScene, Inquiry, Outcome,
    Side, Simulation, Spot, TickTimes, Verdict, WayPast, Waypoint, heat,
};

#[cfg(doctest)]
#[doc = include_str!("../../docs/scenes.md")]
struct Manual;
