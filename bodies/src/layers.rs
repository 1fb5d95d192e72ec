//! What bodies add to frames.

use hulldown_ai::{Ai, Layer, Tint};
use hulldown_core::Vec3;
use hulldown_nav::{DoorState, Level, Sweep, Volume};
use rapier3d::prelude::Pose;

use crate::shots::TIME_SHOWN;
use crate::units::Bodies;

/// A shell's trail shows this many seconds of its flight.
const TRAIL: f32 = 0.1;
/// Below this share of its health, an agent's bar turns red.
const BADLY_HURT: f32 = 0.35;

#[doc(hidden)]
impl Bodies {
    pub fn layers(&self, ai: &Ai) -> Vec<Layer> {
        let mut meshes = Layer::new("navmesh").hidden();
        for mesh in self.navigation.meshes() {
            mesh.shapes().for_each(|shape| _ = meshes.shape(shape, Pose::IDENTITY, Tint::Info));
            mesh.overfull_tiles().for_each(|tile| _ = meshes.label(tile.center(), "too many storeys for a navmesh"));
        }
        let mut layers = vec![self.shell_layer(), meshes];
        layers.extend(level_layers(self.navigation.level()));
        layers.extend(self.navigation.searches().iter().map(|(_, sweep, _)| search_layer(sweep)));
        layers.extend(self.attack_layer());
        for (agent, words) in self.units.iter().filter_map(|unit| Some((unit.agent, self.hold_up(ai, unit.agent)?))) {
            let mut layer = Layer::new(hulldown_ai::ROUTE_LAYER).about(agent);
            layer.note(words);
            layers.push(layer);
        }
        layers.extend(self.weapon_layers(ai).into_iter().chain(self.task_layers(ai)));
        for agent in ai.roster().ids() {
            let share = self.health(ai, *agent).zip(self.health_settings(*agent)).map(|(now, it)| now / it.greatest);
            if let Some(share) = share.filter(|&share| share > 0.0 && share < 1.0) {
                let mut bar = Layer::new("health").about(*agent);
                bar.bar(share, if share > BADLY_HURT { Tint::Good } else { Tint::Danger });
                layers.push(bar);
            }
        }
        layers
    }

    fn shell_layer(&self) -> Layer {
        let mut layer = Layer::new("shells");
        for shell in &self.shells {
            let trail = (shell.velocity * TRAIL).clamp_length_max(shell.position.distance(shell.origin));
            layer.line(shell.position - trail, shell.position, Tint::Warning).point(shell.position, Tint::Warning);
        }
        for (impact, age) in &self.recent_impacts {
            let tint = if impact.agent.is_some() { Tint::Danger } else { Tint::Warning };
            let radius = 0.5 + 2.5 * age.div_duration_f32(TIME_SHOWN).sqrt();
            layer.point(impact.shell.position, tint).ring(impact.shell.position, radius, tint);
        }
        layer
    }

    /// `None` if there are only vehicles, whose attacks are shells.
    fn attack_layer(&self) -> Option<Layer> {
        let mut layer = Layer::new("attacks");
        self.units.iter().for_each(|unit| unit.body.draw(&mut layer));
        for (stroke, _) in &self.recent_strokes {
            let tint = if stroke.has_hit { Tint::Danger } else { Tint::Warning };
            layer.line(stroke.from, stroke.to, tint).point(stroke.to, tint);
        }
        (!layer.marks.is_empty() || self.briefs.iter().any(|(_, brief)| brief.traits.hull.is_none())).then_some(layer)
    }
}

/// The places where a target could be. Those in a row become one line.
fn search_layer(sweep: &Sweep) -> Layer {
    let (spacing, mut layer) = (sweep.spacing(), Layer::new("search"));
    let places = sweep.places().map(|(point, likelihood)| (point + Vec3::Y * 0.05, likelihood >= 1.0));
    let mut places: Vec<_> = places.collect();
    places.sort_by_key(|(it, _)| [it.y / (spacing * 2.0), it.z / spacing, it.x / spacing].map(|it| it.floor() as i32));
    for row in places.chunk_by(|a, b| a.1 == b.1 && a.0.z == b.0.z && a.0.distance(b.0) < spacing * 1.5) {
        let ((first, is_unseen), half) = (row[0], Vec3::X * spacing * 0.4);
        layer.line(first - half, row[row.len() - 1].0 + half, if is_unseen { Tint::Danger } else { Tint::Neutral });
    }
    layer
}

/// One layer for areas, doors and links and one for temporary obstacles, where there are any.
fn level_layers(level: &Level) -> impl Iterator<Item = Layer> {
    let (mut features, mut obstacles) =
        (Layer::new("areas, doors and links"), Layer::new("temporary obstacles").hidden());
    for (_, area) in level.areas() {
        outline(&mut features, &area.volume, if &*area.kind == "forbidden" { Tint::Danger } else { Tint::Warning });
        features.label(area.volume.bounds().center(), &*area.kind);
    }
    for (name, door) in level.doors() {
        let (state, tint) = match door.state {
            DoorState::Open => ("open", Tint::Good),
            DoorState::Shut => ("shut", Tint::Warning),
            _ => ("locked", Tint::Danger),
        };
        outline(&mut features, &door.volume, tint);
        features.label(door.volume.bounds().center().with_y(door.volume.top), format!("{name}: {state}"));
    }
    for (_, link) in level.links() {
        features.line(link.from, link.to, Tint::Info).ring(link.from, 0.4, Tint::Info).point(link.to, Tint::Info);
        features.label(link.from.midpoint(link.to), link.kind.name());
        if link.both_ways {
            features.ring(link.to, 0.4, Tint::Info);
        }
    }
    level.obstacles().for_each(|(_, volume)| outline(&mut obstacles, volume, Tint::Danger));
    [features, obstacles].into_iter().filter(|layer| !layer.marks.is_empty())
}

fn outline(layer: &mut Layer, volume: &Volume, tint: Tint) {
    for y in [volume.bottom, volume.top] {
        layer.path(volume.outline.iter().chain(volume.outline.first()).map(|&[x, z]| Vec3::new(x, y, z)), tint);
    }
    for &[x, z] in volume.outline.iter().step_by(volume.outline.len().div_ceil(8)) {
        layer.line(Vec3::new(x, volume.bottom, z), Vec3::new(x, volume.top, z), tint);
    }
}
