//! `hulldown check`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use hulldown_levels::Level;
use hulldown_scenes::Simulation;

use crate::failure::Failure;
use crate::paths;
use crate::terminal::{self, counted, printable};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Scene files, folders of them, levels (.obj, .gltf, .glb, .map) or built-in scenes
    #[arg(required = true, value_name = "SCENE")]
    paths: Vec<PathBuf>,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let mut outcome = Ok(());
    for path in paths::scenes_in(&args.paths)? {
        match describe(&path) {
            // The exit status must speak of every scene, also when nobody reads on.
            Ok(text) => match io::stdout().write_all(text.as_bytes()).map_err(Failure::from) {
                Ok(()) | Err(Failure::ClosedPipe) => {}
                Err(failure) => return Err(failure),
            },
            Err(failure) => {
                failure.report();
                outcome = Err(Failure::Reported);
            }
        }
    }
    outcome
}

fn describe(path: &Path) -> Result<String, Failure> {
    let scene = paths::load_scene(Some(path))?;
    for warning in Simulation::new(&scene)?.placement_warnings() {
        terminal::tell(format!("warning: {}", terminal::quote(&warning)));
    }
    let shown = |path: &Path| printable(&path.to_string_lossy()).into_owned();
    let levels = scene.levels();
    if let [level] = levels[..]
        && scene.path() == Some(level.path())
    {
        return Ok(format!("{}: ok, {}\n", shown(path), triangles(level)));
    }
    let counts = [
        counted(scene.agents().len(), "agent"),
        counted(scene.obstacle_count(), "obstacle"),
        counted(scene.command_count(), "command"),
        counted(scene.expectation_count(), "expectation"),
        counted(scene.last_tick() + 1, "tick"),
    ];
    let lines = levels.iter().map(|level| format!("  {}: {}\n", shown(level.path()), triangles(level)));
    Ok(format!("{}: ok, {}\n{}", shown(path), counts.join(", "), lines.collect::<String>()))
}

fn triangles(level: &Level) -> String {
    let hinted = Some(level.hinted_away())
        .filter(|&count| count > 0)
        .map(|count| format!(", {count} of them marked as no wall"));
    let of_colliders = Some(level.all_triangles().len() - level.triangles().len())
        .filter(|&count| count > 0)
        .map(|count| format!(", and {count} more for colliders"));
    counted(level.triangles().len(), "triangle") + &hinted.unwrap_or_default() + &of_colliders.unwrap_or_default()
}
