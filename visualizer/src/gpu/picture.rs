//! The list of what to draw, made without a graphics device.

use std::collections::BTreeMap;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use egui::Color32;
use hulldown::rapier3d::glamx::{Mat3, Mat4, Quat};
use hulldown::rapier3d::math::{Pose, Vec3};
use hulldown::rapier3d::parry::shape::{SharedShape, TypedShape};

use super::mesh::Unit;
use crate::camera::Lens;

pub(super) const SHADOW_SIZE: u32 = 2048;

/// How a solid is drawn. The flags match those in the shader.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Finish {
    /// Part of the level: cut away above the chosen height, and fading with distance.
    Level = 1,
    /// Level, with a grid and contours on what faces up.
    Ground = 3,
    /// Ground whose faces are left out where they are seen from behind.
    Shell = 11,
    /// Level that is lit up, and so is never cut away.
    Lit = 6,
    /// Shows through walls.
    Agent = 4,
}

/// The order of drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Pass {
    Level,
    Agents,
    SeeThrough,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum MeshKey {
    Unit(Unit),
    /// The address of a shape that [`Picture::shapes`] keeps alive.
    Shape(usize),
}

#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Instance {
    axes: [[f32; 3]; 3],
    origin: [f32; 3],
    colour: [u8; 4],
    flags: u32,
}

#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Stroke {
    ends: [[f32; 3]; 2],
    colour: [u8; 4],
    width: f32,
}

#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Corner {
    position: [f32; 3],
    colour: [u8; 4],
}

#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Globals {
    view: [f32; 16],
    sun_view: [f32; 16],
    sun: [f32; 4],
    eye: [f32; 4],
    pub(super) sky: [f32; 4],
    grid: [f32; 4],
    screen: [f32; 4],
}

/// Everything is stored relative to the camera's focus, so that a level far from the origin does not jitter.
pub(crate) struct Picture {
    origin: Vec3,
    horizon: f32,
    pub(super) size: [u32; 2],
    pub(super) globals: Globals,
    pub(super) solids: BTreeMap<(Pass, MeshKey), Vec<Instance>>,
    pub(super) shapes: BTreeMap<usize, (SharedShape, Vec3)>,
    pub(super) lines: Vec<Stroke>,
    pub(super) fills: Vec<Corner>,
    /// Whether agents and lines show faintly behind walls.
    pub(super) has_ghosts: bool,
}

impl Picture {
    /// An empty picture. The level is left out above the height `cut`.
    pub(crate) fn new(lens: &Lens, pixels_per_point: f32, sky: Color32, cut: Option<f32>) -> Self {
        let size = (lens.rect.size() * pixels_per_point).round().max(egui::Vec2::splat(1.0));
        let sun = Vec3::new(-0.68, 0.68, 0.26).normalize();
        let reach = lens.reach * 1.5;
        let step = 10f32.powf((lens.reach / 2.5).log10().floor()).clamp(1.0, 1e4);
        let (origin, horizon) = (lens.focus, lens.reach * 7.0);
        let globals = Globals {
            view: lens.matrix().to_cols_array(),
            sun_view: sun_view(sun, origin, reach).to_cols_array(),
            sun: sun.extend(2.0 * reach / SHADOW_SIZE as f32).into(),
            eye: lens.offset.extend(horizon).into(),
            sky: sky.to_normalized_gamma_f32(),
            grid: origin.rem_euclid(Vec3::splat(step)).extend(step).into(),
            screen: [size.x, size.y, pixels_per_point, cut.map_or(f32::MAX, |height| height - origin.y)],
        };
        let (solids, shapes, lines, fills) = Default::default();
        Self {
            origin,
            horizon,
            size: [size.x as u32, size.y as u32],
            globals,
            solids,
            shapes,
            lines,
            fills,
            has_ghosts: true,
        }
    }

    /// Shows only what an eye would: nothing through walls, and nothing beyond its range.
    pub(crate) fn look_as(&mut self, range: Option<f32>) {
        (self.has_ghosts, self.globals.eye[3]) = (false, range.map_or(self.horizon, |range| range.max(1.0) * 1.3));
    }

    /// Whether drawing it would give the same pixels.
    pub(super) fn same_as(&self, other: &Self) -> bool {
        (&self.globals, &self.lines, &self.fills, &self.solids)
            == (&other.globals, &other.lines, &other.fills, &other.solids)
    }

    /// A line `width` points wide. The colour is sRGB with straight alpha.
    pub(crate) fn line(&mut self, from: Vec3, to: Vec3, colour: [u8; 4], width: f32) {
        if from.is_finite() && to.is_finite() {
            self.lines.push(Stroke { ends: [from, to].map(|end| (end - self.origin).into()), colour, width });
        }
    }

    /// A see-through triangle.
    pub(crate) fn fill(&mut self, corners: [Vec3; 3], colours: [[u8; 4]; 3]) {
        let corner = |(position, colour): (Vec3, _)| Corner { position: (position - self.origin).into(), colour };
        self.fills.extend(corners.into_iter().zip(colours).map(corner));
    }

