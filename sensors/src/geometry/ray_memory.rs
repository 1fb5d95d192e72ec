//! What an observer has learnt of its rays among meshes that stand still, so that it need not cast them on each tick.
//!
//! Of a blocked ray it keeps the triangle that stopped it, as a *witness*: a later ray that passes well inside that triangle
//! is blocked too. Of a clear ray it keeps the ends and the [clearance](super::clearance): a later ray whose ends have moved
//! less than that is clear too. Both are facts about the meshes alone. So an entry that is tried for the wrong ray costs time
//! and nothing else, and a jump or a turn needs no care of its own.
//!
//! Points are kept as whole numbers of *steps* from an anchor, in 16 bits. The margins cover that, and the rounding of a cast.

use fearless_simd::{f32x16, i32x16, mask32x16, prelude::*, u8x64, u32x8, u32x16};
use rapier3d::math::Vec3;

use super::clearance::{Corridor, STRETCH, cross};
use super::fan::{Fan, LANES, Lanes, lanes};
use super::roots::length;

/// In metres.
const SHORTEST_STEP: f32 = 0.003;
/// In steps: how far an eye may be from the anchor, how long a ray may be, and the greatest coordinate.
const FURTHEST_EYE: f32 = 8000.0;
const LONGEST_RAY: f32 = 24000.0;
const GREATEST: f32 = 32767.0;
/// In steps: how far a ray must keep from a witness's edges, and its ends from that one's plane.
const WITNESS_MARGIN: f32 = 2.5;
/// In steps: what is taken off a clearance.
const CLEARANCE_MARGIN: f32 = 6.0;
/// A ray whose clearance did not pay is measured again on one tick in so many.
const RETRY_PERIOD: u32 = 16;

/// Adding this to a number that fits rounds it, and leaves it in the lowest 16 bits, with 32,768 added.
const ROUNDER: f32 = 8_388_608.0 + GREATEST + 1.0;

/// The bits of an entry's first word. The lowest 16 hold a number.
const NAME: u32 = !0 << 18;
const BLOCKED: u32 = 1 << 17;
const CLEAR: u32 = 1 << 16;

/// The meshes that stand still.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct StillMeshes {
    /// No other set of meshes in this process has the same.
    pub version: u64,
    /// The greatest [rounding](super::Placed::rounding_as_mesh) of any.
    pub rounding: f32,
}

/// What is remembered of the rays of one fan.
#[derive(Clone, Debug, Default)]
pub(crate) struct Recalled {
    pub blocked: Lanes,
    pub clear: Lanes,
    /// Those that were clear, and have only just used up their clearance.
    pub expired: Lanes,
    /// Those that are not settled, and have an entry for what a cast finds.
    pub open: Lanes,
    /// Those of them whose clearance is worth measuring if they are clear.
    pub promising: Lanes,
    entries: [u32; LANES],
}

/// Sixteen entries, lane by lane. Each has a name, a kind and nine numbers: three corners, or two ends and a clearance.
#[derive(Debug, Default)]
pub(crate) struct RayMemory {
    words: [[u32; LANES]; 5],
    anchor: Vec3,
    /// How many steps make a metre.
    scale: f32,
    version: u64,
    tick: u32,
    /// The entries that were asked for on that tick, and on the last one before it on which any was.
    used: [u16; 2],
}

impl RayMemory {
    /// The names of the rays from one sensor to a sight point of the agents in some slots. Their lowest 18 bits are zero.
    #[inline(always)]
    pub(crate) fn names_for<S: Simd>(slots: u32x8<S>, point: usize, sensor: u32) -> u32x8<S> {
        (slots * 0x9E37_79B9 + (point as u32 + 257 * sensor).wrapping_mul(0x85EB_CA6B)) & NAME
    }

