//! Which tiles to build and to free, when they are built as bodies need them.

use std::collections::BTreeSet;

use hulldown_core::math::distance_xz;
use hulldown_core::{AgentId, Clock, Vec3};
use hulldown_nav::{NavMesh, Searches, TileId};
use rapier3d::prelude::Aabb;

use super::ground::{Ground, Policy, tile_side};
use super::progress::Tally;
use crate::briefs::Brief;

/// Seconds between looks at the ground that each body needs.
const INTERVAL: f32 = 0.25;
/// While tiles are being built, so many more bodies are seen to on each tick.
const TURNS: usize = 16;
/// How many tiles round each body are built before the first tick.
const FIRST_TILES_AHEAD: f32 = 4.0;
/// How often the ground round a way may be widened before the first tick.
const FIRST_ROUNDS: usize = 4;
/// A mesh of up to so many tiles is built whole, and kept. A larger one frees the tiles that are far from all bodies.
const SMALL_MESH: f32 = 1024.0;
/// Of a larger mesh, an area of up to so many tiles a side is built whole, and kept.
const SMALL_AREA: f32 = 24.0;
/// Ticks between two clear-outs, and how far from a body's way tiles are then kept.
const FREE_EVERY: u64 = 600;
const TILES_KEPT: f32 = 6.0;

/// A living body, as far as it needs ground.
pub(super) struct Need<'a> {
    pub(super) agent: AgentId,
    pub(super) brief: &'a Brief,
    pub(super) position: Vec3,
    pub(super) destination: Option<Vec3>,
    /// The index of its mesh, once the meshes are up to date.
    pub(super) mesh: Option<usize>,
}

impl Ground {
    /// `budgets` is how many tiles each mesh may still build on this tick.
    pub(super) fn build_needed(
        &mut self,
        needs: &[Need<'_>],
        searches: &Searches,
        (policy, budgets): (&Policy, Vec<usize>),
        (clock, tally): (&Clock, &mut Tally),
    ) {
        let was_building = std::mem::take(&mut self.is_building);
        let area = self.area.map(|area| policy.covered(area));
        for (index, budget) in budgets.into_iter().enumerate().filter(|_| policy.slicing.is_some()) {
            let (others, [mesh, ..]) = self.meshes.split_at_mut(index) else { break };
            let (side, is_time_to_free) = (tile_side(mesh.body()), clock.tick().is_multiple_of(FREE_EVERY));
            if mesh.is_whole() && !is_time_to_free {
                continue;
            }
            let own: Vec<_> = needs.iter().filter(|need| need.mesh == Some(index)).collect();
            let first = clock.tick() as usize * TURNS % own.len().max(1);
            let is_due = |&(index, need): &(usize, &Need<'_>)| {
                let is_turn = was_building && (index + own.len() - first) % own.len() < TURNS;
                is_turn || !clock.has_started() || clock.is_due(need.agent, INTERVAL)
            };
            let due: Vec<_> = own.iter().copied().enumerate().filter(is_due).map(|(_, need)| need).collect();
            let small = small_area(mesh, area);
            let ahead = if clock.has_started() { policy.tiles_ahead } else { FIRST_TILES_AHEAD };
            let around =
                |tiles: f32| due.iter().flat_map(|need| mesh.missing_around(need.position, tiles * side)).collect();

            let mut wanted: Vec<_> = around(1.0);
            let on_ways: Vec<_> = due.iter().flat_map(|need| missing_on_way(mesh, need)).collect();
            // To free tiles while a way round is being looked for could undo that work again and again.
            let may_free = is_time_to_free && on_ways.is_empty() && clock.has_started();
            wanted.extend(on_ways);
            wanted.extend(searches.missing_tiles(mesh));
            if ahead > 1.0 {
                wanted.extend(around(ahead));
            }
            if let Some(small) = small.filter(|_| !due.is_empty()) {
                wanted.extend(mesh.missing_around(small.center(), small.half_extents().with_y(0.0).max_element()));
            }
            let others = &Vec::from_iter(self.baked.iter().chain(&*others));
            self.is_building |= !wanted.is_empty();
            if clock.has_started() {
                mesh.build_beside(wanted, budget, others);
            } else {
                tally.build(mesh, BTreeSet::from_iter(wanted), others);
                for _ in 0..FIRST_ROUNDS {
                    let on_ways = own.iter().flat_map(|need| missing_on_way(mesh, need)).collect();
                    tally.build(mesh, on_ways, others);
                }
            }
            if may_free && mesh.tile_count() as f32 > SMALL_MESH {
                let in_use = squares_in_use(&own, side * TILES_KEPT);
                let searched: Vec<_> = searches.iter().filter_map(|(_, sweep, _)| sweep.bounds()).collect();
                let is_near = |area: &Aabb, point: Vec3| {
                    distance_xz(point.max(area.mins).min(area.maxs), point) < TILES_KEPT * side
                };
                mesh.retain(|point| {
                    in_use.contains(&square(point, side * TILES_KEPT))
                        || searched.iter().any(|area| is_near(area, point))
                        || small.is_some_and(|area| distance_xz(area.center(), point) < SMALL_AREA * side)
                });
            }
        }
    }
}

/// The part of a mesh that is built whole.
fn small_area(mesh: &NavMesh, area: Option<Aabb>) -> Option<Aabb> {
    let tiles = |bounds: &Aabb| bounds.extents().with_y(0.0) / tile_side(mesh.body());
    let whole = Some(mesh.bounds()).filter(|bounds| tiles(bounds).x * tiles(bounds).z <= SMALL_MESH);
    whole.or(area.filter(|area| tiles(area).max_element() <= SMALL_AREA))
}

fn missing_on_way(mesh: &NavMesh, need: &Need<'_>) -> Vec<TileId> {
    let (Some(goal), rules) = (need.destination, need.brief.rules()) else { return Vec::new() };
    let mut missing = mesh.missing_between(need.position, goal, &rules);
    // It may or may not know of the parked vehicles.
    if mesh.level().obstacles().next().is_some() {
        missing.extend(mesh.missing_between(need.position, goal, &rules.knows(&|_| true)));
    }
    missing
}

fn square(point: Vec3, side: f32) -> [i32; 2] {
    [point.x, point.z].map(|along| (along / side).floor().clamp(-1e6, 1e6) as i32)
}

/// The squares on and beside each body's straight line to its destination.
fn squares_in_use(needs: &[&Need<'_>], side: f32) -> BTreeSet<[i32; 2]> {
    let mut squares = BTreeSet::new();
    for Need { position, destination, .. } in needs {
        let end = destination.unwrap_or(*position);
        let steps = (distance_xz(*position, end) / side).ceil().clamp(1.0, 1000.0);
        for [x, z] in (0..=steps as u32).map(|step| square(position.lerp(end, step as f32 / steps), side)) {
            squares.extend((-1..=1).flat_map(|dx| (-1..=1).map(move |dz| [x + dx, z + dz])));
        }
    }
    squares
}
