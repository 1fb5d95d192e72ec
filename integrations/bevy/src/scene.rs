//! Scene files as entities. The scene's own code runs its spawns and its script on Hulldown's shapes, and the entities follow.

use std::time::Duration;

use bevy::prelude::*;
use hulldown::bodies::ShapePhysics;
use hulldown::rapier3d::prelude::{ColliderHandle, Pose};
use hulldown::{AgentId, AiWorld, ColliderState, Record};
use hulldown_scenes::{HostedScene, Outcome, Scene, SceneError};

use crate::engine::{self, BodyType};
use crate::poses::set_pose;
use crate::state::entity_of_key;
use crate::*;

/// The scene that is playing.
#[derive(Resource, Debug, Deref)]
pub struct PlayingScene(HostedScene);

/// An agent or an obstacle of the scene that is playing. It has the scene's name for it as its `Name`.
#[derive(Component, Clone, Copy, Debug)]
#[non_exhaustive]
pub struct OfScene;

/// Plays scene files in a Bevy `World`.
pub trait PlayScene {
    /// [Resets](SaveHulldown::reset_hulldown) Hulldown, spawns the scene's obstacles and agents as entities, and runs its first
    /// tick. Its paths, its script and its later spawns then follow the game's time. If the scene is refused, nothing changes.
    fn play_scene(&mut self, scene: &Scene) -> Result<(), SceneError>;

    /// The events of the last tick as `hulldown run` prints them, and then each agent's status if that is wanted.
    fn scene_records(&mut self, with_statuses: bool) -> Vec<Record>;

    /// Who has won the scene that is playing, by one of its `win` entries or by destroying the enemy. `None` until then.
    fn scene_outcome(&mut self) -> Option<Outcome>;
}

impl PlayScene for World {
    fn play_scene(&mut self, scene: &Scene) -> Result<(), SceneError> {
        let Hulldown { world, physics, .. } = self.resource_mut::<Hulldown>().into_inner();
        let hosted = HostedScene::start(scene, world, physics)?;
        saves::start_over(self);
        self.insert_resource(PlayingScene(hosted));
        self.resource_mut::<Hulldown>().step = Some(Duration::ZERO);
        tick::step_bodies(self, Duration::ZERO);
        after_physics(self);
        tick::think(self);
        tick::show(self);
        tick::run(self, results::send_messages);
        Ok(())
    }

    fn scene_records(&mut self, with_statuses: bool) -> Vec<Record> {
        with_scene(self, |scene, world, physics| scene.records(world, physics, with_statuses)).unwrap_or_default()
    }

    fn scene_outcome(&mut self) -> Option<Outcome> {
        with_scene(self, |scene, world, _| scene.outcome(world)).flatten()
    }
}

fn with_scene<T>(
    world: &mut World,
    run: impl FnOnce(&mut HostedScene, &mut AiWorld, &mut ShapePhysics) -> T,
) -> Option<T> {
    world.try_resource_scope(|world, mut scene: Mut<PlayingScene>| {
        let Hulldown { world, physics, .. } = world.resource_mut::<Hulldown>().into_inner();
        run(&mut scene.0, world, physics)
    })
}

pub(crate) fn before_physics(world: &mut World, dt: Duration) {
    follow(world, |scene, world, physics| scene.before_physics(world, physics, dt));
}

pub(crate) fn after_physics(world: &mut World) {
    if world.resource::<Hulldown>().step.is_some() {
        follow(world, HostedScene::after_physics);
    }
}

pub(crate) fn check_wins(world: &mut World) {
    with_scene(world, |scene, world, _| scene.check_wins(world));
}

/// How an entity stands in the shapes.
#[derive(Clone, Copy, PartialEq)]
struct Standing {
    pose: Pose,
    velocity: [Vec3; 2],
    is_enabled: bool,
}

fn standing(hulldown: &Hulldown, entity: Entity) -> Option<Standing> {
    let (bodies, colliders) = hulldown.shapes().sets();
    let collider = hulldown.shapes().collider(entity.to_bits()).and_then(|it| colliders.get(it));
    let is_enabled = collider.is_none_or(|it| it.is_enabled());
    Some(match hulldown.body_of(entity) {
        Some(body) => Standing { pose: *body.position(), velocity: [body.linvel(), body.angvel()], is_enabled },
        None => Standing { pose: ColliderState::read(collider?, bodies).pose, velocity: [Vec3::ZERO; 2], is_enabled },
    })
}

