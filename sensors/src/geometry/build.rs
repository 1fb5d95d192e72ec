//! Builds a [`Tree`]: splits the items in two again and again, and packs the pieces into wide nodes on the way back.

use rapier3d::math::Vec3;

use super::bounds::Bounds;
use super::fan::LANES;
use super::tree::{Boxes, Child, Tree};

/// Something to be put in a leaf.
#[derive(Clone, Copy, Debug)]
pub(super) struct Item {
    pub bounds: Bounds,
    pub key: u32,
}

impl Item {
    pub(super) fn bounds_of(items: &[Self]) -> Bounds {
        items.iter().fold(Bounds::EMPTY, |bounds, item| bounds.union(item.bounds))
    }

    /// Twice the centre, which sorts as well.
    fn place(&self) -> Vec3 {
        self.bounds.min + self.bounds.max
    }
}

/// How to split items.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Split {
    /// In the middle of the longest axis, into full leaves. Quick, and blind to outliers.
    Median,
    /// Where a ray is expected to meet the fewest leaves. Slower to build and quicker to walk.
    Surface,
}

/// Below this depth all splits are at the median, which bounds the recursion for any input.
const DEEPEST_SURFACE_SPLIT: usize = 40;
const BINS: usize = 16;

/// Children that have no parent yet.
struct Subtrees {
    children: [(Child, Bounds); LANES],
    len: usize,
}

impl Subtrees {
    fn one(child: Child, bounds: Bounds) -> Self {
        Self { children: [(child, bounds); LANES], len: 1 }
    }
}

impl Tree {
    /// Builds the tree anew. `make_leaf` is given the items of each leaf in turn, and then none for each of the `spare`
    /// leaves, which hang near the root.
    pub(super) fn build(&mut self, items: &mut [Item], split: Split, spare: usize, make_leaf: &mut dyn FnMut(&[Item])) {
        self.nodes.clear();
        let mut builder = Builder { nodes: &mut self.nodes, make_leaf, leaves: 0, split };
        let mut top = builder.subtree(items, 0);
        for _ in 0..spare {
            let leaf = builder.subtree(&mut [], 0);
            top = builder.join(top, leaf);
        }
        builder.add_parent(&top);
    }
}

struct Builder<'a> {
    nodes: &'a mut Vec<Boxes>,
    make_leaf: &'a mut dyn FnMut(&[Item]),
    leaves: usize,
    split: Split,
}

impl Builder<'_> {
    fn subtree(&mut self, items: &mut [Item], depth: usize) -> Subtrees {
        if items.len() <= LANES {
            (self.make_leaf)(items);
            self.leaves += 1;
            return Subtrees::one(Child::Leaf(self.leaves - 1), Item::bounds_of(items));
        }
        let places = Bounds::of_points(items.iter().map(Item::place));
        let by_surface = self.split == Split::Surface && depth < DEEPEST_SURFACE_SPLIT;
        let middle = by_surface.then(|| split_by_surface(items, places)).flatten();
        let middle = middle.unwrap_or_else(|| split_at_median(items, places));
        let (left, right) = items.split_at_mut(middle);
        let (left, right) = (self.subtree(left, depth + 1), self.subtree(right, depth + 1));
        self.join(left, right)
    }

    fn join(&mut self, mut left: Subtrees, mut right: Subtrees) -> Subtrees {
        while left.len + right.len > LANES {
            let larger = if left.len >= right.len { &mut left } else { &mut right };
            *larger = self.add_parent(larger);
        }
        left.children[left.len..left.len + right.len].copy_from_slice(&right.children[..right.len]);
        left.len += right.len;
        left
    }

    /// Puts the children in a new node.
    fn add_parent(&mut self, subtrees: &Subtrees) -> Subtrees {
        let (mut node, mut whole) = (Boxes::EMPTY, Bounds::EMPTY);
        for (lane, &(child, bounds)) in subtrees.children[..subtrees.len].iter().enumerate() {
            node.keys[lane] = child.key();
            node.set(lane, bounds);
            whole = whole.union(bounds);
        }
        self.nodes.push(node);
        Subtrees::one(Child::Node(self.nodes.len() - 1), whole)
    }
}

fn split_at_median(items: &mut [Item], places: Bounds) -> usize {
    let middle = items.len().div_ceil(LANES) / 2 * LANES;
    let axis = places.half().max_position();
    items.select_nth_unstable_by(middle, |a, b| a.place()[axis].total_cmp(&b.place()[axis]));
    middle
}

/// Sorts the items into bins along each axis, and splits between the two bins where it pays best.
fn split_by_surface(items: &mut [Item], places: Bounds) -> Option<usize> {
    let scale = Vec3::splat(BINS as f32) / (places.max - places.min).max(Vec3::splat(1e-20));
    let bin_of = |item: &Item, axis: usize| ((((item.place() - places.min) * scale)[axis]) as usize).min(BINS - 1);
    let mut bins = [[(Bounds::EMPTY, 0_usize); BINS]; 3];
    for item in items.iter() {
        for (axis, bins) in bins.iter_mut().enumerate() {
            let (bounds, count) = &mut bins[bin_of(item, axis)];
            (*bounds, *count) = (bounds.union(item.bounds), *count + 1);
        }
    }
    let add = |sum: (Bounds, usize), bin: (Bounds, usize)| (sum.0.union(bin.0), sum.1 + bin.1);
    // A leaf costs the same however full it is.
    let cost = |(bounds, count): (Bounds, usize)| bounds.area() * count.div_ceil(LANES) as f32;
    let mut best: Option<(f32, usize, usize)> = None;
    for (axis, bins) in bins.iter().enumerate() {
        let mut above = *bins;
        for bin in (0..BINS - 1).rev() {
            above[bin] = add(above[bin + 1], bins[bin]);
        }
        let mut below = bins[0];
        for bin in 1..BINS {
            let total = cost(below) + cost(above[bin]);
            if below.1 > 0 && above[bin].1 > 0 && best.is_none_or(|(least, ..)| total < least) {
                best = Some((total, axis, bin));
            }
            below = add(below, bins[bin]);
        }
    }
    let (_, axis, first_above) = best?;
    let mut middle = 0;
    for at in 0..items.len() {
        if bin_of(&items[at], axis) < first_above {
            items.swap(at, middle);
            middle += 1;
        }
    }
    Some(middle)
}
