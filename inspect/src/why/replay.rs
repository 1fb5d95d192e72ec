//! Rebuilds the part of a frame's world that matters, so that the sensor code can run on it again.

use std::collections::BTreeMap;

use hulldown_core::{AgentId, Filter, FilterContext, Profile, Roster};
use hulldown_sensors::{ClarityContext, LightId, Noise, Obstacle, ObstacleHit, Senses, SensorManager, SightReport};
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::prelude::*;

use super::scope::Scope;
use crate::frame::{AgentFrame, Frame, Lamp, Piece};

/// The name under which the recorded answers of a game's own code are registered.
const RECORDED: &str = "recorded";

/// Answers questions about frames by running the sensor code on them again.
///
/// It keeps what it has prepared of large meshes, so keep one from frame to frame.
#[derive(Clone, Debug, Default)]
pub struct Explainer {
    pub(super) sensors: SensorManager,
    pub(super) roster: Roster,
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

/// A rebuilt world. Its agents and lights have ids of their own, and everyone passes everyone's filter.
pub(crate) struct Replay<'a> {
    pub(super) explainer: &'a mut Explainer,
    pub(super) bodies: RigidBodySet,
    pub(super) colliders: ColliderSet,
    pub(super) ids: BTreeMap<AgentId, AgentId>,
    /// Those of the agents who have a suite.
    pub(super) with_suites: Vec<&'a AgentFrame>,
    /// Each with its id here.
    pub(super) lamps: Vec<(LightId, &'a Lamp)>,
    /// By collider index.
    origins: Vec<Origin<'a>>,
}

impl Explainer {
    /// One that has prepared nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    pub(crate) fn replay<'a>(&'a mut self, frame: &'a Frame, scope: Scope<'a>) -> Replay<'a> {
        for &old in std::mem::take(&mut self.roster).ids() {
            self.sensors.remove(old, &mut Vec::new());
        }
        for old in self.sensors.lights().map(|(id, _)| id).collect::<Vec<_>>() {
            self.sensors.remove_light(old);
        }
        let (bodies, colliders, ids, lamps, origins) = Default::default();
        let mut replay = Replay { explainer: self, bodies, colliders, ids, with_suites: Vec::new(), lamps, origins };

        // Meshes come first, wherever they are, so that each keeps its handle and what was prepared for it.
        let is_large =
            |piece: &&Piece| piece.form.as_composite_shape().is_some() || piece.form.as_heightfield().is_some();
        let is_near =
            |piece: &&Piece| !is_large(piece) && piece.form.compute_aabb(&piece.pose).intersects(&scope.region);
        let pieces = frame.pieces().filter(is_large).chain(frame.pieces().filter(is_near));
        let matters = |piece: &&Piece| !piece.ignored && (piece.blocks_sight || piece.solid || piece.density.is_some());
        pieces.filter(matters).for_each(|piece| replay.add_piece(piece));

        let in_the_way = |agent: &&AgentFrame| {
            let matters = agent.parts.iter().any(|part| part.blocks_sight || part.material.is_some());
            (matters || agent.setup.blocks_sight) && agent.bounds().intersects(&scope.region)
        };
        let sensors = scope.agents.iter().filter_map(|agent| agent.suite.as_ref()).flat_map(|suite| &suite.sensors);
        let jammers = sensors.flat_map(|sensor| &sensor.jammed_by).filter_map(|&jammer| frame.agent(jammer));
        for agent in scope.agents.iter().copied().chain(jammers).chain(frame.agents.iter().filter(in_the_way)) {
            if !replay.ids.contains_key(&agent.id) {
                replay.add_agent(agent);
            }
        }
        replay.add_light(frame, &scope.lamps);
        replay.add_scales(&scope.agents);
        replay.finish_suites(frame);
        replay.read();
        replay
    }
}

