//! Melee hits and shots.

use std::time::Duration;

use hulldown_ai::Orders;
use hulldown_bodies::{Solid, StepContext};
use hulldown_core::math::direction_xz;
use hulldown_core::{AgentId, Filter, Vec3};

use super::state::Person;
use super::step::LOUD;

/// A melee hit lands within this of where the body faces: the cosine of 70°.
const FRONT: f32 = 0.34;

impl Person<'_> {
    /// Winds up, lands its attack, or recovers.
    pub(super) fn attack(&mut self, orders: &Orders, context: &mut StepContext<'_>) {
        let (wind_up, before) = (self.character.wind_up, self.state.attacking.take().filter(|_| !self.state.is_down));
        let Some(now) = before.map(|time| time.saturating_add(context.dt())).or(orders.fire.then_some(Duration::ZERO))
        else {
            return;
        };
        let left = wind_up.saturating_add(self.character.recovery).saturating_sub(now);
        self.state.attacking = (!left.is_zero()).then_some(now);
        if now >= wind_up && before.is_none_or(|before| before < wind_up) && !self.land(orders, context) {
            self.state.attacking = None;
        } else if now >= wind_up && self.character.range > 0.0 {
            context.set_reload(left);
        }
    }

    /// False if it holds its shot, since the line of fire has closed while it took aim.
    fn land(&self, orders: &Orders, context: &mut StepContext<'_>) -> bool {
        let (from, damage, own) = (self.eye(), self.character.damage, context.agent());
        if let Some((victim, to)) = self.victim_in_reach(context) {
            context.strike(from, to, Some(victim), damage);
            return true;
        }
        if self.character.range <= 0.0 {
            context.strike(from, from + self.state.facing * self.character.reach, None, damage);
            return true;
        }
        let direction = orders.aim.and_then(Vec3::try_normalize).unwrap_or(self.state.facing);
        // A brain that has stopped aiming has nothing left to shoot at.
        if (orders.aim.is_none() && !orders.fire && !context.is_taken_over()) || !context.may_fire(from, direction) {
            return false;
        }
        let way = context.stray(direction) * (self.character.range + self.character.radius);
        let stops_it = |solid: &Solid| solid.stops_shot_of(own, context.ai());
        let (victim, share) =
            context.solids(&stops_it).cast_ray(from, way).map_or((None, 1.0), |(it, share)| (it.agent, share));
        context.strike(from, from + way * share, victim, damage);
        context.report_shot();
        context.make_noise(LOUD, Some("shot"));
        true
    }

    /// Its target if that is in reach and in front, and otherwise the nearest enemy who is, with its centre.
    fn victim_in_reach(&self, context: &StepContext<'_>) -> Option<(AgentId, Vec3)> {
        let (ai, own) = (context.ai(), context.agent());
        let (target, obstacles) = (ai.target(own).map(|target| target.agent()), ai.sensors().obstacles());
        let near = ai.in_reach(own, self.character.reach, Filter::LIVING | Filter::OPPONENT).ok()?;
        let before_it = near.into_iter().filter_map(|(other, gap)| {
            let centre = ai.roster().get(other)?.placement()?.centre;
            let is_open =
                [self.centre(), self.eye()].into_iter().any(|from| obstacles.cast_ray(from, centre).is_none());
            let is_in_front = direction_xz(self.state.feet, centre).dot(self.state.facing) >= FRONT;
            (is_open && is_in_front).then_some((if Some(other) == target { -1.0 } else { gap }, other, centre))
        });
        before_it.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, victim, centre)| (victim, centre))
    }
}
