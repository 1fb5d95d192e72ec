//! `hulldown run`.

use std::io;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use hulldown::Field;
use hulldown::record::{RecordError, Recorder};
use hulldown_scenes::Simulation;

use crate::failure::Failure;
use crate::listen::Listening;
use crate::output::{self, Kind};
use crate::progress::{self, Progress};
use crate::stats::Stats;
use crate::timeline::Timeline;
use crate::{paths, terminal};

#[derive(clap::Args, Default)]
pub(crate) struct Args {
    /// A scene file, a level or a built-in scene [default: the tank battle]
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
    /// Run in real time, for `view --attach NAME` and `control NAME`. With tcp://HOST:PORT, HULLDOWN_TOKEN holds the token
    #[arg(long, value_name = "NAME")]
    listen: Option<String>,
    /// With --listen: pause after the first tick
    #[arg(long, requires = "listen")]
    paused: bool,
    /// Start from a navmesh that `bake` wrote. Give it once for each size of body
    #[arg(long, value_name = "FILE", conflicts_with = "resume")]
    navmesh: Vec<PathBuf>,
}

impl Args {
    pub(crate) fn of(scene: Option<PathBuf>) -> Self {
        Self { scene, ..Self::default() }
    }

    fn outputs(&self) -> Vec<(&Path, Kind)> {
        let all = [(&self.record, Kind::Recording), (&self.stats, Kind::Stats), (&self.save, Kind::Save)];
        all.into_iter().filter_map(|(path, kind)| Some((path.as_deref()?, kind))).collect()
    }
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let mut simulation = match &args.resume {
        Some(save) => resume(save, &args)?,
        None => start(&args)?,
    };
    let inputs = [&args.scene, &args.resume].into_iter().filter_map(Option::as_deref).filter(|path| path.exists());
    let inputs = inputs.chain(args.navmesh.iter().map(PathBuf::as_path));
    output::check(&args.outputs(), &inputs.chain(simulation.scene().files()).collect::<Vec<_>>())?;
    let cores = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
    simulation.ai_mut().set_threads(args.threads.map_or_else(cores, usize::from));
    for file in &args.navmesh {
        let refusal = |cause: String| Failure::new(format!("{}: {cause}", file.display()));
        if !file.is_file() {
            return Err(refusal("there is no such file".to_owned()));
        }
        let bytes = std::fs::read(file).map_err(|error| refusal(format!("cannot be read: {error}")))?;
        simulation.load_baked(&bytes).map_err(|error| refusal(error.to_string()))?;
    }
    progress::show_loading(&mut simulation);
    progress::catch_interrupt();

    let listening = args.listen.as_deref().map(|name| Listening::new(name, args.paused, &simulation));
    let mut listening = listening.transpose()?;
    let mut outputs = Outputs::open(&args, &mut simulation)?;
    let mut progress = Progress::new(simulation.scene().last_tick());
    while !simulation.is_finished() && !progress::is_interrupted() && outputs.are_wanted() {
        progress.reach(simulation.step());
        outputs.take_tick(&simulation, &progress);
        if let Some(listening) = &mut listening {
            listening.wait(&mut simulation);
        }
    }
    drop(listening);
    drop(progress);
    let closed = outputs.close(&simulation);
    if matches!(closed, Ok(()) | Err(Failure::ClosedPipe)) && progress::is_interrupted() && !simulation.is_finished() {
        terminal::tell(format!("interrupted at {} s", Field::Number(simulation.time().as_secs_f64())));
        return Err(Failure::Interrupted);
    }
    closed
}

/// Where a run's results go. Each is finished as far as it can be, whatever becomes of the others.
struct Outputs<'a> {
    args: &'a Args,
    timeline: io::Result<Option<Timeline>>,
    recorder: Result<Option<Recorder>, RecordError>,
    stats: Option<(&'a Path, Stats)>,
}

impl<'a> Outputs<'a> {
    fn open(args: &'a Args, simulation: &mut Simulation) -> Result<Self, Failure> {
        let recorder = args.record.as_ref().map(|path| Recorder::create(path, simulation.scene().name()));
        let recorder = recorder.transpose().map_err(Failure::new)?;
        simulation.ai_mut().set_explaining(recorder.is_some());
        Ok(Self {
            args,
            timeline: Ok((!args.quiet).then(|| Timeline::new(args.json, args.status, args.listen.is_some()))),
            recorder: Ok(recorder),
            stats: args.stats.as_deref().map(|path| (path, Stats::default())),
        })
    }

    /// Files that were asked for are written to the end, even if nobody reads on.
    fn are_wanted(&self) -> bool {
        self.recorder.is_ok() && (self.timeline.is_ok() || !self.args.outputs().is_empty())
    }

    fn take_tick(&mut self, simulation: &Simulation, progress: &Progress) {
        let start = matches!(self.recorder, Ok(Some(_))).then(Instant::now);
        if let Ok(Some(recorder)) = &mut self.recorder
            && let Err(error) = recorder.record_with(|capture| simulation.frame(capture))
        {
            self.recorder = Err(error);
        }
        let recording = start.map(|start| start.elapsed()).unwrap_or_default();
        self.stats.iter_mut().for_each(|(_, stats)| stats.observe(simulation, recording));
        if let Ok(Some(timeline)) = &mut self.timeline {
            let shows = timeline.will_show(simulation);
            let mut print = || timeline.print_tick(simulation);
            if let Err(error) = if shows { progress.aside(print) } else { print() } {
                self.timeline = Err(error);
            }
        }
    }

    fn close(self, simulation: &Simulation) -> Result<(), Failure> {
        // A run that a failed recording ended early must not replace a good save.
        let recorder = self.recorder.map_err(Failure::new)?;
        let recorded = recorder.map_or(Ok(()), Recorder::finish);
        let saved = self.args.save.as_ref().map_or(Ok(()), |path| output::write(path, &simulation.save()?));
        let counted = self.stats.map_or(Ok(()), |(path, stats)| output::write(path, stats.to_json().as_bytes()));
        let printed = self.timeline.and_then(|timeline| timeline.map_or(Ok(()), |open| open.finish(simulation)));
        recorded.map_err(Failure::new)?;
        saved.and(counted)?;
        Ok(printed?)
    }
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
        output::check(&args.outputs(), &given.files())?;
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
