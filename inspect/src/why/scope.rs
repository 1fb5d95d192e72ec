//! The part of a frame's world that a question needs.

use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::prelude::{Aabb, Vector};

use crate::frame::{AgentFrame, Frame, Lamp, SoundFrame};

const EVERYWHERE: f32 = 1e30;

pub(crate) struct Scope<'a> {
    /// Those who must be there, wherever they are.
    pub(super) agents: Vec<&'a AgentFrame>,
    pub(super) region: Aabb,
    pub(super) lamps: Vec<&'a Lamp>,
}

impl<'a> Scope<'a> {
    /// All that `observers` can see, and all between them and `others`.
    pub(crate) fn of_sight(observers: &[&'a AgentFrame], others: &[&'a AgentFrame]) -> Self {
        let view = |agent: &&AgentFrame| {
            let range = agent.setup.furthest_sight();
            let eyes = eyes(agent).chain([agent.viewpoint().0]);
            eyes.fold(agent.bounds(), |all, eye| {
                all.merged(&Aabb::from_half_extents(eye, Vector::splat(range.min(EVERYWHERE))))
            })
        };
        let body = |agent: &&AgentFrame| {
            let points = agent.setup.sight_points.iter().flatten().map(|&point| agent.pose * point);
            points.chain(eyes(agent)).fold(agent.bounds(), |bounds, point| bounds.merged(&Aabb::new(point, point)))
        };
        let boxes = observers.iter().map(view).chain(others.iter().map(body));
        let region = boxes.fold(Aabb::new_invalid(), |a, b| a.merged(&b));
        // An eye that is mounted far out may have been pulled back from beyond its body.
        let listed = observers.iter().chain(others).flat_map(|agent| agent.setup.sensors()).map(|sensor| &sensor.sight);
        let stalks = observers
            .iter()
            .filter_map(|agent| agent.setup.sight.as_ref())
            .chain(listed)
            .map(|sight| sight.eye.length());
        Self { agents: [observers, others].concat(), region, lamps: Vec::new() }.grown(1.0 + stalks.fold(0.0, f32::max))
    }

    /// All that some lamps can light.
    pub(crate) fn of_lamps(frame: &'a Frame, lamps: &[&'a Lamp]) -> Self {
        let mut scope = Self { agents: Vec::new(), region: Aabb::new_invalid(), lamps: Vec::new() };
        for &lamp in lamps {
            scope.region.merge(&reach_of(frame, lamp));
            scope.add_lamp(frame, lamp);
        }
        scope
    }

    pub(super) fn grown(mut self, margin: f32) -> Self {
        self.region = Aabb::new(self.region.mins - margin, self.region.maxs + margin);
        self
    }

    pub(crate) fn with_point(mut self, point: Vector) -> Self {
        self.region.merge(&Aabb::from_half_extents(point, Vector::ONE));
        self
    }

    /// With all that decides whether `listener` hears a noise.
    pub(super) fn with_sound(mut self, frame: &'a Frame, listener: &AgentFrame, sound: &SoundFrame) -> Self {
        self.agents.extend(sound.sound.maker.and_then(|maker| frame.agent(maker)));
        let may_go_round = listener.setup.hearing.is_some_and(|hearing| hearing.spread);
        self.with_point(sound.sound.position.unwrap_or_default()).grown(if may_go_round { EVERYWHERE } else { 0.0 })
    }

    /// With the lamps that reach it so far, and whatever may shade them.
    pub(crate) fn lit(mut self, frame: &'a Frame) -> Self {
        let lit = self.region;
        for lamp in frame.lighting.lamps.iter().filter(|lamp| reach_of(frame, lamp).intersects(&lit)) {
            self.add_lamp(frame, lamp);
        }
        self
    }

    fn add_lamp(&mut self, frame: &'a Frame, lamp: &'a Lamp) {
        self.agents.extend(lamp.settings.carried_by.and_then(|carrier| frame.agent(carrier)));
        let half = if lamp.settings.direction.is_some() { EVERYWHERE } else { 1.0 };
        let (place, _) = frame.lamp_place(lamp).unwrap_or_default();
        self.region.merge(&Aabb::from_half_extents(place, Vector::splat(half)));
        self.lamps.push(lamp);
    }
}

/// Where its further sensors look from, and the mounts that they may have been pulled back from.
fn eyes(agent: &AgentFrame) -> impl Iterator<Item = Vector> {
    let poses =
        agent.suite.iter().flat_map(|it| it.sensors.iter().map(|it| it.eye).chain(it.mounts.iter().map(|it| it.pose)));
    poses.map(|pose| pose.translation)
}

fn reach_of(frame: &Frame, lamp: &Lamp) -> Aabb {
    let (place, range) = frame.lamp_place(lamp).map_or((Vector::ZERO, EVERYWHERE), |it| (it.0, lamp.settings.range));
    Aabb::from_half_extents(place, Vector::splat(range.min(EVERYWHERE)))
}
