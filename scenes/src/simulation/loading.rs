//! Shortening a long load with baked navmeshes, and following its progress.

use hulldown::Error;

use super::Simulation;

impl Simulation {
    /// Starts from a baked navmesh, as [`Navigation::load_baked`](hulldown::bodies::Navigation::load_baked) does.
    pub fn load_baked(&mut self, bytes: &[u8]) -> Result<(), Error> {
        self.world.navigation_mut().load_baked(bytes)
    }

    /// Has `report` told how many tiles of the navmeshes are built, and how many are wanted, while the first tick builds them.
    pub fn on_progress(&mut self, report: impl Fn(usize, usize) + Send + Sync + 'static) {
        self.world.navigation_mut().on_progress(report);
    }
}
