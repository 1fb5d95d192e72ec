//! `Life` and `HitPoints`, which both the game and Hulldown change.

use bevy::prelude::*;
use hulldown::{AgentId, Error};

use crate::{HitPoints, Hulldown, Life};

/// What the two components were last known to say. A difference is the game's doing.
#[derive(Component, Clone, Copy, Default)]
pub(crate) struct ShownHealth {
    life: Option<Life>,
    hit_points: Option<f32>,
}

impl ShownHealth {
    /// Whatever the components say then counts as a change, as it must for a new agent.
    pub(super) fn forget(world: &mut World, entity: Entity) {
        if let Some(mut shown) = world.get_mut::<Self>(entity) {
            *shown = Self::default();
        }
    }

    /// Whatever the components say then counts as no change.
    pub(super) fn accept(world: &mut World, entity: Entity) {
        let now = Self::of(world, entity);
        if let Some(mut shown) = world.get_mut::<Self>(entity) {
            *shown = now;
        }
    }

    fn of(world: &World, entity: Entity) -> Self {
        Self { life: world.get(entity).copied(), hit_points: world.get::<HitPoints>(entity).map(|it| it.0) }
    }
}

pub(crate) fn read_health(world: &mut World, hulldown: &mut Hulldown, entities: impl Iterator<Item = Entity>) {
    let mut agents: Vec<_> = entities.filter_map(|entity| Some((hulldown.agent(entity)?, entity))).collect();
    agents.sort_unstable();
    for (agent, entity) in agents {
        let Some(&shown) = world.get::<ShownHealth>(entity) else { continue };
        let outcome = apply(hulldown, agent, shown, ShownHealth::of(world, entity));
        hulldown.report(world, entity, "health", outcome);
        ShownHealth::accept(world, entity);
    }
}

fn apply(hulldown: &mut Hulldown, agent: AgentId, shown: ShownHealth, now: ShownHealth) -> Result<(), Error> {
    if let Some(wanted) = now.hit_points.filter(|_| now.hit_points != shown.hit_points) {
        let greatest = hulldown.health_settings(agent).map(|health| health.greatest);
        let (left, greatest) = hulldown
            .health(agent)
            .zip(greatest)
            .ok_or(Error::invalid("HitPoints", "they need a `Health` or a body"))?;
        // An attack may have landed since the game read the component.
        let lost = shown.hit_points.map_or(0.0, |shown| shown - left);
        hulldown.set_health(agent, (wanted - lost).clamp(0.0, greatest))?;
    }
    now.life.filter(|_| now.life != shown.life).map_or(Ok(()), |life| hulldown.set_life(agent, life.into()))
}

type Shown<'a> = (Entity, &'a mut ShownHealth, Option<&'a mut Life>, Option<&'a mut HitPoints>);

/// A component that the game has changed since the last reading is left for the next.
pub(crate) fn write_health(mut commands: Commands, hulldown: Res<Hulldown>, mut agents: Query<Shown>) {
    for (entity, mut shown, life, hit_points) in &mut agents {
        let Some(agent) = hulldown.agent(entity) else { continue };
        if life.is_none() && hulldown.health_settings(agent).is_none() {
            continue;
        }
        let left = hulldown.health(agent);
        let Some(now) = hulldown.ai().roster().get(agent).map(|member| Life::from(member.profile().life)) else {
            continue;
        };
        if life.as_ref().is_none_or(|life| Some(**life) == shown.life) {
            shown.life = Some(now);
            match life {
                Some(mut life) => _ = life.set_if_neq(now),
                None => _ = commands.entity(entity).try_insert(now),
            }
        }
        let is_unchanged = |it: &Mut<HitPoints>| shown.hit_points.is_some_and(|shown| shown.total_cmp(&it.0).is_eq());
        if let Some(left) = left.filter(|_| hit_points.as_ref().is_none_or(is_unchanged)) {
            shown.hit_points = Some(left);
            match hit_points {
                Some(mut hit_points) => _ = hit_points.set_if_neq(HitPoints(left)),
                None => _ = commands.entity(entity).try_insert(HitPoints(left)),
            }
        }
    }
}
