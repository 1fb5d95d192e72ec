use std::sync::Arc;

use hulldown::{RouteStatus, Timer, Vec3};
use hulldown_nav::{Search, Swerve};

/// What a person's words remember between ticks.
#[derive(Clone, Debug, Default)]
pub(crate) struct Memory {
    pub(crate) trip: Option<Trip>,
    /// A goal that it has given up, and for how long it does not try again.
    pub(crate) refused: Option<(Vec3, Timer)>,
    pub(crate) swerve: Swerve,
    /// Of its patrol.
    pub(crate) next_point: usize,
    pub(crate) pause: Option<Timer>,
    /// A place of its own choosing: to roam to, or to take cover at.
    pub(crate) errand: Option<Vec3>,
    /// Its place to investigate on the last tick.
    pub(crate) heard: Option<Vec3>,
    /// One that it has not looked into, and until when that is worth it.
    pub(crate) noise: Option<(Vec3, Timer)>,
    /// It crouches in cover, until it walks on.
    pub(crate) is_ducking: bool,
    pub(crate) circles_right: bool,
    pub(crate) turned_back: Option<Timer>,
    /// The place of its target that it has come to, or as near to as it can.
    pub(crate) visited: Option<Vec3>,
    /// The tick that it has last taken in.
    pub(crate) observed: Option<u64>,
}

/// The way to one goal.
#[derive(Clone, Debug)]
pub(crate) struct Trip {
    pub(crate) goal: Vec3,
    pub(crate) status: RouteStatus,
    pub(crate) points: Vec<Vec3>,
    /// The points at which a link ends.
    pub(crate) links: Vec<usize>,
    /// The point that it walks to.
    pub(crate) next: usize,
    /// That of the mesh when the way was found.
    pub(crate) revision: u64,
    /// For a better way, while it follows the old.
    pub(crate) search: Option<Search>,
    pub(crate) least_left: f32,
    /// Since it last got nearer than that.
    pub(crate) progressed: Timer,
    /// Why the way ends short.
    pub(crate) why: Option<Arc<str>>,
}
