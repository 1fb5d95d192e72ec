//! What changes handlers: a tick, step by step, and commands.

mod awareness;
mod choosing;
mod measurements;
mod observations;
mod orders;
mod pool;
mod reports;
mod roles;
mod signals;
mod sleep;
mod stares;
mod threat;
mod tracking;
mod tracks;

use hulldown_core::internal::{Helpers, RosterExt, owner_of_slot, recycle};
use hulldown_core::{AgentId, Clock, Distances, Error, Event, Life, LossReason, Roster, TargetLists};

use crate::agent_lists::{AgentList, AgentsByFeature};
use crate::handler::Handler;
use crate::{Handlers, Handling};

/// [`Handlers`] together with what a tick or a command needs: the roster, and somewhere to put events.
///
/// Commands act at once, on the lists of the last tick. The timers that they cause start on the next.
pub struct Dispatch<'a> {
    pub(crate) handlers: &'a mut Handlers,
    pub(crate) roster: &'a mut Roster,
    pub(crate) events: &'a mut Vec<Event>,
    pub(crate) distances: Option<&'a dyn Distances>,
    pub(crate) helpers: Option<Helpers<'a>>,
    /// False for commands, whose events belong to the next tick.
    pub(crate) in_tick: bool,
}

impl Handlers {
    /// Opens the handlers for a tick or for commands. Events are appended to `events`.
    pub fn dispatch<'a>(&'a mut self, roster: &'a mut Roster, events: &'a mut Vec<Event>) -> Dispatch<'a> {
        Dispatch { handlers: self, roster, events, distances: None, helpers: None, in_tick: false }
    }
}

impl<'a> Dispatch<'a> {
    /// Measures the distances to those who need not be sensed by this, and not from centre to centre.
    #[must_use]
    pub fn measuring_by(mut self, distances: &'a dyn Distances) -> Self {
        self.distances = Some(distances);
        self
    }

    /// Runs one tick on `lists`: awareness, tracks, threat tables, each handler in agent order, roles, stares.
    ///
    /// Ticks may be skipped, since the lists carry their time. Lists that were already run are passed over.
    pub fn update(&mut self, lists: &TargetLists) {
        let before = self.handlers.scratch.released_at.take().unwrap_or(self.clock());
        if before.has_started() && before == *lists.clock() {
            return;
        }
        let dt =
            if before.has_started() { lists.clock().time().saturating_sub(before.time()) } else { lists.clock().dt() };
        self.handlers.lists = lists.clone();
        recycle(&mut self.handlers.changed_targets, self.roster.ids().len());
        self.in_tick = true;

        self.refresh_everyone();
        self.advance_awareness(dt);
        self.advance_tracks();
        self.advance_threat();
        self.run_handlers();
        self.announce_orphans();
        self.deal_roles();
        self.read_stares();
        self.send_signals();
        self.note_who_is_alert();
        self.in_tick = false;
    }

    /// Gives an agent its settings, or changes them. It keeps its target and timers; what it loses is closed.
    pub fn configure(&mut self, agent: AgentId, settings: Handling) -> Result<(), Error> {
        let was_living = self.roster.require(agent)?.is_living();
        self.handlers.check(&settings)?;
        let had_handler = self.handlers.settings(agent).is_some_and(|old| old.target.is_some());
        let initial_target = settings.target.as_ref().and_then(|it| it.initial_target).filter(|_| !had_handler);
        initial_target.map(|target| self.roster.require(target)).transpose()?;

        self.close_all_but(agent, &settings);
        if settings == Handling::new() {
            self.drop_handler(agent);
            return Ok(());
        }
        self.free_slot_of(agent);
        self.handlers.by_feature.enter(agent, Some(&settings));
        let settings = self.handlers.scratch.recent_settings.share(settings.into());
        let handler = self.handlers.agents.get_or_insert_with(agent, || Handler { was_living, ..Handler::default() });
        handler.stare = settings.stare.as_ref().map(|stare| stare.reading_from(handler.stare.take()));
        (handler.settings, handler.knows_all_as_of) = (settings, None);
        handler.stood_down &= handler.uses_pool();
        if handler.uses_pool() {
            self.handlers.airwaves.receivers.remove(agent);
        }
        initial_target.map_or(Ok(()), |target| self.assign(agent, Some(target)))
    }

