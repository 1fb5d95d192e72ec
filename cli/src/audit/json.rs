//! What `audit --json` prints.

use hulldown::{Field, Vec3};
use hulldown_scenes::{AuditReport, Coverage, Spot, WayPast};
use serde_json::{Map, Value, json};

pub(super) fn of(report: &AuditReport) -> Value {
    report.way_past.as_ref().map_or_else(|| coverage(&report.coverage), way)
}

fn point(point: Vec3) -> Field {
    ((point * 1000.0).round() / 1000.0).into()
}

fn share(share: f32) -> Field {
    ((share * 1e4).round() / 1e4).into()
}

fn way(way: &WayPast) -> Value {
    let route = way
        .route
        .as_ref()
        .map(|route| Vec::from_iter(route.iter().map(|it| json!({ "at": it.at, "position": point(it.position) }))));
    json!({
        "agent": way.agent,
        "route": route,
        "speed": Field::from(way.speed),
        "doors": Vec::from_iter(way.doors.iter().map(|(at, door)| json!({ "at": at, "obstacle": door }))),
        "crouches": way.crouches,
        "barred": way.barrier.as_ref().map(|it| json!({
            "position": point(it.position), "by": it.by, "cause": it.cause, "conclusive": it.is_conclusive,
        })),
        "resolution": Field::from(way.resolution.0),
        "interval": way.resolution.1,
    })
}

fn coverage(coverage: &Coverage) -> Value {
    let place = |spot: &Spot| {
        let by: Map<_, _> =
            spot.by.iter().map(|&(agent, own)| (coverage.agents[agent].clone(), json!(share(own)))).collect();
        json!({ "position": point(spot.position), "storey": spot.storey, "watched": share(spot.watched), "by": by })
    };
    let blind_spots =
        coverage.blind_spots.iter().map(|it| json!({ "position": point(it.position), "area": Field::from(it.area) }));
    json!({
        "resolution": Field::from(coverage.resolution),
        "interval": coverage.interval,
        "storeys": Vec::from_iter(coverage.storeys.iter().map(|heights| heights.map(share))),
        "blind_spots": Vec::from_iter(blind_spots),
        "places": Vec::from_iter(coverage.spots.iter().map(place)),
    })
}
