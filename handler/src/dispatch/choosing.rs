//! When a selector runs, and over whom.

use std::sync::Arc;
use std::time::Duration;

use hulldown_core::internal::RosterExt;
use hulldown_core::{AgentId, Distances, LossReason, Roster, Source};

use super::Dispatch;
use super::tracking::Finding;
use crate::custom_selector::{Chooser, SelectorContext};
use crate::handlers::Handlers;
use crate::report::Report;
use crate::selector::Selector;

impl Dispatch<'_> {
    /// The step of a handler's tick in which it finds a target, or lets one give way.
    pub(crate) fn choose(&mut self, agent: AgentId, reports: &[Report]) {
        let Some(handler) = self.handlers.agents.get(agent) else { return };
        let Some(targeting) = &handler.settings.target else { return };
        let selector = self.handlers.selector_of(handler);
        if handler.eligibility(selector).is_none_or(|rules| rules.why_not_choosing().is_some()) {
            return;
        }
        let Some(target) = &handler.target else { return self.choose_afresh(agent, reports) };
        let (current, picked) = (target.agent, target.picked);

        if matches!(selector.innermost(), Selector::Threat) {
            return match self.select(agent, None) {
                Some(other) => self.take(agent, other, Finding::Selected),
                None if picked => self.lose(agent, LossReason::Unassigned),
                None => {}
            };
        }

        let (may_switch, clock) = (handler.may_switch_from_hidden(), self.clock());
        if handler.may_replace_target(&clock) {
            let is_hit = |report: &Report| report.source == Source::Hit;
            if let Some(other) = self.select(agent, Some(targeting.switch_margin)) {
                self.take(agent, other, Finding::Selected);
            } else if may_switch && !reports.iter().any(|report| is_hit(report) && report.about == current) {
                self.take_first_report(agent, reports, is_hit);
            }
        } else if let Some(handler) = self.handlers.agents.get_mut(agent) {
            handler.since_selection.get_or_insert(clock.timer(Duration::ZERO));
        }
    }

    fn choose_afresh(&mut self, agent: AgentId, reports: &[Report]) {
        if let Some(other) = self.select(agent, None) {
            return self.take(agent, other, Finding::Selected);
        }
        let called = self.handlers.airwaves.first(agent, |other| self.roster.passes(agent, other));
        match called.and_then(|other| Some((other, self.last_reported(agent, other, reports)?))) {
            Some((other, position)) => self.take(agent, other, Finding::Reported(Source::Signal, position)),
            None => self.take_first_report(agent, reports, |_| true),
        }
        let Some(handler) = self.handlers.agents.get(agent).filter(|handler| handler.needs_selection) else { return };
        let declined =
            handler.uses_pool() && matches!(self.handlers.selector_of(handler).innermost(), Selector::Custom(_));
        if let Some(handler) = self.handlers.agents.get_mut(agent) {
            (handler.needs_selection, handler.stood_down) = (false, declined);
            self.handlers.any_stood_down |= declined;
        }
    }

    fn take_first_report(&mut self, agent: AgentId, reports: &[Report], counts: fn(&Report) -> bool) {
        let Some(first) = reports.iter().find(|report| counts(report) && self.roster.passes(agent, report.about))
        else {
            return;
        };
        let last = reports.iter().rfind(|report| report.about == first.about).unwrap_or(first);
        self.take(agent, first.about, Finding::Reported(first.source, last.position));
    }

    /// Runs the agent's selector over its candidates. With a `margin`, `closest` favours the current target.
    pub(crate) fn select(&mut self, agent: AgentId, margin: Option<f32>) -> Option<AgentId> {
        let since = self.clock().timer(Duration::ZERO);
        let handler = self.handlers.agents.get_mut(agent)?;
        handler.since_selection = self.in_tick.then_some(since);
        if !handler.uses_pool() && self.handlers.lists.of(agent).is_empty() {
            // Only these two can keep a target who is no candidate.
            let handler = self.handlers.agents.get(agent).filter(|handler| handler.target.is_some())?;
            if !matches!(self.handlers.selector_of(handler).innermost(), Selector::Threat | Selector::Custom(_)) {
                return None;
            }
        }

        let mut candidates = std::mem::take(&mut self.handlers.scratch.candidates);
        self.handlers.gather_candidates(self.roster, agent, None, &mut candidates);
        let picked = self.select_among(agent, &candidates, margin);
        self.handlers.scratch.candidates = candidates;
        picked
    }

    fn select_among(&mut self, agent: AgentId, candidates: &[AgentId], margin: Option<f32>) -> Option<AgentId> {
        let mut context = self.handlers.context(self.roster, self.distances(), agent, candidates)?;
        let picked = context.pick(&self.handlers.selectors, margin, true);
        let selector = context.chooser.selector;
        let follows_threat = matches!(selector.innermost(), Selector::Threat);
        let lacks_awareness =
            matches!(selector, Selector::Aware { .. }) && context.chooser.handler.settings.awareness.is_none();
        let decision = context.decision(picked, margin, self.in_tick);

        let random = context.random;
        *self.roster.random(agent)? = random;
        if follows_threat {
            self.settle_threat_choice(agent, picked);
        }
        if let Some((decisions, decision)) = self.handlers.decisions.as_mut().zip(decision) {
            decisions.insert(agent, Arc::new(decision));
        }
        if lacks_awareness && !std::mem::replace(&mut self.handlers.warned_of_no_awareness, true) {
            tracing::warn!("agent {agent} has an `aware` selector but no `awareness`, so it is offered everyone");
        }
        picked
    }
}

