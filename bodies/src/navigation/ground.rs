//! How far the meshes of a class of bodies reach, and keeping them in step with the level.

use hulldown_core::math::distance_xz;
use hulldown_core::{Clock, Error, Vec3};
use hulldown_nav::{Body, Level, NavMesh};
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::prelude::Aabb;

use super::Slicing;
use super::demand::Need;
use super::progress::Tally;

/// Beyond this distance from the origin, in metres, a coordinate is too coarse to move by.
const FARTHEST: f32 = 200_000.0;
/// The greatest height of an area, in metres.
const HIGHEST: f32 = 6000.0;

/// What differs between the meshes of vehicles and those of other bodies.
pub(super) struct Policy {
    /// How far the meshes reach beyond the area, in metres, so that there is room to go round things.
    margin: f32,
    /// They also hold the whole of each solid that ends within this distance, so that a long wall can be gone round.
    longest_detour: f32,
    most_tiles: u32,
    /// Without it, all tiles are built at once.
    pub(super) slicing: Option<Slicing>,
    /// How many tiles round a body are built ahead of need.
    pub(super) tiles_ahead: f32,
    /// How fast a hunted agent without a body is taken to be, in metres a second.
    pub(super) unknown_speed: f32,
}

impl Policy {
    pub(super) fn of_vehicles(slicing: Option<&Slicing>) -> Self {
        let (longest_detour, most_tiles) = if slicing.is_some() { (8000.0, 1 << 20) } else { (200.0, 1 << 12) };
        Self {
            margin: 64.0,
            longest_detour,
            most_tiles,
            slicing: slicing.cloned(),
            tiles_ahead: 4.0,
            unknown_speed: 9.0,
        }
    }

    pub(super) fn of_others() -> Self {
        let slicing = Some(Slicing::new().tiles(2).polygons(1000));
        Self { margin: 16.0, longest_detour: 150.0, most_tiles: 1 << 24, slicing, tiles_ahead: 1.0, unknown_speed: 4.5 }
    }

    pub(super) fn covered(&self, [low, high]: [Vec3; 2]) -> Aabb {
        Aabb::new(low.min(high), high.max(low)).loosened(self.margin)
    }
}

/// The side of a tile, in metres.
pub(super) fn tile_side(size: Body) -> f32 {
    size.radius * 16.0
}

/// The meshes of vehicles, or of all other bodies.
#[derive(Clone, Debug, Default)]
pub(crate) struct Ground {
    /// The size of each mesh. A body uses the first that suits it.
    pub(crate) sizes: Vec<Body>,
    /// The box round every place that its bodies have been given.
    pub(crate) area: Option<[Vec3; 2]>,
    /// That area, and wherever its bodies have strayed from it.
    pub(crate) roamed: Option<[Vec3; 2]>,
    /// In the order of the sizes.
    pub(crate) meshes: Vec<NavMesh>,
    /// Those that the game has loaded. Their tiles need no building when they are wanted again. They are not saved.
    pub(crate) baked: Vec<NavMesh>,
    /// Tiles were built on the last tick, so more may be wanted on this one.
    pub(crate) is_building: bool,
    /// What had been roamed when the meshes were last fitted.
    pub(crate) updated_for: Option<[Vec3; 2]>,
}

impl Ground {
    /// All or nothing.
    pub(super) fn include(
        &mut self,
        size: Option<Body>,
        places: impl IntoIterator<Item = Vec3>,
        policy: &Policy,
    ) -> Result<(), Error> {
        let (mut area, mut roamed) = (self.area, self.roamed);
        for place in places {
            Error::check_finite("position", place)?;
            // Adding zero makes −0 into 0. Which of the two is the lesser is not defined, and they hash differently.
            let place = place + 0.0;
            area = Some(grown(area, place));
            roamed = Some(grown(roamed, place));
        }
        let new = size.filter(|&size| !self.has_size(size)).map(|size| self.size_for(size));
        let check = |area| self.check(area, policy).and(new.map_or(Ok(()), |size| check_area(size, area, policy)));
        area.map_or(Ok(()), check)?;
        self.roamed = roamed.filter(|&roamed| check(roamed).is_ok()).or(area);
        self.area = area;
        self.sizes.extend(new);
        Ok(())
    }

    pub(super) fn has_size(&self, size: Body) -> bool {
        self.sizes.iter().any(|own| own.mesh_suits(size))
    }

    /// The size of a new mesh for a body that is too narrow for the others. If it is only just so, the mesh also suits all
    /// bodies between, so that there are few meshes in whatever order the bodies come.
    fn size_for(&self, size: Body) -> Body {
        let mut below = self.sizes.iter().map(|own| size.radius(own.narrowest_sharer().radius));
        below.find(|below| below.mesh_suits(size)).unwrap_or(size)
    }

