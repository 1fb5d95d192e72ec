//! Tanks for Hulldown: driving, navigation, cover, gunnery and three brains.
//!
//! A [`Fleet`] puts vehicles into a game's rapier world and carries out their brains' orders:
//!
//! ```
//! use std::time::Duration;
//!
//! use hulldown::prelude::*;
//! use hulldown::rapier3d::prelude::*;
//! use hulldown_vehicles::{Briefing, Fleet, Tactics};
//!
//! let (mut physics, mut ai, mut fleet) = (PhysicsWorld::new(), Ai::new(), Fleet::new());
//! physics.insert_collider(ColliderBuilder::cuboid(60.0, 0.5, 60.0), None);
//! for (team, x) in [(1, -30.0), (2, 30.0)] {
//!     let agent = Tactics::Assault.agent().team(team);
//!     fleet.spawn(&mut physics, &mut ai, Pose::translation(x, 1.0, 0.0), agent, Briefing::new())?;
//! }
//! let dt = Duration::from_secs_f32(physics.integration_parameters.dt);
//! for _ in 0..600 {
//!     fleet.update(&mut physics, &mut ai, dt);
//!     physics.step();
//!     ai.update(&physics.bodies, &physics.colliders, dt);
//! }
//! assert!(fleet.units().iter().any(|tank| tank.health() < 100.0));
//! # Ok::<(), hulldown::Error>(())
//! ```
//!
//! A game with its own vehicle physics uses the brains ([`Tactics`]) with a [`Headquarters`], and reads their `Orders`.
//! [`Navigation`], [`PositionSearch`] and [`Ballistics`] also work alone.
#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

mod ballistics;
mod brains;
mod briefing;
mod crew;
mod damage;
mod driving;
mod fleet;
mod fleet_layers;
mod headquarters;
mod knowledge;
mod layers;
mod line_of_fire;
mod navigation;
mod parking;
mod physics;
mod queries;
mod reasons;
mod saved;
mod skills;
mod unit;
mod vehicle;
mod words;

pub use ballistics::{Ballistics, Lead};
pub use brains::{Tactics, TacticsMemory};
pub use briefing::{Briefing, Formation};
pub use crew::Crew;
pub use damage::Blow;
pub use fleet::{Fleet, Impact};
pub use headquarters::Headquarters;
pub use hulldown::Movement;
pub use hulldown_nav as nav;
pub use navigation::{NavMesh, Navigation, Path, PositionSearch, Slicing, Spot};
pub use physics::{Parts, Shell, WorldMut};
pub use unit::Unit;
pub use vehicle::{Drive, Gun, HEALTH, RELOAD, Vehicle};

#[cfg(doctest)]
#[doc = include_str!("../../docs/tanks.md")]
struct Manual;

#[cfg(doctest)]
#[doc = concat!("```\n", include_str!("../examples/battle.rs"), "```")]
#[doc = concat!("```\n", include_str!("../examples/own_physics.rs"), "```")]
struct Examples;
