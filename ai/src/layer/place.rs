use rapier3d::math::Vec3;
use serde::{Deserialize, Serialize};

/// A point that a brain weighed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Place {
    /// Where it is.
    pub position: Vec3,
    /// From 0 to 1; `None` if it was dropped.
    pub score: Option<f32>,
    /// Its score in words, or why it was dropped.
    pub text: String,
}

impl Place {
    /// One that was dropped if it has no `score`.
    pub fn new(position: Vec3, score: Option<f32>, text: impl Into<String>) -> Self {
        Self { position, score, text: text.into() }
    }
}
