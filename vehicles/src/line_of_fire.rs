//! Whether a shell would reach its mark, and whom else it could hit.

use hulldown_ai::{KnownAgent, KnownAs};
use hulldown_bodies::Trajectory;
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::prelude::{Aabb, Rotation, Vec3};

use crate::ballistics::{AimSolution, Ballistics};
use crate::knowledge::Knowledge;
use crate::vehicle::Gun;
use hulldown_core::math::{flat, share_along};

/// Whether a gun can hit a target, or else why not.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Shot {
    Clear,
    #[default]
    NotSensed,
    OutOfRange,
    NoSolution,
    CannotBear,
    Obstacle,
    Friend,
    Bystander,
    Splash,
}

impl Shot {
    pub(crate) fn words(self) -> &'static str {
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
        }
    }
}

/// A gun as it stands on one tick.
pub(crate) struct LineOfFire<'a> {
    pub(crate) gun: &'a Gun,
    pub(crate) pivot: Vec3,
    pub(crate) hull: Rotation,
    pub(crate) velocity: Vec3,
    pub(crate) gravity: Vec3,
    pub(crate) knows: &'a Knowledge<'a>,
    pub(crate) is_clear: &'a dyn Fn(Vec3, Vec3) -> bool,
}

/// A shell that misses is followed for this many seconds more.
const OVERSHOOT: f32 = 2.0;
/// One whose centre is further than this from the line of a shot, and from its splash, is not looked at. In metres.
const BERTH: f32 = 25.0;

