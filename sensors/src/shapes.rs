//! Shapes and poses by a game's own keys, for a game whose physics is not rapier.

use std::collections::BTreeMap;
use std::ops::RangeFrom;

use hulldown_core::Error;
use hulldown_core::internal::fetch_beyond;
use rapier3d::prelude::*;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::geometry::is_usable;

/// The version of the serde form.
const VERSION: u32 = 1;

/// What the senses and navigation need of a world: bodies that move, and shapes that stand alone or on a body.
///
/// Tell it what changes, by any keys of your own, such as entities. Bodies and shapes have keys apart. It simulates
/// nothing. Clone it for a rollback, and save it through serde beside the `Ai`.
///
/// ```
/// use hulldown_sensors::{ShapeAt, Shapes};
/// use rapier3d::prelude::{Pose, SharedShape, Vec3};
///
/// let mut shapes = Shapes::new();
/// shapes.set_shape(1, ShapeAt::new(SharedShape::cuboid(5.0, 2.0, 0.2)))?;
/// shapes.set_body(7, Pose::from_translation(Vec3::Z * 3.0), Vec3::ZERO)?;
/// shapes.set_shape(2, ShapeAt::new(SharedShape::ball(0.5)).on_body(7))?;
/// assert!(shapes.remove_body(7) && shapes.collider(2).is_none(), "its shapes go with it");
/// # Ok::<(), hulldown_core::Error>(())
/// ```
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Shapes {
    bodies: RigidBodySet,
    colliders: ColliderSet,
    body_keys: FxHashMap<u64, RigidBodyHandle>,
    shape_keys: FxHashMap<u64, ColliderHandle>,
}

/// A shape, and where it is.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ShapeAt {
    /// At its size in the world. Give the same one again while it has not changed, since a new mesh is indexed anew.
    pub shape: SharedShape,
    /// In its body's frame, or without a body in the world. Default: at the origin.
    pub pose: Pose,
    /// The key of the body that carries it. Default: none, so it is part of the level, which navmeshes are made of.
    pub body: Option<u64>,
    /// Whether things pass through it, as through a trigger or smoke. Default: false.
    pub is_sensor: bool,
}

impl ShapeAt {
    /// A solid part of the level, at the origin.
    pub fn new(shape: SharedShape) -> Self {
        Self { shape, pose: Pose::IDENTITY, body: None, is_sensor: false }
    }

    /// Sets [`pose`](Self#structfield.pose).
    #[must_use]
    pub fn pose(self, pose: Pose) -> Self {
        Self { pose, ..self }
    }

    /// Sets [`body`](Self::body).
    #[must_use]
    pub fn on_body(self, body: impl Into<Option<u64>>) -> Self {
        Self { body: body.into(), ..self }
    }

    /// Sets [`is_sensor`](Self::is_sensor).
    #[must_use]
    pub fn sensor(self, is_sensor: bool) -> Self {
        Self { is_sensor, ..self }
    }
}

impl Shapes {
    /// An empty world.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a body or moves it. Refuses a pose or a velocity that is not finite.
    pub fn set_body(&mut self, key: u64, pose: Pose, velocity: Vec3) -> Result<(), Error> {
        check_motion(&pose, velocity)?;
        match self.body(key).and_then(|handle| self.bodies.get_mut(handle)) {
            Some(body) => {
                body.set_position(pose, false);
                body.set_linvel(velocity, false);
            }
            None => {
                let body =
                    RigidBodyBuilder::kinematic_velocity_based().pose(pose).linvel(velocity).user_data(key.into());
                self.body_keys.insert(key, self.bodies.insert(body));
            }
        }
        Ok(())
    }

