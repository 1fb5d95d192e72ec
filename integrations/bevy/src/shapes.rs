//! Tells the senses of each shape: whose it is, and where.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use hulldown::ShapeAt;
use hulldown::rapier3d::prelude::Pose;

use crate::removals::{Removals, track, track_on};
use crate::{AiAgent, Hulldown, SensedBody, SensedShape};

/// Where entities are. `GlobalTransform` would be a frame old within the fixed schedule.
#[derive(SystemParam)]
pub(crate) struct Poses<'w, 's> {
    tree: Query<'w, 's, (&'static Transform, Option<&'static ChildOf>)>,
}

impl Poses<'_, '_> {
    pub(crate) fn of(&self, entity: Entity) -> Pose {
        self.tree.get(entity).map_or(Pose::IDENTITY, |(transform, parent)| self.of_parts(transform, parent))
    }

    pub(crate) fn of_parts(&self, own: &Transform, parent: Option<&ChildOf>) -> Pose {
        let whole = self.ancestors(parent).fold(*own, |whole, (_, transform)| *transform * whole);
        Pose::from_parts(whole.translation, whole.rotation)
    }

    /// In an ancestor's frame, with that one's scale. It stays exactly the same while only the ancestor moves.
    fn within(&self, ancestor: Entity, entity: Entity) -> Pose {
        let Some((own, parent)) = self.tree.get(entity).ok().filter(|_| entity != ancestor) else {
            return Pose::IDENTITY;
        };
        let mut is_above = false;
        let whole = self.ancestors(parent).fold(*own, |whole, (other, transform)| {
            is_above |= other == ancestor;
            (if is_above { Transform::from_scale(transform.scale) } else { *transform }) * whole
        });
        Pose::from_parts(whole.translation, whole.rotation)
    }

    fn ancestors(&self, parent: Option<&ChildOf>) -> impl Iterator<Item = (Entity, &Transform)> {
        let mut next = parent.map(ChildOf::parent);
        std::iter::from_fn(move || {
            let (entity, (transform, parent)) = next.and_then(|entity| Some((entity, self.tree.get(entity).ok()?)))?;
            next = parent.map(ChildOf::parent);
            Some((entity, transform))
        })
    }

    /// It and then its ancestors.
    pub(crate) fn line(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        [entity].into_iter().chain(self.ancestors(self.tree.get(entity).ok().and_then(|it| it.1)).map(|it| it.0))
    }
}

/// An agent's own shape moves with it, and so needs no look until something about it changes.
type MayHaveChanged = Or<(
    Changed<SensedShape>,
    Added<AiAgent>,
    (Without<AiAgent>, Or<(Changed<Transform>, With<ChildOf>, Added<SensedBody>)>),
)>;

#[derive(SystemParam)]
pub(crate) struct Removed<'w> {
    shapes: Removals<'w, SensedShape>,
    agents: Removals<'w, AiAgent, SensedShape>,
    bodies: Removals<'w, SensedBody>,
    parents: Removals<'w, ChildOf>,
}

pub(crate) fn track_removals(app: &mut App) {
    track::<SensedShape, ()>(app);
    track::<AiAgent, SensedShape>(app);
    track::<SensedBody, ()>(app);
    track_on::<ChildOf, With<SensedShape>>(app);
}

pub(crate) fn read(
    mut hulldown: ResMut<Hulldown>,
    (poses, mut removed): (Poses, Removed),
    (shapes, changed): (Query<&SensedShape>, Query<Entity, (With<SensedShape>, MayHaveChanged)>),
    agents: Query<(), With<AiAgent>>,
    bodies: Query<(), With<SensedBody>>,
    others: Query<Entity, (With<SensedBody>, Without<AiAgent>)>,
) {
    let Hulldown { shapes: told, reshaped, .. } = &mut *hulldown;
    reshaped.clear();
    for entity in &others {
        _ = told.set_body(entity.to_bits(), poses.of(entity), Vec3::ZERO);
    }
    let mut entities: Vec<_> = removed.agents.read().chain(removed.bodies.read()).collect();
    for &entity in entities.iter().filter(|&&entity| !agents.contains(entity) && !bodies.contains(entity)) {
        told.remove_body(entity.to_bits());
    }
    entities.extend(removed.shapes.read().chain(removed.parents.read()).chain(&changed));
    for entity in entities {
        let (key, Ok(SensedShape { shape, is_sensor })) = (entity.to_bits(), shapes.get(entity)) else {
            told.remove_shape(entity.to_bits());
            continue;
        };
        let owner = poses
            .line(entity)
            .find(|&it| agents.contains(it))
            .or_else(|| poses.line(entity).find(|&it| bodies.contains(it)));
        let (pose, body) =
            (owner.map_or_else(|| poses.of(entity), |owner| poses.within(owner, entity)), owner.map(Entity::to_bits));
        let known = told.collider(key).and_then(|handle| told.sets().1.get(handle)).filter(|old| {
            Arc::ptr_eq(&old.shared_shape().0, &shape.0)
                && old.is_sensor() == *is_sensor
                && old.parent() == body.and_then(|it| told.body(it))
        });
        let outcome = match known.map(|old| *old.position_wrt_parent().unwrap_or(old.position())) {
            Some(old) if old == pose => Ok(()),
            Some(_) => told.move_shape(key, pose),
            None => told
                .set_shape(key, ShapeAt::new(shape.clone()).pose(pose).on_body(body).sensor(*is_sensor))
                .map(|()| reshaped.push(entity)),
        };
        if let Err(error) = outcome {
            warn_once!("the collider of {entity} stays as it was: {error}");
        }
    }
}
