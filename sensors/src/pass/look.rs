//! One observer looks at some agents: range, cone and line of sight. The batch and the explanations both decide here.

use fearless_simd::{f32x16, prelude::*};
use rapier3d::math::{Mat3, Vec3};

use crate::cone::Cone;
use crate::geometry::{Fan, LANES, Lanes, TOUCH, lanes};
use crate::world::{Figure, Nearby, World};

/// An observer.
pub(crate) struct Eye<'a> {
    pub slot: u32,
    pub position: Vec3,
    pub axes: Mat3,
    pub cone: &'a Cone,
}

impl<'a> Eye<'a> {
    #[inline(always)]
    pub(crate) fn new(slot: u32, figure: &Figure, cone: &'a Cone) -> Self {
        Self { slot, position: figure.eye, axes: Mat3::from_quat(figure.eye_rotation), cone }
    }

    /// Whether an agent at this distance is in range.
    #[inline(always)]
    pub(crate) fn reaches(&self, distance: f32, was_sensed: impl FnOnce() -> bool) -> bool {
        distance <= self.cone.range || (distance <= self.cone.lose_range && was_sensed())
    }
}

/// An agent that is looked at.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sighting {
    pub slot: u32,
    pub distance: f32,
    /// How many of its sight points show, and the first of them.
    pub shown: u8,
    pub first_shown: u8,
}

/// Sixteen rays, each to one sight point.
#[derive(Clone, Debug, Default)]
#[repr(align(64))]
pub(crate) struct Packet {
    ways: [[f32; LANES]; 3],
    targets: [u32; LANES],
    distances: [f32; LANES],
    /// The number of the sighting, above eight bits for the number of the point.
    sources: [u32; LANES],
    pub in_cone: Lanes,
    pub shown: Lanes,
}

impl Packet {
    #[inline(always)]
    pub(crate) fn fan<S: Simd>(&self, simd: S, eye: &Eye<'_>) -> Fan<S> {
        let [x, y, z] = &self.ways;
        let way = [f32x16::load_array_ref(simd, x), f32x16::load_array_ref(simd, y), f32x16::load_array_ref(simd, z)];
        Fan { origin: eye.position, way }
    }

    /// The way of one ray, as it is cast.
    pub(crate) fn way(&self, lane: usize) -> Vec3 {
        Vec3::from(self.ways.each_ref().map(|ways| ways[lane]))
    }
}

/// The sightings and rays of one observer. Use [`Self::restart`], [`Self::add`], [`Self::aim`] and [`Self::cast`] in
/// that order.
#[derive(Debug, Default)]
pub(crate) struct Look {
    pub sightings: Vec<Sighting>,
    pub packets: Vec<Packet>,
    rays: usize,
}

impl Look {
    #[inline(always)]
    pub(crate) fn restart(&mut self) {
        self.sightings.clear();
        self.rays = 0;
    }

    /// Adds a ray to each sight point of an agent.
    #[inline(always)]
    pub(crate) fn add(&mut self, world: &World, eye: &Eye<'_>, slot: u32, figure: &Figure, distance: f32) {
        let default_points;
        let mut points = world.own_points(figure);
        if points.is_empty() {
            default_points = world.default_points(eye.position, figure);
            points = &default_points;
        }
        if self.packets.len() * LANES < self.rays + points.len() {
            self.grow(points.len());
        }
        // Offsets are added last, so that they keep their precision far from the origin.
        let to_centre = figure.centre - eye.position;
        for (number, offset) in points.iter().enumerate() {
            let (packet, lane, way) = (&mut self.packets[self.rays / LANES], self.rays % LANES, to_centre + offset);
            [packet.ways[0][lane], packet.ways[1][lane], packet.ways[2][lane]] = way.to_array();
            packet.targets[lane] = slot;
            packet.distances[lane] = distance;
            packet.sources[lane] = (self.sightings.len() << 8 | number) as u32;
            self.rays += 1;
        }
        self.sightings.push(Sighting { slot, distance, shown: 0, first_shown: 0 });
    }

    #[cold]
    fn grow(&mut self, more: usize) {
        self.packets.resize((self.rays + more).div_ceil(LANES).next_power_of_two().max(16), Packet::default());
        self.sightings.reserve(256);
    }

    /// Finds the rays that are in the cone, and returns how many will have to be cast.
    #[inline(always)]
    pub(crate) fn aim<S: Simd>(&mut self, simd: S, eye: &Eye<'_>) -> u64 {
        let mut count = 0;
        for (number, packet) in self.packets[..self.rays.div_ceil(LANES)].iter_mut().enumerate() {
            let used: Lanes = (1 << (self.rays - number * LANES).min(LANES)) - 1;
            let fan = packet.fan(simd, eye);
            let lengths = fan.length_squared().sqrt();
            let is_near = f32x16::load_array_ref(simd, &packet.distances).simd_lt(eye.cone.near);
            packet.in_cone = used & (eye.cone.admits(&eye.axes, &fan, lengths) | is_near).to_bitmask() as Lanes;
            count += u64::from(packet.in_cone.count_ones());

            let share = (lengths - TOUCH).max(0.0) / lengths.max(TOUCH);
            for axis in 0..3 {
                (fan.way[axis] * share).store_array(&mut packet.ways[axis]);
            }
        }
        if eye.cone.line_of_sight { count } else { 0 }
    }

    /// Casts the rays, and counts the points that show.
    #[inline(always)]
    pub(crate) fn cast<S: Simd>(&mut self, simd: S, world: &World, eye: &Eye<'_>, nearby: &mut Nearby) {
        for packet in &mut self.packets[..self.rays.div_ceil(LANES)] {
            packet.shown = packet.in_cone;
            if eye.cone.line_of_sight && packet.in_cone != 0 {
                let (fan, owners) = (packet.fan(simd, eye), (eye.slot, &packet.targets));
                packet.shown = world.pieces.blockers.clear(simd, &fan, packet.in_cone, owners, nearby);
            }
            for lane in lanes(packet.shown) {
                let sighting = &mut self.sightings[packet.sources[lane] as usize >> 8];
                if sighting.shown == 0 {
                    sighting.first_shown = packet.sources[lane] as u8;
                }
                sighting.shown += 1;
            }
        }
    }
}
