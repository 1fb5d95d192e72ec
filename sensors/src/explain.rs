//! Why an agent senses another, or does not. The answer comes from the code that the batch runs.

use std::sync::Arc;

use hulldown_core::{AgentId, Roster};
use rapier3d::geometry::ColliderHandle;
use rapier3d::math::Vec3;
use serde::{Deserialize, Serialize};

use crate::cone::{Cone, degrees_off_forward, degrees_outside};
use crate::geometry::{FAR, VACANT};
use crate::manager::SensorManager;
use crate::obstacles::ObstacleHit;
use crate::pass::{Examiner, Finding, Subject};
use crate::settings::{LightId, SIGHT_NAME, check_point};
use crate::suite::{Emitter, Reception, View};
use crate::vision::Factors;
use crate::world::{Probe, SeenThrough, Stops};

/// The first of these that applies, but that [`Verdict::TooFaint`] comes before [`Verdict::Sensed`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// The other does not pass the agent's filter.
    Filtered,
    /// The agent has no sensor for bodies that is switched on, or is not living.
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
    /// A sight point shows, but the clarity is below what the sight needs.
    TooFaint,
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
            Self::TooFaint => "too_faint",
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

/// The clarity of one agent to another, and the factors whose product it is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClarityTerms {
    /// The product of the fields from `exposure` to `scale`.
    pub clarity: f32,
    /// The least at which it is sensed: `min_clarity`, or half of that if it is sensed already.
    pub needed: f32,
    /// The share of the other's sight points that shows.
    pub exposure: f32,
    /// The mean gain of those, by the cones that they are in.
    pub gain: f32,
    /// Each dense obstacle on the way, with the share that passes it of what the earlier ones left.
    pub passing: Vec<(ColliderHandle, f32)>,
    /// By the distance.
    pub falloff: f32,
    /// By the other's speed.
    pub motion: f32,
    /// By the light on the other, and how well the sight sees in the dark.
    pub lighting: f32,
    /// The other's own.
    pub visibility: f32,
    /// The game's.
    pub scale: f32,
    /// The light on the other.
    pub light: f32,
    /// What each lamp adds to the ambient light there, strongest first. Empty if the ambient light is full.
    pub lamps: Vec<(LightId, f32)>,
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
    /// How well it is seen, if a sight point shows. They are also given for one who is filtered.
    pub terms: Option<ClarityTerms>,
    /// The name of the sensor that this is about. `None` if the agent has none that works.
    pub sensor: Option<Arc<str>>,
    /// The other's signature in that sensor's band, by which its ranges are multiplied.
    pub signature: f32,
    /// The jammer that shortens its ranges in the other's direction, and the factor by which it does.
    pub jammed_by: Option<(AgentId, f32)>,
}

impl SightReport {
    /// What the sensor's ranges are multiplied by for this agent.
    pub fn range_factor(&self) -> f32 {
        self.signature * self.jammed_by.map_or(1.0, |(_, factor)| factor)
    }

    /// Of the reports of an agent's sensors, the first that comes nearest to sensing the other, or senses it most clearly.
    pub fn best(reports: impl IntoIterator<Item = Self>) -> Option<Self> {
        let merit = |report: &Self| {
            let order =
                [Verdict::OutOfRange, Verdict::OutsideCone, Verdict::Blocked, Verdict::TooFaint, Verdict::Sensed];
            let nearness =
                report.terms.as_ref().map_or(-report.beyond_range - report.outside_cone_degrees, |it| it.clarity);
            (order.iter().position(|&verdict| verdict == report.verdict), nearness)
        };
        reports.into_iter().reduce(|best, report| if merit(&report) > merit(&best) { report } else { best })
    }
}

impl SensorManager {
    /// Why `agent` does or does not sense `other`, in the world as it was last read. `None` unless both are somewhere.
    ///
    /// Of several sensors, it answers for the [best](SightReport::best). Between scans the agent's list may lag behind this.
    pub fn explain(&self, roster: &Roster, agent: AgentId, other: AgentId) -> Option<SightReport> {
        self.explain_best(roster, agent, other, |view| self.has_sensed(view, other))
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
        self.explain_best(roster, agent, other, |_| was_sensed)
    }

