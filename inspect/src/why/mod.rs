//! Why an agent does or does not sense and target another, from a frame alone.

mod brain;
mod replay;
mod sight;
mod targeting;

use std::fmt;

use hulldown_core::internal::NewEvent;
use hulldown_core::{AgentId, Event, Regard, Roster};
use hulldown_handler::TargetVerdict;
use hulldown_sensors::{SightReport, Verdict};
use rapier3d::math::Vec3;

pub use replay::Explainer;
use replay::{Origin, Replay};

use crate::frame::{AgentFrame, Frame};

/// Why one agent does or does not sense and target another, at one tick.
///
/// It comes from running the sensor code again on the frame's geometry, so it is the same for a live game and for a
/// recording. It displays as a few sentences.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Why {
    /// Who looks.
    pub agent: AgentId,
    /// Who is asked about.
    pub other: AgentId,
    /// What a scan on this tick finds.
    pub verdict: Verdict,
    /// Why the other is or is not the target.
    pub targeting: TargetVerdict,
    /// From the eye to the other's nearest surface.
    pub distance: f32,
    /// Between the eye's forward and the way to the other's centre.
    pub angle_degrees: f32,
    /// The share of the other's sight points that shows; 0 unless it is sensed.
    pub exposure: f32,
    /// The name of what is in the way, if the verdict is [`Verdict::Blocked`].
    pub blocked_by: Option<String>,
    /// Where the agent looks from.
    pub eye: Vec3,
    /// The way to each of the other's sight points.
    pub rays: Vec<WhyRay>,
    /// The verdict in a few words, such as "blocked by barn", for a list.
    pub brief: String,
    /// The verdict as a sentence.
    pub headline: String,
    /// Sentences on sight, awareness and the choice of target.
    pub reasons: Vec<String>,
    /// Sentences on the agent's state and the guard that led to it, and a line for each score and each of its terms.
    pub thinking: Vec<String>,
}

/// The way from an eye to one sight point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WhyRay {
    /// The sight point.
    pub point: Vec3,
    /// Whether it shows, and so counts towards the exposure.
    pub shows: bool,
    /// Where the ray is stopped, and by what. Only the rays that matter to the verdict are cast.
    pub stop: Option<(Vec3, Blocker)>,
}

/// What stops a ray.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Blocker {
    /// The [`Piece`](crate::frame::Piece) of the level with this id.
    Piece((u32, u32)),
    /// A third agent.
    Agent(AgentId),
}

impl Why {
    /// Explains one pair. `None` unless both are in the frame. To ask often, keep an [`Explainer`].
    pub fn new(frame: &Frame, agent: AgentId, other: AgentId) -> Option<Self> {
        Explainer::new().why(frame, agent, other)
    }

    /// Whether any ray is stopped by `blocker`.
    pub fn is_blocked_by(&self, blocker: Blocker) -> bool {
        self.rays.iter().any(|ray| ray.stop.is_some_and(|(_, by)| by == blocker))
    }
}

impl fmt::Display for Why {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.headline)?;
        self.reasons.iter().chain(&self.thinking).try_for_each(|line| write!(f, "\n  {line}"))
    }
}

impl Explainer {
    /// Why `agent` does or does not sense and target `other`. `None` unless both are in the frame.
    pub fn why(&mut self, frame: &Frame, agent: AgentId, other: AgentId) -> Option<Why> {
        self.why_each(frame, agent, &[other]).pop()
    }

    /// The same for several others at once, which costs little more than one. Those not in the frame are left out.
    pub fn why_each(&mut self, frame: &Frame, agent: AgentId, others: &[AgentId]) -> Vec<Why> {
        let Some(agent) = frame.agent(agent) else { return Vec::new() };
        let others: Vec<&AgentFrame> = others.iter().filter_map(|&other| frame.agent(other)).collect();
        let (replay, thinking) = (self.replay(frame, &[agent], &others), brain::thinking(frame, agent));
        others.iter().filter_map(|other| Pair { frame, agent, other }.explain(&replay, &thinking)).collect()
    }
}