fn standings(world: &mut World) -> Vec<(Entity, Option<Standing>)> {
    let mut entities = world.query_filtered::<Entity, With<OfScene>>();
    entities.iter(world).map(|entity| (entity, standing(world.resource(), entity))).collect()
}

/// Runs a part of the scene's tick, and does to the entities what that has done to the shapes.
fn follow(world: &mut World, run: impl FnOnce(&mut HostedScene, &mut AiWorld, &mut ShapePhysics)) {
    if !world.contains_resource::<PlayingScene>() {
        return;
    }
    let before = standings(world);
    with_scene(world, run);
    // A scene changes bodies without requests.
    world.resource_mut::<Hulldown>().unbuilt.all();
    for (entity, before) in before {
        match (before, standing(world.resource(), entity)) {
            (Some(_), None) => _ = world.try_despawn(entity),
            (Some(before), Some(now)) if before != now => {
                stand(world, entity, now, before.is_enabled != now.is_enabled)
            }
            _ => {}
        }
    }
    spawn_the_new(world, false);
}

fn stand(world: &mut World, entity: Entity, now: Standing, has_switched: bool) {
    if world.resource::<Hulldown>().body_of(entity).is_some() {
        parts::put_back(world, entity);
    } else {
        set_pose(world, entity, &now.pose);
    }
    if has_switched {
        tick::switch_collider(world, entity, now.is_enabled);
    }
}

/// Gives an entity to each of the scene's things that has never had one, and `with_lost` also to each whose entity is gone.
fn spawn_the_new(world: &mut World, with_lost: bool) {
    let (scene, hulldown) = (world.resource::<PlayingScene>(), world.resource::<Hulldown>());
    let needs_one = |entity: Option<Entity>| entity.is_none_or(|it| with_lost && world.get_entity(it).is_err());
    let is_new =
        |it: &(&str, ColliderHandle)| hulldown.shapes().key_of(it.1).is_some_and(|key| needs_one(entity_of_key(key)));
    let obstacles: Vec<_> = scene.obstacles().filter(is_new).map(|(name, it)| (name.to_owned(), it)).collect();
    let is_new = |it: &(&str, AgentId)| needs_one(hulldown.entity(it.1)) && hulldown.ai().roster().get(it.1).is_some();
    let agents: Vec<_> = scene.agents().filter(is_new).map(|(name, it)| (name.to_owned(), it)).collect();
    let mut spawned = Vec::new();
    for (name, collider) in obstacles {
        spawned.extend(spawn_obstacle(world, name, collider));
    }
    for (name, agent) in agents {
        spawned.extend(spawn_agent(world, name, agent));
    }
    if spawned.is_empty() {
        return;
    }
    tick::run(world, parts::build);
    for entity in spawned {
        if let Some(now) = standing(world.resource(), entity) {
            stand(world, entity, now, !now.is_enabled);
        }
    }
}

/// Makes a collider, and the body that carries it, those of an entity.
fn give_collider(world: &mut World, entity: Entity, collider: ColliderHandle) -> Option<()> {
    let shapes = &mut world.resource_mut::<Hulldown>().into_inner().physics.shapes;
    let found = shapes.sets().1.get(collider)?;
    let (shape, body) = (SensedShape::new(found.shared_shape().clone(), found.is_sensor()), found.parent());
    shapes.set_shape_key(shapes.key_of(collider)?, entity.to_bits()).ok()?;
    if let Some(body) = body {
        shapes.set_body_key(shapes.key_of_body(body)?, entity.to_bits()).ok()?;
        world.entity_mut(entity).insert(SensedBody::default());
    }
    if let Some(engine) = engine::of(world) {
        engine
            .set_body(&mut world.entity_mut(entity), if body.is_some() { BodyType::Carried } else { BodyType::Fixed });
        engine.set_collider(&mut world.entity_mut(entity), &shape);
    }
    world.entity_mut(entity).insert(shape);
    Some(())
}

fn spawn_at(world: &mut World, name: &str, pose: Pose) -> Entity {
    let transform = Transform::from_translation(pose.translation).with_rotation(pose.rotation);
    world.spawn((OfScene, Name::new(name.to_owned()), transform)).id()
}

