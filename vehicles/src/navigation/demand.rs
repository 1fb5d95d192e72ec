//! Which tiles to build and to free, when they are built as vehicles need them.

use std::collections::BTreeSet;

use hulldown::Clock;
use hulldown::rapier3d::math::Vec3;
use hulldown_nav::{Costs, NavMesh, TileId};

use super::mesh::vehicle_rules;
use super::meshes::{Navigation, covered};
use super::size::Size;
use hulldown::internal::flat::span;

/// How many tiles round a vehicle are built: before those on its way, and after.
const SURROUNDINGS: [f32; 2] = [1.0, 4.0];
/// How many vehicles are seen to in a tick. The others have their turn on the next ones.
const TURNS: usize = 16;
/// A play area of up to this many tiles a side is built whole, and kept.
const SMALL_AREA: f32 = 24.0;
/// Every so many ticks, a mesh with more than so many tiles frees those that are far from all vehicles and their ways.
const FREE_EVERY: u64 = 600;
const KEPT_TILES: usize = 1024;

/// A vehicle, as far as it needs ground.
pub(crate) struct Traveller<'a> {
    pub(crate) size: Size,
    pub(crate) position: Vec3,
    pub(crate) destination: Option<Vec3>,
    pub(crate) costs: &'a Costs,
}

impl Navigation {
    /// This with the tiles that are needed next, if any are. `left` is what each mesh may still build on this tick.
    ///
    /// Before the first tick nobody is kept waiting, so all that is needed is built.
    pub(crate) fn serving(&self, travellers: &[Traveller<'_>], clock: &Clock, left: Option<&[usize]>) -> Option<Self> {
        let (slicing, mut next) = (self.slicing?, None);
        for (index, (size, mesh)) in self.sizes.iter().zip(&self.meshes).enumerate() {
            let (mesh, own): (_, Vec<_>) = (mesh.tiles(), travellers.iter().filter(|it| it.size == *size).collect());
            let turns = if clock.has_started() { own.len().min(TURNS) } else { own.len() };
            let due: Vec<_> = own
                .iter()
                .copied()
                .cycle()
                .skip(clock.tick() as usize * TURNS % own.len().max(1))
                .take(turns)
                .collect();
            let small = self
                .area
                .map(covered)
                .filter(|area| area.extents().with_y(0.0).max_element() <= SMALL_AREA * size.tile());

            let around =
                |tiles: f32| due.iter().flat_map(move |it| mesh.missing_around(it.position, tiles * size.tile()));
            let mut wanted: Vec<_> = around(SURROUNDINGS[0]).collect();
            wanted.extend(missing_on_ways(mesh, &due));
            wanted.extend(around(SURROUNDINGS[1]));
            wanted.extend(
                small
                    .iter()
                    .flat_map(|area| mesh.missing_around(area.center(), area.half_extents().with_y(0.0).max_element())),
            );
            let most = left.and_then(|left| left.get(index).copied()).unwrap_or(slicing.tiles as usize);
            if !wanted.is_empty() {
                let most = if clock.has_started() { most } else { usize::MAX };
                next.get_or_insert_with(|| self.clone()).meshes[index].tiles_mut().build(wanted, most);
            } else if clock.tick().is_multiple_of(FREE_EVERY) && mesh.tile_count() > KEPT_TILES {
                let side = size.tile() * SURROUNDINGS[1] * 1.5;
                let needed = squares_in_use(&own, side);
                let is_needed = |point| {
                    needed.contains(&square(point, side))
                        || small.is_some_and(|area| span(area.center(), point) < SMALL_AREA * size.tile())
                };
                next.get_or_insert_with(|| self.clone()).meshes[index].tiles_mut().retain(is_needed);
            }
        }
        next
    }
}

fn missing_on_ways(mesh: &NavMesh, travellers: &[&Traveller<'_>]) -> Vec<TileId> {
    let has_obstacles = mesh.level().obstacles().next().is_some();
    let ways = travellers.iter().filter_map(|it| Some((it.position, it.destination?, vehicle_rules().costs(it.costs))));
    let missing = ways.flat_map(|(from, to, rules)| {
        // It may or may not know of the obstacles.
        let round_them = has_obstacles.then(|| mesh.missing_between(from, to, &rules.knows(&|_| true)));
        mesh.missing_between(from, to, &rules).into_iter().chain(round_them.into_iter().flatten())
    });
    missing.collect()
}

fn square(point: Vec3, side: f32) -> [i32; 2] {
    [point.x, point.z].map(|along| (along / side).floor().clamp(-1e6, 1e6) as i32)
}

/// The squares on and beside each vehicle's straight line to its destination.
fn squares_in_use(travellers: &[&Traveller<'_>], side: f32) -> BTreeSet<[i32; 2]> {
    let mut squares = BTreeSet::new();
    for Traveller { position, destination, .. } in travellers {
        let end = destination.unwrap_or(*position);
        let steps = (span(*position, end) / side).ceil().clamp(1.0, 1000.0);
        for [x, z] in (0..=steps as u32).map(|step| square(position.lerp(end, step as f32 / steps), side)) {
            squares.extend((-1..=1).flat_map(|dx| (-1..=1).map(move |dz| [x + dx, z + dz])));
        }
    }
    squares
}
