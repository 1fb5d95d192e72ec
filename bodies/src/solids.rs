//! The solid shapes of the world, and the rays and shape casts that bodies ask of them.
//!
//! The tree only finds candidates. Ties go to the lower collider, so an answer never depends on how the tree has grown.

use std::collections::BTreeSet;
use std::sync::Arc;

use hulldown_ai::Ai;
use hulldown_core::{AgentId, Vec3};
use hulldown_sensors::ColliderState;
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::parry::partitioning::Bvh;
use rapier3d::parry::query::{self, Contact, ShapeCastOptions};
use rapier3d::prelude::*;

/// The box of a moving shape is this much larger in the tree, in metres, so that most ticks leave the tree alone.
const SLACK: f32 = 1.0;
/// A shape whose box is wider than this, such as a half-space, would spoil the tree.
const WIDEST: f32 = 1e8;
/// How far round a spawn the level is checked for changes, in metres.
const NEAR_SPAWN: f32 = 8.0;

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

/// A copy of every solid collider, by its index.
#[derive(Clone, Default)]
pub(crate) struct SolidTree {
    solids: Vec<Option<Solid>>,
    tree: Bvh,
    boundless: Vec<u32>,
    loose: BTreeSet<u32>,
    /// How many colliders the last spawn left, if the copies have not been read since.
    count_after_spawn: Option<usize>,
}

impl SolidTree {
    /// Brings the copies up to date. True if the level has changed.
    pub(crate) fn read(
        &mut self,
        (bodies, colliders): (&RigidBodySet, &ColliderSet),
        agent_of: impl Fn(ColliderHandle) -> Option<AgentId>,
    ) -> bool {
        self.count_after_spawn = None;
        let (mut level_has_changed, mut next) = (false, 0);
        for (handle, collider) in colliders.iter() {
            let state = ColliderState::read(collider, bodies);
            if !state.is_solid {
                continue;
            }
            let index = handle.into_raw_parts().0;
            for gone in next..index {
                level_has_changed |= self.remove(gone);
            }
            next = index + 1;
            let collides = !collider.collision_groups().filter.is_empty();
            let is_fixed = collides && collider.parent().and_then(|it| bodies.get(it)).is_none_or(RigidBody::is_fixed);
            let is_same = |it: &&mut Solid| {
                (it.collider, it.body, it.is_fixed, it.collides) == (handle, collider.parent(), is_fixed, collides)
                    && Arc::ptr_eq(&it.shape.0, &collider.shared_shape().0)
            };
            let agent = collider.parent().and_then(|_| agent_of(handle));
            if let Some(old) = self.solids.get_mut(index as usize).and_then(Option::as_mut).filter(is_same) {
                old.agent = agent;
                if old.pose == state.pose {
                    continue;
                }
                old.pose = state.pose;
                if !is_fixed && old.bounds.contains(&old.local_bounds.transform_by(&old.pose)) {
                    continue;
                }
            }
            level_has_changed |= self.remove(index) | is_fixed;
            let (shape, pose) = (collider.shared_shape().clone(), state.pose);
            let local_bounds = shape.compute_local_aabb();
            let bounds = local_bounds.transform_by(&pose);
            let slack = Vec3::splat(if is_fixed { 0.01 } else { SLACK });
            let (bounds, body) = (Aabb::new(bounds.mins - slack, bounds.maxs + slack), collider.parent());
            self.insert(
                index,
                Solid { collider: handle, body, agent, shape, pose, is_fixed, collides, local_bounds, bounds },
            );
        }
        for gone in next..self.solids.len() as u32 {
            level_has_changed |= self.remove(gone);
        }
        level_has_changed
    }

    pub(crate) fn note_spawn(&mut self, colliders: &ColliderSet) {
        self.count_after_spawn = Some(colliders.len());
    }

    /// Whether a spawn at `place` can do without reading every collider, because it follows straight on another: no collider
    /// has come or gone, and the level over and under it is as it was.
    pub(crate) fn serves_spawn(&self, (bodies, colliders): (&RigidBodySet, &ColliderSet), place: Vec3) -> bool {
        let is_unchanged = |solid: &Solid| {
            colliders.get(solid.collider).is_some_and(|collider| {
                let state = ColliderState::read(collider, bodies);
                state.is_solid && state.pose == solid.pose && Arc::ptr_eq(&solid.shape.0, &collider.shared_shape().0)
            })
        };
        let column = Aabb::from_half_extents(place, Vec3::new(NEAR_SPAWN, WIDEST, NEAR_SPAWN));
        self.count_after_spawn == Some(colliders.len()) && self.view(&|it| it.is_fixed).near(column).all(is_unchanged)
    }

    fn insert(&mut self, index: u32, solid: Solid) {
        if solid.bounds.extents().cmplt(Vec3::splat(WIDEST)).all() {
            self.tree.insert(solid.bounds, index);
        } else {
            self.boundless.push(index);
        }
        if self.solids.len() <= index as usize {
            self.solids.resize(index as usize + 1, None);
        }
        self.loose.extend((solid.collides && !solid.is_fixed).then_some(index));
        self.solids[index as usize] = Some(solid);
    }

    /// True if it was part of the level.
    fn remove(&mut self, index: u32) -> bool {
        let Some(old) = self.solids.get_mut(index as usize).and_then(Option::take) else { return false };
        self.loose.remove(&index);
        match self.boundless.iter().position(|&other| other == index) {
            Some(place) => _ = self.boundless.swap_remove(place),
            None => self.tree.remove(index),
        }
        old.is_fixed
    }

    pub(crate) fn get(&self, collider: ColliderHandle) -> Option<&Solid> {
        self.solids.get(collider.into_raw_parts().0 as usize)?.as_ref().filter(|solid| solid.collider == collider)
    }

    /// Those that collide and are not part of the level, in the order of their colliders.
    pub(crate) fn loose(&self) -> impl Iterator<Item = &Solid> {
        self.loose.iter().filter_map(|&index| self.solids[index as usize].as_ref())
    }

    pub(crate) fn view<'a>(&'a self, counts: &'a dyn Fn(&Solid) -> bool) -> Solids<'a> {
        Solids { all: self, counts }
    }
}

impl std::fmt::Debug for SolidTree {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("SolidTree").finish_non_exhaustive()
    }
}

/// Rays and shape casts on some of the world's solid colliders, as they are before the physics step.
#[derive(Clone, Copy)]
pub struct Solids<'a> {
    all: &'a SolidTree,
    counts: &'a dyn Fn(&Solid) -> bool,
}

impl<'a> Solids<'a> {
    /// Those that may touch a box, in no particular order.
    pub fn near(&self, region: Aabb) -> impl Iterator<Item = &'a Solid> + use<'a> {
        self.among(self.all.tree.leaves(move |node| node.aabb().intersects(&region)))
    }

    /// The first that is hit on the way from a point along `way`, and the share of `way` at which it is hit.
    pub fn cast_ray(&self, from: Vec3, way: Vec3) -> Option<(&'a Solid, f32)> {
        let ray = Ray::new(from, way);
        let candidates = self.among(self.all.tree.leaves(move |node| node.cast_ray(&ray, 1.0) <= 1.0));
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

    fn among<I: Iterator<Item = u32>>(&self, indices: I) -> impl Iterator<Item = &'a Solid> + use<'a, I> {
        let Self { all, counts } = *self;
        let solids =
            indices.chain(all.boundless.iter().copied()).filter_map(|index| all.solids[index as usize].as_ref());
        solids.filter(move |solid| counts(solid))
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
