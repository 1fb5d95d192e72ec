//! `hulldown run`.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use hulldown_scenes::{Field, Simulation, write_atomically};

use crate::failure::Failure;
use crate::progress::{self, Progress};
use crate::stats::Stats;
use crate::timeline::Timeline;
use crate::{paths, terminal};

#[derive(clap::Args, Default)]
pub(crate) struct Args {
    /// A scene file, a level or a built-in scene [default: the first that `hulldown scenes` lists]
    scene: Option<PathBuf>,
    /// Print only events, one JSON object a line
    #[arg(long)]
    json: bool,
    /// Also print each agent's status, last in each tick
    #[arg(long)]
    status: bool,
    /// Print nothing but errors and warnings
    #[arg(long, short)]
    quiet: bool,
    /// The time of the last tick, in seconds [default: the scene's]
    #[arg(long, value_name = "S", value_parser = crate::seconds, allow_negative_numbers = true)]
    duration: Option<Duration>,
    /// What decides all that is random [default: the scene's]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Threads that sense; the events are the same on any number [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Write a recording, for `view`, `why` and `render`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Write counts and the time of each stage, as JSON
    #[arg(long, value_name = "FILE")]
    stats: Option<PathBuf>,
    /// Write the whole state after the last tick
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on from a save with its next tick. It holds its scene, so none need be given
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
}

impl Args {
    pub(crate) fn of(scene: Option<PathBuf>) -> Self {
        Self { scene, ..Self::default() }
    }

    fn outputs(&self) -> Vec<&Path> {
        [&self.record, &self.stats, &self.save].into_iter().filter_map(Option::as_deref).collect()
    }
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let mut simulation = match &args.resume {
        Some(save) => resume(save, &args)?,
        None => start(&args)?,
    };
    let inputs = [&args.scene, &args.resume].into_iter().filter_map(Option::as_deref).filter(|path| path.exists());
    paths::check_outputs(&args.outputs(), &inputs.chain(simulation.scene().files()).collect::<Vec<_>>())?;
    let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    simulation.ai_mut().set_threads(args.threads.map_or_else(cores, usize::from));
    progress::catch_interrupt();

    let mut timeline = (!args.quiet).then(|| Timeline::new(args.json, args.status));
    let mut stats = args.stats.as_ref().map(|path| (path, Stats::default()));
    let mut progress = Progress::new(simulation.scene().last_tick());
    let mut printed = Ok(());
    while !simulation.is_finished() && !progress::is_interrupted() {
        progress.reach(simulation.step());
        stats.iter_mut().for_each(|(_, stats)| stats.observe(&simulation));
        let Some(open) = &mut timeline else { continue };
        printed = if open.will_show(&simulation) {
            progress.aside(|| open.print_tick(&simulation))
        } else {
            open.print_tick(&simulation)
        };
        if printed.is_err() {
            timeline = None;
            // Files that were asked for are finished even if nobody reads on.
            if args.outputs().is_empty() {
                break;
            }
        }
    }
    drop(progress);

    // Each output is tried, whatever became of the others.
    let saved = args.save.as_ref().map_or(Ok(()), |path| simulation.write(path));
    let counted = stats.map_or(Ok(()), |(path, stats)| write_atomically(path, stats.to_json().as_bytes()));
    let printed = printed.and_then(|()| timeline.map_or(Ok(()), |timeline| timeline.finish(&simulation)));
    saved.and(counted)?;
    if !simulation.is_finished() && progress::is_interrupted() {
        terminal::tell(format!("interrupted at {} s", Field::Number(simulation.time().as_secs_f64())));
        return Err(Failure::Interrupted);
    }
    Ok(printed?)
}

fn start(args: &Args) -> Result<Simulation, Failure> {
    let scene = paths::load_scene(args.scene.as_deref())?;
    let scene = scene.with_duration(args.duration.unwrap_or(scene.duration()))?;
    Ok(Simulation::new(&scene.with_seed(args.seed.unwrap_or(scene.seed())))?)
}

fn resume(save: &Path, args: &Args) -> Result<Simulation, Failure> {
    let refusal = |cause: String| Err(Failure::new(format!("{}: {cause}", save.display())));
    let mut simulation = Simulation::read(save)?;
    let saved = simulation.scene().clone();
    let given = args.scene.as_deref().map(|path| paths::load_scene(Some(path))).transpose()?;
    if let Some(given) = &given {
        paths::check_outputs(&args.outputs(), &given.files())?;
        if !given.runs_like(&saved) {
            return refusal(format!(
                "was saved from another scene (\"{}\"), or before an edit: leave the scene out to go on with that",
                saved.name()
            ));
        }
    }
    if args.seed.is_some_and(|seed| seed != saved.seed()) {
        return refusal(format!("was saved with seed {}, which cannot change in mid-run", saved.seed()));
    }
    simulation.set_duration(args.duration.unwrap_or(given.unwrap_or(saved).written_duration()))?;
    if simulation.is_finished() {
        let time = Field::Number(simulation.time().as_secs_f64());
        terminal::tell(format!("warning: the save is already at {time} s: give a longer --duration to go on"));
    }
    Ok(simulation)
}
