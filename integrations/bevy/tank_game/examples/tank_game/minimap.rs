//! A map in the corner, which shows of the enemy only what the player's team knows.

use bevy::camera::Viewport;
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use bevy_hulldown::TeamPicture;
use bevy_hulldown::hulldown::math::rotation_x;
use bevy_hulldown::prelude::*;

use crate::battle::{FIELD, OUR_TEAM};
use crate::picture::{OURS, THEIRS, WRECK, camera_from_above, is_ours};

/// The render layer of all that the map shows.
pub const LAYER: usize = 1;
/// The share of the window's height that the map takes.
const SHARE: f32 = 0.28;
/// The radius of a tank's mark, in metres.
const MARK: f32 = 3.5;

#[derive(GizmoConfigGroup, Reflect, Default)]
struct Marks;

pub fn plugin(app: &mut App) {
    app.insert_gizmo_config(Marks, GizmoConfig { render_layers: RenderLayers::layer(LAYER), ..default() });
    app.add_systems(Startup, spawn_map).add_systems(Update, (fit_into_corner, mark_ours, mark_theirs));
}

fn spawn_map(mut commands: Commands) {
    let camera = Camera { order: 1, clear_color: ClearColorConfig::None, ..default() };
    commands.spawn((TeamPicture::new(OUR_TEAM), camera, camera_from_above(FIELD.y + 1.0), RenderLayers::layer(LAYER)));
}

fn fit_into_corner(window: Single<&Window>, mut camera: Single<&mut Camera, With<TeamPicture>>) {
    let room = window.physical_size();
    let physical_size = (FIELD / FIELD.y * room.y as f32 * SHARE).as_uvec2().min(room).max(UVec2::ONE);
    camera.viewport =
        Some(Viewport { physical_position: room.saturating_sub(physical_size), physical_size, ..default() });
}

/// A circle that lies on the ground.
fn ring(gizmos: &mut Gizmos<Marks>, centre: Vec3, radius: f32, colour: Color) {
    gizmos.circle(Isometry3d::new(centre, rotation_x(90f32.to_radians())), radius, colour);
}

fn mark_ours(hulldown: Res<Hulldown>, tanks: Query<(Entity, &Transform, &Life)>, mut gizmos: Gizmos<Marks>) {
    for (_, at, life) in tanks.iter().filter(|&(tank, ..)| is_ours(&hulldown, tank)) {
        let colour = if *life == Life::Dead { WRECK } else { OURS };
        ring(&mut gizmos, at.translation, MARK, colour);
        gizmos.ray(at.translation, at.forward() * MARK * 2.0, colour);
    }
}

/// One whom nobody senses now is faint, and its ring grows with the uncertainty of where it is.
fn mark_theirs(hulldown: Res<Hulldown>, picture: Single<&TeamPicture>, mut gizmos: Gizmos<Marks>) {
    for (_, contact) in picture.iter().filter(|&(tank, _)| !is_ours(&hulldown, tank)) {
        let colour = THEIRS.with_alpha(if contact.is_sensed { 1.0 } else { 0.4 });
        ring(&mut gizmos, contact.position, contact.uncertainty.clamp(MARK, FIELD.y), colour);
    }
}
