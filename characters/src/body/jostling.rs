//! How people make way for each other.
//!
//! They do not collide, since two capsules would stick in a doorway. Of two who touch, one has the right of way and the
//! other is moved aside, so of two who meet one always gets on.

use hulldown::Vec3;
use hulldown::internal::flat::turned;

use crate::neighbours::{Neighbour, Neighbours};

/// The share of two radii to which people can be squeezed together before the one with the right of way stops pushing.
const SQUEEZE: f32 = 0.72;
/// What is left of its pace then.
const CREEP: f32 = 0.08;
/// The share of an overlap that is undone in a second, and the fastest that this moves anybody.
const STIFFNESS: f32 = 20.0;
const FASTEST_SHOVE: f32 = 3.0;
/// Slower than this, in metres a second, counts as standing.
const STANDING: f32 = 0.1;

/// The velocity of one who means to go at its own, among others who mean to go at theirs.
pub(crate) fn jostled(own: &Neighbour, others: &Neighbours) -> Vec3 {
    let (mut velocity, mut shove) = (own.velocity, Vec3::ZERO);
    for other in others.within(own.position, own.radius + others.greatest_radius).filter(|it| it.agent != own.agent) {
        let (reach, (away, distance)) =
            (own.radius + other.radius, (own.position - other.position).with_y(0.0).normalize_and_length());
        if distance >= reach {
            continue;
        }
        let away = if distance > 1e-4 { away } else { turned(Vec3::X, own.agent.serial() as f32 * 2.4) };
        let closing = (-velocity.dot(away)).max(0.0);
        if goes_first(own, other) {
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
    velocity + shove.clamp_length_max(FASTEST_SHOVE)
}

/// Of two who go the same way, the one in front, so that they queue. Otherwise one who walks, and then the earlier agent.
fn goes_first(own: &Neighbour, other: &Neighbour) -> bool {
    let rank = |it: &Neighbour| (it.velocity.length() > STANDING, std::cmp::Reverse(it.agent));
    let ways = [own, other].map(|it| it.velocity.normalize_or_zero());
    let lead = (own.position - other.position).dot(ways[0] + ways[1]);
    let is_queue = rank(own).0 && rank(other).0 && ways[0].dot(ways[1]) > 0.0 && lead != 0.0;
    if is_queue { lead > 0.0 } else { rank(own) > rank(other) }
}
