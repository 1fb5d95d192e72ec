//! Keeps a navmesh for each size of vehicle in step with the level.

use hulldown::Error;
use hulldown::internal::{Declared, settings};
use hulldown::rapier3d::parry::bounding_volume::BoundingVolume;
use hulldown::rapier3d::prelude::{Aabb, ColliderSet, RigidBodySet, Vec3};
use hulldown_nav::Level;

use super::mesh::NavMesh;
use super::size::Size;
use crate::vehicle::Vehicle;
use hulldown::internal::flat::span;

/// How far the meshes reach beyond the play area, so that there is room to go round things.
const MARGIN: f32 = 64.0;
/// They also hold the whole of each solid that ends within this distance, so that a long wall can be driven round.
/// The second is for tiles that are built as they are needed, here and below.
const LONGEST_DETOUR: [f32; 2] = [200.0, 8000.0];
/// The most tiles that the play area may take. For a tank that is a square of 1,856 m, or of 32 km.
const MAX_TILES: [i32; 2] = [1 << 12, 1 << 20];
/// Beyond this a coordinate is too coarse to drive by.
const FARTHEST: f32 = 200_000.0;

settings! {
    /// How much work navigation may do in one tick. With it, tiles are built only where vehicles are and go.
    #[derive(Copy)]
    pub struct Slicing in "navigation" {
        /// The tiles that are built for each size of vehicle. Default: 1, which takes a millisecond or two.
        ///
        /// With more, a vehicle waits less for a route into new ground, and ticks are less even.
        tiles: u32 = 1 => Key::plain().within(1.0, 1e9),
        /// The polygons that each vehicle's search for a route looks at. Default: 2,000.
        polygons: u32 = 2000 => Key::plain().within(1.0, 1e9),
    }
}

/// The navmeshes of a level, made from its fixed, solid colliders.
///
/// [`Headquarters`](crate::Headquarters) keeps one for the brains, and it also works alone. Clones share their meshes.
/// A save holds none: the first update after a load builds the very same again.
///
/// ```
/// use hulldown::rapier3d::prelude::*;
/// use hulldown_vehicles::{Navigation, Vehicle};
///
/// let mut physics = PhysicsWorld::new();
/// physics.insert_collider(ColliderBuilder::cuboid(40.0, 0.5, 40.0), None);
/// physics.insert_collider(ColliderBuilder::cuboid(1.0, 4.0, 10.0), None);
///
/// let (west, east, tank) = (Vec3::new(-20.0, 1.0, 0.0), Vec3::new(20.0, 1.0, 0.0), Vehicle::tank());
/// let mut navigation = Navigation::new();
/// navigation.add(&tank, [west, east])?;
/// navigation.update(&physics.bodies, &physics.colliders);
/// let path = navigation.mesh(&tank).and_then(|mesh| mesh.path(west, east)).expect("both are on the ground");
/// assert!(path.complete && path.length() > 45.0, "it goes round the wall");
/// # Ok::<(), hulldown::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Navigation {
    pub(crate) sizes: Vec<Size>,
    pub(crate) area: Option<[Vec3; 2]>,
    /// The play area, and wherever vehicles have strayed from it.
    pub(crate) roamed: Option<[Vec3; 2]>,
    pub(crate) level: Level,
    pub(crate) slicing: Option<Slicing>,
    pub(crate) meshes: Vec<NavMesh>,
    /// What had been roamed at the last update.
    pub(crate) updated_for: Option<[Vec3; 2]>,
}

impl Navigation {
    /// No meshes, and no play area.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks for a mesh that suits `vehicle`, and grows the play area to hold `places`. See [`include`](Self::include).
    pub fn add(&mut self, vehicle: &Vehicle, places: impl IntoIterator<Item = Vec3>) -> Result<(), Error> {
        vehicle.check()?;
        let mut next = self.clone();
        if !next.sizes.contains(&Size::of(vehicle)) {
            next.sizes.push(Size::of(vehicle));
        }
        next.include(places)?;
        *self = next;
        Ok(())
    }

