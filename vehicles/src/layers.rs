//! What tank brains add to frames.

use hulldown::internal::ROUTE_LAYER;
use hulldown::rapier3d::prelude::Vec3;
use hulldown::{BrainContext, Layer, Tint};

use crate::line_of_fire::Shot;
use crate::skills::Tank;

/// The layer with a tank's numbers, notes and scores.
pub(crate) const TANK: &str = "tank";
const QUERIES: &str = "position queries";
const POSITIONS: &str = "cover points";
/// Marks lie this far above the ground, so that it does not swallow them.
const LIFT: Vec3 = Vec3::new(0.0, 0.4, 0.0);

/// Draws where a tank is going and what it has considered, if the `Ai` is explaining.
pub(crate) fn explain(tank: &Tank<'_>, context: &mut BrainContext<'_>) {
    // A brain may work its tank several times in a tick, and the last time counts.
    let Some(layer) = context.layer(TANK) else { return };
    layer.notes.clear();
    if tank.has_target() {
        let is_loading = tank.memory.gunner.shot == Shot::Clear && tank.now.reload > 0.0;
        layer.note(if is_loading { "reloading" } else { tank.memory.gunner.shot.words() });
    }
    if let Some(layer) = context.layer(ROUTE_LAYER) {
        layer.marks.clear();
        let mut points = vec![tank.now.position - Vec3::Y * tank.vehicle.ride_height()];
        for corner in tank.memory.driver.corners() {
            let from = points[points.len() - 1];
            points.extend(
                tank.mesh
                    .into_iter()
                    .flat_map(|mesh| mesh.tiles().walk(from, corner).skip(11).step_by(12).map(|it| it.point)),
            );
            points.push(corner);
        }
        if let [_, .., goal] = points[..] {
            layer.path(points.iter().map(|&point| point + LIFT), Tint::Team).ring(goal + LIFT, 1.0, Tint::Team);
        }
        explain_route(tank, layer);
    }
    if let Some(places) = &tank.memory.weighed.0
        && let Some(layer) = context.layer(QUERIES)
    {
        (layer.hidden, layer.marks) = (true, Vec::new());
        layer.places(places.clone());
    }
    if let Some(layer) = context.layer(POSITIONS) {
        layer.marks.clear();
        for spot in tank.memory.considered.iter().take(8) {
            layer.point(spot.position + LIFT, Tint::Neutral);
        }
        let cover_spot = tank.memory.cover.cover_spot;
        let firing = cover_spot
            .and_then(|cover_spot| cover_spot.peek)
            .or(tank.memory.cover.hull_down)
            .or(tank.memory.flank.spot);
        for (spot, tint) in [(cover_spot.map(|cover_spot| cover_spot.cover), Tint::Good), (firing, Tint::Warning)] {
            spot.inspect(|&spot| _ = layer.ring(spot + LIFT, tank.vehicle.width * 0.5, tint));
        }
    }
}

/// Says how its way stands, and draws the gap at the end of one that falls short.
fn explain_route(tank: &Tank<'_>, layer: &mut Layer) {
    let (driver, clock) = (&tank.memory.driver, &tank.now.clock);
    let place = |point: Vec3| format!("({:.1}, {:.1}, {:.1})", point.x, point.y, point.z);
    let gave_up = driver.log.gave_up.filter(|&(goal, ..)| driver.trip.is_none() && driver.refuses(goal, clock));
    layer.notes.clear();
    if let Some((goal, reason, when)) = gave_up {
        layer.note(format!(
            "gave up going to {} {:.0} s ago ({reason})",
            place(goal),
            when.elapsed(clock).as_secs_f32()
        ));
    } else if let Some(trip) = &driver.trip {
        layer.note(match driver.left(tank.now.position).filter(|_| !trip.is_pending) {
            _ if driver.giving_way.waiting.is_some() => "gives way at a narrow place".to_owned(),
            Some(left) if trip.shoves => format!("has {left:.0} m to go, through vehicles that block every way"),
            Some(left) => format!("has {left:.0} m to go to {}", place(trip.goal)),
            None => format!("does not know the way to {} yet", place(trip.goal)),
        });
    }
    if let Some(route) = driver.log.route.as_ref().filter(|_| !layer.notes.is_empty())
        && let Some((end, gap)) = route.end.zip(route.gap())
    {
        layer.note(format!("has a way that ends {gap:.1} m short: {}", route.why.as_deref().unwrap_or_default()));
        layer.line(end + LIFT, route.goal + LIFT, Tint::Danger).ring(route.goal + LIFT, 1.0, Tint::Danger);
        layer.label(end.midpoint(route.goal) + LIFT, format!("{gap:.1} m short"));
    }
}
