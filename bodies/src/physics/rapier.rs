//! Bodies on rapier.

use rapier3d::prelude::*;

use super::{Motion, Part, Physics, Touch};

impl Part {
    /// Adds it to rapier's sets.
    pub fn insert(&self, pose: Pose, bodies: &mut RigidBodySet, colliders: &mut ColliderSet) -> RigidBodyHandle {
        let body = match self.mass {
            Some(mass) => RigidBodyBuilder::dynamic().additional_mass_properties(mass).can_sleep(false),
            None => RigidBodyBuilder::kinematic_position_based(),
        };
        let body = bodies.insert(body.pose(pose));
        self.insert_shapes(body, bodies, colliders);
        body
    }

    fn insert_shapes(&self, body: RigidBodyHandle, bodies: &mut RigidBodySet, colliders: &mut ColliderSet) {
        for shape in &self.shapes {
            let collider = ColliderBuilder::new(shape.shape.clone()).position(shape.pose).density(0.0);
            let collider = match shape.touch {
                Touch::Slides => collider.friction(0.0).friction_combine_rule(CoefficientCombineRule::Min),
                Touch::Reports => collider.solver_groups(InteractionGroups::none()),
                Touch::Nothing => collider.collision_groups(InteractionGroups::all().with_filter(Group::NONE)),
            };
            colliders.insert_with_parent(collider, body, bodies);
        }
    }
}

impl Motion {
    /// Does it to a body in rapier's sets, if that is there.
    pub fn apply(self, part: RigidBodyHandle, bodies: &mut RigidBodySet, colliders: &mut ColliderSet) {
        let Some(body) = bodies.get_mut(part) else { return };
        match self {
            Self::MoveTo(pose) => body.set_next_kinematic_position(pose),
            Self::JumpTo(pose) => {
                body.set_position(pose, true);
                body.set_vels(RigidBodyVelocity::zero(), true);
            }
            Self::Push { force, torque } => {
                body.reset_forces(false);
                body.reset_torques(false);
                body.add_force(force, true);
                body.add_torque(torque, true);
            }
            Self::Reshape(shape) => {
                if let Some(collider) = body.colliders().first().and_then(|&first| colliders.get_mut(first)) {
                    collider.set_shape(shape);
                }
            }
            Self::Rebuild(new) => {
                if let Some(mass) = new.mass {
                    body.set_additional_mass_properties(mass, true);
                }
                for old in body.colliders().to_vec() {
                    colliders.remove(old, &mut IslandManager::new(), bodies, &mut SoftBodySet::default(), false);
                }
                new.insert_shapes(part, bodies, colliders);
            }
        }
    }
}

impl Physics for PhysicsWorld {
    fn sets(&self) -> (&RigidBodySet, &ColliderSet) {
        (&self.bodies, &self.colliders)
    }

    fn gravity(&self) -> Vec3 {
        self.gravity
    }

    fn add_part(&mut self, part: &Part, pose: Pose) -> RigidBodyHandle {
        part.insert(pose, &mut self.bodies, &mut self.colliders)
    }

    fn remove_part(&mut self, part: RigidBodyHandle) {
        self.remove_body(part);
    }

    fn move_part(&mut self, part: RigidBodyHandle, motion: Motion) {
        motion.apply(part, &mut self.bodies, &mut self.colliders);
    }

    fn set_enabled(&mut self, shape: ColliderHandle, is_enabled: bool) {
        if let Some(collider) = self.colliders.get_mut(shape) {
            collider.set_enabled(is_enabled);
        }
    }
}
