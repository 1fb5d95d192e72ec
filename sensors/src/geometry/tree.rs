//! A tree of boxes with sixteen children to a node. What a leaf holds is up to its user.

use fearless_simd::{f32x4, f32x16, mask32x16, prelude::*, u32x16};
use fearless_simd_macros::simd;
use rapier3d::math::Vec3;

use super::bounds::Bounds;
use super::fan::{Fan, LANES, Lanes, Picked, lanes};

/// The key of a lane that holds nothing.
pub(crate) const VACANT: u32 = u32::MAX;

/// In a node's keys, marks a leaf. Below it come the child's number and then four bits that a walk fills with a lane.
pub(super) const LEAF: u32 = 1 << 31;

/// Covers the rounding of the times at which a ray enters and leaves a box.
const SLACK: f32 = 1.000_002;

/// The most visits that a walk takes at once.
const BATCH: usize = 4 * LANES;

/// Sixteen boxes, each with a key.
#[derive(Clone, Debug)]
#[repr(align(64))]
pub(crate) struct Boxes {
    /// For each axis, the lower and the upper planes.
    planes: [[[f32; LANES]; 2]; 3],
    pub keys: [u32; LANES],
}

impl Boxes {
    pub(crate) const EMPTY: Self =
        Self { planes: [[[f32::INFINITY; LANES], [f32::NEG_INFINITY; LANES]]; 3], keys: [VACANT; LANES] };

    #[inline(always)]
    pub(crate) fn set(&mut self, lane: usize, bounds: Bounds) {
        for (axis, planes) in self.planes.iter_mut().enumerate() {
            planes[0][lane] = bounds.min[axis];
            planes[1][lane] = bounds.max[axis];
        }
    }

    #[inline(always)]
    pub(crate) fn get(&self, lane: usize) -> Bounds {
        let [x, y, z] = &self.planes;
        Bounds {
            min: Vec3::new(x[0][lane], y[0][lane], z[0][lane]),
            max: Vec3::new(x[1][lane], y[1][lane], z[1][lane]),
        }
    }

    /// Sets the lower and the upper planes of all sixteen on one axis.
    #[inline(always)]
    pub(crate) fn set_planes<S: Simd>(&mut self, axis: usize, [lower, upper]: [f32x16<S>; 2]) {
        lower.store_array(&mut self.planes[axis][0]);
        upper.store_array(&mut self.planes[axis][1]);
    }

    #[inline(always)]
    fn plane<S: Simd>(&self, simd: S, axis: usize, upper: bool) -> f32x16<S> {
        f32x16::load_array_ref(simd, &self.planes[axis][usize::from(upper)])
    }

    /// The box round all sixteen.
    #[inline(always)]
    pub(crate) fn union<S: Simd>(&self, simd: S) -> Bounds {
        let mut bounds = Bounds::EMPTY;
        for axis in 0..3 {
            bounds.min[axis] = self.plane(simd, axis, false).reduce_min();
            bounds.max[axis] = self.plane(simd, axis, true).reduce_max();
        }
        bounds
    }

    #[inline(always)]
    pub(crate) fn overlap<S: Simd>(&self, simd: S, bounds: &Bounds) -> mask32x16<S> {
        let mut overlap = mask32x16::splat(simd, true);
        for axis in 0..3 {
            overlap &= self.plane(simd, axis, false).simd_le(bounds.max[axis]);
            overlap &= self.plane(simd, axis, true).simd_ge(bounds.min[axis]);
        }
        overlap
    }

    /// The boxes that one ray passes through.
    #[inline(always)]
    pub(crate) fn crossed<S: Simd>(&self, simd: S, slopes: &Slopes, lane: usize) -> mask32x16<S> {
        let (mut enter, mut leave) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 1.0));
        for axis in 0..3 {
            let slope = slopes.reciprocals[axis][lane];
            let backwards = slope.is_sign_negative();
            enter = enter.max((self.plane(simd, axis, backwards) - slopes.origin[axis]) * slope);
            leave = leave.min((self.plane(simd, axis, !backwards) - slopes.origin[axis]) * slope);
        }
        enter.simd_le(leave * SLACK)
    }

    /// The boxes that a thick ray touches.
    #[inline(always)]
    pub(super) fn touched<S: Simd>(&self, simd: S, ray: &ThickRay) -> mask32x16<S> {
        let (mut enter, mut leave) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 1.0));
        for axis in 0..3 {
            let (from, slope, lead) = (ray.from[axis], ray.reciprocals[axis], ray.lead[axis]);
            enter = enter.max((self.plane(simd, axis, slope < 0.0) - (from + lead)) * slope);
            leave = leave.min((self.plane(simd, axis, slope >= 0.0) - (from - lead)) * slope);
        }
        enter.simd_le(leave * SLACK)
    }

    /// The rays that pass through one box, by the same arithmetic.
    #[inline(always)]
    pub(crate) fn crossing<S: Simd>(&self, simd: S, slopes: &Slopes, lane: usize) -> mask32x16<S> {
        let (mut enter, mut leave) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 1.0));
        for (axis, [lower, upper]) in self.planes.iter().enumerate() {
            let slope = f32x16::load_array_ref(simd, &slopes.reciprocals[axis]);
            let (low, high) =
                (slope * (lower[lane] - slopes.origin[axis]), slope * (upper[lane] - slopes.origin[axis]));
            (enter, leave) = (enter.max(low.min(high)), leave.min(low.max(high)));
        }
        enter.simd_le(leave * SLACK)
    }
}

