//! The solid obstacles on a sound's way.

use fearless_simd::{Level, dispatch};
use rapier3d::geometry::ColliderHandle;
use rapier3d::math::{Pose, Vec3};
use rapier3d::parry::query::{PointQueryWithLocation, Ray, RayCast};
use rapier3d::parry::shape::TriMesh;

use super::blockers::{Blocker, Blockers, Probe, Stops};
use super::colliders::ColliderCopy;
use super::snapshot::World;
use crate::geometry::{Bounds, Fan, VACANT, Want};

/// How deep physics may have left a point in a surface.
const SKIN: f32 = 0.03;

/// Faces that are nearer together than this are one.
const FACE_GAP: f32 = 0.005;

/// Two faces of a mesh that are no further apart than this are one wall, whichever way they face.
const THICKEST_WALL: f32 = 1.0;

/// The stride by which a ray looks for the far side of a wall in a compound or in voxels. It grows with the depth.
const STRIDE: f32 = 0.05;

/// Beyond so many faces of one collider, no more are counted.
const MAX_FACES: usize = 64;

/// An obstacle on the straight way from a noise to a listener.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wall {
    /// Which it is.
    pub collider: ColliderHandle,
    /// How many of its walls the way passes: one, unless it is a mesh, a compound or voxels.
    pub count: u32,
    /// The `muffle` of each.
    pub muffle: f32,
}

/// Walls, each with the stretch of the way that lies in it. One list serves many noises.
pub(crate) type Walls = Vec<(Wall, Span)>;

/// The stretch of a ray that lies inside a convex solid, in metres from the ray's start.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    pub enter: f32,
    leave: f32,
}

impl Span {
    /// For any other shape. It touches none.
    const UNKNOWN: Self = Self { enter: f32::INFINITY, leave: f32::NEG_INFINITY };

    fn in_convex(blocker: &Blocker, probe: &Probe) -> Option<Self> {
        let enter = Some(blocker.placed.first_hit(probe.from, probe.way)).filter(|&time| time <= 1.0)?;
        let leave = (1.0 - blocker.placed.first_hit(probe.from + probe.way, -probe.way)).max(enter);
        Some(Self { enter: enter * probe.way.length(), leave: leave * probe.way.length() })
    }

    /// Takes in one that begins no sooner, unless there is air between the two. Returns whether it did.
    pub(crate) fn join(&mut self, next: Self) -> bool {
        let touches = next.enter <= self.leave + FACE_GAP;
        if touches {
            self.leave = self.leave.max(next.leave);
        }
        touches
    }
}

impl World {
    /// Whether nothing solid lies between two points.
    pub(crate) fn is_open(&self, from: Vec3, to: Vec3, through: [u32; 2]) -> bool {
        self.colliders.blockers.cast(&Probe::between(from, to, Stops::MATTER, through), Want::Any(None)).is_none()
    }

    /// Gives each collider that a ray meets, in no order, the number of its walls that the ray passes, and where.
    pub(crate) fn walls_on(&self, probe: &Probe, mut take: impl FnMut(&ColliderCopy, u32, Span)) {
        self.colliders.blockers.near_ray(probe, &mut |blocker| {
            let Some(copy) = self.colliders.get(blocker.collider) else { return };
            let (walls, span) = match &copy.shape {
                shape if shape.is_convex() || shape.as_halfspace().is_some() => {
                    Span::in_convex(blocker, probe).map_or((0, Span::UNKNOWN), |span| (1, span))
                }
                shape if let Some(mesh) = shape.as_trimesh() => {
                    (count_mesh_walls(blocker, (mesh, &copy.pose), probe), Span::UNKNOWN)
                }
                shape if shape.as_heightfield().is_some() => {
                    (count_entries(blocker, probe, FACE_GAP).div_ceil(2), Span::UNKNOWN)
                }
                _ => (count_entries(blocker, probe, STRIDE), Span::UNKNOWN),
            };
            if walls > 0 {
                take(copy, walls, span);
            }
        });
    }

    /// The point itself, or if it has sunk a little into a floor or a wall, one just outside.
    pub(crate) fn surfaced(&self, point: Vec3, through: [u32; 2]) -> Vec3 {
        let mut is_near_any = false;
        self.colliders
            .blockers
            .near_box(&Bounds::around(point, Vec3::splat(SKIN)), through, &mut |_| is_near_any = true);
        if !is_near_any {
            return point;
        }
        let is_sunk_from = |&side: &Vec3| {
            let probe = Probe { from: point + side * SKIN, way: -side * SKIN, stopped_by: Stops::MATTER, through };
            let hit = self.colliders.blockers.cast(&probe, Want::First).filter(|&(_, time)| time > f32::EPSILON);
            hit.and_then(|(index, _)| self.colliders.get(index)).is_some_and(|copy| is_entered_from(copy, &probe, side))
        };
        [Vec3::Y, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z, Vec3::NEG_Y]
            .into_iter()
            .find(is_sunk_from)
            .map_or(point, |side| point + side * SKIN)
    }
}

