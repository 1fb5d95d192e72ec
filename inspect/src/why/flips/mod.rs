//! The least single changes that would have given the other answer. Each is found by running the sensor code with it.

mod dial;
mod dials;

use hulldown_core::AgentId;
use hulldown_sensors::{ClueId, SoundVerdict, Verdict};

use self::dial::Dial;
use self::dials::{Dials, SIDESTEP};
use super::change::Change;
use super::pair::Pair;
use super::replay::{Explainer, Replay};
use super::scope::Scope;
use super::sound;
use crate::frame::{AgentFrame, Frame};

/// What an agent may or may not perceive.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stimulus {
    /// Another agent, by sight.
    Agent(AgentId),
    /// A clue.
    Clue(ClueId),
    /// The noise at this place among the frame's [`sounds`](Frame::sounds).
    Sound(usize),
}

/// A change that by itself would have given the other answer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Flip {
    /// The change.
    pub change: Change,
    /// The same in a few words, such as "thief 3.2 m nearer".
    pub words: String,
}

impl Flip {
    /// A sentence that lists some flips. `None` if there are none.
    pub fn sentence(flips: &[Self]) -> Option<String> {
        let words: Vec<&str> = flips.iter().map(|flip| &*flip.words).collect();
        let lead = if words.len() == 1 { "This would change it" } else { "Any one of these would change it" };
        (!words.is_empty()).then(|| format!("{lead}: {}.", words.join("; ")))
    }
}

impl Explainer {
    /// What would have changed whether `agent` perceives something on this tick: for each kind of change that does, the
    /// least, in steps of 0.1 m, 1° or 0.01. The smallest comes first, measured as a share of what it changes.
    ///
    /// It is empty where no place, light or number would help, as for one who fails the filter. It runs the sensor code a
    /// few hundred times, so ask about one pair, and not about all.
    pub fn flips(&mut self, frame: &Frame, agent: AgentId, stimulus: Stimulus) -> Vec<Flip> {
        let flips = frame.agent(agent).and_then(|agent| match stimulus {
            Stimulus::Agent(other) => self.flips_of_agent(Pair { frame, agent, other: frame.agent(other)? }),
            Stimulus::Clue(clue) => self.flips_of_clue(frame, agent, clue),
            Stimulus::Sound(index) => self.flips_of_sound(frame, agent, index),
        });
        flips.unwrap_or_default()
    }

    fn flips_of_agent(&mut self, pair: Pair<'_>) -> Option<Vec<Flip>> {
        let Pair { frame, agent, other } = pair;
        let mut replay = self.replay(frame, Scope::of_sight(&[agent], &[other]).grown(SIDESTEP).lit(frame));
        let explain = |replay: &Replay<'_>| replay.explain(agent.id, other.id, pair.was_sensed());
        let report = explain(&replay).filter(|report| pair.passes(Some(report)))?;
        let mut dials = Dials::new(&replay, frame, agent, report.verdict == Verdict::Sensed);
        // A game's scale may depend on the distance, and only its answer for this one is known.
        if !agent.setup.has_custom_scale() {
            dials.add_moves(other, report.eye, true);
        }
        dials.add_visibility(other);
        if agent.setup.sensors().is_empty() {
            dials.add_sight(&report)?;
        } else {
            dials.add_sensors(&replay.explain_each(agent.id, other.id));
        }
        let (dials, answer) = (dials.done(), report.verdict == Verdict::Sensed);
        Some(least(&mut replay, dials, |replay, _| {
            explain(replay).is_some_and(|it| (it.verdict == Verdict::Sensed) != answer)
        }))
    }

    fn flips_of_clue(&mut self, frame: &Frame, agent: &AgentFrame, clue: ClueId) -> Option<Vec<Flip>> {
        let clue = &frame.clues.iter().find(|it| it.id == clue)?.settings;
        agent.setup.notice.as_ref().filter(|notice| notice.has_tag(&clue.tag))?;
        let scope = Scope::of_sight(&[agent], &[]).with_point(clue.position).grown(SIDESTEP).lit(frame);
        let mut replay = self.replay(frame, scope);
        let explain = |replay: &Replay<'_>| replay.explain_point(agent.id, clue.position);
        let report = explain(&replay)?;
        let answer = report.verdict == Verdict::Sensed;
        let mut dials = Dials::new(&replay, frame, agent, answer);
        dials.add_moves(agent, clue.position, false);
        dials.add_sight(&report)?;
        let dials = dials.done();
        Some(least(&mut replay, dials, |replay, _| {
            explain(replay).is_some_and(|it| (it.verdict == Verdict::Sensed) != answer)
        }))
    }

    fn flips_of_sound(&mut self, frame: &Frame, agent: &AgentFrame, index: usize) -> Option<Vec<Flip>> {
        let made = frame.sounds.get(index)?;
        let margin = SIDESTEP + agent.setup.hearing?.reach(made.sound.loudness);
        let mut replay =
            self.replay(frame, Scope::of_sight(&[agent], &[]).with_sound(frame, agent, made).grown(margin));
        let report =
            sound::explain(&mut replay, frame, agent, made).filter(|it| it.verdict != SoundVerdict::Ignored)?;
        let (id, sound, answer) = (replay.id(agent.id)?, replay.sound(&made.sound), report.strength.is_some());
        let mut dials = Dials::new(&replay, frame, agent, answer);
        dials.add_moves(agent, sound.position?, false);
        dials.add_hearing(&report, sound.loudness)?;
        let dials = dials.done();
        Some(least(&mut replay, dials, |replay, change| {
            let loudness = if let Change::Loudness(loudness) = change { loudness } else { sound.loudness };
            let Explainer { sensors, roster } = &*replay.explainer;
            sensors.would_hear(roster, id, &sound.clone().loudness(loudness)) != answer
        }))
    }
}

/// The least turn of each dial that flips the answer. Of two that are opposites, only the lesser.
fn least(replay: &mut Replay<'_>, dials: Vec<Dial>, is_flipped: impl Fn(&Replay<'_>, Change) -> bool) -> Vec<Flip> {
    let mut found: Vec<(f32, Option<&str>, Flip)> = Vec::new();
    for dial in &dials {
        let flips = |change| replay.with_change(change, |replay| is_flipped(replay, change)) == Some(true);
        found.extend(dial.least_step(flips).map(|step| (dial.size(step), dial.axis, dial.flip(step))));
    }
    found.sort_by(|a, b| a.0.total_cmp(&b.0));
    // Several sensors may come to the same change.
    let mut changes = Vec::new();
    found.retain(|(.., flip)| {
        !changes.contains(&flip.change) && {
            changes.push(flip.change);
            true
        }
    });
    let mut axes = Vec::new();
    found.retain(|(_, axis, _)| axis.is_none() || (!axes.contains(axis) && axes.push_mut(*axis).is_some()));
    found.into_iter().map(|(_, _, flip)| flip).collect()
}
