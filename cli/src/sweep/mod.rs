//! `hulldown sweep`: many runs of a scene, for tuning.

mod table;
mod trial;
mod variants;

use std::io;
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use hulldown_scenes::Scene;
use rayon::prelude::*;

use self::table::Table;
use self::trial::Trial;
use self::variants::Setting;
use crate::failure::Failure;
use crate::output::{self, Kind};
use crate::progress::{self, Progress};
use crate::{paths, terminal};

const MAX_VARIANTS: usize = 1000;
const MAX_RUNS: u64 = 1_000_000;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A scene file or a built-in scene [default: the tank battle]
    scene: Option<PathBuf>,
    /// How many seeds each variant runs with
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u64).range(1..=MAX_RUNS))]
    seeds: u64,
    /// The first of those seeds [default: the scene's]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Values to try for a key, such as agent.red*.sight.range=60,90. With several, every combination runs
    #[arg(long = "set", value_name = "KEY=A,B")]
    settings: Vec<Setting>,
    /// Give up on a run after this many seconds [default: the scene's duration]
    #[arg(long, value_name = "S", value_parser = crate::seconds, allow_negative_numbers = true)]
    duration: Option<Duration>,
    /// Also write the table to this file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// How many runs go on at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let scene = paths::load_scene(args.scene.as_deref())?;
    check_size(&args)?;
    let combinations = variants::combinations(&args.settings);
    let scenes = combinations.iter().map(|values| variant(&scene, &args, values)).collect::<Result<Vec<_>, _>>()?;
    let inputs: Vec<_> = scenes.iter().chain([&scene]).flat_map(Scene::files).collect();
    output::check(args.csv.as_deref().map(|path| (path, Kind::Table)).as_slice(), &inputs)?;

    let trials = run_all(&scenes, &args)?;
    let keys: Vec<_> = args.settings.iter().map(|setting| setting.key.as_str()).collect();
    let table = Table::new(&keys, &combinations, &trials);
    // The file comes first, so that a closed pipe cannot lose it; and a full disk does not hide the figures.
    let written = args.csv.as_ref().map_or(Ok(()), |path| output::write(path, &table.csv()?));
    let printed = terminal::write_table(&mut io::stdout().lock(), &table.readable());
    written.and(printed.map_err(Failure::from))
}

fn check_size(args: &Args) -> Result<(), Failure> {
    let is_repeated =
        |&(index, setting): &(usize, &Setting)| args.settings[..index].iter().any(|it| it.key == setting.key);
    if let Some((_, Setting { key, .. })) = args.settings.iter().enumerate().find(is_repeated) {
        return Err(Failure::new(format!("`{key}` is set twice: give all its values at once, as --set {key}=A,B")));
    }
    let variants = args.settings.iter().fold(1_usize, |count, setting| count.saturating_mul(setting.values.len()));
    if variants > MAX_VARIANTS || variants as u64 * args.seeds > MAX_RUNS {
        return Err(Failure::new(format!("a sweep has at most {MAX_VARIANTS} variants and {MAX_RUNS} runs")));
    }
    Ok(())
}

fn variant(scene: &Scene, args: &Args, values: &[&str]) -> Result<Scene, Failure> {
    let mut scene = args.duration.map_or(Ok(scene.clone()), |duration| scene.with_duration(duration))?;
    scene = args.seed.map_or(scene.clone(), |seed| scene.with_seed(seed));
    Ok(args.settings.iter().zip(values).try_fold(scene, |scene, (setting, value)| scene.with(&setting.key, value))?)
}

/// The trials of each scene, in the order of their seeds whatever the number of threads.
fn run_all(scenes: &[Scene], args: &Args) -> Result<Vec<Vec<Trial>>, Failure> {
    let threads = rayon::ThreadPoolBuilder::new().num_threads(args.threads.map_or(0, usize::from));
    let threads = threads.build().map_err(|error| Failure::new(format!("cannot start threads: {error}")))?;
    progress::catch_interrupt();
    let (progress, done) = (Mutex::new(Progress::counting("run", scenes.len() as u64 * args.seeds)), AtomicU64::new(0));
    let show = || progress.lock().unwrap_or_else(PoisonError::into_inner).reach(done.load(Ordering::Relaxed));
    let trial = |scene: &Scene, seed: usize| {
        let trial = Trial::run(&scene.with_seed(scene.seed().wrapping_add(seed as u64)), show);
        done.fetch_add(1, Ordering::Relaxed);
        trial
    };
    let seeds = || (0..args.seeds as usize).into_par_iter().with_max_len(1);
    threads.install(|| scenes.par_iter().map(|scene| seeds().map(|seed| trial(scene, seed)).collect()).collect())
}
