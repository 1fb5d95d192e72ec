//! Obstacles and lamps.

use bevy::prelude::*;

use crate::removals::{Removals, track};
use crate::shapes::Poses;
use crate::{Hulldown, Lamp, Obstacle, SensedShape};

type Touched = (With<SensedShape>, Or<(Changed<Obstacle>, Changed<Name>)>);

pub(crate) fn track_removals(app: &mut App) {
    track::<Obstacle, ()>(app);
    track::<Lamp, ()>(app);
}

pub(crate) fn read_obstacles(
    mut hulldown: ResMut<Hulldown>,
    changed: Query<Entity, Touched>,
    mut removed: Removals<Obstacle>,
    all: Query<(Option<&Obstacle>, Option<&Name>)>,
) {
    let Hulldown { ai, shapes, reshaped, .. } = &mut *hulldown;
    for entity in changed.iter().chain(removed.read()).chain(reshaped.iter().copied()) {
        let (Ok((obstacle, name)), Some(collider)) = (all.get(entity), shapes.collider(entity.to_bits())) else {
            continue;
        };
        let mut settings = obstacle.map(Obstacle::settings).unwrap_or_default();
        settings.name = name.map(|name| name.as_str().into());
        if ai.sensors().obstacle(collider).cloned().unwrap_or_default() != settings
            && let Err(error) = ai.set_obstacle_on(shapes, entity.to_bits(), settings)
        {
            error!("the obstacle of {entity} is refused: {error}");
        }
    }
}

pub(crate) fn read_lamps(
    mut hulldown: ResMut<Hulldown>,
    poses: Poses,
    lamps: Query<(Entity, Ref<Lamp>, Option<&Name>)>,
    mut removed: Removals<Lamp>,
) {
    for entity in removed.read() {
        hulldown.lights.remove(&entity).into_iter().for_each(|light| _ = hulldown.ai.remove_light(light));
    }
    for (entity, lamp, name) in &lamps {
        // One that an agent carries must not have that agent in its way.
        let carrier = poses.line(entity).find_map(|it| Some((it, hulldown.agent(it)?)));
        let pose = carrier.map_or(poses.of(entity), |(carrier, _)| poses.of(carrier).inv_mul(&poses.of(entity)));
        let mut new = lamp
            .over(None)
            .position(pose.translation)
            .facing(pose.rotation * Vec3::NEG_Z)
            .carried_by(carrier.map(|it| it.1));
        new.name = name.map(|name| name.as_str().into());
        let known = hulldown.lights.get(&entity).and_then(|&id| Some((id, *hulldown.ai.sensors().light(id)? == new)));
        let outcome = match known {
            Some((_, true)) => Ok(()),
            Some((light, false)) => hulldown.ai.edit_light(light, |_| new),
            None => hulldown.ai.add_light(new).map(|light| _ = hulldown.lights.insert(entity, light)),
        };
        if let Some(error) = outcome.err().filter(|_| lamp.is_changed()) {
            error!("the lamp of {entity} is refused: {error}");
        }
    }
}
