//! A tree over boxes that move, come and go. It is refitted as they move, and rebuilt when that has made it loose.

use fearless_simd::{Level, dispatch, prelude::*, u32x16};
use fearless_simd_macros::simd;

use super::bounds::Bounds;
use super::build::{Item, Split};
use super::fan::{Fan, LANES, Lanes, Picked, lanes};
use super::tree::{Boxes, Slopes, ThickRay, Tree, VACANT};

/// Leaves kept free for newcomers, so that a shell or a spawn does not cost a rebuild.
const SPARE_LEAVES: usize = 2;

/// Between rebuilds it keeps room to sort so many keys. For more, the sorting takes far longer than to allocate.
const MOST_ITEMS_KEPT: usize = 2048;

/// How much the leaves may grow, on average, before a rebuild pays.
const GROWTH_ALLOWED: f32 = 0.25;

/// Finds keys, which are small numbers, by place. Each leaf holds sixteen that are near each other.
#[derive(Clone, Debug, Default)]
pub(crate) struct Index {
    tree: Tree,
    leaves: Vec<Boxes>,
    leaf_bounds: Vec<Bounds>,
    /// For each key, its leaf times sixteen plus its lane.
    spatial_indices: Vec<u32>,
    pending: Vec<u32>,
    /// The size of each leaf but the spare ones at the last rebuild, and the median of those.
    built_sizes: Vec<f32>,
    usual_size: f32,
    items: Vec<Item>,
    rebuilds: u64,
}

impl Index {
    /// Adds a key that is not in the index. It can be found after the next [`Self::update`].
    pub(crate) fn insert(&mut self, key: u32) {
        if self.spatial_indices.len() <= key as usize {
            self.spatial_indices.resize(key as usize + 1, VACANT);
        }
        self.pending.push(key);
    }

    /// Removes a key that has been in the index since before the last update, or else does nothing.
    pub(crate) fn remove(&mut self, key: u32) {
        let spatial_index = self
            .spatial_indices
            .get_mut(key as usize)
            .map_or(VACANT, |spatial_index| std::mem::replace(spatial_index, VACANT));
        if spatial_index != VACANT {
            let (leaf, lane) = (&mut self.leaves[spatial_index as usize / LANES], spatial_index as usize % LANES);
            leaf.keys[lane] = VACANT;
            leaf.set(lane, Bounds::EMPTY);
        }
    }

    /// Reads the finite bounds of every key.
    pub(crate) fn update(&mut self, bounds_of: impl Fn(u32) -> Bounds) {
        self.update_by_leaf(&bounds_of, |leaves| {
            for leaf in leaves {
                for (lane, key) in leaf.keys.into_iter().enumerate().filter(|&(_, key)| key != VACANT) {
                    leaf.set(lane, bounds_of(key));
                }
            }
        });
    }

    /// The same, if only the bounds of some keys may have changed. Those may be in the index or not.
    pub(crate) fn update_some(&mut self, keys: &[u32], bounds_of: impl Fn(u32) -> Bounds) {
        self.place_pending();
        if self.pending.is_empty() {
            for &key in keys {
                if let Some(&place) = self.spatial_indices.get(key as usize).filter(|&&place| place != VACANT) {
                    self.leaves[place as usize / LANES].set(place as usize % LANES, bounds_of(key));
                }
            }
            if dispatch!(Level::new(), simd => self.refit(simd)) {
                return;
            }
        }
        self.rebuild(&bounds_of);
        self.update(bounds_of);
    }

    /// Has `measure` set the boxes in the leaves. `bounds_of` need only be near enough to sort the keys by.
    pub(crate) fn update_by_leaf(&mut self, bounds_of: impl Fn(u32) -> Bounds, mut measure: impl FnMut(&mut [Boxes])) {
        let mut fits = |index: &mut Self| {
            measure(&mut index.leaves);
            dispatch!(Level::new(), simd => index.refit(simd))
        };
        self.place_pending();
        if !self.pending.is_empty() || !fits(self) {
            self.rebuild(&bounds_of);
            fits(self);
        }
    }

    /// The leaf of a key that is in the index, times sixteen, plus its lane.
    #[inline(always)]
    pub(crate) fn spatial_index(&self, key: u32) -> usize {
        self.spatial_indices[key as usize] as usize
    }

    /// Those of all keys, with [`VACANT`] for a key that is not in the index.
    pub(crate) fn spatial_indices(&self) -> &[u32] {
        &self.spatial_indices
    }

    /// How often its keys have been given new spatial indices.
    pub(crate) fn rebuilds(&self) -> u64 {
        self.rebuilds
    }

    fn place_pending(&mut self) {
        for spatial_index in self.built_sizes.len() * LANES..self.leaves.len() * LANES {
            let key = &mut self.leaves[spatial_index / LANES].keys[spatial_index % LANES];
            if *key == VACANT {
                let Some(new_key) = self.pending.pop() else { return };
                *key = new_key;
                self.spatial_indices[new_key as usize] = spatial_index as u32;
            }
        }
    }

    /// Returns whether the tree is still good.
    #[simd]
    fn refit<S: Simd>(&mut self, simd: S) -> bool {
        for (leaf, bounds) in self.leaves.iter().zip(&mut self.leaf_bounds) {
            *bounds = leaf.union(simd);
        }
        self.tree.refit(simd, &self.leaf_bounds);
        let sizes = self.leaf_bounds.iter().zip(&self.built_sizes);
        let growth: f32 = sizes.map(|(&now, built)| (size(now) - built).max(0.0)).sum();
        growth <= GROWTH_ALLOWED * self.usual_size * self.built_sizes.len() as f32
    }

