//! The step of a tick in which receivers pick up active sensors and jammers.

use fearless_simd::{Level, dispatch, prelude::*};
use hulldown_core::internal::{Measurement, NewEvent};
use hulldown_core::{AgentId, Clock, Event, Roster};
use rapier3d::math::{Mat3, Pose, Vec3};

use super::state::{Illumination, Suites, measure, noise_of};
use super::views::{View, Views};
use crate::cone::Cone;
use crate::geometry::Fan;
use crate::obstacles::ObstacleHit;
use crate::records::Records;
use crate::world::{Probe, Stops, World};

/// An emission can be picked up at this many times the range of what emits it.
const REACH_OVER_RANGE: f32 = 2.0;

/// Whether a receiver picks up another agent, or the first condition that is not met.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Reception {
    /// The other has no active sensor or jammer that is switched on in the receiver's band.
    Silent,
    /// The receiver is so many metres further away than twice the emitter's range.
    BeyondEmission(f32),
    /// The receiver is outside the emitter's cone.
    OutsideEmission,
    /// The emitter is so many metres beyond the receiver's range.
    OutOfRange(f32),
    /// The emitter is outside the receiver's cone.
    OutsideCone,
    /// This is in the way.
    Blocked(ObstacleHit),
    /// It is picked up.
    Received,
}

impl Reception {
    /// How many of the conditions are met.
    pub(crate) fn progress(self) -> u8 {
        match self {
            Self::Silent => 0,
            Self::BeyondEmission(_) => 1,
            Self::OutsideEmission => 2,
            Self::OutOfRange(_) => 3,
            Self::OutsideCone => 4,
            Self::Blocked(_) => 5,
            Self::Received => 6,
        }
    }
}

/// An active sensor or a jammer that is at work.
pub(crate) struct Emitter<'a> {
    agent: AgentId,
    pub band: &'a str,
    eye: Vec3,
    reach: f32,
    /// A jammer has none, and emits all round.
    view: Option<View<'a>>,
}

impl<'a> Emitter<'a> {
    pub(crate) fn all_of(views: Views<'a>, agent: AgentId) -> impl Iterator<Item = Self> {
        let senses = views.records.agents.get(agent).map(|record| &record.settings.senses);
        let senses = senses.filter(|_| views.is_living(agent));
        let has_active = senses.is_some_and(|senses| senses.sensors.iter().any(|sensor| sensor.active));
        let sensors = has_active.then(|| views.working(agent)).into_iter().flatten().filter_map(move |view| {
            let sensor = view.listed.filter(|sensor| sensor.active)?;
            let (eye, reach) = (view.eye.translation, view.cone.range * REACH_OVER_RANGE);
            Some(Self { agent, band: &sensor.band, eye, reach, view: Some(view) })
        });
        let jammer = senses.and_then(|senses| senses.jammer.as_ref()).filter(|jammer| jammer.enabled);
        sensors.chain(jammer.zip(views.world.geometry(agent)).map(|(jammer, own)| Self {
            agent,
            band: &jammer.band,
            eye: own.outline.centre,
            reach: jammer.range * REACH_OVER_RANGE,
            view: None,
        }))
    }

    /// What a receiver in its band makes of it.
    pub(crate) fn reception(&self, world: &World, receiver: &View<'_>) -> Reception {
        let way = self.eye - receiver.eye.translation;
        let distance = way.length();
        if distance > self.reach {
            return Reception::BeyondEmission(distance - self.reach);
        } else if self.view.as_ref().is_some_and(|view| !holds(view, &view.cone, -way)) {
            return Reception::OutsideEmission;
        }
        let furthest = receiver.cone.range.max(receiver.cone.zone_range);
        let mut cones = std::iter::once(&receiver.cone).chain(receiver.vision.zones.iter().map(|(zone, _)| zone));
        if distance > furthest {
            return Reception::OutOfRange(distance - furthest);
        } else if !cones.any(|cone| distance <= cone.range && holds(receiver, cone, way)) {
            return Reception::OutsideCone;
        }
        let through = [receiver.slot(), self.agent.slot() as u32];
        let ray = Probe::between(receiver.eye.translation, self.eye, Stops::SIGHT, through);
        let hit = receiver.cone.line_of_sight.then(|| world.first_hit_through(&ray, receiver.seen_through()));
        hit.flatten().map_or(Reception::Received, Reception::Blocked)
    }
}

