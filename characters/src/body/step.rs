//! One physics step of a person: doors, movement, noises and attacks.

use hulldown_ai::Orders;
use hulldown_bodies::{Motion, Solid, StepContext};
use hulldown_core::math::{direction_xz, distance_xz};
use hulldown_nav::DoorState;
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::prelude::*;

use super::jostling::jostled;
use super::state::{HEAD, Person, TRUNK};

/// The tag of the shout with which a person raises the alarm.
pub const ALARM: &str = "alarm";
/// The loudness of a shout, and of a shot.
pub(super) const LOUD: f32 = 2.0;

impl Person<'_> {
    pub(crate) fn step(&mut self, context: &mut StepContext<'_>) {
        let orders = context.orders().unwrap_or_default();
        self.open_door(context);
        let walked = if context.is_moved_by_game() {
            self.follow_game(&orders, context)
        } else {
            self.move_on(&orders, context)
        };
        for (part, pose) in [TRUNK, HEAD].into_iter().zip(self.poses()) {
            context.move_part(part, Motion::MoveTo(pose));
        }
        context.set_aim(self.head_rotation() * Vec3::NEG_Z);
        self.make_noises(walked, &orders, context);
        self.attack(&orders, context);
    }

    /// Gives the metres that it walked.
    fn move_on(&mut self, orders: &Orders, context: &mut StepContext<'_>) -> f32 {
        // Agents that the game moves are no walls: they would trap it, or carry it off.
        let is_wall = |solid: &Solid| {
            let is_vehicle = context.traits_of(solid).is_some_and(|traits| traits.hull.is_some());
            solid.collides && (solid.agent.is_none() || solid.is_fixed || is_vehicle || context.is_dynamic(solid))
        };
        let (solids, mesh, dt) = (context.solids(&is_wall), context.mesh(), context.dt().as_secs_f32());
        let (has_changed_stance, mut walked) = (self.change_stance(orders.crouch, &solids), 0.0);
        if !self.cross(orders.cross, context.level(), dt) {
            let way = if self.state.is_down { Vec3::ZERO } else { jostled(self, context) * dt };
            let guide = mesh.filter(|_| !context.is_taken_over() && way != Vec3::ZERO);
            let way = guide.map_or(way, |mesh| self.short_of_drops(way, mesh));
            walked = self.walk(way, &solids, (-context.gravity().y).max(0.0), dt);
        }
        if has_changed_stance {
            context.move_part(TRUNK, Motion::Reshape(self.character.capsule(self.state.is_crouching)));
        }
        walked
    }

    /// Takes its place from the game's body, which has its origin at half the person's height. Gives the metres that it walked.
    fn follow_game(&mut self, orders: &Orders, context: &StepContext<'_>) -> f32 {
        let (pose, before) = (context.pose(), self.state.feet);
        self.state.feet = pose.translation - Vec3::Y * self.character.height * 0.5;
        self.state.facing = direction_xz(Vec3::ZERO, pose.rotation * Vec3::NEG_Z);
        self.state.is_crouching = orders.crouch;
        // A jump to another place makes no footstep.
        Some(distance_xz(before, self.state.feet))
            .filter(|&way| way < self.character.height && !self.state.is_down)
            .unwrap_or(0.0)
    }

    fn make_noises(&mut self, walked: f32, orders: &Orders, context: &mut StepContext<'_>) {
        self.state.stride += walked;
        if self.state.stride > self.character.pace() {
            self.state.stride = 0.0;
            let pace = (walked / context.dt().as_secs_f32() / self.character.run_speed).min(1.0);
            let loudness = pace * if self.state.is_crouching { 1.0 / 3.0 } else { 1.0 } * self.character.footsteps;
            if loudness > 0.0 {
                context.make_noise(loudness, None);
            }
        }
        if !std::mem::replace(&mut self.state.was_shouting, orders.shout) && orders.shout {
            context.make_noise(LOUD, Some(ALARM));
        }
    }

    /// Opens a shut door that it walks into.
    fn open_door(&self, context: &mut StepContext<'_>) {
        let Some(way) = self.state.velocity.with_y(0.0).try_normalize().filter(|_| self.character.opens_doors) else {
            return;
        };
        let radius = self.character.radius;
        let hands = [1.2, 1.8, 2.4].map(|radii| self.centre() + way * radius * radii);
        let is_reached =
            |bounds: Aabb| hands.iter().any(|&hand| bounds.loosened(radius * 0.5).contains_local_point(hand));
        let mut doors = context.level().doors();
        if let Some((name, _)) =
            doors.find(|(_, door)| door.state == DoorState::Shut && is_reached(door.volume.bounds()))
        {
            context.open_door(name);
        }
    }
}
