//! What a save stores of a level besides its triangles.
//!
//! Fields are stored by name. One that is added comes last and needs a default, and none may be renamed.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// A glTF node, an OBJ object or group, or a layer, group, entity or brush of a map. It comes after its parent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LevelNode {
    pub(crate) name: Arc<str>,
    pub(crate) parent: Option<u32>,
    /// Its own, without those of its children.
    pub(crate) triangles: Range<u32>,
    pub(crate) presence: Presence,
    /// What else a pattern may match: an entity's class, a brush's other textures, each group of an OBJ face.
    #[serde(default)]
    pub(crate) other_names: Vec<Arc<str>>,
    /// A layer only sorts the things of a map, and does not make one thing of them.
    #[serde(default)]
    pub(crate) is_layer: bool,
}

/// What the file says that a node's triangles are. Without hints, all but `WithHints` are walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Presence {
    /// A wall.
    Always,
    /// No wall.
    WithoutHints,
    /// A wall that is made from a collider, and is not drawn.
    WithHints,
    /// It only stops bodies.
    Clip,
    /// It is solid but clear.
    Glass,
    /// It only blocks sight.
    Illusion,
}

impl LevelNode {
    pub(crate) fn is_present(&self, hints: bool) -> bool {
        self.presence != if hints { Presence::WithoutHints } else { Presence::WithHints }
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &Arc<str>> {
        [&self.name].into_iter().chain(&self.other_names)
    }
}
