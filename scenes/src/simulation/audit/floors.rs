//! Which floors are part of the level, and which are only its roofs, ledges and the insides of its walls.

use std::collections::BTreeSet;

use hulldown::rapier3d::prelude::{Ray, RayCast, Vec3};

use super::super::Simulation;
use super::ground::Ground;
use super::intruder::Intruder;
use crate::Scene;
use crate::edit::{List, things};

/// A patch of floor that is smaller than this, in square metres, is a ledge.
const LEDGE: f32 = 4.0;
/// A floor is in view if at least this share of it is ever watched. Of most roofs, the edge is.
const IN_VIEW: f32 = 0.1;
/// How many places of a floor are tried to tell whether it is a room.
const SAMPLES: usize = 16;
/// Rays start this far over a place, since its height is rounded.
const KNEE: Vec3 = Vec3::new(0.0, 0.5, 0.0);

/// Floor that hangs together.
#[derive(Debug)]
struct Floor {
    places: Vec<usize>,
    /// Somebody starts on it, the intruder can get to it, or it is a room.
    is_meant: bool,
}

/// The floors that are not within a mesh.
#[derive(Debug)]
pub(super) struct Floors {
    floors: Vec<Floor>,
    /// All their places, in order.
    pub(super) places: Vec<usize>,
    /// The intruder's centre at each of those: as it stands, and as it crouches if it does.
    pub(super) centres: Vec<Vec<Vec3>>,
}

impl Floors {
    pub(super) fn new(scene: &Scene, intruder: &Intruder, ground: &Ground, simulation: &Simulation) -> Self {
        let (grid, points) = (&ground.grid, ground.grid.points());
        let agents = things(scene).into_iter().filter(|thing| thing.list == List::Agent);
        let stood_on = agents.filter_map(|agent| grid.nearest(agent.position, 2.0 + grid.spacing()));
        let stood_on: BTreeSet<usize> = stood_on.chain(ground.ends.into_iter().flatten()).collect();
        let floor = |places: Vec<usize>| {
            let samples = places.iter().step_by(places.len().div_ceil(SAMPLES)).map(|&place| points[place]);
            let mostly = |is: fn(&Simulation, Vec3) -> bool| {
                2 * samples.clone().filter(|&place| is(simulation, place)).count() > samples.len()
            };
            if places.iter().any(|place| stood_on.contains(place) || ground.is_reachable.get(*place) == Some(&true)) {
                return Some(Floor { places, is_meant: true });
            }
            let (is_covered, area) = (mostly(has_roof), places.len() as f32 * grid.spacing() * grid.spacing());
            let is_within = is_covered && mostly(is_on_the_back_of_a_face);
            (!is_within).then_some(Floor { places, is_meant: is_covered && area >= LEDGE })
        };
        let floors: Vec<Floor> = grid.regions(|_| true).into_iter().filter_map(floor).collect();
        let mut places: Vec<usize> = floors.iter().flat_map(|floor| floor.places.iter().copied()).collect();
        places.sort_unstable();
        let centres = intruder.stances().map(|crouches| {
            let lowering = intruder.lowering(crouches);
            places.iter().map(|&place| ground.centres[place] - lowering).collect()
        });
        Self { floors, centres: centres.collect(), places }
    }

    /// Without the roofs and ledges that are hardly in view.
    pub(super) fn in_play(&self, is_watched: impl Fn(usize) -> bool) -> impl Iterator<Item = usize> {
        let is_in_view = move |places: &[usize]| {
            places.iter().filter(|&&place| is_watched(place)).count() as f32 >= places.len() as f32 * IN_VIEW
        };
        let floors = self.floors.iter().filter(move |floor| floor.is_meant || is_in_view(&floor.places));
        floors.flat_map(|floor| floor.places.iter().copied())
    }
}

fn has_roof(simulation: &Simulation, place: Vec3) -> bool {
    simulation.ai().sensors().obstacles().cast_ray(place + KNEE, place + Vec3::Y * 100.0).is_some()
}

fn is_on_the_back_of_a_face(simulation: &Simulation, place: Vec3) -> bool {
    let is_back = || {
        let floor = simulation.ai().sensors().obstacles().cast_ray(place + KNEE, place - Vec3::Y)?;
        let floor = simulation.physics().colliders.get(floor.collider)?;
        let mesh = floor.shape().as_trimesh()?;
        let hit = mesh.cast_ray_and_get_normal(floor.position(), &Ray::new(place + KNEE, Vec3::NEG_Y), 2.0, false)?;
        Some(mesh.is_backface(hit.feature))
    };
    is_back() == Some(true)
}
