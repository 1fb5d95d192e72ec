//! Casts many fans at meshes together. One fan has too few rays to keep the processor busy: its loops are so short that
//! their ends cannot be foreseen, and its waits for memory do not overlap.

use fearless_simd::{f32x16, mask32x16, prelude::*, u32x16};
use fearless_simd_macros::simd;
use rapier3d::math::{Mat3, Vec3};
use rapier3d::parry::shape::HeightField;

use super::fan::{Fan, LANES, Lanes, Picked, lanes, make_room};
use super::ground::{self, Crossings};
use super::guesses::{FanGuesses, Want};
use super::mesh::{Mesh, Shears, Triangles};
use super::tree::{LEAF, Slopes};

/// How many pairs of a fan and a mesh are cast at once.
const JOBS: usize = 64;
/// A *visit* is a ray, as its job times sixteen plus its lane, below the number of a node or a leaf.
const RAYS: usize = JOBS * LANES;
const MOST_LEAVES: usize = LEAF as usize / RAYS;
/// How many visits to nodes are made before their children are looked at.
const VISITS_AT_ONCE: usize = 128;

/// A fan in the frame of a mesh.
#[derive(Clone, Debug, Default)]
#[repr(align(64))]
struct Job {
    slopes: Slopes,
    shears: Shears,
    rays: Lanes,
    fan: usize,
    /// The rays whose witness is wanted, and the frame of the mesh.
    wanted: Lanes,
    axes: Mat3,
    origin: Vec3,
}

/// The triangle that has stopped a ray, in the world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Witness {
    pub fan: usize,
    pub lane: usize,
    pub corners: [Vec3; 3],
    pub time: f32,
}

impl Job {
    /// Stops a ray if it has a time for any triangle of a leaf. Returns whether it has.
    #[inline(always)]
    fn take_hit<S: Simd>(
        &self,
        (lane, times): (usize, f32x16<S>),
        leaf: &Triangles,
        (clear, witnesses): (&mut [Lanes], &mut Vec<Witness>),
    ) -> bool {
        let hits = times.simd_le(1.0).to_bitmask();
        clear[self.fan] &= !(Lanes::from(hits != 0) << lane);
        if self.wanted >> lane & 1 != 0 && hits != 0 {
            let triangle = hits.trailing_zeros() as usize % LANES;
            self.add_witness((lane, times[triangle]), (leaf, triangle), witnesses);
        }
        hits != 0
    }

    /// Inlined among wide vectors, it would be compiled to a gather, which is slow.
    #[inline(never)]
    fn add_witness(&self, (lane, time): (usize, f32), (leaf, triangle): (&Triangles, usize), all: &mut Vec<Witness>) {
        let [a, b, c] = leaf.triangle(triangle);
        let corners = [self.origin + self.axes * a, self.origin + self.axes * b, self.origin + self.axes * c];
        all.push(Witness { fan: self.fan, lane, corners, time });
    }
}

/// The memory that a [`Batch`] works in.
#[derive(Debug, Default)]
pub(crate) struct BatchRoom {
    jobs: Vec<Job>,
    nodes: Vec<u32>,
    children: Vec<u32>,
    leaves: Vec<u32>,
    crossings: Crossings,
    /// Batches add to these, and never clear them.
    pub witnesses: Vec<Witness>,
}

/// Fans that wait to be cast. It gives the answers of [`Mesh::cast`], by the same arithmetic.
pub(crate) struct Batch<'a> {
    room: &'a mut BatchRoom,
    meshes: [Option<(&'a Mesh, Option<FanGuesses<'a>>)>; JOBS],
    len: usize,
    /// For each fan, the rays that nothing has stopped so far.
    pub clear: &'a mut [Lanes],
}

impl<'a> Batch<'a> {
    pub(crate) fn new(room: &'a mut BatchRoom, clear: &'a mut [Lanes]) -> Self {
        room.jobs.resize(JOBS, Job::default());
        Self { room, meshes: [None; JOBS], len: 0, clear }
    }

    /// Adds some rays of a fan, which is in the frame of the mesh. That has these axes and this origin. The witnesses of the
    /// `wanted` rays are kept.
    #[inline(always)]
    pub(super) fn add<S: Simd>(
        &mut self,
        simd: S,
        (mesh, guesses): (&'a Mesh, Option<FanGuesses<'a>>),
        (number, fan): (usize, &Fan<S>),
        rays: Lanes,
        (wanted, axes, origin): (Lanes, Mat3, Vec3),
    ) {
        if mesh.leaves.len() >= MOST_LEAVES {
            return self.stop(number, rays, mesh.cast(simd, fan, rays, Want::Any(guesses)));
        }
        if self.len == JOBS {
            self.cast(simd);
        }
        let job = &mut self.room.jobs[self.len];
        (job.slopes, job.shears) = (Slopes::new(fan), Shears::new(simd, fan));
        (job.rays, job.fan, job.wanted, job.axes, job.origin) = (rays, number, wanted, axes, origin);
        self.meshes[self.len] = Some((mesh, guesses));
        self.len += 1;
    }

