//! The level and the agents as solids.

use std::collections::BTreeMap;

use egui::{Color32, Pos2};
use hulldown::frame::{AgentFrame, Piece};
use hulldown::rapier3d::math::Vec3;
use hulldown::rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use hulldown::rapier3d::prelude::{SharedShape, Triangle};
use hulldown::{AgentId, Blocker, Frame, Life, Tint, Why};

use super::cutaway::Cutaway;
use crate::camera::Lens;
use crate::gpu::{Finish, Picture};
use crate::theme::Theme;

/// An agent is drawn at least this many points across its radius, or a crowd from afar would be empty.
const LEAST_RADIUS: f32 = 2.2;

/// The pointer finds an agent this many points from its centre, however small it is.
const PICK_RADIUS: f32 = 12.0;

/// Points round the part of the world worth looking at: where the agents are, or the level if there are none.
pub(super) fn points_of_interest<'a>(frames: impl Iterator<Item = &'a Frame> + Clone) -> Vec<Vec3> {
    let finite = |bounds: &Aabb| bounds.mins.is_finite() && bounds.maxs.is_finite() && bounds.extents().length() < 1e7;
    let merged = |all: &[Aabb]| all.iter().copied().reduce(|a, b| a.merged(&b));
    let agents = frames.clone().flat_map(|frame| &frame.agents);
    let mut shown: Vec<Aabb> = agents.map(AgentFrame::bounds).filter(finite).collect();
    let pieces = frames.take(1).flat_map(Frame::pieces).filter(|piece| shown.is_empty() || !is_ground(piece));
    let mut pieces: Vec<Aabb> = pieces.map(detailed_part).filter(finite).collect();

    if let Some(middle) = shown.get(shown.len() / 2).map(Aabb::center) {
        // One stray agent far away must not shrink all the others to nothing.
        let distance = |bounds: &Aabb| bounds.center().distance(middle);
        shown.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        let usual = distance(&shown[shown.len() * 3 / 4]).max(100.0);
        shown.retain(|bounds| distance(bounds) <= usual * 10.0);
    }
    if let Some(crowd) = merged(&shown) {
        let margin = Vec3::new(1.0, 0.0, 1.0) * (crowd.extents().max_element() * 0.06).max(3.0);
        shown.iter_mut().for_each(|it| *it = Aabb::new(it.mins - margin, it.maxs + margin + Vec3::Y * margin.x * 0.5));
        // A level that is little larger than the agents' spread is shown whole; of a larger one, what stands among them.
        let spread = (crowd.extents() + margin * 2.0).length();
        if merged(&pieces).is_some_and(|level| level.merged(&crowd).extents().length() > spread * 1.3) {
            pieces.retain(|piece| piece.intersects(&crowd) && piece.extents().length() < spread * 0.7);
        }
    }
    shown.append(&mut pieces);
    if shown.len() > 500 {
        shown = Vec::from_iter(merged(&shown));
    }
    shown.iter().flat_map(Aabb::vertices).collect()
}

/// The box round a piece, or round nearly all the corners of a mesh: a town's slab has few, and its houses many.
fn detailed_part(piece: &Piece) -> Aabb {
    let whole = piece.form.compute_aabb(&piece.pose);
    let Some(corners) = piece.form.as_trimesh().map(|mesh| mesh.vertices()).filter(|it| it.len() > 500) else {
        return whole;
    };
    let some = || corners.iter().step_by(corners.len() / 4000 + 1).map(|&corner| piece.pose * corner);
    let ends = [0, 1, 2].map(|axis| {
        let mut along: Vec<f32> = some().map(|corner| corner[axis]).collect();
        along.sort_by(f32::total_cmp);
        [along[along.len() / 100], along[along.len() - 1 - along.len() / 100]]
    });
    let most = Aabb::new(ends.map(|it| it[0]).into(), ends.map(|it| it[1]).into());
    if most.extents().length() * 2.0 < whole.extents().length() { most } else { whole }
}

/// The agent under the pointer. Agents show through walls, so walls do not hide them from it.
pub(super) fn agent_at(frame: &Frame, lens: &Lens, at: Pos2, except: Option<AgentId>) -> Option<AgentId> {
    let nearness = |agent: &AgentFrame| {
        let away = lens.project(agent.centre)?.distance(at);
        let hit = || away < 400.0 && away <= agent.radius() * lens.scale(agent.centre);
        (away <= PICK_RADIUS || hit()).then_some((agent.id, away))
    };
    let candidates = frame.agents.iter().filter(|agent| Some(agent.id) != except).filter_map(nearness);
    candidates.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(agent, _)| agent)
}

