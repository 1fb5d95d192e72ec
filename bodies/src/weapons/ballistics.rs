//! Where to point a gun.

use std::time::Duration;

use rapier3d::math::Vec3;

/// A shot to be solved: who fires at what, and how fast.
///
/// ```
/// use rapier3d::math::Vec3;
/// use hulldown_bodies::Ballistics;
///
/// let shot = Ballistics::new(Vec3::ZERO, Vec3::new(0.0, 0.0, -60.0), 120.0).target_velocity(Vec3::X * 8.0);
/// let lead = shot.solve().expect("it is in range");
/// assert!(lead.direction.x > 0.0 && lead.direction.y > 0.0, "ahead of the target, and above it");
/// assert!(Ballistics::new(Vec3::ZERO, Vec3::X * 5000.0, 120.0).solve().is_none());
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ballistics {
    from: Vec3,
    to: Vec3,
    muzzle_speed: f32,
    shooter_velocity: Vec3,
    target_velocity: Vec3,
    gravity: Vec3,
    is_high: bool,
}

/// The answer to a [`Ballistics`] problem.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AimSolution {
    /// Where the gun must point, as a unit vector.
    pub direction: Vec3,
    /// How long the shell flies.
    pub flight_time: Duration,
    /// Where shell and target meet.
    pub impact: Vec3,
}

const EARTH_GRAVITY: Vec3 = Vec3::new(0.0, -9.81, 0.0);

impl Ballistics {
    /// A shot between two points at rest, by a gun whose shells leave at `muzzle_speed` m/s.
    pub fn new(from: Vec3, to: Vec3, muzzle_speed: f32) -> Self {
        let still = Vec3::ZERO;
        Self {
            from,
            to,
            muzzle_speed,
            shooter_velocity: still,
            target_velocity: still,
            gravity: EARTH_GRAVITY,
            is_high: false,
        }
    }

    /// The gun's own velocity, which the shell keeps. Default: none.
    #[must_use]
    pub fn shooter_velocity(mut self, velocity: Vec3) -> Self {
        self.shooter_velocity = velocity;
        self
    }

    /// The target's velocity, taken to stay the same. Default: none.
    #[must_use]
    pub fn target_velocity(mut self, velocity: Vec3) -> Self {
        self.target_velocity = velocity;
        self
    }

    /// What pulls at the shell. Default: 9.81 m/s² downward.
    #[must_use]
    pub fn gravity(mut self, gravity: Vec3) -> Self {
        self.gravity = gravity;
        self
    }

    /// Whether to take the steep one of the two curves that reach the target, as a mortar does. Default: false.
    #[must_use]
    pub fn high_arc(mut self, is_high: bool) -> Self {
        self.is_high = is_high;
        self
    }

    /// The shot that hits, or `None` if the target is too far, too high or too fast.
    ///
    /// Nor is there one if the target is at the gun itself, or a number is not finite.
    pub fn solve(&self) -> Option<AimSolution> {
        // In the gun's falling frame the target is at p + v·t + a·t², and the shell is speed·t away.
        let p = (self.to - self.from).as_dvec3();
        let v = (self.target_velocity - self.shooter_velocity).as_dvec3();
        let a = self.gravity.as_dvec3() * -0.5;
        let speed = f64::from(self.muzzle_speed);
        let quartic = [p.dot(p), 2.0 * p.dot(v), v.dot(v) + 2.0 * p.dot(a) - speed * speed, 2.0 * v.dot(a), a.dot(a)];
        if speed <= 0.0 || quartic[0] == 0.0 || quartic.iter().any(|c| !c.is_finite()) {
            return None;
        }
        let mut times = roots(&quartic).0.into_iter().flatten();
        let quickest = times.next()?;
        let time = times.next().filter(|_| self.is_high).unwrap_or(quickest);
        Some(AimSolution {
            direction: (p + v * time + a * time * time).try_normalize()?.as_vec3(),
            flight_time: Duration::from_secs_f64(time),
            impact: self.to + self.target_velocity * time as f32,
        })
    }
}

/// No shell flies longer than this many seconds.
const LONGEST_FLIGHT: f64 = 600.0;

#[derive(Default)]
struct Roots([Option<f64>; 4]);

/// Where a polynomial (constant first) changes sign, in order. It is monotonic between the roots of its derivative.
fn roots(polynomial: &[f64]) -> Roots {
    let degree = polynomial.len() - 1;
    let mut found = Roots::default();
    if degree == 0 {
        return found;
    }
    let mut derivative = [0.0; 4];
    for power in 1..=degree {
        derivative[power - 1] = polynomial[power] * power as f64;
    }
    let positive = |t: f64| polynomial.iter().rev().fold(0.0, |sum, c| sum * t + c) > 0.0;
    let mut start = 0.0;
    let ends = roots(&derivative[..degree]).0.into_iter().flatten().chain([LONGEST_FLIGHT]);
    for (slot, end) in found.0.iter_mut().zip(ends) {
        let at_start = positive(start);
        if at_start != positive(end) {
            let (mut low, mut high) = (start, end);
            while high - low > 1e-7 {
                let middle = 0.5 * (low + high);
                if positive(middle) == at_start { low = middle } else { high = middle }
            }
            *slot = Some(high);
        }
        start = end;
    }
    found
}
