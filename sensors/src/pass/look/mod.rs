//! Some observers look at some agents: range, cone and line of sight. The batch and the explanations both decide here.
//!
//! A *row* is up to eight agents before one origin. Their rays to one sight point fill half a bundle. Each eye at that origin
//! tests the same rays against its own range and cone, and those that any of them needs are cast once.

mod eyes;
mod graded;

use std::hint::select_unpredictable;

use fearless_simd::{f32x8, f32x16, mask32x8, mask32x16, prelude::*, u32x8};
use rapier3d::math::Vec3;

pub(super) use self::eyes::{Eye, Lookers, Origin};
use self::graded::{Depths, Worth, gains};
pub(super) use self::graded::{Dimmed, Shown};
use super::sighting::{STARTS_OFF_CENTRE, Sightings, Tallies};
use crate::geometry::{Guesses, INSET, LANES, Lanes, ROW, RayMemory, TOUCH, lanes};
use crate::suite::View;
use crate::world::{AgentRow, Bundle, Casting, Dimming, HAS_OWN_POINTS, HAS_PARTS, Hints, SeenThrough, World};

#[derive(Clone, Debug, Default)]
#[repr(align(32))]
struct Row {
    spatial_indices: [u32; ROW],
    distances: [f32; ROW],
    tallies: [u32; ROW],
    /// The halves of bundles that hold its rays, one for each sight point.
    first_half: usize,
    halves: usize,
    origin: usize,
    /// Those whose distance makes no difference, and is measured only if they show.
    unmeasured: Lanes,
}

/// What the tests of range and cone know of a bundle.
#[derive(Clone, Debug, Default)]
#[repr(align(32))]
struct Aim {
    /// To the agent that each ray goes to.
    distances: [f32; LANES],
    /// The row of each half.
    rows: [u32; 2],
    origin: usize,
    /// Where its eyes start in [`Look::sights`].
    first_eye: usize,
    rays: Lanes,
    /// Those that are in the range of any cone, and those that are also inside one.
    in_range: Lanes,
    in_cone: Lanes,
}

/// What one eye has of a bundle.
#[derive(Clone, Copy, Debug)]
struct EyeRays {
    bundle: u32,
    /// Those in its cone, and once they have been cast, those that show.
    shown: Lanes,
    /// Those that nothing can stop, since the eye needs no line of sight.
    exempt: Lanes,
}

impl Row {
    /// Counts the points that show. `shown` gives those of a bundle.
    #[inline(always)]
    fn tally<S: Simd>(&self, simd: S, shown: impl Fn(usize) -> Lanes) -> Tallies<S> {
        let mut tallies = Tallies(u32x8::load_array_ref(simd, &self.tallies));
        for point in (0..self.halves).rev() {
            let half = self.first_half + point;
            tallies = tallies.count(point, mask32x8::from_bitmask(simd, (shown(half / 2) >> (half % 2 * ROW)).into()));
        }
        tallies
    }
}

/// The rays of up to sixteen origins. Use [`Self::restart`], [`Self::add`] origin by origin, [`Self::aim`],
/// [`Self::cast`], and [`Self::list`] or [`Self::list_graded`], in that order.
#[derive(Debug, Default)]
pub(crate) struct Look {
    /// There is room for a row for each half of a bundle.
    rows: Vec<Row>,
    row_count: usize,
    bundles: Vec<Bundle>,
    aims: Vec<Aim>,
    /// For each bundle, one for each eye at its origin.
    sights: Vec<EyeRays>,
    /// How many halves of bundles are in use. Each origin begins a new bundle.
    halves: usize,
    last_origin: usize,
    casting: Casting,
    /// Whether it sees in degrees. Only then are the rest in use.
    is_graded: bool,
    /// In the same places as `sights`.
    worth: Vec<Worth>,
    depths: Vec<Depths>,
    dimming: Dimming,
}

impl Look {
    #[inline(always)]
    pub(crate) fn restart(&mut self, is_graded: bool) {
        self.row_count = 0;
        self.sights.clear();
        self.worth.clear();
        self.halves = 0;
        self.is_graded = is_graded;
    }

