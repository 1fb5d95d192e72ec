//! Every conformance scene and every built-in scene holds. Each is a test of its own, so one failure hides no other.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use hulldown_scenes::{BuiltIn, Checker, Scene, Simulation, Verdict};
use libtest_mimic::{Arguments, Failed, Trial};

fn main() -> std::io::Result<ExitCode> {
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests");
    let mut files = scene_files(&tests.join("conformance"))?;
    assert!(!files.is_empty(), "there are no conformance scenes");
    files.push(tests.join("formats/scene-1.toml"));
    let of_files = files.into_iter().map(|file| {
        let name = file.strip_prefix(&tests).unwrap_or(&file).to_string_lossy().replace('\\', "/");
        Trial::test(name, move || holds(&Scene::load(&file)?))
    });
    let built_in = BuiltIn::all().iter().map(|built_in| {
        Trial::test(format!("built_in/{}", built_in.name()), || {
            let scene = built_in.scene()?;
            scene.warnings().next().map_or(Ok(()), Err)?;
            holds(&scene)
        })
    });
    Ok(libtest_mimic::run(&Arguments::from_args(), of_files.chain(built_in).collect()).exit_code())
}

/// The TOML files in a folder and below it.
fn scene_files(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            files.extend(scene_files(&path)?);
        } else if path.extension().is_some_and(|extension| extension == "toml") {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}

fn holds(scene: &Scene) -> Result<(), Failed> {
    let (mut simulation, mut checker) = (Simulation::new(scene)?, Checker::new(scene));
    while !simulation.is_finished() {
        simulation.step();
        checker.observe(&simulation);
    }
    let verdicts = checker.verdicts();
    let failures: Vec<_> = verdicts.iter().filter_map(Verdict::failure).map(ToString::to_string).collect();
    if verdicts.is_empty() {
        Err("it expects nothing".into())
    } else if failures.is_empty() {
        Ok(())
    } else {
        Err(failures.join("\n").into())
    }
}
