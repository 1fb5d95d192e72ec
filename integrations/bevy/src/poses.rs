//! Where entities are, and what they are called. `GlobalTransform` would be a frame old within the fixed schedule.

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use hulldown::rapier3d::prelude::Pose;

/// An entity that exists and is not `Disabled`.
pub(crate) fn present(world: &World, entity: Entity) -> Option<EntityRef<'_>> {
    world.get_entity(entity).ok().filter(|entity| !entity.contains::<Disabled>())
}

/// How messages name an entity.
pub(crate) fn label(entity: Entity, name: Option<&Name>) -> String {
    name.map_or(entity.to_string(), |name| format!("`{name}` ({entity})"))
}

/// An entity and then its ancestors.
pub(crate) fn line(world: &World, entity: Entity) -> impl Iterator<Item = Entity> {
    std::iter::successors(Some(entity), |&entity| world.get::<ChildOf>(entity).map(ChildOf::parent))
}

/// An entity's transform in the world.
pub(crate) fn whole(world: &World, entity: Entity) -> Transform {
    let locals = || line(world, entity).map_while(|it| world.get::<Transform>(it).copied());
    if locals().all(|it| is_plain(&it)) {
        return locals().reduce(|child, parent| parent * child).unwrap_or_default();
    }
    // Both engines take a mirrored or stretched entity's rotation from its matrix, and scale its collider to fit that.
    let matrix = locals().map(GlobalTransform::from).reduce(|child, parent| parent * child).unwrap_or_default();
    let whole = matrix.compute_transform();
    whole.with_rotation(whole.rotation.normalize())
}

/// Whether it is neither mirrored nor stretched, so that it composes exactly without a matrix.
pub(crate) fn is_plain(transform: &Transform) -> bool {
    transform.scale.x > 0.0 && transform.scale == Vec3::splat(transform.scale.x)
}

pub(crate) fn pose(transform: &Transform) -> Pose {
    Pose::from_parts(transform.translation, transform.rotation)
}

/// In an ancestor's frame, with that one's scale. It stays exactly the same while only the ancestor moves.
pub(crate) fn within(world: &World, ancestor: Entity, entity: Entity) -> Pose {
    if entity == ancestor {
        return Pose::IDENTITY;
    }
    let local = |entity| world.get::<Transform>(entity).copied();
    if !line(world, entity).map_while(local).all(|it| is_plain(&it)) {
        return pose(&whole(world, ancestor)).inv_mul(&pose(&whole(world, entity)));
    }
    let below = line(world, entity).take_while(|&it| it != ancestor).map_while(local);
    let above = line(world, ancestor).map_while(local).map(|it| Transform::from_scale(it.scale));
    pose(&below.chain(above).reduce(|child, parent| parent * child).unwrap_or_default())
}

/// Puts an entity at a pose in the world, whatever its parent, and gives the `Transform` that it then has.
pub(crate) fn set_pose(world: &mut World, entity: Entity, pose: &Pose) -> Option<Transform> {
    let (mut translation, mut rotation) = (pose.translation, pose.rotation);
    if let Some(parent) = world.get::<ChildOf>(entity).map(|parent| whole(world, parent.parent())) {
        translation = parent.rotation.inverse() * (translation - parent.translation) / parent.scale;
        rotation = parent.rotation.inverse() * rotation;
    }
    let mut transform = world.get_mut::<Transform>(entity)?;
    let new = Transform { translation, rotation, ..*transform };
    transform.set_if_neq(new);
    Some(new)
}
