//! Finds cover, hull-down spots and firing positions.

use std::cell::RefCell;
use std::sync::Arc;

use hulldown_ai::Place;
use hulldown_core::math;
use hulldown_nav::{Asker, Costs, Group, Measure, NavMesh, PathRules, Points, PositionQuery, Test};
use hulldown_utility::Curve;
use rapier3d::parry::query::RayCast;
use rapier3d::prelude::{Aabb, Ray, Vec3};
use serde::{Deserialize, Serialize};

use crate::vehicle::Vehicle;
use hulldown_core::math::{direction_xz, distance_xz, turned};

/// In metres a second squared.
const EARTH_GRAVITY: f32 = 9.81;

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

/// What a crew knows of its shots besides the level.
pub(crate) struct Gunnery<'a> {
    /// How far it senses and may fire.
    pub(crate) reach: f32,
    pub(crate) gravity: f32,
    /// How far the enemy's top is above its origin. Default: as far as its own.
    pub(crate) top: Option<f32>,
    /// Whether nothing blocks sight between two points, if that matters to it.
    pub(crate) is_in_view: Option<&'a dyn Fn(Vec3, Vec3) -> bool>,
    /// Round the bystanders and wrecks that are no part of the level.
    pub(crate) screens: Vec<Aabb>,
}

/// A search of the ground that a vehicle can reach. Each query gives its spots best first.
///
/// An enemy is given by the origin of its body, and taken to be as tall as the vehicle that searches.
pub struct PositionSearch<'a> {
    mesh: &'a NavMesh,
    rules: PathRules<'a>,
    shown: Option<&'a Shown>,
    vehicle: &'a Vehicle,
    from: Vec3,
    radius: f32,
    gunnery: Gunnery<'a>,
    is_clear: &'a dyn Fn(Vec3, Vec3) -> bool,
}

impl std::fmt::Debug for PositionSearch<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("PositionSearch").field("from", &self.from).field("radius", &self.radius).finish_non_exhaustive()
    }
}

impl<'a> PositionSearch<'a> {
    /// A search for a vehicle at `from`. `is_clear` says whether nothing that stops shots stands between two points.
    pub fn new(mesh: &'a NavMesh, vehicle: &'a Vehicle, from: Vec3, is_clear: &'a dyn Fn(Vec3, Vec3) -> bool) -> Self {
        let gunnery =
            Gunnery { reach: f32::INFINITY, gravity: EARTH_GRAVITY, top: None, is_in_view: None, screens: Vec::new() };
        // Heights are rough, it takes no links, and it knows of no temporary obstacle.
        let rules = PathRules::new().any_storey(true).links(false).knows(&|_| false);
        Self { mesh, rules, shown: None, vehicle, from, radius: 30.0, gunnery, is_clear }
    }

    /// What areas cost the vehicle, and which it keeps out of. Default: it keeps only out of `forbidden`.
    #[must_use]
    pub fn costs(mut self, costs: &'a Costs) -> Self {
        self.rules = self.rules.costs(costs);
        self
    }

    pub(crate) fn gunnery(self, gunnery: Gunnery<'a>) -> Self {
        Self { gunnery, ..self }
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
        let query = self.hiding().into_iter().fold(self.nearby(300), PositionQuery::test);
        self.run(&query, Some(enemy), &[], &[])
    }

    /// Where it is hidden from `enemy`, and from as many of `others` as can be.
    pub(crate) fn cover_from_all(&self, enemy: Vec3, others: &[Vec3]) -> Vec<Spot> {
        let unseen = Test::new(Measure::SeenBy).of(Group::Enemies).height(self.vehicle.full_height());
        let query = self.hiding().into_iter().fold(self.nearby(110), PositionQuery::test);
        self.run(&query.test(unseen.curve(Curve::linear(1.0, 0.0)).weight(1.5)), Some(enemy), others, &[])
    }

