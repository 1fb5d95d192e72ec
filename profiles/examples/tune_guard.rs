//! Tunes a guard from a profile file while the game runs: `cargo run -p hulldown-profiles --example tune_guard`.

use std::error::Error;
use std::fs;
use std::time::Duration;

use hulldown::composed::{ComposedMemory, Vocabulary};
use hulldown::prelude::*;
use hulldown::rapier3d::prelude::*;
use hulldown::utility::Status;
use hulldown_profiles::Profiles;

const PROFILE: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/guards.toml"));

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("guards.toml");
    fs::write(&file, PROFILE)?;

    // The game's own word, which counts how often each guard has rung.
    let mut words = Vocabulary::<u32>::new();
    words.add_action("ring_bell", |it| {
        *it.memory += 1;
        Status::Success
    });
    let (mut physics, mut ai) = (PhysicsWorld::new(), Ai::new());
    let mut profiles = Profiles::load_with(&file, &words, &mut ai)?;

    let mut body_at =
        |z: f32| physics.insert(RigidBodyBuilder::fixed().translation(Vec3::Z * z), ColliderBuilder::ball(0.5)).0;
    let guard = ai.spawn(body_at(0.0), profiles.agent("guard")?)?;
    ai.spawn(body_at(-15.0), Agent::new().team(2))?;

    // What a designer saves in an editor, one after the other. A game would reload when the file's time changes.
    for (edit, expected) in [("range = 10", "calm"), ("rnage = 20", "calm"), ("range = 20", "alarmed")] {
        fs::write(&file, PROFILE.replace("range = 10", edit))?;
        match profiles.reload(&mut ai) {
            Ok(changed) => println!("`{edit}` changes {} of the agents", changed.len()),
            Err(error) => println!("`{edit}` changes nothing: {error}"),
        }
        for _ in 0..10 {
            ai.update(&physics.bodies, &physics.colliders, Duration::from_millis(20));
        }
        println!("    the guard is {}", ai.state(guard).unwrap_or_default());
        assert_eq!(ai.state(guard), Some(expected));
    }
    assert_eq!(ai.memory::<ComposedMemory<u32>>(guard).map(|memory| memory.words), Some(1));
    Ok(())
}
