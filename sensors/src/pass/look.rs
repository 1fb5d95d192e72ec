//! Some observers look at some agents: range, cone and line of sight. The batch and the explanations both decide here.

use std::hint::select_unpredictable;

use fearless_simd::{f32x16, prelude::*};
use rapier3d::math::{Mat3, Rotation, Vec3};

use crate::cone::Cone;
use crate::geometry::{Guesses, LANES, Lanes, TOUCH};
use crate::world::{Bundle, Casting, Outline, World};

/// No place in agent order has more bits, since no slot has.
const RANK_BITS: u32 = 24;

/// An observer.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Eye {
    pub slot: u32,
    pub position: Vec3,
    pub axes: Mat3,
    pub cone: Cone,
}

impl Eye {
    #[inline(always)]
    pub(crate) fn new(slot: u32, position: Vec3, rotation: Rotation, cone: Cone) -> Self {
        Self { slot, position, axes: Mat3::from_quat(rotation), cone }
    }

    /// Whether an agent at this distance is in range.
    #[inline(always)]
    pub(crate) fn reaches(&self, distance: f32, was_sensed: impl FnOnce() -> bool) -> bool {
        distance <= self.cone.range || (distance <= self.cone.lose_range && was_sensed())
    }
}

/// An agent that can be looked at.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Subject {
    pub outline: Outline,
    pub slot: u32,
    /// Its place in agent order.
    pub rank: u32,
}

/// What an observer finds of an agent in range.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sighting {
    /// The number of the eye, above the agent's rank. Sightings sort by it.
    pub key: u32,
    pub distance: f32,
    /// How many sight points it has, how many of them show, and which is the first that does.
    points: u8,
    pub shown: u8,
    pub first_shown: u8,
    starts_at_centre: bool,
}

impl Sighting {
    #[inline(always)]
    pub(crate) fn eye(&self) -> usize {
        (self.key >> RANK_BITS) as usize
    }

    #[inline(always)]
    pub(crate) fn rank(&self) -> u32 {
        self.key % (1 << RANK_BITS)
    }

    #[inline(always)]
    pub(crate) fn exposure(&self) -> f32 {
        f32::from(self.shown) / f32::from(self.points)
    }

    #[inline(always)]
    pub(crate) fn shows_centre(&self) -> bool {
        self.starts_at_centre && self.first_shown == 0
    }
}

/// What the cone test knows of a bundle.
#[derive(Clone, Debug, Default)]
struct Aim {
    distances: [f32; LANES],
    eye: u8,
    rays: u8,
    in_cone: u16,
    /// Those in the cone that need not be cast.
    exempt: u16,
}

/// The sightings and rays of up to sixteen observers. Use [`Self::restart`], [`Self::add`] eye by eye, [`Self::aim`] and
/// [`Self::cast`], in that order.
#[derive(Debug, Default)]
pub(crate) struct Look {
    pub sightings: Vec<Sighting>,
    /// For each sighting, the number of the ray to its first point. Each eye begins a new bundle.
    first_rays: Vec<u32>,
    bundles: Vec<Bundle>,
    aims: Vec<Aim>,
    rays: usize,
    last_eye: usize,
    casting: Casting,
}

impl Look {
    #[inline(always)]
    pub(crate) fn restart(&mut self) {
        self.sightings.clear();
        self.first_rays.clear();
        self.rays = 0;
    }

    /// Adds a ray to each sight point of an agent.
    #[inline(always)]
    pub(crate) fn add(&mut self, world: &World, (number, eye): (usize, &Eye), subject: &Subject, distance: f32) {
        let mut room = Default::default();
        let points = world.sight_points(eye.position, &subject.outline, &mut room);
        let first = select_unpredictable(number == self.last_eye, self.rays, self.rays.next_multiple_of(LANES));
        (self.rays, self.last_eye) = (first + points.len(), number);
        // One bundle is spare, so that a sighting can always read the one after its own.
        if self.bundles.len() * LANES < self.rays + LANES {
            self.grow();
        }
        // Offsets are added last, so that they keep their precision far from the origin.
        let to_centre = subject.outline.centre - eye.position;
        for (offset, ray) in points.iter().zip(first..) {
            let (bundle, aim, lane) = (&mut self.bundles[ray / LANES], &mut self.aims[ray / LANES], ray % LANES);
            [bundle.ways[0][lane], bundle.ways[1][lane], bundle.ways[2][lane]] = (to_centre + offset).to_array();
            (bundle.targets[lane], bundle.guesses[lane]) =
                (subject.slot, Guesses::entry_for(subject.slot, ray - first));
            (aim.distances[lane], aim.eye, aim.rays) = (distance, number as u8, lane as u8 + 1);
        }
        self.first_rays.push(first as u32);
        self.sightings.push(Sighting {
            key: (number as u32) << RANK_BITS | subject.rank,
            distance,
            points: points.len() as u8,
            shown: 0,
            first_shown: 0,
            starts_at_centre: points[0] == Vec3::ZERO,
        });
    }

