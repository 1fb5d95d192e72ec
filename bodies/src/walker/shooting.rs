//! Attacking a target: with which weapon, at which point of it, and whether the line of fire is clear.

use std::time::Duration;

use hulldown_core::{AgentId, Timer, Vec3};
use serde::{Deserialize, Serialize};

use super::Walker;
use crate::weapons::{Delivery, LineOfFire, Shot};

/// How long a look at the line of fire holds. The line is checked again as each shot leaves.
const LOOK_HOLDS: Duration = Duration::from_millis(120);

/// Its last look at the line of fire.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Sighting {
    looked: Option<(AgentId, Timer)>,
    shot: Shot,
    /// The point to aim at, from the target's origin.
    mark: Vec3,
    /// The weapon for it is the one that its body works.
    uses_first: bool,
}

impl Walker<'_, '_> {
    /// Faces its target, and attacks whenever it can harm that, has it within reach or range, and would hit nobody else.
    pub fn attack(&mut self) {
        self.rise_from_cover();
        if let Some(other) = self.body.better_target(self.context) {
            self.context.switch_target(other);
        }
        let (shot, target) = (self.shot(), self.context.target().filter(|target| target.is_located()));
        let Sighting { mark, uses_first, .. } = self.shared.walker.sighting;
        let point = target.map(|it| it.position() + if it.is_sensed() { mark } else { Vec3::ZERO });
        let aim = point.and_then(|point| (point - self.eye()).try_normalize());
        let orders = self.context.orders_mut();
        *orders = orders.aim(aim).fire(shot == Shot::Clear && uses_first).engage(target.is_some());
        if target.is_some() && shot != Shot::Clear {
            self.explain(|| shot.words().to_owned());
        }
    }

    /// Whether it can hit its target from where it is, or else why not.
    pub fn shot(&mut self) -> Shot {
        let Some(target) = self.context.target().filter(|target| target.is_sensed()) else {
            self.shared.walker.sighting = Sighting::default();
            return Shot::NotSensed;
        };
        let (agent, clock) = (target.agent(), self.context.clock());
        if self.shared.walker.sighting.looked.is_some_and(|(other, until)| other == agent && !until.has_ended(&clock)) {
            return self.shared.walker.sighting.shot;
        }
        let (arms, gravity) = (self.body.arms(), self.body.gravity());
        let (gap, point) =
            (self.context.gap_to(agent).unwrap_or(f32::INFINITY), target.aim_point().unwrap_or(target.position()));
        let index = arms.weapon_for(self.body.protection_of(self.context, agent), gap, gravity.length());
        let (weapon, uses_first) =
            (index.map(|index| &arms.weapons()[index]), index.is_some_and(|it| arms.is_first(it)));
        let contact = self.context.contacts().find(|contact| contact.agent == agent);
        let mark = match weapon.zip(contact) {
            None => Err(Shot::CannotHarm),
            Some(_) if uses_first && gap <= self.traits.reach => {
                self.has_open_way(point).then_some(point).ok_or(Shot::Obstacle)
            }
            Some((weapon, _)) if gap > weapon.reach(gravity.length()) || !target.in_fire_range() => {
                Err(Shot::OutOfRange)
            }
            Some((weapon, contact)) => {
                LineOfFire::new(weapon, self.eye(), self.context.downrange(), gravity).mark_on(&contact)
            }
        };
        // A melee hit is cheap to judge, and must not come late.
        let holds = if weapon.is_some_and(|it| it.delivery == Delivery::Melee) { Duration::ZERO } else { LOOK_HOLDS };
        let (shot, looked) = (mark.err().unwrap_or(Shot::Clear), Some((agent, clock.timer(holds))));
        self.shared.walker.sighting =
            Sighting { looked, shot, mark: mark.unwrap_or(point) - target.position(), uses_first };
        shot
    }
}
