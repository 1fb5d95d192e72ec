//! A world that is told as `Shapes`, against the same world in rapier.

use std::collections::BTreeMap;
use std::time::Duration;

use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;
use hulldown::{Random, ShapeAt, Shapes};

const DT: Duration = Duration::from_millis(50);

/// The same game twice.
struct Twins {
    random: Random,
    physics: PhysicsWorld,
    shapes: Shapes,
    /// On rapier, and on the shapes.
    ais: [Ai; 2],
    bodies: BTreeMap<u64, RigidBodyHandle>,
    colliders: BTreeMap<u64, ColliderHandle>,
}

impl Twins {
    fn pose(&mut self, reach: f32) -> Pose {
        let [x, y, z] = [reach, 1.0, reach].map(|reach| self.random.between(-reach, reach));
        Pose::new(Vec3::new(x, y, z), Vec3::Y * self.random.between(0.0, 6.0))
    }

    fn shape(&mut self) -> SharedShape {
        let size = self.random.between(0.3, 2.5);
        [SharedShape::ball(size), SharedShape::cuboid(size, 2.0, 0.3), SharedShape::capsule_y(0.5, size)]
            [self.random.index(3).unwrap()]
        .clone()
    }

    fn pick<T: Copy>(random: &mut Random, from: &BTreeMap<u64, T>) -> Option<(u64, T)> {
        from.iter().nth(random.index(from.len())?).map(|(&key, &handle)| (key, handle))
    }

    fn add_shape(&mut self, body: Option<u64>) {
        let (key, pose, shape, is_sensor) = (
            self.random.bits(),
            self.pose(if body.is_some() { 0.5 } else { 12.0 }),
            self.shape(),
            self.random.fraction() < 0.1,
        );
        let collider = ColliderBuilder::new(shape.clone()).position(pose).sensor(is_sensor);
        self.colliders.insert(key, self.physics.insert_collider(collider, body.map(|body| self.bodies[&body])));
        self.shapes.set_shape(key, ShapeAt::new(shape).pose(pose).on_body(body).sensor(is_sensor)).unwrap();
        if self.random.fraction() < 0.3 {
            self.ais[0]
                .set_obstacle(&self.physics.colliders, self.colliders[&key], Obstacle::new().density(0.4))
                .unwrap();
            self.ais[1].set_obstacle_on(&self.shapes, key, Obstacle::new().density(0.4)).unwrap();
        }
    }

    fn add_agent(&mut self) {
        let (key, pose) = (self.random.bits(), self.pose(12.0));
        self.bodies.insert(key, self.physics.bodies.insert(RigidBodyBuilder::dynamic().pose(pose)));
        self.shapes.set_body(key, pose, Vec3::ZERO).unwrap();
        self.add_shape(Some(key));
        let agent =
            Agent::new().team((key % 2) as u8).sight(Sight::new().fov_degrees(200.0)).awareness(Awareness::new());
        let agent = agent.blocks_sight(key.is_multiple_of(3)).brain("sentry");
        assert_eq!(self.ais[0].spawn(self.bodies[&key], agent.clone()), self.ais[1].spawn_on(&self.shapes, key, agent));
    }

    fn change(&mut self) -> Option<()> {
        self.colliders.retain(|_, &mut handle| self.physics.colliders.contains(handle));
        let ((body, on_rapier), (key, collider)) =
            (Self::pick(&mut self.random, &self.bodies)?, Self::pick(&mut self.random, &self.colliders)?);
        let (pose, shape, parent) = (self.pose(12.0), self.shape(), self.physics.colliders[collider].parent());
        match self.random.index(9)? {
            0 => self.add_agent(),
            1 => self.add_shape(None),
            2 => self.add_shape(Some(body)),
            3 => {
                assert!(self.shapes.remove_body(body) && self.physics.remove_body(self.bodies.remove(&body)?).is_some())
            }
            4 => assert!(self.shapes.remove_shape(key) && self.physics.remove_collider(collider).is_some()),
            5 if parent.is_none() => {
                self.physics.colliders[collider].set_position(pose);
                self.shapes.move_shape(key, pose).unwrap();
            }
            6 if parent.is_none() => {
                let old = &mut self.physics.colliders[collider];
                old.set_shape(shape.clone());
                self.shapes.set_shape(key, ShapeAt::new(shape).pose(*old.position()).sensor(old.is_sensor())).unwrap();
            }
            _ => {
                self.physics.bodies[on_rapier].set_position(pose, true);
                self.physics.bodies[on_rapier].set_linvel(pose.translation, true);
                self.shapes.set_body(body, pose, pose.translation).unwrap();
            }
        }
        Some(())
    }
}

#[test]
fn shapes_give_the_events_that_rapier_does_also_across_a_save() {
    for seed in 0..20 {
        let (physics, shapes, ais, bodies, colliders) = Default::default();
        let (mut twins, mut events) =
            (Twins { random: Random::new(seed, 0), physics, shapes, ais, bodies, colliders }, 0);
        (0..12).for_each(|_| twins.add_agent());
        for tick in 0..80 {
            twins.change();
            let Twins { ais: [on_rapier, on_shapes], physics, shapes, .. } = &mut twins;
            if tick == 40 {
                *shapes = rmp_serde::from_slice(&rmp_serde::to_vec_named(shapes).unwrap()).unwrap();
                on_shapes.load(&on_shapes.save().unwrap()).unwrap();
            }
            on_rapier.update(&physics.bodies, &physics.colliders, DT);
            on_shapes.update_on(shapes, DT);
            assert_eq!(on_rapier.events(), on_shapes.events(), "seed {seed}, tick {tick}");
            assert!(
                on_rapier.roster().iter().all(|it| on_rapier.target(it.id()) == on_shapes.target(it.id())),
                "seed {seed}, tick {tick}"
            );
            events += on_shapes.events().len();
        }
        assert!(events > 100, "seed {seed}: {events}");
    }
}

#[test]
fn what_is_refused_changes_nothing() {
    let (mut shapes, ball) = (Shapes::new(), || ShapeAt::new(SharedShape::ball(1.0)));
    assert!(shapes.set_shape(1, ball().on_body(9)).unwrap_err().to_string().contains("none has the key 9"));
    assert!(shapes.set_shape(1, ball().pose(Pose::from_translation(Vec3::NAN))).is_err());
    assert!(
        shapes.set_body(9, Pose::IDENTITY, Vec3::INFINITY).is_err()
            && Ai::new().spawn_on(&shapes, 9, Agent::new()).is_err()
    );
    assert!(shapes.collider(1).is_none() && shapes.body(9).is_none() && shapes.move_shape(1, Pose::IDENTITY).is_err());
}