/// Whether a piece is something to stand on rather than a building.
pub(super) fn is_ground(piece: &Piece) -> bool {
    let size = piece.form.compute_local_aabb().extents();
    piece.form.as_heightfield().is_some()
        || piece.form.as_halfspace().is_some()
        || size.x.min(size.z) > 15f32.max(size.y * 2.0)
}

/// The same, or a mesh, which may be a whole level.
pub(super) fn is_floor(piece: &Piece) -> bool {
    is_ground(piece) || piece.form.as_trimesh().is_some() && piece.blocks_sight
}

/// The lowest point of anything.
pub(super) fn lowest(frame: &Frame) -> Option<f32> {
    let bottoms = frame.scenery.pieces.iter().map(|piece| piece.form.compute_aabb(&piece.pose).mins.y);
    bottoms.chain(frame.agents.iter().map(|agent| agent.bounds().mins.y)).reduce(f32::min).filter(|it| it.abs() < 1e7)
}

/// `lit` is drawn in the colour of warning, and the blockers of `why` in that of danger.
pub(super) fn draw_level(
    picture: &mut Picture,
    frame: &Frame,
    cutaway: &Cutaway,
    why: Option<&Why>,
    lit: Option<(u32, u32)>,
    theme: Theme,
) {
    let mut has_ground = false;
    for piece in frame.pieces() {
        let ground = is_floor(piece);
        has_ground |= ground;
        let base = if ground { theme.ground() } else { theme.building() };
        let blocks = why.is_some_and(|why| why.is_blocked_by(Blocker::Piece(piece.id)));
        let (colour, finish) = match () {
            // Of a whole level in one piece, only the surface that blocks is lit.
            () if blocks && ground => (base, Finish::Ground),
            () if blocks => (base.lerp_to_gamma(theme.tint(Tint::Danger), 0.6), Finish::Lit),
            () if lit == Some(piece.id) => (base.lerp_to_gamma(theme.tint(Tint::Warning), 0.5), Finish::Lit),
            () if piece.solid && !piece.blocks_sight => (theme.tint(Tint::Info), Finish::Level),
            () if ground => (base, Finish::Ground),
            () => (base, Finish::Level),
        };
        let opacity = match (piece.solid, piece.blocks_sight) {
            (true, true) => 255,
            (true, false) => 70,
            (false, true) => 110,
            (false, false) => 18,
        };
        let finish = if finish == Finish::Ground && cutaway.is_open(piece) { Finish::Shell } else { finish };
        picture.solid(&piece.form, &piece.pose, rgba(colour, opacity), finish);
        let stops = why.iter().flat_map(|why| &why.rays).filter_map(|ray| ray.stop);
        let stops = stops.filter(|&(_, by)| ground && by == Blocker::Piece(piece.id));
        let lit: BTreeMap<_, _> = stops.flat_map(|(point, _)| surface_at(piece, point)).collect();
        for Triangle { a, b, c } in lit.into_values() {
            picture.fill([a, b, c].map(|corner| piece.pose * corner), [rgba(theme.tint(Tint::Danger), 130); 3]);
        }
    }
    if !has_ground {
        draw_floor(picture, frame, theme);
    }
}

/// The triangles of the node of a mesh that a point lies on, if that is small; or else those near it in the same plane.
fn surface_at(piece: &Piece, point: Vec3) -> Vec<(u32, Triangle)> {
    let Some((mesh, own)) = piece.form.as_trimesh().zip(piece.triangle_at(point)) else { return Vec::new() };
    let with_corners = |index: u32| (index, mesh.triangle(index));
    let node =
        piece.group_at(point).map(|it| it.1).filter(|it| it.len() < 5000 && it.end as usize <= mesh.num_triangles());
    let node: Vec<_> = node.into_iter().flatten().map(with_corners).collect();
    let (local, normal) = (piece.pose.inverse_transform_point(point), mesh.triangle(own).normal().unwrap_or_default());
    if !node.is_empty() && node.iter().all(|(_, it)| it.a.distance(local) < 20.0) {
        return node;
    }
    let is_in_plane = |it: &Triangle| [it.a, it.b, it.c].iter().all(|corner| (corner - local).dot(normal).abs() < 0.05);
    let near = Aabb::from_half_extents(local, Vec3::splat(1.5));
    mesh.bvh().intersect_aabb(&near).map(with_corners).filter(|(index, it)| *index == own || is_in_plane(it)).collect()
}

