//! How people make way for each other.
//!
//! They do not collide, since two capsules would stick in a doorway. Of two who touch, one has the right of way and the
//! other is moved aside, so of two who meet one always gets on.

use hulldown_bodies::{Footprint, StepContext};
use hulldown_core::AgentId;
use hulldown_core::Vec3;
use hulldown_core::math::turned;

use super::state::Person;

/// The share of two radii to which people can be squeezed together before the one with the right of way stops pushing.
const SQUEEZE: f32 = 0.72;
/// What is left of its pace then.
const CREEP: f32 = 0.08;
/// The share of an overlap that is undone in a second, and the fastest that this moves anybody.
const STIFFNESS: f32 = 20.0;
const FASTEST_SHOVE: f32 = 3.0;
/// Slower than this, in metres a second, counts as standing.
const STANDING: f32 = 0.1;

/// What is left of the velocity that one means to have, among others who mean to go at theirs, and how fast those shove it.
pub(super) fn jostled(person: &Person<'_>, intended: Vec3, context: &StepContext<'_>) -> [Vec3; 2] {
    let (agent, position, radius) = (context.agent(), context.pose().translation, person.character.radius);
    let (mut velocity, mut shove) = (intended, Vec3::ZERO);
    for other in context.neighbours(radius) {
        let (reach, (away, distance)) =
            (radius + other.radius, (position - other.position).with_y(0.0).normalize_and_length());
        if distance >= reach {
            continue;
        }
        let away = if distance > 1e-4 { away } else { turned(Vec3::X, agent.serial() as f32 * 2.4) };
        let closing = (-velocity.dot(away)).max(0.0);
        if !other.is_moved_by_game && goes_first((agent, position, intended), other) {
            let room = ((distance / reach - SQUEEZE) / (1.0 - SQUEEZE)).clamp(CREEP, 1.0);
            velocity += away * closing * (1.0 - room);
        } else {
            // Out of the other's way, rather than along it.
            let way = other.velocity.normalize_or_zero();
            let aside = (away - way * away.dot(way)).normalize_or(way.cross(Vec3::Y));
            velocity += away * closing;
            shove += (away + aside * away.dot(way).max(0.0)) * (reach - distance) * STIFFNESS;
        }
    }
    [velocity, shove.clamp_length_max(FASTEST_SHOVE)]
}

/// Of two who go the same way, the one in front, so that they queue. Otherwise one who walks, and then the earlier agent.
fn goes_first((agent, position, velocity): (AgentId, Vec3, Vec3), other: &Footprint) -> bool {
    let rank = |agent, velocity: Vec3| (velocity.length() > STANDING, std::cmp::Reverse(agent));
    let (own, others) = (rank(agent, velocity), rank(other.agent, other.velocity));
    let ways = [velocity, other.velocity].map(Vec3::normalize_or_zero);
    let lead = (position - other.position).dot(ways[0] + ways[1]);
    let is_queue = own.0 && others.0 && ways[0].dot(ways[1]) > 0.0 && lead != 0.0;
    if is_queue { lead > 0.0 } else { own > others }
}
