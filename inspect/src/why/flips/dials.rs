//! Which changes are worth trying.

use hulldown_sensors::{SightReport, SoundReport, Verdict};
use rapier3d::geometry::ColliderHandle;
use rapier3d::math::Vec3;

use super::Flip;
use super::dial::Dial;
use crate::frame::{AgentFrame, Frame, Lamp, Piece};
use crate::why::change::Change;
use crate::why::replay::{Origin, Replay};

/// The furthest that anyone is moved to a side.
pub(super) const SIDESTEP: f32 = 15.0;

/// How many lamps, and how many obstacles of each kind, are tried.
const MOST_TRIED: usize = 4;

pub(super) struct Dials<'a> {
    replay: &'a Replay<'a>,
    frame: &'a Frame,
    agent: &'a AgentFrame,
    /// The answer now. It says which way to turn each number.
    perceives: bool,
    /// The place of the listed sensor whose settings are being added.
    sensor: Option<usize>,
    dials: Vec<Dial>,
}

impl<'a> Dials<'a> {
    pub(super) fn new(replay: &'a Replay<'a>, frame: &'a Frame, agent: &'a AgentFrame, perceives: bool) -> Self {
        Self { replay, frame, agent, perceives, sensor: None, dials: Vec::new() }
    }

    pub(super) fn done(self) -> Vec<Dial> {
        self.dials
    }

    /// Level moves of `mover` towards `anchor`, away from it and to each side, as far as no wall is in the way. Left is that
    /// of the observer, who is at the anchor or else the mover.
    pub(super) fn add_moves(&mut self, mover: &AgentFrame, anchor: Vec3, is_observer_at_anchor: bool) {
        let Some(toward) = (anchor - mover.centre).with_y(0.0).try_normalize() else { return };
        let distance = (anchor - mover.centre).with_y(0.0).length();
        let left = Vec3::Y.cross(if is_observer_at_anchor { -toward } else { toward });
        let setup = &self.agent.setup;
        let lose_range = setup.sight.iter().filter_map(|sight| sight.lose_range);
        let ranges = lose_range.chain(setup.hearing.map(|hearing| hearing.range));
        let furthest = ranges.fold(setup.furthest_sight(), f32::max);
        let moves = [
            ("distance", "nearer", toward, distance - mover.radius()),
            ("distance", "further away", -toward, (furthest - distance).max(0.0) + SIDESTEP),
            ("side", "to the left", left, SIDESTEP),
            ("side", "to the right", -left, SIDESTEP),
        ];
        for (axis, words, direction, most) in moves {
            let wall =
                self.replay.explainer.sensors.obstacles().cast_ray(mover.centre, mover.centre + direction * most);
            let half_width = mover.bounds().half_extents().with_y(f32::INFINITY).min_element();
            let most = wall.map_or(most, |wall| wall.distance - half_width);
            let (agent, name) = (mover.id, mover.name().into_owned());
            self.dials.push(Dial::of_place(axis, most * 10.0, distance.max(1.0) * 10.0, move |step| {
                let metres = step as f32 / 10.0;
                Flip {
                    change: Change::Move { agent, by: direction * metres },
                    words: format!("{name} {metres} m {words}"),
                }
            }));
        }
    }

    pub(super) fn add_visibility(&mut self, other: &AgentFrame) {
        let now = other.setup.profile.visibility;
        self.add_setting(other, "visibility", [0.0, now, now.max(1.0) * 10.0], 100.0);
    }

    /// `None` if it is blind, or there is nothing to see.
    pub(super) fn add_sight(&mut self, report: &SightReport) -> Option<()> {
        let agent = self.agent;
        let sight =
            agent.setup.sight_in(report).filter(|_| !matches!(report.verdict, Verdict::Blind | Verdict::Shapeless))?;
        self.sensor = agent.setup.sensors().iter().position(|sensor| Some(&sensor.name) == report.sensor.as_ref());
        for (sign, side) in [(1.0, "left"), (-1.0, "right")] {
            let (id, name) = (agent.id, agent.name().into_owned());
            self.dials.push(Dial::of_place("turn", 180.0, 90.0, move |step| Flip {
                change: Change::Turn { agent: id, degrees: sign * step as f32 },
                words: format!("{name} turned {step}° to the {side}"),
            }));
        }
        self.add_setting(
            agent,
            "sight.range",
            [0.0, sight.range, (report.distance / report.range_factor().max(1e-3)).max(sight.range) + 1.0],
            10.0,
        );
        self.add_setting(agent, "sight.fov", [0.0, sight.fov_degrees, 360.0], 1.0);
        if let Some(vertical) = sight.vertical_fov_degrees {
            self.add_setting(agent, "sight.vertical_fov", [0.0, vertical, 180.0_f32.max(vertical)], 1.0);
        }
        let is_blocked = report.verdict == Verdict::Blocked;
        self.add_removals(report.rays.iter().filter_map(|ray| Some(ray.hit?.collider)).filter(|_| is_blocked));

        let Some(terms) = &report.terms else { return Some(()) };
        self.add_setting(agent, "sight.min_clarity", [2.0 * terms.clarity + 1.0, sight.min_clarity, 0.0], 100.0);
        for piece in self.pieces(terms.passing.iter().map(|&(collider, _)| collider)) {
            let (id, now, name) = (piece.id, piece.density.unwrap_or_default(), piece.label());
            let change = move |density| Change::Density { piece: id, density };
            self.add_number(format!("the density of {name}"), [now * 10.0 + 1.0, now, 0.0], 100.0, change);
        }
        if self.frame.lighting.ambient < 1.0 || terms.light < 1.0 {
            self.add_setting(agent, "sight.dark", [0.0, sight.dark, 1.0], 100.0);
            self.add_light(report.rays.first()?.point);
        }
        Some(())
    }

