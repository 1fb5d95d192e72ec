//! The memory of a body's own words. Its type is hidden, so that they fit a vocabulary whatever that remembers.

use std::any::Any;
use std::fmt::Debug;

use hulldown_core::message_pack;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::brain::BrainContext;

/// Data that can be cloned for a rollback and stored in a save. Every type with these traits has it.
pub trait Storable: Any + Clone + Debug + Default + Send + Sync + Serialize + DeserializeOwned {}

impl<T: Any + Clone + Debug + Default + Send + Sync + Serialize + DeserializeOwned> Storable for T {}

pub(crate) trait Value: Any + Debug + Send + Sync {
    fn encode(&self) -> Result<Vec<u8>, rmp_serde::encode::Error>;
    fn duplicate(&self) -> Box<dyn Value>;
}

impl<T: Storable> Value for T {
    fn encode(&self) -> Result<Vec<u8>, rmp_serde::encode::Error> {
        rmp_serde::to_vec_named(self)
    }

    fn duplicate(&self) -> Box<dyn Value> {
        Box::new(self.clone())
    }
}

/// What the actions of an agent's body remember between ticks: one value, of a type that the kind of body chooses.
#[derive(Clone, Debug, Default)]
pub struct BodyMemory(pub(crate) Kept);

/// A resource: code that runs before each composed brain thinks, so that conditions read true values.
#[derive(Debug)]
pub struct Upkeep(pub fn(&mut BrainContext<'_>, &mut BodyMemory));

#[derive(Debug)]
pub(crate) enum Kept {
    InUse(Box<dyn Value>),
    /// It has been loaded, and no word has asked for it since. Empty if none ever has.
    Stored(Vec<u8>),
}

impl BodyMemory {
    /// Whether no body has ever kept anything in it.
    pub(super) fn is_unused(&self) -> bool {
        matches!(&self.0, Kept::Stored(bytes) if bytes.is_empty())
    }

    fn get<T: Storable>(&self) -> Option<&T> {
        if let Kept::InUse(value) = &self.0 { (&**value as &dyn Any).downcast_ref() } else { None }
    }

    /// What is stored, or a new one.
    fn decoded<T: Storable>(&self) -> T {
        match &self.0 {
            Kept::Stored(bytes) if !bytes.is_empty() => message_pack::read(bytes).unwrap_or_else(|error| {
                tracing::warn!("what a body's words had stored cannot be read, and is dropped: {error}");
                T::default()
            }),
            _ => T::default(),
        }
    }

    /// Reads the value, which is the default if it holds no `T`.
    pub fn read<T: Storable, R>(&self, read: impl FnOnce(&T) -> R) -> R {
        match self.get() {
            Some(value) => read(value),
            None => read(&self.decoded()),
        }
    }

    /// Changes the value. One of another type is replaced by the default `T` first.
    pub fn change<T: Storable, R>(&mut self, change: impl FnOnce(&mut T) -> R) -> R {
        if let Kept::InUse(value) = &mut self.0
            && let Some(value) = (&mut **value as &mut dyn Any).downcast_mut()
        {
            return change(value);
        }
        let mut value = Box::new(self.decoded());
        let result = change(&mut value);
        self.0 = Kept::InUse(value);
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
