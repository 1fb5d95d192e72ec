//! Bodies need no rapier world.

use hulldown::bodies::{Motion, PartRequest, ShapePhysics};
use hulldown::prelude::*;
use hulldown::rapier3d::prelude::{MassProperties, Pose, Rotation, SharedShape};
use hulldown::{ShapeAt, Shapes};

use crate::game::{DT, at, team};

/// A hull in an engine of the test's own, which knows forces and gravity, but no collisions.
struct Hull {
    key: u64,
    mass: MassProperties,
    pose: Pose,
    velocity: Vec3,
    spin: Vec3,
}

impl Hull {
    fn push(&mut self, force: Vec3, torque: Vec3, physics: &mut ShapePhysics) {
        let (dt, rotation) = (DT.as_secs_f32(), self.pose.rotation);
        self.velocity += (force / self.mass.mass() + physics.gravity) * dt;
        self.spin += rotation * (rotation.inverse() * torque / self.mass.principal_inertia()) * dt;
        let centre = self.pose * self.mass.local_com + self.velocity * dt;
        let rotation = (Rotation::from_scaled_axis(self.spin * dt) * rotation).normalize();
        self.pose = Pose::from_parts(centre - rotation * self.mass.local_com, rotation);
        physics.shapes.set_body(self.key, self.pose, self.velocity).unwrap();
        physics.shapes.set_spin(self.key, self.spin).unwrap();
    }
}

#[test]
fn a_tank_hunts_down_a_walking_guard_on_shapes_alone() {
    let (mut physics, mut world) = (ShapePhysics::new(Shapes::new()), AiWorld::new());
    physics.dt = DT;
    let ground = ShapeAt::new(SharedShape::cuboid(60.0, 0.5, 60.0)).pose(Pose::translation(0.0, -0.5, 0.0));
    physics.shapes.set_shape(1, ground).unwrap();
    physics.shapes.set_shape(2, ShapeAt::new(SharedShape::cuboid(10.0, 5.0, 2.0))).unwrap();
    let tank = world.spawn(&mut physics, at(0.0, 30.0), Vehicle::tank(), team(1).brain("assault")).unwrap();
    let guard =
        world.spawn(&mut physics, at(0.0, -15.0), Character::new().run_speed(1.5), team(2).brain("guard")).unwrap();
    world.set_task(tank, Task::patrol([Vec3::new(20.0, 0.0, -30.0)])).unwrap();
    world.set_task(guard, Task::patrol([Vec3::Z * -5.0])).unwrap();

    let mut hull = None;
    while world.health(guard) > Some(0.0) {
        world.before_physics(&mut physics, DT);
        for request in physics.take_requests() {
            match (request, &mut hull) {
                (PartRequest::Add(key, part, pose), None) => {
                    hull = part.mass.map(|mass| Hull { key, mass, pose, velocity: Vec3::ZERO, spin: Vec3::ZERO });
                }
                (PartRequest::Move(_, Motion::Push { force, torque }), Some(hull)) => {
                    hull.push(force, torque, &mut physics)
                }
                _ => {}
            }
        }
        world.after_physics(&physics, DT);
        assert!(world.ai().clock().time().as_secs() < 60, "the tank should have won by now");
    }
    let hull = hull.unwrap().pose.translation;
    assert!((hull.y - 1.0).abs() < 0.2 && hull.z < 20.0, "it has driven on its springs, to {hull}");
    assert!(world.ai().roster().get(guard).unwrap().placement().unwrap().position.distance(Vec3::Z * -15.0) > 3.0);
}
