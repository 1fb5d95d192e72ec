//! Senses, profiles, recordings and overlays.

use std::time::{Duration, Instant};

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_hulldown::hulldown::record::Recording;
use bevy_hulldown::hulldown::utility::Status;
use bevy_hulldown::hulldown::{Event, LossReason};
use bevy_hulldown::prelude::*;
use bevy_hulldown::{AmbientLevel, HulldownGizmos, WriteRecent};

use crate::yard::{Engine, app};

/// A guard at the origin who looks along −Z, at a fox 10 m away.
struct Game {
    app: App,
    engine: Engine,
    guard: Entity,
    fox: Entity,
}

#[derive(Resource, Default)]
struct Heard(Vec<AiEvent>);

impl Game {
    fn new(engine: Engine, more: impl FnOnce(&mut App)) -> Self {
        let app = app(engine, |app| {
            app.init_resource::<Heard>()
                .add_systems(Update, |mut events: MessageReader<AiEvent>, mut heard: ResMut<Heard>| {
                    heard.0.extend(events.read().cloned())
                });
            more(app);
        });
        let mut game = Self { app, engine, guard: Entity::PLACEHOLDER, fox: Entity::PLACEHOLDER };
        game.guard = game.cube((Team(1), Sight { fov_degrees: 90.0, ..default() }, Brain::new("sentry")));
        game.fox = game.cube((Team(2), Name::new("fox"), Transform::from_xyz(0.0, 0.0, -10.0)));
        game
    }

    fn each() -> [Self; 2] {
        [Engine::Avian, Engine::Rapier].map(|engine| Self::new(engine, |_| {}))
    }

    /// An entity with a collider of 1 m.
    fn cube(&mut self, parts: impl Bundle) -> Entity {
        let mut entity = self.app.world_mut().spawn(Transform::default());
        match self.engine {
            Engine::Avian => entity.insert(avian3d::prelude::Collider::cuboid(1.0, 1.0, 1.0)),
            Engine::Rapier => entity.insert(bevy_rapier3d::prelude::Collider::cuboid(0.5, 0.5, 0.5)),
        };
        entity.insert(parts).id()
    }

    fn wall(&mut self) -> Entity {
        self.cube((Name::new("wall"), Transform::from_xyz(0.0, 0.0, -5.0)))
    }

    fn edit(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.app.world_mut().entity_mut(entity)
    }

    fn run(&mut self) -> &mut Self {
        (0..4).for_each(|_| self.app.update());
        self
    }

    fn of_guard<C: Component>(&self) -> &C {
        self.app.world().get(self.guard).unwrap()
    }

    #[track_caller]
    fn assert_sees(&mut self, sees: bool) {
        let target = *self.run().of_guard::<Target>();
        assert_eq!(target.is_sensed && target.entity == Some(self.fox), sees, "{:?}: {target:?}", self.engine);
    }

    fn until(&mut self, holds: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !holds(self.run()) {
            assert!(start.elapsed() < Duration::from_secs(60), "it never came to pass");
        }
    }
}

#[test]
fn results_and_messages_name_entities_even_one_that_is_gone() {
    for mut game in Game::each() {
        game.assert_sees(true);
        assert_eq!(**game.of_guard::<BrainState>(), "attack");
        game.edit(game.fox).despawn();
        assert_eq!(game.run().of_guard::<Target>().entity, None);
        let heard = &game.app.world().resource::<Heard>().0;
        let lost = heard
            .iter()
            .find(|it| matches!(it.event, Event::TargetLost { reason: LossReason::Despawned, .. }))
            .unwrap();
        assert_eq!((lost.agent, lost.other), (Some(game.guard), Some(game.fox)));
        assert_eq!(game.app.world().resource::<Hulldown>().shapes().sets().1.len(), 1);
    }
}

#[test]
fn a_late_wall_blocks_until_it_moves_is_glass_or_goes() {
    for mut game in Game::each() {
        let wall = game.run().wall();
        game.assert_sees(false);
        let why = game.app.world().resource::<Hulldown>().why(game.guard, game.fox).unwrap();
        assert_eq!(why.blocked_by.as_deref(), Some("wall"));
        game.edit(wall).insert(Obstacle { blocks_sight: Some(false), ..default() });
        game.assert_sees(true);
        game.edit(wall).remove::<Obstacle>();
        game.assert_sees(false);
        game.edit(wall).insert((avian3d::prelude::Sensor, bevy_rapier3d::prelude::Sensor));
        game.assert_sees(true);
        game.edit(wall).remove::<(avian3d::prelude::Sensor, bevy_rapier3d::prelude::Sensor)>();
        game.assert_sees(false);
        game.edit(wall).insert(Transform::from_xyz(3.0, 0.0, -5.0));
        game.assert_sees(true);
        game.edit(wall).insert(Transform::from_xyz(0.0, 0.0, -5.0));
        game.run().edit(wall).despawn();
        game.assert_sees(true);
    }
}

