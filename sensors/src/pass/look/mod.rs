//! Some observers look at some agents: range, cone and line of sight. The batch and the explanations both decide here.
//!
//! A *row* is up to eight agents before one eye. Their rays to one sight point fill half a bundle.

mod graded;

use std::hint::select_unpredictable;

use fearless_simd::{f32x8, f32x16, mask32x8, prelude::*, u32x8};
use rapier3d::math::{Mat3, Rotation, Vec3};

use self::graded::Grade;
pub(super) use self::graded::{Dimmed, Shown};
use super::sighting::{STARTS_OFF_CENTRE, Sightings, Tallies};
use crate::cone::Cone;
use crate::geometry::{Fan, Guesses, INSET, LANES, Lanes, ROW, TOUCH, lanes};
use crate::suite::View;
use crate::world::{AgentRow, Bundle, Casting, Dimming, HAS_OWN_POINTS, HAS_PARTS, World};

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

    #[inline]
    pub(crate) fn of(view: &View<'_>) -> Self {
        Self::new(view.slot(), view.eye.translation, view.eye.rotation, view.cone)
    }
}

#[derive(Clone, Debug, Default)]
#[repr(align(32))]
struct Row {
    spatial_indices: [u32; ROW],
    distances: [f32; ROW],
    tallies: [u32; ROW],
    /// The halves of bundles that hold its rays, one for each sight point.
    first_half: usize,
    halves: usize,
    eye: usize,
    /// Those who are in the range of the main cone.
    in_main_range: Lanes,
    /// Those who are surely in range and not near, and whose distance is measured only if they show.
    unmeasured: Lanes,
}

/// What the cone test knows of a bundle.
#[derive(Clone, Debug, Default)]
struct Aim {
    eye: usize,
    rays: Lanes,
    /// Those to which the cone does not apply.
    near: Lanes,
    in_cone: Lanes,
    /// Those in the cone that need not be cast.
    exempt: Lanes,
}

impl Aim {
    /// Readies a bundle for casting its rays that are in the cone, and returns how many will be cast.
    #[inline(always)]
    fn load<S: Simd>(&mut self, bundle: &mut Bundle, eye: &Eye, fan: &Fan<S>, lengths: f32x16<S>) -> u64 {
        self.exempt = if eye.cone.line_of_sight { 0 } else { self.in_cone };
        (bundle.eye, bundle.observer, bundle.clear) = (eye.position, eye.slot, self.in_cone ^ self.exempt);
        let share = (lengths - TOUCH).max(0.0) / lengths.max(TOUCH);
        for axis in 0..3 {
            (fan.way[axis] * share).store_array(&mut bundle.ways[axis]);
        }
        bundle.clear.count_ones().into()
    }
}

impl Row {
    /// Counts the points that show.
    #[inline(always)]
    fn tally<S: Simd>(&self, simd: S, bundles: &[Bundle]) -> Tallies<S> {
        let mut tallies = Tallies(u32x8::load_array_ref(simd, &self.tallies));
        for point in (0..self.halves).rev() {
            let half = self.first_half + point;
            let shown = bundles[half / 2].clear >> (half % 2 * ROW);
            tallies = tallies.count(point, mask32x8::from_bitmask(simd, shown.into()));
        }
        tallies
    }
}

/// The rays of up to sixteen observers. Use [`Self::restart`], [`Self::add`] eye by eye, [`Self::aim`] and
/// [`Self::cast`], in that order.
#[derive(Debug, Default)]
pub(crate) struct Look {
    rows: Vec<Row>,
    bundles: Vec<Bundle>,
    aims: Vec<Aim>,
    /// How many halves of bundles are in use. Each eye begins a new bundle.
    halves: usize,
    last_eye: usize,
    /// It will end with [`Self::cast`], which needs no distance of those who are hidden.
    is_plain: bool,
    casting: Casting,
    /// By bundle, for sight in degrees.
    grades: Vec<Grade>,
    dimming: Dimming,
}

impl Look {
    #[inline(always)]
    pub(crate) fn restart(&mut self) {
        self.rows.clear();
        (self.halves, self.is_plain) = (0, false);
    }

    /// The same, for one that will not see in degrees.
    #[inline(always)]
    pub(crate) fn restart_plain(&mut self) {
        self.restart();
        self.is_plain = true;
    }

    /// Adds a ray to each sight point of those in the `chosen` spatial indices who are in range. `was_sensed` is asked by slot.
    #[inline(always)]
    pub(crate) fn add<S: Simd>(
        &mut self,
        simd: S,
        world: &World,
        (number, eye): (usize, &Eye),
        (spatial_indices, chosen): ([u32; ROW], Lanes),
        was_sensed: impl Fn(u32) -> bool,
    ) {
        let others = world.crowd.row(simd, &spatial_indices);
        self.add_row(simd, world, (number, eye, None), (others, spatial_indices, chosen), |_| eye.position, was_sensed);
    }

