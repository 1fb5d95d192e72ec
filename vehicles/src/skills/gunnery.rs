//! Laying the gun, and knowing when to fire.

use hulldown_bodies::Skills;
use std::time::Duration;

use hulldown_ai::Strike;
use hulldown_core::math;
use hulldown_core::{AgentId, Contact, TaskKind};
use rapier3d::math::Vec3;

use super::memory::Gunner;
use super::tank::Tank;
use crate::vehicle::Vehicle;
use hulldown_bodies::{LineOfFire, Shot, Weapon};
use hulldown_core::math::{direction_xz, turned, yaw_between};

/// Seconds between looks at the line of fire. It is also checked on the tick of a shot.
const CHECK_INTERVAL: f32 = 0.1;

impl<'a> Tank<'a> {
    pub(crate) fn has_shot(&self) -> bool {
        self.memory.gunner.shot == Shot::Clear
    }

    pub(crate) fn seconds_without_shot(&self) -> f32 {
        self.memory.gunner.blocked.map_or(0.0, |since| self.seconds(since))
    }

    /// The place of the weapon for an enemy, if any can harm that.
    fn weapon_index(&self, enemy: AgentId, distance: f32) -> Option<usize> {
        let (body, context) = (self.knows.body, self.knows.context);
        body.arms().weapon_for(body.protection_of(context, enemy), distance, self.now.gravity.length())
    }

    fn index_for_target(&self) -> Option<usize> {
        let target = self.now.target?;
        self.weapon_index(target.agent, target.contact.map_or(self.target_distance(), |contact| contact.distance))
    }

