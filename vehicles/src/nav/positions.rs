//! Finds cover, hull-down spots and firing positions.

use std::f32::consts::TAU;

use hulldown::math;
use hulldown::rapier3d::math::Vec3;
use serde::{Deserialize, Serialize};

use super::mesh::NavMesh;
use crate::flat::{bearing, span, turn, turned};
use crate::vehicle::Vehicle;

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
    mesh: &'a NavMesh,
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
        Self { mesh, vehicle, from, radius: 30.0, is_clear }
    }

    /// How far from the vehicle to look for cover and hull-down spots. Default: 30 m. A wider search is coarser.
    #[must_use]
    pub fn radius(mut self, radius: f32) -> Self {
        self.radius = radius;
        self
    }

    /// Where all of the vehicle is hidden from `enemy`. Near is better, and so is not driving towards the enemy.
    pub fn cover(&self, enemy: Vec3) -> Vec<Spot> {
        self.rank(self.nearby(), |spot| self.is_hidden(spot, enemy).then(|| self.convenience(spot, enemy)))
    }

    /// Where the hull is hidden from `enemy`, but the gun bears on it.
    pub fn hull_down(&self, enemy: Vec3) -> Vec<Spot> {
        let suits = |spot| self.hides_hull(spot, enemy) && self.can_fire(spot, enemy);
        self.rank(self.nearby(), |spot| suits(spot).then(|| self.convenience(spot, enemy)))
    }

    /// Where the gun bears on `enemy` from about `distance`. Near the vehicle is better, and so is hull-down.
    pub fn firing(&self, enemy: Vec3, distance: f32) -> Vec<Spot> {
        let towards_us = bearing(enemy, self.from);
        let rings = [1.0, 0.8, 1.2, 0.6, 0.4].into_iter();
        let around = rings
            .flat_map(|ring| (0..32).map(move |i| enemy + turned(towards_us, TAU * i as f32 / 32.0) * distance * ring));
        self.rank(around, |spot| {
            self.can_fire(spot, enemy).then(|| {
                let range = 1.0 - (span(spot, enemy) / distance - 1.0).abs().min(1.0);
                let near = 1.0 / (1.0 + span(self.from, spot) / distance);
                0.5 * range + 0.4 * near + if self.hides_hull(spot, enemy) { 0.1 } else { 0.0 }
            })
        })
    }

    /// The nearest place that a straight drive from `cover` leads to, from which the gun bears on `enemy`.
    pub(crate) fn peek(&self, cover: Vec3, enemy: Vec3) -> Option<Vec3> {
        let ahead = bearing(cover, enemy);
        let ways =
            [0.0_f32, 50.0, -50.0, 90.0, -90.0, 130.0, -130.0].map(|degrees| turned(ahead, degrees.to_radians()));
        let first_view = |way: Vec3| {
            let ground = self.mesh.walk(cover, cover + way * self.vehicle.length * 2.5);
            let mut roomy = ground.take_while(|(_, room)| *room >= self.vehicle.width * 0.65).map(|(point, _)| point);
            // One step past the first view, since a tank never stops exactly where it means to.
            roomy.find(|&point| self.can_fire(point, enemy))?;
            roomy.next().filter(|&point| self.can_fire(point, enemy))
        };
        ways.into_iter().filter_map(first_view).min_by(|a, b| span(cover, *a).total_cmp(&span(cover, *b)))
    }

    pub(crate) fn is_hidden(&self, spot: Vec3, enemy: Vec3) -> bool {
        let side = turned(bearing(spot, enemy), TAU / 4.0) * self.vehicle.length * 0.5;
        let (deck, top) = (spot + Vec3::Y * self.vehicle.height, spot + Vec3::Y * self.vehicle.full_height());
        [top, deck + side, deck - side].into_iter().all(|point| !(self.is_clear)(self.eye_of(enemy), point))
    }

    fn hides_hull(&self, spot: Vec3, enemy: Vec3) -> bool {
        !(self.is_clear)(self.eye_of(enemy), spot + Vec3::Y * self.vehicle.height * 0.8)
    }

    pub(crate) fn can_fire(&self, spot: Vec3, enemy: Vec3) -> bool {
        let gun = spot + Vec3::Y * self.vehicle.ride_height() + self.vehicle.gun_pivot();
        let mark = enemy + self.vehicle.gun_pivot() * 0.7;
        // The slope that it would stand on tips the gun's limits with it.
        let along = bearing(spot, enemy) * self.vehicle.length * 0.4;
        let height = |point: Vec3| self.mesh.ground(point).map_or(spot.y, |ground| ground.height);
        let tip = math::atan2(height(spot + along) - height(spot - along), 2.0 * along.length());
        let pitch = (math::atan2(mark.y - gun.y, span(spot, enemy)) - tip).to_degrees();
        (-0.8 * self.vehicle.gun.depression_degrees..=0.8 * self.vehicle.gun.elevation_degrees).contains(&pitch)
            && (self.is_clear)(gun - Vec3::Y * 0.1, mark)
    }

    fn eye_of(&self, enemy: Vec3) -> Vec3 {
        enemy + self.vehicle.gun_pivot() + Vec3::Y * self.vehicle.sight_rise()
    }

    fn convenience(&self, spot: Vec3, enemy: Vec3) -> f32 {
        let towards = math::cos(turn(bearing(self.from, enemy), spot - self.from)).max(0.0);
        1.0 / (1.0 + span(self.from, spot) * (1.0 + towards) / 15.0)
    }

    /// A sunflower's spiral, denser in the middle.
    fn nearby(&self) -> impl Iterator<Item = Vec3> {
        const COUNT: u32 = 300;
        (0..COUNT).map(|i| {
            self.from + turned(Vec3::X, i as f32 * 2.399_963) * self.radius * math::powf(i as f32 / COUNT as f32, 0.65)
        })
    }

    fn rank(&self, points: impl Iterator<Item = Vec3>, score: impl Fn(Vec3) -> Option<f32>) -> Vec<Spot> {
        let Some(start) = self.mesh.start(self.from) else { return Vec::new() };
        let mut spots: Vec<_> = points
            .filter_map(|point| Some(self.mesh.place_near(point, start)?.point))
            .filter_map(|position| Some(Spot { position, score: score(position)? }))
            .collect();
        spots.sort_by(|a, b| b.score.total_cmp(&a.score));
        spots
    }
}