    /// Grows the play area, a box, to hold `places`. Tanks without a patrol search it.
    ///
    /// Meshes reach 64 m beyond it, and round whatever ends within 200 m of it.
    /// Fails if it would be more than 1,856 m square for a tank, or 32 km with [`Slicing`]; less for a narrower vehicle.
    pub fn include(&mut self, places: impl IntoIterator<Item = Vec3>) -> Result<(), Error> {
        let (mut area, mut roamed) = (self.area, self.roamed);
        for place in places {
            Error::check_finite("position", place)?;
            (area, roamed) = (Some(grown(area, place)), Some(grown(roamed, place)));
        }
        area.map_or(Ok(()), |area| self.check(area))?;
        (self.area, self.roamed) = (area, roamed.filter(|&roamed| self.check(roamed).is_ok()).or(area));
        Ok(())
    }

    /// This with meshes that go on past a vehicle at `place`, if it is near their edge and they can grow.
    pub(crate) fn following(&self, place: Vec3) -> Option<Self> {
        let [low, high] = self.roamed?;
        let nearest = place.max(low).min(high);
        // Only on the map, since a vehicle that falls off the level would be followed for ever.
        let roamed = grown(self.roamed, place.with_y(nearest.y));
        let has_strayed = span(nearest, place) > MARGIN * 0.5;
        (has_strayed && self.check(roamed).is_ok()).then(|| Self { roamed: Some(roamed), ..self.clone() })
    }

    fn check(&self, area: [Vec3; 2]) -> Result<(), Error> {
        self.sizes.iter().try_for_each(|size| check_area(size, area, self.slicing))
    }

    /// The box that holds every place given so far.
    pub fn play_area(&self) -> Option<Aabb> {
        self.area.map(|[low, high]| Aabb::new(low, high))
    }

    /// The areas, doors and temporary obstacles, and the shapes as of the last update.
    pub fn level(&self) -> &Level {
        &self.level
    }

    /// To change those, from the next update on. Keys of obstacles from 2⁶³ up are taken by parked vehicles and wrecks.
    pub fn level_mut(&mut self) -> &mut Level {
        &mut self.level
    }

    /// Limits the work of a tick, and leaves it to a [`Headquarters`](crate::Headquarters) to have tiles built as its
    /// vehicles need them. With `None`, which is the default, an update builds all there is to build.
    pub fn set_slicing(&mut self, slicing: Option<Slicing>) -> Result<(), Error> {
        slicing.iter().try_for_each(Slicing::check_ranges)?;
        self.roamed
            .iter()
            .try_for_each(|&area| self.sizes.iter().try_for_each(|size| check_area(size, area, slicing)))?;
        (self.slicing, self.updated_for) = (slicing, None);
        Ok(())
    }

    /// Starts from a [baked](hulldown_nav::NavMesh::bake) mesh. The next update builds only the tiles that it lacks or
    /// that have changed. Its vehicle must have been added.
    pub fn load_baked(&mut self, bytes: &[u8]) -> Result<(), Error> {
        let tiles = hulldown_nav::NavMesh::from_baked(bytes)?;
        if !self.sizes.iter().any(|size| size.body() == tiles.body()) {
            return Err(Error::invalid("navmesh", "it was baked for another size than those of the vehicles"));
        }
        self.meshes.retain(|mesh| mesh.tiles().body() != tiles.body());
        self.meshes.push(NavMesh::new(tiles));
        self.updated_for = None;
        Ok(())
    }

    /// Builds what is missing, and builds again where a fixed collider has come, gone or moved. True if it built anything.
    pub fn update(&mut self, bodies: &RigidBodySet, colliders: &ColliderSet) -> bool {
        self.mend(bodies, colliders).is_some()
    }

