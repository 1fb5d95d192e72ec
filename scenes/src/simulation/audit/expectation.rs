//! Holding a scene to what it expects of an audit.

use super::{Audit, AuditOptions, Spot};
use crate::Scene;
use crate::edit::point_toml;
use crate::format::scene::audit_expectation::{AuditExpectation, Claim};

/// What was found instead, if the expectation does not hold.
pub(in crate::simulation) fn failure(scene: &Scene, expectation: &AuditExpectation) -> Option<String> {
    let mut options =
        AuditOptions::new().detected(expectation.detected).resolution(expectation.resolution).speed(expectation.speed);
    options.agent.clone_from(&expectation.agent);
    options.to = if let Claim::WayPast { to, .. } = expectation.claim { Some(to) } else { None };
    let report = match Audit::new(scene, &options).and_then(Audit::finish) {
        Ok(report) => report,
        Err(error) => return Some(format!("the audit cannot be made: {}", error.cause())),
    };
    match expectation.claim {
        Claim::WayPast { exists, .. } => {
            let way = report.way_past?;
            let is_open_question = way.barrier.as_ref().is_some_and(|barrier| !barrier.is_conclusive);
            (way.route.is_some() != exists || is_open_question).then(|| way.to_string())
        }
        Claim::Watched { position, radius, shares: [least, most] } => {
            let Some(middle) = report.coverage.nearest(position) else {
                return Some(format!("there is no floor near {}", point_toml(position)));
            };
            let near = report.coverage.spots.iter().filter(|spot| spot.position.distance(middle.position) <= radius);
            let miss = |spot: &&Spot| (least - spot.watched).max(spot.watched - most);
            let worst = near.max_by(|a, b| miss(a).total_cmp(&miss(b))).filter(|worst| miss(worst) > 1e-6)?;
            Some(format!("{} is watched for {:.1}% of the run", point_toml(worst.position), worst.watched * 100.0))
        }
    }
}
