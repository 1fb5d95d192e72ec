//! Where an obstacle, or an agent without a body, is at a given time.

use std::time::Duration;

use hulldown::math;
use hulldown::rapier3d::glamx::{DQuat, DVec3, Quat, Vec3};

use crate::format::document::{Located, Problem};
use crate::format::keys::agent::{AgentKeys, Waypoint};
use crate::format::keys::numbers::Degrees;

/// The value that holds how many metres an agent of a wave has moved since its spawn.
pub(crate) const TRAVELLED: &str = "travelled";

/// Scripted motion. Places are worked out from the time, so errors do not add up.
#[derive(Debug)]
pub(crate) enum Motion {
    Still,
    /// From `start` at the time of the spawn.
    Steady {
        start: Vec3,
        velocity: Vec3,
    },
    /// At least one point, in order of time.
    Path {
        points: Vec<Waypoint>,
        repeats: bool,
    },
}

impl Motion {
    /// Takes the path out of `keys`.
    pub(crate) fn take(keys: &mut AgentKeys) -> Result<Self, Problem> {
        match (keys.path.0.take().filter(|path| !path.is_empty()), keys.velocity.0) {
            (None, None) => Ok(Self::Still),
            (Some(_), Some(velocity)) => Err(Problem::at(velocity.span, "give a `path` or a `velocity`, not both")),
            (None, Some(velocity)) => {
                Ok(Self::Steady { start: keys.position.unwrap_or_default().0, velocity: velocity.0 })
            }
            (Some(path), None) => Self::path(path, keys.r#loop),
        }
    }

    /// `path` has at least one point.
    pub(crate) fn path(path: Located<Vec<Waypoint>>, repeats: bool) -> Result<Self, Problem> {
        match path.windows(2).find(|leg| leg[1].at.0 < leg[0].at.0) {
            Some(leg) => {
                let span = if leg[1].at.span == Default::default() { path.span } else { leg[1].at.span };
                Err(Problem::at(span, "`at` is earlier than that of the point before: a path goes forward in time"))
            }
            None => Ok(Self::Path { points: path.value, repeats }),
        }
    }

    /// The position and the velocity at `time`, for an agent that spawned at `spawned`. `None` if it does not move.
    pub(crate) fn at(&self, time: Duration, spawned: Duration) -> Option<(Vec3, Vec3)> {
        match self {
            Self::Still => None,
            Self::Steady { start, velocity } => {
                let travelled = velocity.as_dvec3() * time.saturating_sub(spawned).as_secs_f64();
                Some(((start.as_dvec3() + travelled).as_vec3(), *velocity))
            }
            Self::Path { points, repeats } => along(points, *repeats, time),
        }
    }
}

fn along(points: &[Waypoint], repeats: bool, mut time: Duration) -> Option<(Vec3, Vec3)> {
    let (first, last) = (points.first()?, points.last()?);
    let lap = last.at.0 - first.at.0;
    if repeats && time > last.at.0 && !lap.is_zero() {
        time = first.at.0 + Duration::from_nanos(((time - first.at.0).as_nanos() % lap.as_nanos()) as u64);
    }
    let passed = points.partition_point(|point| point.at.0 <= time);
    let (Some(from), Some(to)) = (points[..passed].last(), points.get(passed)) else {
        return Some((if passed == 0 { first.position.0 } else { last.position.0 }, Vec3::ZERO));
    };
    let (start, end) = (from.position.0.as_dvec3(), to.position.0.as_dvec3());
    let velocity = (end - start) / (to.at.0 - from.at.0).as_secs_f64();
    Some(((start + velocity * (time - from.at.0).as_secs_f64()).as_vec3(), velocity.as_vec3()))
}

/// The rotation that turns a body's forward, −Z, to `direction` without rolling it.
pub(crate) fn rotation_facing(direction: Vec3) -> Quat {
    let direction = direction.as_dvec3();
    let level = math::hypot(direction.x, direction.z);
    let yaw = if level > 0.0 { math::atan2(-direction.x, -direction.z) } else { 0.0 };
    (turn_about(DVec3::Y, yaw) * turn_about(DVec3::X, math::atan2(direction.y, level))).as_quat()
}

/// The rotation by so many degrees about X, then Y, then Z.
pub(crate) fn rotation_of(degrees: [Degrees; 3]) -> Quat {
    let [x, y, z] = degrees.map(|degrees| f64::from(degrees.0).to_radians());
    (turn_about(DVec3::Z, z) * turn_about(DVec3::Y, y) * turn_about(DVec3::X, x)).as_quat()
}

/// In double precision, so that a quarter turn comes out as exactly as it can.
pub(crate) fn turn_about(axis: DVec3, radians: f64) -> DQuat {
    let (sin, cos) = math::sin_cos(radians * 0.5);
    DQuat::from_vec4((axis * sin).extend(cos))
}
