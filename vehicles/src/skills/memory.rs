//! What the skills remember between ticks.

use std::sync::Arc;
use std::time::Duration;

use hulldown_ai::Place;
use hulldown_ai::Strike;
use hulldown_core::{AgentId, Clock, Timer};
use rapier3d::math::Vec3;

use crate::driving::Driver;
use crate::positions::Spot;
use hulldown_bodies::Shot;

/// What a vehicle's driver and gunner remember between ticks.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CrewMemory {
    pub(crate) driver: Driver,
    pub(crate) gunner: Gunner,
    pub(crate) roaming: Roaming,
    pub(crate) station: Station,
    pub(crate) cover: Cover,
    pub(crate) flank: Flank,
    /// The best of what the last position search found.
    pub(crate) considered: Vec<Spot>,
    /// The last tick that was noted, and its target.
    pub(crate) observed: Option<(u64, Option<AgentId>)>,
    pub(crate) hidden: Option<Timer>,
    pub(crate) seen: hulldown_ai::Sightings,
    pub(crate) standing: Standing,
    pub(crate) danger: Danger,
    pub(crate) platoon: Platoon,
    /// The last tick on which it was on its way to a hidden target, while it holds that for the purpose.
    pub(crate) errand: Option<u64>,
    /// It holds its target, so as not to lose it to another each time that a tree passes between.
    pub(crate) grips: bool,
    /// It has gone for an enemy's flank before, and so prefers a target that shows its side.
    pub(crate) is_flanker: bool,
    pub(crate) round: Round,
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
    /// One that it swings its sight to, away from its target, and until when.
    pub(crate) glance: Option<(AgentId, Timer)>,
    /// Its last shell.
    pub(crate) fired: Option<Strike>,
    /// The last tick on which it laid the gun.
    pub(crate) aimed: Option<u64>,
    /// Where it last had a shot from, on the ground, and where the target was then.
    pub(crate) had_shot: Option<(Vec3, Vec3)>,
    /// The share of a hit that the plate towards it stops, beyond what the target's weakest would.
    pub(crate) armour: f32,
    /// What a hit would do to the target.
    pub(crate) damage: f32,
    /// How far the target's top is above its origin, once it has been sensed.
    pub(crate) top: Option<f32>,
}

/// What conditions read, as of the last time that the tank was lent to a skill.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Standing {
    pub(crate) can_drive: bool,
    pub(crate) can_get_nearer: bool,
    pub(crate) circles: bool,
    pub(crate) time_to_fire: f32,
    pub(crate) distance_share: f32,
}

/// How the fight stands.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Danger {
    /// The tick on which the action `assess` last ran.
    pub(crate) assessed: Option<u64>,
    /// How many known guns have a line to it.
    pub(crate) guns: u32,
    /// How many it has reason to fear, whether they have one or not.
    pub(crate) known_guns: u32,
    /// When one last pointed at it.
    pub(crate) aimed_at: Option<Timer>,
    /// How long its platoon needs to destroy the enemies near it, over how long they need to destroy the platoon, as a root.
    pub(crate) odds: f32,
    /// A mate in the fight has more health.
    pub(crate) is_weakest: bool,
    /// A mate with less health is aimed at.
    pub(crate) is_needed: bool,
    /// The share of its greatest health that the known guns could take in a second.
    pub(crate) harm: f32,
    /// The same as `odds`, as if nobody were hurt.
    pub(crate) firepower: f32,
    /// The health that each hurt enemy had when it was last seen.
    pub(crate) wounded: Vec<(AgentId, f32)>,
}

/// Why a tank that could advance lies in wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wait {
    /// An enemy is coming its way.
    Ambush,
    /// It is ahead of its platoon.
    ForMates,
    /// It is its turn to cover the others.
    Covering,
}

/// Its place among its friends.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Platoon {
    /// Whom it travels with, which is itself if it leads.
    pub(crate) leader: Option<AgentId>,
    /// Its place in the formation, while it follows.
    pub(crate) slot: Option<Vec3>,
    /// The share of its top speed at which it keeps the formation.
    pub(crate) pace: f32,
    pub(crate) wait: Option<Wait>,
    /// How many seconds it has waited since it last had a shot.
    pub(crate) waited: f32,
}

/// Going round the enemy's guns.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Round {
    /// Its next step, and the pause before it chooses another.
    pub(crate) goal: Option<Vec3>,
    pub(crate) chosen: Option<Timer>,
    /// 1 or −1, as for a [`Station`].
    pub(crate) side: Option<f32>,
    /// How long it has gone round in this fight.
    pub(crate) seconds: f32,
}

/// Roaming and searching.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Roaming {
    /// Where it is heading if it has no patrol.
    pub(crate) goal: Option<Vec3>,
    pub(crate) visited: Vec<Vec3>,
    /// The point of a search that it is heading for.
    pub(crate) search: Option<Vec3>,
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
    /// It hides from every known gun, also where that is heading.
    pub(crate) lasts: bool,
}

/// The way out of the reach of the known guns, where distance is the nearest cover.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Retreat {
    /// How many metres it is inside their reach. It is negative outside.
    pub(crate) depth: f32,
    pub(crate) goal: Vec3,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Cover {
    pub(crate) retreat: Option<Retreat>,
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
