use std::sync::Arc;

use hulldown_core::declared::Declared;

use hulldown_core::internal::{Plugins, Recent};
use hulldown_core::{
    AgentId, AgentMap, AwarenessState, Clock, Contact, Distances, Error, Roster, TargetLists, Timer, Vec3,
};

use crate::agent_lists::AgentsByFeature;
use crate::airwaves::Airwaves;
use crate::awareness::Noticed;
use crate::custom_selector::known_gap;
use crate::fusion::{Contribution, Dated, Fusion};
use crate::handler::Handler;
use crate::inboxes::Inboxes;
use crate::observation::Observation;
use crate::radio::Sighting;
use crate::receivers::Receivers;
use crate::report::Report;
use crate::role::Contender;
use crate::track::{Track, TrackNews};
use crate::{
    CustomSelector, DEFAULT_THREAT_INSTANCE, Decision, Handling, Meter, Pool, Role, Selector, StareReading, Target,
    ThreatBook, ThreatEvent, ThreatTable,
};

/// Memory that a tick reuses, so that it allocates nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scratch {
    pub candidates: Vec<AgentId>,
    pub receivers: Receivers,
    pub others: Vec<AgentId>,
    pub shared: Vec<Sighting>,
    pub inboxes: Inboxes,
    pub measured: Vec<Dated>,
    pub reports: Vec<Report>,
    pub contenders: Vec<Contender>,
    pub threat_events: Vec<ThreatEvent<AgentId>>,
    pub recent_settings: Recent<Handling>,
    /// Those who did not sleep through the last tick, in agent order.
    pub awake: Vec<AgentId>,
    pub awake_by_helping: Vec<Vec<AgentId>>,
    /// Has every step done in full on every tick, for tests to compare with.
    pub never_sleeps: bool,
    /// The count of the roster's changes when every handler's `last_candidates` were last found.
    pub engaged_as_of: Option<u64>,
    /// What stands in for the lists while they are released, and their clock meanwhile.
    pub no_lists: TargetLists,
    pub released_at: Option<Clock>,
}

/// Every agent's target handler, and what they share: the target pool, role slots and threat tables.
///
/// This type answers questions. Ticks and commands go through [`dispatch`](Self::dispatch).
///
/// ```
/// # use hulldown_core::*;
/// # use hulldown_handler::*;
/// let (mut roster, mut handlers, mut events) = (Roster::new(), Handlers::new(), Vec::new());
/// let guard = roster.insert(Profile::new().team(1))?;
/// let fox = roster.insert(Profile::new().team(2))?;
/// handlers.dispatch(&mut roster, &mut events).configure(guard, Handling::new().target(Targeting::new()))?;
///
/// // A game with other physics makes the lists itself.
/// let lists = Publisher::new().publish(&Clock::new(), |lists| lists.list(guard, [Contact::new(fox, Vec3::X, 1.0)]));
/// handlers.dispatch(&mut roster, &mut events).update(&lists);
/// assert_eq!(handlers.target(guard).map(Target::agent), Some(fox));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Handlers {
    pub(crate) agents: AgentMap<Handler>,
    pub(crate) by_feature: AgentsByFeature,
    /// How many agents are on each target.
    pub(crate) loads: AgentMap<u32>,
    pub(crate) lists: TargetLists,
    pub(crate) reports: Vec<Report>,
    pub(crate) noticed: Vec<Noticed>,
    pub(crate) default_selector: Selector,
    pub(crate) pool: Pool,
    pub(crate) registered: Vec<AgentId>,
    /// Spares `register` a look at every handler.
    pub(crate) any_stood_down: bool,
    /// Those who despawned out of the pool since the last tick.
    pub(crate) departed: Vec<AgentId>,
    /// Pairs of a registered target and a pool agent that it left on this tick.
    pub(crate) orphans: Vec<(AgentId, AgentId)>,
    pub(crate) since_round: Option<Timer>,
    pub(crate) threat: ThreatBook<AgentId>,
    /// Of each agent with a memory, in agent order.
    pub(crate) tracks: AgentMap<Vec<Track>>,
    pub(crate) track_news: Vec<TrackNews>,
    /// For each radio that shares: whom it has told of, in agent order, and the time until it does again.
    pub(crate) next_shares: AgentMap<Vec<(AgentId, Timer)>>,
    /// What each agent would investigate, and the time since it noticed that.
    pub(crate) observations: AgentMap<(Observation, Timer)>,
    pub(crate) new_observations: Vec<(AgentId, Observation)>,
    pub(crate) airwaves: Airwaves,
    /// Of each agent that has had a measurement.
    pub(crate) fusions: AgentMap<Fusion>,
    /// What radios sent as the last tick ended, each with its receiver.
    pub(crate) received_measurements: Vec<(AgentId, Dated)>,
    /// The count of the roster's changes when the dead and the gone were last cleared away.
    pub(crate) refreshed_at: Option<u64>,
    pub(crate) selectors: Plugins<dyn CustomSelector>,
    /// Kept only while explaining.
    pub(crate) decisions: Option<AgentMap<Arc<Decision>>>,
    pub(crate) warned_of_no_awareness: bool,
    /// Those whose target has changed since the last tick began.
    pub(crate) changed_targets: Vec<AgentId>,
    pub(crate) scratch: Scratch,
}