impl Handlers {
    /// Runs an agent's filter and selector over the caller's own list, and changes nothing.
    pub fn select_for(
        &self,
        roster: &Roster,
        distances: &dyn Distances,
        agent: AgentId,
        among: &[AgentId],
    ) -> Option<AgentId> {
        let handler = self.agents.get(agent)?;
        let rules = handler.eligibility(self.selector_of(handler));
        let is_offered = |&other: &AgentId| roster.passes(agent, other) && rules.is_none_or(|it| it.offers(other));
        let candidates: Vec<_> = among.iter().copied().filter(is_offered).collect();
        self.context(roster, distances, agent, &candidates)?.pick(&self.selectors, None, false)
    }

    /// The candidates for `selector`, or else for the agent's own.
    pub(crate) fn gather_candidates(
        &self,
        roster: &Roster,
        agent: AgentId,
        selector: Option<&Selector>,
        candidates: &mut Vec<AgentId>,
    ) {
        candidates.clear();
        let Some((handler, gate)) = self.agents.get(agent).zip(roster.gate(agent)) else { return };
        let Some(rules) = handler.eligibility(selector.unwrap_or(self.selector_of(handler))) else { return };
        if rules.uses_pool() {
            candidates.extend(&self.registered);
        } else {
            candidates.extend(self.lists.of(agent).agents());
        }
        candidates.retain(|&other| rules.why_no_candidate(other, gate.passes(other), true).is_none());
    }

    fn context<'a>(
        &'a self,
        roster: &'a Roster,
        distances: &'a dyn Distances,
        agent: AgentId,
        candidates: &'a [AgentId],
    ) -> Option<SelectorContext<'a>> {
        let (handler, member) = (self.agents.get(agent)?, roster.get(agent)?);
        let (lists, loads, threat, selector) = (&self.lists, &self.loads, &self.threat, self.selector_of(handler));
        Some(SelectorContext {
            chooser: Chooser {
                lists,
                loads,
                threat,
                selector,
                handler,
                member,
                roster,
                distances,
                tracks: self.tracks(agent),
            },
            candidates,
            random: member.random().clone(),
            scores: self.decisions.as_ref().map(|_| Vec::new()),
        })
    }
}
