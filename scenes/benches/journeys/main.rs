//! Whether vehicles get where they are sent: `cargo bench -p hulldown-scenes --bench journeys [-- PART [COUNT [FIRST]]]`.
//!
//! PART is the start of a row's name. COUNT journeys or layouts are tried for each row, from the seed FIRST on. The scene of
//! each failure is left in cargo's folder for temporary files, for `hulldown view`.

mod grounds;
mod hazards;
mod tally;

use std::path::Path;

use tally::Tally;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1).filter(|argument| !argument.starts_with("--"));
    let part = arguments.next().filter(|part| part != "all").unwrap_or_default();
    let count = arguments.next().map_or(Ok(100), |count| count.parse())?;
    let first: u64 = arguments.next().map_or(Ok(0), |first| first.parse())?;
    let seeds = || first..first + count;

    if part.ends_with(".toml") {
        return Ok(row(&part, &part, [std::fs::read_to_string(&part)?].into_iter())?);
    }
    println!("| Where | Journeys | Arrived | Fell | Gave up, and said why | Said nothing |\n|---{}|", "|--:".repeat(5));
    for vehicle in ["tank", "car"] {
        for (name, ground) in grounds::GENERATED {
            row(&part, &format!("{vehicle}: {name}"), seeds().filter_map(|seed| ground(seed).journey(vehicle, seed)))?;
        }
        for (name, file) in grounds::level_files() {
            let name = format!("{vehicle}: {name}");
            if let Some(ground) = name.starts_with(&part).then(|| grounds::Ground::of_level(&file)).flatten() {
                let survey = ground.survey(vehicle);
                row(&part, &name, seeds().map_while(|seed| survey.as_ref()?.journey(seed)))?;
            }
        }
    }
    for (name, hazard) in hazards::ALL {
        row(&part, &format!("hazard: {name}"), seeds().map(hazard))?;
    }
    Ok(())
}

fn row(part: &str, name: &str, scenes: impl Iterator<Item = String>) -> std::io::Result<()> {
    let mut all = Tally::default();
    for (index, text) in scenes.take(if name.starts_with(part) { usize::MAX } else { 0 }).enumerate() {
        let tally = Tally::of(&text);
        if !tally.failures.is_empty() {
            let stem = name.replace(|letter: char| !letter.is_alphanumeric(), "-");
            let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{stem}-{index}.toml"));
            std::fs::write(&file, text)?;
            eprintln!("{}: {}", file.display(), tally.failures.join("; "));
        }
        all.add(tally);
    }
    let Tally { journeys, arrived, fell, gave_up, .. } = all;
    if journeys > 0 {
        println!("| {name} | {journeys} | {arrived} | {fell} | {gave_up} | {} |", journeys - arrived - fell - gave_up);
    }
    Ok(())
}
