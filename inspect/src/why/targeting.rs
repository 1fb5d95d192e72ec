//! The words for what the handler made of it.

use hulldown_core::{AgentId, AwarenessState, Source};
use hulldown_handler::{Decision, HandlerStatus, TargetVerdict, TrackSource};

use super::pair::Pair;
use super::target_choice::{self, measure, selector_name};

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
            TargetVerdict::Targeted(source) => {
                return Some(format!("It is the target, {}.", self.how_targeted(*source)?));
            }
            TargetVerdict::PassedOver(_) | TargetVerdict::Keeps(_) if self.is_overruled_by_brain(verdict) => {
                target_choice::by_brain(self.frame, self.agent, self.other.id)?
            }
            TargetVerdict::Keeps(_) if target_choice::change(self.frame, self.agent).is_some() => {
                format!("{name} has just taken another")
            }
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

    /// The sentence on a change of target on this tick, for each who could have been taken.
    pub(super) fn change_words(self) -> Option<String> {
        let is_concerned = self.is_listed() || target_choice::replaced(self.frame, self.agent) == Some(self.other.id);
        let is_target = self.agent.target.as_ref().is_some_and(|target| target.agent() == self.other.id);
        target_choice::change(self.frame, self.agent).filter(|_| is_concerned || is_target)
    }

    /// Whether the brain has chosen the target since the selector last ran.
    fn is_overruled_by_brain(self, verdict: &TargetVerdict) -> bool {
        self.agent.switch.as_ref().is_some_and(|switch| match verdict {
            TargetVerdict::PassedOver(decision) => decision.tick < switch.tick,
            _ => true,
        })
    }

    /// How the agent came by the other as its target, and how that stands.
    pub(super) fn how_targeted(self, source: Source) -> Option<String> {
        let (target, setup) = (self.agent.target.as_ref()?, &self.agent.setup);
        let how = target_choice::source_words(self.agent, source);
        let standing = match (target.lose_in().zip(target.lose_timer()), setup.fire_range()) {
            _ if target.in_fire_range() => ", and in fire range".to_owned(),
            (_, Some(range)) if target.is_sensed() => {
                format!(", and {:.1} m beyond fire range", target.distance() - range)
            }
            (Some((left, (kind, _))), _) => format!("; the {kind} lose timer has {:.1} s left", left.as_secs_f32()),
            _ if target.is_held() => ", and held, so no lose timer runs".to_owned(),
            _ => String::new(),
        };
        Some(format!("{how}{standing}"))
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