    /// Stops those of `rays` that surely meet a heightfield; see [`ground::settle`]. Returns those that are still unsure.
    #[inline(always)]
    pub(super) fn settle<S: Simd>(
        &mut self,
        simd: S,
        field: (&HeightField, f32),
        (number, fan): (usize, &Fan<S>),
        rays: Lanes,
    ) -> Lanes {
        let sure = ground::settle(simd, field, fan, rays, &mut self.room.crossings);
        self.clear[number] &= !sure.blocked;
        rays & !(sure.blocked | sure.clear)
    }

    /// Stops those of `rays` that have a time.
    #[inline(always)]
    pub(super) fn stop<S: Simd>(&mut self, fan: usize, rays: Lanes, times: f32x16<S>) {
        self.clear[fan] &= !(rays & times.simd_le(1.0).to_bitmask() as Lanes);
    }

    /// Casts what has been added.
    #[simd]
    pub(crate) fn cast<S: Simd>(&mut self, simd: S) {
        self.try_guesses(simd);
        self.walk(simd);
        self.len = 0;
    }

    #[simd]
    fn try_guesses<S: Simd>(&mut self, simd: S) {
        let BatchRoom { jobs, leaves, witnesses, .. } = &mut *self.room;
        let mut visits = Picked::with_room(leaves, JOBS + 1);
        for (number, job) in jobs[..self.len].iter().enumerate() {
            let Some((mesh, Some(guesses))) = &self.meshes[number] else { continue };
            for lane in lanes(job.rays) {
                let (guess, len) = (guesses.guess(lane), visits.len());
                visits.push(guess << RAYS.ilog2() | (number * LANES + lane) as u32);
                visits.truncate(len + usize::from((guess as usize) < mesh.leaves.len()));
            }
        }
        for &visit in visits.done() {
            let (leaf, number, lane) = parts(visit);
            let (job, Some((mesh, _))) = (&jobs[number], self.meshes[number]) else { continue };
            let times = mesh.cast_at_leaf(simd, leaf, (&job.slopes, &job.shears), lane);
            job.take_hit((lane, times), &mesh.leaves[leaf], (self.clear, witnesses));
        }
    }

    #[simd]
    fn walk<S: Simd>(&mut self, simd: S) {
        let BatchRoom { jobs, nodes, children, leaves, witnesses, .. } = &mut *self.room;
        let own = u32x16::from_fn(simd, |lane| lane as u32);
        // Room for a deep tree from the start, so that a later tick need not allocate.
        let mut waiting = Picked::with_room(nodes, JOBS + 2 * VISITS_AT_ONCE);
        for (number, job) in jobs[..self.len].iter().enumerate() {
            let Some(root) = self.meshes[number].and_then(|(mesh, _)| mesh.tree.nodes.len().checked_sub(1)) else {
                continue;
            };
            let rays = mask32x16::from_bitmask(simd, (job.rays & self.clear[job.fan]).into());
            waiting.pick(own | (root * RAYS + number * LANES) as u32, rays);
        }

        let mut waiting = waiting.len();
        while waiting > 0 {
            let first = waiting.saturating_sub(VISITS_AT_ONCE);
            let mut crossed = Picked::with_room(children, VISITS_AT_ONCE + 1);
            for &visit in &nodes[first..waiting] {
                let (node, number, lane) = parts(visit);
                let Some((mesh, _)) = self.meshes[number] else { continue };
                let node = &mesh.tree.nodes[node];
                let keys = u32x16::load_array_ref(simd, &node.keys);
                let visits = keys << JOBS.ilog2() | (keys & LEAF) | (visit % RAYS as u32);
                crossed.pick(visits, node.crossed(simd, &jobs[number].slopes, lane));
            }

            let count = crossed.len();
            make_room(nodes, first + count + LANES);
            let (mut inner, mut outer) =
                (Picked::new(&mut nodes[first..]), Picked::with_room(leaves, VISITS_AT_ONCE + 1));
            for start in (0..count).step_by(LANES) {
                let visits = u32x16::from_slice(simd, &children[start..start + LANES]);
                let is_child = own.simd_lt((count - start) as u32);
                inner.pick(visits, is_child & visits.simd_lt(LEAF));
                outer.pick(visits & !LEAF, is_child & visits.simd_ge(LEAF));
            }
            waiting = first + inner.len();

            for &visit in outer.done() {
                let (leaf, number, lane) = parts(visit);
                let (job, Some((mesh, guesses))) = (&jobs[number], self.meshes[number]) else { continue };
                let triangles = &mesh.leaves[leaf];
                if self.clear[job.fan] >> lane & 1 != 0
                    && job.take_hit((lane, triangles.cast(simd, &job.shears, lane)), triangles, (self.clear, witnesses))
                {
                    guesses.inspect(|guesses| guesses.note(lane, leaf as u32));
                }
            }
        }
    }
}

/// The node or leaf of a visit, its job, and its lane.
#[inline(always)]
fn parts(visit: u32) -> (usize, usize, usize) {
    (visit as usize / RAYS, visit as usize / LANES % JOBS, visit as usize % LANES)
}