    fn rebuild(&mut self, bounds_of: &impl Fn(u32) -> Bounds) {
        self.rebuilds += 1;
        let placed = self.leaves.iter().flat_map(|leaf| leaf.keys).filter(|&key| key != VACANT);
        self.items.clear();
        self.items.reserve_exact(placed.clone().count() + self.pending.len());
        self.items.extend(placed.chain(self.pending.drain(..)).map(|key| Item { bounds: bounds_of(key), key }));
        self.pending.shrink_to(self.items.len() / 16 + LANES);
        self.leaves.clear();
        self.leaves.reserve_exact(self.items.len() / LANES + 1 + SPARE_LEAVES);
        self.leaf_bounds.clear();
        self.tree.build(&mut self.items, Split::Median, SPARE_LEAVES, &mut |items| {
            let mut leaf = Boxes::EMPTY;
            for (lane, item) in items.iter().enumerate() {
                leaf.keys[lane] = item.key;
                self.spatial_indices[item.key as usize] = (self.leaves.len() * LANES + lane) as u32;
            }
            self.leaves.push(leaf);
            self.leaf_bounds.push(Item::bounds_of(items));
        });
        self.items.clear();
        self.items.shrink_to(MOST_ITEMS_KEPT);

        let built = &self.leaf_bounds[..self.leaves.len() - SPARE_LEAVES];
        self.built_sizes.clear();
        self.built_sizes.extend(built.iter().copied().map(size));
        self.usual_size = *self.built_sizes.select_nth_unstable_by(built.len() / 2, f32::total_cmp).1;
        for (built_size, &bounds) in self.built_sizes.iter_mut().zip(built) {
            *built_size = size(bounds);
        }
    }

    #[inline(always)]
    pub(crate) fn leaves(&self) -> &[Boxes] {
        &self.leaves
    }

    /// Lists the leaves that overlap finite `bounds`.
    #[inline(always)]
    pub(crate) fn leaves_in<S: Simd>(&self, simd: S, bounds: &Bounds, found: &mut Vec<u32>) {
        found.clear();
        found.reserve(self.leaves.len());
        self.tree.overlapping(simd, bounds, &mut |leaf| found.push(leaf as u32));
    }

    /// Lists the boxes of the leaves that overlap `bounds`, each with the leaf's number as its key.
    #[inline(always)]
    pub(crate) fn leaf_boxes_in<S: Simd>(&self, simd: S, bounds: &Bounds, found: &mut Vec<Boxes>) {
        found.clear();
        found.reserve(self.leaves.len().div_ceil(LANES));
        let mut count = 0;
        self.tree.overlapping(simd, bounds, &mut |leaf| {
            if count % LANES == 0 {
                found.push(Boxes::EMPTY);
            }
            found[count / LANES].keys[count % LANES] = leaf as u32;
            found[count / LANES].set(count % LANES, self.leaf_bounds[leaf]);
            count += 1;
        });
    }

    /// Visits the keys that overlap finite `bounds`, in no fixed order.
    pub(crate) fn keys_in(&self, bounds: &Bounds, visit: &mut dyn FnMut(u32)) {
        dispatch!(Level::new(), simd => self.visit_keys_in(simd, bounds, visit));
    }

    #[inline(always)]
    pub(crate) fn visit_keys_in<S: Simd>(&self, simd: S, bounds: &Bounds, visit: &mut dyn FnMut(u32)) {
        self.tree.overlapping(simd, bounds, &mut |leaf| {
            let leaf = &self.leaves[leaf];
            let overlap = simd.vectorize(
                #[inline(always)]
                || leaf.overlap(simd, bounds).to_bitmask(),
            );
            lanes(overlap as Lanes).for_each(|lane| visit(leaf.keys[lane]));
        });
    }

    /// The keys whose boxes a thick ray touches. `room` is memory to work in.
    #[inline(always)]
    pub(crate) fn keys_along<'r, S: Simd>(&self, simd: S, ray: &ThickRay, room: &'r mut [Vec<u32>; 2]) -> &'r [u32] {
        let count = self.tree.leaves_along(simd, ray, room).len();
        let [keys, leaves] = room;
        let mut keys = Picked::with_room(keys, count + 1);
        for leaf in leaves[..count].iter().map(|&leaf| &self.leaves[leaf as usize]) {
            keys.pick(u32x16::load_array_ref(simd, &leaf.keys), leaf.touched(simd, ray));
        }
        keys.done()
    }

    /// Calls `stops(lane, key)` for the boxes on the way of each of `rays`, until it says that the ray has stopped.
    /// Returns the rays that have not.
    #[simd]
    pub(crate) fn walk<S: Simd>(
        &self,
        simd: S,
        fan: &Fan<S>,
        rays: Lanes,
        stops: &mut dyn FnMut(usize, u32) -> bool,
    ) -> Lanes {
        let slopes = Slopes::new(fan);
        self.tree.walk(
            simd,
            &slopes,
            rays,
            #[inline(always)]
            |ray, leaf| {
                let leaf = &self.leaves[leaf];
                lanes(leaf.crossed(simd, &slopes, ray).to_bitmask() as Lanes).any(|lane| stops(ray, leaf.keys[lane]))
            },
        )
    }
}

/// Like an area, but not zero for things in a row.
fn size(bounds: Bounds) -> f32 {
    (bounds.max - bounds.min).max(rapier3d::math::Vec3::ZERO).length_squared()
}
