//! Estimates a position and a velocity on the ground plane from noisy measurements.
//!
//! It is an interacting multiple model filter: one Kalman filter takes the other agent to hold its course, a second takes it
//! to manoeuvre, and each counts by how well it has foreseen the measurements. So a steady mover is averaged over many
//! measurements, and one that turns is still followed.

use std::array::from_fn;
use std::time::Duration;

use hulldown_core::{Clock, Timer, Vec3, math};
use serde::{Deserialize, Serialize};

/// The spectral density of the acceleration, in m²/s³, of the steady and of the manoeuvring model.
const PROCESS_NOISE: [f64; 2] = [1e-4, 4.0];

/// The chance that a steady mover begins to manoeuvre: for each second, and at most between two measurements.
const CHANCE_TO_MANOEUVRE: (f64, f64) = (0.01, 0.01);

/// The same for the end of a manoeuvre.
const CHANCE_TO_SETTLE: (f64, f64) = (0.1, 0.5);

/// The standard deviation of the speed, in m/s, that each model allows for before any is known. The second lets it take up
/// an aircraft.
const UNKNOWN_SPEED: [f64; 2] = [15.0, 150.0];

/// The same after exact news that gave no velocity, such as a noise.
const SPEED_AFTER_NEWS: f64 = 5.0;

/// The weight of the manoeuvring model in a new track, and after exact news.
const FIRST_WEIGHT: f64 = 0.02;
const WEIGHT_AFTER_NEWS: f64 = 0.3;

/// Neither model's weight falls below this, so that it can come back.
const LEAST_WEIGHT: f64 = 1e-6;

/// The variance of a position that is not known at all, and the least of any, in m².
const UNKNOWN_POSITION: f64 = 1e10;
const LEAST_VARIANCE: f64 = 1e-4;

/// A measurement whose squared distance from both models is more standard deviations than this starts the track afresh.
const GATE: f64 = 50.0;

/// Says that the other agent was on a line: the one through `point` that is square to `normal`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line {
    /// X and Z.
    pub point: [f64; 2],
    /// Of length 1.
    pub normal: [f64; 2],
    /// Across the line, in m².
    pub variance: f64,
    /// How many seconds ago that was.
    pub age: f64,
}

/// One Kalman filter. Its state is X, Z and the velocity along each.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Model {
    state: [f64; 4],
    covariance: [[f64; 4]; 4],
}

impl Model {
    fn new(state: [f64; 4], position_variance: f64, speed: f64) -> Self {
        let variances = [position_variance, position_variance, speed * speed, speed * speed];
        Self { state, covariance: from_fn(|row| from_fn(|column| if row == column { variances[row] } else { 0.0 })) }
    }

    /// The one model that has the mean and the covariance of both, where the second has the share `weight`.
    fn mixed([first, second]: &[Self; 2], weight: f64) -> Self {
        let apart: [f64; 4] = from_fn(|row| second.state[row] - first.state[row]);
        let covariance = |row: usize, column: usize| {
            (1.0 - weight) * (first.covariance[row][column] + weight * apart[row] * apart[column])
                + weight * second.covariance[row][column]
        };
        Self {
            state: from_fn(|row| first.state[row] + weight * apart[row]),
            covariance: from_fn(|row| from_fn(|column| covariance(row, column))),
        }
    }

    fn advanced(mut self, dt: f64, noise: f64) -> Self {
        let covariance = &mut self.covariance;
        for axis in 0..2 {
            self.state[axis] += self.state[axis + 2] * dt;
            covariance[axis] = from_fn(|column| covariance[axis][column] + dt * covariance[axis + 2][column]);
        }
        for axis in 0..2 {
            for row in &mut *covariance {
                row[axis] += dt * row[axis + 2];
            }
            covariance[axis][axis] += noise * dt * dt * dt / 3.0;
            covariance[axis][axis + 2] += noise * dt * dt / 2.0;
            covariance[axis + 2][axis] += noise * dt * dt / 2.0;
            covariance[axis + 2][axis + 2] += noise * dt;
        }
        self
    }

    /// Returns the square of the line's distance in standard deviations, and the variance by which that was measured.
    fn update(&mut self, line: &Line, noise: f64) -> (f64, f64) {
        let ([x, z], age) = (line.normal, line.age);
        let along = |values: &[f64; 4]| x * (values[0] - age * values[2]) + z * (values[1] - age * values[3]);
        let gain = self.covariance.each_ref().map(along);
        let variance = along(&gain) + line.variance.max(LEAST_VARIANCE) + noise * age * age * age / 3.0;
        let miss = x * line.point[0] + z * line.point[1] - along(&self.state);
        self.state = from_fn(|row| self.state[row] + gain[row] * miss / variance);
        self.covariance =
            from_fn(|row| from_fn(|column| self.covariance[row][column] - gain[row] * gain[column] / variance));
        (miss * miss / variance, variance)
    }
}

