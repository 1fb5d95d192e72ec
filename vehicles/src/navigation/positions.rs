//! Finds cover, hull-down spots and firing positions.

use std::cell::RefCell;
use std::sync::Arc;

use hulldown::frame::Place;
use hulldown::math;
use hulldown::rapier3d::math::Vec3;
use hulldown::utility::Curve;
use hulldown_nav::{Asker, Costs, Group, Measure, PathRules, Points, PositionQuery, Test};
use serde::{Deserialize, Serialize};

use super::mesh::{NavMesh, vehicle_rules};
use crate::flat::{bearing, span, turned};
use crate::vehicle::Vehicle;

/// Where a search leaves all the points of its last query, to be drawn.
pub(crate) type Shown = RefCell<Option<Arc<[Place]>>>;

/// A place that a [`PositionSearch`] found.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Spot {
    /// On the ground, and reachable.
    pub position: Vec3,
    /// From 0 to 1; higher is better.
    pub score: f32,
}

/// A search of the ground that a vehicle can reach. Each query gives its spots best first.
///
/// An enemy is given by the origin of its body, and taken to be as tall as the vehicle that searches.
pub struct PositionSearch<'a> {
    mesh: &'a hulldown_nav::NavMesh,
    rules: PathRules<'a>,
    shown: Option<&'a Shown>,
    vehicle: &'a Vehicle,
    from: Vec3,
    radius: f32,
    is_clear: &'a dyn Fn(Vec3, Vec3) -> bool,
}

impl std::fmt::Debug for PositionSearch<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("PositionSearch").field("from", &self.from).field("radius", &self.radius).finish_non_exhaustive()
    }
}

impl<'a> PositionSearch<'a> {
    /// A search for a vehicle at `from`. `is_clear` says whether nothing solid stands between two points.
    pub fn new(mesh: &'a NavMesh, vehicle: &'a Vehicle, from: Vec3, is_clear: &'a dyn Fn(Vec3, Vec3) -> bool) -> Self {
        Self { mesh: mesh.tiles(), rules: vehicle_rules(), shown: None, vehicle, from, radius: 30.0, is_clear }
    }

    /// What areas cost the vehicle, and which it keeps out of. Default: it keeps only out of `forbidden`.
    #[must_use]
    pub fn costs(mut self, costs: &'a Costs) -> Self {
        self.rules = self.rules.costs(costs);
        self
    }

    pub(crate) fn shown(self, shown: Option<&'a Shown>) -> Self {
        Self { shown, ..self }
    }

    /// How far from the vehicle to look for cover and hull-down spots. Default: 30 m. A wider search is coarser.
    #[must_use]
    pub fn radius(mut self, radius: f32) -> Self {
        self.radius = radius;
        self
    }

    /// Where all of the vehicle is hidden from `enemy`. Near is better, and so is not driving towards the enemy.
    pub fn cover(&self, enemy: Vec3) -> Vec<Spot> {
        let query = self.hiding().into_iter().fold(self.nearby(), PositionQuery::test);
        self.run(&query, Some(enemy), &[], &[])
    }

    /// Where the hull is hidden from `enemy`, but the gun bears on it.
    pub fn hull_down(&self, enemy: Vec3) -> Vec<Spot> {
        let query = self.nearby().test(self.hull_is_seen().max(0.0)).test(Test::new(Measure::CanFire).min(1.0));
        self.run(&query, Some(enemy), &[], &[])
    }

    /// Where the gun bears on `enemy` from about `distance`. Near the vehicle is better, and so is hull-down.
    pub fn firing(&self, enemy: Vec3, distance: f32) -> Vec<Spot> {
        let in_range = Curve::piecewise([(0.0, 0.0), (distance, 1.0), (distance * 2.0, 0.0)]);
        let query = PositionQuery::new(Points::rings([1.0, 0.8, 1.2, 0.6, 0.4].map(|ring| ring * distance), 32))
            .around(Group::Target)
            .test(Test::new(Measure::CanFire).min(1.0))
            .test(Test::new(Measure::Distance).curve(in_range).weight(0.5))
            .test(Test::new(Measure::Distance).of(Group::Asker).curve(halved_at(distance)).weight(0.4))
            .test(self.hull_is_seen().curve(Curve::linear(1.0, 0.0)).weight(0.1));
        self.run(&query, Some(enemy), &[], &[])
    }

