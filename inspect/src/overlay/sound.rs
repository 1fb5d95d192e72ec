//! The overlay of noises: their rings, and their ways to those who heard them.

use std::time::Duration;

use hulldown_ai::Tint;
use rapier3d::math::Vec3;

use super::{Colour, Overlay, OverlayBuilder, Tag, faded};
use crate::frame::SoundFrame;

impl OverlayBuilder<'_> {
    pub(super) fn noises(&mut self) {
        if !self.overlays.shows(Overlay::Noise) {
            return;
        }
        self.frame.sounds.iter().for_each(|sound| self.sound(sound));
    }

    fn sound(&mut self, made: &SoundFrame) {
        let Some(position) = made.sound.position else { return };
        let was_heard = made.listeners.iter().any(|listener| self.is_selected(listener.agent));
        let is_shown = made.sound.maker.map_or(self.is_in_view(position, made.reach), |maker| self.in_detail(maker));
        if !(is_shown || was_heard) {
            return;
        }
        self.ring(position, made.reach, made.time);
        let (colour, freshness) = (self.noise_colour(), 1.0 - self.age(made.time));
        for listener in &made.listeners {
            if self.in_detail(listener.agent) {
                let pen =
                    (faded(colour, freshness.sqrt() * self.emphasis(listener.agent)), 1.0 + 2.0 * listener.strength);
                let way = [listener.ear].into_iter().chain(listener.corners.iter().copied()).chain([position]);
                self.out.path(way, pen);
                listener.corners.iter().for_each(|&corner| self.out.line(corner, corner, (pen.0, 5.0)));
            }
        }
        if let Some(tag) = made.sound.tag.as_ref().filter(|_| !self.crowded || was_heard) {
            self.out.tags.push(Tag { title: vec![(tag.to_string(), colour)], ..Tag::at(position) });
        }
    }

    fn ring(&mut self, position: Vec3, reach: f32, time: Duration) {
        let (age, colour) = (self.age(time), self.noise_colour());
        let spread = 1.0 - (1.0 - age).powi(2) * 0.97;
        self.out.arc(position, reach * spread, 1.0, (faded(colour, 0.6 * (1.0 - age)), 1.5));
        self.out.line(position, position, (faded(colour, 1.0 - age), 5.0));
    }

    /// In seconds, up to 1.
    fn age(&self, time: Duration) -> f32 {
        self.frame.time.saturating_sub(time).as_secs_f32().min(1.0)
    }

    fn noise_colour(&self) -> Colour {
        self.overlays.palette.tint(Tint::Warning, None)
    }
}
