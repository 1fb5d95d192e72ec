//! Taking a link that is tied to a moving platform: waiting for it, boarding, riding and getting off.

use std::sync::Arc;

use hulldown_ai::BrainContext;
use hulldown_core::math::distance_xz;
use hulldown_core::{AgentId, Vec3};
use serde::{Deserialize, Serialize};

use crate::links::Claim;
use crate::solids::Solid;
use crate::step::StepContext;

/// A platform has docked when it is within this many metres of an end of its link, on the level.
const DOCKED: f32 = 2.0;
/// For a vehicle, the end may lie so many of its radii further inland, since its navmesh ends a radius from the edge.
const INLAND: f32 = 1.5;
/// A vehicle cannot hop across a gap, so it waits until the platform is slower than this, in metres a second.
const AT_REST: f32 = 0.3;
/// The value that is 1 while a ride has a body in hand.
const RIDING: &str = "riding";

/// The way over a link that is tied to a platform.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Ride {
    /// The name of the link.
    pub link: Arc<str>,
    /// Where it starts, on the ground.
    pub from: Vec3,
    /// Where it ends.
    pub to: Vec3,
}

/// How far a body has come on a [`Ride`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RideStage {
    /// It stands at the start until the platform is there.
    Waiting,
    /// It moves to the middle of the platform.
    Boarding,
    /// It stays on the platform.
    Riding,
    /// It moves to the end.
    Leaving,
}

impl Ride {
    /// A ride over the link of that name.
    pub fn new(link: &str, from: Vec3, to: Vec3) -> Self {
        Self { link: link.into(), from, to }
    }

    /// What a body has to do next, whose feet are at that point, on the platform or not.
    pub fn stage(&self, platform: &Solid, feet: Vec3, is_aboard: bool, context: &StepContext<'_>) -> RideStage {
        let has_crossed = !is_aboard && feet.distance(self.to) < feet.distance(self.from);
        if has_crossed || is_aboard && has_docked(platform, [self.to, self.from], context) {
            RideStage::Leaving
        } else if is_aboard {
            RideStage::Riding
        } else if has_docked(platform, [self.from, self.to], context) {
            RideStage::Boarding
        } else {
            RideStage::Waiting
        }
    }

    /// Whether [`StepContext::set_riding`] has told a brain to leave the moving to its body.
    pub fn is_under_way(context: &BrainContext<'_>) -> bool {
        context.value(RIDING) == Some(1.0)
    }
}

impl RideStage {
    /// Why a body stands still at this stage, in words that follow its name.
    pub fn hold_up(self) -> Option<&'static str> {
        match self {
            Self::Waiting => Some("waits for the platform"),
            Self::Riding => Some("rides the platform"),
            Self::Boarding | Self::Leaving => None,
        }
    }
}

fn has_docked(platform: &Solid, [end, other_end]: [Vec3; 2], context: &StepContext<'_>) -> bool {
    let size = context.brief.traits.size;
    let nearest = |end: Vec3| platform.shape.project_point(&platform.pose, end + Vec3::Y * size.step, true).point;
    let deck = nearest(end);
    let is_level = (deck.y - end.y).abs() < size.step * 0.9;
    if context.brief.traits.hull.is_none() {
        return is_level && distance_xz(deck, end) < DOCKED;
    }
    is_level
        && distance_xz(deck, end) < DOCKED + size.radius * INLAND
        && deck.distance(end) < nearest(other_end).distance(other_end) + size.radius
        && context.platform_velocity(platform, deck).length() < AT_REST
}

impl StepContext<'_> {
    /// Asks for a platform to itself. It is refused while another vehicle has it, or is on its way and nearer to the start.
    ///
    /// One that gets it must say that it is [`crossing`](crate::BodyKind::crossing) from then on.
    pub fn claim_platform(&mut self, ride: &Ride) -> bool {
        let has_it = |other: &Claim| other.ends == [ride.from, ride.to] || other.ends == [ride.to, ride.from];
        let own_distance = self.pose.translation.distance(ride.from);
        let is_ahead = |other: AgentId| {
            let place = self.ai.roster().get(other).filter(|it| it.is_living()).and_then(|it| it.placement());
            place.is_some_and(|it| it.position.distance(ride.from) < own_distance)
                && self.ai.orders(other).is_some_and(|orders| orders.destination.is_some())
        };
        let mut vehicles =
            self.world.briefs.iter().filter(|(other, it)| *other != self.agent && it.traits.hull.is_some());
        let is_free = !self.deeds.claims.iter().any(has_it) && !vehicles.any(|(other, _)| is_ahead(other));
        let claim = Claim { agent: self.agent, ends: [ride.from, ride.to], position: self.pose.translation };
        self.deeds.claims.extend(is_free.then_some(claim));
        is_free
    }

    /// Tells its brain that a ride has begun or ended. No route leads on from a platform, so the brain must not plan one meanwhile.
    pub fn set_riding(&mut self, is_riding: bool) {
        // The agent exists, since its body is being stepped.
        _ = self.ai.set_value(self.agent, RIDING, f32::from(is_riding));
    }
}
