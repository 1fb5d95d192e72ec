//! The player's controls.

use bevy::prelude::*;
use bevy_hulldown::prelude::*;

use crate::picture::MainCamera;

/// The gun aims at this height above the ground, which is that of a hull.
const AIM_HEIGHT: f32 = 1.2;

#[derive(Component)]
#[require(ManualOrders)]
pub struct Player;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (drive, aim));
}

fn drive(
    keys: Res<ButtonInput<KeyCode>>,
    buttons: Res<ButtonInput<MouseButton>>,
    mut orders: Single<&mut ManualOrders>,
) {
    let axis = |plus, minus| f32::from(keys.pressed(plus)) - f32::from(keys.pressed(minus));
    orders.throttle = axis(KeyCode::KeyW, KeyCode::KeyS);
    orders.steer = axis(KeyCode::KeyA, KeyCode::KeyD);
    orders.fire = buttons.pressed(MouseButton::Left);
}

fn aim(
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform), With<MainCamera>>,
    player: Single<(&mut ManualOrders, &Parts)>,
    places: Query<&GlobalTransform>,
) {
    let ((camera, view), (mut orders, parts)) = (*camera, player.into_inner());
    let ray = window.cursor_position().and_then(|cursor| camera.viewport_to_world(view, cursor).ok());
    // The parts of a tank are its hull, its turret and its barrel.
    if let Some((ray, barrel)) = ray.zip(places.get(parts[2]).ok()) {
        // The camera looks straight down.
        orders.aim = (ray.origin.with_y(AIM_HEIGHT) - barrel.translation()).try_normalize();
    }
}
