//! Records a game as it runs. Watch it from another terminal with `hulldown view --follow game.mcap`.
//!
//! It takes the file and the seconds to run for: `cargo run -p hulldown-visualizer --example record -- game.mcap 30`.

mod game;

use hulldown::record::Recorder;
use hulldown::{FrameCapture, Layer, Tint, Vec3};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).unwrap_or("game.mcap".into());
    let seconds: f32 = std::env::args().nth(2).map_or(Ok(30.0), |text| text.parse())?;
    let mut game = game::Game::new()?;

    let (mut capture, mut recorder) = (FrameCapture::new(), Recorder::create(&path, "Round the barn")?);
    while game.ai.clock().time().as_secs_f32() < seconds {
        game.tick();
        let mut frame = capture.capture(&game.ai, &game.physics.bodies, &game.physics.colliders);
        let mut henhouse = Layer::new("henhouse");
        henhouse.ring(Vec3::new(-12.0, 0.1, 8.0), 2.0, Tint::Good).label(Vec3::new(-12.0, 0.1, 8.0), "hens");
        frame.add_layer(henhouse);
        recorder.record(&frame)?;
        std::thread::sleep(game::TICK);
    }
    recorder.finish()?;
    println!("wrote {path}");
    Ok(())
}
