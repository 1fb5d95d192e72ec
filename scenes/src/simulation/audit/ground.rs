//! The places that an audit looks at.

use std::collections::BTreeSet;

use hulldown::rapier3d::parry::bounding_volume::BoundingVolume;
use hulldown::rapier3d::prelude::{Aabb, ColliderBuilder, ColliderSet, Ray, RigidBodySet, SharedShape, Vec3};
use hulldown_vehicles::nav::internal::FloorGrid;
use hulldown_vehicles::nav::{NavMesh, TileId};

use super::intruder::Intruder;
use super::options::AuditOptions;
use crate::edit::{List, things};
use crate::format::keys::script::Command;
use crate::{Scene, SceneError, limits};

/// Room to walk round whatever is furthest out, in radii.
const MARGIN: f32 = 12.0;
/// A solid that is no wider than this is audited whole, if it lies near the agents.
const WHOLE: f32 = 400.0;
/// Without a resolution, it is made so coarse that there are no more squares than this.
const USUAL_SQUARES: f32 = 160_000.0;
/// How many tiles or blocks of places are made at a time.
const AT_ONCE: usize = 8;

#[derive(Debug)]
pub(super) struct Ground {
    pub(super) grid: FloorGrid,
    /// Where the intruder's centre is at each place.
    pub(super) centres: Vec<Vec3>,
    /// The places of the start and the goal, if they are on or near a floor.
    pub(super) ends: [Option<usize>; 2],
    /// By place: whether any ground leads there from the start. Empty without one.
    pub(super) is_reachable: Vec<bool>,
    /// The indices of the solid obstacles that come, go or move, and so are not in the mesh.
    pub(super) changing: Vec<usize>,
    /// How many squares there are.
    pub(super) squares: f32,
    goal: Option<Vec3>,
    mesh: NavMesh,
    tiles: Vec<TileId>,
    blocks: Vec<[i32; 2]>,
    work: usize,
}

