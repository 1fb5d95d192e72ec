//! A guard in a Bevy game sees an intruder, loses it behind a barn, walks to where it was last seen, and gives up.
//!
//! It runs without a window. Add `DefaultPlugins`, a camera and meshes to watch it.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_rapier3d::prelude::*;
use hulldown::{Agent, AgentId, Ai, Sight};

const TICK: Duration = Duration::from_millis(20);

#[derive(Resource, Default, Deref, DerefMut)]
struct GameAi(Ai);

/// Makes an entity with a `RigidBody` an agent.
#[derive(Component)]
struct AgentSettings(Agent);

/// An entity has this from the tick on which rapier gives it a body.
#[derive(Component)]
struct Enlisted(AgentId);

#[derive(Message)]
struct AiEvent(hulldown::Event);

fn hulldown_plugin(app: &mut App) {
    app.init_resource::<GameAi>()
        .add_message::<AiEvent>()
        .insert_resource(Time::<Fixed>::from_duration(TICK))
        .insert_resource(TimestepMode::Fixed { dt: TICK.as_secs_f32(), substeps: 1 })
        .add_plugins(RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule())
        .add_systems(FixedUpdate, (enlist, update_ai, chase).chain().after(PhysicsSet::Writeback));
}

fn enlist(
    mut commands: Commands,
    mut ai: ResMut<GameAi>,
    recruits: Query<(Entity, &RapierRigidBodyHandle, &AgentSettings), Without<Enlisted>>,
) -> Result {
    for (entity, body, settings) in &recruits {
        let agent = ai.spawn(body.0, settings.0.clone().user_data(entity.to_bits()))?;
        commands.entity(entity).insert(Enlisted(agent));
    }
    Ok(())
}

fn update_ai(
    mut ai: ResMut<GameAi>,
    rapier: ReadRapierContext,
    time: Res<Time>,
    mut messages: MessageWriter<AiEvent>,
) -> Result {
    let rapier = rapier.single()?;
    ai.update(&rapier.rigidbody_set.bodies, &rapier.colliders.colliders, time.delta());
    messages.write_batch(ai.events().iter().cloned().map(AiEvent));
    Ok(())
}

/// Walks towards the target, which for a hidden one is where it was last seen.
fn chase(ai: Res<GameAi>, mut guards: Query<(&Enlisted, &Transform, &mut Velocity), With<Guard>>) {
    for (agent, transform, mut velocity) in &mut guards {
        let way = ai.target(agent.0).map(|target| target.position() - transform.translation);
        velocity.linear = way.unwrap_or(Vec3::ZERO).clamp_length_max(0.5);
    }
}

#[derive(Component)]
struct Guard;

fn set_up(mut commands: Commands) {
    commands.spawn((Collider::cuboid(30.0, 3.0, 1.0), Transform::from_xyz(30.0, 0.0, -9.0)));
    commands.spawn((
        Guard,
        AgentSettings(Agent::new().team(1).sight(Sight::new().range(80.0).fov_degrees(120.0)).brain("sentry")),
        RigidBody::KinematicVelocityBased,
        Velocity::zero(),
        Collider::ball(0.5),
        Transform::default(),
    ));
    commands.spawn((
        AgentSettings(Agent::new().team(2)),
        RigidBody::KinematicVelocityBased,
        Velocity::linear(Vec3::X * 4.0),
        Collider::ball(0.5),
        Transform::from_xyz(-8.0, 0.0, -15.0),
    ));
}

/// The states that the guard has been in.
#[derive(Resource, Default)]
struct States(Vec<String>);

fn report(ai: Res<GameAi>, mut messages: MessageReader<AiEvent>, mut states: ResMut<States>) {
    for message in messages.read() {
        if let hulldown::Event::StateChanged { to, why, .. } = &message.0 {
            println!("{:.2?}: {to}, because {why}", ai.clock().time());
            states.0.push(to.to_string());
        }
    }
}

fn main() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, hulldown_plugin))
        .init_resource::<States>()
        .add_systems(Startup, set_up)
        .add_systems(Update, report);

    // A game would call `app.run()`. This runs ten seconds as fast as it can, and checks what came of them.
    app.insert_resource(TimeUpdateStrategy::ManualDuration(TICK));
    app.finish();
    app.cleanup();
    (0..500).for_each(|_| app.update());

    let world = app.world_mut();
    assert_eq!(world.resource::<States>().0, ["attack", "search", "idle"]);
    let (guard, transform) =
        world.query_filtered::<(Entity, &Transform), With<Guard>>().single(world).expect("a guard");
    assert!(transform.translation.z < -2.0, "it has walked after the intruder");

    world.despawn(guard);
    app.update();
    app.update();
    assert_eq!(app.world().resource::<GameAi>().roster().ids().len(), 1, "an agent goes with its entity");
}
