//! Uses what a reader has accepted, as the program and the window would.

use hulldown::frame::Frame;
use hulldown::overlay::Overlays;
use hulldown::{Explainer, FrameCapture};
use hulldown_scenes::{BuiltIn, Checker, Scene, Simulation};

use crate::Failure;

/// Beyond this a sample costs more time than it is worth.
const MOST_AGENTS: usize = 30;

/// The built-in scenes that are quick to run.
pub fn built_in() -> Result<Vec<Scene>, Failure> {
    let scenes = BuiltIn::all().iter().map(BuiltIn::scene).collect::<Result<Vec<_>, _>>()?;
    Ok(scenes.into_iter().filter(|scene| scene.agents().len() <= MOST_AGENTS).collect())
}

/// The ticks that a scene gets: fewer with vehicles, which cost far more.
pub fn ticks_for(simulation: &Simulation) -> u64 {
    if simulation.world().bodies().next().is_none() { 30 } else { 5 }
}

pub fn run(simulation: &mut Simulation) {
    let mut checker = Checker::new(simulation.scene());
    simulation.ai_mut().set_explaining(true);
    for _ in 0..ticks_for(simulation) {
        simulation.step();
        checker.observe(simulation);
        for record in simulation.records() {
            serde_json::to_string(&record).unwrap_or_else(|error| panic!("`{record}` has no JSON: {error}"));
        }
    }
    checker.verdicts();
    look_at(&simulation.frame(&mut FrameCapture::new()));
}

pub fn look_at(frame: &Frame) {
    let (mut explainer, mut ids) = (Explainer::new(), frame.agents.iter().map(|agent| agent.id));
    let (first, last) = (ids.next(), ids.next_back());
    Overlays::new().with_all(true).selected(first).draw(frame, &mut explainer).all_lines();
    for (agent, other) in first.zip(last).into_iter().flat_map(|(first, last)| [(first, last), (last, first)]) {
        explainer.why(frame, agent, other).map(|why| why.to_string());
    }
}
