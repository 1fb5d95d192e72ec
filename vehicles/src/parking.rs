//! Which vehicles stand in the way for good, and so become temporary obstacles.

use std::collections::BTreeMap;
use std::time::Duration;

use hulldown::rapier3d::math::Vec3;
use hulldown::{AgentId, Ai, Placement, Timer};
use hulldown_nav::Volume;

use crate::briefing::Briefing;
use crate::vehicle::Vehicle;
use hulldown::internal::flat::{span, turn};

/// How long a vehicle must stand: a wreck or a fixed gun, one that is going nowhere, and one that is trying to.
const STANDING: [Duration; 3] = [Duration::from_millis(500), Duration::from_secs(4), Duration::from_secs(20)];
/// One that could still drive off counts only once another that is on its way comes within so many of its own lengths.
const APPROACH: f32 = 10.0;

/// Where each vehicle has stood, and since when.
pub(crate) type Stops = BTreeMap<AgentId, (Vec3, Timer)>;

pub(crate) enum Change {
    Park(AgentId, Vec3, Volume),
    Leave(AgentId),
}

/// The key of a vehicle's obstacle.
pub(crate) fn obstacle_key(agent: AgentId) -> u64 {
    1 << 63 | agent.serial()
}

pub(crate) fn is_vehicle_key(key: u64) -> bool {
    key >> 63 == 1
}

/// Notes who stands still, and gives at most one change, since each has tiles built again.
pub(crate) fn next_change(
    stops: &mut Stops,
    parked: &BTreeMap<AgentId, Vec3>,
    briefings: &BTreeMap<AgentId, Briefing>,
    ai: &Ai,
) -> Option<Change> {
    let clock = ai.clock();
    let place = |agent: AgentId| ai.roster().get(agent)?.placement();
    let is_going = |agent: AgentId| ai.orders(agent).is_some_and(|orders| orders.destination.is_some());
    if stops.len() > briefings.len() {
        stops.retain(|agent, _| briefings.contains_key(agent));
    }
    let has_left = |&(&agent, &at): &(&AgentId, &Vec3)| place(agent).is_none_or(|now| now.position.distance(at) > 1.0);
    let mut change = parked.iter().find(has_left).map(|(&agent, _)| Change::Leave(agent));
    for (&agent, Briefing { vehicle, .. }) in briefings {
        let Some(now) = place(agent) else { continue };
        let fresh = (now.position, clock.timer(Duration::ZERO));
        let stop = stops.entry(agent).or_insert(fresh);
        if stop.0.distance(now.position) > 0.5 {
            *stop = fresh;
        }
        if change.is_some() || !stop.1.has_run_for(STANDING[0], clock) || parked.contains_key(&agent) {
            continue;
        }
        let is_fixed = vehicle.speed == 0.0 || ai.roster().get(agent).is_some_and(|member| !member.is_living());
        let is_due = (clock.tick() + agent.serial()).is_multiple_of(32)
            && stop.1.has_run_for(STANDING[1 + usize::from(is_going(agent))], clock);
        let approaches = |(&other, its): (&AgentId, &Briefing)| {
            other != agent
                && place(other).is_some_and(|it| span(it.position, now.position) < its.vehicle.length * APPROACH)
                && is_going(other)
        };
        if is_fixed || (is_due && briefings.iter().any(approaches)) {
            change = Some(Change::Park(agent, now.position, outline(vehicle, now)));
        }
    }
    change
}

fn outline(vehicle: &Vehicle, placement: &Placement) -> Volume {
    let size = Vec3::new(vehicle.width, vehicle.full_height(), vehicle.length);
    let middle = placement.position + Vec3::Y * (size.y * 0.5 - vehicle.ride_height());
    Volume::cuboid(middle, size, turn(Vec3::NEG_Z, placement.facing))
}
