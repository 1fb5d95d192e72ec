//! Lets a recording hold each shape, scenery and set of settings once, however many frames share it.
//!
//! Such fields of a frame are marked `serde(with = "shelf")`. They serialize in full as a rule, and as a number while a
//! recorder has its [`Shelf`] in place. serde cannot pass a context down, so the shelf is put in a thread-local.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use hulldown_ai::internal::{ShapeNumbers, with_shape_numbers};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::frame::{Form, Scenery, Setup};

thread_local! {
    static IN_PLACE: RefCell<Option<Shelf>> = const { RefCell::new(None) };
}

/// A value that frames share. Only scenery refers to others, and only to shapes.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Shared {
    Form(Form),
    Scenery(Arc<Scenery>),
    Setup(Arc<Setup>),
}

pub(crate) trait Shareable: Sized {
    /// Tells it from every other value that is alive.
    fn address(&self) -> usize;
    fn share(&self) -> Shared;
    fn from_shared(shared: &Shared) -> Option<Self>;
}

macro_rules! shareable {
    ($variant:ident, $type:ty, |$value:ident| $arc:expr) => {
        impl Shareable for $type {
            fn address(&self) -> usize {
                let $value = self;
                Arc::as_ptr($arc).addr()
            }

            fn share(&self) -> Shared {
                Shared::$variant(self.clone())
            }

            fn from_shared(shared: &Shared) -> Option<Self> {
                if let Shared::$variant(value) = shared { Some(value.clone()) } else { None }
            }
        }
    };
}

shareable!(Form, Form, |form| &form.0);
shareable!(Scenery, Arc<Scenery>, |scenery| scenery);
shareable!(Setup, Arc<Setup>, |setup| setup);

/// Shared values by number.
#[derive(Default)]
pub(super) struct Shelf {
    /// Holding a value also keeps its address from being reused.
    pub(super) values: BTreeMap<u32, Shared>,
    numbers: HashMap<usize, u32>,
    /// The number that the next new value gets.
    pub(super) next: u32,
    /// The numbers written since this was last taken.
    pub(super) written: BTreeSet<u32>,
}

impl Shelf {
    /// Runs `work` with this shelf in place.
    pub(super) fn in_place<R>(&mut self, work: impl FnOnce() -> R) -> R {
        struct TakeBack<'a>(&'a mut Shelf);
        impl Drop for TakeBack<'_> {
            fn drop(&mut self) {
                *self.0 = IN_PLACE.take().unwrap_or_default();
            }
        }
        IN_PLACE.set(Some(std::mem::take(self)));
        let _take_back = TakeBack(self);
        let numbers = ShapeNumbers { number: number_in_place, shape: value_in_place };
        with_shape_numbers(numbers, work)
    }

    /// Lets go of the values that `keep` refuses. Such a value gets a new number if it comes back.
    pub(super) fn retain(&mut self, mut keep: impl FnMut(u32, &Shared) -> bool) {
        self.values.retain(|&number, value| keep(number, value));
        self.numbers.retain(|_, number| self.values.contains_key(number));
    }

    fn number(&mut self, value: &impl Shareable) -> u32 {
        let number = *self.numbers.entry(value.address()).or_insert(self.next);
        if number == self.next {
            self.values.insert(number, value.share());
            self.next += 1;
        }
        self.written.insert(number);
        number
    }
}

impl Shared {
    /// Whether anything but the shelf still holds it.
    pub(super) fn is_held_elsewhere(&self) -> bool {
        1 < match self {
            Self::Form(form) => Arc::strong_count(&form.0),
            Self::Scenery(scenery) => Arc::strong_count(scenery),
            Self::Setup(setup) => Arc::strong_count(setup),
        }
    }
}

fn number_in_place<T: Shareable>(value: &T) -> Option<u32> {
    IN_PLACE.with_borrow_mut(|shelf| shelf.as_mut().map(|shelf| shelf.number(value)))
}

fn value_in_place<T: Shareable>(number: u32) -> Option<T> {
    IN_PLACE.with_borrow(|shelf| T::from_shared(shelf.as_ref()?.values.get(&number)?))
}

pub(crate) fn serialize<T: Shareable + Serialize, S: Serializer>(value: &T, serializer: S) -> Result<S::Ok, S::Error> {
    match number_in_place(value) {
        Some(number) => number.serialize(serializer),
        None => value.serialize(serializer),
    }
}

pub(crate) fn deserialize<'de, T, D>(deserializer: D) -> Result<T, D::Error>
where
    T: Shareable + Deserialize<'de>,
    D: Deserializer<'de>,
{
    if IN_PLACE.with_borrow(Option::is_none) {
        return T::deserialize(deserializer);
    }
    let number = u32::deserialize(deserializer)?;
    value_in_place(number)
        .ok_or_else(|| serde::de::Error::custom("a frame refers to a shape or setting that is not there"))
}
