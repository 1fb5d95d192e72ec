//! The levels that people meet on: three that are generated, and any that the folder `HULLDOWN_LEVELS` lists.

use std::error::Error;
use std::fmt::Write;
use std::path::Path;

use hulldown::{Random, Vec3, math};

const ROOM: f32 = 7.0;
const DOORWAY: f32 = 1.2;
const PLACES: usize = 400;

pub(crate) struct Level {
    pub(crate) name: String,
    /// As the text of a scene.
    pub(crate) obstacles: String,
    /// Places where a person can stand.
    pub(crate) floor: Vec<Vec3>,
}

#[derive(Clone, Copy)]
struct Block {
    middle: Vec3,
    size: Vec3,
    yaw: f32,
}

/// `rooms` is a building of boxes, `cellar` a roofed one as a triangle mesh, and `yard` open ground with walls and crates.
pub(crate) fn all(seed: u64) -> Result<Vec<Level>, Box<dyn Error>> {
    let mut random = Random::new(seed, 24);
    let (rooms, mut cellar, yard) = (building(&mut random), building(&mut random), yard(&mut random));
    cellar.push(Block { middle: Vec3::Y * 3.2, ..cellar[0] });
    let file = Path::new(env!("CARGO_TARGET_TMPDIR")).join("encounters-cellar.obj");
    std::fs::write(&file, as_obj(&cellar)?)?;
    let mut level = |name: &str, blocks: &[Block], obstacles| Level {
        name: name.to_owned(),
        obstacles,
        floor: places(blocks, &mut random),
    };
    let mut levels = vec![
        level("rooms", &rooms, as_boxes(&rooms)),
        level("cellar", &cellar, as_mesh(&file)),
        level("yard", &yard, as_boxes(&yard)),
    ];
    let folder = std::env::var_os("HULLDOWN_LEVELS").map(std::path::PathBuf::from);
    if let Some(folder) = folder.filter(|folder| folder.join("places.json").exists()) {
        levels.extend(listed_in(&folder)?);
    }
    Ok(levels)
}

/// `places.json` is `{ "NAME": { "file": "PATH", "floor": [[X, Y, Z], ...] }, ... }`.
fn listed_in(folder: &Path) -> Result<Vec<Level>, Box<dyn Error>> {
    #[derive(serde::Deserialize)]
    struct Listed {
        file: String,
        floor: Vec<Vec3>,
    }
    let list = folder.join("places.json");
    let text = std::fs::read(&list).map_err(|error| format!("{}: {error}", list.display()))?;
    let listed: std::collections::BTreeMap<String, Listed> = serde_json::from_slice(&text)?;
    let level =
        |(name, it): (String, Listed)| Level { name, obstacles: as_mesh(&folder.join(it.file)), floor: it.floor };
    Ok(listed.into_iter().map(level).collect())
}

/// Ten by ten rooms at any angle to the grid, each with a crate. Each has a doorway to the west or the north, or to both.
fn building(random: &mut Random) -> Vec<Block> {
    const ROOMS: i32 = 10;
    let (yaw, side) = (random.between(0.0, 1.5), ROOMS as f32 * ROOM);
    let block = |middle, size| Block { middle: math::rotation_y(yaw) * middle, size, yaw };
    let mut blocks = vec![block(Vec3::Y * -0.2, Vec3::new(side, 0.4, side))];
    for (column, row) in (0..=ROOMS).flat_map(|column| (0..=ROOMS).map(move |row| (column, row))) {
        let corner = Vec3::new(column as f32 * ROOM - side / 2.0, 1.5, row as f32 * ROOM - side / 2.0);
        let luck = random.fraction();
        let sides = [(Vec3::Z, column, row, luck < 0.7), (Vec3::X, row, column, luck > 0.3)];
        for (way, line, along, is_lucky) in sides.into_iter().filter(|&(_, _, along, _)| along < ROOMS) {
            let (has_doorway, at) = (line % ROOMS != 0 && (is_lucky || along == 0), random.between(1.0, 4.8));
            let pieces = if has_doorway { vec![(0.0, at), (at + DOORWAY, ROOM)] } else { vec![(0.0, ROOM)] };
            for (from, to) in pieces {
                blocks.push(block(corner + way * (from + to) / 2.0, Vec3::new(0.2, 3.0, 0.2) + way * (to - from)));
            }
        }
        if column < ROOMS && row < ROOMS {
            let place = Vec3::new(random.between(2.0, 5.0), -0.7, random.between(2.0, 5.0));
            blocks.push(block(corner + place, Vec3::new(1.4, 1.6, 1.4)));
        }
    }
    blocks
}

fn yard(random: &mut Random) -> Vec<Block> {
    let mut blocks = vec![Block { middle: Vec3::Y * -0.2, size: Vec3::new(90.0, 0.4, 90.0), yaw: 0.0 }];
    for lot in 0..81 {
        let size = Vec3::new(random.between(1.0, 8.0), random.between(1.0, 4.0), random.between(0.3, 3.0));
        let middle = Vec3::new((lot / 9 * 10 - 40) as f32, size.y / 2.0, (lot % 9 * 10 - 40) as f32);
        blocks.push(Block { middle, size, yaw: random.between(0.0, 3.0) });
    }
    blocks
}

/// The first block is the floor.
fn places(blocks: &[Block], random: &mut Random) -> Vec<Vec3> {
    let is_near = |block: &Block, place: Vec3| {
        let local = math::rotation_y(-block.yaw) * (place + Vec3::Y * 0.5 - block.middle);
        local.abs().cmple(block.size / 2.0 + Vec3::new(0.6, 0.0, 0.6)).all()
    };
    let (floor, half) = (blocks[0], blocks[0].size.x / 2.0 - 1.0);
    let anywhere =
        || math::rotation_y(floor.yaw) * Vec3::new(random.between(-half, half), 0.0, random.between(-half, half));
    let free = std::iter::repeat_with(anywhere).filter(|&place| !blocks.iter().any(|block| is_near(block, place)));
    free.take(PLACES).collect()
}

fn as_boxes(blocks: &[Block]) -> String {
    blocks.iter().map(|it| obstacle(it.size, it.middle, it.yaw.to_degrees())).collect()
}

pub(crate) fn obstacle(size: Vec3, position: Vec3, yaw_degrees: f32) -> String {
    format!("[[obstacle]]\nbox = {size}\nposition = {position}\nyaw = {yaw_degrees}\n")
}

fn as_mesh(file: &Path) -> String {
    format!("[[obstacle]]\nmesh = '{}'\n", file.display())
}

fn as_obj(blocks: &[Block]) -> Result<String, std::fmt::Error> {
    let mut text = String::new();
    for block in blocks {
        let (corners, faces) = hulldown::rapier3d::prelude::Cuboid::new(block.size / 2.0).to_trimesh();
        for corner in &corners {
            let Vec3 { x, y, z } = block.middle + math::rotation_y(block.yaw) * *corner;
            writeln!(text, "v {x} {y} {z}")?;
        }
        for face in faces {
            let [a, b, c] = face.map(|corner| i64::from(corner) - corners.len() as i64);
            writeln!(text, "f {a} {b} {c}")?;
        }
    }
    Ok(text)
}
