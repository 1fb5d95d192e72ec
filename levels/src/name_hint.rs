//! Godot's import hints, such as `-noimp` at the end of a node's name.

/// What the end of a name tells Godot's importer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hint {
    /// Neither it nor its children are imported.
    Skip,
    /// It is neither drawn nor solid.
    NoWall,
    /// It is solid, though it is not drawn.
    Collider,
}

impl Hint {
    pub(crate) fn of(name: &str) -> Option<Self> {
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
