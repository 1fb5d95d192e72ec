//! Why an agent does or does not hear a noise.

use hulldown_core::AgentId;
use hulldown_sensors::{Hearing, SoundReport, SoundVerdict};

use super::explanation::Explanation;
use super::pair::Pair;
use super::replay::{Explainer, Origin, Replay};
use super::scope::Scope;
use super::sight::{amount, factor};
use crate::frame::{AgentFrame, Frame, SoundFrame};

impl Explainer {
    /// Why `agent` does or does not hear the noise at `index` among the frame's [`sounds`](Frame::sounds). `None` unless
    /// both are in the frame.
    pub fn why_sound(&mut self, frame: &Frame, agent: AgentId, index: usize) -> Option<Explanation> {
        let (agent, sound) = (frame.agent(agent)?, frame.sounds.get(index)?);
        let mut replay = self.replay(frame, Scope::of_sight(&[agent], &[]).with_sound(frame, agent, sound));
        explanation(&mut replay, frame, agent, sound)
    }
}

impl<'a> Pair<'a> {
    /// The other's latest noise, if the agent has ears.
    pub(super) fn latest_sound(self) -> Option<&'a SoundFrame> {
        self.agent.setup.hearing.filter(|_| self.agent.id != self.other.id)?;
        self.frame.sounds.iter().rfind(|it| it.sound.maker == Some(self.other.id))
    }

    pub(super) fn sound_words(self, replay: &mut Replay<'_>) -> Option<String> {
        let Explanation { headline, reasons, .. } = explanation(replay, self.frame, self.agent, self.latest_sound()?)?;
        Some(format!("{headline}. {}", reasons.join(" ")))
    }
}

/// The report of the sensor code, with the filter as the frame has it.
pub(super) fn explain(
    replay: &mut Replay<'_>,
    frame: &Frame,
    agent: &AgentFrame,
    made: &SoundFrame,
) -> Option<SoundReport> {
    let maker = made.sound.maker.and_then(|maker| frame.agent(maker));
    replay.set_passing(agent.id, maker.is_none_or(|other| Pair { frame, agent, other }.passes(None)))?;
    let Explainer { sensors, roster } = &*replay.explainer;
    sensors.explain_sound(roster, replay.id(agent.id)?, &replay.sound(&made.sound))
}

fn explanation(replay: &mut Replay<'_>, frame: &Frame, agent: &AgentFrame, made: &SoundFrame) -> Option<Explanation> {
    let (name, noise) = (agent.name(), describe(frame, made));
    let Some(hearing) = agent.setup.hearing else {
        let headline = format!("{name} does not hear {noise}: it has no hearing");
        return Some(Explanation { is_perceived: false, verdict: "deaf", headline, reasons: Vec::new() });
    };
    let report = explain(replay, frame, agent, made);
    replay.set_passing(agent.id, true);
    let report = report?;
    let would = matches!(report.verdict, SoundVerdict::Heard | SoundVerdict::Noticed);
    let is_listed = made.listeners.iter().any(|listener| listener.agent == agent.id);
    let is_perceived = if made.lacks_listeners { would } else { is_listed };
    let outcome = match (report.verdict, report.strength) {
        (SoundVerdict::Heard, Some(strength)) => format!("hears {noise}, at a strength of {}", factor(strength)),
        (SoundVerdict::Noticed, Some(strength)) => format!("notices {noise}, at a strength of {}", factor(strength)),
        (SoundVerdict::Ignored, _) => format!("ignores {noise}: {}", disinterest(frame, agent, made)),
        _ if report.effective_distance().is_infinite() => format!("does not hear {noise}: none of it gets through"),
        _ => format!("does not hear {noise}: it falls {} m short", amount(report.effective_distance() - report.reach)),
    };
    let mut reasons = vec![way_words(replay, &report, hearing)];
    let age = frame.time.saturating_sub(made.time).as_secs_f32();
    let headline = if would == is_perceived {
        reasons.extend(
            (age > 0.0).then(|| format!("It was made {age:.2} s ago; these figures are for things as they stand now.")),
        );
        format!("{name} {outcome}")
    } else {
        reasons.insert(0, format!("As things stand now, {name} {outcome}."));
        format!("{name} {} {noise} {age:.2} s ago", if is_perceived { "heard" } else { "did not hear" })
    };
    Some(Explanation { is_perceived, verdict: report.verdict.name(), headline, reasons })
}

fn describe(frame: &Frame, made: &SoundFrame) -> String {
    let tag = made.sound.tag.as_ref().map(|tag| format!(" ({tag})")).unwrap_or_default();
    match (made.sound.maker, made.sound.position.unwrap_or_default()) {
        (Some(maker), _) => format!("{}'s noise{tag}", frame.name(maker)),
        (None, at) => format!("the noise{tag} at [{:.1}, {:.1}, {:.1}]", at.x, at.y, at.z),
    }
}

fn disinterest(frame: &Frame, agent: &AgentFrame, made: &SoundFrame) -> String {
    let maker = made.sound.maker.map(|maker| frame.name(maker)).unwrap_or_default();
    match &made.sound.tag {
        _ if !agent.is_living() => format!("it is {}", agent.setup.profile.life),
        _ if made.sound.maker == Some(agent.id) => "it made it itself".to_owned(),
        Some(tag) => format!("{maker} fails its filter, and `{tag}` is not among its `notice.tags`"),
        None => format!("{maker} fails its filter"),
    }
}

fn way_words(replay: &Replay<'_>, report: &SoundReport, hearing: Hearing) -> String {
    let lead = format!("It carries {:.1} m, and is {:.1} m away", report.reach, report.distance);
    let walls = report.walls.iter().map(|wall| {
        let name = replay.origin(wall.collider).map(Origin::name).unwrap_or_default();
        match wall.count {
            1 => format!("{name} (muffle {})", wall.muffle),
            count => format!("{count} walls of {name} (muffle {} each)", wall.muffle),
        }
    });
    let walls = walls.collect::<Vec<_>>().join(" and ");
    if walls.is_empty() {
        return format!("{lead} in the open.");
    }
    let through = if report.through.is_finite() {
        format!("counts as {:.1} m", report.through)
    } else {
        "is silenced".to_owned()
    };
    let round = match (report.round, report.corners.first()) {
        (Some(length), Some(at)) => {
            format!(
                " The way round is {length:.1} m, and its nearest corner is at [{:.1}, {:.1}, {:.1}].",
                at.x, at.y, at.z
            )
        }
        _ if report.gave_up => " The search for a way round gave up, since there was too much ground.".to_owned(),
        _ if hearing.spread => " No shorter way round was found.".to_owned(),
        _ => String::new(),
    };
    format!("{lead}. Through {walls} it {through}.{round}")
}
