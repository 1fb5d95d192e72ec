//! The rapier world in a save: its own snapshot, and the poses from which any version can rebuild it.

use std::collections::HashMap;
use std::sync::Arc;

use hulldown::rapier3d::VERSION;
use hulldown::rapier3d::prelude::{Collider, PhysicsWorld, Pose, SharedShape};
use hulldown_core::message_pack;

use super::Simulation;
use super::physics::ClonablePhysics;
use super::saved::{BodyPose, Change, Poses, SnapshotKey, StandIn, State};

impl SnapshotKey {
    /// `None` for the snapshot of another version of rapier, or of one whose features give it another layout.
    pub(super) fn open(&self, bytes: &[u8]) -> Option<ClonablePhysics> {
        (self.rapier == VERSION).then(|| message_pack::read(bytes).ok().map(ClonablePhysics))?
    }
}

impl Simulation {
    pub(super) fn poses(&self) -> Poses {
        let bodies = self.physics.bodies.iter().map(|(handle, body)| BodyPose {
            body: handle,
            position: body.translation(),
            rotation: *body.rotation(),
            velocity: body.linvel(),
            spin: body.angvel(),
        });
        let obstacles = self.state.obstacles.iter().flatten();
        let obstacles = obstacles.filter_map(|&handle| {
            Some((handle, self.physics.colliders.get(handle).filter(|it| it.parent().is_none())?.translation()))
        });
        Poses { bodies: bodies.collect(), obstacles: obstacles.collect() }
    }

    /// Fills an empty simulation's world by doing again all that `saved` has done to it.
    pub(super) fn rebuild(&mut self, saved: &State, poses: &Poses) -> Result<(), String> {
        let mismatch = || "its bodies do not fit its scene".to_owned();
        let definition = self.scene.definition().clone();
        for &change in &saved.journal {
            let (actors, obstacles) = (self.state.actors.len(), self.state.obstacles.len());
            match change {
                Change::AddAgent(index) if index == actors && index < definition.agents.len() => {
                    self.add_agent(&definition.agents[index]).map_err(|error| error.to_string())?;
                }
                Change::AddObstacle(index) if index == obstacles && index < definition.obstacles.len() => {
                    self.add_obstacle(&definition.obstacles[index]);
                }
                Change::RemoveAgent(index) if index < actors => self.remove_agent(index),
                Change::RemoveObstacle(index) if index < obstacles => self.remove_obstacle(index),
                _ => return Err(mismatch()),
            }
        }
        for pose in &poses.bodies {
            let is_sound = [pose.position, pose.velocity, pose.spin].iter().all(|vector| vector.is_finite());
            let body = self.physics.bodies.get_mut(pose.body).filter(|_| is_sound && pose.rotation.is_normalized());
            let body = body.ok_or_else(mismatch)?;
            body.set_position(Pose::from_parts(pose.position, pose.rotation), true);
            body.set_linvel(pose.velocity, true);
            body.set_angvel(pose.spin, true);
        }
        for &(handle, position) in &poses.obstacles {
            let collider = self.physics.colliders.get_mut(handle).filter(|_| position.is_finite());
            collider.ok_or_else(mismatch)?.set_translation(position);
        }
        Ok(())
    }

    pub(super) fn snapshot(&self) -> Result<(SnapshotKey, Vec<u8>), String> {
        let address = |shape: &SharedShape| Arc::as_ptr(&shape.0).cast::<()>();
        let large: HashMap<_, _> = self.scene.definition().large_shapes.iter().map(address).zip(0..).collect();
        let changed = self.physics.colliders.clone().take_modified();
        let stand_ins = self.physics.colliders.iter().filter_map(|(handle, collider)| {
            let shape = *large.get(&address(collider.shared_shape()))?;
            let is_settled = collider.parent().is_none() && !changed.contains(&handle);
            Some(StandIn { collider: handle, shape, is_settled })
        });
        let key = SnapshotKey { rapier: VERSION.to_owned(), stand_ins: stand_ins.collect() };
        let mut world = self.physics.clone();
        for stand_in in &key.stand_ins {
            world.colliders[stand_in.collider].set_shape(SharedShape::ball(1.0));
        }
        Ok((key, rmp_serde::to_vec(&world.0).map_err(|error| error.to_string())?))
    }

    pub(super) fn restore_snapshot(&mut self, key: &SnapshotKey, world: ClonablePhysics) -> Result<(), String> {
        self.physics = world;
        for stand_in in &key.stand_ins {
            let shape = self.scene.definition().large_shapes.get(stand_in.shape);
            // To settle a collider would take it off its body.
            let collider = self
                .physics
                .colliders
                .get_mut(stand_in.collider)
                .filter(|it| !stand_in.is_settled || it.parent().is_none());
            let (Some(shape), Some(collider)) = (shape, collider) else {
                return Err("its shapes do not fit its scene".to_owned());
            };
            collider.set_shape(shape.clone());
            if stand_in.is_settled {
                *collider = settled(collider.clone());
            }
        }
        Ok(())
    }
}

/// The collider without the marks of having changed, which would make rapier forget its contacts and so part from
/// an unbroken run. Only a step clears them, so it takes one in a world of its own.
fn settled(collider: Collider) -> Collider {
    let mut alone = PhysicsWorld::new();
    let handle = alone.colliders.insert(collider);
    alone.step();
    alone.colliders[handle].clone()
}

#[cfg(test)]
mod tests {
    use crate::{Scene, Simulation};

    #[test]
    fn a_save_that_would_take_a_collider_off_its_body_is_refused() {
        let text = "obstacle = [{ heightfield = { size = [20, 20] } }]\nagent = [{ name = 'guard', character = {} }]";
        let mut simulation = Simulation::new(&Scene::parse(text, "hill.toml").unwrap()).unwrap();
        simulation.step();
        let ((mut key, _), world) = (simulation.snapshot().unwrap(), simulation.physics.clone());
        assert_eq!(simulation.restore_snapshot(&key, world.clone()), Ok(()));
        key.stand_ins[0].collider = world.colliders.iter().find(|(_, it)| it.parent().is_some()).unwrap().0;
        key.stand_ins[0].is_settled = true;
        assert!(simulation.restore_snapshot(&key, world).is_err());
    }
}