    /// Adds a ray to each sight point of those in the `chosen` spatial indices who are within the origin's reach.
    #[inline(always)]
    pub(crate) fn add<S: Simd>(
        &mut self,
        simd: S,
        world: &World,
        (number, origin): (usize, &Origin),
        (spatial_indices, chosen): ([u32; ROW], Lanes),
    ) {
        let others = world.crowd.row(simd, &spatial_indices);
        self.add_row(simd, world, (number, origin), (others, spatial_indices, chosen), |_| origin.position);
    }

    /// The same for a row whose centres may have been moved. `eye_for` gives, by lane, where the eye would have to be to
    /// see the agent, where it really is, in the same way.
    #[inline(always)]
    pub(crate) fn add_row<S: Simd>(
        &mut self,
        simd: S,
        world: &World,
        (number, origin): (usize, &Origin),
        (others, spatial_indices, chosen): (AgentRow<S>, [u32; ROW], Lanes),
        eye_for: impl Fn(usize) -> Vec3 + Copy,
    ) {
        let (chosen, [x, y, z]) = (chosen & bits(others.slots.simd_ne(origin.slot)), others.centres);
        let to_centres = [x - origin.position.x, y - origin.position.y, z - origin.position.z];
        let settled = origin.settled.filter(|_| !self.is_graded);
        let (distances, unmeasured) = distances(world, eye_for, &others, to_centres, chosen, settled);
        let in_reach = chosen & bits(distances.simd_le(origin.reach));

        let points = mask32x8::from_bitmask(simd, in_reach.into()).select(others.points, u32x8::splat(simd, 0));
        let halves = if points.simd_le(1).all_true() { 1 } else { points.reduce_max() as usize };
        let first_half = select_unpredictable(number == self.last_origin, self.halves, self.halves.next_multiple_of(2));
        (self.halves, self.last_origin) = (first_half + halves, number);
        if 2 * self.bundles.len() < self.halves {
            self.grow();
        }
        for (point, half) in (first_half..self.halves).enumerate() {
            let (bundle, aim, lane) = (&mut self.bundles[half / 2], &mut self.aims[half / 2], half % 2 * ROW);
            let ways = usual_ways(simd, &others, to_centres, point);
            for (way, stored) in ways.into_iter().zip(&mut bundle.ways) {
                way.store_slice(&mut stored[lane..lane + ROW]);
            }
            others.slots.store_slice(&mut bundle.targets[lane..lane + ROW]);
            let names = Guesses::entries_for(others.slots, point)
                | RayMemory::names_for(others.slots, point, origin.first_sensor);
            names.store_slice(&mut bundle.names[lane..lane + ROW]);
            distances.store_slice(&mut aim.distances[lane..lane + ROW]);
            aim.rays = aim.rays & ((1 << lane) - 1) | bits(points.simd_gt(point as u32)) << lane;
            aim.rows[half % 2] = self.row_count as u32;
            aim.origin = number;
        }

        let row = &mut self.rows[self.row_count];
        self.row_count += 1;
        row.spatial_indices = spatial_indices;
        distances.store_array(&mut row.distances);
        points.store_array(&mut row.tallies);
        (row.first_half, row.halves, row.origin, row.unmeasured) = (first_half, halves, number, unmeasured);
        let with_own_points = in_reach & bits((others.flags & HAS_OWN_POINTS).simd_ne(0));
        if with_own_points != 0 {
            self.aim_at_own_points(world, eye_for, others.slots.to_array(), with_own_points);
        }
    }

    /// Adds a ray to a bare point, as the first row.
    pub(crate) fn add_point(&mut self, origin: &Origin, point: Vec3) {
        let (way, distance) = (point - origin.position, point.distance(origin.position));
        (self.halves, self.last_origin) = (1, 0);
        if self.bundles.is_empty() {
            self.grow();
        }
        let bundle = &mut self.bundles[0];
        (bundle.ways, bundle.targets) = (way.to_array().map(|it| [it; LANES]), [origin.slot; LANES]);
        self.aims[0] = Aim { distances: [distance; LANES], rays: 1, ..Aim::default() };
        self.rows[0] = Row { halves: 1, ..Row::default() };
        (self.rows[0].distances[0], self.rows[0].tallies[0], self.row_count) = (distance, 1, 1);
    }

