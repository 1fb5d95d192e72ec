//! `hulldown bake`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use hulldown::nav::NavMesh;
use hulldown_scenes::Simulation;

use crate::failure::Failure;
use crate::output::{self, Kind};
use crate::paths;
use crate::progress::{self, Progress};
use crate::terminal::{counted, printable};

/// For a person these cover 2 km square.
const MOST_TILES: usize = 1 << 18;
/// So many tiles are built between two steps of the progress bar.
const BATCH: usize = 1024;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A scene file or a built-in scene, with a person or a vehicle of each size that needs a navmesh
    scene: PathBuf,
    /// The file to write. With several sizes, their numbers are added: town-1.navmesh, town-2.navmesh
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let scene = paths::load_scene(Some(&args.scene))?;
    let refusal = |cause: &str| Err(Failure::new(format!("{}: {cause}", args.scene.display())));
    let mut simulation = Simulation::new(&scene)?;
    progress::show_loading(&mut simulation);
    simulation.step();
    let meshes: Vec<NavMesh> = simulation.world().navigation().meshes().cloned().collect();
    if meshes.is_empty() {
        return refusal("has no person or vehicle at its start, so there is no size to bake a navmesh for");
    }
    if meshes.iter().any(|mesh| mesh.missing().nth(MOST_TILES).is_some()) {
        return refusal(&format!("a navmesh of it would have more than {MOST_TILES} tiles, which is too many to bake"));
    }
    let files: Vec<_> = match meshes.len() {
        1 => vec![args.out.clone()],
        count => (1..=count).map(|number| numbered(&args.out, number)).collect(),
    };
    output::check(&files.iter().map(|file| (&**file, Kind::Navmesh)).collect::<Vec<_>>(), &scene.files())?;

    let mut lines = String::new();
    for (mut mesh, file) in meshes.into_iter().zip(&files) {
        let missing: Vec<_> = mesh.missing().collect();
        let mut progress = Progress::counting("tile", missing.len() as u64);
        for (batch, number) in missing.chunks(BATCH).zip(0..) {
            progress.reach(number * BATCH as u64);
            mesh.build(batch.iter().copied(), usize::MAX);
        }
        output::write(file, &mesh.bake())?;
        let (body, tiles) = (mesh.body(), counted(mesh.tile_count(), "tile"));
        let file = file.to_string_lossy();
        lines += &format!(
            "{}: {tiles} for a radius of {} m and a height of {} m\n",
            printable(&file),
            body.radius,
            body.height
        );
    }
    Ok(io::stdout().write_all(lines.as_bytes())?)
}

fn numbered(file: &Path, number: usize) -> PathBuf {
    let mut name = file.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    if let Some(extension) = file.extension() {
        name.push(".");
        name.push(extension);
    }
    file.with_file_name(name)
}