    /// Moves a body and sets its [spin](Self::set_spin), by its [handle](Self::body). In a crowd that is quicker than by its key.
    pub fn move_body(&mut self, body: RigidBodyHandle, pose: Pose, velocity: Vec3, spin: Vec3) -> Result<(), Error> {
        check_motion(&pose, velocity)?;
        Error::check_finite("spin", spin)?;
        let body = self.bodies.get_mut(body).ok_or_else(|| Error::invalid("body", "none has that handle"))?;
        // A crowd is mostly moved in the order of its handles.
        fetch_beyond(body, 6 * size_of::<RigidBody>());
        body.set_position(pose, false);
        body.set_linvel(velocity, false);
        body.set_angvel(spin, false);
        Ok(())
    }

    /// Removes a body with its shapes. Its agent despawns on the next tick. False if there is none.
    pub fn remove_body(&mut self, key: u64) -> bool {
        let Some(handle) = self.body_keys.remove(&key) else { return false };
        let own = self.bodies.get(handle).map_or(&[][..], RigidBody::colliders);
        let keys: Vec<_> = own.iter().filter_map(|&collider| self.key_of(collider)).collect();
        keys.into_iter().for_each(|key| _ = self.remove_shape(key));
        let (mut islands, mut joints, mut multibodies, mut soft) = Default::default();
        self.bodies.remove(handle, &mut islands, &mut self.colliders, &mut joints, &mut multibodies, &mut soft, true);
        // This empties rapier's list of changed bodies, as a step would.
        drop(self.bodies.iter_mut());
        true
    }

    /// Adds a shape or changes it, in which case it keeps its `Obstacle` settings. Refuses a pose that is not finite, and
    /// an unknown body.
    pub fn set_shape(&mut self, key: u64, shape: ShapeAt) -> Result<(), Error> {
        check_pose(&shape.pose)?;
        let body = shape.body.map(|body| self.body(body).ok_or_else(|| unknown("body", body))).transpose()?;
        let new = || ColliderBuilder::new(shape.shape.clone()).density(0.0).user_data(key.into());
        let handle = *self.shape_keys.entry(key).or_insert_with(|| self.colliders.insert(new()));
        self.colliders.set_parent(handle, body, &mut self.bodies);
        if let Some(collider) = self.colliders.get_mut(handle) {
            collider.set_shape(shape.shape);
            collider.set_sensor(shape.is_sensor);
        }
        self.move_shape(key, shape.pose)
    }

    /// Moves a shape: in its body's frame, or without a body in the world.
    pub fn move_shape(&mut self, key: u64, pose: Pose) -> Result<(), Error> {
        check_pose(&pose)?;
        let collider = self.collider_mut(key)?;
        if collider.parent().is_some() {
            collider.set_position_wrt_parent(pose);
        } else {
            collider.set_position(pose);
        }
        Ok(())
    }

    /// Removes a shape. False if there is none.
    pub fn remove_shape(&mut self, key: u64) -> bool {
        let Some(handle) = self.shape_keys.remove(&key) else { return false };
        self.colliders.remove(handle, &mut IslandManager::new(), &mut self.bodies, &mut SoftBodySet::default(), false);
        // Only a step would empty these.
        drop((self.colliders.take_modified(), self.colliders.take_removed()));
        true
    }

    /// The handle of a body, for the settings that take one, such as `Sight::mounted_on`.
    pub fn body(&self, key: u64) -> Option<RigidBodyHandle> {
        self.body_keys.get(&key).copied()
    }

    /// The handle of a shape, for the calls that take one.
    pub fn collider(&self, key: u64) -> Option<ColliderHandle> {
        self.shape_keys.get(&key).copied()
    }

    /// The key of the shape that an answer names by its handle.
    pub fn key_of(&self, collider: ColliderHandle) -> Option<u64> {
        self.colliders.get(collider).map(|collider| collider.user_data as u64)
    }

    /// The key of a body.
    pub fn key_of_body(&self, body: RigidBodyHandle) -> Option<u64> {
        self.bodies.get(body).map(|body| body.user_data as u64)
    }

    /// Says how fast a body turns, as an axis whose length is in radians a second. Only vehicles need it.
    pub fn set_spin(&mut self, key: u64, spin: Vec3) -> Result<(), Error> {
        Error::check_finite("spin", spin)?;
        self.body_mut(key).map(|body| body.set_angvel(spin, false))
    }

