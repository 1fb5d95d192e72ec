//! Keeping count of the guns that bear on a tank, and of how its platoon stands.

use std::time::Duration;

use hulldown_ai::RadioStatus;
use rapier3d::math::Vec3;

use super::tank::Tank;
use crate::knowledge::Enemy;
use hulldown_core::math::{direction_xz, distance_xz};

/// Seconds between assessments.
const INTERVAL: f32 = 0.2;
/// An enemy that would need longer than this to destroy it is no reason to hide, in seconds.
const HARMLESS: f32 = 600.0;
/// Friends count as being in its fight within this share of an enemy's reach.
const IN_FIGHT: f32 = 0.8;
/// A gun counts for this many seconds after the last news of it.
const FRESH: f32 = 10.0;
/// The cosine of the angle within which a gun points at a tank.
const POINTS_AT: f32 = 0.9986;

impl<'a> Tank<'a> {
    /// The distance between origins beyond which it takes itself to be safe from an enemy.
    pub(crate) fn enemy_reach(&self) -> f32 {
        self.now.enemy_sight + self.vehicle.length * 0.7
    }

    /// The enemies that it has reason to fear, nearest first. Its target always counts.
    pub(crate) fn guns(&self) -> impl Iterator<Item = &'a Enemy<'a>> + use<'a> {
        let (here, target, reach) = (self.now.position, self.now.target.map(|it| it.agent), self.enemy_reach());
        let is_feared = move |it: &Enemy<'_>| {
            it.is_armed() && it.age < FRESH && (it.damage > 0.0 || distance_xz(it.position, here) < reach * 1.3)
        };
        self.knows.enemies().iter().filter(move |it| Some(it.agent) == target || is_feared(it))
    }

    /// Where the nearest gun is that was sensed a moment ago, by itself or a friend.
    pub(crate) fn gun_just_seen(&self) -> Option<Vec3> {
        self.guns().find(|it| it.age < 4.0 && it.was_seen).map(|it| it.position)
    }

    /// Whether an enemy has a line to it.
    pub(crate) fn is_exposed_to(&self, enemy: &Enemy<'_>) -> bool {
        (distance_xz(enemy.position, self.now.position) < self.enemy_reach() || enemy.damage > 0.0)
            && self.has_line(enemy.position, self.now.position)
    }

    /// Whether a gun at one place has a line to the turret of a tank at another. Both are given by the origins of their bodies.
    pub(super) fn has_line(&self, gun: Vec3, origin: Vec3) -> bool {
        let (eye, turret) = (gun + self.vehicle.gun_pivot(), origin + self.vehicle.gun_pivot() * 1.2);
        let side = direction_xz(eye, turret).cross(Vec3::Y) * self.vehicle.width * 0.45;
        [turret, turret + side, turret - side].iter().any(|&it| (self.is_clear)(eye, it))
    }

    pub(crate) fn is_aimed_at_by(&self, enemy: &Enemy<'_>) -> bool {
        // A gunner leads one who moves.
        let ahead = self.now.position
            + self.now.velocity * distance_xz(enemy.position, self.now.position) / self.vehicle.gun.muzzle_speed;
        enemy.view.is_some_and(|view| {
            let (aim, near) =
                (direction_xz(Vec3::ZERO, view.aim), self.vehicle.length / distance_xz(enemy.position, ahead).max(1.0));
            aim.dot(direction_xz(enemy.position, ahead)) > POINTS_AT.min(1.0 - near * near * 0.25)
        })
    }

    pub(super) fn count_guns(&mut self, is_first: bool) {
        if self.now.was_hit {
            self.memory.danger.aimed_at = Some(self.timer(0.0));
        }
        if !is_first && !self.is_due(INTERVAL) {
            return;
        }
        let greatest = self.knows.body.settings().health.greatest.max(1e-6);
        let (mut guns, mut known_guns, mut is_aimed_at) = (0, 0, false);
        // The share of its health that they take in a second, and the seconds that it would need alone to destroy them.
        let (mut harm, mut work, mut whole_work, mut wounded) = (0.0, 0.0, 0.0, Vec::new());
        for enemy in self.guns().filter(|it| it.is_armed()) {
            let is_exposed = enemy.age < 3.0 && self.is_exposed_to(enemy);
            guns += u32::from(is_exposed);
            is_aimed_at |= is_exposed && self.is_aimed_at_by(enemy);
            // One whose weapons it does not know is judged by what it has done.
            let rate = if enemy.damage_rate > 0.0 { enemy.damage_rate } else { enemy.damage / FRESH };
            known_guns += u32::from(rate * HARMLESS > greatest * self.now.health);
            harm += rate / greatest;
            let whole = enemy.greatest_health.unwrap_or(greatest);
            let remembered = self.memory.danger.wounded.iter().find(|it| it.0 == enemy.agent).map(|it| it.1);
            let seen = enemy
                .view
                .and_then(|view| view.health)
                .map(|health| (health - self.damage_under_way(enemy.agent)).max(0.0));
            let health = seen.or(remembered).unwrap_or(whole);
            wounded.extend((health < whole).then_some((enemy.agent, health)));
            let seconds =
                |health: f32| (health / self.knows.body.arms().damage_rate(enemy.protection).max(1e-6)).min(HARMLESS);
            work += seconds(health);
            whole_work += seconds(whole);
        }
        let (here, health, aimed_at) = (self.now.position, self.now.health, is_aimed_at.then(|| self.timer(0.0)));
        let (mates, near) =
            (if self.has_target() || known_guns > 0 { self.knows.mates() } else { &[] }, self.enemy_reach() * IN_FIGHT);
        let fighting = || {
            mates.iter().filter(|mate| mate.call.target.is_some() && distance_xz(mate.placement.position, here) < near)
        };
        let platoon = (fighting().count() + 1) as f32;
        let strength = (health + fighting().map(|mate| mate.call.health).sum::<f32>()).max(0.01);
        let danger = &mut self.memory.danger;
        (danger.guns, danger.known_guns, danger.aimed_at) = (guns, known_guns, aimed_at.or(danger.aimed_at));
        danger.harm = harm;
        danger.wounded = wounded;
        danger.firepower = (whole_work * harm).sqrt() / (mates.len() + 1) as f32;
        danger.odds = (work / platoon * harm / strength).sqrt();
        danger.is_weakest = fighting().any(|mate| mate.call.health > health);
        danger.is_needed = fighting().any(|mate| mate.call.is_aimed_at && mate.call.health < health);
    }

    /// Whether a gun has pointed at it within the last moment.
    pub(crate) fn is_aimed_at(&self) -> bool {
        self.memory.danger.is_aimed_at(&self.now.clock)
    }

    /// What it tells its friends, if its brain assesses.
    pub(crate) fn radio_status(&self) -> Option<RadioStatus> {
        let (memory, target) = (&*self.memory, self.now.target.map(|it| it.agent));
        memory.danger.assessed.filter(|tick| tick + 1 >= self.now.clock.tick())?;
        let cover = memory.cover.cover_spot.map(|it| it.cover);
        Some(RadioStatus {
            health: self.now.health,
            spot: target.map_or_else(
                || self.heading(),
                |_| memory.flank.spot.or(cover).or(memory.cover.hull_down).or(self.shared.place),
            ),
            target,
            strike: self.strike(),
            is_aimed_at: self.is_aimed_at(),
            is_waiting: memory.platoon.wait.is_some(),
            leader: memory.platoon.leader,
            has_lead: self.shared.noise().is_some(),
        })
    }
}

impl super::memory::Danger {
    pub(crate) fn is_aimed_at(&self, clock: &hulldown_core::Clock) -> bool {
        self.aimed_at.is_some_and(|since| !since.has_run_for(Duration::from_millis(500), clock))
    }
}