#[test]
fn a_parents_scale_and_motion_reach_its_childs_collider() {
    for mut game in Game::each() {
        let house =
            game.app.world_mut().spawn((Transform::from_xyz(1.0, 0.0, -5.0), avian3d::prelude::RigidBody::Static)).id();
        game.cube((ChildOf(house), Transform::from_xyz(0.1, 0.0, 0.0)));
        game.assert_sees(true);
        game.edit(house).get_mut::<Transform>().unwrap().scale = Vec3::splat(4.0);
        game.assert_sees(false);
        game.edit(house).get_mut::<Transform>().unwrap().translation.y = 9.0;
        game.assert_sees(true);
    }
}

#[test]
fn a_mirrored_parent_mirrors_where_its_childs_collider_is_and_how_it_is_turned() {
    for mut game in Game::each() {
        let house = game.app.world_mut().spawn(Transform::from_xyz(2.0, 0.0, -3.0)).id();
        // A beam whose middle is 1 m to the right of the house, and which runs from there to the far right.
        let beam = Transform::from_xyz(1.0, 0.0, 0.0).with_rotation(bevy_hulldown::hulldown::math::rotation_y(0.6));
        let arm = game.app.world_mut().spawn((ChildOf(house), beam)).id();
        game.cube((ChildOf(arm), Transform::from_xyz(1.2, 0.0, 0.0)));
        game.assert_sees(true);
        game.edit(house).get_mut::<Transform>().unwrap().scale.x = -1.0;
        game.assert_sees(false);
    }
}

#[test]
fn a_wall_or_an_agent_that_is_disabled_is_not_there() {
    for mut game in Game::each() {
        let (wall, fox) = (game.wall(), game.fox);
        game.assert_sees(false);
        game.edit(wall).insert(Disabled);
        game.assert_sees(true);
        game.edit(fox).insert(Disabled);
        game.assert_sees(false);
        game.edit(fox).remove::<Disabled>();
        game.assert_sees(true);
        game.edit(wall).remove::<Disabled>();
        game.assert_sees(false);
    }
}

#[test]
fn a_disabled_rigid_body_takes_its_colliders_along_on_rapier_alone() {
    use {avian3d::prelude as avian, bevy_rapier3d::prelude as rapier};
    for mut game in Game::each() {
        let house = game.app.world_mut().spawn(Transform::from_xyz(0.0, 0.0, -5.0)).id();
        let is_rapier = matches!(game.engine, Engine::Rapier);
        match game.engine {
            Engine::Avian => _ = game.edit(house).insert((avian::RigidBody::Static, avian::RigidBodyDisabled)),
            Engine::Rapier => _ = game.edit(house).insert((rapier::RigidBody::Fixed, rapier::RigidBodyDisabled)),
        }
        game.cube(ChildOf(house));
        game.assert_sees(is_rapier);
        game.edit(house).remove::<(avian::RigidBodyDisabled, rapier::RigidBodyDisabled)>();
        game.assert_sees(false);
    }
}

#[test]
fn sight_passes_through_the_collision_layers_that_it_is_told_to_ignore() {
    use bevy_rapier3d::prelude::{CollisionGroups, Group};
    for mut game in Game::each() {
        let ignored = bevy_hulldown::hulldown::rapier3d::prelude::Group::GROUP_3;
        game.app.world_mut().resource_mut::<Hulldown>().ai_mut().set_ignored_groups(ignored);
        let wall = game.wall();
        game.assert_sees(false);
        let layers = avian3d::prelude::CollisionLayers::from_bits(4, u32::MAX);
        game.edit(wall).insert((layers, CollisionGroups::new(Group::GROUP_3, Group::ALL)));
        game.assert_sees(true);
    }
}

#[test]
fn an_agent_is_sensed_by_its_childrens_colliders_and_sees_through_its_own() {
    for mut game in Game::each() {
        game.cube((ChildOf(game.guard), Transform::from_xyz(0.0, 0.0, -2.0)));
        game.assert_sees(true);
        game.wall();
        game.assert_sees(false);
        game.cube((ChildOf(game.fox), Transform::from_xyz(0.0, 4.0, 0.0)));
        game.assert_sees(true);
    }
}

