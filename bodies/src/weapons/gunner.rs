//! Picks the target and the weapon for one mount, and aims it.

use std::time::Duration;

use hulldown_ai::Ai;
use hulldown_ai::internal::downrange;
use hulldown_core::{AgentId, Contact, Vec3, math};
use rapier3d::prelude::{Pose, RigidBodyHandle};
use serde::{Deserialize, Serialize};

use super::armoury::Armoury;
use super::arms::Arms;
use super::line_of_fire::{LineOfFire, Shot};
use super::weapon::{Delivery, FiresOn};

/// The oldest position of a hidden enemy that a weapon fires at.
const FRESH: Duration = Duration::from_secs(3);
/// A mount is laid if it is this near to its aim, or gets there within the step. In degrees.
const LAID: f32 = 0.5;
/// How fast a mount is taken to turn if its rate is not known, in degrees a second.
const USUAL_RATE: f32 = 100.0;

/// What an agent knows of an enemy.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Enemy {
    pub(crate) agent: AgentId,
    pub(crate) position: Vec3,
    pub(crate) velocity: Vec3,
    pub(crate) contact: Option<Contact>,
}

impl Enemy {
    fn sensed(contact: Contact) -> Self {
        Self { agent: contact.agent, position: contact.position, velocity: contact.velocity, contact: Some(contact) }
    }

    /// `None` unless `agent` senses `other`, or has fresh news of it.
    pub(crate) fn known_to(ai: &Ai, agent: AgentId, other: AgentId) -> Option<Self> {
        let contact = ai.handlers().contacts(agent).find(|contact| contact.agent == other);
        contact.map(Self::sensed).or_else(|| Self::hidden(ai, agent, other))
    }

    fn hidden(ai: &Ai, agent: AgentId, other: AgentId) -> Option<Self> {
        let track = ai.handlers().track(agent, other).map(|it| (it.age(ai.clock()), it.position(), it.velocity()));
        let target = ai.target(agent).filter(|it| it.agent() == other && it.is_located());
        let news = track.into_iter().chain(target.map(|it| (it.news_age(), it.position(), it.velocity())));
        let (age, position, velocity) = news.min_by_key(|it| it.0).filter(|it| it.0 <= FRESH)?;
        Some(Self { agent: other, position: position + velocity * age.as_secs_f32(), velocity, contact: None })
    }
}

/// The weapon and the target that a mount has been given.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Choice {
    pub(crate) weapon: usize,
    pub(crate) target: AgentId,
    /// The point aimed at, from the target's origin.
    pub(crate) mark: Vec3,
    pub(crate) shot: Shot,
}

/// The weapons that share one mount, on one step.
pub(super) struct Gunner<'a> {
    pub(super) ai: &'a Ai,
    pub(super) armoury: &'a Armoury,
    pub(super) agent: AgentId,
    pub(super) arms: &'a Arms,
    pub(super) group: &'a [usize],
    pub(super) body: Pose,
    /// Those of its built-in body, if it has one.
    pub(super) parts: &'a [RigidBodyHandle],
    pub(super) gravity: Vec3,
    /// Whom its brain has told its weapons to attack.
    pub(super) ordered: Option<AgentId>,
    /// Whether a player works the first weapon.
    pub(super) is_taken_over: bool,
}

