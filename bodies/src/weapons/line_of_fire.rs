//! Whether a shot would reach its mark, and whom else it could hit. Every weapon of every agent goes by this test.

use std::time::Duration;

use hulldown_ai::{Downrange, KnownAgent, KnownAs};
use hulldown_core::math::{self, direction_xz, flat, share_along};
use hulldown_core::{AgentId, Contact};
use hulldown_sensors::Mount;
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::prelude::{Aabb, Rotation, Vec3};
use serde::{Deserialize, Serialize};

use super::ballistics::{AimSolution, Ballistics};
use super::weapon::{Delivery, FiresOn, FiringArc, Weapon};
use crate::shots::{LIFETIME, Trajectory};

/// Whether a weapon can hit a target, or else why not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Shot {
    /// It can.
    Clear,
    /// The target is hidden.
    #[default]
    NotSensed,
    /// The target is beyond the weapon's `range`, or the agent's `fire_range`.
    OutOfRange,
    /// No shell carries that far.
    NoSolution,
    /// The mount does not turn or tilt that far.
    CannotBear,
    /// An obstacle or a wreck is in the way.
    Obstacle,
    /// A friend could be hit.
    Friend,
    /// Somebody whom the agent does not fight could be hit.
    Bystander,
    /// The splash would reach the agent, a friend or a bystander.
    Splash,
    /// The target's protection is higher than the penetration of each weapon that has a shot left.
    CannotHarm,
    /// The agent's own body is in the way.
    OwnBody,
    /// The agent lies in ambush.
    Ambush,
}

impl Shot {
    /// The same in words, such as "holds fire: a friend is in the way".
    pub fn words(self) -> &'static str {
        match self {
            Self::Clear => "the line of fire is clear",
            Self::NotSensed => "holds fire: the target is not sensed",
            Self::OutOfRange => "holds fire: the target is beyond fire range",
            Self::NoSolution => "holds fire: no shell can reach the target",
            Self::CannotBear => "holds fire: the gun cannot turn or tilt that far",
            Self::Obstacle => "holds fire: an obstacle is in the way",
            Self::Friend => "holds fire: a friend is in the way",
            Self::Bystander => "holds fire: a bystander is in the way",
            Self::Splash => "holds fire: the splash would reach itself, a friend or a bystander",
            Self::CannotHarm => "holds fire: it cannot harm the target",
            Self::OwnBody => "holds fire: its own body is in the way",
            Self::Ambush => "holds fire: it lies in ambush",
        }
    }

    /// Whether the trouble is somebody who must be spared.
    pub fn spares_somebody(self) -> bool {
        matches!(self, Self::Friend | Self::Bystander | Self::Splash)
    }
}

/// A shell that misses is followed for this many seconds more.
const OVERSHOOT: f32 = 2.0;
/// One whose centre is further than this from the line of a shot, and from its splash, is not looked at. In metres.
const BERTH: f32 = 25.0;
/// How far a shell keeps from somebody who may start to move while it flies, and how far a ray does. In metres.
const SHELL_MARGIN: f32 = 0.8;
const RAY_MARGIN: f32 = 0.1;
/// How far a shot keeps from a wreck at most. To graze one wastes the shot, and harms nobody.
const WRECK_MARGIN: f32 = 0.3;
/// The last part of a shot's way is the target's own, or the ground that it stands on. In metres.
const LAST_STRETCH: f32 = 0.5;

/// A weapon as it stands on one tick.
#[derive(Clone, Copy, Debug)]
pub struct LineOfFire<'a> {
    weapon: &'a Weapon,
    pivot: Vec3,
    velocity: Vec3,
    gravity: Vec3,
    downrange: Downrange<'a>,
    target: Option<AgentId>,
    turret: Option<(Rotation, &'a Mount)>,
}

impl<'a> LineOfFire<'a> {
    /// A weapon whose shots leave from `pivot`. Shells keep the velocity of their agent.
    pub fn new(weapon: &'a Weapon, pivot: Vec3, downrange: Downrange<'a>, gravity: Vec3) -> Self {
        let own = downrange.own().filter(|_| weapon.delivery == Delivery::Shell);
        let velocity = own.map_or(Vec3::ZERO, |own| own.placement().velocity);
        let gravity = if weapon.falls() { gravity } else { Vec3::ZERO };
        Self { weapon, pivot, velocity, gravity, downrange, target: None, turret: None }
    }

    /// Says whom the shot is for. That one is not spared, whoever it is.
    #[must_use]
    pub fn target(self, target: impl Into<Option<AgentId>>) -> Self {
        Self { target: target.into(), ..self }
    }

