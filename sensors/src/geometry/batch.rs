//! Casts many fans at meshes together. One fan has too few rays to keep the processor busy: its loops are so short that
//! their ends cannot be foreseen, and its waits for memory do not overlap.

use fearless_simd::{f32x16, mask32x16, prelude::*, u32x16};
use fearless_simd_macros::simd;
use rapier3d::parry::shape::HeightField;

use super::fan::{Fan, LANES, Lanes, Picked, make_room};
use super::ground::{self, Crossings};
use super::guesses::{FanGuesses, Want};
use super::mesh::{Mesh, Shears};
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
}

/// The memory that a [`Batch`] works in.
#[derive(Debug, Default)]
pub(crate) struct BatchRoom {
    jobs: Vec<Job>,
    nodes: Vec<u32>,
    children: Vec<u32>,
    leaves: Vec<u32>,
    crossings: Crossings,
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

    /// Adds some rays of a fan, which is in the frame of the mesh.
    #[inline(always)]
    pub(super) fn add<S: Simd>(
        &mut self,
        simd: S,
        (mesh, guesses): (&'a Mesh, Option<FanGuesses<'a>>),
        (number, fan): (usize, &Fan<S>),
        rays: Lanes,
    ) {
        if mesh.leaves.len() >= MOST_LEAVES {
            return self.stop(number, rays, mesh.cast(simd, fan, rays, Want::Any(guesses)));
        }
        if self.len == JOBS {
            self.cast(simd);
        }
        self.room.jobs[self.len] = Job { slopes: Slopes::new(fan), shears: Shears::new(simd, fan), rays, fan: number };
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
        let BatchRoom { jobs, leaves, .. } = &mut *self.room;
        let (mut visits, own) = (Picked::with_room(leaves, JOBS), u32x16::from_fn(simd, |lane| lane as u32));
        for (number, job) in jobs[..self.len].iter().enumerate() {
            let Some((mesh, Some(guesses))) = self.meshes[number] else { continue };
            let guesses = u32x16::from_fn(simd, |lane| guesses.guess(lane));
            let chosen = mask32x16::from_bitmask(simd, job.rays.into()) & guesses.simd_lt(mesh.leaves.len() as u32);
            visits.pick(guesses << RAYS.ilog2() | own | (number * LANES) as u32, chosen);
        }
        for &visit in visits.done() {
            let (leaf, number, lane) = parts(visit);
            let (job, Some((mesh, _))) = (&jobs[number], self.meshes[number]) else { continue };
            self.clear[job.fan] &= !(Lanes::from(mesh.stops_at(simd, leaf, (&job.slopes, &job.shears), lane)) << lane);
        }
    }

    #[simd]
    fn walk<S: Simd>(&mut self, simd: S) {
        let BatchRoom { jobs, nodes, children, leaves, .. } = &mut *self.room;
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
                if self.clear[job.fan] >> lane & 1 != 0
                    && mesh.leaves[leaf].cast(simd, &job.shears, lane).simd_le(1.0).any_true()
                {
                    self.clear[job.fan] &= !(1 << lane);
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
