use std::any::Any;
use std::sync::Arc;
use std::time::Duration;

use hulldown_core::internal::NewEvent;
use hulldown_core::{
    AgentId, AgentMap, AwarenessState, Clock, Contact, Event, MachineState, Member, Placement, Profile, Random, Roster,
    StateChange, StateMachine, Vec3,
};
use hulldown_handler::{Handlers, Meter, Observation, Role, StareReading, Target, Targeting, ThreatTable, Track};
use hulldown_sensors::{Obstacles, Senses, SensorManager};
use rapier3d::math::Pose;

use super::orders::Orders;
use super::radio_status::RadioStatus;
use super::request::{Request, RequestKind, SensorOrder};
use super::resources::Resources;
use super::status::Shown;
use super::wake::Wake;
use crate::layer::Layer;

/// The stages before the brains, from which each context is cut.
pub(crate) struct Stages<'a> {
    pub roster: &'a mut Roster,
    pub(super) sensors: &'a SensorManager,
    pub(super) handlers: &'a Handlers,
    pub(super) clock: Clock,
}

impl<'a> Stages<'a> {
    pub(crate) fn new(
        roster: &'a mut Roster,
        sensors: &'a SensorManager,
        handlers: &'a Handlers,
        clock: Clock,
    ) -> Self {
        Self { roster, sensors, handlers, clock }
    }

    #[inline]
    pub(super) fn context<'b>(
        &'b self,
        agent: AgentId,
        events: (&'b [Event], &'b [(AgentId, usize)]),
        resources: &'b Resources,
        output: Output<'b>,
    ) -> Option<BrainContext<'b>> {
        let (member, target) = (self.roster.get(agent)?, self.handlers.target(agent));
        Some(BrainContext {
            world: self,
            member,
            target,
            events,
            resources,
            output,
            clock: self.clock,
            thought: Thought::default(),
            rest: Duration::MAX,
        })
    }
}

/// Where a brain's doings go.
pub(super) struct Output<'a> {
    pub brain: &'a str,
    pub shown: &'a mut Shown,
    pub events: &'a mut Vec<Event>,
    pub requests: &'a mut Vec<Request>,
    pub sensor_orders: &'a mut Vec<(AgentId, SensorOrder)>,
    pub calls: &'a AgentMap<RadioStatus>,
    pub layers: Option<&'a mut Vec<Layer>>,
}

/// What a brain has done that is kept once it has thought.
#[derive(Default)]
pub(super) struct Thought {
    /// A copy of the agent's stream, once the brain has drawn from it.
    pub random: Option<Random>,
    pub status: Option<RadioStatus>,
    pub wake: Option<Wake>,
}

/// What one agent knows on this tick, and what its [`Brain`](crate::Brain) can do.
///
/// Nothing here tells where a hidden enemy really is.
pub struct BrainContext<'a> {
    pub(super) world: &'a Stages<'a>,
    member: &'a Member,
    target: Option<&'a Target>,
    events: (&'a [Event], &'a [(AgentId, usize)]),
    resources: &'a Resources,
    pub(super) output: Output<'a>,
    pub(super) clock: Clock,
    pub(super) thought: Thought,
    /// How long a composed brain could sleep, by all that it has done on this tick so far.
    pub(crate) rest: Duration,
}

/// The agent itself.
impl<'a> BrainContext<'a> {
    /// Who thinks.
    pub fn agent(&self) -> AgentId {
        self.member.id()
    }

    /// Its team, tags and the like.
    pub fn profile(&self) -> &'a Profile {
        self.member.profile()
    }

    /// The settings of its senses, such as its sight range.
    pub fn senses(&self) -> Option<&'a Senses> {
        self.world.sensors.senses(self.agent())
    }

    /// This tick. With a [`think_interval`](crate::Agent::think_interval), its `dt` is the time since the brain last thought.
    pub fn clock(&self) -> Clock {
        self.clock
    }

    /// Where it is, and how it moves. While its pose is not finite, this is at rest at the origin.
    pub fn placement(&self) -> Placement {
        self.member.placement().copied().unwrap_or_default()
    }

    /// The origin of its body.
    pub fn position(&self) -> Vec3 {
        self.placement().position
    }

    /// The direction that it aims in: the one that the game set, or else its facing.
    pub fn aim(&self) -> Vec3 {
        self.member.aim().unwrap_or(self.placement().facing)
    }

    /// The pose of its eye, whose forward is −Z.
    pub fn eye(&self) -> Option<Pose> {
        self.world.sensors.eye(self.agent())
    }

    /// A value that the game supplied, such as `health`.
    pub fn value(&self, name: &str) -> Option<f32> {
        self.member.value(name)
    }

    /// The light on it, from 0 to 1. In the dark it costs a ray for each lamp in range.
    pub fn light(&self) -> Option<f32> {
        self.world.sensors.light_on(self.agent())
    }

    /// Its own random stream.
    pub fn random(&mut self) -> &mut Random {
        self.thought.random.get_or_insert_with(|| self.member.random().clone())
    }

    /// What the game [provided](crate::Ai::provide) of that type.
    pub fn resource<T: Any>(&self) -> Option<&'a T> {
        self.resources.get()
    }

    pub(super) fn into_thought(self) -> Thought {
        self.thought
    }
}

