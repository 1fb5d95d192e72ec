//! Tanks and soldiers fight round a barn, on avian3d. It runs without a window.

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_hulldown::prelude::*;

fn main() -> AppExit {
    App::new()
        .add_plugins((MinimalPlugins, TransformPlugin, PhysicsPlugins::default(), HulldownPlugin::default()))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .add_systems(Startup, set_up)
        .add_systems(Update, watch)
        .run()
}

fn set_up(mut commands: Commands) {
    commands.spawn((RigidBody::Static, Collider::cuboid(90.0, 1.0, 60.0), Transform::from_xyz(0.0, -0.5, 0.0)));
    commands.spawn((RigidBody::Static, Collider::cuboid(6.0, 5.0, 8.0), Transform::from_xyz(0.0, 2.5, 6.0)));
    for (team, x) in [(1, -25.0), (2, 25.0)] {
        let at = |z| Transform::from_xyz(x, 1.0, z).looking_to(Vec3::X * -x, Vec3::Y);
        let named = |what| (Name::new(format!("{what} {team}")), Team(team));
        commands.spawn((named("tank"), Vehicle::tank(), Brain::new("assault"), at(0.0)));
        commands.spawn((named("soldier"), Character::soldier(), Brain::new("soldier"), at(-8.0)));
    }
}

fn watch(time: Res<Time>, all: Query<(&Name, &Life, Has<Vehicle>), Changed<Life>>, mut exit: MessageWriter<AppExit>) {
    for (name, _, is_tank) in all.iter().filter(|(_, life, _)| **life == Life::Dead) {
        println!("{:.1} s: {name} has fallen", time.elapsed_secs());
        exit.write_batch(is_tank.then_some(AppExit::Success));
    }
    assert!(time.elapsed_secs() < 120.0, "a tank should have fallen by now");
}
