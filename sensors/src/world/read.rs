//! Reads the physics world: first each agent with its colliders, then the colliders that are left.

use std::hint::black_box;
use std::sync::{Mutex, PoisonError};

use hulldown_core::internal::{FETCHED_AT_ONCE, Placements};
use hulldown_core::{AgentId, Member, Placement, Roster};
use rapier3d::dynamics::{RigidBody, RigidBodySet};
use rapier3d::geometry::ColliderSet;
use rapier3d::math::{Pose, Vec3};

use super::agent::{AgentGeometry, AgentShape, Extent, Points};
use super::blockers::{Probe, SeenThrough, Stops};
use super::colliders::{ColliderCopy, Owner};
use super::simple::{self, Simple};
use super::snapshot::World;
use crate::geometry::{Bounds, FAR, RayShape, VACANT, Want, is_usable, normalized};
use crate::records::{ObstacleRecords, Record, Records};
use crate::threads::Threads;

/// So many agents are one thread's helping.
const READ_AT_ONCE: usize = 512;

/// An eye this near to a wall has poked into it.
const EYE_CLEARANCE: f32 = 1e-3;

struct PhysicsSets<'a> {
    bodies: &'a RigidBodySet,
    colliders: &'a ColliderSet,
    obstacles: &'a ObstacleRecords,
}

impl PhysicsSets<'_> {
    /// Touches what is about to be read. The loop is short, so that the waits for memory overlap.
    fn fetch<'a>(&self, records: impl Iterator<Item = &'a Record>) {
        for body in records.filter_map(|record| self.bodies.get(record.body)) {
            black_box((body.translation().x, body.linvel().x, body.is_enabled()));
            if let Some(collider) = body.colliders().first().and_then(|&first| self.colliders.get(first)) {
                let offset = collider.position_wrt_parent().map(|offset| offset.translation.x);
                black_box((offset, collider.is_sensor(), collider.collision_groups()));
            }
        }
    }
}

impl World {
    pub(crate) fn read(
        &mut self,
        (records, obstacles): (&Records, &mut ObstacleRecords),
        roster: &mut Roster,
        (bodies, colliders): (&RigidBodySet, &ColliderSet),
        threads: &Threads,
    ) {
        self.parts.clear();
        self.points.clear();
        self.offset_eyes.clear();
        self.vanished.clear();
        self.colliders.begin_reading();
        self.read_simple(roster, (bodies, colliders), threads);
        if self.listed_at.replace(records.changes) != Some(records.changes) {
            self.list_agents(records);
        }
        for &slot in &self.simple_offset_eyes {
            let geometry = &self.agents[slot as usize];
            self.offset_eyes
                .extend((geometry.eye != geometry.outline.centre).then_some((slot, geometry.outline.centre)));
        }

        let (sets, in_full) = (PhysicsSets { bodies, colliders, obstacles }, std::mem::take(&mut self.read_in_full));
        for agents in in_full.chunks(FETCHED_AT_ONCE) {
            let agents = agents.iter().filter_map(|&agent| Some((agent, records.agents.get(agent)?)));
            sets.fetch(agents.clone().map(|(_, record)| record));
            for (agent, record) in agents {
                let is_living =
                    !record.settings.senses.blocks_sight || roster.get(agent).is_some_and(Member::is_living);
                let placement = self.read_agent(agent, record, is_living, &sets);
                roster.set_placement(agent, placement);
            }
        }
        self.read_in_full = in_full;
        self.colliders.read_unowned((bodies, colliders), obstacles);
        self.colliders.end_reading(colliders, obstacles);

        self.vanished.sort_unstable();
        self.pull_back_eyes(records);
        self.crowd.update(&self.agents, threads);
        self.gather_boxes();
    }

    /// Reads the agents that were simple and still are.
    fn read_simple(&mut self, roster: &mut Roster, sets: (&RigidBodySet, &ColliderSet), threads: &Threads) {
        let (count, changed) = (self.agents.len(), Mutex::new(std::mem::take(&mut self.changed_slots)));
        let helpings = self.simple.chunks_mut(READ_AT_ONCE).zip(self.agents.chunks_mut(READ_AT_ONCE)).enumerate();
        let has_changed = |slot| changed.lock().unwrap_or_else(PoisonError::into_inner).push(slot);
        let helpings = helpings.zip(Placements::in_runs(roster, READ_AT_ONCE));
        threads.for_each(
            count,
            || {},
            helpings,
            |((number, (simple, agents)), placements)| {
                simple::read_all((number * READ_AT_ONCE, simple, agents), placements, sets, has_changed);
            },
        );
        let mut changed = changed.into_inner().unwrap_or_else(PoisonError::into_inner);
        changed.drain(..).for_each(|slot| self.note_new_settings(slot));
        self.changed_slots = changed;
    }