    /// The weapon for its target, or else its gun.
    pub(crate) fn weapon(&self) -> &'a Weapon {
        &self.knows.body.arms().weapons()[self.index_for_target().unwrap_or(0)]
    }

    /// Seconds that its gunner needs when a shot opens up.
    pub(crate) fn reaction(&self) -> f32 {
        self.vehicle.crew.reaction.as_secs_f32() * self.knows.body.arms().error_scale()
    }

    pub(crate) fn line_of_fire(&self) -> LineOfFire<'a> {
        self.line_for(self.weapon()).target(self.now.target.map(|target| target.agent))
    }

    fn line_for(&self, weapon: &'a Weapon) -> LineOfFire<'a> {
        let (now, context) = (self.now, self.knows.context);
        let pivot = weapon.mount.as_deref().filter(|&it| it != "turret").and_then(|mount| context.mount_pose(mount));
        let pivot = pivot.map_or(now.position + now.rotation * self.vehicle.gun_pivot(), |pose| pose.translation);
        LineOfFire::new(weapon, pivot, context.downrange(), now.gravity)
            .turret(now.rotation, self.knows.body.arms().turret())
    }

    /// The point of an enemy to aim at, with the weapon for it.
    pub(super) fn mark_on(&self, contact: &Contact) -> Result<Vec3, Shot> {
        let index = self.weapon_index(contact.agent, contact.distance).ok_or(Shot::CannotHarm)?;
        let weapon = &self.knows.body.arms().weapons()[index];
        if weapon.range.is_some_and(|range| contact.distance > range) {
            return Err(Shot::OutOfRange);
        }
        self.line_for(weapon).mark_on(contact)
    }

    /// A gunner who lies in wait is ready for another who comes out at the same place.
    pub(super) fn change_gunners_target(&mut self) {
        let is_in_sights = self
            .now
            .target
            .is_some_and(|it| yaw_between(self.now.gun, direction_xz(self.now.position, it.position)).abs() < 0.35);
        let Gunner { expects, fired, glance, .. } = self.memory.gunner;
        let glance = glance.filter(|(other, _)| self.now.target.is_some_and(|target| target.agent != *other));
        self.memory.gunner =
            Gunner { expects: expects && is_in_sights && !self.has_shot(), fired, glance, ..Gunner::default() };
    }

    /// Seconds until the gunner is ready.
    pub(crate) fn laying_left(&self) -> f32 {
        self.memory.gunner.laying.map_or(0.0, |laying| laying.remaining(&self.now.clock).as_secs_f32())
    }

    /// Seconds until it could fire, if it had a shot from now on.
    pub(crate) fn time_to_fire(&self) -> f32 {
        let unready = self.reaction() * if self.memory.gunner.expects { 0.1 } else { 1.0 };
        self.now.reload.max(if self.memory.gunner.laying.is_some() { self.laying_left() } else { unready })
    }

    /// Its shell that is in the air, or else its next if it has a shot.
    pub(super) fn strike(&self) -> Option<Strike> {
        let flying = self.memory.gunner.fired.filter(|it| it.at > self.now.clock.time());
        flying.or_else(|| self.next_strike(self.laying_left().max(self.now.reload)).filter(|_| self.has_shot()))
    }

    fn next_strike(&self, delay: f32) -> Option<Strike> {
        let (on, gun) = (self.now.target?.agent, self.weapon());
        let at = self.now.clock.time()
            + Duration::try_from_secs_f32(delay + self.target_distance() / gun.muzzle_speed).ok()?;
        Some(Strike { on, at, damage: self.memory.gunner.damage, is_under_way: false })
    }

    pub(super) fn judge_shot(&mut self) {
        let Some(target) = self.now.target else { return };
        match target.contact {
            None => self.memory.gunner.shot = Shot::NotSensed,
            Some(_) if !target.in_fire_range => self.memory.gunner.shot = Shot::OutOfRange,
            Some(_) if self.is_running(self.memory.gunner.looked) && self.memory.gunner.shot != Shot::NotSensed => {}
            Some(contact) => {
                let mark = self.mark_on(&contact);
                // One who expects a shot to open looks more often.
                let looked =
                    Some(self.timer(if self.memory.gunner.expects && mark.is_err() { 0.05 } else { CHECK_INTERVAL }));
                let (feet, enemy) = (self.view().feet(), self.knows.enemy(contact.agent));
                let damage = enemy.map_or(0.0, |it| self.damage_to(&it));
                let most =
                    self.weapon().damage * enemy.and_then(|it| it.vehicle).map_or(1.0, Vehicle::greatest_share_taken);
                let gunner = &mut self.memory.gunner;
                (gunner.shot, gunner.looked) = (mark.err().unwrap_or(Shot::Clear), looked);
                gunner.mark = mark.unwrap_or(contact.point) - contact.position;
                (gunner.top, gunner.damage) = (
                    self.knows.context.sensed(contact.agent).map(|it| it.bounds().maxs.y - contact.position.y),
                    damage,
                );
                gunner.armour = if most > 0.0 { 1.0 - damage / most } else { 0.0 };
                gunner.had_shot = mark.ok().map(|_| (feet, contact.position)).or(gunner.had_shot);
            }
        }
        if self.has_shot() {
            if self.memory.gunner.laying.is_none() {
                let share = if self.memory.gunner.expects {
                    0.1
                } else if self.now.velocity.length() > 1.5 {
                    1.5
                } else {
                    1.0
                };
                let seconds = self.reaction() * share * self.random.between(0.75, 1.25);
                self.memory.gunner.laying = Some(self.timer(seconds));
            }
            (self.memory.gunner.blocked, self.memory.platoon.waited) = (None, 0.0);
        } else {
            let now = self.timer(0.0);
            self.memory.gunner.blocked.get_or_insert(now);
            // A lamp post that passes by does not make the gunner start again.
            if self.seconds_without_shot() > 0.3 {
                self.memory.gunner.laying = None;
            }
        }
    }

    /// Lays the gun on the target and fires when it can hit. Without a target it looks about.
    pub(crate) fn aim_and_fire(&mut self) {
        self.intent.engage = Some(false);
        let Some(target) = self.now.target else { return self.look_about() };
        self.intent.switch_target =
            self.intent.switch_target.or_else(|| self.knows.body.better_target(self.knows.context));
        self.look_for_better_target();
        self.memory.gunner.aimed = Some(self.now.clock.tick());
        let line = self.line_of_fire();
        let is_fought = || self.knows.enemy(target.agent).is_some_and(|it| it.is_armed() && self.is_aimed_at_by(&it));
        if self.memory.gunner.glance.is_some()
            && self.has_shot()
            && self.now.reload < 1.0
            && self.memory.cover.retreat.is_some()
            && is_fought()
        {
            // It does not look away from a gun that it could fire at first.
            self.memory.gunner.glance = None;
        }
        let glance = self.memory.gunner.glance.filter(|(_, until)| !until.has_ended(&self.now.clock));
        if let Some(other) = glance.and_then(|(other, _)| self.knows.enemy(other)) {
            self.intent.gun = Some(((other.position - line.pivot()).normalize_or(self.now.gun), false));
            return;
        }
        let mark = target.position + self.memory.gunner.mark;
        let velocity = target.contact.map_or(Vec3::ZERO, |contact| contact.velocity);
        let lead = self.has_shot().then(|| line.lead(mark, velocity)).flatten();
        let aim = lead.map_or((mark - line.pivot()).normalize_or(self.now.gun), |lead| lead.direction);
        // The turret turns for one more tick before the shell leaves.
        let within = self.vehicle.gun.traverse_rate_degrees * self.now.clock.dt().as_secs_f32() * 0.7;
        let (uses_gun, is_laid) = (self.index_for_target() == Some(0), !self.is_running(self.memory.gunner.laying));
        // Any other weapon aims and fires by itself, once the gunner is ready.
        self.intent.engage = Some(uses_gun || is_laid);
        let is_ready = uses_gun && self.has_shot() && self.now.reload <= 0.0 && is_laid;
        let fires = is_ready
            && aim.distance(self.now.gun) <= within.max(0.1).to_radians()
            && !self.is_target_doomed()
            && line.judge(mark, velocity) == Shot::Clear;
        self.intent.gun = Some((aim, fires));
        if fires {
            self.memory.gunner.fired = self.next_strike(0.05).map(|strike| Strike { is_under_way: true, ..strike });
        }
    }

    /// A turret that does not go all the way round needs the hull's help, which comes before any driving.
    pub(crate) fn bring_gun_to_bear(&mut self) {
        let Some(target) = self.now.target.filter(|_| self.vehicle.gun.traverse_degrees < 180.0) else { return };
        if self.memory.gunner.aimed != Some(self.now.clock.tick()) || self.shared.task_comes_first() {
            return;
        }
        let off = yaw_between(self.view().forward, direction_xz(self.now.position, target.position)).abs().to_degrees();
        let is_aside = self.memory.gunner.shot == Shot::CannotBear && off > self.vehicle.gun.traverse_degrees * 0.5;
        if self.now.reload < 1.0 && (self.has_shot() || is_aside) {
            self.face(target.position);
        }
    }

    /// Points the sight at a noise, or sweeps it from side to side.
    pub(super) fn sweep_sight(&mut self) {
        let phase = math::sin(self.now.clock.time().as_secs_f64() * 0.8) as f32;
        let gun = (self.assesses() && self.memory.danger.known_guns > 0).then(|| self.gun_just_seen()).flatten();
        let watched = self.knows.body.settings().task.objective().filter(|it| it.kind == TaskKind::Ambush);
        let aim = match gun.or(watched.map(|it| it.place)).or(self.shared.noise()) {
            Some(place) if gun.is_some() => direction_xz(self.now.position, place),
            Some(noise) => turned(direction_xz(self.now.position, noise), phase * 0.25),
            None => turned(self.view().forward, phase * 0.9),
        };
        self.intent.gun = Some((aim, false));
    }
}
