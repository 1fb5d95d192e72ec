//! Times the library against plain rapier queries, and prints the tables of `docs/performance.md`.
//!
//! `cargo bench --bench crowd` prints all of them; words after `--` choose tables by name.

mod baseline;
mod features;
mod levels;
mod recording;
mod rooms;
mod run;
mod suites;
mod workload;

use std::time::Duration;

use hulldown::{Hearing, Noise};
use run::{Case, Figures, Twist, median, timed};
use workload::Level;

const CROWD: usize = 10_000;
const LEVELS: [(&str, Level); 3] = [("city", Level::City), ("hills", Level::Hills), ("dungeon", Level::Dungeon)];

fn main() {
    let tables: [(&str, fn()); 17] = [
        ("sight", sight),
        ("night", night),
        ("sensors", suites::sensors),
        ("probes", suites::probes),
        ("noises", noises),
        ("threads", threads),
        ("few", few),
        ("scale", scale),
        ("rooms", rooms::rooms),
        ("cliffs", cliffs),
        ("features", features::features),
        ("slow", features::slow_scans),
        ("edits", features::edits),
        ("recording", recording::recording),
        ("shapes", shapes),
        ("memory", memory),
        ("snapshots", snapshots),
    ];
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if let Some(word) = wanted.iter().find(|word| tables.iter().all(|(name, _)| name != word)) {
        eprintln!("there is no table named `{word}`; there are {}", tables.map(|(name, _)| name).join(", "));
        std::process::exit(2);
    }
    if cfg!(debug_assertions) {
        return println!("The benchmark needs optimization: run `cargo bench --bench crowd`.");
    }
    println!("Meshes: {}", levels::folder().map_or("generated".into(), |folder| folder.display().to_string()));
    for (name, print) in tables {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            println!("\n{name}\n");
            print();
        }
    }
}

macro_rules! row {
    ($($cell:expr),* $(,)?) => { println!("| {} |", [$($cell.to_string()),*].join(" | ")) };
}
use row;

fn head(titles: &[&str]) {
    println!("| {} |\n|---|{}", titles.join(" | "), "--:|".repeat(titles.len() - 1));
}

fn ms(time: Duration) -> String {
    let ms = time.as_secs_f64() * 1e3;
    format!("{ms:.*} ms", [100.0, 10.0, 0.1].iter().filter(|&&limit| ms < limit).count())
}

fn times(longer: Duration, shorter: Duration) -> String {
    let ratio = longer.div_duration_f64(shorter);
    format!("{ratio:.*}×", [20.0, 3.0].iter().filter(|&&limit| ratio < limit).count())
}

fn sight() {
    head(&["Level", "Rays", "Baseline", "`sensors`", "Faster", "Grazing pairs", "Four points", "`handler` + `brains`"]);
    for (name, level) in LEVELS {
        let one = Case::new(level, CROWD, Twist::None).measure(60, 6);
        let mut cases = [Twist::None, Twist::FourPoints].map(|twist| Case::new(level, CROWD, twist));
        let [with_one, with_four] = in_turn(&mut cases, 60);
        row![
            name,
            one.rays,
            ms(one.baseline),
            ms(one.sensors),
            times(one.baseline, one.sensors),
            format!("{} of {}", one.grazing, one.contacts),
            times(with_four, with_one),
            format!("{} (1/{:.0})", ms(one.minds), one.baseline.div_duration_f64(one.minds)),
        ];
    }
}

fn night() {
    head(&["Level", "Rays", "At night", "`sensors`", "At night", "Costs", "Whole update costs"]);
    for (name, level) in LEVELS {
        let mut cases = [Twist::None, Twist::Night].map(|twist| Case::new(level, CROWD, twist));
        let mut samples = [(); 4].map(|()| Vec::new());
        for _ in 0..120 {
            let [plain, night] = cases.each_mut().map(Case::tick);
            let times = [plain.0.sensors, night.0.sensors, plain.1, night.1];
            samples.iter_mut().zip(times).for_each(|(samples, time)| samples.push(time));
        }
        let ([plain, night, whole, whole_night], rays) =
            (samples.map(median), cases.each_ref().map(|it| it.ai.sensors().rays_cast()));
        row![name, rays[0], rays[1], ms(plain), ms(night), times(night, plain), times(whole_night, whole)];
    }
}

