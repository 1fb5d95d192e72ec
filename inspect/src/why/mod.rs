//! Why an agent does or does not sense and target another, from a frame alone.

mod behaviour;
mod brain;
mod change;
mod clarity;
mod explanation;
mod flips;
mod notice;
mod pair;
mod places;
mod replay;
mod replay_suite;
mod scope;
mod sensors;
mod sight;
mod sound;
mod target_choice;
mod targeting;

use std::fmt;

use hulldown_core::AgentId;
use hulldown_handler::TargetVerdict;
use hulldown_sensors::Verdict;
use rapier3d::math::Vec3;

pub use behaviour::Behaviour;
pub use change::Change;
pub use explanation::Explanation;
pub use flips::{Flip, Stimulus};
use pair::Pair;
pub(crate) use pair::filter;
pub use replay::Explainer;
use replay::Origin;
pub(crate) use replay::Replay;
pub(crate) use scope::Scope;
pub use sensors::SensorWhy;

use crate::frame::{AgentFrame, Frame};

/// Why one agent does or does not sense and target another, at one tick.
///
/// It comes from running the sensor code again on the frame's geometry, so it is the same for a live game and for a
/// recording. It displays as a few sentences. [`Explainer::flips`] says what would have changed the verdict.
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
    /// How well it is seen, also where that is too little; 0 unless it passes the filter and a sight point shows.
    pub clarity: f32,
    /// The factors of that, each with its name: the exposure, and then each that is not 1.
    pub terms: Vec<(String, f32)>,
    /// The name of what is in the way, if the verdict is [`Verdict::Blocked`].
    pub blocked_by: Option<String>,
    /// The name of the node of its mesh that is in the way, if it has several.
    pub blocked_by_node: Option<String>,
    /// Where the agent looks from.
    pub eye: Vec3,
    /// The way to each of the other's sight points.
    pub rays: Vec<WhyRay>,
    /// The verdict in a few words, such as "blocked by barn", for a list.
    pub brief: String,
    /// The verdict as a sentence.
    pub headline: String,
    /// Sentences on sight, the other's latest noise, awareness, memory and the choice of target.
    pub reasons: Vec<String>,
    /// Sentences on the agent's state and the guard that led to it, and a line for each score and each of its terms.
    pub thinking: Vec<String>,
    /// What each sensor finds, if the agent has any besides `sight`. The fields above are about the one that does best.
    pub sensors: Vec<SensorWhy>,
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
        let mut scope = Scope::of_sight(&[agent], &others).lit(frame);
        for sound in others.iter().filter_map(|other| Pair { frame, agent, other }.latest_sound()) {
            scope = scope.with_sound(frame, agent, sound);
        }
        let (mut replay, thinking) = (self.replay(frame, scope), brain::thinking(frame, agent));
        others.iter().filter_map(|other| Pair { frame, agent, other }.explain(&mut replay, &thinking)).collect()
    }
}

impl Pair<'_> {
    fn explain(self, replay: &mut Replay<'_>, thinking: &[String]) -> Option<Why> {
        let (agent, other, listed) = (self.agent.id, self.other.id, self.is_listed());
        let report = replay.explain(agent, other, self.was_sensed())?;
        let passes = self.passes(Some(&report));
        let verdict = if passes { report.verdict } else { Verdict::Filtered };

        let looked = matches!(verdict, Verdict::Sensed | Verdict::Blocked | Verdict::TooFaint);
        let rays = report.rays.iter().map(|ray| {
            let origin = ray.hit.and_then(|hit| replay.origin(hit.collider)).filter(|_| looked);
            let blocker = origin.map(|origin| match origin {
                Origin::Piece(piece) => Blocker::Piece(piece.id),
                Origin::Agent(agent) => Blocker::Agent(agent.id),
            });
            let shows = verdict == Verdict::Sensed && ray.in_cone && ray.hit.is_none();
            WhyRay { point: ray.point, shows, stop: ray.hit.map(|hit| hit.point).zip(blocker) }
        });
        let (rays, blockers): (Vec<_>, _) = (rays.collect(), replay.blockers(&report));

        let (name, other_name) = (self.agent.name(), self.other.name());
        let seen = sight::words(self.agent, &other_name, &report, &blockers);
        let terms = report.terms.as_ref().filter(|_| passes);
        let sensors = if passes { self.each_sensor(replay) } else { Vec::new() };
        let (brief, mut reasons) = if passes && sensors.is_empty() {
            (self.sensor_words(replay, &report), vec![seen.1])
        } else if passes {
            let (line, best) =
                (SensorWhy::line(&sensors), report.sensor.as_ref().map(|name| format!("For {name}: {}", seen.1)));
            (line.clone(), (verdict == Verdict::Sensed).then(|| format!("{line}.")).into_iter().chain(best).collect())
        } else {
            let (brief, sentence) = self.filter_words(filter(self.agent, self.other)?);
            (brief, [sentence].into_iter().chain(self.notice_words(replay, &report, &seen.0)).collect())
        };
        if let Some(terms) = terms {
            reasons.extend(clarity::sentences(
                replay,
                self.agent,
                &other_name,
                &report,
                self.detection_words(terms, verdict),
            ));
        }
        let is_felt = verdict != Verdict::Sensed && self.agent.felt.contains(&other);
        if !is_felt && listed != (verdict == Verdict::Sensed) {
            reasons.push(self.lag_words(listed));
        }
        reasons.extend(self.sound_words(replay));
        let targeting = self.target_verdict(passes, listed);
        reasons.extend(
            self.awareness_words()
                .into_iter()
                .chain(self.estimate_words().or_else(|| self.track_words()))
                .chain(self.target_words(&targeting)),
        );
        reasons.extend(self.change_words());
        let first_hit = report.rays.iter().find_map(|ray| ray.hit).filter(|_| verdict == Verdict::Blocked);
        let headline = match verdict {
            Verdict::Sensed => format!("{name} senses {other_name}"),
            _ if is_felt => format!("{name} senses {other_name} by touch, and does not see it: {brief}"),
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
            clarity: terms.map_or(0.0, |terms| terms.clarity),
            terms: terms.map_or_else(Vec::new, |terms| clarity::factors(replay, terms, report.rays.len())),
            blocked_by: first_hit.and_then(|hit| replay.origin(hit.collider)).map(Origin::name),
            blocked_by_node: first_hit.and_then(|hit| replay.group(hit)).map(str::to_owned),
            eye: report.eye,
            rays,
            brief,
            headline,
            reasons,
            thinking: thinking.to_vec(),
            sensors,
        })
    }
}