    /// Sorts the agents by how they are read.
    fn list_agents(&mut self, records: &Records) {
        self.read_in_full.clear();
        self.simple_offset_eyes.clear();
        for (agent, _) in records.agents.iter() {
            match self.simple.get(agent.slot()) {
                Some(Some(simple)) => {
                    self.simple_offset_eyes.extend(simple.has_offset_eye.then_some(agent.slot() as u32))
                }
                _ => self.read_in_full.push(agent),
            }
        }
    }

    #[inline(always)]
    fn read_agent(
        &mut self,
        agent: AgentId,
        record: &Record,
        is_living: bool,
        sets: &PhysicsSets<'_>,
    ) -> Option<Placement> {
        let (slot, senses) = (agent.slot() as u32, &record.settings.senses);
        let body = sets.bodies.get(record.body);
        let pose = body.map(RigidBody::position).filter(|pose| is_usable(pose));
        self.note_presence(agent, body.is_some(), pose.is_some());

        let owner = Owner { slot, blocks: senses.blocks_sight, is_living, is_placed: pose.is_some() };
        let mut first_part = self.parts.len();
        let main_bounds = body.map_or(Bounds::EMPTY, |body| self.read_body(body, None, owner, sets));
        let mut bounds = main_bounds;
        for part in senses.parts.iter().filter_map(|&part| sets.bodies.get(part)) {
            let offset = pose.map(|pose| pose.inv_mul(part.position()));
            bounds = bounds.union(self.read_body(part, offset, owner, sets));
        }
        let (body, pose) = (body?, pose?);

        let centre_of = |bounds: Bounds| if bounds.is_empty() { Vec3::ZERO } else { bounds.centre() };
        let place = |point: Vec3| if point == Vec3::ZERO { pose.translation } else { pose.transform_point(point) };
        let (own_centre, centre) = (centre_of(bounds), place(centre_of(bounds)));
        let (extent, mut radius) = match self.parts[first_part..] {
            [] => (Extent::Nothing, 0.0),
            [part]
                if let Some([radius, half_height]) = self.colliders.get(part).and_then(ColliderCopy::upright_size) =>
            {
                self.parts.pop();
                first_part = part as usize;
                (Extent::Upright { radius, half_height }, radius + half_height)
            }
            ref parts => (Extent::Parts(parts.len() as u32), self.radius_of(parts, bounds)),
        };

        let points = match senses.sight_points.as_deref() {
            None => Points::Usual,
            Some(&[point]) if point == own_centre => Points::Centre,
            Some(points) => {
                let first = self.points.len();
                self.points.extend(points.iter().map(|point| pose.rotation * (point - own_centre)));
                radius = self.points[first..].iter().fold(radius, |radius, offset| radius.max(offset.length()));
                Points::Own { first: first as u32, count: points.len() as u8 }
            }
        };

        let (mut eye, mut eye_rotation) = (pose.translation, pose.rotation);
        if let Some(sight) = &senses.sight {
            let mount = sight.mounted_on.and_then(|mount| sets.bodies.get(mount)).map(RigidBody::position);
            (eye, eye_rotation) = match mount.filter(|mount| is_usable(mount)) {
                Some(mount) => (mount.transform_point(sight.eye), mount.rotation),
                None => (place(sight.eye), pose.rotation),
            };
            let main_centre = place(centre_of(main_bounds));
            if eye != main_centre && sight.line_of_sight {
                self.offset_eyes.push((slot, main_centre));
            }
        }

        let (position, velocity) = (pose.translation, body.linvel());
        let velocity = if velocity.is_finite() { velocity } else { Vec3::ZERO };
        self.changes += u64::from(self.agents[slot as usize].outline.can_be_sensed() != (extent != Extent::Nothing));
        self.agents[slot as usize] = AgentGeometry {
            agent: Some(agent),
            outline: AgentShape { centre, extent, first_part: first_part as u32, points },
            radius,
            is_placed: true,
            was_warned_of: false,
            position,
            velocity,
            eye_rotation: normalized(eye_rotation),
            eye,
        };
        if matches!(extent, Extent::Upright { .. })
            && !matches!(points, Points::Own { .. })
            && let Some(simple) = self.as_simple(slot as usize, record, sets)
        {
            self.colliders.rest(first_part as u32);
            self.simple[slot as usize] = Some(simple);
            self.listed_at = None;
        }
        Some(Placement::new().position(position).centre(centre).facing(pose.rotation * Vec3::NEG_Z).velocity(velocity))
    }

