//! What a frame is made from.

use hulldown_ai::Ai;
use rapier3d::prelude::{ColliderSet, RigidBodySet};

#[derive(Clone, Copy)]
pub(super) struct World<'a> {
    pub ai: &'a Ai,
    pub bodies: &'a RigidBodySet,
    pub colliders: &'a ColliderSet,
}
