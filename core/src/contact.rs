use glam::Vec3;

use crate::id::AgentId;

/// What an observer senses of one other agent.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// Who is sensed.
    pub agent: AgentId,
    /// From the eye to its nearest surface.
    pub distance: f32,
    /// The origin of its body.
    pub position: Vec3,
    /// In metres a second.
    pub velocity: Vec3,
    /// The share of its sight points that shows, up to 1.
    pub exposure: f32,
    /// A sight point that shows.
    pub point: Vec3,
    /// What zones, foliage, distance, motion, light and a game's scale make of the points that show. Plain sight gives 1.
    pub conditions: f32,
    /// Whether only sensors with an error sense it. Its place and its velocity are then estimates.
    pub is_estimate: bool,
    /// Whether it is sensed in another band than light, so that its `visibility` makes no difference.
    pub ignores_visibility: bool,
}

impl Contact {
    /// A contact at rest and in full view, for a game that makes its own lists.
    #[inline]
    pub const fn new(agent: AgentId, position: Vec3, distance: f32) -> Self {
        Self {
            agent,
            distance,
            position,
            velocity: Vec3::ZERO,
            exposure: 1.0,
            point: position,
            conditions: 1.0,
            is_estimate: false,
            ignores_visibility: false,
        }
    }

    /// How well it is seen, given the `visibility` of its [`Profile`](crate::Profile).
    ///
    /// ```
    /// # use hulldown_core::*;
    /// # let fox = Roster::new().insert(Profile::new())?;
    /// let mut contact = Contact::new(fox, Vec3::X, 1.0);
    /// (contact.exposure, contact.conditions) = (0.5, 0.25);
    /// assert_eq!(contact.clarity(2.0), 0.25);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn clarity(&self, visibility: f32) -> f32 {
        clarity(self.exposure, self.conditions, if self.ignores_visibility { 1.0 } else { visibility })
    }
}

/// The last step of the product that is clarity. It is finite.
#[inline]
pub fn clarity(exposure: f32, conditions: f32, visibility: f32) -> f32 {
    (exposure * conditions * visibility).min(f32::MAX)
}
