//! A driver, as its journey sees it.

use std::time::Duration;

use hulldown_bodies::{Traveller, Trip};
use hulldown_core::Clock;
use hulldown_core::math::distance_xz;
use hulldown_nav::{NavMesh, PathRules};
use rapier3d::math::Vec3;

use super::tight_places;
use super::under_fire::UnderFire;
use super::view::View;

const REPLAN: Duration = Duration::from_secs(2);
/// How soon after the last plan a change in the mesh brings a new one.
const SOONEST_REPLAN: Duration = Duration::from_millis(200);
/// Only on the way to a goal that is this near does it weigh the guns that it knows of. In metres.
const LONGEST_WARY_WAY: f32 = 120.0;

impl Traveller for View<'_> {
    fn clock(&self) -> &Clock {
        self.clock
    }

    fn mesh(&self) -> Option<&NavMesh> {
        self.mesh
    }

    fn rules(&self) -> PathRules<'_> {
        self.rules
    }

    fn position(&self) -> Vec3 {
        self.feet()
    }

    fn radius(&self) -> f32 {
        self.vehicle.body().radius
    }

    fn slice(&self) -> u32 {
        self.slice
    }

    fn wants_new_route(&self, trip: &Trip, is_outdated: bool) -> bool {
        trip.is_older_than(if is_outdated { SOONEST_REPLAN } else { REPLAN }, self.clock)
    }

    fn first_refusal(&self) -> Duration {
        Duration::from_secs(10)
    }

    fn obstacle(&self, key: u64) -> Option<Vec3> {
        (self.obstacle)(key)
    }

    fn obstacles_hash(&self) -> u64 {
        self.obstacles_hash
    }

    fn start(&self, rules: &PathRules<'_>, goal: Vec3) -> Vec3 {
        self.mesh.and_then(|mesh| tight_places::way_out(self, mesh, rules, goal)).unwrap_or(self.feet())
    }

    fn danger(&self, goal: Vec3) -> Option<Box<dyn Fn(Vec3) -> f32 + '_>> {
        let fire = UnderFire::new(self, (distance_xz(self.position, goal) < LONGEST_WARY_WAY).then(self.guns)?)?;
        Some(Box::new(move |point| fire.cost(point)))
    }
}