/// A mesh has no inside. A point just under it is taken to stand on it, and one beside it to be behind its front.
fn is_entered_from(copy: &ColliderCopy, probe: &Probe, side: Vec3) -> bool {
    match copy.shape.as_trimesh() {
        _ if side == Vec3::Y => true,
        Some(mesh) => {
            let hit = || mesh.cast_ray_and_get_normal(&copy.pose, &Ray::new(probe.from, probe.way), 1.0, false);
            // A ray from aside or below that meets a floor would lead under it.
            let is_front_of_wall = |normal: Vec3, feature| normal.y > -0.7 && !mesh.is_backface(feature);
            side.y == 0.0 && hit().is_some_and(|hit| is_front_of_wall(hit.normal, hit.feature))
        }
        None => copy.shape.as_heightfield().is_none(),
    }
}

impl Blockers {
    /// Gives each solid obstacle that may touch a box, but for the parts of the agents in `through`.
    fn near_box(&self, bounds: &Bounds, through: [u32; 2], take: &mut dyn FnMut(&Blocker)) {
        let mut visit = |key| {
            let is_passed = |blocker: &&Blocker| blocker.owner != VACANT && through.contains(&blocker.owner);
            self.stopping(key, Stops::MATTER).filter(|it| !is_passed(it)).into_iter().for_each(&mut *take);
        };
        self.boundless.iter().copied().for_each(&mut visit);
        self.indices().for_each(|index| index.keys_in(bounds, &mut visit));
    }

    /// Gives each blocker that can stop the ray, and whose box that crosses.
    pub(super) fn near_ray(&self, probe: &Probe, take: &mut dyn FnMut(&Blocker)) {
        if !(probe.from.is_finite() && probe.way.is_finite()) {
            return;
        }
        let mut visit = |_, key| {
            let is_passed = |blocker: &&Blocker| blocker.owner != VACANT && probe.through.contains(&blocker.owner);
            self.stopping(key, probe.stopped_by).filter(|it| !is_passed(it)).into_iter().for_each(&mut *take);
            false
        };
        self.boundless.iter().for_each(|&key| _ = visit(0, key));
        for index in self.indices() {
            dispatch!(Level::new(), simd => index.walk(simd, &Fan::single(simd, probe.from, probe.way), 1, &mut visit));
        }
    }
}

/// A face of a mesh is a wall. It is the same wall as the face before it if the two are close, or if the ray has gone in at
/// the front of that one and comes out at the back of this, as it does through a solid.
fn count_mesh_walls(blocker: &Blocker, (mesh, pose): (&TriMesh, &Pose), probe: &Probe) -> u32 {
    let direction = probe.way.normalize_or_zero();
    let is_front = |distance: f32| {
        let point = pose.inverse_transform_point(probe.from + direction * distance);
        let (_, (face, _)) = mesh.project_local_point_and_get_location(point, false);
        (pose.rotation * mesh.triangle(face).scaled_normal()).dot(direction) < 0.0
    };
    let (mut walls, mut near_side) = (0, None);
    for distance in entries(blocker, probe, FACE_GAP) {
        let is_far_side = |&near: &f32| distance - near <= THICKEST_WALL || (is_front(near) && !is_front(distance));
        if near_side.take().filter(is_far_side).is_none() {
            walls += 1;
            near_side = Some(distance);
        }
    }
    walls
}

fn count_entries(blocker: &Blocker, probe: &Probe, stride: f32) -> u32 {
    entries(blocker, probe, stride).count() as u32
}

/// The distances at which a ray meets a collider anew, going on `stride` beyond each meeting.
fn entries(blocker: &Blocker, probe: &Probe, stride: f32) -> impl Iterator<Item = f32> {
    let (direction, length) = probe.way.normalize_and_length();
    let (mut gone, mut step) = (0.0, stride);
    let next = move || {
        while gone < length {
            let left = length - gone;
            let time = blocker.placed.first_hit(probe.from + direction * gone, direction * left);
            if time > 1.0 || time.is_nan() {
                break;
            }
            let (is_still_inside, distance) = (gone > 0.0 && time <= f32::MIN_POSITIVE, gone + time * left);
            step = if is_still_inside { step * 1.1 } else { stride };
            gone += time * left + step;
            if !is_still_inside {
                return Some(distance);
            }
        }
        None
    };
    std::iter::from_fn(next).take(MAX_FACES)
}
