//! The named parts of a level, and what their names and settings say about whether they are walls.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

/// A glTF node, an OBJ object or group, or an entity or brush of a map. It comes after its parent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LevelNode {
    pub(crate) name: Arc<str>,
    pub(crate) parent: Option<u32>,
    /// Its own, without those of its children.
    pub(crate) triangles: Range<u32>,
    pub(crate) presence: Presence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Presence {
    Always,
    /// The file marks it as no wall.
    WithoutHints,
    /// The file has no triangles for it, but marks it as a wall.
    WithHints,
}

impl LevelNode {
    pub(crate) fn is_present(&self, hints: bool) -> bool {
        self.presence != if hints { Presence::WithoutHints } else { Presence::WithHints }
    }
}

/// What the end of a name tells Godot's importer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hint {
    /// Neither it nor its children are imported.
    Skip,
    /// It is neither drawn nor solid.
    NoWall,
    /// It is solid, though it is not drawn.
    Collider,
}

impl Hint {
    pub(super) fn of(name: &str) -> Option<Self> {
        const WORDS: [(&str, Hint); 5] = [
            ("noimp", Hint::Skip),
            ("navmesh", Hint::NoWall),
            ("occonly", Hint::NoWall),
            ("colonly", Hint::Collider),
            ("convcolonly", Hint::Collider),
        ];
        // Blender numbers copies, as in `wall-colonly.001`.
        let name = name.trim_end_matches(|c: char| c.is_ascii_digit() || matches!(c, ' ' | '_' | '.')).to_lowercase();
        let has = |word: &str| {
            name.strip_suffix(word).is_some_and(|rest| rest.ends_with(['-', '_']) || name == "navmesh")
                || name.split('$').skip(1).any(|part| part.starts_with(word))
        };
        WORDS.into_iter().find(|(word, _)| has(word)).map(|(_, hint)| hint)
    }
}