    /// Tries what it knows on some rays of a fan.
    #[inline(always)]
    pub(crate) fn recall<S: Simd>(
        &mut self,
        simd: S,
        (fan, rays): (&Fan<S>, Lanes),
        names: &[u32; LANES],
        (meshes, tick): (StillMeshes, u32),
        recalled: &mut Recalled,
    ) {
        self.fit(simd, (fan, rays), meshes);
        if self.tick != tick {
            (self.tick, self.used) = (tick, [0, self.used[0]]);
        }
        let names = u32x16::load_array_ref(simd, names) & NAME;
        let (entries, known) = self.look_up(simd, names, rays);
        let bytes: u8x64<S> = (entries * 0x0404_0404 + 0x0302_0100).bitcast();
        let mut words = [entries; 5];
        for (word, own) in words.iter_mut().zip(&self.words) {
            *word = u32x16::load_array_ref(simd, own).swizzle_dyn(bytes);
        }
        let mut numbers = [fan.way[0]; 9];
        for (place, number) in numbers.iter_mut().enumerate() {
            let word = words[place.div_ceil(2)];
            let biased = if place % 2 == 0 { word & 0xFFFF } else { word >> 16 };
            *number = biased.bitcast::<i32x16<S>>().to_float::<f32x16<S>>() - (GREATEST + 1.0);
        }

        let eye = (fan.origin - self.anchor) * self.scale;
        let way = [fan.way[0] * self.scale, fan.way[1] * self.scale, fan.way[2] * self.scale];
        let first = [numbers[0] - eye.x, numbers[1] - eye.y, numbers[2] - eye.z];
        let second = [numbers[3] - eye.x, numbers[4] - eye.y, numbers[5] - eye.z];
        let third = [numbers[6] - eye.x, numbers[7] - eye.y, numbers[8] - eye.z];
        let blocked = known & bits((words[0] & BLOCKED).simd_ne(0) & passes_well_inside(way, [first, second, third]));

        let (was_clear, allowed) = (known & bits((words[0] & CLEAR).simd_ne(0)), numbers[6] * numbers[6]);
        let moved = stretched_square(first).max(stretched_square(minus(second, way)));
        let clear = was_clear & bits(moved.simd_lt(allowed));
        // A ray that has gone far beyond its clearance used that up within a tick or two.
        let expired = was_clear & !clear & bits(moved.simd_lt(allowed * 2.0));
        let is_retried = bits((((names >> 18) + tick % RETRY_PERIOD) & (RETRY_PERIOD - 1)).simd_eq(0));

        entries.store_array(&mut recalled.entries);
        let mut open = known & !(blocked | clear);
        if rays != known {
            open |= self.enter(rays & !known, names.to_array(), &mut recalled.entries);
        }
        (recalled.blocked, recalled.clear, recalled.expired) = (blocked, clear, expired);
        (recalled.open, recalled.promising) = (open, open & (!was_clear | is_retried));
    }

    /// Forgets everything, unless it is about these meshes and its steps suit these rays.
    #[inline(always)]
    fn fit<S: Simd>(&mut self, simd: S, (fan, rays): (&Fan<S>, Lanes), meshes: StillMeshes) {
        let (lengths, square) = (fan.length_squared(), self.scale * self.scale);
        let too_long = rays & bits((lengths * square).simd_gt(LONGEST_RAY * LONGEST_RAY));
        let is_near = (fan.origin - self.anchor).length_squared() * square <= FURTHEST_EYE * FURTHEST_EYE;
        if self.version == meshes.version && is_near && too_long == 0 {
            return;
        }
        let longest = mask32x16::from_bitmask(simd, rays.into()).select(lengths, f32x16::splat(simd, 0.0));
        // A step is also well beyond what rounding can shift a cast by.
        let rounding = 1e-6 * length(fan.origin) + meshes.rounding;
        let step = SHORTEST_STEP.max(rounding).max(longest.reduce_max().sqrt() * 2.0 / LONGEST_RAY);
        *self = Self { anchor: fan.origin, scale: step.recip(), version: meshes.version, ..Self::default() };
    }

    /// The entry of each ray, and those of `rays` that have one.
    #[inline(always)]
    fn look_up<S: Simd>(&mut self, simd: S, names: u32x16<S>, rays: Lanes) -> (u32x16<S>, Lanes) {
        // The number of the entry, below its bit.
        let mut found = u32x16::splat(simd, 0);
        for (entry, &word) in (0..LANES as u32).zip(&self.words[0]) {
            found = names.simd_eq(word & NAME).select(u32x16::splat(simd, 1 << (LANES as u32 + entry) | entry), found);
        }
        let found = mask32x16::from_bitmask(simd, rays.into()).select(found, u32x16::splat(simd, 0));
        let mut all = found | found.rotate_elements_left::<8>();
        all |= all.rotate_elements_left::<4>();
        all |= all.rotate_elements_left::<2>();
        all |= all.rotate_elements_left::<1>();
        self.used[0] |= (all[0] >> LANES) as u16;
        (found & (LANES as u32 - 1), bits(found.simd_ne(0)))
    }

    /// Gives entries that are out of use to as many of some rays as it can, and returns those.
    #[inline(always)]
    fn enter(&mut self, rays: Lanes, names: [u32; LANES], entries: &mut [u32; LANES]) -> Lanes {
        let mut entered = 0;
        for (lane, entry) in lanes(rays).zip(lanes((!(self.used[0] | self.used[1])).into())) {
            self.words[0][entry] = names[lane];
            self.used[0] |= 1 << entry;
            entries[lane] = entry as u32;
            entered |= 1 << lane;
        }
        entered
    }

