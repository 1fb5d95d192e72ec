//! Which floors are part of the level, and which are only its roofs, ledges and the insides of its walls.

use hulldown::rapier3d::prelude::{Ray, RayCast, Vec3};

use super::super::Simulation;
use super::ground::Ground;
use crate::Scene;
use crate::edit::{List, things};

/// A patch of floor that is smaller than this, in square metres, is a ledge.
const LEDGE: f32 = 4.0;
/// A floor is in view if at least this share of it is ever watched. Of most roofs, the edge is.
const IN_VIEW: f32 = 0.1;
/// How many places of a floor are tried to tell whether it is a room.
const SAMPLES: usize = 16;

/// For each place, whether somebody starts on its floor, or that is in view, or is a room.
pub(super) fn in_play(
    scene: &Scene,
    ground: &Ground,
    simulation: &Simulation,
    is_watched: impl Fn(usize) -> bool,
) -> Vec<bool> {
    let (grid, points) = (&ground.grid, ground.grid.points());
    let mut is_used = vec![false; points.len()];
    let agents = things(scene).into_iter().filter(|thing| thing.list == List::Agent);
    let stood_on = agents.filter_map(|agent| grid.nearest(agent.position, 2.0 + grid.spacing()));
    stood_on.chain(ground.ends.into_iter().flatten()).for_each(|place| is_used[place] = true);
    for region in grid.regions(|_| true) {
        let (size, samples) = (region.len() as f32, region.iter().step_by(region.len().div_ceil(SAMPLES)));
        let is_room = || 2 * samples.clone().filter(|&&it| is_indoors(simulation, points[it])).count() > samples.len();
        let matters = region.iter().any(|&it| is_used[it])
            || region.iter().filter(|&&it| is_watched(it)).count() as f32 >= size * IN_VIEW
            || size * grid.spacing() * grid.spacing() >= LEDGE && is_room();
        region.into_iter().for_each(|place| is_used[place] = matters);
    }
    is_used
}

/// Under a roof, and not within a mesh, where one stands on the back of a face.
fn is_indoors(simulation: &Simulation, place: Vec3) -> bool {
    let (obstacles, knee) = (simulation.ai().sensors().obstacles(), place + Vec3::Y * 0.5);
    let is_on_a_back = || {
        let floor = simulation.physics().colliders.get(obstacles.cast_ray(knee, place - Vec3::Y)?.collider)?;
        let mesh = floor.shape().as_trimesh()?;
        let hit = mesh.cast_ray_and_get_normal(floor.position(), &Ray::new(knee, Vec3::NEG_Y), 2.0, false)?;
        Some(mesh.is_backface(hit.feature))
    };
    obstacles.cast_ray(knee, place + Vec3::Y * 100.0).is_some() && is_on_a_back() != Some(true)
}
