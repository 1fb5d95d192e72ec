//! Keeps a navmesh for each size of vehicle in step with the level.

use std::sync::Arc;

use hulldown::Error;
use hulldown::rapier3d::parry::bounding_volume::BoundingVolume;
use hulldown::rapier3d::prelude::{Aabb, ColliderSet, RigidBodySet, Vec3};

use super::geometry::{Solid, fixed_colliders};
use super::grid::Grid;
use super::mesh::NavMesh;
use super::tile::{Size, TILE};
use crate::flat::span;
use crate::vehicle::Vehicle;

/// How far the meshes reach beyond the play area, so that there is room to go round things.
const MARGIN: f32 = 64.0;
/// They also hold the whole of each solid that ends within this distance, so that a long wall can be driven round.
const LONGEST_DETOUR: f32 = 200.0;
/// The most tiles in one mesh: a square of 2 km for a tank.
const MAX_TILES: i32 = 4096;
/// Beyond this a coordinate is too coarse to drive by.
const FARTHEST: f32 = 200_000.0;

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
    built: Arc<Built>,
}

#[derive(Debug, Default)]
struct Built {
    roamed: Option<[Vec3; 2]>,
    solids: Vec<Solid>,
    meshes: Vec<NavMesh>,
}

impl Navigation {
    /// No meshes, and no play area.
    pub fn new() -> Self {
        Self::default()
    }

    /// As it was saved, with nothing built yet.
    pub(crate) fn unbuilt(sizes: Vec<Size>, area: Option<[Vec3; 2]>, roamed: Option<[Vec3; 2]>) -> Self {
        Self { sizes, area, roamed, built: Arc::default() }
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
    /// Fails if it would be more than about 700 vehicle widths square, which is 2 km for a tank.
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
        self.sizes.iter().try_for_each(|size| check_area(size, area))
    }

    /// The box that holds every place given so far.
    pub fn play_area(&self) -> Option<Aabb> {
        self.area.map(|[low, high]| Aabb::new(low, high))
    }

    /// Builds what is missing, and builds again where a fixed collider has come, gone or moved. True if it built anything.
    pub fn update(&mut self, bodies: &RigidBodySet, colliders: &ColliderSet) -> bool {
        let Some(area) = self.roamed.filter(|_| !self.is_current(bodies, colliders)) else { return false };
        // A damaged save could hold anything.
        self.sizes.retain(|size| size.is_sound() && check_area(size, area).is_ok());
        let old = &self.built;
        let solids: Vec<_> = fixed_colliders(bodies, colliders).map(Solid::new).collect();
        let changed: Vec<_> = missing(&old.solids, &solids).chain(missing(&solids, &old.solids)).collect();
        let bounds = with_detours(area, &solids);
        let meshes = self.sizes.iter().map(|&size| {
            let before = old.meshes.iter().find(|mesh| mesh.size() == size).map(|mesh| &mesh.grid);
            NavMesh::new(Grid::build(size, &bounds, &solids, before, &changed))
        });
        self.built = Arc::new(Built { roamed: self.roamed, meshes: meshes.collect(), solids });
        true
    }

    pub(crate) fn is_current(&self, bodies: &RigidBodySet, colliders: &ColliderSet) -> bool {
        let (old, mut now) = (&self.built, fixed_colliders(bodies, colliders));
        self.sizes.is_empty()
            || old.roamed == self.roamed
                && old.meshes.len() == self.sizes.len()
                && old.solids.iter().all(|solid| now.next().is_some_and(|it| solid.is(it)))
                && now.next().is_none()
    }

    /// The mesh for a vehicle that was added before the last update.
    pub fn mesh(&self, vehicle: &Vehicle) -> Option<&NavMesh> {
        let size = Size::of(vehicle);
        self.meshes().find(|mesh| mesh.size() == size)
    }

    pub(crate) fn meshes(&self) -> impl Iterator<Item = &NavMesh> {
        self.built.meshes.iter()
    }
}

fn grown(area: Option<[Vec3; 2]>, place: Vec3) -> [Vec3; 2] {
    area.map_or([place; 2], |[low, high]| [low.min(place), high.max(place)])
}

fn with_detours(area: [Vec3; 2], solids: &[Solid]) -> Aabb {
    let near = covered(area);
    let far = near.loosened(LONGEST_DETOUR - MARGIN);
    let ends = solids.iter().map(Solid::bounds).filter(|bounds| bounds.intersects(&near) && far.contains(bounds));
    ends.fold(near, |all, bounds| all.merged(&bounds.loosened(8.0)))
}

fn covered([low, high]: [Vec3; 2]) -> Aabb {
    Aabb::new(low.min(high), high.max(low)).loosened(MARGIN)
}

fn check_area(size: &Size, [low, high]: [Vec3; 2]) -> Result<(), Error> {
    if !(low.abs().cmple(Vec3::splat(FARTHEST)).all() && high.abs().cmple(Vec3::splat(FARTHEST)).all()) {
        return Err(Error::invalid("position", format!("vehicles must stay within {FARTHEST} m of the origin")));
    }
    let (_, [across, along]) = Grid::extent(size, &covered([low, high]));
    let extent = high - low;
    if across.saturating_mul(along) > MAX_TILES || extent.y > 5000.0 {
        let side = (MAX_TILES.isqrt() * TILE) as f32 * size.cell - 3.0 * MARGIN;
        let (x, y, z) = extent.round().into();
        let cause = format!(
            "the play area would be {x} by {z} m and {y} m high, but a navmesh covers about {side} m square and 5000 m high"
        );
        return Err(Error::invalid("position", cause));
    }
    Ok(())
}

/// The bounds of those `solids` that `others` lacks. Both are in the order of their handles.
fn missing<'a>(solids: &'a [Solid], others: &'a [Solid]) -> impl Iterator<Item = Aabb> + 'a {
    let slot = |solid: &Solid| solid.handle.into_raw_parts().0;
    let is_kept =
        move |solid: &Solid| others.binary_search_by_key(&slot(solid), slot).is_ok_and(|i| others[i].same_as(solid));
    solids.iter().filter(move |solid| !is_kept(solid)).map(Solid::bounds)
}