/// One noise after another among 100 listeners of 30 m, each of whom is timed by itself.
fn noises() {
    head(&[
        "Level",
        "Pairs behind a wall",
        "Heard round it",
        "Without `spread`",
        "With",
        "99th percentile",
        "Mean costs",
    ]);
    for (name, level) in LEVELS {
        let mut cases = [false, true].map(|spread| {
            let mut case = Case::new(level, 100, Twist::None);
            for agent in case.ai.roster().ids().to_vec() {
                case.ai.edit(agent, |it| it.hearing(Hearing::new().spread(spread))).expect("the settings are sound");
            }
            case.tick();
            case.ai
        });
        let (mut samples, mut round) = ([Vec::new(), Vec::new()], 0);
        let places =
            Vec::from_iter(cases[0].roster().iter().filter_map(|it| Some((it.id(), it.placement()?.position))));
        for (&(agent, ear), &(_, place)) in
            places.iter().flat_map(|listener| places.iter().map(move |it| (listener, it)))
        {
            let sound = Noise::at(place);
            if ear.distance(place) > 30.0 || cases[0].sensors().obstacles().cast_ray(ear, place).is_none() {
                continue;
            }
            for (ai, samples) in cases.iter_mut().zip(&mut samples) {
                samples.push(timed(|| ai.sensors().would_hear(ai.roster(), agent, &sound)).0);
            }
            let report = cases[1].sensors().explain_sound(cases[1].roster(), agent, &sound);
            round += usize::from(report.is_some_and(|it| it.round.is_some() && it.strength.is_some()));
        }
        samples[1].sort_unstable();
        let (count, slow) = (samples[1].len(), samples[1][samples[1].len() * 99 / 100]);
        let [plain, spread] = samples.map(|times| times.iter().sum::<Duration>() / count as u32);
        let us = |time: Duration| format!("{:.1} µs", time.as_secs_f64() * 1e6);
        row![name, count, round, us(plain), us(spread), us(slow), times(spread, plain)];
    }
}

/// The `sensors` stage of two cases.
fn in_turn(cases: &mut [Case; 2], ticks: usize) -> [Duration; 2] {
    stage_and_update_in_turn(cases, ticks, |_| {})[0]
}

/// The same, and the whole update of each. They take turns tick by tick, so that a busy machine slows both alike.
fn stage_and_update_in_turn(cases: &mut [Case; 2], ticks: usize, check: impl Fn(&[Case; 2])) -> [[Duration; 2]; 2] {
    let [mut stages, mut updates] = [[Vec::new(), Vec::new()], [Vec::new(), Vec::new()]];
    for _ in 0..ticks {
        for (number, case) in cases.iter_mut().enumerate() {
            let (times, update, _) = case.tick();
            stages[number].push(times.sensors);
            updates[number].push(update);
        }
        check(cases);
    }
    [stages.map(median), updates.map(median)]
}

/// Panics if the events or the final states differ.
fn on_one_and_two_threads(level: Level, agents: usize, ticks: usize) -> [[Duration; 2]; 2] {
    let mut cases = [(); 2].map(|()| Case::new(level, agents, Twist::None));
    cases[1].ai.set_threads(2);
    let check = |[one, two]: &[Case; 2]| assert!(one.ai.events() == two.ai.events(), "threads changed the events");
    let times = stage_and_update_in_turn(&mut cases, ticks, check);
    assert_eq!(cases[0].ai.state_hash(), cases[1].ai.state_hash());
    times
}

fn threads() {
    head(&["Level", "`sensors`, one thread", "Two", "Faster", "Whole update, one thread", "Two", "Faster"]);
    for (name, level) in LEVELS {
        let [[one, two], [whole_one, whole_two]] = on_one_and_two_threads(level, CROWD, 120);
        row![name, ms(one), ms(two), times(one, two), ms(whole_one), ms(whole_two), times(whole_one, whole_two)];
    }
}

fn few() {
    head(&["Level", "Baseline", "`sensors`", "Faster", "Two threads against one"]);
    for (name, level) in LEVELS {
        let Figures { baseline, sensors, .. } = Case::new(level, 100, Twist::None).measure(120, 120);
        let [[one, two], _] = on_one_and_two_threads(level, 100, 120);
        row![name, ms(baseline), ms(sensors), times(baseline, sensors), times(one, two)];
    }
}

