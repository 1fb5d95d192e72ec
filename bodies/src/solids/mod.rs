//! The solid shapes of the world, and the rays and shape casts that bodies ask of them.
//!
//! The tree only finds candidates. Ties go to the lower collider, so an answer never depends on how the tree has grown.

mod tree;

use hulldown_ai::Ai;
use hulldown_core::{AgentId, Vec3};
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::parry::partitioning::BvhNode;
use rapier3d::parry::query::{self, Contact, ShapeCastOptions};
use rapier3d::prelude::*;

use self::tree::Layer;
pub(crate) use self::tree::{Owner, SolidTree};

/// One solid collider.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solid {
    /// Which it is.
    pub collider: ColliderHandle,
    /// The rigid body that carries it.
    pub body: Option<RigidBodyHandle>,
    /// The agent that it is part of.
    pub agent: Option<AgentId>,
    /// Its shape.
    pub shape: SharedShape,
    /// Where it is.
    pub pose: Pose,
    /// Whether it is part of the level, from which navmeshes are made.
    pub is_fixed: bool,
    /// Whether it collides with anything. One that does not is still seen and shot at.
    pub collides: bool,
    layer: Layer,
    local_bounds: Aabb,
    /// Its box in the tree.
    bounds: Aabb,
}

impl Solid {
    /// The box round it.
    pub fn tight_bounds(&self) -> Aabb {
        self.local_bounds.transform_by(&self.pose)
    }

    /// Whether a shot of the agent `by` ends at it.
    pub fn stops_shot_of(&self, by: AgentId, ai: &Ai) -> bool {
        self.agent != Some(by) && ai.sensors().obstacle(self.collider).is_none_or(|obstacle| obstacle.stops_shots)
    }

    /// How far a ball falls, if this is an upright box and the ball is over its top. Most steps of most people are on such a box.
    fn drop_onto(&self, centre: Vec3, ball: &Ball) -> Option<f32> {
        let is_upright = self.pose.rotation.x == 0.0 && self.pose.rotation.z == 0.0;
        let half = self.shape.as_cuboid().filter(|_| is_upright)?.half_extents;
        let (local, top) = (self.pose.inverse_transform_point(centre), self.pose.translation.y + half.y);
        Some(centre.y - ball.radius - top)
            .filter(|&drop| drop > 0.0 && local.x.abs() <= half.x && local.z.abs() <= half.z)
    }
}

/// Rays and shape casts on some of the world's solid colliders, as they are before the physics step.
#[derive(Clone, Copy)]
pub struct Solids<'a> {
    all: &'a SolidTree,
    layers: &'static [Layer],
    counts: &'a dyn Fn(&Solid) -> bool,
}

impl<'a> Solids<'a> {
    /// The same without the bodies that are no vehicles. In a crowd that is quicker than to reject them one by one.
    #[must_use]
    pub fn without_walkers(self) -> Self {
        Self { layers: &[Layer::Level, Layer::Loose], ..self }
    }

    /// Those that may touch a box, in no particular order.
    pub fn near(&self, region: Aabb) -> impl Iterator<Item = &'a Solid> + use<'a> {
        self.among(move |node| node.aabb().intersects(&region))
    }

    /// The first that is hit on the way from a point along `way`, and the share of `way` at which it is hit.
    pub fn cast_ray(&self, from: Vec3, way: Vec3) -> Option<(&'a Solid, f32)> {
        let (ray, bounds) = (Ray::new(from, way), Aabb::new(from.min(from + way), from.max(from + way)));
        let candidates = self.among(move |node| node.aabb().intersects(&bounds) && node.cast_ray(&ray, 1.0) <= 1.0);
        least(candidates.filter_map(|it| Some((it, it.shape.cast_ray(&it.pose, &ray, 1.0, true)?))), |share| *share)
    }

    /// The first that a shape hits as it moves from a point along the unit vector `direction`, and how far it gets.
    pub fn cast_shape(&self, shape: &dyn Shape, from: Vec3, direction: Vec3, most: f32) -> Option<(&'a Solid, f32)> {
        let (pose, options) = (Pose::from_translation(from), ShapeCastOptions::with_max_time_of_impact(most));
        let swept = shape.compute_swept_aabb(&pose, &Pose::from_translation(from + direction * most));
        let hits = self.near(swept).filter_map(|it| {
            if let Some(drop) =
                shape.as_ball().filter(|_| direction == Vec3::NEG_Y).and_then(|ball| it.drop_onto(from, ball))
            {
                return (drop <= most).then_some((it, drop));
            }
            let hit =
                query::cast_shapes(&it.pose, Vec3::ZERO, &*it.shape.0, &pose, direction, shape, options).ok()??;
            Some((it, hit.time_of_impact))
        });
        least(hits, |distance| *distance)
    }

    /// Whether a shape touches any.
    pub fn intersect(&self, shape: &dyn Shape, pose: &Pose) -> bool {
        self.near(shape.compute_aabb(pose))
            .any(|it| query::intersection_test(pose, shape, &it.pose, &*it.shape.0).is_ok_and(|it| it.intersecting))
    }

    /// Where a shape is deepest inside any. The contact's `normal1` points from the solid to the shape.
    pub fn deepest_contact(&self, shape: &dyn Shape, pose: &Pose) -> Option<(&'a Solid, Contact)> {
        let contacts = self.near(shape.compute_aabb(pose));
        let contacts =
            contacts.filter_map(|it| Some((it, query::contact(&it.pose, &*it.shape.0, pose, shape, 0.0).ok()??)));
        least(contacts, |contact| contact.dist)
    }

    fn among<F: Fn(&BvhNode) -> bool + Copy>(&self, may_touch: F) -> impl Iterator<Item = &'a Solid> + use<'a, F> {
        let Self { all, layers, counts } = *self;
        layers.iter().flat_map(move |&layer| all.candidates(layer, may_touch)).filter(move |solid| counts(solid))
    }
}

fn least<'a, T>(found: impl Iterator<Item = (&'a Solid, T)>, key: impl Fn(&T) -> f32) -> Option<(&'a Solid, T)> {
    let index = |solid: &Solid| solid.collider.into_raw_parts().0;
    found.min_by(|a, b| key(&a.1).total_cmp(&key(&b.1)).then(index(a.0).cmp(&index(b.0))))
}

impl std::fmt::Debug for Solids<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solids").finish_non_exhaustive()
    }
}