#[test]
fn changed_and_removed_components_count_and_bad_ones_change_nothing() {
    for mut game in Game::each() {
        let guard = game.guard;
        game.run().edit(guard).get_mut::<Sight>().unwrap().range = -1.0;
        game.assert_sees(true);
        *game.edit(guard).get_mut::<Sight>().unwrap().path_mut::<f32>("range").unwrap() = 5.0;
        game.assert_sees(false);
        game.edit(guard).insert(Sight::default());
        game.edit(game.fox).insert(Team(1));
        game.assert_sees(false);
        game.edit(game.fox).remove::<Team>();
        game.assert_sees(true);
        game.edit(guard).remove::<Sight>();
        game.assert_sees(false);
    }
}

#[test]
fn a_lamp_fills_a_meter_in_the_dark() {
    let mut game = Game::new(Engine::Avian, |app| _ = app.insert_resource(AmbientLevel(0.0)));
    game.edit(game.guard).insert(Awareness::default());
    let level = |game: &Game| game.of_guard::<Meters>().of(game.fox).map_or(0.0, |meter| meter.level);
    assert_eq!(level(game.run()), 0.0);
    let lamp = game.app.world_mut().spawn((Lamp::default(), ChildOf(game.fox))).id();
    let lit = level(game.run());
    game.edit(lamp).despawn();
    assert!(lit > 0.0 && level(game.run()) <= lit);
}

const PROFILE: &str = r#"
include = "base.toml"
kind = [{ name = "watch", extends = "base", brain = "bell" }]
[[brain]]
name = "bell"
state = [
  { name = "calm", transitions = [{ to = "ringing", when = "has_target and is_night" }] },
  { name = "ringing", do = ["ring"] },
]
"#;

#[derive(Resource)]
struct Night;

#[derive(Component)]
struct Rang;

#[test]
fn a_profile_with_systems_for_words_loads_and_reloads_and_a_bad_one_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("watch.ai.toml", PROFILE);
    write("base.toml", "kind = [{ name = 'base', sight.range = 20 }]");
    let mut game = Game::new(Engine::Avian, |app| {
        app.add_plugins(AssetPlugin { file_path: folder.path().display().to_string(), ..default() });
        app.add_condition("is_night", |_: In<Entity>, night: Option<Res<Night>>| night.is_some());
        app.add_action("ring", |In(entity): In<Entity>, mut commands: Commands| {
            commands.entity(entity).insert(Rang);
            Status::Running
        });
    });
    let server = game.app.world().resource::<AssetServer>().clone();
    game.edit(game.guard).remove::<(Sight, Brain)>().insert(Kind::new(server.load("watch.ai.toml"), "watch"));
    game.until(|game| **game.of_guard::<BrainState>() == "calm");
    game.assert_sees(true);
    game.app.insert_resource(Night);
    game.run();
    assert!(game.app.world().entity(game.guard).contains::<Rang>());

    let reloads = |game: &Game| game.app.world().resource_ref::<Assets<bevy_hulldown::Profile>>().last_changed();
    for (range, sees) in [("rnage = 5", true), ("range = 5", false)] {
        let before = reloads(&game);
        write("base.toml", &format!("kind = [{{ name = 'base', sight.{range} }}]"));
        server.reload("watch.ai.toml");
        game.until(|game| reloads(game) != before);
        game.assert_sees(sees);
        assert_eq!(**game.of_guard::<BrainState>(), "ringing");
    }
}

#[test]
fn a_profile_can_be_asked_for_while_the_app_is_built() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, AssetPlugin::default(), HulldownPlugin::default()));
    let profile: Handle<bevy_hulldown::Profile> = app.world().resource::<AssetServer>().load("guards.ai.toml");
    assert!(profile.path().is_some());
}

#[test]
fn one_line_records_the_game_or_its_last_seconds() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.mcap");
    for (plugin, frames) in
        [(RecordPlugin::to(&path), 35..41), (RecordPlugin::to(&path).last(Duration::from_millis(250)), 17..18)]
    {
        let mut game = Game::new(Engine::Rapier, |app| _ = app.add_plugins(plugin));
        (0..10).for_each(|_| _ = game.run());
        game.app.world_mut().reset_hulldown(0);
        game.app.world_mut().write_message(WriteRecent);
        game.app.update();
        drop(game);
        let mut recording = Recording::open(&path).unwrap();
        assert!(frames.contains(&recording.len()), "{}", recording.len());
        assert!(recording.frame(9).unwrap().agent_named("fox").is_some());
    }
}

#[test]
fn overlays_become_gizmos() {
    let mut game = Game::new(Engine::Rapier, |app| {
        app.add_plugins((
            AssetPlugin::default(),
            bevy::mesh::MeshPlugin,
            bevy::gizmos::GizmoPlugin,
            HulldownGizmosPlugin,
        ));
    });
    let ends = |game: &Game| {
        game.app
            .world()
            .resource::<Assets<GizmoAsset>>()
            .iter()
            .flat_map(|(_, it)| it.buffer().buffer().list_positions.clone())
            .collect::<Vec<_>>()
    };
    assert!(ends(game.run()).iter().any(|end| (end.with_y(0.0).length() - 30.0).abs() < 0.1), "the ring of its range");
    game.app.world_mut().resource_mut::<GizmoConfigStore>().config_mut::<HulldownGizmos>().0.enabled = false;
    assert_eq!(ends(game.run()), []);
}

