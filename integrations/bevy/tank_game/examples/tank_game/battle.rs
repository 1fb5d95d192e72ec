//! The village, the tanks, and who has won.

use avian3d::prelude::*;
use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use bevy_hulldown::prelude::*;

use crate::player::Player;

/// The width and the length of the field, in metres.
pub const FIELD: Vec2 = Vec2::new(200.0, 130.0);
/// The team of the player and the ally, as the profile has it.
pub const OUR_TEAM: u8 = 1;

/// The x and z of each, its width and length, and its turn in degrees.
const HOUSES: [[f32; 5]; 12] = [
    [-4.0, -14.0, 16.0, 8.0, 10.0],
    [5.0, 15.0, 15.0, 8.0, 10.0],
    [-28.0, 20.0, 8.0, 13.0, -20.0],
    [29.0, -20.0, 8.0, 13.0, -20.0],
    [-38.0, -27.0, 8.0, 8.0, 30.0],
    [40.0, 30.0, 8.0, 8.0, 30.0],
    [-45.0, -2.0, 7.0, 12.0, 0.0],
    [46.0, 4.0, 7.0, 12.0, 0.0],
    [-62.0, 36.0, 7.0, 10.0, 5.0],
    [62.0, -32.0, 7.0, 10.0, 5.0],
    [-18.0, 46.0, 9.0, 7.0, 40.0],
    [20.0, -46.0, 9.0, 7.0, 40.0],
];

/// The kind of each in the profile, and its x and z.
const TANKS: [(&str, f32, f32); 5] = [
    ("player", -70.0, 10.0),
    ("ally", -66.0, -14.0),
    ("assault", 72.0, -12.0),
    ("defensive", 64.0, 24.0),
    ("tactical", 86.0, 4.0),
];

/// A box of the level, with its size.
#[derive(Component)]
pub struct Block(pub Vec3);

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, (build_village, spawn_tanks));
    app.add_systems(Update, ((start_again, spawn_tanks).chain().run_if(input_just_pressed(KeyCode::KeyR)), tell_score));
}

fn build_village(mut commands: Commands) {
    let mut block = |name: &'static str, size: Vec3, at: Transform| {
        commands.spawn((Name::new(name), Block(size), RigidBody::Static, Collider::cuboid(size.x, size.y, size.z), at));
    };
    block("ground", Vec3::new(FIELD.x, 1.0, FIELD.y), Transform::from_xyz(0.0, -0.5, 0.0));
    for side in [-0.5, 0.5] {
        block("wall", Vec3::new(FIELD.x, 3.0, 1.0), Transform::from_xyz(0.0, 1.5, FIELD.y * side));
        block("wall", Vec3::new(1.0, 3.0, FIELD.y), Transform::from_xyz(FIELD.x * side, 1.5, 0.0));
    }
    for [x, z, width, length, turn] in HOUSES {
        let at = Transform::from_xyz(x, 3.0, z);
        let turn = bevy_hulldown::hulldown::math::rotation_y(turn.to_radians());
        block("house", Vec3::new(width, 6.0, length), at.with_rotation(turn));
    }
}

fn spawn_tanks(mut commands: Commands, assets: Res<AssetServer>) {
    for (kind, x, z) in TANKS {
        let at = Transform::from_xyz(x, 1.0, z).looking_to(Vec3::X * -x, Vec3::Y);
        let mut tank = commands.spawn((Name::new(kind), Kind::new(assets.load("tanks.ai.toml"), kind), at));
        tank.insert(Visibility::default());
        if kind == "player" {
            tank.insert(Player);
        }
    }
}

fn start_again(world: &mut World) {
    for tank in world.query_filtered::<Entity, With<Kind>>().iter(world).collect::<Vec<_>>() {
        world.despawn(tank);
    }
    let seed = world.resource::<Time>().elapsed().as_millis() as u64;
    world.reset_hulldown(seed);
}

fn tell_score(
    mut window: Single<&mut Window>,
    health: Single<&HitPoints, With<Player>>,
    tanks: Query<(&Kind, &Life), Without<Player>>,
) {
    let enemies = tanks.iter().filter(|(kind, life)| kind.name != "ally" && **life == Life::Living).count();
    let title = match enemies {
        _ if health.0 <= 0.0 => "You have lost. R starts again.".to_owned(),
        0 => "You have won. R starts again.".to_owned(),
        _ => format!("Health {:.0}, enemies {enemies}. WASD drives, the mouse fires, Tab switches overlays.", health.0),
    };
    if window.title != title {
        window.title = title;
    }
}
