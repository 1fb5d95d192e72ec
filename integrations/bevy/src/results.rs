//! What agents know and want, as components and messages that name entities.

use bevy::prelude::*;
use hulldown::AwarenessState;

use crate::{AiAgent, Hulldown};

/// Whom an agent fights, and what it knows of that one.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Default)]
#[non_exhaustive]
pub struct Target {
    /// `None` without a target.
    pub entity: Option<Entity>,
    /// Where it is, or for a hidden one where it was last known to be.
    pub position: Vec3,
    /// Whether it is sensed now.
    pub is_sensed: bool,
    /// Whether it is also within the fire range.
    pub in_fire_range: bool,
}

/// How far an agent with [`Awareness`](crate::Awareness) has noticed others.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Component, Default)]
pub struct Meters(Vec<Meter>);

/// One of those.
#[derive(Reflect, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Meter {
    /// Who is being noticed.
    pub entity: Entity,
    /// From 0 to 1.
    pub level: f32,
    /// Unaware, suspicious, lost or detected.
    #[reflect(ignore, clone, default = "unaware")]
    pub state: AwarenessState,
}

fn unaware() -> AwarenessState {
    AwarenessState::Unaware
}

impl Meters {
    /// Each, in agent order.
    pub fn iter(&self) -> impl Iterator<Item = &Meter> {
        self.0.iter()
    }

    /// The one for an entity.
    pub fn of(&self, entity: Entity) -> Option<&Meter> {
        self.0.iter().find(|meter| meter.entity == entity)
    }
}

/// The state that an agent's brain is in; empty without one.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Eq, Deref)]
#[reflect(Component, Default)]
pub struct BrainState(String);

/// What an agent's body is to do on the coming step.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref)]
#[reflect(opaque, Component, Default, Clone, Debug, PartialEq)]
pub struct Orders(hulldown::Orders);

/// Whom an agent senses now, in agent order. Add it to the agents of which you want to know.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Eq, Deref)]
#[reflect(Component, Default)]
#[require(AiAgent)]
pub struct Sensed(Vec<Entity>);

/// Something that happened on a tick.
#[derive(Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AiEvent {
    /// Whom it happened to.
    pub agent: Option<Entity>,
    /// Whom it is about, such as the one who was seen. It may have been despawned.
    pub other: Option<Entity>,
    /// What happened.
    pub event: hulldown::Event,
}

/// A shell has been fired.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct ShellFired {
    /// Who fired it.
    pub by: Option<Entity>,
    /// The shell, at the muzzle.
    pub shell: hulldown::bodies::Shell,
}

/// A shell has struck something.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct ShellStruck {
    /// Who fired it, unless that one has long been despawned.
    pub by: Option<Entity>,
    /// The agent that it struck, or else the collider.
    pub struck: Option<Entity>,
    /// The shell, at the place where it struck.
    pub impact: hulldown::bodies::Impact,
}

/// An attack has landed on an agent, whether or not that has health.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct AttackLanded {
    /// Who attacked, unless that one has long been despawned.
    pub by: Option<Entity>,
    /// Who was hit.
    pub victim: Entity,
    /// How hard, and from where.
    pub damage: hulldown::bodies::Damage,
}

type Results<'a> = (Entity, &'a mut Target, &'a mut Meters, &'a mut BrainState, &'a mut Orders, Option<&'a mut Sensed>);

/// Only what has changed is written, so that `Changed` means something.
pub(crate) fn write(hulldown: Res<Hulldown>, mut agents: Query<Results>) {
    let (ai, no_orders) = (hulldown.ai(), hulldown::Orders::new());
    hulldown.prefetch_entities();
    for (entity, mut target, mut meters, mut state, mut orders, sensed) in &mut agents {
        let Some(agent) = hulldown.agent(entity) else { continue };
        ai.read_ahead(agent);
        target.set_if_neq(ai.target(agent).map_or_else(Target::default, |it| {
            let (entity, position) = (hulldown.entity(it.agent()), it.position());
            Target { entity, position, is_sensed: it.is_sensed(), in_fire_range: it.in_fire_range() }
        }));
        let meter = |it: &hulldown::Meter| {
            Some(Meter { entity: hulldown.entity(it.agent())?, level: it.level(), state: it.state() })
        };
        let now = || ai.handlers().meters(agent).iter().filter_map(meter);
        if !now().eq(meters.0.iter().copied()) {
            meters.0.clear();
            meters.0.extend(now());
        }
        if let Some(mut sensed) = sensed {
            let now = || ai.sensors().lists().of(agent).agents().filter_map(|other| hulldown.entity(other));
            if !now().eq(sensed.0.iter().copied()) {
                sensed.0 = now().collect();
            }
        }
        // The orders of a body can also be the game's.
        if ai.has_brain_slept(agent) && hulldown.body(agent).is_none() && !state.is_changed() && !orders.is_changed() {
            continue;
        }
        let now = ai.state(agent).unwrap_or_default();
        if state.0 != now {
            now.clone_into(&mut state.0);
        }
        // Most agents have no orders, and for those it does not matter whether they live.
        let has_none = !hulldown.is_taken_over(agent) && ai.orders(agent).is_none_or(|given| *given == no_orders);
        if !has_none || orders.0 != no_orders {
            orders.set_if_neq(Orders(hulldown.orders(agent)));
        }
    }
}

pub(crate) fn send_messages(
    mut hulldown: ResMut<Hulldown>,
    mut events: MessageWriter<AiEvent>,
    mut fired: MessageWriter<ShellFired>,
    mut struck: MessageWriter<ShellStruck>,
    mut landed: MessageWriter<AttackLanded>,
) {
    if hulldown.step.is_none() {
        return;
    }
    events.write_batch(hulldown.events().iter().map(|event| {
        let [agent, other] = [event.agent(), event.other()].map(|agent| hulldown.entity(agent?));
        AiEvent { agent, other, event: event.clone() }
    }));
    fired.write_batch(
        hulldown.launched().iter().cloned().map(|shell| ShellFired { by: hulldown.entity(shell.by), shell }),
    );
    struck.write_batch(hulldown.impacts().iter().cloned().map(|impact| {
        let agent = impact.agent.and_then(|agent| hulldown.entity(agent));
        let collider = hulldown.shapes().key_of(impact.collider).and_then(crate::state::entity_of_key);
        ShellStruck { by: hulldown.entity(impact.shell.by), struck: agent.or(collider), impact }
    }));
    landed.write_batch(hulldown.damage().iter().cloned().filter_map(|damage| {
        Some(AttackLanded { by: hulldown.entity(damage.by), victim: hulldown.entity(damage.victim)?, damage })
    }));
    hulldown.forget_the_long_gone();
}

pub(crate) fn register(app: &mut App) {
    app.register_type::<(Target, Meters, BrainState, Orders, Sensed)>();
    app.add_message::<AiEvent>().add_message::<ShellFired>().add_message::<ShellStruck>().add_message::<AttackLanded>();
}