impl<'a> Gunner<'a> {
    pub(super) fn mount(&self) -> Option<&'a str> {
        self.arms.weapons()[self.group[0]].mount.as_deref()
    }

    /// Whether the mount is a turret or a head, which the body turns by its orders.
    pub(super) fn is_turned_by_body(&self) -> bool {
        let bound = self.ai.sensors().senses(self.agent).map_or(&[][..], |senses| &senses.mount_bodies);
        bound.iter().any(|(name, body)| Some(&**name) == self.mount() && self.parts.contains(body))
    }

    /// A person holds its weapons at the height of its eyes.
    pub(super) fn pivot(&self) -> Vec3 {
        let mount = self.mount().or((!self.parts.is_empty() && self.arms.turret.is_none()).then_some("head"));
        mount.and_then(|mount| self.ai.sensors().mount_pose(self.agent, mount)).unwrap_or(self.body).translation
    }

    pub(super) fn line(&self, weapon: usize, target: AgentId) -> LineOfFire<'a> {
        LineOfFire::new(&self.arms.weapons()[weapon], self.pivot(), downrange(self.ai, self.agent), self.gravity)
            .turret(self.body.rotation, self.arms.turret.as_ref())
            .target(target)
    }

    /// Whether the mount points along `aim`, or will within this step.
    pub(super) fn is_laid(&self, aim: Vec3, dt: f32) -> bool {
        let Some(name) = self.mount() else { return true };
        let (sensors, turret) = (self.ai.sensors(), self.arms.turret.as_ref().filter(|it| *it.name == *name));
        let pointing = if self.is_turned_by_body() {
            self.ai.roster().get(self.agent).and_then(|member| member.aim())
        } else {
            sensors.mount_pose(self.agent, name).map(|pose| pose.rotation * Vec3::NEG_Z)
        };
        let mount = turret.or_else(|| sensors.senses(self.agent)?.mount(name));
        let step = mount.map_or(USUAL_RATE, |mount| mount.traverse_rate_degrees) * dt;
        let within = if turret.is_some() { step * 0.7 } else { step.max(LAID) };
        pointing.is_some_and(|pointing| math::angle_between(pointing, aim).to_degrees() <= within.max(0.1))
    }

    /// The best that it can do: a clear shot if there is any, and otherwise the one to wait for.
    ///
    /// The agent's own target comes first, then the one that the mount is on, and then the nearest.
    pub(super) fn choose(&self, current: Option<AgentId>) -> Option<Choice> {
        let (ai, agent) = (self.ai, self.agent);
        let mut enemies = Vec::from_iter(self.ordered.and_then(|it| Enemy::known_to(ai, agent, it)));
        let weapons = || self.group.iter().map(|&weapon| &self.arms.weapons()[weapon]);
        if weapons().any(|weapon| weapon.independent) {
            let target = ai.target(agent).map(|target| target.agent());
            let mut others: Vec<_> = ai.handlers().contacts(agent).map(Enemy::sensed).collect();
            if weapons().any(|weapon| weapon.fires_on == FiresOn::Track) {
                let tracked = ai.handlers().tracks(agent).iter().map(|track| track.agent());
                let hidden = tracked.chain(target).filter(|&it| others.iter().all(|other| other.agent != it));
                let hidden: Vec<_> = hidden.filter_map(|it| Enemy::hidden(ai, agent, it)).collect();
                others.extend(hidden);
            }
            others.retain(|it| Some(it.agent) != self.ordered && self.is_enemy(it.agent));
            let rank = |it: &Enemy| (Some(it.agent) != target, Some(it.agent) != current);
            others.sort_by(|a, b| rank(a).cmp(&rank(b)).then(self.distance(a).total_cmp(&self.distance(b))));
            enemies.extend(others);
        }
        let mut best: Option<Choice> = None;
        for choice in enemies.iter().filter_map(|enemy| self.weigh(enemy)) {
            if choice.shot == Shot::Clear {
                return Some(choice);
            } else if best.is_none_or(|best| !best.is_worth_aiming() && choice.is_worth_aiming()) {
                best = Some(choice);
            }
        }
        best
    }

    fn is_enemy(&self, other: AgentId) -> bool {
        let roster = self.ai.roster();
        let is_assigned = roster.get(self.agent).is_some_and(|own| own.exception() == Some(other));
        roster.get(other).is_some_and(|it| it.is_living())
            && (is_assigned || roster.regard(self.agent, other).is_some_and(|it| it.may_fight))
    }

    fn distance(&self, enemy: &Enemy) -> f32 {
        enemy.contact.map_or_else(|| self.body.translation.distance(enemy.position), |contact| contact.distance)
    }

    /// The weapon with the lowest penetration that can harm and reach an enemy, or else why there is none.
    fn weigh(&self, enemy: &Enemy) -> Option<Choice> {
        let is_ordered = self.ordered == Some(enemy.agent);
        let is_free = |&weapon: &usize| {
            (is_ordered || self.arms.weapons()[weapon].independent)
                && !(self.is_taken_over && self.arms.is_first(weapon))
        };
        let mut refused: Option<Choice> = None;
        for weapon in self.group.iter().copied().filter(is_free) {
            let choice = Choice { weapon, target: enemy.agent, mark: Vec3::ZERO, shot: Shot::Clear };
            if let Some(shot) = self.unfitness(weapon, enemy) {
                refused = refused.filter(|it| it.shot != Shot::CannotHarm).or(Some(Choice { shot, ..choice }));
                continue;
            }
            let line = self.line(weapon, enemy.agent);
            return Some(match enemy.contact.map(|contact| line.mark_on(&contact)) {
                Some(Ok(mark)) => Choice { mark: mark - enemy.position, ..choice },
                Some(Err(shot)) => Choice { shot, ..choice },
                None => Choice { shot: line.judge(enemy.position, enemy.velocity), ..choice },
            });
        }
        refused
    }

    /// Why a weapon cannot harm or reach an enemy, if it cannot.
    pub(super) fn unfitness(&self, index: usize, enemy: &Enemy) -> Option<Shot> {
        let (weapon, distance) = (&self.arms.weapons()[index], self.distance(enemy));
        let handling = self.ai.handlers().settings(self.agent).filter(|_| !weapon.independent);
        let fire_range = handling.and_then(|it| it.target.as_ref()?.fire_range);
        // A person's reach and range count from its surface.
        let gap = (weapon.delivery != Delivery::Shell).then(|| downrange(self.ai, self.agent).gap_to(enemy.agent));
        if !self.arms.harms(index, self.armoury.protection(enemy.agent)) {
            Some(Shot::CannotHarm)
        } else if enemy.contact.is_none() && weapon.fires_on == FiresOn::Sensed {
            Some(Shot::NotSensed)
        } else if weapon.range.is_some_and(|range| gap.flatten().unwrap_or(distance) > range)
            || fire_range.is_some_and(|range| distance > range)
        {
            Some(Shot::OutOfRange)
        } else {
            self.line(index, enemy.agent)
                .lead_on(false, enemy.position, enemy.velocity)
                .is_none()
                .then_some(Shot::NoSolution)
        }
    }
}

impl Choice {
    /// Whether the shot may open up at any moment, so that the mount should be on it.
    pub(super) fn is_worth_aiming(&self) -> bool {
        matches!(self.shot, Shot::Clear | Shot::Obstacle | Shot::Ambush) || self.shot.spares_somebody()
    }
}
