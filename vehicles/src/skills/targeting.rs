//! Whom to shoot at.

use std::f32::consts::FRAC_PI_4;
use std::time::Duration;

use hulldown_core::AgentId;

use super::tank::Tank;
use crate::knowledge::{Enemy, Sighted};
use hulldown_core::math::{direction_xz, distance_xz, yaw_between};

/// Seconds between choices.
const INTERVAL: f32 = 0.25;
/// Another must score this many times as much as the target.
const MARGIN: f32 = 1.2;
/// After this many seconds without a shot at its target, any gunner takes another enemy that it can hit.
const SWITCH_TARGET_AFTER: f32 = 1.5;
/// A shot that is lost for less than this many seconds is no reason to take another target.
const BLINK: f32 = 0.4;
/// How many enemies whose line is free are tried for that.
const MOST_TRIED: usize = 8;

/// The factors of an enemy's worth as a target, each up to 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Merit {
    pub(crate) agent: AgentId,
    pub(crate) terms: [(&'static str, f32); 6],
}

impl Merit {
    pub(crate) fn score(&self) -> f32 {
        self.terms.iter().map(|(_, value)| value).product()
    }
}

impl Tank<'_> {
    /// Takes the sensed enemy that is most worth a shell.
    pub(crate) fn choose_target(&mut self) {
        let grips = self.memory.danger.known_guns > 1 && self.has_target() && self.seconds_without_shot() < BLINK;
        if grips || self.memory.grips {
            (self.memory.grips, self.intent.hold_target) = (grips, Some(grips));
        }
        if !self.is_due(INTERVAL)
            || !self.knows.is_free_to_choose()
            || self.is_running(self.memory.gunner.glance.map(|it| it.1))
        {
            return;
        }
        let (merits, target) = (self.merits(), self.now.target.map(|target| target.agent));
        let own = merits.iter().find(|it| Some(it.agent) == target).map_or(0.0, Merit::score);
        let best = merits.iter().filter(|it| it.terms[0].1 == 1.0).max_by(|a, b| a.score().total_cmp(&b.score()));
        self.intent.switch_target =
            best.filter(|it| it.score() > own * MARGIN).map(|it| it.agent).or(self.nearer_threat());
    }

    /// While it has no shot at all: a sensed enemy that is much nearer than its target.
    fn nearer_threat(&self) -> Option<AgentId> {
        let nearest = self.knows.enemies().iter().find(|it| it.view.is_some() && it.is_armed() && self.can_harm(it))?;
        (!self.has_shot() && distance_xz(nearest.position, self.now.position) < self.target_distance() * 0.6)
            .then_some(nearest.agent)
    }

    /// For its target and each enemy that it senses.
    pub(crate) fn merits(&self) -> Vec<Merit> {
        let target = self.now.target.map(|target| target.agent);
        let known = self.knows.enemies().iter().filter(|it| it.view.is_some() || Some(it.agent) == target);
        known.map(|enemy| self.merit(enemy, Some(enemy.agent) == target)).collect()
    }

    fn merit(&self, enemy: &Enemy<'_>, is_target: bool) -> Merit {
        let can_hit =
            |view: Sighted| view.contact.distance <= self.now.fire_range && self.mark_on(&view.contact).is_ok();
        let can_hit = if is_target {
            self.has_shot() || self.memory.gunner.laying.is_some()
        } else {
            enemy.view.is_some_and(can_hit)
        };
        let danger = match (enemy.is_fighting(), enemy.is_armed()) {
            (true, _) if self.is_aimed_at_by(enemy) || enemy.damage > 0.0 => 1.0,
            (true, _) => 0.9,
            (false, true) => 0.75,
            (false, false) => 0.25,
        };
        let (gun, distance) = (&self.vehicle.gun, distance_xz(enemy.position, self.now.position));
        let swing = yaw_between(self.now.gun, direction_xz(self.now.position, enemy.position)).abs().to_degrees()
            / gun.traverse_rate_degrees;
        let laying = if is_target && can_hit { self.laying_left() } else { self.reaction() };
        let delay = laying.max(swing).max(self.now.reload);
        let lands = self.now.clock.time()
            + Duration::try_from_secs_f32(delay + distance / gun.muzzle_speed).unwrap_or_default();
        // What friends will have done to it by then.
        let strikes = self
            .knows
            .mates()
            .iter()
            .filter_map(|mate| mate.call.strike)
            .chain(self.memory.gunner.fired.filter(|it| it.at > self.now.clock.time()));
        let coming: f32 = strikes.filter(|it| it.on == enemy.agent && it.at < lands).map(|it| it.damage).sum();
        let health = enemy.view.and_then(|view| view.health).or(enemy.greatest_health);
        let hits = health.map_or(4.0, |health| ((health - coming) / self.damage_to(enemy).max(1e-3)).ceil()).min(8.0);
        let is_shared = self.knows.mates().iter().any(|mate| mate.call.target == Some(enemy.agent));
        let shows_front = enemy
            .view
            .is_none_or(|view| yaw_between(view.facing, self.now.position - enemy.position).abs() < FRAC_PI_4);
        let terms = [
            ("can be hit now", if can_hit { 1.0 } else { 0.25 }),
            ("dangerous", danger),
            ("nearly dead, and not doomed", if hits <= 0.0 { 0.1 } else { 1.0 / (0.6 + 0.4 * hits) }),
            ("near, and soon in the sights", 1.0 / (1.0 + distance / 300.0) / (1.0 + 0.2 * (delay - self.now.reload))),
            ("friends fire at it", if is_shared { 1.0 } else { 0.78 }),
            ("open to a flank attack", if self.memory.is_flanker && shows_front { 0.55 } else { 1.0 }),
        ];
        Merit { agent: enemy.agent, terms }
    }

    fn can_harm(&self, enemy: &Enemy<'_>) -> bool {
        self.knows.body.arms().can_harm(enemy.protection)
    }

    /// What a shell from here would do to an enemy, as it stands.
    pub(super) fn damage_to(&self, enemy: &Enemy<'_>) -> f32 {
        let plate = enemy.vehicle.zip(enemy.view);
        let (arms, distance) = (self.knows.body.arms(), distance_xz(enemy.position, self.now.position));
        let weapon = arms.weapon_for(enemy.protection, distance, self.now.gravity.length());
        weapon.map_or(0.0, |weapon| arms.weapons()[weapon].damage)
            * plate.map_or(1.0, |(it, view)| it.share_taken(view.facing, enemy.position - self.now.position))
    }

    /// What the shells that it and its mates have in the air will do to an enemy.
    pub(super) fn damage_under_way(&self, enemy: AgentId) -> f32 {
        let own = self.memory.gunner.fired.filter(|it| it.at > self.now.clock.time());
        let strikes = self.knows.mates().iter().filter_map(|mate| mate.call.strike).chain(own);
        strikes.filter(|it| it.on == enemy && it.is_under_way).map(|it| it.damage).sum()
    }

    /// Whether the shells that are already in the air will destroy its target.
    pub(crate) fn is_target_doomed(&self) -> bool {
        let Some(enemy) = self.now.target.and_then(|target| self.knows.enemy(target.agent)) else { return false };
        let coming = self.damage_under_way(enemy.agent);
        coming > 0.0 && enemy.view.and_then(|view| view.health).is_some_and(|health| coming >= health)
    }

    /// What any gunner does: it passes over a target that it cannot hit, and turns on one who shells it.
    pub(super) fn look_for_better_target(&mut self) {
        if let Some((other, until)) = self.memory.gunner.glance {
            if self.knows.contacts().any(|it| it.agent == other) && !until.has_ended(&self.now.clock) {
                self.intent.switch_target = Some(other);
            }
            // The same pause follows a glance that found nothing.
            self.memory.gunner.glance.take_if(|_| until.has_run_for(until.length() * 2, &self.now.clock));
        }
        if self.is_running(self.memory.gunner.looked_round) || !self.is_due(0.3) {
            return;
        }
        if self.seconds_without_shot() > SWITCH_TARGET_AFTER {
            self.intent.switch_target = self.intent.switch_target.or_else(|| self.enemy_in_the_open());
        }
        if self.memory.gunner.glance.is_none() && self.knows.is_free_to_choose() {
            let seconds = 1.0 + 180.0 / self.vehicle.gun.traverse_rate_degrees;
            self.memory.gunner.glance = self.worth_a_glance().map(|other| (other, self.timer(seconds)));
        }
    }

    fn enemy_in_the_open(&self) -> Option<AgentId> {
        let (target, pivot) = (self.now.target?.agent, self.line_of_fire().pivot());
        let mut others: Vec<_> =
            self.knows.contacts().filter(|it| it.agent != target && it.distance <= self.now.fire_range).collect();
        others.sort_by(|a, b| a.distance.total_cmp(&b.distance));
        let shows = |it: &&hulldown_core::Contact| {
            [it.point, it.position + self.vehicle.gun_pivot()].iter().any(|&at| (self.is_clear)(pivot, at))
        };
        others.iter().filter(shows).take(MOST_TRIED).find(|it| self.mark_on(it).is_ok()).map(|it| it.agent)
    }

    /// An enemy of whom it has fresh news and to whom it has a line, if its target is hidden or does no harm.
    fn worth_a_glance(&self) -> Option<AgentId> {
        let (target, pivot) = (self.now.target?.agent, self.line_of_fire().pivot());
        let is_idle = !self.has_shot() && self.seconds_without_shot() > 0.5;
        if !is_idle
            && (self.seconds_since_hit() > 4.0 || self.now.reload < 1.0 || self.knows.enemy(target)?.is_fighting())
        {
            return None;
        }
        let is_worth = |it: &&Enemy<'_>| {
            let has_news = if it.damage > 0.0 { it.age < 4.0 } else { is_idle && it.view.is_none() && it.age < 1.2 };
            let mark = it.position + self.vehicle.gun_pivot() * 0.5;
            it.agent != target
                && self.can_harm(it)
                && has_news
                && distance_xz(it.position, pivot) < self.reach()
                && (self.is_clear)(pivot, mark)
        };
        self.knows.enemies().iter().find(is_worth).map(|it| it.agent)
    }
}
