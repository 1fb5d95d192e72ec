//! When a selector runs, and what each built-in one picks.

use std::sync::Arc;
use std::time::Duration;

use hulldown_core::internal::RosterExt;
use hulldown_core::{AgentId, Distances, LossReason, Roster, Source};

use crate::reports::Report;
use crate::selector::Chooser;
use crate::tracking::Finding;
use crate::{Candidate, Considered, Decision, Dispatch, Handlers, Selector, SelectorContext};

impl Dispatch<'_> {
    /// The step of a handler's tick in which it finds a target, or lets one give way.
    pub(crate) fn choose(&mut self, agent: AgentId, reports: &[Report]) {
        let Some(handler) = self.handlers.agents.get(agent) else { return };
        let Some(targeting) = &handler.settings.target else { return };
        let selector = self.handlers.selector_of(handler).innermost();
        if handler.is_locked() || handler.stood_down || matches!(selector, Selector::Manual) {
            return;
        }
        let Some(target) = &handler.target else { return self.choose_afresh(agent, reports) };
        let (current, picked) = (target.agent, target.picked);

        if matches!(selector, Selector::Threat) {
            return match self.select(agent, None) {
                Some(other) => self.take(agent, other, Finding::Selected),
                None if picked => self.lose(agent, LossReason::Unassigned),
                None => {}
            };
        }

        let may_switch = !target.is_sensed() && !targeting.uses_pool() && targeting.switch_when_hidden;
        let clock = self.clock();
        let has_waited = |every| handler.since_selection.is_some_and(|since| since.has_run_for(every, &clock));
        if may_switch
            || (target.is_reported() && !targeting.uses_pool())
            || targeting.retarget_every.is_some_and(has_waited)
        {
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
        self.take_first_report(agent, reports, |_| true);
        let Some(handler) = self.handlers.agents.get(agent).filter(|handler| handler.bereft) else { return };
        let declined =
            handler.uses_pool() && matches!(self.handlers.selector_of(handler).innermost(), Selector::Custom(_));
        if let Some(handler) = self.handlers.agents.get_mut(agent) {
            (handler.bereft, handler.stood_down) = (false, declined);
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
        if handler.target.is_none() && !handler.uses_pool() && self.handlers.lists.of(agent).is_empty() {
            return None;
        }

        let mut candidates = std::mem::take(&mut self.handlers.scratch.candidates);
        self.handlers.gather_candidates(self.roster, agent, &mut candidates);
        let picked = self.select_among(agent, &mut candidates, margin);
        self.handlers.scratch.candidates = candidates;
        picked
    }

    fn select_among(&mut self, agent: AgentId, candidates: &mut Vec<AgentId>, margin: Option<f32>) -> Option<AgentId> {
        let mut context = self.handlers.context(self.roster, self.distances(), agent, candidates)?;
        let picked = context.pick(margin, true);
        let selector = self.handlers.selector_of(context.chooser.handler);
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
        let mut candidates: Vec<_> = among.iter().copied().filter(|&other| roster.passes(agent, other)).collect();
        self.context(roster, distances, agent, &mut candidates)?.pick(None, false)
    }

    pub(crate) fn gather_candidates(&self, roster: &Roster, agent: AgentId, candidates: &mut Vec<AgentId>) {
        candidates.clear();
        let Some((handler, gate)) = self.agents.get(agent).zip(roster.gate(agent)) else { return };
        if handler.uses_pool() {
            candidates.extend(&self.registered);
        } else {
            candidates.extend(self.contacts(agent).map(|contact| contact.agent));
        }
        candidates.retain(|&other| gate.passes(other));
    }

    fn context<'a>(
        &'a self,
        roster: &'a Roster,
        distances: &'a dyn Distances,
        agent: AgentId,
        candidates: &'a mut Vec<AgentId>,
    ) -> Option<SelectorContext<'a>> {
        let (handler, member) = (self.agents.get(agent)?, roster.get(agent)?);
        candidates.retain(|&other| self.selector_of(handler).offers(handler, other));
        Some(SelectorContext {
            chooser: Chooser { handlers: self, handler, member, roster, distances },
            candidates,
            random: member.random().clone(),
            scores: self.decisions.as_ref().map(|_| Vec::new()),
        })
    }
}

impl SelectorContext<'_> {
    fn pick(&mut self, margin: Option<f32>, may_keep_current: bool) -> Option<AgentId> {
        let Chooser { handlers, handler, member, .. } = self.chooser;
        let (candidates, kept) = (self.candidates, self.current().filter(|_| may_keep_current));
        let is_offered = |other: &AgentId| kept == Some(*other) || candidates.contains(other);
        match handlers.selector_of(handler).innermost() {
            Selector::Closest => self.closest(margin),
            Selector::First => candidates.first().copied(),
            Selector::Balanced => {
                self.candidates().min_by_key(|it| (it.load(), !it.is_current(), it.agent())).map(|it| it.agent())
            }
            Selector::Random => self.random.index(candidates.len()).map(|place| candidates[place]),
            Selector::Fixed { tag, .. } => {
                self.candidates().find(|it| !tag.is_empty() && it.member().profile().has_tag(tag)).map(|it| it.agent())
            }
            Selector::Threat => handlers.threat_table(member.id())?.choice_among(is_offered).copied(),
            Selector::Custom(name) => handlers.selectors.get(name)?.select(self).filter(is_offered),
            Selector::Manual | Selector::Aware { .. } => None,
        }
    }

    fn closest(&self, margin: Option<f32>) -> Option<AgentId> {
        let measured = self.candidates().map(|it| (it.distance(), it.agent()));
        let (distance, closest) = measured.min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))?;
        match margin.and_then(|margin| Some((margin, self.candidates().find(Candidate::is_current)?))) {
            Some((margin, current)) if distance >= margin * current.distance() => Some(current.agent()),
            _ => Some(closest),
        }
    }

    /// A run without candidates explains nothing, so the decision before it is left standing.
    fn decision(&self, picked: Option<AgentId>, margin: Option<f32>, in_tick: bool) -> Option<Decision> {
        let scores = self.scores.as_ref().filter(|_| !self.candidates.is_empty())?;
        let selector = self.chooser.handlers.selector_of(self.chooser.handler);
        let considered = |candidate: Candidate<'_>| Considered {
            agent: candidate.agent(),
            distance: Some(candidate.distance()).filter(|distance| distance.is_finite()),
            load: candidate.load(),
            threat: candidate.threat(),
            score: scores.iter().rfind(|(agent, _)| *agent == candidate.agent()).map(|&(_, score)| score),
        };
        Some(Decision {
            tick: self.clock().tick() + u64::from(!in_tick && self.clock().has_started()),
            selector: selector.clone(),
            candidates: self.candidates().map(considered).collect(),
            picked,
            margin: margin.filter(|_| *selector.innermost() == Selector::Closest && picked == self.current()),
        })
    }
}
