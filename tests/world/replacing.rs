//! A body's settings change while it runs.

use hulldown::bodies::{Physics, ShapePhysics};
use hulldown::prelude::*;
use hulldown::rapier3d::prelude::{ColliderBuilder, PhysicsWorld, Pose, SharedShape};
use hulldown::{ShapeAt, Shapes};

use crate::game::{at, team};

fn widens_and_keeps_its_wounds(physics: &mut dyn Physics) {
    let mut world = AiWorld::new();
    let tank = world.spawn(physics, at(0.0, 0.0), Vehicle::tank(), team(1).brain("assault")).unwrap();
    world.set_health(tank, 40.0).unwrap();
    let hull = world.parts(tank)[0];
    let width_and_count = |physics: &dyn Physics| {
        let (bodies, colliders) = physics.sets();
        (colliders[bodies[hull].colliders()[0]].shape().compute_local_aabb().extents().x, colliders.len())
    };
    let (_, count) = width_and_count(physics);

    world.replace_body(physics, tank, Vehicle::tank().width(4.0)).unwrap();
    assert_eq!((width_and_count(physics), world.health(tank)), ((4.0, count), Some(40.0)));
    assert!(world.replace_body(physics, tank, Vehicle::tank().width(-1.0)).is_err());
    assert!(world.replace_body(physics, tank, Character::new()).is_err());
    assert_eq!(world.body(tank).unwrap().kind::<Vehicle>().unwrap().width, 4.0);
}

#[test]
fn a_tank_that_is_widened_gets_other_shapes_and_keeps_its_wounds() {
    let mut rapier = PhysicsWorld::new();
    rapier.insert_collider(ColliderBuilder::cuboid(30.0, 0.5, 30.0), None);
    widens_and_keeps_its_wounds(&mut rapier);
    let mut other = ShapePhysics::new(Shapes::new());
    other.shapes.set_shape(1, ShapeAt::new(SharedShape::cuboid(30.0, 0.5, 30.0))).unwrap();
    widens_and_keeps_its_wounds(&mut other);
}

#[test]
fn keys_change_and_handles_stay() {
    let mut shapes = Shapes::new();
    for key in [1, 2] {
        shapes.set_body(key, Pose::IDENTITY, Vec3::ZERO).unwrap();
    }
    let first = shapes.body(1);
    assert!(shapes.set_body_key(1, 2).is_err() && shapes.map_keys(|_| 7).is_err());
    shapes.map_keys(|key| 3 - key).unwrap();
    shapes.set_body_key(2, 9).unwrap();
    assert_eq!((shapes.body(9), shapes.key_of_body(first.unwrap()), shapes.body(2)), (first, Some(9), None));
}
