//! How well tanks fight, over many seeds: `cargo bench -p hulldown-scenes --bench tanks [-- PART [SEEDS]]`.
//!
//! PART is `battle`, `random`, `duels`, `levels`, `gunnery`, `hiding`, `chargers`, `tuning` or `scale`; one of the levels or arenas;
//! or a scene file. But for `scale`, the figures depend on the seeds alone.

mod arenas;
mod audit;
mod grounds;
mod scale;

use arenas::{ARENAS, against_chargers};
use audit::{Audit, audit};
use grounds::{LEVELS, battle_on, duel, parse, random_battle};
use hulldown::{Event, Orders, Random};
use hulldown_scenes::{Scene, Simulation};

const BRAINS: [&str; 3] = ["assault", "defensive", "tactical"];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let part = arguments.next();
    let seeds = arguments.next().map_or(Ok(50), |seeds| seeds.parse())?;
    let runs = |name: &str| part.as_deref().is_none_or(|part| part == name);

    if let Some(name) = part.as_deref().filter(|part| part.ends_with(".toml")).or(runs("battle").then_some("battle")) {
        let scene = Scene::load(name)?;
        battles(name, (0..seeds).map(|seed| scene.with_seed(seed)));
    }
    if runs("random") {
        battles("random hills and houses", (0..seeds).map(random_battle));
    }
    for (index, first) in BRAINS.iter().enumerate().filter(|_| runs("duels")) {
        for second in &BRAINS[index..] {
            let brains = [*first, *second];
            battles(&brains.join(" against "), (0..seeds).map(|seed| duel(brains, seed)));
        }
    }
    for level in LEVELS.into_iter().filter(|level| runs("levels") || runs(level.0)) {
        match battle_on(level, seeds) {
            Some(scenes) => battles(level.0, scenes),
            None => println!("{}: skipped, since it is not in $HULLDOWN_LEVELS", level.0),
        }
    }
    let tuning = part.as_deref() == Some("tuning");
    for (name, generator) in
        ARENAS.into_iter().take(if tuning { 3 } else { 6 }).filter(|(name, _)| tuning || runs("chargers") || runs(name))
    {
        for count in [3, 4] {
            let scene = |seed| against_chargers(generator, ["assault", "defensive", "tactical"], count, seed);
            battles(&format!("{name}, against {count} chargers"), (0..seeds).map(scene));
        }
    }
    if runs("scale") {
        scale::run()?;
    }
    if runs("gunnery") {
        gunnery(seeds)?;
    }
    if runs("hiding") {
        hiding("a fixed gun, for a minute", "chassis = { speed = 0 }", 1e6, seeds);
        hiding("an assault tank, to the death", "", 100.0, seeds);
    }
    Ok(())
}

fn battles(name: &str, scenes: impl Iterator<Item = Scene>) {
    let audits: Vec<_> = scenes.map(|scene| audit(&scene)).collect();
    let mut times: Vec<_> = audits.iter().filter_map(|audit| audit.decided).collect();
    times.sort_by(f32::total_cmp);
    let sum = |count: fn(&Audit) -> usize| audits.iter().map(count).sum::<usize>();
    let most = |figure: fn(&Audit) -> f32| audits.iter().map(figure).fold(0.0, f32::max);
    println!("{name}, {} seeds", audits.len());
    if let (Some(shortest), Some(median), Some(longest)) = (times.first(), times.get(times.len() / 2), times.last()) {
        println!("  decided: {} (in {shortest:.0} to {longest:.0} s, median {median:.0} s)", times.len());
    }
    println!(
        "  wins: {} to {}",
        sum(|it| usize::from(it.winner == Some(1))),
        sum(|it| usize::from(it.winner == Some(2)))
    );
    println!("  shots: {}, hits: {}", sum(|it| it.shots), sum(|it| it.hits.values().sum()));
    println!(
        "  hits on a friend: {}, in the line of fire: {}",
        sum(|it| it.friends_hit),
        sum(|it| it.friends_hit_in_line)
    );
    println!("  greatest tilt: {:.0}°", most(|it| it.greatest_tilt_degrees));
    println!("  left the map: {}", sum(|it| usize::from(it.left_the_map.is_some())));
    println!("  longest stuck: {:.1} s", most(|it| it.longest_stuck));
    println!("  changes of state: {}, flickers: {}", sum(|it| it.state_changes), sum(|it| it.flickers.len()));
    for (seed, audit) in audits.iter().enumerate() {
        audit.faults().iter().for_each(|fault| println!("  seed {seed}: {fault}"));
    }
}

