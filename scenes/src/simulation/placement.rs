//! Agents that stand far from any floor, and patrol points that cannot be reached.

use hulldown::nav::{NavMesh, fixed_colliders};
use hulldown::rapier3d::parry::bounding_volume::BoundingVolume;
use hulldown::rapier3d::prelude::{Aabb, Ray, Vec3};
use hulldown::{AgentId, RouteStatus};

use super::Simulation;
use crate::SceneError;
use crate::edit::point_toml;
use crate::format::scene::AgentDefinition;

/// An agent that is further than this from the floor was probably meant for another place.
const FAR: f32 = 4.0;
/// How far round a patrol a detour is looked for, in radii.
const DETOUR: f32 = 400.0;
/// So many tiles are built at a time.
const TILES: usize = 64;
const MOST_WARNINGS: usize = 20;

impl Simulation {
    /// What is odd about where the agents stand and are sent, in the world as it is now: one that is far from any floor, and
    /// a patrol point that cannot be reached. It builds navmeshes, so ask once, before the first tick.
    pub fn placement_warnings(&self) -> Vec<SceneError> {
        let (definition, mut meshes) = (self.scene.definition(), Vec::new());
        // Without any ground, all agents are meant to float.
        let has_ground =
            definition.obstacles.iter().any(|it| it.solid && it.shape.as_ref().is_some_and(|it| !it.is_convex()));
        let agents = self.state.actors.iter().zip(&definition.agents);
        let warnings = agents.filter_map(|(actor, agent)| {
            let cause = self
                .far_from_floor(actor.id, agent, has_ground)
                .or_else(|| self.out_of_reach(actor.id, agent, &mut meshes));
            Some(self.scene.error_at(agent.span, cause?))
        });
        warnings.take(MOST_WARNINGS).collect()
    }

    /// The height of the first fixed solid under a point.
    pub(super) fn floor_under(&self, point: Vec3) -> Option<f32> {
        // A ray that is exactly on a seam between triangles could slip through.
        let ray = Ray::new(point + Vec3::new(0.0013, 0.0, 0.0007), Vec3::NEG_Y);
        let solids = fixed_colliders(&self.physics.bodies, &self.physics.colliders);
        solids
            .filter_map(|(_, pose, shape)| shape.cast_ray(&pose, &ray, f32::MAX, true))
            .reduce(f32::min)
            .map(|drop| point.y - drop)
    }

    pub(super) fn position_of(&self, agent: AgentId) -> Option<Vec3> {
        Some(self.physics.bodies.get(self.world.ai().sensors().body(agent)?)?.translation())
    }

    fn far_from_floor(&self, id: AgentId, agent: &AgentDefinition, has_ground: bool) -> Option<String> {
        let (position, name, has_body) = (self.position_of(id)?, &agent.name, self.moves_itself(id));
        let (written, half) = (
            agent.keys.position.filter(|_| has_body).map_or(position, Vec3::from),
            agent.shape.compute_local_aabb().maxs.y,
        );
        match (has_body || has_ground).then(|| self.floor_under(position + Vec3::Y * half))? {
            None => Some(format!("there is no floor under `{name}`, at {}", point_toml(written))),
            Some(floor) if (written.y - floor).abs() > FAR + half => {
                let side = if written.y > floor { "above" } else { "below" };
                Some(format!("`{name}` is {:.1} m {side} the nearest floor", (written.y - floor).abs()))
            }
            Some(_) => None,
        }
    }

    fn out_of_reach(&self, id: AgentId, agent: &AgentDefinition, meshes: &mut Vec<NavMesh>) -> Option<String> {
        let settings = agent.body()?;
        let (patrol, from) = (Some(settings.task.points()).filter(|patrol| !patrol.is_empty())?, self.position_of(id)?);
        let (body, rules) = (settings.traits().size, settings.path_rules().any_storey(true));
        let mut level = self.world.level().clone();
        level.read(&self.physics.bodies, &self.physics.colliders);
        let bounds = Aabb::from_points(patrol.iter().copied().chain([from])).loosened(body.radius * DETOUR);
        if meshes.iter().all(|mesh| mesh.body() != body) {
            meshes.push(NavMesh::new(body, bounds).ok()?);
        }
        let mesh = meshes.iter_mut().find(|mesh| mesh.body() == body)?;
        mesh.set_bounds(mesh.bounds().merged(&bounds)).ok()?;
        mesh.mend(&level, usize::MAX);
        patrol.iter().zip(1..).find_map(|(&point, number)| {
            let mut route = mesh.route(from, point, &rules);
            while route.status == RouteStatus::Pending {
                let missing = Some(mesh.missing_between(from, point, &rules)).filter(|missing| !missing.is_empty())?;
                mesh.build(missing, TILES);
                route = mesh.route(from, point, &rules);
            }
            let is_short =
                route.status != RouteStatus::Complete && route.gap().is_none_or(|gap| gap > body.radius * 3.0);
            is_short.then(|| {
                format!("`{}` cannot reach its patrol point {number}, {}: {route}", agent.name, point_toml(point))
            })
        })
    }
}
