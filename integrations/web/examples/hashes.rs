//! The native side of the comparison of platforms.
//!
//! `hashes start SCENE TICKS SAVE` runs a scene and then saves it. `hashes resume SAVE TICKS` goes on from a save.

use hulldown_web::hashes::Run;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (mut run, ticks, save) = match Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        ["start", scene, ticks, save] => (Run::start(scene)?, ticks, Some(save)),
        ["resume", save, ticks] => (Run::resume(&std::fs::read(save)?)?, ticks, None),
        _ => return Err("usage: hashes start SCENE TICKS SAVE, or hashes resume SAVE TICKS".into()),
    };
    println!("{}", run.hashes(ticks.parse()?).join(" "));
    if let Some(save) = save {
        std::fs::write(save, run.save()?)?;
    }
    Ok(())
}
