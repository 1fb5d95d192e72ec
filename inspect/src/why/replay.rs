//! Rebuilds the part of a frame's world that matters, so that the sensor code can run on it again.

use std::collections::BTreeMap;

use hulldown_core::{AgentId, Filter, Profile, Roster};
use hulldown_sensors::{Obstacle, Senses, SensorManager, SightReport};
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::prelude::*;

use crate::frame::{AgentFrame, Frame, Piece};

/// Answers questions about frames by running the sensor code on them again.
///
/// It keeps what it has prepared of large meshes, so keep one from frame to frame.
#[derive(Clone, Debug, Default)]
pub struct Explainer {
    sensors: SensorManager,
    roster: Roster,
}

/// What a collider of the rebuilt world was in the frame.
#[derive(Clone, Copy)]
pub(super) enum Origin<'a> {
    Piece(&'a Piece),
    Agent(&'a AgentFrame),
}

impl Origin<'_> {
    pub(super) fn name(self) -> String {
        match self {
            Self::Piece(piece) => piece.label(),
            Self::Agent(agent) => agent.name().into_owned(),
        }
    }
}

/// A rebuilt world. Its agents have ids of their own, and no filters.
pub(crate) struct Replay<'a> {
    explainer: &'a Explainer,
    ids: BTreeMap<AgentId, AgentId>,
    /// By collider index.
    origins: Vec<Origin<'a>>,
}

impl Explainer {
    /// One that has prepared nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// A world with all that `observers` can see, and all between them and `others`.
    pub(crate) fn replay<'a>(
        &'a mut self,
        frame: &'a Frame,
        observers: &[&'a AgentFrame],
        others: &[&'a AgentFrame],
    ) -> Replay<'a> {
        for &old in std::mem::take(&mut self.roster).ids() {
            self.sensors.remove(old, &mut Vec::new());
        }
        let region = region(observers, others);
        let (mut bodies, mut colliders, mut origins) = (RigidBodySet::new(), ColliderSet::new(), Vec::new());

        // Meshes come first, wherever they are, so that each keeps its handle and what was prepared for it.
        let is_large =
            |piece: &&Piece| piece.form.as_composite_shape().is_some() || piece.form.as_heightfield().is_some();
        let is_near = |piece: &&Piece| !is_large(piece) && piece.form.compute_aabb(&piece.pose).intersects(&region);
        let pieces = frame.pieces().filter(is_large).chain(frame.pieces().filter(is_near));
        for piece in pieces.filter(|piece| piece.blocks_sight) {
            let handle = colliders.insert(ColliderBuilder::new((*piece.form).clone()).position(piece.pose));
            self.sensors.set_obstacle(handle, Obstacle::new().blocks_sight(true));
            origins.push(Origin::Piece(piece));
        }

        let in_the_way = |agent: &&AgentFrame| {
            agent.parts.iter().any(|part| part.blocks_sight) && agent.bounds().intersects(&region)
        };
        let mut ids = BTreeMap::new();
        for agent in observers.iter().chain(others).copied().chain(frame.agents.iter().filter(in_the_way)) {
            if !ids.contains_key(&agent.id) {
                ids.extend(self.add(agent, &mut bodies, &mut colliders, &mut origins).map(|id| (agent.id, id)));
            }
        }
        self.sensors.read_world(&mut self.roster, &bodies, &colliders);
        Replay { explainer: self, ids, origins }
    }

    /// `None` if its settings are out of range, as they may be in a frame from elsewhere.
    fn add<'a>(
        &mut self,
        agent: &'a AgentFrame,
        bodies: &mut RigidBodySet,
        colliders: &mut ColliderSet,
        origins: &mut Vec<Origin<'a>>,
    ) -> Option<AgentId> {
        let setup = &agent.setup;
        let poses = std::iter::once(&agent.pose).chain(&agent.bodies);
        let handles: Vec<_> = poses.map(|&pose| bodies.insert(RigidBodyBuilder::fixed().pose(pose))).collect();
        for part in &agent.parts {
            let collider =
                ColliderBuilder::new((*part.form).clone()).position(part.offset).sensor(!part.solid).density(0.0);
            let handle = colliders.insert_with_parent(collider, *handles.get(usize::from(part.body))?, bodies);
            self.sensors.set_obstacle(handle, Obstacle::new().blocks_sight(part.blocks_sight));
            origins.push(Origin::Agent(agent));
        }
        let sight = setup.sight.map(|sight| sight.mounted_on(handles.get(usize::from(agent.eye_body)).copied()));
        let mut senses = Senses::new().parts(handles[1..].iter().copied()).sight(sight);
        senses.sight_points.clone_from(&setup.sight_points);
        let id = self.roster.insert(Profile::new().life(setup.profile.life).filter(Filter::ANYONE)).ok()?;
        self.sensors.insert(id, handles[0], senses).ok().map(|()| id)
    }
}

fn region(observers: &[&AgentFrame], others: &[&AgentFrame]) -> Aabb {
    let view = |agent: &&AgentFrame| {
        let range = agent.setup.sight.map_or(0.0, |sight| sight.range);
        Aabb::from_half_extents(agent.viewpoint().0, Vector::splat(range)).merged(&agent.bounds())
    };
    let body = |agent: &&AgentFrame| {
        let points = agent.setup.sight_points.iter().flatten().map(|&point| agent.pose * point);
        points.fold(agent.bounds(), |bounds, point| bounds.merged(&Aabb::new(point, point)))
    };
    let all = observers.iter().map(view).chain(others.iter().map(body)).fold(Aabb::new_invalid(), |a, b| a.merged(&b));
    // An eye that is mounted far out may have been pulled back from beyond its body.
    let stalk =
        observers.iter().filter_map(|agent| agent.setup.sight).map(|sight| sight.eye.length()).fold(0.0, f32::max);
    Aabb::new(all.mins - (1.0 + stalk), all.maxs + (1.0 + stalk))
}

impl<'a> Replay<'a> {
    pub(crate) fn sight_distance(&self, agent: AgentId, direction: Vector) -> Option<f32> {
        self.explainer.sensors.sight_distance(*self.ids.get(&agent)?, direction)
    }

    pub(super) fn explain(&self, agent: AgentId, other: AgentId, was_sensed: bool) -> Option<SightReport> {
        let Explainer { sensors, roster } = self.explainer;
        sensors.explain_given(roster, *self.ids.get(&agent)?, *self.ids.get(&other)?, was_sensed)
    }

    pub(super) fn origin(&self, collider: ColliderHandle) -> Option<Origin<'a>> {
        self.origins.get(collider.into_raw_parts().0 as usize).copied()
    }
}
