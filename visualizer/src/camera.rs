//! Where the picture is taken from.

use std::f32::consts::FRAC_PI_2;

use egui::{Pos2, Rect, pos2};
use hulldown::rapier3d::glamx::{Mat4, Quat, Vec4};
use hulldown::rapier3d::math::{Pose, Vec3};
use hulldown::rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use hulldown::rapier3d::prelude::Ray;

/// The ways to look at a frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Camera {
    /// Circles a point on the ground.
    #[default]
    Orbit,
    /// Looks straight down, like a map.
    TopDown,
    /// Stays behind the selected agent.
    Follow,
    /// Looks through the selected agent's eye.
    Eye,
}

impl Camera {
    pub(crate) const ALL: [Self; 4] = [Self::Orbit, Self::TopDown, Self::Follow, Self::Eye];

    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Orbit => "Orbit",
            Self::TopDown => "Top-down",
            Self::Follow => "Follow",
            Self::Eye => "Eye",
        }
    }
}

/// The agent that the camera follows or looks through.
#[derive(Clone, Copy)]
pub(crate) struct Subject {
    pub(crate) centre: Vec3,
    pub(crate) size: f32,
    pub(crate) eye: Pose,
    pub(crate) fov_degrees: f32,
}

/// The camera's controls. The orbit and the map share a focus, so switching between them keeps the place.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rig {
    pub(crate) camera: Camera,
    pub(crate) focus: Vec3,
    /// Half the height of the view at the focus, in metres.
    pub(crate) span: f32,
    pub(crate) yaw: f32,
    pub(crate) pitch: f32,
    /// The following camera's yaw, pitch, and span in sizes of its subject.
    pub(crate) behind: (f32, f32, f32),
}

impl Default for Rig {
    fn default() -> Self {
        Self { camera: Camera::Orbit, focus: Vec3::ZERO, span: 20.0, yaw: 0.3, pitch: 0.8, behind: (0.0, 0.42, 3.0) }
    }
}

impl Rig {
    /// Looks from as near as shows all these points, in the middle of the picture.
    pub(crate) fn fit(&mut self, points: &[Vec3], rect: Rect) {
        let Some(bounds) = points.iter().map(|&point| Aabb::new(point, point)).reduce(|a, b| a.merged(&b)) else {
            return;
        };
        (self.focus, self.span) = (bounds.center(), (bounds.half_extents().length() * 1.2).clamp(2.0, 1e6));
        // Perspective makes each guess a little wrong, so it is improved a few times.
        for _ in 0..12 {
            let lens = self.lens(rect, None);
            let shown = Rect::from_points(&points.iter().filter_map(|&point| lens.project(point)).collect::<Vec<_>>());
            if !shown.is_finite() {
                return;
            }
            self.pan((rect.center() - shown.center()) * 0.7, &lens);
            self.span = (self.span * (shown.size() / (rect.size() * 0.9)).max_elem().sqrt()).clamp(2.0, 1e6);
        }
    }

    /// Turns by a drag of so many points.
    pub(crate) fn turn(&mut self, drag: egui::Vec2) {
        let (yaw, pitch) = match self.camera {
            Camera::Follow => (&mut self.behind.0, &mut self.behind.1),
            _ => (&mut self.yaw, &mut self.pitch),
        };
        *yaw -= drag.x * 0.006;
        *pitch = (*pitch + drag.y * 0.006).clamp(0.02, FRAC_PI_2);
    }

    /// Slides the ground along with a drag.
    pub(crate) fn pan(&mut self, drag: egui::Vec2, lens: &Lens) {
        let metres = 2.0 * self.span / lens.rect.height();
        let right = lens.rotation * Vec3::X;
        let steepness = (lens.rotation * Vec3::Z).y.max(0.3);
        self.focus += (Vec3::Y.cross(right) * drag.y / steepness - right * drag.x) * metres;
    }

    /// Moves nearer by a factor, keeping `towards` where it is on the screen.
    pub(crate) fn zoom(&mut self, factor: f32, towards: Option<Vec3>) {
        if self.camera == Camera::Follow {
            self.behind.2 = (self.behind.2 / factor).clamp(0.7, 100.0);
            return;
        }
        let span = (self.span / factor).clamp(0.5, 1e6);
        if let Some(point) = towards.filter(|point| point.distance(self.focus) < self.span * 5.0) {
            self.focus = point.lerp(self.focus, span / self.span);
        }
        self.span = span;
    }

