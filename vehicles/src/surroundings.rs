//! The other vehicles that a driver must allow for.

use hulldown::rapier3d::math::Vec3;
use hulldown::{AgentId, BrainContext, Contact, Neighbour, math};
use hulldown_nav::Mover;

use crate::flat::{flat, span};
use crate::headquarters::TankData;
use crate::parking::obstacle_key;
use crate::vehicle::Vehicle;

pub(crate) struct Surroundings {
    /// Friends, wrecks and sensed enemies that are near.
    pub(crate) neighbours: Vec<Mover>,
    /// The key and the place of each wreck and parked vehicle that it knows of.
    pub(crate) obstacles: Vec<(u64, Vec3)>,
}

impl Surroundings {
    /// Adds to `known` the parked friends that are near, and the parked enemies and wrecks that it sees.
    pub(crate) fn new(
        context: &BrainContext<'_>,
        vehicle: &Vehicle,
        friends: &[Neighbour],
        contacts: &[Contact],
        data: Option<&TankData>,
        known: &mut Vec<AgentId>,
    ) -> Self {
        let (own, range) = (context.position(), vehicle.length * 10.0 + vehicle.speed * 3.0);
        let parked = |agent: AgentId| data.and_then(|data| data.parked.get(&agent).copied());
        let mover = |position, velocity, size: Vec3| Mover::new(position, velocity, math::hypot(size.x, size.z) * 0.34);
        let placed = |it: &Neighbour| mover(it.placement.position, it.placement.velocity, it.size);
        let friends = friends.iter().map(|it| (it.agent, placed(it).facing(it.placement.facing), false));
        let sensed = contacts.iter().map(|it| {
            (
                it.agent,
                mover(it.position, it.velocity, context.size_of(it.agent).unwrap_or_default())
                    .facing(flat(it.velocity)),
                false,
            )
        });
        let is_in_sight = |wreck: Vec3| {
            let over = Vec3::Y * vehicle.full_height();
            context.obstacles().cast_ray(own + vehicle.gun_pivot(), wreck + over).is_none()
        };
        known.retain(|&agent| parked(agent).is_some());
        let mut neighbours = Vec::new();
        for (agent, other, is_wreck) in
            friends.chain(context.wrecks().map(|it| (it.agent, placed(&it), true))).chain(sensed)
        {
            if span(other.position, own) >= range {
                continue;
            }
            let is_parked = parked(agent).is_some();
            neighbours.push(if is_parked { other.facing(Vec3::ZERO) } else { other });
            if let (true, Err(index)) = (is_parked, known.binary_search(&agent))
                && (!is_wreck || span(other.position, own) < vehicle.length * 2.0 || is_in_sight(other.position))
            {
                known.insert(index, agent);
            }
        }
        Self {
            neighbours,
            obstacles: known.iter().filter_map(|&agent| Some((obstacle_key(agent), parked(agent)?))).collect(),
        }
    }
}
