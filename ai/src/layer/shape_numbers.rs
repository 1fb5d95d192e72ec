//! Lets a recorder store the shape of a mark as a number, so that frames share it.

use std::cell::Cell;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::form::Form;

thread_local! {
    // serde cannot pass a context down.
    static IN_USE: Cell<Option<ShapeNumbers>> = const { Cell::new(None) };
}

/// Turns shapes into numbers and back.
#[derive(Clone, Copy, Debug)]
pub struct ShapeNumbers {
    /// The number of a shape. With `None` it is written in full.
    pub number: fn(&Form) -> Option<u32>,
    /// The shape that has a number.
    pub shape: fn(u32) -> Option<Form>,
}

/// Runs `work`, in which the shapes of marks serialize as numbers.
pub fn with_shape_numbers<R>(numbers: ShapeNumbers, work: impl FnOnce() -> R) -> R {
    struct Restore(Option<ShapeNumbers>);
    impl Drop for Restore {
        fn drop(&mut self) {
            IN_USE.set(self.0);
        }
    }
    let _restore = Restore(IN_USE.replace(Some(numbers)));
    work()
}

pub(super) fn serialize<S: Serializer>(form: &Form, serializer: S) -> Result<S::Ok, S::Error> {
    match IN_USE.get().and_then(|numbers| (numbers.number)(form)) {
        Some(number) => number.serialize(serializer),
        None => form.serialize(serializer),
    }
}

pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Form, D::Error> {
    let Some(numbers) = IN_USE.get() else { return Form::deserialize(deserializer) };
    (numbers.shape)(u32::deserialize(deserializer)?)
        .ok_or_else(|| serde::de::Error::custom("a mark refers to a shape that is not there"))
}
