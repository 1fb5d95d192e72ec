//! What is left out of a level so that one can see in, and what then lies under the pointer.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::Pos2;
use hulldown::frame::{AgentFrame, Piece};
use hulldown::rapier3d::math::Vec3;
use hulldown::rapier3d::prelude::{Ray, SharedShape, TriMesh};
use hulldown::{Form, Frame};

use crate::camera::Lens;

/// A surface whose normal points up by this much is a floor.
const FLOOR: f32 = 0.6;
/// How far above its floor a storey is cut, and the least height of a storey.
pub(crate) const STOREY: f32 = 2.3;

/// Where the level is cut.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Cut {
    /// Under the roof of the selected agent, or of the agents if they are few.
    #[default]
    Automatic,
    Nowhere,
    At(f32),
}

/// What is left out now.
#[derive(Default)]
pub(super) struct Cutaway {
    /// All above this.
    pub(super) height: Option<f32>,
    /// Whether the faces of a shell are left out where they are seen from outside.
    opens_shells: bool,
    /// Each mesh, and whether it is a shell.
    meshes: Vec<(Form, bool)>,
}

/// A point of the level that shows.
#[derive(Clone, Copy)]
pub(super) struct Hit<'a> {
    pub(super) piece: &'a Piece,
    pub(super) point: Vec3,
    /// Towards the camera.
    normal: Vec3,
}

impl Cutaway {
    pub(super) fn update(&mut self, frame: &Frame, cut: Cut, selected: Option<&AgentFrame>, is_inside: bool) {
        let old = std::mem::take(&mut self.meshes);
        for (piece, mesh) in frame.pieces().filter_map(|piece| Some((piece, piece.form.as_trimesh()?))).take(64) {
            let known = old.iter().find(|(form, _)| is_same_shape(form, &piece.form)).map(|it| it.1);
            self.meshes.push((
                piece.form.clone(),
                known.unwrap_or_else(|| is_shell(mesh, piece.pose.rotation.inverse() * Vec3::Y)),
            ));
        }
        self.opens_shells = cut != Cut::Nowhere && !is_inside;
        self.height = match (cut, selected) {
            (Cut::At(height), _) => Some(height),
            _ if !self.opens_shells => None,
            (_, Some(agent)) => self.under_roofs(frame, [agent].into_iter()),
            // An open shell shows all its storeys at once.
            _ if self.meshes.iter().any(|&(_, is_shell)| is_shell) => None,
            _ => self.under_roofs(frame, frame.agents.iter().filter(|_| frame.agents.len() <= 24)),
        };
    }

    pub(super) fn is_open(&self, piece: &Piece) -> bool {
        self.opens_shells && self.meshes.iter().any(|(form, is_shell)| *is_shell && is_same_shape(form, &piece.form))
    }

