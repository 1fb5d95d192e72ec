//! Friends, wrecks and bystanders: those who are in the way of a vehicle or a shell.

use hulldown_ai::{KnownAgent, KnownAs, RadioStatus};
use hulldown_core::math::{distance_xz, flat};
use hulldown_core::{AgentId, Placement, Vec3};
use hulldown_nav::Mover;
use rapier3d::prelude::Aabb;

use super::Knowledge;
use crate::driving::{Neighbour, Sort};
use crate::vehicle::Vehicle;

/// Friends further off than this are not of its platoon, in metres.
const PLATOON_RANGE: f32 = 120.0;
const MOST_MATES: usize = 8;
/// A long body is taken for a row of at most so many circles.
const MOST_CIRCLES: f32 = 16.0;

/// A friend whose radio it hears.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mate {
    pub(crate) agent: AgentId,
    pub(crate) placement: Placement,
    pub(crate) call: RadioStatus,
}

impl<'a> Knowledge<'a> {
    /// Those whose centres are in a box.
    fn bodies_in(&self, region: &Aabb) -> impl Iterator<Item = KnownAgent<'a>> {
        self.context.known_in(region, self.seen)
    }

    fn within(&self, range: f32) -> Vec<KnownAgent<'a>> {
        self.bodies_in(&Aabb::from_half_extents(self.context.position(), Vec3::splat(range))).collect()
    }

    /// Where its friends are, in a box that reaches so far each way.
    pub(crate) fn friends_within(&self, range: f32) -> impl Iterator<Item = Vec3> {
        self.within(range).into_iter().filter(|it| it.known_as() == KnownAs::Friend).map(|it| it.placement().position)
    }

    /// The wrecks and bystanders that stop a shell, but not the rays on the level.
    pub(crate) fn screens(&self) -> impl Iterator<Item = KnownAgent<'a>> {
        let is_part_of_level = |it: &KnownAgent<'_>| it.known_as() == KnownAs::Wreck && self.vehicle(it).is_some();
        let seen = self.seen.obstacles().iter().chain(self.seen.bystanders());
        let known = seen.filter_map(|&agent| self.context.known(agent, self.seen));
        known.filter(move |it| it.known_as() != KnownAs::Friend && !is_part_of_level(it))
    }

    fn vehicle(&self, other: &KnownAgent<'_>) -> Option<&'a Vehicle> {
        self.body.body_of(other)?.0.kind()
    }

    /// Those to keep clear of whose surfaces may be within `range`.
    pub(crate) fn movers(&self, range: f32) -> Vec<Neighbour> {
        let (here, mut all) = (self.context.position(), Vec::new());
        for other in self.within(range + 8.0).iter().filter(|it| distance_xz(it.placement().centre, here) < range + 8.0)
        {
            let (placement, is_wreck) = (other.placement(), other.known_as() == KnownAs::Wreck);
            if let Some(vehicle) = self.vehicle(other) {
                let facing = if is_wreck || self.body.is_parked(other) { Vec3::ZERO } else { placement.facing };
                let mover = Mover::new(placement.position, placement.velocity, vehicle.radius()).facing(facing);
                all.push(Neighbour { mover, sort: if is_wreck { Sort::Other } else { Sort::Vehicle } });
            } else {
                self.add_bounds(other, if is_wreck { Sort::Other } else { Sort::Pedestrian }, &mut all);
            }
        }
        let enemies = self.context.contacts().filter(|it| it.distance < range);
        for other in enemies.filter_map(|contact| self.context.sensed(contact.agent)) {
            let Placement { position, velocity, .. } = *other.placement();
            if let Some(vehicle) = self.vehicle(&other) {
                let mover = Mover::new(position, velocity, vehicle.radius()).facing(flat(velocity));
                all.push(Neighbour { mover, sort: Sort::Vehicle });
            } else {
                self.add_bounds(&other, Sort::Other, &mut all);
            }
        }
        for object in self.body.loose_objects() {
            let middle = Mover::new(object.centre, object.velocity, object.width * 0.5);
            self.add_row(middle, object.along, Sort::Other, &mut all);
        }
        all
    }

    fn add_bounds(&self, other: &KnownAgent<'_>, sort: Sort, all: &mut Vec<Neighbour>) {
        let (Placement { centre, velocity, .. }, size) = (*other.placement(), other.bounds().extents());
        let along = if size.x > size.z { Vec3::X * size.x } else { Vec3::Z * size.z };
        self.add_row(Mover::new(centre, velocity, size.x.min(size.z) * 0.5), along, sort, all);
    }

    /// Adds a row of circles, since one round a bus would fill the street. `middle` has half the width for its radius.
    fn add_row(&self, middle: Mover, along: Vec3, sort: Sort, all: &mut Vec<Neighbour>) {
        let width = (middle.radius * 2.0).max(0.1);
        let count = (along.length() / width).round().clamp(1.0, MOST_CIRCLES);
        // It gives way only to what is large and on the move. Anybody else steps aside, or never will.
        let is_traffic = width > self.body.traits().size.radius * 0.75 && middle.velocity.length() > 1.0;
        let facing = if is_traffic { flat(middle.velocity) } else { Vec3::ZERO };
        all.extend((0..count as u32).map(|index| {
            let place = middle.position + along * ((index as f32 + 0.5) / count - 0.5);
            Neighbour { mover: Mover::new(place, middle.velocity, width * 0.6).facing(facing), sort }
        }));
    }

    /// Where the wreck or parked vehicle with the key of a temporary obstacle stands, if it knows of that.
    pub(crate) fn obstacle(&self, key: u64) -> Option<Vec3> {
        self.body.sighted_obstacle(self.seen, key)
    }

    /// A hash of which those are; 0 for none.
    pub(crate) fn obstacles_hash(&self) -> u64 {
        self.seen.obstacles().iter().fold(0, |hash: u64, agent| hash.rotate_left(7) ^ (1 << 63 | agent.serial()))
    }

    /// The nearest friends whose radios it hears, in agent order.
    pub(crate) fn mates(&self) -> &[Mate] {
        self.mates.get_or_init(|| {
            let here = self.context.position();
            let mate = |it: KnownAgent<'_>| {
                Some(Mate { agent: it.agent(), call: self.context.status_of(it.agent())?, placement: *it.placement() })
            };
            // A small box first, which in a crowd is enough.
            let mut mates = Vec::new();
            for range in [PLATOON_RANGE * 0.25, PLATOON_RANGE] {
                if mates.len() < MOST_MATES {
                    mates = self.within(range).into_iter().filter_map(mate).collect();
                }
            }
            mates.sort_by(|a, b| {
                distance_xz(a.placement.position, here).total_cmp(&distance_xz(b.placement.position, here))
            });
            mates.truncate(MOST_MATES);
            mates.sort_by_key(|mate| mate.agent);
            mates
        })
    }
}