    /// Where the hull is hidden from `enemy`, but the gun bears on it.
    pub fn hull_down(&self, enemy: Vec3) -> Vec<Spot> {
        self.hull_down_among(enemy, 300)
    }

    /// The same, among so many points.
    pub(crate) fn hull_down_among(&self, enemy: Vec3, count: u32) -> Vec<Spot> {
        let query = self.nearby(count).test(self.hull_is_seen().max(0.0)).test(Test::new(Measure::CanFire).min(1.0));
        self.run(&query, Some(enemy), &[], &[])
    }

    /// Where the gun bears on `enemy` from about `distance`. Near the vehicle is better, and so is hull-down.
    pub fn firing(&self, enemy: Vec3, distance: f32) -> Vec<Spot> {
        self.run(
            &self.firing_query(distance, [1.0, 0.8, 1.2, 0.6, 0.4].map(|ring| ring * distance), 32),
            Some(enemy),
            &[],
            &[],
        )
    }

    /// The same from any distance if need be, and out of the sight of `others` if it can be.
    pub(crate) fn firing_among(&self, enemy: Vec3, distance: f32, others: &[Vec3]) -> Vec<Spot> {
        let far = self.gunnery.reach.min(distance * 4.0);
        let rings = [
            [distance, distance * 0.75, (distance * 1.25).min(far * 0.95)],
            [far * 0.95, distance.midpoint(far), distance * 0.4],
        ];
        let unseen = Test::new(Measure::SeenBy).of(Group::Enemies).curve(Curve::linear(1.0, 0.0)).weight(0.5);
        let spots =
            |rings| self.run(&self.firing_query(distance, rings, 24).test(unseen.clone()), Some(enemy), others, &[]);
        rings.into_iter().map(spots).find(|spots| !spots.is_empty()).unwrap_or_default()
    }

    fn firing_query<const N: usize>(&self, distance: f32, rings: [f32; N], count: u32) -> PositionQuery {
        let in_range = Curve::piecewise([(0.0, 0.0), (distance, 1.0), (distance * 2.0, 0.0)]);
        PositionQuery::new(Points::rings(rings, count))
            .around(Group::Target)
            .test(Test::new(Measure::CanFire).min(1.0))
            .test(Test::new(Measure::Distance).curve(in_range).weight(0.5))
            .test(Test::new(Measure::Distance).of(Group::Asker).curve(halved_at(distance)).weight(0.4))
            .test(self.hull_is_seen().curve(Curve::linear(1.0, 0.0)).weight(0.1))
    }

    /// The spots that any query keeps. Others are given by the origins of their bodies.
    pub fn run(&self, query: &PositionQuery, target: Option<Vec3>, enemies: &[Vec3], friends: &[Vec3]) -> Vec<Spot> {
        let [enemies, friends] =
            [enemies, friends].map(|group| Vec::from_iter(group.iter().map(|&it| it + self.eye())));
        let (can_fire, sees) = (|spot, eye| self.can_fire(spot, eye - self.eye()), self.is_clear);
        let asker = self.asker(target, sees).enemies(&enemies).friends(&friends).can_fire(&can_fire);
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
        let (ahead, mut best) = (direction_xz(cover, enemy), None);
        for degrees in [0.0_f32, 50.0, -50.0, 90.0, -90.0, 130.0, -130.0] {
            let most = best.map_or(self.vehicle.length * 2.5, |best| distance_xz(cover, best) - 1.0);
            let ground = self.mesh.walk(cover, cover + turned(ahead, degrees.to_radians()) * most.max(0.1));
            let roomy = ground.take_while(|it| {
                it.clearance >= self.vehicle.width * 0.65 && self.mesh.cost(it, &self.rules).is_some()
            });
            let mut points = roomy.map(|it| it.point).step_by(2);
            // One step past the first view, since a tank never stops exactly where it means to.
            best = points
                .find(|&it| self.can_fire(it, enemy))
                .and_then(|_| points.next())
                .filter(|&it| self.can_fire(it, enemy))
                .or(best);
        }
        best
    }

