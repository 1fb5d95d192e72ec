//! One physics step of a person: doors, movement, noises and attacks.

use hulldown_ai::Orders;
use hulldown_bodies::{Motion, StepContext};
use hulldown_core::math::{direction_xz, distance_xz};
use rapier3d::prelude::*;

use super::jostling::jostled;
use super::links::Passage;
use super::state::{HEAD, Person, TRUNK, Wait};

/// The tag of the shout with which a person raises the alarm.
pub const ALARM: &str = "alarm";
/// The loudness of a shout, and of a shot.
pub(super) const LOUD: f32 = 2.0;

impl Person<'_> {
    pub(crate) fn step(&mut self, context: &mut StepContext<'_>) {
        let orders = context.orders().unwrap_or_default();
        self.state.wait = None;
        let is_at_door = self.work_door(&orders, context);
        let walked = if context.is_moved_by_game() {
            self.follow_game(&orders, context)
        } else {
            self.move_on(&orders, is_at_door, context)
        };
        let (poses, aim) = self.poses();
        for (part, pose) in [TRUNK, HEAD].into_iter().zip(poses) {
            context.move_part(part, Motion::MoveTo(pose));
        }
        context.set_aim(aim);
        self.make_noises(walked, &orders, context);
        self.attack(&orders, context);
    }

    /// Gives the metres that it walked.
    fn move_on(&mut self, orders: &Orders, is_at_door: bool, context: &mut StepContext<'_>) -> f32 {
        let is_wall = context.walls();
        let (solids, dt) = (context.solids(&is_wall).without_walkers(), context.dt().as_secs_f32());
        let has_changed_stance = self.change_stance(orders.crouch, &solids);
        let passage = if is_at_door { Passage::Walks(Vec3::ZERO) } else { self.pass_link(orders.cross, context) };
        let wanted = match passage {
            Passage::Crosses => None,
            Passage::Walks(velocity) => Some(velocity),
            Passage::None => Some(self.state.velocity.with_y(0.0)),
        };
        let walked = wanted.map_or(0.0, |wanted| {
            let [own, shove] = if self.state.is_down { [Vec3::ZERO; 2] } else { self.ways(wanted, dt, context) };
            if self.glide(own + shove, context) {
                return (own + shove).length();
            }
            // A player may walk off a ledge, but is never pushed off one.
            let way = if context.is_taken_over() {
                own + self.kept_safe(shove, &solids, context)
            } else {
                self.kept_safe(own + shove, &solids, context)
            };
            self.walk(way, &solids, context)
        });
        if has_changed_stance {
            context.move_part(TRUNK, Motion::Reshape(self.character.capsule(self.state.is_crouching)));
        }
        walked
    }

    /// How far it walks in `dt` among others when it means to go at `wanted`, and how far they push it.
    fn ways(&mut self, wanted: Vec3, dt: f32, context: &StepContext<'_>) -> [Vec3; 2] {
        let has_mind = || !context.is_taken_over() && context.ai().orders(context.agent()).is_some();
        let dodge = context.dodge(wanted).filter(|_| has_mind());
        self.state.wait = dodge.map(|_| Wait::Traffic).or(self.state.wait);
        let [own, shove] = jostled(self, dodge.unwrap_or(wanted), context);
        let slide = if dodge.is_none() { context.slide() } else { None };
        [own * dt, (shove + slide.unwrap_or_default()) * dt]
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
}