    /// Switches a shape on or off. One that is off blocks nothing, and keeps its settings.
    pub fn set_enabled(&mut self, key: u64, is_enabled: bool) -> Result<(), Error> {
        self.collider_mut(key).map(|collider| collider.set_enabled(is_enabled))
    }

    /// Switches a body on or off, with all its shapes.
    pub fn set_body_enabled(&mut self, key: u64, is_enabled: bool) -> Result<(), Error> {
        self.body_mut(key).map(|body| body.set_enabled(is_enabled))
    }

    /// Says whether forces move a body, as they do a crate. Default: false, as for a door or a lift.
    pub fn set_dynamic(&mut self, key: u64, is_dynamic: bool) -> Result<(), Error> {
        let kind = if is_dynamic { RigidBodyType::Dynamic } else { RigidBodyType::KinematicVelocityBased };
        self.body_mut(key).map(|body| body.set_body_type(kind, false))
    }

    /// Sets a shape's collision groups. One whose filter is empty is seen and shot at, but nobody stands on it or walks round it.
    pub fn set_groups(&mut self, key: u64, groups: InteractionGroups) -> Result<(), Error> {
        self.collider_mut(key).map(|collider| collider.set_collision_groups(groups))
    }

    /// Gives a body another key. Its handle stays, and so does its agent. Refuses a key that another body has.
    pub fn set_body_key(&mut self, old: u64, new: u64) -> Result<(), Error> {
        let handle = move_key(&mut self.body_keys, "body", old, new)?;
        self.bodies[handle].user_data = new.into();
        Ok(())
    }

    /// Gives a shape another key. Its handle stays, and so do its settings. Refuses a key that another shape has.
    pub fn set_shape_key(&mut self, old: u64, new: u64) -> Result<(), Error> {
        let handle = move_key(&mut self.shape_keys, "shape", old, new)?;
        self.colliders[handle].user_data = new.into();
        Ok(())
    }

    /// Replaces every key at once, as after loading a save into other entities. If two would get one key, nothing changes.
    pub fn map_keys(&mut self, new_key: impl Fn(u64) -> u64) -> Result<(), Error> {
        let body_keys: FxHashMap<_, _> = self.body_keys.iter().map(|(&key, &it)| (new_key(key), it)).collect();
        let shape_keys: FxHashMap<_, _> = self.shape_keys.iter().map(|(&key, &it)| (new_key(key), it)).collect();
        if (body_keys.len(), shape_keys.len()) != (self.body_keys.len(), self.shape_keys.len()) {
            return Err(Error::invalid("key", "two bodies, or two shapes, would have the same"));
        }
        for (_, body) in self.bodies.iter_mut() {
            body.user_data = new_key(body.user_data as u64).into();
        }
        for (_, collider) in self.colliders.iter_mut() {
            collider.user_data = new_key(collider.user_data as u64).into();
        }
        (self.body_keys, self.shape_keys) = (body_keys, shape_keys);
        Ok(())
    }

    /// Lends the sets to code that was written for rapier. Each body and shape that it adds gets the next free one of `keys`.
    pub fn edit_sets<T>(
        &mut self,
        keys: &mut RangeFrom<u64>,
        edit: impl FnOnce(&mut RigidBodySet, &mut ColliderSet) -> T,
    ) -> T {
        let outcome = edit(&mut self.bodies, &mut self.colliders);
        self.body_keys.retain(|_, &mut handle| self.bodies.contains(handle));
        self.shape_keys.retain(|_, &mut handle| self.colliders.contains(handle));
        if self.body_keys.len() < self.bodies.len() {
            for (handle, body) in self.bodies.iter_mut() {
                body.user_data = key_for(&mut self.body_keys, handle, body.user_data as u64, keys).into();
                // rapier ignores a velocity that is given to such a body.
                if body.body_type() == RigidBodyType::KinematicPositionBased {
                    body.set_body_type(RigidBodyType::KinematicVelocityBased, false);
                }
            }
        }
        if self.shape_keys.len() < self.colliders.len() {
            for (handle, collider) in self.colliders.iter_mut() {
                collider.user_data = key_for(&mut self.shape_keys, handle, collider.user_data as u64, keys).into();
            }
        }
        drop(self.colliders.take_removed());
        outcome
    }

