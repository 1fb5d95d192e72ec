use hulldown_bodies::{Navigation, Physics};
use hulldown_core::Error;
use hulldown_nav::{Door, Level, Link, PositionQuery};
use rapier3d::prelude::ColliderHandle;

use super::AiWorld;

/// The one level that all bodies share.
impl AiWorld {
    /// The areas, doors, links and temporary obstacles.
    pub fn level(&self) -> &Level {
        self.navigation().level()
    }

    /// To change those, from the next tick on. While a door is open, the fixed colliders that lie wholly inside it are switched off.
    pub fn level_mut(&mut self) -> &mut Level {
        self.navigation_mut().level_mut()
    }

    /// Adds a door or replaces it, names the colliders that are its leaves, and switches those on or off at once.
    pub fn set_door(
        &mut self,
        physics: &mut dyn Physics,
        name: &str,
        door: Door,
        leaves: impl IntoIterator<Item = ColliderHandle>,
    ) -> Result<(), Error> {
        self.bodies.set_door(&mut self.ai, physics, name, door, leaves.into_iter().collect())
    }

    /// Adds a link or replaces it, and ties it to a moving platform: a collider on a kinematic body that the game moves.
    ///
    /// Put both ends on fixed ground beside the places where the platform stops. A person then waits for it, boards and gets off.
    /// So does a vehicle, if the link's `max_radius` admits it: the default tank needs 2 m.
    pub fn set_platform_link(&mut self, name: &str, link: Link, platform: ColliderHandle) -> Result<(), Error> {
        self.bodies.set_platform_link(name, link, platform)
    }

    /// With `true`, the game promises to [report](Self::report_collider) each fixed collider that it adds, changes or removes.
    /// A tick or a spawn then costs no more in a large level than in a small one. Default: false, and each tick checks them all.
    ///
    /// A collider is fixed if it has no body, or a fixed one. This setting is not saved, and a load leaves it as it is.
    pub fn set_fixed_colliders_reported(&mut self, is_reported: bool) {
        self.ai.set_fixed_colliders_reported(is_reported);
    }

    /// Says that a collider has come, gone or changed, or that its fixed body has. The world reports its own doors and parts.
    pub fn report_collider(&mut self, collider: ColliderHandle) {
        self.ai.report_collider(collider);
    }

    /// The navmeshes, the play area and the searches.
    pub fn navigation(&self) -> &Navigation {
        self.bodies.navigation()
    }

    /// To grow the play area, limit the work of a tick, or load a baked mesh.
    pub fn navigation_mut(&mut self) -> &mut Navigation {
        self.bodies.navigation_mut()
    }

    /// Adds a position query, or replaces the one of that name, for brains to use as `go_to_best(name)`.
    ///
    /// Like a brain, it is not saved: add it again before loading.
    pub fn add_query(&mut self, name: &str, query: PositionQuery) -> Result<(), Error> {
        hulldown_bodies::add_query(&mut self.ai, name, query)
    }
}