    /// Gives the limits of a mount that the body turns itself, and the rotation of the body. They count if the weapon is on it.
    #[must_use]
    pub fn turret(self, body: Rotation, turret: Option<&'a Mount>) -> Self {
        Self { turret: turret.filter(|it| self.weapon.mount.as_ref() == Some(&it.name)).map(|it| (body, it)), ..self }
    }

    /// Where its shots leave from.
    pub fn pivot(&self) -> Vec3 {
        self.pivot
    }

    /// Where to point it, to hit what is at `mark` and moves at `velocity`.
    pub fn lead(&self, mark: Vec3, velocity: Vec3) -> Option<AimSolution> {
        match self.weapon.arc {
            FiringArc::Either => self.solve(mark, velocity).ok().or_else(|| self.lead_on(false, mark, velocity)),
            arc => self.lead_on(arc == FiringArc::High, mark, velocity),
        }
    }

    /// Whether a shot at what is at `mark` and moves at `velocity` would get there, and spare everybody else.
    pub fn judge(&self, mark: Vec3, velocity: Vec3) -> Shot {
        self.solve(mark, velocity).err().unwrap_or(Shot::Clear)
    }

    /// The point of a sensed enemy to aim at: its middle if that shows, or else a part that does.
    pub fn mark_on(&self, contact: &Contact) -> Result<Vec3, Shot> {
        let body = self.downrange.sensed(contact).ok_or(Shot::NotSensed)?;
        let middle = contact.position.lerp(contact.point, if contact.exposure < 1.0 { 1.0 } else { 0.5 });
        let up = Vec3::Y * (body.bounds().maxs.y - body.placement().position.y);
        // A middle that only just shows would leave half the shots in the crest before it.
        let is_low = contact.point.y - contact.position.y < up.y * 0.5;
        let rise = if is_low { (contact.distance * self.spread()).min(up.y * 0.28) } else { 0.0 };
        // A sensor that walls do not stop says nothing of what shows, so points of the top and the ends are tried too.
        let width = flat(body.bounds().extents()).max_element();
        let side = direction_xz(self.pivot, contact.position).cross(Vec3::Y) * width * 0.25;
        let others = [up * 0.8, up * 0.6, up * 0.35, side, -side].into_iter();
        let others = others.filter(|&offset| body.distance_to(body.placement().position + offset) < 0.01);
        let marks = [middle, contact.point, contact.point + Vec3::Y * rise].into_iter();
        self.target(contact.agent).choose(marks.chain(others.map(|it| contact.position + it)), contact.velocity)
    }

    /// Judges a shot along the unit vector `direction`, at a target whose surface is `distance` away if there is one.
    pub fn judge_direction(&self, direction: Vec3, distance: Option<f32>) -> Shot {
        let length =
            distance.unwrap_or(self.weapon.muzzle_speed * OVERSHOOT).min(self.weapon.range.unwrap_or(f32::MAX));
        let end = self.pivot + direction * (length - LAST_STRETCH).max(0.0);
        let wall = self.downrange.obstacles().cast_shot(self.pivot, end);
        if wall.is_some() && distance.is_some() {
            return Shot::Obstacle;
        }
        let (curve, length) = (self.trajectory(direction), wall.map_or(length, |wall| wall.distance));
        let is_lobbed = self.weapon.falls() && self.weapon.arc != FiringArc::Low;
        let speed = if is_lobbed { flat(curve.velocity).length().max(1.0) } else { self.weapon.muzzle_speed };
        self.other_in_way(&curve, (length / speed).min(LIFETIME))
            .filter(|it| it.spares_somebody())
            .unwrap_or(Shot::Clear)
    }

    pub(crate) fn trajectory(&self, direction: Vec3) -> Trajectory {
        let velocity = direction * self.weapon.muzzle_speed + self.velocity;
        Trajectory { start: self.pivot, velocity, gravity: self.gravity }
    }

    /// `None` if no shell gets there before it is dropped.
    pub(crate) fn lead_on(&self, is_high: bool, mark: Vec3, velocity: Vec3) -> Option<AimSolution> {
        let speed = self.weapon.muzzle_speed;
        if self.weapon.delivery != Delivery::Shell {
            let flight_time = Duration::try_from_secs_f32(self.pivot.distance(mark) / speed).ok()?;
            return Some(AimSolution { direction: (mark - self.pivot).try_normalize()?, flight_time, impact: mark });
        }
        let shot = Ballistics::new(self.pivot, mark, speed).gravity(self.gravity).high_arc(is_high);
        let solution = shot.shooter_velocity(self.velocity).target_velocity(velocity).solve();
        solution.filter(|it| it.flight_time.as_secs_f32() <= LIFETIME)
    }

