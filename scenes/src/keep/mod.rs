//! Making a scene, with expectations, from the frames of a game.

mod agents;
mod body;
mod level;
mod lights;
mod shapes;
mod verdict;
mod writer;

use std::path::Path;

use hulldown::Frame;

use self::writer::{Writer, quoted};
use crate::{Level, Scene, SceneError, files};

/// What [`keep_as_test`] has written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct KeptScene {
    /// The scene, as it was read back.
    pub scene: Scene,
    /// How many of the game's events of sensing and targeting it reproduces. Each has become an expectation.
    pub reproduced: usize,
    /// The game's events that it lacks, and its own that the game did not have.
    pub differences: Vec<String>,
    /// What could not be carried over. The scene's first lines say the same.
    pub omissions: Vec<String>,
}

/// Writes frames of a game as a scene: the level, the agents with their settings, and their motion as paths.
///
/// The scene is then run, and expects each event of sensing and targeting in which it agrees with the game. So
/// `hulldown test` passes on it until a change makes it differ. Meshes go into `.obj` files beside it. The frames must be
/// in order, and a file at `path` is replaced.
pub fn keep_as_test(frames: &[&Frame], path: &Path) -> Result<KeptScene, SceneError> {
    if Level::is_level(path) {
        return Err(SceneError::new(path, "would be taken for a level: give a scene the extension .toml"));
    }
    let mut writer = Writer::new(frames, path).map_err(|cause| SceneError::new(path, cause))?;
    level::write(&mut writer);
    agents::write(&mut writer);
    lights::write(&mut writer);
    for (name, mesh) in &writer.meshes {
        files::write_atomically(path.with_file_name(name), mesh.as_bytes())?;
    }
    let title = path.file_stem().unwrap_or_default().to_string_lossy();
    let head = format!("name = {}\n{}", quoted(&title), writer.head());
    let body = writer.body();
    let verdict = verdict::compare(&Scene::parse(&format!("{head}{body}"), path)?, &writer)?;

    let (first, last) = (frames[0].tick, frames[frames.len() - 1].tick);
    let mut text = format!("# Ticks {first} to {last} of a game, kept as a test of sensing and targeting.\n");
    let omissions = Vec::from_iter(writer.omissions.iter().cloned());
    text += &comment("What could not be carried over:", &omissions);
    text += &comment("Where this scene differs from the game, and so expects nothing:", &verdict.differences);
    text += &format!("\n{head}{}{body}", writer::list("expect", &verdict.expectations));
    let scene = Scene::parse(&text, path)?;
    files::write_atomically(path, text.as_bytes())?;
    Ok(KeptScene { scene, reproduced: verdict.expectations.len(), differences: verdict.differences, omissions })
}

fn comment(heading: &str, lines: &[String]) -> String {
    const MOST_LINES: usize = 40;
    if lines.is_empty() {
        return String::new();
    }
    let listed: String = lines.iter().take(MOST_LINES).map(|it| format!("# - {}\n", hulldown::printable(it))).collect();
    let rest = lines.len().checked_sub(MOST_LINES + 1).map(|more| format!("# - And {} more.\n", more + 1));
    format!("#\n# {heading}\n{listed}{}", rest.unwrap_or_default())
}
