//! The overlays of what hides agents and of what they leave behind: dense volumes, clues and tracks.

use hulldown_ai::Tint;
use rapier3d::math::Vec3;

use super::{Overlay, OverlayBuilder, Tag, Tinted, faded};
use crate::frame::AgentFrame;

/// With more clues than this in view, none is labelled.
const MOST_LABELS: usize = 24;

impl OverlayBuilder<'_> {
    pub(super) fn dense_volumes(&mut self) {
        let colour = self.overlays.palette.tint(Tint::Good, None);
        for piece in self.frame.pieces().filter(|_| self.overlays.shows(Overlay::Density)) {
            let Some(density) = piece.density.filter(|&density| density > 0.0) else { continue };
            let size = piece.form.compute_local_aabb().extents();
            if self.is_in_view(piece.pose.translation, size.length()) {
                let hidden = 1.0 - (-density * size.min_element().min(1e3)).exp();
                let colour = faded(colour, 0.08 + 0.3 * hidden);
                // Just above the floor, with which its underside would flicker.
                let pose = piece.pose.append_translation(Vec3::Y * 0.03);
                self.out.shapes.push(Tinted { form: piece.form.clone(), pose, colour });
            }
        }
    }

    pub(super) fn clues(&mut self) {
        let clues = self.frame.clues.iter().filter(|_| self.overlays.shows(Overlay::Clues));
        let clues: Vec<_> = clues.filter(|clue| self.is_in_view(clue.settings.position, 0.0)).collect();
        let colour = self.overlays.palette.tint(Tint::Danger, None);
        for clue in &clues {
            // Just above the floor that it mostly lies on.
            let at = clue.settings.position + Vec3::Y * 0.03;
            let rim = [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Z, Vec3::X].map(|corner| at + corner * 0.45);
            self.out.path(rim, (colour, 1.8));
            if clue.noticed_by.iter().any(|&agent| self.selected.is_none() || self.is_selected(agent)) {
                self.out.fan(at, &rim, faded(colour, 0.8), faded(colour, 0.8));
            }
            if clues.len() <= MOST_LABELS {
                self.out.tags.push(Tag { title: vec![(clue.label().to_owned(), colour)], ..Tag::at(at) });
            }
        }
    }

    pub(super) fn tracks(&mut self, agent: &AgentFrame) {
        let memory = agent.setup.handling.memory.as_ref().filter(|_| self.overlays.shows(Overlay::Tracks));
        let Some(memory) = memory else { return };
        let solid = self.team_colour(agent);
        for track in
            agent.tracks.iter().filter(|track| track.time < self.frame.time || agent.senses(track.agent).is_none())
        {
            let age = self.frame.time.saturating_sub(track.time);
            let left = 1.0 - age.div_duration_f32(memory.forget_after).min(1.0);
            let pen = (faded(solid, self.emphasis(agent.id) * (0.1 + 0.9 * left)), 1.8);
            let half = self.frame.agent(track.agent).map_or(0.5, AgentFrame::radius).max(0.5) * 0.7;
            let corners = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0), (1.0, 1.0)];
            self.out.path(corners.map(|(x, z)| track.position + Vec3::new(x, 0.0, z) * half), pen);
            // Where it would have been a second later.
            self.out.line(track.position, track.position + track.velocity, pen);
            if self.is_selected(agent.id)
                && self.overlays.team.is_none()
                && agent.target.as_ref().is_none_or(|target| target.agent() != track.agent)
            {
                let words = format!("{}, {:.0} s ago", self.frame.name(track.agent), age.as_secs_f32());
                self.out.tags.push(Tag { title: vec![(words, solid)], ..Tag::at(track.position) });
            }
        }
    }
}