    /// Of the points of a target, the first that a shot can reach with room to spare, or else the first that it can.
    fn choose(&self, marks: impl IntoIterator<Item = Vec3>, velocity: Vec3) -> Result<Vec3, Shot> {
        let mut best: Result<Vec3, Shot> = Err(Shot::NotSensed);
        for mark in marks {
            if best.is_ok() && !self.has_room(mark) {
                continue;
            }
            match self.judge(mark, velocity) {
                Shot::Clear if best.is_ok() || self.has_room(mark) => return Ok(mark),
                Shot::Clear => best = Ok(mark),
                refusal => best = best.map_err(|earlier| if earlier.spares_somebody() { earlier } else { refusal }),
            }
        }
        best
    }

    fn solve(&self, mark: Vec3, velocity: Vec3) -> Result<AimSolution, Shot> {
        let on = |is_high| self.solve_on(is_high, mark, velocity);
        match self.weapon.arc {
            FiringArc::Either => on(false).or_else(|low| on(true).map_err(|_| low)),
            FiringArc::High => on(true),
            // A gunner does not lob shells at what a wall hides.
            FiringArc::Low if self.weapon.fires_on == FiresOn::Sensed && !self.is_clear(self.pivot, mark) => {
                Err(Shot::Obstacle)
            }
            FiringArc::Low => on(false),
        }
    }

    fn solve_on(&self, is_high: bool, mark: Vec3, velocity: Vec3) -> Result<AimSolution, Shot> {
        let lead = self.lead_on(is_high, mark, velocity).ok_or(Shot::NoSolution)?;
        let (curve, time) = (self.trajectory(lead.direction), lead.flight_time.as_secs_f32());
        let short = time - LAST_STRETCH / self.weapon.muzzle_speed;
        let own_radius = || self.downrange.own().map_or(0.0, |own| own.bounds().extents().length() * 0.5);
        if !self.bears(lead.direction) {
            Err(Shot::CannotBear)
        } else if !curve.chords(0.0, short).all(|(a, b)| self.is_clear(curve.at(a), curve.at(b))) {
            Err(Shot::Obstacle)
        } else if self.passes_own_body(lead.direction, self.pivot.distance(mark)) {
            Err(Shot::OwnBody)
        } else if self.weapon.splash > 0.0 && self.pivot.distance(lead.impact) < self.weapon.splash + own_radius() {
            Err(Shot::Splash)
        } else {
            self.other_in_way(&curve, time).map_or(Ok(lead), Err)
        }
    }

    fn bears(&self, direction: Vec3) -> bool {
        let Some((body, turret)) = self.turret else {
            return self.weapon.mount.as_ref().is_none_or(|mount| self.downrange.can_point(mount, direction));
        };
        let local = body.inverse() * direction;
        let pitch = math::atan2(local.y, flat(local).length());
        math::yaw_between(Vec3::NEG_Z, local).abs() <= turret.traverse_degrees.to_radians()
            && (-turret.depression_degrees.to_radians()..=turret.elevation_degrees.to_radians()).contains(&pitch)
    }

    /// A weapon whose pivot is inside its agent fires out of it freely, and so does one that its body holds.
    fn passes_own_body(&self, direction: Vec3, distance: f32) -> bool {
        let is_mounted = self.weapon.mount.is_some() && self.turret.is_none();
        self.downrange.own().filter(|own| is_mounted && own.distance_to(self.pivot) > 0.0).is_some_and(|own| {
            let length = own.bounds().center().distance(self.pivot) + own.bounds().half_extents().length();
            meets(&own, [self.pivot, self.pivot + direction * length.min(distance)], 0.0).is_some()
        })
    }

    fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.downrange.obstacles().cast_shot(from, to).is_none()
    }

    fn has_room(&self, mark: Vec3) -> bool {
        let stray = self.pivot.distance(mark) * self.spread();
        let side = (mark - self.pivot).cross(Vec3::Y).normalize_or_zero();
        [Vec3::NEG_Y, side, -side].into_iter().all(|way| self.is_clear(self.pivot, mark + way * stray))
    }

    /// Whom else the shot could hit, up to where a miss would come down.
    fn other_in_way(&self, curve: &Trajectory, time: f32) -> Option<Shot> {
        let Weapon { splash, muzzle_speed, range, delivery, .. } = *self.weapon;
        let ray_ends = range.filter(|_| delivery != Delivery::Shell).map_or(f32::MAX, |range| range / muzzle_speed);
        let last = (time + OVERSHOOT).min(ray_ends).max(time);
        let (ends, berth) = ([self.pivot, curve.at(last)].map(flat), BERTH + splash);
        let region = Aabb::from_points([ends[0].with_y(-1e6), ends[1].with_y(1e6)]).loosened(berth);
        let is_near = |centre: Vec3| {
            ends[0].lerp(ends[1], share_along(ends[0], ends[1], flat(centre))).distance(flat(centre)) < berth
        };
        let danger_to = |body: &KnownAgent<'_>| {
            if Some(body.agent()) == self.target || !is_near(body.placement().centre) {
                return None;
            }
            let is_wreck = body.known_as() == KnownAs::Wreck;
            if !is_wreck && splash > 0.0 && body.distance_to(curve.at(time)) < splash * 1.1 {
                return Some(Shot::Splash);
            }
            let meeting = self.meeting(body, curve, if is_wreck { time } else { last })?;
            // One beyond the target is safe only behind something that stops even the highest and widest miss.
            let (side, stray) = (curve.velocity.cross(Vec3::Y).normalize_or_zero(), self.stray(1.0));
            let is_reached = |way: Vec3| {
                let miss = Trajectory { velocity: curve.velocity + way * stray, ..*curve };
                miss.chords(time, meeting).all(|(a, b)| self.is_clear(miss.at(a), miss.at(b)))
            };
            let shot = match body.known_as() {
                KnownAs::Friend => Shot::Friend,
                KnownAs::Wreck => Shot::Obstacle,
                _ => Shot::Bystander,
            };
            (meeting <= time || [Vec3::Y + side, Vec3::Y - side].into_iter().any(is_reached)).then_some(shot)
        };
        // Somebody to spare counts for more than a wreck.
        self.downrange.judge_others(&region, danger_to).min_by_key(|shot| !shot.spares_somebody())
    }

    /// When a shot would first come near a body that stands or goes on as it is.
    fn meeting(&self, body: &KnownAgent<'_>, curve: &Trajectory, until: f32) -> Option<f32> {
        let (centre, velocity) = (body.placement().centre, body.placement().velocity);
        let (radius, along) = (body.bounds().extents().length() * 0.5, flat(curve.velocity).normalize_or_zero());
        let offset = flat(centre - self.pivot);
        let aside = (offset - along * offset.dot(along)).length();
        // One who stands at its side or behind it is safe, unless the shot starts inside that one's bounds.
        let is_behind = offset.dot(along) < 0.0 && !body.bounds().contains_local_point(self.pivot);
        if is_behind || aside > radius + 1.0 + self.stray(until) + velocity.length() * until {
            return None;
        }
        curve.chords(0.0, until).find_map(|(start, end)| {
            let share = [Vec3::ZERO, velocity].into_iter().find_map(|drift| {
                let [a, b] = [start, end].map(|time| curve.at(time) - drift * time);
                let nearest = share_along(a, b, centre);
                let stray = self.stray((start + (end - start) * nearest + radius / self.weapon.muzzle_speed).min(end));
                let margin = match (body.known_as(), self.weapon.delivery) {
                    (KnownAs::Wreck, _) => stray.min(WRECK_MARGIN),
                    (_, Delivery::Shell) => stray + SHELL_MARGIN,
                    _ => stray + RAY_MARGIN,
                };
                let is_near = a.lerp(b, nearest).distance(centre) < radius + margin;
                // Up to its very surface, since the wall that shelters it may be nearer than the margin.
                Some(is_near.then(|| meets(body, [a, b], margin))?? + margin / a.distance(b).max(margin))
            })?;
            Some(start + (end - start) * share)
        })
    }

    /// In radians.
    fn spread(&self) -> f32 {
        self.weapon.spread_degrees.to_radians()
    }

    /// The most that a shot has strayed after so many seconds.
    fn stray(&self, seconds: f32) -> f32 {
        seconds * self.weapon.muzzle_speed * math::tan(self.spread())
    }
}

/// How far along a line it first comes within `margin` of a body, as a share.
fn meets(body: &KnownAgent<'_>, [from, to]: [Vec3; 2], margin: f32) -> Option<f32> {
    let (length, mut gone) = (from.distance(to).max(1e-6), 0.0);
    while gone <= length {
        let gap = body.distance_to(from.lerp(to, gone / length));
        if gap <= margin {
            return Some(gone / length);
        }
        gone += (gap - margin).max(0.15).max(length * 0.0005);
    }
    None
}