    /// Lets each lane learn from the ray that it cast last, for rows of places that lie side by side.
    pub(crate) fn guess_by_lane(&mut self) {
        let own = std::array::from_fn(|lane| lane as u32);
        self.bundles.iter_mut().take(self.halves.div_ceil(2)).for_each(|bundle| bundle.names = own);
    }

    /// How many sight points the first agent has; none unless it is in the range of some cone.
    pub(crate) fn point_count(&self) -> usize {
        self.rows[..self.row_count]
            .first()
            .filter(|_| self.aims[0].in_range & 1 != 0)
            .map_or(0, |row| row.tallies[0] as u8)
            .into()
    }

    /// For the row that was added last.
    fn aim_at_own_points(&mut self, world: &World, eye_for: impl Fn(usize) -> Vec3, slots: [u32; ROW], chosen: Lanes) {
        let row = &mut self.rows[self.row_count - 1];
        for lane in lanes(chosen) {
            let (outline, eye, mut room) =
                (&world.agents[slots[lane] as usize].outline, eye_for(lane), [Vec3::ZERO; 4]);
            let offsets = world.sight_points(eye, outline, &mut room);
            row.tallies[lane] |= if offsets[0] == Vec3::ZERO { 0 } else { STARTS_OFF_CENTRE };
            for (offset, half) in offsets.iter().zip(row.first_half..) {
                let ([x, y, z], lane) = (&mut self.bundles[half / 2].ways, half % 2 * ROW + lane);
                // Offsets are added last, so that they keep their precision far from the origin.
                [x[lane], y[lane], z[lane]] = (outline.centre - eye + offset).into();
            }
        }
    }

    #[cold]
    fn grow(&mut self) {
        // Well beyond the need, so that a denser knot of agents on some later tick finds room.
        let bundles = (2 * self.halves).next_power_of_two();
        self.bundles.resize(bundles, Bundle::default());
        self.aims.resize(bundles, Aim::default());
        self.rows.resize(2 * bundles, Row::default());
        self.sights.reserve(bundles);
    }

