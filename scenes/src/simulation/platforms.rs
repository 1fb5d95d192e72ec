//! Obstacles that follow a `path`, and the links that are tied to them.

use std::time::Duration;

use hulldown::Vec3;

use super::Simulation;

impl Simulation {
    /// Adds the links of an obstacle that has come, or removes those of one that has gone.
    pub(super) fn tie_links(&mut self, obstacle: usize) {
        let definition = self.scene.definition();
        for (name, _) in definition.platforms.iter().filter(|&&(_, platform)| platform == obstacle) {
            let link = definition.level.links().find(|(other, _)| other == name).map(|(_, link)| link.clone());
            match link.zip(self.state.obstacles[obstacle]) {
                // It has been checked.
                Some((link, platform)) => _ = self.world.set_platform_link(name, link, platform),
                None => _ = self.world.level_mut().remove_link(name),
            }
        }
    }

    /// With a `dt`, gives each the velocity that takes it to its place for the next tick. Without, puts it exactly there.
    pub(super) fn move_platforms(&mut self, dt: Option<Duration>) {
        let (definition, now) = (self.scene.definition(), self.scene.time_of(self.state.ticks));
        for &index in &definition.moving_obstacles {
            let collider = self.state.obstacles.get(index).and_then(|&handle| self.physics.colliders.get(handle?));
            let body = collider.and_then(|it| it.parent()).and_then(|body| self.physics.bodies.get_mut(body));
            let place = definition.obstacles[index].motion.as_ref().and_then(|motion| motion.at(now, now));
            match (body, place, dt) {
                (Some(body), Some((place, _)), Some(dt)) => {
                    let velocity = (place - body.translation()) / dt.as_secs_f32();
                    body.set_linvel(if dt.is_zero() { Vec3::ZERO } else { velocity }, true);
                }
                (Some(body), Some((place, _)), None) => body.set_translation(place, true),
                _ => {}
            }
        }
    }
}