impl LineOfFire<'_> {
    pub(crate) fn lead(&self, mark: Vec3, velocity: Vec3) -> Option<AimSolution> {
        let shot = Ballistics::new(self.pivot, mark, self.gun.muzzle_speed).gravity(self.gravity);
        shot.shooter_velocity(self.velocity).target_velocity(velocity).solve()
    }

    pub(crate) fn trajectory(&self, direction: Vec3) -> Trajectory {
        Trajectory {
            start: self.pivot,
            velocity: direction * self.gun.muzzle_speed + self.velocity,
            gravity: self.gravity,
        }
    }

    /// Of the points of a target, the first that a shell can reach with room to spare, or else the first that it can.
    pub(crate) fn choose(&self, marks: impl IntoIterator<Item = Vec3>, velocity: Vec3) -> Result<Vec3, Shot> {
        let mut best = Err(Shot::NotSensed);
        for mark in marks {
            match self.judge(mark, velocity) {
                Shot::Clear if self.has_room(mark) => return Ok(mark),
                Shot::Clear => best = best.or(Ok(mark)),
                refusal => {
                    best = best.map_err(|earlier| {
                        if matches!(earlier, Shot::Friend | Shot::Bystander | Shot::Splash) { earlier } else { refusal }
                    })
                }
            }
        }
        best
    }

    pub(crate) fn judge(&self, mark: Vec3, velocity: Vec3) -> Shot {
        if !(self.is_clear)(self.pivot, mark) {
            // A gunner does not lob shells at what a wall hides.
            return Shot::Obstacle;
        }
        let Some(lead) = self.lead(mark, velocity) else { return Shot::NoSolution };
        let angles = Gun::angles(self.hull.inverse() * lead.direction);
        let (curve, time) = (self.trajectory(lead.direction), lead.flight_time.as_secs_f32());
        // The last half metre is the target's own, or the ground that it stands on.
        let short = time - 0.5 / self.gun.muzzle_speed;
        if !curve.chords(0.0, short).all(|(a, b)| (self.is_clear)(curve.at(a), curve.at(b))) {
            Shot::Obstacle
        } else if self.gun.limit(angles) != angles {
            Shot::CannotBear
        } else if self.pivot.distance(lead.impact) < self.gun.splash + self.knows.own_radius() && self.gun.splash > 0.0
        {
            Shot::Splash
        } else {
            self.other_in_way(&curve, time).unwrap_or(Shot::Clear)
        }
    }

    fn has_room(&self, mark: Vec3) -> bool {
        let stray = self.pivot.distance(mark) * self.gun.spread_degrees.to_radians();
        let side = (mark - self.pivot).cross(Vec3::Y).normalize_or_zero();
        [side, -side, Vec3::NEG_Y].into_iter().all(|way| (self.is_clear)(self.pivot, mark + way * stray))
    }

    /// Whom else the shell could hit, up to where a miss would come down.
    fn other_in_way(&self, curve: &Trajectory, time: f32) -> Option<Shot> {
        let (ends, berth) = ([self.pivot, curve.at(time + OVERSHOOT)].map(flat), BERTH + self.gun.splash);
        let region = Aabb::from_points([ends[0].with_y(-1e6), ends[1].with_y(1e6)]).loosened(berth);
        let is_near = |centre: Vec3| {
            ends[0].lerp(ends[1], share_along(ends[0], ends[1], flat(centre))).distance(flat(centre)) < berth
        };
        self.knows.bodies_in(&region).filter(|body| is_near(body.placement().centre)).find_map(|body| {
            if body.known_as() != KnownAs::Wreck
                && self.gun.splash > 0.0
                && body.distance_to(curve.at(time)) < self.gun.splash * 1.1
            {
                return Some(Shot::Splash);
            }
            let meeting =
                self.meeting(&body, curve, if body.known_as() == KnownAs::Wreck { time } else { time + OVERSHOOT })?;
            // One beyond the target is safe only behind something that stops even the highest and widest miss.
            let (side, stray) = (curve.velocity.cross(Vec3::Y).normalize_or_zero(), self.stray(1.0));
            let is_reached = |way: Vec3| {
                let miss = Trajectory { velocity: curve.velocity + way * stray, ..*curve };
                miss.chords(time, meeting).all(|(a, b)| (self.is_clear)(miss.at(a), miss.at(b)))
            };
            (meeting <= time || [Vec3::Y + side, Vec3::Y - side].into_iter().any(is_reached)).then_some(
                match body.known_as() {
                    KnownAs::Friend => Shot::Friend,
                    KnownAs::Wreck => Shot::Obstacle,
                    _ => Shot::Bystander,
                },
            )
        })
    }

    /// When a shell would first come near a body that stands or goes on as it is.
    fn meeting(&self, body: &KnownAgent<'_>, curve: &Trajectory, until: f32) -> Option<f32> {
        let (centre, velocity) = (body.placement().centre, body.placement().velocity);
        let (radius, along) = (body.bounds().extents().length() * 0.5, flat(curve.velocity));
        let aside = |at: Vec3| flat(at - self.pivot).reject_from(along).length();
        if aside(centre) > radius + 1.0 + self.stray(until) + velocity.length() * until
            || flat(centre - self.pivot).dot(along) < 0.0
        {
            return None;
        }
        curve.chords(0.0, until).find_map(|(start, end)| {
            // A friend may start to move, or to turn.
            let margin = self.stray(end) + if body.known_as() == KnownAs::Wreck { 0.0 } else { 0.8 };
            let share = [Vec3::ZERO, velocity].into_iter().find_map(|drift| {
                let [a, b] = [start, end].map(|time| curve.at(time) - drift * time);
                let is_near = a.lerp(b, share_along(a, b, centre)).distance(centre) < radius + margin;
                is_near.then(|| meets(body, [a, b], margin))?
            })?;
            // Up to its very surface, since the wall that shelters it may be nearer than the margin.
            Some(start + (end - start) * share + margin / self.gun.muzzle_speed)
        })
    }

    /// The most that a shell has strayed after so many seconds.
    fn stray(&self, seconds: f32) -> f32 {
        seconds * self.gun.muzzle_speed * self.gun.spread_degrees.to_radians()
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
        gone += (gap - margin).max(0.15).max(length * 0.002);
    }
    None
}
