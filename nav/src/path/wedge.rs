//! What can be seen of a polygon from the last corner of the way to it, and how that goes on through its portals.

use fearless_simd::{f32x8, mask32x8, prelude::*};
use rapier3d::math::Vec2;

/// A string that is taut from the start to `root`, and runs straight on between `left` and `right`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wedge {
    pub(super) root: Vec2,
    left: Vec2,
    right: Vec2,
    /// Up to the root.
    pub(super) cost: f32,
}

/// A point for each of several portals.
#[derive(Clone, Copy)]
pub(super) struct Points<S: Simd> {
    pub(super) x: f32x8<S>,
    pub(super) y: f32x8<S>,
}

/// The wedge beyond each of several portals.
pub(super) struct Wedges<S: Simd> {
    root: Points<S>,
    left: Points<S>,
    right: Points<S>,
    cost: f32x8<S>,
    /// The point of the portal through which the way to the goal is shortest, and the cost to there.
    pub(super) entry: Points<S>,
    pub(super) entry_cost: f32x8<S>,
}

impl Wedge {
    pub(super) fn at(root: Vec2, cost: f32) -> Self {
        Self { root, left: root, right: root, cost }
    }

    /// Goes on through several portals. A metre costs `factor`.
    ///
    /// The way goes straight on, or turns at the wedge's left or right corner. Which it is cannot be predicted, so all three
    /// are worked out.
    #[inline(always)]
    pub(super) fn pass<S: Simd>(
        &self,
        simd: S,
        [right, left]: [Points<S>; 2],
        goal: Option<Vec2>,
        factor: f32,
    ) -> Wedges<S> {
        let (root, own_left, own_right) =
            (Points::splat(simd, self.root), Points::splat(simd, self.left), Points::splat(simd, self.right));
        let sight = Sight::new(simd, [right, left], goal);
        let (part, whole) = sight.crossing(root);
        let (to_left, to_right, to_portal) = (own_left.minus(root), own_right.minus(root), right.minus(root));
        let turns_left = (to_left.cross(sight.edge) * part).simd_gt(to_portal.cross(to_left) * whole);
        let turns_right = (to_right.cross(sight.edge) * part).simd_lt(to_portal.cross(to_right) * whole);
        let goes_straight = !(turns_left | turns_right);

        let (by_left, by_right) = (sight.crossing(own_left), sight.crossing(own_right));
        let part = turns_left.select(by_left.0, turns_right.select(by_right.0, part));
        let whole = turns_left.select(by_left.1, turns_right.select(by_right.1, whole));
        let entry = right.plus(sight.edge.times(part / whole));
        let new_root = own_left.or(turns_left, own_right.or(turns_right, root));
        let cost = new_root.minus(root).length() * factor + self.cost;
        Wedges {
            root: new_root,
            left: own_left.or(goes_straight & to_left.cross(left.minus(root)).simd_gt(0.0), left),
            right: own_right.or(goes_straight & to_right.cross(to_portal).simd_lt(0.0), right),
            cost,
            entry,
            entry_cost: entry.minus(new_root).length() * factor + cost,
        }
    }
}

impl<S: Simd> Wedges<S> {
    #[inline(always)]
    pub(super) fn get(&self, lane: usize) -> Wedge {
        Wedge {
            root: self.root.get(lane),
            left: self.left.get(lane),
            right: self.right.get(lane),
            cost: self.cost[lane],
        }
    }
}

/// Several portals, and where the goal lies from each.
struct Sight<S: Simd> {
    right: Points<S>,
    edge: Points<S>,
    square: f32x8<S>,
    /// How far the goal is across the portal's line and along it, both times the portal's length.
    goal: [f32x8<S>; 2],
    /// It is 0 without a goal, which makes the best point the nearest.
    pull: f32,
}

impl<S: Simd> Sight<S> {
    #[inline(always)]
    fn new(simd: S, [right, left]: [Points<S>; 2], goal: Option<Vec2>) -> Self {
        let (edge, to_goal) = (left.minus(right), Points::splat(simd, goal.unwrap_or_default()).minus(right));
        // The small numbers keep what is divided by above 0.
        let (square, pull) = (edge.dot(edge) + 1e-12, f32::from(goal.is_some()));
        Self { right, edge, square, goal: [edge.cross(to_goal).abs() + 1e-6, edge.dot(to_goal)], pull }
    }

    /// How far along each portal the shortest way from a point to the goal crosses it, as the two sides of a fraction.
    #[inline(always)]
    fn crossing(&self, from: Points<S>) -> (f32x8<S>, f32x8<S>) {
        let (from, [far, along]) = (from.minus(self.right), self.goal);
        let near = self.edge.cross(from).abs() * self.pull;
        let whole = (near + far) * self.square;
        ((near * along + far * self.edge.dot(from)).max(0.0).min(whole), whole)
    }
}

impl<S: Simd> Points<S> {
    #[inline(always)]
    pub(super) fn splat(simd: S, point: Vec2) -> Self {
        Self { x: f32x8::splat(simd, point.x), y: f32x8::splat(simd, point.y) }
    }

    #[inline(always)]
    pub(super) fn get(&self, lane: usize) -> Vec2 {
        Vec2::new(self.x[lane], self.y[lane])
    }

    #[inline(always)]
    pub(super) fn plus(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }

    #[inline(always)]
    pub(super) fn minus(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }

    #[inline(always)]
    pub(super) fn length(self) -> f32x8<S> {
        self.dot(self).sqrt()
    }

    #[inline(always)]
    fn times(self, factor: f32x8<S>) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }

    #[inline(always)]
    fn dot(self, other: Self) -> f32x8<S> {
        self.x * other.x + self.y * other.y
    }

    #[inline(always)]
    fn cross(self, other: Self) -> f32x8<S> {
        self.x * other.y - self.y * other.x
    }

    /// These where `holds`, and the others elsewhere.
    #[inline(always)]
    fn or(self, holds: mask32x8<S>, other: Self) -> Self {
        Self { x: holds.select(self.x, other.x), y: holds.select(self.y, other.y) }
    }
}
