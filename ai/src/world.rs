use rapier3d::parry::query::DefaultQueryDispatcher;
use rapier3d::prelude::*;

/// The parts of a rapier world that vehicles and people use. A `&mut PhysicsWorld` converts into it.
pub struct WorldMut<'a> {
    /// The bodies.
    pub bodies: &'a mut RigidBodySet,
    /// The colliders.
    pub colliders: &'a mut ColliderSet,
    broad_phase: &'a BroadPhaseBvh,
    /// In metres a second squared.
    pub gravity: Vec3,
}

impl<'a> WorldMut<'a> {
    /// For a game that keeps rapier's sets apart.
    pub fn new(
        bodies: &'a mut RigidBodySet,
        colliders: &'a mut ColliderSet,
        broad_phase: &'a BroadPhaseBvh,
        gravity: Vec3,
    ) -> Self {
        Self { bodies, colliders, broad_phase, gravity }
    }

    /// Rays and shape casts, on the world as of its last step.
    pub fn queries<'q>(&'q self, filter: QueryFilter<'q>) -> QueryPipeline<'q> {
        self.broad_phase.as_query_pipeline(&DefaultQueryDispatcher, self.bodies, self.colliders, filter)
    }
}

impl<'a> From<&'a mut PhysicsWorld> for WorldMut<'a> {
    fn from(world: &'a mut PhysicsWorld) -> Self {
        Self::new(&mut world.bodies, &mut world.colliders, &world.broad_phase, world.gravity)
    }
}

impl std::fmt::Debug for WorldMut<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("WorldMut").field("gravity", &self.gravity).finish_non_exhaustive()
    }
}