    /// The height to cut the level at so that these agents can be seen, if any has a roof over it.
    fn under_roofs<'a>(&self, frame: &Frame, agents: impl Iterator<Item = &'a AgentFrame>) -> Option<f32> {
        let (mut lowest_roof, mut highest_head) = (None::<f32>, f32::MIN);
        for agent in agents {
            let head = agent.centre.with_y(agent.bounds().maxs.y);
            highest_head = highest_head.max(head.y);
            // From above, so that a ceiling which is left out anyway does not count.
            let lowest = |piece| {
                let first = self.meet(piece, Ray::new(head + Vec3::Y * 200.0, Vec3::NEG_Y));
                first
                    .filter(|hit| hit.point.y > head.y)
                    .and_then(|_| piece.form.cast_ray(&piece.pose, &Ray::new(head, Vec3::Y), 1e7, false))
            };
            if let Some(distance) = frame.pieces().filter(|piece| piece.solid).filter_map(lowest).reduce(f32::min) {
                lowest_roof = Some(lowest_roof.unwrap_or(f32::MAX).min(head.y + distance));
            }
        }
        // Never below anyone's head, or that one would float; and in steps, so that the cut does not quiver.
        lowest_roof.map(|roof| ((roof - 0.3).min(highest_head + 1.5).max(highest_head) * 4.0).floor() / 4.0)
    }

    fn meet<'a>(&self, piece: &'a Piece, mut ray: Ray) -> Option<Hit<'a>> {
        let shell = piece.form.as_trimesh().filter(|_| self.is_open(piece));
        for _ in 0..64 {
            let hit = piece.form.cast_ray_and_get_normal(&piece.pose, &ray, 1e7, false)?;
            let point = ray.point_at(hit.time_of_impact);
            if !shell.is_some_and(|mesh| mesh.is_backface(hit.feature)) {
                return Some(Hit { piece, point, normal: hit.normal * -hit.normal.dot(ray.dir).signum() });
            }
            ray.origin = point + ray.dir * 0.01;
        }
        None
    }

    /// The first of the pieces that `counts` takes which a ray meets where it shows.
    pub(super) fn cast<'a>(&self, frame: &'a Frame, mut ray: Ray, counts: impl Fn(&Piece) -> bool) -> Option<Hit<'a>> {
        if let Some(height) = self.height.filter(|&height| ray.origin.y > height) {
            ray.origin = (ray.dir.y < 0.0).then(|| ray.point_at((height - ray.origin.y) / ray.dir.y))?;
        }
        let hits = frame.pieces().filter(|piece| counts(piece)).filter_map(|piece| self.meet(piece, ray));
        hits.min_by(|a, b| a.point.distance(ray.origin).total_cmp(&b.point.distance(ray.origin)))
    }

    /// What is under the pointer.
    pub(super) fn piece_at<'a>(&self, frame: &'a Frame, lens: &Lens, at: Pos2) -> Option<Hit<'a>> {
        self.cast(frame, lens.ray(at), |piece| piece.solid || piece.blocks_sight || piece.density.is_some())
    }

    /// The floor that a ray meets, or that at the foot of the wall that it meets. One piece may be passed through.
    pub(super) fn floor(&self, frame: &Frame, ray: Ray, except: Option<(u32, u32)>) -> Option<Vec3> {
        let counts = |piece: &Piece| piece.solid && Some(piece.id) != except;
        let hit = self.cast(frame, ray, counts)?;
        let foot = || self.cast(frame, Ray::new(hit.point + hit.normal * 0.4, Vec3::NEG_Y), counts);
        Some(hit).filter(|hit| hit.normal.y >= FLOOR).or_else(foot).map(|hit| hit.point)
    }
}

/// Comparing two meshes by their triangles would be too slow to do on each frame.
fn is_same_shape(a: &SharedShape, b: &SharedShape) -> bool {
    Arc::ptr_eq(&a.0, &b.0)
}

/// Whether a mesh is the inner skin of rooms, as a game's level mostly is: its floors lie lower than its ceilings.
fn is_shell(mesh: &TriMesh, up: Vec3) -> bool {
    let (mut areas, mut heights) = ([0.0_f64; 2], [0.0_f64; 2]);
    for triangle in mesh.triangles() {
        let upward = f64::from(triangle.scaled_normal().dot(up));
        areas[usize::from(upward < 0.0)] += upward.abs();
        heights[usize::from(upward < 0.0)] += upward.abs() * f64::from(triangle.center().dot(up));
    }
    areas[1] > areas[0] * 0.25 && areas[0] > areas[1] * 0.25 && heights[0] / areas[0] + 1.0 < heights[1] / areas[1]
}

/// The heights at which there is much floor, from the lowest up.
pub(crate) fn storeys(frame: &Frame) -> Vec<f32> {
    let mut areas = BTreeMap::<i32, f32>::new();
    // One huge slab must not outweigh the houses on it.
    let mut add = |height: f32, area: f32| *areas.entry((height * 2.0).round() as i32).or_default() += area.min(400.0);
    for piece in frame.pieces().filter(|piece| piece.solid) {
        let bounds = piece.form.compute_aabb(&piece.pose);
        if let Some(mesh) = piece.form.as_trimesh() {
            let floors = mesh
                .triangles()
                .filter(|it| it.normal().is_some_and(|normal| (piece.pose.rotation * normal).y > FLOOR));
            floors.for_each(|floor| add((piece.pose * floor.center()).y, floor.area()));
        } else if piece.form.as_halfspace().is_some() {
            add(piece.pose.translation.y, f32::MAX);
        } else if piece.form.is_convex() && bounds.extents().x.min(bounds.extents().z) > 2.0 {
            add(bounds.maxs.y, bounds.extents().x * bounds.extents().z);
        }
    }
    let (total, mut largest) = (areas.values().sum::<f32>(), Vec::from_iter(areas));
    largest.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut heights: Vec<f32> = Vec::new();
    for height in largest.into_iter().filter(|it| it.1 > total * 0.025).map(|(half_metres, _)| half_metres as f32 / 2.0)
    {
        heights.extend(heights.iter().all(|other| (other - height).abs() > STOREY).then_some(height));
    }
    heights.sort_by(f32::total_cmp);
    heights
}