    /// Like [`explain`](Self::explain), for the sensor of that name. `None` for a receiver, or if there is no such sensor.
    ///
    /// `was_sensed` is as for [`explain_given`](Self::explain_given). With `None`, the sensor's own state decides.
    pub fn explain_sensor(
        &self,
        roster: &Roster,
        (agent, sensor): (AgentId, &str),
        other: AgentId,
        was_sensed: Option<bool>,
    ) -> Option<SightReport> {
        let view = self.view_named(roster, agent, sensor).filter(|view| !view.is_receiver())?;
        let subject = Subject::Agent(other, was_sensed.unwrap_or_else(|| self.has_sensed(&view, other)));
        let works = view.is_on() && self.views(roster).is_living(agent);
        let report = self.report(roster, agent, works.then_some(&view), subject)?;
        Some(self.finish_report(roster, (agent, other), report))
    }

    /// Why a receiver would or would not pick up `other`, if it were switched on and `other` passed the agent's filter.
    /// `None` if there is no receiver of that name.
    pub fn explain_reception(
        &self,
        roster: &Roster,
        (agent, receiver): (AgentId, &str),
        other: AgentId,
    ) -> Option<Reception> {
        let view = self.view_named(roster, agent, receiver)?;
        let sensor = view.listed.filter(|sensor| sensor.receiver)?;
        let emitters = Emitter::all_of(self.views(roster), other).filter(|emitter| *emitter.band == *sensor.band);
        let receptions = emitters.map(|emitter| emitter.reception(&self.world, &view));
        Some(receptions.max_by_key(|reception| reception.progress()).unwrap_or(Reception::Silent))
    }

    /// Why `agent` would or would not notice a clue at `position`, if it looked out for that clue's tag.
    pub fn explain_point(&self, roster: &Roster, agent: AgentId, position: Vec3) -> Option<SightReport> {
        check_point("position", position).ok()?;
        let subject = Subject::clue(&self.world, position);
        let views = self.views(roster).working(agent).filter(|view| view.vision.band.is_none());
        let best = SightReport::best(views.filter_map(|view| self.report(roster, agent, Some(&view), subject)));
        let mut report = best.or_else(|| self.report(roster, agent, None, subject))?;
        self.name_blocker(roster, &mut report);
        Some(report)
    }

    fn view_named<'a>(&'a self, roster: &'a Roster, agent: AgentId, name: &str) -> Option<View<'a>> {
        self.views(roster).all(agent).find(|view| view.listed.map_or(SIGHT_NAME, |sensor| &sensor.name) == name)
    }

    fn has_sensed(&self, view: &View<'_>, other: AgentId) -> bool {
        let record = self.records.agents.get(view.agent);
        record.is_some_and(|it| it.settings.contact_of(self.lists.of(view.agent), view.number, other).is_some())
    }

