//! Mounts, further sensors, probes and jammers, and a team's picture.

use std::collections::BTreeMap;
use std::sync::Arc;

use bevy::prelude::*;
use hulldown::rapier3d::prelude::RigidBodyHandle;
use hulldown::{Senses, Shapes, TeamContact};

use crate::bodies::holder;
use crate::changes::with_descendants;
use crate::poses::{line, set_pose, within};
use crate::{AiAgent, Hulldown, Parts, SensedBody};

holder! {
    /// An agent's sensors besides its [`Sight`](crate::Sight), such as a radar. They replace those of its kind.
    #[require(AiAgent)]
    Sensors(Vec<hulldown::Sensor>);

    /// An agent's fans of rays that measure distances. They replace those of its kind.
    #[require(AiAgent)]
    Probes(Vec<hulldown::Probe>);

    /// Shortens the ranges of its enemies' active sensors.
    #[require(AiAgent)]
    Jammer(hulldown::Jammer);

    /// For each band, a factor in the range at which others sense an agent.
    #[require(AiAgent)]
    Signature(BTreeMap<Arc<str>, f32>);

    /// Makes a descendant of an agent a mount, which Hulldown turns. A mount among its ancestors carries it.
    ///
    /// Its `position` and `facing` are filled in from the entity's first `Transform`, unless they are given.
    #[require(Transform, RestIsKnown)]
    Mount(hulldown::Mount);
}

/// Whether the `Transform` of a mount has been read. From then on Hulldown writes it.
#[derive(Component, Default)]
struct RestIsKnown(bool);

/// Makes a descendant of an agent the mount of that name. The game turns it, and Hulldown only reads its pose.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Default)]
#[require(SensedBody)]
pub struct BoundMount(pub String);

/// All that a team knows of others, for a minimap. Put it on any entity, and each tick fills it in.
#[derive(Component, Clone, Debug)]
pub struct TeamPicture {
    /// Whose picture it is.
    pub team: u8,
    contacts: Vec<(Entity, TeamContact)>,
}

impl TeamPicture {
    /// The picture of that team.
    pub fn new(team: u8) -> Self {
        Self { team, contacts: Vec::new() }
    }

    /// Each agent that a living member senses or has a track of, with the best estimate of where it is.
    pub fn iter(&self) -> impl Iterator<Item = (Entity, &TeamContact)> {
        self.contacts.iter().map(|(entity, contact)| (*entity, contact))
    }
}

#[derive(Default)]
pub(crate) struct Mounts {
    turned: Vec<hulldown::Mount>,
    bound: Vec<(String, RigidBodyHandle)>,
}

/// The mounts among an agent's descendants, each after the one that carries it.
pub(crate) fn mounts_of(world: &mut World, shapes: &Shapes, agent: Entity) -> Mounts {
    let mut mounts = Mounts::default();
    for entity in with_descendants(world, vec![agent]).into_iter().skip(1) {
        if let Some((BoundMount(name), body)) = world.get(entity).zip(shapes.body(entity.to_bits())) {
            mounts.bound.push((name.clone(), body));
        }
        let Some(Mount(mut mount)) = world.get::<Mount>(entity).cloned() else { continue };
        let mut ancestors = line(world, entity).skip(1).take_while(|&it| it != agent);
        let carrier = ancestors.find_map(|it| Some((it, name_of(world, agent, it)?)));
        drop(ancestors);
        let rest = within(world, carrier.as_ref().map_or(agent, |it| it.0), entity);
        if world.get_mut::<RestIsKnown>(entity).is_some_and(|mut known| !std::mem::replace(&mut known.0, true)) {
            if mount.position == Vec3::ZERO {
                mount.position = rest.translation;
            }
            if mount.facing == Vec3::NEG_Z {
                mount.facing = rest.rotation * Vec3::NEG_Z;
            }
            if let Some(mut component) = world.get_mut::<Mount>(entity) {
                component.bypass_change_detection().0 = mount.clone();
            }
        }
        mount.on = mount.on.or(carrier.map(|it| it.1));
        mounts.turned.push(mount);
    }
    mounts
}

/// The name of the mount that an entity is, which may be a body's own turret or head.
fn name_of(world: &World, agent: Entity, entity: Entity) -> Option<Arc<str>> {
    let of_part = || world.get::<Parts>(agent)?.mounts.iter().find(|it| it.1 == entity).map(|it| it.0.clone());
    let bound = || world.get::<BoundMount>(entity).map(|it| it.0.as_str().into());
    world.get::<Mount>(entity).map(|it| it.name.clone()).or_else(bound).or_else(of_part)
}

pub(crate) fn lay_over(entity: &EntityWorldMut, mounts: Mounts, senses: &mut Senses) {
    if let Some(Sensors(sensors)) = entity.get() {
        senses.sensors.clone_from(sensors);
    }
    if let Some(Probes(probes)) = entity.get() {
        senses.probes.clone_from(probes);
    }
    if let Some(Signature(bands)) = entity.get() {
        senses.signature.extend(bands.clone());
    }
    senses.jammer = entity.get::<Jammer>().map(|it| it.0.clone()).or(senses.jammer.take());
    senses.mounts.retain(|own| mounts.turned.iter().all(|it| it.name != own.name));
    senses.mounts.extend(mounts.turned);
    for (name, body) in mounts.bound {
        *senses = std::mem::take(senses).bind_mount(name, body);
    }
}

pub(crate) fn turn_mounts(world: &mut World, mounts: &mut QueryState<(Entity, &'static Mount)>) {
    let hulldown = world.resource::<Hulldown>();
    let poses = mounts.iter(world).filter_map(|(entity, mount)| {
        let agent = line(world, entity).skip(1).find_map(|it| hulldown.agent(it))?;
        Some((line(world, entity).count(), entity, hulldown.ai().sensors().mount_pose(agent, &mount.name)?))
    });
    let mut poses: Vec<_> = poses.collect();
    // What carries a mount must have turned before it.
    poses.sort_by_key(|&(depth, ..)| depth);
    for (_, entity, pose) in poses {
        set_pose(world, entity, &pose);
    }
}

pub(crate) fn write_pictures(hulldown: Res<Hulldown>, mut pictures: Query<&mut TeamPicture>) {
    for mut picture in &mut pictures {
        let contacts = hulldown.ai().team_picture(picture.team).into_iter();
        picture.contacts = contacts.filter_map(|contact| Some((hulldown.entity(contact.agent)?, contact))).collect();
    }
}

pub(crate) fn register(app: &mut App) {
    app.register_type::<(Sensors, Probes, Jammer, Signature, Mount, BoundMount)>();
}
