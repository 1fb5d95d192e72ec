//! All that navmeshes are made from.

use std::sync::Arc;

use hulldown_core::Error;
use rapier3d::prelude::{Aabb, ColliderHandle, ColliderSet, RigidBodySet};

use crate::features::{Area, Door, DoorState, Features, Link};
use crate::solid::{Solid, fixed_colliders};
use crate::volume::Volume;

/// The shapes, areas, doors, links and temporary obstacles of a world. Meshes for bodies of any size are made from one.
///
/// Clones are cheap. Its serde form holds all but the shapes, so [`read`](Self::read) those again after a load.
#[derive(Clone, Debug, Default)]
pub struct Level {
    /// In the order of their keys.
    pub(crate) solids: Arc<Vec<(u64, Solid)>>,
    pub(crate) features: Features,
}

impl Level {
    /// An empty world.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the [`fixed_colliders`] as its shapes. True if any has come, gone or changed.
    pub fn read(&mut self, bodies: &RigidBodySet, colliders: &ColliderSet) -> bool {
        if self.has_read(bodies, colliders) {
            return false;
        }
        let mut old = self.solids.iter().peekable();
        let solids = fixed_colliders(bodies, colliders).map(|(handle, pose, shape)| {
            while old.next_if(|(other, _)| *other < key(handle)).is_some() {}
            let kept = old.peek().filter(|(_, solid)| solid.is(pose, shape));
            (key(handle), kept.map_or_else(|| Solid::new(pose, shape), |(_, solid)| solid.clone()))
        });
        self.solids = Arc::new(solids.collect());
        true
    }

    /// Like [`read`](Self::read), on any physics: it takes the solid shapes that are on no body.
    pub fn read_on(&mut self, shapes: &hulldown_sensors::Shapes) -> bool {
        let (bodies, colliders) = shapes.sets();
        self.read(bodies, colliders)
    }

    /// Whether [`read`](Self::read) would change nothing.
    pub fn has_read(&self, bodies: &RigidBodySet, colliders: &ColliderSet) -> bool {
        let mut now = fixed_colliders(bodies, colliders);
        let is_next =
            |(own, solid): &(u64, Solid)| now.next().is_some_and(|it| key(it.0) == *own && solid.is(it.1, it.2));
        self.solids.iter().all(is_next) && now.next().is_none()
    }

    /// The bounds of each shape.
    pub fn shape_bounds(&self) -> impl Iterator<Item = Aabb> {
        self.solids.iter().map(|(_, solid)| solid.bounds)
    }

    /// Adds an area on top of the others, in place of any of that name.
    pub fn set_area(&mut self, name: &str, area: Area) -> Result<(), Error> {
        area.volume.check("area")?;
        self.remove_area(name);
        Arc::make_mut(&mut self.features.areas).push((name.into(), area));
        Ok(())
    }

    /// Adds a door, or replaces the one of that name.
    pub fn set_door(&mut self, name: &str, door: Door) -> Result<(), Error> {
        door.volume.check("door")?;
        Arc::make_mut(&mut self.features.doors).insert(name.into(), Arc::new(door));
        Ok(())
    }

    /// Opens, shuts or locks a door.
    pub fn set_door_state(&mut self, name: &str, state: DoorState) -> Result<(), Error> {
        let door = self.features.doors.get(name).ok_or_else(|| Error::unknown_name("door", name))?;
        if door.state == state { Ok(()) } else { self.set_door(name, Door::new(door.volume.clone(), state)) }
    }

    /// Adds a link, or replaces the one of that name.
    pub fn set_link(&mut self, name: &str, link: Link) -> Result<(), Error> {
        link.check()?;
        Arc::make_mut(&mut self.features.links).insert(name.into(), link);
        Ok(())
    }

    /// Adds or moves a temporary obstacle, such as a wreck. It stops those who [know](crate::PathRules::knows) its key.
    pub fn set_obstacle(&mut self, key: u64, volume: Volume) -> Result<(), Error> {
        volume.check("obstacle")?;
        Arc::make_mut(&mut self.features.obstacles).insert(key, Arc::new(volume));
        Ok(())
    }

    /// False if there is no such area.
    pub fn remove_area(&mut self, name: &str) -> bool {
        let index = self.areas().position(|(other, _)| other == name);
        index.map(|index| Arc::make_mut(&mut self.features.areas).remove(index)).is_some()
    }

    /// False if there is no such door.
    pub fn remove_door(&mut self, name: &str) -> bool {
        Arc::make_mut(&mut self.features.doors).remove(name).is_some()
    }

    /// False if there is no such link.
    pub fn remove_link(&mut self, name: &str) -> bool {
        Arc::make_mut(&mut self.features.links).remove(name).is_some()
    }

    /// False if there is no such obstacle.
    pub fn remove_obstacle(&mut self, key: u64) -> bool {
        Arc::make_mut(&mut self.features.obstacles).remove(&key).is_some()
    }

    /// Every area with its name, from the lowest up.
    pub fn areas(&self) -> impl Iterator<Item = (&str, &Area)> {
        self.features.areas.iter().map(|(name, area)| (&**name, area))
    }

    /// Every door, in order of name.
    pub fn doors(&self) -> impl Iterator<Item = (&str, &Door)> {
        self.features.doors.iter().map(|(name, door)| (&**name, &**door))
    }

    /// The door of that name.
    pub fn door(&self, name: &str) -> Option<&Door> {
        self.features.doors.get(name).map(|door| &**door)
    }

    /// Every link, in order of name.
    pub fn links(&self) -> impl Iterator<Item = (&str, &Link)> {
        self.features.links.iter().map(|(name, link)| (&**name, link))
    }

    /// Every temporary obstacle, in order of key.
    pub fn obstacles(&self) -> impl Iterator<Item = (u64, &Volume)> {
        self.features.obstacles.iter().map(|(&key, volume)| (key, &**volume))
    }

    /// The temporary obstacle with that key.
    pub fn obstacle(&self, key: u64) -> Option<&Volume> {
        self.features.obstacles.get(&key).map(|volume| &**volume)
    }

    /// Whether one is an unchanged clone of the other.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.solids, &other.solids) && self.features.is(&other.features)
    }

    /// The bounds of all that only one of the two has.
    pub(crate) fn differences(&self, other: &Self) -> Vec<Aabb> {
        let mut bounds: Vec<_> = self.features.differences(&other.features).iter().map(|it| it.bounds()).collect();
        if !Arc::ptr_eq(&self.solids, &other.solids) {
            for (one, two) in [(&self.solids, &other.solids), (&other.solids, &self.solids)] {
                let mut two = two.iter().peekable();
                for (key, solid) in one.iter() {
                    while two.next_if(|(other, _)| other < key).is_some() {}
                    if two.next_if(|(other, it)| other == key && it.is(solid.pose, &solid.shape)).is_none() {
                        bounds.push(solid.bounds);
                    }
                }
            }
        }
        bounds
    }
}

fn key(handle: ColliderHandle) -> u64 {
    let (index, generation) = handle.into_raw_parts();
    u64::from(index) << 32 | u64::from(generation)
}