/// Building it.
impl<'a> Replay<'a> {
    fn add_piece(&mut self, piece: &'a Piece) {
        let collider = ColliderBuilder::new((*piece.form).clone()).position(piece.pose).sensor(!piece.solid);
        let obstacle = Obstacle::new().blocks_sight(piece.blocks_sight).density(piece.density).muffle(piece.muffle);
        let obstacle = piece.dims.iter().fold(obstacle, |obstacle, dims| obstacle.dims(dims.iter().cloned()));
        self.explainer.sensors.set_obstacle(self.colliders.insert(collider), obstacle.tags(piece.tags.iter().cloned()));
        self.origins.push(Origin::Piece(piece));
    }

    /// `None` if its settings are out of range, as they may be in a frame from elsewhere.
    fn add_agent(&mut self, agent: &'a AgentFrame) -> Option<()> {
        let (sensors, setup) = (&mut self.explainer.sensors, &agent.setup);
        let body = |&pose| RigidBodyBuilder::kinematic_velocity_based().pose(pose).linvel(agent.velocity);
        let poses = std::iter::once(&agent.pose).chain(&agent.bodies);
        let handles: Vec<_> = poses.map(|pose| self.bodies.insert(body(pose))).collect();
        for part in &agent.parts {
            let collider =
                ColliderBuilder::new((*part.form).clone()).position(part.offset).sensor(!part.solid).density(0.0);
            let body = *handles.get(usize::from(part.body))?;
            let handle = self.colliders.insert_with_parent(collider, body, &mut self.bodies);
            sensors.set_obstacle(
                handle,
                part.material.as_deref().cloned().unwrap_or_default().blocks_sight(part.blocks_sight),
            );
            self.origins.push(Origin::Agent(agent));
        }
        let sight = setup.sight.clone().map(|mut sight| {
            sight.custom_scale = None;
            sight.mounted_on(handles.get(usize::from(agent.eye_body)).copied())
        });
        let senses = Senses::new().parts(handles[1..].iter().copied()).sight(sight).hearing(setup.hearing);
        let mut senses = senses.notice(setup.notice.clone()).blocks_sight(setup.blocks_sight);
        senses.sight_points.clone_from(&setup.sight_points);
        let senses = self.with_suite(agent, senses);
        let Explainer { sensors, roster } = &mut *self.explainer;
        let profile = Profile::new().life(setup.profile.life).visibility(setup.profile.visibility);
        let id = roster.insert(profile.filter(Filter::ANYONE)).ok()?;
        sensors.insert(id, handles[0], senses).ok()?;
        self.ids.insert(agent.id, id);
        sensors.set_light_on(id, agent.light.filter(|_| agent.is_light_set)).ok()
    }

    fn add_light(&mut self, frame: &Frame, lamps: &[&'a Lamp]) {
        let sensors = &mut self.explainer.sensors;
        sensors.set_ambient(frame.lighting.ambient).or_else(|_| sensors.set_ambient(1.0)).ok();
        for &lamp in lamps {
            let carrier = lamp.settings.carried_by.map(|carrier| self.ids.get(&carrier).copied());
            if carrier != Some(None) {
                let added = sensors.add_light(lamp.settings.clone().carried_by(carrier.flatten()));
                self.lamps.extend(added.map(|id| (id, lamp)));
            }
        }
    }

    fn add_scales(&mut self, agents: &[&AgentFrame]) {
        let answers = agents.iter().flat_map(|agent| agent.scales.iter().flatten().map(|answer| (agent.id, answer)));
        let answers = answers.filter_map(|(agent, &(other, scale))| Some(((self.id(agent)?, self.id(other)?), scale)));
        let answers: BTreeMap<_, _> = answers.collect();
        let (sensors, name) = (&mut self.explainer.sensors, (!answers.is_empty()).then_some(RECORDED));
        sensors.add_scale(RECORDED, move |pair: &ClarityContext<'_>| {
            answers.get(&(pair.agent().id(), pair.other().id())).copied().unwrap_or(1.0)
        });
        sensors.set_default_scale(name).ok();
    }