/// The question.
#[derive(Clone, Copy)]
struct Pair<'a> {
    frame: &'a Frame,
    agent: &'a AgentFrame,
    other: &'a AgentFrame,
}

impl Pair<'_> {
    fn explain(self, replay: &Replay<'_>, thinking: &[String]) -> Option<Why> {
        let (agent, other) = (self.agent.id, self.other.id);
        let listed = self.agent.senses(other).is_some();
        let just_lost = |event: &Event| *event == Event::unseen(agent, other);
        let report = replay.explain(agent, other, listed || self.frame.events.iter().any(just_lost))?;
        let (regard, passes_flags) = filter(self.agent, self.other)?;
        let passes = self.passes(passes_flags, &report, listed);
        let verdict = if passes { report.verdict } else { Verdict::Filtered };

        let looked = matches!(verdict, Verdict::Sensed | Verdict::Blocked);
        let origin = |ray: &hulldown_sensors::SightRay| replay.origin(ray.hit?.collider).filter(|_| looked);
        let rays = report.rays.iter().map(|ray| {
            let blocker = origin(ray).map(|origin| match origin {
                Origin::Piece(piece) => Blocker::Piece(piece.id),
                Origin::Agent(agent) => Blocker::Agent(agent.id),
            });
            let shows = verdict == Verdict::Sensed && ray.in_cone && ray.hit.is_none();
            WhyRay { point: ray.point, shows, stop: ray.hit.map(|hit| hit.point).zip(blocker) }
        });
        let mut blockers: Vec<String> = Vec::new();
        for name in report.rays.iter().filter_map(origin).map(Origin::name) {
            blockers.extend((!blockers.contains(&name)).then_some(name));
        }

        let (brief, mut reasons) = self.sight_words(verdict, &report, (regard, passes_flags), &blockers);
        if listed != (verdict == Verdict::Sensed) {
            reasons.push(self.lag_words(listed));
        }
        let targeting = self.target_verdict(passes, listed);
        reasons.extend(self.awareness_words().into_iter().chain(self.target_words(&targeting)));
        let (name, other_name) = (self.agent.name(), self.other.name());
        let headline = match verdict {
            Verdict::Sensed => format!("{name} senses {other_name}"),
            _ => format!("{name} does not sense {other_name}: {brief}"),
        };
        Some(Why {
            agent,
            other,
            verdict,
            targeting,
            distance: report.distance,
            angle_degrees: report.angle_degrees,
            exposure: if passes { report.exposure } else { 0.0 },
            blocked_by: blockers.first().filter(|_| verdict == Verdict::Blocked).cloned(),
            eye: report.eye,
            rays: rays.collect(),
            brief,
            headline,
            reasons,
            thinking: thinking.to_vec(),
        })
    }

    /// Where a game's own filter was not asked, its answer is inferred from the list, if that tells.
    fn passes(self, passes_flags: bool, report: &SightReport, listed: bool) -> bool {
        if let Some(passing) = &self.agent.passing {
            return passing.contains(&self.other.id);
        }
        let scans_every_tick = self.agent.setup.sight.is_some_and(|sight| sight.interval.is_zero());
        match () {
            () if self.agent.id == self.other.id => false,
            () if listed || self.agent.exception == Some(self.other.id) => true,
            () if self.agent.setup.has_custom_filter => report.verdict != Verdict::Sensed || !scans_every_tick,
            () => passes_flags,
        }
    }
}

/// How one agent regards another, and whether its filter's flags let that one through, by the roster's own code.
pub(crate) fn filter(agent: &AgentFrame, other: &AgentFrame) -> Option<(Regard, bool)> {
    let mut roster = Roster::new();
    let plain = |agent: &AgentFrame| {
        let mut profile = agent.setup.profile.clone();
        profile.custom_filter = None;
        profile
    };
    let (second, third) = (roster.insert(plain(other)).ok()?, roster.insert(Default::default()).ok()?);
    let mut profile = plain(agent);
    profile.rules.fight_only = profile.rules.fight_only.map(|only| if only == other.id { second } else { third });
    let first = if agent.id == other.id { second } else { roster.insert(profile).ok()? };
    Some((roster.regard(first, second)?, roster.passes(first, second)))
}
