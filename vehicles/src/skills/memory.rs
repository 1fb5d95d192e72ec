//! What the skills remember between ticks.

use std::sync::Arc;
use std::time::Duration;

use hulldown::frame::Place;
use hulldown::rapier3d::math::Vec3;
use hulldown::{AgentId, Clock, Timer};

use crate::driving::Driver;
use crate::line_of_fire::Shot;
use crate::navigation::Spot;

/// What the skills remember.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Memory {
    pub(crate) driver: Driver,
    pub(crate) gunner: Gunner,
    pub(crate) roaming: Roaming,
    pub(crate) station: Station,
    pub(crate) cover: Cover,
    pub(crate) flank: Flank,
    /// The best of what the last position search found.
    pub(crate) considered: Vec<Spot>,
    /// It has come as far out of cover as it will.
    pub(crate) is_out: bool,
    /// The last tick that was noted, and its target.
    pub(crate) observed: Option<(u64, Option<AgentId>)>,
    pub(crate) hit: Option<Timer>,
    pub(crate) hidden: Option<Timer>,
    /// The wrecks and parked vehicles that it has come to know of, in agent order.
    pub(crate) known_obstacles: Vec<AgentId>,
    /// Where `go_to_best` is heading.
    pub(crate) best_place: Option<Vec3>,
    pub(crate) weighed: Weighed,
}

/// Every point of the last position query that ran while the `Ai` was explaining. It is only drawn, and no part of the state.
#[derive(Clone, Debug, Default)]
pub(crate) struct Weighed(pub(crate) Option<Arc<[Place]>>);

impl PartialEq for Weighed {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// Laying the gun.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Gunner {
    pub(crate) shot: Shot,
    /// The point aimed at, from the target's origin.
    pub(crate) mark: Vec3,
    pub(crate) looked: Option<Timer>,
    /// Runs from when a shot opened up until the gunner is ready.
    pub(crate) laying: Option<Timer>,
    /// Since when there has been no shot.
    pub(crate) blocked: Option<Timer>,
    /// It lies in wait in cover or is coming out of it, and knows where to look.
    pub(crate) expects: bool,
    pub(crate) looked_round: Option<Timer>,
}

/// Patrols, noises and searches.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Roaming {
    /// The patrol point that it is heading for.
    pub(crate) next: usize,
    /// Where it is heading if it has no patrol.
    pub(crate) goal: Option<Vec3>,
    pub(crate) visited: Vec<Vec3>,
    pub(crate) noise: Option<(Vec3, Timer)>,
    /// The last place that the handler offered, so that each noise is looked into once.
    pub(crate) heard: Option<Vec3>,
    /// The middle of a search, and the point of it that it is heading for.
    pub(crate) search: Option<(Vec3, Vec3)>,
    /// The pause after a pursuit has failed, before it tries to get nearer again. Each failure doubles it.
    pub(crate) pursuit_pause: Option<Timer>,
}

/// Keeping a distance, and circling.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Station {
    /// 1 to circle counter-clockwise as seen from above, −1 for clockwise, and none until it first circles.
    pub(crate) side: Option<f32>,
    /// The pause before an obstacle may turn it round again.
    pub(crate) swapped: Option<Timer>,
    /// It is driving to get its distance right.
    pub(crate) correcting: bool,
    pub(crate) goal: Option<Vec3>,
    pub(crate) chosen: Option<Timer>,
}

impl Station {
    pub(super) fn swap_side(&mut self, clock: &Clock) {
        *self = Self {
            side: self.side.map(|side| -side),
            swapped: Some(clock.timer(Duration::from_secs(2))),
            ..Self::default()
        };
    }
}

/// A hiding place, with a firing position a short straight drive from it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CoverSpot {
    pub(crate) cover: Vec3,
    pub(crate) peek: Option<Vec3>,
    /// It also hides from where the target is heading.
    pub(crate) lasts: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Cover {
    pub(crate) cover_spot: Option<CoverSpot>,
    pub(crate) hull_down: Option<Vec3>,
    /// The pause before the next check.
    pub(crate) pause: Option<Timer>,
    /// It has reached its cover and not left it since.
    pub(crate) inside: bool,
}

/// The firing position that it is heading for.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Flank {
    pub(crate) spot: Option<Vec3>,
    /// Where the target was when the spot was chosen.
    pub(crate) against: Vec3,
    /// The pause before the next search or check.
    pub(crate) pause: Option<Timer>,
    /// Spots that turned out to give no shot.
    pub(crate) failed: Vec<Vec3>,
    /// Since when it has been at a spot.
    pub(crate) arrived: Option<Timer>,
}