/// Agents that float in a void are hard to place, so a scene with no ground is shown a see-through grid under them.
fn draw_floor(picture: &mut Picture, frame: &Frame, theme: Theme) {
    if let Some(bottom) = lowest(frame) {
        let pose = hulldown::rapier3d::math::Pose::from_translation(Vec3::Y * (bottom - 0.02));
        picture.solid(&SharedShape::halfspace(Vec3::Y), &pose, rgba(theme.ground(), 170), Finish::Ground);
    }
}

/// Whether the camera in an eye shows another: only if the agent senses it, or it is a comrade.
pub(super) fn shows_to(eye: Option<&AgentFrame>, other: &AgentFrame) -> bool {
    let is_comrade =
        |eye: &AgentFrame| eye.setup.profile.team.is_some() && eye.setup.profile.team == other.setup.profile.team;
    eye.is_none_or(|eye| eye.id != other.id && (eye.senses(other.id).is_some() || is_comrade(eye)))
}

/// `inside` is the agent whose eye the camera is in.
pub(super) fn draw_agents(
    picture: &mut Picture,
    frame: &Frame,
    lens: &Lens,
    why: Option<&Why>,
    inside: Option<&AgentFrame>,
    theme: Theme,
) {
    for agent in frame.agents.iter().filter(|agent| shows_to(inside, agent)) {
        let team = theme.team(agent.setup.profile.team);
        let blocks = why.is_some_and(|why| why.is_blocked_by(Blocker::Agent(agent.id)));
        let colour = match agent.setup.profile.life {
            _ if blocks => theme.tint(Tint::Danger),
            Life::Living => team,
            Life::Dying => team.lerp_to_gamma(theme.wreck(), 0.55),
            _ => team.lerp_to_gamma(theme.wreck(), 0.8),
        };
        let (radius, scale) = (agent.radius(), lens.scale(agent.centre));
        if agent.parts.is_empty() || radius * scale < LEAST_RADIUS {
            let radius = (LEAST_RADIUS / scale).max(if agent.parts.is_empty() { 0.2 } else { radius });
            picture.ball(agent.centre, radius, rgba(colour, 255));
            continue;
        }
        for part in &agent.parts {
            // Other bodies are paler, so that a turret stands out from its hull.
            let colour =
                colour.lerp_to_gamma(Color32::WHITE, if part.body > 0 && agent.is_living() { 0.22 } else { 0.0 });
            picture.solid(
                &part.form,
                &agent.pose_of(part),
                rgba(colour, if part.solid { 255 } else { 40 }),
                Finish::Agent,
            );
        }
        if let [part] = &agent.parts[..]
            && agent.is_living()
            && radius * scale > 5.0
        {
            // A plain shape shows no front, so it is given a nose.
            let half = part.form.compute_local_aabb().half_extents();
            let nose = agent.centre + agent.pose.rotation * Vec3::new(0.0, half.y * 0.45, -half.z * 0.9);
            picture.ball(nose, half.min_element() * 0.36, rgba(colour.lerp_to_gamma(Color32::WHITE, 0.65), 255));
        }
    }
}

/// The rays of an explanation: solid as far as they get, and faint from there on.
pub(super) fn draw_rays(picture: &mut Picture, why: &Why, theme: Theme) {
    for ray in &why.rays {
        let tint = match (ray.stop, ray.shows) {
            (Some(_), _) => Tint::Danger,
            (None, true) => Tint::Good,
            (None, false) => Tint::Neutral,
        };
        let (colour, end) = (theme.tint(tint), ray.stop.map_or(ray.point, |(stop, _)| stop));
        picture.line(why.eye, end, rgba(colour, if tint == Tint::Neutral { 140 } else { 235 }), 1.4);
        picture.line(end, end, rgba(colour, 255), if ray.stop.is_some() { 6.0 } else { 2.5 });
        if ray.stop.is_some() {
            picture.line(end, ray.point, rgba(colour, 90), 1.0);
        }
    }
}

pub(super) fn rgba(colour: Color32, opacity: u8) -> [u8; 4] {
    [colour.r(), colour.g(), colour.b(), opacity]
}