/// A tank crosses at 8 m/s, 60 m away at its nearest. The gunner stands, or is an assault tank that drives at it.
fn gunnery(seeds: u64) -> Result<(), Box<dyn std::error::Error>> {
    for (gunner, keys) in [("standing", "chassis = { speed = 0 }"), ("driving", "movement = { distance = 60 }")] {
        let (mut shots, mut hits) = (0, 0);
        for seed in 0..seeds {
            let side = if seed % 2 == 0 { 1.0 } else { -1.0 };
            let text = format!(
                "duration = 9\nobstacle = [{{ plane = true }}]\ndefaults = {{ vehicle = 'tank', health = 1e6 }}\nagent = [\n\
                 {{ name = 'gunner', team = 1, brain = 'assault', position = [0, 1, 60], {keys} }},\n\
                 {{ name = 'mark', team = 2, position = [{}, 1, 0], facing = [{side}, 0, 0], chassis = {{ speed = 8, acceleration = 50 }} }}]",
                -side * Random::new(seed, 0).between(20.0, 40.0)
            );
            let mut simulation = Simulation::new(&parse(&text, seed))?;
            simulation.drive(simulation.agent("mark").ok_or("no mark")?, Some(Orders::new().throttle(1.0)))?;
            while !simulation.is_finished() || !simulation.world().shells().is_empty() {
                simulation.step();
                shots += simulation.ai().events().iter().filter(|event| matches!(event, Event::Fired { .. })).count();
                hits += simulation.ai().events().iter().filter(|event| matches!(event, Event::Hit { .. })).count();
            }
        }
        println!(
            "a tank crossing at 8 m/s, 60 m away; gunner {gunner}: {hits} of {shots} shots hit ({:.1}%)",
            100.0 * hits as f32 / shots as f32
        );
    }
    Ok(())
}

/// The same defensive tank with and without hiding, among a few houses that are new for each seed.
fn hiding(enemy: &str, keys: &str, health: f32, seeds: u64) {
    let [hidden, open] = [true, false].map(|hiding| {
        let audits = (0..seeds).map(|seed| {
            let mut random = Random::new(seed, 2);
            let mut text = format!(
                "duration = {}\ndefaults = {{ vehicle = 'tank', health = {health} }}\nagent = [\n\
                 {{ name = 'defender', team = 1, brain = 'defensive', hiding = {hiding}, facing = [1, 0, 0] }},\n\
                 {{ name = 'enemy', team = 2, brain = 'assault', position = [{}, 1, 0], facing = [-1, 0, 0], {keys} }}]\n\
                 [[obstacle]]\nplane = true\n",
                if health > 100.0 { 60 } else { 180 },
                random.between(55.0, 75.0),
            )
            .replace(",  }", " }");
            for (x, side) in [(8.0, 1.0), (4.0, -1.0), (-16.0, 1.0)] {
                let size = [random.between(4.0, 8.0), 5.0, random.between(6.0, 10.0)];
                let place = [x + random.between(-3.0, 3.0), 2.5, side * random.between(8.0, 14.0)];
                text += &format!("[[obstacle]]\nbox = {size:?}\nposition = {place:?}\nyaw = {}\n", random.between(-20.0, 20.0));
            }
            audit(&parse(&text, seed))
        });
        let hits = |audit: &Audit, name: &str| audit.hits.get(name).copied().unwrap_or(0);
        audits.fold([0; 3], |[taken, dealt, won], it| [taken + hits(&it, "defender"), dealt + hits(&it, "enemy"), won + usize::from(it.winner == Some(1))])
    });
    println!("a defensive tank against {enemy}, hiding and not hiding");
    println!("  hits taken: {} and {} (ratio {:.2})", hidden[0], open[0], hidden[0] as f32 / open[0] as f32);
    println!("  hits dealt: {} and {}; wins: {} and {}", hidden[1], open[1], hidden[2], open[2]);
}