    /// All of it, for any call that reads a rapier world.
    pub fn sets(&self) -> (&RigidBodySet, &ColliderSet) {
        (&self.bodies, &self.colliders)
    }

    fn body_mut(&mut self, key: u64) -> Result<&mut RigidBody, Error> {
        self.body(key).and_then(|it| self.bodies.get_mut(it)).ok_or_else(|| unknown("body", key))
    }

    fn collider_mut(&mut self, key: u64) -> Result<&mut Collider, Error> {
        self.collider(key).and_then(|it| self.colliders.get_mut(it)).ok_or_else(|| unknown("shape", key))
    }
}

fn move_key<H: Copy>(handles: &mut FxHashMap<u64, H>, what: &'static str, old: u64, new: u64) -> Result<H, Error> {
    if old != new && handles.contains_key(&new) {
        return Err(Error::invalid(what, format!("another has the key {new}")));
    }
    let handle = handles.remove(&old).ok_or_else(|| unknown(what, old))?;
    handles.insert(new, handle);
    Ok(handle)
}

/// `present` if that is the key of the handle, and otherwise a new one.
fn key_for<H: PartialEq>(handles: &mut FxHashMap<u64, H>, handle: H, present: u64, keys: &mut RangeFrom<u64>) -> u64 {
    if handles.get(&present) == Some(&handle) {
        return present;
    }
    let key = keys.find(|key| !handles.contains_key(key)).expect("the range has no end");
    handles.insert(key, handle);
    key
}

fn check_pose(pose: &Pose) -> Result<(), Error> {
    if is_usable(pose) { Ok(()) } else { Err(Error::invalid("pose", "it is not finite, or too far out")) }
}

fn check_motion(pose: &Pose, velocity: Vec3) -> Result<(), Error> {
    check_pose(pose)?;
    Error::check_finite("velocity", velocity)
}

fn unknown(what: &'static str, key: u64) -> Error {
    Error::invalid(what, format!("none has the key {key}"))
}

impl std::fmt::Debug for Shapes {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Shapes").field("bodies", &self.bodies.len()).field("shapes", &self.colliders.len()).finish()
    }
}

/// The sets are stored whole, since a saved `Ai` refers to their handles.
#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    bodies: RigidBodySet,
    colliders: ColliderSet,
    body_keys: BTreeMap<u64, RigidBodyHandle>,
    shape_keys: BTreeMap<u64, ColliderHandle>,
}

impl From<Shapes> for Stored {
    fn from(Shapes { bodies, colliders, body_keys, shape_keys }: Shapes) -> Self {
        let (body_keys, shape_keys) = (body_keys.into_iter().collect(), shape_keys.into_iter().collect());
        Self { version: VERSION, bodies, colliders, body_keys, shape_keys }
    }
}

impl TryFrom<Stored> for Shapes {
    type Error = String;

    fn try_from(Stored { version, mut bodies, colliders, body_keys, shape_keys }: Stored) -> Result<Self, String> {
        if version != VERSION {
            return Err(format!("these shapes have version {version}, and this Hulldown reads {VERSION}"));
        }
        let has_all =
            body_keys.values().all(|&it| bodies.contains(it)) && shape_keys.values().all(|&it| colliders.contains(it));
        if !has_all || colliders.iter().filter_map(|(_, it)| it.parent()).any(|body| !bodies.contains(body)) {
            return Err("these shapes are damaged: a key or a shape leads nowhere".to_owned());
        }
        body_keys.iter().for_each(|(&key, &body)| bodies[body].user_data = key.into());
        let (body_keys, shape_keys) = (body_keys.into_iter().collect(), shape_keys.into_iter().collect());
        Ok(Self { bodies, colliders, body_keys, shape_keys })
    }
}
