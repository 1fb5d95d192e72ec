//! Following a route, for any kind of body: planning, keeping count of progress, and giving up.

mod journey;
mod refusals;
mod trip;

use std::time::Duration;

use hulldown_core::math::distance_xz;
use hulldown_core::{Clock, Vec3};
use hulldown_nav::{NavMesh, PathRules};

pub use self::journey::Journey;
pub(crate) use self::journey::Log;
pub(crate) use self::refusals::Refusals;
pub(crate) use self::trip::Report;
pub use self::trip::Trip;

/// What a [`Journey`] needs to know of a body on one tick.
pub trait Traveller {
    /// This tick.
    fn clock(&self) -> &Clock;

    /// Without a mesh, all ground is taken to be open.
    fn mesh(&self) -> Option<&NavMesh>;

    /// How it sees that mesh.
    fn rules(&self) -> PathRules<'_>;

    /// Where it is, on the ground or a little above.
    fn position(&self) -> Vec3;

    /// The radius of its size for navigation. Distances such as "the same place" go by it.
    fn radius(&self) -> f32;

    /// How many polygons a search for a route may look at on this tick.
    fn slice(&self) -> u32;

    /// Whether a search for a long route may begin on this tick. Many bodies can take turns, to keep ticks even. Default: true.
    fn may_begin_long_search(&self) -> bool {
        true
    }

    /// Whether to plan anew although the goal has not moved. `is_outdated` says that the mesh or the known obstacles have changed.
    fn wants_new_route(&self, trip: &Trip, is_outdated: bool) -> bool;

    /// How long it leaves a goal alone that it has given up. Each further failure there doubles that. Default: 5 s.
    fn first_refusal(&self) -> Duration {
        Duration::from_secs(5)
    }

    /// The wrecks and parked vehicles that it knows of, as [`OwnBody::sighted_obstacle`](crate::OwnBody::sighted_obstacle) gives
    /// them. Default: none.
    fn obstacle(&self, key: u64) -> Option<Vec3> {
        let _ = key;
        None
    }

    /// A hash of which those are, or 0 for none.
    fn obstacles_hash(&self) -> u64 {
        0
    }

    /// What to call the temporary obstacle with that key. Default: nothing.
    fn obstacle_name(&self, key: u64) -> Option<&str> {
        let _ = key;
        None
    }

    /// Where a route to `goal` starts. Default: where it is.
    fn start(&self, rules: &PathRules<'_>, goal: Vec3) -> Vec3 {
        let _ = (rules, goal);
        self.position()
    }

    /// An extra cost for each metre at a point, on the way to `goal`. Default: none.
    fn danger(&self, goal: Vec3) -> Option<Box<dyn Fn(Vec3) -> f32 + '_>> {
        let _ = goal;
        None
    }
}

/// The length of the way from a point through `corners`, which are last first.
pub fn path_length(corners: &[Vec3], from: Vec3) -> f32 {
    let first = corners.last().map_or(0.0, |&next| distance_xz(from, next));
    first + corners.windows(2).map(|leg| leg[0].distance(leg[1])).sum::<f32>()
}
