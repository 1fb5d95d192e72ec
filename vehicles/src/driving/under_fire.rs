//! What it costs to drive where known guns can reach.

use std::cell::RefCell;

use rapier3d::math::Vec3;
use rustc_hash::FxHashMap;

use super::view::View;

/// The metres of detour that it is worth to keep one metre out of one gun's sight.
const PRICE: f32 = 1.5;

pub(super) struct UnderFire<'a> {
    view: &'a View<'a>,
    /// The eye and the reach of each.
    guns: Vec<(Vec3, f32)>,
    /// A search asks about each square of the map many times. The first point that it asks about stands for the square.
    squares: RefCell<FxHashMap<[i32; 3], f32>>,
}

impl<'a> UnderFire<'a> {
    /// `None` without guns.
    pub(super) fn new(view: &'a View<'a>, guns: Vec<(Vec3, f32)>) -> Option<Self> {
        (!guns.is_empty()).then(|| Self { view, guns, squares: RefCell::default() })
    }

    pub(super) fn cost(&self, ground: Vec3) -> f32 {
        let (square, turret) =
            (ground / (self.view.vehicle.length * 1.5), ground + Vec3::Y * self.view.vehicle.height * 1.25);
        let bears = |&&(eye, reach): &&(Vec3, f32)| eye.distance(turret) < reach && (self.view.is_clear)(eye, turret);
        let mut squares = self.squares.borrow_mut();
        *squares
            .entry(square.floor().to_array().map(|along| along as i32))
            .or_insert_with(|| self.guns.iter().filter(bears).count() as f32 * PRICE)
    }
}
