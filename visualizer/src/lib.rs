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
#![cfg_attr(target_family = "wasm", allow(dead_code, reason = "a page has no files and takes no shots"))]

#[cfg(not(target_family = "wasm"))]
mod attached;
#[cfg(target_family = "wasm")]
mod browser;
mod camera;
mod cursor;
#[cfg(target_family = "wasm")]
mod download;
#[cfg(any(target_family = "wasm", test))]
mod dropped;
mod editing;
mod error;
mod gpu;
mod journal;
mod panels;
mod run;
mod selection;
#[cfg(not(target_family = "wasm"))]
mod shot;
mod source;
mod stage;
mod theme;
mod viewer;
#[cfg(not(target_family = "wasm"))]
mod window;

#[cfg(target_family = "wasm")]
pub use browser::run_in_browser;
pub use camera::Camera;
pub use error::Error;
#[cfg(not(target_family = "wasm"))]
pub use shot::{Image, Shot};
pub use viewer::Viewer;
#[cfg(not(target_family = "wasm"))]
pub use window::run_window;
pub use {eframe, egui};

#[cfg(doctest)]
#[doc = include_str!("../../docs/visualizer.md")]
#[doc = include_str!("../../docs/recordings.md")]
struct Manual;
