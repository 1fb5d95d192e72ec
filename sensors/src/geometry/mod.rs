//! Shapes, trees and ray tests, sixteen lanes at a time. Nothing here knows of agents.
//!
//! No test uses a fused multiply-add or an approximate reciprocal, so every instruction set gives the same bits.

mod batch;
mod bounds;
mod build;
mod cast;
mod chord;
mod clearance;
mod disc;
mod fan;
mod ground;
mod guesses;
mod index;
mod mesh;
mod outline;
mod ray_memory;
mod registry;
mod room;
mod roots;
mod shadow;
mod shape;
mod tiles;
mod tree;

pub(crate) use batch::{Batch, BatchRoom, Witness};
pub(crate) use bounds::{Bounds, FAR, is_usable};
pub(crate) use chord::{PartSpan, has_chords};
pub(crate) use clearance::Corridor;
pub(crate) use fan::{Fan, LANES, Lanes, Picked, ROW, TOUCH, lanes, make_room};
pub(crate) use guesses::{FanGuesses, Guesses, Want};
pub(crate) use index::Index;
pub(crate) use outline::{INSET, furthest};
pub(crate) use ray_memory::{RayMemory, Recalled, StillMeshes};
pub(crate) use registry::Registry;
pub(crate) use roots::{length, normalized};
pub(crate) use shape::{Placed, RayShape, ShapeCache};
pub(crate) use tree::{Boxes, Slopes, VACANT};