    /// Finds the rays that are in each eye's range and cone, and returns how many will have to be cast.
    ///
    /// Where an eye's ranges are multiplied by a factor, each agent counts as being at its distance ÷ its factor.
    /// `factor_of` is asked by spatial index, and `was_sensed` also by the number of the origin.
    #[inline(always)]
    pub(crate) fn aim<S: Simd>(
        &mut self,
        simd: S,
        lookers: Lookers<'_, '_>,
        factor_of: impl Fn(&View<'_>, u32) -> f32,
        was_sensed: impl Fn(usize, &Eye<'_>, u32) -> bool,
    ) -> u64 {
        let mut count = 0;
        let bundles = self.bundles[..self.halves.div_ceil(2)].iter_mut().zip(&mut self.aims);
        for (number, (bundle, aim)) in bundles.enumerate() {
            let (origin, fan, rows) = (&lookers.origins[aim.origin], bundle.fan(simd), aim.rows);
            let (lengths, mut to_cast) = (fan.length_squared().sqrt(), 0);
            let spatial_index = |lane: usize| self.rows[rows[lane / ROW] as usize].spatial_indices[lane % ROW];
            let (mut in_any_range, mut in_any_cone) = (0, 0);
            aim.first_eye = self.sights.len();
            for eye in lookers.eyes_at(aim.origin) {
                let (cone, mut distances, mut turned) = (eye.cone, f32x16::load_array_ref(simd, &aim.distances), fan);
                if let Some(view) = &eye.view {
                    if view.has_range_factors() {
                        let mut own = aim.distances;
                        for lane in lanes(aim.rays) {
                            own[lane] = scaled(own[lane], factor_of(view, spatial_index(lane)));
                        }
                        distances = f32x16::load_array(simd, own);
                    }
                    if let Some(sweep) = &view.sweep {
                        turned = sweep.turn(simd, &fan);
                    }
                }
                let mut in_range = aim.rays & all_bits(distances.simd_le(cone.range));
                for lane in lanes(aim.rays & !in_range & all_bits(distances.simd_le(cone.lose_range))) {
                    in_range |= Lanes::from(was_sensed(aim.origin, eye, spatial_index(lane))) << lane;
                }
                let mut in_cone =
                    in_range & all_bits(distances.simd_lt(cone.near) | cone.admits(&eye.axes, &turned, lengths));
                if self.is_graded {
                    let gains = gains(eye, in_cone, (&turned, lengths), distances);
                    in_range |= aim.rays & all_bits(distances.simd_le(cone.zone_range));
                    in_cone = aim.rays & all_bits(gains.simd_ge(0.0));
                    self.worth.push(Worth(gains.to_array()));
                }
                let exempt = if cone.line_of_sight { 0 } else { in_cone };
                self.sights.push(EyeRays { bundle: number as u32, shown: in_cone, exempt });
                in_any_range |= in_range;
                in_any_cone |= in_cone;
                to_cast |= in_cone ^ exempt;
            }
            (aim.in_range, aim.in_cone) = (in_any_range, in_any_cone);
            (bundle.eye, bundle.observer, bundle.number) = (origin.position, origin.slot, aim.origin as u32);
            (bundle.clear, bundle.proven, bundle.memory) = (to_cast, 0, origin.spatial_index);
            let share = (lengths - TOUCH).max(0.0) / lengths.max(TOUCH);
            for axis in 0..3 {
                (fan.way[axis] * share).store_array(&mut bundle.ways[axis]);
            }
            count += u64::from(to_cast.count_ones());
        }
        count
    }

    /// Casts the rays. In degrees it also finds what is left of each, and adds the dense volumes that it meets to `dimmed`.
    #[inline(always)]
    pub(crate) fn cast<S: Simd>(
        &mut self,
        simd: S,
        world: &World,
        (lookers, hints): (Lookers<'_, '_>, &mut Hints<'_>),
        dimmed: Option<&mut Vec<Dimmed>>,
    ) {
        let mut seen_through = [SeenThrough::default(); LANES];
        for (seen_through, origin) in seen_through.iter_mut().zip(lookers.origins) {
            *seen_through = lookers.eyes[origin.eyes[0] as usize].seen_through();
        }
        let bundles = &mut self.bundles[..self.halves.div_ceil(2)];
        world.colliders.blockers.cast_bundles(simd, bundles, hints, &seen_through, &mut self.casting);
        for sight in &mut self.sights {
            sight.shown &= self.bundles[sight.bundle as usize].clear | sight.exempt;
        }
        if self.is_graded && world.colliders.has_volumes() {
            self.dim(simd, world, lookers, dimmed);
        }
    }

    /// Lists those of whom a point shows. Eyes that see the same points of an agent share one sighting.
    #[inline(always)]
    pub(crate) fn list<S: Simd>(&mut self, simd: S, world: &World, lookers: Lookers<'_, '_>, found: &mut Sightings) {
        found.restart(self.rows_by_eye());
        let (Self { rows, row_count, aims, sights, .. }, none) = (self, u32x8::splat(simd, 0));
        for row in &mut rows[..*row_count] {
            let eyes = lookers.eyes_at(row.origin);
            let (mut first, mut sensors) = (Tallies(none), none);
            for (number, eye) in eyes.iter().enumerate() {
                let (own, bit) =
                    (row.tally(simd, |bundle| sights[aims[bundle].first_eye + number].shown), 1_u32 << eye.sensor);
                for lane in lanes(row.unmeasured & bits(own.show())).map(|lane| lane % ROW) {
                    let from = lookers.origins[row.origin].position;
                    row.distances[lane] = world.distance_at(from, row.spatial_indices[lane]);
                    row.unmeasured &= !(1 << lane);
                }
                first = Tallies(first.show().select(first.0, own.0));
                let is_same = own.0.simd_eq(first.0);
                sensors = (own.show() & is_same).select(sensors | bit, sensors);
                if (own.show() & !is_same).any_true() {
                    let differing = Tallies(is_same.select(none, own.0));
                    found.has_twins = true;
                    found.add(row.origin, (&row.spatial_indices, &row.distances), differing, none | bit);
                }
            }
            found.add(row.origin, (&row.spatial_indices, &row.distances), first, sensors);
        }
    }

    /// The first eye's ray to a point of the first agent: its way as it was cast, whether it is in the cone, and whether it
    /// is clear.
    pub(crate) fn ray(&self, point: usize) -> (Vec3, bool, bool) {
        let (bundle, aim, lane) = (&self.bundles[point / 2], &self.aims[point / 2], point % 2 * ROW);
        let way = Vec3::from(bundle.ways.each_ref().map(|ways| ways[lane]));
        (way, aim.in_cone >> lane & 1 != 0, self.sights[aim.first_eye].shown >> lane & 1 != 0)
    }
}

/// The distance that counts for a sensor whose ranges are multiplied by `factor`.
#[inline(always)]
fn scaled(distance: f32, factor: f32) -> f32 {
    if factor > 0.0 { distance / factor } else { f32::INFINITY }
}

#[inline(always)]
fn all_bits<S: Simd>(mask: mask32x16<S>) -> Lanes {
    mask.to_bitmask() as Lanes
}

#[inline(always)]
fn bits<S: Simd>(mask: mask32x8<S>) -> Lanes {
    mask.to_bitmask() as Lanes
}

/// [`World::distance`] for a row, to the bit. It leaves out and returns those whose sphere lies between the `settled` two.
#[inline(always)]
fn distances<S: Simd>(
    world: &World,
    eye_for: impl Fn(usize) -> Vec3,
    others: &AgentRow<S>,
    [x, y, z]: [f32x8<S>; 3],
    chosen: Lanes,
    settled: Option<[f32; 2]>,
) -> (f32x8<S>, Lanes) {
    let y = (y.abs() - others.half_heights).max(0.0);
    let distances = ((x * x + y * y + z * z).sqrt() - others.radii).max(0.0);
    let with_parts = chosen & bits((others.flags & HAS_PARTS).simd_ne(0));
    if with_parts == 0 {
        return (distances, 0);
    }
    let mut unmeasured = 0;
    if let Some([near, range]) = settled {
        let furthest = (distances + others.radii * 2.0) * 1.001;
        unmeasured = with_parts & bits(furthest.simd_le(range) & (distances * 0.999).simd_ge(near));
    }
    let (mut distances, slots) = (distances.to_array(), others.slots.to_array());
    for lane in lanes(with_parts & !unmeasured) {
        distances[lane] = world.distance_at(eye_for(lane), world.crowd.index.spatial_index(slots[lane]) as u32);
    }
    (f32x8::load_array(x.simd, distances), unmeasured)
}

/// The ways to one of the usual [`World::sight_points`] of a row of upright agents.
#[inline(always)]
fn usual_ways<S: Simd>(simd: S, others: &AgentRow<S>, [x, y, z]: [f32x8<S>; 3], point: usize) -> [f32x8<S>; 3] {
    match point {
        0 => [x, y, z],
        1 => [x, y + (others.half_heights + others.radii) * INSET, z],
        _ => {
            let level = (z * z + x * x).sqrt();
            let (is_aside, share) = (level.simd_gt(0.0), level.recip());
            let side_x = is_aside.select(-z * share, f32x8::splat(simd, 1.0));
            let side_z = is_aside.select(x * share, f32x8::splat(simd, 0.0));
            let reach = others.radii * if point == 2 { -INSET } else { INSET };
            [x + side_x * reach, y, z + side_z * reach]
        }
    }
}