    /// A ball that shows through walls, as an agent does.
    pub(crate) fn ball(&mut self, centre: Vec3, radius: f32, colour: [u8; 4]) {
        let (origin, size) = (centre - self.origin, Vec3::splat(radius));
        self.place(MeshKey::Unit(Unit::Ball), origin, Quat::IDENTITY, size, colour, Finish::Agent);
    }

    /// Any shape. It is see-through if the colour is.
    pub(crate) fn solid(&mut self, shape: &SharedShape, pose: &Pose, colour: [u8; 4], finish: Finish) {
        if !(pose.translation.is_finite() && pose.rotation.is_finite()) {
            return;
        }
        let origin = pose.translation - self.origin;
        let upright = |radius: f32, half_height: f32, border: f32| Vec3::new(radius, half_height, radius) + border;
        let unit = |picture: &mut Self, unit, size: Vec3| {
            picture.place(MeshKey::Unit(unit), origin, pose.rotation, size, colour, finish);
        };
        match shape.as_typed_shape() {
            TypedShape::Ball(s) => unit(self, Unit::Ball, Vec3::splat(s.radius)),
            TypedShape::Cuboid(s) => unit(self, Unit::Cube, s.half_extents),
            TypedShape::RoundCuboid(s) => unit(self, Unit::Cube, s.inner_shape.half_extents + s.border_radius),
            TypedShape::Cylinder(s) => unit(self, Unit::Cylinder, upright(s.radius, s.half_height, 0.0)),
            TypedShape::RoundCylinder(s) => {
                unit(self, Unit::Cylinder, upright(s.inner_shape.radius, s.inner_shape.half_height, s.border_radius));
            }
            TypedShape::Cone(s) => unit(self, Unit::Cone, upright(s.radius, s.half_height, 0.0)),
            TypedShape::RoundCone(s) => {
                unit(self, Unit::Cone, upright(s.inner_shape.radius, s.inner_shape.half_height, s.border_radius));
            }
            TypedShape::Capsule(s) => {
                let [a, b] = [s.segment.a, s.segment.b].map(|end| origin + pose.rotation * end);
                let turn = Quat::from_rotation_arc(Vec3::Y, (b - a).normalize_or(Vec3::Y));
                let size = upright(s.radius, a.distance(b) / 2.0, 0.0);
                self.place(MeshKey::Unit(Unit::Cylinder), a.midpoint(b), turn, size, colour, finish);
                for end in [a, b] {
                    self.place(MeshKey::Unit(Unit::Ball), end, turn, Vec3::splat(s.radius), colour, finish);
                }
            }
            TypedShape::HalfSpace(s) => {
                let normal = (pose.rotation * s.normal).normalize_or(Vec3::Y);
                let (nearest, turn) = (normal * origin.dot(normal), Quat::from_rotation_arc(Vec3::Y, normal));
                self.place(MeshKey::Unit(Unit::Square), nearest, turn, Vec3::splat(self.horizon), colour, finish);
            }
            TypedShape::Compound(s) => {
                s.shapes().iter().for_each(|(offset, part)| self.solid(part, &(*pose * *offset), colour, finish));
            }
            TypedShape::Segment(s) => self.line(*pose * s.a, *pose * s.b, colour, 2.0),
            TypedShape::Polyline(s) => s.segments().for_each(|s| self.line(*pose * s.a, *pose * s.b, colour, 2.0)),
            _ => {
                let address = Arc::as_ptr(&shape.0).addr();
                let kept = self.shapes.entry(address);
                let centre = kept.or_insert_with(|| (shape.clone(), shape.compute_local_aabb().center())).1;
                let origin = origin + pose.rotation * centre;
                self.place(MeshKey::Shape(address), origin, pose.rotation, Vec3::ONE, colour, finish);
            }
        }
    }

    fn place(&mut self, mesh: MeshKey, origin: Vec3, turn: Quat, size: Vec3, colour: [u8; 4], finish: Finish) {
        let pass = match finish {
            _ if colour[3] < 255 => Pass::SeeThrough,
            Finish::Agent => Pass::Agents,
            _ => Pass::Level,
        };
        let axes = (Mat3::from_quat(turn) * Mat3::from_diagonal(size)).to_cols_array_2d();
        let instance = Instance { axes, origin: origin.into(), colour, flags: finish as u32 };
        self.solids.entry((pass, mesh)).or_default().push(instance);
    }
}

/// The sun's view of a box about the focus. It moves in whole texels, or shadows would crawl as the camera pans.
fn sun_view(sun: Vec3, focus: Vec3, reach: f32) -> Mat4 {
    let right = Vec3::Y.cross(sun).normalize();
    let to_sun_space = Mat3::from_cols(right, sun.cross(right), sun).transpose();
    let slip = (to_sun_space * focus).rem_euclid(Vec3::splat(2.0 * reach / SHADOW_SIZE as f32));
    Mat4::from_translation(Vec3::new(0.0, 0.0, 0.5))
        * Mat4::from_scale(Vec3::new(1.0, 1.0, 0.2) / reach)
        * Mat4::from_translation(slip)
        * Mat4::from_mat3(to_sun_space)
}