    /// The same for a sensor whose ranges may differ from agent to agent. See [`Self::add_row`].
    #[inline(always)]
    pub(crate) fn add_for<S: Simd>(
        &mut self,
        simd: S,
        world: &World,
        (number, eye, view): (usize, &Eye, &View<'_>),
        (spatial_indices, chosen): ([u32; ROW], Lanes),
        was_sensed: impl Fn(u32) -> bool,
    ) {
        let others = world.crowd.row(simd, &spatial_indices);
        let factors = view.has_range_factors().then(|| {
            let slots = others.slots.to_array();
            let centre = |slot: u32| world.agents.get(slot as usize).map_or(Vec3::ZERO, |it| it.outline.centre);
            slots.map(|slot| view.range_factor(slot, centre(slot)))
        });
        let row = (others, spatial_indices, chosen);
        self.add_row(simd, world, (number, eye, factors), row, |_| eye.position, was_sensed);
    }

    /// The same for a row whose centres may have been moved. `eye_for` gives, by lane, where the eye would have to be to
    /// see the agent, where it really is, in the same way.
    ///
    /// Where the eye's ranges are multiplied by `factors`, each agent counts as being at its distance ÷ its factor.
    #[inline(always)]
    pub(crate) fn add_row<S: Simd>(
        &mut self,
        simd: S,
        world: &World,
        (number, eye, factors): (usize, &Eye, Option<[f32; ROW]>),
        (others, spatial_indices, chosen): (AgentRow<S>, [u32; ROW], Lanes),
        eye_for: impl Fn(usize) -> Vec3 + Copy,
        was_sensed: impl Fn(u32) -> bool,
    ) {
        let (chosen, [x, y, z]) = (chosen & bits(others.slots.simd_ne(eye.slot)), others.centres);
        let to_centres = [x - eye.position.x, y - eye.position.y, z - eye.position.z];
        let (distances, unmeasured) =
            distances(world, eye_for, &others, to_centres, chosen, self.is_plain.then_some(&eye.cone));
        let distances = match factors {
            None => distances,
            Some(factors) => {
                let factors = f32x8::load_array(simd, factors);
                factors.simd_gt(0.0).select(distances / factors, f32x8::splat(simd, f32::INFINITY))
            }
        };
        let mut in_range = chosen & bits(distances.simd_le(eye.cone.range));
        for lane in lanes(chosen & !in_range & bits(distances.simd_le(eye.cone.lose_range))) {
            in_range |= Lanes::from(was_sensed(others.slots[lane % ROW])) << lane;
        }
        let in_main_range = in_range;
        in_range |= chosen & bits(distances.simd_le(eye.cone.zone_range));

        let points = mask32x8::from_bitmask(simd, in_range.into()).select(others.points, u32x8::splat(simd, 0));
        let halves = if points.simd_le(1).all_true() { 1 } else { points.reduce_max() as usize };
        let first_half = select_unpredictable(number == self.last_eye, self.halves, self.halves.next_multiple_of(2));
        (self.halves, self.last_eye) = (first_half + halves, number);
        if 2 * self.bundles.len() < self.halves {
            self.grow();
        }
        let near = bits(distances.simd_lt(eye.cone.near));
        for (point, half) in (first_half..self.halves).enumerate() {
            let (bundle, aim, lane) = (&mut self.bundles[half / 2], &mut self.aims[half / 2], half % 2 * ROW);
            let ways = usual_ways(simd, &others, to_centres, point);
            for (way, stored) in ways.into_iter().zip(&mut bundle.ways) {
                way.store_slice(&mut stored[lane..lane + ROW]);
            }
            others.slots.store_slice(&mut bundle.targets[lane..lane + ROW]);
            Guesses::entries_for(others.slots, point).store_slice(&mut bundle.guesses[lane..lane + ROW]);
            let (rays, earlier) = (bits(points.simd_gt(point as u32)), (1 << lane) - 1);
            (aim.eye, aim.rays, aim.near) =
                (number, aim.rays & earlier | rays << lane, aim.near & earlier | near << lane);
        }

        let mut row = Row {
            spatial_indices,
            distances: distances.to_array(),
            tallies: points.to_array(),
            first_half,
            halves,
            eye: number,
            in_main_range,
            unmeasured,
        };
        let with_own_points = in_range & bits((others.flags & HAS_OWN_POINTS).simd_ne(0));
        if with_own_points != 0 {
            self.aim_at_own_points(world, eye_for, (&mut row, others.slots.to_array()), with_own_points);
        }
        self.rows.push(row);
    }

    /// Adds a ray to a bare point, as the first row. Returns whether that is in range.
    pub(crate) fn add_point(&mut self, eye: &Eye, point: Vec3, factor: f32) -> bool {
        let way = point - eye.position;
        let distance = if factor > 0.0 { point.distance(eye.position) / factor } else { f32::INFINITY };
        if distance > eye.cone.range.max(eye.cone.zone_range) {
            return false;
        }
        (self.halves, self.last_eye) = (1, 0);
        if self.bundles.is_empty() {
            self.grow();
        }
        let bundle = &mut self.bundles[0];
        (bundle.ways, bundle.targets) = (way.to_array().map(|it| [it; LANES]), [eye.slot; LANES]);
        self.aims[0] = Aim { rays: 1, near: (distance < eye.cone.near).into(), ..Aim::default() };
        let mut row = Row { halves: 1, in_main_range: (distance <= eye.cone.range).into(), ..Row::default() };
        (row.distances[0], row.tallies[0]) = (distance, 1);
        self.rows.push(row);
        true
    }

    /// Lets each lane learn from the ray that it cast last, for rows of places that lie side by side.
    pub(crate) fn guess_by_lane(&mut self) {
        let own = std::array::from_fn(|lane| lane as u32);
        self.bundles.iter_mut().take(self.halves.div_ceil(2)).for_each(|bundle| bundle.guesses = own);
    }

    /// How many sight points the first agent has; none unless it is in the range of some cone.
    pub(crate) fn point_count(&self) -> usize {
        self.rows.first().map_or(0, |row| row.tallies[0] as u8).into()
    }

    fn aim_at_own_points(
        &mut self,
        world: &World,
        eye_for: impl Fn(usize) -> Vec3,
        (row, slots): (&mut Row, [u32; ROW]),
        chosen: Lanes,
    ) {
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
        self.rows.reserve_exact(2 * bundles - self.rows.len());
    }

    /// Finds the rays that are in the cone, and returns how many will have to be cast.
    #[inline(always)]
    pub(crate) fn aim<S: Simd>(&mut self, simd: S, eyes: &[Eye]) -> u64 {
        let mut count = 0;
        for (bundle, aim) in self.bundles.iter_mut().zip(&mut self.aims).take(self.halves.div_ceil(2)) {
            let (eye, fan) = (&eyes[aim.eye], bundle.fan(simd));
            let lengths = fan.length_squared().sqrt();
            aim.in_cone = aim.rays & (aim.near | eye.cone.admits(&eye.axes, &fan, lengths).to_bitmask() as Lanes);
            count += aim.load(bundle, eye, &fan, lengths);
        }
        count
    }

    /// Casts the rays, and lists those of whom a point shows.
    #[inline(always)]
    pub(crate) fn cast<S: Simd>(&mut self, simd: S, world: &World, guesses: &[Guesses], sightings: &mut Sightings) {
        let bundles = &mut self.bundles[..self.halves.div_ceil(2)];
        world.colliders.blockers.cast_bundles(simd, bundles, guesses, &[], &mut self.casting);
        for (bundle, aim) in bundles.iter_mut().zip(&self.aims) {
            bundle.clear |= aim.exempt;
        }
        sightings.restart(self.rows.len());
        for row in &mut self.rows {
            let tallies = row.tally(simd, bundles);
            for lane in lanes(row.unmeasured & bits(tallies.show())).map(|lane| lane % ROW) {
                row.distances[lane] = world.distance_at(bundles[row.first_half / 2].eye, row.spatial_indices[lane]);
            }
            let (spatial_indices, distances) =
                (u32x8::load_array_ref(simd, &row.spatial_indices), f32x8::load_array_ref(simd, &row.distances));
            sightings.add(row.eye % LANES, spatial_indices, distances, tallies);
        }
    }

    /// The ray to a point of the first agent: its way as it was cast, whether it is in the cone, and whether it is clear.
    pub(crate) fn ray(&self, point: usize) -> (Vec3, bool, bool) {
        let (bundle, aim, lane) = (&self.bundles[point / 2], &self.aims[point / 2], point % 2 * ROW);
        let way = Vec3::from(bundle.ways.each_ref().map(|ways| ways[lane]));
        (way, aim.in_cone >> lane & 1 != 0, bundle.clear >> lane & 1 != 0)
    }
}

#[inline(always)]
fn bits<S: Simd>(mask: mask32x8<S>) -> Lanes {
    mask.to_bitmask() as Lanes
}

/// [`World::distance`] for a row, to the bit. Given a cone, it leaves out and returns those whose sphere settles the range.
#[inline(always)]
fn distances<S: Simd>(
    world: &World,
    eye_for: impl Fn(usize) -> Vec3,
    others: &AgentRow<S>,
    [x, y, z]: [f32x8<S>; 3],
    chosen: Lanes,
    cone: Option<&Cone>,
) -> (f32x8<S>, Lanes) {
    let y = (y.abs() - others.half_heights).max(0.0);
    let distances = ((x * x + y * y + z * z).sqrt() - others.radii).max(0.0);
    let with_parts = chosen & bits((others.flags & HAS_PARTS).simd_ne(0));
    if with_parts == 0 {
        return (distances, 0);
    }
    let mut unmeasured = 0;
    if let Some(cone) = cone {
        let furthest = (distances + others.radii * 2.0) * 1.001;
        unmeasured = with_parts & bits(furthest.simd_le(cone.range) & (distances * 0.999).simd_ge(cone.near));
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
