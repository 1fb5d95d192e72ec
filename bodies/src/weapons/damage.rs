//! The one rule of damage: protection against penetration first, and then the armour on the side that is struck.

use std::time::Duration;

use hulldown_ai::Ai;
use hulldown_core::math::share_along;
use hulldown_core::{AgentId, Error, Life, Relation, Vec3};
use hulldown_handler::Hit;
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::prelude::{Aabb, RigidBodyHandle};

use crate::health::{Cause, Damage, life};
use crate::physics::Physics;
use crate::shots::{Impact, Stroke};
use crate::units::Bodies;

/// A shot passes closely if it comes within this many metres of a body's centre.
const CLOSE: f32 = 2.0;

#[doc(hidden)]
impl Bodies {
    pub fn report_impact(&mut self, ai: &mut Ai, physics: &dyn Physics, impact: Impact) -> Result<(), Error> {
        let shell = impact.shell;
        [shell.origin, shell.position, shell.velocity]
            .into_iter()
            .try_for_each(|it| Error::check_finite("shell", it))?;
        [shell.damage, shell.splash].into_iter().try_for_each(|it| Error::check_range("shell", it, 0.0..=f32::MAX))?;
        let first = self.damage.len();
        self.impacts.push(impact);
        self.note_close_shot(ai, shell.by, [shell.position; 2]);
        self.land_shell(ai, physics, impact);
        self.deal_damage(ai, first);
        Ok(())
    }

    pub(crate) fn land_shell(&mut self, ai: &Ai, physics: &dyn Physics, impact: Impact) {
        self.recent_impacts.push((impact, Duration::ZERO));
        let (shell, struck) = (impact.shell, physics.sets().1.get(impact.collider).and_then(|it| it.parent()));
        for (victim, share, way) in impact.victims(ai) {
            let cause = if impact.agent == Some(victim) { Cause::Shot } else { Cause::Splash };
            let (amount, origin, weapon) = (shell.damage * share, shell.origin, shell.weapon);
            let damage = Damage { victim, by: shell.by, amount, origin, weapon, cause };
            self.add_damage(physics, damage, shell.penetration, (struck, way));
        }
    }

    /// A bullet or a melee hit, with its victim and its damage if it has one.
    pub(crate) fn land_stroke(
        &mut self,
        ai: &Ai,
        physics: &dyn Physics,
        (by, stroke, wound): (AgentId, Stroke, Option<(AgentId, f32)>),
    ) {
        let cause = if self.armoury.fired.contains(&(by, 0)) { Cause::Shot } else { Cause::Melee };
        if cause == Cause::Shot {
            self.note_close_shot(ai, by, [stroke.from, stroke.to]);
        }
        if let Some((victim, amount)) = wound {
            let origin = ai.roster().get(by).and_then(|it| it.placement()).map_or(stroke.from, |it| it.centre);
            let weapon = self.armoury.arms(by).and_then(|arms| arms.first());
            let penetration = weapon.map_or_else(|| super::Weapon::new().penetration, |weapon| weapon.penetration);
            let damage = Damage { victim, by, amount, origin, weapon: 0, cause };
            self.add_damage(physics, damage, penetration, (None, stroke.to - stroke.from));
        }
    }

    /// Notes an attack that strikes a part while it travels along `way`.
    fn add_damage(
        &mut self,
        physics: &dyn Physics,
        mut damage: Damage,
        penetration: f32,
        (struck, way): (Option<RigidBodyHandle>, Vec3),
    ) {
        if penetration < self.armoury.protection(damage.victim) {
            damage.amount = 0.0;
        } else if let Some((unit, settings)) = self.unit(damage.victim).zip(self.settings(damage.victim)) {
            let part = struck.filter(|part| unit.parts.contains(part)).unwrap_or(unit.parts[0]);
            let facing = physics.sets().0.get(part).map_or(-way, |body| body.rotation() * Vec3::NEG_Z);
            damage.amount *= settings.kind.damage_share(facing, way);
        }
        self.damage.push(damage);
    }

    /// Takes the damage from that place in the list on out of its victims' health, unless the game does that itself.
    pub(crate) fn deal_damage(&mut self, ai: &mut Ai, first: usize) {
        for index in first..if self.game_deals_damage { 0 } else { self.damage.len() } {
            // Only an amount that is not a number is refused, which then does no damage.
            _ = self.deal(ai, self.damage[index]);
        }
    }

    pub fn deal(
        &mut self,
        ai: &mut Ai,
        Damage { victim, by, amount, origin, weapon, cause }: Damage,
    ) -> Result<(), Error> {
        if life(ai, victim)? == Life::Dead {
            return Ok(());
        }
        let weapon = self.armoury.weapon_name(by, weapon).filter(|_| cause != Cause::RunOver);
        self.hit_with(ai, victim, Hit::by(by).amount(amount).position(origin), weapon)
    }

    /// Tells the bodies that a shot has passed closely along a line, unless it is a friend's.
    pub(crate) fn note_close_shot(&mut self, ai: &Ai, by: AgentId, [from, to]: [Vec3; 2]) {
        for agent in ai.sensors().agents_in(&Aabb::from_points([from, to]).loosened(CLOSE)) {
            let centre = ai.roster().get(agent).and_then(|member| member.placement()).map(|it| it.centre);
            if centre.is_some_and(|centre| from.lerp(to, share_along(from, to, centre)).distance(centre) < CLOSE)
                && self.briefs.contains(agent)
                && ai.roster().relation(agent, by) != Some(Relation::Friendly)
            {
                self.armoury.shot_at.insert(agent);
            }
        }
    }
}
