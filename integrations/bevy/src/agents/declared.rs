//! What the components of one entity come to, in Hulldown's own settings.

use std::any::Any;

use bevy::prelude::*;
use hulldown::bodies::{self, BodyKind, BodySettings};
use hulldown::{Agent, AgentId, Shapes, characters, vehicles};

use crate::settings::Shorthand;
use crate::*;

/// The settings that a profile gives an entity, once that has loaded.
#[derive(Component, Clone)]
#[cfg_attr(not(feature = "profiles"), allow(dead_code))]
pub(crate) struct OfKind(pub(crate) Option<KindSettings>);

#[derive(Clone)]
#[cfg_attr(not(feature = "profiles"), allow(dead_code))]
pub(crate) struct KindSettings {
    pub(crate) agent: Agent,
    pub(crate) body: Option<BodySettings>,
    pub(crate) health: Option<bodies::Health>,
    pub(crate) combat: bodies::Combat,
}

pub(super) struct Declared {
    pub(super) agent: Agent,
    pub(super) body: Option<BodySettings>,
    /// Of an agent without a body.
    pub(super) health: Option<bodies::Health>,
    /// The same.
    pub(super) combat: bodies::Combat,
    /// Whether Hulldown moves the body.
    pub(super) is_moved: bool,
}

impl Declared {
    /// Whether one agent can be changed from this to the other. Otherwise it has to be spawned anew.
    pub(super) fn has_body_like(&self, other: &Self) -> bool {
        let form = |it: &Self| it.body.as_ref().map(|body| (body.kind_name(), it.is_moved));
        form(self) == form(other)
    }
}

/// What the plug-in has last taken in from an entity. Only what differs from it is passed on.
#[derive(Component, Default)]
pub(crate) struct TakenIn {
    pub(super) declared: Option<Box<Declared>>,
    /// Each shorthand as it was last filled in, with the mask of the fields that the game has set.
    shorthands: Vec<(Box<dyn Any + Send + Sync>, u32)>,
}

impl TakenIn {
    pub(super) fn note(world: &mut World, entity: Entity, declared: Declared) {
        if let Some(mut taken) = world.get_mut::<Self>(entity) {
            taken.declared = Some(Box::new(declared));
        }
    }

    fn take<S: Shorthand>(&mut self) -> Option<(S, u32)> {
        let (shown, mask) = self.shorthands.swap_remove(self.shorthands.iter().position(|(it, _)| it.is::<S>())?);
        Some((*shown.downcast().ok()?, mask))
    }
}

/// `None` while the entity waits for its profile.
pub(super) fn declare(world: &mut World, shapes: &Shapes, id: Entity) -> Option<Declared> {
    let mounts = suite::mounts_of(world, shapes, id);
    let entity = &mut world.entity_mut(id);
    let kind = match entity.get::<OfKind>() {
        Some(OfKind(kind)) => Some(kind.clone()?),
        None => None,
    };
    let (mut body, is_moved) = declare_body(entity, kind.as_ref().and_then(|kind| kind.body.clone()));
    let mut health = entity.get::<Health>().map(|health| health.0.clone());
    match (&mut body, &kind) {
        (Some(body), _) => body.health = health.take().unwrap_or_else(|| body.health.clone()),
        // A kind that says nothing of health leaves that to the game.
        (None, Some(kind)) => health = health.or(kind.health.clone().filter(|it| *it != bodies::Health::new())),
        (None, None) => {}
    }
    let mut combat = entity.get::<Combat>().map(|combat| combat.0.clone());
    match &mut body {
        Some(body) => body.combat = combat.take().unwrap_or_else(|| body.combat.clone()),
        None => combat = combat.or(kind.as_ref().map(|kind| kind.combat.clone())),
    }

    let given = entity.get::<AiAgent>()?.settings.clone();
    let mut agent = given.or(kind.map(|kind| kind.agent)).unwrap_or_default().user_data(entity.id().to_bits());
    agent.brain = entity.get::<Brain>().map(|brain| brain.0.as_str().into()).or(agent.brain.take());
    suite::lay_over(entity, mounts, &mut agent.senses);
    if let Some(body) = &body {
        agent = body.with_default_senses(agent);
    }
    let Agent { profile, senses, handling, .. } = &mut agent;
    profile.name = entity.get::<Name>().map(|name| name.as_str().into()).or(profile.name.take());
    profile.team = entity.get::<Team>().map(|team| team.0).or(profile.team);
    profile.visibility = entity.get::<Conspicuousness>().map_or(profile.visibility, |it| it.0);
    lay_over::<Sight>(entity, &mut senses.sight);
    lay_over::<Hearing>(entity, &mut senses.hearing);
    lay_over::<Awareness>(entity, &mut handling.awareness);
    lay_over::<Radio>(entity, &mut handling.radio);
    lay_over::<Targeting>(entity, &mut handling.target);
    Some(Declared { agent, body, health, combat: combat.unwrap_or_default(), is_moved })
}

