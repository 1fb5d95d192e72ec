//! One observer looks at some agents: range, cone and line of sight. The batch and the explanations both decide here.

use fearless_simd::{f32x16, prelude::*};
use rapier3d::math::{Mat3, Rotation, Vec3};

use crate::cone::Cone;
use crate::geometry::{Fan, LANES, Lanes, TOUCH, lanes};
use crate::world::{Nearby, Outline, World};

/// An observer.
pub(crate) struct Eye<'a> {
    pub slot: u32,
    pub position: Vec3,
    pub axes: Mat3,
    pub cone: &'a Cone,
}

impl<'a> Eye<'a> {
    #[inline(always)]
    pub(crate) fn new(slot: u32, position: Vec3, rotation: Rotation, cone: &'a Cone) -> Self {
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
    pub rank: u32,
    pub distance: f32,
    /// How many sight points it has, how many of them show, and which is the first that does.
    points: u8,
    pub shown: u8,
    pub first_shown: u8,
    starts_at_centre: bool,
}

impl Sighting {
    #[inline(always)]
    pub(crate) fn exposure(&self) -> f32 {
        f32::from(self.shown) / f32::from(self.points)
    }

    #[inline(always)]
    pub(crate) fn shows_centre(&self) -> bool {
        self.starts_at_centre && self.first_shown == 0
    }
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
    pub(crate) fn add(&mut self, world: &World, eye: &Eye<'_>, subject: &Subject, distance: f32) {
        let mut room = Default::default();
        let points = world.sight_points(eye.position, &subject.outline, &mut room);
        if self.packets.len() * LANES < self.rays + points.len() {
            self.grow(points.len());
        }
        // Offsets are added last, so that they keep their precision far from the origin.
        let to_centre = subject.outline.centre - eye.position;
        let (packets, first_source) = (&mut self.packets[..], (self.sightings.len() << 8) as u32);
        for ((offset, ray), source) in points.iter().zip(self.rays..).zip(first_source..) {
            let (packet, lane, way) = (&mut packets[ray / LANES], ray % LANES, to_centre + offset);
            [packet.ways[0][lane], packet.ways[1][lane], packet.ways[2][lane]] = way.to_array();
            packet.targets[lane] = subject.slot;
            packet.distances[lane] = distance;
            packet.sources[lane] = source;
        }
        self.rays += points.len();
        self.sightings.push(Sighting {
            rank: subject.rank,
            distance,
            points: points.len() as u8,
            shown: 0,
            first_shown: 0,
            starts_at_centre: points[0] == Vec3::ZERO,
        });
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