    /// Notes the triangle that has stopped an open ray at `hit`.
    #[inline(always)]
    pub(crate) fn note_witness(&mut self, (recalled, lane): (&Recalled, usize), corners: &[Vec3; 3], hit: Vec3) {
        let corners = [self.in_steps(corners[0]), self.in_steps(corners[1]), self.in_steps(corners[2])];
        if !self.write(recalled.entries[lane], BLOCKED, corners) {
            // The part of it that lies round the hit is a witness too.
            let hit = self.in_steps(hit);
            let furthest =
                corners.iter().fold(0.0, |furthest, corner| (corner - hit).abs().max_element().max(furthest));
            let share = ((GREATEST - hit.abs().max_element()) / furthest).clamp(0.0, 1.0);
            self.write(recalled.entries[lane], BLOCKED, corners.map(|corner| hit + (corner - hit) * share));
        }
    }

    /// Notes that no mesh comes into a corridor round an open ray.
    #[inline(always)]
    pub(crate) fn note_clearance(&mut self, (recalled, lane): (&Recalled, usize), corridor: &Corridor) -> bool {
        let (from, radius) = (self.in_steps(corridor.from), corridor.radius * self.scale - CLEARANCE_MARGIN);
        self.write(recalled.entries[lane], CLEAR, [from, from + corridor.way * self.scale, Vec3::X * radius.max(0.0)]);
        radius > 0.0
    }

    #[inline(always)]
    fn in_steps(&self, point: Vec3) -> Vec3 {
        (point - self.anchor) * self.scale
    }

    /// Returns whether the numbers fit. If not, the entry is left without a kind.
    #[inline(always)]
    fn write(&mut self, entry: u32, kind: u32, [a, b, c]: [Vec3; 3]) -> bool {
        let (entry, mut numbers, mut fits) = (entry as usize % LANES, [0; 9], true);
        for (number, exact) in numbers.iter_mut().zip([a.x, a.y, a.z, b.x, b.y, b.z, c.x, c.y, c.z]) {
            fits &= exact.abs() <= GREATEST + 0.4;
            *number = (exact + ROUNDER).to_bits() & 0xFFFF;
        }
        self.words[0][entry] = self.words[0][entry] & NAME | if fits { kind } else { 0 } | numbers[0];
        for word in 1..5 {
            self.words[word][entry] = numbers[2 * word - 1] << 16 | numbers[2 * word];
        }
        fits
    }
}

type Vectors<S> = [f32x16<S>; 3];

/// Whether each ray from the origin passes through its triangle, and would if the corners were off by the margin.
#[inline(always)]
fn passes_well_inside<S: Simd>(way: Vectors<S>, [a, b, c]: [Vectors<S>; 3]) -> mask32x16<S> {
    let edges = [minus(b, a), minus(c, b), minus(a, c)];
    let squares = [dot(edges[0], edges[0]), dot(edges[1], edges[1]), dot(edges[2], edges[2])];
    let normal = cross(edges[0], edges[1]);
    let whole = dot(normal, way);
    let sign = f32x16::splat(whole.simd, 1.0).copysign(whole);
    let (before, plane_margin) = (dot(normal, a) * sign, (squares[0] * squares[1]).sqrt() * WITNESS_MARGIN);
    let mut passes = before.simd_gt(plane_margin) & (whole.abs() - before).simd_gt(plane_margin);
    let edge_margin = dot(way, way) * (WITNESS_MARGIN * WITNESS_MARGIN);
    for ((corner, edge), square) in [a, b, c].into_iter().zip(edges).zip(squares) {
        let side = dot(cross(way, corner), edge) * sign;
        passes &= (side * side.abs()).simd_gt(edge_margin * square);
    }
    passes
}

#[inline(always)]
fn stretched_square<S: Simd>([x, y, z]: Vectors<S>) -> f32x16<S> {
    x * x + y * y * (STRETCH * STRETCH) + z * z
}

#[inline(always)]
fn minus<S: Simd>(a: Vectors<S>, b: Vectors<S>) -> Vectors<S> {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

#[inline(always)]
fn dot<S: Simd>(a: Vectors<S>, b: Vectors<S>) -> f32x16<S> {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[inline(always)]
fn bits<S: Simd>(mask: mask32x16<S>) -> Lanes {
    mask.to_bitmask() as Lanes
}
