//! Whether a game of the usual size drops a frame: `cargo bench -p hulldown-scenes --bench encounters [-- PART [SEED [RUNS]]]`.
//!
//! PART is `search`, `gunfight`, `heights`, `mixed`, `tanks`, `plaza`, `brawl`, `radio`, `rooms`, `all`, or a scene file. Times are the
//! processor time of one thread. Runs repeat exactly, so each tick counts with the least of its times in RUNS runs.

mod budget;
mod levels;
mod workloads;

use std::error::Error;

use cpu_time::ThreadTime;
use hulldown_scenes::{Scene, Simulation};
use workloads::Encounter;

/// As many people as a level of a game has.
const PEOPLE: usize = 30;

/// Gives the text of a scene for a number of agents and a seed.
type Workload = fn(usize, u64) -> String;

/// In milliseconds.
struct Times {
    /// Spawning everything, and the first tick.
    load: f64,
    /// The other ticks, in rising order, each with its number.
    ticks: Vec<(f64, usize)>,
}

impl Times {
    fn of(scene: &Scene, runs: usize) -> Result<Self, Box<dyn Error>> {
        let mut least = vec![f64::MAX; scene.last_tick() as usize + 1];
        for _ in 0..runs.max(1) {
            let mut start = ThreadTime::now();
            let mut simulation = Simulation::new(scene)?;
            for least in &mut least {
                simulation.step();
                *least = least.min(start.elapsed().as_secs_f64() * 1e3);
                start = ThreadTime::now();
            }
        }
        let mut ticks: Vec<_> = least.iter().copied().zip(0..).skip(1).collect();
        ticks.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(Self { load: least[0], ticks })
    }

    fn percentile(&self, percent: usize) -> f64 {
        self.ticks.get((self.ticks.len() * percent).div_ceil(100).saturating_sub(1)).map_or(f64::NAN, |tick| tick.0)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let part = arguments.next().unwrap_or_else(|| "all".to_owned());
    let seed = arguments.next().map_or(Ok(0), |seed| seed.parse())?;
    let runs = arguments.next().map_or(Ok(3), |runs| runs.parse())?;
    let time_scene = |name: &str, scene: &Scene| {
        let times = Times::of(scene, runs)?;
        let (load, [median, rare, worst]) = (times.load, [50, 99, 100].map(|percent| times.percentile(percent)));
        let tick = times.ticks.last().map_or(0, |worst| worst.1);
        println!(
            "{name}: load {load:.0} ms, median {median:.2} ms, 99th percentile {rare:.2} ms, worst {worst:.2} ms on tick {tick}"
        );
        Ok::<_, Box<dyn Error>>(times)
    };
    if part.ends_with(".toml") {
        return time_scene(&part, &Scene::load(&part)?).map(drop);
    }
    let time = |name: &str, text: String| time_scene(name, &Scene::parse(&text, "encounter.toml")?);
    let mut is_known = false;
    let mut is_asked = |name: &str| {
        is_known |= part == name || part == "all";
        part == name || part == "all"
    };
    let levels = levels::all(seed)?;
    let on_level = |name: &str, encounter, level: &levels::Level| {
        time(&format!("{name} {PEOPLE} on {}", level.name), workloads::on_level(encounter, PEOPLE, level, seed))
    };

    let mut budget = None;
    for (name, encounter) in [("search", Encounter::Search), ("gunfight", Encounter::Gunfight)] {
        for level in levels.iter().filter(|_| is_asked(name)) {
            let budget = *budget.get_or_insert_with(budget::measure);
            let worst = on_level(name, encounter, level)?.percentile(100);
            println!("  the worst tick over the budget of {budget:.2} ms: {:.2}", worst / budget);
        }
    }
    for level in levels.iter().filter(|_| is_asked("heights")) {
        let (alike, unlike) =
            (on_level("patrol", Encounter::Patrol, level)?, on_level("heights", Encounter::Heights, level)?);
        println!("  the load over that of the patrol: {:.2}", unlike.load / alike.load);
    }
    if is_asked("tanks") {
        let times = time("tanks 60 in 1,800 m", workloads::tanks(60, 1800.0, seed))?;
        println!("  the 99th percentile over the median: {:.2}", times.percentile(99) / times.percentile(50));
    }
    if is_asked("rooms") {
        let [few, many] =
            [10, 100].map(|side| time(&format!("5 guards in {} rooms", side * side), workloads::rooms(side, seed)));
        println!(
            "  the median of the many rooms over that of the few: {:.2}",
            many?.percentile(50) / few?.percentile(50)
        );
    }
    let growing: [(_, Workload, _); 4] = [
        ("mixed", workloads::mixed, [30, 300]),
        ("plaza", workloads::plaza, [200, 5000]),
        ("brawl", workloads::brawl, [30, 300]),
        ("radio", workloads::radio, [100, 1000]),
    ];
    for (name, workload, counts) in growing.into_iter().filter(|(name, ..)| is_asked(name)) {
        let [few, many] = counts.map(|count| time(&format!("{name} {count}"), workload(count, seed)));
        let (few, many) = (few?, many?);
        let growth = many.percentile(50) / few.percentile(50) * counts[0] as f64 / counts[1] as f64;
        println!("  the median for each agent, of the many over that of the few: {growth:.2}");
        println!(
            "  the 99th percentile over the median, of the many: {:.2}",
            many.percentile(99) / many.percentile(50)
        );
    }
    if is_known { Ok(()) } else { Err(format!("`{part}` is no part of this benchmark, and no scene file").into()) }
}
