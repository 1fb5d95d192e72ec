//! What agents know and want, as components and messages that name entities.

use bevy::prelude::*;
use hulldown::AwarenessState;

use crate::Hulldown;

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

/// What an agent's brain wants its body to do.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Deref)]
#[reflect(opaque, Component, Default, Clone, Debug, PartialEq)]
pub struct Orders(hulldown::Orders);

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

type Results<'a> = (Entity, &'a mut Target, &'a mut Meters, &'a mut BrainState, &'a mut Orders);

/// Only what has changed is written, so that `Changed` means something.
pub(crate) fn write(mut hulldown: ResMut<Hulldown>, mut agents: Query<Results>, mut messages: MessageWriter<AiEvent>) {
    let ai = &hulldown.ai;
    messages.write_batch(ai.events().iter().map(|event| {
        let [agent, other] = [event.agent(), event.other()].map(|agent| hulldown.entity(agent?));
        AiEvent { agent, other, event: event.clone() }
    }));
    for (entity, mut target, mut meters, mut state, mut orders) in &mut agents {
        let Some(agent) = hulldown.agent(entity) else { continue };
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
        let now = ai.state(agent).unwrap_or_default();
        if state.0 != now {
            now.clone_into(&mut state.0);
        }
        orders.set_if_neq(Orders(ai.orders(agent).copied().unwrap_or_default()));
    }
    let tick = ai.clock().tick();
    hulldown.gone.retain(|_, &mut (_, went)| went + 2 >= tick);
}

pub(crate) fn register(app: &mut App) {
    app.register_type::<(Target, Meters, BrainState, Orders)>();
}