/// The space that a box sweeps when its centre moves along a ray.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ThickRay {
    pub from: Vec3,
    reciprocals: Vec3,
    /// From its centre to the corner that leads.
    lead: Vec3,
}

impl ThickRay {
    #[inline(always)]
    pub(super) fn new(from: Vec3, way: Vec3, half: Vec3) -> Self {
        let reciprocals = way.map(|way| if way.abs() < 1e-20 { 1e20 } else { way.recip() });
        Self { from, reciprocals, lead: half.copysign(reciprocals) }
    }
}

/// A fan, laid out as single rays of it are tested against boxes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Slopes {
    pub origin: Vec3,
    pub reciprocals: [[f32; LANES]; 3],
}

impl Slopes {
    #[inline(always)]
    pub(crate) fn new<S: Simd>(fan: &Fan<S>) -> Self {
        let reciprocals = [fan.reciprocal(0).to_array(), fan.reciprocal(1).to_array(), fan.reciprocal(2).to_array()];
        Self { origin: fan.origin, reciprocals }
    }

    /// Whether one ray passes through one box. The arithmetic is that of [`Boxes::crossed`], to the bit.
    #[inline(always)]
    pub(super) fn crosses<S: Simd>(&self, simd: S, lane: usize, bounds: &Bounds) -> bool {
        let [x, y, z] = &self.reciprocals;
        // The fourth lane holds the ray's own times, 0 and 1.
        let load = |point: Vec3, last: f32| f32x4::load_array(simd, [point.x, point.y, point.z, last]);
        let (origin, slope) = (load(self.origin, 0.0), load(Vec3::new(x[lane], y[lane], z[lane]), 1.0));
        let (low, high) = ((load(bounds.min, 0.0) - origin) * slope, (load(bounds.max, 1.0) - origin) * slope);
        low.min(high).reduce_max() <= low.max(high).reduce_min() * SLACK
    }
}

/// What a lane of a node leads to.
#[derive(Clone, Copy, Debug)]
pub(super) enum Child {
    Node(usize),
    Leaf(usize),
}

impl Child {
    pub(super) fn key(self) -> u32 {
        match self {
            Self::Node(node) => (node * LANES) as u32,
            Self::Leaf(leaf) => (leaf * LANES) as u32 | LEAF,
        }
    }

    #[inline(always)]
    fn of(key: u32) -> Self {
        let number = (key & !LEAF) as usize / LANES;
        if key & LEAF == 0 { Self::Node(number) } else { Self::Leaf(number) }
    }
}

/// The inner nodes of a tree. Children come before their parent, so the root is last.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tree {
    pub(super) nodes: Vec<Boxes>,
}

impl Tree {
    /// Makes the nodes fit leaves that have moved.
    #[simd]
    pub(crate) fn refit<S: Simd>(&mut self, simd: S, leaves: &[Bounds]) {
        for node in 0..self.nodes.len() {
            for lane in 0..LANES {
                let bounds = match self.nodes[node].keys[lane] {
                    VACANT => break,
                    key => match Child::of(key) {
                        Child::Node(child) => self.nodes[child].union(simd),
                        Child::Leaf(leaf) => leaves[leaf],
                    },
                };
                self.nodes[node].set(lane, bounds);
            }
        }
    }

    /// Visits the leaves that overlap finite `bounds`.
    #[inline(always)]
    pub(crate) fn overlapping<S: Simd>(&self, simd: S, bounds: &Bounds, visit: &mut impl FnMut(usize)) {
        if let Some(root) = self.nodes.len().checked_sub(1) {
            self.overlapping_below(simd, root, bounds, visit);
        }
    }

