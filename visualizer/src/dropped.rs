//! Which of the files that are dropped on a web page is opened.

/// A file's name and its bytes.
pub(crate) type File = (String, Vec<u8>);

/// Whether a file is meant as a recording. A damaged one may have lost its first bytes.
pub(crate) fn is_recording((name, bytes): &File) -> bool {
    bytes.starts_with(b"\x89MCAP") || name.to_lowercase().ends_with(".mcap")
}

/// What a file seems to be. Of several, the first of these is opened.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rank {
    Scene,
    /// TOML without agents, such as a profile.
    Toml,
    Level,
    /// What a level or a scene may need, or nothing of ours.
    Other,
}

pub(crate) fn rank((name, bytes): &File) -> Rank {
    let has_agents =
        || String::from_utf8_lossy(bytes).lines().any(|it| it.trim_start_matches(['[', ' ']).starts_with("agent"));
    match name.to_lowercase().rsplit_once('.').map(|(_, extension)| extension) {
        Some("toml") if has_agents() => Rank::Scene,
        Some("toml") => Rank::Toml,
        Some("obj" | "gltf" | "glb" | "map") => Rank::Level,
        _ => Rank::Other,
    }
}

/// Remembers a file that could not be opened, since the next drop may bring what it lacks.
#[derive(Default)]
pub(crate) struct Opener {
    /// Its name, its rank and its error.
    waiting: Option<(String, Rank, String)>,
}

impl Opener {
    /// Opens the file that was waiting if the drop has helped it, and else `name`, the first of the drop.
    pub(crate) fn open<T, E: ToString>(
        &mut self,
        name: &str,
        rank: Rank,
        open: impl Fn(&str) -> Result<T, E>,
    ) -> Result<T, E> {
        let waiting = self.waiting.take().filter(|_| rank != Rank::Scene);
        let retried = waiting.as_ref().map(|(name, rank, error)| (name.as_str(), *rank, open(name), error));
        let helped =
            retried.filter(|(.., outcome, old)| outcome.as_ref().err().is_none_or(|new| new.to_string() != **old));
        let was_helped = helped.is_some();
        let (name, rank, outcome) = helped.map_or_else(|| (name, rank, open(name)), |it| (it.0, it.1, it.2));
        if let Err(error) = &outcome {
            let failed = (name.to_owned(), rank, error.to_string());
            // A stray file does not end the wait.
            self.waiting = if rank == Rank::Other && !was_helped { waiting } else { Some(failed) };
        }
        outcome
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Drops files one by one. The scene needs a profile and a level.
    fn drop_in_turn(names: &[&str]) -> Vec<String> {
        let mut opener = Opener::default();
        let outcomes = (0..names.len()).map(|last| {
            let open = |name: &str| match ["kinds.toml", "yard.obj"].iter().find(|it| !names[..=last].contains(it)) {
                Some(missing) if name == "scene.toml" => Err(format!("lacks {missing}")),
                _ if name.ends_with(".png") => Err("no text".to_owned()),
                _ => Ok(name.to_owned()),
            };
            let text = if names[last] == "scene.toml" { "[[agent]]" } else { "" };
            opener.open(names[last], rank(&(names[last].to_owned(), text.into())), open).unwrap_or_else(|error| error)
        });
        outcomes.collect()
    }

    #[test]
    fn a_scene_opens_once_what_it_lacks_has_been_dropped_too() {
        let outcomes = drop_in_turn(&["scene.toml", "kinds.toml", "photo.png", "yard.obj", "other.obj"]);
        assert_eq!(outcomes, ["lacks kinds.toml", "lacks yard.obj", "no text", "scene.toml", "other.obj"]);
    }

    #[test]
    fn a_level_that_the_scene_does_not_name_opens_bare() {
        assert_eq!(drop_in_turn(&["scene.toml", "other.obj"]), ["lacks kinds.toml", "other.obj"]);
    }

    #[test]
    fn a_recording_is_known_by_its_first_bytes_or_by_its_name() {
        assert!(is_recording(&("fight.MCAP".to_owned(), b"damaged".to_vec())));
        assert!(is_recording(&("fight".to_owned(), b"\x89MCAP0".to_vec())));
        assert!(!is_recording(&("fight.png".to_owned(), b"\x89PNG".to_vec())));
    }
}
