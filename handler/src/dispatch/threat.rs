//! How the world feeds the threat tables, and how they step in it.

use hulldown_core::internal::{NewEvent, RosterExt};
use hulldown_core::{AgentId, Error, Event, Life, Member, ThreatRefusal, ThreatResult};

use super::Dispatch;
use crate::{DEFAULT_THREAT_INSTANCE, Hit, Selector, ThreatBook, ThreatCommand, ThreatEvent};

impl Dispatch<'_> {
    /// Runs a command on an instance of threat tables. One that names an agent which does not exist is invalid.
    pub fn threat(&mut self, instance: &str, command: ThreatCommand<AgentId>) -> Result<ThreatResult, ThreatRefusal> {
        let named = [command.enemy(), command.actor(), command.beneficiary()];
        if named.into_iter().flatten().any(|&agent| self.roster.get(agent).is_none()) {
            let (enemy, actor) = (command.enemy().copied(), command.actor().copied());
            self.events.push(Event::threat_refused(
                instance.into(),
                command.op(),
                enemy,
                actor,
                ThreatRefusal::Invalid,
            ));
            return Err(ThreatRefusal::Invalid);
        }
        self.edit_threat(|book, events| book.apply(instance, command, events))
    }

    /// Gives `edit` the threat tables, to create, remove, configure or load instances and to add hooks. The events that
    /// it collects become the world's.
    pub fn edit_threat<T>(
        &mut self,
        edit: impl FnOnce(&mut ThreatBook<AgentId>, &mut Vec<ThreatEvent<AgentId>>) -> T,
    ) -> T {
        // The game may enter anybody, also the dead.
        self.handlers.refreshed_at = None;
        self.change_threat(edit)
    }

    fn change_threat<T>(
        &mut self,
        edit: impl FnOnce(&mut ThreatBook<AgentId>, &mut Vec<ThreatEvent<AgentId>>) -> T,
    ) -> T {
        let mut events = std::mem::take(&mut self.handlers.scratch.threat_events);
        self.handlers.threat.serve_world();
        let answer = edit(&mut self.handlers.threat, &mut events);
        self.events.extend(events.drain(..).map(|event| match event {
            ThreatEvent::Created { instance } => Event::threat_created(instance),
            ThreatEvent::Removed { instance } => Event::threat_removed(instance),
            ThreatEvent::Changed { instance, op, enemy, actor, result } => {
                Event::threat_changed(instance, op, enemy, actor, result)
            }
            ThreatEvent::Refused { instance, op, enemy, actor, reason } => {
                Event::threat_refused(instance, op, enemy, actor, reason)
            }
        }));
        self.handlers.scratch.threat_events = events;
        answer
    }

    /// Tells that `by` restored `amount` of an agent's health, which counts as threat wherever that agent is engaged.
    pub fn heal(&mut self, agent: AgentId, by: AgentId, amount: f32) -> Result<(), Error> {
        self.roster.require(agent)?;
        let healer_is_dead = self.roster.require(by)?.profile().life == Life::Dead;
        Error::check_range("amount", amount, 0.0..=f32::MAX)?;
        let is_engaged =
            self.handlers.threat.get(DEFAULT_THREAT_INSTANCE).is_some_and(|tables| tables.has_actor(&agent));
        if is_engaged && amount > 0.0 && !healer_is_dead {
            self.feed(ThreatCommand::heal(by, agent, f64::from(amount)));
        }
        Ok(())
    }

    pub(crate) fn feed_damage(&mut self, victim: AgentId, hit: Hit) {
        let targeting = self.handlers.settings(victim).and_then(|settings| settings.target.as_ref());
        if targeting.is_some_and(|targeting| targeting.auto_engage) && self.roster.passes(victim, hit.by) {
            self.engage_if_absent(victim, hit.by);
        }
        if self.handlers.threat_table(victim).is_some() {
            self.feed(ThreatCommand::damage(victim, hit.by, f64::from(hit.amount)));
        }
    }

    fn engage_if_absent(&mut self, enemy: AgentId, actor: AgentId) {
        if self.handlers.threat_table(enemy).is_none_or(|table| table.row(&actor).is_none()) {
            self.feed(ThreatCommand::engage(enemy, actor));
        }
    }

    /// A refusal needs no answer here: its event tells of it.
    fn feed(&mut self, command: ThreatCommand<AgentId>) {
        if ![command.enemy(), command.actor()]
            .into_iter()
            .flatten()
            .all(|&it| self.roster.get(it).is_some_and(Member::is_living))
        {
            self.handlers.refreshed_at = None;
        }
        self.change_threat(|book, events| book.apply(DEFAULT_THREAT_INSTANCE, command, events).ok());
    }

    pub(crate) fn advance_threat(&mut self) {
        self.handlers.threat.instances_mut().for_each(|(_, tables)| tables.find_tables_by(|agent| agent.slot()));
        let changes = self.roster.changes().count();
        let filters_hold = self.handlers.scratch.engaged_as_of.replace(changes) == Some(changes);
        let filters_hold = filters_hold && !self.handlers.scratch.never_sleeps;
        self.for_each(
            |agents| &agents.auto_engaging,
            |this, agent| {
                if !(filters_hold && this.has_same_candidates(agent)) {
                    this.engage_new_candidates(agent);
                }
            },
        );
        // Taken out, so that the test of who is eligible can read the rest.
        let mut book = std::mem::replace(&mut self.handlers.threat, ThreatBook::empty());
        for (name, tables) in book.instances_mut() {
            tables.step_among(|&enemy, &actor| name != DEFAULT_THREAT_INSTANCE || self.is_eligible(enemy, actor));
        }
        self.handlers.threat = book;
    }

    /// Whether it is sure to have the candidates of the last tick, given that they all still pass its built-in filter.
    #[inline]
    fn has_same_candidates(&self, agent: AgentId) -> bool {
        self.handlers.agents.get(agent).is_some_and(|handler| {
            handler.settings.awareness.is_none()
                && !handler.uses_pool()
                && self.handlers.lists.of(agent).agents().eq(handler.last_candidates.iter().copied())
                && (handler.target_passed_as_of == self.handlers.scratch.engaged_as_of
                    || self.roster.gate(agent).is_some_and(|gate| !gate.is_custom()))
        })
    }

    fn engage_new_candidates(&mut self, agent: AgentId) {
        let Some(handler) = self.handlers.agents.get_mut(agent).filter(|handler| handler.was_living) else { return };
        let before = std::mem::take(&mut handler.last_candidates);
        let mut now = std::mem::take(&mut self.handlers.scratch.candidates);
        // A pool agent engages also those whom its selector would not yet be offered.
        self.handlers.gather_candidates(self.roster, agent, Some(&Selector::Closest), &mut now);
        for &other in now.iter().filter(|other| before.binary_search(other).is_err()) {
            self.engage_if_absent(agent, other);
        }
        let mut kept = before;
        kept.clone_from(&now);
        kept.sort_unstable();
        self.handlers.scratch.candidates = now;
        if let Some(handler) = self.handlers.agents.get_mut(agent) {
            handler.last_candidates = kept;
        }
    }

    /// An enemy that follows its table passes over whoever is neither a candidate nor its target.
    fn is_eligible(&self, enemy: AgentId, actor: AgentId) -> bool {
        let Some(handler) = self.handlers.agents.get(enemy) else { return true };
        let selector = self.handlers.selector_of(handler);
        let Some(rules) = handler.eligibility(selector).filter(|_| *selector.innermost() == Selector::Threat) else {
            return true;
        };
        let passes = || self.roster.passes(enemy, actor);
        if handler.target.as_ref().is_some_and(|target| target.agent == actor) {
            return handler.target_passed_as_of == Some(self.roster.changes().count()) || passes();
        }
        let is_listed = match rules.uses_pool() {
            true => self.handlers.registered.contains(&actor),
            false => self.handlers.lists.of(enemy).agents().any(|other| other == actor),
        };
        is_listed && rules.why_no_candidate(actor, passes(), true).is_none()
    }

    /// Makes the table agree with a selector that had to pass over its choice.
    pub(crate) fn settle_threat_choice(&mut self, enemy: AgentId, picked: Option<AgentId>) {
        if let Some((_, tables)) =
            self.handlers.threat.instances_mut().find(|(name, _)| *name == DEFAULT_THREAT_INSTANCE)
        {
            tables.set_choice(&enemy, picked);
        }
    }

    /// Drops the agent's own tables and, if it is `gone`, its rows on those of others.
    pub(crate) fn remove_from_threat(&mut self, agent: AgentId, gone: bool) {
        self.change_threat(|book, events| book.remove_fallen(&agent, gone, events));
    }

    /// Those who still have a table although they do not live, or a row although they are dead or gone.
    pub(crate) fn stale_in_threat(&self) -> impl Iterator<Item = AgentId> {
        let life_of = |agent| self.roster.get(agent).map(Member::profile).map_or(Life::Dead, |profile| profile.life);
        self.handlers.threat.all_tables().flat_map(move |table| {
            let enemy = Some(*table.enemy()).filter(|&enemy| life_of(enemy) != Life::Living);
            table.rows().iter().map(|row| row.actor).filter(move |&actor| life_of(actor) == Life::Dead).chain(enemy)
        })
    }
}
