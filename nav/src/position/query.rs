//! A query, and what it finds.

use std::f32::consts::TAU;

use hulldown_core::{Error, math};
use rapier3d::math::Vec3;

use super::asker::{Asker, Group};
use super::test::Test;
use crate::mesh::NavMesh;
use crate::path::{Flood, Reachable};
use crate::plane::{direction_xz, distance_xz, turned};
use crate::rules::PathRules;

const MOST_POINTS: usize = 10_000;
/// A way that is this many times as long as the straight line to the furthest point counts as none.
const LONGEST_DETOUR: f32 = 4.0;

/// How the points of a [`PositionQuery`] are laid out.
#[derive(Clone, Debug, PartialEq)]
pub struct Points(Layout);

#[derive(Clone, Debug, PartialEq)]
enum Layout {
    Disc { radius: f32, count: u32 },
    Rings { radii: Vec<f32>, count: u32 },
}

impl Points {
    /// So many points within a radius, closer together near the middle.
    pub fn disc(radius: f32, count: u32) -> Self {
        Self(Layout::Disc { radius, count })
    }

    /// So many points on each of some circles, starting on the asker's side.
    pub fn rings(radii: impl IntoIterator<Item = f32>, count: u32) -> Self {
        Self(Layout::Rings { radii: radii.into_iter().collect(), count })
    }

    fn check(&self) -> Result<(), Error> {
        let (field, radii, count) = match &self.0 {
            Layout::Disc { radius, count } => ("radius", std::slice::from_ref(radius), count),
            Layout::Rings { radii, count } => ("rings", &radii[..], count),
        };
        radii.iter().try_for_each(|&radius| Error::check_range(field, radius, 0.0..=10_000.0))?;
        match radii.len().saturating_mul(*count as usize) {
            1..=MOST_POINTS => Ok(()),
            all => Err(Error::invalid(
                "count",
                format!("that makes {all} points, but there must be from 1 to {MOST_POINTS}"),
            )),
        }
    }

    fn around(&self, centre: Vec3, asker: Vec3) -> Vec<Vec3> {
        match self.0 {
            // A sunflower's spiral.
            Layout::Disc { radius, count } => {
                let point = |i| {
                    centre + turned(Vec3::X, i as f32 * 2.399_963) * radius * math::powf(i as f32 / count as f32, 0.65)
                };
                (0..count).take(MOST_POINTS).map(point).collect()
            }
            Layout::Rings { ref radii, count } => {
                let ring = |&radius| {
                    (0..count).map(move |i| {
                        centre + turned(direction_xz(centre, asker), TAU * i as f32 / count as f32) * radius
                    })
                };
                radii.iter().flat_map(ring).take(MOST_POINTS).collect()
            }
        }
    }
}

/// Why a point will not do.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Dropped {
    /// The asker cannot get there.
    Unreachable,
    /// It failed a test.
    #[non_exhaustive]
    Failed {
        /// The index of the test.
        test: usize,
        /// What that read.
        reading: f32,
    },
}

/// One point of a query.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// On the ground, if it can be reached.
    pub position: Vec3,
    /// From 0 to 1, or why it was dropped.
    pub score: Result<f32, Dropped>,
}

/// A search for a good place to be: points, and the tests that drop and score them.
///
/// A point's score is the weighted mean of its tests' curves, or 1 if they have none. Tests run in their order, and a point
/// that fails one is spared the rest, so put the cheap ones first.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PositionQuery {
    /// The points lie round the first of this group. Default: the asker.
    pub around: Group,
    /// How they are laid out.
    pub points: Points,
    /// In their order.
    pub tests: Vec<Test>,
}

impl PositionQuery {
    /// Points round the asker, with no tests yet.
    pub fn new(points: Points) -> Self {
        Self { around: Group::Asker, points, tests: Vec::new() }
    }

    /// Lays the points round somebody else.
    #[must_use]
    pub fn around(mut self, around: Group) -> Self {
        self.around = around;
        self
    }

    /// Adds a test.
    #[must_use]
    pub fn test(mut self, test: Test) -> Self {
        self.tests.push(test);
        self
    }

    /// Says what is wrong with its numbers, if anything.
    pub fn check(&self) -> Result<(), Error> {
        self.points.check().and_then(|()| self.tests.iter().try_for_each(Test::check))
    }

    /// Every point, best first and then those that were dropped. There are none if there is nobody to lay them round.
    pub fn run(&self, mesh: &NavMesh, rules: &PathRules<'_>, asker: &Asker<'_>) -> Vec<Finding> {
        let Some(&centre) = asker.members(self.around).first() else { return Vec::new() };
        let points = self.points.around(centre, asker.position);
        let reachable = mesh.reachable(asker.position, &rules.any_storey(true));
        let furthest = points.iter().map(|&point| distance_xz(point, asker.position)).fold(0.0, f32::max);
        let mut flood = None;
        let finding = |point| match &reachable {
            Some(reachable) => self.judge(reachable, asker, point, furthest * LONGEST_DETOUR, &mut flood),
            None => Finding { position: point, score: Err(Dropped::Unreachable) },
        };
        let mut findings: Vec<_> = points.into_iter().map(finding).collect();
        findings.sort_by(|a, b| b.score.unwrap_or(-1.0).total_cmp(&a.score.unwrap_or(-1.0)));
        findings
    }

    /// A finding in a few words: its score, or why it was dropped.
    pub fn describe(&self, finding: &Finding) -> String {
        match finding.score {
            Ok(score) => format!("{score:.2}"),
            Err(Dropped::Unreachable) => "no way".to_owned(),
            Err(Dropped::Failed { test, reading }) => {
                self.tests.get(test).map_or_else(String::new, |test| format!("{test} {reading:.1}"))
            }
        }
    }

    fn judge<'a>(
        &self,
        reachable: &'a Reachable<'_>,
        asker: &Asker<'_>,
        point: Vec3,
        limit: f32,
        flood: &mut Option<Flood<'a>>,
    ) -> Finding {
        let Some(place) = reachable.goal(point) else {
            return Finding { position: point, score: Err(Dropped::Unreachable) };
        };
        let (position, mut way) = (reachable.mesh.point(place), Vec::new());
        let mut score = || {
            let (mut sum, mut weights) = (0.0, 0.0);
            for (index, test) in self.tests.iter().enumerate() {
                if test.measure.needs_way() && way.is_empty() {
                    way = flood
                        .get_or_insert_with(|| reachable.flood(limit))
                        .way_to(place)
                        .ok_or(Dropped::Unreachable)?;
                }
                let reading = test.read(reachable.mesh, asker, position, &way);
                test.passes(reading).then_some(()).ok_or(Dropped::Failed { test: index, reading })?;
                if let Some(curve) = &test.curve {
                    (sum, weights) = (sum + curve.apply(reading) * test.weight, weights + test.weight);
                }
            }
            Ok(if weights > 0.0 { sum / weights } else { 1.0 })
        };
        Finding { position, score: score() }
    }
}