    /// The index of the mesh that a body uses.
    pub(super) fn mesh_of(&self, size: Body) -> Option<usize> {
        self.meshes.iter().position(|mesh| mesh.body().mesh_suits(size))
    }

    pub(super) fn check(&self, area: [Vec3; 2], policy: &Policy) -> Result<(), Error> {
        self.sizes.iter().try_for_each(|&size| check_area(size, area, policy))
    }

    /// Lets the meshes go on past bodies that are near their edge, as far as they can grow.
    pub(super) fn follow(&mut self, needs: &[Need<'_>], policy: &Policy) {
        let destinations = needs.iter().filter(|_| policy.slicing.is_some()).filter_map(|need| need.destination);
        for place in needs.iter().map(|need| need.position).chain(destinations) {
            let Some([low, high]) = self.roamed else { return };
            let nearest = place.max(low).min(high);
            if distance_xz(nearest, place) > policy.margin * 0.5 {
                // Heights are left alone, since a body that falls off the level would be followed for ever.
                let roamed = grown(self.roamed, place.with_y(nearest.y));
                self.roamed = Some(roamed).filter(|&roamed| self.check(roamed, policy).is_ok()).or(self.roamed);
            }
        }
    }

    /// Builds tiles again where the level has changed, and gives how many more each mesh may build on this tick.
    ///
    /// Before the first tick nobody is kept waiting, so there is no limit.
    pub(super) fn rebuild(&mut self, level: &Level, policy: &Policy, clock: &Clock, tally: &mut Tally) -> Vec<usize> {
        let budget = policy.slicing.as_ref().filter(|_| clock.has_started()).map_or(usize::MAX, |it| it.tiles as usize);
        let is_current = self.updated_for == self.roamed
            && self.meshes.len() == self.sizes.len()
            && self.meshes.iter().all(|mesh| mesh.is_mended(level));
        let Some(area) = self.roamed.filter(|_| !is_current) else { return vec![budget; self.meshes.len()] };
        let (bounds, mut old, mut budgets) =
            (with_detours(area, level, policy), std::mem::take(&mut self.meshes), Vec::new());
        // A damaged save could hold any size and area.
        self.sizes.retain(|&size| {
            if self.meshes.iter().any(|mesh| mesh.body().shares_mesh_with(size)) {
                return false;
            }
            let mut fit = || {
                check_area(size, area, policy)?;
                let kept = old.extract_if(.., |mesh| mesh.body().shares_mesh_with(size)).next();
                let mut mesh = kept.map_or_else(|| NavMesh::new(size, policy.covered(area)), Ok)?;
                mesh.set_bounds(bounds).or_else(|_| mesh.set_bounds(policy.covered(area))).map(|()| mesh)
            };
            let Ok(mut mesh) = fit() else { return false };
            budgets.push(mesh.mend(level, budget));
            if policy.slicing.is_none() {
                let missing = mesh.missing().collect();
                tally.build(&mut mesh, missing, &Vec::from_iter(self.baked.iter().chain(&self.meshes)));
            }
            self.meshes.push(mesh);
            true
        });
        self.updated_for = self.roamed;
        budgets
    }
}

fn grown(area: Option<[Vec3; 2]>, place: Vec3) -> [Vec3; 2] {
    area.map_or([place; 2], |[low, high]| [low.min(place), high.max(place)])
}

fn with_detours(area: [Vec3; 2], level: &Level, policy: &Policy) -> Aabb {
    let near = policy.covered(area);
    let far = near.loosened(policy.longest_detour - policy.margin);
    let ends = level.shape_bounds().filter(|bounds| bounds.intersects(&near) && far.contains(bounds));
    ends.fold(near, |all, bounds| all.merged(&bounds.loosened(policy.margin / 8.0)))
}

fn check_area(size: Body, [low, high]: [Vec3; 2], policy: &Policy) -> Result<(), Error> {
    if !(low.abs().cmple(Vec3::splat(FARTHEST)).all() && high.abs().cmple(Vec3::splat(FARTHEST)).all()) {
        return Err(Error::invalid("position", format!("bodies must stay within {FARTHEST} m of the origin")));
    }
    let (covered, extent) = (policy.covered([low, high]), high - low);
    let tiles = (covered.maxs / tile_side(size)).floor() - (covered.mins / tile_side(size)).floor() + 1.0;
    if tiles.x * tiles.z > policy.most_tiles as f32 || extent.y > HIGHEST {
        let side = (policy.most_tiles.isqrt() as f32 * tile_side(size) - 3.0 * policy.margin).round();
        let (x, y, z) = extent.round().into();
        let cause = format!(
            "the play area would be {x} by {z} m and {y} m high, but a navmesh covers about {side} m square and {HIGHEST} m high"
        );
        return Err(Error::invalid("position", cause));
    }
    Ok(())
}
