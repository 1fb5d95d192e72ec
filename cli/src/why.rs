//! `hulldown why`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use hulldown_scenes::{Field, Scene, SceneError, Simulation};

use crate::failure::Failure;
use crate::progress::Progress;
use crate::{paths, terminal};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A scene file, a built-in scene or a recording
    scene: PathBuf,
    /// The observer
    agent: String,
    /// Whom it does or does not sense
    target: String,
    /// The time to ask about, in seconds
    #[arg(long, value_name = "T", value_parser = crate::seconds, default_value = "0", allow_negative_numbers = true)]
    at: Duration,
    /// Print the answer as one JSON object
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> Result<(), Failure> {
    let scene = paths::load_scene(Some(&args.scene))?;
    let (agent, target) = (scene.find_agent(&args.agent)?, scene.find_agent(&args.target)?);
    if scene.tick_at(args.at) > scene.last_tick() {
        let end = Field::Number(scene.duration().as_secs_f64());
        return Err(Failure::new(format!("{}: ends at {end} s, before that time", args.scene.display())));
    }
    let mut simulation = explaining(&scene)?;
    run_to(&mut simulation, scene.tick_at(args.at));
    Ok(writeln!(io::stdout(), "{}", terminal::indented(&answer(&simulation, agent, target), 0))?)
}

/// A simulation that notes the reasons for its decisions.
pub(crate) fn explaining(scene: &Scene) -> Result<Simulation, SceneError> {
    let mut simulation = Simulation::new(scene)?;
    simulation.ai_mut().set_explaining(true);
    Ok(simulation)
}

pub(crate) fn run_to(simulation: &mut Simulation, tick: u64) {
    let mut progress = Progress::new(tick);
    while simulation.tick() < Some(tick) {
        progress.reach(simulation.step());
    }
}

pub(crate) fn answer(simulation: &Simulation, agent: &str, target: &str) -> String {
    let (ai, pair) = (simulation.ai(), simulation.agent(agent).zip(simulation.agent(target)));
    format!("{:?}", pair.and_then(|(agent, target)| ai.sensors().explain(ai.roster(), agent, target)))
}