/// What is estimated of one other agent.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct TrackFilter {
    /// The steady one, and the manoeuvring one.
    models: [Model; 2],
    /// Of the second.
    weight: f64,
    /// The time since the moment that the models are true of.
    since: Timer,
    /// It is not filtered.
    pub height: f32,
}

impl TrackFilter {
    /// From exact news, which may give a velocity.
    pub(crate) fn exact(position: Vec3, velocity: Option<Vec3>, since: Timer) -> Self {
        let (speed, velocity) = velocity.map_or((SPEED_AFTER_NEWS, Vec3::ZERO), |velocity| (0.0, velocity));
        let model = Model::new([position.x, position.z, velocity.x, velocity.z].map(f64::from), 0.0, speed);
        Self { models: [model; 2], weight: WEIGHT_AFTER_NEWS, since, height: position.y }
    }

    /// From the first measurement.
    pub(super) fn first(lines: &[Line; 2], clock: &Clock) -> Option<Self> {
        let [x, z] = lines[0].point;
        let models = UNKNOWN_SPEED.map(|speed| Model::new([x, z, 0.0, 0.0], UNKNOWN_POSITION, speed));
        Self { models, weight: FIRST_WEIGHT, since: clock.timer(Duration::ZERO), height: 0.0 }.updated(lines)
    }

    /// As it is now, without further news.
    pub(crate) fn predicted(&self, clock: &Clock) -> Self {
        let (dt, weight) = (self.since.elapsed(clock).as_secs_f64(), self.weight);
        let [begins, settles] = [CHANCE_TO_MANOEUVRE, CHANCE_TO_SETTLE].map(|(rate, most)| (rate * dt).min(most));
        // For each model, the chance that the other agent has come to it from the first, and from the second.
        let ways =
            [[(1.0 - weight) * (1.0 - begins), weight * settles], [(1.0 - weight) * begins, weight * (1.0 - settles)]];
        let model = |index: usize| {
            let [from_first, from_second] = ways[index];
            Model::mixed(&self.models, from_second / (from_first + from_second)).advanced(dt, PROCESS_NOISE[index])
        };
        Self { models: from_fn(model), weight: ways[1][0] + ways[1][1], since: clock.timer(Duration::ZERO), ..*self }
    }

    /// With a measurement taken in. `None` if that is too far from what it foresaw to be of the same movement.
    pub(super) fn updated(mut self, lines: &[Line; 2]) -> Option<Self> {
        let (mut misses, mut log_likelihoods) = ([0.0; 2], [0.0; 2]);
        for (index, model) in self.models.iter_mut().enumerate() {
            for line in lines {
                let (miss, variance) = model.update(line, PROCESS_NOISE[index]);
                misses[index] += miss;
                log_likelihoods[index] -= (miss + math::ln(variance)) / 2.0;
            }
        }
        let odds =
            (1.0 - self.weight) / self.weight * math::exp((log_likelihoods[0] - log_likelihoods[1]).clamp(-50.0, 50.0));
        self.weight = (1.0 + odds).recip().clamp(LEAST_WEIGHT, 1.0 - LEAST_WEIGHT);
        let is_sound = self.position().is_finite() && self.velocity().is_finite();
        (is_sound && misses.into_iter().any(|miss| miss <= GATE)).then_some(self)
    }

    pub(crate) fn position(&self) -> Vec3 {
        let [x, z, ..] = Model::mixed(&self.models, self.weight).state;
        Vec3::new(x as f32, self.height, z as f32)
    }

    pub(crate) fn velocity(&self) -> Vec3 {
        let [.., x, z] = Model::mixed(&self.models, self.weight).state;
        Vec3::new(x as f32, 0.0, z as f32)
    }

    /// The radius about the position that holds the truth 95 times in 100.
    pub(crate) fn radius(&self) -> f32 {
        let [[xx, xz, ..], [_, zz, ..], ..] = Model::mixed(&self.models, self.weight).covariance;
        let total = xx + zz;
        if total <= 0.0 {
            return 0.0;
        }
        // The degrees of freedom are 1 for an error along a line and 2 for a round one. The factor is within 1% of the 95th
        // percentile of χ² ÷ its degrees of freedom.
        let freedom = total * total / (xx * xx + zz * zz + 2.0 * xz * xz);
        ((total * (1.0 + 2.84 / freedom.sqrt())).sqrt() as f32).min(f32::MAX)
    }
}