    pub(crate) fn is_hidden(&self, spot: Vec3, enemy: Vec3, sight: f32) -> bool {
        let sees = self.sees(sight);
        self.hiding().iter().all(|test| test.accepts(self.mesh, &self.asker(Some(enemy), &sees), spot))
    }

    fn sees(&self, sight: f32) -> impl Fn(Vec3, Vec3) -> bool {
        move |eye, point| eye.distance(point) < sight && (self.is_clear)(eye, point)
    }

    /// Neither the top of its turret nor its deck may be seen, at the ends or between them: trees hide each point by chance.
    fn hiding(&self) -> [Test; 3] {
        let unseen = Test::new(Measure::SeenBy).max(0.0);
        [
            unseen.clone().height(self.vehicle.full_height()),
            unseen.clone().height(self.vehicle.height).width(self.vehicle.length),
            unseen.height(self.vehicle.height).width(self.vehicle.length * 0.5),
        ]
    }

    fn hull_is_seen(&self) -> Test {
        Test::new(Measure::SeenBy).height(self.vehicle.height * 0.8)
    }

    pub(crate) fn can_fire(&self, spot: Vec3, enemy: Vec3) -> bool {
        let (Gunnery { reach, gravity, top, is_in_view, screens }, gun) = (&self.gunnery, &self.vehicle.gun);
        let pivot = spot + Vec3::Y * self.vehicle.ride_height() + self.vehicle.gun_pivot();
        let mark = enemy + Vec3::Y * top.map_or(self.vehicle.gun_pivot().y * 0.7, |top| top * 0.6);
        let (from, way) = (pivot - Vec3::Y * 0.1, mark - pivot);
        let is_screened = |screen: &Aabb| {
            !screen.contains_local_point(mark) && screen.intersects_local_ray(&Ray::new(pivot, way), 1.0)
        };
        if way.length() > *reach
            || !(self.is_clear)(from, mark)
            || is_in_view.is_some_and(|it| !it(from, mark))
            || screens.iter().any(is_screened)
        {
            return false;
        }
        // The slope that it would stand on tips the gun's limits with it.
        let along = direction_xz(spot, enemy) * self.vehicle.length * 0.4;
        let height = |point: Vec3| self.mesh.ground(point).map_or(spot.y, |ground| ground.point.y);
        let tip = math::atan2(height(spot + along) - height(spot - along), 2.0 * along.length());
        // The lower of the two angles at which a shell passes through the mark. It is not a number if there is none.
        let (far, square) = (distance_xz(spot, enemy), gun.muzzle_speed * gun.muzzle_speed);
        let fall = gravity * far * far + 2.0 * way.y * square;
        let pitch = math::atan2(fall, far * (square + (square * square - gravity * fall).sqrt())) - tip;
        (-0.8 * gun.depression_degrees..=0.8 * gun.elevation_degrees).contains(&pitch.to_degrees())
    }

    /// From the origin of a vehicle like this one.
    fn eye(&self) -> Vec3 {
        self.vehicle.gun_pivot() + Vec3::Y * self.vehicle.sight_rise()
    }

    fn asker<'s>(&self, target: Option<Vec3>, sees: &'s dyn Fn(Vec3, Vec3) -> bool) -> Asker<'s> {
        Asker::new(self.from, sees).target(target.map(|origin| origin + self.eye()))
    }

    fn nearby(&self, count: u32) -> PositionQuery {
        PositionQuery::new(Points::disc(self.radius, count)).test(Test::new(Measure::Approach).curve(halved_at(15.0)))
    }
}

/// About 1 / (1 + reading / `metres`).
fn halved_at(metres: f32) -> Curve {
    Curve::piecewise([0.0, 0.2, 0.5, 1.0, 1.5, 2.5, 4.0, 8.0, 100.0].map(|share| (share * metres, 1.0 / (1.0 + share))))
}