    /// Has everyone pass an agent's filter, or nobody.
    pub(super) fn set_passing(&mut self, agent: AgentId, passes: bool) -> Option<()> {
        let (id, roster) = (self.id(agent)?, &mut self.explainer.roster);
        roster.add_filter(RECORDED, |_: &FilterContext<'_>| false);
        let mut profile = roster.get(id)?.profile().clone();
        profile.custom_filter = (!passes).then(|| RECORDED.into());
        roster.set_profile(id, profile).ok()
    }

    pub(super) fn read(&mut self) {
        self.explainer.sensors.read_world(&mut self.explainer.roster, &self.bodies, &self.colliders);
    }
}

/// Asking it, by the ids of the frame.
impl<'a> Replay<'a> {
    pub(super) fn id(&self, agent: AgentId) -> Option<AgentId> {
        self.ids.get(&agent).copied()
    }

    pub(crate) fn sight_distance(&self, agent: AgentId, direction: Vector, range: f32) -> Option<f32> {
        self.explainer.sensors.sight_distance_within(self.id(agent)?, direction, range)
    }

    /// What a lamp adds to the light on each point.
    pub(crate) fn light_from(&self, lamp: LightId) -> impl Fn(Vector) -> f32 {
        let (own, sensors) = (self.light_id(lamp), &self.explainer.sensors);
        move |point| own.map_or(0.0, |own| sensors.light_from(own, point))
    }

    pub(super) fn light_id(&self, lamp: LightId) -> Option<LightId> {
        self.lamps.iter().find(|(_, it)| it.id == lamp).map(|&(own, _)| own)
    }

    pub(super) fn explain(&self, agent: AgentId, other: AgentId, was_sensed: bool) -> Option<SightReport> {
        let Explainer { sensors, roster } = &*self.explainer;
        let best = SightReport::best(self.explain_each(agent, other));
        best.or_else(|| sensors.explain_given(roster, self.id(agent)?, self.id(other)?, was_sensed))
    }

    pub(super) fn explain_point(&self, agent: AgentId, point: Vector) -> Option<SightReport> {
        self.explainer.sensors.explain_point(&self.explainer.roster, self.id(agent)?, point)
    }

    /// The noise as it is in this world.
    pub(super) fn sound(&self, sound: &Noise) -> Noise {
        let mut sound = sound.clone();
        sound.maker = sound.maker.and_then(|maker| self.id(maker));
        sound
    }

    pub(super) fn origin(&self, collider: ColliderHandle) -> Option<Origin<'a>> {
        self.origins.get(collider.into_raw_parts().0 as usize).copied()
    }

    pub(super) fn collider_of(&self, piece: (u32, u32)) -> Option<ColliderHandle> {
        let index = self.origins.iter().position(|origin| matches!(origin, Origin::Piece(it) if it.id == piece))?;
        Some(self.colliders.get_unknown_gen(index as u32)?.1)
    }

    /// The name of the part of a mesh that a ray hits.
    pub(super) fn group(&self, hit: ObstacleHit) -> Option<&'a str> {
        let Origin::Piece(piece) = self.origin(hit.collider)? else { return None };
        piece.group_at(hit.point).map(|(name, _)| name).filter(|name| !name.is_empty())
    }

    /// The names of what stops the rays, each once.
    pub(super) fn blockers(&self, report: &SightReport) -> Vec<String> {
        let name = |hit: ObstacleHit| {
            let whole = self.origin(hit.collider)?.name();
            Some(self.group(hit).map_or(whole.clone(), |group| format!("{group} of {whole}")))
        };
        let mut names: Vec<String> = Vec::new();
        for name in report.rays.iter().filter_map(|ray| name(ray.hit?)) {
            names.extend((!names.contains(&name)).then_some(name));
        }
        names
    }
}