    /// The spots that any query keeps. Others are given by the origins of their bodies.
    pub fn run(&self, query: &PositionQuery, target: Option<Vec3>, enemies: &[Vec3], friends: &[Vec3]) -> Vec<Spot> {
        let [enemies, friends] =
            [enemies, friends].map(|group| Vec::from_iter(group.iter().map(|&it| it + self.eye())));
        let can_fire = |spot, eye| self.can_fire(spot, eye - self.eye());
        let asker = self.asker(target).enemies(&enemies).friends(&friends).can_fire(&can_fire);
        let findings = query.run(self.mesh, &self.rules, &asker);
        if let Some(shown) = self.shown {
            let places =
                findings.iter().map(|it| Place::new(it.position + Vec3::Y * 0.4, it.score.ok(), query.describe(it)));
            shown.replace(Some(places.collect()));
        }
        findings.into_iter().map_while(|it| Some(Spot { position: it.position, score: it.score.ok()? })).collect()
    }

    /// The nearest place that a straight drive from `cover` leads to, from which the gun bears on `enemy`.
    pub(crate) fn peek(&self, cover: Vec3, enemy: Vec3) -> Option<Vec3> {
        let ahead = bearing(cover, enemy);
        let ways =
            [0.0_f32, 50.0, -50.0, 90.0, -90.0, 130.0, -130.0].map(|degrees| turned(ahead, degrees.to_radians()));
        let first_view = |way: Vec3| {
            let ground = self.mesh.walk(cover, cover + way * self.vehicle.length * 2.5);
            let mut roomy = ground
                .take_while(|it| it.clearance >= self.vehicle.width * 0.65 && self.mesh.cost(it, &self.rules).is_some())
                .map(|it| it.point);
            // One step past the first view, since a tank never stops exactly where it means to.
            roomy.find(|&point| self.can_fire(point, enemy))?;
            roomy.next().filter(|&point| self.can_fire(point, enemy))
        };
        ways.into_iter().filter_map(first_view).min_by(|a, b| span(cover, *a).total_cmp(&span(cover, *b)))
    }

    pub(crate) fn is_hidden(&self, spot: Vec3, enemy: Vec3) -> bool {
        self.hiding().iter().all(|test| test.accepts(self.mesh, &self.asker(Some(enemy)), spot))
    }

    /// Neither the top of its turret nor either end of its deck may be seen.
    fn hiding(&self) -> [Test; 2] {
        let unseen = Test::new(Measure::SeenBy).max(0.0);
        [
            unseen.clone().height(self.vehicle.full_height()),
            unseen.height(self.vehicle.height).width(self.vehicle.length),
        ]
    }

    fn hull_is_seen(&self) -> Test {
        Test::new(Measure::SeenBy).height(self.vehicle.height * 0.8)
    }

    pub(crate) fn can_fire(&self, spot: Vec3, enemy: Vec3) -> bool {
        let gun = spot + Vec3::Y * self.vehicle.ride_height() + self.vehicle.gun_pivot();
        let mark = enemy + self.vehicle.gun_pivot() * 0.7;
        // The slope that it would stand on tips the gun's limits with it.
        let along = bearing(spot, enemy) * self.vehicle.length * 0.4;
        let height = |point: Vec3| self.mesh.ground(point).map_or(spot.y, |ground| ground.point.y);
        let tip = math::atan2(height(spot + along) - height(spot - along), 2.0 * along.length());
        let pitch = (math::atan2(mark.y - gun.y, span(spot, enemy)) - tip).to_degrees();
        (-0.8 * self.vehicle.gun.depression_degrees..=0.8 * self.vehicle.gun.elevation_degrees).contains(&pitch)
            && (self.is_clear)(gun - Vec3::Y * 0.1, mark)
    }

    /// From the origin of a vehicle like this one.
    fn eye(&self) -> Vec3 {
        self.vehicle.gun_pivot() + Vec3::Y * self.vehicle.sight_rise()
    }

    fn asker(&self, target: Option<Vec3>) -> Asker<'a> {
        Asker::new(self.from, self.is_clear).target(target.map(|origin| origin + self.eye()))
    }

    fn nearby(&self) -> PositionQuery {
        PositionQuery::new(Points::disc(self.radius, 300)).test(Test::new(Measure::Approach).curve(halved_at(15.0)))
    }
}

/// About 1 / (1 + reading / `metres`).
fn halved_at(metres: f32) -> Curve {
    Curve::piecewise([0.0, 0.2, 0.5, 1.0, 1.5, 2.5, 4.0, 8.0, 100.0].map(|share| (share * metres, 1.0 / (1.0 + share))))
}
