//! The throttle and steering that take a vehicle onto a lift or a ferry, and off it again.
//!
//! The body does this and not the driver, so that no change of mind leaves a vehicle half aboard.

use hulldown_ai::Orders;
use hulldown_bodies::{Ride, RideStage, Solid, StepContext};
use hulldown_core::math::{direction_xz, distance_xz, flat, yaw_between};
use hulldown_nav::LinkKind;
use rapier3d::prelude::Vec3;
use serde::{Deserialize, Serialize};

use crate::physics::Controls;
use crate::vehicle::{Drive, Vehicle};

/// Its nose waits this many metres short of the link's end, so that the platform does not strike it.
const STOP_SHORT: f32 = 1.5;
/// It stands still within this share of its length from where it wants to be.
const NEAR_ENOUGH: f32 = 0.2;

/// A vehicle's ride, from when it comes to the platform's landing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Passage {
    ride: Ride,
    /// `None` until it is this vehicle's turn.
    stage: Option<RideStage>,
}

impl Passage {
    /// The ends of the link, while it has the platform to itself.
    pub(crate) fn claim(&self) -> Option<[Vec3; 2]> {
        self.stage.map(|_| [self.ride.from, self.ride.to])
    }

    pub(crate) fn hold_up(&self) -> Option<&'static str> {
        self.stage.map_or(Some("waits for its turn on the platform"), RideStage::hold_up)
    }

    fn is_under_way(&self) -> bool {
        self.stage.is_some_and(|stage| stage != RideStage::Waiting)
    }

    /// Begins, goes on with or ends a ride. It gives the controls that take the place of the orders' own.
    pub(crate) fn update(
        passage: &mut Option<Self>,
        vehicle: &Vehicle,
        orders: Option<&Orders>,
        context: &mut StepContext<'_>,
    ) -> Option<Controls> {
        let was_under_way = passage.as_ref().is_some_and(Self::is_under_way);
        let goes_on = was_under_way && orders.is_some() && !context.is_taken_over();
        if !goes_on {
            let ride = orders.and_then(|orders| wanted_ride(vehicle, orders.cross?, context));
            *passage =
                ride.map(|ride| passage.take().filter(|it| it.ride == ride).unwrap_or(Self { ride, stage: None }));
        }
        let controls = passage.as_mut().and_then(|passage| passage.step(vehicle, context));
        passage.take_if(|_| controls.is_none());
        if passage.as_ref().is_some_and(Self::is_under_way) != was_under_way {
            context.set_riding(!was_under_way);
        }
        controls
    }

    /// `None` once it is across, or the platform is gone.
    fn step(&mut self, vehicle: &Vehicle, context: &mut StepContext<'_>) -> Option<Controls> {
        let platform = context.platform_of(&self.ride.link)?;
        if self.stage.is_none() && !context.claim_platform(&self.ride) {
            return Some(Controls::default());
        }
        let (feet, middle) = (feet(vehicle, context), platform.tight_bounds().center());
        let stage = self.ride.stage(platform, feet, self.is_aboard(vehicle, platform, context), context);
        self.stage = Some(stage);
        let Ride { from, to, .. } = self.ride;
        match stage {
            RideStage::Waiting => {
                let (inland, gap) = (direction_xz(middle, from), vehicle.length * 0.5 + STOP_SHORT);
                let distance = distance_xz(feet, from);
                let is_past = (feet - from).dot(inland) < 0.0 && distance < vehicle.length * 2.0;
                let place = if is_past || distance < gap - vehicle.length * NEAR_ENOUGH * 2.0 {
                    from + inland * (gap + vehicle.length * NEAR_ENOUGH)
                } else {
                    from + direction_xz(from, feet) * gap.min(distance)
                };
                Some(towards(vehicle, place, context))
            }
            RideStage::Boarding | RideStage::Riding => Some(towards(vehicle, middle, context)),
            RideStage::Leaving => {
                let inland = direction_xz(middle, to);
                let is_off = (feet - to).dot(inland) > vehicle.length * 0.5;
                let beyond = to + inland * vehicle.length;
                let wall = context
                    .solids(&|it| it.is_fixed)
                    .cast_ray(context.pose().translation, inland * vehicle.length * 0.6);
                let is_at_wall = wall.is_some() && (feet - to).dot(inland) > -vehicle.length * 0.5;
                // One that has been put somewhere else has no ride to finish.
                let is_astray = distance_xz(feet, to) > distance_xz(from, to) + vehicle.length * 2.0;
                (!is_off && !is_at_wall && !is_astray).then(|| towards(vehicle, beyond, context))
            }
        }
    }

    /// It counts as aboard if it could stop only on the deck. So when the platform leaves, it either makes it or stays behind.
    fn is_aboard(&self, vehicle: &Vehicle, platform: &Solid, context: &StepContext<'_>) -> bool {
        let (feet, velocity) = (feet(vehicle, context), flat(context.velocity().linvel));
        let (point, slack) = match self.stage {
            Some(RideStage::Riding) => (feet, vehicle.length * 0.5),
            _ => (feet + velocity * velocity.length() / (2.0 * vehicle.braking()), 0.05),
        };
        let deck = platform.shape.project_point(&platform.pose, point, true).point;
        distance_xz(deck, point) < slack && (deck.y - feet.y).abs() < vehicle.height
    }
}