/// Whether a way from a sensor's eye is in one of its cones, or has been since its last scan.
fn holds(view: &View<'_>, cone: &Cone, way: Vec3) -> bool {
    way.length() < cone.near
        || dispatch!(Level::new(), simd => {
            let fan = Fan::single(simd, Vec3::ZERO, view.in_own_frame(way));
            cone.admits(&Mat3::IDENTITY, &fan, fan.length_squared().sqrt()).to_bitmask() != 0
        })
}

/// Runs every receiver whose scan is due. Adds their bearings, and an `illuminated` for each emitter that is new to one.
pub(crate) fn run_receivers(
    suites: &mut Suites,
    (world, roster, records): (&World, &Roster, &Records),
    clock: &Clock,
    (bearings, events): (&mut Vec<Measurement>, &mut Vec<Event>),
) {
    let mut due = Vec::new();
    for &agent in &records.working {
        let Some((equipment, suite)) = records.equipment(agent).zip(suites.states.get_mut(agent)) else { continue };
        let can_listen = suite.body.is_some() && roster.get(agent).is_some_and(|member| member.is_living());
        for (number, (sensor, state)) in equipment.sensors.iter().zip(&mut suite.sensors).enumerate() {
            let sensor = &sensor.settings;
            if !sensor.receiver {
                continue;
            }
            if !(can_listen && sensor.enabled) {
                state.clear();
            } else {
                state.illuminations.retain(|it| roster.passes(agent, it.emitter));
                state.has_scanned = state.next_scan.is_due(sensor.sight.interval, clock);
                due.extend(state.has_scanned.then_some((agent, number, sensor)));
            }
        }
    }
    if due.is_empty() {
        return;
    }

    let views = Views { world, roster, records, suites };
    let emitting = records.equipped.union(&records.jammers);
    let emitters: Vec<Emitter<'_>> = emitting.flat_map(|&agent| Emitter::all_of(views, agent)).collect();
    // Pairs of a place in `due` and an agent that is picked up.
    let mut received: Vec<(usize, AgentId)> = Vec::new();
    let mut eyes = vec![Pose::IDENTITY; due.len()];
    for (place, &(agent, number, sensor)) in due.iter().enumerate() {
        let Some(view) = views.get(agent, number) else { continue };
        eyes[place] = view.eye;
        for emitter in &emitters {
            if emitter.eye.distance(view.eye.translation) <= emitter.reach
                && *emitter.band == *sensor.band
                && received.last() != Some(&(place, emitter.agent))
                && roster.passes(agent, emitter.agent)
                && emitter.reception(world, &view) == Reception::Received
            {
                received.push((place, emitter.agent));
            }
        }
    }

    let mut received = received.into_iter().peekable();
    for (place, (agent, number, sensor)) in due.into_iter().enumerate() {
        let Some(state) = suites.states.get_mut(agent).map(|suite| &mut suite.sensors[number]) else { continue };
        let (before, mut noise) = (state.illuminations.len(), noise_of(roster, (agent, number), clock));
        while let Some((_, emitter)) = received.next_if(|&(own, _)| own == place) {
            if state.illuminations[..before].iter().all(|old| old.emitter != emitter) {
                events.push(Event::illuminated(agent, emitter, sensor.name.clone()));
            }
            let position = roster.get(emitter).and_then(|it| it.placement()).map(|it| it.position);
            let bearing =
                position.and_then(|at| measure((agent, sensor, eyes[place].translation), (emitter, at), &mut noise));
            let direction = bearing.as_ref().map_or(eyes[place].rotation * Vec3::NEG_Z, |it| it.direction);
            state.illuminations.push(Illumination { emitter, sensor: sensor.name.clone(), direction });
            bearings.extend(bearing);
        }
        state.illuminations.drain(..before);
        state.next_scan.restart(sensor.sight.interval, agent, clock);
    }
}
