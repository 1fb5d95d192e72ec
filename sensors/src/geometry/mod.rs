//! Shapes, trees and ray tests, sixteen lanes at a time. Nothing here knows of agents.
//!
//! No test uses a fused multiply-add or an approximate reciprocal, so every instruction set gives the same bits.

mod bounds;
mod build;
mod cast;
mod fan;
mod form;
mod index;
mod mesh;
mod outline;
mod recall;
mod tree;

pub(crate) use bounds::{Bounds, FAR, is_usable};
pub(crate) use cast::{Placed, Want};
pub(crate) use fan::{Fan, LANES, Lanes, Picked, ROW, TOUCH, lanes, make_room};
pub(crate) use form::{Form, Forms};
pub(crate) use index::Index;
pub(crate) use outline::{INSET, furthest};
pub(crate) use recall::{Guesses, Recall};
pub(crate) use tree::{Boxes, VACANT};