fn feet(vehicle: &Vehicle, context: &StepContext<'_>) -> Vec3 {
    context.pose().translation - Vec3::Y * vehicle.ride_height()
}

/// The ride over the link that ends near that point.
fn wanted_ride(vehicle: &Vehicle, end: Vec3, context: &StepContext<'_>) -> Option<Ride> {
    let feet = feet(vehicle, context);
    let (name, link) = context.link_between(feet, end).filter(|(_, link)| link.kind == LinkKind::Platform)?;
    let [from, to] =
        if link.to.distance(end) < link.from.distance(end) { [link.from, link.to] } else { [link.to, link.from] };
    (feet.distance(from) < feet.distance(to)).then(|| Ride::new(name, from, to))
}

/// Straight to a place, nose or tail first, and without running into another vehicle.
fn towards(vehicle: &Vehicle, place: Vec3, context: &StepContext<'_>) -> Controls {
    let (here, forward) = (context.pose().translation, direction_xz(Vec3::ZERO, context.pose().rotation * Vec3::NEG_Z));
    let (way, left) = (direction_xz(here, place), distance_xz(here, place) - vehicle.length * NEAR_ENOUGH);
    let is_other_vehicle =
        |it: &Solid| it.agent != Some(context.agent()) && context.traits_of(it).is_some_and(|it| it.hull.is_some());
    let look = vehicle.length * 0.5 + STOP_SHORT;
    if left <= 0.0 || context.solids(&is_other_vehicle).cast_ray(here, way * look).is_some() {
        return Controls::default();
    }
    let is_behind = forward.dot(way) < -0.3 && vehicle.reverse_speed > 0.0;
    let (gear, top_speed) = if is_behind { (-1.0, vehicle.reverse_speed) } else { (1.0, vehicle.speed) };
    let error = yaw_between(forward * gear, way);
    let throttle = gear * ((vehicle.braking() * left).sqrt() / top_speed).min(1.0);
    match vehicle.drive {
        Drive::Tracked => {
            let steer = (error * 4.0 / vehicle.turn_rate_degrees.to_radians()).clamp(-1.0, 1.0);
            Controls { throttle: throttle * (1.0 - (error.abs() - 0.15) / 0.5).clamp(0.0, 1.0), steer }
        }
        Drive::Wheeled => Controls { throttle, steer: gear * (error * 3.0).clamp(-1.0, 1.0) },
    }
}