impl Ground {
    pub(super) fn new(scene: &Scene, intruder: &Intruder, options: &AuditOptions) -> Result<Self, SceneError> {
        let definition = scene.definition();
        let scripted: BTreeSet<_> = (definition.script.iter())
            .filter_map(|timed| match &timed.command {
                Command::Remove { obstacle } | Command::Move { obstacle: Some(obstacle), .. } => {
                    definition.obstacle_names.index(obstacle)
                }
                _ => None,
            })
            .collect();
        let (mut changing, mut colliders) = (Vec::new(), ColliderSet::new());
        for (index, obstacle) in definition.obstacles.iter().enumerate().filter(|(_, it)| it.solid) {
            let Some(shape) = obstacle.shape.clone() else { continue };
            if obstacle.door.is_some() || obstacle.spawn_tick > intruder.spawn_tick || scripted.contains(&index) {
                changing.push(index);
            } else {
                colliders.insert(ColliderBuilder::new(shape).position(obstacle.pose));
            }
        }
        let mut level = definition.level.clone();
        level.read(&RigidBodySet::new(), &colliders);
        let bounds = bounds(scene, intruder, options.to, level.shape_bounds());
        if let Some(height) = missing_floor(scene, intruder) {
            colliders.insert(ColliderBuilder::new(SharedShape::halfspace(Vec3::Y)).translation(Vec3::Y * height));
            level.read(&RigidBodySet::new(), &colliders);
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
        let mut mesh = NavMesh::new(intruder.body, bounds).map_err(|error| scene.error(error))?;
        mesh.mend(&level, 0);
        let grid = FloorGrid::new(spacing);
        let (mut tiles, mut blocks): (Vec<_>, _) = (mesh.missing().collect(), grid.blocks(&bounds));
        tiles.reverse();
        blocks.reverse();
        let work = tiles.len() + blocks.len() / AT_ONCE;
        Ok(Self {
            grid,
            centres: Vec::new(),
            ends: [None; 2],
            is_reachable: Vec::new(),
            changing,
            squares,
            goal: options.to,
            mesh,
            tiles,
            blocks,
            work,
        })
    }

    pub(super) fn progress(&self) -> f32 {
        1.0 - (self.tiles.len() + self.blocks.len() / AT_ONCE) as f32 / self.work.max(1) as f32
    }

    /// False if all was built already.
    pub(super) fn build_more(&mut self, intruder: &Intruder) -> bool {
        if !self.tiles.is_empty() {
            // Joining tiles costs more the more there are, so a large mesh takes larger helpings.
            let helping = AT_ONCE.max(self.mesh.tile_count() / 8);
            self.mesh.build(self.tiles.drain(self.tiles.len().saturating_sub(helping)..), usize::MAX);
            return true;
        } else if self.blocks.is_empty() {
            return false;
        }
        let (bounds, rules) = (self.mesh.bounds(), intruder.rules());
        for block in self.blocks.drain(self.blocks.len().saturating_sub(AT_ONCE * AT_ONCE)..).rev() {
            self.grid.add_block(&self.mesh, &rules, &bounds, block);
        }
        if self.blocks.is_empty() {
            if !intruder.is_vehicle {
                self.grid.add_links(&self.mesh);
            }
            let feet = [
                intruder.start.map(|start| start - Vec3::Y * intruder.lift[0]),
                self.goal.map(|it| it - Vec3::Y * intruder.lift[0] / 2.0),
            ];
            self.ends = if self.goal.is_some() { feet.map(|point| self.place_at(point?, intruder)) } else { [None; 2] };
            let steps = self.ends[0].map(|start| self.grid.steps_from(start)).unwrap_or_default();
            self.is_reachable = steps.iter().map(Option::is_some).collect();
            // The mesh's heights are rounded, and the start tells by how much.
            let error = self.ends[0].zip(feet[0]).map_or(0.0, |(place, feet)| feet.y - self.grid.points()[place].y);
            let lift = intruder.lift[1] + if error.abs() < 0.15 { error } else { 0.0 };
            self.centres = self.grid.points().iter().map(|point| point + Vec3::Y * lift).collect();
        }
        true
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
        let own = self.mesh.ground(point.with_y(height)).filter(|it| is_fit(it.point, it.clearance)).map(|it| it.point);
        let own = own.map(|point| self.grid.add(&self.mesh, &intruder.rules(), point));
        own.filter(|&own| self.grid.next(own).next().is_some()).or(Some(nearest))
    }
}

/// All that the agents can see from where they start and are sent, and each solid of a level's size that lies there.
fn bounds(scene: &Scene, intruder: &Intruder, goal: Option<Vec3>, solids: impl Iterator<Item = Aabb>) -> Aabb {
    let definition = scene.definition();
    let agents = things(scene).into_iter().filter(|thing| thing.list == List::Agent).zip(&definition.agents);
    let seen = agents.map(|(thing, agent)| {
        let sight = agent.agent().senses.sight.filter(|_| Some(&agent.name) != intruder.name.as_ref());
        Aabb::from_points(thing.points.into_iter().chain([thing.position]))
            .loosened(sight.map_or(0.0, |it| it.range).min(WHOLE / 4.0))
    });
    let near = seen.chain(goal.map(|goal| Aabb::new(goal, goal))).reduce(|a, b| a.merged(&b));
    let (solids, margin): (Vec<_>, _) = (solids.collect(), intruder.body.radius * MARGIN);
    let is_near = |solid: &&Aabb| {
        solid.extents().max_element() <= WHOLE && near.is_none_or(|near| near.loosened(margin).intersects(solid))
    };
    let all = solids.iter().filter(is_near).copied().chain(near).reduce(|a, b| a.merged(&b));
    let mut all = all.unwrap_or(Aabb::new(Vec3::ZERO, Vec3::ZERO)).loosened(margin);
    // A rough height must not cut a storey off.
    (all.mins.y, all.maxs.y) = (all.mins.y - 100.0, all.maxs.y + 100.0);
    let built = solids.into_iter().reduce(|a, b| a.merged(&b)).map(|built| built.loosened(margin));
    let has_all = |built: &Aabb| {
        intruder.start.iter().chain(&goal).all(|&point| built.contains_local_point(point.with_y(built.center().y)))
    };
    built.filter(|built| has_all(built) && has_floor(scene)).and_then(|built| built.intersection(&all)).unwrap_or(all)
}

/// Whether any agent stands over something solid.
fn has_floor(scene: &Scene) -> bool {
    let places: Vec<_> =
        things(scene).into_iter().filter(|thing| thing.list == List::Agent).map(|thing| thing.position).collect();
    let mut solids =
        scene.definition().obstacles.iter().filter(|it| it.solid).filter_map(|it| Some((it.shape.as_ref()?, it.pose)));
    let down = |place: Vec3| Ray::new(place + Vec3::new(0.0013, 1.0, 0.0007), Vec3::NEG_Y);
    solids.any(|(shape, pose)| {
        !shape.is_convex() || places.iter().any(|&it| shape.intersects_ray(&pose, &down(it), 20.0))
    })
}

/// The height of the floor that a scene has in mind in which everyone floats.
fn missing_floor(scene: &Scene, intruder: &Intruder) -> Option<f32> {
    let lowest = || things(scene).iter().filter(|it| it.list == List::Agent).map(|it| it.position.y).reduce(f32::min);
    (!has_floor(scene)).then(|| Some(intruder.start.map(|start| start.y).or_else(lowest)? - intruder.lift[0]))?
}
