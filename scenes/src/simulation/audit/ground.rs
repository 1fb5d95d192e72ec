//! The places that an audit looks at.

use std::collections::BTreeMap;

use hulldown::nav::grid::{FloorGrid, Footing};
use hulldown::nav::{Body, Level, NavMesh, TileId};
use hulldown::rapier3d::parry::bounding_volume::BoundingVolume;
use hulldown::rapier3d::prelude::{Aabb, ColliderBuilder, ColliderSet, Pose, RigidBodySet, SharedShape, Vec3};

use super::extent::{bounds, missing_floor};
use super::intruder::Intruder;
use super::options::AuditOptions;
use crate::format::keys::script::Command;
use crate::{Scene, SceneError, limits};

/// Without a resolution, it is made so coarse that there are no more squares than this.
const USUAL_SQUARES: f32 = 160_000.0;
/// How many tiles or blocks of places are made at a time.
const AT_ONCE: usize = 8;
/// So many places are looked at for drops at a time.
const EDGES_AT_ONCE: usize = 512;

#[derive(Debug)]
pub(super) struct Ground {
    pub(super) grid: FloorGrid,
    /// Where the intruder's centre is at each place, as it stands.
    pub(super) centres: Vec<Vec3>,
    /// The places of the start and the goal, if they are on or near a floor.
    pub(super) ends: [Option<usize>; 2],
    /// By place: whether any way leads there from the start. Empty without one.
    pub(super) is_reachable: Vec<bool>,
    /// The indices of the solid obstacles that come, go or move, and so are not in the mesh.
    pub(super) changing: Vec<usize>,
    /// How many squares there are.
    pub(super) squares: f32,
    goal: Option<Vec3>,
    /// The first is the lasting floor, for one who stands.
    layers: Vec<Layer>,
    /// Boxes round the changing obstacles, wherever the script puts them.
    changing_bounds: Vec<Aabb>,
    /// Places that can be reached, and whose edges have yet to be looked at. `None` until the floors are done.
    frontier: Option<Vec<usize>>,
    work: usize,
}

/// A mesh that gives the grid places of one footing, and what is left to do of that.
#[derive(Debug)]
struct Layer {
    footing: Footing,
    mesh: NavMesh,
    tiles: Vec<TileId>,
    blocks: Vec<[i32; 2]>,
}

impl Ground {
    pub(super) fn new(scene: &Scene, intruder: &Intruder, options: &AuditOptions) -> Result<Self, SceneError> {
        let definition = scene.definition();
        let changing = changing_obstacles(scene, intruder);
        let mut colliders = ColliderSet::new();
        for (index, obstacle) in definition.obstacles.iter().enumerate().filter(|(_, it)| it.solid) {
            if let Some(shape) = obstacle.shape.clone().filter(|_| !changing.contains_key(&index)) {
                colliders.insert(ColliderBuilder::new(shape).position(obstacle.pose));
            }
        }
        // Only a route can make use of what is not always there.
        let posed = changing.iter().filter(|_| options.to.is_some()).flat_map(|(&index, poses)| {
            let shape = definition.obstacles[index].shape.iter();
            shape.flat_map(move |shape| {
                poses.iter().map(move |&pose| ColliderBuilder::new(shape.clone()).position(pose))
            })
        });
        let posed: Vec<_> = posed.map(|it| it.build()).collect();
        let level_of = |colliders: &ColliderSet| {
            let mut level = definition.level.clone();
            level.read(&RigidBodySet::new(), colliders);
            level
        };
        let mut level = level_of(&colliders);
        let bounds =
            bounds(scene, intruder, options.to, level.shape_bounds().chain(posed.iter().map(|it| it.compute_aabb())));
        if let Some(height) = missing_floor(scene, intruder) {
            colliders.insert(ColliderBuilder::new(SharedShape::halfspace(Vec3::Y)).translation(Vec3::Y * height));
            level = level_of(&colliders);
        }

        let (size, radius) = (bounds.extents(), intruder.body.radius);
        let usual = (size.x * size.z / USUAL_SQUARES).sqrt().max(radius).max(0.5);
        let spacing = options.resolution.unwrap_or((usual * 4.0).ceil() / 4.0);
        let (squares, tiles) = (size.x * size.z / (spacing * spacing), size.x * size.z / (256.0 * radius * radius));
        if squares > limits::AUDIT_SQUARES as f32 || tiles > limits::AUDIT_TILES as f32 {
            let (most, side) = (limits::AUDIT_SQUARES, (limits::AUDIT_TILES as f32).sqrt() * 16.0 * radius);
            return Err(scene.error(format!(
                "{:.0} by {:.0} m at {spacing} m is too much to audit: the limits are {most} squares, and {side:.0} m square for a body of this size",
                size.x, size.z
            )));
        }
        let grid = FloorGrid::new(spacing);
        let layer = |footing, body: Body, level: &Level| {
            let mut mesh = NavMesh::new(body, bounds).map_err(|error| scene.error(error))?;
            mesh.mend(level, 0);
            let (mut tiles, mut blocks): (Vec<_>, _) = (mesh.missing().collect(), grid.blocks(&bounds));
            tiles.reverse();
            blocks.reverse();
            Ok::<_, SceneError>(Layer { footing, mesh, tiles, blocks })
        };
        let mut layers = vec![layer(Footing::Floor, intruder.body, &level)?];
        if intruder.stances().any(|crouches| crouches) {
            layers.push(layer(Footing::Low, intruder.body_when(true), &level)?);
        }
        let margin = spacing * 2.0 + radius * 3.0;
        let changing_bounds = posed.iter().filter_map(|it| it.compute_aabb().intersection(&bounds));
        let changing_bounds: Vec<_> = changing_bounds.map(|it| it.loosened(margin)).collect();
        if !posed.is_empty() {
            for collider in posed {
                colliders.insert(collider);
            }
            let mut temporary = layer(Footing::Temporary, intruder.body, &level_of(&colliders))?;
            temporary.keep_near(&changing_bounds, &grid);
            layers.push(temporary);
        }
        Ok(Self {
            grid,
            centres: Vec::new(),
            ends: [None; 2],
            is_reachable: Vec::new(),
            changing: changing.into_keys().collect(),
            squares,
            goal: options.to,
            work: layers.iter().map(Layer::work).sum(),
            layers,
            changing_bounds,
            frontier: None,
        })
    }