/// What it knows of others.
impl<'a> BrainContext<'a> {
    /// What it knows of its target.
    pub fn target(&self) -> Option<&'a Target> {
        self.target
    }

    /// Whether it has a target that is sensed and within `fire_range`.
    pub fn in_fire_range(&self) -> bool {
        self.target.is_some_and(Target::in_fire_range)
    }

    /// The settings of its target handler, such as its `fire_range`.
    pub fn targeting(&self) -> Option<&'a Targeting> {
        self.world.handlers.settings(self.agent())?.target.as_ref()
    }

    /// Those whom it senses and, with awareness, has detected; in agent order.
    pub fn contacts(&self) -> impl Iterator<Item = Contact> + use<'a> {
        self.world.handlers.contacts(self.member.id())
    }

    /// The full size of the bounds of an agent that it senses.
    pub fn size_of(&self, contact: AgentId) -> Option<Vec3> {
        self.world.sensors.lists().of(self.agent()).get(contact)?;
        self.world.sensors.bounds(contact).map(|bounds| bounds.extents())
    }

    /// How clearly it sees another; 0 unless it senses it. With awareness, that need not be detected yet.
    pub fn clarity_of(&self, other: AgentId) -> f32 {
        let contact = self.world.sensors.lists().of(self.agent()).get(other);
        contact
            .zip(self.world.roster.get(other))
            .map_or(0.0, |(contact, other)| contact.clarity(other.profile().visibility))
    }

    /// The gap between its surface and that of one of its [`contacts`](Self::contacts).
    pub fn gap_to(&self, contact: AgentId) -> Option<f32> {
        self.contacts().find(|other| other.agent == contact)?;
        self.world.handlers.known_gap(self.world.roster, self.world.sensors, self.agent(), contact)
    }

    /// What it remembers of others, in agent order. Empty without a `memory`.
    pub fn tracks(&self) -> &'a [Track] {
        self.world.handlers.tracks(self.agent())
    }

    /// What it remembers of one other.
    pub fn track(&self, other: AgentId) -> Option<&'a Track> {
        self.world.handlers.track(self.agent(), other)
    }

    /// Of those whom it remembers, the one that has done it the most damage.
    pub fn worst_attacker(&self) -> Option<&'a Track> {
        self.world.handlers.worst_attacker(self.agent())
    }

    /// Its own threat table.
    pub fn threat_table(&self) -> Option<&'a ThreatTable<AgentId>> {
        self.world.handlers.threat_table(self.agent())
    }

    /// Its share of all the threat on another's table, from 0 to 1.
    pub fn threat_share_on(&self, other: AgentId) -> f32 {
        self.world.handlers.threat_table(other).map_or(0.0, |table| table.share(&self.agent()))
    }

    /// Its role on its target.
    pub fn role(&self) -> Option<&'a Role> {
        self.world.handlers.role(self.agent())
    }

    /// Its awareness meters that are not at rest.
    pub fn meters(&self) -> &'a [Meter] {
        self.world.handlers.meters(self.agent())
    }

    /// How well it knows the one that it knows best. Without awareness: `Detected` while it senses anybody, `Lost` while
    /// it has a target all the same, and else `Unaware`.
    pub fn awareness(&self) -> AwarenessState {
        let by_meter = self.meters().iter().map(Meter::state).max();
        let by_senses = self.contacts().next().map(|_| AwarenessState::Detected);
        by_meter
            .or(by_senses)
            .or(self.target.filter(|it| it.is_located()).map(|_| AwarenessState::Lost))
            .unwrap_or_default()
    }

    /// What it has noticed, for as long as that is its place to [investigate](Self::investigate).
    pub fn observation(&self) -> Option<&'a Observation> {
        self.world.handlers.observation(self.agent())
    }

    /// Where it last noticed something, or heard or glimpsed somebody whom it is suspicious of.
    pub fn investigate(&self) -> Option<Vec3> {
        self.world.handlers.investigate(self.agent())
    }

    /// How directly its target aims at it; `None` if it has no `stare`.
    pub fn stare(&self) -> Option<&'a StareReading> {
        self.world.handlers.stare(self.agent())
    }

    /// What happened to it on this tick: hits, noises, completed stares and the like. `Seen` and `Unseen` are left out.
    pub fn events(&self) -> impl Iterator<Item = &'a Event> + use<'a> {
        let (agent, (events, index)) = (self.agent(), self.events);
        let own = index[index.partition_point(|&(owner, _)| owner < agent)..].iter();
        own.take_while(move |&&(owner, _)| owner == agent).filter_map(move |&(_, place)| events.get(place))
    }

    /// Rays on the level. They pass through living agents, so they give none away.
    pub fn obstacles(&self) -> Obstacles<'a> {
        self.world.sensors.obstacles()
    }
}

