//! Why a body does not move as it is told.

use hulldown_ai::Ai;
use hulldown_core::{AgentId, Vec3};
use rapier3d::parry::bounding_volume::BoundingVolume;

use crate::solids::Solid;
use crate::traffic::stops_walkers;
use crate::units::Bodies;

/// Slower than this, in metres a second, a body is not getting on.
const STANDING: f32 = 0.2;
/// A thing is in its way if it is within this many metres of the body's front.
const AT_HAND: f32 = 0.5;

#[doc(hidden)]
impl Bodies {
    pub fn hold_up(&self, ai: &Ai, agent: AgentId) -> Option<String> {
        self.unit(agent)?.body.hold_up().or_else(|| {
            let thing = self.thing_in_way(ai, agent)?;
            let name = ai.sensors().obstacle(thing.collider).and_then(|it| it.name.as_ref());
            Some(match (name, thing.agent.and_then(|other| ai.roster().get(other))) {
                (Some(name), _) => format!("is held up by `{name}`"),
                (None, Some(other)) if !self.briefs.contains(other.id()) => "is held up by another agent".into(),
                (None, Some(other)) if other.is_living() => "is held up by a vehicle".into(),
                (None, Some(_)) => "is held up by a wreck".into(),
                (None, None) => "is held up by a loose object".into(),
            })
        })
    }

    /// The vehicle, crate or other loose thing that a body stands against, while it is told to go that way.
    fn thing_in_way(&self, ai: &Ai, agent: AgentId) -> Option<&Solid> {
        let (traits, member) = (&self.briefs.get(agent)?.traits, ai.roster().get(agent)?);
        let place = member.placement().filter(|place| member.is_living() && place.velocity.length() < STANDING)?;
        let orders = self.unit(agent)?.manual_orders.or(ai.orders(agent).copied())?;
        let way = (orders.walk + place.facing * orders.throttle).with_y(0.0).try_normalize()?;
        let [length, width] = traits.hull.map_or([traits.body_radius(); 2], |hull| [hull.z * 0.5, hull.x * 0.5]);
        let is_other = |solid: &Solid| solid.agent != Some(agent) && stops_walkers(solid, &self.briefs);
        let knee = place.position.y - traits.origin_height + traits.size.step;
        let near = self.solids.view_loose(&|_| true).near(ai.sensors().bounds(agent)?.loosened(AT_HAND));
        let ahead = near.filter(|solid| is_other(solid) && solid.tight_bounds().maxs.y > knee).filter_map(|solid| {
            let offset = solid.shape.project_point(&solid.pose, place.position, true).point - place.position;
            let (ahead, aside) = (offset.dot(way), offset.dot(way.cross(Vec3::Y)).abs());
            (ahead > 0.0 && ahead < length + AT_HAND && aside < width + AT_HAND).then_some((ahead, solid))
        });
        let index = |solid: &Solid| solid.collider.into_raw_parts().0;
        ahead.min_by(|a, b| a.0.total_cmp(&b.0).then(index(a.1).cmp(&index(b.1)))).map(|(_, solid)| solid)
    }
}