    /// For an upright agent that has just been read, if it can be read the quick way from now on.
    fn as_simple(&self, slot: usize, record: &Record, sets: &PhysicsSets<'_>) -> Option<Simple> {
        let mut geometry = self.agents[slot].clone();
        let copy = self.colliders.get(geometry.outline.first_part).filter(|copy| copy.is_simple())?;
        let collider = (copy.handle, sets.colliders.get(copy.handle)?);
        let mut simple = Simple::new(record.body, &record.settings.senses, collider)?;
        simple.read(&mut geometry, sets.bodies, sets.colliders).map(|_| simple)
    }

    /// Keeps the crowd in step with who is somewhere, and clears the geometry of one who is not.
    #[inline(always)]
    fn note_presence(&mut self, agent: AgentId, has_body: bool, is_placed: bool) {
        if self.agents.len() <= agent.slot() {
            hulldown_core::internal::grow(&mut self.agents, agent.slot() + 1, AgentGeometry::default);
            hulldown_core::internal::grow(&mut self.simple, agent.slot() + 1, || None);
        }
        let geometry = &mut self.agents[agent.slot()];
        self.changes += u64::from(geometry.is_placed != is_placed);
        match (geometry.is_placed, is_placed) {
            (false, true) => self.crowd.index.insert(agent.slot() as u32),
            (true, false) => self.crowd.index.remove(agent.slot() as u32),
            _ => {}
        }
        if is_placed {
            return;
        }
        if !has_body {
            self.vanished.push(agent);
        } else if !geometry.was_warned_of {
            tracing::warn!("agent {agent} has a pose that is not finite, and is left out of sensing until it has one");
        }
        *geometry = AgentGeometry { agent: Some(agent), was_warned_of: true, ..AgentGeometry::default() };
    }

    /// Reads a body's colliders, and returns the bounds of the solid ones in the frame of the agent's main body.
    #[inline(always)]
    fn read_body(&mut self, body: &RigidBody, offset: Option<Pose>, owner: Owner, sets: &PhysicsSets<'_>) -> Bounds {
        let mut bounds = Bounds::EMPTY;
        for &handle in body.colliders() {
            // A body that is listed twice is read once.
            let Some(collider) = sets.colliders.get(handle).filter(|_| !self.colliders.is_read(handle)) else {
                continue;
            };
            let Some(copy) = self.colliders.read((handle, collider), Some(body), owner, sets.obstacles) else {
                continue;
            };
            let on_body = collider.position_wrt_parent().unwrap_or(&Pose::IDENTITY);
            bounds = bounds.union(match offset {
                None if *on_body == Pose::IDENTITY => copy.ray_shape.bounds(),
                None => copy.ray_shape.bounds_at(on_body),
                Some(offset) => copy.ray_shape.bounds_at(&(offset * on_body)),
            });
            self.parts.push(handle.into_raw_parts().0);
        }
        bounds
    }

    fn radius_of(&self, parts: &[u32], bounds: Bounds) -> f32 {
        let is_boundless =
            |&part| self.colliders.get(part).is_some_and(|it| matches!(it.ray_shape, RayShape::HalfSpace { .. }));
        if parts.iter().any(is_boundless) { FAR } else { bounds.half().length() }
    }

    fn pull_back_eyes(&mut self, records: &Records) {
        for &(slot, centre) in &self.offset_eyes {
            let AgentGeometry { eye, agent, .. } = self.agents[slot as usize];
            let record = agent.and_then(|agent| records.agents.get(agent));
            let tags = record.map_or(&[][..], |record| &record.settings.vision().sees_through);
            self.agents[slot as usize].eye = self.pulled_back(eye, (slot, centre), SeenThrough { tags, band: None });
        }
    }

    /// Where an eye of the agent in `slot` looks from: that agent's centre, if the eye has poked into or through an obstacle.
    pub(crate) fn pulled_back(&self, eye: Vec3, (slot, centre): (u32, Vec3), sensor: SeenThrough<'_>) -> Vec3 {
        let way = eye - centre + (eye - centre).normalize_or_zero() * EYE_CLEARANCE;
        let probe = Probe { from: centre, way, stopped_by: Stops::SIGHT, through: [slot, VACANT] };
        if self.colliders.blockers.cast_through(&probe, Want::Any(None), sensor).is_some() { centre } else { eye }
    }
}
