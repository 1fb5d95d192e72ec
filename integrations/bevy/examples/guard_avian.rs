//! A guard who patrols, notices, chases and searches, on avian3d. It runs without a window.

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy_hulldown::prelude::*;

mod story;

fn main() {
    let mut app = App::new();
    app.add_plugins((story::headless, PhysicsPlugins::default(), HulldownPlugin::default()));
    story::tell(app.add_systems(Startup, set_up));
}

fn set_up(mut commands: Commands) {
    commands.spawn((RigidBody::Static, Collider::cuboid(24.0, 1.0, 24.0), Transform::from_xyz(0.0, -0.5, 0.0)));
    commands.spawn((
        Name::new("wall"),
        RigidBody::Static,
        Collider::cuboid(14.0, 3.0, 0.4),
        Transform::from_xyz(0.0, 1.5, -4.0),
    ));
    commands.spawn((
        (Name::new("guard"), Team(1), Brain::new("guard"), FollowsOrders),
        Patrol(vec![Vec3::new(-6.0, 0.0, 6.0), Vec3::new(6.0, 0.0, 6.0)]),
        (RigidBody::Kinematic, Collider::capsule(0.3, 1.2), Transform::from_xyz(0.0, 0.9, 6.0)),
    ));
    commands.spawn((
        Name::new("thief"),
        Team(2),
        RigidBody::Kinematic,
        Collider::capsule(0.3, 1.2),
        Transform::from_xyz(0.0, 0.9, -5.0),
    ));
}