    #[simd]
    fn overlapping_below<S: Simd>(&self, simd: S, node: usize, bounds: &Bounds, visit: &mut impl FnMut(usize)) {
        let node = &self.nodes[node];
        for lane in lanes(node.overlap(simd, bounds).to_bitmask() as Lanes) {
            match Child::of(node.keys[lane]) {
                Child::Node(child) => self.overlapping_below(simd, child, bounds, visit),
                Child::Leaf(leaf) => visit(leaf),
            }
        }
    }

    /// The leaves that a thick ray touches. They are left in the second of two lists to work in.
    #[inline(always)]
    pub(super) fn leaves_along<'r, S: Simd>(&self, simd: S, ray: &ThickRay, room: &'r mut [Vec<u32>; 2]) -> &'r [u32] {
        let ([nodes, leaves], Some(root)) = (room, self.nodes.len().checked_sub(1)) else { return &[] };
        // No node and no leaf is listed twice.
        let (mut nodes, mut leaves) =
            (Picked::with_room(nodes, root / LANES + 2), Picked::with_room(leaves, self.nodes.len() + 1));
        nodes.push(root as u32);
        let mut next = 0;
        while next < nodes.len() {
            let node = &self.nodes[nodes.get(next) as usize];
            let (keys, touched) = (u32x16::load_array_ref(simd, &node.keys), node.touched(simd, ray));
            let numbers = (keys & !LEAF) >> LANES.ilog2();
            nodes.pick(numbers, touched & keys.simd_lt(LEAF));
            leaves.pick(numbers, touched & keys.simd_ge(LEAF));
            next += 1;
        }
        leaves.done()
    }

    /// Calls `stops(lane, leaf)` for the leaves on the way of each of `rays`, until it says that the ray has stopped.
    /// Returns the rays that have not.
    #[inline(always)]
    pub(crate) fn walk<S: Simd>(
        &self,
        simd: S,
        slopes: &Slopes,
        rays: Lanes,
        mut stops: impl FnMut(usize, usize) -> bool,
    ) -> Lanes {
        let Some(root) = self.nodes.len().checked_sub(1).filter(|_| rays != 0) else { return rays };
        let mut room = [0; LANES];
        let mut visits = Picked::new(&mut room);
        let all = u32x16::from_fn(simd, |lane| lane as u32) | Child::Node(root).key();
        visits.pick(all, mask32x16::from_bitmask(simd, rays.into()));
        self.walk_level(simd, slopes, visits.done(), rays, &mut stops)
    }

    /// Takes a batch of visits of a ray to a node. They do not depend on each other and take no branch, so the processor
    /// overlaps them; one ray walked alone would wait at every node.
    #[simd]
    fn walk_level<S: Simd>(
        &self,
        simd: S,
        slopes: &Slopes,
        visits: &[u32],
        mut rays: Lanes,
        stops: &mut impl FnMut(usize, usize) -> bool,
    ) -> Lanes {
        let mut visits = visits.iter();
        let mut rooms = [[0; BATCH]; 3];
        while visits.len() > 0 && rays != 0 {
            let [children, nodes, leaves] = &mut rooms;
            let mut crossed = Picked::new(children);
            while crossed.has_room()
                && let Some(&visit) = visits.next()
            {
                let (node, lane) = (&self.nodes[visit as usize / LANES], visit as usize % LANES);
                crossed.pick(u32x16::load_array_ref(simd, &node.keys) | lane as u32, node.crossed(simd, slopes, lane));
            }
            let (count, mut nodes, mut leaves) = (crossed.len(), Picked::new(nodes), Picked::new(leaves));
            for first in (0..count).step_by(LANES) {
                let keys = u32x16::from_slice(simd, &children[first..first + LANES]);
                let is_child = u32x16::from_fn(simd, |lane| lane as u32).simd_lt((count - first) as u32);
                nodes.pick(keys, is_child & keys.simd_lt(LEAF));
                leaves.pick(keys, is_child & keys.simd_ge(LEAF));
            }
            for &visit in leaves.done() {
                let (leaf, lane) = ((visit & !LEAF) as usize / LANES, visit as usize % LANES);
                if rays >> lane & 1 != 0 {
                    rays &= !(Lanes::from(stops(lane, leaf)) << lane);
                }
            }
            let nodes = nodes.done();
            if !nodes.is_empty() && rays != 0 {
                rays = self.walk_level(simd, slopes, nodes, rays, stops);
            }
        }
        rays
    }
}
