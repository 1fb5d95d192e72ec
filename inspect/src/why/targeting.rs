//! The words for what the handler made of it.

use hulldown_core::{AgentId, AwarenessState, Source};
use hulldown_handler::{Considered, Decision, HandlerStatus, Selector, TargetVerdict, TrackSource};

use super::pair::Pair;

impl Pair<'_> {
    pub(super) fn target_verdict(self, passes: bool, sensed: bool) -> TargetVerdict {
        let (agent, mut status) = (self.agent, HandlerStatus::default());
        (status.settings, status.selector) = (agent.setup.handling.clone(), agent.setup.selector.clone());
        (status.living, status.stood_down) = (agent.is_living(), agent.stood_down);
        (status.target, status.decision) = (agent.target.as_deref().copied(), agent.decision.clone());
        status.meters.clone_from(&agent.meters);
        status.verdict(self.other.id, passes, sensed, self.other.registered)
    }

    pub(super) fn awareness_words(self) -> Option<String> {
        let meter = self.agent.meters.iter().find(|meter| meter.agent() == self.other.id)?;
        Some(format!("Awareness: {}, with the meter at {:.0}%.", meter.state(), meter.level() * 100.0))
    }

    /// What it remembers of one whom it does not see.
    pub(super) fn track_words(self) -> Option<String> {
        let track = self.agent.tracks.iter().find(|track| track.agent == self.other.id)?;
        let how = match track.source {
            TrackSource::Sight if track.time == self.frame.time => return None,
            TrackSource::Sight => "seen",
            TrackSource::Hearing => "heard",
            TrackSource::Hit => "known by a hit",
            _ => "reported",
        };
        let (age, at) = (self.frame.time.saturating_sub(track.time), track.position);
        let left = self.agent.setup.handling.memory.as_ref()?.forget_after.saturating_sub(age).as_secs_f32();
        let place = format!("[{:.1}, {:.1}, {:.1}]", at.x, at.y, at.z);
        Some(format!("Track: {how} at {place} {:.1} s ago, and forgotten in {left:.1} s.", age.as_secs_f32()))
    }

    /// `None` where the verdict on sight has said it all.
    pub(super) fn target_words(self, verdict: &TargetVerdict) -> Option<String> {
        let (name, other, of) = (self.agent.name(), self.other.name(), |agent: &AgentId| self.frame.name(*agent));
        let cause = match verdict {
            TargetVerdict::Targeted(source) => return self.targeted_words(*source),
            TargetVerdict::PassedOver(decision) => return Some(self.passed_over_words(decision)),
            TargetVerdict::Disabled | TargetVerdict::Filtered | TargetVerdict::NotSensed => return None,
            TargetVerdict::NoHandler => format!("{name} has no target handler"),
            TargetVerdict::NotRegistered => format!("{name} chooses from the pool, and {other} is not registered"),
            TargetVerdict::NotAware(AwarenessState::Unaware) => format!("{name} is still unaware of it"),
            TargetVerdict::NotAware(state) => format!("{name}'s awareness of it is only `{state}`"),
            TargetVerdict::Manual => format!("{name}'s selector is manual"),
            TargetVerdict::StoodDown => format!("{name} was stood down"),
            TargetVerdict::Holds(target) => format!("{name} holds {}", of(target)),
            TargetVerdict::Pinned(target) => format!("{name} is pinned to {}", of(target)),
            TargetVerdict::Keeps(target) => format!("{name} already had {}, and keeps its target", of(target)),
            _ => format!("the selector {} picked nobody", selector_name(&self.agent.setup.selector)),
        };
        Some(format!("Not the target: {cause}."))
    }

    fn targeted_words(self, source: Source) -> Option<String> {
        let (target, setup) = (self.agent.target.as_ref()?, &self.agent.setup);
        let how = match source {
            Source::Signal => "taken from a signal".to_owned(),
            Source::Hit => "taken from a hit".to_owned(),
            Source::Assigned => "by order".to_owned(),
            Source::Pool => format!("picked from the pool by the selector {}", selector_name(&setup.selector)),
            _ => format!("picked by the selector {}", selector_name(&setup.selector)),
        };
        let standing = match (target.lose_in().zip(target.lose_timer()), setup.fire_range()) {
            _ if target.in_fire_range() => ", and in fire range".to_owned(),
            (_, Some(range)) if target.is_sensed() => {
                format!(", and {:.1} m beyond fire range", target.distance() - range)
            }
            (Some((left, (kind, _))), _) => format!("; the {kind} lose timer has {:.1} s left", left.as_secs_f32()),
            _ if target.is_held() => ", and held, so no lose timer runs".to_owned(),
            _ => String::new(),
        };
        Some(format!("It is the target, {how}{standing}."))
    }

    fn passed_over_words(self, decision: &Decision) -> String {
        let selector = selector_name(&decision.selector);
        let when = if decision.tick == self.frame.tick { String::new() } else { format!(" on tick {}", decision.tick) };
        let Some(picked) = decision.picked else {
            return format!("Passed over: the selector {selector} picked nobody{when}.");
        };
        let measure = |agent| measure(&decision.selector, decision.candidates.iter().find(|it| it.agent == agent)?);
        let against = measure(picked).zip(measure(self.other.id)).map(|(its, ours)| format!(": {its} against {ours}"));
        let to_beat = self.agent.threat.iter().find(|row| row.actor == self.other.id).and_then(|row| row.to_beat);
        let bar = match (decision.margin, to_beat) {
            _ if self.agent.threat.iter().any(|row| row.taunting) => ", and a taunt holds".to_owned(),
            (Some(margin), _) => format!(", and a switch needs under {margin} times the distance"),
            (_, Some(amount)) => format!(", and a switch needs over {amount:.0}"),
            _ => String::new(),
        };
        let picked = self.frame.name(picked);
        format!("Passed over for {picked} by the selector {selector}{when}{}{bar}.", against.unwrap_or_default())
    }
}

/// What a selector compares candidates by.
fn measure(selector: &Selector, candidate: &Considered) -> Option<String> {
    match selector {
        Selector::Aware { then, .. } => measure(then, candidate),
        Selector::Closest => candidate.distance.map(|distance| format!("{distance:.1} m")),
        Selector::Balanced => Some(format!("a load of {}", candidate.load)),
        Selector::Threat => Some(format!("a threat of {:.0}", candidate.threat.unwrap_or_default())),
        _ => candidate.score.map(|score| format!("a score of {score:.2}")),
    }
}

fn selector_name(selector: &Selector) -> String {
    match selector {
        Selector::Fixed { tag, .. } => format!("`fixed` on the tag `{tag}`"),
        Selector::Aware { at_least, then, .. } => format!("{} among the {at_least}", selector_name(then)),
        Selector::Custom(name) => format!("`{name}`"),
        plain => format!("`{plain:?}`").to_lowercase(),
    }
}