    /// The view into `rect`. With no subject, the cameras that need one orbit.
    pub(crate) fn lens(&self, rect: Rect, subject: Option<Subject>) -> Lens {
        let orbit = |focus, span: f32, yaw, pitch: f32, slope: f32, reach: f32| {
            let rotation = Quat::from_rotation_y(yaw) * Quat::from_rotation_x(-pitch);
            Lens { rect, focus, offset: rotation * Vec3::Z * (span / slope), rotation, slope, reach }
        };
        let reach = self.span * rect.aspect_ratio().clamp(1.0, 3.0);
        match (self.camera, subject) {
            (Camera::TopDown, _) => orbit(self.focus, self.span, 0.0, FRAC_PI_2, 0.06, reach),
            (Camera::Follow, Some(subject)) => {
                let (forward, (yaw, pitch, sizes)) = (subject.eye.rotation * Vec3::NEG_Z, self.behind);
                let span = sizes * subject.size.max(1.5);
                orbit(subject.centre, span, yaw + (-forward.x).atan2(-forward.z), pitch, 0.45, (span * 3.0).max(60.0))
            }
            (Camera::Eye, Some(Subject { eye, fov_degrees, .. })) => {
                let slope = (fov_degrees.clamp(40.0, 110.0).to_radians() / 2.0).tan() / rect.aspect_ratio().max(1.0);
                Lens { rect, focus: eye.translation, offset: Vec3::ZERO, rotation: eye.rotation, slope, reach: 80.0 }
            }
            _ => orbit(self.focus, self.span, self.yaw, self.pitch, 0.3, reach),
        }
    }
}

/// Maps between the world and a rectangle of the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lens {
    pub(crate) rect: Rect,
    pub(crate) focus: Vec3,
    /// From the focus to the camera.
    pub(crate) offset: Vec3,
    pub(crate) rotation: Quat,
    /// The tangent of half the vertical field of view.
    slope: f32,
    /// About how far from the focus the view extends.
    pub(crate) reach: f32,
}

impl Lens {
    fn near(&self) -> f32 {
        (self.offset.length() * 0.005).max(0.05)
    }

    /// From positions relative to the focus to clip space, with reversed depth and no far plane.
    pub(crate) fn matrix(&self) -> Mat4 {
        let projection = Mat4::from_cols(
            Vec4::X / (self.slope * self.rect.aspect_ratio()),
            Vec4::Y / self.slope,
            Vec4::NEG_W,
            Vec4::Z * self.near(),
        );
        projection * Mat4::from_quat(self.rotation.inverse()) * Mat4::from_translation(-self.offset)
    }

    fn seen(&self, point: Vec3) -> Vec3 {
        self.rotation.inverse() * (point - self.focus - self.offset)
    }

    /// How many points a metre measures at a place.
    pub(crate) fn scale(&self, point: Vec3) -> f32 {
        self.rect.height() / 2.0 / (self.slope * (-self.seen(point).z).max(self.near()))
    }

    /// Where a point appears, unless it is behind the camera.
    pub(crate) fn project(&self, point: Vec3) -> Option<Pos2> {
        let seen = self.seen(point);
        let scale = self.rect.height() / 2.0 / (self.slope * -seen.z);
        let at = pos2(self.rect.center().x + seen.x * scale, self.rect.center().y - seen.y * scale);
        (-seen.z >= self.near() && at.is_finite()).then_some(at)
    }

    /// The ray through a place on the screen.
    pub(crate) fn ray(&self, at: Pos2) -> Ray {
        let across = (at - self.rect.center()) * (2.0 * self.slope / self.rect.height());
        Ray::new(self.focus + self.offset, (self.rotation * Vec3::new(across.x, -across.y, -1.0)).normalize())
    }

    /// Where the ray through a place on the screen meets a level plane.
    pub(crate) fn on_level(&self, at: Pos2, height: f32) -> Option<Vec3> {
        let ray = self.ray(at);
        let distance = (height - ray.origin.y) / ray.dir.y;
        (distance > 0.0 && distance.is_finite()).then(|| ray.point_at(distance).with_y(height))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RECT: Rect = Rect::from_min_max(pos2(100.0, 30.0), pos2(900.0, 630.0));

    #[test]
    fn labels_picking_and_the_picture_agree_on_where_a_point_is_even_far_from_the_origin() {
        for (camera, focus) in [(Camera::Orbit, Vec3::ZERO), (Camera::TopDown, Vec3::new(1e5, 40.0, -1e5))] {
            let lens = Rig { camera, focus, ..Rig::default() }.lens(RECT, None);
            let nearby = Vec3::new(6.0, 1.0, -3.0);
            let at = lens.project(focus + nearby).unwrap();
            let clip = lens.matrix().project_point3(nearby);
            assert!(at.distance(RECT.center() + egui::vec2(clip.x, -clip.y) * RECT.size() / 2.0) < 0.01);
            assert!(lens.on_level(at, focus.y + 1.0).unwrap().distance(focus + nearby) < 0.03);
        }
    }

    #[test]
    fn fitting_shows_the_whole_box_and_little_more() {
        let bounds = Aabb::new(Vec3::new(400.0, 0.0, -20.0), Vec3::new(700.0, 12.0, 90.0));
        let mut rig = Rig::default();
        rig.fit(&bounds.vertices(), RECT);
        let shown = Rect::from_points(&bounds.vertices().map(|corner| rig.lens(RECT, None).project(corner).unwrap()));
        assert!(RECT.contains_rect(shown) && shown.width() > RECT.width() * 0.75, "{shown:?}");
    }
}
