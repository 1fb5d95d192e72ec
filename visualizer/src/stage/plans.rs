//! What a designer has laid out, and what an audit has found, drawn on the level.

use hulldown::{Frame, Tint, Vec3};
use hulldown_scenes::editing::{List, Thing};
use hulldown_scenes::{AuditReport, heat};

use super::level::rgba;
use crate::gpu::Picture;
use crate::theme::Theme;

/// With more agents than this, only the selected one's route is drawn.
const FEW: usize = 40;
const LIFT: Vec3 = Vec3::new(0.0, 0.06, 0.0);

/// Patrols and paths, and the selected lamp or clue. `point` is the selected point of a route.
pub(super) fn draw_things(
    picture: &mut Picture,
    frame: &Frame,
    things: &[Thing],
    selected: Option<&Thing>,
    point: Option<usize>,
    theme: Theme,
) {
    let shown = if frame.agents.len() <= FEW { things } else { selected.map_or(&[][..], std::slice::from_ref) };
    for thing in shown.iter().filter(|thing| !thing.points.is_empty()) {
        let (team, is_selected) =
            (frame.agent_named(&thing.name).and_then(|it| it.setup.profile.team), selected == Some(thing));
        let colour = rgba(theme.team(team), if is_selected { 240 } else { 90 });
        let round = thing.points.iter().chain(thing.points.first().filter(|_| thing.has_body));
        thing.points.iter().zip(round.skip(1)).for_each(|(from, to)| picture.line(from + LIFT, to + LIFT, colour, 1.2));
        for (index, at) in thing.points.iter().map(|point| point + LIFT).enumerate() {
            let is_held = is_selected && point == Some(index);
            picture.line(
                at,
                at,
                if is_held { rgba(theme.tint(Tint::Warning), 255) } else { colour },
                if is_selected { 6.0 } else { 3.0 },
            );
        }
    }
    if let Some(marker) = selected.filter(|it| matches!(it.list, List::Light | List::Clue)) {
        draw_cross(picture, marker.position, theme);
    }
}

pub(super) fn draw_cross(picture: &mut Picture, at: Vec3, theme: Theme) {
    for axis in Vec3::AXES {
        picture.line(at - axis * 0.5, at + axis * 0.5, rgba(theme.tint(Tint::Warning), 255), 2.0);
    }
}

/// The heat map up to the height of the cut, and the route or where it is barred.
pub(super) fn draw_audit(picture: &mut Picture, report: &AuditReport, cut: Option<f32>, theme: Theme) {
    let half = report.coverage.resolution * 0.5;
    for spot in report.coverage.spots.iter().filter(|spot| cut.is_none_or(|height| spot.position.y < height)) {
        let ([red, green, blue], middle) = (heat(spot.watched), spot.position + LIFT);
        let [a, b, c, d] =
            [(-half, -half), (half, -half), (half, half), (-half, half)].map(|(x, z)| middle + Vec3::new(x, 0.0, z));
        [[a, b, c], [a, c, d]].into_iter().for_each(|corners| picture.fill(corners, [[red, green, blue, 170]; 3]));
    }
    let Some(way) = &report.way_past else { return };
    for leg in way.route.iter().flat_map(|route| route.windows(2)) {
        let width = if leg[0].position == leg[1].position { 6.0 } else { 3.0 };
        picture.line(leg[0].position, leg[1].position, rgba(theme.tint(Tint::Good), 255), width);
    }
    way.barrier.iter().for_each(|barrier| draw_cross(picture, barrier.position, theme));
}
