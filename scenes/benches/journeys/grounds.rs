//! Towns, woods and real levels, and random journeys over them.

use hulldown::nav::{PathRules, RouteStatus};
use std::path::{Path, PathBuf};

use hulldown::{Random, Vec3};
use hulldown_levels::Level;
use hulldown_scenes::{Scene, Simulation};

use crate::tally::errand;

/// No journey is shorter, in metres. A level without one has no room for the vehicle.
const SHORTEST: f32 = 15.0;

type Generator = fn(u64) -> Ground;

pub(crate) const GENERATED: [(&str, Generator); 3] = [("towns", town), ("woods", wood), ("hills", hills)];

pub(crate) struct Ground {
    obstacles: String,
    /// The corners of the box in which journeys start and end.
    area: [Vec3; 2],
}

/// A ground with its whole mesh, which says between which points there is a way.
pub(crate) struct Survey<'a> {
    ground: &'a Ground,
    vehicle: &'a str,
    simulation: Simulation,
}

/// 240 m of turned houses and long walls, with alleys of every width.
fn town(seed: u64) -> Ground {
    let (mut random, mut obstacles) = (Random::new(seed, 10), "[[obstacle]]\nplane = true\n".to_owned());
    for index in 0..130 {
        let (width, depth) = if index < 10 { ((30.0, 90.0), (0.3, 1.0)) } else { ((5.0, 18.0), (5.0, 18.0)) };
        let [width, depth, x, z, yaw] =
            [width, depth, (-120.0, 120.0), (-120.0, 120.0), (0.0, 180.0)].map(|(low, high)| random.between(low, high));
        obstacles += &format!("[[obstacle]]\nbox = [{width}, 6, {depth}]\nposition = [{x}, 3, {z}]\nyaw = {yaw}\n");
    }
    Ground::square(obstacles, 120.0)
}

/// 200 m with 500 trees, and boulders of which the least can be driven over.
fn wood(seed: u64) -> Ground {
    let (mut random, mut obstacles) = (Random::new(seed, 11), "[[obstacle]]\nplane = true\n".to_owned());
    for index in 0..540 {
        let [radius, x, z] =
            [(0.15, 0.6), (-100.0, 100.0), (-100.0, 100.0)].map(|(low, high)| random.between(low, high));
        let shape = if index < 500 { format!("cylinder = [{radius}, 16]") } else { format!("ball = {}", radius * 3.0) };
        obstacles += &format!("[[obstacle]]\n{shape}\nposition = [{x}, 0, {z}]\n");
    }
    Ground::square(obstacles, 100.0)
}

/// 200 m of hills and pits, some too steep, with nothing beyond the edge.
fn hills(seed: u64) -> Ground {
    let mut random = Random::new(seed, 12);
    let hills = [(); 30].map(|()| {
        let [x, z, radius, height] =
            [(-100.0, 100.0), (-100.0, 100.0), (10.0, 30.0), (-8.0, 14.0)].map(|(low, high)| random.between(low, high));
        format!("{{ position = [{x}, {z}], radius = {radius}, height = {height} }}")
    });
    Ground::square(
        format!("[[obstacle]]\nheightfield = {{ size = [200, 200], hills = [{}] }}\n", hills.join(", ")),
        100.0,
    )
}

/// Each file in the folders under `$HULLDOWN_LEVELS`, with its name from there.
pub(crate) fn level_files() -> Vec<(String, PathBuf)> {
    let Some(root) = std::env::var_os("HULLDOWN_LEVELS").map(PathBuf::from) else { return Vec::new() };
    let list = |folder: &Path| std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let named = |file: PathBuf| Some((file.strip_prefix(&root).ok()?.display().to_string(), file.canonicalize().ok()?));
    let mut files: Vec<_> = list(&root).flat_map(|folder| list(&folder)).filter_map(named).collect();
    files.sort();
    files
}

impl Ground {
    fn square(obstacles: String, half: f32) -> Self {
        Self { obstacles, area: [Vec3::new(-half, 0.0, -half), Vec3::new(half, 0.0, half)] }
    }

    /// The box leaves out the outermost vertices, which may be those of a vast slab.
    pub(crate) fn of_level(file: &Path) -> Option<Self> {
        let level = Level::load(file).ok().filter(|level| !level.triangles().is_empty())?;
        let sorted = [0, 1, 2].map(|axis| {
            let mut along: Vec<_> = level.vertices().iter().map(|vertex| vertex[axis]).collect();
            along.sort_by(f32::total_cmp);
            along
        });
        let corner =
            |share: f32| Vec3::from(sorted.each_ref().map(|along| along[(along.len() as f32 * share) as usize]));
        Some(Self {
            obstacles: format!("[[obstacle]]\nmesh = '{}'\n", file.display()),
            area: [corner(0.005), corner(0.995)],
        })
    }

    pub(crate) fn survey<'a>(&'a self, vehicle: &'a str) -> Option<Survey<'a>> {
        let [low, high] = self.area;
        let surveyor = format!("[[agent]]\nname = 'a'\nvehicle = '{vehicle}'\nposition = {high}\npatrol = [{low}]\n");
        let scene = Scene::parse(&format!("navigation = false\n{}{surveyor}", self.obstacles), "survey.toml").ok()?;
        let mut simulation = Simulation::new(&scene).ok()?;
        simulation.step();
        Some(Survey { ground: self, vehicle, simulation })
    }

    pub(crate) fn journey(&self, vehicle: &str, seed: u64) -> Option<String> {
        self.survey(vehicle)?.journey(seed)
    }
}

impl Survey<'_> {
    /// A scene with a journey between two random places that are joined, from a start where the vehicle has room.
    pub(crate) fn journey(&self, seed: u64) -> Option<String> {
        let [low, high] = self.ground.area;
        let (mesh, mut random) = (self.simulation.world().navigation().meshes().next()?, Random::new(seed, 13));
        let rules = PathRules::new().any_storey(true).links(false);
        (0..2000).find_map(|_| {
            let mut share = || Vec3::from([(); 3].map(|()| random.between(0.0, 1.0)));
            let [from, goal] = [(); 2].map(|()| mesh.nearest(low + (high - low) * share()));
            let (from, goal, facing) = (from?, goal?, (share() - 0.5).with_y(0.0).normalize_or(Vec3::X));
            let has_room = mesh.ground(from)?.clearance > mesh.body().radius * 1.45;
            let path = (has_room && from.distance(goal) >= SHORTEST).then(|| mesh.route(from, goal, &rules))?;
            let seconds = (40.0 + path.length() * 0.6).round();
            let arrives = path.status == RouteStatus::Complete && path.points.last()?.distance(goal) < 1.0;
            let errand = errand("driver", self.vehicle, [from, facing, goal], "");
            arrives.then(|| format!("duration = {seconds}\n{}{errand}", self.ground.obstacles))
        })
    }
}