    #[cold]
    fn grow(&mut self) {
        // Well beyond the need, so that a denser knot of agents on some later tick finds room.
        let bundles = (4 * self.rays.div_ceil(LANES) + 1).next_power_of_two();
        self.bundles.resize(bundles, Bundle::default());
        self.aims.resize(bundles, Aim::default());
        self.sightings.reserve(bundles * LANES);
        self.first_rays.reserve(bundles * LANES);
    }

    /// Finds the rays that are in the cone, and returns how many will have to be cast.
    #[inline(always)]
    pub(crate) fn aim<S: Simd>(&mut self, simd: S, eyes: &[Eye]) -> u64 {
        let mut count = 0;
        for (bundle, aim) in self.bundles.iter_mut().zip(&mut self.aims).take(self.rays.div_ceil(LANES)) {
            let (eye, fan) = (&eyes[usize::from(aim.eye)], bundle.fan(simd));
            let lengths = fan.length_squared().sqrt();
            let is_near = f32x16::load_array_ref(simd, &aim.distances).simd_lt(eye.cone.near);
            let admitted = (eye.cone.admits(&eye.axes, &fan, lengths) | is_near).to_bitmask();
            aim.in_cone = (admitted & ((1 << aim.rays) - 1)) as u16;
            aim.exempt = if eye.cone.line_of_sight { 0 } else { aim.in_cone };
            (bundle.eye, bundle.observer, bundle.clear) = (eye.position, eye.slot, (aim.in_cone ^ aim.exempt).into());
            count += u64::from(bundle.clear.count_ones());

            let share = (lengths - TOUCH).max(0.0) / lengths.max(TOUCH);
            for axis in 0..3 {
                (fan.way[axis] * share).store_array(&mut bundle.ways[axis]);
            }
        }
        count
    }

    /// Casts the rays, and counts the points that show.
    #[inline(always)]
    pub(crate) fn cast<S: Simd>(&mut self, simd: S, world: &World, guesses: &[Guesses]) {
        let bundles = &mut self.bundles[..self.rays.div_ceil(LANES)];
        world.pieces.blockers.cast_bundles(simd, bundles, guesses, &mut self.casting);
        for (bundle, aim) in bundles.iter_mut().zip(&self.aims) {
            bundle.clear |= Lanes::from(aim.exempt);
        }
        for (sighting, &first) in self.sightings.iter_mut().zip(&self.first_rays) {
            // Sixteen points at a time, and the first of them last.
            for batch in (0..usize::from(sighting.points).div_ceil(LANES)).rev() {
                let (ray, points) = (first as usize + batch * LANES, usize::from(sighting.points) - batch * LANES);
                let both = self.bundles[ray / LANES].clear | self.bundles[ray / LANES + 1].clear << LANES;
                let shown = both >> (ray % LANES) & ((1 << points.min(LANES)) - 1);
                let first_shown = (batch * LANES) as u32 + shown.trailing_zeros();
                sighting.first_shown = select_unpredictable(shown == 0, sighting.first_shown, first_shown as u8);
                sighting.shown += shown.count_ones() as u8;
            }
        }
    }

    /// One ray's way as it was cast, whether it is in the cone, and whether its point shows.
    pub(crate) fn ray(&self, ray: usize) -> (Vec3, bool, bool) {
        let (bundle, aim, lane) = (&self.bundles[ray / LANES], &self.aims[ray / LANES], ray % LANES);
        let way = Vec3::from(bundle.ways.each_ref().map(|ways| ways[lane]));
        (way, aim.in_cone >> lane & 1 != 0, bundle.clear >> lane & 1 != 0)
    }
}
