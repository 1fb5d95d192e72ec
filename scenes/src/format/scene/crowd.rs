//! The built-in scene `crowd`, whose houses and walkers are too many to write out.

use hulldown::Random;

const WALKERS: usize = 2_000;
/// The town is so many blocks wide and deep, round a square of four that are left empty.
const BLOCKS: usize = 22;
const BLOCK_METRES: f32 = 20.0;
const HALF_SIDE: f32 = BLOCKS as f32 * BLOCK_METRES / 2.0;

pub(crate) fn text() -> String {
    let mut random = Random::new(0, 0);
    let mut text = String::from(include_str!("../../../built_in/crowd.toml"));
    let side = 2.0 * HALF_SIDE + 2.0 * BLOCK_METRES;
    text += &format!("\n[[obstacle]]\nname = \"ground\"\nbox = [{side}, 1, {side}]\nposition = [0, -0.5, 0]\n");
    for block in 0..BLOCKS * BLOCKS {
        let [x, z] = [block / BLOCKS, block % BLOCKS].map(|row| (row as f32 + 0.5) * BLOCK_METRES - HALF_SIDE);
        if x.abs().max(z.abs()) > BLOCK_METRES {
            text += &house(block, [x, z], &mut random);
        }
    }
    text.extend((0..WALKERS).map(|number| walker(number, &mut random)));
    text
}

fn house(number: usize, [x, z]: [f32; 2], random: &mut Random) -> String {
    let [width, height, depth, yaw] =
        [(5.0, 11.0), (3.0, 12.0), (5.0, 11.0), (0.0, 90.0)].map(|(low, high)| random.between(low, high).round());
    let (shape, place) = (format!("[{width}, {height}, {depth}]"), format!("[{x}, {}, {z}]", height / 2.0));
    format!("\n[[obstacle]]\nname = \"house {number}\"\nbox = {shape}\nposition = {place}\nyaw = {yaw}\n")
}

/// One who walks along a street, and minds only the other side.
fn walker(number: usize, random: &mut Random) -> String {
    let street = random.between(-HALF_SIDE, HALF_SIDE) / BLOCK_METRES;
    let across = street.round() * BLOCK_METRES + random.between(-1.5, 1.5);
    let along = random.between(-HALF_SIDE, HALF_SIDE);
    let speed = random.between(1.0, 3.0).copysign(random.between(-1.0, 1.0));
    let motion = if random.fraction() < 0.5 {
        format!("position = [{along:.1}, 1, {across:.1}]\nvelocity = [{speed:.1}, 0, 0]")
    } else {
        format!("position = [{across:.1}, 1, {along:.1}]\nvelocity = [0, 0, {speed:.1}]")
    };
    let (team, foes) = (1 + number % 2, 2 - number % 2);
    format!("\n[[agent]]\nname = \"walker {number}\"\nteam = {team}\nhostile_teams = [{foes}]\n{motion}\n")
}
