//! Small levels, made of boxes.

use hulldown_nav::{Body, Level, NavMesh, PathRules, Route, RouteStatus};
use rapier3d::prelude::*;

pub(crate) struct World {
    pub(crate) physics: PhysicsWorld,
    pub(crate) level: Level,
    /// Everything that is added is turned and moved by this.
    pub(crate) frame: Pose,
    half: f32,
}

impl World {
    /// Nothing, within `half` of the origin.
    pub(crate) fn empty(half: f32) -> Self {
        Self { physics: PhysicsWorld::new(), level: Level::new(), frame: Pose::IDENTITY, half }
    }

    /// A square floor whose top is at a height of 0.
    pub(crate) fn floor(half: f32) -> Self {
        let mut world = Self::empty(half);
        world.block([0.0, -0.5, 0.0], [half * 2.0, 1.0, half * 2.0]);
        world
    }

    /// A floor of 16 m, with a wall along Z that has a gap of 1.2 m at each of `gaps`.
    pub(crate) fn divided(gaps: &[f32]) -> Self {
        let (mut world, mut from) = (Self::floor(8.0), -9.0);
        for to in gaps.iter().map(|gap| gap - 0.6).chain([9.0]) {
            world.block([0.0, 1.5, (from + to) * 0.5], [0.2, 3.0, to - from]);
            from = to + 1.2;
        }
        world
    }

    /// A box, by its middle and its full size.
    pub(crate) fn block(&mut self, middle: [f32; 3], [x, y, z]: [f32; 3]) -> ColliderHandle {
        let pose = self.frame * Pose::from_translation(middle.into());
        self.physics.insert_collider(ColliderBuilder::cuboid(x * 0.5, y * 0.5, z * 0.5).position(pose), None)
    }

    pub(crate) fn remove(&mut self, block: ColliderHandle) {
        self.physics.remove_collider(block);
    }

    pub(crate) fn read(&mut self) -> &Level {
        self.level.read(&self.physics.bodies, &self.physics.colliders);
        &self.level
    }

    pub(crate) fn unbuilt(&self, body: Body) -> NavMesh {
        NavMesh::new(body, Aabb::new(Vec3::splat(-self.half), Vec3::splat(self.half))).unwrap()
    }

    pub(crate) fn mesh_for(&mut self, body: Body) -> NavMesh {
        let mut mesh = self.unbuilt(body);
        mesh.update(self.read());
        mesh
    }

    pub(crate) fn mesh(&mut self) -> NavMesh {
        self.mesh_for(Body::new())
    }
}

pub(crate) const WEST: Vec3 = Vec3::new(-4.0, 0.0, 0.0);
pub(crate) const EAST: Vec3 = Vec3::new(4.0, 0.0, 0.0);

pub(crate) fn across(mesh: &NavMesh, rules: PathRules<'_>) -> Route {
    mesh.route(WEST, EAST, &rules)
}

/// Where a complete route from west to east crosses the middle.
pub(crate) fn crossing(route: &Route) -> f32 {
    assert_eq!(route.status, RouteStatus::Complete, "{route}");
    let leg = route.points.windows(2).find(|leg| leg[0].x <= 0.0 && leg[1].x > 0.0).unwrap();
    leg[0].z + (leg[1].z - leg[0].z) * -leg[0].x / (leg[1].x - leg[0].x)
}

#[track_caller]
pub(crate) fn assert_near(value: f32, expected: f32, tolerance: f32) {
    assert!((value - expected).abs() <= tolerance, "{value} is not within {tolerance} of {expected}");
}
