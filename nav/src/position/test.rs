//! One thing to measure at each point, and what to make of the reading.

use std::fmt;

use hulldown_core::Error;
use hulldown_utility::Curve;
use rapier3d::math::Vec3;

use super::asker::{Asker, Group};
use crate::mesh::NavMesh;
use crate::plane::{direction_xz, distance_xz, length};

/// What a [`Test`] reads at a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Measure {
    /// Metres on the map to the nearest of the group; infinite if it is empty.
    Distance,
    /// Metres from the asker, which count up to double as they lead towards the nearest of the group.
    Approach,
    /// Metres along the way from the asker.
    PathDistance,
    /// Metres above the nearest of the group.
    Height,
    /// The share of the group that would see the asker there.
    SeenBy,
    /// The share of the group that the asker could hit from there.
    CanFire,
    /// Metres of the way there on which any of the group would see the asker.
    Exposure,
}

impl Measure {
    /// Its word in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Distance => "distance",
            Self::Approach => "approach",
            Self::PathDistance => "path_distance",
            Self::Height => "height",
            Self::SeenBy => "seen_by",
            Self::CanFire => "can_fire",
            Self::Exposure => "exposure",
        }
    }

    pub(super) fn needs_way(self) -> bool {
        matches!(self, Self::PathDistance | Self::Exposure)
    }
}

/// A reading at each point, which drops the point if it is out of range, and adds to its score if there is a curve.
///
/// It prints as it is named in overlays, such as `seen_by enemies`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Test {
    /// What it reads.
    pub measure: Measure,
    /// Of whom. Default: the target.
    pub of: Group,
    /// The height above the ground at which the asker is looked for. Default: that of the body.
    pub height: Option<f32>,
    /// Above 0, the asker is looked for at two points this far apart, across the line of sight. Default: 0.
    pub width: f32,
    /// A lower reading drops the point. Default: none does.
    pub min: f32,
    /// A higher reading drops the point. Default: none does.
    pub max: f32,
    /// What a reading scores. Default: it adds no score.
    pub curve: Option<Curve>,
    /// Its weight in the mean of the scores. Default: 1.
    pub weight: f32,
}

impl Test {
    /// A test that neither drops nor scores yet.
    pub fn new(measure: Measure) -> Self {
        Self {
            measure,
            of: Group::Target,
            height: None,
            width: 0.0,
            min: f32::NEG_INFINITY,
            max: f32::INFINITY,
            curve: None,
            weight: 1.0,
        }
    }

    hulldown_core::settings!(@setter #[doc = "Of whom."] of: Group => of);
    hulldown_core::settings!(@setter #[doc = "The height at which the asker is looked for."] height (some f32): f32 => height);
    hulldown_core::settings!(@setter #[doc = "How wide the asker is taken to be."] width: f32 => width);
    hulldown_core::settings!(@setter #[doc = "A lower reading drops the point."] min: f32 => min);
    hulldown_core::settings!(@setter #[doc = "A higher reading drops the point."] max: f32 => max);
    hulldown_core::settings!(@setter #[doc = "What a reading scores."] curve (some Curve): Curve => curve);
    hulldown_core::settings!(@setter #[doc = "Its weight in the mean of the scores."] weight: f32 => weight);

    /// Says what is wrong with its numbers, if anything.
    pub fn check(&self) -> Result<(), Error> {
        Error::check_range("height", self.height.unwrap_or(0.0), 0.0..=1000.0)?;
        Error::check_range("width", self.width, 0.0..=1000.0)?;
        Error::check_range("weight", self.weight, 0.0..=1e6)?;
        Error::check_range("min", self.min, f32::NEG_INFINITY..=f32::INFINITY)?;
        Error::check_range("max", self.max, self.min..=f32::INFINITY)?;
        self.curve.iter().try_for_each(Curve::check).map_err(|cause| Error::invalid("curve", cause.to_string()))
    }

    /// Whether one point passes. Measures of the way take it to be a straight line.
    pub fn accepts(&self, mesh: &NavMesh, asker: &Asker<'_>, point: Vec3) -> bool {
        self.passes(self.read(mesh, asker, point, &[asker.position, point]))
    }

    pub(super) fn passes(&self, reading: f32) -> bool {
        (self.min..=self.max).contains(&reading)
    }

    pub(super) fn read(&self, mesh: &NavMesh, asker: &Asker<'_>, point: Vec3, way: &[Vec3]) -> f32 {
        let (group, up) = (asker.members(self.of), Vec3::Y * self.height.unwrap_or(mesh.body().height));
        let nearest =
            |to: Vec3| group.iter().copied().min_by(|a, b| distance_xz(*a, to).total_cmp(&distance_xz(*b, to)));
        let sees = |point: Vec3, eye: Vec3| {
            let side = direction_xz(point, eye).cross(Vec3::Y) * self.width * 0.5;
            (asker.is_clear)(eye, point + up - side) || (self.width > 0.0 && (asker.is_clear)(eye, point + up + side))
        };
        let share = |holds: &dyn Fn(Vec3, Vec3) -> bool| {
            group.iter().filter(|&&it| holds(point, it)).count() as f32 / group.len().max(1) as f32
        };
        match self.measure {
            Measure::Distance => nearest(point).map_or(f32::INFINITY, |other| distance_xz(other, point)),
            Measure::Approach => {
                let towards = nearest(asker.position)
                    .map_or(0.0, |it| direction_xz(asker.position, it).dot(point - asker.position));
                distance_xz(asker.position, point) + towards.max(0.0)
            }
            Measure::PathDistance => length(way),
            Measure::Height => nearest(point).map_or(0.0, |other| point.y - other.y),
            Measure::SeenBy => share(&sees),
            Measure::CanFire => share(asker.can_fire.unwrap_or(&sees)),
            Measure::Exposure => {
                let seen = way.windows(2).map(|leg| {
                    let steps = (distance_xz(leg[0], leg[1]) / (mesh.body().radius * 2.0)).ceil().clamp(1.0, 64.0);
                    let points = (0..steps as u32).map(|step| leg[0].lerp(leg[1], (step as f32 + 0.5) / steps));
                    let points = points.map(|point| mesh.ground(point).map_or(point, |ground| ground.point));
                    points.filter(|&point| group.iter().any(|&eye| sees(point, eye))).count() as f32
                        * distance_xz(leg[0], leg[1])
                        / steps
                });
                seen.sum()
            }
        }
    }
}

impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.measure.name())?;
        if self.measure == Measure::PathDistance { Ok(()) } else { write!(f, " {}", self.of.name()) }
    }
}
