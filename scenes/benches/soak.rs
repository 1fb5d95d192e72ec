//! An hour of tanks, people, sensor suites, weapons, tasks, a door, a lift and spawns, saved and resumed at random ticks, against an unbroken run.
//!
//! It fails if an event differs, or if the memory held grows. A search holds some megabytes for as long as it lasts, and few
//! minutes have one, so the ticks with a search are counted apart.

use std::error::Error;

use hulldown::Random;
use hulldown_scenes::{Scene, Simulation};

const MINUTES: u64 = 60;
const RATE: u64 = 30;

/// The brain of each who spawns, and its further keys. Those without a task patrol.
const ARRIVALS: [(&str, &str); 9] = [
    (
        "assault",
        "weapons = [{ name = 'machine gun', mount = 'turret', penetration = 1, reload = 0.4, damage = 8 }]
        mounts = [{ name = 'cupola', position = [0, 2, 0], spin = 60 }]
        sensors = [{ name = 'thermal', mount = 'cupola', band = 'heat', range = 90, fov = 40 }]
        task = { take = [20, 0, -40] }",
    ),
    ("tactical", "jammer = {}\nprobes = [{ name = 'feeler' }]\ngun = { ammunition = 6, reveals = 3 }"),
    ("guard", ""),
    ("brawler", ""),
    ("guard", ""),
    ("brawler", ""),
    ("soldier", "task = { hold = [-12, 0, 25], radius = 8 }"),
    ("soldier", "task = { take = [-12, 0, 25], radius = 8 }"),
    ("guard", "task = { move = [-40, 4, 50] }"),
];

/// On each minute two tanks and seven people spawn, and those of the minute before are taken away. A radar site stays.
fn text(random: &mut Random) -> String {
    let mut text = format!(
        "tick_rate = {RATE}\nduration = {}
        obstacle = [
          {{ box = [120, 1, 120], position = [0, -0.5, 0] }},
          {{ box = [10, 5, 8], position = [-8, 2.5, -30] }}, {{ box = [8, 5, 10], position = [14, 2.5, -20] }},
          {{ box = [0.3, 3, 19], position = [0, 1.5, 20] }}, {{ box = [0.3, 3, 19], position = [0, 1.5, 40.5] }},
          {{ name = 'door', box = [0.1, 3, 1.5], position = [0, 1.5, 30.25], door = 'shut' }},
          {{ box = [9, 4, 12], position = [-40.5, 2, 50] }},
          {{ name = 'lift', box = [3, 0.2, 3], loop = true, path = [
            {{ at = 0, position = [-34.45, -0.05, 50] }}, {{ at = 4, position = [-34.45, -0.05, 50] }},
            {{ at = 7, position = [-34.45, 3.9, 50] }}, {{ at = 11, position = [-34.45, 3.9, 50] }},
            {{ at = 14, position = [-34.45, -0.05, 50] }},
          ] }},
        ]
        link = [{{ platform = 'lift', from = [-32, 0, 50], to = [-37, 4, 50] }}]
        [[agent]]
        name = 'site'
        team = 1
        position = [-55, 6, -55]
        protection = 10
        radio = {{ share = true }}
        memory = {{}}
        mounts = [{{ name = 'dish', position = [0, 2, 0], spin = 120 }}]
        sensors = [{{ name = 'radar', mount = 'dish', band = 'radar', active = true, range = 400, fov = 6, error = {{ range = 2, bearing = 1 }} }}]
        weapons = [{{ name = 'missile', independent = true, fires_on = 'track', guided = 45, muzzle_speed = 40, reload = 8, damage = 5 }}]\n",
        MINUTES * 60
    );
    for start in (0..MINUTES).map(|minute| minute * 60) {
        for (number, (brain, further)) in ARRIVALS.into_iter().enumerate() {
            let (side, name) = (number as f32 % 2.0 * 2.0 - 1.0, format!("name = '{start} {number}'"));
            let (body, x, z) =
                if number < 2 { ("vehicle = 'tank'", 35.0, -30.0) } else { ("character = {}", 7.0, 30.0) };
            let [from, to] = [side, -side].map(|side| format!("[{}, 1, {}]", x * side, z + random.between(-8.0, 8.0)));
            let keys = format!(
                "team = {}\nbrain = '{brain}'\n{body}\nposition = {from}\npatrol = [{to}, {from}]\n{further}",
                number % 2 + 1
            );
            text += &format!("[[agent]]\n{name}\nspawn_at = {start}\n{keys}\n");
            text += &format!("[[script]]\nat = {}\ndo = 'despawn'\n{}\n", start + 59, name.replace("name", "agent"));
        }
        text += &format!("[[script]]\nat = {start}\ndo = 'door'\nobstacle = 'door'\nstate = 'shut'\n");
    }
    text
}

fn main() -> Result<(), Box<dyn Error>> {
    if cfg!(debug_assertions) {
        return Ok(());
    }
    let mut random = Random::new(1, 0);
    let scene = Scene::parse(&text(&mut random), "soak.toml")?;
    let (mut unbroken, mut resumed) = (Simulation::new(&scene)?, Simulation::new(&scene)?);
    let (mut held, mut peaks, mut events, mut saves) = (0, [0; 6], 0, 0);
    let mut peak_in_search = 0;
    for tick in 0..MINUTES * 60 * RATE {
        held += allocation_counter::measure(|| _ = unbroken.step()).bytes_current;
        let is_searching = unbroken.world().navigation().searches().iter().next().is_some();
        let peak =
            if is_searching { &mut peak_in_search } else { &mut peaks[(tick * 6 / (MINUTES * 60 * RATE)) as usize] };
        *peak = held.max(*peak);
        resumed.step();
        assert_eq!(resumed.ai().events(), unbroken.ai().events(), "tick {tick}");
        events += unbroken.ai().events().len();
        if random.index(600) == Some(0) {
            (resumed, saves) = (Simulation::load(&resumed.save()?, "soak.save")?, saves + 1);
        }
    }
    assert_eq!(resumed.state_hash(), unbroken.state_hash());
    println!(
        "{events} events agree across {saves} saves. The most kB held in each sixth of the run: {:?}; in a search: {}",
        peaks.map(|it| it / 1000),
        peak_in_search / 1000
    );
    assert!(peaks[5] as f64 <= 1.1 * peaks[1] as f64, "memory grows");
    Ok(())
}