    /// What is left of each mesh's slice of tiles, if there was anything to do.
    pub(crate) fn mend(&mut self, bodies: &RigidBodySet, colliders: &ColliderSet) -> Option<Vec<usize>> {
        let area = self.roamed.filter(|_| !self.is_current(bodies, colliders))?;
        self.level.read(bodies, colliders);
        let (level, slicing, mut old) = (&self.level, self.slicing, std::mem::take(&mut self.meshes));
        let (bounds, mut left) = (with_detours(area, level, slicing), Vec::new());
        // A damaged save could hold any size.
        self.sizes.retain(|size| {
            let mut fit = || {
                check_area(size, area, slicing)?;
                let kept = old.extract_if(.., |mesh| mesh.tiles().body() == size.body()).next();
                let mut mesh =
                    kept.map_or_else(|| hulldown_nav::NavMesh::new(size.body(), covered(area)).map(NavMesh::new), Ok)?;
                mesh.tiles_mut()
                    .set_bounds(bounds)
                    .or_else(|_| mesh.tiles_mut().set_bounds(covered(area)))
                    .map(|()| mesh)
            };
            let Ok(mut mesh) = fit() else { return false };
            match slicing {
                Some(slicing) => left.push(mesh.tiles_mut().mend(level, slicing.tiles as usize)),
                None => _ = mesh.tiles_mut().update(level),
            }
            self.meshes.push(mesh);
            true
        });
        self.updated_for = self.roamed;
        Some(left)
    }

    pub(crate) fn is_current(&self, bodies: &RigidBodySet, colliders: &ColliderSet) -> bool {
        self.sizes.is_empty()
            || self.updated_for == self.roamed
                && self.meshes.len() == self.sizes.len()
                && self.meshes.iter().all(|mesh| mesh.tiles().is_mended(&self.level))
                && self.level.has_read(bodies, colliders)
    }

    /// The mesh for a vehicle that was added before the last update.
    pub fn mesh(&self, vehicle: &Vehicle) -> Option<&NavMesh> {
        let body = Size::of(vehicle).body();
        self.meshes.iter().find(|mesh| mesh.tiles().body() == body)
    }
}

fn grown(area: Option<[Vec3; 2]>, place: Vec3) -> [Vec3; 2] {
    area.map_or([place; 2], |[low, high]| [low.min(place), high.max(place)])
}

fn with_detours(area: [Vec3; 2], level: &Level, slicing: Option<Slicing>) -> Aabb {
    let near = covered(area);
    let far = near.loosened(LONGEST_DETOUR[usize::from(slicing.is_some())] - MARGIN);
    let ends = level.shape_bounds().filter(|bounds| bounds.intersects(&near) && far.contains(bounds));
    ends.fold(near, |all, bounds| all.merged(&bounds.loosened(8.0)))
}

pub(super) fn covered([low, high]: [Vec3; 2]) -> Aabb {
    Aabb::new(low.min(high), high.max(low)).loosened(MARGIN)
}

fn check_area(size: &Size, [low, high]: [Vec3; 2], slicing: Option<Slicing>) -> Result<(), Error> {
    if !(low.abs().cmple(Vec3::splat(FARTHEST)).all() && high.abs().cmple(Vec3::splat(FARTHEST)).all()) {
        return Err(Error::invalid("position", format!("vehicles must stay within {FARTHEST} m of the origin")));
    }
    let (covered, most) = (covered([low, high]), MAX_TILES[usize::from(slicing.is_some())]);
    let tiles = (covered.maxs / size.tile()).floor() - (covered.mins / size.tile()).floor() + 1.0;
    let extent = high - low;
    if tiles.x * tiles.z > most as f32 || extent.y > 5000.0 {
        let side = most.isqrt() as f32 * size.tile() - 3.0 * MARGIN;
        let (x, y, z) = extent.round().into();
        let cause = format!(
            "the play area would be {x} by {z} m and {y} m high, but a navmesh covers about {side} m square and 5000 m high"
        );
        return Err(Error::invalid("position", cause));
    }
    Ok(())
}
