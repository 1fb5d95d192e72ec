//! Why an agent senses another, or does not. The answer comes from the code that the batch runs.

use std::sync::Arc;

use fearless_simd::{Level, dispatch};
use hulldown_core::{AgentId, Roster};
use rapier3d::geometry::ColliderHandle;
use rapier3d::math::Vec3;
use serde::{Deserialize, Serialize};

use crate::cone::{Cone, degrees_off_forward, degrees_outside};
use crate::geometry::{FAR, ROW, VACANT};
use crate::manager::SensorManager;
use crate::obstacles::ObstacleHit;
use crate::pass::{Eye, Look, Sightings};
use crate::settings::Sight;
use crate::world::{AgentGeometry, AgentShape, Probe, Stops};

/// The first of these that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// The other does not pass the agent's filter.
    Filtered,
    /// The agent has no sight, or is not living.
    Blind,
    /// The other has no solid collider that is switched on.
    Shapeless,
    /// The other is too far away.
    OutOfRange,
    /// None of the other's sight points is in the cone.
    OutsideCone,
    /// Something hides each of those that are.
    Blocked,
    /// It is sensed.
    Sensed,
}

impl Verdict {
    /// Its word in files, such as `out_of_range`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Filtered => "filtered",
            Self::Blind => "blind",
            Self::Shapeless => "shapeless",
            Self::OutOfRange => "out_of_range",
            Self::OutsideCone => "outside_cone",
            Self::Blocked => "blocked",
            Self::Sensed => "sensed",
        }
    }
}

/// The way from an eye to one sight point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SightRay {
    /// The sight point.
    pub point: Vec3,
    /// Whether the cone admits it, or does not apply at this distance.
    pub in_cone: bool,
    /// What is first in the way, if the point is in the cone.
    pub hit: Option<ObstacleHit>,
}

/// What a scan would find now of one agent, and why. See [`SensorManager::explain`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SightReport {
    /// The outcome.
    pub verdict: Verdict,
    /// Where the agent looks from.
    pub eye: Vec3,
    /// From the eye to the other's nearest surface.
    pub distance: f32,
    /// By how far that is beyond the range that applies; 0 within it.
    pub beyond_range: f32,
    /// Between the eye's forward and the way to the other's centre.
    pub angle_degrees: f32,
    /// By how much the nearest sight point misses the cone; 0 if one is in it.
    pub outside_cone_degrees: f32,
    /// The share of the other's sight points that shows; 0 unless it is sensed.
    pub exposure: f32,
    /// One for each sight point, also if the other is filtered or out of range. Empty for a blind agent.
    pub rays: Vec<SightRay>,
    /// What hides the first sight point in the cone, if the verdict is [`Verdict::Blocked`].
    pub blocker: Option<ColliderHandle>,
    /// The agent of which the blocker is a part.
    pub blocking_agent: Option<AgentId>,
    /// The name of that obstacle, or else of that agent.
    pub blocker_name: Option<Arc<str>>,
}

impl SensorManager {
    /// Why `agent` does or does not sense `other`, in the world as it was last read. `None` unless both are somewhere.
    ///
    /// Between scans the agent's list may lag behind this.
    pub fn explain(&self, roster: &Roster, agent: AgentId, other: AgentId) -> Option<SightReport> {
        self.explain_given(roster, agent, other, self.lists().of(agent).get(other).is_some())
    }