    pub(super) fn progress(&self) -> f32 {
        1.0 - self.layers.iter().map(Layer::work).sum::<usize>() as f32 / self.work.max(1) as f32
    }

    /// False if all was built already.
    pub(super) fn build_more(&mut self, intruder: &Intruder) -> bool {
        if let Some(layer) = self.layers.iter_mut().find(|it| !it.tiles.is_empty() || !it.blocks.is_empty()) {
            layer.build_more(&mut self.grid, intruder);
            return true;
        }
        let mut frontier = match self.frontier.take() {
            None => self.join_up(intruder),
            Some(frontier) if frontier.is_empty() => {
                self.frontier = Some(frontier);
                return false;
            }
            Some(frontier) => frontier,
        };
        for _ in 0..EDGES_AT_ONCE {
            let Some(place) = frontier.pop() else { break };
            self.add_drops(place, intruder);
            self.is_reachable.resize(self.grid.points().len(), false);
            frontier.extend(self.grid.next(place).filter(|&it| !std::mem::replace(&mut self.is_reachable[it], true)));
        }
        if frontier.is_empty() {
            // The mesh's heights are rounded, and the start tells by how much.
            let feet = intruder.start.map(|start| start.y - intruder.lift[0]);
            let error = self.ends[0].zip(feet).map_or(0.0, |(place, feet)| feet - self.grid.points()[place].y);
            let lift = intruder.lift[1] + if error.abs() < 0.15 { error } else { 0.0 };
            self.centres = self.grid.points().iter().map(|point| point + Vec3::Y * lift).collect();
        }
        self.frontier = Some(frontier);
        true
    }

    /// Adds the links and the ends of the route. Gives the start, if there is one.
    fn join_up(&mut self, intruder: &Intruder) -> Vec<usize> {
        for layer in self.layers.iter().filter(|layer| layer.footing != Footing::Low) {
            self.grid.add_links(&layer.mesh, &intruder.rules(), layer.footing);
        }
        if let Some((start, goal)) = intruder.start.zip(self.goal) {
            let feet = [start - Vec3::Y * intruder.lift[0], goal - Vec3::Y * intruder.lift[0] / 2.0];
            self.ends = feet.map(|point| self.place_at(point, intruder));
        }
        if let Some(start) = self.ends[0] {
            self.is_reachable = (0..self.grid.points().len()).map(|place| place == start).collect();
        }
        self.ends[0].into_iter().collect()
    }

    fn add_drops(&mut self, place: usize, intruder: &Intruder) {
        let (point, rules) = (self.grid.points()[place], intruder.rules());
        let (temporary, lasting): (Vec<_>, Vec<_>) =
            self.layers.iter().partition(|it| it.footing == Footing::Temporary);
        if self.grid.footings()[place] != Footing::Temporary {
            let stances: Vec<_> = lasting.iter().map(|it| (&it.mesh, it.footing == Footing::Low)).collect();
            self.grid.add_drops(place, &stances, &rules);
        }
        let is_over = |bounds: &Aabb| bounds.contains_local_point(point.with_y(point.y.min(bounds.maxs.y)));
        if let Some(layer) = temporary.first().filter(|_| self.changing_bounds.iter().any(is_over)) {
            self.grid.add_drops(place, &[(&layer.mesh, false)], &rules);
        }
    }

