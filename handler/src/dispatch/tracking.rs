//! A handler's tick: validate, take reports, track, select. [`Dispatch::lose`] and [`Dispatch::take`] are the only
//! places where a target changes.

use std::hint::black_box;
use std::time::Duration;

use hulldown_core::internal::{FETCHED_AT_ONCE, MemberExt, NewEvent, RosterExt};
use hulldown_core::{AgentId, Event, LossReason, Member, Source, TimerKind, Vec3};

use super::Dispatch;
use crate::handler::Handler;
use crate::report::Report;
use crate::target::{News, Target};

/// How an agent comes by a target.
#[derive(Clone, Copy)]
pub(crate) enum Finding {
    Selected,
    Reported(Source, Vec3),
    Ordered { picked: bool },
}

impl Dispatch<'_> {
    pub(crate) fn run_handlers(&mut self) {
        let reports = self.take_reports();
        self.handlers.airwaves.build_index();
        self.find_awake(&reports);
        let (awake, mut rest) = (std::mem::take(&mut self.handlers.scratch.awake), reports.as_slice());
        for agents in awake.chunks(FETCHED_AT_ONCE) {
            self.fetch(agents);
            for &agent in agents {
                let start = rest.iter().take_while(|report| report.to < agent).count();
                let count = rest[start..].iter().take_while(|report| report.to == agent).count();
                let own;
                (own, rest) = rest[start..].split_at(count);
                self.run_handler(agent, own);
            }
        }
        self.handlers.scratch.awake = awake;
        self.handlers.scratch.reports = reports;
    }

    /// Touches what the next handlers will read of other agents, who lie anywhere in memory.
    fn fetch(&self, agents: &[AgentId]) {
        let changes = Some(self.roster.changes().count());
        for &agent in agents {
            let unsure = self.handlers.agents.get(agent).filter(|it| it.target_passed_as_of != changes);
            let target = unsure.and_then(|it| self.roster.get(it.target.as_ref()?.agent));
            let own = self.roster.get(agent).and_then(Member::placement).map(|own| own.position.x);
            black_box((own, target.map(Member::filter_key), self.handlers.lists.of(agent).agents().take(8).max()));
        }
    }

    fn run_handler(&mut self, agent: AgentId, reports: &[Report]) {
        let Some(handler) = self.handlers.agents.get(agent) else { return };
        if !handler.was_living || handler.settings.target.is_none() {
            return;
        }
        let reports = if handler.uses_pool() { &[] } else { reports };
        if let Some(target) = &handler.target {
            // The target lies anywhere in memory, so it is not looked at while nobody has changed.
            let has_passed = handler.target_passed_as_of == Some(self.roster.changes().count());
            let may_object =
                || handler.eligibility(self.handlers.selector_of(handler)).is_some_and(|it| it.may_object());
            if has_passed && !may_object() {
                self.track(agent, reports);
            } else if let Some(reason) = self.fault_of(agent, handler, target) {
                self.lose(agent, reason);
            } else {
                self.note_that_target_passes(agent);
                self.track(agent, reports);
            }
        }
        self.choose(agent, reports);
    }

    /// Why the target can be kept no longer, held or not.
    fn fault_of(&self, agent: AgentId, handler: &Handler, target: &Target) -> Option<LossReason> {
        let Some(other) = self.roster.get(target.agent) else { return Some(LossReason::Despawned) };
        let gate = self.roster.gate(agent)?;
        if gate.admits(other.filter_key()) {
            return handler.eligibility(self.handlers.selector_of(handler)).filter(|_| target.picked)?.objection(other);
        }
        let (member, life) = (self.roster.get(agent)?, other.profile().life);
        let flags_refuse_life = !gate.is_custom() && !member.profile().filter.admits_life(life);
        let life_ended_pass = life != target.life && (gate.is_custom() || member.exception().is_some());
        Some(if flags_refuse_life || life_ended_pass { LossReason::Dead } else { LossReason::Filtered })
    }

    fn note_that_target_passes(&mut self, agent: AgentId) {
        let Some(handler) = self.handlers.agents.get_mut(agent) else { return };
        let Some(target) = &mut handler.target else { return };
        let is_built_in = self.roster.gate(agent).is_some_and(|gate| !gate.is_custom());
        handler.target_passed_as_of = is_built_in.then(|| self.roster.changes().count());
        let life = self.roster.get(target.agent).map_or(target.life, |other| other.profile().life);
        if std::mem::replace(&mut target.life, life) != life {
            self.roster.set_exception(agent, None);
        }
    }

    fn track(&mut self, agent: AgentId, reports: &[Report]) {
        let clock = self.clock();
        let Some(target) = self.handlers.agents.get_mut(agent).and_then(|handler| handler.target.as_mut()) else {
            return;
        };
        let other = target.agent;
        let was_hidden = !std::mem::take(&mut target.fresh) && !target.is_sensed();
        let Some(target) = self.observe(agent, self.last_reported(agent, other, reports)) else { return };

        if target.is_sensed() {
            if was_hidden {
                self.events.push(Event::target_regained(agent, other));
            }
        } else if target.lose_timer.is_some_and(|timer| timer.has_ended(&clock)) {
            self.lose(agent, LossReason::Timeout);
        }
    }

    /// Brings what the agent knows of its target up to date with the lists, and with a report of where it is.
    fn observe(&mut self, agent: AgentId, reported_at: Option<Vec3>) -> Option<&Target> {
        let clock = self.clock();
        let handler = self.handlers.agents.get_mut(agent)?;
        let other = handler.target.as_ref()?.agent;
        // Between ticks the lists are old, so they say nothing of a target that a command has just found.
        let contact = handler.contact(&self.handlers.lists, agent, other).filter(|_| self.in_tick);
        let meter = handler.uses_pool().then(|| handler.meter(other).copied()).flatten();
        let (target, targeting) = (handler.target.as_mut()?, handler.settings.target.as_ref()?);
        target.clock = clock;
        if let Some(contact) = contact {
            target.sense(&contact, targeting.fire_range, &clock);
            return Some(target);
        }

        target.hide();
        let placement_of = |agent| self.roster.get(agent).and_then(Member::placement);
        let is_told = targeting.uses_pool() && handler.settings.awareness.is_none();
        // An order tells where the target is: at once, or else when the world is first read.
        let is_owed_place = target.news == News::Nothing && target.source == Source::Assigned;
        if let Some(position) = reported_at {
            target.learn(News::Report, position, Vec3::ZERO, &clock);
            target.lose_timer = None;
        } else if let Some(at) = is_told.then(|| placement_of(other)).flatten() {
            target.learn(News::Told, at.position, at.velocity, &clock);
        } else if let Some(at) = is_owed_place.then(|| placement_of(other)).flatten() {
            target.learn(News::Order, at.position, Vec3::ZERO, &clock);
        } else if let Some(meter) = meter
            && let Some(place) = meter.place()
            && (!target.is_located() || meter.since_noticed.elapsed(&clock) < target.news_age())
        {
            target.learn(News::Memory, place, Vec3::ZERO, &clock);
            target.since_news = meter.since_noticed;
        }

        let own_position = placement_of(agent).map_or(Vec3::ZERO, |at| at.position);
        if !target.is_located() {
            target.position = own_position;
        }
        let measured = || self.distances.unwrap_or(&*self.roster).distance(agent, other);
        target.distance = is_told.then(measured).flatten().unwrap_or_else(|| own_position.distance(target.position));

        if targeting.uses_pool() || target.held {
            target.lose_timer = None;
        } else if target.lose_timer.is_none() && self.in_tick {
            let kind = target.timer_kind();
            let length = if kind == TimerKind::Internal { targeting.lose_internal } else { targeting.lose_external };
            target.lose_timer = Some(clock.timer(length));
            self.events.push(Event::lose_timer_started(agent, other, kind, length.as_secs_f64(), target.position));
        }
        Some(target)
    }

    /// Makes `other` the agent's target, in place of any that it has.
    pub(crate) fn take(&mut self, agent: AgentId, other: AgentId, finding: Finding) {
        let Some(life) = self.roster.get(other).map(|member| member.profile().life) else { return };
        if self.handlers.target(agent).is_some_and(|target| target.agent == other) {
            return;
        }
        self.lose(agent, LossReason::Replaced);
        let clock = self.clock();
        let Some(handler) = self.handlers.agents.get_mut(agent) else { return };
        let (source, picked, reported_at) = match finding {
            Finding::Selected => (if handler.uses_pool() { Source::Pool } else { Source::Sensor }, true, None),
            Finding::Reported(source, position) => (source, false, Some(position)),
            Finding::Ordered { picked } => (Source::Assigned, picked, None),
        };
        handler.target = Some(Target { picked, fresh: !self.in_tick, ..Target::new(other, source, life, &clock) });
        (handler.needs_selection, handler.stood_down, handler.target_passed_as_of) = (false, false, None);
        // After a command, the next tick starts it.
        handler.since_selection = self.in_tick.then(|| clock.timer(Duration::ZERO));
        let load = self.handlers.loads.get_or_insert_with(other, || 0);
        *load = load.saturating_add(1);
        self.handlers.changed_targets.push(agent);
        self.events.push(Event::target_found(agent, other, source));
        self.observe(agent, reported_at);
    }

    /// Ends the agent's target, if it has one, and with it its role, its hold and the timer of its stare.
    pub(crate) fn lose(&mut self, agent: AgentId, reason: LossReason) {
        let Some(other) = self.handlers.target(agent).map(Target::agent) else { return };
        self.handlers.changed_targets.push(agent);
        self.events.push(Event::target_lost(agent, other, reason));
        self.drop_role(agent);
        self.roster.set_exception(agent, None);
        if let Some(load) = self.handlers.loads.get_mut(other) {
            *load = load.saturating_sub(1);
        }
        let Some(handler) = self.handlers.agents.get_mut(agent) else { return };
        handler.target = None;
        handler.needs_selection = true;
        if let Some((reading, stare)) = handler.stare.as_mut().zip(handler.settings.stare.as_ref()) {
            reading.start_over(stare);
        }
        if handler.uses_pool() {
            self.note_orphan(agent, other, reason);
        }
    }

    pub(crate) fn target_mut(&mut self, agent: AgentId) -> Option<&mut Target> {
        self.handlers.agents.get_mut(agent)?.target.as_mut()
    }
}
