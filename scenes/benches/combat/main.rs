//! How tanks and soldiers fight, over many seeds: `cargo bench -p hulldown-scenes --bench combat [-- PART [SEEDS [BRAINS]]]`.
//!
//! PART is `character`, `soldiers`, `skill`, `cost` or `seeds`. The first two use maps that the brains were not tuned on, and
//! `tune-character` and `tune-soldiers` use the others. BRAINS is a changed copy of the built-in scene `tank-brains`, to try in place
//! of the built-in brains. But for `cost`, the figures depend on the seeds alone.

#[path = "../tanks/arenas.rs"]
mod arenas;
mod character;
#[path = "../tanks/grounds.rs"]
#[allow(dead_code, reason = "the arenas need only a part of it")]
mod grounds;
mod villages;

use std::error::Error;
use std::time::Duration;

use arenas::{ARENAS, against_chargers};
use character::Tally;
use hulldown_scenes::{BuiltIn, Checker, Outcome, Scene, Side, Simulation};
use villages::VILLAGES;

const BRAINS: [&str; 3] = ["assault", "defensive", "tactical"];

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let part = arguments.next();
    let seeds = arguments.next().map_or(Ok(20), |seeds| seeds.parse())?;
    let copies = arguments.next().map(std::fs::read_to_string).transpose()?;
    let runs = |name: &str| part.as_deref().map_or(!name.starts_with("tune"), |part| part == name);

    for (name, arenas) in [("character", &ARENAS[3..]), ("tune-character", &ARENAS[..3])] {
        for chargers in [Some(3), Some(4), None].into_iter().filter(|_| runs(name)) {
            let mut tally = Tally::default();
            for ((_, generator), seed) in arenas.iter().flat_map(|arena| (0..seeds).map(move |seed| (arena, seed))) {
                let scene = against_chargers(*generator, BRAINS, chargers.unwrap_or(3), seed);
                let scene = if chargers.is_some() { scene } else { against_their_like(&scene) };
                tally.add_fight(&copies.as_ref().map_or(Ok(scene.clone()), |copies| with_copies(&scene, copies))?)?;
            }
            let enemies = chargers.map_or("the same".into(), |count| format!("{count} chargers"));
            println!("one tank of each brain against {enemies}\n{tally}");
        }
    }
    for (index, (name, generator)) in VILLAGES.into_iter().enumerate() {
        if runs(if index < 2 { "tune-soldiers" } else { "soldiers" }) {
            let fights = (0..seeds).map(|seed| villages::six_against_six(generator, seed));
            println!("six soldiers against six riflemen, in {name}: {}", record(fights)?);
        }
    }
    for skill in [0.0, 0.5, 1.0].into_iter().filter(|_| runs("skill")) {
        let skilled = |scene: Scene| {
            grounds::parse(&scene.text().replace("team = 1\n", &format!("team = 1\nskill = {skill}\n")), scene.seed())
        };
        let tanks = (0..seeds).map(|seed| against_chargers(ARENAS[3 + seed as usize % 3].1, BRAINS, 3, seed));
        let soldiers = (0..seeds).map(|seed| villages::six_against_six(VILLAGES[2].1, seed));
        println!("skill {skill}: tanks {}; soldiers {}", record(tanks.map(skilled))?, record(soldiers.map(skilled))?);
    }
    if runs("cost") {
        let [few, many] = [tick_time(20)?, tick_time(200)?].map(|time| time.as_secs_f64() * 1e6);
        println!("a tick for each agent: {few:.1} µs among 20, and {many:.1} µs among 200 ({:.2} times)", many / few);
    }
    // Nobody in the crowd has any luck.
    for built_in in
        BuiltIn::all().iter().filter(|it| (runs("seeds") && it.name() != "crowd") || part.as_deref() == Some(it.name()))
    {
        let (scene, mut failures) = (built_in.scene()?, Vec::new());
        for seed in 0..seeds {
            failures
                .extend(first_failure(&scene.with_seed(seed))?.map(|failure| format!("\n  seed {seed}: {failure}")));
        }
        println!(
            "{} holds on {} of {seeds} seeds{}",
            built_in.name(),
            seeds - failures.len() as u64,
            failures.concat()
        );
    }
    Ok(())
}

/// Gives three chargers the three brains.
fn against_their_like(scene: &Scene) -> Scene {
    let replace = |text: String, (index, brain): (usize, &&str)| {
        let text = text.replacen("'tank'\nbrain = 'charger'", &format!("'tank'\nbrain = '{brain}'"), 1);
        text.replace(&format!("'charger {index}'"), &format!("'{brain} enemy'"))
    };
    grounds::parse(&BRAINS.iter().enumerate().fold(scene.text().to_owned(), replace), scene.seed())
}

fn with_copies(scene: &Scene, copies: &str) -> Result<Scene, Box<dyn Error>> {
    let kinds = &copies[copies.find("[[kind]]").ok_or("the copy of `tank-brains` has no kinds")?..];
    let replace =
        |text: String, brain: &&str| text.replace(&format!("brain = '{brain}'"), &format!("kind = 'my_{brain}'"));
    Ok(Scene::parse(&(BRAINS.iter().fold(scene.text().to_owned(), replace) + kinds), "copies.toml")?
        .with_seed(scene.seed()))
}

/// Runs a fight until it is decided, and shows `watch` each tick.
fn fight(scene: &Scene, mut watch: impl FnMut(&Simulation)) -> Result<Option<Outcome>, Box<dyn Error>> {
    let mut simulation = Simulation::new(scene)?;
    while !simulation.is_finished() && simulation.outcome().is_none() {
        simulation.step();
        watch(&simulation);
    }
    Ok(simulation.outcome())
}

/// How team 1 has done.
fn record(scenes: impl Iterator<Item = Scene>) -> Result<String, Box<dyn Error>> {
    let outcomes = scenes.map(|scene| fight(&scene, |_| {})).collect::<Result<Vec<_>, _>>()?;
    let count = |team| outcomes.iter().filter(|&&it| it == Some(Outcome::Won(Side::Team(team)))).count();
    Ok(format!("won {} and lost {} of {}", count(1), count(2), outcomes.len()))
}

fn first_failure(scene: &Scene) -> Result<Option<String>, Box<dyn Error>> {
    let (mut simulation, mut checker) = (Simulation::new(scene)?, Checker::new(scene));
    while !simulation.is_finished() {
        simulation.step();
        checker.observe(&simulation);
    }
    Ok(checker.verdicts().iter().find_map(|verdict| Some(verdict.failure()?.to_string())))
}

/// The median time of a tick, for each agent, while so many fight for their villages.
fn tick_time(agents: u32) -> Result<Duration, Box<dyn Error>> {
    let mut simulation = Simulation::new(&villages::front(agents / 20))?;
    simulation.ai_mut().set_threads(1);
    let mut times = Vec::new();
    while !simulation.is_finished() {
        simulation.step();
        times.push(simulation.stage_times().tick);
    }
    times.sort();
    Ok(times[times.len() / 2] / agents)
}
