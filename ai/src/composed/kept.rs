//! The memory of a body's own words. Its type is hidden, so that they fit a vocabulary whatever that remembers.

use std::any::Any;
use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// What can be kept.
pub trait Keepable: Any + Clone + Debug + Default + Send + Sync + Serialize + DeserializeOwned {}

impl<T: Any + Clone + Debug + Default + Send + Sync + Serialize + DeserializeOwned> Keepable for T {}

pub(crate) trait Value: Any + Debug + Send + Sync {
    fn encode(&self) -> Result<Vec<u8>, rmp_serde::encode::Error>;
    fn duplicate(&self) -> Box<dyn Value>;
}

impl<T: Keepable> Value for T {
    fn encode(&self) -> Result<Vec<u8>, rmp_serde::encode::Error> {
        rmp_serde::to_vec_named(self)
    }

    fn duplicate(&self) -> Box<dyn Value> {
        Box::new(self.clone())
    }
}

#[derive(Debug)]
pub(crate) enum Kept {
    InUse(Box<dyn Value>),
    /// It has been loaded, and no word has asked for it since. Empty if none ever has.
    Stored(Vec<u8>),
}

impl Kept {
    fn get<T: Keepable>(&self) -> Option<&T> {
        if let Self::InUse(value) = self { (&**value as &dyn Any).downcast_ref() } else { None }
    }

    /// What is stored, or a new one.
    fn decoded<T: Keepable>(&self) -> T {
        match self {
            Self::Stored(bytes) if !bytes.is_empty() => rmp_serde::from_slice(bytes).unwrap_or_else(|error| {
                tracing::warn!("what a body's words had stored cannot be read, and is dropped: {error}");
                T::default()
            }),
            _ => T::default(),
        }
    }

    pub(super) fn read<T: Keepable, R>(&self, read: impl FnOnce(&T) -> R) -> R {
        match self.get() {
            Some(value) => read(value),
            None => read(&self.decoded()),
        }
    }

    pub(super) fn change<T: Keepable, R>(&mut self, change: impl FnOnce(&mut T) -> R) -> R {
        if let Self::InUse(value) = self
            && let Some(value) = (&mut **value as &mut dyn Any).downcast_mut()
        {
            return change(value);
        }
        let mut value = Box::new(self.decoded());
        let result = change(&mut value);
        *self = Self::InUse(value);
        result
    }
}

impl Default for Kept {
    fn default() -> Self {
        Self::Stored(Vec::new())
    }
}

impl Clone for Kept {
    fn clone(&self) -> Self {
        match self {
            Self::InUse(value) => Self::InUse((**value).duplicate()),
            Self::Stored(bytes) => Self::Stored(bytes.clone()),
        }
    }
}
