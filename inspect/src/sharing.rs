//! For `#[serde(with = "sharing")]` on a field that frames share.
//!
//! Such a field serializes in full as a rule, and as a number while a recorder has its table in place. serde cannot
//! pass a context down, so the table is put in a thread-local.

use std::any::Any;
use std::cell::RefCell;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Shared values by number.
pub(crate) trait Table: Any {
    /// `None` for a type that it does not hold.
    fn number(&mut self, value: &dyn Any) -> Option<u32>;

    fn value(&self, number: u32) -> Option<&dyn Any>;
}

thread_local! {
    static IN_PLACE: RefCell<Option<Box<dyn Table>>> = const { RefCell::new(None) };
}

/// Runs `work` with the table in place.
pub(crate) fn with_table<T: Table + Default, R>(table: &mut T, work: impl FnOnce() -> R) -> R {
    struct TakeBack<'a, T: Table + Default>(&'a mut T);
    impl<T: Table + Default> Drop for TakeBack<'_, T> {
        fn drop(&mut self) {
            let table = IN_PLACE.take().and_then(|table| (table as Box<dyn Any>).downcast().ok());
            *self.0 = table.map_or_else(T::default, |table| *table);
        }
    }
    IN_PLACE.set(Some(Box::new(std::mem::take(table))));
    let _take_back = TakeBack(table);
    work()
}

pub(crate) fn number_of<T: Any>(value: &T) -> Option<u32> {
    IN_PLACE.with_borrow_mut(|table| table.as_mut()?.number(value))
}

pub(crate) fn value_of<T: Any + Clone>(number: u32) -> Option<T> {
    IN_PLACE.with_borrow(|table| table.as_ref()?.value(number)?.downcast_ref().cloned())
}

pub(crate) fn serialize<T: Any + Serialize, S: Serializer>(value: &T, serializer: S) -> Result<S::Ok, S::Error> {
    match number_of(value) {
        Some(number) => number.serialize(serializer),
        None => value.serialize(serializer),
    }
}

pub(crate) fn deserialize<'de, T, D>(deserializer: D) -> Result<T, D::Error>
where
    T: Any + Clone + Deserialize<'de>,
    D: Deserializer<'de>,
{
    if IN_PLACE.with_borrow(Option::is_none) {
        return T::deserialize(deserializer);
    }
    value_of(u32::deserialize(deserializer)?)
        .ok_or_else(|| serde::de::Error::custom("a frame refers to a shape or setting that is not there"))
}