/// Each engine at each frame rate, and each engine with time paused.
fn games_between_ticks() -> impl Iterator<Item = (Game, Option<u32>)> {
    [Some(30), Some(60), Some(144), Some(240), None].into_iter().flat_map(|rate| Game::each().map(|game| (game, rate)))
}

impl Game {
    /// Makes each change in `Update`, on a frame of its own, at so many frames a second or else while time is paused.
    fn change_in_update(&mut self, rate: Option<u32>, entities: &[Entity], change: fn(&mut EntityCommands)) {
        let mut left = entities.to_vec();
        self.run().app.add_systems(Update, move |mut commands: Commands| {
            if let Some(entity) = left.pop() {
                change(&mut commands.entity(entity));
            }
        });
        let frame = Duration::from_secs(1) / rate.unwrap_or(60);
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(frame));
        if rate.is_none() {
            self.app.world_mut().resource_mut::<Time<Virtual>>().pause();
        }
        (0..entities.len() + 8).for_each(|_| self.app.update());
        self.app.world_mut().resource_mut::<Time<Virtual>>().unpause();
        self.app.insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
        self.run();
    }

    /// Forty entities in a row, far behind the guard.
    fn row<B: Bundle>(&mut self, parts: impl Fn() -> B) -> Vec<Entity> {
        (0..40).map(|place| self.cube((parts(), Transform::from_xyz(place as f32 * 2.0, 0.0, 90.0)))).collect()
    }

    fn hulldown(&self) -> &Hulldown {
        self.app.world().resource()
    }
}

#[test]
fn despawned_agents_walls_and_lamps_go_at_any_frame_rate_and_in_a_pause() {
    for (mut game, rate) in games_between_ticks() {
        let counts = |game: &Game| {
            let (ai, (bodies, colliders)) = (game.hulldown().ai(), game.hulldown().shapes().sets());
            [ai.roster().ids().len(), bodies.len(), colliders.len(), ai.sensors().lights().count()]
        };
        let entities = [game.row(|| Team(2)), game.row(|| ()), game.row(Lamp::default)].concat();
        assert_eq!(counts(game.run()), [42, 42, 122, 40]);
        game.change_in_update(rate, &entities, |entity| entity.despawn());
        assert_eq!(counts(&game), [2, 2, 2, 0], "{:?} at {rate:?}", game.engine);
    }
}

#[test]
fn removed_components_count_at_any_frame_rate_and_in_a_pause() {
    use {avian3d::prelude as avian, bevy_rapier3d::prelude as rapier};
    for (mut game, rate) in games_between_ticks() {
        let counts = |game: &Game| {
            let (ai, (bodies, colliders)) = (game.hulldown().ai(), game.hulldown().shapes().sets());
            let agents = || ai.roster().ids().iter().filter_map(|&agent| ai.agent(agent));
            let obstacles = colliders.iter().filter_map(|(handle, _)| ai.sensors().obstacle(handle));
            [
                agents().filter(|it| it.senses.hearing.is_some()).count(),
                agents().filter(|it| it.profile.name.is_some()).count(),
                obstacles.filter(|it| it.blocks_sight == Some(false)).count(),
                colliders.iter().filter(|(_, it)| it.is_sensor()).count(),
                bodies.len(),
                colliders.len(),
            ]
        };
        let agents = game.row(|| (Hearing::default(), Name::new("ear")));
        let pane = || Obstacle { blocks_sight: Some(false), ..default() };
        let (glass, carts) = match game.engine {
            Engine::Avian => (game.row(|| (pane(), avian::Sensor)), game.row(|| avian::RigidBody::Kinematic)),
            Engine::Rapier => {
                (game.row(|| (pane(), rapier::Sensor)), game.row(|| rapier::RigidBody::KinematicPositionBased))
            }
        };
        assert_eq!(counts(game.run()), [40, 41, 40, 40, 82, 122]);
        game.change_in_update(rate, &[agents, glass].concat(), |entity| {
            entity.remove::<(Hearing, Name, Obstacle, avian::Sensor, rapier::Sensor)>();
        });
        game.change_in_update(rate, &carts, |entity| {
            entity.remove::<(avian::RigidBody, rapier::RigidBody, avian::Collider, rapier::Collider)>();
        });
        assert_eq!(counts(&game), [0, 1, 0, 0, 42, 82], "{:?} at {rate:?}", game.engine);
    }
}