    /// Whether there is floor at a point that never goes away.
    pub(super) fn has_lasting_floor(&self, point: Vec3) -> bool {
        let mesh = &self.layers[0].mesh;
        mesh.ground(point).is_some_and(|ground| (ground.point.y - point.y).abs() <= mesh.body().step.max(0.1))
    }

    pub(super) fn leads_to_goal(&self) -> bool {
        self.ends[1].is_some_and(|goal| self.is_reachable.get(goal) == Some(&true))
    }

    /// A place of its own on the storey that is nearest to a point, or else the nearest of the grid.
    fn place_at(&mut self, point: Vec3, intruder: &Intruder) -> Option<usize> {
        let radius = intruder.body.radius;
        let nearest = self.grid.nearest(point, self.grid.spacing() + radius + 1.0)?;
        let height = self.grid.points()[nearest].y;
        let is_fit =
            |point: Vec3, room: f32| room >= radius * 0.5 && (point.y - height).abs() < intruder.body.height / 2.0;
        let own = self.layers[0]
            .mesh
            .ground(point.with_y(height))
            .filter(|it| is_fit(it.point, it.clearance))
            .map(|it| it.point);
        let own = own.map(|point| self.grid.add(&self.layers[0].mesh, &intruder.rules(), point, Footing::Floor));
        own.filter(|&own| self.grid.next(own).next().is_some()).or(Some(nearest))
    }
}

impl Layer {
    fn work(&self) -> usize {
        self.tiles.len() + self.blocks.len() / AT_ONCE
    }

    /// Leaves out all that is not near one of the boxes or at the end of a link.
    fn keep_near(&mut self, boxes: &[Aabb], grid: &FloorGrid) {
        let reach = self.mesh.body().radius * 8.0;
        let ends = self.mesh.level().links().flat_map(|(_, link)| [link.from, link.to]).map(|end| (end, 0.0));
        let near = boxes.iter().map(|it| (it.center(), it.half_extents().with_y(0.0).max_element())).chain(ends);
        self.tiles = near.flat_map(|(middle, half)| self.mesh.missing_around(middle, half + reach)).collect();
        self.blocks = boxes.iter().flat_map(|it| grid.blocks(it)).collect();
        self.tiles.sort_unstable();
        self.tiles.dedup();
        self.blocks.sort_unstable();
        self.blocks.dedup();
    }

    fn build_more(&mut self, grid: &mut FloorGrid, intruder: &Intruder) {
        if self.tiles.is_empty() {
            for block in self.blocks.drain(self.blocks.len().saturating_sub(AT_ONCE * AT_ONCE)..).rev() {
                grid.add_block(&self.mesh, &intruder.rules(), block, self.footing);
            }
        } else {
            // Joining tiles costs more the more there are, so a large mesh takes larger helpings.
            let helping = AT_ONCE.max(self.mesh.tile_count() / 8);
            self.mesh.build(self.tiles.drain(self.tiles.len().saturating_sub(helping)..), usize::MAX);
        }
    }
}

/// The solid obstacles that are doors, or that come, go or move, by index. Each has every pose that it takes.
fn changing_obstacles(scene: &Scene, intruder: &Intruder) -> BTreeMap<usize, Vec<Pose>> {
    let definition = scene.definition();
    let obstacles = &definition.obstacles;
    let mut changing = BTreeMap::new();
    for (index, obstacle) in obstacles.iter().enumerate() {
        if obstacle.door.is_some() || obstacle.spawn_tick > intruder.spawn_tick {
            changing.insert(index, vec![obstacle.pose]);
        }
    }
    for timed in &definition.script {
        let (name, position) = match &timed.command {
            Command::Remove { obstacle } => (obstacle, None),
            Command::Move { obstacle: Some(obstacle), position, .. } => (obstacle, Some(position.0)),
            _ => continue,
        };
        if let Some(index) = definition.obstacle_names.index(name) {
            let pose = obstacles[index].pose;
            let poses = changing.entry(index).or_insert_with(|| vec![pose]);
            poses.extend(position.map(|position| Pose::from_parts(position, pose.rotation)));
        }
    }
    changing.retain(|&index, _| obstacles[index].solid && obstacles[index].shape.is_some());
    changing
}
