//! Plays a scene file in Bevy without a window, and prints its events as `hulldown run` does.
//!
//! `run_scene run SCENE [--json] [--status] [--physics avian|rapier]`

use std::io::{BufWriter, Write};

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_hulldown::PlayingScene;
use bevy_hulldown::prelude::*;
use bevy_hulldown::scenes::Scene;
use bevy_rapier3d::prelude::{RapierPhysicsPlugin, TimestepMode};

const USAGE: &str = "usage: run_scene run SCENE [--json] [--status] [--physics avian|rapier]";

fn main() -> AppExit {
    run().map_or_else(
        |error| {
            eprintln!("{error}");
            AppExit::error()
        },
        |()| AppExit::Success,
    )
}

fn run() -> Result<(), Box<dyn std::error::Error>> {
    let mut words = std::env::args().skip(1);
    words.next().filter(|word| word == "run").ok_or(USAGE)?;
    let (mut path, mut json, mut status, mut physics) = (None, false, false, "avian".to_owned());
    while let Some(word) = words.next() {
        match word.as_str() {
            "--json" => json = true,
            "--status" => status = true,
            "--physics" => physics = words.next().ok_or(USAGE)?,
            _ if path.is_none() && !word.starts_with('-') => path = Some(word),
            _ => return Err(USAGE.into()),
        }
    }
    let scene = Scene::load(path.ok_or(USAGE)?)?;

    let (mut app, dt) = (App::new(), scene.time_of(1));
    app.add_plugins((MinimalPlugins, TransformPlugin, HulldownPlugin::default()))
        .insert_resource(Time::<Fixed>::from_duration(dt))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
    match physics.as_str() {
        "avian" => app.add_plugins(avian3d::PhysicsPlugins::default()),
        "rapier" => app
            .insert_resource(TimestepMode::Fixed { dt: dt.as_secs_f32(), substeps: 1 })
            .add_plugins(RapierPhysicsPlugin::<()>::default().in_fixed_schedule()),
        _ => return Err(USAGE.into()),
    };
    // Bevy would cut a tick of more than a quarter of a second short.
    app.world_mut().resource_mut::<Time<Virtual>>().set_max_delta(dt * 2);
    app.finish();
    app.cleanup();
    app.update();
    app.world_mut().play_scene(&scene)?;

    let mut out = BufWriter::new(std::io::stdout().lock());
    loop {
        for record in app.world_mut().scene_records(status) {
            if json {
                writeln!(out, "{}", serde_json::to_string(&record)?)?;
            } else {
                writeln!(out, "{:8.2} s  {record}", record.seconds())?;
            }
        }
        if app.world().resource::<PlayingScene>().is_finished() {
            return Ok(out.flush()?);
        }
        app.update();
    }
}