    fn explain_best(
        &self,
        roster: &Roster,
        agent: AgentId,
        other: AgentId,
        was_sensed: impl Fn(&View<'_>) -> bool,
    ) -> Option<SightReport> {
        let report = |view: View<'_>| self.report(roster, agent, Some(&view), Subject::Agent(other, was_sensed(&view)));
        let best = SightReport::best(self.views(roster).working(agent).filter_map(report));
        let report = best.or_else(|| self.report(roster, agent, None, Subject::Agent(other, false)))?;
        Some(self.finish_report(roster, (agent, other), report))
    }

    fn finish_report(
        &self,
        roster: &Roster,
        (agent, other): (AgentId, AgentId),
        mut report: SightReport,
    ) -> SightReport {
        if !roster.passes(agent, other) {
            report.verdict = Verdict::Filtered;
        }
        if report.verdict != Verdict::Sensed {
            report.exposure = 0.0;
        }
        self.name_blocker(roster, &mut report);
        report
    }

    /// Without a view, the agent is blind.
    fn report(
        &self,
        roster: &Roster,
        agent: AgentId,
        view: Option<&View<'_>>,
        subject: Subject,
    ) -> Option<SightReport> {
        let eye = view.map(|view| view.eye).or_else(|| self.eye(agent))?;
        let (slot, centre, distance, has_shape) = match subject {
            Subject::Agent(other, _) => {
                let outline = &self.world.geometry(other)?.outline;
                let distance = self.world.distance(eye.translation, outline);
                (other.slot() as u32, outline.centre, distance, outline.can_be_sensed())
            }
            Subject::Point(point) => (VACANT, point, point.distance(eye.translation), true),
        };
        let mut report = SightReport {
            verdict: Verdict::Blind,
            eye: eye.translation,
            distance,
            beyond_range: 0.0,
            angle_degrees: degrees_off_forward(eye.rotation.inverse() * (centre - eye.translation)),
            outside_cone_degrees: 0.0,
            exposure: 0.0,
            rays: Vec::new(),
            blocker: None,
            blocking_agent: None,
            blocker_name: None,
            terms: None,
            sensor: view.map(|view| view.listed.map_or_else(|| SIGHT_NAME.into(), |sensor| sensor.name.clone())),
            signature: view.map_or(1.0, |view| view.signature(slot)),
            jammed_by: view.and_then(|view| view.jam_towards(centre)).map(|jam| (jam.by, jam.factor)),
        };
        match view {
            None => {}
            Some(_) if !has_shape => report.verdict = Verdict::Shapeless,
            Some(view) => self.look(&mut report, roster, view, subject)?,
        }
        Some(report)
    }

    fn name_blocker(&self, roster: &Roster, report: &mut SightReport) {
        if report.verdict == Verdict::Blocked {
            report.blocker = report.rays.iter().find_map(|ray| ray.hit).map(|hit| hit.collider);
            report.blocking_agent = report.blocker.and_then(|collider| self.agent_of(collider));
            let obstacle_name = report.blocker.and_then(|collider| self.obstacle(collider)?.name.clone());
            report.blocker_name = obstacle_name.or_else(|| roster.get(report.blocking_agent?)?.profile().name.clone());
        }
    }

    fn look(&self, report: &mut SightReport, roster: &Roster, view: &View<'_>, subject: Subject) -> Option<()> {
        let (world, eye, sight, vision) = (&self.world, view.eye.translation, view.sight, view.vision);
        let factor = report.range_factor();
        let mut examiner = Examiner::default();
        let finding = examiner.examine(&self.surroundings(roster), view, subject);
        let is_in_range = examiner.was_in_range();
        if !is_in_range {
            examiner.cast_at_any_range(world, view, subject);
        }

        let (points, other_slot, was_sensed) = match subject {
            Subject::Agent(other, was_sensed) => {
                let (outline, mut room) = (&world.geometry(other)?.outline, Default::default());
                let points = world.sight_points(eye, outline, &mut room).iter().map(|offset| outline.centre + offset);
                (points.collect(), other.slot() as u32, was_sensed)
            }
            Subject::Point(point) => (vec![point], VACANT, false),
        };
        for (number, point) in points.into_iter().enumerate() {
            let (way, in_cone, shows) = examiner.was_in_range().then(|| examiner.ray(number))?;
            let probe = Probe { from: eye, way, stopped_by: Stops::SIGHT, through: [view.slot(), other_slot] };
            let hit = if in_cone && !shows { world.first_hit_through(&probe, view.seen_through()) } else { None };
            report.rays.push(SightRay { point, in_cone, hit });
        }

        let lose_range = sight.lose_range.filter(|_| was_sensed).unwrap_or_default();
        let zones = sight.zones.iter().map(|zone| zone.as_sight(sight));
        let cones = std::iter::once(sight.clone().range(sight.range.max(lose_range))).chain(zones);
        report.verdict = Verdict::Blocked;
        if report.rays.iter().all(|ray| !ray.in_cone) {
            let ways = || report.rays.iter().map(|ray| view.in_own_frame(ray.point - eye));
            let counting =
                cones.clone().filter(|cone| !is_in_range || report.distance <= Cone::new(cone).range * factor);
            let misses = counting.flat_map(|cone| ways().map(move |way| degrees_outside(&cone, way)));
            report.outside_cone_degrees = misses.fold(360.0, f32::min).max(0.0);
            report.verdict = Verdict::OutsideCone;
        }
        if !is_in_range {
            report.beyond_range = report.distance - cones.map(|cone| cone.range).fold(0.0, f32::max) * factor;
            report.verdict = Verdict::OutOfRange;
        }
        if let Some(finding) = finding {
            let is_enough = match subject {
                Subject::Agent(..) => vision.is_enough(finding.clarity(), || was_sensed),
                Subject::Point(_) => vision.is_enough_to_notice(finding.clarity()),
            };
            (report.exposure, report.verdict) =
                (finding.exposure, if is_enough { Verdict::Sensed } else { Verdict::TooFaint });
            let mut terms = self.terms(&finding, &mut examiner, subject, vision.threshold(was_sensed));
            if vision.band.is_some() {
                terms.light = 1.0;
                terms.lamps.clear();
            }
            report.terms = Some(terms);
        }
        Some(())
    }

    fn terms(&self, finding: &Finding, examiner: &mut Examiner, subject: Subject, needed: f32) -> ClarityTerms {
        let (Factors { falloff, motion, lighting, scale, .. }, mut lamps) = (finding.factors, Vec::new());
        let shone = |id, light| lamps.push((id, light));
        let light = match subject {
            Subject::Agent(other, _) => self.lights.on_agent(&self.world, other, shone).unwrap_or_default(),
            Subject::Point(point) => self.lights.on_point(&self.world, point, VACANT, shone),
        };
        lamps.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        let (gain, passing) = examiner.gain_and_passing();
        let handle = |(index, share)| Some((self.world.colliders.get(index)?.handle, share));
        ClarityTerms {
            clarity: finding.clarity(),
            needed,
            exposure: finding.exposure,
            gain,
            passing: passing.into_iter().filter_map(handle).collect(),
            falloff,
            motion,
            lighting,
            visibility: finding.visibility,
            scale,
            light,
            lamps,
        }
    }

    /// How far the agent sees in a direction: to the first thing that blocks its sight, or else its range. The cone is
    /// not applied. `None` if it has no sight or is nowhere, or if `direction` is none.
    pub fn sight_distance(&self, agent: AgentId, direction: Vec3) -> Option<f32> {
        self.sight_distance_within(agent, direction, self.senses(agent)?.sight.as_ref()?.range)
    }

    /// The same with another range, such as that of a zone.
    pub fn sight_distance_within(&self, agent: AgentId, direction: Vec3, range: f32) -> Option<f32> {
        let (sight, from) = (self.senses(agent)?.sight.as_ref()?, self.world.geometry(agent)?.eye);
        let sensor = SeenThrough { tags: &sight.sees_through, band: None };
        self.free_distance((agent, from), sight.line_of_sight.then_some(sensor), direction, range)
    }

    /// The same for the sensor of that name, in its band. Jamming shortens `range`.
    pub fn sensor_distance(
        &self,
        roster: &Roster,
        (agent, sensor): (AgentId, &str),
        direction: Vec3,
        range: f32,
    ) -> Option<f32> {
        let view = self.view_named(roster, agent, sensor)?;
        let (from, way) = (view.eye.translation, direction.try_normalize()? * range.min(FAR));
        let range = range * view.range_factor(VACANT, from + way);
        self.free_distance((agent, from), view.sight.line_of_sight.then(|| view.seen_through()), direction, range)
    }

    /// Without a `sensor`, nothing is in the way.
    fn free_distance(
        &self,
        (agent, from): (AgentId, Vec3),
        sensor: Option<SeenThrough<'_>>,
        direction: Vec3,
        range: f32,
    ) -> Option<f32> {
        let way = direction.try_normalize()? * range.min(FAR);
        let probe = Probe { from, way, stopped_by: Stops::SIGHT, through: [agent.slot() as u32, VACANT] };
        let hit = sensor.and_then(|sensor| self.world.first_hit_through(&probe, sensor));
        Some(hit.map_or(range, |hit| hit.distance))
    }
}
