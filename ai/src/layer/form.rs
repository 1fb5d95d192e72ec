//! A rapier shape as a frame holds it.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use rapier3d::prelude::SharedShape;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::geometry::Geometry;

/// A rapier shape that can be compared, and stored in a way that does not depend on rapier's version.
///
/// It shares the shape with the collider that it came from, so a clone is cheap. A game's own kind of shape is stored as
/// its bounding box.
#[derive(Clone)]
pub struct Form(SharedShape);

/// Whether both are handles on the very same shape, and not merely equal.
pub fn is_same_shape(a: &SharedShape, b: &SharedShape) -> bool {
    Arc::ptr_eq(&a.0, &b.0)
}

impl From<SharedShape> for Form {
    fn from(shape: SharedShape) -> Self {
        Self(shape)
    }
}

impl Deref for Form {
    type Target = SharedShape;

    fn deref(&self) -> &SharedShape {
        &self.0
    }
}

impl PartialEq for Form {
    fn eq(&self, other: &Self) -> bool {
        is_same_shape(self, other) || Geometry::of(&*self.0.0) == Geometry::of(&*other.0.0)
    }
}

impl fmt::Debug for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Form({:?})", self.0.shape_type())
    }
}

impl Serialize for Form {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Geometry::of(&*self.0.0).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Form {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Geometry::deserialize(deserializer)?.build().map(Self).map_err(serde::de::Error::custom)
    }
}
