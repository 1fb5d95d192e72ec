//! The overlays of the handler: targets, last-known positions, stares and cursors.

use std::f32::consts::TAU;

use rapier3d::math::Vec3;

use super::{Overlay, OverlayBuilder, Tag, faded};
use crate::frame::AgentFrame;
use hulldown_ai::Tint;

impl OverlayBuilder<'_> {
    pub(super) fn target_line(&mut self, agent: &AgentFrame) {
        let Some(target) = agent.target.as_ref().filter(|target| target.is_located()) else { return };
        if !self.overlays.shows(Overlay::Targets) || !self.watches(agent.id) {
            return;
        }
        let Some(to) = target.last_known().or_else(|| Some(self.frame.agent(target.agent())?.centre)) else { return };
        let (colour, strength) = (self.team_colour(agent), self.emphasis(agent.id));
        if !self.in_detail(agent.id) {
            if target.is_sensed() {
                self.out.line(agent.centre, to, (faded(colour, 0.45 * strength), 1.0));
            }
            return;
        }
        // Each keeps to its right, so that two who target each other show two lines.
        let ahead = (to - agent.centre).normalize_or_zero();
        let aside = ahead.cross(Vec3::Y) * agent.radius() * 0.2;
        let (from, to) = (agent.centre + aside, to + aside);
        if target.last_known().is_none() {
            let pen = (faded(colour, strength), if target.in_fire_range() { 2.5 } else { 1.2 });
            self.out.line(from, to, pen);
            let (tip, size) = (from.lerp(to, 0.42), (from.distance(to) * 0.05).min(agent.radius()));
            let wing = ahead.cross(Vec3::Y) * size * 0.5;
            self.out.path([tip - ahead * size + wing, tip, tip - ahead * size - wing], pen);
        } else {
            self.out.dashes(from, to, (faded(colour, 0.8 * strength), 1.2));
        }
    }

    pub(super) fn last_known(&mut self, agent: &AgentFrame) {
        let Some(target) = agent.target.as_ref().filter(|_| self.overlays.shows(Overlay::LastKnown)) else { return };
        let Some(place) = target.last_known() else { return };
        let radius = self.frame.agent(target.agent()).map_or(1.0, AgentFrame::radius).max(0.9);
        let (solid, strength) = (self.team_colour(agent), self.emphasis(agent.id));
        let colour = faded(solid, strength);
        self.out.cross(place, radius * 0.6, (colour, 2.0));
        self.out.arc(place, radius, 1.0, (faded(solid, 0.4 * strength), 1.0));
        let words = match target.lose_in().zip(target.lose_timer()) {
            Some((left, (_, whole))) => {
                self.out.arc(place, radius, left.div_duration_f32(whole).min(1.0), (colour, 3.0));
                format!("{:.1} s", left.as_secs_f32())
            }
            None if target.is_held() => "held".to_owned(),
            None => return,
        };
        if self.selected.is_none() || self.is_selected(agent.id) {
            self.out.tags.push(Tag { title: vec![(words, solid)], ..Tag::at(place) });
        }
    }

    pub(super) fn investigation(&mut self, agent: &AgentFrame) {
        // One that has a target is busy with that.
        let shown = self.overlays.shows(Overlay::Awareness) && agent.target.is_none();
        let Some(place) = agent.investigate.filter(|_| shown) else { return };
        let solid = self.overlays.palette.tint(Tint::Warning, None);
        let colour = faded(solid, 0.8 * self.emphasis(agent.id));
        self.out.dashes(agent.centre, place, (colour, 1.0));
        self.out.arc(place, agent.radius().max(0.6), 1.0, (colour, 1.5));
        self.out.tags.push(Tag { title: vec![("?".to_owned(), solid)], ..Tag::at(place) });
    }

    pub(super) fn stare(&mut self, agent: &AgentFrame) {
        let Some(stare) = agent.stare.as_ref().filter(|_| self.overlays.shows(Overlay::Stare)) else { return };
        let Some(settings) = agent.setup.handling.stare.as_ref().filter(|_| stare.is_enabled()) else { return };
        let Some(starer) = agent.target.as_ref().and_then(|target| self.frame.agent(target.agent())) else { return };
        let Some(axis) = starer.aim.try_normalize() else { return };
        let tint = if stare.is_in_cone() { Tint::Danger } else { Tint::Neutral };
        let (colour, strength) = (self.overlays.palette.tint(tint, None), self.emphasis(agent.id));
        let (apex, length) = (starer.centre, agent.centre.distance(starer.centre));
        let right = axis.cross(Vec3::Y).normalize_or(Vec3::X);
        let half = settings.half_angle_degrees.to_radians().min(TAU / 4.0);
        let direction = |step: i32| (half * step as f32 / 6.0).sin_cos();
        let rim: Vec<Vec3> =
            (-6..=6).map(direction).map(|(sin, cos)| apex + (axis * cos + right * sin) * length).collect();
        if stare.is_in_cone() {
            self.out.fan(apex, &rim, faded(colour, 0.25 * strength), faded(colour, 0.1 * strength));
            self.out.line(apex, apex + starer.aim * length, (faded(colour, strength), 1.5));
        }
        let opacity = if stare.is_in_cone() { 0.8 } else { 0.35 };
        self.out.path([apex].into_iter().chain(rim).chain([apex]), (faded(colour, opacity * strength), 1.0));
    }

    pub(super) fn cursor(&mut self, agent: &AgentFrame) {
        let marked = agent.marked.filter(|_| self.overlays.shows(Overlay::Cursor));
        let Some(marked) = marked.and_then(|marked| self.frame.agent(marked)) else { return };
        let bounds = marked.bounds();
        let half = bounds.half_extents() * 1.15;
        let pen = (self.overlays.palette.tint(Tint::Warning, None), 2.5);
        for corner in 0..8 {
            let signs = Vec3::from_array([1, 2, 4].map(|bit| if corner & bit == 0 { -1.0 } else { 1.0 }));
            let corner = bounds.center() + half * signs;
            for axis in Vec3::AXES {
                self.out.line(corner, corner - axis * signs * half * 0.5, pen);
            }
        }
    }

    /// Crosses out those whom the selected agent's rules leave alone, comrades aside.
    pub(super) fn exclusions(&mut self, agents: &[&AgentFrame]) {
        let Some(selected) = self.selected.filter(|_| self.overlays.shows(Overlay::Teams)) else { return };
        let pen = (self.overlays.palette.tint(Tint::Danger, None), 2.0);
        for other in agents {
            let regard = crate::why::filter(selected, other).map(|(regard, _)| regard);
            if regard.is_some_and(|regard| !regard.may_fight && regard.relation != hulldown_core::Relation::Friendly) {
                self.out.cross(other.centre, other.radius() * 1.6, pen);
            }
        }
    }
}
