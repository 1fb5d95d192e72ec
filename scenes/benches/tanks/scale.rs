//! What brains cost among many tanks and on a large map, on the scenes of `../shared/workloads.py`.

use std::error::Error;
use std::path::Path;
use std::process::Command;

use hulldown_scenes::{Scene, Simulation};

const ROUNDS: usize = 3;

/// Each tick's `physics`, `brains` and whole time, in milliseconds. A run repeats exactly, so each is the least of a few.
struct Ticks(Vec<[f64; 3]>);

impl Ticks {
    fn of(script: &Path, tanks: u32, side: u32, seconds: u64) -> Result<Self, Box<dyn Error>> {
        let output = Command::new("python3")
            .arg(script)
            .args(["tanks", &tanks.to_string(), "--side", &side.to_string()])
            .output()?;
        let scene = Scene::from_bytes(output.stdout, "workload.toml")?;
        let mut ticks = vec![[f64::MAX; 3]; seconds as usize * 60];
        for _ in 0..ROUNDS {
            let mut simulation = Simulation::new(&scene)?;
            simulation.ai_mut().set_threads(1);
            for least in &mut ticks {
                simulation.step();
                let times = simulation.stage_times();
                for (least, time) in least.iter_mut().zip([times.physics, times.brains, times.tick]) {
                    *least = least.min(time.as_secs_f64() * 1e3);
                }
            }
        }
        Ok(Self(ticks))
    }

    fn quantiles(&self, share: f64) -> [f64; 3] {
        [0, 1, 2].map(|stage| {
            let mut times: Vec<_> = self.0.iter().map(|tick| tick[stage]).collect();
            times.sort_by(f64::total_cmp);
            times[(times.len() as f64 * share) as usize]
        })
    }
}

pub(crate) fn run() -> Result<(), Box<dyn Error>> {
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/workloads.py");
    if !script.is_file() {
        println!("scale: skipped, since there is no ../shared/workloads.py");
        return Ok(());
    }
    let row = |name: &str, one: f64, other: f64| println!("{name}: {:.2}× ({one:.4} and {other:.4} ms)", one / other);
    let ([_, few, _], [physics, many, _]) =
        (Ticks::of(&script, 60, 800, 3)?.quantiles(0.5), Ticks::of(&script, 600, 800, 3)?.quantiles(0.5));
    row("median `brains` for each tank, 600 against 60", many / 600.0, few / 60.0);
    row("median `brains` against `physics`, 600 tanks", many, physics);
    let (small, large) = (Ticks::of(&script, 60, 400, 20)?, Ticks::of(&script, 60, 1800, 20)?);
    row("99th percentile of a tick, 1,800 m against 400", large.quantiles(0.99)[2], small.quantiles(0.99)[2]);
    row("the same on the large map, against its median", large.quantiles(0.99)[2], large.quantiles(0.5)[2]);
    Ok(())
}