    /// Like [`explain`](Self::explain), for a world rebuilt from a recording: the caller says whether `other` was sensed
    /// when last checked, which decides whether the lose range applies.
    pub fn explain_given(
        &self,
        roster: &Roster,
        agent: AgentId,
        other: AgentId,
        was_sensed: bool,
    ) -> Option<SightReport> {
        let (own, outline) = (self.world.geometry(agent)?, &self.world.geometry(other)?.outline);
        let mut report = SightReport {
            verdict: Verdict::Blind,
            eye: own.eye,
            distance: self.world.distance(own.eye, outline),
            beyond_range: 0.0,
            angle_degrees: degrees_off_forward(own.eye_rotation.inverse() * (outline.centre - own.eye)),
            outside_cone_degrees: 0.0,
            exposure: 0.0,
            rays: Vec::new(),
            blocker: None,
            blocking_agent: None,
            blocker_name: None,
        };
        match self.senses(agent)?.sight.filter(|_| roster.get(agent).is_some_and(|member| member.is_living())) {
            None => {}
            Some(_) if !outline.can_be_sensed() => report.verdict = Verdict::Shapeless,
            Some(sight) => self.look(&mut report, (agent, own), (other, outline), &sight, was_sensed),
        }
        if !roster.passes(agent, other) {
            report.verdict = Verdict::Filtered;
        }
        if report.verdict != Verdict::Sensed {
            report.exposure = 0.0;
        }
        if report.verdict == Verdict::Blocked {
            report.blocker = report.rays.iter().find_map(|ray| ray.hit).map(|hit| hit.collider);
            report.blocking_agent = report.blocker.and_then(|collider| self.agent_of(collider));
            let obstacle_name = report.blocker.and_then(|collider| self.obstacle(collider)?.name.clone());
            report.blocker_name = obstacle_name.or_else(|| roster.get(report.blocking_agent?)?.profile().name.clone());
        }
        Some(report)
    }

    fn look(
        &self,
        report: &mut SightReport,
        (agent, own): (AgentId, &AgentGeometry),
        (other, outline): (AgentId, &AgentShape),
        sight: &Sight,
        was_sensed: bool,
    ) {
        let (world, cone, through) = (&self.world, Cone::new(sight), [agent.slot() as u32, other.slot() as u32]);
        let eye = Eye::new(through[0], own.eye, own.eye_rotation, cone);
        let (mut look, spatial_indices) = (Look::default(), [world.crowd.index.spatial_index(through[1]) as u32; ROW]);
        // The rays are shown whatever the filter and the range say, so this eye is nobody's and has no limit.
        let unlimited = Eye { slot: VACANT, cone: cone.without_range(), ..eye };
        dispatch!(Level::new(), simd => {
            look.add(simd, world, (0, &unlimited), (spatial_indices, 1), |_| false);
            look.aim(simd, &[eye]);
            look.cast(simd, world, &[], &mut Sightings::default());
        });

        let mut shown = 0;
        for (number, offset) in world.sight_points(own.eye, outline, &mut Default::default()).iter().enumerate() {
            let (way, in_cone, shows) = look.ray(number);
            shown += u8::from(shows);
            let probe = Probe { from: own.eye, way, stopped_by: Stops::SIGHT, through };
            let hit = if in_cone && !shows { world.first_hit(&probe) } else { None };
            report.rays.push(SightRay { point: outline.centre + offset, in_cone, hit });
        }
        report.exposure = f32::from(shown) / report.rays.len() as f32;
        report.verdict = if report.exposure > 0.0 { Verdict::Sensed } else { Verdict::Blocked };
        if report.rays.iter().all(|ray| !ray.in_cone) {
            let misses =
                report.rays.iter().map(|ray| degrees_outside(sight, eye.axes.transpose() * (ray.point - own.eye)));
            report.outside_cone_degrees = misses.fold(f32::MAX, f32::min).max(0.0);
            report.verdict = Verdict::OutsideCone;
        }
        if report.distance > if was_sensed { cone.lose_range } else { cone.range } {
            let lose_range = sight.lose_range.filter(|_| was_sensed).unwrap_or_default();
            report.beyond_range = report.distance - sight.range.max(lose_range);
            report.verdict = Verdict::OutOfRange;
        }
    }

    /// How far the agent sees in a direction: to the first thing that blocks its sight, or else its range. The cone is
    /// not applied. `None` if it has no sight or is nowhere, or if `direction` is none.
    pub fn sight_distance(&self, agent: AgentId, direction: Vec3) -> Option<f32> {
        let (sight, from) = (self.senses(agent)?.sight?, self.world.geometry(agent)?.eye);
        let way = direction.try_normalize()? * sight.range.min(FAR);
        let probe = Probe { from, way, stopped_by: Stops::SIGHT, through: [agent.slot() as u32, VACANT] };
        let hit = if sight.line_of_sight { self.world.first_hit(&probe) } else { None };
        Some(hit.map_or(sight.range, |hit| hit.distance))
    }
}
