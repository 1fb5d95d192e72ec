//! The overlays of sight: cones, zones and rings.

use std::f32::consts::PI;

use hulldown_core::Life;
use hulldown_sensors::Sight;
use rapier3d::math::{Pose, Vec3};

use super::{Overlay, OverlayBuilder, faded};
use crate::frame::AgentFrame;
use crate::why::{Explainer, Scope};
use hulldown_ai::Tint;

/// The slice through a cone that is drawn.
pub(super) struct Slice {
    forward: Vec3,
    right: Vec3,
    pub half_angle: f32,
}

impl Slice {
    /// The level slice, which is where other agents mostly are; or, for a cone that looks far up or down, the slice
    /// through its axis.
    pub(super) fn of(eye: &Pose, sight: &Sight) -> Self {
        let (axis, half) = (eye.rotation * Vec3::NEG_Z, (sight.fov_degrees / 2.0).to_radians());
        let half_height = sight.vertical_fov_degrees.map_or(half, |fov| (fov / 2.0).to_radians());
        let pitch = axis.y.clamp(-1.0, 1.0).asin().abs();
        let forward = axis.with_y(0.0).normalize_or(Vec3::NEG_Z);
        let half_angle = match sight.vertical_fov_degrees {
            _ if pitch > half_height * 0.6 => {
                return Self { forward: axis, right: eye.rotation * Vec3::X, half_angle: half };
            }
            None if half < PI => (half.cos() / pitch.cos()).clamp(-1.0, 1.0).acos(),
            _ => half,
        };
        Self { forward, right: forward.cross(Vec3::Y), half_angle }
    }

    pub(super) fn direction(&self, angle: f32) -> Vec3 {
        self.forward * angle.cos() + self.right * angle.sin()
    }

    /// How far the eye sees at each angle, with more samples at the edges of walls, so that shadows are sharp.
    pub(super) fn trace(&self, step_degrees: f32, reach: impl Fn(Vec3) -> f32) -> Vec<(f32, f32)> {
        // Just inside the cone, since its very edge may round to either side.
        let half = self.half_angle * 0.999;
        let steps = ((2.0 * half.to_degrees() / step_degrees).ceil() as u32).clamp(2, 720);
        let sample = |angle| (angle, reach(self.direction(angle)));
        let mut rim: Vec<(f32, f32)> = Vec::new();
        for step in 0..=steps {
            let next = sample(half * (2.0 * step as f32 / steps as f32 - 1.0));
            if let Some(&last) = rim.last() {
                refine(&mut rim, last, next, 4, &sample);
            }
            rim.push(next);
        }
        rim
    }
}

fn refine(
    rim: &mut Vec<(f32, f32)>,
    from: (f32, f32),
    to: (f32, f32),
    depth: u32,
    sample: &impl Fn(f32) -> (f32, f32),
) {
    if depth > 0 && (from.1 - to.1).abs() > 0.06 * from.1.max(to.1) {
        let middle = sample(from.0.midpoint(to.0));
        refine(rim, from, middle, depth - 1, sample);
        rim.push(middle);
        refine(rim, middle, to, depth - 1, sample);
    }
}

fn working_sight(agent: &AgentFrame) -> Option<(&Sight, Pose)> {
    agent.setup.sight.as_ref().zip(agent.eye).filter(|_| agent.setup.profile.life == Life::Living)
}

impl OverlayBuilder<'_> {
    pub(super) fn cones(&mut self, agents: &[&AgentFrame], explainer: &mut Explainer) {
        // Those that see all round would flood the picture, so they get only their ring unless they are selected.
        let has_cone = |agent: &&AgentFrame| {
            let narrow = |sight: &Sight| sight.fov_degrees < 360.0 || self.is_selected(agent.id);
            working_sight(agent).is_some_and(|(sight, _)| narrow(sight))
        };
        let agents: Vec<&AgentFrame> = agents.iter().copied().filter(has_cone).collect();
        if agents.is_empty() {
            return;
        }
        let replay = explainer.replay(self.frame, Scope::of_sight(&agents, &[]));
        // Many cones overlap, so each is fainter.
        let thinning = (2.5 / agents.len() as f32).sqrt().min(1.0);
        for agent in &agents {
            let Some((sight, eye)) = working_sight(agent) else { continue };
            let zones = sight.zones.iter().map(|zone| (zone.as_sight(sight), zone.gain.clamp(0.25, 1.0)));
            for (cone, gain) in zones.chain([(sight.clone(), 1.0)]) {
                let (slice, selected) = (Slice::of(&eye, &cone), self.is_selected(agent.id));
                let reach = |direction| replay.sight_distance(agent.id, direction, cone.range).unwrap_or(0.0);
                let samples = slice.trace(if selected { 1.5 } else { 4.0 }, reach);
                let apex = eye.translation;
                let rim: Vec<Vec3> =
                    samples.iter().map(|&(angle, reach)| apex + slice.direction(angle) * reach).collect();

                let colour = self.team_colour(agent);
                let strength = self.emphasis(agent.id) * if selected { 1.0 } else { thinning };
                let (inner, outer) = if selected { (0.3, 0.16) } else { (0.32, 0.06) };
                self.out.fan(
                    apex,
                    &rim,
                    faded(colour, inner * strength * gain),
                    faded(colour, outer * strength * gain),
                );
                let corner = (slice.half_angle < PI).then_some(apex);
                let (opacity, width) = if selected { (0.85, 1.2) } else { (0.4 * strength, 1.0) };
                let pen = (faded(colour, opacity * gain.sqrt()), width);
                self.out.path(corner.into_iter().chain(rim).chain(corner), pen);
            }
        }
    }

    pub(super) fn ranges(&mut self, agent: &AgentFrame) {
        let Some((sight, eye)) = working_sight(agent).filter(|_| self.overlays.shows(Overlay::Ranges)) else { return };
        let (centre, colour) = (eye.translation, self.team_colour(agent));
        if !self.is_selected(agent.id) {
            if sight.fov_degrees >= 360.0 || !self.overlays.shows(Overlay::Cones) {
                self.out.arc(centre, sight.range, 1.0, (faded(colour, 0.35 * self.emphasis(agent.id)), 1.0));
            }
            return;
        }
        self.out.arc(centre, sight.range, 1.0, (faded(colour, 0.75), 1.5));
        if let Some(lose_range) = sight.lose_range.filter(|&lose_range| lose_range > sight.range) {
            self.out.dashed_ring(centre, lose_range, 0.6, (faded(colour, 0.6), 1.2));
        }
        if let Some(fire_range) = agent.setup.fire_range() {
            self.out.dashed_ring(centre, fire_range, 0.2, (self.overlays.palette.tint(Tint::Danger, None), 2.0));
        }
    }
}
