//! Where a body of some size can go: navmeshes, paths, avoidance, position queries and search.
//!
//! A [`Level`] holds the shapes, areas, doors and links of a world, and a [`NavMesh`] is the ground of it that one [`Body`]
//! can move on. Every [`Route`] says whether it reaches its goal, and if not, why not.
//!
//! ```
//! use hulldown_nav::{Body, Level, NavMesh, PathRules, RouteStatus};
//! use rapier3d::prelude::*;
//!
//! let mut physics = PhysicsWorld::new();
//! physics.insert_collider(ColliderBuilder::cuboid(8.0, 0.5, 8.0).translation(Vec3::Y * -0.5), None);
//! physics.insert_collider(ColliderBuilder::cuboid(0.1, 3.0, 4.0), None);
//!
//! let mut level = Level::new();
//! level.read(&physics.bodies, &physics.colliders);
//! let mut mesh = NavMesh::new(Body::new(), Aabb::new(Vec3::splat(-8.0), Vec3::splat(8.0)))?;
//! mesh.update(&level);
//!
//! let route = mesh.route(Vec3::X * -3.0, Vec3::X * 3.0, &PathRules::new());
//! assert!(route.status == RouteStatus::Complete && route.length() > 10.0, "it goes round the wall");
//! # Ok::<(), hulldown_core::Error>(())
//! ```
#![cfg_attr(not(test), warn(clippy::disallowed_methods))]

mod avoidance;
mod body;
mod course;
mod digest;
mod features;
pub mod grid;
mod level;
mod mesh;
mod path;
mod plane;
mod position;
mod rules;
mod saved;
mod solid;
mod sweep;
mod tile;
mod volume;

pub use avoidance::{Mover, Passage, Swerve};
pub use body::{Body, TileId};
pub use course::Course;
pub use features::{Area, Door, DoorState, Link, LinkKind};
pub use hulldown_core::RouteStatus;
pub use level::Level;
pub use mesh::{Ground, NavMesh};
pub use path::{RayStop, Reachable, Route, Search};
pub use position::{Asker, Dropped, Finding, Group, Measure, Points, PositionQuery, Queries, Test};
pub use rules::{Costs, Obstruction, PathRules};
pub use solid::fixed_colliders;
pub use sweep::{Lead, Searches, Sweep};
pub use volume::Volume;
