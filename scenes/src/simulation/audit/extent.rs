//! How much of the world an audit covers.

use hulldown::rapier3d::parry::bounding_volume::BoundingVolume;
use hulldown::rapier3d::prelude::{Aabb, Ray, Vec3};

use super::intruder::Intruder;
use crate::Scene;
use crate::edit::{List, things};

/// Room to walk round whatever is furthest out, in radii.
const MARGIN: f32 = 12.0;
/// A solid that is no wider than this is audited whole, if it lies near the agents.
const WHOLE: f32 = 400.0;

/// All that the agents can see from where they start and are sent, and each solid of a level's size that lies there.
pub(super) fn bounds(
    scene: &Scene,
    intruder: &Intruder,
    goal: Option<Vec3>,
    solids: impl Iterator<Item = Aabb>,
) -> Aabb {
    let definition = scene.definition();
    let agents = things(scene).into_iter().filter(|thing| thing.list == List::Agent).zip(&definition.agents);
    let seen = agents.map(|(thing, agent)| {
        let range = agent.agent().senses.greatest_range().filter(|_| Some(&agent.name) != intruder.name.as_ref());
        Aabb::from_points(thing.points.into_iter().chain([thing.position]))
            .loosened(range.unwrap_or(0.0).min(WHOLE / 4.0))
    });
    let near = seen.chain(goal.map(|goal| Aabb::new(goal, goal))).reduce(|a, b| a.merged(&b));
    let (solids, margin): (Vec<_>, _) = (solids.collect(), intruder.body.radius * MARGIN);
    let is_near = |solid: &&Aabb| {
        solid.extents().max_element() <= WHOLE && near.is_none_or(|near| near.loosened(margin).intersects(solid))
    };
    let all = solids.iter().filter(is_near).copied().chain(near).reduce(|a, b| a.merged(&b));
    let mut all = all.unwrap_or(Aabb::new(Vec3::ZERO, Vec3::ZERO)).loosened(margin);
    // A rough height must not cut a storey off.
    (all.mins.y, all.maxs.y) = (all.mins.y - 100.0, all.maxs.y + 100.0);
    let built = solids.into_iter().reduce(|a, b| a.merged(&b)).map(|built| built.loosened(margin));
    let has_all = |built: &Aabb| {
        intruder.start.iter().chain(&goal).all(|&point| built.contains_local_point(point.with_y(built.center().y)))
    };
    built.filter(|built| has_all(built) && has_floor(scene)).and_then(|built| built.intersection(&all)).unwrap_or(all)
}

/// Whether any agent stands over something solid.
fn has_floor(scene: &Scene) -> bool {
    let places: Vec<_> =
        things(scene).into_iter().filter(|thing| thing.list == List::Agent).map(|thing| thing.position).collect();
    let mut solids =
        scene.definition().obstacles.iter().filter(|it| it.solid).filter_map(|it| Some((it.shape.as_ref()?, it.pose)));
    let down = |place: Vec3| Ray::new(place + Vec3::new(0.0013, 1.0, 0.0007), Vec3::NEG_Y);
    solids.any(|(shape, pose)| {
        !shape.is_convex() || places.iter().any(|&it| shape.intersects_ray(&pose, &down(it), 20.0))
    })
}

/// The height of the floor that a scene has in mind in which everyone floats.
pub(super) fn missing_floor(scene: &Scene, intruder: &Intruder) -> Option<f32> {
    let lowest = || things(scene).iter().filter(|it| it.list == List::Agent).map(|it| it.position.y).reduce(f32::min);
    (!has_floor(scene)).then(|| Some(intruder.start.map(|start| start.y).or_else(lowest)? - intruder.lift[0]))?
}
