//! Shells in flight. They are points that sweep their whole way, so nothing is too thin for them.

use std::time::Duration;

use hulldown_ai::Ai;
use hulldown_core::{AgentId, Vec3, math};
use rapier3d::prelude::{Aabb, ColliderHandle};
use serde::{Deserialize, Serialize};

use crate::solids::{Solid, SolidTree};
use crate::weapons::Weapon;

/// A shell that has hit nothing after this many seconds is dropped.
pub(crate) const LIFETIME: f32 = 60.0;
/// The centre of an agent that a splash reaches is at most this much further off than its surface, in metres.
const LARGEST_BODY: f32 = 50.0;
/// How long frames show an impact or a stroke.
pub(crate) const TIME_SHOWN: Duration = Duration::from_millis(400);

/// The curve along which a shell falls.
#[derive(Clone, Copy, Debug)]
pub struct Trajectory {
    /// Where it starts.
    pub start: Vec3,
    /// Its velocity there.
    pub velocity: Vec3,
    /// What pulls at it.
    pub gravity: Vec3,
}

impl Trajectory {
    /// Where it is after so many seconds.
    pub fn at(&self, seconds: f32) -> Vec3 {
        self.start + self.velocity * seconds + self.gravity * (0.5 * seconds * seconds)
    }

    /// The times that cut the flight from `start` to `end` into chords within about 3 cm of the curve.
    pub fn chords(&self, start: f32, end: f32) -> impl Iterator<Item = (f32, f32)> + use<> {
        let count = ((end - start) / 0.16).ceil().clamp(1.0, 64.0);
        let step = (end - start) / count;
        (0..count as u32).map(move |i| (start + step * i as f32, start + step * (i + 1) as f32))
    }
}

/// A shell in flight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Shell {
    /// Who fired it.
    pub by: AgentId,
    /// Where it was fired from.
    pub origin: Vec3,
    /// Where it is.
    pub position: Vec3,
    /// In metres a second.
    pub velocity: Vec3,
    /// The health that it takes.
    pub damage: f32,
    /// How far from where it strikes it still does damage, less and less.
    pub splash: f32,
    /// The seconds since it was fired.
    pub age: f32,
    /// The place of its weapon among those of the agent that fired it.
    #[serde(default)]
    pub weapon: u32,
    /// It does no damage to an agent whose protection is higher.
    #[serde(default = "usual_penetration")]
    pub penetration: f32,
    /// With this it turns towards its target, and does not fall.
    #[serde(default)]
    pub guidance: Option<Guidance>,
}

fn usual_penetration() -> f32 {
    Weapon::new().penetration
}

/// How a guided shell is steered.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Guidance {
    /// How fast it turns, in degrees a second.
    pub degrees: f32,
    /// Whom it was fired at.
    pub target: Option<AgentId>,
    /// Where its shooter last knew that one to be. Without this it flies straight.
    pub goal: Option<Vec3>,
}

/// Where a shell has struck.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Impact {
    /// The shell, at the place where it struck.
    pub shell: Shell,
    /// What it struck.
    pub collider: ColliderHandle,
    /// The agent that this is part of, living or not.
    pub agent: Option<AgentId>,
}

/// The line of a melee hit or of a bullet, for frames.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stroke {
    pub(crate) from: Vec3,
    pub(crate) to: Vec3,
    pub(crate) has_hit: bool,
}

impl Shell {
    /// One that leaves `origin` now.
    pub fn new(by: AgentId, origin: Vec3, velocity: Vec3, damage: f32, splash: f32) -> Self {
        let penetration = usual_penetration();
        Self {
            by,
            origin,
            position: origin,
            velocity,
            damage,
            splash,
            age: 0.0,
            weapon: 0,
            penetration,
            guidance: None,
        }
    }

    pub(crate) fn is_spent(&self) -> bool {
        self.age > LIFETIME || !self.position.is_finite()
    }

    fn steer(&mut self, dt: f32) {
        let Some(Guidance { degrees, goal: Some(goal), .. }) = self.guidance else { return };
        let Some((own, wanted)) = self.velocity.try_normalize().zip((goal - self.position).try_normalize()) else {
            return;
        };
        let axis = own.cross(wanted).normalize_or(own.any_orthonormal_vector());
        self.velocity =
            math::rotation_about(axis, math::angle_between(own, wanted).min(degrees.to_radians() * dt)) * self.velocity;
    }

    /// Flies for one step, or up to what it hits.
    pub(crate) fn fly(&mut self, ai: &Ai, solids: &SolidTree, gravity: Vec3, dt: f32) -> Option<Impact> {
        self.steer(dt);
        let (by, gravity) = (self.by, if self.guidance.is_some() { Vec3::ZERO } else { gravity });
        let stops_it = |solid: &Solid| solid.stops_shot_of(by, ai);
        let solids = solids.view(&stops_it);
        let curve = Trajectory { start: self.position, velocity: self.velocity, gravity };
        for (start, end) in curve.chords(0.0, dt) {
            let (from, way) = (curve.at(start), curve.at(end) - curve.at(start));
            // A little over, so that no wall fits between two steps' rays.
            let way = way * (1.0 + 0.005 / way.length().max(0.005));
            // One ray can slip between two triangles. Three that are not in a plane cannot all do so.
            let (u, v) = way.normalize_or(Vec3::X).any_orthonormal_pair();
            let offsets = [Vec3::ZERO, u * 0.011 + v * 0.004, v * 0.011 - u * 0.007];
            let hits = offsets.into_iter().filter_map(|offset| solids.cast_ray(from + offset, way));
            if let Some((solid, share)) = hits.min_by(|a, b| a.1.total_cmp(&b.1)) {
                self.position = from + way * share;
                return Some(Impact { shell: *self, collider: solid.collider, agent: solid.agent });
            }
        }
        self.position = curve.at(dt);
        self.velocity += gravity * dt;
        self.age += dt;
        None
    }
}

impl Impact {
    /// A shell that has struck a collider, which may be part of an agent.
    pub fn new(shell: Shell, collider: ColliderHandle, agent: Option<AgentId>) -> Self {
        Self { shell, collider, agent }
    }

    /// Everyone whom it strikes or splashes, but for its shooter, with the share of its damage and the direction that this takes.
    pub(crate) fn victims(&self, ai: &Ai) -> Vec<(AgentId, f32, Vec3)> {
        let Self { shell, agent: struck, .. } = *self;
        let mut victims = Vec::from_iter(struck.map(|agent| (agent, 1.0, shell.velocity)));
        if shell.splash <= 0.0 {
            return victims;
        }
        // A little back along its way, so as to be outside what it struck.
        let (sensors, burst) =
            (ai.sensors(), shell.position - shell.velocity.normalize_or_zero() * 0.1 + Vec3::Y * 0.05);
        let reached = |agent| {
            let share = Some(1.0 - sensors.distance_to(agent, burst)? / shell.splash).filter(|&share| share > 0.0)?;
            let centre = ai.roster().get(agent)?.placement()?.centre;
            // A vehicle that no longer lives is an obstacle itself.
            let is_open =
                sensors.obstacles().cast_shot(burst, centre).is_none_or(|hit| ai.agent_of(hit.collider) == Some(agent));
            is_open.then_some((agent, share, centre - burst))
        };
        let near = sensors.agents_in(&Aabb::from_half_extents(burst, Vec3::splat(shell.splash + LARGEST_BODY)));
        victims
            .extend(near.into_iter().filter(|&agent| Some(agent) != struck && agent != shell.by).filter_map(reached));
        victims
    }
}
