//! Naming the places that notes give as coordinates.

use hulldown_core::AgentId;
use rapier3d::math::Vec3;

use crate::frame::{Frame, Piece};

/// A thing names the places within this many metres of its surface.
const NEAR: f32 = 2.0;
/// A piece whose nearest point is within this many metres of the vertical through a place is its floor or its roof.
const UNDERFOOT: f32 = 0.01;
/// A piece that is no taller than this, in metres, and that a place lies in, is its floor too.
const THICKEST_FLOOR: f32 = 1.0;

/// A note about `agent`, with "near gate" or the like after each `(x, y, z)` that has something with a name near it.
pub(super) fn with_landmarks(frame: &Frame, agent: AgentId, note: &str) -> String {
    let mut named = String::with_capacity(note.len());
    for part in note.split_inclusive(')') {
        named.push_str(part);
        // Without a space before them, they are the arguments of an action.
        let inside = part.strip_suffix(')').and_then(|part| part.rsplit_once(" ("));
        if let Some(name) = inside.and_then(|(_, inside)| landmark(frame, agent, point(inside)?)) {
            named.extend([" near ", &name]);
        }
    }
    named
}

fn point(text: &str) -> Option<Vec3> {
    let numbers: Vec<f32> = text.split(", ").map(|number| number.parse().ok()).collect::<Option<_>>()?;
    Some(Vec3::from_array(numbers.try_into().ok()?)).filter(|point| point.is_finite())
}

fn landmark(frame: &Frame, agent: AgentId, place: Vec3) -> Option<String> {
    let others = frame.agents.iter().filter(|other| other.id != agent);
    let agents =
        others.filter_map(|it| Some((it.centre.distance(place) - it.radius(), it.setup.profile.name.as_deref()?)));
    let clues = frame.clues.iter().map(|clue| (clue.settings.position.distance(place), clue.label()));
    let pieces = frame.pieces().filter_map(|piece| Some((distance_beside(piece, place)?, piece.name.as_deref()?)));
    let near = agents.chain(clues).chain(pieces).filter(|(distance, _)| *distance <= NEAR);
    near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name.to_owned())
}

/// `None` for a whole level, for the floor, and for what a scene has only numbered.
fn distance_beside(piece: &Piece, place: Vec3) -> Option<f32> {
    let is_numbered = piece.name.as_deref()?.strip_prefix("obstacle ").is_some_and(|it| it.parse::<u32>().is_ok());
    if is_numbered || !piece.form.is_convex() || piece.form.as_halfspace().is_some() {
        return None;
    }
    let bounds = piece.form.compute_aabb(&piece.pose);
    let offset = place.clamp(bounds.mins, bounds.maxs) - place;
    let is_in_line = offset.x.abs() + offset.z.abs() < UNDERFOOT;
    let is_floor = place.y > bounds.maxs.y - UNDERFOOT * 10.0 || bounds.extents().y <= THICKEST_FLOOR;
    (!(is_in_line && is_floor) && offset.length() <= NEAR)
        .then(|| piece.form.distance_to_point(&piece.pose, place, true))
}
