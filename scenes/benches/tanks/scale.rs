//! What brains cost among many tanks and on a large map.

use std::error::Error;

use hulldown::{Random, Vec3};
use hulldown_scenes::{Scene, Simulation};

const ROUNDS: usize = 3;
/// Metres between houses.
const LOT: f32 = 45.0;
/// Metres between the tanks of one army.
const SPACING: f32 = 12.0;

/// Two armies that face each other across the middle of a square town, which is `side` metres wide.
fn town(tanks: u32, side: u32) -> String {
    let (mut random, half) = (Random::new(1, 0), side as f32 / 2.0);
    let mut text =
        format!("defaults.vehicle = 'tank'\n[[obstacle]]\nbox = [{0}, 2, {0}]\nposition = [0, -1, 0]\n", side + 160);
    let lots = (half / LOT) as i32;
    for (row, column) in (-lots..lots).flat_map(|row| (-lots..lots).map(move |column| (row, column))) {
        let [x, z] = [row, column].map(|lot| (lot as f32 + random.between(0.3, 0.7)) * LOT);
        let [width, depth, yaw] = [(6.0, 12.0), (6.0, 12.0), (0.0, 90.0)].map(|(low, high)| random.between(low, high));
        text += &format!("[[obstacle]]\nbox = [{width}, 8, {depth}]\nposition = [{x}, 4, {z}]\nyaw = {yaw}\n");
    }
    let abreast = (tanks / 2).min((side as f32 * 0.9 / SPACING) as u32);
    for (team, outward) in [(1, Vec3::NEG_X), (2, Vec3::X)] {
        for number in 0..tanks / 2 {
            let (rank, file) = ((number / abreast) as f32, (number % abreast) as f32 - abreast as f32 / 2.0);
            let position = outward * (60.0 + rank * SPACING) + Vec3::new(0.0, 1.0, file * SPACING);
            let brain = ["assault", "defensive", "tactical"][number as usize % 3];
            text += &format!("[[agent]]\nname = '{team} {number}'\nteam = {team}\nbrain = '{brain}'\n");
            text += &format!("position = {position}\nfacing = {}\n", -outward);
        }
    }
    // A wreck in each of two corners makes the whole town the play area.
    for corner in [-half, half] {
        text += &format!("[[agent]]\nname = 'wreck {corner}'\nlife = 'dead'\nposition = [{corner}, 1, {corner}]\n");
    }
    text
}

/// Each tick's `physics`, `brains` and whole time, in milliseconds. A run repeats exactly, so each is the least of a few.
struct Ticks(Vec<[f64; 3]>);

impl Ticks {
    fn of(tanks: u32, side: u32, seconds: u64) -> Result<Self, Box<dyn Error>> {
        let scene = Scene::parse(&town(tanks, side), "town.toml")?;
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
    let row = |name: &str, one: f64, other: f64| println!("{name}: {:.2}× ({one:.4} and {other:.4} ms)", one / other);
    let ([_, few, _], [physics, many, _]) =
        (Ticks::of(60, 800, 3)?.quantiles(0.5), Ticks::of(600, 800, 3)?.quantiles(0.5));
    row("median `brains` for each tank, 600 against 60", many / 600.0, few / 60.0);
    row("median `brains` against `physics`, 600 tanks", many, physics);
    let (small, large) = (Ticks::of(60, 400, 20)?, Ticks::of(60, 1800, 20)?);
    row("99th percentile of a tick, 1,800 m against 400", large.quantiles(0.99)[2], small.quantiles(0.99)[2]);
    row("the same on the large map, against its median", large.quantiles(0.99)[2], large.quantiles(0.5)[2]);
    Ok(())
}
