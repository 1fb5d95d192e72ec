//! What the window and recordings cost: `cargo bench -p hulldown-visualizer`.
//!
//! A window frame here is all that the CPU does before the graphics driver takes over: the scene's tick, capturing its
//! frame, the overlays, the list of what to draw, the panels, and egui's triangles. Playing is paced at 60 Hz, as by a
//! display, and a recording's next frame is decoded meanwhile on another thread; that time is given separately.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::time::{Duration, Instant};

use hulldown::record::{Recorder, Recording};
use hulldown::{FrameCapture, Random};
use hulldown_scenes::{Scene, Simulation};
use hulldown_visualizer::{Viewer, egui};

const AGENTS: usize = 1000;

fn main() -> Result<(), Box<dyn Error>> {
    let (folder, town) = (tempfile::tempdir()?, town()?);
    let path = folder.path().join("bench.mcap");
    let (bytes, time) = record(&town, &path)?;
    println!("{AGENTS} agents in a town, in a window of 1920 by 1080; milliseconds");
    println!("{:<44}{:>8}{:>8}{:>8}", "", "median", "p99", "worst");
    for (source, mut viewer) in [("scene", Viewer::from_scene(&town)?), ("recording", Viewer::open(&path)?)] {
        let mut window = Window::default();
        let first = viewer.seek(Duration::ZERO)?.agents[AGENTS / 2].id;
        window.frame(&mut viewer);
        viewer.set_playing(true);
        report(&format!("{source}: a window frame, playing"), window.play(&mut viewer));
        viewer.select(first, viewer.frame().map(|frame| frame.agents[0].id));
        report(&format!("{source}: the same, asking why"), window.play(&mut viewer));

        viewer.set_playing(false);
        viewer.seek(town.duration())?;
        let (oldest, mut random) = (viewer.seek(Duration::ZERO)?.time.as_secs_f32(), Random::new(2, 0));
        let mut seeks = Vec::new();
        for _ in 0..200 {
            let start = Instant::now();
            viewer.seek(Duration::from_secs_f32(random.between(oldest, town.duration().as_secs_f32())))?;
            seeks.push(start.elapsed() + window.frame(&mut viewer));
        }
        report(&format!("{source}: a seek over {:.0} s, and its frame", town.duration().as_secs_f32() - oldest), seeks);
    }
    let (mut recording, mut decodings) = (Recording::open(&path)?, Vec::new());
    for index in 0..recording.len() {
        let start = Instant::now();
        recording.frame(index)?;
        decodings.push(start.elapsed());
    }
    report("recording: decoding the next frame", decodings);
    println!("its recording: {:.0} MB a minute", megabytes_a_minute(bytes, time));

    let battle = Scene::load("battle")?;
    let mut rates = Vec::new();
    for seed in 0..5 {
        let (bytes, time) = record(&battle.with_seed(seed), &path)?;
        rates.push(format!("{:.2}", megabytes_a_minute(bytes, time)));
    }
    println!("the battle's recording until it is decided, seeds 0 to 4: {} MB a minute", rates.join(", "));
    Ok(())
}

/// Two teams that walk about among a building for every two agents, with sight, a handler and a brain each.
fn town() -> Result<Scene, Box<dyn Error>> {
    let (mut random, half) = (Random::new(1, 0), 160.0);
    let mut text = "duration = 30\n[defaults]\nsight = { range = 30, fov = 120 }\nbrain = 'sentry'\n".to_owned();
    text += "capsule = [0.4, 1.8]\nface_path = true\nloop = true\n[[obstacle]]\nplane = true\n";
    for _ in 0..AGENTS / 2 {
        let [x, z, yaw, width] = [half, half, 90.0, 2.0].map(|most| random.between(-most, most));
        writeln!(text, "[[obstacle]]\nbox = [{}, 6, 4]\nposition = [{x}, 3, {z}]\nyaw = {yaw}", width + 5.0)?;
    }
    for agent in 0..AGENTS {
        let [x, z, dx, dz] = [half, half, 25.0, 25.0].map(|most| random.between(-most, most));
        let stop = |at, x, z| format!("{{ at = {at}, position = [{x}, 0.9, {z}] }}");
        let path = [stop(0, x, z), stop(10, x + dx, z + dz), stop(20, x, z)].join(", ");
        writeln!(text, "[[agent]]\nname = 'walker {agent}'\nteam = {}\npath = [{path}]", 1 + agent % 2)?;
    }
    Ok(Scene::parse(&text, "town.toml")?)
}

/// Gives the file's size and the time that it spans. A fight that is decided is not padded with its quiet end.
fn record(scene: &Scene, path: &Path) -> Result<(u64, Duration), Box<dyn Error>> {
    let (mut simulation, mut capture) = (Simulation::new(scene)?, FrameCapture::new());
    let mut recorder = Recorder::create(path, scene.name())?;
    simulation.ai_mut().set_explaining(true);
    while !simulation.is_finished() && simulation.outcome().is_none() {
        simulation.step();
        recorder.record(&simulation.frame(&mut capture))?;
    }
    recorder.finish()?;
    Ok((path.metadata()?.len(), simulation.time()))
}

fn megabytes_a_minute(bytes: u64, time: Duration) -> f64 {
    bytes as f64 / 1e6 / (time.as_secs_f64() / 60.0)
}

#[derive(Default)]
struct Window {
    context: egui::Context,
    frames: u32,
}

impl Window {
    /// Ten seconds of frames.
    fn play(&mut self, viewer: &mut Viewer) -> Vec<Duration> {
        let wait = |taken: &Duration| std::thread::sleep((Duration::from_secs(1) / 60).saturating_sub(*taken));
        (0..600).map(|_| self.frame(viewer)).inspect(wait).collect()
    }

    fn frame(&mut self, viewer: &mut Viewer) -> Duration {
        self.frames += 1;
        let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1920.0, 1080.0)));
        let input = egui::RawInput { screen_rect, time: Some(f64::from(self.frames) / 60.0), ..Default::default() };
        let start = Instant::now();
        let mut output = self.context.run_ui(input, |ui| viewer.ui(ui));
        output.textures_delta.clear();
        std::hint::black_box(self.context.tessellate(output.shapes, 1.0));
        start.elapsed()
    }
}

fn report(what: &str, mut times: Vec<Duration>) {
    times.sort();
    let [median, p99, worst] = [50, 99, 100].map(|share| times[(times.len() - 1) * share / 100].as_secs_f64() * 1e3);
    println!("{what:<44}{median:>8.2}{p99:>8.2}{worst:>8.2}");
}
