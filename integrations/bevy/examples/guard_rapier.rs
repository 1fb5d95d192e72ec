//! A guard who patrols, notices, chases and searches, on bevy_rapier3d. It runs without a window.

use bevy::prelude::*;
use bevy_hulldown::prelude::*;
use bevy_rapier3d::prelude::*;

mod story;

fn main() {
    let mut app = App::new();
    app.add_plugins((
        story::headless,
        RapierPhysicsPlugin::<NoUserData>::default().in_fixed_schedule(),
        HulldownPlugin::default(),
    ));
    app.insert_resource(TimestepMode::Fixed { dt: 1.0 / 64.0, substeps: 1 });
    story::tell(app.add_systems(Startup, set_up));
}

fn set_up(mut commands: Commands) {
    commands.spawn((Collider::cuboid(12.0, 0.5, 12.0), Transform::from_xyz(0.0, -0.5, 0.0)));
    commands.spawn((Name::new("wall"), Collider::cuboid(7.0, 1.5, 0.2), Transform::from_xyz(0.0, 1.5, -4.0)));
    commands.spawn((
        (Name::new("guard"), Team(1), Brain::new("guard"), FollowsOrders),
        Patrol(vec![Vec3::new(-6.0, 0.0, 6.0), Vec3::new(6.0, 0.0, 6.0)]),
        (RigidBody::KinematicPositionBased, Collider::capsule_y(0.6, 0.3), Transform::from_xyz(0.0, 0.9, 6.0)),
    ));
    commands.spawn((
        Name::new("thief"),
        Team(2),
        RigidBody::KinematicPositionBased,
        Collider::capsule_y(0.6, 0.3),
        Transform::from_xyz(0.0, 0.9, -5.0),
    ));
}