    /// For an agent with several sensors: the dials of each, its switch, and the jammers that affect it.
    pub(super) fn add_sensors(&mut self, reports: &[SightReport]) {
        let (agent, name) = (self.agent.id, self.agent.name());
        for (sensor, settings) in self.agent.setup.sensors().iter().enumerate() {
            if !settings.receiver && settings.enabled == self.perceives {
                let (enabled, state) = if self.perceives { (false, "off") } else { (true, "on") };
                let words = format!("{name}'s {} switched {state}", settings.name);
                self.dials.push(Dial::of_switch(Flip { change: Change::Switch { agent, sensor, enabled }, words }));
            }
        }
        for report in reports {
            if let Some(jammer) = report.jammed_by.and_then(|(by, _)| self.replay.id_in_frame(by)) {
                let words = format!("{}'s jammer switched off", self.frame.name(jammer));
                self.dials.push(Dial::of_switch(Flip { change: Change::JammerOff(jammer), words }));
            }
            self.add_sight(report);
        }
    }

    fn add_light(&mut self, point: Vec3) {
        self.add_number("`ambient`".to_owned(), [0.0, self.frame.lighting.ambient, 1.0], 100.0, Change::Ambient);
        let nearness =
            |lamp: &Lamp| self.frame.lamp_place(lamp).map_or(0.0, |it| it.0.distance(point) / lamp.settings.range);
        let mut lamps: Vec<&Lamp> = self.replay.lamps.iter().map(|&(_, lamp)| lamp).collect();
        lamps.sort_by(|a, b| nearness(a).total_cmp(&nearness(b)));
        for lamp in lamps.into_iter().take(MOST_TRIED) {
            let (light, now) = (lamp.id, lamp.settings.intensity);
            let change = move |intensity| Change::Light { light, intensity };
            let (name, end) = (lamp.label(), if self.perceives { 0.0 } else { now.max(1.0) * 4.0 });
            let dial = Dial::of_number(format!("the intensity of {name}"), [now, end], 100.0, change);
            self.dials.push(dial.with_words_for_off(format!("{name} off")));
        }
    }

    pub(super) fn add_hearing(&mut self, report: &SoundReport, loudness: f32) -> Option<()> {
        let hearing = self.agent.setup.hearing?;
        // A little more than would do, since a way round is not found to the centimetre.
        let factor = (report.effective_distance() / report.reach * 1.2).clamp(1.0, 100.0);
        self.add_setting(self.agent, "hearing.range", [0.0, hearing.range, hearing.range * factor + 1.0], 10.0);
        self.add_number("the loudness".to_owned(), [0.0, loudness, loudness * factor + 0.1], 100.0, Change::Loudness);
        if !self.perceives {
            self.add_removals(report.walls.iter().map(|wall| wall.collider));
        }
        Some(())
    }

    fn add_removals(&mut self, colliders: impl Iterator<Item = ColliderHandle>) {
        for piece in self.pieces(colliders) {
            let words = format!("{} gone", piece.label());
            self.dials.push(Dial::of_switch(Flip { change: Change::Remove(piece.id), words }));
        }
    }

    /// The first few pieces among some colliders, each once.
    fn pieces(&self, colliders: impl Iterator<Item = ColliderHandle>) -> Vec<&'a Piece> {
        let mut pieces: Vec<&Piece> = Vec::new();
        for origin in colliders.filter_map(|collider| self.replay.origin(collider)) {
            if let Origin::Piece(piece) = origin
                && pieces.len() < MOST_TRIED
                && pieces.iter().all(|other| other.id != piece.id)
            {
                pieces.push(piece);
            }
        }
        pieces
    }

    fn add_setting(&mut self, of: &AgentFrame, key: &'static str, values: [f32; 3], per_unit: f32) {
        if let Some((sensor, key)) = self.sensor.zip(key.strip_prefix("sight.")) {
            let (agent, name) = (of.id, format!("the `{key}` of {}'s {}", of.name(), of.setup.sensors()[sensor].name));
            return self.add_number(name, values, per_unit, move |value| Change::SensorSetting {
                agent,
                sensor,
                key,
                value,
            });
        }
        let (agent, name) = (of.id, format!("{}'s `{key}`", of.name()));
        self.add_number(name, values, per_unit, move |value| Change::Setting { agent, key, value });
    }

    /// `values` are the one at which least is perceived, the one now, and the one at which most is.
    fn add_number(
        &mut self,
        name: String,
        [worst, now, best]: [f32; 3],
        per_unit: f32,
        change: impl Fn(f32) -> Change + 'static,
    ) {
        self.dials.push(Dial::of_number(name, [now, if self.perceives { worst } else { best }], per_unit, change));
    }
}