/// What it does. All of it takes effect on the next tick.
impl BrainContext<'_> {
    /// Its orders, as they stand.
    pub fn orders(&self) -> &Orders {
        &self.output.shown.orders
    }

    /// Its orders, to change them.
    pub fn orders_mut(&mut self) -> &mut Orders {
        &mut self.output.shown.orders
    }

    /// Promises that thinking would change nothing until `wake`, so that the brain need not run until then. Its orders stand.
    ///
    /// It may still run earlier, as after a load, and must then do nothing but sleep again. A brain that has drawn on a
    /// [`layer`](Self::layer) on this tick stays awake.
    ///
    /// ```
    /// # use hulldown::prelude::*;
    /// # use hulldown::Wake;
    /// struct Trap;
    ///
    /// impl Brain for Trap {
    ///     type Memory = ();
    ///
    ///     fn think(&self, _: &mut (), context: &mut BrainContext<'_>) {
    ///         context.orders_mut().fire = context.in_fire_range();
    ///         context.sleep(Wake::new());
    ///     }
    /// }
    /// ```
    pub fn sleep(&mut self, wake: Wake) {
        self.thought.wake = Some(wake);
    }

    /// How many events brains have emitted on this tick.
    pub(crate) fn events_emitted(&self) -> usize {
        self.output.events.len()
    }

    /// Stops the lose timer, to hide without forgetting the target.
    pub fn hold_target(&mut self) {
        self.request(RequestKind::Hold);
    }

    /// Ends a hold.
    pub fn release_target(&mut self) {
        self.request(RequestKind::Release);
    }

    /// Takes one of its [`contacts`](Self::contacts) as its target. It does nothing for anyone else, or when it is pinned.
    pub fn switch_target(&mut self, contact: AgentId) {
        if self.targeting().is_some_and(|targeting| !targeting.pinned)
            && self.contacts().any(|other| other.agent == contact)
        {
            self.request(RequestKind::Switch(contact));
        }
    }

    fn request(&mut self, kind: RequestKind) {
        self.output.requests.push(Request { agent: self.member.id(), target: self.target.map(Target::agent), kind });
    }
}

/// What it shows.
impl BrainContext<'_> {
    /// The name under which its brain was added.
    pub fn brain(&self) -> &str {
        self.output.brain
    }

    /// The state that it has shown last.
    pub fn state(&self) -> Option<&str> {
        self.output.shown.state.as_deref()
    }

    /// Shows which state it is in, and why. A change gives a `StateChanged`; the first state gives none.
    pub fn set_state(&mut self, state: &str, why: &str) {
        if self.state() != Some(state) {
            self.change_state(state.into(), Some(why.into()));
        }
    }

    /// Shows the state of a machine after its step, which gave `change`.
    pub fn follow_machine<G, A>(
        &mut self,
        machine: &StateMachine<G, A>,
        state: &MachineState,
        change: Option<StateChange<'_>>,
    ) {
        if let Some(change) = change {
            self.output.shown.state.get_or_insert_with(|| change.from.clone());
            self.change_state(change.to.clone(), Some(change.why.clone()));
        } else if self.state().is_none()
            && let Some(first) = machine.current(state)
        {
            self.change_state(first.into(), None);
        }
    }

    /// The guard that led to that state.
    pub(crate) fn guard(&self) -> Option<Arc<str>> {
        self.output.shown.why.clone()
    }

    /// Whether [`layer`](Self::layer) gives any.
    pub(crate) fn has_layers(&self) -> bool {
        self.output.layers.is_some()
    }

    /// The agent's layer of that name, to draw on and note scores in; `None` unless the `Ai` is explaining.
    pub fn layer(&mut self, name: &str) -> Option<&mut Layer> {
        let (agent, layers) = (self.member.id(), self.output.layers.as_deref_mut()?);
        let mut own = layers.iter().enumerate().rev().take_while(|(_, layer)| layer.agent == Some(agent));
        let place = own.find(|(_, layer)| layer.name == name).map_or(layers.len(), |(place, _)| place);
        if place == layers.len() {
            layers.push(Layer::new(name).about(agent));
        }
        layers.get_mut(place)
    }

    fn change_state(&mut self, to: Arc<str>, why: Option<Arc<str>>) {
        let shown = &mut *self.output.shown;
        shown.previous = shown.state.replace(to.clone());
        if let Some((from, why)) = shown.previous.clone().zip(why.clone()) {
            self.output.events.push(Event::state_changed(self.member.id(), from, to, why));
        }
        (shown.why, shown.since) = (why, Some(self.world.clock.timer(Duration::ZERO)));
    }
}

/// Puts an event of a brain's own, such as a route that was given up, among those of this tick.
pub fn emit(context: &mut BrainContext<'_>, event: Event) {
    context.output.events.push(event);
}
