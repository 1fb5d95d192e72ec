//! People: their assignments, and a plain way of following orders.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;
use hulldown::Noise;
use hulldown::math;
use hulldown_characters::{ALARM, Assignment};

use crate::shapes::Poses;
use crate::{FollowsOrders, Hulldown, Orders, Patrol, Person};

/// How fast one who follows orders turns, in radians a second.
const TURN: f32 = 6.0;

/// The body and task that a profile gives an entity.
#[derive(Component, Clone)]
pub(crate) struct AssignmentOfKind(pub(crate) Assignment);

type Parts<'a> = (Option<&'a Person>, Option<&'a Patrol>, Option<&'a AssignmentOfKind>);

pub(crate) fn read(mut hulldown: ResMut<Hulldown>, poses: Poses, people: Query<Parts>) {
    let Hulldown { directions, configured, agents, .. } = &mut *hulldown;
    for (&entity, &agent) in configured.iter().filter_map(|entity| Some((entity, agents.get(entity)?))) {
        let Some((person, patrol, kind)) = people.get(entity).ok().filter(|it| it.0.is_some() || it.2.is_some()) else {
            continue;
        };
        let mut new = kind.map(|kind| kind.0.clone()).unwrap_or_default();
        // A `Patrol` brings a default `Person` along, which must not hide its kind's.
        new.character =
            person.filter(|it| **it != Person::default()).map_or(new.character, |it| it.over(Some(new.character)));
        new.patrol = patrol.map_or(new.patrol, |patrol| patrol.0.clone());
        let pose = poses.of(entity);
        let feet = pose.translation - Vec3::Y * new.character.height / 2.0;
        if directions.assignment(agent) != Some(&new)
            && let Err(error) = directions.assign(agent, feet, pose.rotation * Vec3::NEG_Z, new)
        {
            error!("the person {entity} is refused: {error}");
        }
    }
}

pub(crate) fn follow_orders(
    mut hulldown: ResMut<Hulldown>,
    time: Res<Time>,
    mut people: Query<(Entity, Ref<Orders>, &mut Transform), With<FollowsOrders>>,
) {
    let Hulldown { ai, directions, agents, .. } = &mut *hulldown;
    for (entity, orders, mut transform) in &mut people {
        let Some((agent, assignment)) = agents.get(&entity).and_then(|&it| Some((it, directions.assignment(it)?)))
        else {
            continue;
        };
        let (character, dt) = (assignment.character, time.delta_secs());
        let (lift, mesh) = (Vec3::Y * character.height / 2.0, directions.mesh(&character));
        let feet = transform.translation - lift;
        let walked = feet + orders.walk.clamp_length_max(character.run_speed) * dt;
        let on_ground = || {
            mesh?.ground(walked).map(|ground| ground.point).filter(|it| (it.y - feet.y).abs() <= character.height / 2.0)
        };
        let next = orders
            .cross
            .map_or_else(|| on_ground().unwrap_or(walked), |end| feet.move_towards(end, character.walk_speed * dt));
        // It has no head to turn, so one who stands looks with its body.
        let look = orders
            .face
            .or(orders.aim.filter(|_| orders.walk == Vec3::ZERO))
            .unwrap_or(orders.walk)
            .with_y(0.0)
            .try_normalize();
        let rotation = look.map_or(transform.rotation, |look| turned(*transform.forward(), look, TURN * dt));
        transform.set_if_neq(Transform { translation: next + lift, rotation, ..*transform });
        if orders.shout && orders.is_changed() {
            _ = ai.noise(Noise::new(agent).loudness(2.0).tag(ALARM));
        }
    }
}

/// Upright, and at most `angle` on from one heading to another. Bevy's own sines differ between platforms.
fn turned(from: Vec3, to: Vec3, angle: f32) -> Quat {
    let [from, to] = [from, to].map(|way| math::atan2(-way.x, -way.z));
    let turn = (to - from + PI).rem_euclid(TAU) - PI;
    math::rotation_y(if turn.abs() <= angle { to } else { from + angle.copysign(turn) })
}