fn scale() {
    head(&["Level", "Update, 10,000", "100,000", "Growth", "Load, 10,000", "100,000", "Growth"]);
    for (name, level) in LEVELS {
        let [(small, small_load), (large, large_load)] = [CROWD, 10 * CROWD].map(|agents| {
            let mut loads = [(); 4].map(|()| Case::new(level, agents, Twist::None).load).to_vec();
            let mut case = Case::new(level, agents, Twist::None);
            loads.push(case.load);
            (case.measure(15, 0).update / agents as u32, median(loads) / agents as u32)
        });
        let ns = |time: Duration| format!("{} ns", time.as_nanos());
        row![
            name,
            ns(small),
            ns(large),
            times(large, small),
            ns(small_load),
            ns(large_load),
            times(large_load, small_load)
        ];
    }
}

fn cliffs() {
    compare(&[
        ("2,000 agents in one room", Level::Room, 2_000, Twist::None),
        ("Ten sensors reach across the city", Level::City, CROWD, Twist::FarSight),
        ("Ten sensors reach across the hills", Level::Hills, CROWD, Twist::FarSight),
        ("One agent is 100 km away", Level::City, CROWD, Twist::Stray),
        ("A tenth of the obstacles move", Level::RestlessCity, CROWD, Twist::None),
        ("A hundredth spawn and die on each tick", Level::City, CROWD, Twist::Churn),
        ("5,000 pool agents with roles share 50 targets", Level::City, 5_050, Twist::Pool),
    ]);
}

fn shapes() {
    compare(&[
        ("Capsules in the city", Level::City, CROWD, Twist::Capsules),
        ("Boxes that block sight, in the city", Level::City, CROWD, Twist::Tanks),
        ("Balls on a heightfield", Level::Terrain, CROWD, Twist::None),
    ]);
}

fn compare(cases: &[(&str, Level, usize, Twist)]) {
    head(&["Case", "Rays", "Baseline", "`sensors`", "Whole update", "Faster, whole"]);
    for &(name, level, agents, twist) in cases {
        let Figures { rays, baseline, sensors, update, .. } = Case::new(level, agents, twist).measure(30, 3);
        row![name, rays, ms(baseline), ms(sensors), ms(update), times(baseline, update)];
    }
}

fn memory() {
    head(&["Level", "Agents", "Contacts", "Held", "2 KB an agent + 64 B a contact", "Allocations in 30 ticks"]);
    let crowds = LEVELS.map(|(name, level)| (name, level, CROWD));
    for (name, level, agents) in crowds.into_iter().chain([("one room", Level::Room, 2_000)]) {
        let mut case = Case::new(level, agents, Twist::None);
        let Figures { contacts, allocations, .. } = case.measure(30, 0);
        let megabytes = |bytes: f64| format!("{:.1} MB", bytes / 1e6);
        let allowed = megabytes((2_000 * agents + 64 * contacts) as f64);
        row![name, agents, contacts, megabytes(case.bytes_held as f64), allowed, allocations];
    }
}

fn snapshots() {
    head(&["Agents", "Update", "`clone`", "Update after a clone", "`state_hash`", "`save`", "`load`", "Saved"]);
    for agents in [100, 1_000, CROWD] {
        let mut case = Case::new(Level::City, agents, Twist::None);
        let update = case.measure(30, 0).update;
        let mut columns = [(); 5].map(|()| Vec::new());
        let mut size = 0;
        for _ in 0..15 {
            let (clone, copy) = timed(|| case.ai.clone());
            let original = std::mem::replace(&mut case.ai, copy);
            let resumed = case.tick().1;
            let (hash, _) = timed(|| original.state_hash());
            let (save, bytes) = timed(|| original.save().expect("the state can be saved"));
            let (load, ()) = timed(|| hulldown::Ai::new().load(&bytes).expect("the save is sound"));
            columns.iter_mut().zip([clone, resumed, hash, save, load]).for_each(|(column, time)| column.push(time));
            size = bytes.len();
        }
        let [clone, resumed, hash, save, load] = columns.map(|column| ms(median(column)));
        row![agents, ms(update), clone, resumed, hash, save, load, format!("{} KB", size / 1000)];
    }
}