impl Handlers {
    /// No handlers, an empty pool, and the threat instance `default`.
    pub fn new() -> Self {
        Self::default()
    }

    /// An agent's settings, if it has any here.
    pub fn settings(&self, agent: AgentId) -> Option<&Handling> {
        self.agents.get(agent).map(|handler| &*handler.settings)
    }

    /// What an agent knows of its target.
    #[inline]
    pub fn target(&self, agent: AgentId) -> Option<&Target> {
        self.agents.get(agent)?.target.as_ref()
    }

    /// Those whom an agent senses and, if it has awareness, has detected; in agent order.
    pub fn contacts(&self, agent: AgentId) -> impl Iterator<Item = Contact> {
        let handler = self.agents.get(agent);
        self.lists.of(agent).iter().filter(move |contact| handler.is_none_or(|handler| handler.knows(contact.agent)))
    }

    /// The lists of the last tick as the agents know them. A contact that is an estimate is where its track has it.
    pub fn lists(&self) -> &TargetLists {
        &self.lists
    }

    /// The gap between the surfaces of two agents, as far as the first can tell: for an estimate, to where that has the other.
    pub fn known_gap(&self, roster: &Roster, distances: &dyn Distances, agent: AgentId, other: AgentId) -> Option<f32> {
        known_gap((&self.lists, roster, distances), agent, other)
    }

    /// Who is on `target`, in agent order.
    pub fn agents_on(&self, target: AgentId) -> impl Iterator<Item = AgentId> {
        let is_on = move |&agent: &AgentId| self.target(agent).is_some_and(|own| own.agent == target);
        self.by_feature.all.ids().iter().copied().filter(is_on).take(self.load(target) as usize)
    }

    /// How many agents are on `target`.
    pub fn load(&self, target: AgentId) -> u32 {
        self.loads.get(target).copied().unwrap_or(0)
    }

    /// How many of those on `target` hold the role of that name.
    pub fn role_count(&self, target: AgentId, role: &str) -> usize {
        self.agents_on(target).filter(|&agent| self.role(agent).is_some_and(|own| own.name() == role)).count()
    }

    /// An agent's role on its target.
    pub fn role(&self, agent: AgentId) -> Option<&Role> {
        self.agents.get(agent)?.role.as_ref()
    }

    /// The target pool, in the order of registration.
    pub fn registered(&self) -> &[AgentId] {
        &self.registered
    }

    /// The settings of the pool and its roles.
    pub fn pool(&self) -> &Pool {
        &self.pool
    }

    /// An agent's awareness meters that are not at rest, in agent order.
    #[inline]
    pub fn meters(&self, agent: AgentId) -> &[Meter] {
        self.agents.get(agent).map_or(&[], |handler| &handler.meters)
    }

    /// How well `agent` knows `other`; `None` if it has no awareness.
    pub fn awareness(&self, agent: AgentId, other: AgentId) -> Option<AwarenessState> {
        let handler = self.agents.get(agent)?;
        handler.settings.awareness.as_ref().map(|_| handler.awareness_of(other))
    }

    /// Where an agent last noticed something, or heard or glimpsed somebody whom it is suspicious of.
    pub fn investigate(&self, agent: AgentId) -> Option<Vec3> {
        self.observation(agent).map(|it| it.position).or_else(|| self.latest_suspect(agent)?.place())
    }

    /// What an agent has noticed, for as long as that is its place to [investigate](Self::investigate).
    pub fn observation(&self, agent: AgentId) -> Option<&Observation> {
        self.observations.get(agent).map(|(observation, _)| observation)
    }

    /// What an agent remembers of others, in agent order. Empty without a [`Memory`](crate::Memory).
    pub fn tracks(&self, agent: AgentId) -> &[Track] {
        self.tracks.get(agent).map_or(&[], Vec::as_slice)
    }

    /// What `agent` remembers of `other`.
    pub fn track(&self, agent: AgentId, other: AgentId) -> Option<&Track> {
        Track::find(self.tracks(agent), other)
    }

    /// The sensors whose measurements make up a track that [is an estimate](Track::is_estimate), the latest last.
    pub fn contributions(&self, agent: AgentId, other: AgentId) -> &[Contribution] {
        self.fusions.get(agent).and_then(|fusion| fusion.estimate(other)).map_or(&[], |it| &it.contributions)
    }

