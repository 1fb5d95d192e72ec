//! The visualizer's overlays, in the game.

use bevy::prelude::*;
use hulldown::overlay::{Line, Overlays};
use hulldown::{Explainer, FrameCapture};

use crate::Hulldown;

/// Draws cones, rings, targets, meters and all other overlays with gizmos. Add it after [`HulldownPlugin`](crate::HulldownPlugin).
#[derive(Clone, Copy, Debug, Default)]
pub struct HulldownGizmosPlugin;

/// The group of those gizmos. While it is switched off, they cost nothing.
#[derive(GizmoConfigGroup, Reflect, Debug, Default)]
pub struct HulldownGizmos;

/// Which overlays are drawn, and for whom.
#[derive(Resource, Clone, Debug, Default, Deref, DerefMut)]
pub struct ShownOverlays(pub Overlays);

#[derive(Resource, Default)]
struct Lines(Vec<Line>);

impl Plugin for HulldownGizmosPlugin {
    fn build(&self, app: &mut App) {
        app.init_gizmo_group::<HulldownGizmos>().init_resource::<ShownOverlays>().init_resource::<Lines>();
        app.add_systems(PostUpdate, (trace, draw).chain());
    }
}

/// A frame may hold many ticks or none, and only the last is drawn.
fn trace(
    mut hulldown: ResMut<Hulldown>,
    (shown, configs): (Res<ShownOverlays>, Res<GizmoConfigStore>),
    mut lines: ResMut<Lines>,
    (mut capture, mut explainer): (Local<FrameCapture>, Local<Explainer>),
) {
    let is_stale = hulldown.is_changed() || shown.is_changed() || configs.is_changed();
    if is_stale && configs.config::<HulldownGizmos>().0.enabled {
        hulldown.ai_mut().set_explaining(true);
        lines.0 = shown.draw(&hulldown.frame(&mut capture), &mut explainer).all_lines();
    }
}

fn draw(lines: Res<Lines>, mut gizmos: Gizmos<HulldownGizmos>) {
    for line in &lines.0 {
        let [red, green, blue, alpha] = line.colour;
        // A line of no length is a dot.
        let to = if line.from == line.to { line.to + Vec3::Y * 0.05 } else { line.to };
        gizmos.line(line.from, to, Color::srgba_u8(red, green, blue, alpha));
    }
}
