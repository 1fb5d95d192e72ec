//! Whether a shell would reach its mark, and whom else it could hit.

use hulldown::rapier3d::math::{Rotation, Vec3};

use crate::ballistics::{Ballistics, Lead, Trajectory};
use crate::driving::Neighbour;
use crate::flat::share_along;
use crate::vehicle::Gun;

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
    /// Each with a radius that holds all of it.
    pub(crate) friends: &'a [Neighbour],
    pub(crate) is_clear: &'a dyn Fn(Vec3, Vec3) -> bool,
}

/// A shell that misses is followed for this many seconds more.
const OVERSHOOT: f32 = 2.0;

impl LineOfFire<'_> {
    pub(crate) fn lead(&self, mark: Vec3, velocity: Vec3) -> Option<Lead> {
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
    pub(crate) fn choose(&self, marks: &[Vec3], velocity: Vec3) -> Result<Vec3, Shot> {
        let mut best = Err(Shot::NotSensed);
        for &mark in marks {
            match self.judge(mark, velocity) {
                Shot::Clear if self.has_room(mark) => return Ok(mark),
                Shot::Clear => best = best.or(Ok(mark)),
                refusal => best = best.map_err(|earlier| if earlier == Shot::Friend { earlier } else { refusal }),
            }
        }
        best
    }

    pub(crate) fn judge(&self, mark: Vec3, velocity: Vec3) -> Shot {
        let Some(lead) = self.lead(mark, velocity) else { return Shot::NoSolution };
        let angles = Gun::angles(self.hull.inverse() * lead.direction);
        let (curve, time) = (self.trajectory(lead.direction), lead.flight_time.as_secs_f32());
        // The last half metre is the target's own, or the ground that it stands on.
        let short = time - 0.5 / self.gun.muzzle_speed;
        if !(self.is_clear)(self.pivot, mark)
            || !curve.chords(0.0, short).all(|(a, b)| (self.is_clear)(curve.at(a), curve.at(b)))
        {
            // The straight line counts too: a gunner does not lob shells at what a wall hides.
            Shot::Obstacle
        } else if self.gun.limit(angles) != angles {
            Shot::CannotBear
        } else if self.endangers_friend(&curve, time) {
            Shot::Friend
        } else {
            Shot::Clear
        }
    }

    fn has_room(&self, mark: Vec3) -> bool {
        let stray = self.pivot.distance(mark) * self.gun.spread_degrees.to_radians();
        let side = (mark - self.pivot).cross(Vec3::Y).normalize_or_zero();
        [side, -side, Vec3::NEG_Y].into_iter().all(|way| (self.is_clear)(self.pivot, mark + way * stray))
    }

    /// Whether a friend is near the shell's way, or will be, up to where a miss would come down.
    fn endangers_friend(&self, curve: &Trajectory, time: f32) -> bool {
        let is_near = |&(start, end): &(f32, f32)| {
            let stray = end * self.gun.muzzle_speed * self.gun.spread_degrees.to_radians();
            self.friends.iter().filter(|friend| (friend.position - self.pivot).dot(curve.velocity) > 0.0).any(
                |friend| {
                    [Vec3::ZERO, friend.velocity].into_iter().any(|drift| {
                        let (a, b) = (curve.at(start) - drift * start, curve.at(end) - drift * end);
                        a.lerp(b, share_along(a, b, friend.position)).distance(friend.position) < friend.radius + stray
                    })
                },
            )
        };
        let Some((meeting, _)) = curve.chords(0.0, time + OVERSHOOT).find(is_near) else { return false };
        // A friend beyond the target is safe only behind something that stops even the highest and widest miss.
        let side = curve.velocity.cross(Vec3::Y).normalize_or_zero();
        let stray = self.gun.muzzle_speed * self.gun.spread_degrees.to_radians();
        meeting <= time
            || [Vec3::Y + side, Vec3::Y - side].into_iter().any(|way| {
                let miss = Trajectory { velocity: curve.velocity + way * stray, ..*curve };
                miss.chords(time, meeting).all(|(a, b)| (self.is_clear)(miss.at(a), miss.at(b)))
            })
    }
}
