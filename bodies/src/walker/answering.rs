//! Answers to being attacked.

use std::f32::consts::PI;
use std::time::Duration;

use hulldown_core::math::{direction_xz, turned};
use hulldown_core::{AgentId, Vec3};
use hulldown_handler::CAN_REACH;

use super::Walker;
use crate::skills::Skills;

/// How long it minds a hit.
const GRUDGE: Duration = Duration::from_secs(3);
/// One who shoots keeps this many metres beyond the reach of one who strikes, and gives ground at this share of its run.
const BERTH: f32 = 2.5;
const BACKING_PACE: f32 = 0.7;

impl Walker<'_, '_> {
    /// Who has just hit it, and from where, if it can harm that one and cannot get at its own target.
    pub(super) fn other_attacker(&self) -> Option<(AgentId, Vec3)> {
        let target = self.context.target().filter(|_| self.context.value(CAN_REACH) == Some(0.0))?;
        self.shared.hit.filter(|hit| !hit.has_run_for(GRUDGE, &self.context.clock()))?;
        self.shared
            .attacker
            .filter(|&(attacker, _)| attacker != target.agent() && self.body.can_harm(self.context, attacker))
    }

    /// This does nothing until it senses the attacker, for which it turns its head.
    pub(super) fn turn_on_attacker(&mut self) {
        if let Some((attacker, _)) = self.other_attacker() {
            self.context.switch_target(attacker);
        }
    }

    /// Gives ground if it shoots, and a target that only strikes is after it. False if there is no need or no room.
    pub(super) fn backs_away(&mut self, target: Vec3, gap: f32) -> bool {
        let enemy = self.context.target().and_then(|target| self.body.body_of_enemy(self.context, target.agent()));
        let is_close =
            enemy.is_some_and(|(_, its)| its.range == 0.0 && gap < its.reach + BERTH && gap < self.traits.range * 0.7);
        let was_struck =
            self.shared.attacker.zip(self.context.target()).is_some_and(|(by, target)| by.0 == target.agent());
        let is_coming =
            self.context.target().is_some_and(|it| it.velocity().dot(direction_xz(target, self.position)) > 1.0);
        let Some(mesh) = self.mesh.filter(|_| is_close && (is_coming || was_struck)) else { return false };
        let (feet, look, rules) = (self.feet(), self.radius * 5.0, self.body.rules());
        let mut ways =
            [0.0, 0.2, -0.2, 0.45, -0.45].into_iter().map(|share| turned(direction_xz(target, feet), share * PI));
        let Some(way) = ways.find(|&way| mesh.open_ground(feet, way, look, self.radius, &rules) >= look) else {
            return false;
        };
        self.halt();
        self.context.orders_mut().walk = way * self.traits.top_speed * BACKING_PACE;
        true
    }
}