fn declare_body(entity: &mut EntityWorldMut, of_kind: Option<BodySettings>) -> (Option<BodySettings>, bool) {
    let mut body = entity.get::<AiBody>().map(|body| body.0.clone()).or(of_kind);
    if let Some(Vehicle(vehicle)) = entity.get() {
        body = Some(with_kind(body, vehicle));
    } else if let Some(Character(character)) = entity.get() {
        body = Some(with_kind(body, character));
    }
    let mut person = body.as_ref().and_then(|body| body.kind::<characters::Character>().cloned());
    let is_on_foot = body.is_none() || person.is_some();
    if is_on_foot {
        lay_over::<Person>(entity, &mut person);
        body = person.map(|person| with_kind(body, &person));
    }
    let task = entity.get::<Task>().map(|task| task.0.clone());
    let task = task.or_else(|| entity.get::<Patrol>().map(|patrol| bodies::Task::patrol(patrol.0.iter().copied())));
    if let Some((body, task)) = body.as_mut().zip(task) {
        body.task = task;
    }
    let asks_to_be_moved =
        entity.contains::<Character>() || entity.contains::<AiBody>() || entity.contains::<FollowsOrders>();
    (body, (asks_to_be_moved || !is_on_foot) && !entity.contains::<OwnController>())
}

fn with_kind<K: BodyKind>(body: Option<BodySettings>, kind: &K) -> BodySettings {
    body.map_or_else(|| BodySettings::new(kind.clone()), |body| body.with_kind(kind.clone()))
}

/// Lays the fields that the game has set over `settings`, and fills in the component's other fields from the result.
fn lay_over<S: Shorthand>(entity: &mut EntityWorldMut, settings: &mut Option<S::Original>) {
    let last = entity.get_mut::<TakenIn>().and_then(|mut taken| taken.take::<S>());
    let Some(mut component) = entity.get_mut::<S>() else { return };
    let mask = match last {
        _ if component.has_unset_field() => component.differences(&S::default()),
        Some((shown, mask)) => mask | component.differences(&shown),
        None => u32::MAX,
    };
    let settings = settings.get_or_insert_default();
    component.lay_over(mask, settings);
    let shown = S::of(settings);
    *component.bypass_change_detection() = shown;
    if let Some(mut taken) = entity.get_mut::<TakenIn>() {
        taken.shorthands.push((Box::new(shown), mask));
    }
}

/// Makes each component of settings that the entity has say what the agent has.
pub(super) fn show(entity: &mut EntityWorldMut, hulldown: &Hulldown, id: AgentId) {
    let Some(Agent { profile, senses, handling, brain, .. }) = hulldown.ai().agent(id) else { return };
    let body = hulldown.body(id);
    let person = body.and_then(BodySettings::kind::<characters::Character>);
    set(entity, profile.team.map(Team));
    set(entity, brain.map(|brain| Brain::new(&*brain)));
    set(entity, Some(Conspicuousness(profile.visibility)));
    // A body raises the eye that it is given, so the agent's own is not what the component should say.
    let eye = entity.get::<Sight>().filter(|_| body.is_some()).map(|sight| sight.eye);
    set(entity, senses.sight.as_ref().map(|sight| Sight { eye: eye.unwrap_or(sight.eye), ..Sight::of(sight) }));
    set(entity, senses.hearing.as_ref().map(Hearing::of));
    set(entity, handling.awareness.as_ref().map(Awareness::of));
    set(entity, handling.radio.as_ref().map(Radio::of));
    set(entity, handling.target.as_ref().map(Targeting::of));
    set(entity, Some(Sensors(senses.sensors)));
    set(entity, Some(Probes(senses.probes)));
    set(entity, Some(Signature(senses.signature)));
    set(entity, senses.jammer.map(Jammer));
    set(entity, person.map(Person::of));
    set(entity, person.cloned().map(Character));
    set(entity, body.and_then(BodySettings::kind::<vehicles::Vehicle>).cloned().map(Vehicle));
    set(entity, body.map(|body| Task(body.task.clone())));
    set(entity, body.map(|body| Patrol(body.task.points().to_vec())));
    set(entity, hulldown.combat(id).cloned().map(Combat));
    set(entity, hulldown.health_settings(id).cloned().map(Health));
}

fn set<C: Component<Mutability = bevy::ecs::component::Mutable> + PartialEq>(
    entity: &mut EntityWorldMut,
    value: Option<C>,
) {
    if let Some((value, mut component)) = value.zip(entity.get_mut::<C>()) {
        component.set_if_neq(value);
    }
}
