//! An agent as geometry.

use hulldown_core::AgentId;
use rapier3d::math::{Rotation, Vec3};

use crate::geometry::{Bounds, length};

/// An agent that is in range and has a sight point in the cone may have no point that is both. It then lies within √2
/// times its radius of such a point, so its box is that much larger than its sphere.
pub(super) const BOX_OVER_SPHERE: f32 = 1.42;

/// How many sight points an agent has unless it is given its own.
pub(crate) const USUAL_SIGHT_POINTS: usize = 4;

/// An agent's solid colliders.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Extent {
    /// It has none, and so is not sensed.
    #[default]
    Nothing,
    /// One ball or upright capsule about its centre, which is what crowds are made of.
    Upright { radius: f32, half_height: f32 },
    /// So many of any shape.
    Parts(u32),
}

/// What observers need of an agent.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct AgentShape {
    /// The centre of the bounds of its colliders in the frame of its main body, which turns with it.
    pub centre: Vec3,
    pub extent: Extent,
    /// Where its colliders start among the world's parts, or the index of its one upright collider.
    pub(super) first_part: u32,
    pub(super) points: Points,
}

/// An agent's sight points, as offsets from its centre.
#[derive(Clone, Copy, Debug, Default)]
pub(super) enum Points {
    /// The centre, the top and the two sides.
    #[default]
    Usual,
    Centre,
    /// So many of the world's points, from this one on.
    Own {
        first: u32,
        count: u8,
    },
}

impl AgentShape {
    #[inline]
    pub(crate) fn can_be_sensed(&self) -> bool {
        self.extent != Extent::Nothing
    }
}

/// An agent at the last reading.
#[derive(Clone, Debug, Default)]
pub(crate) struct AgentGeometry {
    pub agent: Option<AgentId>,
    pub outline: AgentShape,
    /// Of a sphere about the centre that holds its colliders and its sight points.
    pub radius: f32,
    /// False while its body is gone or its pose is not finite.
    pub is_placed: bool,
    pub(super) was_warned_of: bool,
    /// Those of its main body.
    pub position: Vec3,
    pub velocity: Vec3,
    pub eye: Vec3,
    pub eye_rotation: Rotation,
}

impl AgentGeometry {
    /// Whether the two may be no more than `gap` apart. It errs only on the side of yes.
    #[inline]
    pub(crate) fn may_come_within(&self, gap: f32, other: &Self) -> bool {
        let (own, its) = (self.outline.centre, other.outline.centre);
        length(own - its) <= (self.radius + other.radius + gap) * 1.001 + 1e-6 * own.abs().max_element() + 1e-3
    }

    #[inline]
    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::around(self.outline.centre, Vec3::splat(self.radius * BOX_OVER_SPHERE))
    }
}
