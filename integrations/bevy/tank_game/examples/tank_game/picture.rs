//! The camera, the models and the overlays. Bevy's 2D renderer draws them from above, since it is the quickest to build.

use bevy::camera::ScalingMode;
use bevy::camera::visibility::RenderLayers;
use bevy::input::common_conditions::input_just_pressed;
use bevy::prelude::*;
use bevy_hulldown::HulldownGizmos;
use bevy_hulldown::prelude::*;

use crate::battle::{Block, OUR_TEAM};
use crate::minimap;
use crate::player::Player;

pub const OURS: Color = Color::srgb(0.3, 0.6, 1.0);
pub const THEIRS: Color = Color::srgb(1.0, 0.55, 0.15);
pub const WRECK: Color = Color::srgb(0.05, 0.05, 0.05);
const GRASS: Color = Color::srgb(0.13, 0.18, 0.12);
const STONE: Color = Color::srgb(0.42, 0.39, 0.35);
/// How many metres fit into the height of the window.
const VIEW_HEIGHT: f32 = 90.0;

#[derive(Component)]
pub struct MainCamera;

/// The material of a tank's hull, and that of its turret and barrel.
#[derive(Component)]
struct Paint([Handle<ColorMaterial>; 2]);

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(Color::BLACK));
    app.add_systems(Startup, |mut commands: Commands| _ = commands.spawn((MainCamera, camera_from_above(VIEW_HEIGHT))));
    app.add_systems(Update, (model_blocks, model_tanks, blacken_wrecks, draw_shells, follow_player));
    app.add_systems(Update, switch_overlays.run_if(input_just_pressed(KeyCode::Tab)));
}

/// A camera that has north at the top, and so many metres from top to bottom.
pub fn camera_from_above(viewport_height: f32) -> impl Bundle {
    let scaling_mode = ScalingMode::FixedVertical { viewport_height };
    let projection =
        Projection::Orthographic(OrthographicProjection { scaling_mode, ..OrthographicProjection::default_2d() });
    (Camera2d, projection, Msaa::Off, Transform::from_xyz(0.0, 50.0, 0.0).looking_to(Vec3::NEG_Y, Vec3::NEG_Z))
}

fn model_blocks(
    mut commands: Commands,
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<ColorMaterial>>),
    blocks: Query<(Entity, &Block, &Transform), Added<Block>>,
) {
    for (entity, Block(size), at) in &blocks {
        let material = materials.add(if at.translation.y < 0.0 { GRASS } else { STONE });
        let layers = RenderLayers::default().with(minimap::LAYER);
        commands.entity(entity).insert((
            Mesh2d(meshes.add(Cuboid::from_size(*size))),
            MeshMaterial2d(material),
            layers,
        ));
    }
}

/// Puts a box round each shape of each part.
fn model_tanks(
    mut commands: Commands,
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<ColorMaterial>>),
    hulldown: Res<Hulldown>,
    tanks: Query<(Entity, &Parts), Without<Paint>>,
) {
    for (tank, parts) in &tanks {
        let Some(body) = hulldown.agent(tank).and_then(|agent| hulldown.body(agent)) else { continue };
        let colour = if is_ours(&hulldown, tank) { OURS } else { THEIRS };
        let paint = [colour.darker(0.12), colour.lighter(0.12)].map(|colour| materials.add(colour));
        for (index, (&entity, part)) in parts.iter().zip(body.parts()).enumerate() {
            commands.entity(entity).insert(Visibility::default());
            for shape in part.shapes {
                let bounds = shape.shape.compute_aabb(&shape.pose);
                commands.entity(entity).with_child((
                    Mesh2d(meshes.add(Cuboid::from_size(bounds.extents()))),
                    MeshMaterial2d(paint[index.min(1)].clone()),
                    Transform::from_translation(bounds.center()),
                ));
            }
        }
        commands.entity(tank).insert(Paint(paint));
    }
}

/// The profile gives the tanks their teams, so the entities have no `Team`.
pub fn is_ours(hulldown: &Hulldown, tank: Entity) -> bool {
    let member = hulldown.agent(tank).and_then(|agent| hulldown.ai().roster().get(agent));
    member.is_some_and(|member| member.profile().team == Some(OUR_TEAM))
}

fn blacken_wrecks(mut materials: ResMut<Assets<ColorMaterial>>, tanks: Query<(&Paint, &Life), Changed<Life>>) {
    for (Paint(paint), _) in tanks.iter().filter(|(_, life)| **life == Life::Dead) {
        for handle in paint {
            if let Some(mut material) = materials.get_mut(handle) {
                material.color = WRECK;
            }
        }
    }
}

fn draw_shells(hulldown: Res<Hulldown>, mut gizmos: Gizmos) {
    for shell in hulldown.shells() {
        gizmos.ray(shell.position, shell.velocity.normalize_or_zero() * -3.0, Color::srgb(1.0, 0.9, 0.4));
    }
}

fn follow_player(
    mut camera: Single<&mut Transform, With<MainCamera>>,
    player: Single<&Transform, (With<Player>, Without<MainCamera>)>,
) {
    camera.translation = player.translation.with_y(camera.translation.y);
}

fn switch_overlays(mut configs: ResMut<GizmoConfigStore>) {
    let (config, _) = configs.config_mut::<HulldownGizmos>();
    config.enabled = !config.enabled;
}
