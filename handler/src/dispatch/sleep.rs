//! Lets a handler sleep through a tick on which it has nothing to decide.
//!
//! A sleeper gives no event and reads nothing that another handler writes. It only keeps its [`Target`] up to date, so this
//! step can be shared among threads. Sleep is no state: it follows from the handler and the tick, so no command has to end it.

use std::time::Duration;

use hulldown_core::internal::{MemberExt, RosterExt, chunks_mut, share_out};
use hulldown_core::{AgentId, Clock, Member, Roster, TargetLists, Vec3};

use super::Dispatch;
use crate::airwaves::Airwaves;
use crate::eligibility::Eligibility;
use crate::handler::Handler;
use crate::report::Report;
use crate::{DEFAULT_THREAT_INSTANCE, Handlers, Selector, Target, ThreatTables};

/// So many handlers are one thread's helping.
const AT_ONCE: usize = 512;

/// All that can wake a handler, apart from reports.
struct Surroundings<'a> {
    lists: &'a TargetLists,
    roster: &'a Roster,
    airwaves: &'a Airwaves,
    default_selector: &'a Selector,
    /// `None` while explaining, when each run of a selector is noted.
    threat: Option<&'a ThreatTables<AgentId>>,
    clock: Clock,
    roster_changes: u64,
}

impl Dispatch<'_> {
    /// Takes the sleepers through this tick, and lists all others in `awake`, in agent order.
    pub(crate) fn find_awake(&mut self, reports: &[Report]) {
        let Handlers { agents, by_feature, lists, airwaves, default_selector, threat, decisions, scratch, .. } =
            &mut *self.handlers;
        scratch.awake.clear();
        if scratch.never_sleeps {
            return scratch.awake.extend(by_feature.all.ids());
        }
        let around = Surroundings {
            lists,
            roster: self.roster,
            airwaves,
            default_selector,
            threat: threat.get(DEFAULT_THREAT_INSTANCE).filter(|_| decisions.is_none()),
            clock: *lists.clock(),
            roster_changes: self.roster.changes().count(),
        };
        let (count, helpings) = (by_feature.all.ids().len(), chunks_mut(agents, AT_ONCE));
        scratch.awake_by_helping.resize_with(helpings.len(), || Vec::with_capacity(AT_ONCE));
        share_out(self.helpers, count, helpings.zip(&mut scratch.awake_by_helping), |(handlers, awake)| {
            around.sleep_all(handlers, awake);
        });
        scratch.awake.reserve(count);
        for awake in &mut scratch.awake_by_helping {
            scratch.awake.append(awake);
        }
        scratch.awake.extend(reports.iter().map(|report| report.to));
        scratch.awake.sort_unstable();
        scratch.awake.dedup();
    }
}

impl Surroundings<'_> {
    fn sleep_all<'h>(&self, handlers: impl Iterator<Item = (AgentId, &'h mut Handler)>, awake: &mut Vec<AgentId>) {
        let (mut hidden, mut count) = ([const { None }; AT_ONCE], 0);
        for (agent, handler) in handlers {
            if self.sleep_through(agent, handler).is_none() {
                awake.push(agent);
            } else if let Some(target) = handler.target.as_mut().filter(|target| !target.is_sensed()) {
                hidden[count] = Some((agent, target));
                count += 1;
            }
        }
        // This is a loop of its own, so that the waits for the roster overlap.
        for (agent, target) in hidden[..count].iter_mut().flatten() {
            let own = self.roster.get(*agent).and_then(Member::placement).map_or(Vec3::ZERO, |at| at.position);
            target.distance = own.distance(target.position);
        }
    }

    /// Does all that a whole tick would do to the handler, except to measure the way to a hidden target. It gives `None` if
    /// there is more to do than to follow the target. A whole tick may follow either way.
    #[inline(always)]
    fn sleep_through(&self, agent: AgentId, handler: &mut Handler) -> Option<()> {
        let Some(targeting) = handler.settings.target.as_ref().filter(|_| handler.was_living) else { return Some(()) };
        let selector = targeting.selector.as_ref().unwrap_or(self.default_selector);
        let rules = Eligibility::new(&handler.settings, selector, &[], handler.target.as_ref(), handler.stood_down)?;
        if rules.may_object() {
            return None;
        }
        let (may_choose, now) = (rules.why_not_choosing().is_none(), self.clock.timer(Duration::ZERO));
        let Some(target) = &handler.target else {
            if may_choose {
                let is_alone = self.lists.of(agent).is_empty() && !self.airwaves.receivers.contains(agent);
                (is_alone && !handler.needs_selection).then_some(())?;
                handler.since_selection = Some(now);
            }
            return Some(());
        };

        if target.fresh {
            return None;
        }
        if handler.target_passed_as_of != Some(self.roster_changes) {
            self.check_target(agent, target)?;
            handler.target_passed_as_of = Some(self.roster_changes);
        }
        let follows_threat = may_choose && matches!(selector.innermost(), Selector::Threat);
        if follows_threat {
            self.threat?.target(&agent).filter(|&&choice| choice == target.agent)?;
        } else if may_choose && (handler.since_selection.is_none() || handler.may_replace_target(&self.clock)) {
            return None;
        }

        let (contact, fire_range) = (handler.contact(self.lists, agent, target.agent), targeting.fire_range);
        let target = handler.target.as_mut()?;
        match contact {
            Some(contact)
                if target.is_sensed() && target.in_fire_range == Target::can_fire_at(&contact, fire_range) =>
            {
                target.sense(&contact, fire_range, &self.clock);
            }
            None if self.stays_hidden(agent, target) => {}
            _ => return None,
        }
        target.clock = self.clock;
        if follows_threat {
            handler.since_selection = Some(now);
        }
        Some(())
    }

    /// `None` unless the target passes as it did. A game's own filter is only ever asked in agent order.
    fn check_target(&self, agent: AgentId, target: &Target) -> Option<()> {
        let (gate, other) = (self.roster.gate(agent)?, self.roster.get(target.agent)?.filter_key());
        (!gate.is_custom() && other.life == target.life && gate.admits(other)).then_some(())
    }

    /// Whether a target that is not sensed was hidden before, and neither the lose timer nor a radio has news of it.
    #[inline]
    fn stays_hidden(&self, agent: AgentId, target: &Target) -> bool {
        target.last_known().is_some()
            && target.lose_timer.map_or(target.held, |timer| !target.held && !timer.has_ended(&self.clock))
            && self.airwaves.last_about(agent, target.agent).is_none()
    }
}
