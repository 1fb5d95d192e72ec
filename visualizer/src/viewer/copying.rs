//! Finding a free place for a copy.

use hulldown::Frame;
use hulldown::frame::Piece;
use hulldown::rapier3d::parry::query::intersection_test;
use hulldown::rapier3d::prelude::{Aabb, Cuboid, Pose, Ray, Vec3};
use hulldown_scenes::editing::{List, Thing};

use crate::run::Run;
use crate::stage::piece_of;

/// Where a copy stands from its original, if there is room.
const BESIDE: Vec3 = Vec3::new(1.5, 0.0, 1.5);
/// The multiples of that which are tried, each in eight directions.
const FACTORS: [f32; 6] = [1.0, 0.5, 2.0, 3.0, 5.0, 8.0];
/// Floors that differ by less than this many metres are the same floor.
const STEP: f32 = 0.4;
/// Half the size of a lamp or a clue, in metres.
const SMALL: f32 = 0.1;

/// The first shift at which a copy is in nothing solid, on the same floor, and on the same side of every wall.
pub(super) fn free_shift(run: &Run, thing: &Thing) -> Vec3 {
    let Some(frame) = run.frame.as_deref() else { return BESIDE };
    let own = piece_of(thing, frame);
    let agent = run.agent_of(thing).filter(|_| thing.list == List::Agent).and_then(|agent| frame.agent(agent));
    let bounds = match (own, agent) {
        (Some(piece), _) => piece.form.compute_aabb(&piece.pose).translated(thing.position - piece.pose.translation),
        (_, Some(agent)) => agent.bounds().translated(thing.position - agent.pose.translation),
        _ => Aabb::from_half_extents(thing.position, Vec3::splat(SMALL)),
    };
    let others = run.live().into_iter().flat_map(|live| live.draft.things()).filter(|it| it.list == List::Agent);
    let others: Vec<Vec3> = others.map(|other| other.position).collect();
    let level = Level { frame, own };
    let floor = level.cast(bounds.center(), Vec3::NEG_Y, f32::MAX);
    let is_free = |&shift: &Vec3| {
        let (moved, under) = (bounds.translated(shift), level.cast(bounds.center() + shift, Vec3::NEG_Y, f32::MAX));
        floor.is_none_or(|floor| under.is_some_and(|under| (under - floor).abs() < STEP))
            && level.cast(bounds.center(), shift, 1.0).is_none()
            && !level.fills(moved)
            && !others.iter().any(|&other| moved.contains_local_point(other))
    };
    let ways = [[1, 1], [-1, 1], [1, -1], [-1, -1], [1, 0], [-1, 0], [0, 1], [0, -1]]
        .map(|[x, z]| Vec3::new(x as f32, 0.0, z as f32));
    FACTORS.into_iter().flat_map(|factor| ways.map(|way| way * BESIDE * factor)).find(is_free).unwrap_or(BESIDE)
}

struct Level<'a> {
    frame: &'a Frame,
    /// The piece that is being copied.
    own: Option<&'a Piece>,
}

impl Level<'_> {
    /// How far along `way` the first solid lies, apart from the original and anything that the ray starts in.
    fn cast(&self, from: Vec3, way: Vec3, most: f32) -> Option<f32> {
        let others = self.frame.pieces().filter(|piece| piece.solid && self.own.is_none_or(|own| own.id != piece.id));
        let hits = others.filter_map(|piece| piece.form.cast_ray(&piece.pose, &Ray::new(from, way), most, true));
        hits.filter(|&along| along > 0.0).reduce(f32::min)
    }

    /// Whether a solid reaches into a box, above the height of a step.
    fn fills(&self, mut bounds: Aabb) -> bool {
        bounds.mins.y = (bounds.mins.y + STEP).min(bounds.center().y);
        let (pose, shape) = (Pose::from_translation(bounds.center()), Cuboid::new(bounds.half_extents()));
        let mut solids = self.frame.pieces().filter(|piece| piece.solid);
        solids.any(|piece| {
            intersection_test(&pose, &shape, &piece.pose, &**piece.form).is_ok_and(|found| found.intersecting)
        })
    }
}
