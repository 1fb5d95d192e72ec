//! What clarity depends on besides the rays.

use hulldown_core::{AgentId, Member, Roster};

use super::scale::{ClarityContext, Scales};
use crate::geometry::length;
use crate::light::Lights;
use crate::vision::Vision;
use crate::world::World;

#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    pub world: &'a World,
    pub roster: &'a Roster,
    pub lights: &'a Lights,
    pub scales: &'a Scales,
}

impl Surroundings<'_> {
    /// Whether even a sight that is not graded may see less than all that shows.
    pub(crate) fn affect_plain_sight(&self) -> bool {
        self.lights.can_be_dark() || self.world.colliders.has_volumes() || self.scales.default.is_some()
    }

    /// The speed and the visibility of one who is looked at.
    #[inline]
    pub(crate) fn speed_and_visibility(member: &Member) -> (f32, f32) {
        (member.placement().map_or(0.0, |placement| length(placement.velocity)), member.profile().visibility)
    }

    /// The game's own factor. `pair` is asked only if there is one.
    #[inline(always)]
    pub(crate) fn scale(
        &self,
        vision: &Vision,
        distance: f32,
        pair: impl FnOnce() -> Option<(AgentId, AgentId)>,
    ) -> f32 {
        let ask = |scale| {
            let (agent, other) = pair()?;
            Some(ClarityContext { agent: self.roster.get(agent)?, other: self.roster.get(other)?, distance }.ask(scale))
        };
        self.scales.of(vision).and_then(ask).unwrap_or(1.0)
    }
}
