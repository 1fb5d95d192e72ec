//! Lets a recording hold each shape, scenery and set of settings once, however many frames share it.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;

use hulldown_ai::Form;
use hulldown_ai::internal::{ShapeNumbers, omit, with_shape_numbers};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::frame::{Scenery, Setup};
use crate::sharing;

/// A value that frames share. Only scenery refers to others, and only to shapes.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Shared {
    Form(Form),
    Scenery(Arc<Scenery>),
    Setup(Arc<Setup>),
}

/// Shared values by number.
#[derive(Default)]
pub(super) struct SharedTable {
    /// Holding a value also keeps its address from being reused.
    pub(super) values: BTreeMap<u32, Shared>,
    numbers: FxHashMap<usize, u32>,
    /// The number that the next new value gets.
    pub(super) next: u32,
    /// The numbers written since this was last taken.
    pub(super) written: Vec<u32>,
}

impl SharedTable {
    /// Runs `work` with this table in place.
    pub(super) fn in_place<R>(&mut self, work: impl FnOnce() -> R) -> R {
        let numbers = ShapeNumbers { number: sharing::number_of, shape: sharing::value_of };
        sharing::with_table(self, || with_shape_numbers(numbers, || omit::during(work)))
    }

    /// Lets go of the values that `keep` refuses. Such a value gets a new number if it comes back.
    pub(super) fn retain(&mut self, mut keep: impl FnMut(u32, &Shared) -> bool) {
        self.values.retain(|&number, value| keep(number, value));
        self.numbers.retain(|_, number| self.values.contains_key(number));
    }
}

impl sharing::Table for SharedTable {
    fn number(&mut self, value: &dyn Any) -> Option<u32> {
        let (form, scenery, setup) =
            (value.downcast_ref::<Form>(), value.downcast_ref::<Arc<Scenery>>(), value.downcast_ref::<Arc<Setup>>());
        // Its address tells it from every other value that is alive.
        let address = form
            .map(|it| Arc::as_ptr(&it.0).addr())
            .or(scenery.map(|it| Arc::as_ptr(it).addr()))
            .or(setup.map(|it| Arc::as_ptr(it).addr()));
        let number = *self.numbers.entry(address?).or_insert(self.next);
        if number == self.next {
            let shared = form
                .cloned()
                .map(Shared::Form)
                .or(scenery.cloned().map(Shared::Scenery))
                .or(setup.cloned().map(Shared::Setup));
            self.values.insert(number, shared?);
            self.next += 1;
        }
        self.written.push(number);
        Some(number)
    }

    fn value(&self, number: u32) -> Option<&dyn Any> {
        Some(match self.values.get(&number)? {
            Shared::Form(form) => form,
            Shared::Scenery(scenery) => scenery,
            Shared::Setup(setup) => setup,
        })
    }
}

impl Shared {
    /// Whether anything but the table still holds it.
    pub(super) fn is_held_elsewhere(&self) -> bool {
        1 < match self {
            Self::Form(form) => Arc::strong_count(&form.0),
            Self::Scenery(scenery) => Arc::strong_count(scenery),
            Self::Setup(setup) => Arc::strong_count(setup),
        }
    }
}