    /// Of those whom an agent remembers, the one that has done it the most damage.
    pub fn worst_attacker(&self, agent: AgentId) -> Option<&Track> {
        Track::worst_attacker(self.tracks(agent))
    }

    /// How directly an agent's target aims at it; `None` if it has no `stare`.
    pub fn stare(&self, agent: AgentId) -> Option<&StareReading> {
        self.agents.get(agent)?.stare.as_deref()
    }

    /// The threat tables.
    pub fn threat(&self) -> &ThreatBook<AgentId> {
        &self.threat
    }

    /// An enemy's table in the instance that the world feeds.
    pub fn threat_table(&self, enemy: AgentId) -> Option<&ThreatTable<AgentId>> {
        self.threat.get(DEFAULT_THREAT_INSTANCE)?.table(&enemy)
    }

    /// The name of every custom selector, sorted.
    pub fn selector_names(&self) -> impl Iterator<Item = &str> {
        self.selectors.names()
    }

    /// Registers a game's own selector under a name for [`Selector::custom`], in place of any of that name.
    pub fn add_selector(&mut self, name: &str, selector: impl CustomSelector) {
        self.selectors.insert(name, Arc::new(selector));
    }

    /// Sets the selector of every agent that has none of its own.
    pub fn set_default_selector(&mut self, selector: Selector) -> Result<(), Error> {
        selector.check(&self.selectors)?;
        self.default_selector = selector;
        Ok(())
    }

    /// Switches on the noting of each selector's [`Decision`]. It changes no choice.
    pub fn set_explaining(&mut self, explaining: bool) {
        self.decisions = explaining.then(|| self.decisions.take().unwrap_or_default());
    }

    /// Takes over the selectors and threat hooks of `other`, as is needed after deserializing.
    ///
    /// Fails if one in use is not there, or if a setting is out of range.
    pub fn attach_from(&mut self, other: &Self) -> Result<(), Error> {
        self.default_selector.check(&other.selectors)?;
        self.pool.check()?;
        self.agents.iter().try_for_each(|(_, handler)| other.check(&handler.settings))?;
        self.threat.attach_from(&other.threat)?;
        (self.selectors, self.refreshed_at) = (other.selectors.clone(), None);
        self.scratch.engaged_as_of = None;
        for (_, handler) in self.agents.iter_mut() {
            (handler.knows_all_as_of, handler.target_passed_as_of) = (None, None);
            handler.tracks_checked = None;
            handler.settings = self.scratch.recent_settings.share(handler.settings.clone());
        }
        Ok(())
    }

    /// What [`configure`](crate::Dispatch::configure) would refuse in these settings.
    pub fn check(&self, settings: &Handling) -> Result<(), Error> {
        let selector = settings.target.as_ref().and_then(|targeting| targeting.selector.as_ref());
        selector.iter().try_for_each(|selector| selector.check(&self.selectors))?;
        settings.check_ranges()
    }

    pub(crate) fn latest_suspect(&self, agent: AgentId) -> Option<&Meter> {
        // One who is always aware suspects nobody, and has many meters.
        let meters = &self.agents.get(agent).filter(|handler| handler.knows_all_as_of.is_none())?.meters;
        let suspects = meters.iter().filter(|meter| meter.state() == AwarenessState::Suspicious);
        let clock = self.lists.clock();
        suspects.reduce(|latest, meter| if meter.recency(clock) < latest.recency(clock) { meter } else { latest })
    }

    /// Builds again what a save leaves out.
    pub(crate) fn rebuild_indices(&mut self) {
        self.threat.serve_world();
        let mut agents: Vec<_> = self.agents.iter().collect();
        agents.sort_unstable_by_key(|(agent, _)| *agent);
        for (agent, handler) in agents {
            self.by_feature.enter(agent, Some(&handler.settings));
        }
        // An older agent's id must not push that of a later one in the same slot out.
        let mut targets: Vec<_> = self.agents.iter().filter_map(|(_, handler)| Some(handler.target?.agent)).collect();
        targets.sort_unstable();
        targets.into_iter().for_each(|target| *self.loads.get_or_insert_with(target, || 0) += 1);
    }

    #[inline]
    pub(crate) fn selector_of<'a>(&'a self, handler: &'a Handler) -> &'a Selector {
        let own = handler.settings.target.as_ref().and_then(|targeting| targeting.selector.as_ref());
        own.unwrap_or(&self.default_selector)
    }
}

/// Asks for the memory of a handler that comes a few after an agent's.
#[inline]
pub fn fetch_handler_after(handlers: &Handlers, agent: AgentId) {
    hulldown_core::internal::fetch_slot_after(&handlers.agents, agent);
}
