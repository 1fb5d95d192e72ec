//! Turns ranges and bearings into the lines that a filter takes in.

use hulldown_core::internal::Measurement;
use hulldown_core::{Clock, Vec3, math};

use super::Dated;
use super::filter::{Line, TrackFilter};

/// The sine of 10°, less a little for rounding. Bearings that cross at a smaller angle give no position.
const LEAST_CROSSING_SINE: f32 = 0.173_647;

/// A track's own bearing is trusted once its uncertainty is below this share of the range.
const TRUSTED_SHARE: f32 = 0.1;

/// Two lines that cross where the other agent was measured to be.
pub(super) struct Fix {
    pub lines: [Line; 2],
    /// A ray towards it, and the measured height.
    from: Vec3,
    direction: Vec3,
    height: f32,
}

impl Fix {
    /// From a range and a bearing. `track` is what was known before, brought up to now.
    pub(super) fn of_range(dated: &Dated, track: Option<&TrackFilter>, clock: &Clock) -> Option<Self> {
        let Measurement { from, direction, range, range_error, bearing_error, .. } = dated.measurement;
        let (age, level, range) = (dated.since.elapsed(clock).as_secs_f32(), direction.with_y(0.0).length(), range?);
        let (measured, distance) = (math::direction_xz(Vec3::ZERO, direction), range * level);
        // A thin error ellipse that is laid along each noisy bearing would make the track look better than it is.
        let trusted = track.filter(|track| track.radius() < TRUSTED_SHARE * distance);
        let foreseen = trusted.map(|track| (track.position() - track.velocity() * age - from).with_y(0.0));
        let (along, reach) =
            foreseen.and_then(|way| Some((way.try_normalize()?, way.length()))).unwrap_or((measured, distance));
        let left = Vec3::Y.cross(along);
        let offset = along * distance + left * reach * math::yaw_between(along, measured);
        let [range_error, bearing_error, reach] = [range_error * level, bearing_error, reach].map(f64::from);
        let (sideways, bend) = (reach * bearing_error, reach * bearing_error * bearing_error);
        let lines = [
            line((from, offset), along, range_error * range_error + bend * bend / 2.0, age),
            line((from, offset), left, sideways * sideways, age),
        ];
        Some(Self { lines, from, direction, height: from.y + direction.y * range })
    }

    /// From two bearings, if they [cross](crossing).
    pub(super) fn of_bearings(bearings: [&Dated; 2], clock: &Clock) -> Option<Self> {
        let distances = crossing(&bearings[0].measurement, &bearings[1].measurement)?;
        let lines = [0, 1].map(|index| {
            let Dated { measurement, since } = bearings[index];
            let along = math::direction_xz(Vec3::ZERO, measurement.direction);
            let (error, age) =
                (f64::from(distances[index] * measurement.bearing_error), since.elapsed(clock).as_secs_f32());
            line((measurement.from, along * distances[index]), Vec3::Y.cross(along), error * error, age)
        });
        let Measurement { from, direction, .. } = bearings[0].measurement;
        Some(Self {
            lines,
            from,
            direction,
            height: from.y + direction.y * distances[0] / direction.with_y(0.0).length(),
        })
    }

    /// The height of the ray above a position on the ground plane. A steep ray keeps the measured height.
    pub(super) fn height_at(&self, position: Vec3) -> f32 {
        let level = self.direction.with_y(0.0).length();
        if level > 0.5 {
            self.from.y + self.direction.y * math::distance_xz(self.from, position) / level
        } else {
            self.height
        }
    }
}

fn line((from, offset): (Vec3, Vec3), normal: Vec3, variance: f64, age: f32) -> Line {
    let point = [f64::from(from.x) + f64::from(offset.x), f64::from(from.z) + f64::from(offset.z)];
    Line { point, normal: [normal.x, normal.z].map(f64::from), variance, age: age.into() }
}

/// How far along each of two bearings they cross, as seen from above, if they do so ahead of both and at 10° or more.
pub(super) fn crossing(first: &Measurement, second: &Measurement) -> Option<[f32; 2]> {
    let (a, b) = (first.direction.with_y(0.0).try_normalize()?, second.direction.with_y(0.0).try_normalize()?);
    let (sine, between) = (a.cross(b).y, second.from - first.from);
    let distances = [between.cross(b).y / sine, between.cross(a).y / sine];
    (sine.abs() >= LEAST_CROSSING_SINE && distances.iter().all(|&distance| distance > 0.0)).then_some(distances)
}