    /// Acts at once on an agent's death, revival or removal from the roster. Otherwise the next tick does.
    pub fn refresh(&mut self, agent: AgentId) {
        let life = self.roster.get(agent).map(|member| member.profile().life);
        let living = life == Some(Life::Living);
        if let Some(handler) = self.handlers.agents.get_mut(agent)
            && std::mem::replace(&mut handler.was_living, living)
            && !living
        {
            self.close_all_but(agent, &Handling::new());
        }
        if !living {
            self.handlers.reports.retain(|report| report.to != agent);
            self.handlers.airwaves.receivers.remove(agent);
            self.handlers.noticed.retain(|noticed| noticed.by != agent);
            self.handlers.new_observations.retain(|(observer, _)| *observer != agent);
            self.handlers.track_news.retain(|news| news.to != agent);
            self.handlers.received_measurements.retain(|(receiver, _)| *receiver != agent);
            self.remove_from_threat(agent, life != Some(Life::Dying));
        }
        if life.is_none() {
            self.drop_handler(agent);
            self.depart_from_pool(agent);
        }
    }

    fn refresh_everyone(&mut self) {
        let count = self.roster.changes().count();
        if self.handlers.refreshed_at.replace(count) == Some(count) {
            return;
        }
        let (handlers, roster) = (&*self.handlers, &*self.roster);
        let living = |agent| roster.get(agent).map(|member| member.is_living());
        let changed = handlers.agents.iter().filter(|(agent, handler)| living(*agent) != Some(handler.was_living));
        let departed = handlers.registered.iter().copied().filter(|&agent| roster.get(agent).is_none());
        let mut stale: Vec<_> = changed.map(|(agent, _)| agent).chain(departed).chain(self.stale_in_threat()).collect();
        stale.sort_unstable();
        stale.dedup();
        stale.into_iter().for_each(|agent| self.refresh(agent));
    }

    /// Closes whatever is open in the parts that `kept` lacks.
    fn close_all_but(&mut self, agent: AgentId, kept: &Handling) {
        if kept.awareness.is_none() {
            self.forget_everyone(agent);
        }
        if kept.memory.is_none() {
            self.handlers.tracks.remove(agent);
            self.handlers.fusions.remove(agent);
        }
        if !kept.radio.as_ref().is_some_and(|radio| radio.share) {
            self.handlers.next_shares.remove(agent);
        }
        if kept.target.is_none() {
            self.lose(agent, LossReason::Disabled);
        }
        if !kept.target.as_ref().is_some_and(|targeting| targeting.roles) {
            self.drop_role(agent);
        }
        if !kept.stare.as_ref().is_some_and(|stare| stare.enabled) {
            self.clear_stare(agent);
        }
        let Some(handler) = self.handlers.agents.get_mut(agent) else { return };
        if kept.target.is_none() {
            (handler.stood_down, handler.needs_selection, handler.since_selection) = (false, false, None);
        }
        if !kept.target.as_ref().is_some_and(|targeting| targeting.auto_engage) {
            handler.last_candidates.clear();
        }
    }

    /// An agent that left the roster unannounced may still hold the slot, and must be closed before it is overwritten.
    fn free_slot_of(&mut self, agent: AgentId) {
        if let Some(last_owner) = owner_of_slot(&self.handlers.agents, agent).filter(|&owner| owner != agent) {
            self.refresh(last_owner);
        }
    }

    fn drop_handler(&mut self, agent: AgentId) {
        if self.handlers.agents.remove(agent).is_some() {
            self.handlers.by_feature.enter(agent, None);
            self.handlers.decisions.as_mut().and_then(|decisions| decisions.remove(agent));
        }
    }

    #[inline]
    pub(crate) fn clock(&self) -> Clock {
        *self.handlers.lists.clock()
    }

    pub(crate) fn distances(&self) -> &dyn Distances {
        self.distances.unwrap_or(&*self.roster)
    }

    /// Calls `act` for each agent on a list, in agent order.
    #[inline]
    pub(crate) fn for_each(
        &mut self,
        list: fn(&AgentsByFeature) -> &AgentList,
        mut act: impl FnMut(&mut Self, AgentId),
    ) {
        let mut place = 0;
        while let Some(&agent) = list(&self.handlers.by_feature).ids().get(place) {
            act(self, agent);
            place += 1;
        }
    }
}