fn spawn_obstacle(world: &mut World, name: String, collider: ColliderHandle) -> Option<Entity> {
    let (bodies, colliders) = world.resource::<Hulldown>().shapes().sets();
    let entity = spawn_at(world, &name, ColliderState::read(colliders.get(collider)?, bodies).pose);
    let mut hulldown = world.resource_mut::<Hulldown>();
    let old = hulldown.shapes().key_of(collider)?;
    hulldown.scenery.remove(&old);
    give_collider(world, entity, collider)?;
    if let Some(state) = world.resource::<Hulldown>().level().door(&name).map(|door| door.state) {
        world.entity_mut(entity).insert(Door(state));
        world.resource_mut::<Hulldown>().scenery.entry(entity.to_bits()).or_default().door = Some((name, state));
    }
    Some(entity)
}

fn spawn_agent(world: &mut World, name: String, agent: AgentId) -> Option<Entity> {
    let hulldown = world.resource::<Hulldown>();
    let (main, body) = (hulldown.ai().sensors().body(agent)?, hulldown.body(agent).cloned());
    let (key, found) = (hulldown.shapes().key_of_body(main)?, hulldown.shapes().sets().0.get(main)?);
    let (pose, collider) = (*found.position(), found.colliders().first().copied());
    let (mut settings, health) = (hulldown.ai().agent(agent)?, hulldown.health_settings(agent).cloned());
    // Should the entity ever be spawned anew, its body brings other parts.
    settings.senses.parts.clear();
    settings.senses.mount_bodies.clear();
    let team = settings.profile.team;

    let entity = spawn_at(world, &name, pose);
    world.entity_mut(entity).insert((StableId(name), AiAgent::from(settings.inherits_senses(false))));
    if let Some(team) = team {
        world.entity_mut(entity).insert(Team(team));
    }
    if let Some(body) = body {
        world.entity_mut(entity).insert(AiBody(body));
        let mut hulldown = world.resource_mut::<Hulldown>();
        hulldown.physics.shapes.set_body_key(key, entity.to_bits()).ok()?;
        hulldown.moved.insert(entity.to_bits());
    } else {
        world.entity_mut(entity).insert(Health(health?));
        give_collider(world, entity, collider?)?;
    }
    world.resource_scope(|world, mut hulldown: Mut<Hulldown>| {
        hulldown.moved.remove(&key);
        if let Some(lost) = hulldown.entity(agent) {
            hulldown.agents.remove(&lost);
        }
        hulldown.bind(entity, agent);
        hulldown.ai_mut().edit(agent, |it| it.user_data(entity.to_bits())).expect("any number will do");
        agents::adopt(world, &hulldown, entity, agent);
    });
    Some(entity)
}

pub(crate) fn stop(world: &mut World) {
    world.remove_resource::<PlayingScene>();
    for (entity, _) in standings(world) {
        // It may have gone with a parent.
        _ = world.try_despawn(entity);
    }
}

pub(crate) fn progress(world: &World) -> Result<Option<Vec<u8>>, SaveError> {
    let progress = world.get_resource::<PlayingScene>().map(|scene| scene.progress());
    progress.transpose().map_err(|error| SaveError::Scene(error.to_string()))
}

pub(crate) fn at_progress(world: &World, progress: Option<&[u8]>) -> Result<Option<HostedScene>, SaveError> {
    match (world.get_resource::<PlayingScene>(), progress) {
        (None, None) => Ok(None),
        (Some(scene), Some(progress)) => {
            scene.at_progress(progress).map(Some).map_err(|it| SaveError::Scene(it.to_string()))
        }
        (None, Some(_)) => Err(SaveError::Scene("a scene was playing when this was saved: play it again first".into())),
        (Some(_), None) => {
            Err(SaveError::Scene("no scene was playing when this was saved: reset Hulldown first".into()))
        }
    }
}

/// Makes the scene's entities agree with the shapes that have just been loaded.
pub(crate) fn resume(world: &mut World, scene: Option<HostedScene>) {
    let Some(scene) = scene else { return };
    world.insert_resource(PlayingScene(scene));
    for (entity, standing) in standings(world) {
        match standing {
            Some(now) => stand(world, entity, now, false),
            None => _ = world.try_despawn(entity),
        }
    }
    spawn_the_new(world, true);
}

/// Whether the scene would spawn the agent with that id.
pub(crate) fn has_agent(world: &World, id: &str) -> bool {
    world.get_resource::<PlayingScene>().is_some_and(|playing| playing.scene().agents().any(|name| name == id))
}
