//! For `skip_serializing_if` on the fields of frames that are empty as a rule.
//!
//! A recorder names its fields, and so can leave these out. A format without names, such as postcard, could not be read back
//! with a field missing. serde does not tell the two apart, so the fields are left out only on a recorder's request.

use std::cell::Cell;

thread_local! {
    static IS_OMITTING: Cell<bool> = const { Cell::new(false) };
}

/// Runs `work`, in which empty fields are left out.
pub fn during<R>(work: impl FnOnce() -> R) -> R {
    struct Restore(bool);
    impl Drop for Restore {
        fn drop(&mut self) {
            IS_OMITTING.set(self.0);
        }
    }
    let _restore = Restore(IS_OMITTING.replace(true));
    work()
}

/// Whether a field that is empty is left out now.
#[inline]
pub fn is_on() -> bool {
    IS_OMITTING.get()
}

/// For a list.
#[inline]
pub fn empty<T>(list: &[T]) -> bool {
    list.is_empty() && is_on()
}

/// For an option.
#[inline]
pub fn none<T>(option: &Option<T>) -> bool {
    option.is_none() && is_on()
}

/// For anything else.
#[inline]
pub fn default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default() && is_on()
}
