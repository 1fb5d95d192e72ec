//! An audit of ten guards over two minutes, against the time that it takes to watch them.
//!
//! `cargo bench -p hulldown-scenes --bench audit -- LEVEL` takes any level file. Without one it generates a building of 81 rooms.

#[allow(dead_code, reason = "only the building is used")]
#[path = "people/buildings.rs"]
mod buildings;

use std::error::Error;
use std::time::Instant;

use hulldown_scenes::{Audit, AuditOptions, Scene};

const SECONDS: f64 = 120.0;
const GUARDS: usize = 10;

fn main() -> Result<(), Box<dyn Error>> {
    let obstacles = match std::env::args().skip(1).find(|argument| !argument.starts_with('-')) {
        Some(level) => format!("[[obstacle]]\nmesh = {level:?}\n"),
        None => buildings::Building::new(0, [9, 9]).obstacles,
    };
    let mut text = format!("duration = {SECONDS}\n{obstacles}");
    let options = AuditOptions::new().resolution(0.5);

    // With a watcher who sees nothing, an audit lists the floors that are indoors, which is where the guards are spread.
    let empty = format!("{text}[[agent]]\nname = 'mole'\nsight = {{ range = 0.01 }}\n");
    let empty = Audit::new(&Scene::parse(&empty, "empty.toml")?, &options)?.finish()?.coverage;
    let (spots, start) = (empty.spots, empty.blind_spots.first().ok_or("the level has no rooms")?.position);
    let place = |number: usize| spots[(2 * number + 1) * spots.len() / (4 * GUARDS + 4)].position;

    // The thief starts on the largest floor, and its goal is as far off as that leads.
    let position = start + hulldown::Vec3::Y * 0.9;
    text += &format!("[[agent]]\nname = 'thief'\nteam = 2\ncharacter = {{}}\nposition = {position}\n");
    let far = spots.iter().map(|spot| spot.position).max_by(|a, b| a.distance(start).total_cmp(&b.distance(start)));
    let (far, options) = (far.unwrap_or(start), options.agent("thief"));
    let alone = Audit::new(&Scene::parse(&text, "alone.toml")?, &options.clone().to(far))?.finish()?;
    let goal = alone.way_past.and_then(|way| way.barrier).map_or(far, |barrier| barrier.position);

    for guard in 0..GUARDS {
        let (from, to) = (place(2 * guard), place(2 * guard + 1));
        let keys = format!("position = {}\npatrol = [{from}, {to}]", from + hulldown::Vec3::Y * 0.9);
        text += &format!("[[agent]]\nname = 'guard {guard}'\nteam = 1\ncharacter = {{}}\nbrain = 'guard'\n{keys}\n");
    }
    let scene = Scene::parse(&text, "guarded.toml")?;

    println!("| | Places | Seconds | Times as fast as watching |\n|---|--:|--:|--:|");
    for (name, options) in [("Coverage", options.clone()), ("The way past", options.to(goal))] {
        let start = Instant::now();
        let report = Audit::new(&scene, &options)?.finish()?;
        let seconds = start.elapsed().as_secs_f64();
        println!("| {name} | {} | {seconds:.1} | {:.0} |", report.coverage.spots.len(), SECONDS / seconds);
        report.way_past.iter().for_each(|way| eprintln!("{way}"));
    }
    Ok(())
}
