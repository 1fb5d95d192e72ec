//! A window that shows what Hulldown agents sense and why, at any past tick.
//!
//! A [`Viewer`] draws frames from a scene, a recording or a running game. Give it a window with [`run_window`], embed
//! it in a game's egui with [`Viewer::ui`], or take a [`Shot`] of it with no display.
//!
//! ```no_run
//! use hulldown_visualizer::{Viewer, run_window};
//!
//! run_window(Viewer::open("fight.mcap")?)?;
//! # Ok::<(), hulldown_visualizer::Error>(())
//! ```

mod camera;
mod cursor;
mod editing;
mod error;
mod gpu;
mod journal;
mod panels;
mod run;
mod selection;
mod shot;
mod source;
mod stage;
mod theme;
mod viewer;
mod window;

pub use camera::Camera;
pub use error::Error;
pub use shot::{Image, Shot};
pub use viewer::Viewer;
pub use window::run_window;
pub use {eframe, egui};

#[cfg(doctest)]
#[doc = include_str!("../../docs/visualizer.md")]
struct Manual;
