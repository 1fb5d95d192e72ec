//! What tank brains add to frames.

use hulldown_ai::{BrainContext, Layer, Tint};
use hulldown_ai::{REASONS_LAYER, ROUTE_LAYER};
use rapier3d::prelude::Vec3;

use super::reasons;
use super::tank::Tank;

/// The layer with a tank's notes and scores.
const TANK: &str = "tank";
const QUERIES: &str = "position queries";
const POSITIONS: &str = "cover points";
/// Marks lie this far above the ground, so that it does not swallow them.
const LIFT: Vec3 = Vec3::new(0.0, 0.4, 0.0);

/// Where a tank is going, what it has considered, and why.
pub(crate) struct Drawing(Vec<Layer>);

impl Drawing {
    pub(crate) fn is_wanted(context: &mut BrainContext<'_>) -> bool {
        context.layer(TANK).is_some()
    }

    pub(crate) fn of(tank: &Tank<'_>) -> Self {
        let [mut own, mut why] = [TANK, REASONS_LAYER].map(Layer::new);
        if tank.has_target() {
            own.note(reasons::gun_words(tank));
        }
        (own.scores, why.notes) = (reasons::target_scores(tank), reasons::sentences(tank));
        let queries = tank.memory.weighed.0.iter().map(|places| {
            let mut layer = Layer::new(QUERIES).hidden();
            layer.places(places.clone());
            layer
        });
        Self([own, why, route(tank), positions(tank)].into_iter().chain(queries).collect())
    }

    /// A brain may work its tank several times in a tick, and the last time counts.
    pub(crate) fn add_to(self, context: &mut BrainContext<'_>) {
        for new in self.0 {
            if let Some(layer) = context.layer(&new.name) {
                (layer.marks, layer.notes, layer.scores, layer.hidden) = (new.marks, new.notes, new.scores, new.hidden);
            }
        }
    }
}

fn route(tank: &Tank<'_>) -> Layer {
    let (mut layer, mut points) =
        (Layer::new(ROUTE_LAYER), vec![tank.now.position - Vec3::Y * tank.vehicle.ride_height()]);
    for corner in tank.shared.journey.trip().iter().flat_map(|trip| trip.corners.iter().rev().copied()) {
        let from = points[points.len() - 1];
        points.extend(
            tank.mesh.into_iter().flat_map(|mesh| mesh.walk(from, corner).skip(11).step_by(12).map(|it| it.point)),
        );
        points.push(corner);
    }
    if let [_, .., goal] = points[..] {
        layer.path(points.iter().map(|&point| point + LIFT), Tint::Team).ring(goal + LIFT, 1.0, Tint::Team);
    }
    let wait = tank.memory.driver.giving_way.waiting.map(|_| "gives way at a narrow place");
    tank.shared.journey.explain(tank.now.position, &tank.now.clock, wait, &mut layer);
    layer
}

fn positions(tank: &Tank<'_>) -> Layer {
    let (mut layer, cover_spot) = (Layer::new(POSITIONS), tank.memory.cover.cover_spot);
    for spot in tank.memory.considered.iter().take(8) {
        layer.point(spot.position + LIFT, Tint::Neutral);
    }
    let cover = tank.memory.cover.retreat.map(|it| it.goal).or(cover_spot.map(|it| it.cover));
    let firing = tank.memory.flank.spot.or(cover_spot.and_then(|it| it.peek)).or(tank.memory.cover.hull_down);
    for (spot, tint) in [(cover, Tint::Good), (firing, Tint::Warning)] {
        spot.inspect(|&spot| _ = layer.ring(spot + LIFT, tank.vehicle.width * 0.5, tint));
    }
    layer
}
